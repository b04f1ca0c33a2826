cmake_minimum_required(VERSION 3.21)
project(surefoot VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A header-only character controller with footsteps and surfaces")

option(SUREFOOT_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(SUREFOOT_BUILD_EXAMPLES "Build the examples and tools" ${PROJECT_IS_TOP_LEVEL})

include(cmake/Dependencies.cmake)
surefoot_require(glm)

add_library(surefoot INTERFACE)
add_library(surefoot::surefoot ALIAS surefoot)
target_include_directories(surefoot INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(surefoot INTERFACE cxx_std_20)
target_link_libraries(surefoot INTERFACE glm::glm)

if(SUREFOOT_BUILD_TESTS OR SUREFOOT_BUILD_EXAMPLES)
    include(cmake/Programs.cmake)
    enable_testing()
endif()
if(SUREFOOT_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(SUREFOOT_BUILD_TESTS)
    add_subdirectory(tests)
endif()
