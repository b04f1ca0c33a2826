#pragma once
// How a platform moves a character that stands on it.

#include <surefoot/motion/motor_types.hpp>
#include <surefoot/physics/any_world.hpp>

namespace surefoot::detail {

/// Longer moves are refused, in metres.
inline constexpr float longest_move = 1e4F;

/// What the ground has done since the last move.
struct Ride {
    glm::vec3 carry{0.0F};
    glm::quat turn = identity_rotation();
};

inline Ride ride_of(const MotorState& state, const AnyWorld& world, float dt) {
    const Hit& ground = state.ground.hit;
    if (!state.grounded() || ground.collider.kind == BodyKind::static_body) {
        return {};
    }
    Ride ride;
    if (!world.tracks_bodies()) {
        ride.carry = velocity_at(world, ground) * dt;
    } else if (const std::optional<Transform> now =
                   validated_transform(world, ground.collider.body)) {
        ride = {offset_to(to_world(*now, to_local(state.platform, state.position)), state.position),
                compose(now->rotation, inverse_of(state.platform.rotation))};
    }
    return length_squared(ride.carry) < longest_move * longest_move ? ride : Ride{};
}

}  // namespace surefoot::detail
