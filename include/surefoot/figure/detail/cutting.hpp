#pragma once
// Cuts a clip to a cycle that loops on the spot, and moves a whole clip.

#include <surefoot/figure/figure.hpp>
#include <surefoot/steps/apply.hpp>

namespace surefoot::detail::figures {

/// How often a cycle is measured and resampled, in a second of it.
inline constexpr double samples_per_second = 120.0;

inline int samples_in(double duration) {
    return std::clamp(static_cast<int>(duration * samples_per_second), 8, 1200);
}

inline glm::vec3 closed(const glm::vec3& value, const glm::vec3& first, const glm::vec3& last,
                        float share) {
    return value + (first - last) * share;
}

inline glm::quat closed(const glm::quat& value, const glm::quat& first, const glm::quat& last,
                        float share) {
    return glm::slerp(Transform{}.rotation, first * glm::inverse(last), share) * value;
}

/// Keeps the part from `start` on. What its end lacks of its start is spread over it, which closes
/// the loop and takes out any travel.
template <class Value>
void cut(std::vector<Track<Value>>& tracks, double start, double duration) {
    const int count = samples_in(duration);
    for (Track<Value>& track : tracks) {
        Track<Value> part{.joint = track.joint};
        const Value first = sample(track, start);
        const Value last = sample(track, start + duration);
        for (int i = 0; i <= count; ++i) {
            part.times.push_back(duration * i / count);
            part.values.push_back(closed(sample(track, start + part.times.back()), first, last,
                                         static_cast<float>(i) / static_cast<float>(count)));
        }
        track = std::move(part);
    }
}

/// A loop is kept whole. Of any other clip, the stride in its middle is taken.
inline FigureCycle cycle_of(const Clip& clip, const ClipSteps& steps, bool is_gait) {
    std::vector<double> plants;
    for (std::size_t foot = 0; foot < steps.contacts.size() && plants.size() < 2; ++foot) {
        plants.clear();
        for (const StepEvent& event : steps.events) {
            if (event.kind != StepKind::lift && event.foot == foot) {
                plants.push_back(event.time);
            }
        }
    }
    const bool is_cut = is_gait && !steps.loop && plants.size() >= 2;
    const double start = is_cut ? plants[plants.size() / 2 - 1] : 0.0;
    FigureCycle cycle{clip,
                      slice(steps, start, is_cut ? plants[plants.size() / 2] : steps.duration)};
    cycle.steps.loop = true;
    cycle.clip.duration = cycle.steps.duration =
        std::max(cycle.steps.duration, 1.0 / samples_per_second);
    cut(cycle.clip.translations, start, cycle.clip.duration);
    cut(cycle.clip.rotations, start, cycle.clip.duration);
    cut(cycle.clip.scales, start, cycle.clip.duration);
    return cycle;
}

template <class Value>
Track<Value>& track_of(std::vector<Track<Value>>& tracks, JointId joint, const Value& rest) {
    const auto found = std::find_if(tracks.begin(), tracks.end(), [&](const Track<Value>& track) {
        return track.joint == joint;
    });
    return found != tracks.end()
               ? *found
               : tracks.emplace_back(Track<Value>{joint, Interpolation::linear, {0.0}, {rest}});
}

/// Shifts and then turns a whole clip, in model space.
inline void move_clip(const Rig& rig, Clip& clip, const glm::vec3& shift, const glm::quat& turn) {
    const JointTransform& to_model = rig.to_model;
    const glm::quat from_model = glm::inverse(to_model.rotation);
    for (std::size_t i = 0; i < rig.joints.size(); ++i) {
        const Joint& joint = rig.joints[i];
        if (joint.parent != JointId::none) {
            continue;
        }
        for (glm::vec3& value :
             track_of(clip.translations, static_cast<JointId>(i), joint.rest.translation).values) {
            const glm::vec3 in_model =
                to_model.rotation * (value * to_model.scale) + to_model.translation;
            value =
                from_model * (turn * (in_model + shift) - to_model.translation) / to_model.scale;
        }
        for (glm::quat& value :
             track_of(clip.rotations, static_cast<JointId>(i), joint.rest.rotation).values) {
            value = from_model * turn * to_model.rotation * value;
        }
    }
}

}  // namespace surefoot::detail::figures
