#include "measure.hpp"
#include "plays.hpp"

#include <map>

namespace surefoot::test::placement {

using footwork::Ground;

TEST_CASE("a cycle that plays at its own rate keeps its posture, its bones and its prints") {
    const auto ground = static_cast<Ground>(GENERATE(range(0, 5)));
    const int gait = GENERATE(0, 1, 2);
    const footwork::Figure& figure = gait == 2 ? dog() : mannequin();
    const surefoot::FigureCycle& cycle = figure.cycles[gait == 1 ? running : walking];
    const float pace = std::min(GENERATE(0.8F, 1.25F), 4 / cycle.speed);
    CAPTURE(ground, gait, pace);
    const footwork::Recording recording = record(figure, cycle, {ground, pace});
    CHECK(failures_in(scores_of(recording, ground), true) == no_failures);
    CHECK(failures_in(scores_of(recording, ground)).find("hard") == std::string::npos);
    CHECK((recording.steps > 10 && recording.prints >= 0.95 * recording.steps));
    CHECK_FALSE(recording.faults);
    for (const footwork::Frame& frame : recording.frames) {
        const footwork::FootFrame& foot = frame.feet[0];
        const footwork::FootFrame& first = recording.frames[0].feet[0];
        REQUIRE(glm::distance(foot.hip, foot.knee) ==
                within(1e-4, glm::distance(first.hip, first.knee)));
        REQUIRE(glm::distance(foot.knee, foot.ankle) ==
                within(1e-4, glm::distance(first.knee, first.ankle)));
        REQUIRE(glm::cross(foot.knee - foot.hip, foot.ankle - foot.knee).x * (gait == 2 ? -1 : 1) >
                -1e-3);
    }
}

TEST_CASE("without placement the same walk misses the stairs") {
    const footwork::Measures measures =
        measure(record(mannequin(), mannequin().cycles[walking],
                       {.ground = Ground::stairs_up, .placement = {.weight = 0}}),
                Ground::stairs_up);
    CHECK((measures.on_the_ground < 0.5 && measures.longest_slide > 0.1 && measures.clear < 0.9));
}

TEST_CASE("across and aslant, and with contact detected live, feet still meet the ground") {
    const Ground ground = GENERATE(Ground::ramp_up, Ground::stairs_up, Ground::stairs_down);
    const footwork::Walk walk =
        GENERATE_COPY(footwork::Walk{.ground = ground, .start = {0, 1.1}, .heading_degrees = 90},
                      footwork::Walk{.ground = ground, .heading_degrees = 40},
                      footwork::Walk{.ground = ground, .is_live = true});
    CAPTURE(ground, walk.heading_degrees);
    const footwork::Recording recording = record(mannequin(), mannequin().cycles[walking], walk);
    CHECK(failures_in(scores_of(recording, ground), true) == no_failures);
    CHECK(measure(recording, ground).on_the_ground >= 0.9);
}

TEST_CASE("a foot that is longer than a tread hangs over its nosing, and stays out of the riser") {
    const Ground ground = GENERATE(Ground::stairs_up, Ground::stairs_down);
    CAPTURE(ground);
    static const footwork::Figure giant = *footwork::walking_figure_of(footwork::mannequin(), 2.2F);
    REQUIRE(giant.legs[0].sole_length > footwork::tread);
    CHECK(failures_in(scores_of(record(giant, straight_on(0.9F), {ground}), ground)) ==
          no_failures);
}

TEST_CASE("a sole does not balance on the crest of a ramp") {
    // The starts are spread over one step, so one of them lands on the crest.
    const double start = -2.0 - 0.1 * GENERATE(range(0, 8));
    const footwork::Walk walk{.ground = Ground::ramp_down, .seconds = 2.5F, .start = {0, start}};
    CHECK(measure(record(mannequin(), mannequin().cycles[walking], walk), walk.ground)
              .on_the_ground == 1);
}

TEST_CASE("a walk that stops, turns and sets off again on stairs keeps every rule") {
    const Ground ground = GENERATE(Ground::stairs_up, Ground::stairs_down);
    CHECK(failures_in(scores_of(record(person(), errand(), {ground}), ground)) == no_failures);
}

TEST_CASE("stopping and setting off on the flat needs no crouch, and leaves no foot behind") {
    const std::size_t gait = GENERATE(walking, running);
    const int stop_at = GENERATE(range(120, 180, 5));  // at each phase of a stride
    CAPTURE(gait, stop_at);
    Stage stage;
    stage.world.add(flat_floor());
    const float speed = stage.figure.cycles[gait].speed;
    float deepest = 0.0F;
    const auto go = [&](std::size_t cycle, int frames) {
        stage.body.velocity.z = cycle == standing ? 0.0F : speed;
        for (int i = 0; i < frames; ++i) {
            stage.body.position += glm::dvec3(stage.body.velocity) / 60.0;
            deepest = std::max(deepest, -stage.frame(cycle).pelvis_offset.y);
        }
    };
    go(gait, stop_at);
    go(standing, 90);
    for (const std::size_t leg : {0U, 1U}) {
        const glm::vec3 animated = sole_of(stage.figure.legs[leg], stage.animated).toe;
        CHECK(glm::distance(stage.toe(leg), stage.in_world(animated)) < 0.36);  // shift and slack
    }
    go(gait, 120);
    CHECK(deepest < 0.2F * stage.figure.height / 2);  // a fifth of the hips' height
}

TEST_CASE("the smoothed height climbs stairs in a line, where the capsule bobs") {
    Stage stage;
    stage.world.add(footwork::body_of(Ground::stairs_up, 20));
    stage.body.velocity = {0, 0, 1.5F};
    double low = 9;
    double high = -9;
    for (int i = 0; i < 300; ++i) {
        stage.body.position.z = 0.025 * i - 1;
        stage.body.position.y =
            ground_height(Ground::stairs_up, stage.body.position.z);  // in jumps
        const double off_the_ramp = stage.body.position.y + stage.frame(walking).height_offset -
                                    stage.body.position.z * 0.18 / 0.28;
        low = stage.body.position.z > 3 ? std::min(low, off_the_ramp) : low;
        high = stage.body.position.z > 3 ? std::max(high, off_the_ramp) : high;
    }
    CHECK(high - low < 0.03);
}

TEST_CASE("on the flat with locking off, the pose is unchanged") {
    Stage stage(GENERATE(true, false) ? mannequin() : dog());
    stage.settings.lock_feet = false;
    stage.world.add(flat_floor());
    float largest = 0;
    for (int i = 0; i < 400; ++i) {
        stage.body.forward = heading(i < 200 ? 0 : i - 200);
        stage.body.velocity =
            stage.body.forward * (1.2F + 0.5F * std::sin(0.02F * static_cast<float>(i)));
        stage.body.position += glm::dvec3(stage.body.velocity) / 60.0;
        stage.frame(walking);
        largest = std::max(largest, stage.largest_move());
    }
    CHECK(largest < 0.001F);
}

TEST_CASE("any up vector and any model axes give the same walk") {
    const glm::quat turn = rotation_about({1, 2, 3}, GENERATE(70.0F, 200.0F));
    const glm::quat remodel = rotation_about({1, 0, 0}, 90) * rotation_about({0, 1, 0}, 90);
    footwork::Figure other = mannequin();
    other.rig.to_model.rotation = remodel * other.rig.to_model.rotation;
    const ModelAxes axes{remodel * glm::vec3(0, 1, 0), remodel * glm::vec3(0, 0, 1)};
    other.legs =
        *find_legs(other.rig, other.feet,
                   std::array{other.cycles[walking].clip, other.cycles[running].clip}, axes);
    Stage plain;
    Stage turned(other);
    turned.input.model = axes;
    plain.world.add(footwork::body_of(Ground::stairs_up, 20));
    turned.world.add(placed(footwork::body_of(Ground::stairs_up, 20), {.rotation = turn}));
    for (int i = 0; i < 200; ++i) {
        const double z = 0.029 * i - 2;
        plain.body = {.position = {0, std::max(z + 0.28, 0.0) * 0.18 / 0.28, z},
                      .velocity = {0, 0, 1.74F}};
        turned.body = {to_world({.rotation = turn}, plain.body.position), turn * plain.body.up,
                       turn * plain.body.forward, turn * plain.body.velocity};
        plain.frame(walking);
        turned.frame(walking);
        REQUIRE(glm::distance(to_local({.rotation = turn}, turned.toe(1)), plain.toe(1)) < 0.005);
    }
}

TEST_CASE("debug drawing shows the rays, the locks and the targets") {
    Stage stage;
    stage.world.add(flat_floor());
    std::map<DebugKind, int> lines;
    const auto count = [&](const DebugLine& line) { ++lines[line.kind]; };
    stage.input.draw = count;
    stage.frame(walking);
    CHECK((lines[DebugKind::foot_ray] > 0 && lines[DebugKind::foot_lock] > 0 &&
           lines[DebugKind::foot_target] > 0));
}

}  // namespace surefoot::test::placement
