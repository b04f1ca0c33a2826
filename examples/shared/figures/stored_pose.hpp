#pragma once
// Poses for the benchmarks of foot placement.

#include "figure.hpp"

#include <surefoot/foot_placement.hpp>

namespace surefoot::bench {

/// An engine's animator has its joints ready, so reading them costs next to nothing.
struct StoredPose {
    [[nodiscard]] glm::vec3 joint_position(JointId joint) const {
        return joints[static_cast<std::size_t>(joint)].translation;
    }
    [[nodiscard]] glm::quat joint_rotation(JointId joint) const {
        return joints[static_cast<std::size_t>(joint)].rotation;
    }
    [[nodiscard]] std::span<const PlayingClip> playing_clips() const { return playing; }

    std::vector<JointTransform> joints;
    std::array<PlayingClip, 1> playing;
    std::array<float, 2> contacts;
};

/// A figure with two legs plays its first cycle, and gets `advance` seconds further in each frame.
inline std::vector<StoredPose> poses_of(const footwork::Figure& figure, std::size_t frames,
                                        double advance) {
    const surefoot::FigureCycle& cycle = figure.cycles[0];
    std::vector<StoredPose> poses(frames);
    ClipPose pose(figure.rig);
    for (std::size_t i = 0; i < frames; ++i) {
        const double start = static_cast<double>(i) * advance;
        pose.sample(cycle.clip, std::fmod(start + advance, cycle.clip.duration));
        for (std::size_t joint = 0; joint < pose.joint_count(); ++joint) {
            poses[i].joints.push_back({pose.joint_position(static_cast<JointId>(joint)),
                                       pose.joint_rotation(static_cast<JointId>(joint))});
        }
        poses[i].playing = {{{&cycle.steps, start, advance}}};
        poses[i].contacts = {contact_weight(poses[i].playing, 0),
                             contact_weight(poses[i].playing, 1)};
    }
    return poses;
}

}  // namespace surefoot::bench
