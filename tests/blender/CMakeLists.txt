find_program(SUREFOOT_BLENDER blender HINTS ENV SUREFOOT_BLENDER_FOLDER
    DOC "Blender 4.2 or later, for the tests of the extension")
set(version "")
if(SUREFOOT_BLENDER)
    execute_process(COMMAND ${SUREFOOT_BLENDER} --version OUTPUT_VARIABLE version ERROR_QUIET)
    string(REGEX MATCH "[0-9]+\\.[0-9]+" version "${version}")
endif()
if(version VERSION_GREATER_EQUAL 4.2 AND TARGET surefoot::gltf AND TARGET surefoot::fbx)
    add_test(NAME blender-extension COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh
        ${SUREFOOT_BLENDER} $<TARGET_FILE:surefoot_c> $<TARGET_FILE:surefoot-bake>)
    set_tests_properties(blender-extension PROPERTIES
        ENVIRONMENT "SUREFOOT_TEST_DATA=${SUREFOOT_TEST_DATA}")
else()
    surefoot_skip_test(blender-extension "it needs Blender 4.2 or later, tinygltf and Assimp")
endif()
