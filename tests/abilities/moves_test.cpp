#include "player.hpp"

#include <surefoot/physics/mesh_world.hpp>

namespace surefoot::test {

const CharacterInput jumping{.buttons = {.jump = true}};

TEST_CASE("a jump reaches its height, is shorter on early release, and needs a fresh press") {
    Player player;
    player.rate = GENERATE(50.0F, 200.0F);
    SECTION("held") {
        player.hold(3, jumping);
        CHECK(player.highest == within(0.002, 1.2));
    }
    SECTION("let go after 0.1 s") {
        player.hold(0.1, jumping);
        player.hold(3);
        const double speed = std::sqrt(2 * 9.81 * 1.2) - 0.981;
        CHECK(player.highest == within(0.003, 1.2 - speed * speed / (2 * 9.81) * (1 - 1 / 3.0)));
    }
    CHECK(player.news() == " +jump -jump");
}

TEST_CASE("a press just before landing is kept") {
    Player player;
    const auto [pressed_at, jumps] =
        GENERATE(std::pair(0.92, true), std::pair(0.8, false));  // it lands at 0.99
    player.hold(pressed_at - 0.02, jumping);
    player.hold(0.02);
    player.hold(0.4, jumping);
    CHECK(player.news() == (jumps ? " +jump -jump +jump" : " +jump -jump"));
}

TEST_CASE("a jump still works just after the ground has gone") {
    Player<AbilityList<Jump>, MeshWorld> player;
    const BodyId floor = player.world.add(box_between({-1, -1, -1}, {1, 0, 1}));
    player.hold(0.1);
    player.world.remove(floor);
    const double wait = GENERATE(0.08, 0.14);
    player.hold(wait);
    player.hold(0.02, jumping);
    CHECK(player.character.is_doing<Jump>() == (wait < 0.1));
}

TEST_CASE("a crouch lasts while there is no room, and stops a sprint") {
    Player<AbilityList<Crouch, Sprint>, MeshWorld> player(
        {.locomotion = {.acceleration = 1e9F, .braking = 1e9F}});
    player.world.add(box_between({-9, -1, -9}, {29, 0, 9}));
    player.world.add(box_between({7, 1.2, -9}, {10, 2, 9}));
    player.hold(1, {.move = east, .buttons = {.sprint = true}});
    CHECK(player.character.position().x == within(1e-3, 6.4));
    player.hold(1, {.move = east, .buttons = {.crouch = true, .sprint = true}});
    player.hold(0.9, {.move = east});
    CHECK(player.news() == " +sprint -sprint +crouch");
    CHECK(player.character.parameters().height == 1.0F);
    player.hold(0.2, {.move = east});
    CHECK(player.news() == " -crouch");
    CHECK(player.character.parameters().height == 1.8F);
}

TEST_CASE("quick start, stop and turn tell a walk from a run, at any tick rate") {
    Player player;
    player.rate = GENERATE(25.0F, 50.0F, 250.0F);
    const float stick = GENERATE(0.4F, 1.0F);
    CAPTURE(player.rate, stick);
    const auto expect = [&](const char* news, int index) {
        CHECK(player.news() == news);
        CHECK(player.character.parameters().ability_index == index);
        CHECK(player.character.parameters().ability_data == (index >= 0 && stick == 1 ? 1 : 0));
    };
    player.hold(0.4);
    player.hold(0.28, {.move = east * stick});
    expect(" +quick_start", 3);
    player.hold(0.12, {.move = east * stick});
    expect(" -quick_start", -1);
    player.hold(0.4, {.move = glm::vec3(0, 0, stick)});  // 90 degrees is no reversal
    player.hold(0.04);                                   // nor is passing the centre a stop
    expect("", -1);
    player.hold(0.2, {.move = glm::vec3(0.1F, 0, -1) * stick});
    expect(" +quick_turn", 5);
    player.hold(0.4, {.move = glm::vec3(0, 0, -stick)});
    player.hold(0.2);
    expect(" -quick_turn +quick_stop", 4);
    player.hold(1);
    expect(" -quick_stop", -1);
}

TEST_CASE("a quick turn needs enough input, and can last until it is told to end") {
    CharacterSettings settings;
    settings.abilities.get<QuickTurn>().move.duration = 0;
    Player player(settings);
    player.hold(0.2, {.move = east * 0.2F});
    player.hold(0.2, {.move = -east * 0.2F});
    player.hold(0.2, {.move = -east});
    CHECK(player.news().empty());
    player.hold(3, {.move = east});
    CHECK(player.news() == " +quick_turn");
    player.character.state.abilities.request_stop<QuickTurn>();
    player.hold(0.1, {.move = east});
    CHECK(player.news() == " -quick_turn");
}

TEST_CASE("a jump that is requested is a full one, with no button") {
    Player player;
    player.hold(0.1);
    player.character.state.abilities.request_start<Jump>();
    player.hold(2);
    CHECK(player.highest == within(0.005, 1.2));
}

TEST_CASE("a jump that is enabled again in the air has no coyote time left over") {
    CharacterSettings settings;
    settings.states = {{StateId{"Held"}, {{"abilities/jump/enabled", false}}}};
    Player player(settings);
    player.hold(0.1);
    player.character.switch_state(StateId{"Held"}, true);
    player.hold(0.02, {.launch_speed = 10});
    player.hold(1);
    player.character.switch_state(StateId{"Held"}, false);
    player.hold(0.1, {.buttons = {.jump = true}});
    CHECK(player.news().empty());
}

}  // namespace surefoot::test
