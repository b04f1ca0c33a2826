#pragma once
// Turns an input vector or root motion into the motor's displacement. What the character intends,
// what pushes it and what carries it stay apart until the motor.

#include <surefoot/motion/detail/steering.hpp>

namespace surefoot {

/// One tick of locomotion and the motor, without abilities. Pass a CachedWorld to make it fast.
template <PhysicsWorld World>
MoveResult locomote(const MotorSettings& motor_settings, const LocomotionSettings& settings,
                    MotorState& motor, LocomotionState& state, LocomotionInput input,
                    const World& world, float dt) {
    Faults faults;
    detail::sanitize_input(input, faults);
    detail::confine_input(input, motor_settings, motor);
    const CachedWorld& cached = detail::as_cached(world);
    const float world_dt = detail::validated_time_step(dt, faults);
    dt = detail::validated_time_step(world_dt * input.time_scale, faults);
    if (dt == 0.0F) {
        return detail::stay_frozen(motor_settings, motor, input, cached, world_dt, faults);
    }
    if (!motor.settled) {
        faults |= detail::settle(motor_settings, motor, input, cached).faults;
    }
    detail::update_parameters(settings, state.parameters, motor, input.move, dt);
    const SurfaceId surface = surface_underfoot(motor.ground, input.surface_of);
    const Displacement planned = detail::plan_move(settings, state, motor, input, surface, dt);
    MoveResult result = detail::carry_out(motor_settings, settings, motor, state, input,
                                          planned.intended + planned.external, {}, cached, dt);
    result.faults |= faults;
    return result;
}

/// The character as the feet and other components see it.
inline Body body_of(const MotorState& motor, const LocomotionState& locomotion) {
    return {.position = motor.position,
            .up = motor.up,
            .forward = motor.forward,
            .velocity = locomotion.achieved,
            .grounded = motor.grounded(),
            .moving = locomotion.parameters.moving};
}

}  // namespace surefoot
