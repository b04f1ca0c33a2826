#pragma once
// The last word on each leg: its heel moves, and then its foot yields, so that the knee is never
// much more bent, or faster, than the animator made it. Angles are in radians.

#include <surefoot/placement/detail/knee_room.hpp>
#include <surefoot/placement/detail/stance.hpp>

namespace surefoot::detail::placing {

/// Raises the heel of a leg that would be too straight, and lowers that of one that would be too
/// bent. Its ankle is at `to_ankle` from its hip, and its knee is bent by `knee`, where the
/// animation has `own`. Returns whether the foot's shape has changed.
inline bool move_heel(const Frame& frame, ActiveLeg& leg, const glm::vec3& to_ankle, float span,
                      float knee, float own) {
    constexpr float straight_knee = 0.3F;
    constexpr float bent_knee = 0.8F;
    constexpr float extra_bend = 0.2F;  // more than animated
    constexpr float steepest_sole = 1.1F;
    constexpr float most_lift = 0.7F;
    constexpr float most_drop = 0.5F;
    constexpr float ankle_bend = 0.8F;  // that a shin leans over its foot, at most
    constexpr float quickly = 6.0F;     // a second, away from the animated pitch
    constexpr float slowly = 5.0F;
    const AnimatedLeg& animated = leg.animated;
    PlacedFoot& foot = leg.foot;
    const float deepest = frame.rough > 0.0F ? larger(own + extra_bend, bent_knee) : pi;
    const bool is_long = knee < straight_knee && span > animated.span + shortest_bone;
    if (animated.half_sole <= 0.0F || (foot.heel_lift == 0.0F && !is_long && knee <= deepest)) {
        return false;
    }
    const float longest = own < straight_knee ? animated.span : animated.span_at(straight_knee);
    const float shortest = deepest < pi ? animated.span_at(deepest) : 0.0F;
    const float pitch = pitch_of(animated) + leg.added_pitch;
    const float lever = larger(length_of(animated.ankle - animated.toe), 0.01F);
    const bool strikes = animated.toe.y - animated.heel.y > 0.1F * animated.half_sole;
    const float room =
        clamped(steepest_sole - pitch, 0.0F, most_lift) * (strikes ? frame.rough : 1);
    const float shin_lean =
        pi / 2.0F - arc_cosine(-glm::dot(to_ankle, leg.shape.heading) / span) + knee / 2.0F;
    const float drop =
        clamped(pitch - larger(shin_lean - ankle_bend, 0.0F), 0.0F, most_drop * frame.rough);
    const float wanted = clamped(foot.heel_lift + (span - longest) / lever, 0.0F, room) +
                         clamped(foot.heel_lift + (span - shortest) / lever, -drop, 0.0F);
    const float change = frame.paced(
        wanted - foot.heel_lift, std::abs(wanted) > std::abs(foot.heel_lift) ? quickly : slowly);
    foot.heel_lift = std::abs(foot.heel_lift + change) < 1e-4F ? 0.0F : foot.heel_lift + change;
    leg.shape = rolled(leg, change);
    return true;
}

/// Where the ankle gets to, from its hip, with little more acceleration than the animation has.
inline glm::vec3 without_a_pop(const Frame& frame, const ActiveLeg& leg, const glm::vec3& wanted) {
    constexpr float level_extra = 220.0F;  // legs a second squared
    constexpr float rough_extra = 260.0F;
    constexpr float forgetting = 3.0F;  // 1/s
    constexpr float usual_frame_rate = 60.0F;
    LegHistory& last = leg.foot.last;
    const glm::vec3 animated = leg.animated.ankle - leg.animated.hip;
    const float rate = 1.0F / frame.dt;
    if (!leg.foot.is_known) {
        last = {wanted, wanted, animated, {}, {}, {}, rate * rate};
        return wanted;
    }
    const glm::vec3 own_velocity = (animated - std::exchange(last.animated, animated)) * rate;
    const glm::vec3 jolt =
        (own_velocity - std::exchange(last.animated_velocity, own_velocity)) * rate;
    // A key jolts more sharply in a shorter frame, so each jolt is spread over a usual one.
    last.acceleration = lerp(last.acceleration, jolt, smaller(frame.dt * usual_frame_rate, 1.0F));
    const float extra = lerp(level_extra, rough_extra, frame.rough) * frame.leg_length;
    const float most = last.peak_acceleration + extra;
    last.peak_acceleration =
        larger(length_of(last.acceleration),
               smaller(settled(last.peak_acceleration, 0.0F, forgetting * frame.dt), 3.0F * extra));
    // The ankle makes up what it has lost no faster than it can stop again.
    const glm::vec3 behind = std::exchange(last.wanted, wanted) - last.placed;
    glm::vec3 goal = wanted;
    if (!is_within(behind, most * frame.dt * frame.dt)) {
        goal += clamp_length(behind, std::sqrt(most * length_of(behind)) * frame.dt) - behind;
    }
    const glm::vec3 coasting = last.placed + last.placed_velocity * frame.dt;
    const float reach = larger(most, length_of(jolt)) * frame.dt * frame.dt;
    return is_within(goal - coasting, reach) ? goal
                                             : coasting + clamp_length(goal - coasting, reach);
}

/// How far a foot with its anchor at `place` must rise for its sole, less the animated lift, to be
/// within a step of the body's soles, or of ground that a walk from those to the foot would reach.
inline float rise_to_within_a_step(const Frame& frame, const ActiveLeg& leg,
                                   const glm::vec3& place) {
    constexpr float spacing = 0.08F;  // m between rays, which known stairs do without
    constexpr float tie = 0.002F;     // m, within which the toe counts as the lower end
    constexpr float most_rays = 32.0F;
    const float step = larger(frame.step_height(), smallest_riser);
    const glm::vec3 sole =
        place + (leg.shape.heel.y < leg.shape.toe.y - tie ? leg.shape.heel : leg.shape.toe);
    const float height = sole.y - clamped(sole.y, 0.0F, larger(leg.animated.anchor.y, 0.0F));
    if (std::abs(height) <= step) {
        return 0.0F;
    }
    const Profile& path = frame.path.profile;
    const bool is_known = frame.path.is_on_stairs && leg.foot.hold.ground.origin == path.origin &&
                          std::abs(frame.path.height) < step / 2.0F;
    float ground = is_known ? path.height_under(sole) : 0.0F;
    const int count = static_cast<int>(smaller(length_of(level(sole)) / spacing, most_rays)) + 1;
    for (int i = 0; !is_known && i <= count; ++i) {
        const glm::vec3 at = level(sole) * (static_cast<float>(i) / static_cast<float>(count));
        const std::optional<Hit> hit = frame.cast(at + upward(ground + step), upward(-2.0F * step));
        ground += hit ? step - hit->distance : 0.0F;
    }
    return clamped(height, smaller(ground, 0.0F) - step, larger(ground, 0.0F) + step) - height;
}

/// The most that a knee may bend, where the animation bends it by `own`.
inline float deepest_knee(const Frame& frame, float own) {
    constexpr float level_bend = 1.885F;
    constexpr float rough_bend = 2.04F;
    constexpr float level_extra = 0.14F;  // more than the animation's deepest
    constexpr float rough_extra = 0.3F;
    constexpr float folded = 2.65F;
    const Stride& stride = frame.stride;
    const float animated =
        larger(own, stride.walks ? stride.deepest_knee_degrees * radians_per_degree * stride.amount
                                 : 0.0F);
    return larger(larger(own, lerp(level_bend, rough_bend, frame.rough)),
                  smaller(animated + lerp(level_extra, rough_extra, frame.rough), folded));
}

/// Sets the foot's correction, once the body has its height.
inline void keep_to_budget(const Frame& frame, ActiveLeg& leg) {
    constexpr float straightest = 0.245F;
    constexpr float nearly = 0.4F;    // before the deepest bend, from which the pelvis may help
    constexpr float fastest = 14.7F;  // a second, or `faster` more than animated
    constexpr float faster = 3.1F;
    constexpr float easy_room = 0.095F;  // legs around a knee: at first, and once pops are gone
    constexpr float least_room = 0.064F;
    constexpr float reached = 0.014F;   // legs
    constexpr float most_delay = 0.1F;  // s, after which a foot counts as planted in any case
    const AnimatedLeg& animated = leg.animated;
    PlacedFoot& foot = leg.foot;
    LegHistory& last = foot.last;
    const glm::vec3 hip = leg.hip + upward(frame.body.height);
    const glm::vec3 to_anchor = foot.place + upward(leg.lift) - hip;
    const float own = animated.knee_at(animated.span);
    const float most = deepest_knee(frame, own);
    glm::vec3 ankle(0.0F);
    float span = 0.0F;
    float knee = 0.0F;
    const auto move_to = [&](const glm::vec3& to) {
        if (std::exchange(ankle, to) != to || span == 0.0F) {
            span = larger(length_of(to), shortest_bone);
            knee = animated.knee_at(span);
        }
    };
    move_to(to_anchor + leg.shape.ankle);
    if (move_heel(frame, leg, ankle, span, knee, own)) {
        move_to(to_anchor + leg.shape.ankle);
    }
    const glm::vec3 wanted = ankle;
    const float reach = span;
    const float shortest =
        knee > most - nearly && frame.rough > 0.0F ? animated.span_at(most) : 0.0F;
    foot.lowest_body =
        foot.swings || shortest == 0.0F ? -no_limit : frame.body.height + shortest - reach;
    const bool kneels = may_kneel(frame, leg);
    glm::vec3 cleared = shortest > reach ? wanted * (shortest / reach) : wanted;
    cleared = kneels ? keep_knee_clear(frame, leg, cleared, easy_room) : cleared;
    // The foot gives way for good, so that the next frame goes on to the same side.
    foot.offset += level(cleared - wanted);
    foot.place += level(cleared - wanted);

    move_to(without_a_pop(frame, leg, cleared));
    const float change =
        foot.is_known
            ? larger(fastest * frame.dt, std::abs(own - last.animated_knee) + faster * frame.dt)
            : no_limit;
    last.knee = clamped(clamped(knee, smaller(own, straightest), most), last.knee - change,
                        last.knee + change);
    last.animated_knee = own;
    foot.short_by = reach - span;
    if (last.knee != knee || knee == 0.0F) {
        const float allowed = last.knee == own ? animated.span : animated.span_at(last.knee);
        ankle *= allowed / span;
        foot.short_by = reach - allowed;
    }
    ankle = kneels && ankle != wanted ? keep_knee_clear(frame, leg, ankle, least_room) : ankle;
    if (const float rise = rise_to_within_a_step(frame, leg, hip + ankle - leg.shape.ankle);
        rise != 0.0F) {
        // A leg that cannot reach that far down comes in under its hip, and one that would fold
        // goes out.
        const float height = ankle.y + rise;
        const auto aside = [&](float length) {
            return std::sqrt(larger(length * length - height * height, 0.0F));
        };
        const float out =
            clamped(length_of(level(ankle)), aside(smaller(animated.span_at(most), animated.span)),
                    aside(larger(length_of(ankle), animated.span)));
        ankle = upward(height) + normalize_or(level(ankle), leg.shape.heading) * out;
    }
    last.placed_velocity = (ankle - std::exchange(last.placed, ankle)) * (1.0F / frame.dt);
    foot.is_planted = !foot.swings && (foot.is_planted || foot.age > most_delay ||
                                       foot.short_by < reached * frame.leg_length);
    foot.is_known = true;
    foot.correction = {hip + ankle - animated.ankle, leg.shape.turn};
}

}  // namespace surefoot::detail::placing
