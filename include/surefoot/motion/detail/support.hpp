#pragma once
// What a capsule can stand on, and how high it then stands.

#include <surefoot/motion/detail/probe.hpp>

namespace surefoot::detail {

/// How far a ray or ball is kept from an edge so as to be clearly on one side of it, in metres.
inline constexpr float edge_clearance = 0.015F;

/// The core's lower sphere, let down until it meets something.
struct Descent {
    Hit hit{};
    /// Where the soles are then, above where they were asked from, with the whole capsule touching.
    float rise = 0.0F;
};

/// Lets the capsule down from `lift` above `soles` to `depth` below them.
inline std::optional<Descent> descend(Probe& probe, const glm::dvec3& soles, float lift,
                                      float depth) {
    Capsule ball = probe.core(soles, lift);
    ball.length = 0.0F;
    const std::optional<Hit> hit =
        probe.sweep_core(ball, -probe.up, lift + depth + 2.0F * probe.skin);
    if (!hit || hit->began_in_overlap) {
        return hit ? std::optional(Descent{*hit, lift}) : std::nullopt;
    }
    const float cosine = clamped(glm::dot(hit->normal, probe.up), 0.0F, 1.0F);
    const float core = probe.core_radius();
    const float off_axis_squared = core * core * (1.0F - cosine * cosine);
    const float set_back =
        is_on_face(*hit) && cosine > 0.2F
            ? probe.skin / cosine
            : std::sqrt(probe.radius * probe.radius - off_axis_squared) - core * cosine;
    return Descent{*hit, lift - hit->distance + set_back};
}

/// At an edge, an engine may report either face. This looks for the upper one, or for a crest,
/// such as a rail or a ridge, that runs level enough to balance on.
inline std::optional<Hit> top_of_edge(Probe& probe, const Hit& edge, const glm::vec3& inward) {
    const glm::vec3& up = probe.up;
    const float above = edge_clearance * (1.0F + smaller(probe.slope_tangent, 3.0F));
    std::optional<Hit> top =
        probe.ray(translated(edge.point, inward * edge_clearance + up * above), -up, 2.0F * above);
    if (!top || !probe.is_walkable(top->surface_normal)) {
        const Capsule ball{translated(edge.point, up * (edge_clearance + above)), up, 0.0F,
                           edge_clearance};
        top = probe.sweep({ball, -up, 2.0F * above});
        if (!top || top->began_in_overlap || !probe.is_walkable(top->normal)) {
            return std::nullopt;
        }
        top->surface_normal = top->normal;
    }
    top->point = edge.point;
    return top;
}

/// Looks for the top of a riser, bevel or log that ends at most `room` above where it is touched.
inline std::optional<Hit> top_of_face(Probe& probe, const Hit& face, const glm::vec3& inward,
                                      float room) {
    const glm::vec3& up = probe.up;
    const float run_per_rise =
        larger(glm::dot(face.normal, up), 0.0F) / larger(-glm::dot(face.normal, inward), 0.1F);
    const glm::dvec3 over = translated(face.point, up * room);
    float reach = room * run_per_rise + edge_clearance;
    if (probe.ray(translated(over, -inward * edge_clearance), inward, reach + edge_clearance)) {
        return std::nullopt;
    }
    for (int attempt = 0; attempt < 3; ++attempt, reach /= 2.0F) {
        std::optional<Hit> top =
            probe.ray(translated(over, inward * reach), -up, room + probe.skin);
        if (top && probe.is_walkable(top->surface_normal)) {
            const float rise = larger(probe.height_of(top->point, face.point), 0.0F);
            top->point =
                translated(face.point, (up + inward * run_per_rise) * rise);  // the top's edge
            return top;
        }
    }
    return std::nullopt;
}

/// The walkable surface that a touch belongs to, if there is one within `room` above the touch.
/// A slope is judged by its surface's normal: the contact's would pass a cliff's every seam.
inline std::optional<Hit> support_of(Probe& probe, const Hit& touch, float room) {
    const float upward = glm::dot(touch.normal, probe.up);
    if (touch.began_in_overlap || upward < -0.05F) {
        return std::nullopt;
    }
    if (probe.is_walkable(touch.surface_normal)) {
        return touch;
    }
    const glm::vec3 inward =
        normalize_or(-project_on_plane(touch.normal, probe.up), glm::vec3(0.0F));
    std::optional<Hit> top;
    if (!is_on_face(touch) && upward > 0.01F) {
        top = top_of_edge(probe, touch, inward);
    }
    if (!top && room > 0.0F && !is_zero(inward)) {
        top = top_of_face(probe, touch, inward, room);
    }
    if (top) {
        top->normal = touch.normal;
    }
    return top;
}

/// Whether walkable ground lies within snap distance below an edge, on the capsule's side of it.
inline bool has_floor_below(Probe& probe, const glm::dvec3& edge, const glm::vec3& to_axis) {
    const auto look = [&](const glm::vec3& offset) {
        return probe.ray(translated(edge, offset + probe.up * edge_clearance), -probe.up,
                         probe.snap_distance + edge_clearance + probe.skin / 2.0F);
    };
    const glm::vec3 outward = normalize_or(to_axis, glm::vec3(0.0F));
    std::optional<Hit> floor = look(to_axis);
    if (!floor) {
        floor = look(outward * (2.0F * edge_clearance));  // the next tread of narrow stairs
    } else if (!probe.is_walkable(floor->surface_normal)) {
        floor = look(to_axis + outward * (probe.radius / 2.0F));  // past a bevel
    }
    return floor && probe.is_walkable(floor->surface_normal);
}

/// The touch is on its face, or on so slight an edge that the capsule stands as if it were.
inline bool is_flush(const Hit& touch, float radius) {
    constexpr float unnoticed_sinking = 0.004F;
    return radius * (1.0F - glm::dot(touch.normal, touch.surface_normal)) < unnoticed_sinking;
}

/// How far above `soles` to stand on `support`, given that the capsule touches at `rise`. At a
/// ledge that is higher, as if the ground went on; once the axis is a radius out, it is nothing.
inline std::optional<float> standing_rise(Probe& probe, const glm::dvec3& soles, const Hit& support,
                                          float rise) {
    const glm::vec3& normal = support.surface_normal;
    if (is_flush(support, probe.radius)) {
        return rise;
    }
    const glm::vec3 to_edge = offset_to(support.point, soles);
    const glm::vec3 to_axis = -project_on_plane(to_edge, probe.up);
    if (has_floor_below(probe, support.point, to_axis)) {
        return rise;
    }
    if (length_squared(to_axis) > probe.radius * probe.radius) {
        return std::nullopt;
    }
    const float cosine = glm::dot(normal, probe.up);
    const float on_slope = probe.radius * (1.0F / cosine - 1.0F);
    const float plane_at_axis = glm::dot(to_edge, normal) / cosine;
    return larger(rise, smaller(plane_at_axis, glm::dot(to_edge, probe.up)) + on_slope);
}

/// The ground of a capsule that steep faces hold up between them, or that also touches a floor.
inline std::optional<Hit> wedged_support(const Probe& probe, const Touching& touching) {
    Planes planes;
    const Hit* flattest = nullptr;
    for (const Hit& touch : touching) {
        const std::optional<Plane> plane = probe.plane(touch.normal, 0.0F);
        if (plane && touch.distance < probe.skin / 2.0F) {
            planes.push_back(*plane);
            if (flattest == nullptr || glm::dot(touch.normal - flattest->normal, probe.up) > 0.0F) {
                flattest = &touch;
            }
        }
    }
    // What is left of gravity runs down the crease, and what was taken from it is the normal.
    const glm::vec3 normal =
        normalize_or(probe.up + solve(-probe.up, planes, 0.0F).move, -probe.up);
    if (flattest == nullptr || !probe.is_walkable(normal)) {
        return std::nullopt;
    }
    Hit support = *flattest;
    if (!probe.is_walkable(support.normal) || !probe.is_walkable(support.surface_normal)) {
        support.surface_normal = normal;
    }
    return support;
}

}  // namespace surefoot::detail
