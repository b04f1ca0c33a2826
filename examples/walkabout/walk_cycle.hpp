#pragma once
// A walk that loops on the spot, facing +Z with its soles at 0, and the speed it stands for.

#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/feet/humanoid.hpp>

#include <algorithm>
#include <cmath>

namespace walkabout {

struct WalkCycle {
    surefoot::Rig rig;
    surefoot::Clip clip;
    /// Its root motion, in m/s along +Z.
    float speed = 0.0F;
    /// Left, then right.
    std::vector<surefoot::Foot> feet;
};

/// A stride a second at 1.4 m/s, in which each foot is down for 60% of the time.
inline WalkCycle generated_walk() {
    using surefoot::JointId;
    constexpr float stride = 1.4F;
    constexpr float stance = 0.6F;
    constexpr float half_turn = 3.14159265F;
    WalkCycle walk{.rig = {},
                   .clip = {.name = "walk", .duration = 1.0, .frame_rate = 60.0},
                   .speed = stride,
                   .feet = {}};
    walk.rig.joints = {{"Hips"},
                       {"Head", JointId{0}, {.translation = {0.0F, 0.7F, 0.0F}}},
                       {"LeftFoot", JointId{0}},
                       {"RightFoot", JointId{0}},
                       {"LeftToeBase", JointId{2}, {.translation = {0.0F, -0.06F, 0.12F}}},
                       {"RightToeBase", JointId{3}, {.translation = {0.0F, -0.06F, 0.12F}}}};
    walk.clip.translations = {{.joint = JointId{0}}, {.joint = JointId{2}}, {.joint = JointId{3}}};
    const auto ankle_at = [&](float phase, float side) {
        const float swing = std::max(phase - stance, 0.0F) / (1.0F - stance);
        const float caught_up = swing * swing * (3.0F - 2.0F * swing);
        return glm::vec3(0.1F * side, 0.08F + 0.1F * std::sin(half_turn * swing),
                         stride * (stance / 2 - phase + caught_up) - 0.06F);
    };
    for (int frame = 0; frame <= 60; ++frame) {
        const float phase = static_cast<float>(frame % 60) / 60.0F;
        const glm::vec3 hips(0.0F, 0.93F - 0.02F * std::cos(4.0F * half_turn * phase), 0.0F);
        const std::array<glm::vec3, 3> values{
            hips, ankle_at(phase, 1.0F) - hips,
            ankle_at(std::fmod(phase + 0.5F, 1.0F), -1.0F) - hips};
        for (std::size_t i = 0; i < values.size(); ++i) {
            surefoot::Track<glm::vec3>& track = walk.clip.translations[i];
            track.times.push_back(frame / 60.0);
            track.values.push_back(values[i]);
            walk.rig.joints[static_cast<std::size_t>(track.joint)].rest.translation =
                track.values.front();
        }
    }
    walk.feet = *surefoot::humanoid_feet(surefoot::ClipPose(walk.rig));
    return walk;
}

/// What an animator would mark in the cycle by eye.
struct CycleMarks {
    /// The seconds at which each foot comes down.
    std::vector<double> plants;
    /// A foot's joint is below this height while it is down, in metres.
    float down_below = 0.0F;
    /// The highest joint.
    surefoot::JointId head{};
};

inline CycleMarks mark_cycle(const WalkCycle& walk) {
    constexpr std::size_t samples = 120;
    surefoot::ClipPose pose(walk.rig);
    const auto time_of = [&](std::size_t sample) {
        return walk.clip.duration * static_cast<double>(sample % samples) / samples;
    };
    CycleMarks marks;
    std::vector<std::vector<float>> heights(walk.feet.size());
    for (std::size_t sample = 0; sample < samples; ++sample) {
        pose.sample(walk.clip, time_of(sample));
        for (std::size_t foot = 0; foot < heights.size(); ++foot) {
            heights[foot].push_back(pose.joint_position(walk.feet[foot].joint).y);
        }
    }
    for (const std::vector<float>& foot : heights) {
        const auto [low, high] = std::minmax_element(foot.begin(), foot.end());
        marks.down_below = std::max(marks.down_below, *low + 0.25F * (*high - *low));
    }
    // A plant begins a foot's longest spell down. Toes also dip in mid-swing.
    for (const std::vector<float>& foot : heights) {
        std::pair<std::size_t, std::size_t> longest;
        for (std::size_t start = 0; start < samples; ++start) {
            std::size_t length = 0;
            while (length < samples && foot[(start + length) % samples] < marks.down_below) {
                ++length;
            }
            longest = std::max(longest, {length, start});
        }
        marks.plants.push_back(time_of(longest.second));
    }
    for (std::int32_t joint = 0; joint < static_cast<std::int32_t>(pose.joint_count()); ++joint) {
        if (pose.joint_position(surefoot::JointId{joint}).y > pose.joint_position(marks.head).y) {
            marks.head = surefoot::JointId{joint};
        }
    }
    return marks;
}

}  // namespace walkabout
