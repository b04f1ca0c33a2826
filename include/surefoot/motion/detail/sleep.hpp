#pragma once
// A character that stands still among unchanged surroundings sleeps: it is not moved at all. It
// does so only once an idle move has been seen to change nothing. That knowledge is kept in the
// cache and not in the state, so asleep or awake it gives the same bits.

#include <surefoot/core/state_fields.hpp>
#include <surefoot/motion/detail/queries.hpp>

#include <bit>

namespace surefoot::detail {

/// Lighter than hash_state, since it runs on every idle tick. Never 0.
template <class... Values>
std::uint64_t quick_digest(const Values&... values) {
    std::uint64_t digest = 0;
    const auto mix = [&](auto number) {
        digest = (std::rotl(digest, 29) ^ bits_of_number(number)) * 0x9E3779B97F4A7C15U;
    };
    (visit_state(values, mix), ...);
    return digest | 1U;
}

/// What `MotorState::rest` holds after an idle move.
inline std::uint64_t rest_digest(const MotorState& state) {
    return quick_digest(state.ground.hit, state.touching);
}

/// A digest of all that an idle move depends on. 0 where that cannot be known.
inline std::uint64_t sleep_key(const MotorSettings& settings, const Mover& mover,
                               const Solids& solids, const MotorState& state) {
    const AnyWorld& world = solids.nearby->world();
    const Filter& filter = solids.filter;
    if (state.rest == 0 || !state.settled || !world.has_static_source() || filter.predicate ||
        state.ground.hit.collider.kind != BodyKind::static_body || state.held != BodyId::none ||
        movers_in(world, bounds_of(mover.capsule(state.position), mover.skin))
            .any_but(filter.ignored)) {
        return 0;
    }
    return quick_digest(world.static_revision(), state.rest, state.position, mover.up, mover.height,
                        mover.snap_distance, settings.radius, settings.skin,
                        settings.max_step_height, settings.max_slope_degrees, filter.layers,
                        filter.static_bodies, filter.ignored, solids.one_way, mover.fences);
}

}  // namespace surefoot::detail
