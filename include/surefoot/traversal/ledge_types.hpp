#pragma once
// The ledge query's question and answer. World space and metres.
//
//                 |<- depth ->|
//                      ^ room
//       .-.      edge  |
//       | |  normal<-+-'------.
//       | |          |  stand |
//       '-'<-distance>  height
//     --soles--------'        '----

#include <surefoot/physics/queries.hpp>

namespace surefoot {

/// Where to look for a ledge.
struct LedgeQuery {
    /// Where the character's soles are.
    glm::dvec3 soles{0.0};
    /// Against gravity. Any length.
    glm::vec3 up{0.0F, 1.0F, 0.0F};
    /// The way to look. Only its horizontal part counts.
    glm::vec3 direction{0.0F};
    /// The lowest edge that counts, above the soles.
    float min_height = 0.5F;
    /// The highest.
    float max_height = 2.0F;
    /// How far the wall may be from the capsule's surface.
    float reach = 0.6F;
    /// How far the top is measured. 0 leaves out depth, room and where to stand, which is quicker.
    float max_depth = 1.0F;
    /// What is solid.
    Filter filter{};
};

/// The top edge of a wall.
struct Ledge {
    /// The point of the edge that lies ahead.
    glm::dvec3 edge{0.0};
    /// Out of the wall. Horizontal and of unit length.
    glm::vec3 normal{0.0F};
    /// The normal of the ledge's top.
    glm::vec3 top_normal{0.0F};
    /// The metres that the edge is above the soles.
    float height = 0.0F;
    /// From the capsule's surface to the wall's nearest part, along `normal`.
    float distance = 0.0F;
    /// How far back the top goes, up to the query's `max_depth`.
    float depth = 0.0F;
    /// The top ends in a drop at `depth`, so that it could be vaulted.
    bool is_barrier = false;
    /// How tall a capsule fits at `stand`, up to the motor's height. 0 where none does.
    float room = 0.0F;
    /// Where the soles would be on top.
    glm::dvec3 stand{0.0};
    /// The body that the top belongs to.
    Collider collider{};
};

}  // namespace surefoot
