#pragma once
// A sweep for engines that have no shape cast, such as ODE.

#include <surefoot/physics/policy.hpp>

namespace surefoot {

/// How `sweep_by_overlaps` works, in metres.
struct OverlapSweepSettings {
    /// The margin of each overlap query, and so the longest step. A sweep through open space costs
    /// one query for each. Keep it within what the engine answers precisely.
    float margin = 0.25F;
    /// A gap that counts as touching. Raise it for an engine whose depths are coarser than this.
    float tolerance = 1e-4F;
};

/// Answers a Sweeper's query from the world's `overlap`, by conservative advancement: each convex
/// part is behind the plane of its contact, so the capsule can safely go as far as the nearest such
/// plane. Nothing is missed however thin it is, and a hit takes two to four queries.
template <Overlapper World>
[[nodiscard]] std::optional<Hit> sweep_by_overlaps(const World& world, const Sweep& sweep,
                                                   Filter filter,
                                                   const OverlapSweepSettings& settings = {}) {
    // Of the motion, the share towards a part below which the capsule passes by it.
    constexpr float grazing = 1e-4F;
    // Past this many queries, a sweep that is still creeping up on something has hit it.
    constexpr int most_approaches = 64;
    constexpr float longest = 1e4F;  // m
    const float tolerance = detail::larger(settings.tolerance, 1e-6F);
    const float length = detail::smaller(sweep.length, longest);
    filter.closest_only = false;  // the closest part need not be the first one hit
    Capsule capsule = sweep.capsule;
    float travelled = 0.0F;
    for (int approaches = 0; length >= 0.0F;) {
        const float margin =
            detail::smaller(detail::larger(settings.margin, 0.01F), length - travelled) + tolerance;
        std::optional<Hit> inside;
        std::optional<Hit> first;
        float step = margin;
        world.overlap(capsule, margin, filter, [&](const Hit& hit) {
            const float closing = -glm::dot(hit.normal, sweep.direction);
            if (travelled == 0.0F && hit.distance < -tolerance &&
                (!inside || detail::comes_before(hit, *inside))) {
                inside = hit;
            }
            const float way = closing > grazing ? hit.distance / closing : margin;
            if (way < step || (first && way == step && detail::comes_before(hit, *first))) {
                first = hit;
                step = way;
            }
        });
        if (inside) {
            inside->distance = 0.0F;
            inside->began_in_overlap = true;
            return inside;
        }
        if (travelled + step > length) {
            break;
        }
        approaches = first ? approaches + 1 : 0;
        if (first && (first->distance <= tolerance || approaches > most_approaches)) {
            first->distance = detail::larger(
                travelled + detail::clamped(step, -settings.margin, tolerance), 0.0F);
            return first;
        }
        // A float may be too coarse to take a tiny step, far along a sweep.
        travelled = detail::larger(travelled + step, std::nextafter(travelled, 2.0F * longest));
        capsule.base = detail::translated(sweep.capsule.base, sweep.direction * travelled);
    }
    return std::nullopt;
}

}  // namespace surefoot
