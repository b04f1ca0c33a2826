#pragma once
// The caller's callbacks as a physics policy, and the functions by which they answer.

#include <surefoot/c/detail/boundary.hpp>
#include <surefoot/physics/policy.hpp>
#include <surefoot/physics/static_sink.hpp>

namespace surefoot::detail::c_api {

/// What `SurefootQuery::library_state` points at.
struct QueryState {
    const Filter& filter;
    HitVisitor visit;
    /// A callback has reported something unusable.
    bool has_failed = false;
};

/// What `SurefootRegion::library_state` points at. Static bodies go to the sink.
struct RegionState {
    Bounds bounds;
    StaticSink* sink;
    BodyVisitor visit;
    bool has_failed = false;
};

inline Collider collider_of(std::uint64_t body, std::uint32_t surface, std::uint32_t layer,
                            std::int32_t kind) {
    demand(layer < 32, "layer", "must be from 0 to 31");
    demand(kind >= SUREFOOT_STATIC && kind <= SUREFOOT_TRIGGER, "kind", "is no SurefootBodyKind");
    Collider collider{.body = BodyId{body},
                      .layer = static_cast<Layer>(layer),
                      .kind = static_cast<BodyKind>(kind)};
    collider.surface.hash = surface;
    return collider;
}

inline Transform transform_at(const double* position, const float* rotation) {
    const std::span<const float> xyzw = array_of(rotation, 4, "rotation");
    return {vector_of(position, "position"), make_quat(xyzw[3], vector_of(rotation, "rotation"))};
}

class CallbackWorld {
public:
    explicit CallbackWorld(const SurefootWorldCallbacks& callbacks) : callbacks_(callbacks) {}

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const {
        return closest(callbacks_.cast_ray,
                       {{ray.origin, {0, 1, 0}, 0.0F, 0.0F}, ray.direction, ray.length}, filter);
    }

    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) const {
        return closest(callbacks_.sweep, sweep, filter);
    }

    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const {
        ask(callbacks_.overlap, {capsule, glm::vec3(0.0F), margin}, {filter, visit});
    }

    [[nodiscard]] std::optional<Transform> body_transform(BodyId body) const {
        std::array<double, 3> position{};
        std::array<float, 4> rotation{0.0F, 0.0F, 0.0F, 1.0F};
        if (callbacks_.body_transform != nullptr &&
            callbacks_.body_transform(callbacks_.user, static_cast<std::uint64_t>(body),
                                      position.data(), rotation.data()) == 0) {
            return std::nullopt;
        }
        return Transform{{position[0], position[1], position[2]},
                         make_quat(rotation[3], {rotation[0], rotation[1], rotation[2]})};
    }

    [[nodiscard]] glm::vec3 point_velocity(BodyId body, const glm::dvec3& point) const {
        glm::vec3 velocity(0.0F);
        if (callbacks_.point_velocity != nullptr) {
            callbacks_.point_velocity(callbacks_.user, static_cast<std::uint64_t>(body), &point.x,
                                      &velocity.x);
        }
        return velocity;
    }

    [[nodiscard]] float inverse_mass(BodyId body, const glm::dvec3& point,
                                     const glm::vec3& direction) const {
        return callbacks_.inverse_mass == nullptr
                   ? 0.0F
                   : callbacks_.inverse_mass(callbacks_.user, static_cast<std::uint64_t>(body),
                                             &point.x, &direction.x);
    }

    [[nodiscard]] static bool tracks_bodies() { return true; }
    [[nodiscard]] bool has_static_source() const { return callbacks_.static_bodies != nullptr; }

    void static_shapes(const Bounds& bounds, StaticSink& sink) const {
        ask(callbacks_.static_bodies, {bounds, &sink, {}});
    }

    void moving_bodies_in(const Bounds& bounds, BodyVisitor visit) const {
        ask(callbacks_.other_bodies, {bounds, nullptr, visit});
    }

    [[nodiscard]] std::uint64_t static_revision() const {
        return has_static_source() ? callbacks_.static_revision(callbacks_.user) : 0;
    }

private:
    void ask(SurefootRegionCallback callback, RegionState state) const {
        SurefootRegion region{};
        region.size = sizeof region;
        store(state.bounds.low, region.low);
        store(state.bounds.high, region.high);
        region.library_state = &state;
        if (callback != nullptr) {
            callback(callbacks_.user, &region);
        }
        if (state.has_failed && state.sink != nullptr) {  // so that nobody falls through that body
            state.sink->add_other({}, state.bounds);
        }
    }

    void ask(SurefootQueryCallback callback, const Sweep& shape, QueryState state) const {
        SurefootQuery query{};
        query.size = sizeof query;
        query.layers = state.filter.layers.bits;
        store(shape.capsule.base, query.origin);
        store(shape.direction, query.direction);
        store(shape.capsule.axis, query.axis);
        query.distance = shape.length;
        query.length = shape.capsule.length;
        query.radius = shape.capsule.radius;
        query.library_state = &state;
        callback(callbacks_.user, &query);
        if (state.has_failed) {  // a hit that cannot be, so that the tick reports it
            state.visit(Hit{.distance = std::numeric_limits<float>::lowest()});
        }
    }

    [[nodiscard]] std::optional<Hit> closest(SurefootQueryCallback callback, const Sweep& shape,
                                             const Filter& filter) const {
        std::optional<Hit> best;
        const auto keep = [&](const Hit& hit) {
            best = hit.distance <= shape.length && (!best || hit.distance < best->distance) ? hit
                                                                                            : best;
        };
        ask(callback, shape, {filter, keep});
        return best;
    }

    SurefootWorldCallbacks callbacks_;
};

static_assert(PhysicsWorld<CallbackWorld> && StaticSource<CallbackWorld>);

inline void add_to_sink(const SurefootRegionBody& given, const RegionState& state) {
    const Collider collider = collider_of(given.body, given.surface, given.layer, given.kind);
    const std::span corners =
        array_of(given.corners, std::size_t{9} * given.triangle_count, "corners");
    if (corners.empty()) {
        state.sink->add_other(collider, state.bounds);
        return;
    }
    state.sink->begin_shape({.collider = collider,
                             .origin = vector_of(given.origin, "origin"),
                             .solid = given.solid != 0});
    const auto corner = [&](std::size_t i) {
        return glm::vec3(corners[i], corners[i + 1], corners[i + 2]);
    };
    for (std::size_t i = 0; i < corners.size(); i += 9) {
        state.sink->add_triangle(corner(i), corner(i + 3), corner(i + 6));
    }
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_query_report(const SurefootQuery* query, const SurefootHit* hit) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&]() -> SurefootStatus {
        QueryState& state =
            non_null(static_cast<QueryState*>(read(query, "query").library_state), "library_state");
        const bool had_failed =
            std::exchange(state.has_failed, true);  // until the hit is known to be good
        const SurefootHit given = read(hit, "hit");
        const Hit found{array_of(&given.distance, 1, "distance")[0],
                        vector_of(given.point, "point"),
                        vector_of(given.normal, "normal"),
                        vector_of(given.surface_normal, "surface_normal"),
                        given.began_in_overlap != 0,
                        collider_of(given.body, given.surface, given.layer, given.kind)};
        state.has_failed = had_failed;
        if (!state.filter.accepts(found.collider)) {
            return SUREFOOT_EMPTY;
        }
        state.visit(found);
        return SUREFOOT_OK;
    });
}

SurefootStatus surefoot_region_report(const SurefootRegion* region,
                                      const SurefootRegionBody* body) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        RegionState& state = non_null(
            static_cast<RegionState*>(read(region, "region").library_state), "library_state");
        const bool had_failed = std::exchange(state.has_failed, true);
        const SurefootRegionBody given = read(body, "body");
        if (state.sink != nullptr) {
            add_to_sink(given, state);
        } else {
            state.visit(BodyId{given.body});
        }
        state.has_failed = had_failed;
    });
}
// NOLINTEND(misc-definitions-in-headers)
