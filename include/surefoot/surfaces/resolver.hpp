#pragma once
// Which surface a hit is on, and which effect an impact has there. Pure functions, so the
// simulation can use them too.

#include <surefoot/surfaces/detail/lookup.hpp>

namespace surefoot {

/// What can name a hit's surface, in the order in which they are asked.
enum class SurfaceSource : std::uint8_t { overlay, collider, material, terrain, fallback };

/// The answer of `resolve_surface`.
struct ResolvedSurface {
    /// Unset when nothing answered and there is no fallback type.
    SurfaceId surface{};
    /// What named the surface.
    SurfaceSource source = SurfaceSource::fallback;
    /// For blending. Empty unless the terrain was asked.
    TerrainWeights weights{};
};

namespace detail {

/// The UV is asked for only if the entry is narrowed to a part of its texture.
inline bool covers(const MaterialSurface& entry, const Hit& hit, const AnyWorld& world) {
    if (entry.uv_low == glm::vec2(0.0F) && entry.uv_high == glm::vec2(1.0F)) {
        return true;
    }
    const std::optional<glm::vec2> uv = world.hit_uv(hit);
    const auto within = [&](glm::length_t i) {
        const float wrapped = (*uv)[i] == 1.0F ? 1.0F : (*uv)[i] - std::floor((*uv)[i]);
        return wrapped >= entry.uv_low[i] && wrapped <= entry.uv_high[i];
    };
    return uv && within(0) && within(1);
}

template <class Lookup>
ResolvedSurface resolve_surface(const SurfaceSettings& settings, const Lookup& lookup,
                                const Hit& hit, const AnyWorld& world) {
    if (const SurfaceId surface = lookup.overlay(hit.point)) {
        return {surface, SurfaceSource::overlay};
    }
    if (hit.collider.surface) {
        return {hit.collider.surface, SurfaceSource::collider};
    }
    const auto covers_hit = [&](const MaterialSurface& entry) { return covers(entry, hit, world); };
    if (const SurfaceId surface = lookup.material(hit.material, covers_hit)) {
        return {surface, SurfaceSource::material};
    }
    const TerrainWeights weights = world.terrain_weights(hit);
    TerrainWeight heaviest;
    for (const TerrainWeight& layer : weights) {
        heaviest = layer.weight > heaviest.weight ? layer : heaviest;
    }
    if (const SurfaceId surface = lookup.material(heaviest.layer, covers_hit)) {
        return {surface, SurfaceSource::terrain, weights};
    }
    return {settings.fallback_type, SurfaceSource::fallback, weights};
}

struct FoundEffect {
    /// Both null when there is no effect. They point into the settings.
    const Effect* effect = nullptr;
    const SurfaceType* type = nullptr;
    /// The fallback type stood in for the surface.
    bool by_fallback_type = false;
};

/// Tries the pair, then the fallback type, then the fallback impact, then both fallbacks.
template <class Lookup>
FoundEffect find_effect(const SurfaceSettings& settings, const Lookup& lookup, SurfaceId surface,
                        ImpactId impact) {
    for (const ImpactId wanted : {impact, settings.fallback_impact}) {
        for (const bool by_fallback_type : {false, true}) {
            const SurfaceType* type =
                wanted ? lookup.type(by_fallback_type ? settings.fallback_type : surface) : nullptr;
            if (const Effect* effect = type != nullptr ? lookup.effect(*type, wanted) : nullptr) {
                return {effect, type, by_fallback_type};
            }
        }
    }
    return {};
}

inline FoundEffect find_effect(const SurfaceSettings& settings, SurfaceId surface,
                               ImpactId impact) {
    return find_effect(settings, LinearLookup{settings}, surface, impact);
}

}  // namespace detail

/// The surface that a hit is on. The world is needed only for UV rectangles and terrain layers.
/// It searches the settings' lists from the start; a SurfaceManager keeps an index.
inline ResolvedSurface resolve_surface(const SurfaceSettings& settings, const Hit& hit,
                                       const AnyWorld& world = {}) {
    return detail::resolve_surface(settings, detail::LinearLookup{settings}, hit, world);
}

}  // namespace surefoot
