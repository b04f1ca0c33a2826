#pragma once
// The body over its feet: its smoothed height, its tilt, and how far it sinks so that they reach.

#include <surefoot/placement/detail/foot_cycle.hpp>

namespace surefoot::detail::placing {

/// One leg in one frame, once its foot has been placed.
struct PlacedLeg {
    FootInput input{};
    SolePlace place{};
    /// The ankle's target, measured from the body.
    glm::vec3 ankle{0.0F};
    /// How far the pelvis will have to drop when it lands, if that is soon. In metres.
    float coming_need = 0.0F;
};

/// Follows the capsule with a critically damped tracker that runs on distance, not on time. It
/// learns the slope, so it climbs stairs in a straight line with no lag, and stops when the body
/// does. `moved` is the body's own move over the ground.
inline void smooth_height(const Frame& frame, BodyMemory& body, const glm::vec3& moved) {
    constexpr float longest_substep = 0.02F;  // m
    constexpr int most_substeps = 32;
    constexpr float error_smoothing = 0.25F;  // of the smoothing distance
    constexpr float settling_time = 0.15F;    // s, for a body that stands
    constexpr float standing_speed = 0.3F;    // m/s
    const float distance = frame.settings.smoothing_distance;
    if (distance < 2.0F * longest_substep) {
        body.base = body.error = 0.0F;
        return;
    }
    if (body.base == 0.0F && body.error == 0.0F && is_zero(body.gradient) &&
        glm::dot(moved, frame.up()) == 0.0F) {
        return;
    }
    const glm::vec3 level = clamp_length(frame.level(moved), longest_substep * most_substeps);
    const int substeps = 1 + static_cast<int>(length_of(level) / longest_substep);
    const float share = 1.0F / static_cast<float>(substeps);
    const float way = length_of(level) * share / distance;
    const float rise = glm::dot(moved, frame.up()) * share;
    const float follow = approach(way / error_smoothing);
    for (int i = 0; i < substeps; ++i) {
        body.base += glm::dot(body.gradient, level) * share - rise;
        body.error += (body.base - body.error) * follow;
        body.base -= 2.0F * way * body.error;
        body.gradient -= level * (share * body.error / (distance * distance));
    }
    // A slope that was learnt on another heading fades.
    const glm::vec3 ahead = normalize_or(level, glm::vec3(0.0F));
    body.gradient -= project_on_plane(body.gradient, ahead) * approach(length_of(level) / distance);
    body.gradient = clamp_length(frame.level(body.gradient), 2.0F * steepest_rise);
    const float standing = 1.0F - smoothstep(0.0F, standing_speed, length_of(frame.velocity));
    const float kept = 1.0F - approach(standing * frame.dt / settling_time);
    const float limit = frame.prober.step_height;
    body.base = clamped(body.base * kept, -limit, limit);
    body.error *= kept;
    constexpr float negligible = 1e-7F;  // smaller numbers would become slow denormals
    if (std::abs(body.base) + std::abs(body.error) < negligible) {
        body.base = body.error = 0.0F;
    }
    if (length_squared(body.gradient) < negligible * negligible) {
        body.gradient = glm::vec3(0.0F);
    }
}

/// The slope of the plane through the legs' supports, by least squares. Zero for fewer than three.
inline glm::vec3 slope_under(const Frame& frame, std::span<const PlacedLeg> legs) {
    // Keeps the fit steady across a narrow body. In square leg lengths.
    constexpr float damping = 0.002F;
    glm::vec3 mean(0.0F);
    float count = 0.0F;
    for (const PlacedLeg& leg : legs) {
        mean += leg.input.leg.is_valid ? frame.offset_of(leg.place.support) : glm::vec3(0.0F);
        count += leg.input.leg.is_valid ? 1.0F : 0.0F;
    }
    if (count < 3.0F) {
        return glm::vec3(0.0F);
    }
    const glm::vec3 ahead = normalize_on_plane(frame.body.forward, frame.up());
    const glm::vec3 left = glm::cross(frame.up(), ahead);
    glm::vec3 squares(0.0F);  // ahead by ahead, ahead by left, left by left
    glm::vec2 rises(0.0F);
    for (const PlacedLeg& leg : legs) {
        if (leg.input.leg.is_valid) {
            const glm::vec3 offset = frame.offset_of(leg.place.support) - mean / count;
            const glm::vec2 at(glm::dot(offset, ahead), glm::dot(offset, left));
            const float floor = damping * leg.input.leg.length * leg.input.leg.length;
            squares += glm::vec3(at.x * at.x + floor, at.x * at.y, at.y * at.y + floor);
            rises += at * glm::dot(offset, frame.up());
        }
    }
    const float determinant = squares.x * squares.z - squares.y * squares.y;
    return determinant > 0.0F ? (ahead * (rises.x * squares.z - rises.y * squares.y) +
                                 left * (rises.y * squares.x - rises.x * squares.y)) /
                                    determinant
                              : glm::vec3(0.0F);
}

/// Where a point of the animated body is after its correction.
inline glm::vec3 moved_with_body(const BodyMemory& body, const glm::vec3& point) {
    return body.pivot + rotated(body.correction.rotation, point - body.pivot) +
           body.correction.offset;
}

/// How much lower a hip must be for its ankle to be within a share of the leg's `length`. The leg
/// may always be as straight, and reach as far out, as it is `animated`. Both run from the ankle.
inline float shortfall(const Frame& frame, const glm::vec3& to_hip, const glm::vec3& animated,
                       float length, float share) {
    const float widest = larger(farthest_from_hip * farthest_from_hip * length * length,
                                length_squared(frame.level(animated)));
    const float reach_squared = larger(share * share * length * length, length_squared(animated));
    return glm::dot(to_hip, frame.up()) -
           std::sqrt(
               larger(reach_squared - smaller(length_squared(frame.level(to_hip)), widest), 0.0F));
}

inline float shortfall(const Frame& frame, const PlacedLeg& placed, const glm::vec3& hip,
                       float share) {
    const AnimatedLeg& leg = placed.input.leg;
    return shortfall(frame, hip - placed.ankle, leg.hip - leg.ankle, leg.length, share);
}

/// The pelvis drops smoothly for a leg that would be straighter than this share of its length.
inline constexpr float comfortable_reach = 0.97F;

/// What a swinging foot will need as it lands, so that the pelvis can sink in good time.
inline float coming_need(const Frame& frame, const BodyMemory& body, const FootPlan& foot,
                         const AnimatedLeg& leg) {
    constexpr float foresight = 0.3F;  // s
    const Swing& swing = foot.swing;
    if (foot.phase != FootPhase::swing || !foot.habit.is_known || swing.is_corrective ||
        swing.remaining > foresight) {
        return 0.0F;
    }
    const float remaining = larger(swing.remaining, 0.0F);
    const glm::vec3 way = frame.velocity * remaining;
    const glm::vec3 landing =
        frame.level(frame.offset_of(swing.animated_from)) + swing.animated_travel;
    const glm::vec3 moved = frame.offset_of(foot.foothold.centre) - landing;
    const float rise =
        body.base + glm::dot(body.gradient, way) + glm::dot(body.tilt_gradient, leg.hip);
    const glm::vec3 animated = frame.to_world * foot.habit.leg;
    return shortfall(frame, animated - moved + frame.up() * rise, animated, leg.length,
                     comfortable_reach) *
           (1.0F - smoothstep(foresight / 2.0F, foresight, remaining));
}

/// The straightest that placement makes a leg, as a share of its length. A knee is very sensitive
/// beyond this, and would snap.
inline constexpr float straightest = 0.995F;

/// Holds the deepest recent need for as long as the slope lasts, so that the pelvis climbs in a
/// line and does not dip at every step.
inline float pelvis_drop(const Frame& frame, BodyMemory& body, float comfortable, float needed,
                         bool is_fresh) {
    constexpr float hold_time = 0.8F;  // s, as are the time constants
    constexpr float release_time = 0.3F;
    constexpr float release_time_on_a_slope = 6.0F;
    constexpr float follow_time = 0.1F;
    constexpr float same_slope = 0.6F;  // the share of its steepness at which a slope has ended
    const float slope = length_of(body.gradient);
    const bool is_deeper = comfortable >= body.deepest;
    body.deepest_age = is_deeper ? 0.0F : smaller(body.deepest_age + frame.dt, long_ago);
    body.deepest_slope = is_deeper ? slope : body.deepest_slope;
    const bool has_ended =
        body.still_for > 0.0F || slope < same_slope * body.deepest_slope - gentle_slope;
    const float releasing =
        clamped(body.deepest_age - (has_ended ? 0.0F : hold_time), 0.0F, frame.dt);
    const float time = has_ended || slope < gentle_slope ? release_time : release_time_on_a_slope;
    body.deepest = larger(body.deepest * (1.0F - approach(releasing / time)), comfortable);
    body.drop =
        is_fresh ? comfortable : lerp(body.drop, body.deepest, approach(frame.dt / follow_time));
    body.drop = smaller(larger(body.drop, needed), frame.settings.max_pelvis_drop);
    constexpr float negligible = 1e-6F;  // m
    if (body.drop + body.deepest < negligible) {
        body.drop = body.deepest = 0.0F;
    }
    return body.drop;
}

/// Sets the body's correction. `is_fresh` takes it at once, without smoothing.
inline void place_body(const Frame& frame, BodyMemory& body, std::span<const PlacedLeg> legs,
                       bool is_fresh) {
    constexpr float tilt_time = 0.2F;  // s
    glm::vec3 hips(0.0F);
    float count = 0.0F;
    for (const PlacedLeg& leg : legs) {
        hips += leg.input.leg.is_valid ? leg.input.leg.hip : glm::vec3(0.0F);
        count += leg.input.leg.is_valid ? 1.0F : 0.0F;
    }
    body.pivot = hips / larger(count, 1.0F);
    body.correction = {frame.up() * body.base};
    if (legs.size() > 2) {
        body.tilt_gradient = lerp(body.tilt_gradient, slope_under(frame, legs),
                                  is_fresh ? 1.0F : approach(frame.dt / tilt_time));
        const glm::vec3 normal = normalize_or(frame.up() - body.tilt_gradient, frame.up());
        body.correction.rotation = rotation_between(
            frame.up(), limited_to_cone(normal, frame.up(), frame.settings.max_tilt_degrees));
        body.correction.offset += frame.up() * glm::dot(body.tilt_gradient, body.pivot);
    }
    float comfortable = 0.0F;
    float needed = 0.0F;
    for (const PlacedLeg& leg : legs) {
        comfortable = larger(comfortable, leg.coming_need);
        if (leg.input.leg.is_valid && leg.place.bearing > 0.0F) {
            const glm::vec3 hip = moved_with_body(body, leg.input.leg.hip);
            comfortable = larger(comfortable,
                                 leg.place.bearing * shortfall(frame, leg, hip, comfortable_reach));
            needed = larger(needed, leg.place.bearing * shortfall(frame, leg, hip, straightest));
        }
    }
    body.correction.offset -= frame.up() * pelvis_drop(frame, body, comfortable, needed, is_fresh);
}

/// Brings an ankle within reach of its hip: upwards, where there is room, and else towards the hip.
inline glm::vec3 within_reach(const Frame& frame, const BodyMemory& body, const PlacedLeg& placed) {
    const AnimatedLeg& leg = placed.input.leg;
    const glm::vec3 hip = moved_with_body(body, leg.hip);
    const glm::vec3 raised =
        placed.ankle + frame.up() * larger(shortfall(frame, placed, hip, straightest), 0.0F);
    return hip + clamp_length(raised - hip,
                              larger(straightest * leg.length, length_of(leg.ankle - leg.hip)));
}

}  // namespace surefoot::detail::placing
