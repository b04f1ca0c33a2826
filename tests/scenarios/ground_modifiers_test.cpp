#include "stage.hpp"

#include <surefoot/surfaces/resolver.hpp>

namespace surefoot::test {

constexpr SurfaceId patch{"patch"};

void lay_patch(Stage& stage, const GroundModifier& modifier, bool locked) {
    stage.locomotion.ground_modifiers = {modifier};
    stage.body.locked_axis = stage.direction_in({0, 0, locked ? 1 : 0});
    stage.add(box_between({-5, -1, -5}, {20, 0, 5}, patch));
    stage.add(box_between({20, -1, -5}, {90, 0, 5}, SurfaceId{"stone"}));
}

TEST_CASE("a surface scales speed, until the character leaves it") {
    ON_PLANAR_VENUES(Stage, stage);
    const auto [multiplier, speed] = GENERATE(std::pair(0.5F, 2.0), std::pair(1.4F, 5.6));
    lay_patch(stage, {patch, multiplier, 1}, GENERATE(false, true));
    LocomotionInput input{.move = ahead};
    if (GENERATE(false, true)) {
        stage.locomotion.max_speed = 1;  // root motion sets its own speed
        input.root_motion = RootMotion{stage.direction_in(ahead * 4.0F * stage.dt)};
    }
    const Tally on_patch = stage.run(1, input);
    CHECK(on_patch.slowest == within(0.01, speed));
    CHECK(on_patch.fastest == within(0.01, speed));
    stage.run(10, input);
    CHECK(stage.run(1, input).slowest == within(0.01, 4));
}

TEST_CASE("a slippery surface lengthens braking at any tick rate") {
    ON_PLANAR_VENUES(Stage, stage);
    const auto [grip, distance] = GENERATE(std::pair(1.0F, 0.4), std::pair(0.1F, 4.0));
    stage.dt = 1 / GENERATE(20.0F, 60.0F, 240.0F);
    lay_patch(stage, {patch, 1, grip}, GENERATE(false, true));
    stage.locomotion.braking = 20;
    stage.walk(0.5, ahead);
    const double before = stage.position().x;
    stage.run(3);
    CHECK(stage.position().x - before == within(0.05, distance));
}

TEST_CASE("air control is the same from ice as from stone") {
    ON_EVERY_VENUE(Stage, stage);
    lay_patch(stage, {patch, 0.5F, 0.1F}, false);
    stage.locomotion.acceleration = 10;
    stage.locomotion.air_control = 0.3F;
    for (const double x : {0.0, 30.0}) {
        stage.spawn({x, 0, 0});
        stage.tick({.move = ahead, .launch_speed = 5});
        stage.walk(59 / 60.0, ahead);
        CHECK(stage.position().x - x == within(0.001, 3 / 2.0));  // a t² / 2
    }
}

TEST_CASE("a patch without a collider halves the speed inside its outline only") {
    ON_STILL_VENUES(Stage, stage);
    stage.add(flat_floor());
    stage.locomotion.ground_modifiers = {{patch, 0.5F, 1}};
    SurfaceSettings surfaces;
    surfaces.up = stage.motor.up;
    surfaces.patches.push_back({patch,
                                {stage.point_in({2.03, 0, -1}), stage.point_in({4.05, 0, -1}),
                                 stage.point_in({4.05, 0, 1}), stage.point_in({2.03, 0, 1})}});
    const auto surface_of = [&](const Hit& hit) { return resolve_surface(surfaces, hit).surface; };
    for (int tick = 0; tick < 110; ++tick) {
        const bool inside = stage.position().x > 2.03 && stage.position().x < 4.05;
        stage.tick({.move = ahead, .surface_of = surface_of});
        CHECK(stage.state.parameters.speed == within(0.01, inside ? 2 : 4));
    }
    CHECK(stage.position().x > 5);
}

}  // namespace surefoot::test
