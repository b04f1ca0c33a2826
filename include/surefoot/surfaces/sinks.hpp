#pragma once
// What the engine is asked to play. A sink is anything callable with one or more of these, such
// as a lambda. Pass any number, in any order; what no sink takes is not played.

#include <surefoot/core/events.hpp>
#include <surefoot/core/function_ref.hpp>
#include <surefoot/core/transform.hpp>
#include <surefoot/surfaces/pool.hpp>

#include <concepts>

namespace surefoot {

struct AudioRequest {
    SoundId sound{};
    glm::dvec3 position{0.0};
    float volume = 0.0F;
    float pitch = 1.0F;
    float spatial_blend = 1.0F;
    float max_distance = 0.0F;
    EventId cause{};
};

struct StateRequest {
    CharacterKey character{};
    StateId state{};
    /// In seconds. 0 is until it is switched off.
    float duration = 0.0F;
};

/// Every add is followed, some time, by exactly one remove with the same handle.
enum class Change : std::uint8_t { add, change, remove };

struct Spawned {
    PrefabId prefab{};
    /// Its +Y is the surface's normal.
    Transform transform{};
    /// Seconds left.
    float lifetime = 0.0F;
};

struct SpawnRequest {
    Change change = Change::add;
    Handle<Spawned> handle{};
    Spawned spawned{};
};

struct Decal {
    PrefabId prefab{};
    /// Its +Y is the surface's normal, and a footprint's toes are at +Z.
    Transform transform{};
    float scale = 1.0F;
    /// On its own X.
    bool mirrored = false;
    float opacity = 1.0F;
};

struct DecalRequest {
    Change change = Change::add;
    Handle<Decal> handle{};
    Decal decal{};
};

template <class T>
concept AudioSink = std::invocable<T&, const AudioRequest&>;
template <class T>
concept StateSink = std::invocable<T&, const StateRequest&>;
template <class T>
concept SpawnSink = std::invocable<T&, const SpawnRequest&>;
template <class T>
concept DecalSink = std::invocable<T&, const DecalRequest&>;
template <class T>
concept Sink = AudioSink<T> || StateSink<T> || SpawnSink<T> || DecalSink<T>;

/// Keeps every request, for tests.
struct RecordingSink {
    std::vector<SpawnRequest> spawns{};
    std::vector<AudioRequest> sounds{};
    std::vector<StateRequest> states{};
    std::vector<DecalRequest> decals{};

    void operator()(const SpawnRequest& request) { spawns.push_back(request); }
    void operator()(const AudioRequest& request) { sounds.push_back(request); }
    void operator()(const StateRequest& request) { states.push_back(request); }
    void operator()(const DecalRequest& request) { decals.push_back(request); }
};

namespace detail {

struct AnySinks {
    FunctionRef<void(const SpawnRequest&)> spawn;
    FunctionRef<void(const AudioRequest&)> audio;
    FunctionRef<void(const StateRequest&)> state;
    FunctionRef<void(const DecalRequest&)> decal;
};

template <class Request, class T>
void offer(const Request& request, T& sink) {
    if constexpr (std::invocable<T&, const Request&>) {
        sink(request);
    }
}

/// Calls `use` with sinks that hand each request to all of `sinks` that take it.
template <class Use, class... Sinks>
auto with_sinks(const Use& use, Sinks&... sinks) {
    const auto to_all = [&]([[maybe_unused]] const auto& request) -> void {
        (offer(request, sinks), ...);
    };
    return use(AnySinks{to_all, to_all, to_all, to_all});
}

}  // namespace detail
}  // namespace surefoot
