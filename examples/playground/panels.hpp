#pragma once

#include "game.hpp"

namespace playground {

struct Display {
    bool panels = true;
    bool debug_lines = true;
};

/// Call between ImGui's NewFrame and Render.
void show_panels(Game& game, Display& display);

}  // namespace playground
