#pragma once
// A BVH file states neither its unit nor its up axis. Both are inferred from its poses.

#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/io/clip_file.hpp>

#include <array>
#include <vector>

namespace surefoot::detail {

/// The box around the joints, at even times across the clip.
inline std::vector<Bounds> pose_bounds(const Rig& rig, const Clip& clip) {
    constexpr int count = 16;
    std::vector<Bounds> boxes;
    ClipPose pose(rig);
    for (int i = 0; i < count; ++i) {
        pose.sample(clip, clip.duration * (i + 0.5) / count);
        // A root that stays behind at the origin is no part of the body.
        const glm::dvec3 last(pose.joint_position(joint_at(rig.joints.size() - 1)));
        Bounds box{last, last};
        for (std::size_t joint = 1; joint < rig.joints.size(); ++joint) {
            const glm::dvec3 position(pose.joint_position(joint_at(joint)));
            box = merged(box, {position, position});
        }
        boxes.push_back(box);
    }
    return boxes;
}

/// Up is the axis along which the body stands on zero and is longest. Y, then Z, wins a tie.
inline UpAxis infer_up(const std::vector<Bounds>& boxes) {
    constexpr std::array<double, 3> custom{0.0, 0.25, 0.1};
    std::array<double, 3> scores{};
    for (const Bounds& box : boxes) {
        const glm::dvec3 extent = box.high - box.low;
        const double size = larger(larger(extent.x, extent.y), larger(extent.z, 1e-30));
        for (std::size_t i = 0; i < scores.size(); ++i) {
            const auto axis = static_cast<glm::length_t>(i);
            const bool on_zero = std::abs(box.low[axis]) < 0.1 * size;
            scores[i] += custom[i] + extent[axis] / size + (on_zero ? 0.75 : 0.0);
        }
    }
    if (scores[0] > larger(scores[1], scores[2])) {
        return UpAxis::x;
    }
    return scores[2] > scores[1] ? UpAxis::z : UpAxis::y;
}

/// The usual unit that makes the body the size of a person, else the one that makes it 1.7 m.
inline float infer_metres_per_unit(const std::vector<Bounds>& boxes, UpAxis up) {
    const auto axis = static_cast<glm::length_t>(static_cast<int>(up) % 3);
    double height = 0.0;
    for (const Bounds& box : boxes) {
        height = larger(height, box.high[axis] - box.low[axis]);
    }
    for (const double unit : {1.0, 0.01, 0.001, 0.0254}) {
        if (height * unit >= 1.0 && height * unit <= 2.5) {
            return static_cast<float>(unit);
        }
    }
    return height > 1e-9 && height < 1e12 ? static_cast<float>(1.7 / height) : 1.0F;
}

}  // namespace surefoot::detail
