#pragma once
// A character of 75 kg among rigid bodies, in an engine that simulates them.

#include "levels/scenery.hpp"
#include "support/catch.hpp"

#include <surefoot/character.hpp>

#include <functional>

namespace surefoot::test {

/// `EngineLevel` also has `launch(body, velocity)` and `add_hinge(body)`.
template <class EngineLevel>
struct Yard {
    static constexpr float dt = 1.0F / 60;

    Yard() { level.add(flat_floor()); }

    BodyId add(Shape shape, const glm::dvec3& at, float mass) {
        return level.add_dynamic({std::move(shape), {at}}, mass);
    }

    void run(double seconds, const CharacterInput& input = {}) {
        for (long i = std::lround(seconds / dt); i > 0; --i) {
            each_tick();
            level.step(dt);
            CharacterEvents events;
            const MoveResult result = character.tick(input, level.adapter, dt, events);
            REQUIRE_FALSE(result.faults);
            for (const Push& push : result.pushes) {
                level.adapter.apply(push);
            }
            knocks.insert(knocks.end(), events.knocks.begin(), events.knocks.end());
        }
    }

    [[nodiscard]] Transform place_of(BodyId body) const {
        return *level.adapter.body_transform(body);
    }
    [[nodiscard]] glm::vec3 velocity_of(BodyId body) const {
        return level.adapter.point_velocity(body, place_of(body).position);
    }

    EngineLevel level;
    Character character;
    std::vector<KnockEvent> knocks;
    std::function<void()> each_tick = [] {};
};

template <class EngineLevel>
void expect_momentum_to_be_shared() {
    Yard<EngineLevel> yard;
    yard.run(0.1);
    SECTION("a light ball stops or bounces") {
        const float radius = GENERATE(0.11F, 0.35F, 0.7F);
        const float speed = GENERATE(4.0F, 15.0F);
        CAPTURE(radius, speed);
        const BodyId ball = yard.add(SphereShape{radius}, {-2, radius, 0}, 0.2F);
        yard.level.launch(ball, {speed, 0, 0});
        yard.run(3);
        CHECK(glm::length(yard.character.position()) < 0.02);
        CHECK((yard.place_of(ball).position.x < 0.3 && glm::length(yard.velocity_of(ball)) < 4));
        CHECK(yard.knocks.empty());
    }
    SECTION("a boulder throws the character, and hardly slows") {
        const BodyId boulder = yard.add(SphereShape{0.9F}, {-2, 0.9, 0.1}, 2000);
        yard.level.launch(boulder, {10, 0, 0});
        yard.run(0.2);
        REQUIRE_FALSE(yard.knocks.empty());
        CHECK(yard.knocks[0].body == boulder);
        CHECK(glm::length(yard.knocks[0].impulse) == Approx(10 * 75 * 2000 / 2075.0).epsilon(0.15));
        CHECK(yard.velocity_of(boulder).x > 8.5);
        yard.run(1);
        CHECK(glm::length(yard.character.position()) > 3);
        CHECK(yard.knocks.size() <= 2);
    }
    SECTION("a fast football neither passes through a body or its trunk, nor shoves it") {
        const bool is_horse = GENERATE(false, true);
        yard.character.set_settings(
            {.motor = {.radius = 0.4F, .height = 1.6F, .length = is_horse ? 2.4F : 0.0F}});
        yard.run(0.1);
        const glm::dvec3 from(GENERATE(-2.0, -2.2, -2.4), 1.2, is_horse ? 0.7 : 0.0);
        const BodyId ball = yard.add(SphereShape{0.11F}, from, 0.43F);
        yard.level.launch(ball, {40, 0, 0});
        yard.run(0.3);
        CHECK(yard.place_of(ball).position.x < 2);
        CHECK(glm::length(yard.character.position()) < 0.03);
    }
    SECTION("a ball as heavy as the character gives it half of its speed") {
        const BodyId ball = yard.add(SphereShape{0.5F}, {-0.9, 0.9, 0}, 75);
        yard.level.launch(ball, {6, 0, 0});
        yard.run(0.05);
        REQUIRE_FALSE(yard.knocks.empty());
        CHECK(yard.knocks[0].impulse.x == Approx(75 * 3).epsilon(0.05));
        CHECK(yard.velocity_of(ball).x == within(0.3, 3));
    }
}

template <class EngineLevel>
void expect_weight_to_count() {
    Yard<EngineLevel> yard;
    SECTION("the end of a seesaw goes down") {
        const BodyId plank =
            yard.add(BoxShape{{2, 0.05F, 0.5F}}, {0, 0.7, 0}, GENERATE(2.0F, 30.0F, 200.0F));
        yard.level.add_hinge(plank);
        yard.character.teleport({1.6, 0.75, 0});
        yard.run(4);
        const glm::vec3 along = detail::rotated(yard.place_of(plank).rotation, glm::vec3(1, 0, 0));
        CHECK(along.y == within(0.03, -0.65 / 2));
        CHECK(yard.character.grounded());
    }
    SECTION("a raft dips by the weight, and more on a landing") {
        constexpr float stiffness = 5000;  // N/m, for half a square metre of water
        const BodyId raft = yard.add(BoxShape{{1, 0.1F, 1}}, {0, 2, 0}, 50);
        double lowest = 9;
        double last_depth = 0;
        yard.each_tick = [&] {
            const double depth = 2 - yard.place_of(raft).position.y;
            const glm::vec3 velocity = yard.velocity_of(raft);
            const auto force =
                static_cast<float>(stiffness * depth + 600 * (depth - last_depth) / yard.dt);
            last_depth = depth;
            yard.level.launch(raft,
                              {0, velocity.y + (force / 50 + yard.level.gravity()) * yard.dt, 0});
            lowest = std::min(lowest, 2 - depth);
        };
        yard.character.teleport({0, 2.1, 0});
        yard.run(4);
        const double dip = 2 - yard.place_of(raft).position.y;
        CHECK(dip == within(0.02, 75 * 9.81 / stiffness));
        yard.run(0.5, {.buttons = {.jump = true}});
        lowest = 9;
        yard.run(1.5);
        CHECK(2 - lowest > dip + 0.1);
    }
    SECTION("a light box underfoot neither shakes nor is launched, and falls asleep") {
        const BodyId box =
            yard.add(BoxShape{{0.4F, 0.1F, 0.4F}}, {0, 0.1, 0}, GENERATE(0.05F, 1.0F, 20.0F));
        yard.character.teleport({0.1, 1, 0.05});
        yard.run(1.5);
        yard.run(1.5, {.buttons = {.jump = true}});
        const glm::dvec3 before = yard.character.position();
        yard.run(4);
        CHECK(glm::distance(before, yard.character.position()) < 0.005);
        CHECK(glm::distance(yard.place_of(box).position, {0, 0.1, 0}) < 0.05);
        CHECK(yard.level.is_asleep(box));
    }
}

/// `add_proxy` takes a character's shape, and returns the proxy's id.
template <class EngineLevel, class AddProxy>
void expect_a_long_proxy(EngineLevel& level, AddProxy add_proxy) {
    level.add(flat_floor());
    Character horse({.motor = {.radius = 0.4F, .height = 1.6F, .length = 2.4F}});
    horse.identity.own_body = add_proxy(horse.capsule());
    for (int i = 0; i < 30; ++i) {
        CharacterEvents events;
        horse.tick({.face = {1, 0, 0}}, level.adapter, 1.0F / 60, events);
        level.adapter.move_proxy(horse.identity.own_body, horse.capsule());
        level.step(1.0F / 60);
    }
    const auto hits = [&](double x, double y) {
        return level.adapter.cast_ray({{x, y, 5}, {0, 0, -1}, 10}).has_value();
    };
    CHECK((hits(1.1, 1.2) && hits(-1.1, 1.2) && hits(0, 0.3)));
    CHECK_FALSE((hits(1.3, 1.2) || hits(1, 0.3)));
}

}  // namespace surefoot::test
