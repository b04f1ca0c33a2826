surefoot_add_tests(steps NEEDS_DATA LINK nlohmann_json::nlohmann_json)
