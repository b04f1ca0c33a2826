#pragma once

#include <surefoot/core/fields.hpp>
#include <surefoot/motion/motor_types.hpp>

#include <vector>

namespace surefoot {

/// How a surface changes walking on it.
struct GroundModifier {
    /// Where it applies.
    SurfaceId surface{};
    /// Scales the top speed and root motion. Low feels heavy: sand, foliage.
    float speed = 1.0F;
    /// Scales speeding up, braking and turning. Low feels slippery: ice.
    float acceleration = 1.0F;
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, GroundModifier& modifier) {
    field({"surface"}, modifier.surface);
    field({"speed", "", between(0, 1000)}, modifier.speed);
    field({"acceleration", "", between(0, 1000)}, modifier.acceleration);
}

/// A list with at most one modifier for each surface.
using GroundModifiers = std::vector<GroundModifier>;

/// Names the surface of a hit in the caller's own way, such as with `resolve_surface`.
using SurfaceOfHit = Callback<SurfaceId(const Hit&)>;

/// Both multipliers are 1 where the table has no entry.
inline GroundModifier modifier_for(const GroundModifiers& table, SurfaceId surface) {
    for (const GroundModifier& modifier : table) {
        if (surface && modifier.surface == surface) {
            return modifier;
        }
    }
    return {.surface = surface};
}

namespace detail {

/// The surface stood on: the collider's, unless `surface_of` is given. Unset in the air.
inline SurfaceId surface_underfoot(const Ground& ground, const SurfaceOfHit& surface_of = {}) {
    if (ground.footing != Footing::grounded) {
        return {};
    }
    return surface_of ? surface_of(ground.hit) : ground.hit.collider.surface;
}

}  // namespace detail
}  // namespace surefoot
