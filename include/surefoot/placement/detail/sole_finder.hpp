#pragma once
// The heel and toe of a foot, from its skin or else from its joints.

#include <surefoot/placement/detail/leg_chain.hpp>

namespace surefoot::detail::placing {

/// In model space: the vertices that mostly follow `root` or a joint below it.
inline std::vector<glm::vec3> skin_of(const RigSamples& samples, JointId root,
                                      const ClipPose& pose) {
    const JointMatrices matrices = matrices_of(pose);
    std::vector<bool> is_own(matrices.size());
    for (const JointId joint : samples.subtree_of(root)) {
        is_own[index_of(joint)] = true;
    }
    std::vector<glm::vec3> points;
    for (const SkinnedMesh& mesh : samples.rig.meshes) {
        for (const SkinVertex& vertex : mesh.vertices) {
            float weight = 0.0F;
            for (std::size_t i = 0; i < vertex.weights.size(); ++i) {
                const bool counts =
                    vertex.weights[i] > 0.0F && is_own[index_of(mesh.bones[vertex.bones[i]].joint)];
                weight += counts ? vertex.weights[i] : 0.0F;
            }
            if (weight >= 0.5F) {
                points.push_back(skinned(mesh, vertex, matrices));
            }
        }
    }
    return points;
}

/// Without skin, the sole is on the model's ground if that is plausible, and else just under the
/// joints. A heel is added behind the ankle.
inline std::vector<glm::vec3> sole_by_joints(const RigSamples& samples, JointId root,
                                             const ClipPose& pose, float leg_length) {
    constexpr float thinnest = 0.02F;  // leg lengths, under the lowest joint
    constexpr float thickest = 0.15F;
    constexpr float heel_share = 0.3F;  // of the way from the ankle to the furthest toe
    std::vector<glm::vec3> points;
    float lowest = samples.height_of(pose.joint_position(root));
    for (const JointId joint : samples.subtree_of(root)) {
        points.push_back(pose.joint_position(joint));
        lowest = smaller(lowest, samples.height_of(points.back()));
    }
    const float bottom =
        lowest > 0.0F && lowest < thickest * leg_length ? 0.0F : lowest - thinnest * leg_length;
    points.push_back(points.front() + (points.front() - points.back()) * heel_share);
    for (glm::vec3& point : points) {
        point += samples.axes.up * (bottom - samples.height_of(point));
    }
    return points;
}

/// Those within `thickness` metres of the lowest, flattened onto its level.
inline std::vector<glm::vec3> underside(const RigSamples& samples, std::vector<glm::vec3> points,
                                        float thickness) {
    float bottom = samples.height_of(points.front());
    for (const glm::vec3& point : points) {
        bottom = smaller(bottom, samples.height_of(point));
    }
    std::erase_if(points, [&](const glm::vec3& point) {
        return samples.height_of(point) > bottom + thickness;
    });
    for (glm::vec3& point : points) {
        point += samples.axes.up * (bottom - samples.height_of(point));
    }
    return points;
}

inline glm::vec3 mean_of(const std::vector<glm::vec3>& points) {
    glm::vec3 sum(0.0F);
    for (const glm::vec3& point : points) {
        sum += point;
    }
    return sum / static_cast<float>(points.size());
}

inline glm::vec3 seen_from(const ClipPose& pose, JointId joint, const glm::vec3& point) {
    return rotated(inverse_of(pose.joint_rotation(joint)), point - pose.joint_position(joint));
}

/// A leg without a foot joint ends in the middle of its underside, or else at its last joint.
inline void find_tip(const RigSamples& samples, Leg& leg, float leg_length) {
    constexpr float thickness = 0.1F;  // leg lengths
    const JointId last = leg.bones.back();
    const JointList joints = samples.subtree_of(last);
    const ClipPose& pose = samples.standing_pose(joints);
    const std::vector<glm::vec3> skin = skin_of(samples, last, pose);
    leg.heel = leg.toe =
        seen_from(pose, last,
                  skin.empty() ? pose.joint_position(joints.back())
                               : mean_of(underside(samples, skin, thickness * leg_length)));
}

/// The underside of a foot in one pose.
inline std::vector<glm::vec3> footprint_in(const RigSamples& samples, JointId foot,
                                           const ClipPose& pose, float leg_length) {
    // How far a sole may curve up at its ends: in leg lengths, or as a share of the ankle's height.
    constexpr float thickness = 0.025F;
    constexpr float of_ankle_height = 0.2F;
    std::vector<glm::vec3> points = skin_of(samples, foot, pose);
    points = points.empty() ? sole_by_joints(samples, foot, pose, leg_length) : points;
    const float ankle_height =
        samples.height_of(pose.joint_position(foot) - underside(samples, points, 0.0F).front());
    return underside(samples, points,
                     larger(thickness * leg_length, of_ankle_height * ankle_height));
}

/// The pose in which a foot is flat: of those that stand it about as the clips do, the one with the
/// longest footprint. Models are built with flat feet, so the rest pose is favoured.
inline const ClipPose& flat_pose(const RigSamples& samples, JointId foot, const ClipPose& rest,
                                 float leg_length) {
    constexpr float alike = 0.6F;  // the cosine of 53 degrees
    constexpr float favour = 1.25F;
    constexpr std::size_t every = 3;
    const ClipPose& standing = samples.standing_pose(samples.subtree_of(foot));
    if (skin_of(samples, foot, rest).empty()) {
        return standing;
    }
    const auto up_in = [&](const ClipPose& pose) {
        return rotated(inverse_of(pose.joint_rotation(foot)), samples.axes.up);
    };
    const auto length_in = [&](const ClipPose& pose) {
        const std::vector<glm::vec3> points = footprint_in(samples, foot, pose, leg_length);
        const auto [back, front] = std::minmax_element(
            points.begin(), points.end(), [&](const glm::vec3& a, const glm::vec3& b) {
                return glm::dot(a - b, samples.axes.forward) < 0.0F;
            });
        return glm::dot(up_in(pose), up_in(standing)) > alike ? length_of(*front - *back) : -1.0F;
    };
    std::pair<float, const ClipPose*> best{favour * length_in(rest), &rest};
    const auto consider = [&](const ClipPose& pose) {
        const float length = length_in(pose);
        best = length > best.first ? std::pair(length, &pose) : best;
    };
    consider(standing);
    for (std::size_t i = 0; i < samples.poses.size(); i += every) {
        consider(samples.poses[i]);
    }
    return *best.second;
}

inline void find_sole(const RigSamples& samples, Leg& leg, float leg_length) {
    constexpr float least_toe = 0.05F;  // leg lengths: less shows no direction
    // A sole is rounded, so it leaves the ground this share of its length inside its outline.
    constexpr float rounding = 0.06F;
    const ClipPose rest(samples.rig);
    const ClipPose& pose = flat_pose(samples, leg.foot, rest, leg_length);
    const glm::vec3& up = samples.axes.up;
    const glm::vec3 ankle = pose.joint_position(leg.foot);
    const std::vector<glm::vec3> points = footprint_in(samples, leg.foot, pose, leg_length);
    const JointList joints = samples.subtree_of(leg.foot);
    glm::vec3 toes(0.0F);
    for (const JointId joint : joints) {
        toes += project_on_plane(pose.joint_position(joint) - ankle, up);
    }
    const glm::vec3 heading = normalize_on_plane(
        length_of(toes) > least_toe * leg_length ? toes : samples.axes.forward, up);
    const glm::vec3 middle = mean_of(points);
    float back = 0.0F;
    float front = 0.0F;
    for (const glm::vec3& point : points) {
        back = smaller(back, glm::dot(point - middle, heading));
        front = larger(front, glm::dot(point - middle, heading));
    }
    const float inset = rounding * (front - back);
    back += inset;
    front -= inset;
    const glm::vec3 toe = middle + heading * front;
    JointId carrier = leg.foot;
    for (const JointId joint : joints) {  // the last that is behind the tip
        const float behind = glm::dot(toe - pose.joint_position(joint), heading);
        const bool is_ahead =
            glm::dot(pose.joint_position(joint) - pose.joint_position(carrier), heading) > 0.0F;
        carrier = behind >= 0.0F && is_ahead ? joint : carrier;
    }
    leg.toe_joint = carrier != leg.foot ? carrier : JointId::none;
    leg.heel = seen_from(pose, leg.foot, middle + heading * back);
    leg.toe = seen_from(pose, carrier, toe);
    leg.left = rotated(inverse_of(pose.joint_rotation(leg.foot)), glm::cross(up, heading));
    leg.sole_length = front - back;
}

}  // namespace surefoot::detail::placing
