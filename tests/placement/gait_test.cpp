#include "figures/actor.hpp"
#include "plays.hpp"

#include <surefoot/character.hpp>

namespace surefoot::test::placement {
namespace gaits {

constexpr float dt = 1.0F / 60;

/// One second long. The first foot plants at `start`, and each is down for 60% of it.
ClipSteps cycle(const std::string& name, const glm::vec3& velocity, double start = 0) {
    return {.name = name,
            .duration = 1,
            .loop = true,
            .contacts = {{{start, start + 0.6}}, {{0, start + 0.1}, {start + 0.5, 1}}},
            .ground_velocity = velocity};
}

GaitAdvice settle(const Gait& gait, const glm::vec3& velocity, GaitInput input = {}) {
    GaitState state;
    input.body = {.velocity = velocity, .moving = velocity != glm::vec3(0)};
    for (int i = 0; i < 120; ++i) {
        advance_gait(gait, state, input, dt);
    }
    return advance_gait(gait, state, input, dt);
}

Gait usual() {
    return *make_gait({{cycle("idle", {0, 0, 0})},
                       {cycle("run", {0, 0, 3}, 0.2)},
                       {cycle("walk", {0, 0, 1.4F})},
                       {cycle("left", {1, 0, 0})},
                       {cycle("sneak", {0, 0, 0.7F}), 1}});
}

}  // namespace gaits

TEST_CASE(
    "a gait plays the cycle that fits the body's speed, direction and style, at its own rate") {
    const auto [velocity, style, clip] =
        GENERATE(table<glm::vec3, int, std::size_t>({{{0, 0, 0}, 0, 0},
                                                     {{0, 0, 3}, 0, 1},
                                                     {{0, 0, 1.4F}, 0, 2},
                                                     {{1, 0, 0}, 0, 3},
                                                     {{0, 0, 0.7F}, 1, 4},
                                                     {{0, 0, 1.4F}, 7, 2}}));
    const GaitAdvice advice = gaits::settle(gaits::usual(), velocity, {.style = style});
    CHECK(advice.clips[clip].weight == within(1e-4, 1));
    CHECK(advice.clips[clip].rate == within(1e-3, 1));
    CHECK(advice.stride.scale == within(1e-3, 1));
}

TEST_CASE("blended cycles are in step, and a cycle is walked backwards where none goes that way") {
    const Gait gait = gaits::usual();
    const GaitAdvice blend = gaits::settle(gait, {0, 0, 2.2F});
    CHECK((blend.clips[1].weight > 0.2F &&
           blend.clips[1].weight + blend.clips[2].weight == within(1e-4, 1)));
    CHECK(glm::fract(blend.clips[1].time - blend.clips[2].time) == within(1e-4, 0.2));
    CHECK(gaits::settle(gait, {0, 0, -1.4F}).clips[2].rate == within(1e-3, -1));
    CHECK(gaits::settle(gait, {-0.7F, 0, 1.2124F}).stride.turn_degrees == within(0.1, -30));
}

TEST_CASE("on stairs a step is one tread, and more at a run") {
    const GaitInput stairs{.ahead = {.slope = 0.64F, .tread = 0.28F}};
    // A stride of these cycles takes a second at a rate of 1, and is two steps.
    CHECK(gaits::settle(gaits::usual(), {0, 0, 0.56F}, stairs).rate == within(1e-3, 1));
    CHECK(gaits::settle(gaits::usual(), {0, 0, 1.4F}, stairs).rate ==
          within(1e-3, 1.4 / (4 * 0.28)));
    CHECK(gaits::settle(gaits::usual(), {0, 0, 0.7F}, {.is_placed = false}).rate ==
          within(1e-3, 0.5));
}

TEST_CASE(
    "a run that must stroll is blended with the idle, keeps a walker's rate, and still steps") {
    ClipSteps run = gaits::cycle("run", {0, 0, 6});
    run.contacts = {{{0, 0.2}}, {{0.5, 0.7}}};
    const GaitAdvice advice =
        gaits::settle(*make_gait({{gaits::cycle("idle", {0, 0, 0})}, {run}}), {0, 0, 1});
    CHECK((advice.clips[0].weight > 0.2F &&
           advice.clips[0].weight + advice.clips[1].weight == within(1e-4, 1)));
    CHECK((advice.playing[0].weight == within(1e-4, 0) &&
           advice.playing[1].weight == within(1e-4, 1)));
    CHECK(advice.rate > 0.75F);  // 90 steps a minute
    // The feet still keep pace with the ground: the rate, the blend and the scale make up 1 m/s.
    CHECK(6 * advice.rate * advice.clips[1].weight * advice.stride.scale == within(0.01, 1));
}

TEST_CASE("a character that has not had its first tick stands") {
    GaitState state;
    const GaitAdvice advice = advance_gait(gaits::usual(), state, {Character().body()}, gaits::dt);
    CHECK(advice.clips[0].weight == 1);
}

TEST_CASE("each landing of a placed foot is one footstep, also among the events of others") {
    const FootMode mode = GENERATE(FootMode::baked, FootMode::contact);
    MeshWorld world;
    world.add(footwork::body_of(footwork::Ground::stairs_up, 30));
    Character character({.feet = {.mode = mode, .feet = person().feet}},
                        {.position = {0, 0, -6}, .key = CharacterKey{1}});
    footwork::Actor actor(person());
    std::array<int, 2> unheard{};
    int landings = 0;
    for (int i = 0; i < 900; ++i) {
        // It runs, turns about and walks, with a stop after each.
        const float stick = std::array{0.0F, 1.0F, 0.0F, 0.6F, -0.6F, 0.0F, 0.3F, 0.3F, 0.0F, 0.0F}
            [static_cast<std::size_t>(i / 90)];
        CharacterEvents events;
        events.footsteps.push_back({0, {.id = {CharacterKey{2}, EventKind::footstep}}});
        const auto before = actor.placement.feet;
        character.tick({.move = {0, 0, stick}}, world, gaits::dt, events);
        actor.animate(character, character.feet_input(), footwork::Figure::upright, world,
                      gaits::dt, events);
        REQUIRE(events.footsteps[0].impact.id.character == CharacterKey{2});
        for (std::size_t foot = 0; foot < before.size(); ++foot) {
            const int lands =
                actor.placement.feet[foot].is_planted && !before[foot].is_planted ? 1 : 0;
            landings += lands;
            unheard[foot] += lands;
        }
        for (std::size_t step = 1; step < events.footsteps.size(); ++step) {
            --unheard[static_cast<std::size_t>(events.footsteps[step].foot)];
        }
    }
    CHECK((landings > 15 && unheard == std::array{0, 0}));
}

TEST_CASE("where the game times the steps, placement neither adds nor drops one") {
    MeshWorld world;
    world.add(flat_floor());
    Character character({.locomotion = {.max_speed = 1.4F},
                         .feet = {.mode = FootMode::none, .feet = person().feet}});
    footwork::Actor actor(person());
    for (int i = 0; i < 180; ++i) {
        CharacterEvents events;
        character.tick({.move = {0, 0, 1}}, world, gaits::dt, events);
        const bool steps = i > 90 && i % 7 == 0;
        if (steps) {
            events.footsteps.push_back({0, {.id = {character.identity.key, EventKind::footstep}}});
        }
        actor.animate(character, character.feet_input(), footwork::Figure::upright, world,
                      gaits::dt, events);
        REQUIRE(events.footsteps.size() == (steps ? 1U : 0U));
    }
}

TEST_CASE("a foot that lags hurries the gait, up to three steps a second") {
    const auto rate = [](float lag) {
        return gaits::settle(gaits::usual(), {0, 0, 1.4F}, {.ahead = {.lag = lag}}).rate;
    };
    CHECK(rate(0) == within(1e-3, 1));
    CHECK((rate(0.05F) > 1.1F && rate(0.05F) < 1.5F));
    CHECK(rate(5) == within(1e-3, 1.5));
}

TEST_CASE("a gait names the clip that will not do, and outlasts a body that is not finite") {
    ClipSteps limping = gaits::cycle("limp", {0, 0, 1});
    limping.contacts[1].clear();
    CHECK(to_string(make_gait({{limping}}).problems()).find("limp") != std::string::npos);
    CHECK_FALSE(make_gait({{gaits::cycle("idle", {0, 0, 0})}}));
    const Gait gait = gaits::usual();
    GaitState state;
    const GaitAdvice advice =
        advance_gait(gait, state, {.body = {.velocity = glm::vec3(std::nanf(""))}}, gaits::dt);
    CHECK((advice.clips[0].weight == 1 && state.strides == 0));
}

TEST_CASE("a foot does not climb a bench or a table that stops the body") {
    const double top = GENERATE(0.32, 0.45, 0.75);
    MeshWorld world;
    world.add(flat_floor());
    world.add(box_between({-2, top < 0.7 ? 0 : 0.7, 2 + 0.1 * GENERATE(range(0, 7))}, {2, top, 4}));
    Character character({.locomotion = {.max_speed = 1.2F},
                         .feet = {.mode = FootMode::baked, .feet = person().feet}});
    footwork::Actor actor(person());
    for (int i = 0; i < 240; ++i) {
        CharacterEvents events;
        character.tick({.move = {0, 0, 1}}, world, gaits::dt, events);
        actor.animate(character, character.feet_input(), footwork::Figure::upright, world,
                      gaits::dt, events);
        for (const Leg& leg : person().legs) {
            REQUIRE(sole_of(leg, actor.placed).toe.y < 0.15F);
        }
    }
    CHECK((actor.placement.feet[0].is_locked && actor.placement.feet[1].is_locked));
}

TEST_CASE("beside the side of a ramp, both feet walk on the ramp") {
    MeshWorld world;
    world.add(flat_floor());
    const auto rise = static_cast<float>(6 * tangent(20));
    world.add({.shape = MeshShape{
                   {{-2, 0, 0}, {0.05F, 0, 0}, {0.05F, rise, 6}, {-2, rise, 6}, {0.05F, 0, 6}},
                   {{0, 2, 1}, {0, 3, 2}, {1, 2, 4}}}});
    Character character({.locomotion = {.max_speed = 1.2F},
                         .feet = {.mode = FootMode::baked, .feet = person().feet}},
                        {.position = {0, 0, -1}});
    footwork::Actor actor(person());
    while (character.position().y < 1.5) {
        CharacterEvents events;
        character.tick({.move = {0, 0, 1}}, world, gaits::dt, events);
        actor.animate(character, character.feet_input(), footwork::Figure::upright, world,
                      gaits::dt, events);
        REQUIRE(actor.placement.pelvis_offset.y > -0.2F);
        REQUIRE(sole_of(person().legs[0], actor.placed).toe.y >
                -character.settings().motor.max_step_height);
        REQUIRE(character.state.time < 10);
    }
}

TEST_CASE("at 144 frames a second, a foot is still on a platform that moves at each tick") {
    MeshWorld world;
    const BodyId deck = world.add({BoxShape{{3, 0.1F, 3}}, {{0, -0.1, 0}}, BodyKind::kinematic});
    Character character({.feet = {.mode = FootMode::baked, .feet = person().feet}});
    footwork::Actor actor(person());
    int ticks = 0;
    for (int frame = 1; frame < 200; ++frame) {
        CharacterEvents events;
        for (; ticks * 144 < frame * 60; ++ticks) {
            world.move(deck, {{0.05 * ticks, -0.1 + 0.01 * ticks, 0}}, gaits::dt);
            character.tick({}, world, gaits::dt, events);
        }
        const float blend = 1 - static_cast<float>(ticks * 144 - frame * 60) / 144;
        actor.animate(character, character.feet_input(blend), footwork::Figure::upright, world,
                      1.0F / 144, events);
        const Leg& leg = person().legs[0];
        REQUIRE(glm::distance(sole_of(leg, actor.placed).toe, sole_of(leg, actor.animator).toe) <
                0.012F);
    }
}

TEST_CASE("slowing by slope is off by default, and slows a climb of stairs as it does a ramp") {
    const auto ground = static_cast<footwork::Ground>(GENERATE(range(0, 5)));
    const float slowdown = GENERATE(LocomotionSettings{}.slope_slowdown, 2.0F);
    MeshWorld world;
    world.add(footwork::body_of(ground, 30));
    Character character({.locomotion = {.max_speed = 2, .slope_slowdown = slowdown}},
                        {.position = {0, 0, -1}});
    double start = 0;
    for (int i = 0; i < 420; ++i) {
        CharacterEvents events;
        start = i == 180 ? character.position().z : start;
        character.tick({.move = {0, 0, 1}}, world, gaits::dt, events);
    }
    CHECK((character.position().z - start) / 4 ==
          within(0.05, 2 / std::hypot(1.0, slowdown * footwork::grade_of(ground))));
}

TEST_CASE("legs are found, and placed, on a pose whose children come before their parents") {
    struct Reversed {
        const ClipPose& pose;
        [[nodiscard]] std::size_t joint_count() const { return pose.joint_count(); }
        [[nodiscard]] JointId other(JointId joint) const {
            return joint == JointId::none
                       ? joint
                       : JointId{static_cast<int>(joint_count()) - 1 - static_cast<int>(joint)};
        }
        [[nodiscard]] JointId joint_parent(JointId joint) const {
            return other(pose.joint_parent(other(joint)));
        }
        [[nodiscard]] glm::vec3 joint_position(JointId joint) const {
            return pose.joint_position(other(joint));
        }
        [[nodiscard]] glm::quat joint_rotation(JointId joint) const {
            return pose.joint_rotation(other(joint));
        }
    };
    Stage stage;
    stage.world.add(slope_at(0, 20));
    stage.stand(1);
    const Reversed pose{stage.animated};
    const Result<std::vector<Leg>> legs =
        find_legs(pose, std::array{Foot{pose.other(stage.figure.feet[0].joint)},
                                   Foot{pose.other(stage.figure.feet[1].joint)}});
    REQUIRE(legs);
    CHECK(pose.other((*legs)[1].bones[1]) == stage.figure.legs[1].bones[1]);
    PlacementState<> state;
    PlacedPose placed(pose);
    placed.apply(pose, *legs,
                 place_feet({}, state, *legs, stage.input, pose, stage.world, gaits::dt));
    for (const Leg& leg : *legs) {
        const glm::dvec3 toe = stage.in_world(sole_of(leg, placed).toe);
        CHECK(toe.y == within(0.004, toe.x * tangent(20)));
    }
}

}  // namespace surefoot::test::placement
