# These play footwork's routes, so they build its sources even where the tools are left out.
set(footwork ${PROJECT_SOURCE_DIR}/examples/tools/footwork)
surefoot_add_test_program(placement FOLDERS . SOURCES ${footwork}/walk.cpp ${footwork}/posture.cpp
    LINK surefoot_figures surefoot::compiled)
set_source_files_properties(${footwork}/walk.cpp ${footwork}/posture.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test-placement PRIVATE ${footwork})
add_test(NAME placement COMMAND test-placement "~[data]")

if(SUREFOOT_TEST_DATA AND SUREFOOT_BUILD_EXAMPLES)
    target_link_libraries(test-placement PRIVATE surefoot_formats)
    target_sources(test-placement PRIVATE real_figures.cpp)
    add_test(NAME placement-on-real-data COMMAND test-placement "[data]")
    set_tests_properties(placement-on-real-data PROPERTIES
        ENVIRONMENT "SUREFOOT_TEST_DATA=${SUREFOOT_TEST_DATA}")
else()
    surefoot_skip_test(placement-on-real-data "it needs SUREFOOT_TEST_DATA, and the examples")
endif()
