#pragma once
// A foot in the air: where it will land, and where it is on its way there.

#include <surefoot/placement/detail/foot_memory.hpp>
#include <surefoot/placement/leg_solver.hpp>

namespace surefoot::detail::placing {

/// A foot lands about as far ahead of its standing place as the body goes in this many seconds.
inline glm::vec3 lead_of(const glm::vec3& velocity, float leg_length) {
    constexpr float lead_time = 0.17F;
    constexpr float longest_lead = 0.4F;  // leg lengths
    return clamp_length(velocity * lead_time, longest_lead * leg_length);
}

/// Where the animated anchor will be in `seconds`, when it lands, measured from the body.
inline glm::vec3 predicted_landing(const Frame& frame, const Habit& habit, const AnimatedLeg& leg,
                                   float seconds) {
    const glm::vec3 lead = lead_of(frame.velocity, leg.length);
    if (habit.is_known) {
        return frame.velocity * seconds + lead +
               frame.level(frame.to_world * (habit.landing - lead_of(habit.velocity, leg.length)));
    }
    const glm::vec3 ahead = normalize_or(frame.velocity, glm::vec3(0.0F));
    return frame.velocity * seconds + lead + leg.anchor +
           ahead * glm::dot(leg.hip - leg.anchor, ahead);
}

/// Moves a landing so that the stance is centred under the hip: against the drift of the last
/// stance, and uphill, which spares the pelvis some of its drop.
inline glm::vec3 landing_bias(const Frame& frame, const Habit& habit, const AnimatedLeg& leg,
                              const glm::vec3& gradient) {
    constexpr float uphill_share = 0.28F;  // leg lengths, on a slope of 45 degrees
    constexpr float widest = 0.78F;        // leg lengths from under the hip
    constexpr float slow = 0.3F;           // m/s
    const float pace =
        smaller(length_of(frame.velocity) / larger(length_of(habit.velocity), slow), 1.0F);
    const glm::vec3 drift =
        frame.settings.lock_feet ? frame.level(frame.to_world * habit.drift) : glm::vec3(0.0F);
    const glm::vec3 uphill = clamp_length(gradient, steepest_rise) * (uphill_share * leg.length);
    const glm::vec3 ahead = normalize_or(frame.velocity, glm::vec3(0.0F));
    // Both ends of the stance must stay well within the leg's reach, with room to fit a tread.
    const float room = larger(
        widest * leg.length - frame.settings.max_foot_shift / 2.0F - habit.stance_width / 2.0F,
        0.0F);
    const float middle = glm::dot(frame.to_world * habit.stance_middle, ahead);
    const float wanted = glm::dot(uphill - drift / 2.0F, ahead);
    const bool is_level = length_of(gradient) < gentle_slope && !frame.settings.lock_feet;
    const float along = is_level || habit.stance_width == 0.0F
                            ? wanted
                            : clamped(wanted, -middle - room, -middle + room);
    return (project_on_plane(uphill - drift / 2.0F, ahead) + ahead * along) * pace;
}

/// Chooses the foothold, and the path to it from `swing.from`. `landing` is the animated one,
/// measured from the body.
inline void plan_swing(const Frame& frame, FootPlan& foot, const AnimatedLeg& leg,
                       const glm::vec3& landing, const glm::vec3& bias) {
    // A foot that points within this cosine of its path is fitted on the path's own profile.
    constexpr float along_the_path = 0.9F;
    constexpr float longest_swing = 8.0F;  // leg lengths
    Swing& swing = foot.swing;
    const glm::dvec3& from = swing.from.anchor;
    const float shift = frame.settings.max_foot_shift;
    const glm::vec3 heading =
        foot.habit.is_known && !swing.is_corrective
            ? normalize_on_plane(frame.to_world * foot.habit.heading, frame.up())
            : leg.heading;
    swing.animated_travel = frame.level(offset_to(frame.world_of(landing), swing.animated_from));
    const glm::vec3 way = clamp_length(frame.level(offset_to(frame.world_of(landing + bias), from)),
                                       longest_swing * larger(leg.length, 1.0F));
    swing.direction = normalize_or(way, heading);
    const float wanted = length_of(way);
    GroundProfile profile = Profiler(frame.prober, from, swing.direction, nullptr)
                                .between(0.0F, wanted + search_reach(leg.half_sole, shift));
    const float facing = glm::dot(heading, swing.direction);
    const bool fits_on_path = (std::abs(facing) >= along_the_path || leg.half_sole == 0.0F) &&
                              wanted > search_reach(leg.half_sole, shift);
    if (fits_on_path) {
        foot.foothold = foothold_on(profile, frame.prober, wanted, leg.half_sole, shift,
                                    facing < 0.0F ? -1.0F : 1.0F);
    } else {
        const glm::dvec3 there =
            foothold_on(profile, frame.prober, wanted, 0.0F, shift, 1.0F).centre;
        foot.foothold = foothold_near(frame.prober, there, heading, leg.half_sole, shift, there);
        const glm::vec3 fitted = frame.level(offset_to(foot.foothold.centre, from));
        swing.direction = normalize_or(fitted, heading);
        profile =
            Profiler(frame.prober, from, swing.direction, nullptr).between(0.0F, length_of(fitted));
    }
    foot.foothold = tracked(foot.foothold, frame.world);
    const glm::vec3 end = offset_to(foot.foothold.centre, from);
    swing.path = path_over(
        profile, {larger(glm::dot(end, swing.direction), 0.0F), glm::dot(end, frame.up())},
        leg.half_sole * larger(std::abs(glm::dot(heading, swing.direction)), 0.5F));
}

/// The animation says how far along its path the foot is. Only at the end does the clock take over,
/// so that the foot is on its foothold when the contact begins.
inline SolePlace swinging_sole(const Frame& frame, const FootPlan& foot, const AnimatedLeg& leg) {
    // In seconds, and at most this share of the swing: the foot is brought onto its foothold.
    constexpr float arrival_time = 0.12F;
    constexpr float arrival_share = 0.4F;
    // A foot climbs early and descends late, by this share of its swing, and so at an even rate.
    constexpr float climb_lead = 0.22F;
    // In leg lengths: a swing on the spot, and the lift of a corrective step.
    constexpr float on_the_spot = 0.15F;
    constexpr float corrective_lift = 0.06F;
    // Over steps the path itself clears the ground, so less of the animated lift is needed.
    constexpr float lift_over_steps = 0.35F;
    const Swing& swing = foot.swing;
    const Foothold& to = foot.foothold;
    const bool locks = frame.settings.lock_feet;
    const float remaining = larger(swing.remaining, 0.0F);
    const float duration = larger(swing.elapsed + remaining, shortest_bone);
    const float by_time = smoothstep(0.0F, duration, swing.elapsed);
    const float window = smaller(arrival_time, arrival_share * duration);
    const bool steers = swing.path.is_stepped || (locks && swing.is_timed);
    // A foot still has far to go as the window opens, so a known clock takes over late.
    const float late = 1.0F - smaller(remaining / window, 1.0F);
    const float arrival =
        !steers ? 0.0F
                : (swing.is_timed ? late * late * late * late : smoothstep(0.0F, 1.0F, late));

    const glm::vec3 moved = frame.level(offset_to(frame.world_of(leg.anchor), swing.animated_from));
    const float travel = length_of(swing.animated_travel);
    const glm::vec3 ahead = normalize_or(swing.animated_travel, swing.direction);
    const float by_place =
        clamped(glm::dot(moved, ahead) / larger(travel, shortest_bone), 0.0F, 1.0F);
    const float progress =
        lerp(by_time, by_place, smoothstep(0.0F, on_the_spot * leg.length, travel));
    // What the animation does besides going straight: it swings out, kicks back and overshoots.
    glm::vec3 flourish = moved - swing.animated_travel * progress;
    const glm::vec2 end = swing.path.corners.back();
    const float excess = glm::dot(flourish, swing.direction);
    if (swing.path.is_stepped && excess * end.y >= 0.0F) {  // uphill of its ends are risers
        flourish -= swing.direction * excess;
    }
    const float share = lerp(progress, 1.0F, arrival);
    const glm::vec2 on_path = point_on(swing.path, share);
    // The foothold may have moved since, on a platform of its own.
    const glm::vec3 whole_way = offset_to(to.centre, swing.from.anchor);
    const glm::vec3 slip = whole_way - swing.direction * end.x - frame.up() * end.y;

    const float middle = 4.0F * by_time * (1.0F - by_time);
    float lift = leg.lift - swing.held_down * (1.0F - by_time);
    if (locks) {
        const float touchdown = swing.is_timed ? 1.0F - arrival : 1.0F;
        lift = larger(lift, 0.0F) * touchdown;
    }
    lift *= swing.path.is_stepped ? lift_over_steps : 1.0F;
    lift += swing.is_corrective ? corrective_lift * leg.length * middle : 0.0F;
    const float climbed = clamped(
        (swing.elapsed / duration - (end.y < 0.0F ? climb_lead : 0.0F)) / (1.0F - climb_lead), 0.0F,
        1.0F);
    lift += larger(end.y * climbed - on_path.y - larger(lift, 0.0F), 0.0F);
    return {translated(swing.from.anchor, swing.direction * on_path.x + frame.up() * on_path.y +
                                              slip * share + flourish * (1.0F - arrival)),
            lift,
            normalize_or(lerp(swing.from.normal, to.normal, share), frame.up()),
            share_of(swing.from.twist, 1.0F - by_time),
            swing.from.overhang * (1.0F - smoothstep(0.0F, 0.5F, by_time)) +
                to.overhang * smoothstep(0.5F, 1.0F, by_time),
            translated(swing.from.support, offset_to(to.centre, swing.from.support) * share),
            1.0F - smoothstep(0.0F, 0.5F, middle)};
}

}  // namespace surefoot::detail::placing
