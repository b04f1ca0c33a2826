#pragma once
// The figures that the tools, the playground and the tests walk.

#include <surefoot/figure/figure.hpp>

namespace footwork {

using surefoot::Figure;

/// A rig and its clips, as a file has them.
struct Source {
    surefoot::Rig rig;
    std::vector<surefoot::Clip> clips;
};

inline constexpr std::size_t most_feet = surefoot::max_gait_feet;

/// These are `figure_of_clips` and `make_figure`, so that the baker is compiled only once.
surefoot::Result<Figure> figure_of(const Source& source, const std::vector<std::size_t>& gaits,
                                   const std::vector<std::size_t>& poses,
                                   std::optional<float> height);
surefoot::Result<Figure> walking_figure_of(const Source& source, std::optional<float> height);

/// A mesh's vertices in model space. `Pose` has `joint_matrix`.
template <class Pose>
std::vector<glm::vec3> skinned(const surefoot::SkinnedMesh& mesh, const Pose& pose) {
    std::vector<glm::mat4> bones;
    for (const surefoot::Bone& bone : mesh.bones) {
        bones.push_back(pose.joint_matrix(bone.joint) * bone.inverse_bind);
    }
    std::vector<glm::vec3> points;
    points.reserve(mesh.vertices.size());
    for (const surefoot::SkinVertex& vertex : mesh.vertices) {
        glm::vec4 sum(0.0F);
        for (std::size_t i = 0; i < vertex.weights.size(); ++i) {
            if (vertex.weights[i] > 0.0F) {
                sum +=
                    bones[vertex.bones[i]] * glm::vec4(vertex.position, 1.0F) * vertex.weights[i];
            }
        }
        points.emplace_back(sum);
    }
    return points;
}

/// Our own figures, made in code: a person with "idle", "walk", "run" and "sneak", and a dog with
/// "idle" and "walk".
Source mannequin();
Source dog();

}  // namespace footwork
