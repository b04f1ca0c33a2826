#pragma once
// The definitions of room.hpp.

#include <surefoot/traversal/room.hpp>

namespace surefoot {
namespace detail {

SUREFOOT_API bool fits_at(const MotorSettings& motor, const glm::dvec3& soles, const glm::vec3& up,
                          float height, const Filter& filter, const AnyWorld& world) {
    bool fits = true;
    world.overlap(standing_capsule(soles, up, motor.radius, height), 0.0F, filter,
                  [&](const Hit& hit) { fits = fits && hit.distance > -motor.skin; });
    return fits;
}

/// The place under `from + offset`, if it can be seen and stood on.
inline std::optional<glm::dvec3> room_at(const MotorSettings& motor, const RoomQuery& query,
                                         const glm::vec3& offset, const AnyWorld& world) {
    Filter view = query.filter;
    view.predicate = [&](const Collider& collider) {
        return collider.body != query.seen_through && query.filter.accepts(collider);
    };
    const float distance = glm::length(offset);
    if (distance > 0.0F && world.cast_ray({query.from, offset / distance, distance}, view)) {
        return std::nullopt;
    }
    // A ball that fits around that point cannot be behind any face, nor get behind one as it drops.
    const Capsule ball{translated(query.from, offset), query.up, 0.0F,
                       motor.radius - motor.skin / 2.0F};
    const std::optional<Hit> ground = validated_sweep_hit(
        world, {ball, -query.up, query.max_distance + glm::dot(offset, query.up)}, query.filter);
    const float height = query.height > 0.0F ? query.height : motor.height;
    if (!ground && query.water != LayerMask{}) {
        const std::optional<Hit> surface = world.cast_ray(
            {ball.base, -query.up, query.max_distance}, {.layers = query.water, .triggers = true});
        return surface && fits_at(motor, surface->point, query.up, height, query.filter, world)
                   ? std::optional(surface->point)
                   : std::nullopt;
    }
    if (!ground || ground->began_in_overlap || ground->collider.is_character ||
        glm::dot(ground->normal, query.up) < cos_degrees(motor.max_slope_degrees)) {
        return std::nullopt;
    }
    const glm::dvec3 soles = translated(ball.base, query.up * -(ground->distance + ball.radius));
    // On the very rim of a drop it would slip off.
    if (!world.cast_ray(
            {translated(soles, query.up * motor.radius), -query.up, 2.0F * motor.radius},
            query.filter)) {
        return std::nullopt;
    }
    return fits_at(motor, soles, query.up, height, query.filter, world) ? std::optional(soles)
                                                                        : std::nullopt;
}

}  // namespace detail

SUREFOOT_API std::optional<glm::dvec3> find_room(const MotorSettings& motor, const RoomQuery& query,
                                                 const AnyWorld& world) {
    constexpr float max_rings = 16.0F;
    if (!detail::is_finite(query.from) || !detail::is_unit(query.up) ||
        !(query.min_distance >= 0.0F) ||
        !detail::is_within(query.max_distance, static_cast<float>(detail::farthest_cast))) {
        return std::nullopt;
    }
    const glm::vec3 side = detail::normalize_on_plane(query.side, query.up);
    const float spacing =
        detail::larger(motor.radius, (query.max_distance - query.min_distance) / max_rings);
    for (float distance = query.min_distance; distance <= query.max_distance; distance += spacing) {
        for (const float degrees : {0.0F, 180.0F, 30.0F, 150.0F, -30.0F, -150.0F, 60.0F, 120.0F,
                                    -60.0F, -120.0F, 90.0F, -90.0F}) {
            const glm::vec3 across = detail::rotated_about(side, query.up, degrees) * distance;
            // A point near the ground has no room for the ball, so a higher one is tried too.
            for (const float lift : {0.0F, 1.5F * motor.radius}) {
                if (const auto soles =
                        detail::room_at(motor, query, across + query.up * lift, world)) {
                    return soles;
                }
            }
            if (distance == 0.0F) {
                break;
            }
        }
    }
    return std::nullopt;
}

}  // namespace surefoot
