#pragma once
// One horizontal move over the ground, which is also how stairs and slopes are climbed:
//
//     1. raise the base     2. sweep across     3. sweep down
//          .-.                     .-.                 .-.
//          | |                --> | |                 | |
//          '-'                     '-'                 | |
//           ^ lift                                     '-'
//     ______|__.-----       _________.-----       ______v.-----
//
// The base is raised by the step height while the top stays, so the sweep across passes over any
// step. The sweep down finds what the capsule would stand on, and `is_within_step_height` decides
// whether it may. Slopes and stairs so cost no horizontal speed. Nothing here changes any state.

#include <surefoot/motion/detail/ground.hpp>

namespace surefoot::detail {

/// Where the character stands before a move, in world space.
struct Foothold {
    glm::dvec3 soles{0.0};
    glm::dvec3 ground_point{0.0};
    /// Of the walkable surface.
    glm::vec3 ground_normal{0.0F};
};

/// One substep that is to be walked. Lengths are in metres.
struct WalkQuery {
    Foothold from{};
    /// Horizontal.
    glm::vec3 wanted{0.0F};
    float length = 0.0F;
    /// The most that the move can rise on a walkable slope.
    float max_slope_rise = 0.0F;
    /// How far the ground's point is above the soles, as when the base rests on a stair's edge.
    float ground_height = 0.0F;
    /// How far the capsule's base is raised for the sweep across.
    float lift = 0.0F;
};

inline WalkQuery make_walk_query(const Mover& mover, const Foothold& from,
                                 const glm::vec3& wanted) {
    const float length = std::sqrt(length_squared(wanted));
    const float max_slope_rise = smaller(length, mover.radius) * mover.slope_tangent;
    const float ground_height =
        clamped(mover.height_of(from.ground_point, from.soles), 0.0F, mover.radius);
    const float lift = ground_height + larger(mover.max_step_height, max_slope_rise) + mover.skin;
    return {from, wanted, length, max_slope_rise, ground_height, lift};
}

/// Where a substep ends.
struct WalkResult {
    /// Horizontal, in metres.
    glm::vec3 move{0.0F};
    /// Along up, in metres.
    float rise = 0.0F;
    /// `steep` or `airborne` when the move went off an edge.
    Footing footing = Footing::airborne;
    Hit ground{};
};

/// The tallest step, with room for a step of exactly the setting and an engine's error.
inline float step_limit(const Mover& mover) {
    constexpr float step_tolerance = 0.002F;  // m
    return mover.max_step_height + step_tolerance;
}

/// How far above a hit a walkable top may be, and still be a step.
inline float step_room_above(const Mover& mover, const WalkQuery& walk, const Hit& hit) {
    const float hit_height = mover.height_of(hit.point, walk.from.soles);
    return smaller(walk.ground_height + step_limit(mover) - hit_height, step_limit(mover));
}

/// The step-height rule. A step's height is that of its edge, above the soles or above the slope
/// walked on. A face whose plane runs down to that slope is a ramp, and no step at all.
inline bool is_within_step_height(const Mover& mover, const Foothold& from, const Hit& ground) {
    constexpr float on_ramp_cosine = 0.98F;  // the contact is within 11 degrees of the face
    const glm::vec3 apart = offset_to(ground.point, from.ground_point);
    const auto height_along = [&](const glm::vec3& normal) {
        return glm::dot(apart, normal) / glm::dot(normal, mover.up);
    };
    return mover.height_of(ground.point, from.soles) <= step_limit(mover) ||
           height_along(from.ground_normal) <= step_limit(mover) ||
           (glm::dot(ground.normal, ground.surface_normal) > on_ramp_cosine &&
            height_along(ground.surface_normal) <= step_limit(mover));
}

/// The snap-to-ground rule: the deepest drop that is walked down, in metres.
inline float max_drop(const Mover& mover, const WalkQuery& walk) {
    const float snap = mover.snap_distance;
    return (snap > 0.0F ? larger(snap, walk.max_slope_rise) : 0.0F) + mover.skin / 2.0F;
}

/// The sweep down, at the end of `move`.
inline std::optional<GroundHit> sweep_down_after(const Mover& mover, const Solids& solids,
                                                 const WalkQuery& walk, const glm::vec3& move) {
    return sweep_down(mover, solids, translated(walk.from.soles, move), walk.lift,
                      larger(max_drop(mover, walk), mover.radius));
}

/// What the sweep down found under the capsule.
enum class Underfoot : std::uint8_t { ground, drop, too_high, too_steep };

/// `result` holds the move, and for `Underfoot::ground` also where the capsule stands.
struct JudgedStep {
    Underfoot underfoot = Underfoot::drop;
    WalkResult result{};
};

/// Decides whether the capsule can stand on what the sweep down hit.
inline JudgedStep judge_step(const Mover& mover, const Solids& solids, const WalkQuery& walk,
                             const glm::vec3& move, const GroundHit& below) {
    const std::optional<Hit> ground =
        walkable_surface(mover, solids, below.hit, step_room_above(mover, walk, below.hit));
    const float height = mover.height_of(ground ? ground->point : below.hit.point, walk.from.soles);
    if (larger(below.rise, height - walk.ground_height) < -max_drop(mover, walk)) {
        return {Underfoot::drop, {move}};
    }
    if (!ground) {
        return {Underfoot::too_steep, {move}};
    }
    if (!is_within_step_height(mover, walk.from, *ground)) {
        return {Underfoot::too_high, {move}};
    }
    const std::optional<float> rise =
        standing_rise(mover, solids, translated(walk.from.soles, move), *ground, below.rise);
    if (!rise) {
        return {Underfoot::too_steep, {move}};
    }
    return {Underfoot::ground, {move, *rise, Footing::grounded, *ground}};
}

/// Ends a move on a face that is too steep to stand on: wedged, sliding, or falling past it.
/// Nothing when the face is in the way, and not below.
inline std::optional<WalkResult> end_on_steep_face(const Mover& mover, const Solids& solids,
                                                   const WalkQuery& walk, const glm::vec3& move,
                                                   const GroundHit& below) {
    const float rise_on_ground = rise_on(walk.from.ground_normal, move, mover.up);
    const bool in_the_way =
        below.rise > rise_on_ground + contact_tolerance && glm::dot(below.hit.normal, move) < 0.0F;
    if (below.rise <= walk.max_slope_rise + mover.skin / 2.0F) {
        const glm::dvec3 end = translated(walk.from.soles, move + mover.up * below.rise);
        const std::optional<Hit> wedge = wedged_ground(mover, find_contacts(mover, solids, end));
        if (wedge && !(in_the_way && mover.is_walkable(wedge->normal))) {
            return WalkResult{move, below.rise, Footing::grounded, *wedge};
        }
    }
    if (in_the_way || below.rise > larger(rise_on_ground, 0.0F) + mover.skin) {
        return std::nullopt;
    }
    return below.rise > -mover.skin ? WalkResult{move, below.rise, Footing::steep, below.hit}
                                    : WalkResult{move};
}

/// The ceiling that the head would hit on rising to where `result` stands, if there is one.
inline std::optional<Hit> ceiling_above(const Mover& mover, const Solids& solids,
                                        const WalkQuery& walk, const WalkResult& result) {
    constexpr float min_rise = 1e-5F;  // m, below which level ground needs no sweep
    const float swept_across = larger(walk.lift - mover.axis_length(), 0.0F);
    if (result.rise <= swept_across + min_rise) {
        return std::nullopt;
    }
    const Capsule head =
        mover.core(translated(walk.from.soles, result.move), mover.axis_length() + swept_across);
    return sweep_core(mover, solids,
                      {head, mover.up, result.rise - swept_across + mover.skin / 2.0F});
}

}  // namespace surefoot::detail
