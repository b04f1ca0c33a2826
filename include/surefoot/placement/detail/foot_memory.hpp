#pragma once
// What placement remembers, and what its parts share during one frame.

#include <surefoot/placement/detail/animated_leg.hpp>
#include <surefoot/placement/detail/foothold.hpp>
#include <surefoot/placement/detail/swing_path.hpp>
#include <surefoot/placement/placement_settings.hpp>

namespace surefoot::detail::placing {

/// Ground that rises by less than this for each metre counts as level.
inline constexpr float gentle_slope = 0.1F;

/// Where a sole is put, in world space.
struct SolePlace {
    /// Of the animated leg's anchor, on the ground or on its swing path.
    glm::dvec3 anchor{0.0};
    float lift = 0.0F;
    glm::vec3 normal{0.0F};
    /// About up, against the animation.
    glm::quat twist = identity_rotation();
    /// As in Foothold, but blended.
    float overhang = 0.0F;
    /// The ground that carries the leg, for the body's tilt.
    glm::dvec3 support{0.0};
    /// How much the pelvis gives way for it, from 0 in mid-swing to 1.
    float bearing = 1.0F;
};

/// A planted foot, in world space.
struct Stance {
    /// The foot's level direction.
    glm::vec3 heading{0.0F};
    /// The body's at the plant.
    glm::vec3 facing{0.0F};
    /// From the animated anchor to the foothold at the plant.
    glm::vec3 first_offset{0.0F};
    /// How far it has been dragged since the ground was probed.
    glm::vec3 dragged{0.0F};
};

/// A foot on its way to its foothold, in world space.
struct Swing {
    SolePlace from{};
    /// The animated anchor at the start, and its way to where it is expected to land.
    glm::dvec3 animated_from{0.0};
    glm::vec3 animated_travel{0.0F};
    /// The level direction of `path`.
    glm::vec3 direction{0.0F};
    SwingPath path{};
    /// The animated lift that the lock was holding down, in metres.
    float held_down = 0.0F;
    /// Seconds since this plan was made, and until the foot lands.
    float elapsed = 0.0F;
    float remaining = 0.0F;
    /// `remaining` comes from baked steps, and is no guess.
    bool is_timed = false;
    /// The animation has the foot down, and the lock makes this step by itself.
    bool is_corrective = false;
};

/// What the last stride looked like, from which the next is predicted. In model space.
struct Habit {
    /// At the plant: the anchor, the way from the ankle to the hip, and the foot's direction.
    glm::vec3 landing{0.0F};
    glm::vec3 leg{0.0F};
    glm::vec3 heading{0.0F};
    glm::vec3 velocity{0.0F};
    /// How far the lock moved the foot against the animation during its stance.
    glm::vec3 drift{0.0F};
    /// Where the locked ankle went as seen from the hip, had it landed as animated: the middle of
    /// its way, and the length.
    glm::vec3 stance_middle{0.0F};
    float stance_width = 0.0F;
    float swing_time = 0.4F;
    bool is_known = false;
};

/// What is added to the animated ankle, along the world's axes.
struct Correction {
    glm::vec3 offset{0.0F};
    glm::quat rotation = identity_rotation();
};

enum class FootPhase : std::uint8_t { unknown, stance, swing };

struct FootPlan {
    FootPhase phase = FootPhase::unknown;
    /// Where it stands, or where it will land.
    Foothold foothold{};
    Stance stance{};
    Swing swing{};
    Habit habit{};
    /// Seconds since the animation lifted or planted it.
    float since_change = 0.0F;
    /// The animated anchor of the last frame, in world space, its velocity and its lift.
    glm::dvec3 last_anchor{0.0};
    glm::vec3 last_velocity{0.0F};
    float last_lift = 0.0F;
    /// What is left of a jump in the plan. It fades, so that nothing pops.
    Correction residual{};
    Correction correction{};
};

struct BodyMemory {
    glm::dvec3 position{0.0};
    /// The smoothed ground above the body's position, in metres, and its error, smoothed in turn.
    float base = 0.0F;
    float error = 0.0F;
    /// The rise of the smoothed ground for each metre, as a level vector that points uphill.
    glm::vec3 gradient{0.0F};
    /// The same through the feet, for the tilt.
    glm::vec3 tilt_gradient{0.0F};
    /// The deepest recent need to lower the pelvis, its age, and the drop that follows it.
    float deepest = 0.0F;
    float deepest_age = 0.0F;
    /// The steepness of the ground at that need.
    float deepest_slope = 0.0F;
    float drop = 0.0F;
    /// The last result, along the world's axes, before `weight`.
    glm::vec3 pivot{0.0F};
    Correction correction{};
    float weight = 0.0F;
    float still_for = 0.0F;
    /// What the character rides, and where that was last seen.
    BodyId carrier = BodyId::none;
    Transform carrier_transform{};
    std::uint64_t static_revision = 0;
    std::uint32_t teleports = 0;
    bool has_begun = false;
    /// The last frame placed the feet, and did not only fade.
    bool was_active = false;
};

struct Frame {
    const PlacementSettings& settings;
    const Body& body;
    const AnyWorld& world;
    Prober prober;
    /// From model space to the world's axes.
    glm::mat3 to_world{1.0F};
    /// The body's level velocity over the ground, in m/s.
    glm::vec3 velocity{0.0F};
    float dt = 0.0F;

    [[nodiscard]] const glm::vec3& up() const { return body.up; }
    [[nodiscard]] glm::vec3 level(const glm::vec3& vector) const {
        return project_on_plane(vector, body.up);
    }
    [[nodiscard]] glm::vec3 to_model(const glm::vec3& vector) const { return vector * to_world; }
    [[nodiscard]] glm::dvec3 world_of(const glm::vec3& offset) const {
        return translated(body.position, offset);
    }
    [[nodiscard]] glm::vec3 offset_of(const glm::dvec3& point) const {
        return offset_to(point, body.position);
    }
};

/// Notes where a moving foothold's body is, so that the foot can ride it.
inline Foothold tracked(Foothold foothold, const AnyWorld& world) {
    if (foothold.has_ground && foothold.hit.collider.kind != BodyKind::static_body) {
        foothold.carrier =
            validated_transform(world, foothold.hit.collider.body).value_or(Transform{});
    }
    return foothold;
}

}  // namespace surefoot::detail::placing
