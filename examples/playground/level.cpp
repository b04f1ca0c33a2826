#include "level.hpp"

#include <algorithm>

namespace playground {
namespace {

using namespace surefoot;

constexpr double deck_height = 1.44;

struct Stuff {
    SurfaceId surface;
    Look look;
};

void add_box(Level& level, const glm::vec3& half_size, const Transform& at, const Stuff& stuff) {
    level.world.add({.shape = BoxShape{half_size}, .transform = at, .surface = stuff.surface});
    level.props.push_back({Mesh::cube, half_size, at, stuff.look});
}

void add_block(Level& level, const glm::dvec3& low, const glm::dvec3& high, const Stuff& stuff) {
    add_box(level, glm::vec3(high - low) / 2.0F, {(low + high) / 2.0}, stuff);
}

/// Falls towards -X from the middle of its top edge to the floor.
void add_ramp(Level& level, const glm::dvec3& top, float degrees, float width, const Stuff& stuff) {
    const double length = top.y / std::sin(glm::radians(degrees)) + 0.2;
    Transform at{top, rotation_about({0, 0, 1}, degrees)};
    at.position = to_world(at, {-length / 2, -0.1, 0});
    add_box(level, {length / 2, 0.1F, width / 2}, at, stuff);
}

/// The share of dirt among the grass, with u and v from 0 to 1 across the terrain.
float dirt_at(float u, float v) {
    return 1.0F - glm::smoothstep(0.03F, 0.16F, std::abs(v - 0.5F - 0.2F * std::sin(7.0F * u)));
}

void add_terrain(Level& level, const glm::vec3& corner, float side) {
    constexpr std::uint32_t cells = 32;
    const auto point_at = [&](float u, float v) {
        const float mound = std::sin(glm::radians(180.0F) * u) * std::sin(glm::radians(180.0F) * v);
        const float bumps = 1.0F + 0.3F * std::sin(9.0F * u) * std::cos(8.0F * v);
        return corner + glm::vec3(u * side, 0.01F + 1.1F * mound * mound * bumps, v * side);
    };
    MeshShape mesh;
    std::vector<Vertex> vertices;
    WeightMap map{.corner = corner,
                  .column_side = {side, 0, 0},
                  .row_side = {0, 0, side},
                  .columns = cells,
                  .rows = cells,
                  .layers = {MaterialId{"grass_layer"}, MaterialId{"dirt_layer"}}};
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            const glm::vec2 uv = glm::vec2(column, row) / float{cells};
            const glm::vec3 point = point_at(uv.x, uv.y);
            const glm::vec3 normal = glm::cross(point_at(uv.x, uv.y + 0.01F) - point,
                                                point_at(uv.x + 0.01F, uv.y) - point);
            mesh.vertices.push_back(point);
            vertices.push_back({point, glm::normalize(normal),
                                glm::mix(rgb(0x6aa548), rgb(0x8a6642), dirt_at(uv.x, uv.y))});
            if (row < cells && column < cells) {
                const std::uint32_t at = row * (cells + 1) + column;
                mesh.triangles.push_back({at, at + cells + 1, at + 1});
                mesh.triangles.push_back({at + 1, at + cells + 1, at + cells + 2});
                const float dirt = dirt_at(uv.x + 0.5F / cells, uv.y + 0.5F / cells);
                map.weights.insert(map.weights.end(), {1.0F - dirt, dirt});
            }
        }
    }
    for (const auto& triangle : mesh.triangles) {
        for (const std::uint32_t index : triangle) {
            level.terrain.push_back(vertices[index]);
        }
    }
    level.world.set_weight_map(level.world.add({.shape = std::move(mesh)}), std::move(map));
    level.props.push_back({.mesh = Mesh::terrain, .look = {.finish = Finish::grains}});
}

MeshShape disc_of(const glm::vec3& half_size) {
    constexpr std::uint32_t sides = 32;
    MeshShape mesh;
    for (std::uint32_t i = 0; i < sides; ++i) {
        const float angle = glm::radians(360.0F) * static_cast<float>(i) / sides;
        mesh.vertices.push_back(half_size * glm::vec3(std::sin(angle), 1, std::cos(angle)));
        mesh.vertices.push_back(half_size * glm::vec3(std::sin(angle), -1, std::cos(angle)));
        const std::uint32_t top = 2 * i;
        const std::uint32_t next = 2 * ((i + 1) % sides);
        mesh.triangles.insert(
            mesh.triangles.end(),
            {{2 * sides, top, next}, {top, top + 1, next}, {next, top + 1, next + 1}});
    }
    mesh.vertices.emplace_back(0.0F, half_size.y, 0.0F);
    return mesh;
}

/// A body that is passed through: a trigger, or a one-way platform.
void add_on_layer(Level& level, Layer layer, const glm::dvec3& low, const glm::dvec3& high,
                  SurfaceId surface) {
    BodyDefinition body = box_between(low, high, surface);
    body.layer = layer;
    body.kind = layer == one_way_layer ? BodyKind::static_body : BodyKind::trigger;
    level.world.add(body);
}

void add_prop(Level& level, const glm::dvec3& low, const glm::dvec3& high, const Look& look) {
    level.props.push_back({Mesh::cube, glm::vec3(high - low) / 2.0F, {(low + high) / 2.0}, look});
}

/// On a face that looks towards -X.
void add_ladder(Level& level, double x, double height, const Stuff& stuff) {
    const Look look{rgb(0xf2b632)};
    add_on_layer(level, ladder_layer, {x - 0.2, 0, course_z - 0.4}, {x, height, course_z + 0.4},
                 stuff.surface);
    for (const double z : {course_z - 0.33, course_z + 0.28}) {
        add_prop(level, {x - 0.08, 0, z}, {x, height, z + 0.05}, look);
    }
    for (int rung = 1; 0.3 * rung < height; ++rung) {
        add_prop(level, {x - 0.06, 0.3 * rung, course_z - 0.3},
                 {x - 0.02, 0.3 * rung + 0.04, course_z + 0.3}, look);
    }
}

/// One station for each move, from -X to +X.
void add_course(Level& level, const Stuff& wall, const Stuff& wood, const Stuff& metal) {
    const auto block = [&](double from, double to, double bottom, double top, const Stuff& stuff) {
        add_block(level, {from, bottom, course_z - 1.5}, {to, top, course_z + 1.5}, stuff);
    };
    block(-23, -22.7, 0, 1.0, wood);  // vault
    block(-20, -18, 0, 1.5, wood);    // mantle
    block(-15, -13, 0, 2.8, wall);    // hang
    block(-10.5, -10, 0, 5, wall);    // two walls to jump between
    block(-7.5, -7, 0, 5, wall);
    block(-3, -1, 0, 4, wall);
    add_ladder(level, -3, 4, metal);

    constexpr double rim = 1.9;  // of a tank to swim in
    block(2.5, 3.5, 0, rim, metal);
    block(8.5, 9.5, 0, rim, metal);
    for (const double z : {course_z - 1.8, course_z + 1.5}) {
        add_block(level, {2.5, 0, z}, {9.5, rim, z + 0.3}, metal);
    }
    add_ladder(level, 2.5, rim, metal);
    const glm::dvec3 low(3.5, 0, course_z - 1.5);
    const glm::dvec3 high(8.5, rim - 0.15, course_z + 1.5);
    add_on_layer(level, water_layer, low, high, SurfaceId{"water"});
    add_prop(level, {low.x, high.y - 0.01, low.z}, high, {rgb(0x1f6a9c, 0.5F), Finish::water});

    block(14, 15, 1.15, 2.2, wood);  // to slide under
    for (const double z : {course_z - 1.7, course_z + 1.5}) {
        add_block(level, {14, 0, z}, {15, 2.2, z + 0.2}, wood);
    }
    block(17, 18.5, 0, 0.25, metal);  // a gap to dash over
    block(21, 23, 0, 0.25, metal);
    for (const double top : {0.8, 2.4}) {  // the upper one takes a jump in the air
        const glm::dvec3 corner(24, top - 0.08, course_z - 1);
        add_on_layer(level, one_way_layer, corner, corner + glm::dvec3(2, 0.08, 2), wood.surface);
        add_prop(level, corner, corner + glm::dvec3(2, 0.08, 2), {rgb(0xf2b632), Finish::stripes});
    }
}

}  // namespace

Prop lift_at(double time) {
    const double wave = 0.5 - 0.65 * std::cos(glm::radians(45.0) * time);  // it waits at each end
    const double top = deck_height + 2.0 * std::clamp(wave, 0.0, 1.0);
    return {
        Mesh::cube, {1.2F, 0.1F, 1.2F}, {{-1, top - 0.1, -10.2}}, {rgb(0xf2b632), Finish::stripes}};
}

Prop turntable_at(double time) {
    const auto degrees = static_cast<float>(std::fmod(30.0 * time, 360.0));
    return {Mesh::cylinder,
            {2.0F, 0.08F, 2.0F},
            {{8.2, 0.08, -6.5}, rotation_about({0, 1, 0}, degrees)},
            {rgb(0xc4704b), Finish::planks}};
}

Level own_level() {
    Level level;
    const Stuff paving{SurfaceId{"stone"}, {rgb(0x8f98a3), Finish::tiles}};
    const Stuff stone{SurfaceId{"stone"}, {rgb(0xd5d0c6), Finish::tiles}};
    const Stuff wall{SurfaceId{"stone"}, {rgb(0x3f8291), Finish::tiles}};
    const Stuff wood{SurfaceId{"wood"}, {rgb(0xb9834f), Finish::planks}};
    const Stuff metal{SurfaceId{"metal"}, {rgb(0x66707c), Finish::plates}};
    const Stuff ice{SurfaceId{"ice"}, {rgb(0x86cdec), Finish::ice}};
    const Stuff snow{SurfaceId{"snow"}, {rgb(0xf2f6fc), Finish::grains}};
    const Stuff sand{SurfaceId{"sand"}, {rgb(0xe6c485), Finish::grains}};

    add_block(level, {-200, -1, -200}, {200, 0, 200}, paving);
    double x = -12.0;
    for (const Stuff& stuff : {wood, metal, ice, snow, sand}) {
        add_block(level, {x, -0.5, -2.5}, {x + 4, 0.05, 2.5}, stuff);
        x += 4.0;
    }
    add_terrain(level, {14, 0, -5}, 10.0F);

    add_block(level, {-4, 0, -9}, {2, deck_height, -5}, stone);
    for (int step = 1; step < 8; ++step) {
        add_block(level, {1.6 + 0.4 * step, 0, -8}, {2 + 0.4 * step, deck_height - 0.18 * step, -5},
                  stone);
    }
    add_ramp(level, {-4, deck_height, -6.25}, 18.0F, 2.5F, wood);
    add_ramp(level, {-4, deck_height, -8.25}, 55.0F, 1.5F, metal);  // too steep to climb
    add_block(level, {-6, 0, -12.5}, {-2.2, deck_height + 2, -9}, wall);
    add_block(level, {-14.5, 0, -12.5}, {-14, 2.6, 3}, wall);
    add_block(level, {-14, 0, -12.5}, {-6, 2.6, -12}, wall);
    add_box(level, glm::vec3(0.4F), {{-2.5, 0.4, -3.9}, rotation_about({0, 1, 0}, 20.0F)}, wood);
    add_box(level, glm::vec3(0.3F), {{-1.4, 0.3, -4.2}, rotation_about({0, 1, 0}, -10.0F)}, wood);
    for (const double side : {-2.2, 0.2}) {  // the lift's rails
        add_block(level, {side - 0.08, 0, -11.56}, {side + 0.08, deck_height + 2.6, -11.4}, metal);
    }

    add_course(level, wall, wood, metal);

    level.lift = level.world.add({.shape = BoxShape{lift_at(0.0).half_size},
                                  .transform = lift_at(0.0).transform,
                                  .kind = BodyKind::kinematic,
                                  .surface = metal.surface,
                                  .allows_decals = false});
    level.turntable = level.world.add({.shape = disc_of(turntable_at(0.0).half_size),
                                       .transform = turntable_at(0.0).transform,
                                       .kind = BodyKind::kinematic,
                                       .surface = wood.surface});
    return level;
}

void Level::move_to(double time, float dt) {
    world.move(lift, lift_at(time).transform, dt);
    world.move(turntable, turntable_at(time).transform, dt);
}

}  // namespace playground
