#pragma once
// Where the character is in a volume on a water layer.

#include <surefoot/abilities/ability.hpp>

namespace surefoot::detail {

inline Filter volume_filter(const AbilityContext& context, LayerMask layers) {
    return {.layers = layers,
            .triggers = true,
            .ignored = context.input.filter.ignored,
            .predicate = context.input.filter.predicate};
}

/// True when a sphere at `offset` from the soles reaches into a volume on one of `layers`.
inline bool is_in_volume(const AbilityContext& context, LayerMask layers, const glm::vec3& offset,
                         float radius) {
    bool inside = false;
    context.world.overlap(
        {translated(context.motor.position, offset), context.motor.up, 0.0F, radius}, 0.0F,
        volume_filter(context, layers), [&](const Hit& /*hit*/) { inside = true; });
    return inside;
}

struct WaterLevel {
    /// How far the soles are under the surface, in metres. `no_limit` when that is out of sight.
    float depth = 0.0F;
    /// The surface over the soles, if it is near.
    std::optional<Hit> surface{};
};

/// `above` is how far over the soles to look for the surface, in metres.
inline WaterLevel water_level(const AbilityContext& context, float above) {
    const glm::vec3& up = context.motor.up;
    const LayerMask water = context.layers.water;
    if (is_in_volume(context, water, up * above, context.motor_settings.skin)) {
        return {no_limit};
    }
    bool bad_hit = false;
    const std::optional<Hit> surface = validated_ray_hit(
        context.world, {translated(context.motor.position, up * above), -up, above},
        volume_filter(context, water), bad_hit);
    return {surface ? above - surface->distance : 0.0F, surface};
}

}  // namespace surefoot::detail
