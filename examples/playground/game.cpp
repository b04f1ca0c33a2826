#include "game.hpp"

#include <surefoot/character/why_stuck.hpp>

#include <chrono>

namespace playground {

using namespace surefoot;

namespace {

/// One copy for the whole crowd. Each character with states would keep a second of its own.
std::shared_ptr<const Player::Settings> shared_settings_of(const Player& player) {
    const auto shared = std::make_shared<Player::Settings>(player.base_settings());
    shared->states.clear();
    return shared;
}

}  // namespace

Game::Game(Figure figure)
    : animator(std::move(figure)),
      placed(animator.figure().rig),
      poser(animator.figure()),
      player({}, {.position = level.start, .forward = {1, 0, 0}}) {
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
        why_stuck = surefoot::why_stuck(player, level.world, names);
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
    player.tick(input, level.world, tick_time, events);
    echo.follow(player, level.world, time);
    if (player.position().y < level.bottom - 20.0) {
        player.teleport(level.start);
    }
}

void Game::tick_crowd(SurfaceOfHit surface_of) {
    const auto start = std::chrono::steady_clock::now();
    members_.assign(1, player.crowd_member());
    for (const ActionCharacter& character : crowd) {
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
    const float blend = unsimulated / tick_time;
    const FeetInput input = player.feet_input(blend);
    body = player.body(blend);

    const bool crouches = player.crowd_member().height < player.settings().motor.height - 0.01F;
    const bool is_placed =
        player.settings().placement.weight > 0.0F && !animator.figure().legs.empty();
    const int style = crouches ? Figure::crouching : Figure::upright;
    poser.advance(player.base_settings().abilities, player.parameters(), player.grounded(), dt);
    animator.advance(poser.gait_input({input.body, placement_.ahead, style, is_placed}), dt);
    player.update_feet(input, animator, level.world, dt, events);
    if (player.settings().feet.mode == FootMode::none) {  // as an engine's animation events would
        play_steps({}, markers_, animator.playing_clips(), [&](const PlayedStep& step) {
            if (step.kind != StepKind::lift) {
                player.foot_step(animator, level.world, step.foot, events);
            }
        });
    }
    place_feet(input, dt);
}

void Game::place_feet(const FeetInput& input, float dt) {
    const std::vector<Leg>& legs = animator.figure().legs;
    placement_lines.clear();
    const auto draw = [&](const DebugLine& line) {
        if (line.kind != DebugKind::foot_ray) {
            placement_lines.push_back(line);
        }
    };
    const float weight = poser.placement_weight();
    const Placement<most_feet> placement = surefoot::place_feet(
        player, placement_, legs,
        {.feet = input, .weight = weight, .draw = draw, .stride = &animator.stride()}, animator,
        level.world, dt);
    place_footsteps(placement_, events);
    ClipPose pose = animator.pose();
    for (std::size_t i = 0; i < poser.clips().size(); ++i) {
        if (const ClipAdvice& move = poser.clips()[i]; move.weight > 0.0F) {
            pose.blend(*animator.figure().moves[i], move.time, move.weight);
        }
    }
    placed.apply(pose, legs, placement);
    poser.finish(placed, transform_of(body));
    height_offset = placement.height_offset;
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
    // The body step mode wants a joint that rises and falls once a stride. A toe does so twice.
    const Figure& figure = animator.figure();
    FeetSettings& feet = character_settings.feet;
    for (std::size_t i = 0; i < std::min(feet.feet.size(), figure.legs.size()); ++i) {
        const JointId ankle = figure.legs[i].foot;
        const bool by_ankle = feet.mode == FootMode::body_step && ankle != JointId::none;
        feet.feet[i].joint = by_ankle ? ankle : figure.feet[i].joint;
    }
    Player::Settings settings = character_settings;
    settings.abilities.get<RestrictPosition>().options.enabled &= !level.is_from_file;
    character_problems = player.set_settings(std::move(settings), names);
    if (!has_errors(character_problems) && !crowd.empty()) {
        const auto shared = shared_settings_of(player);
        for (ActionCharacter& character : crowd) {
            const ActionCharacter::State state = character.state;
            character = ActionCharacter(shared, {.key = character.identity.key});
            character.state = state;
        }
    }
}

void Game::apply_surface_settings() {
    SurfaceSettings settings = surface_settings;
    if (level.is_from_file) {
        settings.patches.clear();
    }
    surface_problems = surfaces.set_settings(std::move(settings), names);
}

/// False for an error.
bool Game::report(const Problems& problems) {
    file_problems = problems;
    if (!problems.empty()) {
        std::fprintf(stderr, "%s\n", to_string(problems).c_str());
    }
    return !has_errors(problems);
}

void Game::take_figure(Figure figure) {
    animator = Animator(std::move(figure));
    placed = PlacedPose(animator.figure().rig);
    poser = MovePoser(animator.figure());
    player.feet = {};
    markers_ = {};
    placement_ = {};
    fit_feet();
    note("walks " + animator.figure().name);
}

bool Game::load_figure(const std::filesystem::path& path) {
    Result<Figure> figure = read_figure(path);
    if (report(figure.problems())) {
        take_figure(std::move(*figure));
    }
    return static_cast<bool>(figure);
}

bool Game::load_level(const std::filesystem::path& path) {
    Result<Level> loaded = read_level(path, level_units);
    if (!report(loaded.problems())) {
        return false;
    }
    level = std::move(*loaded);
    ++levels_loaded;
    crowd.clear();
    bursts.clear();
    surfaces.clear();
    player.teleport(level.start);
    apply_character_settings();
    apply_surface_settings();
    note("enters " + path.filename().string());
    return true;
}

void Game::load_dropped(const std::filesystem::path& path) {
    const auto is_a = [&](std::string_view ending) {
        const std::string own = path.extension().string();
        return std::equal(own.begin(), own.end(), ending.begin(), ending.end(),
                          [](unsigned char a, unsigned char b) { return std::tolower(a) == b; });
    };
    if (is_a(".obj")) {
        load_level(path);
    } else if (!load_figure(path) && (is_a(".gltf") || is_a(".glb"))) {
        const Problems as_figure = file_problems;
        if (!load_level(path) && to_string(as_figure) != to_string(file_problems)) {
            file_problems.insert(file_problems.begin(), as_figure.begin(), as_figure.end());
        }
    }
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
        const glm::dvec3 place = (level.is_from_file ? level.start : glm::dvec3(0.0)) +
                                 glm::dvec3(-24.5 + i % 50, 0.0, 6.0 + row);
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
