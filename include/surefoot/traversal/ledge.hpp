#pragma once
// The ledge query. It needs no character: any controller can ask it.

#include <surefoot/traversal/detail/ledge_probe.hpp>

namespace surefoot {

/// The lowest ledge on the nearest wall ahead. `motor` need only give its capsule, step limit and
/// slope limit. Nothing for a wall with no top in range, a top too steep to stand on, a stair that
/// would be walked up, and a query that is not finite.
template <Sweeper World>
[[nodiscard]] std::optional<Ledge> find_ledge(const MotorSettings& motor, const LedgeQuery& query,
                                              const World& world) {
    return detail::find_ledge_in(AnyWorld(world), motor, query);
}

}  // namespace surefoot
