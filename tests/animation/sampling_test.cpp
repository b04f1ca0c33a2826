#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/core/random.hpp>
#include <surefoot/core/transform.hpp>

#include <support/catch.hpp>

namespace surefoot::test {
namespace {

TEST_CASE("A track holds its end keys, and steps or runs straight between them") {
    Track<glm::vec3> track{.times = {1.0, 2.0, 4.0}, .values = {{2, 0, 0}, {4, 0, 0}, {0, 0, 0}}};
    CHECK(sample(track, -5.0).x == 2.0F);
    CHECK(sample(track, std::nan("")).x == 2.0F);
    CHECK(sample(track, 1.5).x == 3.0F);
    CHECK(sample(track, 3.5).x == 1.0F);
    CHECK(sample(track, 9.0).x == 0.0F);
    track.interpolation = Interpolation::step;
    CHECK(sample(track, 1.999).x == 2.0F);
    CHECK(sample(track, 2.0).x == 4.0F);
}

TEST_CASE("The right pair of keys is found however unevenly they are spaced") {
    detail::Random random(5);
    Track<glm::vec3> track{.interpolation = Interpolation::step};
    for (double time = 0.0; track.times.size() < 300;
         time += std::pow(100.0, random.between(-1, 1))) {
        track.values.emplace_back(static_cast<float>(track.times.size()));
        track.times.push_back(time);
    }
    for (std::size_t key = 0; key < track.times.size(); ++key) {
        REQUIRE(sample(track, track.times[key]).x == static_cast<float>(key));
        REQUIRE(sample(track, track.times[key] + 0.005).x == static_cast<float>(key));
    }
}

TEST_CASE("A rotation turns at a steady rate, the shorter way round") {
    const glm::vec3 up(0, 1, 0);
    const float end = GENERATE(120.0F, -240.0F);
    const Track<glm::quat> track{.times = {0.0, 1.0},
                                 .values = {detail::identity_rotation(), rotation_about(up, end)}};
    const glm::vec3 turned = detail::rotated(sample(track, 0.25), glm::vec3(0, 0, 1));
    CHECK(turned.x == within(1e-5, 0.5));
    CHECK(turned.z == within(1e-5, std::sqrt(0.75)));
}

TEST_CASE("A pose carries scale, rotation and translation down the rig into model space") {
    const Rig rig{
        .joints = {{"root", JointId::none, {.translation = {100, 0, 0}, .scale = glm::vec3(2.0F)}},
                   {"tip", JointId{0}, {.translation = {0, 50, 0}}}},
        .to_model = {.scale = glm::vec3(0.01F)}};
    const Clip clip{
        .rotations = {
            {JointId{0}, Interpolation::linear, {0.0}, {rotation_about({0, 0, 1}, 90.0F)}}}};
    const JointId tip = find_joint(rig, "tip");
    ClipPose pose(rig);
    CHECK(glm::distance(pose.joint_position(tip), glm::vec3(1, 1, 0)) < 1e-6F);
    pose.sample(clip, 0.0);
    CHECK(glm::distance(pose.joint_position(tip), glm::vec3(0, 0, 0)) < 1e-6F);
    CHECK(glm::distance(detail::rotated(pose.joint_rotation(tip), glm::vec3(1, 0, 0)),
                        glm::vec3(0, 1, 0)) < 1e-6F);
    CHECK(pose.joint_name(tip) == "tip");
    CHECK(find_joint(rig, "tail") == JointId::none);
}

}  // namespace
}  // namespace surefoot::test
