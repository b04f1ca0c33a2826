// The moves that a clip, a mount or a ragdoll leads.

#include "athlete.hpp"

namespace surefoot::test {

/// Stands for 0.2 s, goes ahead by 2 m in 0.8 s while it turns left by 45 degrees, and stands
/// again.
MoveClip lunge() {
    return {ClipId{"lunge"}, 1.2F, {{0.2F}, {0.6F, {0.1F, 0, 1.5F}, 30}, {1.0F, {0.3F, 0, 2}, 45}}};
}

/// Rises by 1.5 m in a second, and then goes ahead.
MoveClip climb_clip(const char* name, float duration, float low, float high) {
    return {ClipId{name}, duration, {{0.6F * duration, {0, 1.5F, 0}}, {duration, {0, 1.5F, 0.7F}}},
            {},           low,      high};
}

/// A place of the scene, on the floor, so that it moves with the venue.
Anchor on_floor(BodyId floor, const glm::dvec3& position, const glm::vec3& forward) {
    return {position + glm::dvec3(0, 0.5, 0), forward, floor};
}

TEST_CASE("a warped move ends on its target, and keeps the clip's shape") {
    ON_MOVE_VENUES(athlete);
    MoveClip clip = lunge();
    clip.windows = GENERATE(std::vector<WarpWindow>{}, std::vector<WarpWindow>{{0.2F, 0.7F}});
    athlete.settings.abilities.get<WarpedMove>().clips = {clip};
    const BodyId floor = athlete.add(flat_floor());
    const glm::dvec3 target = GENERATE(glm::dvec3(3, 0, 1), glm::dvec3(1, 0, -0.5));
    athlete.tick();
    athlete.character().state.abilities.request_start<WarpedMove>(
        {clip.name, {on_floor(floor, target, heading(70))}});
    athlete.hold(0.19);
    CHECK(glm::length(athlete.position()) < 0.01);
    CHECK(athlete.character().parameters().ability_clip == clip.name);
    CHECK(athlete.until<WarpedMove>(false) == within(2.5 * athlete.dt, 1.01));
    CHECK(athlete.causes["warped_move"] == StopCause::finished);
    CHECK(glm::distance(athlete.position(), target) < 0.005);
    CHECK(glm::distance(athlete.facing(), heading(70)) < radians(0.5));
}

TEST_CASE("a warped move ends on a target that moves and turns") {
    ON_MOVE_VENUES(athlete);
    athlete.settings.abilities.get<WarpedMove>().clips = {lunge()};
    athlete.add(flat_floor());
    Transform victim{{2.5, 0, 0}};
    athlete.prepare = [&](CharacterInput& input) {
        victim.position.z += 1.5 * athlete.dt;
        victim.rotation = rotation_about({0, 1, 0}, static_cast<float>(victim.position.z) * 20);
        input.partner = athlete.in_world(victim);
    };
    athlete.tick();
    const Anchor behind{{-0.7, 0, 0}, ahead, BodyId::none, true};
    athlete.character().state.abilities.request_start<WarpedMove>({ClipId{"lunge"}, {behind}});
    athlete.until<WarpedMove>(true);
    while (athlete.does<WarpedMove>() && athlete.character().parameters().ability_progress < 1) {
        athlete.tick();
    }
    CHECK(glm::distance(athlete.position(), to_world(victim, behind.position)) < 0.005);
    CHECK(glm::distance(athlete.facing(), detail::rotated(victim.rotation, ahead)) < radians(0.5));
    athlete.tick();
    CHECK(athlete.causes["warped_move"] == StopCause::finished);
}

TEST_CASE("a warped move that cannot be made ends safely, and says why") {
    ON_MOVE_VENUES(athlete);
    athlete.settings.abilities.get<WarpedMove>().clips = {lunge(), {ClipId{"wave"}}};
    athlete.add(flat_floor());
    const BodyId post = athlete.add(box_between({-5, 0, -5}, {-4, 1, -4}));
    WarpedMove::State request{ClipId{"lunge"}, {{{7, -0.5, 4.5}, ahead, post}}};  // x is 2.5
    StopCause expected = StopCause::blocked;
    SECTION("a wall is between") {
        athlete.add(block_at(1, 3, 0.1));
    }
    SECTION("it is inside a wall") {
        athlete.add(block_at(2, 3));
        expected = StopCause::no_room;
    }
    SECTION("it is far away") {
        request.warp.anchor.position.x = 20;
        expected = StopCause::out_of_reach;
    }
    SECTION("the clip has no root motion") {
        request.clip = ClipId{"wave"};
        expected = StopCause::no_root_motion;
    }
    SECTION("its body goes") {
        expected = StopCause::gone;
    }
    athlete.tick();
    athlete.character().state.abilities.request_start<WarpedMove>(request);
    athlete.hold(0.25);
    if (expected == StopCause::gone) {
        athlete.remove(post);
    }
    athlete.hold(1.5);
    CHECK(athlete.causes["warped_move"] == expected);
    CHECK((!athlete.does<WarpedMove>() && athlete.position().x < 1));
}

TEST_CASE("a mantle takes its length and its path from the clip for its height") {
    ON_MOVE_VENUES(athlete);
    MoveClips clips{climb_clip("low", 0.9F, 0, 1.2F), climb_clip("high", 1.6F, 1.2F, 2)};
    const bool has_root = GENERATE(true, false);
    for (MoveClip& clip : clips) {
        clip.root.resize(has_root ? 2 : 0);
    }
    athlete.settings.abilities.get<Mantle>().clips = clips;
    const double height = GENERATE(0.8, 1.9);
    const MoveClip& clip = clips[height > 1.2 ? 1 : 0];
    athlete.add({flat_floor(), block_at(0.6, height)});
    athlete.tick(ahead, jump_button);
    CHECK(athlete.character().parameters().ability_clip == clip.name);
    CHECK(athlete.character().parameters().ledge_height == within(0.005, height));
    const double half = athlete.ticks_in(clip.duration / 2) * static_cast<double>(athlete.dt);
    athlete.hold(half);
    CHECK((!has_root || athlete.position().x < 0.05));
    CHECK(athlete.character().parameters().hand_weight == 1);
    CHECK(half + athlete.until<Mantle>(false) == within(2.5 * athlete.dt, clip.duration));
    CHECK(athlete.causes["mantle"] == StopCause::finished);
    athlete.hold(0.2);
    CHECK(glm::distance(athlete.position(), {0.9, height, 0}) < 0.01);
}

TEST_CASE("a leap in a clip leaves the ground, and a walk's bobbing does not") {
    ON_EVERY_VENUE(Stage, stage);
    stage.add(flat_floor());
    const bool leaps = GENERATE(true, false);
    stage.tick();
    stage.run(0.25, {.root_motion = RootMotion{stage.direction_in({0.05F, 0.04F, 0}), 0, leaps}});
    CHECK(glm::distance(stage.position(), {0.75, leaps ? 0.6 : 0, 0}) < 0.005);
    CHECK(stage.run(1).highest == within(0.01, leaps ? 0.6 + 2.4 * 2.4 / 19.62 : 0));
}

TEST_CASE("a rider gets on, goes with the mount, and gets off only where there is room") {
    ON_MOVE_VENUES(athlete);
    athlete.add(flat_floor());
    const BodyId cart =
        athlete.add(of_kind(BodyKind::kinematic, box_between({1, 0, -0.4}, {3, 1.2, 0.4})));
    athlete.add({box_between({6, 0, 0.6}, {14, 4, 0.7}), box_between({6, 0, -0.7}, {14, 4, -0.6}),
                 box_between({6, 2.2, -0.7}, {14, 4, 0.7})});
    Transform place{{2, 0.6, 0}};
    double speed = 0;
    const bool is_partner = GENERATE(false, true);
    const auto drive = [&](double seconds) {
        for (int i = athlete.ticks_in(seconds); i > 0; --i) {
            place.position.x += speed * athlete.dt;
            athlete.move(cart, place);
            athlete.tick();
        }
    };
    athlete.prepare = [&](CharacterInput& input) { input.partner = athlete.in_world(place); };
    athlete.may_collide = false;
    athlete.tick();
    auto& abilities = athlete.character().state.abilities;
    abilities.request_start<Ride>({{{0, -0.2, 0}, ahead, cart, is_partner}});
    speed = 4;
    drive(2);
    REQUIRE(athlete.does<Ride>());
    CHECK(glm::distance(athlete.position(), place.position - glm::dvec3(0, 0.2, 0)) < 0.002);
    speed = 0;
    drive(0.1);
    athlete.settings.abilities.get<Ride>().max_exit_distance = 1.2F;
    athlete.character().set_settings(athlete.settings);
    abilities.request_stop<Ride>();
    drive(1);
    CHECK((athlete.does<Ride>() && athlete.causes["ride"] == StopCause::no_room));
    speed = 8;
    drive(1);
    speed = 0;
    drive(0.1);
    StopCause expected = StopCause::finished;
    SECTION("on request") {
        abilities.request_stop<Ride>();
    }
    SECTION("when it is knocked off") {
        athlete.next.impulse = {0, 0, -5};
        expected = StopCause::interrupted;
    }
    drive(1.5);
    athlete.may_collide = true;
    drive(0.1);
    CHECK((!athlete.does<Ride>() && athlete.causes["ride"] == expected &&
           athlete.character().grounded()));
    CHECK((athlete.position().z <= -0.89 && athlete.position().y == within(0.002, 0)));
}

TEST_CASE("a rider who gets off as the mount enters a passage stays out of its walls") {
    ON_MOVE_VENUES(athlete);
    athlete.add({flat_floor(), box_between({1, 0, 0.6}, {19, 4, 9}),
                 box_between({1, 0, -9}, {19, 4, -0.6})});
    Transform mount;
    double speed = 0;
    athlete.prepare = [&](CharacterInput& input) {
        mount.position.x += speed * athlete.dt;
        input.partner = athlete.in_world(mount);
    };
    athlete.tick();
    auto& abilities = athlete.character().state.abilities;
    abilities.request_start<Ride>({{{0, 0.8, 0}, ahead, BodyId::none, true}});
    athlete.hold(1);
    abilities.request_stop<Ride>();
    speed = GENERATE(3, 6);
    athlete.hold(2);
    CHECK((!athlete.does<Ride>() && athlete.character().grounded()));
    CHECK((athlete.position().x < 1 || std::abs(athlete.position().z) < 0.31));
}

TEST_CASE("a rider who is thrown onto a deck that goes along keeps its speed, and no more") {
    ON_MOVE_VENUES(athlete);
    const BodyId deck =
        athlete.add(of_kind(BodyKind::kinematic, box_between({-9, -1, -9}, {9, 0, 9})));
    Transform place{{0, -0.5, 0}};
    athlete.prepare = [&](CharacterInput& input) { input.partner = athlete.in_world(place); };
    const auto drive = [&](double seconds) {
        for (int i = athlete.ticks_in(seconds); i > 0; --i) {
            place.position.x += 6 * athlete.dt;
            athlete.move(deck, place);
            athlete.tick();
        }
    };
    drive(0.1);
    athlete.character().state.abilities.request_start<Ride>(
        {{{0, 0.6, 0}, ahead, BodyId::none, true}});
    drive(1);
    athlete.character().interrupt();
    drive(1);
    CHECK(athlete.position().x == within(13 * athlete.dt, place.position.x));
}

TEST_CASE("a rider and a ragdoll go on to swim in deep water") {
    ON_MOVE_VENUES(athlete);
    athlete.add({flat_floor(), volume(water_layer, {-9, 0, -9}, {9, 6, 9})});
    athlete.start.y = 4.6;
    athlete.prepare = [&](CharacterInput& input) {
        input.partner = athlete.in_world(Transform{{0, 6, 0}});
        input.ragdoll = RagdollPose{athlete.point_in({0, 5.8, 0})};
    };
    athlete.hold(0.2);
    auto& abilities = athlete.character().state.abilities;
    SECTION("a rider") {
        abilities.request_start<Ride>({{{0, 0.3, 0}, ahead, BodyId::none, true}});
        athlete.hold(1);
        REQUIRE(athlete.does<Ride>());
        abilities.request_stop<Ride>();
    }
    SECTION("a ragdoll") {
        abilities.request_start<Ragdoll>();
        athlete.until<Ragdoll>(true);
    }
    CHECK(athlete.until<Swim>(true) < 2);
}

TEST_CASE("a ragdoll gets up in a crouch under a low roof, and keeps its speed in the air") {
    ON_MOVE_VENUES(athlete);
    athlete.add({flat_floor(), box_between({1, 1.2, -9}, {19, 3, 9})});
    const bool flies = GENERATE(false, true);
    const glm::vec3 velocity = flies ? glm::vec3(3, -9, 0) : glm::vec3(0);
    athlete.prepare = [&](CharacterInput& input) {
        input.ragdoll = {athlete.point_in({9, flies ? 20 : 0.15, 0}),
                         athlete.direction_in(velocity), athlete.direction_in(ahead),
                         athlete.direction_in({0, 1, 0})};
    };
    athlete.may_collide = false;
    athlete.character().state.abilities.request_start<Ragdoll>();
    athlete.hold(0.2);
    if (flies) {
        athlete.character().interrupt();
        athlete.tick();
        CHECK(athlete.velocity().y == within(10 * athlete.dt, -9));
    } else {
        athlete.until<Ragdoll>(false);
        CHECK((athlete.height() < 1.2F && athlete.character().grounded()));
    }
}

TEST_CASE("a rider whose mount is gone comes down on the ground") {
    ON_MOVE_VENUES(athlete);
    athlete.add(flat_floor());
    const BodyId cart =
        athlete.add(of_kind(BodyKind::kinematic, box_between({1, 0, -0.4}, {3, 1.2, 0.4})));
    athlete.may_collide = false;
    athlete.tick();
    athlete.character().state.abilities.request_start<Ride>({{{0, 0.2, 0}, ahead, cart}});
    athlete.hold(GENERATE(0.3, 1.0));
    athlete.remove(cart);
    athlete.tick();
    CHECK((!athlete.does<Ride>() && athlete.causes["ride"] == StopCause::gone));
    athlete.may_collide = true;
    athlete.hold(1);
    CHECK(athlete.position().y == within(0.002, 0));
}

TEST_CASE("a ragdoll is followed, and gets up at the nearest place with room") {
    ON_MOVE_VENUES(athlete);
    athlete.add({flat_floor(), box_between({2.5, 0.6, -9}, {9, 0.7, 9}),
                 box_between({-9, 0, 0.4}, {9, 3, 0.45})});
    const float belly = GENERATE(1.0F, -1.0F);
    glm::dvec3 pelvis(0, 0.9, 0);
    athlete.prepare = [&](CharacterInput& input) {
        const glm::dvec3 way = glm::dvec3(3, 0.12, 0) - pelvis;
        const glm::vec3 velocity = detail::clamp_length(glm::vec3(way) / athlete.dt, 4);
        pelvis += velocity * athlete.dt;
        input.ragdoll = {athlete.point_in(pelvis), velocity, athlete.direction_in(ahead),
                         athlete.direction_in({0, belly, 0})};
    };
    athlete.may_collide = false;
    athlete.character().state.abilities.request_start<Ragdoll>();
    athlete.hold(1);
    CHECK(glm::distance(athlete.position(), pelvis - glm::dvec3(0, 0.3, 0)) < 0.002);
    athlete.hold(0.7);
    athlete.may_collide = true;
    athlete.tick();
    CHECK((athlete.character().parameters().ability_phase == 1 &&
           athlete.character().parameters().ability_data == (belly > 0 ? 1 : 0)));
    CHECK(athlete.facing().x == within(1e-3, -belly));
    athlete.until<Ragdoll>(false, ahead);
    CHECK((athlete.position().x == within(0.2, 2.05) && athlete.position().z < 0.11 &&
           athlete.character().grounded()));
}

TEST_CASE("a ragdoll that is interrupted under a bridge, far above the ground, stays under it") {
    ON_STILL_VENUES(Scene, unused);
    Athlete athlete({venue});
    athlete.add({flat_floor(), box_between({-9, 9, -9}, {9, 9.1, 9})});
    athlete.tick();
    ActionCharacter& character = athlete.character();
    character.state.abilities.request_start<Ragdoll>();
    const CharacterInput limp{
        .ragdoll = RagdollPose{athlete.in_world(Transform{{0, 8.7, 0}}).position, {1, 0, 0}}};
    for (int tick = 0; tick < 4; ++tick) {
        CharacterEvents events;
        if (tick == 3) {
            character.interrupt();
        }
        character.tick(limp, athlete.level().world(), 1.0F / 60, events);
    }
    CHECK_FALSE(athlete.does<Ragdoll>());
    CHECK(athlete.position().y + 1.8 == within(0.2, 8.8));
}

TEST_CASE("a predicted trajectory is what then happens, and changes nothing") {
    ON_STILL_VENUES(Scene, unused);
    Athlete athlete({venue});
    athlete.add({flat_floor(), wall_through({2, 0, 0}, 50)});
    athlete.hold(0.2, {0, 0, -1});
    ActionCharacter& character = athlete.character();
    const std::uint64_t before = hash_state(character.state);
    std::array<TrajectoryPoint, 3> points{{{0.1F}, {0.5F}, {1.5F}}};
    REQUIRE(
        character.predict({.move = athlete.direction_in(ahead)}, athlete.level().world(), points));
    CHECK(hash_state(character.state) == before);
    float now = 0;
    for (const TrajectoryPoint& point : points) {
        athlete.hold(point.time - std::exchange(now, point.time), ahead);
        CHECK(glm::distance(point.position, character.position()) < 0.002);
        CHECK(glm::distance(point.forward, character.state.motor.forward) < 0.001F);
    }
    points[2].time = 0;
    CHECK_FALSE(character.predict({}, athlete.level().world(), points));
}

}  // namespace surefoot::test
