#pragma once
// Which joints of a rig are a foot's leg. It goes by the skeleton's shape and motion, not by names.

#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/core/body.hpp>
#include <surefoot/placement/detail/blend.hpp>
#include <surefoot/placement/leg.hpp>

#include <algorithm>

namespace surefoot::detail::placing {

using JointList = std::vector<JointId>;

/// A rig, with poses from its clips, or else its rest pose.
struct RigSamples {
    const Rig& rig;
    ModelAxes axes;
    std::vector<ClipPose> poses{};

    [[nodiscard]] JointId parent_of(JointId joint) const {
        return rig.joints[index_of(joint)].parent;
    }
    [[nodiscard]] float height_of(const glm::vec3& point) const { return glm::dot(point, axes.up); }

    [[nodiscard]] bool is_under(JointId joint, JointId ancestor) const {
        while (joint > ancestor) {  // parents come first
            joint = parent_of(joint);
        }
        return joint == ancestor;
    }

    [[nodiscard]] JointList subtree_of(JointId root) const {
        JointList joints;
        for (std::size_t i = index_of(root); i < rig.joints.size(); ++i) {
            if (is_under(joint_at(i), root)) {
                joints.push_back(joint_at(i));
            }
        }
        return joints;
    }

    /// A pose in which these joints are down together. The very lowest may be a slip of the
    /// animator's, so it is a little above that.
    [[nodiscard]] const ClipPose& standing_pose(const JointList& joints) const {
        constexpr std::size_t percentile = 8;
        std::vector<std::pair<float, std::size_t>> heights;
        for (const ClipPose& pose : poses) {
            float sum = 0.0F;
            for (const JointId joint : joints) {
                sum += height_of(pose.joint_position(joint));
            }
            heights.emplace_back(sum, heights.size());
        }
        std::sort(heights.begin(), heights.end());
        return poses[heights[heights.size() * percentile / 100].second];
    }

    /// From the top down to `end`: the joints that no other of `ends` hangs from.
    [[nodiscard]] JointList own_chain(JointId end, const JointList& ends) const {
        JointList chain{end};
        for (JointId joint = parent_of(end); joint != JointId::none; joint = parent_of(joint)) {
            const auto shares = [&](JointId other) {
                return other != JointId::none && !is_under(other, end) && !is_under(end, other) &&
                       is_under(other, joint);
            };
            if (std::any_of(ends.begin(), ends.end(), shares)) {
                break;
            }
            chain.insert(chain.begin(), joint);
        }
        return chain;
    }

    /// The distance from `a` to `b`, plus much more for how `b` wanders as seen from `a`.
    [[nodiscard]] float looseness(JointId a, JointId b) const {
        constexpr float wander_weight = 8.0F;
        const auto seen = [&](const ClipPose& pose) {
            return rotated(inverse_of(pose.joint_rotation(a)),
                           pose.joint_position(b) - pose.joint_position(a));
        };
        const float share = 1.0F / static_cast<float>(poses.size());
        glm::vec3 mean(0.0F);
        for (const ClipPose& pose : poses) {
            mean += seen(pose) * share;
        }
        float wander = 0.0F;
        for (const ClipPose& pose : poses) {
            wander += length_of(seen(pose) - mean) * share;
        }
        return length_of(mean) + wander_weight * wander;
    }
};

inline float length_of_chain(const JointList& chain, const ClipPose& pose) {
    float length = 0.0F;
    for (std::size_t i = 1; i < chain.size(); ++i) {
        length += length_of(pose.joint_position(chain[i]) - pose.joint_position(chain[i - 1]));
    }
    return length;
}

/// How far the highest joint of a chain is above its last.
inline float rise_of_chain(const RigSamples& samples, const JointList& chain,
                           const ClipPose& pose) {
    float rise = 0.0F;
    for (const JointId joint : chain) {
        rise = larger(rise, samples.height_of(pose.joint_position(joint) -
                                              pose.joint_position(chain.back())));
    }
    return rise;
}

/// For a foot that hangs from the root: the bone that reaches down to it, or none.
inline JointId bone_reaching(const RigSamples& samples, JointId foot, const JointList& feet_roots) {
    const ClipPose& pose = samples.standing_pose({foot});
    JointId best = JointId::none;
    float least = 0.0F;
    for (std::size_t i = 0; i < samples.rig.joints.size(); ++i) {
        const JointId joint = joint_at(i);
        const JointId parent = samples.parent_of(joint);
        const auto holds = [&](JointId root) {
            return root != JointId::none && samples.is_under(joint, root);
        };
        if (parent == JointId::none || samples.is_under(foot, parent) ||
            std::any_of(feet_roots.begin(), feet_roots.end(), holds) ||
            samples.height_of(pose.joint_position(parent) - pose.joint_position(foot)) <= 0.0F) {
            continue;
        }
        const float looseness = samples.looseness(joint, foot);
        if (best == JointId::none || looseness < least) {
            best = joint;
            least = looseness;
        }
    }
    return best;
}

/// For a leg that ends without a foot: a skinned joint elsewhere that stays at its end, or none.
inline JointId foot_following(const RigSamples& samples, const JointList& chain) {
    constexpr float nearby = 0.35F;  // leg lengths
    const JointId tip = samples.subtree_of(chain.back()).back();
    JointId best = JointId::none;
    float least = nearby * (length_of_chain(chain, samples.poses[0]) +
                            length_of_chain({chain.back(), tip}, samples.poses[0]));
    for (const SkinnedMesh& mesh : samples.rig.meshes) {
        for (const Bone& bone : mesh.bones) {
            if (!samples.is_under(bone.joint, chain.front()) &&
                !samples.is_under(tip, bone.joint)) {
                const float looseness = samples.looseness(tip, bone.joint);
                best = looseness < least ? bone.joint : best;
                least = smaller(looseness, least);
            }
        }
    }
    return best;
}

/// The sine of the sharpest bend at `b` in any pose, with the knee's side in that pose.
inline std::pair<float, glm::vec3> sharpest_bend(const RigSamples& samples, JointId a, JointId b,
                                                 JointId c) {
    std::pair<float, glm::vec3> sharpest{0.0F, glm::vec3(0.0F)};
    for (const ClipPose& pose : samples.poses) {
        const glm::vec3 upper =
            normalize_or(pose.joint_position(b) - pose.joint_position(a), glm::vec3(0.0F));
        const glm::vec3 lower =
            normalize_or(pose.joint_position(c) - pose.joint_position(b), upper);
        const glm::vec3 side = -project_on_plane(lower, upper);
        if (!is_zero(upper) && length_of(side) > sharpest.first) {
            sharpest = {length_of(side),
                        rotated(inverse_of(pose.joint_rotation(a)), side / length_of(side))};
        }
    }
    return sharpest;
}

/// Below this sine, about 5 degrees, a joint does not count as bent.
inline constexpr float least_bend = 0.09F;

/// Cuts a chain that ends at the ankle down to two or three bones. Twist joints go, and so do the
/// short or sideways links that tie a leg to the spine.
inline JointList limb_bones(const RigSamples& samples, JointList chain, const ClipPose& pose) {
    constexpr float short_link = 0.45F;    // of the next bone
    constexpr float sideways_link = 0.8F;  // cosine
    const glm::vec3 left = glm::cross(samples.axes.up, samples.axes.forward);
    const auto bone = [&](std::size_t i) {
        return pose.joint_position(chain[i + 1]) - pose.joint_position(chain[i]);
    };
    for (std::size_t i = chain.size() - 1;
         samples.poses.size() > 1 && i-- > 1 && chain.size() > 3;) {
        if (sharpest_bend(samples, chain[i - 1], chain[i], chain[i + 1]).first < least_bend) {
            chain.erase(chain.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    const auto is_link = [&] {
        const bool splays =
            std::abs(glm::dot(bone(1), left)) > sideways_link / 2.0F * length_of(bone(1));
        return length_of(bone(0)) < short_link * length_of(bone(1)) ||
               (!splays && std::abs(glm::dot(bone(0), left)) > sideways_link * length_of(bone(0)));
    };
    while (chain.size() > 4 || (chain.size() == 4 && is_link())) {
        chain.erase(chain.begin());
    }
    chain.pop_back();
    return chain;
}

}  // namespace surefoot::detail::placing
