find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
    pkg_check_modules(PLAYGROUND QUIET IMPORTED_TARGET sdl2 gl imgui openal stb)
endif()
if(NOT PLAYGROUND_FOUND OR NOT TARGET surefoot::fbx OR NOT TARGET surefoot::gltf
   OR NOT TARGET surefoot::obj)
    message(STATUS "No playground: it needs pkg-config, libsdl2-dev, libgl-dev, libimgui-dev, "
                   "libopenal-dev, libstb-dev, libassimp-dev, libtinygltf-dev and "
                   "libtinyobjloader-dev")
    surefoot_skip_test(playground-tour "the playground was not built")
    return()
endif()

surefoot_add_program(playground OPTIMISED
    SOURCES main.cpp settings_files.cpp
            level.cpp level_file.cpp figure.cpp skin.cpp game.cpp tour.cpp
            renderer.cpp scene.cpp panels.cpp audio.cpp app.cpp
    LINK PkgConfig::PLAYGROUND surefoot_figures surefoot_formats CLI11::CLI11
         surefoot::compiled surefoot::json surefoot::fbx surefoot::gltf surefoot::obj)
target_include_directories(playground SYSTEM PRIVATE ${PLAYGROUND_imgui_INCLUDEDIR}/backends)
target_compile_definitions(playground PRIVATE
    PLAYGROUND_SETTINGS_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")

# Most of a file's cost is the headers that it shares with the others.
set_target_properties(playground PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(figure.cpp skin.cpp level_file.cpp PROPERTIES UNITY_GROUP figure)
set_source_files_properties(level.cpp game.cpp tour.cpp PROPERTIES UNITY_GROUP game)
set_source_files_properties(renderer.cpp scene.cpp panels.cpp audio.cpp app.cpp
    PROPERTIES UNITY_GROUP app)

# These two are slow to optimise, and gain nothing from it.
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    set_source_files_properties(main.cpp settings_files.cpp PROPERTIES COMPILE_OPTIONS -Og)
endif()

find_program(SUREFOOT_XVFB_RUN xvfb-run)
if(SUREFOOT_XVFB_RUN)
    add_test(NAME playground-tour
        COMMAND ${SUREFOOT_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x720x24"
                $<TARGET_FILE:playground> --tour --fast --screenshot tour.png --wav tour.wav)
    add_test(NAME playground-on-a-level-file
        COMMAND ${SUREFOOT_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x720x24"
                $<TARGET_FILE:playground> --screenshot yard.png
                --level ${PROJECT_SOURCE_DIR}/examples/tools/soak/yard.obj)
    # This program links surefoot::fbx before surefoot::gltf, which must not break reading glTF.
    add_test(NAME playground-on-a-gltf-file
        COMMAND ${SUREFOOT_XVFB_RUN} --auto-servernum "--server-args=-screen 0 1280x720x24"
                $<TARGET_FILE:playground> --screenshot terrace.png
                --level ${PROJECT_SOURCE_DIR}/tests/io/samples/terrace.gltf)
else()
    surefoot_skip_test(playground-tour "xvfb-run was not found")
endif()
