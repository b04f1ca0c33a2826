#pragma once

#include <surefoot/core/math.hpp>

namespace surefoot {

/// A rigid placement in the world.
struct Transform {
    /// Where its origin is, in metres.
    glm::dvec3 position{0.0};
    /// From its own axes to the world's. Unit length.
    glm::quat rotation = detail::identity_rotation();
};

/// A rotation, anticlockwise about `axis`.
inline glm::quat rotation_about(const glm::vec3& axis, float degrees) {
    return detail::make_quat(
        detail::cos_degrees(degrees / 2.0F),
        detail::normalize_or(axis, glm::vec3(0, 1, 0)) * detail::sin_degrees(degrees / 2.0F));
}

/// A point of the transform's own space, in world space.
inline glm::dvec3 to_world(const Transform& transform, const glm::dvec3& local) {
    return transform.position + detail::rotated(transform.rotation, local);
}

/// A point of the world, in the transform's own space.
inline glm::dvec3 to_local(const Transform& transform, const glm::dvec3& world) {
    return detail::rotated(detail::inverse_of(transform.rotation), world - transform.position);
}

/// An axis-aligned box in world space.
struct Bounds {
    /// The corner with the least coordinates, in metres.
    glm::dvec3 low{0.0};
    /// The corner with the greatest.
    glm::dvec3 high{0.0};
};

namespace detail {

/// False for a position that is not finite, or a rotation that is far from unit length.
inline bool is_valid(const Transform& transform) {
    constexpr float max_squared_length_error = 0.1F;  // `rotated` corrects for less
    return is_finite(transform.position) && is_finite(transform.rotation) &&
           std::abs(glm::dot(transform.rotation, transform.rotation) - 1.0F) <
               max_squared_length_error;
}

inline bool intersects(const Bounds& a, const Bounds& b) {
    return a.low.x <= b.high.x && a.low.y <= b.high.y && a.low.z <= b.high.z &&
           b.low.x <= a.high.x && b.low.y <= a.high.y && b.low.z <= a.high.z;
}

SUREFOOT_FORCE_INLINE bool encloses(const Bounds& outer, const Bounds& inner) {
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y &&
           inner.high.z <= outer.high.z;
}

template <class Vector>
Vector component_min(const Vector& a, const Vector& b) {
    return {smaller(a.x, b.x), smaller(a.y, b.y), smaller(a.z, b.z)};
}

template <class Vector>
Vector component_max(const Vector& a, const Vector& b) {
    return {larger(a.x, b.x), larger(a.y, b.y), larger(a.z, b.z)};
}

inline Bounds merged(const Bounds& a, const Bounds& b) {
    return {component_min(a.low, b.low), component_max(a.high, b.high)};
}

inline Bounds expanded(const Bounds& bounds, float margin) {
    const auto by = static_cast<double>(margin);
    return {bounds.low - by, bounds.high + by};
}

/// Around `bounds` once it is placed by `transform`.
inline Bounds bounds_around(const Bounds& bounds, const Transform& transform) {
    const glm::dvec3 half = (bounds.high - bounds.low) / 2.0;
    const auto side = [&](double x, double y, double z) {
        return glm::abs(rotated(transform.rotation, glm::dvec3(x, y, z)));
    };
    const glm::dvec3 reach = side(half.x, 0, 0) + side(0, half.y, 0) + side(0, 0, half.z);
    const glm::dvec3 centre = to_world(transform, bounds.low + half);
    return {centre - reach, centre + reach};
}

/// Around world-space `bounds`, in the space that `transform` places.
inline Bounds bounds_seen_from(const Transform& transform, const Bounds& bounds) {
    return bounds_around({bounds.low - transform.position, bounds.high - transform.position},
                         {.rotation = inverse_of(transform.rotation)});
}

/// All that `bounds` covers on its way along `travel`.
inline Bounds swept(const Bounds& bounds, const glm::vec3& travel) {
    const glm::vec3 zero(0.0F);
    return {translated(bounds.low, component_min(travel, zero)),
            translated(bounds.high, component_max(travel, zero))};
}

}  // namespace detail
}  // namespace surefoot
