#pragma once
// Validates locomotion's input, so that no bad value reaches the state.

#include <surefoot/motion/detail/entry_points.hpp>
#include <surefoot/motion/detail/input_limits.hpp>
#include <surefoot/motion/detail/mover.hpp>

namespace surefoot::detail {

/// A shorter stick is no input.
inline constexpr float min_input = 1e-3F;

/// Replaces each value that is not finite, or absurd, by its default, and reports it.
SUREFOOT_API void sanitize_input(LocomotionInput& input, Faults& faults) {
    const auto repair = [&](auto& value, float longest, const auto& otherwise) {
        if (!is_within(value, longest)) {
            value = otherwise;
            faults.bad_input = true;
        }
    };
    const glm::vec3 zero(0.0F);
    // `max_input_scale` is the lowest limit. If the sum of squares is within it, so is every value.
    const float squares =
        length_squared(input.move) + length_squared(input.face) + length_squared(input.impulse) +
        length_squared(input.up) +
        length_squared({input.launch_speed, input.gravity_scale, input.time_scale});
    if (!is_within(squares, max_input_scale * max_input_scale) || input.time_scale < 0.0F) {
        repair(input.move, max_input_scale, zero);
        repair(input.face, max_direction, zero);
        repair(input.impulse, max_external_speed, zero);
        repair(input.launch_speed, max_external_speed, 0.0F);
        repair(input.up, max_direction, zero);
        repair(input.gravity_scale, max_input_scale, 1.0F);
        repair(input.time_scale, input.time_scale < 0.0F ? 0.0F : max_input_scale, 1.0F);
    }
    if (input.velocity) {
        repair(*input.velocity, max_external_speed, zero);
    }
    if (input.displacement) {
        repair(*input.displacement, max_root_motion, zero);
    }
    if (input.place && !is_finite(*input.place)) {
        input.place.reset();
        faults.bad_input = true;
    }
    if (input.root_motion) {
        repair(input.root_motion->displacement, max_root_motion, zero);
        repair(input.root_motion->turn_degrees, max_root_turn, 0.0F);
    }
}

/// Input along the locked axis is none, or the character would run on the spot.
inline void drop_locked_input(const MotorSettings& settings, const MotorState& motor,
                              LocomotionInput& input) {
    if (!is_zero(settings.locked_axis)) {
        input.move = project_on_plane(input.move, locked_axis_of(settings, motor.up));
    }
}

}  // namespace surefoot::detail
