#pragma once
// The pose policy: what the engine's animator tells the feet. All of it is in model space, metres.

#include <surefoot/core/ids.hpp>
#include <surefoot/core/math.hpp>

#include <concepts>
#include <optional>
#include <string_view>

namespace surefoot {

/// The one thing that every pose must answer.
template <class T>
concept PoseSource = requires(const T& pose, JointId joint) {
    { pose.joint_position(joint) } -> std::convertible_to<glm::vec3>;
};

/// Lets a print face the way its foot does.
template <class T>
concept PoseWithRotations = PoseSource<T> && requires(const T& pose, JointId joint) {
    { pose.joint_rotation(joint) } -> std::convertible_to<glm::quat>;
};

/// Lets feet be found by name. Joint ids run from 0 to the count.
template <class T>
concept NamedJoints = requires(const T& skeleton, JointId joint) {
    { skeleton.joint_count() } -> std::convertible_to<std::size_t>;
    { skeleton.joint_name(joint) } -> std::convertible_to<std::string_view>;
};

/// The camera or head whose bobbing makes steps.
struct LookSource {
    glm::vec3 position{0.0F};
    /// Change it with the camera or the perspective, and the search for troughs starts afresh.
    std::uint32_t view = 0;
};

template <class T>
concept PoseWithLookSource = requires(const T& pose) {
    { pose.look_source() } -> std::convertible_to<std::optional<LookSource>>;
};

/// For characters without a skeleton, whose steps come from a timer.
struct NoPose {
    [[nodiscard]] static glm::vec3 joint_position(JointId /*joint*/) { return glm::vec3(0.0F); }
};

}  // namespace surefoot
