// What an ability of the game's own can read and do.

#include "levels/scenery.hpp"
#include "player.hpp"

#include <surefoot/physics/mesh_world.hpp>

#include <functional>

namespace surefoot::test {

/// The hooks of a Marionette ability, which reach it as the game's pointer.
struct Script {
    using Hook = std::function<void(AbilityContext&)>;
    Hook on_start = [](AbilityContext& /*context*/) {};
    Hook update = on_start;
    Hook apply_position = on_start;
};

struct Marionette {
    static constexpr std::string_view name = "marionette";
    static constexpr bool concurrent = true;
    AbilityOptions options{.start = Switching::automatic, .animator_index = 9};

    static Script& script(const AbilityContext& context) {
        return *static_cast<Script*>(context.game);
    }
    static void on_start(AbilityContext& context) { script(context).on_start(context); }
    static void update(AbilityContext& context) { script(context).update(context); }
    static void apply_position(AbilityContext& context) { script(context).apply_position(context); }
};

struct ScriptPlayer : Player<StandardAbilities<Marionette>, MeshWorld> {
    ScriptPlayer() { world.add(flat_floor(SurfaceId{"grass"})); }

    void play(double seconds, const glm::vec3& move = glm::vec3(0)) {
        hold(seconds, {.move = move, .game = &script});
    }

    Script script;
};

TEST_CASE("an ability sees its contacts, the surface underfoot and the volumes that it is in") {
    ScriptPlayer player;
    const BodyId wall = player.world.add(block_at(0.35, 3));
    const BodyId fog = player.world.add(
        on_layer(Layer{4}, of_kind(BodyKind::trigger, box_between({-2, 0, -2}, {2, 1, 2}))));
    player.world.add(
        on_layer(Layer{5}, of_kind(BodyKind::trigger, box_between({-2, 0, 0.35}, {2, 1, 2}))));
    player.play(0.1);
    bool looked = false;
    player.script.update = [&](AbilityContext& context) {
        looked = true;
        CHECK(context.underfoot == SurfaceId{"grass"});
        CHECK(context.find_volume(LayerMask::of({Layer{4}}))->body == fog);
        CHECK(context.find_volume(LayerMask::of({Layer{5}})) == nullptr);
        CHECK(context.find_volume(LayerMask::of({Layer{5}}), 0.06F) != nullptr);
        const Hit hit = context.contacts()[1];
        CHECK(hit.collider.body == wall);
        CHECK(hit.distance == within(1e-4, 0.05));
        CHECK(hit.point.x == within(1e-4, 0.35));
        CHECK(hit.normal.x == within(1e-4, -1));
    };
    player.play(0.02);
    CHECK(looked);
}

TEST_CASE("a predicted trajectory never runs an ability that is not pure") {
    ScriptPlayer player;
    int calls = 0;
    player.script.update =
        player.script.apply_position = [&](AbilityContext& /*context*/) { ++calls; };
    player.play(0.1);
    const int before = calls;
    std::array<TrajectoryPoint, 1> points{{{1.0F}}};
    REQUIRE(player.character.predict({.move = east, .game = &player.script}, player.world, points));
    CHECK((before > 0 && calls == before));
    CHECK(points[0].position.x > 3);
}

TEST_CASE("an ability can set a velocity, from which gravity goes on") {
    ScriptPlayer player;
    player.script.on_start = [](AbilityContext& context) { context.set_velocity({3, 4, 0}); };
    player.play(0.8);
    CHECK(player.highest == within(0.002, 4 * 4 / (2 * 9.81)));
    CHECK(player.character.position().x == within(0.001, 3 * 0.8));
}

TEST_CASE("an ability can hold on to a ship, and keeps its velocity on letting go") {
    ScriptPlayer player;
    const BodyId ship = player.world.add({BoxShape{}, {{0, 3, 1}}, BodyKind::kinematic});
    player.character.teleport({0, 2, 0});
    player.script.update = [&](AbilityContext& context) {
        context.hold(ship);
        context.input.displacement = glm::vec3(0);
    };
    for (int i = 0; i <= 50; ++i) {
        player.world.move(ship, {{0.2 * i, 3, 1}}, 0.02F);
        player.play(0.02);
    }
    CHECK(glm::distance(player.character.position(), {10, 2, 0}) < 1e-4);
    player.script = {};
    for (int i = 51; i <= 60; ++i) {
        player.world.move(ship, {{0.2 * i, 3, 1}}, 0.02F);
        player.play(0.02);
    }
    CHECK(glm::distance(player.character.position(), {12, 2 - 9.81 * 0.02, 0}) < 1e-3);
}

TEST_CASE("stop movement yields to an ability that moves the character") {
    ScriptPlayer player;
    player.world.add(block_at(0.35, 3));
    player.play(0.2, east);
    REQUIRE(player.character.is_doing<StopMovement>());
    const glm::vec3 step(-0.1F, 0, 0);
    SECTION("by its displacement") {
        player.script.update = [&](AbilityContext& context) { context.input.displacement = step; };
    }
    SECTION("by an edit of the walk") {
        player.script.apply_position = [&](AbilityContext& context) {
            context.displacement.intended = step;
        };
    }
    player.play(0.1, east);
    CHECK(player.character.position().x == within(1e-4, -0.5));
}

TEST_CASE("an ability that asks to stop as it starts is never updated") {
    ScriptPlayer player;
    player.script.on_start = [](AbilityContext& context) { context.wants_stop = true; };
    player.script.update = [](AbilityContext& /*context*/) { FAIL("it was updated"); };
    player.play(0.02);
    CHECK(player.news() == " +marionette -marionette");
}

TEST_CASE("a boundary that finds the fences full says so") {
    ScriptPlayer player;
    auto settings = player.character.base_settings();
    settings.abilities.get<RestrictPosition>().first = {true, east, -1, 1};
    REQUIRE_FALSE(has_errors(player.character.set_settings(settings)));
    const int own_fences = GENERATE(2, 3, 4);
    player.script.update = [&](AbilityContext& context) {
        for (int i = 0; i < own_fences; ++i) {
            context.fences.push_back({{0, 0, 1}, -5});
        }
    };
    CharacterEvents events;
    CHECK(player.character.tick({.game = &player.script}, player.world, 0.02F, events)
              .faults.overflow == (own_fences > 2));
}

TEST_CASE("a crouch that is lower than the capsule can be is warned of") {
    CharacterSettings settings;
    settings.abilities.get<Crouch>().height = 0.5F;
    CHECK(mentions(to_string(validate(settings)), "/abilities/crouch/height: warning"));
}

TEST_CASE("two characters that walk exactly at each other pass each other") {
    MeshWorld world;
    world.add(flat_floor());
    const double offset = GENERATE(0.0, 0.2);
    std::array pair{Character({}, {.position = {-1, 0, 0}, .key = CharacterKey{1}}),
                    Character({}, {.position = {1, 0, offset}, .key = CharacterKey{2}})};
    Crowd crowd;
    for (int tick = 0; tick < 90; ++tick) {
        crowd.rebuild(std::array{pair[0].crowd_member(), pair[1].crowd_member()});
        CharacterEvents events;
        pair[0].tick({.move = east, .crowd = &crowd}, world, 1.0F / 60, events);
        pair[1].tick({.move = -east, .crowd = &crowd}, world, 1.0F / 60, events);
    }
    for (const Character& character : pair) {
        CHECK_FALSE(character.is_doing<StopMovement>());
    }
    CHECK(pair[0].position().x > pair[1].position().x + 1);
}

TEST_CASE("peers at rest agree, however often their equal worlds have been changed") {
    std::array<Player<StandardAbilities<>, MeshWorld>, 2> peers;
    for (auto& peer : peers) {
        peer.world.add(flat_floor());
    }
    peers[1].world.remove(peers[1].world.add(block_at(9, 1)));
    REQUIRE(peers[0].world.static_revision() != peers[1].world.static_revision());
    for (auto& peer : peers) {
        peer.hold(0.2, {.move = east});
        peer.hold(1);
    }
    CHECK(hash_state(peers[0].character.state) == hash_state(peers[1].character.state));
}

}  // namespace surefoot::test
