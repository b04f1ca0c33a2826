#pragma once
// What a figure's skin looks like. A Rig has only the vertices, so the faces and their colours are
// read with Assimp.

#include <surefoot/animation/rig.hpp>

#include <filesystem>

namespace playground {

struct SkinFace {
    /// Places in its mesh's vertices.
    std::array<std::uint32_t, 3> corners{};
    /// sRGB.
    glm::vec3 color{1.0F};
};

/// The faces of each of a rig's meshes.
using Skin = std::vector<std::vector<SkinFace>>;

/// `rig` must have been read from the same file. Empty if no face is found.
Skin read_skin(const std::filesystem::path& path, const surefoot::Rig& rig);

}  // namespace playground
