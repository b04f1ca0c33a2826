#pragma once
// Pitches the halves of a long body's trunk: with the ground, and out of what they can ride over.

#include <surefoot/motion/detail/queries.hpp>

namespace surefoot::detail {

/// The sine of the steepest pitch, which is 53 degrees.
inline constexpr float max_trunk_rise = 0.8F;

/// How much deeper a contact is than a trunk may rest, in metres. Near the middle that is as deep
/// as the upright capsule may be.
inline float excess_depth(const Mover& mover, const Capsule& half, const Hit& contact) {
    const float along = glm::dot(offset_to(contact.point, half.base), half.axis);
    return -contact.distance - (along < mover.radius / 2.0F ? mover.skin : mover.skin / 4.0F);
}

/// An excess that is no larger than this is left alone, in metres.
inline float depth_tolerance(const Mover& mover) {
    return larger(mover.skin / 10.0F, 2.0F * contact_tolerance);
}

inline bool is_too_deep(const Mover& mover, const Capsule& half, const Hit& contact) {
    return excess_depth(mover, half, contact) > depth_tolerance(mover);
}

/// The way in which a half's tip moves as it pitches up.
inline glm::vec3 pitch_direction(const Mover& mover, const Capsule& half) {
    return normalize_on_plane(mover.up, half.axis);
}

/// True for an edge with a tread in front of it, no more than a step below.
inline bool is_nosing(const Mover& mover, const Solids& solids, const Hit& edge) {
    const glm::vec3 out = normalize_on_plane(edge.normal, mover.up) * (mover.radius / 8.0F);
    const std::optional<Hit> tread = cast_ray(
        solids, {translated(edge.point, out), -mover.up, mover.max_step_height + mover.skin});
    return tread && mover.is_walkable(tread->surface_normal);
}

/// True for walkable ground, and for the edge of a step, under a half. A long nose may reach over
/// the first stairs, and meet a higher one first.
inline bool can_ride_over(const Mover& mover, const Solids& solids, const Capsule& half,
                          const Hit& contact) {
    constexpr float min_edge_cosine = 0.05F;  // an edge that is met higher up is a wall
    const float above_ground =
        glm::dot(offset_to(contact.point, half.base), pitch_direction(mover, half)) + mover.height -
        mover.radius;
    return mover.is_walkable(contact.normal) ||
           (glm::dot(contact.normal, mover.up) > min_edge_cosine && !is_on_face(contact) &&
            (above_ground <= mover.max_step_height + mover.skin ||
             is_nosing(mover, solids, contact)));
}

/// Eases the trunk towards the line through the ground under its ends. It does so by how far they
/// have moved, `travel` metres, so that a body at rest is still.
inline void pitch_with_ground(const Mover& mover, const Solids& solids, float travel,
                              MotorState& state) {
    const float half_length = half_length_of(state);
    const float reach = half_length * mover.slope_tangent + mover.max_step_height;
    if (travel < contact_tolerance || half_length == 0.0F) {
        return;
    }
    glm::vec2 span(0.0F);  // from the ground under the tail to that under the nose: ahead, and up
    for (std::size_t i = 0; i < 2; ++i) {
        const Capsule half = half_of_trunk(state, i);
        const glm::dvec3 tip = translated(half.base, half.axis * half.length);
        const std::optional<Hit> ground =
            state.grounded()
                ? cast_ray(solids, {tip, -mover.up, mover.height_of(tip, state.position) + reach})
                : std::nullopt;
        const float height = ground ? mover.height_of(ground->point, state.position) : 0.0F;
        span += glm::vec2(std::abs(glm::dot(half.axis, state.forward)) * half.length,
                          height > reach ? 0.0F : (i == 0 ? height : -height));
    }
    const float sine = clamped(span.y / glm::length(span), -max_trunk_rise, max_trunk_rise);
    const float share = smaller(2.0F * travel / larger(half_length, mover.radius), 1.0F);
    for (std::size_t i = 0; i < 2; ++i) {
        constexpr float level = 1e-4F;  // a smaller sine is none, so that it does not fade for ever
        float& rise = state.trunk.rise[i];
        rise += ((i == 0 ? sine : -sine) - rise) * share;
        rise = std::abs(rise) < level ? 0.0F : rise;
    }
}

/// Pitches one half up over the ground, or back down under a ceiling. Returns its contacts then.
inline Contacts pitch_clear(const Mover& mover, const Solids& solids, std::size_t which,
                            MotorState& state) {
    constexpr float overhead_cosine = -0.1F;  // it faces down by 6 degrees or more
    float& rise = state.trunk.rise[which];
    for (int iteration = 0;; ++iteration) {
        const Capsule half = half_of_trunk(state, which);
        const Contacts contacts = find_contacts(mover, solids, half);
        const float before = rise;
        for (const Hit& contact : contacts) {
            const bool ducks = rise > 0.0F && glm::dot(contact.normal, mover.up) < overhead_cosine;
            const float lever = clamped(glm::dot(offset_to(contact.point, half.base), half.axis),
                                        0.0F, half.length);
            const float gain =
                std::abs(glm::dot(contact.normal, pitch_direction(mover, half))) * lever;
            if (iteration < max_iterations && gain > mover.skin &&
                is_too_deep(mover, half, contact) &&
                (ducks || can_ride_over(mover, solids, half, contact))) {
                const float change = smaller(excess_depth(mover, half, contact) / gain,
                                             mover.max_substep() / half.length) *
                                     std::sqrt(1.0F - rise * rise);
                rise = ducks ? larger(rise - change, 0.0F) : smaller(rise + change, max_trunk_rise);
                break;
            }
        }
        if (rise == before) {
            return contacts;
        }
    }
}

}  // namespace surefoot::detail
