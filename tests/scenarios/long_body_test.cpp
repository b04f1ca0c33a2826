// A horse, a crawl and a dive. The athlete checks in every tick that no part is inside anything.

#include "athlete.hpp"

namespace surefoot::test {

#define WITH_A_HORSE(name)                                                    \
    ON_MOVE_VENUES(name);                                                     \
    (name).settings.motor = {.radius = 0.4F, .height = 1.6F, .length = 2.4F}; \
    (name).add(flat_floor())

/// Two walls along X, with their faces `width` apart.
std::vector<BodyDefinition> corridor(double from, double to, double width) {
    return {box_between({from, 0, width / 2}, {to, 3, 9}),
            box_between({from, 0, -9}, {to, 3, -width / 2})};
}

/// How far it moves in all in a second, in metres.
double path_length(Athlete& athlete, const glm::vec3& stick) {
    double length = 0;
    for (int i = athlete.ticks_in(1); i > 0; --i) {
        const glm::dvec3 before = athlete.position();
        athlete.tick(stick);
        length += glm::distance(before, athlete.position());
    }
    return length;
}

TEST_CASE("a long body stops at a wall with its nose, and with its tail") {
    WITH_A_HORSE(horse);
    const bool looks_ahead = GENERATE(true, false);
    horse.settings.abilities.get<StopMovement>().options.enabled = looks_ahead;
    horse.settings.locomotion.turn_speed_degrees = 0;
    horse.add({block_at(4, 3), box_between({-9, 0, -9}, {-4, 3, 9})});
    for (const float way : {1.0F, -1.0F}) {
        horse.hold(2.5, ahead * way);
        CHECK(horse.position().x * way == within(looks_ahead ? 0.11 : 0.01, 4 - 1.2));
        CHECK(horse.does<StopMovement>() == looks_ahead);
        CHECK(path_length(horse, ahead * way) < 0.003);
        CHECK(horse.character().state.touched.size() == 2);
    }
}

TEST_CASE("a long body passes a gate, cannot turn about in a corridor, and backs out") {
    WITH_A_HORSE(horse);
    horse.add(corridor(3, 9, 1.2));
    horse.hold(1.6, ahead);
    REQUIRE(horse.position().x > 6);
    horse.prepare = [&](CharacterInput& input) { input.face = horse.direction_in({-1, 0, 0.1}); };
    horse.hold(1);
    CHECK(horse.facing().x > 0.95F);
    CHECK(path_length(horse, glm::vec3(0)) < 0.003);
    horse.hold(2, -ahead);
    CHECK(horse.position().x < 1);
    CHECK(horse.facing().x < -0.99F);
    CHECK_FALSE(horse.last.crushed);
}

TEST_CASE("a turn beside a wall eases a long body away, without shaking") {
    WITH_A_HORSE(horse);
    horse.settings.locomotion.turn_speed_degrees = 90;
    horse.add(box_between({-9, 0, 0.45}, {9, 3, 9}));
    horse.prepare = [&](CharacterInput& input) { input.face = horse.direction_in({0, 0, -1}); };
    for (int i = horse.ticks_in(1.5); i > 0; --i) {
        const double before = horse.position().z;
        horse.tick();
        REQUIRE(horse.position().z <= before + 1e-4);
    }
    CHECK(horse.facing().z == within(1e-3, -1));
    CHECK(horse.position().z == within(0.01, 0.45 - 1.2));
}

TEST_CASE("a long body takes stairs and ramps at full speed, and pitches with them") {
    WITH_A_HORSE(horse);
    const bool on_stairs = GENERATE(true, false);
    horse.add(on_stairs ? stairs_at(2, 40) : std::vector{slope_at(2, 30)});
    horse.hold(0.3, ahead);
    const double start = horse.position().x;
    horse.hold(2, ahead);
    CHECK(horse.position().x - start == within(0.1, 8));
    const glm::vec3 axis = horse.direction_out(horse.character().capsule().trunk.axis);
    CHECK(axis.y == within(0.07, on_stairs ? 0.18 / std::hypot(0.18, 0.28) : 0.5));
    horse.hold(3.5, -ahead);
    CHECK(horse.position().y == within(0.002, 0));
    CHECK(horse.direction_out(horse.character().capsule().trunk.axis).y == within(0.02, 0));
}

TEST_CASE("a long body of any height takes stairs") {
    WITH_A_HORSE(pony);
    pony.settings.motor.height = GENERATE(0.9F, 1.0F, 1.2F);
    pony.add(stairs_at(2));
    pony.hold(2, ahead);
    CHECK(pony.position().y == within(0.002, 12 * 0.18));
}

TEST_CASE("a long body that is put where it does not fit is crushed, and passes through nothing") {
    WITH_A_HORSE(horse);
    horse.add({box_between({0.7, 0, -9}, {0.72, 3, 9}), box_between({-0.72, 0, -9}, {-0.7, 3, 9})});
    horse.tick();
    CHECK(horse.last.crushed);
    horse.hold(1, ahead);
    CHECK((horse.last.crushed && std::abs(horse.position().x) < 0.31));
    horse.hold(1, {0, 0, 1});
    CHECK_FALSE(horse.last.crushed);
    CHECK(horse.character().state.motor.trunk.length == 2.4F);
}

TEST_CASE("a long body rests over a pit that is shorter than it, and falls off a ledge") {
    ON_MOVE_VENUES(horse);
    horse.settings.motor = {.radius = 0.4F, .height = 1.6F, .length = 2.4F};
    horse.add({box_between({-9, -9, -9}, {2, 0, 9}), box_between({-30, -10, -30}, {30, -5, 30})});
    const bool is_pit = GENERATE(true, false);
    if (is_pit) {
        horse.add(box_between({3.2, -9, -9}, {9, 0, 9}));
        horse.start = {2.6, 0.3, 0};
    }
    horse.hold(is_pit ? 2 : 3, is_pit ? glm::vec3(0) : ahead);
    horse.hold(0.5);
    CHECK(horse.character().grounded());
    CHECK((horse.position().y > -2) == is_pit);
    CHECK(path_length(horse, glm::vec3(0)) < 0.003);
}

TEST_CASE("an animal that cannot go sideways or backwards goes where it faces") {
    WITH_A_HORSE(horse);
    horse.settings.locomotion = {
        .turn_speed_degrees = 90, .max_sideways_speed = 0, .max_backward_speed = 1};
    horse.hold(0.5, -ahead);
    CHECK(glm::length(horse.velocity()) == within(0.3, 0.8));
    horse.hold(2, -ahead);
    CHECK(horse.velocity().x == within(0.01, -4));
}

inline constexpr Buttons prone_button{.prone = true};

TEST_CASE("a prone character crawls under a roof of half a metre, and gets up beyond it") {
    ON_MOVE_VENUES(athlete);
    athlete.add({flat_floor(), box_between({2, 0.5, -9}, {4, 3, 9})});
    athlete.hold(3, ahead, prone_button);
    REQUIRE(athlete.position().x == within(0.1, 3));
    athlete.character().interrupt();
    athlete.hold(0.5);
    CHECK(athlete.does<Prone>());
    athlete.hold(2.5, ahead);
    CHECK((!athlete.does<Prone>() && athlete.height() == 1.8F &&
           athlete.character().state.motor.radius == 0.3F));
}

TEST_CASE("a prone character crawls up a ramp and up stairs") {
    ON_MOVE_VENUES(athlete);
    athlete.add(flat_floor());
    athlete.add(GENERATE(true, false) ? stairs_at(2, 20, 0.15, 0.3) : std::vector{slope_at(2, 25)});
    athlete.hold(5, ahead, prone_button);
    CHECK(athlete.position().x > 4.5);
}

TEST_CASE("a character lies down only where there is room") {
    ON_MOVE_VENUES(athlete);
    const double width = GENERATE(1.5, 2.0);
    athlete.add({flat_floor(), block_at(0.35, 3), box_between({-9, 0, -9}, {0.35 - width, 3, 9})});
    athlete.hold(1, glm::vec3(0), prone_button);
    CHECK(athlete.does<Prone>() == (width > 1.8));
    CHECK(athlete.position().x == within(0.01, width > 1.8 ? 0.35 - 0.9 : 0));
}

TEST_CASE("a diver lies flat, and swims through a tunnel 1.1 m high") {
    ON_MOVE_VENUES(athlete);
    athlete.start = {0, 2.6, 0};
    athlete.add({flat_floor(), volume(water_layer, {-9, -1, -9}, {19, 4, 9}),
                 box_between({3, 1.1, -9}, {6, 9, 9})});
    athlete.hold(2, glm::vec3(0), crouch_button);
    athlete.hold(3, ahead, crouch_button);
    REQUIRE(athlete.position().x > 3.5);
    athlete.hold(6, ahead);
    CHECK((athlete.position().x > 8 && athlete.height() == 1.8F && athlete.does<Swim>()));
    CHECK(athlete.character().parameters().water_level == within(0.01, 1.4));
}

}  // namespace surefoot::test
