#include "support/catch.hpp"
#include "support/course.hpp"

namespace surefoot::test {

TEST_CASE("a mud patch without a collider slows the character and holds a state, with no sinks") {
    SurfaceSettings surfaces;
    surfaces.patches.push_back({SurfaceId{"mud"}, {{2, 0, -1}, {4, 0, -1}, {4, 0, 1}, {2, 0, 1}}});
    CharacterSettings settings{.locomotion = {.acceleration = 1e9F, .braking = 1e9F}};
    settings.locomotion.ground_modifiers = {{SurfaceId{"mud"}, 0.5F}};
    settings.surface_states = {{SurfaceId{"mud"}, StateId{"Mired"}}};
    settings.states = {{StateId{"Mired"}}};
    Course course;
    Character character(settings);
    const auto surface_of = [&](const Hit& hit) { return resolve_surface(surfaces, hit).surface; };
    for (int tick = 0; tick < 110; ++tick) {
        const bool inside = character.position().x > 2 && character.position().x < 4;
        CHECK(character.is_in_state(StateId{"Mired"}) == inside);
        CharacterEvents events;
        course.tick(character, tick, events, {.move = {1, 0, 0}, .surface_of = surface_of});
        CHECK(character.parameters().speed == within(1e-3, inside ? 2 : 4));
    }
}

TEST_CASE("jumps, landings and bumps are played like footsteps, as loud as they are fast") {
    CharacterSettings settings{.feet = two_feet(FootMode::none),
                               .jump_impact = {footstep, 0, 8},
                               .bump_impact = {footstep, 0, 8}};
    settings.feet.landing = {footstep, 0, 8};
    MeshWorld world;
    world.add(flat_floor());
    world.add(block_at(6, 3));
    Character character(settings);
    SurfaceManager surfaces(stony_surfaces());
    RecordingSink sink;
    for (int tick = 0; tick < 180; ++tick) {
        CharacterEvents events;
        character.tick({.move = {1, 0, 0}, .launch_speed = tick == 10 ? 3.0F : 0.0F}, world, dt,
                       events);
        character.update_feet(Gait{}, world, dt, events);
        character.play(events, surfaces, world, sink);
        surfaces.update(dt, world);
    }
    REQUIRE(sink.sounds.size() == 3);
    const std::array expected{std::pair(EventKind::jump, 3.0), std::pair(EventKind::landing, 3.0),
                              std::pair(EventKind::bump, 4.0)};
    for (std::size_t i = 0; i < 3; ++i) {
        CHECK(sink.sounds[i].cause.kind == expected[i].first);
        CHECK(sink.sounds[i].volume == within(0.005, 0.4 * expected[i].second / 8));
    }
}

TEST_CASE("an effect switches a state on for its duration") {
    SurfaceSettings surface_settings = stony_surfaces();
    surface_settings.effects[0].state = StateId{"Run"};
    surface_settings.effects[0].state_duration = 0.5F;
    SurfaceManager surfaces(surface_settings);
    CharacterSettings settings{.feet = two_feet(FootMode::none)};
    settings.states = {{StateId{"Run"}, {{"feet/fixed_interval", 0.25}}}};
    Course course;
    Character character(settings);
    CharacterEvents events;
    character.foot_step(NoPose{}, course.world, 0, events);
    character.play(events, surfaces, course.world);
    for (int tick = 1; tick < 40; ++tick) {
        course.tick(character, tick, events);
        CHECK(
            (tick == 30 || character.settings().feet.fixed_interval == (tick < 30 ? 0.25F : 0.5F)));
    }
}

TEST_CASE("a character gives both transforms, and a flag after a teleport") {
    Course course;
    Character character({.locomotion = {.acceleration = 1e9F}});
    CharacterEvents events;
    course.tick(character, 0, events);
    course.tick(character, 1, events);
    CHECK_FALSE(character.teleported());
    CHECK(character.transform().position.x - character.previous_transform().position.x ==
          within(1e-6, 4.0 / 60));
    character.teleport({-20, 0, 0});
    course.tick(character, 2, events);
    CHECK(character.teleported());
    CHECK(character.previous_transform().position.x == -20);
    CHECK(events.ground.empty());
}

TEST_CASE("settings with errors leave the old ones in use, and states survive a reload") {
    CharacterSettings settings{.feet = two_feet(FootMode::none)};
    settings.states = {{StateId{"A"}}, {StateId{"B"}}};
    Character character(settings);
    character.switch_state(StateId{"B"}, true);
    std::swap(settings.states[0], settings.states[1]);
    settings.motor.radius = -1;
    CHECK(has_errors(character.set_settings(settings)));
    CHECK(character.settings().motor.radius == 0.3F);
    settings.motor.radius = 0.4F;
    CHECK(character.set_settings(settings).empty());
    CHECK((character.is_in_state(StateId{"B"}) && !character.is_in_state(StateId{"A"})));
}

TEST_CASE("the setup check finds each thing that makes steps silent") {
    CharacterSettings character{.feet = two_feet(FootMode::fixed_interval)};
    SurfaceSettings surfaces;
    add_surface(surfaces, "wood");
    const Rig rig{.joints = {{"LeftFoot"}, {"RightFoot"}}};
    const auto found = [&] {
        return to_string(setup_problems(character, surfaces, ClipPose(rig),
                                        {"wood", "ice", "footstep", "boot", "Slow", "wodo"}));
    };
    REQUIRE(found().empty());
    std::string expected;
    SECTION("no impact") {
        character.feet.impact = {};
        expected = "/feet/impact: warning: no impact is set";
    }
    SECTION("a surface without the impact") {
        surfaces.types.push_back({SurfaceId{"ice"}});
        expected = R"(/types/ice: warning: has no effect for the impact "footstep")";
    }
    SECTION("an impact that only a state uses") {
        character.states = {{StateId{"Slow"}, {{"feet/impact", "boot"}}}};
        expected = R"(/types/wood: warning: has no effect for the impact "boot")";
    }
    SECTION("an empty effect") {
        surfaces.effects[0] = {.id = EffectId{"wood"}};
        expected = "/effects/wood: warning: the effect is empty";
    }
    SECTION("a gap in the groups") {
        character.feet.feet[1].group = 2;
        expected = "/feet/feet: warning: no foot is in group 1";
    }
    SECTION("two feet on one joint") {
        character.feet.feet[1].joint = JointId{0};
        expected = "/feet/feet/1: warning: has the same joint";
    }
    SECTION("a misspelled ground modifier") {
        character.locomotion.ground_modifiers = {{SurfaceId{"ice"}}, {SurfaceId{"wodo"}}};
        expected = R"(/locomotion/ground_modifiers/wodo: warning: is no surface type (did you)";
    }
    SECTION("a missing joint") {
        character.feet.feet[1].joint_name = "RightToe";
        expected = R"(/feet/feet/1: no joint named "RightToe")";
    }
    SECTION("an effect whose state changes the simulation") {
        character.states = {{StateId{"Slow"}, {{"locomotion/max_speed", 1}}}};
        surfaces.effects[0].state = StateId{"Slow"};
        expected = R"(/effects/wood/state: warning: its state changes "locomotion/max_speed")";
    }
    CHECK_THAT(found(), Catch::Matchers::StartsWith(expected));
}

TEST_CASE("a landing is played once in every foot mode") {
    const FootMode mode = foot_mode(GENERATE(range<std::size_t>(0, foot_mode_count)));
    const double phase = GENERATE(0.0, 0.1, 0.2, 0.3, 0.4);
    CAPTURE(mode, phase);
    Course course;
    Character character({.feet = two_feet(mode)}, {.position = {-20, 0, 0}});
    std::vector<EventKind> around_the_landing;  // which comes 2 * 4 / 9.81 s after the launch
    for (int tick = 0; tick < 30 + 49 + 8; ++tick) {
        CharacterEvents events;
        character.tick({.move = {0.35F, 0, 0}, .launch_speed = tick == 30 ? 4.0F : 0.0F},
                       course.world, dt, events);
        character.update_feet(PlayedGait{{.time = phase + tick / 60.0}, 1 / 60.0}, course.world, dt,
                              events);
        for (std::size_t i = 0; tick > 30 + 45 && i < events.footsteps.size(); ++i) {
            around_the_landing.push_back(events.footsteps[i].impact.id.kind);
        }
    }
    CHECK(around_the_landing == std::vector{EventKind::landing});
}

TEST_CASE("a character whose time stands still is still carried, and is not flung afterwards") {
    MeshWorld world;
    const BodyId raft = world.add(of_kind(BodyKind::kinematic, flat_floor()));
    Character character;
    for (int tick = 0; tick <= 70; ++tick) {
        world.move(raft, {{2.0 * tick * dt, -0.5, 0}}, dt);
        CharacterEvents events;
        character.tick({.launch_speed = tick == 66 ? 4.0F : 0.0F,
                        .time_scale = tick >= 5 && tick < 65 ? 0.0F : 1.0F},
                       world, dt, events);
        REQUIRE(character.position().x == within(1e-3, 2.0 * tick * dt));
    }
    CHECK_FALSE(character.grounded());
}

TEST_CASE("input along a locked axis is no input") {
    Course course;
    Character character(
        {.motor = {.locked_axis = {0, 0, 1}}, .feet = two_feet(FootMode::fixed_interval)});
    CharacterEvents events;
    for (int tick = 0; tick < 60; ++tick) {
        course.tick(character, tick, events, {.move = {0, 0, 1}});
    }
    CHECK((!character.parameters().moving && events.footsteps.empty()));
}

TEST_CASE("shifting the origin moves a character, its prints, its dust and the waters alike") {
    const glm::dvec3 offset(-5000, 70, 300);
    SurfaceSettings settings = stony_surfaces();
    settings.waters.push_back({.level = -1});
    SurfaceManager surfaces(settings);
    Course course;
    Character character({.locomotion = {.acceleration = 1e9F}, .feet = two_feet(FootMode::none)});
    CharacterEvents events;
    course.tick(character, 0, events);
    character.foot_step(NoPose{}, course.world, 0, events);
    character.play(events, surfaces, course.world);
    course.world.shift_origin(offset);
    character.shift_origin(offset);
    surfaces.shift_origin(offset);
    character.tick({.move = {1, 0, 0}}, course.world, dt, events);
    RecordingSink sink;
    surfaces.update(dt, course.world, sink);
    CHECK((sink.decals.empty() && events.ground.empty() && character.grounded()));
    CHECK(glm::distance(character.position() - offset, {8.0 / 60, 0, 0}) < 1e-5);
    surfaces.clear(sink);
    CHECK(glm::distance(sink.decals.at(0).decal.transform.position - offset, {4.0 / 60, 0, 0}) <
          1e-5);
    CHECK(glm::distance(sink.spawns.at(0).spawned.transform.position - offset, {4.0 / 60, 0, 0}) <
          1e-5);
    CHECK(surfaces.settings().waters[0].level == 69);
}

}  // namespace surefoot::test
