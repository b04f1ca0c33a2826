#pragma once
// Debug drawing is lines, which every engine can draw. A lambda is a sink.

#include <surefoot/core/math.hpp>

#include <concepts>
#include <cstdint>

namespace surefoot {

/// What a line shows, for a sink to colour or filter by.
enum class DebugKind : std::uint8_t {
    capsule,
    foot_ray,
    contact,
    ground_normal,
    /// The stop prediction's two answers.
    way_clear,
    way_blocked,
    /// Foot placement: where a foot stands, and where one is going.
    foot_lock,
    foot_target,
};

/// A line to draw, in world space.
struct DebugLine {
    /// One end.
    glm::dvec3 from{0.0};
    /// The other end.
    glm::dvec3 to{0.0};
    /// What it shows.
    DebugKind kind = DebugKind::capsule;
};

/// Anything that can be called with a DebugLine.
template <class T>
concept DebugSink = std::invocable<T&, const DebugLine&>;

/// A suggestion: red, green and blue, from 0 to 1.
inline glm::vec3 debug_color(DebugKind kind) {
    switch (kind) {
        case DebugKind::foot_ray: return {1.0F, 0.3F, 0.9F};
        case DebugKind::contact: return {1.0F, 0.85F, 0.1F};
        case DebugKind::ground_normal: return {0.1F, 0.5F, 1.0F};
        case DebugKind::way_clear: return {0.1F, 0.9F, 0.3F};
        case DebugKind::way_blocked: return {1.0F, 0.15F, 0.1F};
        case DebugKind::foot_lock: return {0.1F, 0.8F, 0.6F};
        case DebugKind::foot_target: return {1.0F, 0.55F, 0.1F};
        case DebugKind::capsule: break;
    }
    return {1.0F, 1.0F, 1.0F};
}

namespace detail {

/// Of the ring that marks a point, in metres.
inline constexpr float marker_radius = 0.04F;

/// From `centre + first` towards `centre + second`, and on for `quarters` quarter turns in all.
template <DebugSink Sink>
void draw_arc(const glm::dvec3& centre, const glm::vec3& first, const glm::vec3& second,
              int quarters, DebugKind kind, Sink& sink) {
    constexpr int lines_per_quarter = 6;
    glm::dvec3 last = translated(centre, first);
    for (int i = 1; i <= quarters * lines_per_quarter; ++i) {
        const float degrees = static_cast<float>(i) * (90.0F / lines_per_quarter);
        const glm::dvec3 next =
            translated(centre, first * cos_degrees(degrees) + second * sin_degrees(degrees));
        sink(DebugLine{last, next, kind});
        last = next;
    }
}

/// `axis` has unit length.
template <DebugSink Sink>
void draw_circle(const glm::dvec3& centre, const glm::vec3& axis, float radius, DebugKind kind,
                 Sink& sink) {
    const glm::vec3 spoke = any_perpendicular(axis) * radius;
    draw_arc(centre, spoke, glm::cross(axis, spoke), 4, kind, sink);
}

/// A normal that stands on a small ring.
template <DebugSink Sink>
void draw_pin(const glm::dvec3& point, const glm::vec3& normal, float length, DebugKind kind,
              Sink& sink) {
    sink(DebugLine{point, translated(point, normal * length), kind});
    draw_circle(point, normal, marker_radius, kind, sink);
}

}  // namespace detail
}  // namespace surefoot
