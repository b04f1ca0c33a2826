#pragma once
// One-way platforms. The other phases do not see them. After each substep, this one catches soles
// that have come down through the top of one.

#include <surefoot/motion/detail/air_move.hpp>

namespace surefoot::detail {

inline bool is_on_one_way(LayerMask one_way, const MotorState& state) {
    return state.grounded() && one_way.contains(state.ground.hit.collider.layer);
}

/// Where a substep began.
struct SubstepStart {
    glm::dvec3 soles{0.0};
    bool grounded = false;
};

/// True for the floor of a thick platform that is a hollow mesh, seen from inside.
inline bool is_inner_face(const Mover& mover, const Solids& platforms, const Hit& hit) {
    const std::optional<Hit> lid = cast_ray(
        platforms, {translated(hit.point, mover.up * mover.skin), mover.up, 2.0F * mover.radius});
    return lid && lid->collider.body == hit.collider.body;
}

/// The top of a platform, from `lift` above the soles to `depth` below them.
inline std::optional<GroundHit> find_one_way_top(const Mover& mover, const Solids& platforms,
                                                 const glm::dvec3& soles, float lift, float depth) {
    const auto is_top = [&](const std::optional<GroundHit>& top) {
        return top && top->rise <= lift && top->rise >= -depth &&
               !is_inner_face(mover, platforms, top->hit);
    };
    std::optional<GroundHit> top = sweep_down(mover, platforms, soles, lift, depth + mover.radius);
    if (!top) {
        return std::nullopt;
    }
    top = find_landing(mover, platforms, soles, *top);
    if (is_top(top)) {
        return top;
    }
    // The capsule's base is in another platform, which a ray at its axis passes by.
    const std::optional<Hit> hit = cast_ray(
        platforms, {translated(soles, mover.up * lift), -mover.up, lift + depth + mover.radius});
    if (!hit || !mover.is_walkable(hit->surface_normal)) {
        return std::nullopt;
    }
    const float above_slope = mover.radius * (1.0F / glm::dot(hit->normal, mover.up) - 1.0F);
    top = GroundHit{*hit, lift - hit->distance + above_slope};
    return is_top(top) ? top : std::nullopt;
}

/// Stands the character on a one-way platform whose top was at or below its soles when the substep
/// began, and no longer is.
inline void catch_on_one_way(const Mover& mover, const Solids& solids, const MoveRequest& request,
                             const SubstepStart& start, MotorState& state, MoveResult& result) {
    constexpr float max_platform_speed = 20.0F;  // m/s upwards, relative to the character's frame
    const glm::dvec3 soles = state.position;
    const glm::vec3 moved = offset_to(soles, start.soles);
    const float risen = glm::dot(moved, mover.up);
    const float run = std::sqrt(length_squared(moved - mover.up * risen));
    const float highest = run * mover.slope_tangent + mover.skin - risen;
    const float snap = start.grounded && !state.grounded() ? mover.snap_distance : 0.0F;
    const float depth = larger(snap + risen, 0.0F) + contact_tolerance;

    Solids platforms = solids;
    platforms.filter.layers = solids.one_way;
    std::optional<GroundHit> top = find_one_way_top(
        mover, platforms, soles, larger(highest, 0.0F) + max_platform_speed * request.dt, depth);
    float platform_rise = 0.0F;
    if (top) {
        const glm::vec3 velocity = velocity_at(solids.nearby->world(), top->hit);
        platform_rise =
            larger(glm::dot(velocity - request.frame_velocity, mover.up) * request.dt, 0.0F);
    }
    if (highest > 0.0F && (!top || top->rise > highest + platform_rise)) {
        top = find_one_way_top(mover, platforms, soles, highest, depth);
        platform_rise = 0.0F;
    }
    if (!top || top->rise > highest + platform_rise) {
        return;
    }
    // A jump that outruns the top under it is not caught, nor is one who stands on solid ground.
    const float top_rise = rise_on(top->hit.surface_normal, moved - mover.up * risen, mover.up);
    const bool is_leaving = !start.grounded && risen > larger(top_rise, 0.0F) + platform_rise;
    if (is_leaving || (state.grounded() && top->rise < contact_tolerance) ||
        !has_room_to_grow(mover, solids, soles, mover.height + top->rise)) {
        return;
    }
    advance(mover.up * (std::abs(top->rise) < height_tolerance ? 0.0F : top->rise), state, result);
    land_on(top->hit, request, state, result);
    result.slide_normals.clear();
}

}  // namespace surefoot::detail
