#pragma once
// Shapes and bodies as plain data: what MeshWorld is built from, and how scenes are described.

#include <surefoot/physics/queries.hpp>

#include <array>
#include <variant>
#include <vector>

namespace surefoot {

/// Centred on its body's position.
struct BoxShape {
    /// From the centre to each side, in metres.
    glm::vec3 half_size{0.5F};
};

/// Centred on its body's position.
struct SphereShape {
    /// Its radius, in metres.
    float radius = 0.5F;
};

/// Along its body's Y axis, centred.
struct CapsuleShape {
    /// Its radius, in metres.
    float radius = 0.5F;
    /// From the middle to the centre of each cap.
    float half_length = 0.5F;
};

/// Triangles are hit from both sides.
struct MeshShape {
    /// The triangles' corners, in metres of the body's space.
    std::vector<glm::vec3> vertices{};
    /// Three indices into `vertices` each.
    std::vector<std::array<std::uint32_t, 3>> triangles{};
    /// None, or one for each triangle.
    std::vector<MaterialId> materials{};
    /// None, or one for each vertex.
    std::vector<glm::vec2> uvs{};
};

/// Any of the four.
using Shape = std::variant<BoxShape, SphereShape, CapsuleShape, MeshShape>;

/// A body to add to a world.
struct BodyDefinition {
    /// Its geometry, in its own space.
    Shape shape{};
    /// Where it is.
    Transform transform{};
    /// Only bodies that are not static carry or push a character.
    BodyKind kind = BodyKind::static_body;
    /// Its collision layer.
    Layer layer{};
    /// What it is made of. Unset leaves that to its materials.
    SurfaceId surface{};
    /// False keeps prints and other decals off it.
    bool allows_decals = true;
    /// The game's own, which comes back in each hit.
    std::uint64_t user_data = 0;
    /// It stands in for a character. It blocks others, but is no ground, ledge or wall to jump off.
    bool is_character = false;
};

/// A box between two opposite corners.
inline BodyDefinition box_between(const glm::dvec3& a, const glm::dvec3& b,
                                  SurfaceId surface = {}) {
    return {.shape = BoxShape{glm::vec3(glm::abs(b - a) / 2.0)},
            .transform = {.position = (a + b) / 2.0},
            .surface = surface};
}

}  // namespace surefoot
