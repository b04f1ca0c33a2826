#pragma once

#include <array>
#include <string>
#include <vector>

namespace playground {

/// Paths that are empty are not used.
struct Options {
    std::string settings_folder;
    std::string figure;
    std::string level;
    float level_scale = 1.0F;
    bool level_is_z_up = false;
    std::array<int, 2> size{1280, 720};
    bool tour = false;
    bool fast = false;
    std::string screenshot;
    std::string screenshot_after = "puddle";
    std::string wav;
};

std::vector<std::string> tour_leg_names();

/// False for bad input or a tour that fails. Throws std::runtime_error when it cannot go on.
bool run(const Options& options);

}  // namespace playground
