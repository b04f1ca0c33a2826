#pragma once
// A planted foot: the lock, and when it lets go.

#include <surefoot/placement/detail/foot_memory.hpp>

namespace surefoot::detail::placing {

/// The furthest that a lock holds an ankle from under its hip, in leg lengths.
inline constexpr float farthest_from_hip = 0.9F;

/// From the animated anchor to the foothold, level.
inline glm::vec3 lock_offset(const Frame& frame, const FootPlan& foot, const AnimatedLeg& leg) {
    return frame.level(frame.offset_of(foot.foothold.centre) - leg.anchor);
}

inline void find_foothold(const Frame& frame, FootPlan& foot, const AnimatedLeg& leg,
                          const glm::vec3& near_to) {
    foot.foothold =
        tracked(foothold_near(frame.prober, frame.world_of(frame.level(near_to)), leg.heading,
                              leg.half_sole, frame.settings.max_foot_shift, frame.body.position),
                frame.world);
    foot.stance.dragged = glm::vec3(0.0F);
}

inline void begin_stance(const Frame& frame, FootPlan& foot, const AnimatedLeg& leg) {
    foot.phase = FootPhase::stance;
    foot.stance = {leg.heading, frame.body.forward, lock_offset(frame, foot, leg)};
}

/// Slides the foothold along its plane: with the animation if it is not locked, and otherwise only
/// as far as the leg cannot reach. True once the ground should be probed again.
inline bool drag_foothold(const Frame& frame, FootPlan& foot, const AnimatedLeg& leg, float slope) {
    // On level ground a lock lets go before it would cost a deeper crouch, in leg lengths.
    constexpr float deepest_crouch = 0.3F;
    constexpr float probe_after = 0.05F;  // m
    const glm::vec3 offset = lock_offset(frame, foot, leg);
    glm::vec3 drag = foot.stance.first_offset - offset;
    if (frame.settings.lock_feet && foot.foothold.has_ground) {
        const glm::vec3 animated = frame.level(leg.ankle - leg.hip);
        const float height = clamped(
            glm::dot(leg.hip - leg.ankle, frame.up()) / leg.length - deepest_crouch, 0.0F, 1.0F);
        const float share = lerp(smaller(std::sqrt(1.0F - height * height), farthest_from_hip),
                                 farthest_from_hip, smoothstep(0.0F, 2.0F * gentle_slope, slope));
        const float reach = larger(share * leg.length, length_of(animated));
        drag = clamp_length(animated + offset, reach) - (animated + offset);
    } else {
        foot.stance.heading = leg.heading;
    }
    const glm::vec3& normal = foot.foothold.normal;
    foot.foothold.centre =
        translated(foot.foothold.centre,
                   drag - frame.up() * (glm::dot(drag, normal) / glm::dot(frame.up(), normal)));
    foot.stance.dragged += drag;
    return length_squared(foot.stance.dragged) > probe_after * probe_after;
}

/// Whether the animation has moved or turned so far from a locked foot that it should step. A
/// character that has come to rest tidies up much smaller differences.
inline bool wants_corrective_step(const Frame& frame, const FootPlan& foot, const AnimatedLeg& leg,
                                  bool is_at_rest) {
    constexpr float share_at_rest = 0.2F;
    const float share = is_at_rest ? share_at_rest : 1.0F;
    const float distance = share * frame.settings.max_lock_distance * leg.length;
    const float chord = share * frame.settings.max_lock_twist_degrees * radians_per_degree;
    const glm::vec3 offset = lock_offset(frame, foot, leg);
    // A walk twists its own feet, so on the move only the body's turn counts.
    const glm::vec3 twist = is_at_rest && leg.has_foot ? leg.heading - foot.stance.heading
                                                       : frame.body.forward - foot.stance.facing;
    return frame.settings.lock_feet &&
           (length_squared(offset - foot.stance.first_offset) > distance * distance ||
            length_squared(twist) > chord * chord);
}

inline SolePlace planted_sole(const Frame& frame, const FootPlan& foot, const AnimatedLeg& leg) {
    const Foothold& on = foot.foothold;
    const glm::vec3 heading = limited_to_cone(foot.stance.heading, leg.heading,
                                              2.0F * frame.settings.max_lock_twist_degrees);
    return {on.centre,
            frame.settings.lock_feet && on.has_ground ? 0.0F : leg.lift,
            on.normal,
            leg.has_foot && frame.settings.lock_feet ? rotation_between(leg.heading, heading)
                                                     : identity_rotation(),
            on.overhang,
            on.centre};
}

}  // namespace surefoot::detail::placing
