#pragma once
// Moving ground: it carries and turns a character that stands on it.

#include <surefoot/motion/detail/request.hpp>
#include <surefoot/motion/detail/slide.hpp>

namespace surefoot::detail {

inline bool is_on_platform(const MotorState& state) {
    return state.grounded() && state.ground.hit.collider.kind != BodyKind::static_body;
}

/// What the ground has done to the point under the character since the last move.
struct PlatformMotion {
    /// In world space, in metres.
    glm::vec3 carry{0.0F};
    glm::quat rotation = identity_rotation();
};

inline PlatformMotion platform_motion(const MotorState& state, const AnyWorld& world, float dt) {
    if (!is_on_platform(state)) {
        return {};
    }
    const Hit& ground = state.ground.hit;
    PlatformMotion motion;
    if (!world.tracks_bodies()) {
        motion.carry = velocity_at(world, ground) * dt;
    } else if (const std::optional<Transform> now =
                   validated_transform(world, ground.collider.body)) {
        const glm::dvec3 carried_to = to_world(*now, to_local(state.platform, state.position));
        motion = {offset_to(carried_to, state.position),
                  compose(now->rotation, inverse_of(state.platform.rotation))};
    }
    return length_squared(motion.carry) < max_move_length * max_move_length ? motion
                                                                            : PlatformMotion{};
}

/// Moves the character with its platform, as far as static bodies allow. Returns the platform.
inline BodyId ride_platform(const Mover& mover, const Solids& solids, const MoveRequest& request,
                            Neighbourhood& nearby, MotorState& state, MoveResult& result) {
    if (!is_on_platform(state)) {
        return BodyId::none;
    }
    Ground& ground = state.ground;
    const PlatformMotion motion = platform_motion(state, nearby.world(), request.dt);
    state.forward = normalize_on_plane(rotated(motion.rotation, state.forward), mover.up);
    ground.hit.surface_normal = rotated(motion.rotation, ground.hit.surface_normal);
    glm::vec3 carry = project_on_plane(motion.carry, mover.locked_axis);
    ground.velocity = carry * request.inverse_dt;
    nearby.gather(reach_of(mover, state.position, clamp_length(carry, 2.0F * mover.radius)),
                  ground.velocity, mover.up);
    carry = slide_past_static(mover, solids, state.position, carry);
    state.position = translated(state.position, carry);
    ground.hit.point = translated(ground.hit.point, carry);
    result.carried += carry;
    return ground.hit.collider.body;
}

/// Notes where the ground's body is, for the next move. `ridden` is the body that carried the
/// character in this move, whose velocity is known already.
inline void record_platform(const AnyWorld& world, BodyId ridden, MotorState& state,
                            MoveResult& result) {
    Ground& ground = state.ground;
    const Collider& collider = ground.hit.collider;
    if (ground.footing == Footing::airborne || collider.kind == BodyKind::static_body) {
        ground.velocity = glm::vec3(0.0F);
        state.platform = {};
        return;
    }
    state.platform = validated_transform(world, collider.body).value_or(Transform{});
    if (ridden == BodyId::none || collider.body != ridden) {
        ground.velocity = velocity_at(world, ground.hit);
        result.landing_speed += result.landed ? glm::dot(ground.velocity, state.up) : 0.0F;
    }
}

}  // namespace surefoot::detail
