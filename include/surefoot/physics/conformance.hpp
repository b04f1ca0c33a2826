#pragma once
// For the author of an adapter: build `conformance_scene()` in your engine, call
// `conformance_problems`, and read which query breaks which rule.

#include <surefoot/physics/detail/conformance_checker.hpp>

namespace surefoot {

/// Tries each query that `world` has. `bodies` are the ids that the scene's bodies got, in order.
/// Each problem's place is the query, and its cause is the rule that it breaks.
template <class World>
requires RayCaster<World> || Sweeper<World> || Overlapper<World>
[[nodiscard]] Problems conformance_problems(const World& world, std::span<const BodyId> bodies) {
    if (bodies.size() != static_cast<std::size_t>(detail::SceneBody::count)) {
        return {{.cause = "give one id for each body of conformance_scene()"}};
    }
    const AnyWorld any(world);
    detail::ConformanceChecker checker(any, bodies);
    if constexpr (RayCaster<World>) {
        checker.check_casts("cast_ray", 0.0F);
        checker.check_ray_starts();
    }
    if constexpr (Sweeper<World>) {
        checker.check_casts("sweep", 0.3F);
        checker.check_sweep_starts();
    }
    if constexpr (Overlapper<World>) {
        checker.check_overlaps();
    }
    if (any.tracks_bodies()) {
        checker.check_transforms();
    }
    if (any.has_static_source() && !has_errors(checker.problems)) {
        checker.check_static_source();
    }
    return checker.problems;
}

}  // namespace surefoot
