#include "support/catch.hpp"
#include "support/flat_world.hpp"

#include <surefoot/motion/locomotion.hpp>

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

TEST_CASE("characters on different floors pass each other") {
    Crowd crowd;
    const std::array<CrowdMember, 2> members{
        {{{0, 0, 0}, 0.3F, 1.8F, CharacterKey{0}}, {{0.6, 1.9, 0}, 0.3F, 1.8F, CharacterKey{1}}}};
    crowd.rebuild(members);
    CHECK(crowd.steer(members[0], {0, 1, 0}, {0.1F, 0, 0}, 0.02F).x == 0.1F);
}

}  // namespace surefoot::test
