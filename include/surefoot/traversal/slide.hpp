#pragma once

#include <surefoot/traversal/detail/moves.hpp>

namespace surefoot {

/// Drops into a slide on crouching at speed. It runs out by itself, or ends with a jump or a fall.
/// Under a roof it ends in a crouch.
struct Slide : detail::WholeBodyMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "slide";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 10};
    /// The slowest run that it starts from, in m/s.
    float min_speed = 5.0F;
    /// It ends below this, in m/s.
    float end_speed = 1.5F;
    /// A slope adds no speed beyond this, in m/s.
    float max_speed = 15.0F;
    /// In m/s². The surface's acceleration multiplier scales it.
    float friction = 4.0F;
    /// Multiplies gravity's pull along a slope. With 2, it gains speed from 12 degrees on.
    float slope_scale = 2.0F;
    /// The capsule's height, in metres.
    float height = 1.0F;

    /// What it remembers from tick to tick.
    struct State {
        /// Its horizontal velocity, in the carrier's frame, in m/s.
        glm::vec3 velocity{0.0F};
        /// The fastest that it has been, in m/s. The animator's progress is how much is lost.
        float top_speed = 0.0F;
    };

    /// With crouch held, on the ground and fast enough.
    [[nodiscard]] bool can_start(AbilityContext& context) const {
        return (context.buttons.crouch || context.requested) && context.motor.grounded() &&
               !context.pressed.jump && !context.is_taken() &&
               glm::length(context.velocity()) >= min_speed - speed_slack &&
               !detail::is_within(
                   detail::project_on_plane(context.locomotion.achieved, context.motor.up),
                   end_speed);
    }

    /// Keeps the run's velocity.
    static void on_start(AbilityContext& context, State& state) {
        state = {
            context.to_carrier(detail::project_on_plane(context.velocity(), context.motor.up))};
    }

    /// Applies friction and the slope.
    void update(AbilityContext& context, State& state) const {
        const MotorState& motor = context.motor;
        glm::vec3 before = context.to_world(state.velocity) +
                           detail::project_on_plane(context.input.impulse, motor.up);
        before -= motor.wall_normal * detail::smaller(glm::dot(before, motor.wall_normal), 0.0F);
        state.velocity = context.teleported ? glm::vec3(0.0F) : context.to_carrier(before);
        const float speed = glm::length(state.velocity);
        if (!motor.grounded() || context.pressed.jump || context.is_taken() || speed <= end_speed) {
            state.velocity -= context.to_carrier(detail::project_on_plane(
                context.input.impulse, motor.up));  // the knock acts by itself
            context.wants_stop = true;
            return;
        }
        context.input.impulse = motor.up * glm::dot(context.take_knock(), motor.up);
        // The horizontal parts of gravity along the slope, and of friction against the motion.
        const glm::vec3& normal = motor.ground.hit.surface_normal;
        const float cosine = glm::dot(normal, motor.up);
        const glm::vec3 pull = (normal - motor.up * cosine) *
                               (context.locomotion_settings.gravity * slope_scale * cosine);
        const float grip =
            modifier_for(context.locomotion_settings.ground_modifiers, context.underfoot)
                .acceleration;
        const float loss = detail::smaller(friction * grip * cosine * cosine * context.dt, speed);
        const glm::vec3 after = detail::clamp_length(
            before * (1.0F - loss / speed) + pull * context.dt, detail::larger(speed, max_speed));
        state.velocity = context.to_carrier(after);
        state.top_speed = detail::larger(state.top_speed, speed);

        context.take_over({.displacement = (before + after) * (context.dt / 2.0F),
                           .face = before,
                           .height = height});
        context.animator_progress = (state.top_speed - speed) / (state.top_speed - end_speed);
    }

    /// Keeps its velocity.
    static void on_stop(AbilityContext& context, State& state) {
        context.set_velocity(context.to_world(std::exchange(state, {}).velocity));
    }

private:
    /// So that a run of exactly `min_speed` counts, in m/s.
    static constexpr float speed_slack = 1e-3F;
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, Slide& slide) {
    field({"min_speed", "m/s", between(0, 1000)}, slide.min_speed);
    field({"end_speed", "m/s", between(0, 1000)}, slide.end_speed);
    field({"max_speed", "m/s", between(0, 1000)}, slide.max_speed);
    field({"friction", "m/s2", between(0, 1000)}, slide.friction);
    field({"slope_scale", "", between(0, 100)}, slide.slope_scale);
    field({"height", "m", above(0)}, slide.height);
}

/// Refuses a slide that would end as it starts.
inline void review(Review& report, const Slide& slide) {
    if (slide.end_speed >= slide.min_speed) {
        report.error("end_speed", "must be less than min_speed");
    }
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, Slide::State& state) {
    field({"velocity", "m/s", between(-1e4, 1e4)}, state.velocity);
    field({"top_speed", "m/s", between(-1e4, 1e4)}, state.top_speed);
}

}  // namespace surefoot
