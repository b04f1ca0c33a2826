#include "stage.hpp"

namespace surefoot::test {

TEST_CASE("standing, walking and climbing never lose the ground") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(flat_floor());
    stage.add(extruded({{41, 0}, {91, 50 * tangent(20)}}));
    for (const glm::vec3& move : {glm::vec3(0), ahead}) {
        const Tally flat = stage.walk(10, move);
        CHECK(flat.grounded == 600);
        CHECK(flat.highest - flat.lowest < 1e-4);
    }
    CHECK(stage.walk(10, ahead).grounded == 600);
    CHECK(stage.position().x == within(0.01, 80));
}

TEST_CASE("an idle character does not drift on a slope") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(slope_at(0, GENERATE(5.0F, 30.0F, 44.0F)));
    stage.spawn({0, 0.2, 0});
    stage.run(0.5);
    const glm::dvec3 start = stage.position();
    CHECK(stage.run(60).grounded == 3600);
    CHECK(glm::distance(start, stage.position()) < 0.001);
}

TEST_CASE("a steep face cannot be climbed by pushing or jumping") {
    ON_EVERY_VENUE(Stage, stage);
    const float degrees = GENERATE(46.0F, 60.0F, 70.0F, 85.0F, 0.0F);
    const float speed = GENERATE(0.3F, 4.0F);
    CAPTURE(degrees, speed);
    stage.locomotion.max_speed = speed;
    stage.add(flat_floor());
    if (degrees == 70) {
        stage.add({.shape = grid_mesh(20, 20, [](float i, float z) {
                       return glm::vec3(1 + 0.05F * i, 0.05F * i * tangent(70), 0.2F * z - 2);
                   })});
    } else if (degrees > 0) {
        stage.add(slope_at(1, degrees));
    } else {
        stage.add({.shape = CapsuleShape{0.4F, 4},
                   .transform = {{1.5, 0, 0}, rotation_about({0, 0, 1}, -30)}});
    }
    CHECK(stage.walk(10, ahead).highest < 0.02);
    for (int i = 0; i < 360; ++i) {
        stage.tick(
            {.move = ahead, .launch_speed = stage.motor.grounded() && i < 180 ? 5.0F : 0.0F});
        if (stage.motor.grounded()) {
            REQUIRE(stage.position().y < 0.02);
        }
    }
    CHECK(stage.tally.highest < 1.28);
    CHECK(stage.motor.grounded());
}

TEST_CASE("a steep face is slid down, and reported as steep") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(slope_at(0, 60));
    stage.spawn({0, 0.3, 0});
    CHECK(stage.run(1).grounded == 0);
    CHECK(stage.motor.ground.footing == Footing::steep);
    CHECK(stage.position().y == within(0.02, 0.3 - 9.81 * 0.75 / 2));  // g sin²(60°) t² / 2
}

TEST_CASE("a V holds a character, who can walk along it and jump out") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(slope_at(0, 60));
    stage.add(slope_at(0, -60));
    stage.spawn({0.1, 2, 0});
    CHECK(stage.run(2).landings == 1);
    CHECK(stage.position().y == within(0.002, 0.3));
    CHECK(stage.run(1).longest_tick < 1e-4);
    CHECK(stage.walk(1, {0, 0, 1}).grounded == 60);
    CHECK(stage.position().z == within(0.04, 4));
    stage.tick({.launch_speed = 5});
    CHECK(stage.run(0.6).highest == within(0.01, 0.3 + 1.274));
}

TEST_CASE("a three-sided pit holds a character who was put too deep into it") {
    ON_EVERY_VENUE(Stage, stage);
    for (const float degrees : {0.0F, 120.0F, 240.0F}) {
        stage.add(placed(slope_at(0, 60), {.rotation = rotation_about({0, 1, 0}, degrees)}));
    }
    stage.spawn({0, 0.3 - 0.1, 0});  // 0.05 into each face
    stage.run(0.5);
    CHECK(stage.position().y == within(0.002, 0.3));
    const Tally rest = stage.run(1);
    CHECK(rest.grounded == 60);
    CHECK(rest.longest_tick < 1e-4);
    stage.tick({.launch_speed = 5});
    CHECK(stage.run(0.6).highest == within(0.01, 0.3 + 1.274));
}

TEST_CASE("a character walks once around a small planet") {
    ON_EVERY_VENUE(Stage, stage);
    constexpr double radius = 5;
    stage.add({.shape = SphereShape{radius}});
    stage.spawn({0, radius, 0});
    const auto ticks = static_cast<int>(std::lround(radians(360) * radius / (4.0 / 60)));
    for (int i = 0; i < ticks; ++i) {
        const glm::vec3 up(glm::normalize(stage.position()));
        stage.tick({.move = glm::cross(up, glm::vec3(0, 0, 1)), .up = up});
        REQUIRE(glm::length(stage.position()) == within(0.002, radius));
    }
    CHECK(stage.tally.grounded == ticks);
    CHECK(stage.tally.lowest == within(0.01, -radius));
    CHECK(glm::distance(stage.position(), {0, radius, 0}) < 0.07);
}

}  // namespace surefoot::test
