#pragma once
// The level. Y is up, and a row of surfaces runs along X through the origin.

#include "look.hpp"

#include <surefoot/physics/mesh_world.hpp>

#include <filesystem>

namespace playground {

/// Something to draw, which most often has a body of the same shape.
struct Prop {
    Mesh mesh = Mesh::cube;
    glm::vec3 half_size{1.0F};
    surefoot::Transform transform{};
    Look look{};
};

/// As character.json has them.
inline constexpr surefoot::Layer water_layer{2};
inline constexpr surefoot::Layer ladder_layer{3};
inline constexpr surefoot::Layer one_way_layer{4};

/// The course for the traversal moves runs along X at this Z.
inline constexpr double course_z = -15.5;

struct Level {
    /// Moves the lift and the turntable to where they are at `time`.
    void move_to(double time, float dt);

    surefoot::MeshWorld world;
    std::vector<Prop> props;
    Triangles terrain;
    surefoot::BodyId lift = surefoot::BodyId::none;
    surefoot::BodyId turntable = surefoot::BodyId::none;
    glm::dvec3 start{-11.7, 0.05, 0.0};
    /// The height of its lowest point.
    double bottom = -1.0;
    /// Such a level has no lift, turntable, puddle or boundary.
    bool is_from_file = false;
};

/// How a file's level is brought into metres with Y up.
struct LevelUnits {
    float metres_per_unit = 1.0F;
    bool z_up = false;
};

Level own_level();

/// From an OBJ or glTF file.
surefoot::Result<Level> read_level(const std::filesystem::path& path, const LevelUnits& units);

Prop lift_at(double time);
Prop turntable_at(double time);

}  // namespace playground
