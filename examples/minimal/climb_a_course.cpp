// The moves of an action game: a vault, a mantle, a ladder and a swim, along one line.

#include <surefoot/surefoot.hpp>
#include <surefoot/traversal.hpp>

#include <cstdio>
#include <string>

using namespace surefoot;

constexpr Layer ladder_layer{1};
constexpr Layer water_layer{2};

/// A box across the course, from `from` to `to` along X and up to `top`.
BodyDefinition block(double from, double to, double top) {
    return box_between({from, -1, -3}, {to, top, 3});
}

BodyDefinition trigger(BodyDefinition body, Layer layer) {
    body.kind = BodyKind::trigger;
    body.layer = layer;
    return body;
}

int main() {
    MeshWorld world;
    world.add(block(-5, 40, 0));
    world.add(block(4, 4.3, 1));  // thin enough to vault
    world.add(block(9, 13, 1.6));
    world.add(block(13, 15, 5));
    world.add(trigger(block(12.8, 13, 5), ladder_layer));
    world.add(trigger(block(15, 22, 3), water_layer));
    world.add(block(22, 40, 3.3));

    ActionCharacter character(
        {.layers = {.water = LayerMask::of({water_layer}), .ladder = LayerMask::of({ladder_layer})},
         .feet = {.mode = FootMode::none}});

    std::string moves;
    for (int tick = 0; tick < 1200 && character.position().x < 24; ++tick) {
        // The stick points along the course throughout. Jump is pressed before each ledge.
        const std::optional<Ledge> ledge = find_ledge(
            character.settings().motor,
            {.soles = character.position(), .direction = {1, 0, 0}, .reach = 0.5F}, world);
        const bool jump = ledge && !character.is_doing<Ladder>() && tick % 2 == 0;
        CharacterEvents events;
        character.tick({.move = {1, 0, 0}, .buttons = {.jump = jump}}, world, 1.0F / 60, events);
        for (const AbilityEvent& event : events.abilities) {
            if (event.started &&
                (event.ability == ability_id<Mantle> || event.ability == ability_id<Ladder> ||
                 event.ability == ability_id<Swim>)) {
                moves += std::string(event.name) + " ";
                std::printf("x = %5.2f, y = %.2f: %s\n", character.position().x,
                            character.position().y, std::string(event.name).c_str());
            }
        }
    }
    return moves == "mantle mantle ladder swim mantle " && character.position().x >= 24 ? 0 : 1;
}
