// What holds for every move: no height or speed from nothing, knocks act, and a lost hold ends it.

#include "athlete.hpp"

namespace surefoot::test {

TEST_CASE("ribs on a wall give no more height than a flat wall does") {
    ON_MOVE_VENUES(athlete);
    const int kind = GENERATE(0, 1, 2);
    const bool is_level = kind == 0;
    const double depth = kind == 2 ? 0.3 : 0.1;
    athlete.add({flat_floor(), block_at(0.4 + depth, 40)});
    for (int i = -10; i < 12; ++i) {
        athlete.add(is_level ? box_between({0.4, i + 0.5, -9}, {0.6, i + 0.7, 9})
                             : box_between({0.4, 0, i + 0.4}, {0.8, 30, i + 0.6}));
    }
    detail::Random random(3);
    for (int i = 0; i < 150; ++i) {
        athlete.hold(0.07, heading(random.between(-40, 40)),
                     {.jump = random.below(3) != 0, .crouch = athlete.does<Hang>()});
    }
    // A jump, a wall jump and an air jump, and the 0.3 m by which a hang can pull up.
    CHECK(athlete.highest < 3 * 1.2 + 0.31);
}

TEST_CASE("a vault out of a dash leaves no faster than a run") {
    ON_MOVE_VENUES(athlete);
    athlete.add({flat_floor(), block_at(3, 1, 0.2)});
    while (athlete.position().x < 2.12) {
        athlete.tick(ahead, {.dash = true});
    }
    REQUIRE(athlete.does<Dash>());
    athlete.tick(ahead, jump_button);
    REQUIRE(athlete.does<Mantle>());
    athlete.until<Mantle>(false, ahead);
    CHECK(athlete.velocity().x == within(0.01, 4));
}

/// Starts one of the moves that hold the character, at a wall whose face is at x = 0.5.
std::string_view take_hold(Athlete& athlete, int which, BodyId& wall) {
    athlete.add(flat_floor());
    wall = athlete.add(block_at(0.5, std::array{6.0, 1.9, 3.2}[static_cast<std::size_t>(which)]));
    if (which == 0) {
        athlete.add(volume(ladder_layer, {0.2, 0, -0.5}, {0.5, 6, 0.5}));
        athlete.hold(1, ahead);
    } else if (which == 1) {
        athlete.tick(ahead, jump_button);
        athlete.hold(0.2);
    } else {
        athlete.until<Hang>(true, ahead, jump_button);
        athlete.hold(0.2);
    }
    return std::array{Ladder::name, Mantle::name, Hang::name}[static_cast<std::size_t>(which)];
}

TEST_CASE("a hard knock, an interruption or the loss of its wall ends a climb in that tick") {
    ON_MOVE_VENUES(athlete);
    BodyId wall{};
    const std::string_view move = take_hold(athlete, GENERATE(0, 1, 2), wall);
    CAPTURE(move);
    REQUIRE(athlete.character().state.abilities.flags.owner == AbilityId{move});
    SECTION("a small knock is reported") {
        athlete.next.impulse = {-1, 0, 0};
        athlete.tick(ahead);
        REQUIRE(athlete.knocks.size() == 1);
        CHECK((athlete.knocks[0].withstood_by == AbilityId{move} &&
               glm::length(athlete.knocks[0].impulse) == Approx(75)));
        return;
    }
    StopCause expected = StopCause::interrupted;
    SECTION("a hard knock") {
        athlete.next.impulse = {-20, 0, 0};
        athlete.tick(ahead);
        CHECK(athlete.velocity().x == within(0.4, -20));
    }
    SECTION("an interruption") {
        athlete.character().interrupt();
        athlete.tick(ahead);
    }
    SECTION("the wall is removed") {
        athlete.remove(wall);
        athlete.tick(ahead);
        expected = StopCause::gone;
    }
    CHECK(athlete.causes[move] == expected);
    athlete.hold(0.2, ahead);
    CHECK_FALSE(athlete.character().state.abilities.flags.owner);
}

TEST_CASE("a ladder that leans is climbed both ways") {
    ON_MOVE_VENUES(athlete);
    const float degrees = GENERATE(8.0F, 14.0F, 25.0F);
    CAPTURE(degrees);
    const float top = 1 + 4 * tangent(degrees);
    athlete.add({flat_floor(), extruded({{1, 0}, {top, 4}, {12, 4}}),
                 placed(volume(ladder_layer, {-0.3, 0, -0.5}, {0, std::hypot(4, top - 1), 0.5}),
                        {{1, 0, 0}, rotation_about({0, 0, 1}, -degrees)})});
    athlete.until<Ladder>(true, ahead);
    athlete.until<Ladder>(false, ahead);
    athlete.hold(0.3, ahead);
    REQUIRE(athlete.position().y == within(0.002, 4));
    athlete.until<Ladder>(true, -ahead);
    CHECK(athlete.until<Ladder>(false, -ahead) == within(0.4, 2.3));
    CHECK(athlete.position().y == within(0.002, 0));
}

TEST_CASE("a ladder under a one-way hatch is climbed both ways") {
    ON_MOVE_VENUES(athlete);
    const bool wall_goes_on = GENERATE(false, true);
    CAPTURE(wall_goes_on);
    athlete.add({flat_floor(), block_at(1, wall_goes_on ? 9 : 4),
                 volume(ladder_layer, {0.7, 0, -0.5}, {1, 4, 0.5}),
                 on_layer(one_way_layer, box_between({-3, 3.9, -1}, {1, 4, 1}))});
    athlete.until<Ladder>(true, ahead);
    athlete.until<Ladder>(false, ahead);
    athlete.hold(0.3, ahead);
    REQUIRE((athlete.position().y == within(0.002, 4) && !athlete.does<Ladder>()));
    athlete.until<Ladder>(true, wall_goes_on ? glm::vec3(0) : -ahead, {.crouch = wall_goes_on});
    CHECK(athlete.until<Ladder>(false, -ahead) == within(0.5, 2.2));
    CHECK(athlete.position().y == within(0.002, 0));
}

TEST_CASE("a fall into a puddle splashes at the speed of the fall") {
    ON_MOVE_VENUES(athlete);
    athlete.start = {0, GENERATE(1.0, 1.02, 1.04), 0};
    athlete.add({flat_floor(), volume(water_layer, {-9, -1, -9}, {9, 0.05, 9})});
    athlete.hold(1);
    REQUIRE(athlete.impacts.size() == 1);
    CHECK(athlete.impacts[0].speed == within(0.4, std::sqrt(2 * 9.81)));
}

}  // namespace surefoot::test
