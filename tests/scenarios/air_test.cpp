#include "stage.hpp"

namespace surefoot::test {

TEST_CASE("a ceiling ends a jump at once") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(flat_floor());
    stage.add(box_between({-5, 2, -5}, {5, 3, 5}));
    for (MoveResult result = stage.tick({.launch_speed = 5}); !result.hit_ceiling;
         result = stage.tick()) {
        REQUIRE(stage.tally.ticks < 4);
    }
    CHECK(stage.state.vertical_speed == 0);
    CHECK(stage.position().y == within(0.002, 0.2));
    while (!stage.tick().landed) {
        REQUIRE(stage.tally.ticks < 60);
    }
    CHECK(stage.tally.ticks / 60.0 == within(0.04, 0.24));
}

TEST_CASE("running uphill adds nothing to a jump") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(flat_floor());
    stage.add(slope_at(1, 30));
    stage.walk(1, ahead);
    const double take_off = stage.position().y;
    CHECK(stage.tick({.move = ahead, .launch_speed = 5}).left_ground);
    while (stage.state.vertical_speed > 0) {
        stage.tick({.move = ahead});
    }
    CHECK(stage.position().y - take_off == within(0.01, 1.27));
}

TEST_CASE("jumps and slow walks do not depend on the tick rate") {
    ON_EVERY_VENUE(Stage, stage);
    stage.dt = 1 / GENERATE(20.0F, 60.0F, 144.0F, 1000.0F);
    CAPTURE(stage.dt);
    stage.add(flat_floor());
    stage.tick({.launch_speed = 5});
    CHECK(stage.run(1.2).highest == within(0.005, 1.274));
    stage.walk(10, ahead * (0.05F / 4));
    CHECK(stage.position().x == within(0.005, 0.5));
}

TEST_CASE("a trigger is fallen through") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(flat_floor());
    stage.add(of_kind(BodyKind::trigger, box_between({-2, 1, -2}, {2, 2, 2})));
    stage.spawn({0, 3, 0});
    while (!stage.motor.grounded()) {
        stage.tick();
        REQUIRE(stage.tally.ticks < 60);
    }
    CHECK(stage.position().y == within(0.001, 0));
}

TEST_CASE("a one-way platform is jumped through and landed on") {
    ON_STILL_VENUES(Stage, stage);
    stage.add(flat_floor());
    const BodyId shelf = stage.add(box_between({-2, 0.9, -2}, {2, 1, 2}));
    const auto is_solid = [&](const Collider& collider) {
        return collider.body != shelf || stage.position().y > 1 - stage.body.skin;
    };
    stage.tick({.launch_speed = 5, .filter = {.predicate = is_solid}});
    CHECK(stage.run(2, {.filter = {.predicate = is_solid}}).highest == within(0.005, 1.274));
    CHECK(stage.motor.ground.hit.collider.body == shelf);
    CHECK(stage.position().y == within(0.001, 1));
}

TEST_CASE("flying ignores gravity and does not snap down") {
    ON_STILL_VENUES(Stage, stage);
    stage.add(flat_floor());
    stage.run(0.5, {.move = {0, 0.1F, 0}, .flying = true});
    CHECK(stage.run(1, {.move = ahead, .flying = true}).grounded == 0);
    CHECK(glm::distance(stage.position(), {4, 0.2, 0}) < 0.001);
}

TEST_CASE("walking, sliding and jumping work far from the origin and on a huge box") {
    const double far_out = GENERATE(0.0, 5000.0, 1e6);
    if (far_out > 5000 && engine_under_test() != "mesh") {
        return;  // an engine built with floats cannot place a body there
    }
    Stage stage({.cached = GENERATE(false, true), .origin = glm::dvec3(far_out)});
    CAPTURE(far_out, stage.cached());
    stage.add(box_between({-1000, -10, -1000}, {1000, 0, 1000}));
    const glm::dvec3 start = far_out == 0 ? glm::dvec3(900, 0, 900) : glm::dvec3(0);
    stage.add(box_between(start + glm::dvec3(-5, 0, 0.5), start + glm::dvec3(45, 3, 1.5)));
    stage.add(placed(extruded({{60, 0}, {110, 50 * tangent(20)}}), {.position = start}));
    stage.spawn(start + glm::dvec3(0, 0, 0.2));
    const auto expect_speed = [&](double seconds, const glm::vec3& move, double speed) {
        const double before = stage.position().x;
        const Tally tally = stage.walk(seconds, move);
        CHECK(tally.grounded == tally.ticks);
        CHECK(tally.slowest >= speed / 2);
        CHECK((stage.position().x - before) / seconds == Approx(speed).epsilon(0.01).margin(1e-6));
    };
    expect_speed(10, glm::vec3(0), 0);
    expect_speed(2, heading(5), 3.985);
    expect_speed(2, heading(30), 3.464);
    expect_speed(2, heading(60), 2);
    for (const float rate : {20.0F, 1000.0F, 144.0F, 60.0F}) {
        stage.dt = 1 / rate;
        expect_speed(10, ahead * (0.05F / 4), 0.05);
        stage.tick({.launch_speed = 5});
        CHECK(stage.run(1.2).highest == within(0.005, 1.274));
    }
    expect_speed(20, ahead, 4);
    CHECK(stage.position().y > 10);
}

}  // namespace surefoot::test
