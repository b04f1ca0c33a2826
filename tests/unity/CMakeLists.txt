find_program(SUREFOOT_MCS mcs)
find_file(SUREFOOT_NEWTONSOFT Newtonsoft.Json.dll PATHS /usr/lib/cli/Newtonsoft.Json-5.0)
if(SUREFOOT_MCS AND SUREFOOT_NEWTONSOFT)
    add_executable(unity-reference reference.cpp)
    target_link_libraries(unity-reference PRIVATE surefoot_program_options surefoot::json)
    surefoot_compile_quickly(unity-reference)
    add_test(NAME unity-package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${SUREFOOT_NEWTONSOFT}
        $<TARGET_FILE:surefoot_c> $<TARGET_FILE:unity-reference> $<TARGET_FILE:surefoot-bake>)
    set_tests_properties(unity-package PROPERTIES
        ENVIRONMENT "SUREFOOT_TEST_DATA=${SUREFOOT_TEST_DATA}")
else()
    surefoot_skip_test(unity-package "it needs mono-mcs and libnewtonsoft-json5.0-cil")
endif()
