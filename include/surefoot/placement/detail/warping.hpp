#pragma once
// Fits the animated stride to the body's motion and to the slope, before any foot is locked.

#include <surefoot/placement/detail/frame.hpp>

namespace surefoot::detail::placing {

/// At rest, two feet span no more of a slope than about one riser.
inline glm::vec3 narrowing_on_slope(const Frame& frame, const glm::vec3& between_anchors) {
    constexpr float most_height = 0.15F;  // legs
    constexpr float least_width = 0.25F;
    const float height = std::abs(glm::dot(between_anchors, frame.path.gradient));
    const float along = 1.0F - 1.0F / larger(height / (most_height * frame.leg_length), 1.0F);
    const float width = std::abs(between_anchors.x) / (least_width * frame.leg_length);
    return {smaller(along, 1.0F - 1.0F / larger(width, 1.0F)), 0.0F, along};
}

inline void plan_warp(Frame& frame, std::span<const ActiveLeg> legs) {
    constexpr float unseen =
        0.05F;  // of a stride's shortening, which its roll and lift do not share
    constexpr float uphill = 0.1F;        // legs, on a slope of 1 in 1
    constexpr float least_width = 0.12F;  // legs between the ankles
    constexpr float unseen_slope = 0.01F;
    constexpr float gentle = 0.3F;  // a slope that is wholly rough
    const Stride& stride = frame.stride;
    const GroundPath& path = frame.path;
    glm::vec3 narrowing(0.0F);
    frame.room_inwards = frame.leg_length;
    if (legs.size() == 2) {
        const AnimatedLeg& a = legs[0].animated;
        const AnimatedLeg& b = legs[1].animated;
        if (stride.amount < 1.0F) {
            narrowing = narrowing_on_slope(frame, a.anchor - b.anchor);
            frame.between_feet = level(a.anchor + b.anchor) / 2.0F;
        }
        const float width = std::abs(a.ankle.x - b.ankle.x) * (1.0F - narrowing.x);
        frame.room_inwards = larger(width - least_width * frame.leg_length, 0.0F) / 2.0F;
    }
    const auto warp_by = [&](float amount) {
        const float share = frame.settings.lock_feet ? amount : 0.0F;
        const float radians = stride.turn_degrees * radians_per_degree * share;
        return StrideWarp{lerp(1.0F, stride.scale, share), radians,
                          radians != 0.0F ? heading_at(radians) : StrideWarp{}.turn,
                          narrowing * (1 - amount),
                          path.gradient * (share * frame.leg_length * uphill)};
    };
    frame.warp = warp_by(stride.amount);
    frame.landing_warp = warp_by(stride.walks ? 1.0F : 0.0F);
    frame.kept = smaller(frame.warp.scale + unseen, 1.0F);
    frame.rough = larger(
        path.stepped,
        smoothstep(unseen_slope, gentle, larger(length_of(path.gradient), std::abs(path.slope))));
}

/// The warped anchor of a pose, which is level. A stride is scaled about the middle of its stance.
inline glm::vec3 home_of(const Frame& frame, const StrideWarp& warp, const ActiveLeg& leg,
                         const LegPose& pose) {
    const glm::vec3& direction = frame.stride.direction;
    const glm::vec3 anchor = level(pose.anchor);
    const float ahead = glm::dot(anchor - pose.hip, direction) - leg.phase.middle;
    const glm::vec3 home = anchor + direction * (ahead * (warp.scale - 1.0F)) -
                           (anchor - frame.between_feet) * warp.narrowing;
    return level(leg.hip - leg.animated.hip) + warp.uphill +
           (warp.radians != 0.0F ? frame.centre + yawed(home - frame.centre, warp.turn) : home);
}

/// The animated foot's pitch in radians, heel up.
inline float pitch_of(const AnimatedLeg& leg) {
    const glm::vec2 sole(glm::dot(leg.toe - leg.heel, leg.heading), leg.heel.y - leg.toe.y);
    const float length = glm::length(sole);
    return length > shortest_bone ? std::copysign(arc_cosine(sole.x / length), sole.y) : 0.0F;
}

/// `leg.hip` must be set.
inline void warp_leg(const Frame& frame, ActiveLeg& leg) {
    constexpr float stair_slope = 0.3F;  // from which no heel strikes
    const AnimatedLeg& animated = leg.animated;
    const GroundPath& path = frame.path;
    leg.side = animated.hip.x < frame.centre.x ? -1.0F : 1.0F;
    leg.home = home_of(frame, frame.warp, leg, animated);
    leg.lift = animated.anchor.y * frame.kept;
    const float on_stairs = path.stepped * smoothstep(0.0F, stair_slope, std::abs(path.slope));
    const float kept = frame.kept * (animated.toe.y > animated.heel.y ? 1.0F - on_stairs : 1.0F);
    leg.added_pitch =
        kept < 1.0F ? clamped(pitch_of(animated), -pi / 2, pi / 2) * (kept - 1) : 0.0F;
}

/// The foot, pitched, turned and laid on its ground's slope. It turns half as far as its stride,
/// since its knee stays as it is.
inline FootShape shape_of(const Frame& frame, const ActiveLeg& leg) {
    const AnimatedLeg& own = leg.animated;
    const float pitch = leg.added_pitch + leg.foot.heel_lift;
    const float yaw = leg.foot.twist + frame.warp.radians / 2.0F;
    FootShape shape{own.heel - own.anchor, own.toe - own.anchor, own.ankle - own.anchor,
                    own.heading};
    if (pitch != 0.0F || yaw != 0.0F) {
        const glm::vec3 roll = heading_at(pitch / 2.0F);
        const glm::vec3 spin = heading_at(yaw / 2.0F);
        const glm::vec3 left(own.heading.z, 0.0F, -own.heading.x);
        shape.turn = compose(make_quat(spin.z, upward(spin.x)), make_quat(roll.z, left * roll.x));
        shape.heading = yawed(yawed(own.heading, spin), spin);
        const glm::vec3 heel = rotated(shape.turn, own.heel - own.ankle);
        const glm::vec3 toe = rotated(shape.turn, own.toe - own.ankle);
        shape.ankle = -anchor_of(heel, toe, shape.heading, own.half_sole);
        shape.heel = shape.ankle + heel;
        shape.toe = shape.ankle + toe;
    }
    if (const glm::vec3& normal = leg.foot.normal; normal.y < 1.0F) {
        shape = {tilted(shape.heel, normal), tilted(shape.toe, normal), tilted(shape.ankle, normal),
                 shape.heading, compose(rotation_between(upward(), normal), shape.turn)};
    }
    return shape;
}

/// Returns a leg's foot with its heel raised by `radians`. It rolls about its lower end.
inline FootShape rolled(const ActiveLeg& leg, float radians) {
    const FootShape& shape = leg.shape;
    const glm::vec3& normal = leg.foot.normal;
    const glm::vec3 left = glm::cross(normal, shape.heading);
    const glm::vec3 roll = heading_at(radians);
    const bool is_on_heel =
        glm::dot(shape.toe - shape.heel, normal) > leg.animated.half_sole * larger(radians, 0.0F);
    const glm::vec3& pivot = is_on_heel ? shape.heel : shape.toe;
    const glm::vec3 instep = shape.ankle - pivot;
    return {shape.heel, shape.toe, pivot + instep * roll.z + glm::cross(left, instep) * roll.x,
            shape.heading, compose(normalized(1.0F + roll.z, left * roll.x), shape.turn)};
}

}  // namespace surefoot::detail::placing
