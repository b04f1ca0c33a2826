#include "formats.hpp"

#include <surefoot/io/bvh.hpp>
#ifdef SUREFOOT_BAKE_GLTF
#include <surefoot/io/gltf.hpp>
#endif
#ifdef SUREFOOT_BAKE_FBX
#include <surefoot/io/fbx.hpp>
#endif

#include <array>
#include <fstream>

namespace bake {
namespace {

using namespace surefoot;
using Reader = Result<ClipFile> (*)(const std::filesystem::path&, const ClipFileOptions&);

#ifdef SUREFOOT_BAKE_GLTF
constexpr Reader gltf_reader = read_gltf;
#else
constexpr Reader gltf_reader = nullptr;
#endif
#ifdef SUREFOOT_BAKE_FBX
constexpr Reader fbx_reader = read_fbx;
#else
constexpr Reader fbx_reader = nullptr;
#endif

struct Support {
    Format format = Format::unknown;
    const char* name = "";
    Reader read = nullptr;
    const char* needs = "";
};

constexpr std::array<Support, 3> supported{{
    {Format::bvh, "BVH", read_bvh},
    {Format::gltf, "glTF and GLB", gltf_reader, "tinygltf (libtinygltf-dev)"},
    {Format::fbx, "FBX", fbx_reader, "Assimp (libassimp-dev)"},
}};

std::string lack_of(const Support& support) {
    return std::string("cannot read ") + support.name + ": it was built without " + support.needs;
}

Format format_by_content(const std::filesystem::path& path) {
    std::error_code error;
    std::string start(256, '\0');
    if (std::filesystem::is_regular_file(path, error)) {
        std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
    }
    if (start.starts_with("Kaydara FBX") || start.starts_with("; FBX")) {
        return Format::fbx;
    }
    if (start.starts_with("glTF")) {
        return Format::gltf;
    }
    const std::string text = detail::decode_text(start);
    return detail::is_word(detail::Words(text).next(), "hierarchy") ? Format::bvh : Format::unknown;
}

}  // namespace

Format format_of(const std::filesystem::path& path) {
    const std::string ending = detail::text_of(path.extension());
    if (detail::is_word(ending, ".gltf") || detail::is_word(ending, ".glb")) {
        return Format::gltf;
    }
    if (detail::is_word(ending, ".fbx")) {
        return Format::fbx;
    }
    return detail::is_word(ending, ".bvh") ? Format::bvh : format_by_content(path);
}

Result<ClipFile> read_clips(const std::filesystem::path& path, Format format,
                            const ClipFileOptions& options) {
    for (const Support& support : supported) {
        if (support.format == format) {
            return support.read != nullptr
                       ? support.read(path, options)
                       : Problem{detail::text_of(path), "", "this program " + lack_of(support)};
        }
    }
    std::error_code error;
    if (!std::filesystem::is_regular_file(path, error)) {
        return detail::read_file(path, 0).problems();
    }
    return Problem{detail::text_of(path), "", "not a BVH, glTF, GLB or FBX file"};
}

std::string missing_formats() {
    std::string text;
    for (const Support& support : supported) {
        text += support.read == nullptr ? "This program " + lack_of(support) + ".\n" : "";
    }
    return text;
}

}  // namespace bake
