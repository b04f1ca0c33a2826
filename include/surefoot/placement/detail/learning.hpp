#pragma once
// The stride of an animator that has no gait, learnt from its contacts and its last steps.

#include <surefoot/placement/detail/frame.hpp>

namespace surefoot::detail::placing {

/// A foot counts as planted from this contact weight on.
inline constexpr float planted_weight = 0.5F;

/// The seconds until a foot plants, by the heaviest clip's baked steps. Nothing if there are none,
/// or if that clip stands still or runs backwards.
inline std::optional<float> time_until_plant(std::span<const PlayingClip> clips, std::size_t foot,
                                             float dt) {
    constexpr double half_fade = 0.01;  // s: where `contact_weight` passes `planted_weight`
    constexpr double longest = 10.0;    // s
    const PlayingClip* main = nullptr;
    for (const PlayingClip& clip : clips) {
        if (clip.steps != nullptr && (main == nullptr || clip.weight > main->weight) &&
            is_playable(clip)) {
            main = &clip;
        }
    }
    if (main == nullptr || foot >= main->steps->contacts.size() || main->advance <= 0.0) {
        return std::nullopt;
    }
    const double lap = loops(*main) ? main->steps->duration : no_limit;
    const double end = main->start + main->advance;
    const double time = loops(*main) ? wrapped(end, lap) : end;
    double until = no_limit;
    for (const ContactSpan& span : main->steps->contacts[foot]) {
        // A lighter clip may keep the foot up a little after this one has planted it.
        const double start = span.start + (time > (span.start + span.end) / 2.0 ? lap : 0.0);
        const bool crosses_seam =
            span.start <= 0.0 && main->steps->contacts[foot].back().end >= lap;
        until = crosses_seam ? until : smaller(until, larger(start - half_fade - time, 0.0));
    }
    until *= double{dt} / main->advance;
    return until < longest ? std::optional(static_cast<float>(until)) : std::nullopt;
}

/// A contact is judged by one joint, and so misses the heel's strike or the toe's push. The sole
/// shows those. It lands when it is on the floor and goes back under the body, and stays until it
/// rises or swings ahead. It has `passed` that many metres under the body in this frame.
inline bool is_treading(const Frame& frame, const ActiveLeg& leg, const glm::vec3& passed) {
    constexpr float landed = 0.005F;  // legs over the floor
    constexpr float lifted = 0.02F;
    constexpr float going_back = 0.4F;  // of the body's speed
    constexpr float swinging = -1.0F;
    const bool stays = leg.foot.learnt.phase.is_down;
    const float height = leg.animated.anchor.y / frame.leg_length;
    if (frame.speed <= standing_speed || !leg.foot.is_known) {
        return height < lifted;
    }
    return height < (stays ? lifted : landed) &&
           glm::dot(passed, frame.velocity) >
               (stays ? swinging : going_back) * frame.speed * frame.speed * frame.dt;
}

/// Notes a plant or a lift, and sets the foot's phase.
inline void learn_foot(const Frame& frame, const ActiveLeg& leg, bool is_down,
                       std::optional<float> until_plant) {
    constexpr float usual_swing = 0.35F;  // s
    constexpr float longest = 4.0F;       // s: any longer was no part of a stride
    constexpr float soonest = 0.03F;
    constexpr float least_travel = 0.2F;  // legs
    constexpr float usual_travel = 0.8F;
    LearntStride& own = frame.body.learnt;
    LearntFoot& foot = leg.foot.learnt;
    FootPhase& phase = foot.phase;
    const glm::vec3 anchor = level(leg.animated.anchor);
    const glm::vec3 passed = std::exchange(foot.anchor, anchor) - anchor;
    is_down = is_down || is_treading(frame, leg, passed);
    const float travel = glm::dot(phase.landing.anchor - anchor, own.stride.direction);
    // A stance in which the body has stood is no part of a stride.
    foot.elapsed = frame.speed > standing_speed || !phase.is_down
                       ? smaller(foot.elapsed + frame.dt, long_ago)
                       : long_ago;
    const bool counts = foot.elapsed < longest && frame.speed > standing_speed &&
                        leg.foot.is_known && !frame.body.is_paused;
    if (is_down && phase.is_down && counts) {
        // The speeds are means over about one leg's length of ground, or a second.
        const float share = frame.eased(1.0F + frame.speed / frame.leg_length);
        own.animated_velocity = lerp(own.animated_velocity, passed / frame.dt, share);
        own.velocity = lerp(own.velocity, frame.velocity, share);
        foot.travelled += travel * frame.dt;
    } else if (is_down != phase.is_down) {
        // A contact that only flickers takes the foot nowhere, and teaches nothing.
        const float least = least_travel * frame.leg_length;
        if (is_down) {
            foot.is_striding = frame.speed > standing_speed && leg.foot.is_known &&
                               (!foot.has_landed || foot.lifted_at - travel > least);
            foot.has_landed |= foot.is_striding;
            foot.swing_time = counts && foot.is_striding ? foot.elapsed : foot.swing_time;
            phase.landing = foot.is_striding ? LegPose(leg.animated) : phase.landing;
        } else if (counts && foot.is_striding && travel > least) {
            foot.travel = travel;
            phase.mean_travel = foot.travelled / foot.elapsed;
            phase.middle =
                glm::dot(phase.landing.anchor - phase.landing.hip, own.stride.direction) -
                phase.mean_travel;
        }
        foot.lifted_at = travel;
        foot.elapsed = foot.travelled = 0.0F;
    }
    const float swing_time =
        foot.swing_time > 0.0F ? foot.swing_time : usual_swing / quickness_of(frame.leg_length);
    // A stance lasts until the body has passed over the foot, at the speed that it has now.
    const float way =
        foot.travel > 0.0F ? foot.travel * own.stride.scale : usual_travel * frame.leg_length;
    phase.stance_time = smaller(way / larger(frame.speed, standing_speed), longest);
    phase.is_down = is_down;
    phase.until_lift = is_down ? larger(phase.stance_time - foot.elapsed, 0.0F) : 0.0F;
    phase.until_plant = is_down ? phase.until_lift + swing_time
                                : until_plant.value_or(larger(swing_time - foot.elapsed, soonest));
    own.since_lift = is_down ? own.since_lift : 0.0F;
    own.stride.deepest_knee_degrees =
        larger(own.stride.deepest_knee_degrees,
               is_down ? leg.foot.last.animated_knee / radians_per_degree : 0.0F);
}

/// Fits the stride that the planted feet show to the body's own motion.
inline void learn_stride(const Frame& frame, std::span<const ActiveLeg> legs) {
    constexpr float pause = 0.7F;       // s with no lift, after which the animation stands
    constexpr float warp_rate = 12.0F;  // 1/s
    constexpr float forgetting = 0.2F;  // 1/s
    constexpr float shortest_scale = 0.3F;
    constexpr float least_speed = 0.15F;  // legs a second: less shows no direction
    constexpr float straight = 0.99F;     // a cosine: a smaller turn is only the hips' sway
    LearntStride& own = frame.body.learnt;
    Stride& stride = own.stride;
    own.since_lift = smaller(own.since_lift + frame.dt, long_ago);
    stride.walks = frame.speed > standing_speed && own.since_lift < pause;
    float travel = 0.0F;
    for (const ActiveLeg& leg : legs) {
        leg.foot.learnt.phase.knows_landing = leg.foot.learnt.has_landed && stride.walks;
        travel = larger(travel, leg.foot.learnt.travel);
    }
    const float animated = length_of(own.animated_velocity);
    const float speed = length_of(own.velocity);
    const bool is_known = stride.walks && animated > least_speed * frame.leg_length;
    stride.direction = is_known ? own.animated_velocity / animated
                                : normalize_or(frame.velocity, stride.direction);
    float turn = 0.0F;
    if (is_known && glm::dot(stride.direction, own.velocity) < straight * speed) {
        // A body that goes against its animation gains nothing from a turn either way.
        turn = degrees_between(stride.direction, own.velocity);
        turn = clamped(turn, -most_turn_degrees, most_turn_degrees) *
               smoothstep(-150.0F, -110.0F, -std::abs(turn));
    }
    const float scale = smaller(is_known ? larger(speed / animated, shortest_scale) : 1.0F,
                                longest_scale(travel / 2.0F, frame.path.slope, frame.leg_length));
    const float share = frame.eased(warp_rate);
    stride.scale = settled(stride.scale, scale, share);
    stride.turn_degrees = settled(stride.turn_degrees, turn, share);
    stride.amount = settled(stride.amount, stride.walks ? 1.0F : 0.0F, share);
    stride.deepest_knee_degrees = settled(stride.deepest_knee_degrees, 0.0F, forgetting * frame.dt);
}

}  // namespace surefoot::detail::placing
