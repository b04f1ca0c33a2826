#include "support/catch.hpp"

#include <surefoot/character/debug_draw.hpp>
#include <surefoot/physics/mesh_world.hpp>

#include <algorithm>
#include <map>

namespace surefoot::test {
namespace {

struct Drawing {
    std::map<DebugKind, std::vector<DebugLine>> lines;

    void operator()(const DebugLine& line) { lines[line.kind].push_back(line); }

    /// How far the lines of one kind reach along `axis`.
    [[nodiscard]] double reach(DebugKind kind, const glm::dvec3& axis) const {
        double furthest = -1e30;
        for (const DebugLine& line : lines.at(kind)) {
            furthest = std::max({furthest, glm::dot(line.from, axis), glm::dot(line.to, axis)});
        }
        return furthest;
    }
};

MeshWorld floor_and_wall() {
    MeshWorld world;
    world.add(box_between({-9, -1, -9}, {9, 0, 9}));
    world.add(box_between({3, 0, -9}, {4, 3, 9}));
    return world;
}

/// What is drawn after the last of `ticks`.
template <class AnyCharacter>
Drawing walk(AnyCharacter& character, const MeshWorld& world, const glm::vec3& move, int ticks) {
    CharacterEvents events;
    for (int tick = 0; tick < ticks; ++tick) {
        events.clear();
        character.tick({.move = move}, world, 1.0F / 60.0F, events);
    }
    Drawing drawing;
    debug_draw(character, {.move = move}, events, drawing);
    return drawing;
}

static_assert(DebugSink<Drawing> && !DebugSink<int>);

TEST_CASE("a capsule's lines lie on its surface and span it, at any tilt and far away") {
    const Capsule capsule{{50000, 2, 3}, glm::normalize(glm::vec3(1, 2, -2)), 1.2F, 0.3F};
    const glm::dvec3 axis(capsule.axis);
    double low = 0.0;
    double high = 0.0;
    debug_draw(capsule, [&](const DebugLine& line) {
        for (const glm::dvec3& offset : {line.from - capsule.base, line.to - capsule.base}) {
            const double along = glm::dot(offset, axis);
            CHECK(glm::distance(offset, axis * std::clamp(along, 0.0, 1.2)) == within(1e-4, 0.3));
            low = std::min(low, along);
            high = std::max(high, along);
        }
    });
    CHECK(low == within(1e-4, -0.3));
    CHECK(high == within(1e-4, 1.5));
}

TEST_CASE("the stop prediction is drawn clear, then blocked with the wall's contact") {
    const MeshWorld world = floor_and_wall();
    Character character;
    const Drawing idle = walk(character, world, {0, 0, 0}, 2);
    CHECK(idle.lines.count(DebugKind::way_clear) + idle.lines.count(DebugKind::way_blocked) == 0);

    const Drawing open = walk(character, world, {0.5F, 0, 0}, 10);
    CHECK(open.lines.count(DebugKind::way_blocked) == 0);
    CHECK(open.reach(DebugKind::way_clear, {1, 0, 0}) ==
          within(1e-4, character.position().x + 0.3 + 0.1));

    const Drawing stopped = walk(character, world, {1, 0, 0}, 90);
    CHECK(stopped.lines.count(DebugKind::way_clear) == 0);
    CHECK(stopped.reach(DebugKind::way_blocked, {1, 0, 0}) >= 3.0);
    CHECK(stopped.reach(DebugKind::contact, {1, 0, 0}) == within(1e-3, 3.0));
}

TEST_CASE("the ground normal is the slope's, and is not drawn in the air") {
    MeshWorld world;
    world.add({.shape = BoxShape{{5, 0.5F, 5}},
               .transform = {.rotation = rotation_about({0, 0, 1}, 30.0F)}});
    BasicCharacter<AbilityList<Jump>> character({}, {.position = {0, 2, 0}});
    CHECK(walk(character, world, {0, 0, 0}, 1).lines.count(DebugKind::ground_normal) == 0);

    const DebugLine normal =
        walk(character, world, {0, 0, 0}, 90).lines.at(DebugKind::ground_normal)[0];
    const glm::dvec3 expected(-0.5, std::sqrt(0.75), 0.0);
    CHECK(glm::dot(glm::normalize(normal.to - normal.from), expected) == within(1e-4, 1.0));
    CHECK(glm::dot(normal.from, expected) == within(1e-3, 0.5));
}

TEST_CASE("a footstep's ray passes through the ground under its foot") {
    const MeshWorld world = floor_and_wall();
    Character character({.feet = {.mode = FootMode::none, .feet = {{.joint = JointId{0}}}}},
                        {.position = {1, 0, 2}});
    CHECK(walk(character, world, {0, 0, 0}, 2).lines.count(DebugKind::foot_ray) == 0);

    CharacterEvents events;
    REQUIRE(character.foot_step(NoPose{}, world, 0, events) == StepOutcome::stepped);
    Drawing drawing;
    debug_draw(character, {}, events, drawing);
    const DebugLine ray = drawing.lines.at(DebugKind::foot_ray)[0];
    CHECK(glm::distance(ray.from, glm::dvec3(1, 0.2, 2)) < 0.02);
    CHECK(ray.to.y < 0.0);
}

TEST_CASE("an exit draws nothing") {
    Drawing drawing;
    debug_draw(ContactEvent{.phase = ContactPhase::exit}, drawing);
    CHECK(drawing.lines.empty());
}

}  // namespace
}  // namespace surefoot::test
