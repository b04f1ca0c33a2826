#pragma once

#include <surefoot/core/validate.hpp>
#include <surefoot/surfaces/detail/choices.hpp>
#include <surefoot/surfaces/detail/memories.hpp>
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
};

/// A phrase for a log.
constexpr std::string_view explain(PlayOutcome outcome) {
    constexpr std::array<std::string_view, 12> phrases{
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
        "it would hang over an edge, or the decal limit is 0"};
    return phrases[static_cast<std::size_t>(outcome)];
}

struct PlayResult {
    SurfaceId surface{};
    SurfaceSource source = SurfaceSource::fallback;
    /// Unset when none was found.
    EffectId effect{};
    PlayOutcome sound = PlayOutcome::played;
    PlayOutcome decal = PlayOutcome::played;
    int spawns = 0;
};

/// Plays any impact on any surface, for all characters. Use it from one thread at a time, and pass
/// the same spawn and decal sinks to every call. It is up to date before it calls a sink, so one
/// that throws only costs the rest of that call's requests.
class SurfaceManager {
public:
    /// The settings should pass `validate`.
    explicit SurfaceManager(SurfaceSettings settings = {})
        : settings_(std::move(settings)), decals_(settings_.decals), spawns_(spawn_capacity()) {}

    [[nodiscard]] const SurfaceSettings& settings() const { return settings_; }

    /// Swaps the settings in, unless they have errors. Returns their problems.
    Problems set_settings(SurfaceSettings settings, const Names& names = {}) {
        Problems problems = validate(settings, names);
        if (!has_errors(problems)) {
            settings_ = std::move(settings);
            decals_.set_settings(settings_.decals);
        }
        return problems;
    }

    template <RayCaster World, Sink... Sinks>
    PlayResult play(const Impact& impact, const World& world, Sinks&&... sinks) {
        return detail::with_sinks(
            [&](const detail::AnySinks& all) { return play_to(impact, world, all); }, sinks...);
    }

    /// Call once a frame: it counts frames, ends spawned objects, and fades and moves decals.
    template <RayCaster World, Sink... Sinks>
    void update(float dt, const World& world, Sinks&&... sinks) {
        detail::with_sinks([&](const detail::AnySinks& all) { update_in(dt, world, all); },
                           sinks...);
    }

    /// Removes every decal and spawned object, as at the end of a level.
    template <Sink... Sinks>
    void clear(Sinks&&... sinks) {
        detail::with_sinks(
            [&](const detail::AnySinks& all) {
                age_spawns(detail::infinity, all);
                decals_.clear(all.decal);
            },
            sinks...);
    }

    /// Drops what is remembered about a character that is gone: half a kilobyte.
    void forget(CharacterKey character) { memories_.forget(character); }

    /// Adds `offset` to every position, those of waters and patches too.
    void shift_origin(const glm::dvec3& offset) {
        decals_.shift_origin(offset);
        for (Handle<Spawned> at = spawns_.oldest(); at; at = spawns_.after(at)) {
            spawns_.find(at)->transform.position += offset;
        }
        const auto shift = [&](std::vector<glm::dvec3>& outline) {
            for (glm::dvec3& corner : outline) {
                corner += offset;
            }
        };
        for (Patch& patch : settings_.patches) {
            shift(patch.outline);
        }
        for (Water& water : settings_.waters) {
            shift(water.outline);
            water.level += glm::dot(offset, glm::normalize(glm::dvec3(settings_.up)));
        }
    }

    [[nodiscard]] const Pool<Decal>& decals() const { return decals_.decals(); }
    [[nodiscard]] const Pool<Spawned>& spawns() const { return spawns_; }

private:
    [[nodiscard]] std::size_t spawn_capacity() const {
        return static_cast<std::size_t>(detail::larger(settings_.spawn_limit, 0));
    }

    PlayResult play_to(const Impact& impact, const AnyWorld& world, const detail::AnySinks& sinks) {
        if (!detail::is_finite(impact.hit.point) || !detail::is_finite(impact.source) ||
            !detail::is_finite(impact.direction) ||
            !detail::is_finite(impact.speed + impact.strength)) {
            return {.sound = PlayOutcome::bad_hit, .decal = PlayOutcome::bad_hit};
        }
        detail::CharacterMemory& memory = memories_.of(impact.id.character);
        if (memory.is_replay(impact, settings_.replay_window)) {
            return {.sound = PlayOutcome::replayed, .decal = PlayOutcome::replayed};
        }
        const ResolvedSurface resolved = resolve_surface(settings_, impact.hit, world);
        detail::FoundEffect found = detail::find_effect(settings_, resolved.surface, impact.type);
        found.by_fallback_type |= resolved.source == SurfaceSource::fallback;
        const Coat coat = wear_coat(impact, found.effect, memory);
        PlayResult result{.surface = resolved.surface, .source = resolved.source};
        if (found.effect == nullptr) {
            result.sound = result.decal = why_no_effect(resolved.surface, impact.type);
        } else {
            const Effect& effect = *found.effect;
            result.effect = effect.id;
            result.spawns = impact.leaves_mark ? spawn(effect, impact, sinks) : 0;
            result.sound = sound(effect, impact, memory, sinks);
            if (effect.state) {
                sinks.state({impact.id.character, effect.state, effect.state_duration});
            }
        }
        if (found.effect != nullptr || coat.decal != nullptr) {
            result.decal = mark(found, coat, impact, world, sinks);
        }
        return result;
    }

    [[nodiscard]] PlayOutcome why_no_effect(SurfaceId surface, ImpactId impact) const {
        if (!impact && !settings_.fallback_impact) {
            return PlayOutcome::no_impact;
        }
        const bool has_type =
            settings_.fallback_type || detail::find_by_id(settings_.types, surface) != nullptr;
        return has_type ? PlayOutcome::no_effect : PlayOutcome::no_surface;
    }

    int spawn(const Effect& effect, const Impact& impact, const detail::AnySinks& sinks) {
        detail::Random random =
            detail::random_for(settings_.seed, impact.id, detail::Stream::spawn);
        int count = 0;
        for (const Spawn& entry : effect.spawns) {
            const float chance = random.unit();
            const float spin = random.between(0.0F, entry.random_spin ? 360.0F : 0.0F);
            if (chance < entry.probability && spawns_.capacity() > 0) {
                if (spawns_.full()) {
                    remove_spawn(spawns_.oldest(), sinks);
                }
                const Spawned spawned{entry.prefab, detail::lying_on(impact, spin), entry.lifetime};
                sinks.spawn({Change::add, spawns_.add(spawned), spawned});
                ++count;
            }
        }
        return count;
    }

    PlayOutcome sound(const Effect& effect, const Impact& impact, detail::CharacterMemory& memory,
                      const detail::AnySinks& sinks) const {
        const AudioConfig* shared =
            detail::find_by_id(settings_.audio_configs, effect.audio_config);
        const AudioSettings& audio = shared != nullptr ? shared->audio : effect.audio;
        if (audio.clips.empty()) {
            return PlayOutcome::not_in_effect;
        }
        if (!memory.may_sound(effect.id, frame_, effect.min_frame_interval)) {
            return PlayOutcome::too_soon;
        }
        detail::Random random =
            detail::random_for(settings_.seed, impact.id, detail::Stream::audio);
        const float volume = random.between(audio.volume.x, audio.volume.y);
        sinks.audio(
            {.sound = detail::choose_clip(audio, settings_.seed, impact.id),
             .position = impact.id.kind == EventKind::footstep ? impact.source : impact.hit.point,
             .volume = volume * impact.strength * evaluate(audio.volume_by_speed, impact.speed),
             .pitch = random.between(audio.pitch.x, audio.pitch.y),
             .spatial_blend = audio.spatial_blend,
             .max_distance = audio.max_distance,
             .cause = impact.id});
        return PlayOutcome::played;
    }

    /// What a foot brings along from an earlier surface.
    struct Coat {
        const DecalChoice* decal = nullptr;
        float opacity = 1.0F;
    };

    /// Coats the foot afresh, or uses up one of its prints.
    Coat wear_coat(const Impact& impact, const Effect* effect,
                   detail::CharacterMemory& memory) const {
        if (impact.id.kind != EventKind::footstep && impact.id.foot == EventId::no_foot) {
            return {};
        }
        // Steps that are no listed foot's still come left and right.
        const bool listed = impact.id.foot != EventId::no_foot;
        detail::CharacterMemory::Coat& coat = memory.coat_of(
            listed ? impact.id.foot : static_cast<std::uint8_t>(impact.mirrored ? 0xFE : 0xFF));
        if (effect != nullptr && effect->coating.prints > 0) {
            coat = {effect->id, effect->coating.prints, coat.foot};
            return {};
        }
        const Effect* origin =
            coat.prints_left > 0 ? detail::find_by_id(settings_.effects, coat.effect) : nullptr;
        if (origin == nullptr) {
            return {};
        }
        const int prints = detail::larger(origin->coating.prints, coat.prints_left);
        return {&origin->coating.decal,
                static_cast<float>(coat.prints_left--) / static_cast<float>(prints)};
    }

    PlayOutcome mark(const detail::FoundEffect& found, const Coat& coat, const Impact& impact,
                     const AnyWorld& world, const detail::AnySinks& sinks) {
        const DecalChoice& choice = coat.decal != nullptr ? *coat.decal : found.effect->decal;
        if (choice.prefabs.empty()) {
            return PlayOutcome::not_in_effect;
        }
        if (!impact.leaves_mark) {
            return PlayOutcome::off_the_ground;
        }
        if (!impact.hit.collider.allows_decals) {
            return PlayOutcome::collider_forbids;
        }
        if (found.by_fallback_type && !settings_.fallback_allows_decals) {
            return PlayOutcome::fallback_forbids;
        }
        detail::Random random =
            detail::random_for(settings_.seed, impact.id, detail::Stream::decal);
        const bool is_print = !detail::is_zero(impact.direction) &&
                              (found.type == nullptr || found.type->allow_footprints);
        const Decal decal{
            .prefab =
                choice.prefabs[random.below(static_cast<std::uint32_t>(choice.prefabs.size()))],
            .transform = detail::lying_on(impact, random.between(0.0F, is_print ? 0.0F : 360.0F)),
            .scale = random.between(choice.scale.x, choice.scale.y),
            .mirrored = is_print && impact.mirrored,
            .opacity = coat.opacity};
        return decals_.add({decal, impact.hit.collider, choice.size, choice.allowed_edge_overlap},
                           world, sinks.decal)
                   ? PlayOutcome::played
                   : PlayOutcome::overhangs;
    }

    void update_in(float dt, const AnyWorld& world, const detail::AnySinks& sinks) {
        ++frame_;
        const bool resized = spawns_.capacity() != spawn_capacity();
        age_spawns(resized ? detail::infinity : (dt > 0.0F ? dt : 0.0F), sinks);
        if (resized) {
            spawns_.reset(spawn_capacity());
        }
        decals_.update(dt, world, sinks.decal);
    }

    void age_spawns(float dt, const detail::AnySinks& sinks) {
        for (Handle<Spawned> next = spawns_.oldest(); next;) {
            const Handle<Spawned> at = std::exchange(next, spawns_.after(next));
            float& lifetime = spawns_.find(at)->lifetime;
            lifetime = detail::larger(lifetime - dt, 0.0F);
            if (lifetime == 0.0F) {
                remove_spawn(at, sinks);
            }
        }
    }

    void remove_spawn(Handle<Spawned> handle, const detail::AnySinks& sinks) {
        const SpawnRequest request{Change::remove, handle, *spawns_.find(handle)};
        spawns_.remove(handle);
        sinks.spawn(request);
    }

    SurfaceSettings settings_;
    DecalManager decals_;
    Pool<Spawned> spawns_;
    detail::CharacterMemories memories_;
    std::uint32_t frame_ = 0;
};

}  // namespace surefoot
