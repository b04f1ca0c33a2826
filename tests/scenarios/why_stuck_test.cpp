#include "athlete.hpp"

#include <surefoot/character/why_stuck.hpp>

namespace surefoot::test {

TEST_CASE("a stuck character says which body stops it, and by which limit") {
    ON_STILL_VENUES(Scene, unused);
    Athlete athlete({venue});
    const bool stops_movement = GENERATE(true, false);
    athlete.settings.abilities.get<StopMovement>().options.enabled = stops_movement;
    athlete.add(flat_floor());
    const auto body = [&](const BodyDefinition& definition) {
        return "body " + std::to_string(static_cast<std::uint64_t>(athlete.add(definition)));
    };
    std::string expected;
    SECTION("a slope") {
        expected = "slope: " + body(slope_at(1, 60)) + " rises at 60 degrees";
    }
    SECTION("a step") {
        expected = "step height: " + body(block_at(1, 0.45)) + " is 0.45 m high";
    }
    SECTION("a beam") {
        expected = "headroom: " + body(box_between({1, 1.7, -5}, {2, 3, 5})) + " leaves 1.7 m";
    }
    SECTION("a step under a roof") {
        athlete.add(block_at(1, 0.25));
        expected = "headroom: " + body(box_between({-5, 1.9, -5}, {5, 3, 5})) + " leaves 1.";
    }
    SECTION("a wall") {
        expected = "wall: " + body(block_at(1, 5));
    }
    SECTION("a boundary") {
        athlete.settings.abilities.get<RestrictPosition>().first = {
            true, athlete.direction_in(ahead), -1, 1};
        expected = "boundary: ";
    }
    SECTION("a crush") {
        athlete.add({block_at(0.2, 5), block_at(-1.2, 5, 1)});
        expected = "crush: body ";
    }
    SECTION("an ability") {
        athlete.add(volume(water_layer, {-9, 0, -9}, {9, 5, 9}));
        expected = "ability: swim";
    }
    athlete.hold(expected.starts_with("crush") ? 0.05 : 1, ahead);
    CHECK(why_stuck(athlete.character(), athlete.level().world()).substr(0, expected.size()) ==
          expected);
}

TEST_CASE("a character that moves freely has nothing to explain") {
    Athlete athlete({});
    athlete.add(flat_floor());
    athlete.add(stairs_at(1));
    athlete.hold(1, ahead);
    CHECK(why_stuck(athlete.character(), athlete.level().world()).empty());
}

}  // namespace surefoot::test
