#pragma once

#include <surefoot/core/spelling.hpp>
#include <surefoot/surfaces/decal_manager.hpp>
#include <surefoot/surfaces/effects.hpp>
#include <surefoot/surfaces/overlays.hpp>

namespace surefoot {

struct ImpactEffect {
    ImpactId impact{};
    EffectId effect{};
};

inline void describe(FieldVisitor& field, ImpactEffect& pair) {
    field({"impact"}, pair.impact);
    field({"effect"}, pair.effect);
}

struct SurfaceType {
    SurfaceId id{};
    std::vector<ImpactEffect> effects{};
    /// False turns footprints into ordinary decals, with a random spin.
    bool allow_footprints = true;
};

inline void describe(FieldVisitor& field, SurfaceType& type) {
    field({"name"}, type.id);
    field({"allow_footprints"}, type.allow_footprints);
    field({.name = "effects", .style = ListStyle::keyed_inline}, type.effects);
}

/// The surface of a triangle's material or texture, or of a terrain layer.
struct MaterialSurface {
    MaterialId material{};
    SurfaceId surface{};
    /// Narrows it to a part of the texture, which repeats. The whole needs no UV source.
    glm::vec2 uv_low{0.0F};
    glm::vec2 uv_high{1.0F};
};

inline void describe(FieldVisitor& field, MaterialSurface& entry) {
    field({"material"}, entry.material);
    field({"surface"}, entry.surface);
    field({"uv_low", "", between(0, 1)}, entry.uv_low);
    field({"uv_high", "", between(0, 1)}, entry.uv_high);
}

inline void review(Review& report, const MaterialSurface& entry) {
    if (entry.uv_low.x > entry.uv_high.x || entry.uv_low.y > entry.uv_high.y) {
        report.error("uv_high", "must be at least uv_low");
    }
}

struct SurfaceSettings {
    std::vector<SurfaceType> types{};
    std::vector<Effect> effects{};
    std::vector<AudioConfig> audio_configs{};
    /// Of several that suit a hit, the earlier wins. So it does among waters, and among patches.
    std::vector<MaterialSurface> materials{};
    std::vector<Water> waters{};
    std::vector<Patch> patches{};
    /// For waters and patches.
    glm::vec3 up{0.0F, 1.0F, 0.0F};
    ImpactId fallback_impact{};
    SurfaceId fallback_type{};
    bool fallback_allows_decals = true;
    DecalSettings decals{};
    /// The most spawned objects alive. One more removes the oldest.
    int spawn_limit = 100;
    /// Clients with the same seed choose the same sounds and decals.
    int seed = 0;
    /// For rollback: an impact within this many seconds of one already played by the same foot of
    /// the same character is a replay, and is not played again. 0 plays everything.
    float replay_window = 0.0F;
};

constexpr std::string_view file_format_of(const SurfaceSettings& /*settings*/) {
    return "surefoot-surfaces";
}

inline void describe(FieldVisitor& field, SurfaceSettings& settings) {
    field({.name = "types", .style = ListStyle::keyed}, settings.types);
    field({.name = "effects", .style = ListStyle::keyed}, settings.effects);
    field({.name = "audio_configs", .style = ListStyle::keyed}, settings.audio_configs);
    field({"materials"}, settings.materials);
    field({"waters"}, settings.waters);
    field({"patches"}, settings.patches);
    field({"up"}, settings.up);
    field({"fallback_impact"}, settings.fallback_impact);
    field({"fallback_type"}, settings.fallback_type);
    field({"fallback_allows_decals"}, settings.fallback_allows_decals);
    field({"decals"}, settings.decals);
    field({"spawn_limit", "", between(0, 100000)}, settings.spawn_limit);
    field({"seed"}, settings.seed);
    field({"replay_window", "s", between(0, 1)}, settings.replay_window);
}

namespace detail {

/// Null when `id` is unset or not in the list.
template <class Item, class Tag>
const Item* find_by_id(const std::vector<Item>& items, Id<Tag> id) {
    for (const Item& item : items) {
        if (id && item.id == id) {
            return &item;
        }
    }
    return nullptr;
}

template <class Item, class Tag>
void review_reference(Review& report, const std::string& field, const std::vector<Item>& items,
                      Id<Tag> id, const std::string& noun) {
    if (id && find_by_id(items, id) == nullptr) {
        std::vector<std::string> known;
        for (std::size_t i = 0; i < smaller<std::size_t>(items.size(), 500); ++i) {
            known.push_back(report.names()[items[i].id]);
        }
        const std::string name = report.names()[id];
        report.error(field, "no " + noun + " named \"" + name + "\"" + suggestion(name, known));
    }
}

}  // namespace detail

inline void review(Review& report, const SurfaceSettings& settings) {
    const Names& names = report.names();
    const auto review_type = [&](const std::string& field, SurfaceId type) {
        detail::review_reference(report, field, settings.types, type, "surface type");
    };
    for (const SurfaceType& type : settings.types) {
        for (const ImpactEffect& pair : type.effects) {
            detail::review_reference(report, "types/" + names[type.id] + "/" + names[pair.impact],
                                     settings.effects, pair.effect, "effect");
        }
    }
    for (const Effect& effect : settings.effects) {
        detail::review_reference(report, "effects/" + names[effect.id] + "/audio_config",
                                 settings.audio_configs, effect.audio_config, "audio config");
    }
    for (std::size_t i = 0; i < settings.materials.size(); ++i) {
        review_type("materials/" + std::to_string(i) + "/surface", settings.materials[i].surface);
    }
    for (std::size_t i = 0; i < settings.patches.size(); ++i) {
        review_type("patches/" + std::to_string(i) + "/surface", settings.patches[i].surface);
    }
    for (std::size_t i = 0; i < settings.waters.size(); ++i) {
        for (std::size_t j = 0; j < settings.waters[i].depths.size(); ++j) {
            review_type("waters/" + std::to_string(i) + "/depths/" + std::to_string(j) + "/surface",
                        settings.waters[i].depths[j].surface);
        }
    }
    review_type("fallback_type", settings.fallback_type);
    if (detail::is_zero(settings.up)) {
        report.error("up", "must be a direction, not zero");
    }
}

}  // namespace surefoot
