#pragma once

#include "game.hpp"

namespace playground {

struct Display {
    bool panels = true;
    bool debug_lines = false;
};

/// Switches foot placement on or off.
void toggle_placement(Game& game);

/// Call between ImGui's NewFrame and Render.
void show_panels(Game& game, Display& display);

}  // namespace playground
