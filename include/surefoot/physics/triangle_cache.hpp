#pragma once
// The fast path: a character's queries answered from the triangles near it.

#include <surefoot/physics/detail/neighbourhood.hpp>

namespace surefoot {

class CachedWorld;

namespace detail {

inline Neighbourhood& neighbourhood_of(const CachedWorld& world);

}  // namespace detail

/// One character's nearby triangles, kept from tick to tick. It is scratch, not state: full, empty
/// or too small, it gives the same bits.
class TriangleCache {
public:
    /// Enough for meshes with cells of about 0.2 m or more, in bytes.
    static constexpr std::size_t default_bytes = 8192;

    /// Takes at most `max_bytes`, once, when it is first filled. Where that is too little, each
    /// query gathers its own triangles.
    explicit TriangleCache(std::size_t max_bytes = default_bytes)
        : store_(max_bytes / sizeof(detail::ShapeBlock)) {}

    /// The memory taken so far.
    [[nodiscard]] std::size_t bytes() const { return store_.bytes(); }

    /// Needed only when a new world takes an old one's address and revision.
    void clear() { store_.clear(); }

private:
    friend class CachedWorld;

    detail::BlockStore store_;
};

/// A character's neighbourhood as a physics policy. It wraps another policy, and answers for its
/// static geometry from a cache. Make one for each character and tick: it assumes that the world
/// stands still while it lives. Until `focus` is called, and for a world that is no StaticSource,
/// it only passes queries on.
class CachedWorld {
public:
    /// Both must outlive it.
    CachedWorld(const AnyWorld& world, TriangleCache& cache)
        : neighbourhood_(world, &cache.store_) {}

    /// Without a cache: every query is passed on.
    explicit CachedWorld(const AnyWorld& world) : neighbourhood_(world) {}

    /// Gathers what lies in `bounds`, in world space. `velocity`, in m/s, says where the character
    /// is heading. Queries elsewhere are answered as well, but slowly. A tick calls this itself.
    void focus(const Bounds& bounds, const glm::vec3& velocity = glm::vec3(0.0F),
               const glm::vec3& up = glm::vec3(0.0F)) const {
        neighbourhood_.gather(bounds, velocity, up);
    }

    /// Empties the cache. The motor does so after a teleport, which may lead to another level.
    void forget() const { neighbourhood_.clear(); }

    /// As for a RayCaster.
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const {
        return neighbourhood_.cast_ray(ray, filter);
    }

    /// As for a Sweeper.
    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) const {
        return neighbourhood_.sweep(sweep, filter);
    }

    /// As for an Overlapper.
    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const {
        neighbourhood_.overlap(capsule, margin, filter, visit);
    }

    /// The world that it wraps.
    [[nodiscard]] const AnyWorld& inner() const { return neighbourhood_.world(); }

    /// Whether the wrapped world is a BodyTracker.
    [[nodiscard]] bool tracks_bodies() const { return inner().tracks_bodies(); }
    /// False, so that a cache is never cached again.
    [[nodiscard]] static bool has_static_source() { return false; }
    /// The wrapped world's answer.
    [[nodiscard]] std::optional<Transform> body_transform(BodyId body) const {
        return inner().body_transform(body);
    }
    /// The wrapped world's answer.
    [[nodiscard]] glm::vec3 point_velocity(BodyId body, const glm::dvec3& point) const {
        return inner().point_velocity(body, point);
    }
    /// The wrapped world's answer.
    [[nodiscard]] std::optional<glm::vec2> hit_uv(const Hit& hit) const {
        return inner().hit_uv(hit);
    }
    /// The wrapped world's answer.
    [[nodiscard]] TerrainWeights terrain_weights(const Hit& hit) const {
        return inner().terrain_weights(hit);
    }

private:
    friend detail::Neighbourhood& detail::neighbourhood_of(const CachedWorld& world);

    // Policies are passed as const. Gathering changes the speed of a query, not the world.
    mutable detail::Neighbourhood neighbourhood_;
};

namespace detail {

/// Inside the library, a function that may gather says so by taking a Neighbourhood&.
inline Neighbourhood& neighbourhood_of(const CachedWorld& world) {
    return world.neighbourhood_;
}

/// Calls `work` with the neighbourhood of a CachedWorld. Any other policy gets one that only passes
/// queries on.
template <class World, class Work>
auto with_neighbourhood(const World& world, Work work) {
    if constexpr (std::is_same_v<World, CachedWorld>) {
        return work(neighbourhood_of(world));
    } else {
        Neighbourhood uncached{AnyWorld(world)};
        return work(uncached);
    }
}

}  // namespace detail
}  // namespace surefoot
