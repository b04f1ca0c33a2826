#include "game.hpp"

#include <chrono>

namespace playground {

using namespace surefoot;

namespace {

const glm::dvec3 spawn_point(-11.7, 0.05, 0.0);

/// One copy for the whole crowd. Each character with states would keep a second of its own.
std::shared_ptr<const CharacterSettings> shared_settings_of(const Player& player) {
    const auto shared = std::make_shared<CharacterSettings>(player.base_settings());
    shared->states.clear();
    return shared;
}

}  // namespace

Game::Game(Figure figure)
    : animator(std::move(figure)), player({}, {.position = spawn_point, .forward = {1, 0, 0}}) {
    fit_feet();
}

void Game::update(const CharacterInput& input, float dt) {
    events.clear();
    bool ticked = false;
    for (unsimulated += dt; unsimulated >= tick_time; unsimulated -= tick_time) {
        tick(input);
        ticked = true;
    }
    move_feet(dt);
    present(dt);
    if (ticked) {
        debug_lines.clear();
        debug_draw(player, input, events,
                   [&](const DebugLine& line) { debug_lines.push_back(line); });
    }
}

void Game::tick(CharacterInput input) {
    time += tick_time;
    level.move_to(time, tick_time);  // the world first, then the characters

    const auto surface_of = [&](const Hit& hit) {
        return resolve_surface(surfaces.settings(), hit, level.world).surface;
    };
    tick_crowd(surface_of);
    input.surface_of = surface_of;
    input.crowd = &crowd_snapshot_;
    step_lag += player.tick(input, level.world, tick_time, events).height_jump;
    if (player.position().y < -20.0) {  // the boundary can be switched off
        player.teleport(spawn_point);
    }
}

void Game::tick_crowd(SurfaceOfHit surface_of) {
    const auto start = std::chrono::steady_clock::now();
    members_.assign(1, player.crowd_member());
    for (const Character& character : crowd) {
        members_.push_back(character.crowd_member());
    }
    crowd_snapshot_.rebuild(members_);
    CharacterEvents unheard;
    for (std::size_t i = 0; i < crowd.size(); ++i) {
        const auto own = static_cast<double>(i);
        const double heading = 2.4 * own + time * 0.5 * std::sin(own);  // each on its own circle
        const glm::vec3 move(0.7 * std::sin(heading), 0.0, 0.7 * std::cos(heading));
        unheard.clear();
        crowd[i].tick({.move = move, .surface_of = surface_of, .crowd = &crowd_snapshot_},
                      level.world, tick_time, unheard);
    }
    const std::chrono::duration<float, std::milli> took = std::chrono::steady_clock::now() - start;
    crowd_milliseconds += 0.1F * (took.count() - crowd_milliseconds);
}

void Game::move_feet(float dt) {
    const float share = unsimulated / tick_time;
    FeetInput input = player.feet_input();
    input.body.position =
        glm::mix(player.state.previous_position, player.position(), double{share});
    input.body.forward =
        glm::slerp(player.previous_transform().rotation, player.transform().rotation, share) *
        player.settings().feet.model.forward;
    body = input.body;
    step_lag *= std::exp(-14.0F * dt);

    animator.advance(body,
                     player.capsule().length + 2.0F * player.capsule().radius <
                         player.settings().motor.height - 0.01F,
                     dt);
    player.update_feet(input, animator, level.world, dt, events);
    if (player.settings().feet.mode == FootMode::none) {  // as an engine's animation events would
        play_steps({}, markers_, animator.playing_clips(), [&](const PlayedStep& step) {
            if (step.kind != StepKind::lift) {
                player.foot_step(animator, level.world, step.foot, events);
            }
        });
    }
}

void Game::present(float dt) {
    sounds.clear();
    played_steps.clear();
    const auto hear = [&](const AudioRequest& request) { sounds.push_back(request); };
    const auto take_state = [&](const StateRequest& request) { player.apply(request); };
    const auto spawn = [&](const SpawnRequest& request) {
        if (request.change == Change::add) {
            bursts.push_back({request.spawned, 0.0F, request.handle.generation});
        } else if (request.change == Change::remove) {
            std::erase_if(bursts, [&](const Burst& burst) {
                return burst.seed == request.handle.generation;
            });
        }
    };
    const auto play = [&](const Impact& impact) {
        const PlayResult result = surfaces.play(impact, level.world, hear, spawn, take_state);
        const bool heard = result.sound == PlayOutcome::played;
        note(names[impact.type] + " on " + names[result.surface] +
             (heard ? "" : ", silent: " + std::string(explain(result.sound))));
        return result;
    };
    for (const Footstep& step : events.footsteps) {
        played_steps.push_back(play(step.impact));
        recent_steps.push_back(step);
        if (recent_steps.size() > 2) {
            recent_steps.pop_front();
        }
    }
    std::for_each(events.impacts.begin(), events.impacts.end(), play);
    for (const AbilityEvent& event : events.abilities) {
        note(std::string(event.name) + (event.started ? " starts" : " stops"));
    }
    for (const ContactEvent& event : events.contacts) {
        if (event.phase != ContactPhase::stay) {
            const SurfaceId surface = event.hit.collider.surface;
            note((event.phase == ContactPhase::enter ? "touches " : "leaves ") +
                 (surface ? names[surface] : "terrain"));
        }
    }
    surfaces.update(dt, level.world, spawn);
    for (Burst& burst : bursts) {
        burst.age += dt;
    }
}

void Game::apply_character_settings() {
    character_problems = player.set_settings(character_settings, names);
    if (!has_errors(character_problems) && !crowd.empty()) {
        const auto shared = shared_settings_of(player);
        for (Character& character : crowd) {
            const CharacterState state = character.state;
            character = Character(shared, {.key = character.identity.key});
            character.state = state;
        }
    }
}

void Game::apply_surface_settings() {
    surface_problems = surfaces.set_settings(surface_settings, names);
}

bool Game::load_figure(const std::filesystem::path& path) {
    Result<Figure> figure = read_figure(path);
    figure_problems = figure.problems();
    if (!figure) {
        std::fprintf(stderr, "%s\n", to_string(figure_problems).c_str());
        return false;
    }
    animator = Animator(std::move(*figure));
    player.feet = {};
    markers_ = {};
    fit_feet();
    note("walks " + animator.figure().name);
    return true;
}

void Game::fit_feet() {
    const Figure& figure = animator.figure();
    FeetSettings& feet = character_settings.feet;
    feet.feet = figure.feet;
    // An animal's last joint may be its wrist, which is higher than any person's ankle.
    feet.body_height = std::max(figure.height, figure.plant_height / 0.06F);
    // A timer's beat can come at any point of the swing.
    feet.foot_offset = std::max(figure.plant_height, figure.swing_height) + 0.05F;
    feet.trigger_radius = figure.plant_height + 0.015F;
    apply_character_settings();
}

void Game::set_crowd_size(std::size_t size) {
    crowd.clear();
    const auto shared = shared_settings_of(player);
    for (std::uint32_t i = 0; i < size; ++i) {
        const std::uint32_t row = i / 50;
        const glm::dvec3 place(-24.5 + i % 50, 0.0, 6.0 + row);
        crowd.emplace_back(shared, CharacterStart{.position = place, .key = CharacterKey{i + 1}});
    }
}

void Game::note(const std::string& text) {
    std::array<char, 32> stamp{};
    std::snprintf(stamp.data(), stamp.size(), "%6.2f ", time);
    log.push_back(stamp.data() + text);
    if (log.size() > 200) {
        log.pop_front();
    }
}

}  // namespace playground
