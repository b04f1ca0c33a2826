#pragma once
// The lowest path of a sole from one foothold to the next: the upper convex hull of the ground
// between them, with each nosing widened by half the sole. The animation's own lift goes on top.
//
//                 . - - - - o  to
//           . '       ,-----------
//         :     ,-----'
//   from  o     |
//     ----------'

#include <surefoot/placement/detail/ground_profile.hpp>

#include <algorithm>

namespace surefoot::detail::placing {

struct SwingPath {
    /// Along and up from its start, in metres.
    FixedVector<glm::vec2, 12> corners{};
    float length = 0.0F;
    /// It crosses an edge, so a foot must keep to it.
    bool is_stepped = false;
};

/// Going up counts for more than going along, so that a foot does not shoot up a riser.
inline float effort_between(const glm::vec2& a, const glm::vec2& b) {
    constexpr float upward_share = 1.2F;
    return glm::length(glm::vec2(b.x - a.x, (b.y - a.y) * upward_share));
}

/// From the profile's origin to `end`. `half_length` is the sole's extent along the profile.
inline SwingPath path_over(const GroundProfile& profile, const glm::vec2& end, float half_length) {
    constexpr float clearance = 0.012F;  // m, around a nosing
    constexpr float unevenness = 1e-3F;  // m: less is rounding, and makes no corner
    SwingPath path;
    FixedVector<glm::vec2, 2 * decltype(profile.points)::capacity()> points{{0.0F, 0.0F}, end};
    for (std::size_t i = 0; i < profile.points.size(); ++i) {
        const ProfilePoint& point = profile.points[i];
        if (point.along <= 0.0F || point.along >= end.x) {
            continue;
        }
        if (point.after_edge) {
            path.is_stepped = true;
            const float top = larger(point.height, profile.points[i - 1].height) + clearance;
            points.push_back({larger(point.along - half_length - clearance, 0.0F), top});
            points.push_back({smaller(point.along + half_length + clearance, end.x), top});
        } else if (point.has_ground) {
            points.push_back({point.along, point.height - unevenness});
        }
    }
    std::sort(points.begin(), points.end(), [](const glm::vec2& a, const glm::vec2& b) {
        return a.x != b.x ? a.x < b.x : a.y < b.y;
    });
    auto& corners = path.corners;
    corners.push_back({0.0F, 0.0F});
    for (const glm::vec2& point : points) {
        if (point.x <= 0.0F && point.y <= corners.back().y) {
            continue;
        }
        while (corners.size() >= 2) {
            const glm::vec2 a = corners.back() - corners[corners.size() - 2];
            const glm::vec2 b = point - corners[corners.size() - 2];
            if (a.x * b.y - a.y * b.x < 0.0F && corners.size() + 1 < corners.capacity()) {
                break;
            }
            corners.resize(corners.size() - 1);
        }
        corners.push_back(point);
    }
    corners.push_back(end);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        path.length += effort_between(corners[i - 1], corners[i]);
    }
    return path;
}

/// `share` runs from 0 to 1.
inline glm::vec2 point_on(const SwingPath& path, float share) {
    float left = share * path.length;
    for (std::size_t i = 1; i < path.corners.size(); ++i) {
        const float effort = effort_between(path.corners[i - 1], path.corners[i]);
        if (left < effort) {
            return lerp(path.corners[i - 1], path.corners[i], left / effort);
        }
        left -= effort;
    }
    return path.corners.back();
}

}  // namespace surefoot::detail::placing
