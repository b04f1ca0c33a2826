#pragma once

#include <surefoot/core/transform.hpp>

#include <array>
#include <cstdint>
#include <optional>

namespace surefoot::detail {

/// Corners as in `box_corner`, wound anticlockwise seen from outside.
inline constexpr std::array<std::array<std::uint32_t, 3>, 12> box_triangles{{{2, 6, 7},
                                                                             {2, 7, 3},
                                                                             {0, 4, 6},
                                                                             {0, 6, 2},
                                                                             {1, 3, 7},
                                                                             {1, 7, 5},
                                                                             {0, 2, 3},
                                                                             {0, 3, 1},
                                                                             {4, 5, 7},
                                                                             {4, 7, 6},
                                                                             {0, 1, 5},
                                                                             {0, 5, 4}}};

/// The three bits of `corner` choose the sides in x, y and z.
inline glm::vec3 box_corner(const glm::vec3& half_size, std::uint32_t corner) {
    const auto side = [&](std::uint32_t bit) { return (corner & bit) != 0 ? 1.0F : -1.0F; };
    return half_size * glm::vec3(side(1), side(2), side(4));
}

struct BoxExit {
    glm::vec3 normal{0.0F};
    glm::vec3 point{0.0F};
    float depth = no_limit;
};

/// The face by which a segment leaves a centred box soonest. Nothing if it is outside already.
inline std::optional<BoxExit> exit_from_box(const glm::vec3& half_size, const glm::vec3& start,
                                            const glm::vec3& span) {
    constexpr float margin = 2e-4F;    // m: closer than this, triangles give no normal
    constexpr float min_span = 1e-9F;  // m: a shorter one is parallel to a pair of faces
    const glm::vec3 reach = half_size + margin;
    float enters = 0.0F;
    float leaves = 1.0F;
    BoxExit exit;
    for (glm::length_t axis = 0; axis < 3; ++axis) {
        if (std::abs(span[axis]) > min_span) {
            const float a = (-reach[axis] - start[axis]) / span[axis];
            const float b = (reach[axis] - start[axis]) / span[axis];
            enters = larger(enters, smaller(a, b));
            leaves = smaller(leaves, larger(a, b));
        } else if (std::abs(start[axis]) > reach[axis]) {
            return std::nullopt;
        }
        for (const float side : {1.0F, -1.0F}) {
            const glm::vec3 deepest = side * span[axis] < 0.0F ? start + span : start;
            const float depth = half_size[axis] - side * deepest[axis];
            if (depth < exit.depth) {
                exit = {glm::vec3(0.0F),
                        component_max(component_min(deepest, half_size), -half_size), depth};
                exit.normal[axis] = side;
                exit.point[axis] = side * half_size[axis];
            }
        }
    }
    return enters <= leaves ? std::optional(exit) : std::nullopt;
}

}  // namespace surefoot::detail
