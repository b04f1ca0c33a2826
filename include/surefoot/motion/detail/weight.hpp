#pragma once
// What a character's mass does after its move: it loads the dynamic body underfoot, and takes the
// knock of those that have run into it.

#include <surefoot/motion/detail/locomotion_input.hpp>

namespace surefoot::detail {

/// Pushes `ground` down as a character would that comes at it with `speed`, in m/s along down.
/// Returns the speed that the two then share.
inline float press_down(const MotorSettings& settings, const AnyWorld& world, const Hit& ground,
                        const glm::vec3& up, float speed, bool wakes, MoveResult& result) {
    // An engine's solver shakes a body that carries much more than this many times its own mass.
    constexpr float max_mass_ratio = 10.0F;
    const std::optional<float> mass = mass_at(world, ground, -up);
    const float ground_speed = -glm::dot(velocity_at(world, ground), up);
    if (!mass || speed <= ground_speed) {
        return ground_speed;
    }
    const float load = smaller(settings.mass, max_mass_ratio * *mass);
    const float shared = (load * speed + *mass * ground_speed) / (load + *mass);
    result.pushes.push_back(
        {ground.collider.body, ground.point, -up, shared, (shared - ground_speed) * *mass, wakes});
    return shared;
}

/// Loads the dynamic ground that a character stands on, lands on or has jumped from. `before` is
/// what it stood on before the move, if that was dynamic.
inline void load_ground(const LocomotionTick& tick, const AnyWorld& world, const MotorState& motor,
                        const Hit* before, LocomotionState& state, MoveResult& result) {
    const auto speed_of = [&](const Hit& ground) {
        return -glm::dot(velocity_at(world, ground), motor.up);
    };
    const Hit& ground = motor.ground.hit;
    const float sinking = std::exchange(state.sinking_speed, 0.0F);
    if (motor.grounded() && ground.collider.kind == BodyKind::dynamic) {
        const bool has_arrived = before == nullptr || before->collider.body != ground.collider.body;
        const float gravity = larger(tick.settings.gravity * tick.input.gravity_scale, 0.0F);
        const float speed = (has_arrived ? speed_of(ground) + result.landing_speed : sinking) +
                            gravity * tick.start.world_dt;
        const bool wakes =
            has_arrived || !is_within(result.displacement, tick.motor_settings.skin / 10.0F);
        state.sinking_speed =
            clamped(press_down(tick.motor_settings, world, ground, motor.up, speed, wakes, result),
                    -max_external_speed, max_external_speed);
    } else if (before != nullptr && tick.input.launch_speed > 0.0F) {
        press_down(tick.motor_settings, world, *before, motor.up,
                   speed_of(*before) + tick.input.launch_speed, true, result);
    }
}

/// The change of velocity that a move's collisions give, in m/s.
inline glm::vec3 knock_of(const MotorSettings& settings, const MotorState& motor,
                          const MoveResult& result) {
    glm::vec3 knock(0.0F);
    for (const Collision& collision : result.collisions) {
        knock += collision.impulse / settings.mass;
    }
    // A lift of less than three radii a second would only make a character on the ground flutter.
    const bool stays_down = motor.grounded() && glm::dot(knock, motor.up) < 3.0F * motor.radius;
    return clamp_length(stays_down ? project_on_plane(knock, motor.up) : knock,
                        max_external_speed / 2.0F);
}

}  // namespace surefoot::detail
