#pragma once
// A character that stands still among unchanged surroundings sleeps: it is not moved at all.

#include <surefoot/core/state_fields.hpp>
#include <surefoot/motion/detail/queries.hpp>

#include <bit>

namespace surefoot::detail {

/// A digest of all that an idle move depends on, moving bodies aside. 0 where that cannot be known.
inline std::uint64_t sleep_digest(const MotorSettings& settings, const Mover& mover,
                                  const Solids& solids, const MotorState& state) {
    const AnyWorld& world = solids.nearby->world();
    const Filter& filter = solids.filter;
    if (!world.has_static_source() || filter.predicate || !state.grounded() ||
        state.ground.hit.collider.kind != BodyKind::static_body) {
        return 0;
    }
    std::uint64_t digest = world.static_revision();
    // Lighter than hash_state, as this runs on every idle tick.
    const auto mix = [&](auto... values) {
        ((digest = (std::rotl(digest, 29) ^ bits_of_number(values)) * 0x9E3779B97F4A7C15U), ...);
    };
    const glm::dvec3& at = state.position;
    mix(at.x, at.y, at.z, mover.up.x, mover.up.y, mover.up.z, mover.height, mover.snap_distance);
    mix(settings.radius, settings.skin, settings.max_step_height, settings.max_slope_degrees);
    mix(filter.layers.bits, filter.static_bodies, filter.ignored);
    for (const Fence& fence : mover.fences) {
        mix(fence.normal.x, fence.normal.y, fence.normal.z, fence.offset);
    }
    return digest | 1U;
}

/// True when nothing has changed since the character fell asleep, and no moving body is near.
inline bool stays_asleep(const MotorSettings& settings, const Mover& mover, const Solids& solids,
                         const MotorState& state) {
    return state.rest != 0 && state.settled &&
           state.rest == sleep_digest(settings, mover, solids, state) &&
           !movers_in(solids.nearby->world(), bounds_of(mover.capsule(state.position), mover.skin))
                .any_but(solids.filter.ignored);
}

}  // namespace surefoot::detail
