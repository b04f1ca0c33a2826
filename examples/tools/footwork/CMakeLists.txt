surefoot_add_program(footwork SOURCES main.cpp posture.cpp routes.cpp strip.cpp walk.cpp
    LINK surefoot_figures surefoot_formats CLI11::CLI11 surefoot::json surefoot::compiled)
add_test(NAME footwork COMMAND footwork dog --height 0.8 --trace dog.jsonl --svg dog.svg)
set_tests_properties(footwork PROPERTIES PASS_REGULAR_EXPRESSION "4 legs.*ground +(100|9[5-9])\\.")
add_test(NAME footwork-routes COMMAND footwork mannequin --out-dir plays --svg play.svg
    --routes ${CMAKE_CURRENT_SOURCE_DIR}/routes.json)
set_tests_properties(footwork-routes PROPERTIES PASS_REGULAR_EXPRESSION "^40 of 40 plays pass")
add_test(NAME footwork-names-the-fault-in-routes COMMAND footwork mannequin
    --routes ${PROJECT_SOURCE_DIR}/examples/playground/character.json)
set_tests_properties(footwork-names-the-fault-in-routes PROPERTIES
    PASS_REGULAR_EXPRESSION "character.json.*/format.*must be a list of stages")
