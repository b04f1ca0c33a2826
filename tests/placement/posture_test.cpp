#include "measure.hpp"
#include "plays.hpp"

namespace surefoot::test::placement {

using footwork::Ground;

TEST_CASE("the mannequin keeps every rule in nine of ten plays of random routes") {
    int passed = 0;
    for (std::uint32_t play = 0; play < 20; ++play) {
        const auto ground = static_cast<Ground>(play % 5);
        const footwork::Recording recording =
            record(person(), footwork::random_route(1 + play / 5), {ground});
        CAPTURE(play);
        passed += failures_in(scores_of(recording, ground)).empty() ? 1 : 0;
        CHECK((!recording.faults && recording.steps > 10 &&
               recording.prints >= 0.95 * recording.steps));
    }
    CHECK(passed >= 18);
}

TEST_CASE("the posture holds with live contacts, and at 30 and 144 frames a second") {
    const auto ground = static_cast<Ground>(GENERATE(range(0, 5)));
    const footwork::Play play =
        GENERATE_COPY(footwork::Play{ground, 30}, footwork::Play{ground, 144},
                      footwork::Play{.ground = ground, .is_live = true});
    CAPTURE(ground, play.frames_per_second, play.is_live);
    CHECK(failures_in(scores_of(record(person(), errand(), play), ground), true) == no_failures);
}

TEST_CASE("the posture holds in a crouch") {
    const auto ground = static_cast<Ground>(GENERATE(range(0, 5)));
    CAPTURE(ground);
    const footwork::Recording recording =
        record(person(), straight_on(1.0F), {.ground = ground, .crouches = true});
    CHECK(failures_in(scores_of(recording, ground), true) == no_failures);
    CHECK(recording.frames.back().animated_pelvis.y - recording.frames.back().body.y < 0.65);
}

TEST_CASE("the rules catch a figure that kneels, and one whose feet are not placed") {
    footwork::Recording recording = record(person(), straight_on(1.4F), {Ground::flat});
    for (footwork::Frame& frame : recording.frames) {
        frame.pelvis.y -= 0.3;
        frame.feet[0].knee.y = 0.02;
    }
    const std::string failures = failures_in(scores_of(recording, Ground::flat));
    CHECK((failures.find("sink") != std::string::npos &&
           failures.find("kneel") != std::string::npos));
    recording = record(person(), straight_on(1.0F),
                       {.ground = Ground::stairs_up, .placement = {.weight = 0}});
    CHECK(failures_in(scores_of(recording, Ground::stairs_up)).find("hover") != std::string::npos);
}

TEST_CASE("at a cycle's own speed on the flat, the pose stays as it is animated") {
    const Likeness likeness = likeness_at_own_speed(person(), GENERATE(0U, 1U));
    CHECK(likeness.pelvis < 0.01);
    CHECK(likeness.knee < 5);
}

TEST_CASE("a planted foot is still between ticks, at any frame rate") {
    const int rate = GENERATE(45, 144, 240);
    const footwork::Recording recording = record(person(), straight_on(1.5F), {Ground::flat, rate});
    int stances = 0;
    for (std::size_t i = recording.frames.size() / 2; i < recording.frames.size(); ++i) {
        const footwork::FootFrame& now = recording.frames[i].feet[0];
        const footwork::FootFrame& was = recording.frames[i - 1].feet[0];
        if (now.weight == 1 && was.weight == 1) {
            REQUIRE(std::min(glm::distance(now.toe, was.toe), glm::distance(now.heel, was.heel)) <
                    0.002);
            ++stances;
        }
    }
    CHECK(stances > rate / 2);
}

TEST_CASE("a forward walk serves for strafes and backward walks, with its feet planted") {
    const float degrees = GENERATE(45.0F, -60.0F, 135.0F, 180.0F);
    CAPTURE(degrees);
    const glm::vec2 move = 1.2F * glm::vec2(std::sin(radians(degrees)), std::cos(radians(degrees)));
    const footwork::Recording recording =
        record(person(), {"strafe", {{0.5F}, {5, move, {0, 1}}}}, {Ground::flat});
    CHECK(recording.frames.back().forward.z > 0.99);
    CHECK(failures_in(scores_of(recording, Ground::flat)) == no_failures);
}

TEST_CASE("each step of a turn on the spot is a footstep, and the feet end side by side") {
    const footwork::Recording recording =
        record(person(), {"turn", {{1}, {2, {}, {0.02F, -1}}}}, {Ground::flat});
    int landings = 0;
    for (std::size_t i = 1; i < recording.frames.size(); ++i) {
        for (const std::size_t foot : {0U, 1U}) {
            landings +=
                recording.frames[i].feet[foot].weight > recording.frames[i - 1].feet[foot].weight
                    ? 1
                    : 0;
        }
    }
    CHECK((landings >= 2 && recording.steps == landings && recording.prints == landings));
    const std::vector<footwork::FootFrame>& feet = recording.frames.back().feet;
    CHECK(feet[1].ankle.x - feet[0].ankle.x > 0.1);
}

TEST_CASE("a stop drags no planted foot, wherever in the stride it comes") {
    const auto ground = static_cast<Ground>(GENERATE(0, 1, 3));
    const int variant = GENERATE(range(2, 26, 2));
    CAPTURE(ground, variant);
    const footwork::Recording recording = record(person(), stand_about(variant), {ground});
    CHECK(footwork::measure(recording, ground).longest_slide < 0.08);
}

TEST_CASE("a dog that has stopped on stairs settles, and does not stamp") {
    const footwork::Figure dog = *footwork::walking_figure_of(footwork::dog(), 0.8F);
    for (int variant = 1; variant <= 8; ++variant) {
        CAPTURE(variant);
        CHECK(last_steps_of(record(dog, stand_about(variant), {Ground::stairs_down})) == 0);
    }
}

TEST_CASE("a dog pitches with the ground, and its legs stay within their budget") {
    const auto ground = static_cast<Ground>(GENERATE(range(0, 5)));
    CAPTURE(ground);
    static const footwork::Figure figure = *footwork::walking_figure_of(footwork::dog(), 0.8F);
    const footwork::Recording recording =
        record(figure, straight_on(GENERATE(0.8F, 2.0F)), {ground});
    double grade = 0;
    for (std::size_t i = recording.frames.size() - 60; i < recording.frames.size(); ++i) {
        const glm::dvec3 spine = recording.frames[i].feet[1].hip - recording.frames[i].feet[0].hip;
        const glm::dvec3 other = recording.frames[i].feet[3].hip - recording.frames[i].feet[0].hip;
        const glm::dvec3& longer = std::abs(spine.z) > std::abs(other.z) ? spine : other;
        grade += longer.y / longer.z / 60;
    }
    CHECK(grade == within(0.15, footwork::grade_of(ground)));
    CHECK(deepest_knee_in(recording) < 117.5);
}

}  // namespace surefoot::test::placement
