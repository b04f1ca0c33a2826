# The same program is built with other compilers and flags by matrix.sh.
add_executable(test-long-run main.cpp)
target_link_libraries(test-long-run PRIVATE surefoot_program_options Threads::Threads)
add_test(NAME long-run-gives-the-golden-hash COMMAND test-long-run)
surefoot_compile_quickly(test-long-run)
if(SUREFOOT_SANITIZE)
    target_link_libraries(test-long-run PRIVATE surefoot::compiled)
endif()
