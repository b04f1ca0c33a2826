#pragma once
// The order of a locomotion tick, in two halves. `locomote` runs them back to back. A Character
// runs its abilities between them, and waits there for root motion.

#include <surefoot/motion/detail/animator_parameters.hpp>
#include <surefoot/motion/detail/collision_response.hpp>
#include <surefoot/motion/detail/move.hpp>
#include <surefoot/motion/detail/velocity.hpp>
#include <surefoot/motion/detail/weight.hpp>

namespace surefoot::detail {

/// The first half: validates `input` and `dt`, and carries the character. After a spawn or teleport
/// it finds the ground instead, so that the first tick has traction already. `carry` must be empty,
/// and is written in place, since copying it at once would stall the processor.
SUREFOOT_API TickStart begin_locomotion(const MotorSettings& settings, LocomotionState& state,
                                        float dt, Neighbourhood& nearby, LocomotionInput& input,
                                        MotorState& motor, Carry& carry, Faults& faults) {
    sanitize_input(input, faults);
    drop_locked_input(settings, motor, input);
    const float world_dt = validated_time_step(dt, faults);
    nearby.set_time_step(world_dt, motor.radius);
    const TickStart start{validated_time_step(world_dt * input.time_scale, faults), world_dt};
    const glm::vec3& inherited = state.inherited;
    if (motor.carrier == unknown_body) {
        find_carrier_again(make_solids(nearby, input.filter, faults), motor);
    }
    if (start.dt > 0.0F && !is_zero(state.knock)) {
        input.impulse += std::exchange(state.knock, glm::vec3(0.0F));
    }
    if (start.dt > 0.0F && !motor.settled) {
        const MoveInput stand{.dt = 0.0F,
                              .up = input.up,
                              .height = input.height,
                              .filter = input.filter,
                              .one_way = input.one_way};
        std::optional<Carry> none;
        faults |= run_motor(settings, motor, stand, nearby, none).faults;
        carry = motor.grounded() ? carry_at_rest(motor)
                                 : Carry{.velocity = inherited, .is_spawn = true};
    } else if (world_dt > 0.0F && motor.settled && is_finite(motor.position) &&
               is_carried(motor, inherited)) {
        carry = carry_character(settings, make_solids(nearby, input.filter, faults, input.one_way),
                                inherited, world_dt, nearby, motor);
    }
    return start;
}

/// Gathers the neighbourhood for a whole tick: the stop prediction, the move and the contacts.
SUREFOOT_API void gather_for_tick(const MotorSettings& settings, const MotorState& motor,
                                  const glm::vec3& velocity, const glm::vec3& move, float dt,
                                  Neighbourhood& nearby) {
    // The default stop distance and contact margin fit in this, and so does a long body.
    const float margin = settings.radius * 0.42F + half_length_of(motor);
    const Mover mover = mover_of(settings, motor);
    const Bounds around =
        bounds_of(column_of(mover, motor.position), margin + 2.0F * settings.skin);
    const float overshoot = settings.radius / 3.0F;  // m: the stop prediction sweeps a bit further
    const glm::vec3 ahead = normalize_or(move, glm::vec3(0.0F)) * overshoot;
    const glm::vec3 travel = clamp_length(velocity * dt, 2.0F * settings.radius);
    nearby.gather(merged(swept(around, ahead), swept(around, travel)), velocity, motor.up);
}

/// Where an ability has cut the intended displacement, no momentum is left behind it.
inline void match_velocity_to_edit(const Displacement& planned, const Displacement& edited,
                                   LocomotionState& state) {
    const float before = length_squared(planned.intended);
    if (const float after = length_squared(edited.intended); after < before) {
        state.velocity *= std::sqrt(after / before);
    }
}

/// A tick in which none of the character's own time passes. It has still been carried.
inline MoveResult stay_frozen(const LocomotionTick& tick, Neighbourhood& nearby,
                              MotorState& motor) {
    if (tick.start.world_dt == 0.0F ||
        (tick.carry.body == BodyId::none && !is_on_platform(motor))) {
        return {.carried = tick.carry.move};
    }
    std::optional<Carry> carry = tick.carry;
    return run_motor(tick.motor_settings, motor,
                     {.dt = tick.start.world_dt,
                      .height = motor.height,
                      .filter = tick.input.filter,
                      .one_way = tick.input.one_way,
                      .hold = motor.held,
                      .lying = motor.trunk.length > tick.motor_settings.length
                                   ? std::optional(LyingBody{motor.radius, motor.trunk.length})
                                   : std::nullopt},
                     nearby, carry);
}

inline MoveInput move_input_of(const LocomotionTick& tick, const MotorState& motor,
                               glm::vec3 displacement, const glm::vec3& forward) {
    const LocomotionInput& input = tick.input;
    if (input.crowd != nullptr) {
        CrowdMember self = crowd_member_of(tick.motor_settings, motor, input.key);
        // The crowd's snapshot was taken before anyone was carried.
        self.position = translated(self.position, -tick.carry.move);
        self.holds_on = input.hold != BodyId::none && input.displacement;
        displacement = input.crowd->steer(self, motor.up, displacement, tick.start.dt);
    }
    return {.displacement = displacement,
            .dt = tick.start.world_dt,
            .height = input.height,
            .snap_to_ground = input.snap_to_ground && !input.flying,
            .filter = input.filter,
            .fences = tick.fences,
            .one_way = input.one_way,
            .drop_through = input.drop_through,
            .hold = input.hold,
            .forward = forward,
            .lying = input.lying,
            .passes_through = input.passes_through};
}

/// Puts the soles somewhere without collision. The next move looks for what they touch there.
inline void put_at(const glm::dvec3& soles, MotorState& motor) {
    motor.position = soles;
    motor.ground = {};
    motor.trunk = {};
    motor.blocker = {};
    motor.wall_normal = glm::vec3(0.0F);
    motor.touching = true;
    motor.crushed = false;
}

/// The move of a character that something else decides the place of, such as a seat.
inline MoveResult move_without_collision(const LocomotionTick& tick, const AnyWorld& world,
                                         MotorState& motor) {
    const MoveResult result{.displacement = *tick.input.displacement,
                            .carried = tick.carry.move,
                            .left_ground = motor.grounded()};
    put_at(translated(motor.position, result.displacement), motor);
    motor.held = tick.input.hold;
    record_platform(world, tick.carry.body, motor);
    return result;
}

/// Plans the displacement, lets `edit` change it, steers it through the crowd, runs the motor, and
/// updates the velocities from what that met.
inline MoveResult plan_and_move(const LocomotionTick& tick, Neighbourhood& nearby,
                                MotorState& motor, LocomotionState& state,
                                FunctionRef<void(Displacement&)> edit) {
    const LocomotionInput& input = tick.input;
    const float dt = tick.start.dt;
    Faults faults;
    if (!is_zero(input.up) && input.up != motor.up) {
        change_up(tick.motor_settings, make_solids(nearby, input.filter, faults, input.one_way),
                  input.up, motor);
        follow_up(motor.up, state);
    }
    if (!is_zero(tick.carry.blocked)) {
        const glm::vec3 own = tick.carry.blocked * (tick.start.world_dt / dt);
        state.sliding += project_on_plane(own, motor.up);
        state.vertical_speed += glm::dot(own, motor.up);
    }
    if (input.place) {
        put_at(*input.place, motor);
    }
    const glm::vec3 faced = motor.forward;
    Displacement displacement = plan_move(tick.settings, input, tick.surface, dt, motor, state);
    if (edit) {
        const Displacement planned = displacement;
        edit(displacement);
        match_velocity_to_edit(planned, displacement, state);
    }
    const bool is_placed = input.displacement && !input.collides;
    // Only the motor can tell how far a trunk has room to turn.
    const glm::vec3 forward = motor.trunk.length > 0.0F && !is_placed
                                  ? std::exchange(motor.forward, faced)
                                  : glm::vec3(0.0F);
    const Hit stood_on = motor.ground.hit;
    const bool was_loading = stood_on.collider.kind == BodyKind::dynamic && motor.grounded();
    std::optional<Carry> carry = tick.carry;
    MoveResult result =
        is_placed ? move_without_collision(tick, nearby.world(), motor)
                  : run_motor(tick.motor_settings, motor,
                              move_input_of(tick, motor,
                                            displacement.intended + displacement.external, forward),
                              nearby, carry);
    if (was_loading || motor.ground.hit.collider.kind == BodyKind::dynamic) {
        load_ground(tick, nearby.world(), motor, was_loading ? &stood_on : nullptr, state, result);
    }
    if (!result.collisions.empty()) {
        state.knock = knock_of(tick.motor_settings, motor, result);
    }
    respond_to_move(tick.settings, motor, result, dt, state);
    inherit_velocity(tick.settings, input, motor, *carry, dt, state);
    result.faults |= faults;
    return result;
}

/// The second half.
SUREFOOT_API MoveResult finish_locomotion(const LocomotionTick& tick, Neighbourhood& nearby,
                                          MotorState& motor, LocomotionState& state,
                                          FunctionRef<void(Displacement&)> edit) {
    return tick.start.dt == 0.0F ? stay_frozen(tick, nearby, motor)
                                 : plan_and_move(tick, nearby, motor, state, edit);
}

/// Both halves.
SUREFOOT_API MoveResult run_locomotion(const MotorSettings& motor_settings,
                                       const LocomotionSettings& settings, LocomotionInput& input,
                                       float dt, Neighbourhood& nearby, MotorState& motor,
                                       LocomotionState& state) {
    Faults faults;
    Carry carry;
    const TickStart start =
        begin_locomotion(motor_settings, state, dt, nearby, input, motor, carry, faults);
    if (start.dt > 0.0F) {
        update_parameters(settings, motor, input.move, start.dt, state.parameters);
    }
    const SurfaceId surface = surface_underfoot(motor.ground, input.surface_of);
    MoveResult result = finish_locomotion(
        {motor_settings, settings, input, {}, start, carry, surface}, nearby, motor, state);
    result.faults |= faults;
    return result;
}

}  // namespace surefoot::detail
