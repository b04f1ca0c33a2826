// What only C callers meet. The package's tests drive the rest of the C API, from JavaScript.

#include "scene.hpp"

namespace surefoot::test {
namespace {

SurefootCharacterInfo info_of(const SurefootCharacter* character) {
    auto info = blank<SurefootCharacterInfo>();
    succeeds(surefoot_character_get(character, &info));
    return info;
}

TEST_CASE("A long error ends after a whole character, wherever it is cut") {
    const Scene scene;
    std::string name(GENERATE(0U, 1U, 2U), 'x');
    for (int i = 0; i < 1000; ++i) {
        name += "\xE8\xB6\xB3";
    }
    fails(surefoot_character_switch_state(scene.character, name.c_str(), 1), SUREFOOT_BAD_ARGUMENT,
          "no state named");
    const std::string_view error = surefoot_last_error();
    CHECK(error.size() > 2000);
    CHECK(error.ends_with("\xE8\xB6\xB3"));
}

TEST_CASE("A time step that is cut short is simulated for 1 s, and reported") {
    const Scene scene;
    auto input = blank<SurefootInput>();
    input.move[0] = -1;
    fails(surefoot_character_tick(scene.character, scene.world, nullptr, &input, 5),
          SUREFOOT_TIME_CUT, "cut to 1 s");
    CHECK(info_of(scene.character).position[0] == within(0.5, -3.6));
}

TEST_CASE("The animator is asked for root motion in mid-tick, and cannot tick from there") {
    const Scene scene;
    struct Animator {
        const Scene& scene;
        float stick = 0.0F;
        SurefootStatus nested = SUREFOOT_OK;
    } animator{scene};
    auto input = blank<SurefootInput>();
    input.move[2] = 1;
    input.user = &animator;
    input.animate = [](void* user, SurefootRootMotion* motion) {
        Animator& self = *static_cast<Animator*>(user);
        const auto idle = blank<SurefootInput>();
        self.stick = info_of(self.scene.character).forward_movement;
        self.nested =
            surefoot_character_tick(self.scene.character, self.scene.world, nullptr, &idle, dt);
        motion->displacement[0] = -0.01F;
        return 1;
    };
    for (int tick = 0; tick < 100; ++tick) {
        succeeds(surefoot_character_tick(scene.character, scene.world, nullptr, &input, dt));
        REQUIRE(animator.stick > 0.0F);
    }
    CHECK(animator.nested == SUREFOOT_BAD_ARGUMENT);
    CHECK(info_of(scene.character).position[0] == within(1e-3, -1.0));
    CHECK(info_of(scene.character).position[2] == within(1e-3, 0.0));
}

TEST_CASE("An engine's static triangles are cached, until its revision changes") {
    static int queries = 0;
    static int gatherings = 0;
    static std::uint64_t revision = 0;
    queries = gatherings = 0;
    revision = 0;
    auto callbacks = blank<SurefootWorldCallbacks>();
    callbacks.cast_ray = callbacks.sweep =
        callbacks.overlap = [](void*, const SurefootQuery*) { ++queries; };
    callbacks.static_bodies = [](void*, const SurefootRegion* region) {
        ++gatherings;
        std::vector<float> points;
        for (const std::size_t corner : triangles) {
            points.insert(points.end(), &corners[3 * corner], &corners[3 * corner] + 3);
        }
        auto body = blank<SurefootRegionBody>();
        body.origin[1] = -static_cast<double>(revision);
        body.corners = points.data();
        body.triangle_count = 4;
        succeeds(surefoot_region_report(region, &body));
    };
    SurefootWorld* none = nullptr;
    fails(surefoot_world_create(&callbacks, &none), SUREFOOT_BAD_ARGUMENT, "static_revision");
    callbacks.other_bodies = [](void*, const SurefootRegion*) {};
    callbacks.static_revision = [](void*) { return revision; };
    const Scene scene(&callbacks);
    auto input = blank<SurefootInput>();
    const auto play = [&](int ticks) {
        for (int tick = 0; tick < ticks; ++tick) {
            succeeds(surefoot_character_tick(scene.character, scene.world, nullptr, &input, dt));
        }
        const SurefootCharacterInfo info = info_of(scene.character);
        return info.position[1] - (info.position[0] - 3) * 9 / 37;  // above the ramp
    };
    input.move[0] = 0.5F;
    CHECK(play(300) == within(0.02, 0.0));
    CHECK(queries < 10);  // as it spawns
    CHECK(gatherings < 50);
    revision = 1;
    CHECK(play(60) == within(0.02, -1.0));
}

TEST_CASE("A character passes through its proxy, and goes with a shift of the origin") {
    const Scene scene;
    auto solid = blank<SurefootSolidInfo>();
    solid.half_size[0] = solid.half_size[1] = solid.half_size[2] = 1;
    solid.position[0] = -3;
    solid.kind = SUREFOOT_KINEMATIC;
    auto start = blank<SurefootCharacterStart>();
    start.has_proxy = GENERATE(0, 1);
    succeeds(surefoot_world_add_solid(scene.world, &solid, &start.proxy));
    SurefootCharacter* character = nullptr;
    succeeds(surefoot_character_spawn(&start, &character));
    auto input = blank<SurefootInput>();
    input.move[0] = -1;
    for (int tick = 0; tick < 120; ++tick) {
        succeeds(surefoot_character_tick(character, scene.world, nullptr, &input, dt));
    }
    const double reached = info_of(character).position[0];
    CHECK((start.has_proxy != 0 ? reached < -5.0 : reached > -1.71));
    const std::array offset{1000.0, 0.0, 0.0};
    succeeds(surefoot_character_shift_origin(character, offset.data()));
    CHECK(info_of(character).position[0] == within(1e-9, reached + 1000.0));
    surefoot_character_destroy(character);
}

TEST_CASE("A packet's bodies go through the caller's map") {
    const Scene scene;
    const auto input = blank<SurefootInput>();
    succeeds(surefoot_character_tick(scene.character, scene.world, nullptr, &input, dt));
    const std::uint64_t hash = info_of(scene.character).hash;
    std::array<std::uint8_t, SUREFOOT_MAX_PACKET_BYTES> bytes{};
    auto packet = blank<SurefootPacket>();
    packet.bytes = bytes.data();
    packet.length = 5;
    fails(surefoot_character_pack(scene.character, &packet), SUREFOOT_SHORT_BUFFER, "too short");
    packet.length = SUREFOOT_MAX_PACKET_BYTES;
    packet.map_body = [](void*, std::uint64_t body, std::int32_t outwards) {
        return outwards != 0 ? body + 1000 : body - 1000;
    };
    succeeds(surefoot_character_pack(scene.character, &packet));
    succeeds(surefoot_character_unpack(scene.character, &packet));
    CHECK(info_of(scene.character).hash == hash);
    packet.map_body = [](void*, std::uint64_t, std::int32_t) { return UINT64_MAX; };
    fails(surefoot_character_unpack(scene.character, &packet), SUREFOOT_BAD_DATA, "unknown_body");
}

}  // namespace
}  // namespace surefoot::test
