#pragma once

#include <surefoot/core/fields.hpp>
#include <surefoot/core/transform.hpp>

namespace surefoot {

/// A character as any controller can describe it. All in world space.
struct Body {
    /// Where the soles are.
    glm::dvec3 position{0.0};
    /// Against gravity. Unit length.
    glm::vec3 up{0.0F, 1.0F, 0.0F};
    /// The way it faces. Unit length and horizontal.
    glm::vec3 forward{0.0F, 0.0F, 1.0F};
    /// Relative to the ground it stands on, in m/s.
    glm::vec3 velocity{0.0F};
    /// It stands on something.
    bool grounded = true;
    /// Whether it means to move. False while it is only carried or pushed.
    bool moving = false;
};

/// Which way a character's model stands and faces in its own space. The default is glTF's.
struct ModelAxes {
    /// The way from the model's feet to its head.
    glm::vec3 up{0.0F, 1.0F, 0.0F};
    /// The way the model faces.
    glm::vec3 forward{0.0F, 0.0F, 1.0F};
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, ModelAxes& axes) {
    field({"up"}, axes.up);
    field({"forward"}, axes.forward);
}

/// Refuses axes that are parallel or zero.
inline void review(Review& report, const ModelAxes& axes) {
    constexpr float min_sine_squared = 1e-6F;  // 0.06 degrees between unit axes
    if (detail::length_squared(glm::cross(axes.up, axes.forward)) < min_sine_squared) {
        report.error("forward", "up and forward must be two different directions");
    }
}

namespace detail {

/// Takes +Y to `up` and +Z to `forward`.
inline glm::quat upright_rotation(const glm::vec3& up, const glm::vec3& forward) {
    const glm::vec3 y = normalize_or(up, glm::vec3(0, 1, 0));
    const glm::vec3 z = normalize_on_plane(forward, y);
    return rotation_of_axes(glm::cross(y, z), y, z);
}

/// A model's vector, as if the model stood along +Y and faced +Z.
inline glm::vec3 to_canonical_axes(const ModelAxes& model, const glm::vec3& v) {
    if (model.up == ModelAxes{}.up && model.forward == ModelAxes{}.forward) {
        return v;
    }
    const glm::vec3 y = normalize_or(model.up, glm::vec3(0, 1, 0));
    const glm::vec3 z = normalize_on_plane(model.forward, y);
    return {glm::dot(v, glm::cross(y, z)), glm::dot(v, y), glm::dot(v, z)};
}

}  // namespace detail

/// The transform from model space to world space.
inline Transform transform_of(const Body& body, const ModelAxes& model = {}) {
    return {body.position,
            detail::compose(detail::upright_rotation(body.up, body.forward),
                            detail::inverse_of(detail::upright_rotation(model.up, model.forward)))};
}

/// What the engine's layers mean to a character.
struct CharacterLayers {
    /// Stops the motor.
    LayerMask solid = LayerMask::all();
    /// Walked on but not heard, such as ramps laid over stairs.
    LayerMask invisible{};
    /// Neither stops the motor nor is stepped on.
    LayerMask water{};
    /// The character's own layer.
    LayerMask own{};
    /// Triggers on these are climbed by the Ladder ability.
    LayerMask ladder{};
    /// Platforms that are passed from below and the side, and stood on from above.
    LayerMask one_way{};
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, CharacterLayers& layers) {
    field({"solid"}, layers.solid);
    field({"invisible"}, layers.invisible);
    field({"water"}, layers.water);
    field({"own"}, layers.own);
    field({"ladder"}, layers.ladder);
    field({"one_way"}, layers.one_way);
}

namespace detail {

/// The layers that the motor and the stop prediction see.
constexpr LayerMask motor_mask(const CharacterLayers& layers) {
    return layers.solid.without(layers.water);
}

/// The layers that the feet's rays see.
constexpr LayerMask feet_mask(const CharacterLayers& layers) {
    return LayerMask::all().without(layers.invisible | layers.water | layers.own);
}

}  // namespace detail
}  // namespace surefoot
