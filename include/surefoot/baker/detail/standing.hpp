#pragma once
// Finds a pose in which the character stands, and the limbs that reach the floor in it.

#include <surefoot/baker/detail/foot_names.hpp>

#include <algorithm>
#include <glm/matrix.hpp>
#include <optional>
#include <vector>

namespace surefoot::detail::baking {

/// The pose in which the skin was bound, turned by whole quarter turns to be nearest to `rest`.
inline JointMatrices bind_pose(const Rig& rig, const std::vector<Role>& roles,
                               const JointMatrices& rest) {
    std::vector<const Bone*> bones(rest.size());
    for (const SkinnedMesh& mesh : rig.meshes) {
        for (const Bone& bone : mesh.bones) {
            if (mesh.bones.size() > 1 && roles[index_of(bone.joint)] == Role::body) {
                bones[index_of(bone.joint)] = &bone;
            }
        }
    }
    JointMatrices pose = rest;
    std::optional<glm::mat4> to_model;
    for (std::size_t i = 0; i < pose.size(); ++i) {
        if (bones[i] != nullptr && !to_model) {
            to_model = rest[i] * bones[i]->inverse_bind;
            for (glm::length_t column = 0; column < 3; ++column) {
                const glm::vec3 axis((*to_model)[column]);
                const glm::vec3 size = glm::abs(axis);
                const glm::length_t main =
                    size.x > larger(size.y, size.z) ? 0 : (size.y > size.z ? 1 : 2);
                (*to_model)[column] = glm::vec4(0.0F);
                (*to_model)[column][main] = std::copysign(glm::length(axis), axis[main]);
            }
        }
        if (bones[i] != nullptr) {
            pose[i] = *to_model * glm::inverse(bones[i]->inverse_bind);
        } else if (parent_index(rig, i) < i) {
            pose[i] = pose[parent_index(rig, i)] * matrix_of(rig.joints[i].rest);
        }
    }
    return pose;
}

/// Poses from across the character's clips.
inline std::vector<JointMatrices> some_poses(const Rig& rig, const std::vector<Role>& roles,
                                             const std::vector<Clip>& clips) {
    constexpr std::size_t count = 32;
    std::vector<const Clip*> own;
    for (const Clip& clip : clips) {
        if (drives(clip, rig, roles)) {
            own.push_back(&clip);
        }
    }
    std::vector<JointMatrices> poses;
    ClipPose pose(rig);
    for (std::size_t i = 0; !own.empty() && i < count; ++i) {
        const Clip& clip = *own[i * own.size() / count];
        pose.sample(clip, clip.duration * (static_cast<double>(i * 13 % count) + 0.5) / count);
        poses.push_back(matrices_of(pose));
    }
    return poses;
}

struct Standing {
    PosedBody posed{};
    std::vector<PlacedLimb> limbs{};
    glm::vec3 facing{0.0F};
    bool is_rest_pose = false;
};

inline Standing standing_in(const Rig& rig, const std::vector<Role>& roles, JointMatrices pose) {
    Standing standing{.posed = posed_body(rig, roles, std::move(pose))};
    standing.limbs = place_limbs(rig, standing_limbs(rig, roles, standing.posed), standing.posed);
    standing.facing = name_limbs(rig, standing.limbs, standing.posed);
    return standing;
}

/// The rest pose of motion capture may lie on its side, or be all in one line.
inline bool agrees_with(const Standing& rest, const PosedBody& posed) {
    constexpr float least_height = 0.6F;  // of the posed body's
    constexpr float highest_foot = 0.5F;  // body heights
    return rest.posed.height > least_height * posed.height &&
           std::all_of(rest.limbs.begin(), rest.limbs.end(), [&](const PlacedLimb& foot) {
               return posed.level(foot.limb.tip) < highest_foot;
           });
}

/// The rest pose, unless the bind pose stands on more feet. Failing both, the pose from the clips
/// that stands on the usual number.
inline Standing find_standing(const Rig& rig, const std::vector<Role>& roles,
                              const std::vector<Clip>& clips) {
    Standing best = standing_in(rig, roles, matrices_of(ClipPose(rig)));
    best.is_rest_pose = true;
    if (best.posed.has_skin) {
        Standing bound = standing_in(rig, roles, bind_pose(rig, roles, best.posed.matrices));
        if (bound.limbs.size() > best.limbs.size()) {
            best = std::move(bound);
        }
        if (best.limbs.size() >= 2) {
            return best;
        }
    }
    const std::vector<JointMatrices> poses = some_poses(rig, roles, clips);
    const auto agrees = [&](const JointMatrices& pose) {
        return agrees_with(best, posed_body(rig, roles, pose));
    };
    if (best.limbs.size() >= 2 && std::count_if(poses.begin(), poses.end(), agrees) >= 4) {
        return best;
    }
    std::vector<std::size_t> counts;
    counts.reserve(poses.size());
    for (const JointMatrices& pose : poses) {
        counts.push_back(standing_in(rig, roles, pose).limbs.size());
    }
    const auto votes = [&](std::size_t feet) {
        return feet < 2 ? 0 : std::count(counts.begin(), counts.end(), feet);
    };
    const auto usual = std::max_element(counts.begin(), counts.end(),
                                        [&](auto a, auto b) { return votes(a) < votes(b); });
    if (usual == counts.end() || *usual < 2) {
        return best;
    }
    return standing_in(rig, roles, poses[static_cast<std::size_t>(usual - counts.begin())]);
}

}  // namespace surefoot::detail::baking
