#pragma once

#include "support/catch.hpp"
#include "support/flat_world.hpp"

#include <surefoot/character.hpp>

namespace surefoot::test {

/// A character on a floor, whose ability events are spelled out: " +jump -jump".
template <class Abilities = StandardAbilities<>, class World = FlatWorld>
struct Player {
    explicit Player(const BasicCharacterSettings<Abilities>& settings = {}) : character(settings) {}

    void hold(double seconds, const CharacterInput& input = {}) {
        for (long i = std::lround(seconds * rate); i > 0; --i) {
            CharacterEvents events;
            character.tick(input, world, 1 / rate, events);
            for (const AbilityEvent& event : events.abilities) {
                story += (event.started ? " +" : " -") + std::string(event.name);
            }
            highest = std::max(highest, character.position().y);
        }
    }

    /// What has happened since the last call.
    std::string news() { return std::exchange(story, {}); }

    BasicCharacter<Abilities> character;
    World world{};
    float rate = 50;
    std::string story;
    double highest = 0;
};

inline const glm::vec3 east{1, 0, 0};

}  // namespace surefoot::test
