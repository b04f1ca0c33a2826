#pragma once
// The C API's rig, and its bake.

#include <surefoot/baker/bake.hpp>
#include <surefoot/c/detail/steps.hpp>
#include <surefoot/io/detail/scene_file.hpp>
#include <surefoot/io/settings_json.hpp>

/// @cond
struct SurefootRig {
    surefoot::Rig rig;
    /// For each joint, as the rig's own transforms give it.
    std::vector<glm::mat4> rest{};
    std::vector<surefoot::Clip> clips{};
};
/// @endcond

namespace surefoot::detail::c_api {

inline constexpr std::size_t floats_in_matrix = 16;

/// Each joint's transform in its parent's space. Shear is lost, so each is taken from where the
/// transforms above it put the parent, and every joint ends up where it was given. `model` gets
/// those places.
inline std::vector<JointTransform> local_pose(const Rig& rig, std::span<const float> matrices,
                                              std::vector<glm::mat4>& model) {
    constexpr float least_scale = 1e-4F;  // animators hide a part by scaling it to nothing
    std::vector<JointTransform> locals;
    model.clear();
    for (const Joint& joint : rig.joints) {
        glm::mat4 given(1.0F);
        for (glm::length_t i = 0; i < 16; ++i) {
            given[i / 4][i % 4] =
                matrices[locals.size() * floats_in_matrix + static_cast<std::size_t>(i)];
        }
        const glm::mat4 parent =
            joint.parent == JointId::none ? glm::mat4(1.0F) : model[index_of(joint.parent)];
        JointTransform local = decomposed(glm::inverse(parent) * given);
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            local.scale[axis] =
                std::abs(local.scale[axis]) < least_scale ? least_scale : local.scale[axis];
        }
        locals.push_back(local);
        model.push_back(parent * matrix_of(local));
    }
    return locals;
}

inline SurefootRig rig_of(const SurefootRigInfo& info) {
    const std::size_t count = info.joint_count;
    demand(count >= 1 && count <= most_joints, "joint_count", "must be from 1 to 4096");
    demand(is_finite(info.metres_per_unit) && info.metres_per_unit > 0.0F, "metres_per_unit",
           "must be above 0");
    demand(info.up_axis >= 0 && info.up_axis <= 2, "up_axis", "must be 0, 1 or 2");
    const std::span names = array_of(info.names, count, "names");
    const std::span parents = array_of(info.parents, count, "parents");
    SurefootRig made{{.to_model = {.rotation = rotation_to_y_up(static_cast<UpAxis>(info.up_axis)),
                                   .scale = glm::vec3(info.metres_per_unit)}}};
    for (std::size_t i = 0; i < count; ++i) {
        demand(parents[i] >= -1 && parents[i] < static_cast<std::int32_t>(i), "a parent",
               "must be an earlier joint, or -1");
        made.rig.joints.push_back({as_utf8(&non_null(names[i], "a name")), JointId{parents[i]}});
    }
    const std::vector<JointTransform> locals =
        local_pose(made.rig, array_of(info.rest, count * floats_in_matrix, "rest"), made.rest);
    for (std::size_t i = 0; i < count; ++i) {
        made.rig.joints[i].rest = locals[i];
    }
    return made;
}

/// Every joint is one of its bones, since the caller has already said what the character is.
inline SkinnedMesh skin_of(const SurefootSkinInfo& info, const SurefootRig& rig) {
    const std::size_t count = info.vertex_count;
    demand(count > 0, "vertex_count", "is 0");
    const std::span positions = array_of(info.positions, 3 * count, "positions");
    const std::span joints = array_of(info.joints, 4 * count, "joints");
    const std::span weights = array_of(info.weights, 4 * count, "weights");
    SkinnedMesh mesh;
    for (const glm::mat4& rest : rig.rest) {
        mesh.bones.push_back({joint_at(mesh.bones.size()), glm::inverse(rest)});
    }
    for (std::size_t i = 0; i < count; ++i) {
        SkinVertex& vertex = mesh.vertices.emplace_back(
            SkinVertex{vector_of(&positions[3 * i], "positions"), {}, {}});
        for (std::size_t slot = 4 * i; slot < 4 * i + 4; ++slot) {
            const auto joint = static_cast<std::size_t>(joints[slot]);
            demand(weights[slot] <= 0.0F || joint < mesh.bones.size(), "joints",
                   "names no joint of the rig");
            add_weight(vertex, joint, weights[slot]);
        }
    }
    normalise_weights(mesh.vertices);
    return mesh;
}

inline Clip clip_of(const SurefootClipInfo& info, const Rig& rig) {
    demand(info.frame_count > 0, "frame_count", "is 0");
    demand(is_finite(info.frame_rate) && info.frame_rate >= 1e-3 && info.frame_rate <= 1e6,
           "frame_rate", "must be from 0.001 to 1000000");
    const std::size_t per_frame = rig.joints.size() * floats_in_matrix;
    const std::span poses = array_of(info.poses, info.frame_count * per_frame, "poses");
    Clip clip{as_utf8(&non_null(info.name, "name")), (info.frame_count - 1) / info.frame_rate,
              info.frame_rate};
    for (std::size_t i = 0; i < rig.joints.size(); ++i) {
        clip.translations.push_back({joint_at(i)});
        clip.rotations.push_back({joint_at(i)});
        clip.scales.push_back({joint_at(i)});
    }
    std::vector<glm::mat4> model;
    for (std::size_t frame = 0; frame < info.frame_count; ++frame) {
        const std::vector<JointTransform> locals =
            local_pose(rig, poses.subspan(frame * per_frame), model);
        for (std::size_t i = 0; i < locals.size(); ++i) {
            clip.translations[i].values.push_back(locals[i].translation);
            clip.rotations[i].values.push_back(locals[i].rotation);
            clip.scales[i].values.push_back(locals[i].scale);
        }
        for_each_track(clip, [&](auto& track) {
            track.times.push_back(static_cast<double>(frame) / info.frame_rate);
        });
    }
    return clip;
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_rig_create(const SurefootRigInfo* info, SurefootRig** rig) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootRig*& out = non_null(rig, "rig");
        out = new SurefootRig(rig_of(read(info, "info")));
    });
}

SurefootStatus surefoot_rig_add_skin(SurefootRig* rig, const SurefootSkinInfo* skin) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        non_null(rig, "rig").rig.meshes.push_back(skin_of(read(skin, "skin"), *rig));
    });
}

SurefootStatus surefoot_rig_add_clip(SurefootRig* rig, const SurefootClipInfo* clip) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        non_null(rig, "rig").clips.push_back(clip_of(read(clip, "clip"), rig->rig));
    });
}

void surefoot_rig_destroy(SurefootRig* rig) {
    delete rig;
}

SurefootStatus surefoot_bake(const SurefootRig* rig, const char* settings, SurefootSteps** steps) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const SurefootRig& source = non_null(rig, "rig");
        SurefootSteps*& out = non_null(steps, "steps");
        Names names;
        out = new_steps(bake_steps(source.rig, source.clips,
                                   settings == nullptr
                                       ? BakeSettings{}
                                       : value_of(parse_settings<BakeSettings>(settings, names))));
    });
}
// NOLINTEND(misc-definitions-in-headers)
