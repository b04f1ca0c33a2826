#pragma once
// Keeps knees and shins out of slopes and stairs, which matters to short legs and in a crouch.

#include <surefoot/placement/detail/frame.hpp>

namespace surefoot::detail::placing {

/// The way out from the ground for a point.
struct Gap {
    /// The distance is in metres, and below zero inside the ground.
    float distance = no_limit;
    glm::vec3 normal{0.0F, 1.0F, 0.0F};
};

/// Ground that is more than `range` metres away does not matter. A point beside a riser is measured
/// to the riser, and one above it to the nosing.
inline Gap gap_of(const Profile& ground, const glm::vec3& point, float range) {
    const glm::vec2 at = ground.side_view(point);
    const Segment* under = ground.segment_at(at.x);
    glm::vec2 normal = glm::normalize(glm::vec2(-under->slope, 1.0F));
    float distance = (at.y - under->height_at(at.x)) * normal.y;
    for (const Segment* edge : {under, under + 1}) {
        if (edge == ground.segments.end() || edge->riser == 0.0F) {
            continue;
        }
        const float above = at.y - edge->height + smaller(edge->riser, 0.0F);
        const float out = edge->riser > 0.0F ? edge->start - at.x : at.x - edge->start;
        const glm::vec2 away(edge->riser > 0.0F ? -1.0F : 1.0F, 0.0F);
        if (out > 0.0F && out < range && above > 0.0F) {
            const float length = glm::length(glm::vec2(out, above));
            normal = length < distance ? glm::vec2(away.x * out, above) / length : normal;
            distance = smaller(distance, length);
        } else if (out > 0.0F ? out < distance && above <= 0.0F : out > distance) {
            normal = away;
            distance = out;
        }
    }
    return {distance, ground.direction * normal.x + upward(normal.y)};
}

/// The knee, from the hip, for an ankle at `to_ankle`. It keeps its animated hinge.
inline glm::vec3 knee_for(const AnimatedLeg& leg, const glm::vec3& to_ankle) {
    const float span = larger(length_of(to_ankle), shortest_bone);
    const float shin = leg.shin_at(span);
    const glm::vec3 aim = to_ankle / span;
    const glm::vec3 hinge = glm::cross(leg.knee - leg.hip, leg.ankle - leg.hip);
    const float along = clamped((span + (leg.thigh * leg.thigh - shin * shin) / span) / 2.0F,
                                -leg.thigh, leg.thigh);
    return aim * along + normalize_or(glm::cross(aim, hinge), leg.heading) *
                             std::sqrt(leg.thigh * leg.thigh - along * along);
}

/// On smooth ground, a knee has room while its hip is well over a thigh's length from that ground.
inline bool may_kneel(const Frame& frame, const ActiveLeg& leg) {
    constexpr float ample_room = 0.22F;  // legs
    const GroundPath& path = frame.path;
    const float height = leg.hip.y + frame.body.height - path.height -
                         glm::dot(path.gradient, leg.hip - frame.centre);
    const float enough = leg.animated.thigh + ample_room * frame.leg_length;
    return leg.foot.hold.ground.segments.size() > 1 ||
           height * std::abs(height) < enough * enough * (1.0F + length_squared(path.gradient));
}

/// Swings a leg about its hip until its knee and the middle of its shin have `least_room` legs of
/// room, and asks the pelvis for more room before it comes to that. Returns the ankle, from the
/// hip.
inline glm::vec3 keep_knee_clear(const Frame& frame, const ActiveLeg& leg, glm::vec3 to_ankle,
                                 float least_room) {
    constexpr float good_room = 0.19F;  // legs
    constexpr float most_swing = 0.2F;  // radians, in each round
    constexpr int rounds = 3;
    const float height = frame.body.height;
    const glm::vec3 hip = leg.hip + upward(height);
    // A knee that is animated nearer to the floor may stay as near.
    const float own = leg.animated.knee.y;
    const float room = smaller(least_room * frame.leg_length, own + 0.01F * frame.leg_length);
    // A moving leg needs room in hand. A standing one that had it would lift the other foot.
    const float wanted =
        smaller((frame.speed > standing_speed ? good_room : least_room) * frame.leg_length, own);
    for (int round = 0; round < rounds; ++round) {
        const glm::vec3 knee = knee_for(leg.animated, to_ankle);
        const glm::vec3 shin = (knee + to_ankle) / 2.0F;
        const Gap at_knee = gap_of(leg.foot.hold.ground, hip + knee, larger(wanted, room));
        const Gap at_shin = gap_of(leg.foot.hold.ground, hip + shin, larger(wanted, room));
        const Gap& gap = at_knee.distance < at_shin.distance ? at_knee : at_shin;
        if (gap.distance < wanted) {
            leg.foot.lowest_body =
                larger(leg.foot.lowest_body, height + 2.0F * (wanted - gap.distance));
        }
        if (gap.distance >= room) {
            break;
        }
        const glm::vec3 axis = glm::cross(&gap == &at_knee ? knee : shin, gap.normal);
        const float lever = larger(length_of(axis), shortest_bone);
        const glm::vec3 turn = heading_at(smaller((room - gap.distance) / lever, most_swing));
        const glm::vec3 swung =
            rotated(normalized(1.0F + turn.z, axis * (turn.x / lever)), to_ankle);
        // A standing foot is not buried for its knee's sake.
        if (frame.speed <= standing_speed &&
            gap_of(leg.foot.hold.ground, hip + swung, room).distance < 0.0F) {
            break;
        }
        to_ankle = swung;
    }
    return to_ankle;
}

}  // namespace surefoot::detail::placing
