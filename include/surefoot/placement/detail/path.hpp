#pragma once
// The ground on the body's path, with stairs smoothed into a ramp through the middle of each tread.

#include <surefoot/placement/detail/scanning.hpp>

#include <algorithm>

namespace surefoot::detail::placing {

/// Keeps the profile under the body and ahead of it. It begins again when the body has left it.
inline void scan_path(const Frame& frame, GroundPath& path) {
    constexpr float trail = 0.6F;        // m behind the hips
    constexpr float ahead = 0.9F;        // m, at rest
    constexpr float foresight = 0.4F;    // s: more for each m/s, as the next landing is further
    constexpr float furthest = 3.0F;     // m
    constexpr float astray = 0.15F;      // m from the line, most of a metre ahead
    constexpr float over_soles = 0.15F;  // m, from which the ground under the body is looked for
    Profile& profile = path.profile;
    const glm::vec3 body(0.0F);
    const float behind = trail + frame.extent;
    if (frame.speed > standing_speed || frame.is_fresh) {
        path.direction =
            frame.speed > standing_speed ? frame.velocity / frame.speed : GroundPath{}.direction;
    }
    path.is_on_stairs = path.is_on_stairs && !frame.is_fresh && !is_zero(path.riser_normal);
    glm::vec3 direction = path.direction;
    if (path.is_on_stairs) {  // across stairs, either way along the fall line will do
        const float onward = glm::dot(path.riser_normal, direction + profile.direction * astray);
        direction = onward < 0.0F ? -path.riser_normal : path.riser_normal;
    }
    path.age += frame.dt;
    const float under = frame.is_fresh ? 0.0F : profile.height_under(body);
    if (frame.is_fresh || path.age > probe_life || under > over_soles ||
        under < -frame.step_height() - smallest_riser ||
        !is_within(direction - profile.direction, astray / ahead) ||
        std::abs(profile.aside(body)) > (path.is_on_stairs ? 2.0F * astray : astray)) {
        // A capsule may stand on a ledge by its rim. What is more than a step below is not its own.
        const float range = (frame.step_height() + smallest_riser + over_soles) / 2.0F;
        path.riser_normal =
            begin_profile(frame, profile, body,
                          ground_near(frame, upward(over_soles - range), range), direction, behind);
    }
    const float at = profile.along(body);
    const float goal =
        at + frame.extent +
        smaller(ahead + foresight * glm::dot(frame.velocity, profile.direction), furthest);
    if (profile.end < goal) {
        auto& segments = profile.segments;
        while (segments.size() > 1 && segments[1].start < at - behind - ray_spacing) {
            segments.erase(segments.begin());
            profile.has_edges = std::any_of(segments.begin() + 1, segments.end(),
                                            [](const Segment& each) { return each.is_edge; });
        }
        const float spare = (segments.size() > 1 ? 1.0F : 3.0F) * ray_spacing;
        const glm::vec3 normal = extend(frame, profile, larger(goal, profile.end + spare));
        path.riser_normal = is_zero(normal) ? path.riser_normal : normal;
        path.age = 0.0F;
    }
}

/// A body that has come along a tread, or was put there, has seen no riser. Feet that stand more
/// than a step apart show that there are stairs, so the path is turned to find them.
inline void look_across_stance(const Frame& frame, const PlacedFoot& a, const PlacedFoot& b,
                               GroundPath& path) {
    const glm::vec3 apart = a.hold.place - b.hold.place;
    if (frame.speed <= standing_speed && !path.is_on_stairs && a.is_known && b.is_known &&
        std::abs(apart.y) > frame.step_height()) {
        path.direction = normalize_or(level(apart), path.direction);
    }
}

/// Brings the path up to date, and returns what lies ahead.
inline GroundAhead follow_path(const Frame& frame, GroundPath& path) {
    constexpr float least_rounding = 0.15F;  // m to either side of a crease
    constexpr float bridged = 0.6F;          // of a long body, over which it rounds a crease
    constexpr float look_ahead = 0.6F;       // m
    constexpr float rate = 8.0F;             // 1/s
    constexpr float least_cosine = 0.05F;
    scan_path(frame, path);
    const Profile& profile = path.profile;
    const float at = profile.along(frame.centre);
    const float rounding = larger(least_rounding, bridged * frame.extent);
    float tread = 0.0F;
    bool has_riser = false;
    const Segment* last = nullptr;
    for (const Segment* next = profile.segments.begin() + 1;
         next != profile.segments.end() && next->start < at + look_ahead + 2.0F * rounding;
         ++next) {
        if (next->riser != 0.0F) {
            has_riser |= std::abs(next->start - at) < look_ahead + frame.extent;
            tread =
                last != nullptr && last->riser * next->riser > 0 ? next->start - last->start : 0;
            last = next;
        }
    }
    const float share = frame.eased(rate);
    const float smoothing = larger(frame.settings.smoothing_distance, least_rounding);
    path.is_on_stairs = has_riser && tread > 0.0F;
    path.window = settled(path.window,
                          path.is_on_stairs && tread < 1.5F * smoothing ? tread : smoothing, share);
    const auto height_at = [&](const glm::vec3& way, float distance) {
        return frame.smoothed_ground(frame.centre + way * distance);
    };
    const bool is_plane = profile.segments.size() == 1;
    const float back = height_at(profile.direction, -rounding);
    const float slope = is_plane ? profile.segments[0].slope
                                 : (height_at(profile.direction, rounding) - back) / (2 * rounding);
    path.height = back + slope * rounding;
    path.gradient = yawed({profile.camber, 0.0F, slope}, profile.direction);
    const float ahead = is_plane
                            ? glm::dot(path.gradient, path.direction)
                            : (height_at(path.direction, look_ahead) - path.height) / look_ahead;
    path.slope = settled(path.slope, frame.speed > standing_speed ? ahead : 0.0F, share);
    path.stepped = settled(path.stepped, has_riser ? 1.0F : 0.0F, share);
    const float cosine = std::abs(glm::dot(path.direction, profile.direction));
    return {ahead, path.is_on_stairs ? tread / larger(cosine, least_cosine) : 0.0F};
}

}  // namespace surefoot::detail::placing
