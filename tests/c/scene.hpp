#pragma once
// A floor, a ramp and a character, through the C API and in C++.

#include <surefoot/c/surefoot.h>
#include <surefoot/character.hpp>
#include <surefoot/core/state_fields.hpp>
#include <surefoot/physics/mesh_world.hpp>

#include <levels/gait.hpp>
#include <support/catch.hpp>

#include <memory>

namespace surefoot::test {

inline constexpr float dt = 1.0F / 60.0F;
inline constexpr std::array<double, 3> origin{};
/// A floor, and a ramp that rises from x = 3.
inline constexpr std::array<float, 18> corners{-40, 0, -40, -40, 0, 40, 3,  0, 40,
                                               3,   0, -40, 40,  9, 40, 40, 9, -40};
inline constexpr std::array<std::uint32_t, 12> triangles{0, 1, 2, 0, 2, 3, 3, 2, 4, 3, 4, 5};
inline constexpr const char* contact_settings = R"({"format": "surefoot-character", "version": 1,
    "feet": {"mode": "contact", "feet": [{"joint": "left"}, {"joint": "right", "group": 1}]}})";

template <class Struct>
Struct blank() {
    Struct made{};
    made.size = sizeof made;
    return made;
}

inline void succeeds(SurefootStatus status) {
    INFO(surefoot_last_error());
    REQUIRE(status == SUREFOOT_OK);
}

inline void fails(SurefootStatus status, SurefootStatus expected, const char* cause) {
    INFO(surefoot_last_error());
    CHECK(status == expected);
    CHECK(mentions(surefoot_last_error(), cause));
}

inline MeshWorld native_world() {
    MeshShape shape;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        shape.vertices.emplace_back(corners[i], corners[i + 1], corners[i + 2]);
    }
    for (std::size_t i = 0; i < triangles.size(); i += 3) {
        shape.triangles.push_back({triangles[i], triangles[i + 1], triangles[i + 2]});
    }
    MeshWorld world;
    world.add({.shape = shape});
    return world;
}

inline void report(const SurefootQuery* query, const std::optional<Hit>& found) {
    if (found) {
        auto hit = blank<SurefootHit>();
        hit.distance = found->distance;
        for (int i = 0; i < 3; ++i) {
            hit.point[i] = found->point[i];
            hit.normal[i] = found->normal[i];
            hit.surface_normal[i] = found->surface_normal[i];
        }
        hit.body = static_cast<std::uint64_t>(found->collider.body);
        hit.began_in_overlap = found->began_in_overlap ? 1 : 0;
        surefoot_query_report(query, &hit);
    }
}

inline Sweep sweep_of(const SurefootQuery* q) {
    return {{{q->origin[0], q->origin[1], q->origin[2]},
             {q->axis[0], q->axis[1], q->axis[2]},
             q->length,
             q->radius},
            {q->direction[0], q->direction[1], q->direction[2]},
            q->distance};
}

inline SurefootWorldCallbacks callbacks_to(MeshWorld& world) {
    auto callbacks = blank<SurefootWorldCallbacks>();
    callbacks.user = &world;
    callbacks.cast_ray = [](void* user, const SurefootQuery* query) {
        const Sweep sweep = sweep_of(query);
        report(query, static_cast<MeshWorld*>(user)->cast_ray(
                          {sweep.capsule.base, sweep.direction, sweep.length}));
    };
    callbacks.sweep = [](void* user, const SurefootQuery* query) {
        report(query, static_cast<MeshWorld*>(user)->sweep(sweep_of(query)));
    };
    callbacks.overlap = [](void* user, const SurefootQuery* query) {
        static_cast<MeshWorld*>(user)->overlap(sweep_of(query).capsule, query->distance, {},
                                               [&](const Hit& hit) { report(query, hit); });
    };
    return callbacks;
}

inline glm::vec3 stick_at(int frame) {
    return glm::vec3(frame % 200 < 150 ? 1.0F : -0.5F, 0.0F, frame % 70 < 30 ? 0.4F : -0.3F) * 0.4F;
}

/// A character and its world, through the C API.
struct Scene {
    explicit Scene(const SurefootWorldCallbacks* callbacks = nullptr) {
        succeeds(surefoot_world_create(callbacks, &world));
        succeeds(surefoot_character_create(contact_settings, origin.data(), 7, &character));
        auto mesh = blank<SurefootMeshInfo>();
        mesh.vertex_count = 6;
        mesh.positions = corners.data();
        mesh.triangle_count = 4;
        mesh.triangles = triangles.data();
        CHECK((surefoot_world_add_mesh(world, &mesh, &body) == SUREFOOT_OK) ==
              (callbacks == nullptr));
    }
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;
    ~Scene() {
        surefoot_character_destroy(character);
        surefoot_world_destroy(world);
    }

    SurefootCharacterInfo play(int frame) {
        auto input = blank<SurefootInput>();
        input.move[0] = stick_at(frame).x;
        input.move[2] = stick_at(frame).z;
        input.buttons = frame % 170 == 100 ? SUREFOOT_JUMP : 0;
        succeeds(surefoot_character_tick(character, world, nullptr, &input, dt));
        const Gait gait{frame / 60.0};
        const glm::vec3 left = gait.joint_position(JointId{0});
        const glm::vec3 right = gait.joint_position(JointId{1});
        const std::array positions{left.x, left.y, left.z, right.x, right.y, right.z};
        const std::array names{"left", "right"};
        auto pose = blank<SurefootPose>();
        pose.joint_count = 2;
        pose.positions = positions.data();
        pose.names = names.data();
        succeeds(surefoot_character_update_feet(character, world, nullptr, &pose, dt));
        for (auto event = blank<SurefootEvent>();
             surefoot_character_next_event(character, &event) == SUREFOOT_OK;) {
            if (event.kind == SUREFOOT_FOOTSTEP || event.kind == SUREFOOT_LANDING) {
                steps.push_back(event.point[0]);
            }
        }
        auto info = blank<SurefootCharacterInfo>();
        succeeds(surefoot_character_get(character, &info));
        return info;
    }

    SurefootWorld* world = nullptr;
    SurefootCharacter* character = nullptr;
    std::uint64_t body = 0;
    std::vector<double> steps{};
};

}  // namespace surefoot::test
