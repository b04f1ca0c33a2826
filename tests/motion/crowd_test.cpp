#include "support/catch.hpp"
#include "support/flat_world.hpp"

#include <surefoot/motion/locomotion.hpp>
#include <surefoot/physics/mesh_world.hpp>

#include <thread>

namespace surefoot::test {

struct Throng {
    std::vector<MotorState> motors;
    std::vector<LocomotionState> states{motors.size()};
    Crowd crowd{};

    /// Everyone heads for the origin, if `pull` is 1.
    void tick(float pull, bool backwards = false, bool threaded = false) {
        std::vector<CrowdMember> members;
        for (std::size_t i = 0; i < motors.size(); ++i) {
            const std::size_t who = backwards ? motors.size() - 1 - i : i;
            members.push_back({motors[who].position, 0.3F, 1.8F, CharacterKey(who)});
        }
        crowd.rebuild(members);
        const auto move = [&](std::size_t first, std::size_t stride) {
            for (std::size_t i = first; i < members.size(); i += stride) {
                const auto who = static_cast<std::size_t>(members[i].key);
                const glm::vec3 inward =
                    detail::normalize_or(-glm::vec3(motors[who].position), glm::vec3(0));
                locomote({}, {}, motors[who], states[who],
                         {.move = inward * pull, .crowd = &crowd, .key = members[i].key},
                         FlatWorld{}, 1.0F / 60);
            }
        };
        std::thread second(move, threaded ? 1 : members.size(), 2);
        move(0, threaded ? 2 : 1);
        second.join();
    }

    [[nodiscard]] double closest() const {
        double least = 1e9;
        for (std::size_t i = 0; i < motors.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                least = std::min(least, glm::distance(motors[i].position, motors[j].position));
            }
        }
        return least;
    }
};

TEST_CASE("characters that press together do not overlap, in any order and on any threads",
          "[threads]") {
    std::vector<MotorState> ring;
    for (int i = 0; i < 60; ++i) {
        ring.push_back(
            {.position = glm::dvec3(std::cos(i), 0, std::sin(i)) * (8.0 + i % 7 + i / 20.0)});
    }
    Throng plain{ring};
    Throng backwards{ring};
    Throng threaded{ring};
    for (int i = 0; i < 400; ++i) {
        plain.tick(1);
        backwards.tick(1, true);
        threaded.tick(1, false, true);
        REQUIRE(plain.closest() > 0.599);
    }
    CHECK(plain.closest() < 0.61);
    CHECK(hash_state(backwards.motors) == hash_state(plain.motors));
    CHECK(hash_state(threaded.motors) == hash_state(plain.motors));
}

TEST_CASE("characters spawned on one spot part gently") {
    Throng pile{std::vector<MotorState>(GENERATE(2U, 12U))};
    for (int i = 0; i < 300; ++i) {
        pile.tick(0);
        for (const LocomotionState& state : pile.states) {
            REQUIRE(state.parameters.speed < 1.001F);
        }
    }
    CHECK(pile.closest() == within(0.01, 0.6));
}

TEST_CASE("a large pile parts in the same way in any order") {
    Throng pile{std::vector<MotorState>(100)};
    Throng backwards = pile;
    for (int i = 0; i < 1200; ++i) {
        pile.tick(0);
        backwards.tick(0, true);
    }
    CHECK(pile.closest() > 0.5);
    CHECK(hash_state(backwards.motors) == hash_state(pile.motors));
}

/// Two motors that know each other's mass and length, each with its stick.
struct Pair {
    std::array<MotorSettings, 2> bodies{};
    std::array<MotorState, 2> motors{};
    std::array<LocomotionState, 2> states{};
    MeshWorld world{};
    float dt = 1.0F / 60;

    void run(int ticks, const std::array<glm::vec3, 2>& sticks) {
        Crowd crowd;
        for (; ticks > 0; --ticks) {
            crowd.rebuild(std::array{crowd_member_of(bodies[0], motors[0], CharacterKey{0}),
                                     crowd_member_of(bodies[1], motors[1], CharacterKey{1})});
            for (std::size_t i = 0; i < 2; ++i) {
                locomote(bodies[i], {}, motors[i], states[i],
                         {.move = sticks[i], .crowd = &crowd, .key = CharacterKey(i)}, world, dt);
            }
        }
    }
};

TEST_CASE("the heavier pushes the lighter equally far at any tick rate") {
    const float mass = GENERATE(2.0F, 50.0F);
    const auto way_at = [&](int rate) {
        Pair pair{.dt = 1.0F / static_cast<float>(rate)};
        pair.world.add(box_between({-30, -1, -30}, {30, 0, 30}));
        pair.motors[1].position.x = 1;
        pair.bodies[1].mass = mass;
        pair.run(4 * rate, {glm::vec3(1, 0, 0), glm::vec3(0)});
        return pair.motors[0].position.x;
    };
    CHECK(way_at(144) > 4);
    CHECK(way_at(30) == Approx(way_at(144)).epsilon(0.05));
}

TEST_CASE("in a crowd the lighter gives way, two that meet head-on pass, and a trunk counts") {
    Pair pair;
    pair.world.add(box_between({-30, -1, -30}, {30, 0, 30}));
    pair.motors[1].position.x = 2;
    const MotorSettings chicken{
        .radius = 0.15F, .height = 0.3F, .max_step_height = 0.1F, .mass = 2};
    const glm::vec3 east(1, 0, 0);
    SECTION("a chicken is pushed out of a doorway") {
        pair.world.add(box_between({1, 0, 0.32}, {3, 3, 9}));
        pair.world.add(box_between({1, 0, -9}, {3, 3, -0.32}));
        pair.bodies[1] = chicken;
        pair.run(120, {east, glm::vec3(0)});
        CHECK(pair.motors[0].position.x > 6);
    }
    SECTION("but not through a wall") {
        pair.world.add(box_between({2.3, 0, -9}, {2.32, 3, 9}));
        pair.bodies[1] = chicken;
        pair.run(120, {east, glm::vec3(0)});
        CHECK(pair.motors[1].position.x < 2.161);
    }
    SECTION("a chicken moves nobody") {
        pair.bodies[1] = chicken;
        pair.run(120, {glm::vec3(0), -east});
        CHECK(glm::length(pair.motors[0].position) < 0.001);
    }
    SECTION("head-on") {
        pair.run(60, {east, -east});
        CHECK((pair.motors[0].position.x > 3 && pair.motors[1].position.x < -1));
    }
    SECTION("a walker stops at a horse's flank, a metre from its middle") {
        pair.bodies[1] = {.radius = 0.4F, .height = 1.6F, .mass = 500, .length = 2.4F};
        pair.motors[1].position.z = 0.7;
        pair.run(26, {east, glm::vec3(0)});
        CHECK(pair.motors[0].position.x == within(0.01, 2 - 0.7));
    }
}

TEST_CASE("characters on different floors pass each other") {
    Crowd crowd;
    const std::array<CrowdMember, 2> members{
        {{{0, 0, 0}, 0.3F, 1.8F, CharacterKey{0}}, {{0.6, 1.9, 0}, 0.3F, 1.8F, CharacterKey{1}}}};
    crowd.rebuild(members);
    CHECK(crowd.steer(members[0], {0, 1, 0}, {0.1F, 0, 0}, 0.02F).x == 0.1F);
}

}  // namespace surefoot::test
