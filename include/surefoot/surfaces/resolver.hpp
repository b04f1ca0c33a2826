#pragma once
// Which surface a hit is on, and which effect an impact has there. Pure functions, so the
// simulation can use them too.

#include <surefoot/surfaces/surface_settings.hpp>

namespace surefoot {

/// In the order in which they are asked.
enum class SurfaceSource : std::uint8_t { overlay, collider, material, terrain, fallback };

struct ResolvedSurface {
    /// Unset when nothing answered and there is no fallback type.
    SurfaceId surface{};
    SurfaceSource source = SurfaceSource::fallback;
    /// For blending. Empty unless the terrain was asked.
    TerrainWeights weights{};
};

namespace detail {

/// `uv_of` is called only for an entry that is narrowed.
inline SurfaceId surface_of_material(const SurfaceSettings& settings, MaterialId material,
                                     FunctionRef<std::optional<glm::vec2>()> uv_of) {
    for (const MaterialSurface& entry : settings.materials) {
        if (!material || entry.material != material) {
            continue;
        }
        if (entry.uv_low == glm::vec2(0.0F) && entry.uv_high == glm::vec2(1.0F)) {
            return entry.surface;
        }
        if (const std::optional<glm::vec2> uv = uv_of()) {
            const auto within = [&](glm::length_t i) {
                const float wrapped = (*uv)[i] == 1.0F ? 1.0F : (*uv)[i] - std::floor((*uv)[i]);
                return wrapped >= entry.uv_low[i] && wrapped <= entry.uv_high[i];
            };
            if (within(0) && within(1)) {
                return entry.surface;
            }
        }
    }
    return {};
}

inline SurfaceId surface_of_overlays(const SurfaceSettings& settings, const glm::dvec3& point) {
    SurfaceId surface;
    for (std::size_t i = 0; !surface && i < settings.waters.size(); ++i) {
        surface =
            surface_at(settings.waters[i], point, normalize_or(settings.up, glm::vec3(0, 1, 0)));
    }
    for (std::size_t i = 0; !surface && i < settings.patches.size(); ++i) {
        surface =
            surface_at(settings.patches[i], point, normalize_or(settings.up, glm::vec3(0, 1, 0)));
    }
    return surface;
}

}  // namespace detail

/// The world is needed only for UV rectangles and terrain layers.
inline ResolvedSurface resolve_surface(const SurfaceSettings& settings, const Hit& hit,
                                       const AnyWorld& world = {}) {
    if (const SurfaceId surface = detail::surface_of_overlays(settings, hit.point)) {
        return {surface, SurfaceSource::overlay};
    }
    if (hit.collider.surface) {
        return {hit.collider.surface, SurfaceSource::collider};
    }
    const auto uv_of = [&] { return world.hit_uv(hit); };
    if (const SurfaceId surface = detail::surface_of_material(settings, hit.material, uv_of)) {
        return {surface, SurfaceSource::material};
    }
    const TerrainWeights weights = world.terrain_weights(hit);
    TerrainWeight heaviest;
    for (const TerrainWeight& layer : weights) {
        heaviest = layer.weight > heaviest.weight ? layer : heaviest;
    }
    if (const SurfaceId surface = detail::surface_of_material(settings, heaviest.layer, uv_of)) {
        return {surface, SurfaceSource::terrain, weights};
    }
    return {settings.fallback_type, SurfaceSource::fallback, weights};
}

namespace detail {

struct FoundEffect {
    /// Both null when there is no effect. They point into the settings.
    const Effect* effect = nullptr;
    const SurfaceType* type = nullptr;
    /// The fallback type stood in for the surface.
    bool by_fallback_type = false;
};

/// Tries the pair, then the fallback type, then the fallback impact, then both fallbacks.
inline FoundEffect find_effect(const SurfaceSettings& settings, SurfaceId surface,
                               ImpactId impact) {
    const SurfaceType* own_type = find_by_id(settings.types, surface);
    const SurfaceType* fallback_type = find_by_id(settings.types, settings.fallback_type);
    for (int attempt = 0; attempt < 4; ++attempt) {
        const bool by_fallback_type = attempt % 2 == 1;
        const SurfaceType* type = by_fallback_type ? fallback_type : own_type;
        const ImpactId wanted = attempt < 2 ? impact : settings.fallback_impact;
        for (std::size_t i = 0; type != nullptr && wanted && i < type->effects.size(); ++i) {
            const ImpactEffect& pair = type->effects[i];
            if (const Effect* effect =
                    pair.impact == wanted ? find_by_id(settings.effects, pair.effect) : nullptr) {
                return {effect, type, by_fallback_type};
            }
        }
    }
    return {};
}

}  // namespace detail
}  // namespace surefoot
