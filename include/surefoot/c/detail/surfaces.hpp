#pragma once
// The C API's surface manager, whose sinks fill one queue.

#include <surefoot/c/detail/world.hpp>
#include <surefoot/io/settings_json.hpp>
#include <surefoot/surfaces/surface_manager.hpp>

namespace surefoot::detail::c_api {

struct EffectSink {
    Queue<SurefootEffect> effects{};

    void operator()(const AudioRequest& request) {
        SurefootEffect& effect = effects.add();
        effect.kind = SUREFOOT_SOUND;
        effect.name = request.sound.hash;
        store(request.position, effect.position);
        effect.volume = request.volume;
        effect.pitch = request.pitch;
        effect.spatial_blend = request.spatial_blend;
        effect.max_distance = request.max_distance;
    }

    void operator()(const SpawnRequest& request) {
        add(request.change == Change::add ? SUREFOOT_SPAWN_ADD : SUREFOOT_SPAWN_REMOVE,
            request.handle, request.spawned);
    }

    void operator()(const DecalRequest& request) {
        constexpr std::array kinds{SUREFOOT_DECAL_ADD, SUREFOOT_DECAL_CHANGE,
                                   SUREFOOT_DECAL_REMOVE};
        SurefootEffect& effect =
            add(kinds[static_cast<std::size_t>(request.change)], request.handle, request.decal);
        effect.mirrored = request.decal.mirrored ? 1 : 0;
        effect.scale = request.decal.scale;
        effect.opacity = request.decal.opacity;
    }

private:
    template <class Object>
    SurefootEffect& add(SurefootEffectKind kind, Handle<Object> handle, const Object& object) {
        SurefootEffect& effect = effects.add();
        effect.kind = kind;
        effect.name = object.prefab.hash;
        effect.handle = std::uint64_t{handle.generation} << 32U | handle.slot;
        store(object.transform.position, effect.position);
        store(object.transform.rotation, effect.rotation);
        return effect;
    }
};

}  // namespace surefoot::detail::c_api

/// @cond
struct SurefootSurfaces {
    surefoot::SurfaceManager manager;
    surefoot::detail::c_api::EffectSink sink{};
};
/// @endcond

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_surfaces_create(const char* settings, SurefootSurfaces** surfaces) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootSurfaces*& out = non_null(surfaces, "surfaces");
        Names names;
        out = new SurefootSurfaces{SurfaceManager(
            value_of(parse_settings<SurfaceSettings>(&non_null(settings, "settings"), names)))};
    });
}

SurefootStatus surefoot_surfaces_update(SurefootSurfaces* surfaces, const SurefootWorld* world,
                                        float dt) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootSurfaces& self = non_null(surfaces, "surfaces");
        self.sink.effects.demand_room("surfaces");
        self.manager.update(time_step_of(dt), non_null(world, "world").any, self.sink);
        report_cut(dt);
    });
}

SurefootStatus surefoot_surfaces_forget(SurefootSurfaces* surfaces, uint32_t key) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__,
                   [&] { non_null(surfaces, "surfaces").manager.forget(CharacterKey{key}); });
}

SurefootStatus surefoot_surfaces_next_effect(SurefootSurfaces* surfaces, SurefootEffect* effect) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        return non_null(surfaces, "surfaces").sink.effects.take(effect, "effect");
    });
}

void surefoot_surfaces_destroy(SurefootSurfaces* surfaces) {
    delete surfaces;
}
// NOLINTEND(misc-definitions-in-headers)
