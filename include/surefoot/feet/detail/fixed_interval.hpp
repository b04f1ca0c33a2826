#pragma once

#include <surefoot/feet/detail/stepper.hpp>

namespace surefoot::detail {

inline void detect_interval_steps(Stepper& stepper) {
    GaitState& gait = stepper.gait;
    const float interval = larger(stepper.settings.fixed_interval, 0.01F);
    if (!stepper.is_walking()) {
        gait.phase = 0.0F;
        return;
    }
    // Time spent under a longer interval must not come out as a burst.
    for (gait.phase = smaller(gait.phase, interval) + stepper.dt; gait.phase >= interval - 1e-5F;) {
        gait.phase -= interval;
        if (gait.walked_for - gait.phase >= stepper.settings.start_delay - 1e-5F) {
            step_group(stepper, clamped(gait.phase, 0.0F, stepper.dt));
        }
    }
}

}  // namespace surefoot::detail
