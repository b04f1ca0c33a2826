#pragma once
// A skeleton and its skin as plain data, which a file reader or an engine's importer fills.

#include <surefoot/core/ids.hpp>
#include <surefoot/core/math.hpp>

#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot {

/// Scales, then rotates, then translates.
struct JointTransform {
    glm::vec3 translation{0.0F};
    glm::quat rotation = detail::identity_rotation();
    glm::vec3 scale{1.0F};
};

struct Joint {
    std::string name{};
    /// An earlier joint of the rig, or none for a root.
    JointId parent = JointId::none;
    /// In the parent's space. It holds wherever a clip has no track.
    JointTransform rest{};
};

/// Ties a mesh to one joint.
struct Bone {
    JointId joint = JointId::none;
    /// From the mesh's space to the joint's.
    glm::mat4 inverse_bind{1.0F};
};

struct SkinVertex {
    /// In the mesh's space.
    glm::vec3 position{0.0F};
    /// Indices into the mesh's bones.
    std::array<std::uint16_t, 4> bones{};
    /// They add up to 1.
    std::array<float, 4> weights{1.0F, 0.0F, 0.0F, 0.0F};
};

/// A rigid mesh has a single bone.
struct SkinnedMesh {
    std::vector<Bone> bones{};
    std::vector<SkinVertex> vertices{};
};

struct Rig {
    /// Parents come before their children. A JointId is an index into this list.
    std::vector<Joint> joints{};
    /// May be empty, as it is for motion capture.
    std::vector<SkinnedMesh> meshes{};
    /// From the space of the root joints to model space, which is in metres with Y up.
    JointTransform to_model{};
};

namespace detail {

inline std::size_t index_of(JointId joint) {
    return static_cast<std::size_t>(joint);
}

inline JointId joint_at(std::size_t index) {
    return static_cast<JointId>(index);
}

inline glm::mat4 matrix_of(const JointTransform& transform) {
    const glm::quat& q = transform.rotation;
    const float two = 2.0F / (q.w * q.w + length_squared(vector_part(q)));
    const glm::vec3 a = vector_part(q) * two;
    const glm::vec4 x(1.0F - a.y * q.y - a.z * q.z, a.x * q.y + a.z * q.w, a.x * q.z - a.y * q.w,
                      0);
    const glm::vec4 y(a.x * q.y - a.z * q.w, 1.0F - a.x * q.x - a.z * q.z, a.y * q.z + a.x * q.w,
                      0);
    const glm::vec4 z(a.x * q.z + a.y * q.w, a.y * q.z - a.x * q.w, 1.0F - a.x * q.x - a.y * q.y,
                      0);
    return {x * transform.scale.x, y * transform.scale.y, z * transform.scale.z,
            glm::vec4(transform.translation, 1.0F)};
}

/// `w` is 1 for a point and 0 for a direction. Written out, since GLM's own product is several
/// times slower where it is not inlined.
inline glm::vec3 transformed(const glm::mat4& m, const glm::vec3& v, float w = 1.0F) {
    return {m[0].x * v.x + m[1].x * v.y + m[2].x * v.z + m[3].x * w,
            m[0].y * v.x + m[1].y * v.y + m[2].y * v.z + m[3].y * w,
            m[0].z * v.x + m[1].z * v.y + m[2].z * v.z + m[3].z * w};
}

/// Of two matrices with no perspective.
inline glm::mat4 affine_product(const glm::mat4& outer, const glm::mat4& inner) {
    const auto column = [&](glm::length_t i, float w) {
        return glm::vec4(transformed(outer, glm::vec3(inner[i]), w), w);
    };
    return {column(0, 0.0F), column(1, 0.0F), column(2, 0.0F), column(3, 1.0F)};
}

/// Scale, shear and mirroring are left out.
inline glm::quat rotation_of(const glm::mat4& matrix) {
    const glm::vec3 x = normalize_or(glm::vec3(matrix[0]), glm::vec3(1, 0, 0));
    const glm::vec3 y = normalize_on_plane(glm::vec3(matrix[1]), x);
    return rotation_of_axes(x, y, glm::cross(x, y));
}

}  // namespace detail

/// The first joint of that name, or none.
inline JointId find_joint(const Rig& rig, std::string_view name) {
    for (std::size_t i = 0; i < rig.joints.size(); ++i) {
        if (rig.joints[i].name == name) {
            return detail::joint_at(i);
        }
    }
    return JointId::none;
}

}  // namespace surefoot
