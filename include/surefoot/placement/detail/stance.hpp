#pragma once
// A foot on the ground. It is locked, and the lock gives way before the posture does.

#include <surefoot/placement/detail/foothold.hpp>
#include <surefoot/placement/detail/warping.hpp>

namespace surefoot::detail::placing {

/// The pelvis follows its goal at this rate while the body walks, in radians a second.
inline constexpr float pelvis_rate = 28.0F;

/// It is 1 for the half second in which a stride gives way to the idle, and otherwise 0. The idle
/// may have the other foot in front, so a planted foot is left where it is until it can step.
inline float stopping(const Frame& frame) {
    constexpr float nearly_over = 0.01F;  // of the cycles' share of the pose
    const bool is_fading = !frame.stride.walks && frame.stride.amount < 1.0F;
    return is_fading ? smaller(frame.stride.amount / nearly_over, 1.0F) : 0.0F;
}

/// Holds a foot's offset from the warped animation within an ellipse, which is longer ahead.
inline glm::vec3 within_lock(const Frame& frame, const glm::vec3& offset) {
    constexpr float longest = 0.28F;  // legs
    constexpr float narrowness = 1.4F;
    constexpr float in_a_stop = 2.5F;  // times as long
    constexpr float unsure = 0.6F;     // of that, where the stride is only learnt
    const float radius = smaller(frame.settings.max_lock_distance, longest) * frame.leg_length *
                         (frame.has_gait ? 1.0F : unsure);
    const float squared = length_squared(
        {offset.x * narrowness, 0.0F, offset.z / lerp(1.0F, in_a_stop, stopping(frame))});
    return squared > radius * radius ? offset * (radius / std::sqrt(squared)) : offset;
}

/// Holds an offset within the lock, and the ankle not much further out than it is animated.
inline glm::vec3 bounded(const Frame& frame, const ActiveLeg& leg, glm::vec3 offset) {
    constexpr float level_lunge = 0.13F;  // legs past the animated ankle
    constexpr float stair_lunge = 0.18F;
    constexpr float free_lunge = 0.5F;  // legs from the hip, in a walk
    offset = within_lock(frame, offset);
    const glm::vec3 home = level(leg.home + leg.shape.ankle - leg.hip);
    const float free_reach = free_lunge * frame.leg_length *
                             larger(frame.stride.amount, leg.foot.swings ? 0.0F : stopping(frame));
    if (is_within(home + offset, free_reach)) {
        return offset;
    }
    const float furthest = larger(
        free_reach, length_of(level(leg.animated.ankle - leg.animated.hip)) +
                        lerp(level_lunge, stair_lunge, frame.path.stepped) * frame.leg_length);
    return is_within(home + offset, furthest) ? offset
                                              : clamp_length(home + offset, furthest) - home;
}

/// The heights of the body with which a leg reaches `to_ankle`, whose foot is on ground at
/// `ground`. At best the leg is a little longer than in the animated `pose`, and at most it is
/// nearly straight. Beside a higher tread its heel rises.
inline Reach reach_of(const Frame& frame, const ActiveLeg& leg, const LegPose& pose,
                      const glm::vec3& to_ankle, float ground) {
    constexpr float easy_stretch = 0.035F;  // legs
    constexpr float most_stretch = 0.12F;
    constexpr float nearly_straight = 0.985F;
    constexpr float least_upright = 0.1F;  // of the squared span, for a leg that is stretched out
    constexpr float of_depth = 0.9F;       // under the smoothed ground
    constexpr float of_instep = 0.4F;      // from the toe back to the ankle, less half its height
    constexpr float along_slope = 0.5F;    // from which a stride's own roll lifts the heel
    const AnimatedLeg& animated = leg.animated;
    const GroundPath& path = frame.path;
    float ankle = to_ankle.y;
    if (path.stepped > 0.0F) {
        const glm::vec3 instep = animated.toe - animated.ankle;
        const float most = of_instep * (glm::dot(instep, animated.heading) + instep.y / 2.0F);
        ankle += path.stepped * smoothstep(-along_slope, 0.0F, -std::abs(path.slope)) *
                 clamped(of_depth * (path.height - ground), 0.0F, larger(most, 0.0F));
    }
    const float own = length_of(pose.ankle - pose.hip);
    const float straight =
        nearly_straight * (animated.thigh + larger(animated.shin, animated.straight_shin));
    const float unit = larger(frame.stride.amount, frame.rough) * frame.leg_length;
    const auto height_with = [&](float stretch) {
        const float span = clamped(straight, own, own + stretch * unit);
        return ankle + std::sqrt(larger(span * span - length_squared(level(to_ankle)),
                                        least_upright * span * span));
    };
    return {height_with(easy_stretch), height_with(most_stretch)};
}

/// Eases the foot's normal towards its foothold's.
inline void tilt_foot(PlacedFoot& foot, float share) {
    const glm::vec3& goal = foot.hold.normal;
    foot.normal = is_within(goal - foot.normal, 1e-4F)
                      ? goal
                      : normalize_or(lerp(foot.normal, goal, share), upward());
}

/// One frame of a stance: the foot stays where it is, or is dragged as little as its bounds allow.
inline void stand(const Frame& frame, ActiveLeg& leg) {
    constexpr float most_twist_degrees = 35.0F;
    constexpr float stale_after = 0.05F;  // m of dragging
    constexpr float settling = 2.6F;      // legs a second, towards the ground
    constexpr float tilt_rate = 30.0F;    // 1/s
    PlacedFoot& foot = leg.foot;
    const Foothold& hold = foot.hold;
    const bool locks = frame.settings.lock_feet;
    const float most_twist =
        smaller(frame.settings.max_lock_twist_degrees, most_twist_degrees) * radians_per_degree;
    foot.twist = clamped(foot.twist - (locks ? frame.turned : 0.0F), -most_twist, most_twist);
    tilt_foot(foot, frame.eased(tilt_rate));
    leg.shape = shape_of(frame, leg);
    const glm::vec3 held = locks ? level(foot.place) - leg.home : foot.offset;
    foot.offset = bounded(frame, leg, held);
    foot.is_pulled = foot.offset != held;
    foot.place = leg.home + foot.offset + upward(foot.place.y);
    const bool is_left_behind =
        std::abs(foot.place.y) > frame.step_height() &&
        std::abs(foot.place.y - frame.smoothed_ground(foot.place)) > frame.step_height();
    if (hold.age > probe_life || is_left_behind ||
        !is_within(level(foot.place - hold.probed), stale_after)) {
        probe_under(frame, leg);
    }
    const float gap =
        hold.ground.rise_to_rest(foot.place + leg.shape.heel, foot.place + leg.shape.toe);
    foot.place.y += frame.paced(gap, settling * frame.leg_length);
    leg.lift = locks ? 0.0F : leg.lift;
    const glm::vec3 ankle =
        foot.heel_lift > 0.0F ? rolled(leg, -foot.heel_lift).ankle : leg.shape.ankle;
    leg.reach = reach_of(frame, leg, leg.animated, foot.place + upward(leg.lift) + ankle - leg.hip,
                         foot.place.y);
}

}  // namespace surefoot::detail::placing
