#pragma once
// How long a step is, and how a blend is brought to that length.

#include <surefoot/gait/detail/blending.hpp>

namespace surefoot::detail::gaits {

/// A step is stretched to no more than this share of its blend's own.
inline constexpr float longest_step = 1.1F;

/// Feet that placement draws in under the hips must bend their knees. Returns the share of a
/// blend's own stride, squared, that placement can take off it without much of that.
inline float squared_slack(const Gait& gait, const Metrics& metrics) {
    constexpr float free_spread = 0.4F;  // legs
    const float share = free_spread * gait.leg_length / larger(metrics.spread, 1e-3F);
    return share * share;
}

/// Returns half a stride on level ground, in metres. A walker changes its length and its rate about
/// equally with the speed. A runner cannot slow a flight down, and so mostly keeps the rate.
inline float level_step(const Gait& gait, const Metrics& metrics, float speed, bool has_idle) {
    constexpr float shortest = 0.1F;        // of the blend's own step
    constexpr float sprint_flight = 0.65F;  // of a stride
    float flight = 1.0F;
    for (const FootMetrics& foot : metrics.feet) {
        flight -= foot.duty;
    }
    const float pace = speed * metrics.period / metrics.stride;
    const float walked = std::sqrt(pace);
    const float share =
        lerp(walked, smaller(pace, walked), clamped(flight / sprint_flight, 0.0F, 1.0F));
    // With no idle to shorten it, a long stride is played more slowly instead.
    const float least =
        has_idle ? 0.0F : std::sqrt(larger(1.0F - squared_slack(gait, metrics), 0.0F));
    return metrics.stride / 2.0F * clamped(share, larger(least, shortest), longest_step);
}

/// Fits a level `step` to the ground. It is shorter on a slope, and on stairs it is a whole number
/// of treads. `pace` is the speed in m/s that legs of the usual length would have.
inline float step_on(const GroundAhead& ahead, float step, float own, float pace, int& treads) {
    constexpr float slope_shortening = 0.7F;  // for a slope of 1 in 1
    constexpr float stair_slope = 0.3F;
    // Steps a second: up to which each takes one tread, at most on stairs, and at most elsewhere.
    constexpr float one_tread_cadence = 190.0F / 60;
    constexpr float most_cadence = 235.0F / 60;
    constexpr float level_cadence = 245.0F / 60;
    constexpr float hysteresis = 0.93F;
    constexpr int most_treads = 16;
    const float hurried = pace / most_cadence;
    const float slope = std::abs(ahead.slope);
    if (ahead.tread <= 0.0F || slope < stair_slope) {
        return larger(step / (1.0F + slope_shortening * slope), pace / level_cadence);
    }
    const auto top_pace = [&](int count) {
        return static_cast<float>(count) * ahead.tread *
               (count == 1 ? one_tread_cadence : most_cadence);
    };
    while (treads < most_treads && pace > top_pace(treads)) {
        ++treads;
    }
    while (treads > 1 && pace < hysteresis * top_pace(treads - 1)) {
        --treads;
    }
    const float by_treads = static_cast<float>(treads) * ahead.tread;
    return larger(by_treads <= larger(longest_step * own, hurried) ? by_treads : step, hurried);
}

/// Fits the blend to the body's speed, and returns its cadence in strides a second. Placement
/// scales the stride as far as the knees allow. For the rest it is blended with the idle, which
/// also raises the hips, and `metrics` become those of that blend.
inline float fit_stride(const Gait& gait, const GaitInput& input, const Motion& motion,
                        Memory& memory, Metrics& metrics) {
    constexpr float setting_off = 0.3F;   // of the cycles' weight, under which no change is seen
    constexpr float catching_up = 8.0F;   // 1/s
    constexpr float most_hurried = 3.0F;  // steps a second
    const bool has_idle = gait.tables.spaces[memory.space].idle.has_value();
    const float own = metrics.stride / 2.0F;
    const float step =
        input.is_placed ? step_on(input.ahead, level_step(gait, metrics, motion.speed, has_idle),
                                  own, motion.speed / quickness_of(gait.leg_length), memory.treads)
                        : own;
    const float amplitude =
        has_idle ? std::sqrt(step * step / (own * own) + squared_slack(gait, metrics)) : 1.0F;
    const float eased = has_idle && memory.amount < setting_off ? 1.0F : motion.eased;
    memory.amplitude = settled(memory.amplitude, clamped(amplitude, amplitude_at(0), 1.0F), eased);
    if (memory.amplitude < 1.0F) {
        metrics = metrics_at(gait.tables, memory, memory.amplitude);
    }
    const float scale = smaller(2.0F * step / metrics.stride,
                                longest_scale(metrics.spread, input.ahead.slope, gait.leg_length));
    memory.scale = settled(memory.scale, scale, eased);
    // A foot that a sharp turn has left behind hurries the next step.
    const float hurried = smaller(motion.speed + catching_up * input.ahead.lag,
                                  step * most_hurried * quickness_of(gait.leg_length));
    return larger(motion.speed, hurried) / (2.0F * step);
}

}  // namespace surefoot::detail::gaits
