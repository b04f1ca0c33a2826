#pragma once
// Runs the live detector over a clip as a game would, telling it only the ground's height and
// velocity.

#include <surefoot/baker/detail/contacts.hpp>
#include <surefoot/steps/contact_detector.hpp>

#include <vector>

namespace surefoot::detail::baking {

/// The ground under a foot is as high as where it last stood, until it is nearer to a next
/// foothold that is a stair higher or lower. `next` is the first rest that has not ended, and is
/// kept between calls.
inline float ground_under(const SolePath& sole, const std::vector<Contact>& rests,
                          std::size_t frame, std::size_t& next) {
    constexpr float same_stair = 0.04F;  // body heights
    while (next + 1 < rests.size() && rests[next].end < static_cast<double>(frame)) {
        ++next;
    }
    const auto distance_to = [&](double place) {
        return glm::length(level_part(sole.toe[frame] - sole.toe[static_cast<std::size_t>(place)]));
    };
    const bool is_behind = next > 0 && rests[next].start > static_cast<double>(frame) &&
                           (std::abs(rests[next].level - rests[next - 1].level) < same_stair ||
                            distance_to(rests[next - 1].end) < distance_to(rests[next].start));
    return rests[is_behind ? next - 1 : next].level;
}

/// Where a clip ends just as a foot comes down, it has yet to show the ground there. That is then
/// taken to be where the foot is, if it is lower than it last stood, or has slowed a stair
/// higher while another foot `is_supported`.
inline std::vector<Contact> with_last_foothold(std::vector<Contact> rests, const SolePath& sole,
                                               const Take& take, bool is_supported) {
    constexpr float least_step = 0.1F;     // body heights, as the next two
    constexpr float stair_height = 0.07F;  // over where it last stood
    constexpr float last_fall = 0.015F;    // what a fast foot has left to fall
    constexpr float fast_descent = 0.5F;   // body heights a second
    const auto last = static_cast<double>(take.frames - 1);
    if (rests.empty() || rests.back().end < last) {
        const FootMotion foot = motion_of(sole, take);
        const float height = foot.height.back();
        const float stood = rests.empty() ? quantile(foot.height, 0.0F) : rests.back().level;
        const bool has_slowed =
            is_supported && foot.speed.back() < foot.top_skate.back() && !rests.empty() &&
            glm::length(level_part(sole.toe.back() -
                                   sole.toe[static_cast<std::size_t>(rests.back().end)])) >
                least_step;
        const bool steps_up = has_slowed && height > stood + stair_height;
        const float still_to_fall =
            sole.lowest(take.frames - 1).velocity.y < -fast_descent ? last_fall : 0.0F;
        rests.push_back({last, last, steps_up ? height : smaller(height - still_to_fall, stood)});
    }
    return rests;
}

/// `ground` has the ground's velocity in each frame, and `rests` its height where the foot meets
/// it.
inline std::vector<Contact> live_contacts(const SolePath& sole, const std::vector<Contact>& rests,
                                          const std::vector<glm::vec2>& ground, const Take& take) {
    const auto dt = static_cast<float>(1.0 / take.rate);
    std::vector<Contact> contacts;
    FootContact foot;
    std::size_t next = 0;
    for (std::size_t frame = 0; frame < take.frames; ++frame) {
        const glm::vec3 moved = sole.toe[frame] - sole.toe[frame - smaller<std::size_t>(frame, 1)];
        const glm::vec2 slide = level_part(moved) - ground[frame] * dt;
        const float level = ground_under(sole, rests, frame, next);
        const ContactChange change =
            detect_contact(foot, {slide, moved.y, sole.toe[frame].y - level}, 1.0F, dt);
        const auto open = static_cast<double>(take.frames - 1);
        if (frame == smaller<std::size_t>(take.frames - 1, 1) && foot.planted()) {
            contacts.push_back({0.0, open, level});
        } else if (change == ContactChange::plant || change == ContactChange::settle) {
            contacts.push_back({static_cast<double>(frame), open, level, impact_speed(foot, 1.0F)});
        } else if (change == ContactChange::lift) {
            // A contact that ends on the last frame would be taken to outlast the clip.
            contacts.back().end = smaller(static_cast<double>(frame), open - 1e-9);
        }
    }
    return contacts;
}

/// Replaces each foot's baked contacts with the live detector's.
inline void make_live(std::vector<std::vector<Contact>>& feet, const std::vector<glm::vec2>& ground,
                      const Take& take) {
    const bool is_supported = std::any_of(feet.begin(), feet.end(), [&](const auto& contacts) {
        return !contacts.empty() && contacts.back().end >= static_cast<double>(take.frames - 1);
    });
    for (std::size_t i = 0; i < feet.size(); ++i) {
        const SolePath& sole = take.soles[i];
        feet[i] = live_contacts(sole, with_last_foothold(feet[i], sole, take, is_supported), ground,
                                take);
    }
}

}  // namespace surefoot::detail::baking
