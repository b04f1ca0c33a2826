#pragma once
// The scene that the conformance kit asks its questions about.

#include <surefoot/physics/shapes.hpp>

namespace surefoot {
namespace detail {

/// Places in the scene's list.
enum class SceneBody : std::uint8_t {
    floor,
    wall,
    ramp,
    ball,
    sheet,
    trigger,
    layered,
    mover,
    count
};

inline constexpr Layer conformance_layer{3};

}  // namespace detail

/// Eight bodies, in metres with Y up. Give them their kinds and layers.
inline std::vector<BodyDefinition> conformance_scene() {
    const auto box = [](const glm::dvec3& centre, BodyKind kind, Layer layer,
                        const glm::quat& rotation) {
        return BodyDefinition{BoxShape{glm::vec3(1.0F)}, {centre, rotation}, kind, layer};
    };
    const glm::quat upright = detail::identity_rotation();
    const MeshShape sheet{{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}, {{0, 1, 2}, {0, 2, 3}}};
    return {box_between({-30, -2, -30}, {30, 0, 30}),
            box_between({3, 0, -2}, {4, 3, 2}),
            box({0, 1, 8}, BodyKind::static_body, {}, rotation_about({0, 0, 1}, 30.0F)),
            {SphereShape{1.0F}, {{-8, 1, 0}}},
            {sheet, {{0, 3, -8}}},
            box({8, 1, 8}, BodyKind::trigger, {}, upright),
            box({-8, 1, 8}, BodyKind::static_body, detail::conformance_layer, upright),
            box({-8, 1, -8}, BodyKind::kinematic, {}, rotation_about({0, 1, 0}, 40.0F))};
}

}  // namespace surefoot
