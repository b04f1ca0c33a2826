#pragma once
// What the engines' adapters have in common.

#include <surefoot/physics/queries.hpp>

#include <optional>

namespace surefoot::detail {

/// The impulse that a push gives to a point with this speed along it, and this inverse mass.
inline float impulse_of(const Push& push, float speed, float inverse_mass) {
    return inverse_mass > 0.0F
               ? clamped((push.speed - speed) / inverse_mass, 0.0F, push.max_impulse)
               : 0.0F;
}

/// A proxy is thinner than its character. Otherwise it would shove dynamic bodies with unlimited
/// strength before the motor met them.
inline float proxy_radius(const Capsule& capsule) {
    constexpr float share = 0.9F;
    return capsule.radius * share;
}

/// Takes +Y, along which both engines' capsules lie, to `axis`.
inline glm::quat rotation_to_axis(const glm::vec3& axis) {
    if (axis.y == 1.0F) {
        return identity_rotation();
    }
    const glm::vec3 side = any_perpendicular(axis);
    return rotation_of_axes(glm::cross(axis, side), axis, side);
}

inline glm::dvec3 centre_of(const Capsule& capsule) {
    return translated(capsule.base, capsule.axis * (capsule.length / 2.0F));
}

inline void keep_first(std::optional<Hit>& first, const Hit& hit) {
    if (!first || (hit.began_in_overlap != first->began_in_overlap ? hit.began_in_overlap
                                                                   : comes_before(hit, *first))) {
        first = hit;
    }
}

}  // namespace surefoot::detail
