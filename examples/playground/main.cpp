// The playground: a level to walk, see and hear. game.cpp is the part that uses Surefoot.

#include "app.hpp"

#include <CLI/CLI.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    playground::Options options;
    options.settings_folder = PLAYGROUND_SETTINGS_FOLDER;
    CLI::App app("A level to walk, see and hear. WASD moves, and dragging looks around.");
    app.add_option("--figure", options.figure, "A glTF, FBX or BVH file to walk, as if dropped");
    CLI::Option* level =
        app.add_option("--level", options.level, "An OBJ or glTF level, as if dropped");
    app.add_option("--scale", options.level_scale, "A level's unit of length, in metres")
        ->check(CLI::PositiveNumber);
    app.add_flag("--z-up", options.level_is_z_up, "A level's up axis is Z, not Y");
    app.add_option("--settings", options.settings_folder,
                   "The folder of character.json and surfaces.json")
        ->capture_default_str();
    app.add_option("--size", options.size, "The window's width and height")
        ->check(CLI::Range(200, 8192));
    CLI::Option* tour =
        app.add_flag("--tour", options.tour, "Play a scripted tour, and check it")->excludes(level);
    app.add_flag("--fast", options.fast, "Draw few frames of the tour, and do not wait")
        ->needs(tour);
    CLI::Option* screenshot =
        app.add_option("--screenshot", options.screenshot,
                       "Write a PNG file: of the tour, or else of the first second");
    app.add_option("--after", options.screenshot_after, "The leg of the tour to picture")
        ->check(CLI::IsMember(playground::tour_leg_names()))
        ->needs(screenshot)
        ->needs(tour)
        ->capture_default_str();
    app.add_option("--wav", options.wav, "Write the tour's sound to a file, and measure it")
        ->needs(tour);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    try {
        return playground::run(options) ? 0 : 1;
    } catch (const std::runtime_error& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
