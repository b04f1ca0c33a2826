#pragma once
// Reads FBX. Needs Assimp: link `surefoot::fbx`.

#include <surefoot/io/detail/fbx_scene.hpp>
#include <surefoot/io/detail/fbx_text.hpp>

#include <assimp/config.h>
#include <assimp/scene.h>
#include <assimp/Importer.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace surefoot {
namespace detail {

inline Result<ClipFile> fbx_from(std::string bytes, const ClipFileOptions& options,
                                 const std::filesystem::path& path) {
    const auto failure = [&](const std::string& cause) {
        return Problem{.file = text_of(path), .cause = cause};
    };
    if (bytes.empty()) {
        return failure("the file is empty");
    }
    bytes = is_binary_fbx(bytes) ? std::move(bytes) : decode_text(std::move(bytes));
    hide_fbx_pivots(bytes);
    extend_fbx_takes(bytes);
    Assimp::Importer importer;
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_MATERIALS, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_TEXTURES, false);
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFileFromMemory(bytes.data(), bytes.size(), 0, "fbx");
    if (scene == nullptr || scene->mRootNode == nullptr) {
        return failure("not valid FBX: " + one_line(importer.GetErrorString()));
    }
    FbxScene converted(*scene, has_curved_fbx_keys(bytes));
    if (!converted.convert()) {
        return failure(too_many_joints());
    }
    if (count_fbx_objects(bytes, "AnimationLayer") > count_fbx_objects(bytes, "AnimationStack")) {
        converted.warnings.push_back({.cause = "its animation layers are not blended, so poses may "
                                               "be wrong. Merge the layers, or "
                                               "bake the animation when you export it",
                                      .severity = Severity::warning});
    }
    const double axis = fbx_setting(*scene, "UpAxis", 1.0);
    const int downwards = fbx_setting(*scene, "UpAxisSign", 1.0) < 0.0 ? 3 : 0;
    ClipFile& file = converted.file;
    file.metres_per_unit = static_cast<float>(fbx_setting(*scene, "UnitScaleFactor", 1.0) / 100.0);
    file.up = static_cast<UpAxis>(static_cast<int>(clamped(axis, 0.0, 2.0)) + downwards);
    return finished_scene(std::move(file), bytes.size(), options, text_of(path),
                          std::move(converted.warnings));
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
