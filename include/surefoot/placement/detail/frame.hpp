#pragma once
// What the parts of foot placement share during one frame. All of it is in body space.

#include <surefoot/core/compiled.hpp>
#include <surefoot/feet/detail/ground_probe.hpp>
#include <surefoot/placement/detail/animated_leg.hpp>
#include <surefoot/placement/placement_settings.hpp>
#include <surefoot/placement/placement_types.hpp>

namespace surefoot::detail::placing {

/// Ground is probed again after this many seconds, since a level may change under a standing body.
inline constexpr float probe_life = 0.5F;

/// Scales and turns a stride about the hips, and draws in a wide stance on a slope.
struct StrideWarp {
    float scale = 1.0F;
    /// The stride's turn, in radians, and the direction to which that takes +Z.
    float radians = 0.0F;
    glm::vec3 turn{0.0F, 0.0F, 1.0F};
    /// The shares by which standing feet are drawn together, across the body and along it.
    glm::vec3 narrowing{0.0F};
    /// The move of the whole stride up a slope, in metres. It evens out the legs at its two ends.
    glm::vec3 uphill{0.0F};
};

struct Frame {
    const PlacementSettings& settings;
    const PlacementInput& input;
    const AnyWorld& world;
    GroundProbe probe;
    PlacedBody& body;
    GroundPath& path;
    const Stride& stride;
    /// The stride comes from a gait, and is not learnt.
    bool has_gait = false;
    float dt = 0.0F;
    /// There is no last frame to go on from.
    bool is_fresh = false;
    /// How far the body has turned since the last frame, in radians.
    float turned = 0.0F;
    /// The body's level velocity over the ground, and its length, in m/s.
    glm::vec3 velocity{0.0F};
    float speed = 0.0F;
    /// The mean length of the legs, and the level middles of the hips and of the feet.
    float leg_length = usual_leg;
    glm::vec3 centre{0.0F};
    glm::vec3 between_feet{0.0F};
    /// The furthest that a hip is from that middle, in a body of three or more legs.
    float extent = 0.0F;
    /// The warp of the pose as it is now, and as it will be when a foot lands.
    StrideWarp warp{};
    StrideWarp landing_warp{};
    /// The share of the animated roll and lift that a short stride keeps.
    float kept = 1.0F;
    /// How far a foot may come nearer to the other, in metres.
    float room_inwards = 0.0F;
    /// It runs from 0 on level ground to 1 on a slope or stairs.
    float rough = 0.0F;

    [[nodiscard]] float step_height() const { return input.feet.step_height; }
    [[nodiscard]] glm::vec3 from_world(const glm::dvec3& point) const {
        return offset_to(point, body.position) * body.axes;
    }
    [[nodiscard]] glm::dvec3 to_world(const glm::vec3& point) const {
        return translated(body.position, body.axes * point);
    }
    [[nodiscard]] float smoothed_ground(const glm::vec3& point) const {
        return path.profile.height_under(point, path.window);
    }

    /// The share of the way that smoothing goes in this frame, at a `rate` for each second.
    [[nodiscard]] float eased(float rate) const { return is_fresh ? 1.0F : approach(rate * dt); }

    /// Holds `change` to `speed_limit` for each second.
    [[nodiscard]] float paced(float change, float speed_limit) const {
        return is_fresh ? change : clamped(change, -speed_limit * dt, speed_limit * dt);
    }

    /// The hit is in world space.
    [[nodiscard]] SUREFOOT_NO_INLINE std::optional<Hit> cast(const glm::vec3& from,
                                                             const glm::vec3& way) const {
        const Ray ray{to_world(from), body.axes * normalize_or(way, -upward()), length_of(way)};
        std::optional<Hit> hit = probe.cast(ray);
        if (input.draw) {
            input.draw({ray.origin, hit ? hit->point : to_world(from + way), DebugKind::foot_ray});
        }
        return hit;
    }
};

/// A placed foot, measured from its anchor with the lower end of its sole on the ground.
struct FootShape {
    glm::vec3 heel{0.0F};
    glm::vec3 toe{0.0F};
    glm::vec3 ankle{0.0F};
    /// The level direction from heel to toe, and the rotation from the animated foot.
    glm::vec3 heading{0.0F, 0.0F, 1.0F};
    glm::quat turn = identity_rotation();
};

/// How far the pose may be raised, in metres, for a leg to reach its ground.
struct Reach {
    float best = no_limit;
    float highest = no_limit;
};

/// A leg that is being placed.
struct ActiveLeg {
    const AnimatedLeg& animated;
    PlacedFoot& foot;
    const FootPhase& phase;
    /// The hip is tilted with the body, but not raised.
    glm::vec3 hip{0.0F};
    /// The warped animation's anchor, which is level.
    glm::vec3 home{0.0F};
    /// It is 1 on the body's left, and -1 on its right.
    float side = 1.0F;
    /// The height of the sole over the foot's place, in metres.
    float lift = 0.0F;
    /// What the warp adds to the foot's pitch, in radians with the heel up.
    float added_pitch = 0.0F;
    /// A leg in the air has no best height, and a highest one only for its landing.
    Reach reach{};
    FootShape shape{};
};

}  // namespace surefoot::detail::placing
