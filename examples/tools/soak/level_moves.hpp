#pragma once
// ActionCharacters press random buttons in a level, to which water, ladders and one-way platforms
// are added around each one's start.

#include "body_checks.hpp"
#include "levels/level.hpp"
#include "levels/scenery.hpp"
#include "track.hpp"

#include <surefoot/traversal.hpp>

#include <cstdio>
#include <map>

namespace surefoot::tools::walk {

inline constexpr CharacterLayers move_layers{.water = LayerMask::of({Layer{2}}),
                                             .ladder = LayerMask::of({Layer{1}}),
                                             .one_way = LayerMask::of({Layer{3}})};

inline std::vector<BodyId> add_furniture(Level& level, const Point& start, detail::Random& random) {
    std::vector<BodyId> bodies;
    for (int i = 0; i < 6; ++i) {
        const Layer layer{static_cast<std::uint8_t>(1 + i % 3)};
        const bool is_shelf = layer == Layer{3};
        const Point low =
            start + Point{random.between(-9, 5), is_shelf ? random.between(0, 2) : -2.0F,
                          random.between(-9, 5)};
        const Point size(4, is_shelf ? 0.1F : random.between(3, 6), 4);
        bodies.push_back(
            level.add(on_layer(layer, of_kind(is_shelf ? BodyKind::static_body : BodyKind::trigger,
                                              box_between(low, low + size)))));
    }
    return bodies;
}

/// Whether some stick and button get it 0.3 m away within two seconds.
inline bool can_get_away(const ActionCharacter& character, const AnyWorld& world) {
    for (int attempt = 0; attempt < 24; ++attempt) {
        ActionCharacter copy = character;
        if (copy.is_doing<Ride>() || copy.is_doing<Ragdoll>()) {
            copy.interrupt();
        }
        for (int i = 0; i < 120; ++i) {
            CharacterEvents events;
            copy.tick(
                {.move = heading(45.0 * attempt),
                 .buttons = {.jump = attempt / 8 == 1 && i % 30 > 0, .crouch = attempt / 8 == 2}},
                world, dt, events);
            if (glm::distance(copy.position(), character.position()) > 0.3) {
                return true;
            }
        }
    }
    return false;
}

/// True while a seat or a ragdoll decides where it is, and so its capsule collides with nothing.
inline bool is_carried_off(const ActionCharacter& character) {
    const int phase = character.parameters().ability_phase;
    return (character.is_doing<Ride>() && phase > 0) ||
           (character.is_doing<Ragdoll>() && phase == 0);
}

/// What is wrong with a capsule that has been put down after that, from a pelvis at `from`.
inline const char* judge_return(const ActionCharacter& character, const Point& from,
                                const LevelGeometry& geometry) {
    // It may go up a little, then across, and then down.
    const Point middle = character.position() + up * radius;
    const auto is_hidden = [&](double lift) {
        const Point corner(middle.x, from.y + lift, middle.z);
        return geometry.blocks(from, corner) || geometry.blocks(corner, middle);
    };
    if (is_hidden(0.0) && is_hidden(1.5 * radius) && geometry.blocks(from, middle)) {
        return "put through";
    }
    return gap_of(character.state.motor, geometry) < -0.02 ? "put deep" : nullptr;
}

/// Stands in for an engine's ragdoll: a small ball that falls, and stops at what it hits.
inline void tumble(RagdollPose& pelvis, const AnyWorld& world) {
    pelvis.velocity.y -= 9.81F * dt;
    const glm::vec3 way = glm::normalize(pelvis.velocity);
    const float length = glm::length(pelvis.velocity) * dt;
    const std::optional<Hit> hit = world.sweep({{pelvis.pelvis, way, 0.0F, 0.12F}, way, length},
                                               {.layers = LayerMask::of({Layer{0}, Layer{3}})});
    pelvis.pelvis += Point(way * (hit ? hit->distance : length));
    if (hit) {
        pelvis.pelvis += Point(hit->normal * 1e-3F);
        pelvis.velocity = 0.5F * detail::project_on_plane(pelvis.velocity, hit->normal);
    }
}

/// What is wrong after a tick that began at `from` with a capsule that was so `tall`, or null.
inline const char* judge_move(const ActionCharacter& character, const MoveResult& result,
                              const Point& from, float tall, const LevelGeometry& geometry) {
    const Point& to = character.position();
    // A dash may go round a corner or over a step, so only a face that blocks every way counts.
    const double middle = std::min(2 * radius, std::min(tall, character.state.motor.height) / 2.0);
    const Point a = from + up * middle;
    const Point b = to + up * middle;
    const Point corner = b.y > a.y ? Point(a.x, b.y, a.z) : Point(b.x, a.y, b.z);
    if (geometry.blocks(a, b) && (geometry.blocks(a, corner) || geometry.blocks(corner, b))) {
        return "through";
    }
    if (gap_of(character.state.motor, geometry) < -0.02) {
        return "deep";
    }
    return result.faults ? "fault" : nullptr;
}

/// No move may gain height or speed from nothing. A flight has what it left its last support with,
/// and what each jump has added.
class EnergyAccount {
public:
    /// What is wrong after this tick, or null.
    const char* judge(const ActionCharacter& self, const CharacterEvents& events,
                      const AnyWorld& world) {
        constexpr double gravity = 9.81;
        constexpr double slack = 0.35;  // m, for a step that is taken in the air
        const double sprint = self.base_settings().locomotion.max_speed * Sprint{}.input_scale;
        const double y = self.position().y;
        const LocomotionState& moves = self.state.locomotion;
        const bool is_held =
            self.state.abilities.flags.owner || self.is_doing<Ragdoll>() || self.is_doing<Ride>();
        if ((self.grounded() || is_held) && !self.is_doing<Dash>()) {
            // A ladder pushes off and a vault flies on, and a fall may only graze some water.
            const double fall = std::min(double{moves.vertical_speed}, 0.0);
            ceiling_ = y + (is_held ? 1.0 + fall * fall / (2 * gravity) : 0.0);
            top_speed_ = self.is_doing<Slide>() ? Slide{}.max_speed
                                                : std::max(sprint, top_speed_ - 30.0 * dt);
            is_known_ = true;
        }
        // A jump that skims up a ramp gains the height that a run would.
        const std::optional<Hit> below =
            world.cast_ray({self.position() + up * radius, {0, -1, 0}, 0.45F}, {});
        const bool skims = below && below->surface_normal.y > 0.7F;
        ceiling_ = self.is_doing<Dash>() || skims ? std::max(ceiling_, y) : ceiling_;
        for (const AbilityEvent& event : events.abilities) {
            const bool is_jump = event.ability == ability_id<Jump> ||
                                 event.ability == ability_id<AirJump> ||
                                 event.ability == ability_id<WallJump>;
            ceiling_ += event.started && is_jump ? Jump{}.height : 0.0;
            top_speed_ += event.started && event.ability == ability_id<WallJump> ? 4.0 : 0.0;
        }
        if (!is_known_ || is_held || self.is_doing<Dash>()) {
            return nullptr;
        }
        const double squared =
            glm::dot(moves.velocity, moves.velocity) + moves.vertical_speed * moves.vertical_speed;
        if (y > ceiling_ + slack) {
            return "too high";
        }
        return y + (squared - top_speed_ * top_speed_) / (2 * gravity) > ceiling_ + slack
                   ? "too much energy"
                   : nullptr;
    }

private:
    /// The greatest height that the soles can have come by, in metres.
    double ceiling_ = 0.0;
    double top_speed_ = 0.0;
    bool is_known_ = false;
};

/// Sometimes an interruption, a warped move or a ride to a place nearby, or a fall as a ragdoll.
inline void disturb(ActionCharacter& character, detail::Random& random, CharacterInput& input) {
    const Point way(heading(random.between(0, 360)));
    const std::uint32_t what = random.below(600);
    auto& abilities = character.state.abilities;
    if (what == 0) {
        character.interrupt();
    } else if (what == 1) {
        abilities.request_start<WarpedMove>(
            {ClipId{"lunge"}, {{character.position() + 1.5 * way, glm::vec3(way)}}});
    } else if (what == 2) {
        abilities.request_start<Ride>({{character.position() + way + 0.8 * up, glm::vec3(way)}});
    } else if (what == 3 && !character.is_doing<Ragdoll>() && !character.is_doing<Ride>()) {
        abilities.request_start<Ragdoll>();
        const Point middle = character.position() + up * (character.state.motor.height / 2.0);
        input.ragdoll = {middle, glm::vec3(6.0 * way), glm::vec3(way), {0, 1, 0}};
    } else if (what < 15 && character.is_doing<Ride>()) {
        abilities.request_stop<Ride>();
    }
}

/// One character, for 20 s or until it fails or falls off the level. Returns what was wrong, or
/// null. `age` counts its ticks, and `starts` its abilities.
inline const char* play_moves(ActionCharacter& character, detail::Random& random,
                              const LevelGeometry& geometry, const AnyWorld& world, int& age,
                              std::map<std::string_view, int>& starts) {
    constexpr int lifetime = 1200;
    EnergyAccount energy;
    CharacterInput input;
    Point checked = character.position();
    for (; age < lifetime && character.position().y > geometry.bottom() - height; ++age) {
        if (random.below(60) == 0) {
            input.move = heading(random.between(0, 360));
        }
        if (random.below(15) == 0) {
            input.buttons = {random.below(3) == 0, random.below(8) == 0, random.below(2) == 0, 0,
                             random.below(8) == 0};
            input.buttons.prone = age / 120 % 5 == 4;
        }
        const Point from = character.position();
        const float tall = age > 0 ? character.state.motor.height : 1.8F;
        const bool was_carried = is_carried_off(character);
        if (input.ragdoll) {
            tumble(*input.ragdoll, world);
        }
        const Point pelvis = input.ragdoll ? input.ragdoll->pelvis : from + up * (tall / 2.0);
        disturb(character, random, input);
        CharacterEvents events;
        const MoveResult result = character.tick(input, world, dt, events);
        input.ragdoll = character.is_doing<Ragdoll>() ? input.ragdoll : std::nullopt;
        for (const AbilityEvent& event : events.abilities) {
            starts[event.name] += event.started ? 1 : 0;
        }
        const char* failure = energy.judge(character, events, world);
        if (failure == nullptr && !is_carried_off(character)) {
            failure = was_carried ? judge_return(character, pelvis, geometry)
                                  : judge_move(character, result, from, tall, geometry);
        }
        if (age % 120 == 119 && glm::distance(std::exchange(checked, from), from) < 0.3 &&
            !can_get_away(character, world)) {
            failure = "stuck";
        }
        if (failure != nullptr) {
            return failure;
        }
    }
    return nullptr;
}

/// Prints what it finds, and returns the exit code. Nothing for a level with nowhere to stand.
inline std::optional<int> soak_moves(const LevelGeometry& geometry, Level& level, long ticks,
                                     std::uint64_t seed) {
    std::map<std::string_view, int> starts;
    ActionCharacterSettings settings{.layers = move_layers};
    settings.abilities.get<WarpedMove>().clips = {{ClipId{"lunge"}, 0.6F, {{0.6F, {0, 0, 1}}}}};
    int failures = 0;
    for (long done = 0; done < ticks; ++seed) {
        detail::Random random(detail::mix_bits(seed));
        const std::optional<Point> spot = geometry.walkable_spot(random);
        if (!spot) {
            return std::nullopt;
        }
        const Point start = *spot;
        const std::vector<BodyId> furniture = add_furniture(level, start, random);
        ActionCharacter character(settings, {.position = start});
        int age = 0;
        if (const char* failure =
                play_moves(character, random, geometry, level.world(), age, starts)) {
            ++failures;
            const Point& at = character.position();
            std::printf("%s: seed %lu, tick %d, at %.3f %.3f %.3f\n", failure,
                        static_cast<unsigned long>(seed), age, at.x, at.y, at.z);
        }
        done += age + 1;
        for (const BodyId body : furniture) {
            level.remove(body);
        }
    }
    for (const auto& [name, count] : starts) {
        std::printf("%d %.*s, ", count, static_cast<int>(name.size()), name.data());
    }
    std::printf("%d failures\n", failures);
    return failures == 0 ? 0 : 1;
}

}  // namespace surefoot::tools::walk
