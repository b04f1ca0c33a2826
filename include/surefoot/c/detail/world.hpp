#pragma once
// The C API's world: a MeshWorld, or the caller's callbacks.

#include <surefoot/c/detail/callback_world.hpp>
#include <surefoot/physics/any_world.hpp>
#include <surefoot/physics/mesh_world.hpp>

/// @cond
struct SurefootWorld {
    surefoot::MeshWorld meshes{};
    std::optional<surefoot::detail::c_api::CallbackWorld> callbacks{};
    /// Refers to the one that is in use.
    surefoot::AnyWorld any =
        callbacks ? surefoot::AnyWorld(*callbacks) : surefoot::AnyWorld(meshes);
};
/// @endcond

namespace surefoot::detail::c_api {

inline MeshWorld& meshes_of(SurefootWorld* world) {
    demand(!non_null(world, "world").callbacks, "world", "asks callbacks, and holds no meshes");
    return world->meshes;
}

template <class Info>
void add_body(SurefootWorld* world, Shape shape, const Info& info, std::uint64_t* body) {
    std::uint64_t& out = non_null(body, "body");
    const Collider collider = collider_of(0, info.surface, info.layer, info.kind);
    Transform place = transform_at(info.position, info.rotation);
    if (glm::dot(place.rotation, place.rotation) == 0.0F) {
        place.rotation = Transform{}.rotation;
    }
    demand(is_valid(place), "rotation", "is not of unit length");
    out = static_cast<std::uint64_t>(
        value_of(meshes_of(world).try_add({.shape = std::move(shape),
                                           .transform = place,
                                           .kind = collider.kind,
                                           .layer = collider.layer,
                                           .surface = collider.surface})));
}

inline SurefootHit hit_of(const Hit& found) {
    SurefootHit hit{};
    hit.distance = found.distance;
    store(found.point, hit.point);
    store(found.normal, hit.normal);
    store(found.surface_normal, hit.surface_normal);
    hit.body = static_cast<std::uint64_t>(found.collider.body);
    hit.surface = found.collider.surface.hash;
    hit.layer = static_cast<std::uint32_t>(found.collider.layer);
    hit.kind = static_cast<std::int32_t>(found.collider.kind);
    hit.began_in_overlap = found.began_in_overlap ? 1 : 0;
    return hit;
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_world_create(const SurefootWorldCallbacks* callbacks,
                                     SurefootWorld** world) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootWorld*& out = non_null(world, "world");
        if (callbacks == nullptr) {
            out = new SurefootWorld{};
            return;
        }
        const SurefootWorldCallbacks given = read(callbacks, "callbacks");
        demand(given.cast_ray != nullptr && given.sweep != nullptr && given.overlap != nullptr,
               "callbacks", "needs cast_ray, sweep and overlap");
        const bool caches = given.static_bodies != nullptr;
        demand(caches == (given.other_bodies != nullptr) &&
                   caches == (given.static_revision != nullptr),
               "callbacks",
               "needs all of static_bodies, other_bodies and static_revision, or none");
        out = new SurefootWorld{.callbacks = CallbackWorld(given)};
    });
}

SurefootStatus surefoot_world_add_mesh(SurefootWorld* world, const SurefootMeshInfo* mesh,
                                       uint64_t* body) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const SurefootMeshInfo info = read(mesh, "mesh");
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
        add_body(world, std::move(shape), info, body);
    });
}

SurefootStatus surefoot_world_add_solid(SurefootWorld* world, const SurefootSolidInfo* solid,
                                        uint64_t* body) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const SurefootSolidInfo info = read(solid, "solid");
        const glm::vec3 half = vector_of(info.half_size, "half_size");
        if (info.radius == 0.0F) {
            add_body(world, BoxShape{half}, info, body);
        } else if (half.y == 0.0F) {
            add_body(world, SphereShape{info.radius}, info, body);
        } else {
            add_body(world, CapsuleShape{info.radius, half.y}, info, body);
        }
    });
}

SurefootStatus surefoot_world_move(SurefootWorld* world, uint64_t body, const double position[3],
                                   const float rotation[4], float dt) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        demand(
            meshes_of(world).move(BodyId{body}, transform_at(position, rotation), time_step_of(dt)),
            "body", "is not in this world, or its rotation is not of unit length");
    });
}

SurefootStatus surefoot_world_remove(SurefootWorld* world, uint64_t body) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        demand(meshes_of(world).remove(BodyId{body}), "body", "is not in this world");
    });
}

SurefootStatus surefoot_world_cast(const SurefootWorld* world, const SurefootQuery* query,
                                   SurefootHit* hit) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&]() -> SurefootStatus {
        const AnyWorld& any = non_null(world, "world").any;
        const SurefootQuery given = read(query, "query");
        size_of(hit, "hit");
        for (const float metres : {given.distance, given.length, given.radius}) {
            demand(metres >= 0.0F && metres <= 1e7F, "query",
                   "needs a distance, length and radius from 0 to 10,000 km");
        }
        const glm::vec3 way = normalize_or(vector_of(given.direction, "direction"), glm::vec3(0));
        demand(!is_zero(way), "direction", "is zero");
        const Capsule capsule{vector_of(given.origin, "origin"),
                              normalize_or(vector_of(given.axis, "axis"), way), given.length,
                              given.radius};
        const Filter filter{.layers = {given.layers}};
        const std::optional<Hit> found =
            given.radius > 0.0F ? any.sweep({capsule, way, given.distance}, filter)
                                : any.cast_ray({capsule.base, way, given.distance}, filter);
        if (found) {
            write(hit_of(*found), hit, "hit");
        }
        return found ? SUREFOOT_OK : SUREFOOT_EMPTY;
    });
}

void surefoot_world_destroy(SurefootWorld* world) {
    delete world;
}
// NOLINTEND(misc-definitions-in-headers)
