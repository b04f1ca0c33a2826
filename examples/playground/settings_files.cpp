#include "settings_files.hpp"

#include <surefoot/io/settings_json.hpp>

namespace playground {

using namespace surefoot;

namespace {

/// True when `settings` has been replaced.
template <class Settings>
bool reload(SettingsFile<Settings>& file, const std::string& name, Game& game, Settings& settings,
            Problems& problems) {
    const std::optional<Result<Settings>> loaded = file.poll(game.names);
    if (!loaded) {
        return false;
    }
    problems = loaded->problems();
    if (!problems.empty()) {
        std::fprintf(stderr, "%s\n", to_string(problems).c_str());
    }
    game.note((*loaded ? "loads " : "refuses ") + name);
    if (*loaded) {
        settings = **loaded;
    }
    return static_cast<bool>(*loaded);
}

template <class Settings>
std::string json_of(const Settings& settings, const Names& names) {
    const Result<std::string> text = settings_to_json(settings, names);
    return text ? *text : to_string(text.problems());
}

}  // namespace

std::function<void(Game&)> watch_settings(const std::filesystem::path& folder) {
    // A mode that needs feet is valid only with some. The figure's replace these.
    const Player::Settings two_feet{
        .feet = {.feet = {{.joint = JointId{0}}, {.joint = JointId{1}}}}};
    SettingsFile<Player::Settings> character(folder / "character.json", two_feet);
    SettingsFile<SurfaceSettings> surfaces(folder / "surfaces.json");
    return [character, surfaces](Game& game) mutable {
        if (reload(character, "character.json", game, game.character_settings,
                   game.character_problems)) {
            game.fit_feet();
        }
        if (reload(surfaces, "surfaces.json", game, game.surface_settings, game.surface_problems)) {
            game.apply_surface_settings();
        }
    };
}

std::string character_json(const Game& game) {
    return json_of(game.player.base_settings(), game.names);
}

std::string surfaces_json(const Game& game) {
    return json_of(game.surfaces.settings(), game.names);
}

}  // namespace playground
