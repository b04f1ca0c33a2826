#pragma once

#include <surefoot/feet/detail/stepper.hpp>

namespace surefoot::detail {

inline void detect_bob_steps(Stepper& stepper) {
    constexpr float turning = 2e-4F;  // m back from an extreme, so that noise is no trough
    GaitState& gait = stepper.gait;
    gait.phase = smaller(gait.phase + stepper.dt, 60.0F);
    const std::optional<LookSource> source = stepper.pose.look_source != nullptr
                                                 ? stepper.pose.look_source(stepper.pose.pose)
                                                 : std::nullopt;
    const bool usable = source && length_squared(source->position) < 1e8F;
    stepper.faults.bad_pose |= source && !usable;
    if (!usable) {
        gait.bob_trend = 0;
        return;
    }
    const float height = stepper.height_in_model(source->position);
    if (gait.bob_trend == 0 || source->view != gait.bob_view) {
        gait.bob_trend = 1;  // so that it must fall before there can be a trough
        gait.bob_extreme = height;
        gait.bob_view = source->view;
        gait.phase = 60.0F;
    }
    const float onward = (height - gait.bob_extreme) * static_cast<float>(gait.bob_trend);
    if (onward > 0.0F || onward < -turning) {
        gait.bob_extreme = height;
    }
    if (onward >= -turning) {
        return;
    }
    gait.bob_trend = static_cast<std::int8_t>(-gait.bob_trend);
    if (gait.bob_trend > 0 && stepper.is_walking() &&
        gait.walked_for >= stepper.settings.start_delay &&
        gait.phase >= stepper.settings.min_bob_interval) {
        gait.phase = 0.0F;
        step_group(stepper, 0.0F);
    }
}

}  // namespace surefoot::detail
