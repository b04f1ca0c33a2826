#pragma once
// Coasting. A steady character makes one ordinary tick that is several ticks long. If nothing has
// happened in it, the character is drawn back to the end of the first of those ticks, and then goes
// on in a straight line with no queries. Each place on that line is a sound state, so a coast can
// end at any time. If something has happened, the long tick is undone.

#include <surefoot/character.hpp>
#include <surefoot/npcs/level_watch.hpp>
#include <surefoot/npcs/shared_cache.hpp>

#include <cstring>

namespace surefoot::detail {

inline constexpr float max_coast_ticks = 15.0F;

/// The most that a direction may change in a coast, as a chord: 4.6 degrees.
inline constexpr float max_coast_turn = 0.08F;

/// True for two sticks that differ by less than that turn, and by under 1% in length.
inline bool is_same_stick(const glm::vec3& now, const glm::vec3& before) {
    const float squared = length_squared(before);
    return now == before ||
           (length_squared(now - before) < max_coast_turn * max_coast_turn * squared &&
            std::abs(length_squared(now) - squared) < 0.02F * squared);
}

/// True for an input that only steers, and a state in which nothing has been asked for.
template <class State>
bool only_steers(const CharacterInput& input, const State& state) {
    const AbilityFlags& flags = state.abilities.flags;
    return state.motor.settled && input.buttons == state.controls.held &&
           input.launch_speed == 0.0F && is_zero(input.impulse) &&
           (is_zero(input.up) || input.up == state.motor.up) && input.time_scale == 1.0F &&
           !input.predicate && !input.partner && !input.ragdoll &&
           (flags.to_start | flags.to_stop) == 0 && !flags.to_interrupt &&
           (!input.root_motion ||
            (!input.root_motion->leaps && input.root_motion->turn_degrees == 0.0F));
}

/// What a long tick must leave as it is.
struct Steadiness {
    glm::vec3 forward{0.0F};
    glm::vec3 ground_normal{0.0F};
    glm::vec3 blocker_normal{0.0F};
    glm::vec2 parameters{0.0F};
    float height = 0.0F;
    SurfaceId underfoot{};
    std::uint64_t abilities = 0;

    template <class State>
    static Steadiness of(const State& state) {
        const AnimatorParameters& told = state.locomotion.parameters;
        return {state.motor.forward,          state.motor.ground.hit.surface_normal,
                state.motor.blocker.normal,   {told.horizontal_movement, told.forward_movement},
                state.motor.height,           state.underfoot,
                quick_digest(state.abilities)};
    }

    [[nodiscard]] bool is_near(const Steadiness& other) const {
        return abilities == other.abilities && height == other.height &&
               underfoot == other.underfoot && is_within(forward - other.forward, max_coast_turn) &&
               is_within(ground_normal - other.ground_normal, max_coast_turn) &&
               is_within(blocker_normal - other.blocker_normal, max_coast_turn) &&
               is_within(glm::vec3(parameters - other.parameters, 0.0F), 2.0F * max_coast_turn);
    }
};

/// True after a tick of `dt` on static ground with no event, no step and no change of speed.
template <class State>
bool was_uneventful(const State& state, const MoveResult& result, const CharacterEvents& events,
                    float dt) {
    constexpr float max_speed_change = 0.005F;  // of the move
    const MotorState& motor = state.motor;
    const LocomotionState& locomotion = state.locomotion;
    const glm::vec3 walked = project_on_plane(result.displacement, motor.up);
    return motor.grounded() && motor.carrier == BodyId::none && !result.faults && !result.crushed &&
           !result.landed && result.height_jump == 0.0F && is_zero(result.carried) &&
           !state.abilities.flags.owner && is_zero(locomotion.pushed) &&
           events.contacts.size() == 1 && events.contacts[0].phase == ContactPhase::stay &&
           events.abilities.empty() && events.impacts.empty() && events.footsteps.empty() &&
           events.refusals.empty() &&
           is_within(walked - locomotion.velocity * dt,
                     max_speed_change * glm::length(walked) + 1e-6F);
}

/// True when a long tick has turned and sped up no more than its first tick of `dt` could have. A
/// coast plays out neither, and may end early.
template <class State>
bool has_settled_at_once(const LocomotionSettings& settings, const State& before, const State& now,
                         bool is_animated, float dt) {
    constexpr float rounding = 1e-5F;
    const float turn = settings.turn_speed_degrees * radians_per_degree * dt;
    const float gain = smaller(settings.acceleration, settings.braking) * dt;
    return is_within(now.motor.forward - before.motor.forward, turn + rounding) &&
           (is_animated ||
            is_within(now.locomotion.velocity - before.locomotion.velocity, gain + rounding));
}

/// Copies a state that touches one body, without the room for the others.
template <class State>
void copy_in_use(const State& from, State& to) {
    const auto* bytes = reinterpret_cast<const unsigned char*>(&from);
    const auto offset_of = [&](const void* member) {
        return static_cast<std::size_t>(static_cast<const unsigned char*>(member) - bytes);
    };
    const std::size_t room = offset_of(from.touched.begin() + 1);
    const std::size_t rest = offset_of(&from.touched + 1);
    std::memcpy(static_cast<void*>(&to), bytes, room);
    std::memcpy(reinterpret_cast<unsigned char*>(&to) + rest, bytes + rest, sizeof from - rest);
}

/// The parts of a tick over many that look inside a character.
struct Coaster {
    /// Asks for what a coasting tick reads.
    template <class Character>
    static void fetch(const Character& character) {
        const auto& state = character.state;
        prefetch(&state.motor, 256);
        prefetch(&state.motor.settled, 1);
        prefetch(&state.controls, 256);
        prefetch(&state.previous_position, 96);
        prefetch(&character.identity, 1);
        prefetch(&state.abilities, 1);
        prefetch(&character.settings_, 1);
        prefetch(&character.busy_, 1);
    }

    /// Asks for what a solve and the feet read, if either is to come.
    template <class Character>
    static void fetch_more(const Character& character) {
        if (character.state.coast.ticks_left == 0) {
            character.prefetch_state();
        }
        if (character.has_feet_) {
            prefetch(&character.feet, sizeof character.feet);
        }
    }

    /// Plays one tick of a coast, and gives its move. False, with nothing changed, once that is
    /// over.
    template <class Character>
    static bool play_on(Character& character, const CharacterInput& input, const LevelWatch& watch,
                        float dt, glm::vec3& move, CharacterEvents& events) {
        auto& state = character.state;
        const Coast& coast = state.coast;
        if (coast.ticks_left == 0 || dt != coast.dt || !is_same_stick(input.move, coast.move) ||
            !is_same_stick(input.face, coast.face) ||
            input.root_motion.has_value() != coast.is_animated || !only_steers(input, state) ||
            character.busy_ || character.active_states() != coast.states ||
            watch.changes() != coast.level_changes ||
            (input.surface_of &&
             surface_underfoot(state.motor.ground, input.surface_of) != state.underfoot) ||
            !watch.is_quiet_at(state.motor.position, character.identity.own_body)) {
            return false;
        }
        const float steps = coast.is_animated ? steps_of(*input.root_motion, state) : 1.0F;
        move = coast.step * steps;
        if (!(steps <= coast.steps_left) ||
            (input.crowd != nullptr &&
             input.crowd->steer(character.crowd_member(), state.motor.up, move, dt) != move)) {
            return false;
        }
        if (coast.is_animated) {
            state.locomotion.achieved = move / dt;
            state.locomotion.velocity = project_on_plane(move, state.motor.up) / dt;
            state.locomotion.parameters.speed = glm::length(state.locomotion.velocity);
        }
        state.previous_position = state.motor.position;
        state.last_tick.previous_forward = state.motor.forward;
        go_on(steps, 1, state);
        report_stay(character, events);
        return true;
    }

    /// Begins a coast if it can, and else makes an exact tick.
    template <class Character>
    static MoveResult solve(Character& character, const CharacterInput& input,
                            const AnyWorld& engine, const LevelWatch& watch, SharedCache& cache,
                            float dt, CharacterEvents& events) {
        constexpr std::uint8_t wait_after_failure = 3;
        auto& state = character.state;
        const CachedWorld world(engine, cache.at(state.motor.position));
        const Steadiness before = Steadiness::of(state);
        std::uint8_t wait = state.coast.wait;
        if (const float ticks = wait == 0 ? ticks_to_try(character, input, watch, dt) : 0.0F;
            ticks > 1.0F) {
            if (const std::optional<glm::vec3> step =
                    try_coast(character, input, world, before, ticks, dt, events)) {
                state.coast.level_changes = watch.changes();
                return {.displacement = *step};
            }
            wait = wait_after_failure;
        }
        MoveResult result = character.tick_in(world, input, dt, events, false);
        const bool is_steady =
            was_uneventful(state, result, events, dt) && before.is_near(Steadiness::of(state));
        state.coast.wait = larger<std::uint8_t>(wait, is_steady ? 1 : 2) - 1;
        return result;
    }

private:
    /// How many of a coast's steps some root motion is. It is too many for one that leaves its
    /// line.
    template <class State>
    static float steps_of(const RootMotion& root, const State& state) {
        const glm::vec3 wanted = project_on_plane(root.displacement, state.motor.up);
        const glm::vec3 step = project_on_plane(state.coast.step, state.motor.up);
        const float steps = is_zero(step) ? 0.0F : glm::dot(wanted, step) / length_squared(step);
        return steps >= 0.0F &&
                       is_within(wanted - step * steps, max_coast_turn * glm::length(wanted))
                   ? steps
                   : no_limit;
    }

    template <class State>
    static void go_on(float steps, int ticks, State& state) {
        const glm::dvec3 move(state.coast.step * steps);
        state.motor.position += move;
        state.motor.ground.hit.point += move;
        state.time += static_cast<double>(state.coast.dt) * ticks;
        state.coast.steps_left -= steps;
        state.coast.ticks_left = static_cast<std::uint8_t>(state.coast.ticks_left - ticks);
    }

    template <class Character>
    static void report_stay(const Character& character, CharacterEvents& events) {
        events.contacts.push_back(
            {ContactPhase::stay, character.state.motor.ground.hit, 0.0F, character.identity.key});
    }

    /// How many ticks the next solve could cover.
    template <class Character>
    static float ticks_to_try(const Character& character, const CharacterInput& input,
                              const LevelWatch& watch, float dt) {
        const auto& state = character.state;
        const MotorState& motor = state.motor;
        const Coast& last = state.coast;
        const bool has_turned = last.dt > 0.0F && !(is_same_stick(input.move, last.move) &&
                                                    is_same_stick(input.face, last.face));
        // A long tick would fill the stick's history before a quick stop has seen its release.
        const bool is_released =
            is_zero(input.move) && state.controls.stick.strongest(0, InputHistory::capacity) > 0.0F;
        if (!decltype(Character::Settings::abilities)::is_pure || has_turned || is_released ||
            !motor.grounded() || state.touched.size() != 1 || !only_steers(input, state) ||
            character.busy_ || !is_within(dt, max_time_step / max_coast_ticks) || !(dt > 0.0F) ||
            larger(motor.height, motor.trunk.length) + 2.0F * motor.radius >
                LevelWatch::max_reach ||
            !watch.is_quiet_at(motor.position, character.identity.own_body)) {
            return 0.0F;
        }
        const float step = input.root_motion ? glm::length(input.root_motion->displacement)
                                             : glm::length(state.locomotion.velocity) * dt;
        const float reach = motor.radius * 0.501F;  // a substep, and a little for rounding
        return step * max_coast_ticks <= reach ? max_coast_ticks : std::floor(reach / step);
    }

    /// Solves `ticks` at once, and plays the first. Nothing, with nothing changed, if that is not
    /// steady.
    template <class Character>
    static std::optional<glm::vec3> try_coast(Character& character, const CharacterInput& input,
                                              const CachedWorld& world, const Steadiness& before,
                                              float ticks, float dt, CharacterEvents& events) {
        using State = typename Character::State;
        State& state = character.state;
        alignas(State) unsigned char room[sizeof(State)];  // a constructor would write all of it
        State& saved = *reinterpret_cast<State*>(room);
        copy_in_use(state, saved);
        const StateSet states = character.active_states();
        std::optional<CharacterInput> longer;
        if (input.root_motion) {
            longer.emplace(input).root_motion->displacement *= ticks;
        }
        const MoveResult result =
            character.tick_in(world, longer ? *longer : input, dt * ticks, events, true);
        const bool is_steady = was_uneventful(state, result, events, dt * ticks) &&
                               before.is_near(Steadiness::of(state)) &&
                               has_settled_at_once(character.settings().locomotion, saved, state,
                                                   input.root_motion.has_value(), dt);
        events.clear();
        if (!is_steady) {
            copy_in_use(saved, state);
            return std::nullopt;
        }
        state.coast = {.is_animated = input.root_motion.has_value(),
                       .states = states,
                       .dt = dt,
                       .step = result.displacement / ticks,
                       .move = input.move,
                       .face = input.face};
        go_on(1.0F - ticks, 1 - static_cast<int>(ticks), state);
        state.time = saved.time + static_cast<double>(dt);
        report_stay(character, events);
        return state.coast.step;
    }
};

}  // namespace surefoot::detail
