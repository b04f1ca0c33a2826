// No tick moves a character further than its causes, and where it fits it passes.

#include "stage.hpp"

namespace surefoot::test {

TEST_CASE("a slab that squeezes a character against a wall eases it out or crushes it") {
    ON_STILL_VENUES(Stage, stage);
    detail::Random random(GENERATE(range(0U, 6U)));
    const float degrees = GENERATE(15.0F, -8.0F, 30.0F);
    const double z = random.between(-0.9F, 0.9F);
    CAPTURE(degrees, z);
    stage.add({flat_floor(), block_at(0.3, 3, 0.05)});
    const glm::quat turn = rotation_about({0, 1, 0}, degrees);
    const BodyId slab = stage.add(
        {BoxShape{{1, 0.1, 1}}, {{-2, 0.9, degrees == 15 ? -0.7 : z}, turn}, BodyKind::kinematic});
    for (int i = 1; i <= 240; ++i) {
        stage.move(slab, {{-2 + i / 60.0, 0.9, degrees == 15 ? -0.7 : z}, turn});
        stage.tick();
        REQUIRE(stage.position().x < 0.011);
    }
    CHECK(stage.tally.longest_tick < 0.09);
}

TEST_CASE("grazing a kerb never speeds a character up") {
    ON_STILL_VENUES(Stage, stage);
    stage.dt = 1 / GENERATE(60.0F, 300.0F, 1000.0F);
    const auto [height, degrees] =
        GENERATE(std::pair(0.35, 5), std::pair(0.32, 2), std::pair(0.45, 20));
    CAPTURE(stage.dt, height, degrees);
    stage.add({flat_floor(), block_at(0.35, height)});
    CHECK(stage.walk(1, heading(90 - degrees)).longest_tick < 1.01 * 4 * stage.dt);
    CHECK(stage.position().x == within(0.011, 0.05));
}

TEST_CASE("an overlap in a corner is never left through a thin wall") {
    ON_EVERY_VENUE(Stage, stage);
    detail::Random random(GENERATE(range(0U, 8U)));
    const float half_angle = random.between(12, 45);
    const double thin = random.between(0.32F, 0.5F);
    const double to_face = random.between(0.03F, 0.15F);
    CAPTURE(half_angle, thin, to_face);
    const glm::dvec3 corner(to_face / std::sin(radians(half_angle)), 0, 0);
    stage.add({flat_floor(), wall_through(corner, 90 - half_angle),
               wall_through(corner, half_angle - 90), extruded({{-thin, -1}, {-thin, 3}})});
    for (int i = 0; i < 30; ++i) {
        stage.tick();
        REQUIRE(stage.position().x > -thin);
    }
}

TEST_CASE("a rider whose platform's id names a distant body stays put and finds the ground") {
    ON_STILL_VENUES(Stage, stage);
    const double distance = GENERATE(3.0, 100.0);
    stage.add(box_between({-5, -1, -5}, {5, -0.1, 5}));
    const BodyDefinition deck =
        of_kind(BodyKind::kinematic, box_between({-1, -0.5, -1}, {1, 0, 1}));
    const BodyId body = stage.add(deck);
    stage.run(0.1);
    REQUIRE(stage.motor.ground.hit.collider.body == body);
    for (int i = 0; i < 2; ++i) {  // the second move leaves it without velocity
        stage.move(body, {{distance, -0.25, 0}});
    }
    stage.run(0.5);
    CHECK(glm::distance(stage.position(), {0, -0.1, 0}) < 0.002);
    CHECK(stage.motor.grounded());
}

TEST_CASE("a solid that is built around a character pushes it out, standing or walking") {
    ON_STILL_VENUES(Stage, stage);
    const glm::vec3 move = ahead * GENERATE(0.0F, 0.25F);
    const double bottom = GENERATE(0.0, -9.0);
    stage.add(flat_floor());
    stage.walk(0.5, move);
    stage.add(box_between({-9, bottom, -9}, {9, 9, 2}));
    const bool crushed = stage.tick({.move = move}).crushed;
    CHECK((crushed || stage.position().z > 2.29));
}

TEST_CASE("stairs under a ceiling that just fits are walked at full speed, both ways") {
    ON_EVERY_VENUE(Stage, stage);
    const float speed = GENERATE(0.5F, 4.0F);
    const float clearance = GENERATE(1.93F, 1.95F, 2.0F);
    CAPTURE(speed, clearance);
    stage.locomotion.max_speed = speed;
    stage.add(flat_floor());
    stage.add(stairs_at(1));
    const auto above_nosings = [&](float x) {
        return glm::vec2(x, 0.18F + (x - 1) * 0.18F / 0.28F + clearance);
    };
    stage.add(extruded({above_nosings(1), above_nosings(6)}));
    for (const float way : {1.0F, -1.0F}) {
        const Tally tally = stage.walk(5 / speed, ahead * way);
        CHECK(tally.slowest > 0.99 * speed);
        CHECK(tally.grounded == tally.ticks);
    }
}

TEST_CASE("when up is reversed, a character falls to the ceiling") {
    ON_EVERY_VENUE(Stage, stage);
    const double thickness = GENERATE(0.02, 0.2, 1.0);
    stage.add({box_between({-9, -thickness, -9}, {9, 0, 9}), box_between({-9, 4, -9}, {9, 5, 9})});
    stage.run(0.1);
    CHECK(stage.run(2, {.up = {0, -1, 0}}).landings == 1);
    CHECK(glm::distance(stage.position(), {0, 4, 0}) < 0.002);
}

TEST_CASE("when up turns sideways, a character stays on its side of every wall") {
    ON_STILL_VENUES(Stage, stage);
    const float side = GENERATE(1.0F, -1.0F);
    stage.add({flat_floor(), block_at(0.35, 9, 0.02), block_at(-5, 9, 1)});
    stage.run(0.1);
    stage.run(2, {.up = ahead * side});
    CHECK(stage.position().x == within(0.002, side > 0 ? -4 : 0.35));
    CHECK(stage.position().y > 0.29);
}

}  // namespace surefoot::test
