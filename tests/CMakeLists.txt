option(SUREFOOT_UNITY_TESTS "Compile each test program as one file" ON)

surefoot_require(Catch2)

add_library(surefoot_test_main STATIC support/main.cpp)
target_include_directories(surefoot_test_main PUBLIC
    ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/examples/tools)
target_link_libraries(surefoot_test_main PUBLIC surefoot_shared Catch2::Catch2 Threads::Threads)
surefoot_compile_quickly(surefoot_test_main)

# surefoot_add_test_program(NAME [FOLDERS folder...] [SOURCES file...] [LINK target...])
# Builds test-NAME. Most of a file's cost is the headers it shares, so few programs hold many files.
function(surefoot_add_test_program name)
    cmake_parse_arguments(ARG "" "" "FOLDERS;SOURCES;LINK" ${ARGN})
    foreach(folder IN LISTS ARG_FOLDERS)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*_test.cpp)
        list(APPEND ARG_SOURCES ${sources})
    endforeach()
    add_executable(test-${name} ${ARG_SOURCES})
    target_link_libraries(test-${name} PRIVATE
        surefoot_program_options surefoot_test_main ${ARG_LINK})
    target_compile_definitions(test-${name} PRIVATE SUREFOOT_SOURCE="${PROJECT_SOURCE_DIR}")
    set_target_properties(test-${name} PROPERTIES
        UNITY_BUILD ${SUREFOOT_UNITY_TESTS} UNITY_BUILD_BATCH_SIZE 0)
    surefoot_compile_quickly(test-${name})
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

surefoot_add_test_program(components LINK surefoot::json
    FOLDERS core physics motion contacts states abilities feet surfaces character settings soak)
add_test(NAME components COMMAND test-components)

surefoot_add_test_program(many-players LINK surefoot::json surefoot::compiled FOLDERS net npcs)
add_test(NAME many-players COMMAND test-many-players)

# Clips, steps and the two programs that read them. Each part needs what it tests to exist.
file(GLOB sources CONFIGURE_DEPENDS io/*_test.cpp)
surefoot_add_test_program(clips FOLDERS animation steps LINK surefoot::json)
foreach(format gltf fbx)
    if(TARGET surefoot::${format})
        target_link_libraries(test-clips PRIVATE surefoot::${format})
    else()
        list(FILTER sources EXCLUDE REGEX "/${format}_test.cpp$")
        surefoot_skip_test(clips-in-${format} "its library was not found")
    endif()
endforeach()
if(TARGET surefoot::obj AND TARGET surefoot::gltf)
    target_link_libraries(test-clips PRIVATE surefoot::obj)
else()
    list(FILTER sources EXCLUDE REGEX "/level_test.cpp$")
    surefoot_skip_test(level-files "tinyobjloader or tinygltf was not found")
endif()
if(SUREFOOT_BUILD_EXAMPLES)
    list(APPEND sources bake/kept_files_test.cpp bake/program_test.cpp
        walkabout/walkabout_test.cpp)
    if(TARGET surefoot::gltf AND TARGET surefoot::fbx)
        list(APPEND sources bake/cycles.cpp bake/in_game_test.cpp bake/real_clips_test.cpp
            bake/real_rigs_test.cpp)
    endif()
    add_dependencies(test-clips surefoot-bake walkabout)
    target_link_libraries(test-clips PRIVATE surefoot_formats)
    target_compile_definitions(test-clips PRIVATE
        SUREFOOT_BAKE_PROGRAM="$<TARGET_FILE:surefoot-bake>" WALKABOUT="$<TARGET_FILE:walkabout>")
endif()
target_sources(test-clips PRIVATE ${sources})
add_test(NAME clips COMMAND test-clips "~[data]")
if(SUREFOOT_TEST_DATA)
    add_test(NAME clips-on-real-data COMMAND test-clips "[data]")
    set_tests_properties(clips-on-real-data PROPERTIES
        ENVIRONMENT "SUREFOOT_TEST_DATA=${SUREFOOT_TEST_DATA}")
else()
    surefoot_skip_test(clips-on-real-data "SUREFOOT_TEST_DATA is not set")
endif()

foreach(folder adapters c fuzz placement portability scenarios soak)
    add_subdirectory(${folder})
endforeach()
# These check that things build, or measure them, which sanitizers add nothing to.
if(NOT SUREFOOT_SANITIZE)
    foreach(folder architecture docs memory package)
        add_subdirectory(${folder})
    endforeach()
    if(SUREFOOT_BUILD_EXAMPLES)
        add_subdirectory(blender)
        add_subdirectory(programs)
        add_subdirectory(unity)
        add_subdirectory(web)
    endif()
endif()
