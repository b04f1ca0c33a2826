#pragma once
// The level. Y is up, and a row of surfaces runs along X through the origin.

#include "look.hpp"

#include <surefoot/physics/mesh_world.hpp>

namespace playground {

/// Something to draw, which most often has a body of the same shape.
struct Prop {
    Mesh mesh = Mesh::cube;
    glm::vec3 half_size{1.0F};
    surefoot::Transform transform{};
    Look look{};
};

struct Level {
    Level();

    /// Moves the lift and the turntable to where they are at `time`.
    void move_to(double time, float dt);

    surefoot::MeshWorld world;
    std::vector<Prop> props;
    Triangles terrain;
    surefoot::BodyId lift = surefoot::BodyId::none;
    surefoot::BodyId turntable = surefoot::BodyId::none;
};

Prop lift_at(double time);
Prop turntable_at(double time);

}  // namespace playground
