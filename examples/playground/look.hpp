#pragma once
// How things look, apart from how they are drawn.

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace playground {

/// Each fills the cube from -1 to 1. A cylinder stands along Y, and a square lies across it.
enum class Mesh : std::uint8_t {
    cube,
    sphere,
    cylinder,
    square,
    pawn,
    terrain,
    figure,
    puddles,
    count
};

/// A pattern of the fragment shader, which numbers them alike.
enum class Finish : std::uint8_t {
    plain,
    tiles,
    planks,
    plates,
    grains,
    ice,
    stripes,
    water,
    footprint,
    puff,
    ring,
    unlit,
    sky,
};

struct Look {
    /// sRGB, and opacity.
    glm::vec4 color{1.0F};
    Finish finish = Finish::plain;
};

inline glm::vec4 rgb(std::uint32_t hex, float opacity = 1.0F) {
    return {glm::vec3(hex >> 16U, hex >> 8U & 255U, hex & 255U) / 255.0F, opacity};
}

struct Vertex {
    glm::vec3 position{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};
    glm::vec3 tint{1.0F};
};

/// Three vertices each, anticlockwise seen from outside.
using Triangles = std::vector<Vertex>;

/// A flat face that shows whichever way it is wound.
inline void add_both_sides(Triangles& triangles, const std::array<glm::vec3, 3>& corners,
                           const glm::vec3& tint) {
    const auto [a, b, c] = corners;
    const glm::vec3 normal = glm::cross(b - a, c - a);
    if (const float size = glm::length(normal); size > 0.0F) {
        const glm::vec3 n = normal / size;
        triangles.insert(triangles.end(), {{a, n, tint},
                                           {b, n, tint},
                                           {c, n, tint},
                                           {a, -n, tint},
                                           {c, -n, tint},
                                           {b, -n, tint}});
    }
}

}  // namespace playground
