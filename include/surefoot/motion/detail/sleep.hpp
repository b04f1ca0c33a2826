#pragma once
// A character that stands still among unchanged surroundings sleeps, be it idle or pressed into a
// corner: it is not moved at all. It does so only once the same move has been seen to change
// nothing. That is kept in the cache and not in the state, so asleep or awake it gives the same
// bits.

#include <surefoot/core/state_fields.hpp>
#include <surefoot/motion/detail/queries.hpp>

namespace surefoot::detail {

/// What `MotorState::rest` holds after a move that went nowhere.
inline std::uint64_t rest_digest(const MotorState& state) {
    return quick_digest(state.ground.hit, state.touching, state.wall_normal, state.blocker);
}

/// A digest of all that such a move depends on. 0 where that cannot be known.
inline std::uint64_t sleep_key(const Mover& mover, const Solids& solids,
                               const glm::vec3& displacement, const MotorState& state) {
    const AnyWorld& world = solids.nearby->world();
    const Filter& filter = solids.filter;
    if (state.rest == 0 || !state.settled || !world.has_static_source() || filter.predicate ||
        state.ground.hit.collider.kind != BodyKind::static_body || state.held != BodyId::none ||
        movers_in(world,
                  is_zero(displacement)
                      ? bounds_of(mover.capsule(state.position), mover.skin)
                      : expanded(reach_of(mover, state.position, displacement), mover.radius))
            .any_but(filter.ignored)) {
        return 0;
    }
    return quick_digest(world.static_revision(), state.rest, state.position, displacement,
                        mover.locked_axis, mover.radius, mover.height, mover.snap_distance,
                        limits_key(mover, filter), solids.one_way, mover.fences);
}

}  // namespace surefoot::detail
