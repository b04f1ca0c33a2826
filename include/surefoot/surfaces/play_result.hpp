#pragma once

#include <surefoot/surfaces/resolver.hpp>

namespace surefoot {

/// That a sound or decal was played, or the point at which it stopped.
enum class PlayOutcome : std::uint8_t {
    played,
    bad_hit,
    replayed,
    no_impact,
    no_surface,
    no_effect,
    not_in_effect,
    too_soon,
    off_the_ground,
    collider_forbids,
    fallback_forbids,
    overhangs,
    too_deep,
};

/// A phrase for a log.
constexpr std::string_view explain(PlayOutcome outcome) {
    constexpr std::array<std::string_view, 13> phrases{
        "played",
        "the impact has a position, direction or speed that is not finite",
        "it was played before a rollback",
        "no impact is set, and there is no fallback impact",
        "the hit has no known surface type, and there is no fallback type",
        "the surface type has no effect for this impact, and neither have the fallbacks",
        "the effect has none",
        "the effect sounded within its minimum frame interval",
        "the foot is over a ledge",
        "the collider forbids decals",
        "the fallback type was used, and it forbids decals",
        "it would hang over an edge, or the decal limit is 0",
        "sinks kept calling play for the requests that they had caused"};
    return phrases[static_cast<std::size_t>(outcome)];
}

/// What SurfaceManager::play did with an impact.
struct PlayResult {
    /// The surface that was hit. Unset when none was found.
    SurfaceId surface{};
    /// Where that surface came from.
    SurfaceSource source = SurfaceSource::fallback;
    /// The effect that was chosen. Unset when none was found.
    EffectId effect{};
    /// Whether a sound was played, or why not.
    PlayOutcome sound = PlayOutcome::played;
    /// Whether a decal was left, or why not.
    PlayOutcome decal = PlayOutcome::played;
    /// How many objects were spawned.
    int spawns = 0;
};

}  // namespace surefoot
