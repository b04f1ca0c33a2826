#pragma once
// The first move after a spawn or a teleport.

#include <surefoot/motion/detail/air_move.hpp>
#include <surefoot/motion/detail/carry.hpp>

namespace surefoot::detail {

/// Leaves any overlap, and stands on ground that is touched, with no landing. It asks the engine
/// itself, which alone knows when a capsule is deep inside a solid.
inline void place_after_teleport(const MotorSettings& settings, Mover mover, Solids solids,
                                 Neighbourhood& nearby, MotorState& state, MoveResult& result) {
    nearby.clear();
    depenetrate(settings, {.after_teleport = true}, mover, solids, state.position, result);
    const std::optional<GroundHit> below =
        sweep_down(mover, solids, state.position, 0.0F, mover.radius);
    const std::optional<GroundHit> ground =
        below ? find_landing(mover, solids, state.position, *below) : std::nullopt;
    if (ground && ground->rise >= -2.0F * mover.skin) {
        state.position = translated(state.position, mover.up * ground->rise);
        state.ground = {Footing::grounded, ground->hit};
        record_platform(nearby.world(), BodyId::none, state);
    }
    state.settled = state.touching = true;
    state.crushed = result.crushed;
}

}  // namespace surefoot::detail
