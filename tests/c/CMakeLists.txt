surefoot_add_test_program(c-api FOLDERS ${CMAKE_CURRENT_SOURCE_DIR}
    LINK surefoot::c surefoot::compiled)
add_test(NAME c-api COMMAND test-c-api)

# A program that knows only the header of version 1, on today's library.
add_executable(test-c-api-version-1 version_1/caller.c)
target_link_libraries(test-c-api-version-1 PRIVATE surefoot::c surefoot_program_options)
# A sanitized library needs the sanitizers' C++ runtime.
set_target_properties(test-c-api-version-1 PROPERTIES LINKER_LANGUAGE CXX)
add_test(NAME c-api-version-1 COMMAND test-c-api-version-1)
