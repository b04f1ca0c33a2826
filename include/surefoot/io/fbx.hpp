#pragma once
// Reads FBX. Needs Assimp: link `surefoot::fbx`.

#include <surefoot/io/detail/scene_file.hpp>

#include <assimp/config.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace surefoot {
namespace detail {

inline glm::mat4 from_assimp(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2,
            m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

inline glm::vec3 from_assimp(const aiVector3D& v) {
    return {v.x, v.y, v.z};
}

inline glm::quat from_assimp(const aiQuaternion& q) {
    return make_quat(static_cast<float>(q.w), {q.x, q.y, q.z});
}

/// Which type Assimp gives a setting depends on its version.
inline double fbx_setting(const aiScene& scene, const char* key, double fallback) {
    double result = fallback;
    const auto take = [&](auto value) {
        if (scene.mMetaData != nullptr && scene.mMetaData->Get(key, value)) {
            result = static_cast<double>(value);
        }
    };
    take(0.0F);
    take(0.0);
    take(std::int32_t{0});
    return result;
}

/// A mesh without bones follows `holder`.
inline SkinnedMesh fbx_mesh(const aiMesh& source, JointId holder, const Rig& rig) {
    SkinnedMesh mesh;
    for (const aiVector3D& position : std::span(source.mVertices, source.mNumVertices)) {
        mesh.vertices.push_back({.position = from_assimp(position),
                                 .weights = {source.HasBones() ? 0.0F : 1.0F, 0.0F, 0.0F, 0.0F}});
    }
    for (const aiBone* bone : std::span(source.mBones, source.mNumBones)) {
        const std::size_t count = bone->mWeights == nullptr ? 0 : bone->mNumWeights;
        for (const aiVertexWeight& weight : std::span(bone->mWeights, count)) {
            if (weight.mVertexId < mesh.vertices.size()) {
                add_weight(mesh.vertices[weight.mVertexId], mesh.bones.size(),
                           static_cast<float>(weight.mWeight));
            }
        }
        mesh.bones.push_back(
            {find_joint(rig, bone->mName.C_Str()), from_assimp(bone->mOffsetMatrix)});
    }
    if (!source.HasBones()) {
        mesh.bones.push_back({.joint = holder});
    }
    normalise_weights(mesh.vertices);
    return mesh;
}

/// Nothing if there are too many joints.
inline std::optional<Rig> fbx_rig(const aiScene& scene) {
    Rig rig;
    std::vector<const aiNode*> nodes;
    std::vector<std::pair<const aiNode*, JointId>> waiting{{scene.mRootNode, JointId::none}};
    while (!waiting.empty()) {
        const auto [node, parent] = waiting.back();
        waiting.pop_back();
        if (nodes.size() == most_joints) {
            return std::nullopt;
        }
        for (unsigned i = node->mNumChildren; i-- > 0;) {
            waiting.emplace_back(node->mChildren[i], joint_at(nodes.size()));
        }
        nodes.push_back(node);
        rig.joints.push_back(
            {node->mName.C_Str(), parent, decomposed(from_assimp(node->mTransformation))});
    }
    rig.joints.front().rest = {};  // where newer versions of Assimp put their own conversion
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const unsigned mesh : std::span(nodes[i]->mMeshes, nodes[i]->mNumMeshes)) {
            rig.meshes.push_back(fbx_mesh(*scene.mMeshes[mesh], joint_at(i), rig));
        }
    }
    return rig;
}

inline Clip fbx_clip(const aiAnimation& animation, const Rig& rig) {
    Clip clip{.name = animation.mName.C_Str()};
    const double ticks = animation.mTicksPerSecond > 0.0 ? animation.mTicksPerSecond : 30.0;
    for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
        const JointId joint = find_joint(rig, channel->mNodeName.C_Str());
        const auto add = [&](auto& tracks, const auto* keys, unsigned count) {
            if (joint != JointId::none && count > 0) {
                tracks.push_back({.joint = joint});
                for (unsigned i = 0; i < count; ++i) {
                    tracks.back().times.push_back(keys[i].mTime / ticks);
                    tracks.back().values.push_back(from_assimp(keys[i].mValue));
                }
            }
        };
        add(clip.translations, channel->mPositionKeys, channel->mNumPositionKeys);
        add(clip.rotations, channel->mRotationKeys, channel->mNumRotationKeys);
        add(clip.scales, channel->mScalingKeys, channel->mNumScalingKeys);
    }
    clip.duration = time_of_last_key(clip);
    // Assimp counts ticks in the file's frames, or in seconds where the file gives no rate.
    clip.frame_rate = ticks >= 10.0 && ticks <= 1000.0 ? ticks : frame_rate_of(clip);
    return clip;
}

inline Result<ClipFile> fbx_from(std::string bytes, const ClipFileOptions& options,
                                 const std::filesystem::path& path) {
    const auto failure = [&](const std::string& cause) {
        return Problem{.file = text_of(path), .cause = cause};
    };
    if (bytes.empty()) {
        return failure("the file is empty");
    }
    bytes = bytes.starts_with("Kaydara") ? std::move(bytes) : decode_text(std::move(bytes));
    Assimp::Importer importer;
    // With pivots kept as nodes of their own, Assimp 5.2 applies them twice in animations.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_MATERIALS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "fbx");
    if (scene == nullptr || scene->mRootNode == nullptr) {
        return failure("not valid FBX: " + one_line(importer.GetErrorString()));
    }
    std::optional<Rig> rig = fbx_rig(*scene);
    if (!rig) {
        return failure(too_many_joints());
    }
    const double axis = fbx_setting(*scene, "UpAxis", 1.0);
    const int downwards = fbx_setting(*scene, "UpAxisSign", 1.0) < 0.0 ? 3 : 0;
    ClipFile file{
        .rig = std::move(*rig),
        .metres_per_unit = static_cast<float>(fbx_setting(*scene, "UnitScaleFactor", 1.0) / 100.0),
        .up = static_cast<UpAxis>(static_cast<int>(clamped(axis, 0.0, 2.0)) + downwards)};
    for (const aiAnimation* animation : std::span(scene->mAnimations, scene->mNumAnimations)) {
        file.clips.push_back(fbx_clip(*animation, file.rig));
    }
    return finished_scene(std::move(file), bytes.size(), options, text_of(path));
}

}  // namespace detail

/// Every node becomes a joint.
inline Result<ClipFile> parse_fbx(std::string_view bytes, const ClipFileOptions& options = {}) {
    return detail::parse_clip_file(bytes, options, detail::fbx_from);
}

/// Reads a binary or text FBX file. Every node becomes a joint.
inline Result<ClipFile> read_fbx(const std::filesystem::path& path,
                                 const ClipFileOptions& options = {}) {
    return detail::read_clip_file(path, options, detail::fbx_from);
}

}  // namespace surefoot
