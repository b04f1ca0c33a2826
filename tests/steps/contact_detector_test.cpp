#include "expectations.hpp"
#include "walker.hpp"

#include <surefoot/steps/contact_detector.hpp>

#include <type_traits>

namespace surefoot::test {
namespace {

static_assert(std::is_trivially_copyable_v<FootContact> && sizeof(FootContact) <= 72);

/// Watches a joint `clearance` above the left sole, over a flat floor.
Times left_plants(const BipedMotion& motion, double rate, float clearance, double duration = 3.4) {
    FootContact foot;
    Times plants;
    for (int frame = 0; frame <= duration * rate; ++frame) {
        const glm::vec3 now = motion(frame / rate).feet[0];
        const glm::vec3 moved = now - motion((frame - 1) / rate).feet[0];
        const FootSample sample{{moved.x, moved.z}, moved.y, now.y + clearance};
        if (detect_contact(foot, sample, 1.7F, static_cast<float>(1.0 / rate)) ==
            ContactChange::plant) {
            plants.push_back(frame / rate);
        }
    }
    return plants;
}

TEST_CASE("The detector times a toe or an ankle at any frame rate") {
    const double rate = GENERATE(30.0, 60.0, 144.0, 240.0);
    const float clearance = GENERATE(0.0F, 0.03F, 0.1F);
    CAPTURE(rate, clearance);
    check_times(left_plants(BipedWalk{.phase = 0.8}, rate, clearance), {0.3, 1.3, 2.3, 3.3}, 0.04);
}

TEST_CASE("Feet that skate, as when the body outruns or lags its animation, step once a stride") {
    const float mismatch = GENERATE(-0.6F, -0.3F, 0.3F, 0.8F);
    CAPTURE(mismatch);
    const BipedMotion skating = [&](double time) {
        BipedPlaces places = BipedWalk{.phase = 0.9}(time);
        places.feet[0].z += mismatch * static_cast<float>(time);
        return places;
    };
    check_times(left_plants(skating, 60.0, 0.02F), {0.2, 1.2, 2.2, 3.2}, 0.07);
}

TEST_CASE("A toe that stops over a lower stair and then drops to it plants when it gets there") {
    const BipedMotion step_down = [](double time) {
        const auto t = static_cast<float>(time);
        BipedPlaces places;
        places.feet[0].z = 0.6F * glm::smoothstep(0.5F, 0.85F, t);
        places.feet[0].y = 0.36F + 0.06F * glm::smoothstep(0.5F, 0.65F, t) -
                           1.2F * glm::clamp(t - 0.65F, 0.0F, 0.35F);
        return places;
    };
    const Rig rig = biped();
    const ClipSteps clip = baked(rig,
                                 {clip_of(
                                     rig,
                                     [&](double time) {
                                         BipedPlaces places = step_down(time);
                                         places.feet[1].y = 0.18F;
                                         return places;
                                     },
                                     1.6, 100.0)},
                                 {.live = GENERATE(false, true)})
                               .clips.at(0);
    check_times(times_of(clip, StepKind::plant, 0), {1.0}, 0.025);
}

TEST_CASE("A foot lowered slowly and toe first plants when the toe is stopped") {
    const Rig rig = biped();
    Clip clip = clip_of(
        rig,
        [](double time) {
            const auto t = static_cast<float>(time);
            BipedPlaces places;
            places.feet[1].y = 0.18F;
            places.feet[0].z = 0.6F * glm::smoothstep(0.3F, 0.7F, t);
            // Pitched down by 20 degrees, the toe hangs 0.044 m lower. It arrives at 1 s, at 0.4
            // m/s.
            places.feet[0].y = 0.36F - 0.24F * glm::smoothstep(0.4F, 0.7F, t) -
                               0.4F * glm::clamp(t - 0.7F, 0.0F, 0.3F) +
                               0.044F * (glm::clamp((t - 0.3F) / 0.2F, 0.0F, 1.0F) -
                                         glm::clamp((t - 1.0F) / 0.2F, 0.0F, 1.0F));
            return places;
        },
        1.8, 100.0);
    const glm::quat flat = detail::identity_rotation();
    const glm::quat pitched = rotation_about({1, 0, 0}, 20.0F);
    clip.rotations.push_back({find_joint(rig, "LeftFoot"),
                              Interpolation::linear,
                              {0.0, 0.3, 0.5, 1.0, 1.2},
                              {flat, flat, pitched, pitched, flat}});
    check_times(times_of(baked(rig, {clip}).clips.at(0), StepKind::plant, 0), {1.0}, 0.02);
}

TEST_CASE("The contact weight follows the foot down and up") {
    FootContact foot;
    const auto hold = [&](const FootSample& sample) {
        for (int i = 0; i < 12; ++i) {
            detect_contact(foot, sample, 1.7F, 0.01F);
        }
        return contact_weight(foot);
    };
    CHECK(hold({}) == 1.0F);
    CHECK(hold({.rise = 0.02F, .height = 0.2F}) == 0.0F);
    CHECK(hold({.rise = -0.02F, .height = 0.2F}) == 0.0F);
    CHECK(hold({}) == 1.0F);
    CHECK(impact_speed(foot, 1.7F) == within(0.2, 2.0));
}

TEST_CASE("A bad sample or time step leaves the detector as it was") {
    FootContact foot;
    for (int i = 0; i < 5; ++i) {
        detect_contact(foot, {}, 1.7F, 0.01F);
    }
    const float age = foot.memory.age;
    const float nan = std::nanf("");
    for (const float dt : {0.0F, -1.0F, nan, 1e30F}) {
        CHECK(detect_contact(foot, {.rise = 1.0F}, 1.7F, dt) == ContactChange::none);
    }
    for (const FootSample& sample : {FootSample{{nan, 0}}, {.rise = HUGE_VALF}, {.height = nan}}) {
        CHECK(detect_contact(foot, sample, 1.7F, 0.01F) == ContactChange::none);
    }
    CHECK(detect_contact(foot, {}, 0.0F, 0.01F) == ContactChange::none);
    CHECK(foot.memory.age == age);
    CHECK(foot.planted());
}

TEST_CASE("The live preview of a clip cut short has the same events up to the cut") {
    const Rig rig = biped();
    const BipedWalk gait =
        GENERATE(BipedWalk{}, BipedWalk{.in_place = true}, BipedWalk{.speed = 0.6F, .rise = 0.18F});
    const ClipSteps whole = baked(rig, {clip_of(rig, gait, 3.4)}, {.live = true}).clips.at(0);
    for (int frames = 90; frames < 200; frames += 3) {
        CAPTURE(frames, gait.in_place, gait.rise);
        std::vector<StepEvent> expected = whole.events;
        std::erase_if(expected, [&](const StepEvent& event) { return event.frame > frames; });
        CHECK(baked(rig, {clip_of(rig, gait, frames / 60.0)}, {.live = true}).clips.at(0).events ==
              expected);
    }
}

}  // namespace
}  // namespace surefoot::test
