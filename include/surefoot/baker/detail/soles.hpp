#pragma once
// Finds a pose in which the character stands, its feet in that pose, and the points to track on
// each.

#include <surefoot/baker/bake_settings.hpp>
#include <surefoot/baker/detail/foot_names.hpp>

#include <glm/matrix.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace surefoot::detail::baking {

inline constexpr std::size_t most_sole_points = 40;

struct SolePoint {
    JointId joint = JointId::none;
    /// In the joint's space.
    glm::vec3 position{0.0F};
};

struct Sole {
    std::string name{};
    JointId joint = JointId::none;
    std::vector<SolePoint> points{};
    /// The one point that the live detector watches.
    SolePoint toe{};
};

/// What the search for contacts needs to know of a character.
struct Anatomy {
    std::vector<Role> roles{};
    std::vector<Sole> soles{};
    /// The joints that give the body its shape, by which poses are compared.
    std::vector<JointId> shape{};
    /// Metres, standing.
    float height = 0.0F;
    /// Whether the soles are points of the skin, not joints.
    bool has_skin = false;
    /// The floor that the skin was modelled on, in body heights, if that is known.
    std::optional<float> floor{};
    /// Level and of unit length, or zero when unknown.
    glm::vec3 facing{0.0F};
};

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
    return rest.posed.height > 0.6F * posed.height &&
           std::all_of(rest.limbs.begin(), rest.limbs.end(),
                       [&](const PlacedLimb& foot) { return posed.level(foot.limb.tip) < 0.5F; });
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

/// The outermost points in directions spread over a sphere, from straight down upwards.
inline std::vector<BodyPoint> outermost(const std::vector<BodyPoint>& points, int directions) {
    std::vector<BodyPoint> chosen;
    for (int i = 0; i < directions && chosen.size() < most_sole_points; ++i) {
        const float y = 2.0F * static_cast<float>(i) / static_cast<float>(directions - 1) - 1.0F;
        const float golden_angle = 137.50776F * static_cast<float>(i);
        const glm::vec3 direction =
            rotated_about({std::sqrt(1.0F - y * y), y, 0.0F}, {0, 1, 0}, golden_angle);
        const BodyPoint& best =
            *std::max_element(points.begin(), points.end(), [&](const auto& a, const auto& b) {
                return glm::dot(a.position, direction) < glm::dot(b.position, direction);
            });
        if (std::none_of(chosen.begin(), chosen.end(),
                         [&](const BodyPoint& point) { return point.position == best.position; })) {
            chosen.push_back(best);
        }
    }
    return chosen;
}

/// `stands` is false for a hand, any side of which may meet the ground.
inline Sole sole_of(const Rig& rig, const PosedBody& posed, const Limb& limb, bool stands) {
    const JointSet foot = subtree_of(rig, limb.top);
    std::vector<BodyPoint> points = posed.points;
    std::erase_if(points, [&](const BodyPoint& point) { return !foot[point.joint]; });
    if (points.empty()) {
        points.push_back({limb.top, posed.position(limb.top)});
    }
    const float bottom = outermost(points, 2).front().position.y;
    if (posed.has_skin && stands) {
        std::erase_if(points, [&](const BodyPoint& point) {
            return point.position.y > bottom + 0.06F * posed.height;
        });
    }
    if (posed.has_skin || points.size() > most_sole_points) {
        points = outermost(points, stands ? 56 : 40);
    }
    const auto tracked = [&](const BodyPoint& point) {
        const glm::vec3 local =
            transformed(glm::inverse(posed.matrices[point.joint]), point.position);
        return SolePoint{joint_at(point.joint),
                         posed.has_skin && is_finite(local) ? local : glm::vec3(0.0F)};
    };
    Sole sole{.joint = joint_at(limb.tip)};
    for (const BodyPoint& point : points) {
        sole.points.push_back(tracked(point));
    }
    // With no skin the tip is an end site, which engines drop, so the foot goes by its parent.
    if (!posed.has_skin && limb.tip != limb.top) {
        sole.joint = rig.joints[limb.tip].parent;
    }
    const bool has_toe = !posed.has_skin && index_of(sole.joint) != limb.top;
    const std::size_t toe = has_toe ? index_of(sole.joint) : limb.tip;
    if (has_toe && sole.points.size() > 2) {  // toes that no one animates dig into the floor
        std::erase_if(sole.points,
                      [&](const SolePoint& p) { return index_of(p.joint) == limb.tip; });
    }
    const glm::vec3 at = posed.position(toe);
    sole.toe = tracked({toe, {at.x, posed.has_skin && stands ? bottom : at.y, at.z}});
    return sole;
}

/// A joint of a foot that was found stands for that whole foot.
inline Sole named_sole(const Rig& rig, const Standing& standing, const FootChoice& choice) {
    const std::size_t joint = index_of(find_joint(rig, choice.joint));
    const auto found = std::find_if(
        standing.limbs.begin(), standing.limbs.end(),
        [&](const PlacedLimb& foot) -> bool { return subtree_of(rig, foot.limb.top)[joint]; });
    const bool stands = found != standing.limbs.end();
    Sole sole = sole_of(rig, standing.posed, stands ? found->limb : Limb{joint, joint}, stands);
    sole.name = !choice.name.empty() ? choice.name : (stands ? found->name : choice.joint);
    sole.joint = joint_at(joint);
    return sole;
}

inline std::vector<JointId> shape_joints(const Rig& rig, const PosedBody& posed) {
    JointSet carries(rig.joints.size());
    for (const BodyPoint& point : posed.points) {
        carries[point.joint] = true;
    }
    std::vector<JointId> joints;
    for (std::size_t i = 0; i < carries.size(); ++i) {
        if (carries[i]) {
            joints.push_back(joint_at(i));
        }
    }
    return joints;
}

inline Result<Anatomy> find_anatomy(const Rig& rig, const std::vector<Clip>& clips,
                                    const BakeSettings& settings) {
    std::vector<FootChoice> choices = settings.feet;
    choices.insert(choices.end(), settings.hands.begin(), settings.hands.end());
    for (const FootChoice& choice : choices) {
        if (find_joint(rig, choice.joint) == JointId::none) {
            return Problem{.cause = "no joint is named \"" + choice.joint + '"'};
        }
    }
    if (rig.joints.empty()) {
        return Problem{.cause = "there are no joints"};
    }
    const JointId wanted = choices.empty() ? JointId::none : find_joint(rig, choices[0].joint);
    Anatomy anatomy{.roles = roles_of(rig, clips, wanted)};
    const Standing standing = find_standing(rig, anatomy.roles, clips);
    anatomy.height = standing.posed.height;
    anatomy.facing = standing.facing;
    anatomy.has_skin = standing.posed.has_skin;
    if (anatomy.has_skin && standing.is_rest_pose) {
        anatomy.floor = standing.posed.bottom / anatomy.height;
    } else if (anatomy.has_skin && std::abs(standing.posed.bottom) < 0.25F * anatomy.height) {
        anatomy.floor = 0.0F;
    }
    if (!(anatomy.height > 1e-20F && anatomy.height < infinity)) {
        return Problem{.cause = "the character has no height"};
    }
    anatomy.shape = shape_joints(rig, standing.posed);
    for (std::size_t i = 0; settings.feet.empty() && i < standing.limbs.size(); ++i) {
        anatomy.soles.push_back(sole_of(rig, standing.posed, standing.limbs[i].limb, true));
        anatomy.soles.back().name = standing.limbs[i].name;
    }
    for (const FootChoice& choice : choices) {
        Sole sole = named_sole(rig, standing, choice);
        if (std::any_of(anatomy.soles.begin(), anatomy.soles.end(),
                        [&](const Sole& other) { return other.name == sole.name; })) {
            return Problem{.cause = "two feet are named \"" + sole.name + '"'};
        }
        anatomy.soles.push_back(std::move(sole));
    }
    if (anatomy.soles.empty()) {
        return Problem{.cause = "no feet were found: name their joints, or check the up axis"};
    }
    return anatomy;
}

}  // namespace surefoot::detail::baking
