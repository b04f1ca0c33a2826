if(TARGET walkabout)
    surefoot_add_tests(walkabout NEEDS_DATA LINK nlohmann_json::nlohmann_json)
    add_dependencies(test-walkabout walkabout)
    target_compile_definitions(test-walkabout PRIVATE
        WALKABOUT="$<TARGET_FILE:walkabout>" WALKABOUT_SOURCE="${PROJECT_SOURCE_DIR}/examples/walkabout")
endif()
