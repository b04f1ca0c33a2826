// A scene in uniform motion plays like the same scene at rest.

#include "stage.hpp"

namespace surefoot::test {

/// A closed room with stairs, a low roof, a pillar and a steep ramp.
std::vector<BodyDefinition> carriage() {
    std::vector<BodyDefinition> bodies = stairs_at(2, 4);
    bodies.insert(bodies.end(),
                  {flat_floor(),
                   box_between({-3, 1.3, 1.5}, {0, 1.5, 5}),
                   {CapsuleShape{0.3F, 2}, {{-1.5, 1, -1.5}}},
                   placed(slope_at(3.2, 55), {.rotation = rotation_about({0, 1, 0}, 180)})});
    for (const float degrees : {0.0F, 90.0F, 270.0F}) {
        bodies.push_back(wall_through(glm::dvec3(heading(degrees)) * 4.0, degrees));
    }
    return bodies;
}

TEST_CASE("a character plays the same aboard a moving room as in one at rest") {
    const auto seed = GENERATE(range(1U, 13U));
    detail::Random random(seed);
    const glm::vec3 across = heading(random.between(0, 360));
    const glm::vec3 velocity =
        across * (seed % 2 == 0 ? 20.0F : 3.0F) + glm::vec3(0, random.between(-8, 8), 0);
    CAPTURE(seed);
    std::array<Scene, 2> scenes{Scene({.cached = true}),
                                Scene({.cached = true, .velocity = velocity})};
    CharacterSettings settings;
    settings.abilities.get<StopMovement>().options.enabled = seed % 3 != 0;
    std::array<Character, 2> characters{Character(settings), Character(settings)};
    for (Scene& scene : scenes) {
        scene.add(carriage());
    }
    CharacterInput input;
    std::array<std::string, 2> stories;
    std::array<float, 2> landing_speeds{};
    for (int tick = 0; tick < 360; ++tick) {
        if (tick % 30 == 0) {
            input.move = heading(random.between(0, 360));
            input.buttons = {random.below(2) == 0, random.below(4) == 0, random.below(4) == 0};
        }
        for (std::size_t i = 0; i < 2; ++i) {
            CharacterEvents events;
            scenes[i].advance(characters[i].state.motor, characters[i].state.locomotion);
            characters[i].tick(input, scenes[i].level().world(), scenes[i].dt, events);
            for (const AbilityEvent& event : events.abilities) {
                stories[i] += (event.started ? " +" : " -") + std::string(event.name);
            }
            for (const GroundEvent& event : events.ground) {
                stories[i] += (event.landed ? " lands@" : " leaves@") + std::to_string(tick);
                landing_speeds[i] = event.speed;
            }
        }
        CAPTURE(tick);
        REQUIRE(glm::distance(scenes[0].point_out(characters[0].position()),
                              scenes[1].point_out(characters[1].position())) < 0.01);
        REQUIRE(stories[0] == stories[1]);
        REQUIRE(landing_speeds[0] == within(0.05, landing_speeds[1]));
    }
}

TEST_CASE("a full jump in a lift takes as long, and lands as hard, as on the ground") {
    Scene scene({.velocity = {0, GENERATE(10, -10), 0}});
    scene.add(flat_floor());
    Character character;
    MoveResult result;
    int ticks = 0;
    for (; !result.landed && ticks < 200; ++ticks) {
        CharacterEvents events;
        scene.advance(character.state.motor, character.state.locomotion);
        result =
            character.tick({.buttons = {.jump = true}}, scene.level().world(), scene.dt, events);
    }
    CHECK(ticks / 60.0 == within(0.02, 2 * std::sqrt(2 * 1.2 / 9.81)));
    CHECK(result.landing_speed == within(0.1, std::sqrt(2 * 9.81 * 1.2)));
}

TEST_CASE("a jump from a train is stopped by a thin wall that stands still") {
    ON_STILL_VENUES(Stage, stage);
    const BodyKind kind = GENERATE(BodyKind::static_body, BodyKind::kinematic);
    const double speed = GENERATE(3.0, 40.0);
    const BodyId deck =
        stage.add(of_kind(BodyKind::kinematic, box_between({-60, -0.5, -3}, {60, 0, 3})));
    const double wall = speed / 3;
    stage.add(of_kind(kind, box_between({wall, 0.1, -5}, {wall + 0.02, 5, 5})));
    for (int i = 0; i < 50; ++i) {
        stage.move(deck, {{speed * i / 60, -0.25, 0}});
        stage.tick({.launch_speed = i == 3 ? 5.0F : 0.0F});
    }
    CHECK(stage.position().x == within(0.011, wall - 0.3));
    CHECK(glm::length(stage.state.inherited) < 0.01F);
}

TEST_CASE("a jump from a sinking lift lands on still ground with both speeds") {
    ON_STILL_VENUES(Stage, stage);
    stage.add(box_between({-5, -3, -5}, {5, -2, 5}));
    const BodyId lift =
        stage.add(of_kind(BodyKind::kinematic, box_between({-1, -0.5, -1}, {1, 0, 1})));
    for (int i = 0; i < 90; ++i) {
        stage.move(lift, {{0, -0.25 - 6.0 * i / 60, 0}});
        stage.tick({.launch_speed = i == 2 ? 3.0F : 0.0F});
    }
    CHECK(stage.tally.landings == 1);
    CHECK(stage.tally.landing_speed == within(0.2, std::sqrt(3.0 * 3 + 2 * 9.81 * 1.8)));
}

}  // namespace surefoot::test
