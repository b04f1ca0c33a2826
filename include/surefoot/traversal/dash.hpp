#pragma once

#include <surefoot/traversal/detail/moves.hpp>

namespace surefoot {

/// A burst along the stick, or else ahead, on `buttons.dash`. It takes stairs, and in the air stays
/// level. There is one for each flight.
struct Dash {
    /// Its key in files and paths.
    static constexpr std::string_view name = "dash";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// The animator's `ability_phase`.
    enum class Phase : std::uint8_t { on_the_ground, in_the_air };

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 11};
    /// How far it goes, in metres.
    float distance = 4.0F;
    /// How long it takes, in seconds.
    float duration = 0.2F;
    /// From the start of one to the start of the next, in seconds.
    float cooldown = 0.5F;
    /// How many there are in one flight.
    int air_dashes = 1;

    /// What it remembers from tick to tick.
    struct State {
        /// The way it goes, in the carrier's frame. It is horizontal and of unit length.
        glm::vec3 direction{0.0F};
        /// Seconds of the dash that are left.
        float time_left = 0.0F;
        /// Seconds until the next one.
        float cooldown_left = 0.0F;
        /// Since it last had support.
        int used_in_flight = 0;
    };

    /// Runs down the cooldown.
    static void update_inactive(AbilityContext& context, State& state) {
        detail::count_down(state.cooldown_left, context.dt);
        state.used_in_flight = detail::ends_flight(context) ? 0 : state.used_in_flight;
    }

    /// It starts on a press, once it has cooled down.
    [[nodiscard]] bool can_start(AbilityContext& context, const State& state) const {
        return (context.pressed.dash || context.requested) && state.cooldown_left == 0.0F &&
               !context.is_recovering &&
               (detail::is_supported(context) || state.used_in_flight < air_dashes);
    }

    /// Chooses the direction.
    void on_start(AbilityContext& context, State& state) const {
        const glm::vec3& up = context.motor.up;
        const glm::vec3 zero(0.0F);
        const glm::vec3 locked = detail::normalize_or(context.motor_settings.locked_axis, zero);
        const glm::vec3 ahead =
            detail::normalize_or(detail::project_on_plane(context.motor.forward, locked), zero);
        const glm::vec3 way =
            detail::normalize_or(detail::project_on_plane(context.input.move, up), ahead);
        state = {context.to_carrier(way), duration, cooldown + context.dt,
                 state.used_in_flight + (detail::is_supported(context) ? 0 : 1)};
    }

    /// Covers this tick's part of the distance.
    void update(AbilityContext& context, State& state) const {
        detail::count_down(state.cooldown_left, context.dt);
        const float before = state.time_left;
        if (before == 0.0F || (context.teleported && before < duration)) {
            context.wants_stop = true;
            return;
        }
        detail::count_down(state.time_left, context.dt);
        const glm::vec3 way = context.to_world(state.direction);
        context.take_over({way * (distance * (before - state.time_left) / duration), way});
        context.animator_phase =
            static_cast<int>(context.motor.grounded() ? Phase::on_the_ground : Phase::in_the_air);
        context.animator_progress = 1.0F - state.time_left / duration;
    }

    /// Leaves at the speed that the stick asks for along the dash.
    static void on_stop(AbilityContext& context, const State& state) {
        const glm::vec3 way = context.to_world(state.direction);
        const float stick = detail::clamped(glm::dot(context.input.move, way), 0.0F, 1.0F);
        context.set_velocity(way * (stick * context.locomotion_settings.max_speed));
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, Dash& dash) {
    field({"distance", "m", between(0, 100)}, dash.distance);
    field({"duration", "s", between(0.01, 60)}, dash.duration);
    field({"cooldown", "s", between(0, 3600)}, dash.cooldown);
    field({"air_dashes", "", between(0, 1000)}, dash.air_dashes);
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, Dash::State& state) {
    field({"direction", "", between(-1e4, 1e4)}, state.direction);
    field({"time_left", "s", between(0, 1e4)}, state.time_left);
    field({"cooldown_left", "s", between(0, 1e4)}, state.cooldown_left);
    field({"used_in_flight", "", between(0, 1000)}, state.used_in_flight);
}

}  // namespace surefoot
