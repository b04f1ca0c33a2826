#include "scratch_folder.hpp"

#include <surefoot/io/bvh.hpp>

#include <steps/bvh_text.hpp>
#include <steps/expectations.hpp>

namespace surefoot::test {
namespace {

void check_arm(const std::string& bytes) {
    const Result<ClipFile> file = parse_bvh(bytes, {.metres_per_unit = 1.0F, .up = UpAxis::y});
    INFO(bytes << to_string(file.problems()));
    REQUIRE(file);
    REQUIRE(file->rig.joints.size() == 3);
    CHECK(file->rig.joints[1].name == "rig:Upper Arm.001");
    CHECK(file->clips.at(0).duration == 0.25);
    CHECK(file->clips[0].frame_rate == 4.0);
    ClipPose pose(file->rig);
    pose.sample(file->clips[0], 0.0);
    CHECK(glm::distance(pose.joint_position(JointId{1}), glm::vec3(0, 0, 1)) < 1e-6F);
    pose.sample(file->clips[0], 0.25);
    CHECK(glm::distance(pose.joint_position(JointId{2}), glm::vec3(3, 1, 0)) < 1e-6F);
}

TEST_CASE("BVH rotations apply in the order of their channels, and positions replace offsets") {
    check_arm(sample_bytes("arm.bvh"));
}

TEST_CASE("A BVH file reads the same however it was saved") {
    const std::string clean = sample_bytes("arm.bvh");
    check_arm("\xEF\xBB\xBF" + clean);
    check_arm("\xFF\xFE" + widened(clean, 2, false));
    check_arm(widened(clean, 2, true));
    check_arm(clean.substr(0, clean.size() - 1));
    check_arm("# exported by a tool\n" + clean + "\x1A");
    check_arm(replaced(replaced(clean, "{\n", "{\r\n"), "}\n", "}\r"));
    const std::vector<std::pair<const char*, const char*>> edits{
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \t\n\n"},
        {"End Site", "End site"},
        {"End Site", "End Site tip"},
        {"OFFSET", "offset"},
        {"Zrotation", "ZROTATION"},
        {"\n\t{", " {"},
        {"Frames: ", "Frames:"},
        {"Frames:", "FRAMES :"},
        {"Frame Time: 0.25", "Frame time:\t.25"},
        {"2.5", "+25E-1"},
        {"2.5", "2,5"},
        {"0.0 ", "0.0\t"},
        {"1.0", "1."},
        {"1.0", "1.000000000000000000000000001"},
        {"2.5 ", "2.5\n"},
        {"0.0 ", "0.0\xC2\xA0"}};
    for (const auto& [from, to] : edits) {
        check_arm(replaced(clean, from, to));
    }
}

TEST_CASE("A broken BVH file is refused with its line and cause") {
    const std::string clean = sample_bytes("arm.bvh");
    const auto [from, to, message] = GENERATE(table<const char*, const char*, const char*>(
        {{"Frames: 2", "Frames: 3", "holds 2 whole frames of 3"},
         {"Frames: 2", "Frames: 99999999999", "too small for 99999999999 frames"},
         {"Frames: 2", "Frames: -2", "line 17: the frame count must be"},
         {"Time: 0.25", "Time: 0", "line 18: the frame time"},
         {"2.5", "NaN", "line 20: expected a finite number below 1e12, found \"NaN\""},
         {"2.5", "1e999", "finite number"},
         {"90.0 90.0", "90.0", "line 19: this frame does not have the 9 values"},
         {"Xposition", "Wposition", "line 9: expected a channel"},
         {"CHANNELS 3", "CHANNELS 300", "channel count"},
         {"}\nMOTION", "MOTION", "or } in \"Base\", found \"MOTION\""},
         {"HIERARCHY", "<html>", "line 1: expected HIERARCHY"}}));
    const std::string refusal = refusal_of(parse_bvh(replaced(clean, from, to)));
    CAPTURE(refusal);
    CHECK(mentions(refusal, message));
}

TEST_CASE("A BVH file cut anywhere before its last number is refused") {
    const std::string clean = sample_bytes("arm.bvh");
    for (std::size_t size = 0; size <= clean.rfind(' '); ++size) {
        CAPTURE(size);
        CHECK_FALSE(parse_bvh(clean.substr(0, size)));
    }
}

TEST_CASE("A BVH hierarchy without end is refused at the limit of joints") {
    std::string text = "HIERARCHY ROOT a {";
    for (int i = 0; i < 100'000; ++i) {
        text += " JOINT a {";
    }
    CHECK(mentions(refusal_of(parse_bvh(text)), "limit of 4096"));
}

TEST_CASE("A loop with one wild value, wherever that is, gives contacts that do not overlap") {
    const std::string clean = sample_bytes("walk.bvh");
    int pairs = 0;
    for (std::size_t at = clean.find("\n0 88");
         (at = clean.find(' ', at + 1)) != std::string::npos;) {
        for (const char* wild : {"-23E8", "-94", "170"}) {
            const std::size_t length = clean.find_first_of(" \n", at + 1) - at - 1;
            const Result<ClipFile> file =
                parse_bvh(std::string(clean).replace(at + 1, length, wild));
            REQUIRE(file);
            const Result<Steps> steps = bake_steps(file->rig, file->clips);
            for (std::size_t foot = 0; steps && foot < steps->feet.size(); ++foot) {
                const std::vector<ContactSpan>& spans = steps->clips.at(0).contacts[foot];
                for (std::size_t i = 1; i < spans.size(); ++i, ++pairs) {
                    REQUIRE(spans[i].start >= spans[i - 1].end);
                }
            }
        }
    }
    CHECK(pairs > 100);
}

TEST_CASE("A BVH walk has its unit and up axis inferred, and gives the same steps in each") {
    const float metres_per_unit = GENERATE(1.0F, 0.01F, 0.0254F);
    const UpAxis up = GENERATE(UpAxis::y, UpAxis::z);
    const bool in_place = GENERATE(false, true);
    const double rate = GENERATE(30.0, 120.0);
    CAPTURE(metres_per_unit, up, in_place, rate);
    ScratchFolder folder;
    const Result<ClipFile> file =
        read_bvh(folder.write("stroll.bvh", bvh_text(BipedWalk{.in_place = in_place}, 3.4, rate,
                                                     metres_per_unit, up == UpAxis::z)));
    REQUIRE(file);
    CHECK(file->metres_per_unit == metres_per_unit);
    CHECK(file->up == up);
    const ClipSteps clip = baked(file->rig, file->clips).clips.at(0);
    CHECK(clip.name == "stroll");
    check_walk(clip);
}

TEST_CASE("A BVH file with one frame more than it says is read whole, and with more refused") {
    const std::string text =
        "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xposition }\n"
        "MOTION\nFrames: 1\nFrame Time: 0.5\n1\n2\n";
    const Result<ClipFile> file = parse_bvh(text);
    REQUIRE(file);
    CHECK(mentions(to_string(file.problems()), "it says 1, and the file holds 2"));
    CHECK(file->clips[0].duration == 0.5);
    CHECK(sample(file->clips[0].translations.at(0), 0.5).x == 2.0F);
    CHECK(mentions(refusal_of(parse_bvh(text + "3\n")), "it says 1, and the file holds 3"));
}

}  // namespace
}  // namespace surefoot::test
