# How this project's own programs are built. None of it reaches a consumer of the library.
option(SUREFOOT_WARNINGS_AS_ERRORS "Fail the build on a warning" $ENV{SUREFOOT_WARNINGS_AS_ERRORS})
option(SUREFOOT_SANITIZE "Use the address and undefined-behaviour sanitizers" OFF)
set(SUREFOOT_TEST_DATA "" CACHE PATH "Folder with clips/ and force-plate/, for tests on real data")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

add_library(surefoot_program_options INTERFACE)
target_link_libraries(surefoot_program_options INTERFACE surefoot::surefoot)
if(MSVC)
    # C4324 only reports the padding in a FixedVector.
    target_compile_options(surefoot_program_options INTERFACE /W4 /wd4324 /utf-8 /bigobj
        $<$<BOOL:${SUREFOOT_WARNINGS_AS_ERRORS}>:/WX>)
else()
    target_compile_options(surefoot_program_options INTERFACE
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow
        $<$<BOOL:${SUREFOOT_WARNINGS_AS_ERRORS}>:-Werror>)
endif()
if(WIN32)  # where a program finds its DLLs only beside it
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # At -O3 it sees an overlap that cannot happen in "x" + std::string.
    target_compile_options(surefoot_program_options INTERFACE -Wno-restrict)
endif()

if(SUREFOOT_SANITIZE)
    # Jolt's packages export no type information, which the vptr check needs.
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize=vptr)
    target_compile_options(surefoot_program_options INTERFACE ${sanitizers}
        -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
    target_link_options(surefoot_program_options INTERFACE ${sanitizers})
endif()

# For a program whose speed does not matter: halves the time that a release build takes.
function(surefoot_compile_quickly target)
    target_compile_options(${target} PRIVATE
        $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-Og>)
endfunction()

# surefoot_add_program(NAME [OPTIMISED] [AS_ONE_FILE] SOURCES file... [LINK target...])
# Most of a file's cost is the headers that it shares, which AS_ONE_FILE compiles only once.
function(surefoot_add_program name)
    cmake_parse_arguments(ARG "OPTIMISED;AS_ONE_FILE" "" "SOURCES;LINK" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE surefoot_program_options ${ARG_LINK})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
        UNITY_BUILD ${ARG_AS_ONE_FILE} UNITY_BUILD_BATCH_SIZE 0)
    if(NOT ARG_OPTIMISED)
        surefoot_compile_quickly(${name})
    endif()
endfunction()

# A ctest entry that says why it did not run.
function(surefoot_skip_test name reason)
    add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} -E echo "skipped: ${reason}")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "skipped: ")
endfunction()

find_package(Threads REQUIRED)
surefoot_require(nlohmann_json)
surefoot_require(CLI11)
foreach(component json gltf fbx obj jolt bullet c)
    _surefoot_find_component(${component} missing)
    if(missing)
        message(STATUS "${missing}: building without it")
    endif()
endforeach()
target_link_libraries(surefoot_c PRIVATE surefoot_program_options)
target_link_libraries(surefoot_compiled PRIVATE surefoot_program_options)
if(SUREFOOT_SANITIZE)
    target_compile_options(surefoot_compiled PRIVATE -O1)
    target_link_libraries(surefoot_c PRIVATE surefoot_compiled)  # which saves minutes here
endif()
