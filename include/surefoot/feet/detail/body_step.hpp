#pragma once

#include <surefoot/feet/detail/stepper.hpp>

namespace surefoot::detail {

/// Samples are this far apart in the character's own time, in seconds, at any frame rate.
inline constexpr float sample_interval = 0.02F;

/// Takes one foot's sample from `ago` seconds before the end of the update.
inline void sample_foot(Stepper& stepper, std::size_t index, float ago) {
    constexpr float still = 1e-5F;  // m a sample

    FootState& state = stepper.feet[index];
    std::optional<Footfall> fall = stepper.footfall_of(index);
    if (!fall || !state.is_known) {
        return;
    }
    fall->position += (state.position - fall->position) * (ago / stepper.dt);
    fall->ago = ago;
    const float height = stepper.height_in_model(fall->position);
    const float change = height - std::exchange(state.sampled_height, height);
    if (!stepper.is_walking() || std::abs(change) <= still) {
        return;
    }
    std::uint8_t& tally = change > 0.0F ? state.samples_rising : state.samples_falling;
    tally = static_cast<std::uint8_t>(smaller(tally + 1, 255));
    const bool moved_enough = larger(state.samples_rising, state.samples_falling) >
                              stepper.settings.move_direction_frame_count;
    if (change < 0.0F && moved_enough && fall->joint != stepper.gait.last_joint &&
        stepper.gait.walked_for - ago >= stepper.settings.start_delay &&
        stepper.step(*fall) == StepOutcome::stepped) {
        for (FootState& each : stepper.feet) {
            each.samples_rising = each.samples_falling = 0;
        }
    }
}

inline void detect_body_steps(Stepper& stepper) {
    float& phase = stepper.gait.phase;
    for (phase += stepper.dt; phase >= sample_interval - 1e-6F;) {
        phase -= sample_interval;
        for (std::size_t i = 0; i < stepper.foot_count(); ++i) {
            sample_foot(stepper, i, clamped(phase, 0.0F, stepper.dt));
        }
    }
}

}  // namespace surefoot::detail
