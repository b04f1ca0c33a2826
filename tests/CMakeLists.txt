surefoot_require(Catch2)
find_package(Threads REQUIRED)

add_library(surefoot_test_main STATIC support/main.cpp)
target_include_directories(surefoot_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(surefoot_test_main PUBLIC Catch2::Catch2 Threads::Threads)

# surefoot_add_tests(NAME [NEEDS_DATA] [SOURCES file...] [LINK target...])
# One program and one ctest entry, by default from every *_test.cpp of the current folder. The
# files are compiled as one, since most of their cost is the headers they share. With NEEDS_DATA,
# cases tagged [data] get an entry of their own, which is skipped without SUREFOOT_TEST_DATA.
function(surefoot_add_tests name)
    cmake_parse_arguments(ARG "NEEDS_DATA" "" "SOURCES;LINK" ${ARGN})
    if(NOT ARG_SOURCES)
        file(GLOB ARG_SOURCES CONFIGURE_DEPENDS *_test.cpp)
    endif()
    add_executable(test-${name} ${ARG_SOURCES})
    target_link_libraries(test-${name} PRIVATE
        surefoot_program_options surefoot_test_main ${ARG_LINK})
    set_target_properties(test-${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
    add_test(NAME ${name} COMMAND test-${name} "~[data]")
    if(ARG_NEEDS_DATA)
        surefoot_add_data_test(${name}-on-real-data $<TARGET_FILE:test-${name}> "[data]")
    endif()
endfunction()

# surefoot_add_data_test(NAME command...): runs with SUREFOOT_TEST_DATA in its environment.
function(surefoot_add_data_test name)
    if(SUREFOOT_TEST_DATA)
        add_test(NAME ${name} COMMAND ${ARGN})
        set_tests_properties(${name} PROPERTIES
            ENVIRONMENT "SUREFOOT_TEST_DATA=${SUREFOOT_TEST_DATA}")
    else()
        surefoot_skip_test(${name} "SUREFOOT_TEST_DATA is not set")
    endif()
endfunction()

function(surefoot_skip_test name reason)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

surefoot_add_subdirectories()
