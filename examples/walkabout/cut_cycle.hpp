#pragma once
// Cuts one stride out of a captured walk, and bends it so that it loops without a seam.

#include "walk_cycle.hpp"

#include <surefoot/core/transform.hpp>

#include <optional>

namespace walkabout {

inline constexpr double cycle_frame_rate = 60.0;

/// The feet in one frame, from the hips, with +Z the way the hips face.
struct LegFrame {
    glm::vec3 hips;
    glm::vec3 forward;
    std::array<glm::vec3, 2> feet;

    [[nodiscard]] float left_lead() const { return feet[0].z - feet[1].z; }
};

/// From the root down to `joint`.
inline std::vector<surefoot::JointId> chain_to(const surefoot::Rig& rig, surefoot::JointId joint) {
    std::vector<surefoot::JointId> chain;
    for (; joint != surefoot::JointId::none;
         joint = rig.joints[static_cast<std::size_t>(joint)].parent) {
        chain.insert(chain.begin(), joint);
    }
    return chain;
}

/// The first minute is enough to find a stride in.
inline std::vector<LegFrame> leg_frames(const WalkCycle& take) {
    surefoot::ClipPose pose(take.rig);
    const std::vector<surefoot::JointId> left = chain_to(take.rig, take.feet[0].joint);
    const std::vector<surefoot::JointId> right = chain_to(take.rig, take.feet[1].joint);
    std::size_t thigh = 0;
    while (thigh + 1 < std::min(left.size(), right.size()) &&
           glm::distance(pose.joint_position(left[thigh]), pose.joint_position(right[thigh])) <
               0.05F) {
        ++thigh;
    }
    std::vector<LegFrame> frames;
    for (int frame = 0; frame <= std::min(take.clip.duration, 60.0) * cycle_frame_rate + 0.01;
         ++frame) {
        pose.sample(take.clip, frame / cycle_frame_rate);
        const glm::vec3 across =
            pose.joint_position(left[thigh]) - pose.joint_position(right[thigh]);
        const glm::vec3 hips = pose.joint_position(right[thigh]) + across / 2.0F;
        const glm::vec3 forward = glm::normalize(glm::vec3(-across.z, 0.0F, across.x + 1e-9F));
        const auto seen_from_hips = [&](surefoot::JointId foot) {
            const glm::vec3 offset = pose.joint_position(foot) - hips;
            return glm::vec3(glm::cross(forward, offset).y, offset.y, glm::dot(offset, forward));
        };
        frames.push_back(
            {hips, forward, {seen_from_hips(left.back()), seen_from_hips(right.back())}});
    }
    return frames;
}

struct StrideFrames {
    std::size_t first = 0;
    std::size_t last = 0;
};

/// The stretch, with a step of each foot in it, whose ends are most alike in pose and motion.
inline std::optional<StrideFrames> best_stride(const std::vector<LegFrame>& frames) {
    constexpr float least_lead = 0.12F;                          // m
    const auto motion = [&](std::size_t at, std::size_t foot) {  // m in a tenth of a second
        const std::size_t from = std::min(at, frames.size() - 2);
        return (frames[from + 1].feet[foot] - frames[from].feet[foot]) *
               static_cast<float>(cycle_frame_rate / 10);
    };
    std::optional<StrideFrames> best;
    float least_mismatch = 2.0F;
    for (std::size_t first = 0; first < frames.size(); ++first) {
        int steps = 0;
        float leader = 0.0F;
        for (std::size_t last = first + 1; last < std::min(frames.size(), first + 180); ++last) {
            const float lead = frames[last].left_lead();
            if (std::abs(lead) > least_lead && lead * leader <= 0.0F) {
                leader = lead;
                ++steps;
            }
            float mismatch = 0.0F;
            float liveliness = 0.01F;
            for (std::size_t foot = 0; foot < 2; ++foot) {
                mismatch += glm::distance(frames[first].feet[foot], frames[last].feet[foot]) +
                            glm::distance(motion(first, foot), motion(last, foot));
                liveliness += std::min(glm::length(motion(first, foot)), 0.12F);
            }
            if (steps >= 2 && steps <= 3 && last - first >= 24 &&
                mismatch / liveliness < least_mismatch) {
                least_mismatch = mismatch / liveliness;
                best = StrideFrames{first, last};
            }
        }
    }
    return best;
}

/// What the end lacks of the start is spread over the stride. That also takes out the travel.
template <class Value, class Close>
void loop_tracks(std::vector<surefoot::Track<Value>>& tracks, const StrideFrames& stride,
                 Close close) {
    const auto time_of = [](std::size_t frame) {
        return static_cast<double>(frame) / cycle_frame_rate;
    };
    for (surefoot::Track<Value>& track : tracks) {
        surefoot::Track<Value> looped{.joint = track.joint};
        const Value start = sample(track, time_of(stride.first));
        const Value end = sample(track, time_of(stride.last));
        for (std::size_t frame = stride.first; frame <= stride.last; ++frame) {
            const float share = static_cast<float>(frame - stride.first) /
                                static_cast<float>(stride.last - stride.first);
            looped.times.push_back(time_of(frame - stride.first));
            looped.values.push_back(close(sample(track, time_of(frame)), start, end, share));
        }
        track = std::move(looped);
    }
}

/// Turns and moves the rig so that it walks along +Z, over the origin, with its soles at 0.
inline void stand_at_origin(WalkCycle& walk, const glm::vec3& heading) {
    surefoot::JointTransform& to_model = walk.rig.to_model;
    to_model.rotation =
        surefoot::rotation_about({0, 1, 0}, -glm::degrees(std::atan2(heading.x, heading.z))) *
        to_model.rotation;
    const std::vector<LegFrame> frames = leg_frames(walk);
    glm::vec3 centre(0.0F);
    float lowest = 1e9F;
    surefoot::ClipPose pose(walk.rig);
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        centre += frames[frame].hips / static_cast<float>(frames.size());
        pose.sample(walk.clip, static_cast<double>(frame) / cycle_frame_rate);
        for (const surefoot::Foot& foot : walk.feet) {
            lowest = std::min(lowest, pose.joint_position(foot.joint).y);
        }
    }
    constexpr float joint_above_sole = 0.02F;
    to_model.translation -= glm::vec3(centre.x, lowest - joint_above_sole, centre.z);
}

/// On a treadmill the hips stay put, and the ground's speed shows in the feet that move back.
inline float treadmill_speed(const std::vector<LegFrame>& frames, const StrideFrames& stride) {
    std::vector<float> speeds;
    for (std::size_t at = stride.first; at < stride.last; ++at) {
        const std::size_t lower = frames[at].feet[0].y < frames[at].feet[1].y ? 0 : 1;
        speeds.push_back((frames[at].feet[lower].z - frames[at + 1].feet[lower].z) *
                         static_cast<float>(cycle_frame_rate));
    }
    std::sort(speeds.begin(), speeds.end());
    return speeds[speeds.size() * 2 / 3];
}

inline surefoot::Result<WalkCycle> cut_cycle(surefoot::Rig rig, surefoot::Clip clip) {
    WalkCycle walk{std::move(rig), std::move(clip), 0.0F, {}};
    const auto feet = surefoot::humanoid_feet(surefoot::ClipPose(walk.rig));
    if (!feet) {
        return feet.problems();
    }
    walk.feet = *feet;
    const std::vector<LegFrame> frames = leg_frames(walk);
    const std::optional<StrideFrames> stride = best_stride(frames);
    if (!stride) {
        return surefoot::Problem{
            .cause = "no walk in it: it needs a whole stride, with a step of each foot"};
    }
    walk.clip.frame_rate = cycle_frame_rate;
    walk.clip.duration = static_cast<double>(stride->last - stride->first) / cycle_frame_rate;
    const auto close_vector = [](const glm::vec3& value, const glm::vec3& start,
                                 const glm::vec3& end,
                                 float share) { return value + (start - end) * share; };
    loop_tracks(walk.clip.translations, *stride, close_vector);
    loop_tracks(walk.clip.scales, *stride, close_vector);
    loop_tracks(
        walk.clip.rotations, *stride,
        [](const glm::quat& value, const glm::quat& start, const glm::quat& end, float share) {
            return glm::slerp(end, start, share) * glm::conjugate(end) * value;
        });
    const glm::vec3 travel =
        (frames[stride->last].hips - frames[stride->first].hips) * glm::vec3(1, 0, 1);
    walk.speed = glm::length(travel) / static_cast<float>(walk.clip.duration);
    const bool on_treadmill = walk.speed < treadmill_speed(frames, *stride) / 2.0F;
    walk.speed = on_treadmill ? treadmill_speed(frames, *stride) : walk.speed;
    if (!(walk.speed > 0.1F && walk.speed < 15.0F)) {
        return surefoot::Problem{
            .cause = "no walk in it: the feet move, but not at a walking or running pace"};
    }
    glm::vec3 facing(0.0F);
    for (std::size_t at = stride->first; at < stride->last; ++at) {
        facing += frames[at].forward;
    }
    stand_at_origin(walk, on_treadmill ? facing : travel);
    return walk;
}

}  // namespace walkabout
