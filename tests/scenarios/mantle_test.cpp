#include "athlete.hpp"

#include <surefoot/physics/mesh_world.hpp>

namespace surefoot::test {

TEST_CASE("the ledge query measures a ledge without a character") {
    ON_STILL_VENUES(Scene, scene);
    scene.add(flat_floor());
    const BodyId wall = scene.add(block_at(0.7, 1.5, 0.8));
    scene.add(box_between({0.7, 2.7, -5}, {5, 3, 5}));
    LedgeQuery query{scene.point_in({0, 0, 0}), scene.direction_in({0, 1, 0}),
                     scene.direction_in(heading(20))};
    const Ledge ledge = find_ledge({}, query, scene.world()).value();
    CHECK(scene.point_out(ledge.edge).x == within(0.003, 0.7));
    CHECK(glm::distance(scene.direction_out(ledge.normal), -ahead) < 0.01F);
    CHECK(ledge.height == within(0.003, 1.5));
    CHECK(ledge.distance == within(0.003, 0.4));
    CHECK(ledge.depth == within(0.01, 0.8));
    CHECK(ledge.is_barrier);
    CHECK(ledge.room == within(0.01, 1.2));
    CHECK(ledge.collider.body == wall);
    query.direction.x = std::numeric_limits<float>::quiet_NaN();
    CHECK_FALSE(find_ledge({}, query, scene.world()));
}

TEST_CASE("a jump at a ledge stands on top within 1.2 s, with the hands on its edge") {
    ON_MOVE_VENUES(athlete);
    const double height = GENERATE(0.5, 1.2, 2.0);
    const auto [gap, degrees, as_mesh] =
        GENERATE(std::tuple(0.0, 0, false), std::tuple(0.58, 0, true), std::tuple(0.2, 35, false));
    CAPTURE(height, gap, degrees);
    const glm::vec2 edge(0.3 + gap, height);
    athlete.add({flat_floor(),
                 as_mesh ? extruded({{edge.x, 0}, edge, {9, edge.y}}) : block_at(edge.x, height)});
    athlete.tick(heading(degrees), jump_button);
    REQUIRE(athlete.does<Mantle>());
    const AnimatorParameters& parameters = athlete.character().parameters();
    CHECK(parameters.ability_index == 6);
    athlete.hold(0.2);
    CHECK(parameters.hand_weight == 1);
    CHECK(parameters.ability_progress > 0.19F);
    CHECK(athlete.point_out(parameters.left_hand).y == within(0.01, height));
    CHECK(athlete.point_out(parameters.right_hand).x == within(0.01, edge.x));
    CHECK(athlete.point_out(parameters.right_hand).z > athlete.point_out(parameters.left_hand).z);
    CHECK(athlete.until<Mantle>(false) < 0.95);
    CHECK(athlete.character().grounded());
    CHECK(athlete.position().y == within(0.002, height));
    CHECK(athlete.position().x == within(0.01, edge.x + 0.3));
    CHECK(athlete.steps.empty());
    CHECK(athlete.starts_of<Jump>() == 0);
}

TEST_CASE("a ledge is climbed whatever its shape") {
    ON_MOVE_VENUES(athlete);
    athlete.add(flat_floor());
    SECTION("a slab that floats") {
        athlete.add(box_between({0.6, 1.4, -5}, {5, 1.5, 5}));
    }
    SECTION("a bevelled edge") {
        athlete.add(extruded({{0.6, 0}, {0.6, 1.35}, {0.68, 1.5}, {9, 1.5}}));
    }
    SECTION("a face that leans back") {
        athlete.add(extruded({{0.5, 0}, {1.05, 1.5}, {9, 1.5}}));
    }
    SECTION("a top that slopes") {
        athlete.add(extruded({{0.6, 0}, {0.6, 1.4}, {3.6, 2.4}}));
    }
    SECTION("a shelf on a wall") {
        athlete.add({block_at(0.6, 1.5), block_at(1.05, 9)});
    }
    athlete.tick(ahead, jump_button);
    REQUIRE(athlete.does<Mantle>());
    athlete.hold(1.2);
    CHECK(athlete.character().grounded());
    CHECK(athlete.position().y == within(0.03, 1.5));
}

TEST_CASE("where there is nothing to climb, a jump is a plain jump") {
    ON_MOVE_VENUES(athlete);
    athlete.add(flat_floor());
    glm::vec3 stick = ahead;
    SECTION("too high") {
        athlete.add(block_at(0.5, 2.05));
    }
    SECTION("too low") {
        athlete.add(block_at(0.5, 0.45));
    }
    SECTION("too far") {
        athlete.add(block_at(0.95, 1));
    }
    SECTION("the stick along it") {
        athlete.add(block_at(0.5, 1));
        stick = heading(75);
    }
    SECTION("no room") {
        athlete.add({block_at(0.5, 1), box_between({0.5, 1.8, -5}, {5, 4, 5})});
    }
    SECTION("a steep top") {
        athlete.add(extruded({{0.5, 0}, {0.5, 1}, {3.5, 1 + 3 * tangent(55)}}));
    }
    SECTION("stairs") {
        athlete.add(stairs_at(0.3));
    }
    SECTION("a ramp") {
        athlete.add(slope_at(0.2, 40));
    }
    SECTION("a floor inside a tall, hollow wall") {
        athlete.add({extruded({{0.5, 0}, {0.5, 5}}), extruded({{0.5, 1}, {5, 1}})});
    }
    athlete.tick(stick, jump_button);
    CHECK_FALSE(athlete.does<Mantle>());
    CHECK(athlete.does<Jump>());
}

TEST_CASE("a mantle into a low opening ends crouched") {
    ON_MOVE_VENUES(athlete);
    athlete.add({flat_floor(), block_at(0.5, 1), box_between({0.5, 2.1, -5}, {3, 5, 5})});
    athlete.tick(ahead, jump_button);
    athlete.hold(1.5);
    CHECK(athlete.position().y == within(0.002, 1));
    CHECK(athlete.does<Crouch>());
    athlete.hold(2, ahead);
    CHECK(athlete.height() == 1.8F);
}

TEST_CASE("a low, thin barrier is vaulted at the speed of the run") {
    ON_MOVE_VENUES(athlete);
    const auto [height, depth] = GENERATE(std::pair(0.6, 0.02), std::pair(1.3, 0.6),
                                          std::pair(1.0, 0.7), std::pair(1.4, 0.5));
    CAPTURE(height, depth);
    const bool vaults = height <= 1.3 && depth <= 0.6;
    athlete.add({flat_floor(), block_at(3, height, depth)});
    while (athlete.position().x < 2.12) {
        athlete.tick(ahead);
    }
    athlete.tick(ahead, jump_button);
    CHECK(athlete.character().parameters().ability_data == (vaults ? 1 : 0));
    athlete.until<Mantle>(false);
    CHECK(athlete.velocity().x == within(0.01, vaults ? 4 : 0));
    athlete.hold(1);
    CHECK(athlete.position().y == within(0.002, vaults ? 0 : height));
}

TEST_CASE("a ledge is caught from the air") {
    ON_MOVE_VENUES(athlete);
    athlete.add({flat_floor(), block_at(1.3, 2.4)});
    athlete.until<Mantle>(true, ahead, jump_button);
    CHECK(athlete.position().y > 1.09);
    athlete.hold(1.2);
    CHECK(athlete.position().y == within(0.002, 2.4));
}

TEST_CASE("a mantle goes with a ledge that turns and rises") {
    ON_STILL_VENUES(Scene, unused);
    Athlete athlete({venue});
    athlete.add(flat_floor());
    const BodyId crate =
        athlete.add(of_kind(BodyKind::kinematic, box_between({0.5, 0, -1}, {2.5, 1.5, 1})));
    athlete.tick(ahead, jump_button);
    Transform place;
    for (int i = 1; i <= 72; ++i) {
        place = {{1.5 + i / 20.0, 0.75 + i / 30.0, 0},
                 rotation_about({0, 1, 0}, static_cast<float>(i))};
        athlete.move(crate, place);
        athlete.tick();
    }
    CHECK(glm::distance(to_local(place, athlete.position()), {-0.7, 0.75, 0}) < 0.01);
}

TEST_CASE("a mantle gives up, outside everything, when it is interrupted") {
    ON_MOVE_VENUES(athlete);
    athlete.add(flat_floor());
    const BodyId ledge = athlete.add(block_at(0.5, 1.8));
    athlete.tick(ahead, jump_button);
    athlete.hold(0.3);
    SECTION("by a body in the way") {
        athlete.add(box_between({0.5, 1.8, -5}, {2, 5, 5}));
    }
    SECTION("by a roof") {
        athlete.add(box_between({-5, 2.9, -5}, {5, 5, 5}));
    }
    SECTION("by a request") {
        athlete.character().state.abilities.request_stop<Mantle>();
    }
    SECTION("by a teleport") {
        athlete.character().teleport(athlete.point_in({-3, 0, 0}));
    }
    SECTION("by the ledge's removal") {
        athlete.remove(ledge);
    }
    athlete.hold(2);
    CHECK_FALSE(athlete.does<Mantle>());
    CHECK((venue.venue.moves() || athlete.position().y == within(0.002, 0)));
}

TEST_CASE("a mantle works in 2D, at a wall that is set at an angle") {
    Athlete athlete({});
    athlete.settings.motor.locked_axis = {0, 0, 1};
    athlete.add(
        {flat_floor(), placed(block_at(0, 1.5), {{0.6, 0, 0}, rotation_about({0, 1, 0}, 15)})});
    athlete.tick(ahead, jump_button);
    athlete.hold(1.2);
    CHECK(athlete.position().y == within(0.002, 1.5));
    CHECK(athlete.position().z == 0);
}

TEST_CASE("root motion is bent so that a mantle ends on the ledge") {
    MeshWorld world;
    world.add(flat_floor());
    world.add(block_at(0.4, 2));
    ActionCharacterSettings settings;
    settings.abilities.get<Mantle>().uses_root_motion = true;
    ActionCharacter character(settings);
    for (int i = 0; i < 70; ++i) {
        CharacterEvents events;
        PendingTick tick =
            character.begin_tick({.move = i == 0 ? ahead : glm::vec3(0), .buttons = jump_button},
                                 world, 1.0F / 60, events);
        // The clip rises by 2.2 m in 0.5 s, and then goes ahead by 0.5 m.
        const glm::vec3 root =
            i < 30 ? glm::vec3(0, 2.2F / 30, 0) : ahead * (i < 60 ? 0.5F / 30 : 0);
        character.finish_tick(tick, RootMotion{root}, events);
        if (i == 5) {
            CHECK(character.position().y == within(0.03, 6 * 2.2 / 30));
        }
    }
    CHECK(glm::distance(character.position(), {0.7, 2, 0}) < 0.01);
}

}  // namespace surefoot::test
