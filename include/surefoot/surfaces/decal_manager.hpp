#pragma once

#include <surefoot/core/fields.hpp>
#include <surefoot/physics/any_world.hpp>
#include <surefoot/surfaces/sinks.hpp>

namespace surefoot {

struct DecalSettings {
    /// The most decals held. One more pushes the oldest out.
    int limit = 200;
    /// The last places before the limit, in which a decal gets fainter with each new one.
    int weathered_limit = 40;
    /// The most that are fading after being pushed out. One more removes the oldest at once.
    int fading_limit = 20;
    /// Opacity lost each second while fading.
    float fade_speed = 1.0F;
    /// Seconds until a decal fades of its own accord.
    float lifetime = 120.0F;
    /// What can hold up a decal's corners.
    LayerMask layers = LayerMask::all();
};

inline void describe(FieldVisitor& field, DecalSettings& settings) {
    field({"limit", "", between(0, 100000)}, settings.limit);
    field({"weathered_limit", "", between(0, 100000)}, settings.weathered_limit);
    field({"fading_limit", "", between(0, 100000)}, settings.fading_limit);
    field({"fade_speed", "1/s", above(0)}, settings.fade_speed);
    field({"lifetime", "s", above(0)}, settings.lifetime);
    field({"layers"}, settings.layers);
}

struct DecalPlacement {
    Decal decal{};
    /// What it lies on, and follows.
    Collider collider{};
    /// Width and length at scale 1, in metres.
    glm::vec2 size{0.0F};
    /// The share of the way from its rim to its centre that may hang over an edge.
    float allowed_edge_overlap = 1.0F;
};

/// Keeps a bounded number of decals, wears them out, and moves them with their bodies.
class DecalManager {
public:
    explicit DecalManager(const DecalSettings& settings = {}) : settings_(settings) { fit_pool(); }

    /// A new capacity takes effect in the next update, which then removes every decal.
    void set_settings(const DecalSettings& settings) { settings_ = settings; }

    /// No handle when it overhangs an edge, or the limit is 0.
    template <RayCaster World, DecalSink... Sinks>
    Handle<Decal> add(const DecalPlacement& placement, const World& world, Sinks&&... sinks) {
        return detail::with_sinks(
            [&](const detail::AnySinks& all) { return add_to(placement, world, all.decal); },
            sinks...);
    }

    /// Fades decals, and moves or removes those whose bodies have moved or gone.
    template <RayCaster World, DecalSink... Sinks>
    void update(float dt, const World& world, Sinks&&... sinks) {
        detail::with_sinks([&](const detail::AnySinks& all) { update_in(dt, world, all.decal); },
                           sinks...);
    }

    template <DecalSink... Sinks>
    void clear(Sinks&&... sinks) {
        detail::with_sinks([&](const detail::AnySinks& all) { remove_all(all.decal); }, sinks...);
    }

    /// Adds `offset` to every position. The sink is not told, since the engine moves its own.
    void shift_origin(const glm::dvec3& offset) {
        for (Handle<Decal> at = pool_.oldest(); at; at = pool_.after(at)) {
            pool_.find(at)->transform.position += offset;
            lives_[at.slot].carrier.position += offset;
        }
    }

    /// With those that are fading.
    [[nodiscard]] const Pool<Decal>& decals() const { return pool_; }

private:
    using Tell = FunctionRef<void(const DecalRequest&)>;

    struct Life {
        BodyId body = BodyId::none;
        /// The body's transform when last seen, and the decal's within it.
        Transform carrier{};
        Transform local{};
        float fresh_opacity = 1.0F;
        float age = 0.0F;
        bool fading = false;
    };

    [[nodiscard]] std::size_t wanted_capacity() const {
        return static_cast<std::size_t>(
            settings_.limit > 0 ? settings_.limit + detail::larger(settings_.fading_limit, 0) : 0);
    }

    void fit_pool() {
        pool_.reset(wanted_capacity());
        lives_.assign(pool_.capacity(), {});
    }

    [[nodiscard]] bool overhangs(const DecalPlacement& placement, const AnyWorld& world) const {
        constexpr float unevenness = 0.04F;  // m that the ground may be off the decal's plane
        const Transform& transform = placement.decal.transform;
        const glm::dvec2 half(placement.size * (placement.decal.scale *
                                                (1.0F - placement.allowed_edge_overlap) / 2.0F));
        const glm::vec3 down = detail::rotated(transform.rotation, glm::vec3(0, -1, 0));
        for (int corner = 0; corner < 4 && half.x + half.y > 0.0; ++corner) {
            const glm::dvec3 local(corner < 2 ? half.x : -half.x, unevenness,
                                   corner % 2 == 0 ? half.y : -half.y);
            // A corner that runs into a wall or the next stair is hidden, not hanging.
            const glm::dvec3 above = to_world(transform, glm::dvec3(0, unevenness, 0));
            const glm::vec3 outward = detail::offset_to(to_world(transform, local), above);
            const float reach = std::sqrt(detail::length_squared(outward));
            const Filter filter{.layers = settings_.layers};
            if (!world.cast_ray({to_world(transform, local), down, 2.0F * unevenness}, filter) &&
                !world.cast_ray({above, outward / reach, reach}, filter)) {
                return true;
            }
        }
        return false;
    }

    Handle<Decal> add_to(const DecalPlacement& placement, const AnyWorld& world, Tell tell) {
        if (pool_.capacity() == 0 || overhangs(placement, world)) {
            return {};
        }
        if (pool_.full()) {
            remove(pool_.oldest(), tell);
        }
        const Handle<Decal> handle = pool_.add(placement.decal);
        Life& life = lives_[handle.slot] = {.fresh_opacity = placement.decal.opacity};
        const std::optional<Transform> carrier =
            detail::validated_transform(world, placement.collider.body);
        if (carrier) {
            const Transform& transform = placement.decal.transform;
            life.body = placement.collider.body;
            life.carrier = *carrier;
            life.local = {
                to_local(*carrier, transform.position),
                detail::compose(detail::inverse_of(carrier->rotation), transform.rotation)};
        }
        tell({Change::add, handle, placement.decal});
        weather(tell);
        return handle;
    }

    void weather(Tell tell) {
        const int places =
            detail::clamped(settings_.weathered_limit, 0, detail::larger(settings_.limit - 1, 0));
        int places_left = settings_.limit + 1 - static_cast<int>(pool_.size());
        for (Handle<Decal> at = pool_.oldest(); at && places_left <= places;
             at = pool_.after(at), ++places_left) {
            Life& life = lives_[at.slot];
            life.fading = life.fading || places_left <= 0;
            if (!life.fading) {
                Decal& decal = *pool_.find(at);
                decal.opacity = life.fresh_opacity * static_cast<float>(places_left) /
                                static_cast<float>(places + 1);
                tell({Change::change, at, decal});
            }
        }
    }

    void update_in(float dt, const AnyWorld& world, Tell tell) {
        if (pool_.capacity() != wanted_capacity()) {
            remove_all(tell);
            fit_pool();
        }
        dt = dt > 0.0F ? dt : 0.0F;
        BodyId last_body = BodyId::none;
        std::optional<Transform> carrier;
        for (Handle<Decal> next = pool_.oldest(); next;) {
            const Handle<Decal> at = std::exchange(next, pool_.after(next));
            Decal& decal = *pool_.find(at);
            Life& life = lives_[at.slot];
            life.age = detail::smaller(life.age + dt, settings_.lifetime);
            life.fading = life.fading || life.age >= settings_.lifetime;
            decal.opacity = detail::larger(
                decal.opacity - (life.fading ? settings_.fade_speed * dt : 0.0F), 0.0F);
            const bool follows = life.body != BodyId::none && world.tracks_bodies();
            if (follows && std::exchange(last_body, life.body) != life.body) {
                carrier = detail::validated_transform(world, life.body);
            }
            if ((life.fading && decal.opacity == 0.0F) || (follows && !carrier)) {
                remove(at, tell);
                continue;
            }
            const bool moved = follows && (carrier->position != life.carrier.position ||
                                           carrier->rotation != life.carrier.rotation);
            if (moved) {
                life.carrier = *carrier;
                decal.transform = {to_world(*carrier, life.local.position),
                                   detail::compose(carrier->rotation, life.local.rotation)};
            }
            if (moved || life.fading) {
                tell({Change::change, at, decal});
            }
        }
    }

    void remove(Handle<Decal> handle, Tell tell) {
        const DecalRequest request{Change::remove, handle, *pool_.find(handle)};
        pool_.remove(handle);
        tell(request);
    }

    void remove_all(Tell tell) {
        while (!pool_.empty()) {
            remove(pool_.oldest(), tell);
        }
    }

    DecalSettings settings_;
    Pool<Decal> pool_;
    /// By slot of the pool.
    std::vector<Life> lives_;
};

}  // namespace surefoot
