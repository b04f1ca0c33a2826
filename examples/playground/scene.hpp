#pragma once

#include "game.hpp"
#include "renderer.hpp"

namespace playground {

/// Where the game is seen and heard from.
glm::vec3 eye_of(const Game& game);

Scene scene_of(const Game& game, bool with_debug_lines);

}  // namespace playground
