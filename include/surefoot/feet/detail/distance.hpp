#pragma once
// Steps by distance travelled, for a character whose pose is not updated.

#include <surefoot/feet/detail/emitter.hpp>

namespace surefoot::detail {

/// The group after that of the foot that stepped last.
inline int group_in_turn(FeetFrame& frame) {
    for (std::size_t i = 0; i < frame.settings.feet.size(); ++i) {
        if (frame.joint_of(i) == frame.gait.last_joint) {
            return (frame.settings.feet[i].group + 1) % group_count(frame.settings);
        }
    }
    return 0;
}

inline void detect_distance_steps(FeetFrame& frame, StepEmitter& emitter) {
    const FeetSettings& settings = frame.settings;
    GaitState& gait = frame.gait;
    const float length = settings.stale_step_length;
    if (!(length > 0.0F) || !frame.is_walking() || gait.stride.travelled < length) {
        return;
    }
    const float beyond = gait.stride.travelled - length;
    gait.next_group = static_cast<std::uint8_t>(group_in_turn(frame));
    gait.stride.follows_distance = false;
    emitter.step_group(0.0F);
    gait.stride.travelled = beyond < length / 2.0F ? beyond : 0.0F;
    gait.stride.follows_distance = true;
}

}  // namespace surefoot::detail
