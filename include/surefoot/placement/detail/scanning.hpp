#pragma once
// Finds a profile with rays: the planes from above, and each riser exactly from the side.

#include <surefoot/placement/detail/frame.hpp>

namespace surefoot::detail::placing {

/// Rays are this many metres apart, so that they miss nothing that is as deep as a tread. It is no
/// round number, so that in a level built on a grid they do not graze its risers.
inline constexpr float ray_spacing = 0.197F;

/// Ground is looked for at least this many metres up and down, for a slope that begins.
inline constexpr float least_range = 0.2F;

/// Looks for ground that can be stood on, within `range` metres above or below `point`.
inline std::optional<Hit> ground_near(const Frame& frame, const glm::vec3& point, float range) {
    constexpr float steepest = 0.5F;  // the cosine of 60 degrees
    const std::optional<Hit> hit = frame.cast(point + upward(range), upward(-2.0F * range));
    return hit && glm::dot(hit->surface_normal, frame.body.axes[1]) >= steepest ? hit
                                                                                : std::nullopt;
}

/// The rise of a hit's plane for each metre along a level direction, and to the left of that.
inline glm::vec2 slopes_of(const Frame& frame, const Hit& hit, const glm::vec3& direction) {
    const glm::vec3 normal = hit.surface_normal * frame.body.axes;
    return glm::vec2(-glm::dot(normal, direction),
                     normal.z * direction.x - normal.x * direction.z) /
           normal.y;
}

/// Whether nothing stands on the line between two points of the ground.
inline bool is_clear(const Frame& frame, const glm::vec3& from, const glm::vec3& to) {
    return !frame.cast(from + upward(smallest_riser), to - from);
}

/// Looks a step above and below where the profile's last plane would be.
inline Segment sample_ground(const Frame& frame, const Profile& profile, float at) {
    const Segment& last = profile.segments.back();
    const float range = larger(frame.step_height() + smallest_riser, least_range);
    const std::optional<Hit> hit =
        ground_near(frame, profile.point_at(at, last.height_at(at)), range);
    return hit ? Segment{at, last.height_at(at) + range - hit->distance,
                         slopes_of(frame, *hit, profile.direction).x}
               : Segment{at, last.height_at(profile.end), 0.0F, false};
}

/// A ray just under the upper plane finds a nosing, even one that overhangs its riser. It runs from
/// `low` to `high` along the line.
inline float find_edge(const Frame& frame, const Profile& profile, const Segment& upper, float low,
                       float high, glm::vec3& riser_normal) {
    constexpr float under = 0.015F;  // m
    const glm::vec3 from = profile.point_at(low, upper.height_at(low) - under);
    const glm::vec3 way = profile.point_at(high, upper.height_at(high) - under) - from;
    const std::optional<Hit> hit = frame.cast(from, way);
    if (!hit || hit->distance <= 0.0F) {
        return (low + high) / 2.0F;
    }
    riser_normal = normalize_or(level(hit->surface_normal * frame.body.axes), riser_normal);
    return lerp(low, high, clamped(hit->distance / length_of(way), 0.001F, 0.999F));
}

/// Scans on to `goal`, or until the profile is full. Two rays do, where they find one clear plane.
/// Returns the normal of the last riser that it found, or zero.
SUREFOOT_NO_INLINE inline glm::vec3 extend(const Frame& frame, Profile& profile, float goal) {
    constexpr float flatness = 0.008F;  // m
    constexpr float most_rays = 64.0F;
    glm::vec3 riser_normal(0.0F);
    goal = smaller(goal, profile.end + most_rays * ray_spacing);
    bool leaps = !profile.has_edges && goal > profile.end + 2.0F * ray_spacing;
    while (profile.end < goal && !profile.segments.full()) {
        const Segment& last = profile.segments.back();
        const float from = profile.end;
        const float to = leaps ? goal : smaller(from + ray_spacing, goal);
        const Segment next = sample_ground(frame, profile, to);
        const float gap_before = next.height_at(from) - last.height_at(from);
        const float gap_after = next.height - last.height_at(to);
        const float before = std::abs(gap_before);
        const float after = std::abs(gap_after);
        const bool ends = last.is_ground != next.is_ground;
        const bool goes_on = !ends && larger(before, after) < flatness;
        if (std::exchange(leaps, false) &&
            !(goes_on && last.is_ground &&
              is_clear(frame, profile.point_at(from, last.height_at(from)),
                       profile.point_at(to, next.height)))) {
            continue;
        }
        profile.end = to;
        if (goes_on) {
            continue;
        }
        const bool is_edge =
            ends || (gap_before * gap_after > 0.0F && smaller(before, after) > smallest_riser);
        glm::vec3 of_a_drop(0.0F);
        glm::vec3& normal = ends ? of_a_drop : riser_normal;
        const float at = !is_edge ? lerp(from, to, before / (before + after))
                         : (ends ? next.is_ground : gap_before > 0.0F)
                             ? find_edge(frame, profile, next, from, to, normal)
                             : find_edge(frame, profile, last, to, from, normal);
        const float riser = next.height_at(at) - last.height_at(at);
        if (is_edge && riser > larger(frame.step_height(), least_range) + flatness / 2.0F) {
            // The body cannot climb it, so it is a wall.
            if (last.is_ground) {
                profile.segments.push_back({at, last.height_at(at), 0.0F, false, true});
                profile.has_edges = true;
            }
            continue;
        }
        profile.segments.push_back({at, next.height_at(at), next.slope, next.is_ground, is_edge,
                                    is_edge && std::abs(riser) > smallest_riser ? riser : 0.0F});
        profile.has_edges |= is_edge;
    }
    return riser_normal;
}

/// Starts a profile at `point`, whose ground is `hit`, and scans `behind` metres back from there.
SUREFOOT_NO_INLINE inline glm::vec3 begin_profile(const Frame& frame, Profile& profile,
                                                  const glm::vec3& point,
                                                  const std::optional<Hit>& hit,
                                                  const glm::vec3& direction, float behind) {
    const glm::vec2 slopes = hit ? slopes_of(frame, *hit, direction) : glm::vec2(0.0F);
    const glm::vec3 origin(point.x, hit ? frame.from_world(hit->point).y : point.y, point.z);
    Profile back{origin, -direction};
    back.segments.push_back({0.0F, 0.0F, -slopes.x, hit.has_value()});
    const glm::vec3 riser_normal = extend(frame, back, behind);
    profile = {origin, direction, slopes.y, 0.0F, back.has_edges};
    Segment after{.start = back.end};
    for (std::size_t i = back.segments.size(); i-- > 0; after = back.segments[i]) {
        const Segment& own = back.segments[i];
        profile.segments.push_back({-after.start, own.height_at(after.start), -own.slope,
                                    own.is_ground, after.is_edge, -after.riser});
    }
    return riser_normal;
}

}  // namespace surefoot::detail::placing
