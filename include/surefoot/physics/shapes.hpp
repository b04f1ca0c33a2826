#pragma once
// Shapes and bodies as plain data: what MeshWorld is built from, and how scenes are described.

#include <surefoot/physics/queries.hpp>

#include <array>
#include <variant>
#include <vector>

namespace surefoot {

/// Centred on its body's position.
struct BoxShape {
    glm::vec3 half_size{0.5F};
};

struct SphereShape {
    float radius = 0.5F;
};

/// Along its body's Y axis, centred.
struct CapsuleShape {
    float radius = 0.5F;
    /// From the middle to the centre of each cap.
    float half_length = 0.5F;
};

/// Triangles are hit from both sides.
struct MeshShape {
    std::vector<glm::vec3> vertices{};
    std::vector<std::array<std::uint32_t, 3>> triangles{};
    /// None, or one for each triangle.
    std::vector<MaterialId> materials{};
    /// None, or one for each vertex.
    std::vector<glm::vec2> uvs{};
};

using Shape = std::variant<BoxShape, SphereShape, CapsuleShape, MeshShape>;

struct BodyDefinition {
    Shape shape{};
    Transform transform{};
    BodyKind kind = BodyKind::static_body;
    Layer layer{};
    SurfaceId surface{};
    bool allows_decals = true;
    std::uint64_t user_data = 0;
};

/// A box between two opposite corners.
inline BodyDefinition box_between(const glm::dvec3& a, const glm::dvec3& b,
                                  SurfaceId surface = {}) {
    return {.shape = BoxShape{glm::vec3(glm::abs(b - a) / 2.0)},
            .transform = {.position = (a + b) / 2.0},
            .surface = surface};
}

}  // namespace surefoot
