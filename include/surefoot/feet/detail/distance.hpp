#pragma once
// Steps by distance travelled, for a character whose pose is not updated.

#include <surefoot/feet/detail/stepper.hpp>

namespace surefoot::detail {

/// The group after that of the foot that stepped last.
inline int group_in_turn(Stepper& stepper) {
    for (std::size_t i = 0; i < stepper.settings.feet.size(); ++i) {
        if (stepper.joint_of(i) == stepper.gait.last_joint) {
            return (stepper.settings.feet[i].group + 1) % group_count(stepper.settings);
        }
    }
    return 0;
}

inline void detect_distance_steps(Stepper& stepper) {
    const FeetSettings& settings = stepper.settings;
    GaitState& gait = stepper.gait;
    const float length = settings.stale_step_length;
    if (!(length > 0.0F) || !stepper.is_walking() || gait.stride.travelled < length) {
        return;
    }
    const float beyond = gait.stride.travelled - length;
    gait.next_group = static_cast<std::uint8_t>(group_in_turn(stepper));
    gait.stride.follows_distance = false;
    step_group(stepper, 0.0F);
    gait.stride.travelled = beyond < length / 2.0F ? beyond : 0.0F;
    gait.stride.follows_distance = true;
}

}  // namespace surefoot::detail
