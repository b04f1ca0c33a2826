#pragma once
// The five grounds. Each is level at y = 0 before z = 0, and the same all along x.

#include <surefoot/physics/mesh_world.hpp>

#include <algorithm>

namespace footwork {

enum class Ground : std::uint8_t { flat, ramp_up, ramp_down, stairs_up, stairs_down };

inline constexpr std::array ground_names{"flat", "ramp-up", "ramp-down", "stairs-up",
                                         "stairs-down"};

/// In metres, and the tangent of 25 degrees.
inline constexpr double riser = 0.18;
inline constexpr double tread = 0.28;
inline constexpr double ramp_slope = 0.4663076581549986;

inline bool is_stairs(Ground ground) {
    return ground == Ground::stairs_up || ground == Ground::stairs_down;
}

inline double ground_height(Ground ground, double z) {
    if (ground == Ground::flat || z < 0.0) {
        return 0.0;
    }
    const double rise = is_stairs(ground) ? riser * (std::floor(z / tread) + 1.0) : ramp_slope * z;
    return ground == Ground::ramp_up || ground == Ground::stairs_up ? rise : -rise;
}

/// How far a point is inside the ground, by its shortest way out. 0 outside.
inline double depth_in(Ground ground, const glm::dvec3& point) {
    const double under = std::max(ground_height(ground, point.z) - point.y, 0.0);
    if (!is_stairs(ground)) {
        return ground == Ground::flat || point.z < 0.0 ? under
                                                       : under / std::hypot(1.0, ramp_slope);
    }
    const double start = std::floor(point.z / tread) * tread;
    const double edge = ground == Ground::stairs_up ? start : std::max(start + tread, 0.0);
    const double beyond =
        ground_height(ground, edge + (ground == Ground::stairs_up ? -tread : tread) / 2);
    return std::min(under, std::hypot(point.z - edge, std::max(beyond - point.y, 0.0)));
}

/// The side view, as (z, y) from `from` to `to`.
inline std::vector<glm::dvec2> outline_of(Ground ground, double from, double to) {
    std::vector<glm::dvec2> outline{{from, ground_height(ground, from)}};
    if (!is_stairs(ground) && from < 0.0 && to > 0.0) {
        outline.emplace_back(0.0, 0.0);
    }
    for (int i = std::max(static_cast<int>(std::ceil(from / tread)), 0);
         is_stairs(ground) && i * tread < to; ++i) {
        outline.emplace_back(i * tread, outline.back().y);
        outline.emplace_back(i * tread, ground_height(ground, (i + 0.5) * tread));
    }
    outline.emplace_back(to, ground_height(ground, to));
    return outline;
}

/// Reaches `reach` metres from the origin, every way.
inline surefoot::BodyDefinition body_of(Ground ground, double reach) {
    surefoot::MeshShape mesh;
    for (const glm::dvec2& corner : outline_of(ground, -reach, reach)) {
        const auto next = static_cast<std::uint32_t>(mesh.vertices.size());
        mesh.vertices.emplace_back(-reach, corner.y, corner.x);
        mesh.vertices.emplace_back(reach, corner.y, corner.x);
        if (next > 0) {
            mesh.triangles.push_back({next - 2, next, next + 1});
            mesh.triangles.push_back({next - 2, next + 1, next - 1});
        }
    }
    return {.shape = std::move(mesh)};
}

}  // namespace footwork
