#pragma once
// The order of a locomotion tick, in two halves. `locomote` runs them back to back. A Character
// runs its abilities between them, and waits there for root motion.

#include <surefoot/motion/detail/animator_parameters.hpp>
#include <surefoot/motion/detail/collision_response.hpp>
#include <surefoot/motion/detail/move.hpp>
#include <surefoot/motion/detail/velocity.hpp>

namespace surefoot::detail {

/// One tick's length, in seconds.
struct TickTime {
    /// The character's own time. 0 for a tick that is skipped, or frozen by its time scale.
    float dt = 0.0F;
    /// Platforms keep the world's time, whatever the character's.
    float world_dt = 0.0F;
};

/// The first half: validates `input` and `dt`. After a spawn or teleport it also finds the ground,
/// so that the first tick has traction already.
inline TickTime begin_locomotion(const MotorSettings& settings, float dt, Neighbourhood& nearby,
                                 LocomotionInput& input, MotorState& motor, Faults& faults) {
    sanitize_input(input, faults);
    drop_locked_input(settings, motor, input);
    const float world_dt = validated_time_step(dt, faults);
    const TickTime time{validated_time_step(world_dt * input.time_scale, faults), world_dt};
    if (time.dt > 0.0F && !motor.settled) {
        const MoveInput stand{
            .dt = 0.0F, .up = input.up, .height = input.height, .filter = input.filter};
        faults |= run_motor(settings, motor, stand, nearby).faults;
    }
    return time;
}

/// Gathers the neighbourhood for a whole tick: the stop prediction, the move and the contacts.
inline void gather_for_tick(const MotorSettings& settings, const MotorState& motor,
                            const glm::vec3& velocity, const glm::vec3& move, float dt,
                            Neighbourhood& nearby) {
    constexpr float margin = 0.125F;  // m: the default stop distance and contact margin fit
    const Mover mover = make_mover(settings, motor.up, motor.height);
    const Bounds ahead = reach_of(mover, motor.position,
                                  normalize_or(move, motor.up) * (margin + settings.radius / 4.0F));
    const Bounds around = bounds_of(mover.capsule(motor.position), margin + 2.0F * settings.skin,
                                    clamp_length(velocity * dt, 2.0F * settings.radius));
    nearby.gather(merged(ahead, around), velocity, motor.up);
}

/// All that the second half reads.
struct LocomotionTick {
    const MotorSettings& motor_settings;
    const LocomotionSettings& settings;
    const LocomotionInput& input;
    const Fences& fences;
    TickTime time{};
    /// Underfoot, for the ground modifier.
    SurfaceId surface{};
};

/// Where an ability has cut the intended displacement, no momentum is left behind it.
inline void match_velocity_to_edit(const Displacement& planned, const Displacement& edited,
                                   LocomotionState& state) {
    const float before = length_squared(planned.intended);
    if (const float after = length_squared(edited.intended); after < before) {
        state.velocity *= std::sqrt(after / before);
    }
}

/// A tick in which none of the character's own time passes. Its platform still carries it.
inline MoveResult stay_frozen(const LocomotionTick& tick, Neighbourhood& nearby,
                              MotorState& motor) {
    if (tick.time.world_dt == 0.0F || !is_on_platform(motor)) {
        return {};
    }
    return run_motor(
        tick.motor_settings, motor,
        {.dt = tick.time.world_dt, .height = motor.height, .filter = tick.input.filter}, nearby);
}

/// The second half: plans the displacement, lets `edit` change it, steers it through the crowd,
/// runs the motor, and updates the velocities from what that met.
inline MoveResult finish_locomotion(const LocomotionTick& tick, Neighbourhood& nearby,
                                    MotorState& motor, LocomotionState& state,
                                    FunctionRef<void(Displacement&)> edit = {}) {
    const LocomotionInput& input = tick.input;
    const float dt = tick.time.dt;
    if (dt == 0.0F) {
        return stay_frozen(tick, nearby, motor);
    }
    Displacement displacement = plan_move(tick.settings, input, tick.surface, dt, motor, state);
    if (edit) {
        const Displacement planned = displacement;
        edit(displacement);
        match_velocity_to_edit(planned, displacement, state);
    }
    MoveInput move{.displacement = displacement.intended + displacement.external,
                   .dt = dt / input.time_scale,
                   .height = input.height,
                   .snap_to_ground = input.snap_to_ground && !input.flying,
                   .filter = input.filter,
                   .fences = tick.fences};
    if (input.crowd != nullptr) {
        const CrowdMember self{motor.position, tick.motor_settings.radius, motor.height, input.key};
        move.displacement = input.crowd->steer(self, motor.up, move.displacement, dt);
    }
    const glm::vec3 platform_velocity =
        clamp_length(motor.ground.velocity / input.time_scale, max_external_speed);
    MoveResult result = run_motor(tick.motor_settings, motor, move, nearby);
    respond_to_move(tick.settings, motor, result, platform_velocity, dt, state);
    return result;
}

/// Both halves.
inline MoveResult run_locomotion(const MotorSettings& motor_settings,
                                 const LocomotionSettings& settings, LocomotionInput& input,
                                 float dt, Neighbourhood& nearby, MotorState& motor,
                                 LocomotionState& state) {
    Faults faults;
    const TickTime time = begin_locomotion(motor_settings, dt, nearby, input, motor, faults);
    if (time.dt > 0.0F) {
        update_parameters(settings, motor, input.move, time.dt, state.parameters);
    }
    const SurfaceId surface = surface_underfoot(motor.ground, input.surface_of);
    MoveResult result = finish_locomotion({motor_settings, settings, input, {}, time, surface},
                                          nearby, motor, state);
    result.faults |= faults;
    return result;
}

}  // namespace surefoot::detail
