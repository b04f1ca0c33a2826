#pragma once
// The baked mode's detector: the steps that the playing clips cross.

#include <surefoot/feet/detail/emitter.hpp>

namespace surefoot::detail {

inline void detect_baked_steps(FeetFrame& frame, StepEmitter& emitter) {
    constexpr double fastest_playback = 10.0;  // times the clip's own rate: more is a seek
    constexpr float fastest_descent = 1e3F;    // m/s
    if (frame.pose.play_clips == nullptr) {
        frame.faults.bad_pose = true;
        return;
    }
    frame.pose.play_clips(frame.pose.pose, [&](std::span<const PlayingClip> clips) {
        play_steps(frame.settings.playback, frame.gait.stride.playback, clips,
                   [&](const PlayedStep& step) {
                       if (step.kind == StepKind::lift) {
                           emitter.lift(step.foot);
                           return;
                       }
                       const double rate =
                           std::abs(clips[step.clip].advance) / static_cast<double>(frame.dt);
                       const float speed =
                           clamped(step.speed * static_cast<float>(smaller(rate, fastest_playback)),
                                   0.0F, fastest_descent);
                       emitter.plant(step.foot, is_finite(speed) ? speed : 0.0F,
                                     step.kind == StepKind::land);
                   });
        for (const PlayingClip& clip : clips) {
            frame.faults.bad_pose |=
                !is_finite(clip.start + clip.advance) || !is_finite(clip.weight);
        }
        for (std::size_t i = 0; i < frame.feet.size(); ++i) {
            frame.feet[i].weight = contact_weight(clips, i);
        }
    });
}

}  // namespace surefoot::detail
