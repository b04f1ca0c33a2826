# The npm package and the demo page. Their tests are in the package's own folder.
find_program(SUREFOOT_CHROMIUM NAMES chromium chromium-browser google-chrome)
if(NOT SUREFOOT_CHROMIUM OR NOT UNIX)
    surefoot_skip_test(web "chromium was not found")
    return()
endif()

add_executable(web-scripted-run scripted_run.cpp)
target_link_libraries(web-scripted-run PRIVATE
    surefoot_program_options surefoot::compiled surefoot::json)
surefoot_compile_quickly(web-scripted-run)

set(script ${PROJECT_SOURCE_DIR}/cmake/web.sh)
add_test(NAME web-build COMMAND ${script} --if-possible npm run build)
set_tests_properties(web-build PROPERTIES
    FIXTURES_SETUP web SKIP_REGULAR_EXPRESSION "skipped: " COST 1000)
set(environment SUREFOOT_CHROMIUM=${SUREFOOT_CHROMIUM} SUREFOOT_TEST_DATA=${SUREFOOT_TEST_DATA}
    SUREFOOT_NATIVE=$<TARGET_FILE:web-scripted-run>
    SUREFOOT_SCREENSHOTS=${CMAKE_CURRENT_BINARY_DIR})
foreach(part core three package demo)
    add_test(NAME web-${part} COMMAND ${script} --if-possible node test/${part}.test.js)
    set_tests_properties(web-${part} PROPERTIES
        FIXTURES_REQUIRED web SKIP_REGULAR_EXPRESSION "skipped: " ENVIRONMENT "${environment}")
endforeach()
