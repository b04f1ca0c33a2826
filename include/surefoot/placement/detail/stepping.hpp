#pragma once
// When each foot lifts and lands.
//
//     stance -- the animation lifts it, or its leg is strained, or at rest it is astray --> swing
//     swing  -- the animation plants it, or a step of placement's own is over -----------> stance

#include <surefoot/placement/detail/swing.hpp>

namespace surefoot::detail::placing {

/// A foot does not lift for a shorter swing than this, in seconds.
inline constexpr float shortest_swing = 0.08F;

/// Starts a foot where the animation has it, on the ground there.
SUREFOOT_NO_INLINE inline void begin_foot(const Frame& frame, ActiveLeg& leg) {
    PlacedFoot& foot = leg.foot;
    foot = {.is_planted = true, .age = long_ago, .place = leg.home, .learnt = foot.learnt};
    leg.shape = shape_of(frame, leg);
    probe_under(frame, leg);
    foot.place = foot.hold.place;
    foot.normal = foot.hold.normal;
}

/// Above 1, a standing foot is far enough from where it belongs to step there.
inline float misplacement(const Frame& frame, const ActiveLeg& leg) {
    constexpr float ahead = 0.07F;  // legs
    constexpr float aside = 0.06F;
    constexpr float furthest = 0.19F;
    constexpr float crossed = 0.01F;
    constexpr float unmoved = 0.04F;
    constexpr float twist = 0.3F;     // radians
    constexpr float misfit = 0.045F;  // m, on its tread
    const PlacedFoot& foot = leg.foot;
    // A foot that was put down as well as it can be does not try again, or it would stamp for ever.
    if (foot.swing.is_added && std::abs(foot.twist) < twist &&
        is_within(level(leg.home - foot.swing.home), unmoved * frame.leg_length)) {
        return 0.0F;
    }
    const float shift = shift_to_fit(frame, leg, foot.place, foot.hold.half_sole);
    const float across =
        foot.offset.x + foot.twist * (leg.animated.ankle.z - leg.animated.anchor.z);
    const float crossing =
        -leg.side * across - larger(frame.room_inwards, -leg.side * foot.fitted.x);
    const float astray = length_of(
        {(across - foot.fitted.x) / aside, 0.0F, (foot.offset.z - foot.fitted.z) / ahead});
    return larger(larger(larger(astray, crossing / crossed), length_of(foot.offset) / furthest) /
                      frame.leg_length,
                  larger(std::abs(foot.twist) / twist, std::abs(shift) / misfit));
}

/// Whether a planted foot lifts in this frame.
inline bool should_lift(const Frame& frame, const ActiveLeg& leg, std::span<const ActiveLeg> legs) {
    constexpr float shortest_stance = 0.05F;  // s
    constexpr float late = 0.35F;             // of the stance is left
    constexpr float too_short = 0.004F;       // m
    constexpr float too_bent = 1.57F;         // radians, on the way down
    constexpr float extra_bend = 0.26F;       // more than animated
    constexpr float nearly_down = 0.75F;      // of a swing
    const PlacedFoot& foot = leg.foot;
    const FootPhase& phase = leg.phase;
    if (!phase.is_down) {
        return phase.until_plant > shortest_swing || foot.age > 2.0F * shortest_swing;
    }
    if (!foot.is_known || foot.age < shortest_stance) {
        return false;
    }
    const auto is_up = [&](const ActiveLeg& other) {
        return other.foot.swings && other.foot.swing.progress <= nearly_down;
    };
    if (frame.stride.walks) {
        const bool is_folded =
            frame.path.slope < 0.0F &&
            foot.last.knee > larger(too_bent, foot.last.animated_knee + extra_bend);
        // Late in a stance, a strained leg lifts early, but a walk keeps one foot on the ground.
        return frame.settings.lock_feet && phase.until_lift < late * phase.stance_time &&
               (foot.short_by > too_short || foot.is_pulled || is_folded) &&
               (phase.stance_time < phase.until_plant - phase.until_lift || legs.size() > 2 ||
                std::none_of(legs.begin(), legs.end(), is_up));
    }
    const float astray = misplacement(frame, leg);
    return astray > 1.0F && std::none_of(legs.begin(), legs.end(), [&](const ActiveLeg& other) {
               return other.foot.swings ? is_up(other)
                                        : &other != &leg && other.foot.is_known &&
                                              misplacement(frame, other) > astray;
           });
}

/// Describes the footstep of a foot that has landed, if the feet have made none for it. They make
/// none in a turn on the spot, and may miss one in a stop. One foot has its turn in a frame.
inline void note_added_step(const Frame& frame, const ActiveLeg& leg, int index) {
    constexpr std::uint32_t first_ordinal = 0x8000'0000U;  // apart from those that the feet count
    constexpr float gently = 0.2F;                         // m/s
    constexpr float patience = 0.06F;  // s, for a step that the animation has timed
    const PlacedFoot& foot = leg.foot;
    if (!foot.owes_step || foot.swings || !foot.hold.has_ground ||
        (!foot.swing.is_own && foot.age < patience)) {
        return;
    }
    frame.body.added_step.foot = index;
    Impact& step = frame.body.added_step.impact;
    step.type = frame.input.impact ? frame.input.impact : step.type;
    step.direction = frame.body.axes * leg.shape.heading;
    step.mirrored = leg.side < 0.0F;
    step.speed = gently;
    step.id = {frame.input.feet.key, EventKind::footstep, static_cast<std::uint8_t>(index),
               (step.id.ordinal + 1) | first_ordinal};
}

/// Moves one foot through its stance or its swing.
inline void step_foot(const Frame& frame, ActiveLeg& leg, std::span<const ActiveLeg> legs) {
    constexpr float landed = 0.999F;  // of a swing
    constexpr float halfway = 0.55F;
    PlacedFoot& foot = leg.foot;
    Swing& swing = foot.swing;
    const FootPhase& phase = leg.phase;
    if (frame.body.is_paused &&
        foot.is_known) {  // the foot has followed the animation through the air
        foot.place = leg.home + foot.offset + upward(foot.place.y);
        foot.hold.age = long_ago;
        foot.owes_step = foot.swings;
    }
    foot.age = smaller(foot.age + frame.dt, long_ago);
    foot.hold.age += frame.dt;
    if (!foot.swings && should_lift(frame, leg, legs)) {
        const bool is_own = phase.is_down && !frame.stride.walks;
        swing = {0.0F, is_own, is_own, phase.is_down && !is_own, foot.place, leg.home};
        foot.swings = foot.owes_step = true;
        foot.is_pulled = foot.is_planted = false;
        foot.age = 0.0F;
        foot.hold.age = long_ago;
    }
    if (!foot.swings) {
        stand(frame, leg);
        return;
    }
    // The animation times a swing while it has the foot up, and otherwise placement does.
    swing.is_early = swing.is_early && phase.is_down && frame.stride.walks;
    if (phase.is_down && !frame.stride.walks && !swing.is_own) {
        swing.progress = smaller(swing.progress, halfway);  // a stop gives it a new place to land
    }
    swing.is_own = phase.is_down ? swing.is_own || !frame.stride.walks
                                 : swing.is_own && phase.until_plant < shortest_swing;
    swing.is_added = swing.is_added && swing.is_own;
    swing_on(frame, leg);
    if (swing.is_own ? swing.progress <= landed : !phase.is_down || swing.is_early) {
        return;
    }
    foot.swings = false;
    foot.age = 0.0F;
    if (frame.settings.lock_feet) {  // what is left of the swing's height goes down to the ground
        foot.place.y += std::exchange(leg.lift, 0.0F);
    }
}

}  // namespace surefoot::detail::placing
