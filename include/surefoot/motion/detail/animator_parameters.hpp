#pragma once
// What the animator is told about the input.

#include <surefoot/motion/detail/locomotion_input.hpp>

namespace surefoot::detail {

inline float move_towards(float value, float target, float max_change) {
    return std::abs(target - value) <= max_change
               ? target
               : value + (target > value ? max_change : -max_change);
}

SUREFOOT_API void update_parameters(const LocomotionSettings& settings, const MotorState& motor,
                                    const glm::vec3& move, float dt,
                                    AnimatorParameters& parameters) {
    const auto damped = [&](float value, float target) {
        return settings.parameter_damping > 0.0F
                   ? move_towards(value, target, dt / settings.parameter_damping)
                   : target;
    };
    const glm::vec3 right = glm::cross(motor.forward, motor.up);
    parameters.horizontal_movement = damped(parameters.horizontal_movement, glm::dot(move, right));
    parameters.forward_movement =
        damped(parameters.forward_movement, glm::dot(move, motor.forward));
    parameters.moving = length_squared(move) > min_input * min_input;
}

}  // namespace surefoot::detail
