#pragma once

#include <surefoot/physics/queries.hpp>

#include <array>

namespace surefoot::detail {

/// Eight triangles of one shape, coordinate by coordinate. A capsule or sphere is a triangle
/// without area, in a shape that has a radius. The layout is the same for every instruction set.
struct TriangleBlock {
    static constexpr std::uint32_t capacity = 8;
    using Row = std::array<float, capacity>;

    /// Around all the triangles, in the shape's space.
    glm::vec3 low{infinity};
    glm::vec3 high{-infinity};
    std::uint32_t count = 0;
    /// [3 * corner + axis][triangle]
    std::array<Row, 9> corners{};
    std::array<PartId, capacity> parts{};
    std::array<MaterialId, capacity> materials{};

    [[nodiscard]] glm::vec3 corner(std::size_t which, std::size_t triangle) const {
        return {corners[3 * which][triangle], corners[3 * which + 1][triangle],
                corners[3 * which + 2][triangle]};
    }

    [[nodiscard]] bool touches(const glm::vec3& box_low, const glm::vec3& box_high) const {
        return low.x <= box_high.x && low.z <= box_high.z && low.y <= box_high.y &&
               box_low.x <= high.x && box_low.z <= high.z && box_low.y <= high.y;
    }

    /// Starts from the corner opposite the longest edge, which gives a sliver's truest normal.
    void add(const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, PartId part,
             MaterialId material) {
        const float facing_a = length_squared(c - b);
        const float facing_b = length_squared(a - c);
        const float facing_c = length_squared(b - a);
        const std::size_t first =
            facing_a >= larger(facing_b, facing_c) ? 0 : (facing_b >= facing_c ? 1 : 2);
        const std::array<const glm::vec3*, 5> ring{&a, &b, &c, &a, &b};
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::vec3& point = *ring[first + i];
            corners[3 * i][count] = point.x;
            corners[3 * i + 1][count] = point.y;
            corners[3 * i + 2][count] = point.z;
            low = lowest_of(low, point);
            high = highest_of(high, point);
        }
        parts[count] = part;
        materials[count] = material;
        ++count;
    }

    void clear() {
        low = glm::vec3(infinity);
        high = glm::vec3(-infinity);
        count = 0;
    }
};

}  // namespace surefoot::detail
