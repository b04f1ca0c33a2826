# The two data files are built in, so that the program runs from any folder.
file(READ character.json character_json)
file(READ surfaces.json surfaces_json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS character.json surfaces.json)
configure_file(built_in_data.hpp.in built_in_data.hpp @ONLY)

surefoot_add_program(walkabout SOURCES main.cpp LINK CLI11::CLI11 surefoot::json)
target_include_directories(walkabout PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
