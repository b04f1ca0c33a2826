#include "stage.hpp"

namespace surefoot::test {

TEST_CASE("running down a slope and stairs stays on the ground, and a drop is one landing") {
    ON_EVERY_VENUE(Stage, stage);
    stage.locomotion.max_speed = 6;
    stage.add(box_between({-30, -2, -10}, {30, -1, 10}));
    stage.add(box_between({-2, -1, -10}, {1, 0, 10}));
    stage.add(stairs_at(0));
    stage.add(extruded({{5, 2.16F}, {10, 2.16F + 5 * tangent(30)}, {12, 2.16F + 5 * tangent(30)}}));
    stage.spawn({11, 2.16 + 5 * tangent(30), 0});
    const Tally down = stage.walk(2.1, -ahead);
    CHECK(down.grounded == down.ticks);
    CHECK(stage.position().y == within(0.001, 0));
    const Tally drop = stage.walk(1, -ahead);
    CHECK(drop.landings == 1);
    CHECK(drop.landing_speed == within(0.2, 4.4));
}

TEST_CASE("stairs cost no horizontal speed at any tick rate") {
    ON_EVERY_VENUE(Stage, stage);
    const float speed = GENERATE(1.5F, 5.0F);
    const float rate = GENERATE(30.0F, 60.0F, 144.0F, 240.0F);
    const bool one_mesh = GENERATE(false, true);
    CAPTURE(speed, rate, one_mesh);
    stage.locomotion.max_speed = speed;
    stage.dt = 1 / rate;
    stage.add(flat_floor());
    std::vector<glm::vec2> profile;
    for (int i = 0; i < 24; ++i) {
        profile.emplace_back(1 + 0.28 * std::floor(i / 2.0), 0.18 * std::ceil(i / 2.0));
    }
    profile.emplace_back(20, 2.16);
    stage.add(one_mesh ? std::vector{extruded(profile)} : stairs_at(1));
    for (const float way : {1.0F, -1.0F}) {
        const Tally tally = stage.walk(5 / speed, ahead * way);
        CHECK(tally.slowest > 0.99 * speed);
        CHECK(tally.grounded == tally.ticks);
        CHECK(stage.position().y == within(0.001, way > 0 ? 2.16 : 0));
        CHECK(tally.height_jumps == within(0.02, 2.16 * way));
    }
}

TEST_CASE("on stairs the capsule rests on the edges and does not hover") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(flat_floor());
    stage.add(stairs_at(1));
    stage.walk(0.2, ahead);
    CHECK(stage.position().y == within(0.002, 0.18 - 0.3 + std::sqrt(0.09 - 0.2 * 0.2)));
}

TEST_CASE("at a ledge the character stands as if its base were flat") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(box_between({-5, -3, -5}, {0, 0, 5}));
    SECTION("when put there") {
        stage.spawn({0.25, 0, 0});
    }
    SECTION("when it walks there") {
        stage.walk(0.25, ahead / 4.0F);
    }
    const Tally perched = stage.run(1);
    CHECK(perched.grounded == 60);
    CHECK(perched.lowest > -0.01);
    CHECK(stage.direction_out(stage.motor.ground.hit.surface_normal).y == within(1e-4, 1));
    stage.walk(0.1, ahead / 4.0F);
    CHECK(stage.position().x == within(0.01, 0.35));
    CHECK(stage.run(0.5).grounded == 0);
    CHECK(stage.position().y < -1);
}

TEST_CASE("a step is climbed from rest at any speed, rate and angle") {
    ON_EVERY_VENUE(Stage, stage);
    const bool side_wall = GENERATE(false, true);
    stage.add(flat_floor());
    stage.add(block_at(0, 0.25));
    if (side_wall) {
        stage.add(wall_through({0, 0, -0.3}, -90));
        stage.locomotion
            .wall_glide = {};  // it is met 20 degrees off head-on, which would slow the walk
    }
    for (const float speed : {0.2F, 1.0F, 8.0F}) {
        for (const float rate : {30.0F, 60.0F, 240.0F, 1000.0F}) {
            for (const double degrees : {0.0, side_wall ? -70.0 : 70.0}) {
                CAPTURE(side_wall, speed, rate, degrees);
                stage.locomotion.max_speed = speed;

                stage.dt = 1 / rate;
                stage.spawn({-std::sqrt(0.09 - 0.05 * 0.05), 0, 0});
                stage.walk(0.5 / heading(degrees).x / speed, heading(degrees));
                CHECK(stage.position().y == within(0.001, 0.25));
                CHECK(stage.position().x > 0);
            }
        }
    }
}

TEST_CASE("the step limit is exact, and may exceed the radius") {
    ON_EVERY_VENUE(Stage, stage);
    const auto [limit, height] =
        GENERATE(std::pair(0.3F, 0.29), std::pair(0.3F, 0.31), std::pair(0.0F, 0.05),
                 std::pair(0.6F, 0.59), std::pair(0.6F, 0.61));
    const float speed = GENERATE(0.3F, 4.0F, 12.0F);
    CAPTURE(limit, height, speed);
    stage.body.max_step_height = limit;
    stage.locomotion.max_speed = speed;
    stage.add(flat_floor());
    stage.add(block_at(1, height));
    const Tally tally = stage.walk(2 / speed, ahead);
    CHECK(tally.highest == within(0.001, height < limit ? height : 0));
    CHECK(tally.grounded == tally.ticks);
}

TEST_CASE("with stepping off, slopes are still walked") {
    ON_EVERY_VENUE(Stage, stage);
    stage.body.max_step_height = 0;
    stage.add(flat_floor());
    stage.add(extruded({{1, 0}, {3, 2 * tangent(40)}, {10, 2 * tangent(40)}}));
    CHECK(stage.walk(1, ahead).slowest == within(0.01, 4));
    CHECK(stage.position().y == within(0.001, 2 * tangent(40)));
}

TEST_CASE("bevels, logs and rails within the step limit are walked over") {
    ON_EVERY_VENUE(Stage, stage);
    const float speed = GENERATE(0.3F, 4.0F);
    const int obstacle = GENERATE(0, 1, 2);
    CAPTURE(speed, obstacle);
    stage.locomotion.max_speed = speed;
    stage.add(flat_floor());
    stage.add(obstacle == 0   ? extruded({{1, 0}, {1.14F, 0.25F}, {1.6F, 0.25F}, {1.74F, 0}})
              : obstacle == 1 ? BodyDefinition{CapsuleShape{0.08F, 3},
                                               {{1, 0.08, 0}, rotation_about(ahead, 90)}}
                              : block_at(1, 0.2, 0.01));
    const Tally tally = stage.walk(3 / speed, ahead);
    CHECK(tally.slowest > 0.99 * speed);
    CHECK(tally.grounded == tally.ticks);
}

TEST_CASE("a step without headroom is not climbed") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(flat_floor());
    stage.add(block_at(1, 0.25));
    stage.add(box_between({-5, 1.9, -5}, {5, 3, 5}));
    const Tally tally = stage.walk(1, ahead);
    CHECK(tally.highest < 0.11);
    CHECK(tally.crushes == 0);
    CHECK(stage.position().x < 1);
}

}  // namespace surefoot::test
