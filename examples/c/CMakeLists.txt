add_executable(walk-from-c walk.c)
target_link_libraries(walk-from-c PRIVATE surefoot::c surefoot_program_options)
set_target_properties(walk-from-c PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_test(NAME c-api-example COMMAND walk-from-c)
