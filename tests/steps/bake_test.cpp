#include "expectations.hpp"
#include "walker.hpp"

#include <surefoot/core/random.hpp>

namespace surefoot::test {
namespace {

ClipSteps steps_of(const BipedMotion& motion, double duration, const BakeSettings& settings = {},
                   bool skinned = false) {
    Rig rig = biped();
    if (skinned) {
        rig.meshes.push_back(biped_skin(rig));
    }
    return baked(rig, {clip_of(rig, motion, duration)}, settings).clips.at(0);
}

TEST_CASE("A walk gives the same steps at any frame rate and scale, in place or travelling") {
    const double rate = GENERATE(30.0, 120.0);
    const float scale = GENERATE(0.01F, 1.0F, 100.0F);
    const bool in_place = GENERATE(false, true);
    const bool skinned = GENERATE(false, true);
    CAPTURE(rate, scale, in_place, skinned);
    Rig rig = biped();
    if (skinned) {
        rig.meshes.push_back(biped_skin(rig));
    }
    rig.to_model.scale = glm::vec3(scale);
    const ClipSteps clip =
        baked(rig, {clip_of(rig, BipedWalk{.in_place = in_place}, 3.4, rate)}).clips.at(0);
    check_walk(clip);
    CHECK_FALSE(clip.loop);
    CHECK(clip.contacts[1].front().start == 0.0);
    CHECK(clip.contacts[0].back().end == 3.4);
}

TEST_CASE("Every step is found on stairs, up and down, and on a floor that drifts") {
    const float rise = GENERATE(0.18F, -0.18F, 0.05F / 7.0F, -0.05F / 7.0F, 0.06F);
    const bool skinned = GENERATE(false, true);
    CAPTURE(rise, skinned);
    check_walk(steps_of(BipedWalk{.speed = 0.6F, .rise = rise}, 3.4, {}, skinned));
}

TEST_CASE("Walking backwards steps like walking forwards") {
    check_walk(steps_of(BipedWalk{.speed = -0.9F, .in_place = GENERATE(false, true)}, 3.4));
}

TEST_CASE("Marker noise of 3 mm neither adds nor loses a step") {
    detail::Random random(7);
    const BipedMotion shaky = [&](double time) {
        BipedPlaces places = BipedWalk{}(time);
        for (glm::vec3& foot : places.feet) {
            foot += 0.003F *
                    glm::vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        }
        return places;
    };
    check_walk(steps_of(shaky, 3.4, {.live = GENERATE(false, true)}), 0.04);
}

TEST_CASE("Reading every nth frame keeps the times, and the frames count as in the clip") {
    const ClipSteps clip = steps_of(BipedWalk{}, 3.4, {.every_nth_frame = 2});
    check_walk(clip);
    for (const StepEvent& event : clip.events) {
        CHECK(static_cast<double>(event.frame) / 60.0 ==
              within(1.0 / 119.0, event.time + 1.0 / 120.0));
    }
}

TEST_CASE("A loop plants each foot once, wherever its seam falls") {
    const bool in_place = GENERATE(false, true);
    const bool skinned = GENERATE(false, true);
    for (int i = 0; i < 200; ++i) {
        const double phase = i / 200.0;
        CAPTURE(phase, in_place, skinned);
        const ClipSteps clip =
            steps_of(BipedWalk{.in_place = in_place, .phase = phase}, 1.0, {}, skinned);
        REQUIRE(clip.loop);
        REQUIRE(clip.events.size() == 4);
        const Times left = times_of(clip, StepKind::plant, 0);
        REQUIRE(left.size() == 1);
        CHECK(left[0] < 1.0);
        CHECK(std::remainder(left[0] + phase - 0.1, 1.0) == within(1.0 / 30.0, 0.0));
        double down = 0.0;
        for (const ContactSpan& span : clip.contacts[0]) {
            down += span.end - span.start;
        }
        CHECK(down == within(0.07, 0.6));
    }
}

TEST_CASE("A contact that begins on the seam is one plant, at time 0") {
    const double plant = times_of(steps_of(BipedWalk{}, 1.0), StepKind::plant, 0).at(0);
    const ClipSteps clip = steps_of(BipedWalk{.phase = plant}, 1.0);
    CHECK(times_of(clip, StepKind::plant, 0) == Times{0.0});
    REQUIRE(clip.contacts[0].size() == 1);
    CHECK(clip.contacts[0][0].start == 0.0);
}

TEST_CASE("A loop that climbs stairs wraps too") {
    const ClipSteps clip = steps_of(BipedWalk{.speed = 0.6F, .rise = 0.18F}, 1.0);
    CHECK(clip.loop);
    check_times(times_of(clip, StepKind::plant, 0), {0.1});
    check_times(times_of(clip, StepKind::plant, 1), {0.6});
}

TEST_CASE("A take that stands, walks in place and stands again steps only while it walks") {
    const BipedMotion take = [](double time) {
        return BipedWalk{.in_place = true}(glm::clamp(time - 3.0, 0.0, 2.5) + 0.15);
    };
    const ClipSteps clip = steps_of(take, 9.0);
    check_times(times_of(clip, StepKind::plant, 0), {3.95, 4.95});
    check_times(times_of(clip, StepKind::plant, 1), {3.45, 4.45, 5.45});
    CHECK(clip.contacts[0].front().start == 0.0);
    CHECK(clip.contacts[1].back().end == 9.0);
}

TEST_CASE("A jump ends in one landing that stands for both feet, at the speed of the fall") {
    const ClipSteps clip = steps_of(jump(0.5), 1.6, {.live = GENERATE(false, true)});
    check_times(times_of(clip, StepKind::land, 0), {1.0}, 0.035);
    REQUIRE(clip.events.size() == 3);
    CHECK(clip.events[2].speed == within(0.4, 9.8 * 0.25));
    CHECK(clip.contacts[0].size() == 2);
    CHECK(clip.contacts[1].size() == 2);
}

TEST_CASE("A flight shorter than the setting, or any with landings off, ends in plants") {
    const BakeSettings settings =
        GENERATE(BakeSettings{.landings = false}, BakeSettings{.landing_after = 0.6F});
    const ClipSteps clip = steps_of(jump(0.5), 1.6, settings);
    check_times(times_of(clip, StepKind::plant, 0), {1.0});
    check_times(times_of(clip, StepKind::plant, 1), {1.0});
}

TEST_CASE("The top of a jump is no contact, however long it lasts") {
    const double flight = GENERATE(0.4, 0.6, 1.0, 2.6);
    const float gravity = GENERATE(1.0F, 0.3F);
    const BipedMotion floaty = [&](double time) {
        BipedPlaces places;
        const float height = gravity * jump(flight)(time).feet[0].y;
        places.hips.y += height;
        places.feet[0].y = places.feet[1].y = height;
        return places;
    };
    CAPTURE(flight, gravity);
    const ClipSteps clip = steps_of(floaty, flight + 1.2);
    CHECK(clip.contacts[0].size() == 2);
    check_times(times_of(clip, StepKind::land, 0), {0.5 + flight}, 0.05);
}

TEST_CASE("A foot held still in the air is not down") {
    const BipedMotion stork = [](double time) {
        BipedPlaces places;
        const auto t = static_cast<float>(time);
        const float up = glm::smoothstep(0.5F, 0.8F, t) - glm::smoothstep(4.0F, 4.3F, t);
        places.feet[0].y =
            0.3F * up + 0.05F * (glm::smoothstep(0.5F, 0.8F, t) - glm::smoothstep(0.8F, 1.0F, t));
        return places;
    };
    const ClipSteps clip = steps_of(stork, 5.0, {.live = GENERATE(false, true)});
    check_times(times_of(clip, StepKind::plant, 0), {4.27}, 0.05);
    CHECK(clip.contacts[1] == std::vector<ContactSpan>{{0.0, 5.0}});
}

TEST_CASE("An idle that sways makes no steps") {
    const BipedMotion sway = [](double time) {
        BipedPlaces places;
        const auto wave = static_cast<float>(std::sin(3.0 * time));
        places.hips.x = 0.06F * wave;
        places.feet[0] += glm::vec3(0.01F, 0.004F, 0.005F) * wave;
        return places;
    };
    CHECK(steps_of(sway, 5.0, {.live = GENERATE(false, true)}).events.empty());
}

TEST_CASE("A T-pose as the first frame makes no step") {
    Rig rig = biped();
    const JointId arm = add_joint(rig, "Arm", find_joint(rig, "Spine"), {0.2F, 0.2F, 0});
    add_joint(rig, "Hand", arm, {0.6F, 0, 0});
    const double rate = GENERATE(30.0, 120.0);
    const BipedMotion posed = [](double time) {
        return time == 0.0 ? BipedPlaces{} : BipedWalk{.phase = 0.3}(time);
    };
    Clip clip = clip_of(rig, posed, 1.6, rate);
    clip.rotations.push_back({arm,
                              Interpolation::linear,
                              {0.0, 1.0 / rate},
                              {detail::identity_rotation(), rotation_about({0, 0, 1}, -80.0F)}});
    const ClipSteps steps = baked(rig, {clip}).clips.at(0);
    check_times(times_of(steps, StepKind::plant, 0), {0.8});
    check_times(times_of(steps, StepKind::plant, 1), {0.3, 1.3});
    check_times(times_of(steps, StepKind::lift, 1), {0.9}, 0.05);
}

TEST_CASE("The live preview steps on the flat, on a treadmill and on stairs") {
    const BipedWalk gait =
        GENERATE(BipedWalk{}, BipedWalk{.in_place = true}, BipedWalk{.speed = 0.6F, .rise = 0.18F},
                 BipedWalk{.speed = 0.6F, .rise = -0.18F});
    CAPTURE(gait.in_place, gait.rise);
    check_walk(steps_of(gait, 3.4, {.live = true}), 0.04);
}

TEST_CASE("Markers that leap about never put events or contacts out of order") {
    detail::Random random(9);
    const Rig rig = biped();
    for (int trial = 0; trial < 600; ++trial) {
        Clip clip =
            clip_of(rig, BipedWalk{.in_place = trial % 2 == 0}, trial % 3 == 0 ? 1.5 : 1.0, 12.0);
        for (int glitch = 0; glitch < 4; ++glitch) {
            std::vector<glm::vec3>& keys = clip.translations[random.below(3)].values;
            const float size = std::pow(10.0F, random.between(-2, glitch == 0 ? 7.0F : 0.0F));
            keys[1 + random.below(11)][static_cast<int>(random.below(3))] +=
                size * random.between(-1, 1);
        }
        const ClipSteps steps = baked(rig, {clip}, {.live = trial % 5 == 0}).clips.at(0);
        CAPTURE(trial);
        for (std::size_t foot = 0; foot < 2; ++foot) {
            Times times{0.0};
            for (const ContactSpan& span : steps.contacts[foot]) {
                times.insert(times.end(), {span.start, span.end});
            }
            times.push_back(steps.duration);
            REQUIRE(std::is_sorted(times.begin(), times.end()));
        }
        REQUIRE(std::is_sorted(steps.events.begin(), steps.events.end(),
                               [](const auto& a, const auto& b) { return a.time < b.time; }));
    }
}

TEST_CASE("A clip of one frame, or of none, has no events") {
    const Rig rig = biped();
    const double duration = GENERATE(0.0, 1.0 / 60.0, 2.0 / 60.0);
    const BakeSettings settings{.every_nth_frame = GENERATE(1, 1000),
                                .live = GENERATE(false, true)};
    CHECK(baked(rig, {clip_of(rig, jump(0.5), duration)}, settings).clips.at(0).events.empty());
}

TEST_CASE("Bad data or settings are refused with their cause") {
    Rig rig = biped();
    std::vector<Clip> clips{clip_of(rig, BipedWalk{}, 1.0)};
    BakeSettings settings;
    const auto refusal = [&] {
        const Result<Steps> steps = bake_steps(rig, clips, settings);
        REQUIRE_FALSE(steps);
        return to_string(steps.problems());
    };
    SECTION("a joint cycle") {
        rig.joints[0].parent = JointId{2};
        CHECK(mentions(refusal(), "cycle"));
    }
    SECTION("NaN") {
        clips[0].translations[1].values[5].y = std::nanf("");
        CHECK(refusal() == R"(clip "Walk", joint "LeftFoot": a key holds NaN or infinity)");
    }
    SECTION("a track of no joint") {
        clips[0].translations[0].joint = JointId{99};
        CHECK(mentions(refusal(), "does not exist"));
    }
    SECTION("a clip without end") {
        clips[0].duration = 1e12;
        CHECK(mentions(refusal(), "too many frames"));
    }
    SECTION("a setting out of range") {
        settings.every_nth_frame = 0;
        CHECK(mentions(refusal(), "every_nth_frame"));
    }
    SECTION("an unknown clip") {
        settings.clips = {"Trot"};
        CHECK(refusal() == R"(no clip is named "Trot")");
    }
    SECTION("an unknown joint") {
        settings.feet = {{"Left", "Paw"}};
        CHECK(refusal() == R"(no joint is named "Paw")");
    }
}

}  // namespace
}  // namespace surefoot::test
