#pragma once
// Finds the nearest place to stand, as for getting off a mount or up from a fall.

#include <surefoot/motion/motor_types.hpp>
#include <surefoot/physics/any_world.hpp>

namespace surefoot {

/// Where to look for room. World space and metres.
struct RoomQuery {
    /// A point in the open, such as a pelvis. Only places that can be seen from it count.
    glm::dvec3 from{0.0};
    /// The direction against gravity, of unit length.
    glm::vec3 up{0.0F, 1.0F, 0.0F};
    /// The way that is tried first. The opposite way comes next.
    glm::vec3 side{1.0F, 0.0F, 0.0F};
    /// How far from `from` a place must be, horizontally.
    float min_distance = 0.0F;
    /// How far from it a place may be, horizontally and downwards.
    float max_distance = 2.0F;
    /// The height that must fit, or 0 for the motor's.
    float height = 0.0F;
    /// A body that blocks no view, such as a mount. It still takes up room.
    BodyId seen_through = BodyId::none;
    /// What is solid.
    Filter filter{};
    /// Where there is no ground, the surface of a volume on one of these layers will do.
    LayerMask water{};
};

/// Where the soles would be at the nearest place that has walkable ground and room for the capsule.
/// Nothing if there is none.
[[nodiscard]] SUREFOOT_API std::optional<glm::dvec3> find_room(const MotorSettings& motor,
                                                               const RoomQuery& query,
                                                               const AnyWorld& world);

namespace detail {

/// True when a capsule of `height` at `soles` would be no deeper in anything than the skin.
SUREFOOT_API bool fits_at(const MotorSettings& motor, const glm::dvec3& soles, const glm::vec3& up,
                          float height, const Filter& filter, const AnyWorld& world);

}  // namespace detail
}  // namespace surefoot

#if SUREFOOT_DEFINITIONS
#include <surefoot/traversal/room.inl>
#endif
