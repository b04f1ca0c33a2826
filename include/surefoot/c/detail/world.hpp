#pragma once
// The C API's two worlds: a MeshWorld, and the caller's callbacks as a physics policy.

#include <surefoot/c/detail/boundary.hpp>
#include <surefoot/physics/mesh_world.hpp>
#include <surefoot/physics/policy.hpp>

#include <variant>

namespace surefoot::detail::c_api {

/// What `SurefootQuery::library_state` points at.
struct QueryState {
    const Filter& filter;
    HitVisitor visit;
    /// A callback has reported something unusable.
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

private:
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

static_assert(PhysicsWorld<CallbackWorld> && BodyTracker<CallbackWorld>);

}  // namespace surefoot::detail::c_api

/// @cond
struct SurefootWorld {
    std::variant<surefoot::MeshWorld, surefoot::detail::c_api::CallbackWorld> world;
};
/// @endcond

namespace surefoot::detail::c_api {

inline MeshWorld& meshes_of(SurefootWorld* world) {
    MeshWorld* meshes = std::get_if<MeshWorld>(&non_null(world, "world").world);
    demand(meshes != nullptr, "world", "asks callbacks, and holds no meshes");
    return *meshes;
}

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
extern "C" {

SUREFOOT_C_API SurefootStatus surefoot_world_create(const SurefootWorldCallbacks* callbacks,
                                                    SurefootWorld** world) {
    return guarded(__func__, [&] {
        SurefootWorld*& out = non_null(world, "world");
        if (callbacks == nullptr) {
            out = new SurefootWorld{};
            return;
        }
        demand(sized(callbacks, "callbacks").cast_ray != nullptr && callbacks->sweep != nullptr &&
                   callbacks->overlap != nullptr,
               "callbacks", "needs cast_ray, sweep and overlap");
        out = new SurefootWorld{CallbackWorld(*callbacks)};
    });
}

SUREFOOT_C_API SurefootStatus surefoot_world_add_mesh(SurefootWorld* world,
                                                      const SurefootMeshInfo* mesh,
                                                      uint64_t* body) {
    return guarded(__func__, [&] {
        const SurefootMeshInfo& info = sized(mesh, "mesh");
        std::uint64_t& out = non_null(body, "body");
        const std::span positions =
            array_of(info.positions, std::size_t{3} * info.vertex_count, "positions");
        const std::span corners =
            array_of(info.triangles, std::size_t{3} * info.triangle_count, "triangles");
        MeshShape shape;
        for (std::size_t i = 0; i < positions.size(); i += 3) {
            shape.vertices.emplace_back(positions[i], positions[i + 1], positions[i + 2]);
        }
        for (std::size_t i = 0; i < corners.size(); i += 3) {
            shape.triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
        }
        const Collider collider = collider_of(0, info.surface, info.layer, info.kind);
        out = static_cast<std::uint64_t>(
            value_of(meshes_of(world).try_add({.shape = std::move(shape),
                                               .kind = collider.kind,
                                               .layer = collider.layer,
                                               .surface = collider.surface})));
    });
}

SUREFOOT_C_API SurefootStatus surefoot_world_move(SurefootWorld* world, uint64_t body,
                                                  const double position[3], const float rotation[4],
                                                  float dt) {
    return guarded(__func__, [&] {
        demand(
            meshes_of(world).move(BodyId{body}, transform_at(position, rotation), time_step_of(dt)),
            "body", "is not in this world, or its rotation is not of unit length");
    });
}

SUREFOOT_C_API SurefootStatus surefoot_world_remove(SurefootWorld* world, uint64_t body) {
    return guarded(__func__, [&] {
        demand(meshes_of(world).remove(BodyId{body}), "body", "is not in this world");
    });
}

SUREFOOT_C_API SurefootStatus surefoot_query_report(const SurefootQuery* query,
                                                    const SurefootHit* hit) {
    return guarded(__func__, [&]() -> SurefootStatus {
        QueryState& state = non_null(static_cast<QueryState*>(sized(query, "query").library_state),
                                     "library_state");
        const bool had_failed =
            std::exchange(state.has_failed, true);  // until the hit is known to be good
        const SurefootHit& given = sized(hit, "hit");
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

SUREFOOT_C_API void surefoot_world_destroy(SurefootWorld* world) {
    delete world;
}
}
// NOLINTEND(misc-definitions-in-headers)

}  // namespace surefoot::detail::c_api
