#pragma once
// Steps by distance travelled, for a character whose pose is not updated.

#include <surefoot/feet/detail/stepper.hpp>

namespace surefoot::detail {

/// The group after that of the foot that stepped last.
inline int group_in_turn(const Stepper& stepper) {
    for (const Foot& foot : stepper.settings.feet) {
        if (foot.joint == stepper.gait.last_joint) {
            return (foot.group + 1) % group_count(stepper.settings);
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
    const int group = group_in_turn(stepper);
    gait.stride.follows_distance = false;
    if (settings.feet.empty()) {
        stepper.step({.mirrored = gait.steps % 2 == 1});
    }
    // The pose may have frozen in mid-swing, so all that it still tells is each foot's side.
    const glm::vec3 sideways =
        unit_or(glm::cross(settings.model.up, settings.model.forward), glm::vec3(0.0F));
    bool stepped = false;
    for (std::size_t i = 0; i < settings.feet.size(); ++i) {
        const Foot& foot = settings.feet[i];
        if (foot.group == group) {
            const glm::vec3 frozen = stepper.position_of(foot.joint).value_or(glm::vec3(0.0F));
            const Footfall fall{static_cast<int>(i), foot.joint, foot.mirrored,
                                sideways * glm::dot(frozen, sideways)};
            stepped |= stepper.step(fall, stepped) == StepOutcome::stepped;
            gait.last_joint = foot.joint;
        }
    }
    gait.stride.travelled = beyond < length / 2.0F ? beyond : 0.0F;
    gait.stride.follows_distance = true;
}

}  // namespace surefoot::detail
