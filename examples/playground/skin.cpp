#include "skin.hpp"

#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <stb_image.h>
#include <assimp/Importer.hpp>

#include <map>
#include <memory>

namespace playground {
namespace {

/// A material's colour, with its texture if that can be read.
class Paint {
public:
    Paint(const aiScene& scene, const aiMaterial& material, const std::filesystem::path& folder) {
        aiColor3D linear(0.6F);
        material.Get(AI_MATKEY_COLOR_DIFFUSE, linear);
        color_ = glm::pow(glm::clamp(glm::vec3(linear.r, linear.g, linear.b), 0.01F, 1.0F),
                          glm::vec3(1 / 2.2F));
        aiString name;
        if (material.GetTexture(aiTextureType_DIFFUSE, 0, &name) != aiReturn_SUCCESS) {
            return;
        }
        int channels = 0;
        if (const aiTexture* own = scene.GetEmbeddedTexture(name.C_Str()); own == nullptr) {
            pixels_.reset(stbi_load((folder / name.C_Str()).string().c_str(), &size_.x, &size_.y,
                                    &channels, 3));
        } else if (own->mHeight == 0) {  // the bytes of an image file
            pixels_.reset(stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(own->pcData),
                                                static_cast<int>(own->mWidth), &size_.x, &size_.y,
                                                &channels, 3));
        }
    }

    /// One colour for the whole face, from its middle.
    [[nodiscard]] glm::vec3 color_of(const aiMesh& mesh, const aiFace& face) const {
        if (!pixels_ || !mesh.HasTextureCoords(0)) {
            return color_;
        }
        glm::vec2 uv(0.0F);
        for (unsigned i = 0; i < 3; ++i) {
            const aiVector3D& corner = mesh.mTextureCoords[0][face.mIndices[i]];
            uv += glm::vec2(corner.x, 1.0F - corner.y) / 3.0F;
        }
        if (!std::isfinite(uv.x + uv.y)) {
            return color_;
        }
        const glm::ivec2 at = glm::min(glm::ivec2(glm::fract(uv) * glm::vec2(size_)), size_ - 1);
        const stbi_uc* pixel = pixels_.get() + 3 * (std::ptrdiff_t{at.y} * size_.x + at.x);
        return color_ * glm::vec3(pixel[0], pixel[1], pixel[2]) / 255.0F;
    }

private:
    glm::vec3 color_{1.0F};
    glm::ivec2 size_{0};
    std::unique_ptr<stbi_uc, void (*)(void*)> pixels_{nullptr, stbi_image_free};
};

using VertexIndex = std::map<std::array<float, 3>, std::uint32_t>;

/// Both readers keep the file's own positions, so those tell which vertex is which. Nothing if the
/// part is not of this mesh.
std::vector<SkinFace> faces_of(const aiMesh& part, const Paint& paint, const VertexIndex& index) {
    std::vector<SkinFace> faces;
    for (unsigned i = 0; i < part.mNumFaces; ++i) {
        const aiFace& face = part.mFaces[i];
        if (face.mNumIndices != 3) {
            continue;
        }
        faces.push_back({.color = paint.color_of(part, face)});
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const aiVector3D& at = part.mVertices[face.mIndices[corner]];
            const auto found = index.find({at.x, at.y, at.z});
            if (found == index.end()) {
                return {};
            }
            faces.back().corners[corner] = found->second;
        }
    }
    return faces;
}

}  // namespace

Skin read_skin(const std::filesystem::path& path, const surefoot::Rig& rig) {
    Assimp::Importer importer;
    const aiScene* scene =
        rig.meshes.empty() ? nullptr : importer.ReadFile(path.string(), aiProcess_Triangulate);
    if (scene == nullptr) {
        return {};
    }
    std::vector<Paint> paints;
    for (unsigned i = 0; i < scene->mNumMaterials; ++i) {
        paints.emplace_back(*scene, *scene->mMaterials[i], path.parent_path());
    }
    Skin skin;
    bool has_faces = false;
    for (const surefoot::SkinnedMesh& mesh : rig.meshes) {
        VertexIndex index;
        for (std::uint32_t i = 0; i < mesh.vertices.size(); ++i) {
            const glm::vec3& at = mesh.vertices[i].position;
            index.emplace(std::array{at.x, at.y, at.z}, i);
        }
        std::vector<SkinFace>& all = skin.emplace_back();
        for (unsigned i = 0; i < scene->mNumMeshes; ++i) {
            const aiMesh& part = *scene->mMeshes[i];
            const std::vector<SkinFace> faces =
                faces_of(part, paints.at(part.mMaterialIndex), index);
            all.insert(all.end(), faces.begin(), faces.end());
        }
        has_faces = has_faces || !all.empty();
    }
    return has_faces ? skin : Skin{};
}

}  // namespace playground
