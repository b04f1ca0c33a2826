# How this project's own programs are built. None of it reaches a consumer of the library.
option(SUREFOOT_WARNINGS_AS_ERRORS "Fail the build on a warning" OFF)
set(SUREFOOT_TEST_DATA "" CACHE PATH "Folder with clips/ and force-plate/, for tests on real data")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

add_library(surefoot_program_options INTERFACE)
target_link_libraries(surefoot_program_options INTERFACE surefoot::surefoot)
if(MSVC)
    target_compile_options(surefoot_program_options INTERFACE /W4 /utf-8 /bigobj)
else()
    target_compile_options(surefoot_program_options INTERFACE
        -Wall -Wextra -Wpedantic -Wconversion -Wshadow -ffp-contract=off
        $<$<BOOL:${SUREFOOT_WARNINGS_AS_ERRORS}>:-Werror>)
endif()

# surefoot_add_program(NAME SOURCES file... [LINK target...])
function(surefoot_add_program name)
    cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
    add_executable(${name} ${ARG_SOURCES})
    target_link_libraries(${name} PRIVATE surefoot_program_options ${ARG_LINK})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# Adds each folder below the current one that has a CMakeLists.txt.
macro(surefoot_add_subdirectories)
    file(GLOB surefoot_lists CONFIGURE_DEPENDS */CMakeLists.txt)
    foreach(surefoot_list IN LISTS surefoot_lists)
        get_filename_component(surefoot_folder ${surefoot_list} DIRECTORY)
        add_subdirectory(${surefoot_folder})
    endforeach()
endmacro()

surefoot_require(nlohmann_json)
surefoot_require(CLI11)
include(${CMAKE_CURRENT_LIST_DIR}/Engines.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/ClipFormats.cmake)
