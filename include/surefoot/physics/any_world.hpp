#pragma once

#include <surefoot/physics/detail/body_scan.hpp>

#include <type_traits>
#include <utility>

namespace surefoot {
namespace detail {

/// A policy's methods as plain functions. Null where it has none.
struct WorldMethods {
    std::optional<Hit> (*cast_ray)(const void*, const Ray&, const Filter&) = nullptr;
    std::optional<Hit> (*sweep)(const void*, const Sweep&, const Filter&) = nullptr;
    void (*overlap)(const void*, const Capsule&, float, const Filter&, HitVisitor) = nullptr;
    std::optional<Transform> (*body_transform)(const void*, BodyId) = nullptr;
    glm::vec3 (*point_velocity)(const void*, BodyId, const glm::dvec3&) = nullptr;
    float (*inverse_mass)(const void*, BodyId, const glm::dvec3&, const glm::vec3&) = nullptr;
    std::optional<glm::vec2> (*hit_uv)(const void*, const Hit&) = nullptr;
    TerrainWeights (*terrain_weights)(const void*, const Hit&) = nullptr;
    void (*static_shapes)(const void*, const Bounds&, StaticSink&) = nullptr;
    std::uint64_t (*static_revision)(const void*) = nullptr;
    void (*moving_bodies_in)(const void*, const Bounds&, BodyVisitor) = nullptr;
    std::optional<BodyMotion> (*body_motion)(const void*, BodyId) = nullptr;
    ScanResult (*scan_bodies)(const void*, const BodyScan&, MoverVisitor) = nullptr;
};

/// A method that works only on a non-const world would be passed over in silence.
template <class World>
constexpr void require_const_methods() {
#define SUREFOOT_REQUIRE_CONST(name, ...)                              \
    static_assert(                                                     \
        !requires(World & world) { world.name(__VA_ARGS__); } ||       \
            requires(const World& world) { world.name(__VA_ARGS__); }, \
        "the physics policy's " #name " must be const");
    using std::declval;
    SUREFOOT_REQUIRE_CONST(cast_ray, Ray{}, Filter{})
    SUREFOOT_REQUIRE_CONST(sweep, Sweep{}, Filter{})
    SUREFOOT_REQUIRE_CONST(overlap, Capsule{}, 0.0F, Filter{}, HitVisitor{})
    SUREFOOT_REQUIRE_CONST(body_transform, BodyId{})
    SUREFOOT_REQUIRE_CONST(point_velocity, BodyId{}, glm::dvec3{})
    SUREFOOT_REQUIRE_CONST(inverse_mass, BodyId{}, glm::dvec3{}, glm::vec3{})
    SUREFOOT_REQUIRE_CONST(hit_uv, Hit{})
    SUREFOOT_REQUIRE_CONST(terrain_weights, Hit{})
    SUREFOOT_REQUIRE_CONST(static_shapes, Bounds{}, declval<StaticSink&>())
    SUREFOOT_REQUIRE_CONST(static_revision, )
    SUREFOOT_REQUIRE_CONST(moving_bodies_in, Bounds{}, BodyVisitor{})
#undef SUREFOOT_REQUIRE_CONST
}

template <class World>
constexpr WorldMethods methods_of() {
    require_const_methods<World>();
    WorldMethods methods;
#define SUREFOOT_BIND(is_there, name)                                                             \
    if constexpr (is_there) {                                                                     \
        methods.name = []<class Return, class... Arguments>(                                      \
                           Return (*)(const void*, Arguments...)) {                               \
            return +[](const void* world, Arguments... arguments) {                               \
                return static_cast<Return>(static_cast<const World*>(world)->name(arguments...)); \
            };                                                                                    \
        }(methods.name);                                                                          \
    }
    SUREFOOT_BIND(RayCaster<World>, cast_ray)
    SUREFOOT_BIND(Sweeper<World>, sweep)
    SUREFOOT_BIND(Overlapper<World>, overlap)
    SUREFOOT_BIND(BodyTracker<World>, body_transform)
    SUREFOOT_BIND(VelocitySource<World>, point_velocity)
    SUREFOOT_BIND(MassSource<World>, inverse_mass)
    SUREFOOT_BIND(UvSource<World>, hit_uv)
    SUREFOOT_BIND(TerrainSource<World>, terrain_weights)
    SUREFOOT_BIND(StaticSource<World>, static_shapes)
    SUREFOOT_BIND(StaticSource<World>, static_revision)
    SUREFOOT_BIND(StaticSource<World>, moving_bodies_in)
    SUREFOOT_BIND(BodyMotionSource<World>, body_motion)
    SUREFOOT_BIND(BodyScanner<World>, scan_bodies)
#undef SUREFOOT_BIND
    return methods;
}

template <class World>
inline constexpr WorldMethods world_methods = methods_of<World>();

}  // namespace detail

/// Refers to any physics policy, which must outlive it. Code that takes one needs no template,
/// and the components themselves work through it. What the policy lacks gives an empty answer.
class AnyWorld {
public:
    /// A world with nothing in it.
    AnyWorld() = default;

    /// Refers to `world`, without copying it.
    template <class World>
    requires(!std::is_base_of_v<AnyWorld, World> &&
             (RayCaster<World> || Sweeper<World> || Overlapper<World>)) AnyWorld(const World& world)
        : world_(&world), methods_(&detail::world_methods<World>) {
        if constexpr (requires { world.tracks_bodies(); }) {
            tracks_bodies_ = world.tracks_bodies();
            has_static_source_ = world.has_static_source();
        } else {
            tracks_bodies_ = BodyTracker<World>;
            has_static_source_ = StaticSource<World>;
        }
    }

    /// A policy without rays answers with a thin sweep.
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const {
        if (methods_->cast_ray != nullptr) {
            return methods_->cast_ray(world_, ray, filter);
        }
        constexpr float ray_radius = 0.001F;  // m
        return sweep({{ray.origin, ray.direction, 0.0F, ray_radius}, ray.direction, ray.length},
                     filter);
    }

    /// Sweeps a capsule, as a Sweeper does.
    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) const {
        return call(methods_->sweep, sweep, filter);
    }

    /// Visits what a capsule overlaps, as an Overlapper does.
    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const {
        call(methods_->overlap, capsule, margin, filter, visit);
    }

    /// Whether the policy is an Overlapper.
    [[nodiscard]] bool has_overlaps() const { return methods_->overlap != nullptr; }

    /// Whether the policy is a BodyTracker, so that an empty `body_transform` means "gone".
    [[nodiscard]] bool tracks_bodies() const { return tracks_bodies_; }
    /// Returns where a body is, as a BodyTracker does.
    [[nodiscard]] std::optional<Transform> body_transform(BodyId body) const {
        return call(methods_->body_transform, body);
    }

    /// Returns the velocity of a body's point in m/s, as a VelocitySource does.
    [[nodiscard]] glm::vec3 point_velocity(BodyId body, const glm::dvec3& point) const {
        return methods_->point_velocity != nullptr ? methods_->point_velocity(world_, body, point)
                                                   : glm::vec3(0.0F);
    }

    /// Whether the policy is a MassSource.
    [[nodiscard]] bool has_masses() const { return methods_->inverse_mass != nullptr; }
    /// Returns how easily a point of a body is pushed, as a MassSource does.
    [[nodiscard]] float inverse_mass(BodyId body, const glm::dvec3& point,
                                     const glm::vec3& direction) const {
        return call(methods_->inverse_mass, body, point, direction);
    }

    /// Returns a hit's texture coordinates, as a UvSource does.
    [[nodiscard]] std::optional<glm::vec2> hit_uv(const Hit& hit) const {
        return call(methods_->hit_uv, hit);
    }

    /// Returns the terrain's layers at a hit, as a TerrainSource does.
    [[nodiscard]] TerrainWeights terrain_weights(const Hit& hit) const {
        return call(methods_->terrain_weights, hit);
    }

    /// Whether the policy is a StaticSource, so that the next three mean something.
    [[nodiscard]] bool has_static_source() const { return has_static_source_; }
    ///@{
    /// These are the methods of a StaticSource.
    void static_shapes(const Bounds& bounds, StaticSink& sink) const {
        call(methods_->static_shapes, bounds, sink);
    }
    [[nodiscard]] std::uint64_t static_revision() const { return call(methods_->static_revision); }
    void moving_bodies_in(const Bounds& bounds, BodyVisitor visit) const {
        call(methods_->moving_bodies_in, bounds, visit);
    }
    ///@}

    /// Internal. Nothing where the policy does not tell.
    [[nodiscard]] std::optional<detail::BodyMotion> body_motion(BodyId body) const {
        return call(methods_->body_motion, body);
    }

    /// Internal. A StaticSource that cannot scan gives its revision, and says only whether there is
    /// a body that may be fast.
    [[nodiscard]] detail::ScanResult scan_bodies(const detail::BodyScan& scan,
                                                 detail::MoverVisitor visit) const {
        if (methods_->scan_bodies != nullptr) {
            return methods_->scan_bodies(world_, scan, visit);
        }
        detail::ScanResult result{.digest = static_revision()};
        moving_bodies_in(scan.nearby, [&](BodyId body) { visit(body, nullptr); });
        if (scan.dt > 0.0F) {
            moving_bodies_in(scan.reach(),
                             [&](BodyId /*body*/) { result.longest_travel = detail::no_limit; });
        }
        return result;
    }

    /// The policy's address, which tells one world from another.
    [[nodiscard]] const void* identity() const { return world_; }

private:
    template <class Return, class... Parameters, class... Arguments>
    Return call(Return (*method)(const void*, Parameters...), Arguments&&... arguments) const {
        return method != nullptr ? method(world_, arguments...) : Return();
    }

    static constexpr detail::WorldMethods no_methods{};

    const void* world_ = nullptr;
    const detail::WorldMethods* methods_ = &no_methods;
    bool tracks_bodies_ = false;
    bool has_static_source_ = false;
};

namespace detail {

/// True when a body other than `ignored` may move in a box.
inline bool has_movers_in(const AnyWorld& world, const Bounds& bounds, BodyId ignored) {
    bool found = false;
    world.moving_bodies_in(bounds,
                           [&](BodyId body) { found |= body != ignored || body == BodyId::none; });
    return found;
}

/// Zero for an answer that cannot be.
inline glm::vec3 validated_velocity(const AnyWorld& world, BodyId body, const glm::dvec3& point) {
    constexpr float max_speed = 1e6F;  // m/s
    const glm::vec3 velocity = world.point_velocity(body, point);
    return is_within(velocity, max_speed) ? velocity : glm::vec3(0.0F);
}

/// Of the point that was hit. A static body is not asked.
inline glm::vec3 velocity_at(const AnyWorld& world, const Hit& hit) {
    return hit.collider.kind == BodyKind::static_body
               ? glm::vec3(0.0F)
               : validated_velocity(world, hit.collider.body, hit.point);
}

/// The mass that a hit's point seems to have along `direction`, in kg. Nothing if it is not known.
inline std::optional<float> mass_at(const AnyWorld& world, const Hit& hit,
                                    const glm::vec3& direction) {
    constexpr float extreme = 1e9F;  // kg, and its inverse
    const float inverse = world.inverse_mass(hit.collider.body, hit.point, direction);
    return is_within(inverse, extreme) && inverse > 1.0F / extreme ? std::optional(1.0F / inverse)
                                                                   : std::nullopt;
}

inline std::optional<Transform> validated_transform(const AnyWorld& world, BodyId body) {
    const std::optional<Transform> transform = world.body_transform(body);
    return transform && is_valid(*transform) ? transform : std::nullopt;
}

/// A ray's hit, unless it began inside something or cannot be.
template <RayCaster World>
std::optional<Hit> validated_ray_hit(const World& world, const Ray& ray, const Filter& filter,
                                     bool& bad_hit) {
    std::optional<Hit> hit = world.cast_ray(ray, filter);
    if (hit && !validate_hit(*hit, ray.origin, ray.length + hit_slack)) {
        bad_hit = true;
        return std::nullopt;
    }
    return hit && !hit->began_in_overlap ? hit : std::nullopt;
}

/// A sweep's hit, unless it cannot be.
template <Sweeper World>
std::optional<Hit> validated_sweep_hit(const World& world, const Sweep& sweep,
                                       const Filter& filter) {
    std::optional<Hit> hit = world.sweep(sweep, filter);
    const float reach = sweep.capsule.length + sweep.capsule.radius + sweep.length + hit_slack;
    return hit && validate_hit(*hit, sweep.capsule.base, reach) ? hit : std::nullopt;
}

}  // namespace detail
}  // namespace surefoot
