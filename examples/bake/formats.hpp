#pragma once

#include <surefoot/io/clip_file.hpp>

#include <filesystem>
#include <string>

namespace bake {

enum class Format : unsigned char { unknown, bvh, gltf, fbx };

/// By the file's ending, or failing that by its first bytes.
Format format_of(const std::filesystem::path& path);

surefoot::Result<surefoot::ClipFile> read_clips(const std::filesystem::path& path, Format format,
                                                const surefoot::ClipFileOptions& options);

/// A line for each format that this build cannot read.
std::string missing_formats();

}  // namespace bake
