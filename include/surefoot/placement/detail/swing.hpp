#pragma once
// A foot in the air. It is the warped animation, plus an offset that eases from what the lock left
// to what the foothold needs, and it clears the line through the nosings.

#include <surefoot/placement/detail/stance.hpp>

namespace surefoot::detail::placing {

/// Where a swing will end.
struct Landing {
    /// The seconds until then, and how far the body goes meanwhile.
    float time = 0.0F;
    glm::vec3 travel{0.0F};
    /// The animated leg as it will be, and the warped animation's anchor.
    const LegPose& pose;
    glm::vec3 home{0.0F};
    /// The offset with which the lock's will average zero over the stance.
    glm::vec3 lead{0.0F};
};

inline Landing landing_of(const Frame& frame, const ActiveLeg& leg) {
    constexpr float step_time = 0.28F;  // s, for a step at rest
    constexpr float hurried = 0.15F;    // s, if the body has set off meanwhile
    constexpr float braking = 40.0F;    // m/s², twice over
    constexpr float most_lead = 0.12F;  // legs
    constexpr float usual_reach = 0.3F;
    const bool walks = frame.stride.walks;
    const FootPhase& phase = leg.phase;
    const Swing& swing = leg.foot.swing;
    const StrideWarp& warp = frame.landing_warp;
    const float time = swing.is_own ? (1.0F - swing.progress) * (walks ? hurried : step_time) /
                                          quickness_of(frame.leg_length)
                       : phase.is_down && !swing.is_early ? 0.0F
                                                          : phase.until_plant;
    const bool is_known = phase.knows_landing && !(swing.is_own && walks);
    Landing landing{time, frame.velocity * (walks ? time : smaller(frame.speed / braking, time)),
                    is_known ? phase.landing : leg.animated};
    landing.home = home_of(frame, warp, leg, landing.pose);
    if (walks && !swing.is_own) {
        const glm::vec3 way = yawed(frame.stride.direction, warp.turn);
        const float passing = frame.speed * phase.stance_time / 2.0F;
        if (!is_known) {  // the landing is guessed, until the foot itself shows it
            const float ahead = smaller(passing, usual_reach * frame.leg_length);
            landing.home += way * ((ahead - glm::dot(landing.home - leg.hip, way)) *
                                   smoothstep(0.0F, hurried, time));
        } else if (frame.settings.lock_feet) {
            const float most = most_lead * frame.leg_length;
            landing.lead = way * clamped(passing - phase.mean_travel * warp.scale, -most, most);
        }
    }
    landing.home += landing.travel;
    return landing;
}

/// Keeps the foothold fitted to the landing.
inline void steer(const Frame& frame, const ActiveLeg& leg, const Landing& landing) {
    constexpr float same_spot = 0.005F;
    constexpr float retry_time = 0.1F;  // s, where no ground was found
    Foothold& hold = leg.foot.hold;
    const Profile& ground = hold.ground;
    const glm::vec3 spot = landing.home + landing.lead;
    // Far from edges, and from the landing, a ray need not be exact. This is in metres.
    const float tolerance = (ground.has_edges ? 0.05F : 0.1F) + 0.1F * frame.speed * landing.time;
    const bool is_stale = hold.age >= (hold.has_ground ? long_ago : retry_time) ||
                          !is_within(level(spot + hold.inwards - hold.probed), tolerance);
    if (is_stale) {
        probe_landing(frame, leg, spot);
    } else if (is_within(level(hold.place) - hold.shift - spot, same_spot)) {
        return;
    }
    const glm::vec3 heading =
        yawed(landing.pose.heading, heading_at(frame.landing_warp.radians / 2));
    glm::vec3 place = spot + hold.inwards;
    place += ground.direction * shift_to_fit(frame, leg, place, half_sole_along(leg, heading),
                                             smoothstep(0.3F, 0.7F, leg.foot.swing.progress));
    hold.shift = place - spot;
    stand_at(frame, leg, place, heading);
    if (is_stale) {
        probe_print(frame, hold);
    }
}

/// The lift that takes the sole over the ground between its two footholds. Each nosing there casts
/// a slope as steep as a stair, and that part of the lift comes and goes with the swing.
inline float lift_to_clear(const Frame& frame, const ActiveLeg& leg) {
    constexpr float stair_slope = 0.65F;
    constexpr float own_lift = 0.045F;  // legs, for a step that the animation does not lift
    constexpr float margin = 0.018F;
    constexpr float rounding = 0.024F;
    // These are shares of the swing: at its lower end, with more to make up, and at its upper.
    constexpr float slowly = 0.3F;
    constexpr float quickly = 0.2F;
    const PlacedFoot& foot = leg.foot;
    const Swing& swing = foot.swing;
    const Profile& ground = foot.hold.ground;
    const float from = ground.along(swing.from);
    const float to = ground.along(foot.hold.place);
    // A sharp turn may take the foot beyond either.
    const float now = ground.along(foot.place);
    const Segment* first = ground.segment_at(smaller(smaller(from, to), now));
    const Segment* last = ground.segment_at(larger(larger(from, to), now));
    bool has_edges = false;
    float depth = -no_limit;
    for (const glm::vec3& end : {leg.shape.heel, leg.shape.toe}) {
        const glm::vec2 at = ground.side_view(foot.place + upward(leg.lift) + end);
        float height = clamped(ground.segment_at(at.x), first, last)->height_at(at.x);
        for (const Segment* next = first + 1; next <= last; ++next) {
            const float top = next->height - smaller(next->riser, 0.0F);
            has_edges |= next->is_edge;
            height = next->riser != 0.0F
                         ? larger(height, top - stair_slope * std::abs(at.x - next->start))
                         : height;
        }
        depth = larger(depth, height - at.y);
    }
    // With locks off, level ground leaves even a foot that is animated through it.
    const float under =
        larger(frame.settings.lock_feet ? depth : depth + smaller(leg.lift, 0.0F), 0.0F);
    if (!has_edges && !swing.is_own) {
        return under;
    }
    const bool climbs = foot.hold.place.y > swing.from.y;
    const float raised =
        smoothstep(0.0F, climbs ? slowly : quickly, swing.progress) *
        smoothstep(0.0F, climbs ? quickly : slowly, 1.0F - swing.progress) *
        soft_positive(depth + (swing.is_own ? own_lift : margin) * frame.leg_length,
                      rounding * frame.leg_length);
    return has_edges ? raised : larger(raised, under);
}

/// One frame of a swing.
inline void swing_on(const Frame& frame, ActiveLeg& leg) {
    constexpr float steering = 2.5F;    // legs a second, at most
    constexpr float untwisting = 7.0F;  // radians a second, at most
    constexpr float tilt_rate = 20.0F;
    constexpr float falling = 2.0F;  // legs a second, at which the pelvis starts down for a landing
    PlacedFoot& foot = leg.foot;
    Swing& swing = foot.swing;
    const Foothold& hold = foot.hold;
    const Landing landing = landing_of(frame, leg);
    steer(frame, leg, landing);

    const float done = smoothstep(0.0F, 1.0F, swing.progress);
    const float time_left = swing.is_own ? larger(landing.time, frame.dt) : landing.time + frame.dt;
    swing.progress += (1.0F - swing.progress) * frame.dt / time_left;
    const float share =
        done < 0.999F ? (smoothstep(0.0F, 1.0F, swing.progress) - done) / (1.0F - done) : 1.0F;
    foot.twist -= frame.paced(foot.twist * share, untwisting);
    tilt_foot(foot, larger(share, swing.progress * frame.eased(tilt_rate)));
    leg.shape = shape_of(frame, leg);
    foot.fitted = within_lock(frame, landing.lead + hold.shift);
    foot.offset = bounded(frame, leg,
                          foot.offset + clamp_length((foot.fitted - foot.offset) * share,
                                                     steering * frame.leg_length * frame.dt));

    // The height goes with the distance, so that the foot follows the mean of the ground.
    const glm::vec3 place = leg.home + foot.offset;
    const float landing_lift = swing.is_own ? leg.lift
                               : frame.settings.lock_feet && leg.phase.knows_landing
                                   ? landing.pose.anchor.y * frame.kept
                                   : 0.0F;
    const float covered = 1.0F - length_of(level(hold.place) - place) /
                                     larger(length_of(level(hold.place - foot.place)), 0.01F);
    const float climb =
        frame.paced((hold.place.y - landing_lift - foot.place.y) *
                        larger(covered, share * smoothstep(0.3F, 1.0F, swing.progress)),
                    2.0F * frame.leg_length + length_of(place - level(foot.place)) / frame.dt);
    foot.place = place + upward(foot.place.y + climb);
    leg.lift += lift_to_clear(frame, leg);

    const float early = falling * larger(landing.time - 2.0F / pelvis_rate, 0.0F);
    if (leg.phase.knows_landing || !frame.stride.walks) {
        const LegPose& then = landing.pose;
        const glm::vec3 hip = landing.travel + leg.hip + then.hip - leg.animated.hip;
        const glm::vec3 ankle = landing.home + foot.fitted + upward(hold.place.y) +
                                tilted(then.ankle - then.anchor, hold.normal);
        leg.reach.highest =
            reach_of(frame, leg, then, ankle - hip, hold.place.y).highest + frame.path.height -
            frame.smoothed_ground(landing.travel + frame.centre) + early * frame.leg_length;
    }
}

}  // namespace surefoot::detail::placing
