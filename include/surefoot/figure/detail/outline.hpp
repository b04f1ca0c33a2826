#pragma once
// A few points that stand for a figure's skin.

#include <surefoot/figure/figure.hpp>

namespace surefoot::detail::figures {

/// For each joint, the vertices that lie furthest along the axes and the diagonals, at rest.
inline std::vector<SkinPoint> outline_of(const Rig& rig) {
    const std::array<glm::vec3, 7> axes{
        {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1}}};
    using Extremes = std::array<glm::vec3, 14>;
    const JointMatrices rest = matrices_of(ClipPose(rig));
    std::vector<std::optional<Extremes>> all(rig.joints.size());
    for (const SkinnedMesh& mesh : rig.meshes) {
        for (const SkinVertex& vertex : mesh.vertices) {
            const auto heaviest = static_cast<std::size_t>(
                std::max_element(vertex.weights.begin(), vertex.weights.end()) -
                vertex.weights.begin());
            const glm::vec3 point = skinned(mesh, vertex, rest);
            std::optional<Extremes>& own = all[index_of(mesh.bones[vertex.bones[heaviest]].joint)];
            if (!own) {
                own.emplace().fill(point);
            }
            for (std::size_t i = 0; i < own->size(); ++i) {
                const float further = glm::dot(point - (*own)[i], axes[i / 2]);
                (*own)[i] = (i % 2 == 0 ? further : -further) > 0.0F ? point : (*own)[i];
            }
        }
    }
    std::vector<SkinPoint> outline;
    for (std::size_t joint = 0; joint < all.size(); ++joint) {
        if (const std::optional<Extremes>& own = all[joint]) {
            const glm::mat4 to_joint = glm::inverse(rest[joint]);
            for (const glm::vec3& point : *own) {
                // A joint that is scaled to nothing has no space of its own.
                if (const glm::vec3 local(to_joint * glm::vec4(point, 1.0F)); is_finite(local)) {
                    outline.push_back({joint_at(joint), local});
                }
            }
        }
    }
    return outline;
}

}  // namespace surefoot::detail::figures
