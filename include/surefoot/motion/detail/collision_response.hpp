#pragma once
// Lets what the motor met change the character's velocities.

#include <surefoot/motion/locomotion_types.hpp>

namespace surefoot::detail {

/// `platform_velocity` is that of the ground before the move, in the character's own time.
inline void respond_to_move(const LocomotionSettings& settings, const MotorState& motor,
                            const MoveResult& result, const glm::vec3& platform_velocity, float dt,
                            LocomotionState& state) {
    const glm::vec3& up = motor.up;
    if (!is_zero(motor.wall_normal)) {
        for (glm::vec3* velocity : {&state.velocity, &state.pushed, &state.inherited}) {
            *velocity -= motor.wall_normal * smaller(glm::dot(*velocity, motor.wall_normal), 0.0F);
        }
    }
    if (motor.grounded()) {
        state.vertical_speed = 0.0F;
        state.inherited = glm::vec3(0.0F);
    } else if (result.hit_ceiling) {
        state.vertical_speed = smaller(state.vertical_speed, 0.0F);
    }
    if (result.left_ground && settings.inherit_platform_velocity) {
        state.inherited = project_on_plane(platform_velocity, up);
        state.vertical_speed += glm::dot(platform_velocity, up);
    }
    state.achieved = result.displacement / dt;
    state.parameters.speed = std::sqrt(length_squared(project_on_plane(state.achieved, up)));
    state.parameters.height = motor.height;
}

}  // namespace surefoot::detail
