#pragma once
// Reads a level in either format. Link `surefoot::obj` and `surefoot::gltf`.

#include <surefoot/io/gltf_level.hpp>
#include <surefoot/io/obj_level.hpp>

namespace surefoot {

/// Reads a level from a file whose name ends in .obj, .gltf or .glb, in any case.
inline Result<LevelFile> read_level(const std::filesystem::path& path,
                                    const LevelFileOptions& options = {}) {
    const std::string ending = detail::text_of(path.extension());
    if (detail::is_word(ending, ".obj")) {
        return read_obj_level(path, options);
    }
    if (detail::is_word(ending, ".gltf") || detail::is_word(ending, ".glb")) {
        return read_gltf_level(path, options);
    }
    return Problem{.file = detail::text_of(path),
                   .cause = "a level's name must end in .obj, .gltf or .glb"};
}

}  // namespace surefoot
