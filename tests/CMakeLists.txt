surefoot_require(Catch2)
find_package(Threads REQUIRED)

add_library(surefoot_test_main STATIC support/main.cpp)
target_include_directories(surefoot_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(surefoot_test_main PUBLIC Catch2::Catch2 Threads::Threads)

# Levels on every engine that was found. The engines' flags stay inside their own libraries.
add_library(surefoot_test_levels STATIC support/level.cpp)
target_include_directories(surefoot_test_levels PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(surefoot_test_levels PUBLIC surefoot_program_options)
foreach(engine jolt bullet)
    if(TARGET surefoot::${engine})
        add_library(surefoot_test_${engine} STATIC support/${engine}_level.cpp)
        target_include_directories(surefoot_test_${engine} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
        target_link_libraries(surefoot_test_${engine} PRIVATE
            surefoot_program_options surefoot::${engine})
        string(TOUPPER ${engine} upper)
        target_compile_definitions(surefoot_test_levels PRIVATE SUREFOOT_TEST_${upper})
        target_link_libraries(surefoot_test_levels PRIVATE surefoot_test_${engine})
    endif()
endforeach()

# surefoot_add_test_program(NAME [SOURCES file...] [LINK target...])
# Builds test-NAME, by default from every *_test.cpp of the current folder. The files are compiled
# as one, since most of their cost is the headers they share.
function(surefoot_add_test_program name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
    if(NOT ARG_SOURCES)
        file(GLOB ARG_SOURCES CONFIGURE_DEPENDS *_test.cpp)
    endif()
    add_executable(test-${name} ${ARG_SOURCES})
    target_link_libraries(test-${name} PRIVATE
        surefoot_program_options surefoot_test_main ${ARG_LINK})
    set_target_properties(test-${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# surefoot_add_tests(NAME [NEEDS_DATA] ...): that program and its ctest entry. With NEEDS_DATA,
# cases tagged [data] get an entry of their own, which is skipped without SUREFOOT_TEST_DATA.
function(surefoot_add_tests name)
    cmake_parse_arguments(ARG "NEEDS_DATA" "" "" ${ARGN})
    surefoot_add_test_program(${name} ${ARG_UNPARSED_ARGUMENTS})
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

# surefoot_add_engine_test(NAME ENGINE command...): skipped when the engine was not found.
function(surefoot_add_engine_test name engine)
    if(engine STREQUAL "mesh" OR TARGET surefoot::${engine})
        add_test(NAME ${name} COMMAND ${ARGN})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "SUREFOOT_TEST_ENGINE=${engine}")
    else()
        surefoot_skip_test(${name} "${engine} was not found")
    endif()
endfunction()

function(surefoot_skip_test name reason)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

surefoot_add_subdirectories()
