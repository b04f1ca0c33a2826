#include "expectations.hpp"
#include "walker.hpp"

#include <surefoot/steps/apply.hpp>

namespace surefoot::test {
namespace {

Steps one_stride() {
    return {.feet = {{"Left", "a"}, {"Right", "b"}},
            .clips = {{.name = "Walk",
                       .duration = 1.0,
                       .events = {{StepKind::plant, 0, 0.1, 3, 0.4F},
                                  {StepKind::lift, 1, 0.2, 6},
                                  {StepKind::land, 1, 0.6, 18, 2.0F}}}},
            .armatures = {"Armature"}};
}

TEST_CASE("Clips match by name, with or without this rig's armature") {
    Steps steps = one_stride();
    steps.clips.push_back({.name = "Armature|Run"});
    const std::vector<std::string> names{"Walk",       "Armature|Walk", "Run",
                                         "Horse|Walk", "Horse|Run",     "Swim"};
    const ClipMatches matches = match_clips(steps, names);
    const ClipSteps* walk = steps.clips.data();
    CHECK(matches.clips ==
          std::vector<const ClipSteps*>{walk, walk, walk + 1, nullptr, nullptr, nullptr});
    CHECK(matches.unmatched == std::vector<std::string>{"Horse|Walk", "Horse|Run", "Swim"});

    steps.clips.push_back({.name = "Other|Run"});
    CHECK(find_clip(steps, "Run") == nullptr);
}

TEST_CASE("A slice's events fall on the poses that they had in the take") {
    const Rig rig = biped();
    const ClipSteps take = baked(rig, {clip_of(rig, BipedWalk{}, 3.4)}).clips.at(0);
    const ClipSteps part = slice(take, 0.4, 1.7);
    CHECK(part.duration == within(1e-9, 1.3));
    check_times(times_of(part, StepKind::plant, 1), {0.2, 1.2});

    const Clip whole = clip_of(rig, BipedWalk{}, 3.4);
    const Clip cut = clip_of(rig, BipedWalk{.phase = 0.4}, 1.3);
    ClipPose in_take(rig);
    ClipPose in_part(rig);
    in_take.sample(whole, times_of(take, StepKind::plant, 0).at(1));
    in_part.sample(cut, times_of(part, StepKind::plant, 0).at(0));
    for (std::size_t i = 0; i < rig.joints.size(); ++i) {
        const auto joint = static_cast<JointId>(i);
        CHECK(glm::distance(in_take.joint_position(joint), in_part.joint_position(joint)) < 1e-4F);
    }
    CHECK(part.contacts[0].front().start == 0.0);
    CHECK(part.contacts[1].back().end == part.duration);
}

TEST_CASE("Slices that meet share no event and lose none") {
    const ClipSteps take = one_stride().clips[0];
    CHECK(slice(take, 0.0, 0.2).events.size() == 1);
    CHECK(slice(take, 0.2, 5.0).events ==
          std::vector<StepEvent>{{StepKind::lift, 1, 0.0, 0},
                                 {StepKind::land, 1, 0.6 - 0.2, 12, 2.0F}});
    CHECK(slice(take, 0.7, 0.3).duration == 0.0);
}

TEST_CASE("Merging twice doubles nothing, and the user's own footstep survives removal") {
    const Steps steps = one_stride();
    const ClipMarker own{.name = "Footstep", .time = 0.3, .user_data = 42};
    std::vector<ClipMarker> markers{own};
    const std::vector<ClipMarker> expected{
        {"Footstep", 0.1, "surefoot", "Left", 0.4F}, own, {"Land", 0.6, "surefoot", "Right", 2.0F}};
    merge_markers(markers, steps, steps.clips[0]);
    CHECK(markers == expected);
    merge_markers(markers, steps, steps.clips[0]);
    CHECK(markers == expected);

    merge_markers(markers, steps, steps.clips[0], {.plant = "", .lift = "Up", .land = ""});
    CHECK(markers == std::vector<ClipMarker>{{"Up", 0.2, "surefoot", "Right"}, own});
    remove_markers(markers, {.tag = GENERATE("surefoot", "")});
    CHECK(markers == std::vector<ClipMarker>{own});
}

}  // namespace
}  // namespace surefoot::test
