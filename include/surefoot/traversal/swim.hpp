#pragma once

#include <surefoot/traversal/detail/moves.hpp>
#include <surefoot/traversal/detail/water.hpp>

namespace surefoot {

/// Swims in a convex volume on a `water` layer, once that is deep enough. At rest it floats with
/// its head out. Crouch dives and jump rises. Under water it lies flat.
struct Swim : detail::WholeBodyMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "swim";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;
    /// A knock adds to its velocity in the water.
    static constexpr bool takes_knocks = true;

    /// The animator's `ability_phase`. Its `ability_progress` is the fraction of `speed`.
    enum class Phase : std::uint8_t { at_the_surface, under_water };

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 9};
    /// It swims once its soles are this far under the surface, in metres.
    float min_depth = 1.3F;
    /// How far under the surface its soles float, in metres.
    float float_depth = 1.4F;
    /// How fast it swims in any direction, in m/s.
    float speed = 2.0F;
    /// How fast it floats up by itself, in m/s.
    float float_speed = 1.0F;
    /// The acceleration of a stroke, in m/s².
    float acceleration = 8.0F;
    /// How fast the water takes away any speed above `speed`, as after a plunge, in m/s².
    float drag = 25.0F;
    /// On the surface, by the speed at which the soles meet it.
    SpeedImpact splash{.type = ImpactId{"splash"}, .min_speed = 1.0F, .full_speed = 10.0F};

    /// What it remembers from tick to tick.
    struct State {
        /// Relative to the water, in m/s.
        glm::vec3 velocity{0.0F};
        /// How far the soles are under the surface, in metres, up to a little over its height.
        float depth = 0.0F;
        /// Of what carried it in the last tick, in m/s.
        glm::vec3 carry_velocity{0.0F};
        /// How fast it was falling as the last tick began, in m/s. A landing has ended that fall.
        float fall_speed = 0.0F;
    };

    /// Watches the water's level, and splashes.
    void update_inactive(AbilityContext& context, State& state) const {
        const Collider* water = context.find_volume(context.layers.water);
        const bool was_dry = state.depth == 0.0F;
        const float fall_speed =
            detail::larger(-glm::dot(context.velocity(), context.motor.up), 0.0F);
        const float speed_in =
            detail::larger(std::exchange(state.fall_speed,
                                         context.layers.water == LayerMask{} ? 0.0F : fall_speed),
                           fall_speed);
        state.depth = 0.0F;
        if (water != nullptr) {
            const detail::WaterLevel level = measure(context, state);
            if (was_dry && level.surface) {
                context.add_impact(splash, *level.surface, speed_in);
            }
        }
    }

    /// It starts in water that is deep enough.
    [[nodiscard]] bool can_start(AbilityContext& /*context*/, const State& state) const {
        return state.depth > min_depth;
    }

    /// Keeps the velocity that it came in with.
    static void on_start(AbilityContext& context, State& state) {
        state.velocity = context.velocity();
        state.carry_velocity = context.carry_velocity;
    }

    /// Swims, until it stands in shallow water or has left the water.
    void update(AbilityContext& context, State& state) const {
        const float hysteresis = min_depth / 26.0F;  // m
        const MotorState& motor = context.motor;
        const Collider* water = context.find_volume(context.layers.water);
        measure(context, state);
        const float shallowest = motor.grounded() ? min_depth - hysteresis : min_depth / 2.0F;
        const MotorSettings& body = context.motor_settings;
        const bool is_confined =
            motor.height < body.height &&
            !has_room_to_stand(body, motor, context.world, context.wall_filter());
        if (water == nullptr || state.depth < (is_confined ? motor.radius : shallowest)) {
            context.wants_stop = true;
            return;
        }
        const bool is_under = state.depth > body.height;
        if (is_under || is_confined || context.buttons.crouch) {
            context.input.lying = LyingBody{body.radius, detail::larger(body.height, body.length)};
        }
        // Its momentum lasts when the water takes over from a boat that carried it.
        state.velocity += context.take_knock() +
                          std::exchange(state.carry_velocity, context.carry_velocity) -
                          context.carry_velocity;
        for (const glm::vec3& normal :
             {motor.wall_normal, motor.grounded() ? motor.up : motor.blocker.normal}) {
            state.velocity -= normal * detail::smaller(glm::dot(state.velocity, normal), 0.0F);
        }
        context.take_over({.displacement = stroke(context, state), .hold = water->body});
        context.input.snap_to_ground = state.depth < float_depth;
        context.animator_phase =
            static_cast<int>(is_under ? Phase::under_water : Phase::at_the_surface);
        context.animator_progress = glm::length(state.velocity) / speed;
    }

private:
    detail::WaterLevel measure(AbilityContext& context, State& state) const {
        // It looks far enough up to slow down for the surface, and to see it after a fast fall.
        const float fall = detail::larger(-context.locomotion.vertical_speed * context.dt, 0.0F);
        const float above = detail::larger(context.motor_settings.height, float_depth) +
                            context.motor_settings.radius + fall;
        const detail::WaterLevel level = detail::water_level(context, above);
        context.water_level = state.depth = detail::smaller(level.depth, above);
        return level;
    }

    /// Accelerates towards what the stick, the buttons and buoyancy ask for. Returns the move.
    glm::vec3 stroke(const AbilityContext& context, State& state) const {
        const glm::vec3& up = context.motor.up;
        const glm::vec3 stick =
            detail::clamp_length(detail::project_on_plane(context.input.move, up), 1.0F);
        const bool dives = context.buttons.crouch;
        const float below = state.depth - float_depth;
        // The speed from which it can just stop at its floating depth, with half its acceleration.
        const float stoppable = std::sqrt(acceleration * std::abs(below));
        const float rise =
            dives ? -speed
                  : std::copysign(
                        detail::smaller(context.buttons.jump ? speed : float_speed, stoppable),
                        below);
        const glm::vec3 target =
            detail::clamp_length(stick * speed + up * rise, detail::larger(speed, float_speed));
        const float rate = detail::is_within(state.velocity, speed)
                               ? acceleration
                               : detail::larger(drag, acceleration);
        glm::vec3 move = detail::accelerate(state.velocity, target, rate, context.dt);
        // It stops at that depth, where it would otherwise bob.
        const float risen = glm::dot(move, up);
        const bool is_slow =
            std::abs(glm::dot(state.velocity, up)) <= detail::larger(speed, float_speed);
        const bool is_there = std::abs(below) < context.motor_settings.skin / 10.0F;
        if (!dives && is_slow &&
            (is_there || (risen * below > 0.0F && std::abs(risen) >= std::abs(below)))) {
            move += up * ((is_there ? 0.0F : below) - risen);
            state.velocity = detail::project_on_plane(state.velocity, up);
        }
        return move;
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, Swim& swim) {
    field({"min_depth", "m", between(0.1, 100)}, swim.min_depth);
    field({"float_depth", "m", between(0.1, 100)}, swim.float_depth);
    field({"speed", "m/s", between(0.01, 100)}, swim.speed);
    field({"float_speed", "m/s", between(0, 100)}, swim.float_speed);
    field({"acceleration", "m/s2", between(0.01, 1e4)}, swim.acceleration);
    field({"drag", "m/s2", between(0, 1e4)}, swim.drag);
    field({"splash"}, swim.splash);
}

/// Refuses a floating depth at which it would not swim.
inline void review(Review& report, const Swim& swim) {
    if (swim.float_depth < swim.min_depth) {
        report.error("float_depth", "must be at least min_depth");
    }
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, Swim::State& state) {
    field({"velocity", "m/s", between(-1e4, 1e4)}, state.velocity);
    field({"depth", "m", between(-1e4, 1e4)}, state.depth);
    field({"carry_velocity", "m/s", between(-1e4, 1e4)}, state.carry_velocity);
}

}  // namespace surefoot
