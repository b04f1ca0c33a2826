#pragma once

#include "game.hpp"

#include <functional>

namespace playground {

/// Each call of the result loads character.json and surfaces.json into the game, if they have
/// been saved since the last. A file with errors changes nothing, and its problems are listed.
std::function<void(Game&)> watch_settings(const std::filesystem::path& folder);

/// The settings in use, as the text of a file.
std::string character_json(const Game& game);
std::string surfaces_json(const Game& game);

}  // namespace playground
