#pragma once
// Moves in three dimensions, with no regard to the ground: through the air, with a platform, and
// out of an overlap.

#include <surefoot/motion/detail/probe.hpp>

namespace surefoot::detail {

inline constexpr int most_attempts = 5;

/// Sweeps the core along `move`, and a little further, to find what the skin would touch.
inline std::optional<Hit> sweep_along(Probe& probe, const Capsule& core, const glm::vec3& move) {
    const float length = std::sqrt(length_squared(move));
    if (length < 1e-7F) {
        return std::nullopt;
    }
    return probe.sweep_core(core, move / length, length + 2.0F * probe.skin);
}

/// Whether a hit of `sweep_along` lies within the move itself.
inline bool cuts_short(const Hit& hit, const glm::vec3& move) {
    return hit.distance * hit.distance < length_squared(move);
}

/// In the air, a steep face is an upright wall to horizontal motion, or pushing would climb it.
inline std::optional<Plane> sliding_plane(const Probe& probe, const glm::vec3& normal, float offset,
                                          bool horizontal) {
    const bool steep = glm::dot(normal, probe.up) > 0.0F && !probe.is_walkable(normal);
    return probe.plane(horizontal && steep ? project_on_plane(normal, probe.up) : normal, offset);
}

/// The allowed move closest to `wanted`. Adds the planes it meets to `obstacles`.
inline Solution slide(Probe& probe, const glm::dvec3& soles, const glm::vec3& wanted,
                      Obstacles& obstacles, bool horizontal) {
    for (int attempt = 0; attempt < most_attempts; ++attempt) {
        const Solution solution = solve(wanted, obstacles.planes, probe.radius / 2.0F);
        const std::optional<Hit> hit = sweep_along(probe, probe.core(soles), solution.move);
        if (!hit) {
            return solution;
        }
        if (hit->began_in_overlap) {
            break;
        }
        const glm::vec3 travel = normalize_or(solution.move, probe.up) * hit->distance;
        const float offset = smaller(glm::dot(hit->normal, travel) + probe.skin, 0.0F);
        if (!cuts_short(*hit, solution.move) &&
            glm::dot(hit->normal, solution.move) >= offset - rounding) {
            return solution;
        }
        if (!obstacles.add(sliding_plane(probe, hit->normal, offset, horizontal), *hit)) {
            break;
        }
    }
    return {glm::vec3(0.0F), (1U << obstacles.planes.size()) - 1U};
}

/// Slides as far as static bodies allow. Moving ones get their say afterwards, as overlaps.
inline glm::vec3 slide_past_static(const Probe& probe, const glm::dvec3& soles,
                                   const glm::vec3& wanted, bool& bad_hit) {
    const auto is_static = [&](const Collider& collider) {
        return collider.kind == BodyKind::static_body && probe.filter.accepts(collider);
    };
    Probe among_static = probe;
    among_static.filter.predicate = is_static;
    Obstacles obstacles;
    obstacles.add_fences(probe, soles);
    const glm::vec3 move = slide(among_static, soles, wanted, obstacles, false).move;
    bad_hit |= among_static.bad_hit;
    return move;
}

/// Gives up on one thing that leaves no room: a dynamic body, else a kinematic one. Among static
/// bodies alone the capsule shrinks for this move, so that it can still walk out.
inline void give_way(Probe& probe, const Touching& touching, MoveResult& result) {
    const Hit* crusher = &touching[0];
    for (const Hit& touch : touching) {
        if (touch.distance < rounding && touch.collider.kind > crusher->collider.kind) {
            crusher = &touch;
        }
    }
    result.crushed_by = result.crushed ? result.crushed_by : crusher->collider.body;
    result.crushed = true;
    if (crusher->collider.kind == BodyKind::static_body ||
        !probe.crushers.push_back(crusher->collider.body)) {
        const float depth = -touching[0].distance;
        probe.radius =
            larger(probe.radius - depth, larger(probe.settings.radius / 3.0F, 2.5F * probe.skin));
        probe.height = larger(probe.height - 2.0F * depth, 2.0F * probe.radius);
    }
}

/// Pushes the capsule out of all that is deeper than its skin, and returns what it then touches.
inline Touching recover(Probe& probe, glm::dvec3& soles, MoveResult& result) {
    constexpr int most_rounds = 12;
    constexpr int pushes_before_giving_way = 4;
    for (int round = 0, pushes = 0;; ++round) {
        const Touching touching = probe.touching(soles);
        if (touching.empty() || touching[0].distance > -probe.skin - rounding) {
            return touching;
        }
        if (round == most_rounds) {
            give_way(probe, touching, result);
            return touching;
        }
        Obstacles obstacles;
        bool in_static = false;
        bool has_way_out = true;
        for (const Hit& touch : touching) {
            const bool deep = touch.distance <= -probe.skin - rounding;
            has_way_out &=
                obstacles.add(probe.plane(touch.normal, -touch.distance), touch) || !deep;
            in_static |= deep && touch.collider.kind == BodyKind::static_body;
        }
        // Jaws that are nearly parallel would squirt the capsule far sideways.
        const float furthest = -6.0F * touching[0].distance;
        const std::optional<Solution> way_out = closest_allowed(glm::vec3(0.0F), obstacles.planes);
        if (!has_way_out || !way_out || length_squared(way_out->move) > furthest * furthest ||
            ++pushes > pushes_before_giving_way) {
            give_way(probe, touching, result);
            pushes = 0;
            continue;
        }
        const glm::vec3 push = in_static
                                   ? way_out->move
                                   : slide_past_static(probe, soles, way_out->move, probe.bad_hit);
        soles = translated(soles, push);
        result.carried += push;
    }
}

}  // namespace surefoot::detail
