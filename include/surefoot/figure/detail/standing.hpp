#pragma once
// An idle for a figure that has none, which would otherwise stop in mid-stride.

#include <surefoot/figure/detail/cutting.hpp>

namespace surefoot::detail::figures {

/// Leaves each track one key, its mean. The keys must be evenly spaced, as a cycle's are.
template <class Value>
void average(std::vector<Track<Value>>& tracks) {
    for (Track<Value>& track : tracks) {
        Value mean = track.values.front();
        for (std::size_t i = 1; i < track.values.size(); ++i) {
            const float share = 1.0F / static_cast<float>(i + 1);
            if constexpr (std::is_same_v<Value, glm::quat>) {
                mean = glm::slerp(mean, track.values[i], share);
            } else {
                mean = glm::mix(mean, track.values[i], share);
            }
        }
        track = {track.joint, Interpolation::linear, {0.0}, {mean}};
    }
}

/// The mean of the walk has the feet under the hips, and the arms at the sides.
inline FigureCycle standing_of(const Figure& figure) {
    FigureCycle idle{figure.cycles.front().clip, {.name = "standing", .duration = 1, .loop = true}};
    idle.clip.name = idle.clip.title = idle.steps.name;
    idle.clip.duration = idle.steps.duration;
    idle.steps.contacts.assign(figure.feet.size(), {{0.0, idle.steps.duration}});
    average(idle.clip.translations);
    average(idle.clip.rotations);
    average(idle.clip.scales);
    ClipPose pose(figure.rig);
    pose.sample(idle.clip, 0.0);
    float lowest = no_limit;
    for (const Leg& leg : figure.legs) {
        if (!leg.bones.empty()) {
            const Sole sole = sole_of(leg, pose);
            lowest = smaller(lowest, smaller(sole.heel.y, sole.toe.y));
        }
    }
    if (lowest < no_limit) {
        move_clip(figure.rig, idle.clip, {0.0F, -lowest, 0.0F}, Transform{}.rotation);
    }
    return idle;
}

}  // namespace surefoot::detail::figures
