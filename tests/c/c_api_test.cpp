// The C API through the shared library, beside the C++ that it wraps.

#include "scene.hpp"

namespace surefoot::test {
namespace {

TEST_CASE("A scripted run gives the same bits through C as in C++") {
    MeshWorld world = native_world();
    CharacterSettings settings;
    settings.feet = {.mode = FootMode::contact, .feet = {{JointId{0}}, {JointId{1}, 1}}};
    Character character(settings, {.key = CharacterKey{7}});
    const SurefootWorldCallbacks callbacks = callbacks_to(world);
    Scene meshes;
    Scene asking(&callbacks);
    std::vector<double> steps;
    for (int frame = 0; frame < 600; ++frame) {
        CharacterEvents events;
        character.tick({.move = stick_at(frame), .buttons = {.jump = frame % 170 == 100}}, world,
                       dt, events);
        character.update_feet(Gait{frame / 60.0}, world, dt, events);
        for (const Footstep& step : events.footsteps) {
            steps.push_back(step.impact.hit.point.x);
        }
        REQUIRE(meshes.play(frame).hash == hash_state(character.state));
        // Callbacks offer no triangles to cache, so they round otherwise.
        REQUIRE(asking.play(frame).position[0] == within(0.01, character.position().x));
    }
    CHECK(character.position().y > 0.5);
    CHECK(steps.size() > 10);
    CHECK(meshes.steps == steps);
    CHECK(asking.steps.size() == steps.size());
}

TEST_CASE("A snapshot replays to the same state, and a short or damaged one is refused") {
    Scene scene;
    const auto play = [&](int from, int to) {
        std::uint64_t hash = 0;
        for (int frame = from; frame < to; ++frame) {
            hash = scene.play(frame).hash;
        }
        return hash;
    };
    play(0, 90);
    std::size_t size = 0;
    fails(surefoot_character_save(scene.character, nullptr, 0, &size), SUREFOOT_SHORT_BUFFER,
          "bytes");
    std::vector<char> snapshot(size);
    succeeds(surefoot_character_save(scene.character, snapshot.data(), size, &size));
    const std::uint64_t first = play(90, 200);
    succeeds(surefoot_character_restore(scene.character, snapshot.data(), size));
    CHECK(play(90, 200) == first);
    fails(surefoot_character_restore(scene.character, snapshot.data(), size - 1), SUREFOOT_BAD_DATA,
          "damaged");
    ++snapshot[9];
    fails(surefoot_character_restore(scene.character, snapshot.data(), size), SUREFOOT_BAD_DATA,
          "damaged");
}

TEST_CASE("Null, NaN, a wrong size and bad JSON are errors that name their cause") {
    Scene scene;
    auto input = blank<SurefootInput>();
    const auto tick = [&](float seconds) {
        return surefoot_character_tick(scene.character, scene.world, nullptr, &input, seconds);
    };
    fails(surefoot_character_tick(nullptr, scene.world, nullptr, &input, dt), SUREFOOT_BAD_ARGUMENT,
          "character is null");
    fails(surefoot_character_tick(scene.character, nullptr, nullptr, &input, dt),
          SUREFOOT_BAD_ARGUMENT, "world is null");
    fails(tick(std::nanf("")), SUREFOOT_BAD_ARGUMENT, "dt");
    input.move[1] = std::nanf("");
    fails(tick(dt), SUREFOOT_BAD_ARGUMENT, "move holds NaN");
    input.size = 4;
    fails(tick(dt), SUREFOOT_BAD_ARGUMENT, "sizeof");
    const auto pose = blank<SurefootPose>();
    fails(surefoot_character_update_feet(scene.character, scene.world, nullptr, &pose, dt),
          SUREFOOT_BAD_ARGUMENT, "joint of a foot");
    succeeds(surefoot_world_remove(scene.world, scene.body));
    fails(surefoot_world_remove(scene.world, scene.body), SUREFOOT_BAD_ARGUMENT,
          "not in this world");
    SurefootCharacter* none = nullptr;
    fails(surefoot_character_create(R"({"format": "surefoot-character", "version": 1, "motr": {}})",
                                    origin.data(), 0, &none),
          SUREFOOT_BAD_DATA, "/motr");
    CHECK(none == nullptr);
    fails(surefoot_bake(nullptr, nullptr, nullptr), SUREFOOT_BAD_ARGUMENT, "rig is null");
}

TEST_CASE("A callback that reports NaN, or throws, fails the tick") {
    MeshWorld world = native_world();
    SurefootWorldCallbacks callbacks = callbacks_to(world);
    const bool throws = GENERATE(true, false);
    callbacks.sweep = callbacks.overlap = throws
                                              ? +[](void*, const SurefootQuery*) { throw 1; }
                                              : +[](void*, const SurefootQuery* query) {
                                                    report(query, Hit{.distance = std::nanf("")});
                                                };
    const Scene scene(&callbacks);
    const auto input = blank<SurefootInput>();
    fails(surefoot_character_tick(scene.character, scene.world, nullptr, &input, dt),
          throws ? SUREFOOT_FAILED : SUREFOOT_BAD_ARGUMENT, "callback");
}

}  // namespace
}  // namespace surefoot::test
