#pragma once
// One leg as the animator has posed it, and when its foot will next come down.

#include <surefoot/core/body.hpp>
#include <surefoot/feet/detail/any_pose.hpp>
#include <surefoot/placement/detail/blend.hpp>
#include <surefoot/placement/leg.hpp>

namespace surefoot::detail::placing {

/// A foot counts as planted from this contact weight on.
inline constexpr float planted_weight = 0.5F;

/// Positions are measured from the body's position, along the world's axes.
struct AnimatedLeg {
    glm::vec3 hip{0.0F};
    glm::vec3 ankle{0.0F};
    /// The middle of the sole if the foot were rolled flat about its lower end, on the body's
    /// level. It stands still while a foot rolls from heel to toe, so this is what is locked.
    glm::vec3 anchor{0.0F};
    /// The height of the sole's lower end.
    float lift = 0.0F;
    /// The end that it rolls about.
    glm::vec3 pivot{0.0F};
    /// From heel to toe, and the same when flat. Both have unit length.
    glm::vec3 sole{0.0F};
    glm::vec3 heading{0.0F};
    /// Of all its bones, and of half its sole.
    float length = 0.0F;
    float half_sole = 0.0F;
    /// In model space.
    Sole in_model{};
    bool has_foot = false;
    bool is_valid = false;
};

/// `to_world` is the body's rotation. Not valid for a leg without bones, or one that is not finite.
template <PoseWithRotations Pose>
AnimatedLeg animated_leg(const Leg& leg, const Pose& pose, const glm::mat3& to_world,
                         const Body& body) {
    constexpr float longest_leg = 1e3F;  // m
    constexpr float shortest_leg = 1e-3F;
    // The pivot passes from heel to toe as the toe comes down between these heights, in half soles.
    // A flat foot is held by its toe, since curling toes change the sole's length.
    constexpr float toe_up = 0.1F;
    constexpr float toe_down = 0.02F;
    AnimatedLeg out{.half_sole = leg.sole_length / 2.0F,
                    .in_model = sole_of(leg, pose),
                    .has_foot = leg.foot != JointId::none};
    glm::vec3 joint = out.in_model.ankle;
    for (std::size_t i = leg.bones.size(); i-- > 0;) {
        const glm::vec3 above = pose.joint_position(leg.bones[i]);
        out.length += length_of(above - joint);
        joint = above;
    }
    const float extent = length_squared(out.in_model.heel) + length_squared(out.in_model.toe);
    out.is_valid = is_finite(out.length + extent + leg.sole_length) && is_finite(leg.left) &&
                   out.length > shortest_leg && out.length < longest_leg &&
                   extent < longest_leg * longest_leg;
    if (!out.is_valid) {
        return out;
    }
    out.hip = to_world * joint;
    out.ankle = to_world * out.in_model.ankle;
    const glm::vec3 heel = to_world * out.in_model.heel;
    const glm::vec3 toe = to_world * out.in_model.toe;
    const glm::vec3 left = to_world * rotated(out.in_model.rotation, leg.left);
    out.heading = normalize_or(glm::cross(left, body.up), body.forward);
    out.sole = normalize_or(toe - heel, out.heading);
    const float heel_height = glm::dot(heel, body.up);
    const float toe_height = glm::dot(toe, body.up);
    const float on_toe =
        smoothstep(-toe_up * out.half_sole, -toe_down * out.half_sole, heel_height - toe_height);
    out.pivot = lerp(heel, toe, on_toe);
    out.anchor = project_on_plane(out.pivot, body.up) -
                 out.heading * (out.half_sole * (2.0F * on_toe - 1.0F));
    out.lift = smaller(heel_height, toe_height);
    return out;
}

/// Seconds since a foot's contact last changed, and until it next does.
struct ContactTiming {
    float since = 0.0F;
    float until = 0.0F;
};

/// From the baked steps of the clip with the most weight. Nothing if there is none, if it stands
/// still or runs backwards, or if it disagrees that the foot `is_planted`.
inline std::optional<ContactTiming> contact_timing(std::span<const PlayingClip> clips,
                                                   std::size_t foot, bool is_planted, float dt) {
    constexpr double half_fade = 0.01;  // s: where `contact_weight` passes `planted_weight`
    constexpr double longest = 10.0;    // s
    const PlayingClip* main = nullptr;
    for (const PlayingClip& clip : clips) {
        if (clip.steps != nullptr && is_playable(clip) &&
            (main == nullptr || clip.weight > main->weight)) {
            main = &clip;
        }
    }
    if (main == nullptr || foot >= main->steps->contacts.size() ||
        main->advance * longest < double{dt} * half_fade) {
        return std::nullopt;
    }
    const double duration = main->steps->duration;
    const double end = main->start + main->advance;
    const double time = loops(*main) ? end - duration * std::floor(end / duration) : end;
    const int laps = loops(*main) ? 1 : 0;
    double before = -longest;
    double after = longest;
    bool is_down = false;
    const auto note = [&](double change) {
        before = change <= 0.0 ? larger(before, change) : before;
        after = change > 0.0 ? smaller(after, change) : after;
    };
    const std::vector<ContactSpan>& spans = main->steps->contacts[foot];
    for (int lap = -laps; lap <= laps; ++lap) {
        for (const ContactSpan& span : spans) {
            const double down = span.start + lap * duration - half_fade - time;
            const double up = span.end + lap * duration + half_fade - time;
            is_down = is_down || (down <= 0.0 && up >= 0.0);
            // A contact that goes on over a loop's seam is stored as two.
            const bool joins =
                laps > 0 && spans.front().start <= 0.0 && spans.back().end >= duration;
            note(joins && span.start <= 0.0 ? -longest : down);
            note(joins && span.end >= duration ? longest : up);
        }
    }
    const double rate = main->advance / double{dt};
    if (is_down != is_planted || (!is_down && after == longest)) {
        return std::nullopt;
    }
    return ContactTiming{static_cast<float>(-before / rate), static_cast<float>(after / rate)};
}

}  // namespace surefoot::detail::placing
