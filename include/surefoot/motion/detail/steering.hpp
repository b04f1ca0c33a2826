#pragma once
// The steps of a locomotion tick, between which abilities have their say.

#include <surefoot/motion/locomotion_types.hpp>
#include <surefoot/motion/motor.hpp>

namespace surefoot::detail {

/// Input shorter than this is none.
inline constexpr float least_input = 1e-3F;

/// Replaces what is unusable by its default.
inline void sanitize_input(LocomotionInput& input, Faults& faults) {
    const auto repair = [&](auto& value, float longest, const auto& otherwise) {
        const float size = glm::dot(value, value);
        if (!(size <= longest * longest)) {
            value = otherwise;
            faults.bad_input = true;
        }
    };
    const glm::vec3 zero(0.0F);
    repair(input.move, 100.0F, zero);
    repair(input.face, 1e15F, zero);
    repair(input.impulse, 1000.0F, zero);
    repair(input.launch_speed, 1000.0F, 0.0F);
    repair(input.up, 1e15F, zero);
    repair(input.gravity_scale, 100.0F, 1.0F);
    repair(input.time_scale, input.time_scale < 0.0F ? 0.0F : 100.0F, 1.0F);
    if (input.root_motion) {
        repair(input.root_motion->displacement, 1000.0F, zero);
        repair(input.root_motion->turn_degrees, 1e6F, 0.0F);
    }
}

/// Input along the locked axis is none, or the character would run on the spot.
inline void confine_input(LocomotionInput& input, const MotorSettings& settings,
                          const MotorState& motor) {
    if (!is_zero(settings.locked_axis)) {
        input.move =
            project_on_plane(input.move, normalize_on_plane(settings.locked_axis, motor.up));
    }
}

/// Takes `velocity` towards `target` at `rate`, and returns the exact distance covered meanwhile.
inline glm::vec3 approach(glm::vec3& velocity, const glm::vec3& target, float rate, float dt) {
    const glm::vec3 before = velocity;
    const float gap = std::sqrt(length_squared(target - before));
    if (gap <= rate * dt) {
        velocity = target;
        return gap > 0.0F ? target * dt + (before - target) * (gap / rate / 2.0F) : target * dt;
    }
    velocity += (target - before) * (rate * dt / gap);
    return (before + velocity) * (dt / 2.0F);
}

inline float approach(float value, float target, float most_change) {
    return std::abs(target - value) <= most_change
               ? target
               : value + (target > value ? most_change : -most_change);
}

/// The share of sliding that is kept when heading along `direction` into a wall.
inline float glide_share(const Curve& curve, const glm::vec3& direction,
                         const glm::vec3& wall_normal) {
    const float along = std::sqrt(length_squared(project_on_plane(direction, wall_normal)));
    return evaluate(curve, atan2_degrees(along, -glm::dot(direction, wall_normal)));
}

inline void update_parameters(const LocomotionSettings& settings, AnimatorParameters& parameters,
                              const MotorState& motor, const glm::vec3& move, float dt) {
    const float change =
        settings.parameter_damping > 0.0F ? dt / settings.parameter_damping : infinity;
    const glm::vec3 right = glm::cross(motor.forward, motor.up);
    parameters.horizontal_movement =
        approach(parameters.horizontal_movement, glm::dot(move, right), change);
    parameters.forward_movement =
        approach(parameters.forward_movement, glm::dot(move, motor.forward), change);
    parameters.moving = length_squared(move) > least_input * least_input;
}

inline void turn(const LocomotionSettings& settings, MotorState& motor,
                 const LocomotionInput& input, float dt) {
    if (input.root_motion && input.root_motion->turn_degrees != 0.0F) {
        motor.forward = normalize_on_plane(
            rotated_about(motor.forward, motor.up, input.root_motion->turn_degrees), motor.up);
    }
    const glm::vec3 wanted =
        project_on_plane(is_zero(input.face) ? input.move : input.face, motor.up);
    if (length_squared(wanted) <= least_input * least_input ||
        settings.turn_speed_degrees == 0.0F) {
        return;
    }
    const float sine = glm::dot(glm::cross(motor.forward, wanted), motor.up);
    const float cosine = glm::dot(motor.forward, wanted);
    if (std::abs(sine) <= 1e-6F * cosine) {
        return;
    }
    const float angle = atan2_degrees(sine, cosine);
    const float most = settings.turn_speed_degrees * dt;
    motor.forward = normalize_on_plane(
        std::abs(angle) <= most
            ? wanted
            : rotated_about(motor.forward, motor.up, angle < 0.0F ? -most : most),
        motor.up);
}

/// The distance fallen or risen in `dt`, exact at any tick rate.
inline float fall(const LocomotionSettings& settings, float& speed, float gravity, float dt) {
    glm::vec3 velocity(speed, 0.0F, 0.0F);
    const float terminal = gravity > 0.0F ? -settings.max_fall_speed : settings.max_fall_speed;
    const float distance =
        approach(velocity, glm::vec3(terminal, 0.0F, 0.0F), std::abs(gravity), dt).x;
    speed = velocity.x;
    return distance;
}

inline glm::vec3 steer(const LocomotionSettings& settings, LocomotionState& state,
                       const MotorState& motor, const LocomotionInput& input,
                       const GroundModifier& ground, bool has_grip, float dt) {
    glm::vec3 target =
        input.root_motion ? input.root_motion->displacement / dt : input.move * settings.max_speed;
    target = clamp_length(
        (input.flying ? target : project_on_plane(target, motor.up)) * ground.speed, 1e4F);
    if (has_grip && glm::dot(target, motor.wall_normal) < 0.0F) {
        const float share = glide_share(settings.wall_glide, target, motor.wall_normal);
        target -= project_on_plane(target, motor.wall_normal) * (1.0F - share);
    }
    glm::vec3 velocity =
        input.flying ? project_on_plane(state.velocity, motor.up) + motor.up * state.vertical_speed
                     : state.velocity;
    const bool slowing = length_squared(target) < 0.999F * length_squared(velocity);
    float rate = (slowing ? settings.braking : settings.acceleration) * ground.acceleration;
    if (!has_grip) {
        rate = is_zero(target) ? 0.0F : settings.acceleration * settings.air_control;
    } else if (input.root_motion && ground.acceleration >= 1.0F) {
        state.velocity = target;  // the animation has accelerated already
    }
    if (!input.flying) {
        return approach(state.velocity, target, rate, dt);
    }
    const glm::vec3 distance =
        input.root_motion ? (velocity = target) * dt : approach(velocity, target, rate, dt);
    state.velocity = project_on_plane(velocity, motor.up);
    state.vertical_speed = glm::dot(velocity, motor.up);
    return distance;
}

/// Turns the character and works out its displacement. `dt` is its own time, and above 0.
inline Displacement plan_move(const LocomotionSettings& settings, LocomotionState& state,
                              MotorState& motor, const LocomotionInput& input, SurfaceId surface,
                              float dt) {
    if (const glm::vec3 up = normalize_or(input.up, motor.up); up != motor.up) {
        motor.up = up;
        motor.forward = normalize_on_plane(motor.forward, up);
        for (glm::vec3* velocity : {&state.velocity, &state.pushed, &state.inherited}) {
            *velocity = project_on_plane(*velocity, up);
        }
    }
    const glm::vec3& up = motor.up;
    turn(settings, motor, input, dt);
    if (input.launch_speed > 0.0F) {
        state.vertical_speed = input.launch_speed;
    }
    if (!is_zero(input.impulse)) {
        const float lift = glm::dot(input.impulse, up);
        state.pushed = clamp_length(state.pushed + project_on_plane(input.impulse, up), 1000.0F);
        state.vertical_speed += std::abs(lift) > 1e-4F ? lift : 0.0F;
    }
    const float gravity = input.flying ? 0.0F : settings.gravity * input.gravity_scale;
    const bool on_ground = motor.grounded() && state.vertical_speed <= 0.0F && gravity >= 0.0F;
    const bool has_grip = on_ground || input.flying;
    const GroundModifier ground =
        on_ground ? modifier_for(settings.ground_modifiers, surface) : GroundModifier{};

    Displacement displacement{.intended =
                                  steer(settings, state, motor, input, ground, has_grip, dt)};
    const float wear = has_grip ? settings.impulse_braking * ground.acceleration : 0.0F;
    for (glm::vec3* velocity : {&state.pushed, &state.inherited}) {
        if (!is_zero(*velocity)) {
            displacement.external += approach(*velocity, glm::vec3(0.0F), wear, dt);
        }
    }
    if (!has_grip) {
        displacement.external += up * fall(settings, state.vertical_speed, gravity, dt);
    }
    return displacement;
}

/// Where an ability has cut the intended displacement, no momentum is left behind it.
inline void follow_edit(LocomotionState& state, const Displacement& planned,
                        const Displacement& edited) {
    const float before = length_squared(planned.intended);
    if (const float after = length_squared(edited.intended); after < before) {
        state.velocity *= std::sqrt(after / before);
    }
}

/// Gathers the triangles for a whole tick at once: the look ahead, the move and the contacts.
inline void focus_on_tick(const CachedWorld& world, const MotorSettings& settings,
                          const MotorState& motor, const glm::vec3& velocity, const glm::vec3& move,
                          float dt) {
    constexpr float look = 0.125F;  // m
    const Fences fences;
    const Probe probe{settings, world, {}, fences, motor.up, motor.height};
    const Bounds ahead = reach_of(probe, motor.position,
                                  normalize_or(move, motor.up) * (look + settings.radius / 4.0F));
    const Bounds around = bounds_of(probe.whole(motor.position), look + 2.0F * settings.skin,
                                    clamp_length(velocity * dt, 2.0F * settings.radius));
    world.focus(merged(ahead, around), velocity, motor.up);
}

/// Lets what the motor met change the velocities. `carry` is the ground's velocity before the move.
inline void finish_move(const LocomotionSettings& settings, LocomotionState& state,
                        const MotorState& motor, const MoveResult& result, const glm::vec3& carry,
                        float dt) {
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
        state.inherited = project_on_plane(carry, up);
        state.vertical_speed += glm::dot(carry, up);
    }
    state.achieved = result.displacement / dt;
    state.parameters.speed = std::sqrt(length_squared(project_on_plane(state.achieved, up)));
    state.parameters.height = motor.height;
}

/// Hands a planned displacement to the motor. `dt` is the character's own time.
inline MoveResult carry_out(const MotorSettings& motor_settings, const LocomotionSettings& settings,
                            MotorState& motor, LocomotionState& state, const LocomotionInput& input,
                            glm::vec3 displacement, const Fences& fences, const CachedWorld& world,
                            float dt) {
    // Platforms keep the world's time, whatever the character's.
    const float world_dt = dt / input.time_scale;
    const glm::vec3 carry = clamp_length(motor.ground.velocity / input.time_scale, 1000.0F);
    if (input.crowd != nullptr) {
        displacement =
            input.crowd->steer({motor.position, motor_settings.radius, motor.height, input.key},
                               motor.up, displacement, dt);
    }
    MoveResult result = move_in(world, motor_settings, motor,
                                {.displacement = displacement,
                                 .dt = world_dt,
                                 .height = input.height,
                                 .snap_to_ground = input.snap_to_ground && !input.flying,
                                 .filter = input.filter,
                                 .fences = fences});
    finish_move(settings, state, motor, result, carry, dt);
    return result;
}

/// A tick in which none of the character's own time passes. Its platform still carries it.
inline MoveResult stay_frozen(const MotorSettings& settings, MotorState& motor,
                              const LocomotionInput& input, const CachedWorld& world,
                              float world_dt, const Faults& faults) {
    MoveResult result;
    if (world_dt > 0.0F && motor.grounded() &&
        motor.ground.hit.collider.kind != BodyKind::static_body) {
        result = move_in(world, settings, motor,
                         {.dt = world_dt, .height = motor.height, .filter = input.filter});
    }
    result.faults |= faults;
    return result;
}

/// Finds the ground after a spawn or teleport, so that the first tick already has its grip.
inline MoveResult settle(const MotorSettings& settings, MotorState& motor,
                         const LocomotionInput& input, const CachedWorld& world) {
    MoveResult result =
        move_in(world, settings, motor,
                {.dt = 0.0F, .up = input.up, .height = input.height, .filter = input.filter});
    result.faults.bad_input |= !is_finite(motor.position);
    return result;
}

}  // namespace surefoot::detail
