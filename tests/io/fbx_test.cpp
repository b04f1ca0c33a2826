#include "scratch_folder.hpp"

#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/io/fbx.hpp>

// Assimp leaks its parse tree when it refuses a file. The name is the sanitizer's.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" const char* __lsan_default_suppressions() {
    return "leak:libassimp";
}

namespace surefoot::test {
namespace {

TEST_CASE("An FBX file's unit, up axis and pivots are applied once") {
    const Result<ClipFile> file = parse_fbx(sample_bytes("arm.fbx"));
    INFO(to_string(file.problems()));
    REQUIRE(file);
    CHECK(file->up == UpAxis::z);
    CHECK(file->metres_per_unit == 0.1F);
    const Clip& clip = file->clips.at(0);
    CHECK(clip.name == "Rise");
    CHECK(clip.duration == within(1e-6, 1.0));
    CHECK(clip.frame_rate == 24.0);
    ClipPose pose(file->rig);
    pose.sample(clip, 0.5);
    CHECK(glm::distance(pose.joint_position(find_joint(file->rig, "tip")), glm::vec3(0.5F, 2, 0)) <
          1e-5F);
}

TEST_CASE("Options replace what an FBX file says") {
    const Result<ClipFile> file =
        parse_fbx(sample_bytes("arm.fbx"), {.metres_per_unit = 1.0F, .up = UpAxis::minus_z});
    REQUIRE(file);
    CHECK(glm::distance(ClipPose(file->rig).joint_position(find_joint(file->rig, "tip")),
                        glm::vec3(5, -10, 0)) < 1e-4F);
    CHECK(mentions(refusal_of(parse_fbx(sample_bytes("arm.fbx"), {.metres_per_unit = 0.0F})),
                   "unit"));
}

TEST_CASE("An FBX file that is empty or cut short is refused") {
    CHECK(refusal_of(parse_fbx("")) == "the file is empty");
    CHECK(mentions(refusal_of(parse_fbx(sample_bytes("arm.fbx").substr(0, 600))), "not valid FBX"));
}

}  // namespace
}  // namespace surefoot::test
