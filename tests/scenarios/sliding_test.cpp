// A steep face is a frictionless slide.

#include "stage.hpp"

namespace surefoot::test {

/// The soles of a capsule that touches the face of `slope_at(0, degrees)` with them at `height`.
glm::dvec3 touching_face(double degrees, double height) {
    const double above_face = 0.3 / std::cos(radians(degrees)) - 0.3;
    return {(height - above_face) / std::tan(radians(degrees)), height, 0};
}

TEST_CASE("a slide ends with the speed of a fall from the same height, wherever the stick points") {
    ON_EVERY_VENUE(Stage, stage);
    const float degrees = GENERATE(47.0F, 60.0F, 75.0F);
    const float stick = GENERATE(0.0F, 1.0F);
    stage.dt = 1 / GENERATE(30.0F, 144.0F);
    CAPTURE(degrees, stick, stage.dt);
    stage.add({flat_floor(), slope_at(0, degrees)});
    stage.spawn(touching_face(degrees, 5));
    float speed = 0;
    while (!stage.tick({.move = ahead * stick}).landed) {
        REQUIRE(stage.motor.ground.footing == Footing::steep);
        REQUIRE(stage.tally.ticks < 400);
        speed = glm::length(stage.state.achieved);
        REQUIRE(speed <= std::sqrt(2 * 9.81 * (5 - stage.position().y)));
    }
    const double sine = std::sin(radians(degrees));
    CHECK(stage.tally.ticks * static_cast<double>(stage.dt) ==
          within(stage.dt + 0.01, std::sqrt(2 * 5 / 9.81) / sine));
    CHECK(stage.tally.landing_speed == within(0.3, 9.90 * sine));
    CHECK(stage.run(1).fastest < 4.01);
}

TEST_CASE("velocity is continuous off the end of a steep face") {
    ON_EVERY_VENUE(Stage, stage);
    const float degrees = GENERATE(50.0F, 70.0F);
    stage.add(extruded({{0, 0}, {10, 10 * tangent(degrees)}}));
    stage.spawn(touching_face(degrees, 3));
    glm::vec3 before(0);
    while (stage.position().y > -2) {
        stage.tick();
        REQUIRE(glm::distance(stage.state.achieved, before) < 1.1 * 9.81 / 60);
        before = stage.state.achieved;
        REQUIRE(stage.tally.ticks < 200);
    }
    CHECK(glm::length(before) == within(0.15, std::sqrt(2 * 9.81 * (3 - stage.position().y))));
}

}  // namespace surefoot::test
