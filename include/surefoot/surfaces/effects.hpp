#pragma once
// What is played when something meets a surface.

#include <surefoot/core/curve.hpp>

#include <array>

namespace surefoot {
namespace detail {

inline void review_range(Review& report, std::string_view field, const glm::vec2& range) {
    if (range.x > range.y) {
        report.error(field, "a range gives its lower end first");
    }
}

}  // namespace detail

struct Spawn {
    PrefabId prefab{};
    float probability = 1.0F;
    /// Turns it by a random angle about the normal.
    bool random_spin = false;
    /// In seconds.
    float lifetime = 2.0F;
};

inline void describe(FieldVisitor& field, Spawn& spawn) {
    field({"prefab"}, spawn.prefab);
    field({"probability", "", between(0, 1)}, spawn.probability);
    field({"random_spin"}, spawn.random_spin);
    field({"lifetime", "s", above(0)}, spawn.lifetime);
}

enum class ClipSelection : std::uint8_t {
    /// Never the same clip twice running.
    random,
    sequence,
    /// Always the clip at `index`.
    index,
};

inline std::span<const std::string_view> names_of(ClipSelection /*selection*/) {
    static constexpr std::array<std::string_view, 3> names{"random", "sequence", "index"};
    return names;
}

struct AudioSettings {
    std::vector<SoundId> clips{};
    ClipSelection selection = ClipSelection::random;
    int index = 0;
    /// Each is drawn from a range: lowest, highest.
    glm::vec2 volume{0.4F, 0.4F};
    glm::vec2 pitch{1.0F, 1.0F};
    /// From the impact's speed in m/s to a share of the volume. Empty is always 1.
    Curve volume_by_speed{};
    /// 0 is heard alike everywhere, and 1 is fully placed in the world.
    float spatial_blend = 1.0F;
    /// In metres.
    float max_distance = 20.0F;
};

inline void describe(FieldVisitor& field, AudioSettings& audio) {
    field({"clips"}, audio.clips);
    field({"selection"}, audio.selection);
    field({"index", "", at_least(0)}, audio.index);
    field({"volume", "", between(0, 100)}, audio.volume);
    field({"pitch", "", between(0.01, 100)}, audio.pitch);
    field({"volume_by_speed", "m/s, share", at_least(0)}, audio.volume_by_speed);
    field({"spatial_blend", "", between(0, 1)}, audio.spatial_blend);
    field({"max_distance", "m", above(0)}, audio.max_distance);
}

inline void review(Review& report, const AudioSettings& audio) {
    detail::review_range(report, "volume", audio.volume);
    detail::review_range(report, "pitch", audio.pitch);
    detail::review_fraction_curve(report, "volume_by_speed", audio.volume_by_speed);
    if (audio.selection == ClipSelection::index &&
        audio.index >= static_cast<int>(audio.clips.size())) {
        report.error("index", "there are only " + std::to_string(audio.clips.size()) +
                                  " clips, counted from 0");
    }
}

/// Audio settings that several effects share.
struct AudioConfig {
    AudioConfigId id{};
    AudioSettings audio{};
};

inline void describe(FieldVisitor& field, AudioConfig& config) {
    field({"name"}, config.id);
    describe(field, config.audio);
}

inline void review(Review& report, const AudioConfig& config) {
    review(report, config.audio);
}

struct DecalChoice {
    /// One is drawn. Empty leaves no decal.
    std::vector<PrefabId> prefabs{};
    /// Width and length at scale 1, in metres. Only for the edge test.
    glm::vec2 size{0.10F, 0.28F};
    /// Drawn from a range: lowest, highest.
    glm::vec2 scale{1.0F, 1.0F};
    /// The share of the way from its rim to its centre that may hang over an edge.
    float allowed_edge_overlap = 0.25F;
};

inline void describe(FieldVisitor& field, DecalChoice& decal) {
    field({"prefabs"}, decal.prefabs);
    field({"size", "m", between(0, 100)}, decal.size);
    field({"scale", "", between(0.001, 1000)}, decal.scale);
    field({"allowed_edge_overlap", "", between(0, 1)}, decal.allowed_edge_overlap);
}

inline void review(Review& report, const DecalChoice& decal) {
    detail::review_range(report, "scale", decal.scale);
}

/// Wets or muddies the foot: its next prints elsewhere use this decal, fainter each time.
struct Coating {
    int prints = 0;
    DecalChoice decal{};
};

inline void describe(FieldVisitor& field, Coating& coating) {
    field({"prints", "", between(0, 1000)}, coating.prints);
    field({"decal"}, coating.decal);
}

inline void review(Review& report, const Coating& coating) {
    if (coating.prints > 0 && coating.decal.prefabs.empty()) {
        report.warning("decal/prefabs", "is empty, so the coating leaves no prints");
    }
}

/// Its parts are played in the order of its fields.
struct Effect {
    EffectId id{};
    std::vector<Spawn> spawns{};
    /// Used instead of `audio` when set.
    AudioConfigId audio_config{};
    AudioSettings audio{};
    /// A character's sound is dropped within this many frames of its last from this effect.
    int min_frame_interval = 1;
    /// A state for the character.
    StateId state{};
    /// In seconds. 0 leaves the state on until it is switched off.
    float state_duration = 0.0F;
    DecalChoice decal{};
    Coating coating{};
};

inline void describe(FieldVisitor& field, Effect& effect) {
    field({"name"}, effect.id);
    field({"spawns"}, effect.spawns);
    field({"audio_config"}, effect.audio_config);
    field({"audio"}, effect.audio);
    field({"min_frame_interval", "frames", at_least(0)}, effect.min_frame_interval);
    field({"state"}, effect.state);
    field({"state_duration", "s", at_least(0)}, effect.state_duration);
    field({"decal"}, effect.decal);
    field({"coating"}, effect.coating);
}

inline void review(Review& report, const Effect& effect) {
    if (effect.spawns.empty() && !effect.audio_config && effect.audio.clips.empty() &&
        !effect.state && effect.decal.prefabs.empty() && effect.coating.prints == 0) {
        report.warning("", "the effect is empty, so it plays nothing");
    }
}

}  // namespace surefoot
