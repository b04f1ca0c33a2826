#pragma once
// Whether a clip is all in the air or in water.

#include <surefoot/baker/detail/survey.hpp>

#include <optional>

namespace surefoot::detail::baking {

enum class Airborne : unsigned char { no, by_height, by_name };

/// By how much the middle of the body rises or falls, in body heights.
inline float rise_of_centre(const Rig& rig, const Anatomy& anatomy, const ClipPart& part) {
    constexpr int samples = 8;
    ClipPose pose(rig);
    Series heights(samples + 1, 0.0F);
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const std::vector<glm::vec3> body =
            body_positions(pose, anatomy, part, part.duration * static_cast<double>(i) / samples);
        for (const glm::vec3& position : body) {
            heights[i] += position.y / static_cast<float>(body.size());
        }
    }
    return range_of(heights);
}

/// A game lifts and drops the character itself, so a clip in the air may hold the feet at any
/// height, even the floor's. Only a loop that keeps clear of the floor is beyond doubt.
inline Airborne airborne_of(const ClipSurvey& clip, const Rig& rig, const Anatomy& anatomy,
                            const ClipPart& part, bool loop) {
    constexpr float dead_still = 0.004F;  // body heights: the feet rest on a chair's rung or a box
    constexpr float takes_off = 0.06F;    // body heights by which the lowest foot rises
    constexpr float falls_over = 0.15F;   // body heights by which the body's middle moves
    const float clearance = clip.low - anatomy.floor.value_or(clip.low);
    // A gait may have been authored a little above the floor, or on one of its own.
    const bool may_walk =
        clip.is_gait && (!anatomy.floor_is_confirmed || is_named_as_gait(clip.name) ||
                         clearance < 2.0F * floor_tolerance);
    const bool may_stand = clip.rise < dead_still || (clip.stands && !anatomy.floor_is_confirmed);
    if (loop && clearance > floor_tolerance && !may_walk && !may_stand &&
        (anatomy.floor_is_confirmed || clip.rise < takes_off)) {
        return Airborne::by_height;
    }
    if (is_named_as_airborne(clip.name)) {
        const bool meets_the_floor =
            clip.ever_stands && rise_of_centre(rig, anatomy, part) > falls_over;
        const bool walks = is_named_as_gait(clip.name) && clip.is_on_floor;
        return meets_the_floor || walks || (!loop && !anatomy.has_skin && clip.stands)
                   ? Airborne::no
                   : Airborne::by_name;
    }
    const bool is_a_held_jump = loop && has_word(clip.name, {"jump", "jumping"}) &&
                                clip.rise < takes_off && !clip.ever_stands_on_all;
    return is_a_held_jump ? Airborne::by_name : Airborne::no;
}

}  // namespace surefoot::detail::baking
