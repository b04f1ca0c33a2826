#pragma once

#include <surefoot/feet/detail/touch.hpp>

namespace surefoot::detail {

inline void detect_baked_steps(Stepper& stepper) {
    if (stepper.pose.play_clips == nullptr) {
        stepper.faults.bad_pose = true;
        return;
    }
    stepper.pose.play_clips(stepper.pose.pose, [&](std::span<const PlayingClip> clips) {
        play_steps(stepper.settings.playback, stepper.gait.stride.playback, clips,
                   [&](const PlayedStep& step) {
                       if (step.kind == StepKind::lift) {
                           lift_foot(stepper, step.foot);
                           return;
                       }
                       const double rate =
                           std::abs(clips[step.clip].advance) / static_cast<double>(stepper.dt);
                       const float speed = clamped(
                           step.speed * static_cast<float>(smaller(rate, 10.0)), 0.0F, 1e3F);
                       plant_foot(stepper, step.foot, is_finite(speed) ? speed : 0.0F,
                                  step.kind == StepKind::land);
                   });
        for (const PlayingClip& clip : clips) {
            stepper.faults.bad_pose |=
                !is_finite(clip.start + clip.advance) || !is_finite(clip.weight);
        }
        for (std::size_t i = 0; i < stepper.feet.size(); ++i) {
            stepper.feet[i].weight = contact_weight(clips, i);
        }
    });
}

}  // namespace surefoot::detail
