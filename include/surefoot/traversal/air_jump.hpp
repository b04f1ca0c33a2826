#pragma once

#include <surefoot/traversal/wall_jump.hpp>

namespace surefoot {

/// Jumps again in the air, to a jump's height whatever the fall. It is active until the apex.
struct AirJump {
    /// Its key in files and paths.
    static constexpr std::string_view name = "air_jump";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 13};
    /// Its height, as a multiple of Jump's.
    float height_scale = 1.0F;
    /// How many there are in one flight.
    int jumps = 1;

    /// What it remembers from tick to tick.
    struct State {
        /// Since it last had support. The animator gets it as `ability_data`.
        int used = 0;
        /// This jump's upward speed, in m/s.
        float launch_speed = 0.0F;
    };

    /// Gives the jumps back once the flight is over.
    static void update_inactive(AbilityContext& context, State& state) {
        state.used = detail::ends_flight(context) ? 0 : state.used;
    }

    /// On a press in the air that no earlier ability has used.
    [[nodiscard]] bool can_start(AbilityContext& context, const State& state) const {
        return (context.pressed.jump || context.requested) && state.used < jumps &&
               !detail::is_supported(context) && !context.is_taken();
    }

    /// Launches the character.
    void on_start(AbilityContext& context, State& state) const {
        state = {state.used + 1, detail::launch_speed_of(context, height_scale)};
        context.input.launch_speed = state.launch_speed;
        context.input.gravity_scale = 1.0F;  // Jump may have raised it for a released button
        context.pressed.jump = false;
    }

    /// Ends at the apex, or jumps again.
    void update(AbilityContext& context, State& state) const {
        if (can_start(context, state)) {
            on_start(context, state);
        }
        const float speed =
            detail::larger(context.input.launch_speed, context.locomotion.vertical_speed);
        context.wants_stop = speed <= 0.0F;
        context.animator_data = state.used;
        context.animator_progress =
            speed < state.launch_speed ? 1.0F - speed / state.launch_speed : 0.0F;
    }

    /// It takes over from the other two jumps.
    static Ruling stops(const AbilityInfo& active) {
        return active.id == ability_id<WallJump> ? Ruling::yes : WallJump::stops(active);
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, AirJump& jump) {
    field({"height_scale", "", between(0, 100)}, jump.height_scale);
    field({"jumps", "", between(0, 1000)}, jump.jumps);
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, AirJump::State& state) {
    field({"used", "", between(0, 1000)}, state.used);
    field({"launch_speed", "m/s", between(-1e4, 1e4)}, state.launch_speed);
}

}  // namespace surefoot
