#pragma once
// A character that stands still among unchanged surroundings need not be moved at all.

#include <surefoot/core/state_fields.hpp>
#include <surefoot/motion/detail/probe.hpp>

namespace surefoot::detail {

/// All that an idle move depends on, moving bodies aside. 0 where that cannot be known.
inline std::uint64_t rest_digest(const Probe& probe, const MotorState& state) {
    const AnyWorld& world = probe.world.inner();
    const Filter& filter = probe.filter;
    if (!world.has_static_source() || filter.predicate || !state.grounded() ||
        state.ground.hit.collider.kind != BodyKind::static_body) {
        return 0;
    }
    const MotorSettings& settings = probe.settings;
    const glm::dvec3& at = state.position;
    std::uint64_t digest = world.static_revision();
    const auto mix =
        [&](auto... values) {  // lighter than hash_state, as this runs on every idle tick
            ((digest = (std::rotl(digest, 29) ^ bits_of_number(values)) * 0x9E3779B97F4A7C15U),
             ...);
        };
    mix(at.x, at.y, at.z, probe.up.x, probe.up.y, probe.up.z, probe.height, probe.snap_distance);
    mix(settings.radius, settings.skin, settings.max_step_height, settings.max_slope_degrees);
    mix(filter.layers.bits, filter.static_bodies, filter.ignored);
    for (const Fence& fence : probe.fences) {
        mix(fence.normal.x, fence.normal.y, fence.normal.z, fence.offset);
    }
    return digest | 1U;
}

inline bool is_still_at_rest(const Probe& probe, const MotorState& state) {
    return state.rest != 0 && state.settled && state.rest == rest_digest(probe, state) &&
           !movers_in(probe.world.inner(), bounds_of(probe.whole(state.position), probe.skin))
                .any_but(probe.filter.ignored);
}

}  // namespace surefoot::detail
