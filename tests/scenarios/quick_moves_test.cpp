// Slide, dash, the extra jumps and one-way platforms.

#include "athlete.hpp"

namespace surefoot::test {

void sprint_into_a_slide(Athlete& athlete) {
    athlete.hold(0.5, ahead, {.sprint = true});
    athlete.tick(ahead, {.crouch = true, .sprint = true});
    REQUIRE(athlete.does<Slide>());
}

TEST_CASE("a slide loses 4 m/s a second times the surface's grip, and makes no step") {
    ON_MOVE_VENUES(athlete);
    const float grip = GENERATE(1.0F, 0.25F);
    athlete.settings.locomotion.ground_modifiers = {{SurfaceId{"floor"}, 1, grip}};
    athlete.settings.locomotion.acceleration = 100;
    athlete.add(flat_floor(SurfaceId{"floor"}));
    sprint_into_a_slide(athlete);
    athlete.steps.clear();
    const float speed = athlete.velocity().x;
    athlete.hold(1);
    CHECK(speed - athlete.velocity().x == within(0.01, 4 * grip));
    CHECK(athlete.height() == 1);
    CHECK(athlete.steps.empty());
    athlete.until<Slide>(false);
    CHECK(athlete.height() == 1.8F);
}

TEST_CASE("a slide gains speed downhill, stays low under a roof, and can be jumped out of") {
    ON_MOVE_VENUES(athlete);
    SECTION("downhill") {
        athlete.add(slope_at(0, -20));
        athlete.start.y = 0.02;
        sprint_into_a_slide(athlete);
        athlete.hold(1);
        CHECK(athlete.velocity().x > 7);
    }
    SECTION("a roof") {
        athlete.add({flat_floor(), box_between({4, 1.1, -5}, {20, 2, 5})});
        sprint_into_a_slide(athlete);
        athlete.hold(3);
        CHECK(athlete.position().x > 7);
        CHECK(athlete.does<Crouch>());
    }
    SECTION("a jump") {
        athlete.add(flat_floor());
        sprint_into_a_slide(athlete);
        athlete.hold(0.6, glm::vec3(0), jump_button);
        CHECK(athlete.highest == within(0.01, 1.2));
        CHECK(athlete.velocity().x == within(0.15, 6.3));
    }
    SECTION("a walk is too slow") {
        athlete.add(flat_floor());
        athlete.hold(1, ahead);
        athlete.tick(ahead, crouch_button);
        CHECK(athlete.starts_of<Slide>() == 0);
    }
}

constexpr Buttons dash_button{.dash = true};

TEST_CASE("a dash covers 4 m in 0.2 s, along the stick or ahead, and up stairs") {
    ON_MOVE_VENUES(athlete);
    athlete.add(flat_floor());
    athlete.add(stairs_at(0.5));
    const bool has_stick = GENERATE(false, true);
    athlete.tick(has_stick ? -ahead : glm::vec3(0), dash_button);
    CHECK(athlete.until<Dash>(false) == within(athlete.dt, 0.2));
    athlete.hold(0.5);
    CHECK(glm::distance(athlete.position(),
                        has_stick ? glm::dvec3(-4, 0, 0) : glm::dvec3(4, 2.16, 0)) < 0.005);
    CHECK(athlete.steps.empty());
}

TEST_CASE("a dash stops at a thin wall, and is not cancelled by a stick that points at one") {
    ON_MOVE_VENUES(athlete);
    athlete.add({flat_floor(), block_at(3, 9, 0.02), wall_through({0, 0, 0.35}, 90)});
    athlete.tick(glm::vec3(0), dash_button);
    athlete.hold(0.3, heading(90));
    CHECK(athlete.position().x == within(0.003, 2.7));
}

TEST_CASE("there is one dash every 0.5 s, and one a flight") {
    ON_MOVE_VENUES(athlete);
    const bool flies = GENERATE(false, true);
    athlete.start.y = flies ? 30 : 0;
    athlete.add(flat_floor());
    for (int i = 0; i < athlete.ticks_in(1.4); ++i) {
        athlete.tick(glm::vec3(0), {.dash = i % 2 == 1});
    }
    CHECK(athlete.starts_of<Dash>() == (flies ? 1 : 3));
}

TEST_CASE("a wall jump is as high as a jump, and not made twice off one wall") {
    ON_MOVE_VENUES(athlete);
    athlete.disable<AirJump>();
    athlete.settings.abilities.get<Jump>().height = 1.5F;
    athlete.start = {0, 20, 0};
    athlete.add(
        {box_between({0.35, 0, -5}, {1, 20.5, 5}), box_between({0.35, 20.5, -5}, {1, 40, 5})});
    const bool has_second_wall = GENERATE(false, true);
    if (has_second_wall) {
        athlete.add(box_between({-3, 0, -5}, {-2, 40, 5}));
    }
    athlete.hold(0.2, ahead);
    CHECK(athlete.position().x == within(0.003, 0.05));
    const double from = athlete.position().y;
    athlete.tick(ahead, jump_button);
    CHECK(athlete.velocity().x == within(0.01, -4));
    athlete.hold(1.8, has_second_wall ? -ahead : ahead);
    CHECK(athlete.highest - from == within(0.01, 1.5));
    CHECK(athlete.position().x == within(0.003, has_second_wall ? -1.7 : 0.05));
    athlete.tick(glm::vec3(0), jump_button);
    CHECK(athlete.starts_of<WallJump>() == (has_second_wall ? 2 : 1));
}

TEST_CASE("pressing into a wall slows a fall to 2 m/s") {
    ON_MOVE_VENUES(athlete);
    athlete.start = {0, 30, 0};
    athlete.add(box_between({0.35, 0, -5}, {1, 40, 5}));
    athlete.hold(1);
    CHECK(athlete.velocity().y < -9);
    athlete.hold(0.5, ahead);
    CHECK(athlete.velocity().y == within(0.001, -2));
}

TEST_CASE("there is one air jump a flight, to a jump's height whatever the fall") {
    ON_MOVE_VENUES(athlete);
    athlete.start.y = 20;
    athlete.add(flat_floor());
    athlete.hold(GENERATE(0.2, 1.5));
    const double from = athlete.highest = athlete.position().y;
    athlete.tick(glm::vec3(0), jump_button);
    athlete.hold(0.7);
    athlete.tick(glm::vec3(0), jump_button);
    athlete.hold(3);
    CHECK(athlete.highest - from == within(0.005, 1.2));
    CHECK(athlete.starts_of<AirJump>() == 1);
    athlete.tick(glm::vec3(0), jump_button);
    athlete.hold(0.2);
    athlete.tick(glm::vec3(0), jump_button);
    CHECK(athlete.starts_of<AirJump>() == 2);
}

TEST_CASE("a one-way platform is passed from below and the side, stood on, and dropped through") {
    ON_MOVE_VENUES(athlete);
    athlete.add(flat_floor());
    const bool as_mesh = GENERATE(false, true);
    for (const float top : {0.2F, 1.0F, 2.0F}) {
        athlete.add(on_layer(one_way_layer, as_mesh
                                                ? extruded({{1, top}, {9, top}})
                                                : box_between({1, top - 0.1, -5}, {9, top, 5})));
    }
    athlete.hold(1, ahead);
    CHECK(athlete.highest < 0.001);
    CHECK(athlete.position().x > 3.5);
    athlete.hold(0.5);
    for (const double top : {1, 2}) {
        athlete.hold(1.2, glm::vec3(0), jump_button);
        athlete.tick();
        CHECK(athlete.position().y == within(0.002, top));
    }
    for (int i = 0; i < athlete.ticks_in(0.5); ++i) {
        athlete.tick(ahead);
        REQUIRE(athlete.character().grounded());
    }
    athlete.hold(1, glm::vec3(0), {.jump = true, .crouch = true});
    CHECK(athlete.position().y == within(0.002, 1));
    CHECK(athlete.starts_of<Jump>() == 2);
    athlete.hold(2, ahead);
    CHECK(athlete.position().y == within(0.002, 0));
}

TEST_CASE("a one-way platform that rises at 4 m/s catches every jump") {
    ON_MOVE_VENUES(athlete);
    const double head_start = GENERATE(0.0, 0.013, 0.31, 0.77);
    athlete.add(flat_floor());
    const BodyId lift = athlete.add(on_layer(
        one_way_layer, of_kind(BodyKind::kinematic, box_between({-2, -1.1, -2}, {2, -1, 2}))));
    double top = -1 - head_start;
    for (int i = 0; i < athlete.ticks_in(4); ++i) {
        top += 4 * athlete.dt;
        athlete.move(lift, {{0, top - 0.05, 0}});
        athlete.tick(glm::vec3(0), {.jump = i < athlete.ticks_in(1) || (i > athlete.ticks_in(2))});
        REQUIRE(athlete.position().y > top - 0.002);
    }
    CHECK(athlete.position().y == within(0.002, top));
    CHECK(athlete.starts_of<Jump>() == 2);
}

TEST_CASE("a one-way ramp is walked up and down") {
    ON_MOVE_VENUES(athlete);
    athlete.add(
        {flat_floor(), on_layer(one_way_layer, extruded({{1, 0}, {11, 10 * tangent(30)}}))});
    for (const float way : {1.0F, -1.0F}) {
        for (int i = 0; i < athlete.ticks_in(1.5); ++i) {
            athlete.tick(ahead * way);
            REQUIRE(athlete.character().grounded());
        }
        CHECK((athlete.position().y > 2.5) == (way > 0));
    }
}

}  // namespace surefoot::test
