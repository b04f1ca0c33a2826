#pragma once
// The definitions of advance_gait.hpp.

#include <surefoot/gait/advance_gait.hpp>
#include <surefoot/gait/detail/stride_fitting.hpp>

namespace surefoot {
namespace detail::gaits {

/// The strides since a foot has planted, in the direction of play.
inline float since_plant(const FootMetrics& foot, double strides, bool is_reversed) {
    const double phase = strides - double{foot.plant};
    return static_cast<float>(wrapped(is_reversed ? double{foot.duty} - phase : phase, 1.0));
}

/// Strides until `early` before the next plant, or 0 if that is where the cycles are.
inline float until_pause(const Metrics& metrics, const GaitState& state, float early) {
    constexpr float there = 0.03F;
    float until = 1.0F;
    for (const FootMetrics& foot : metrics.feet) {
        const float since = since_plant(foot, state.strides, state.memory.is_reversed);
        until =
            smaller(until, static_cast<float>(wrapped(1.0F - early - since + there, 1.0)) - there);
    }
    return larger(until, 0.0F);
}

/// From rest, the rear foot goes first.
inline void set_off(const Metrics& metrics, const GaitInput& input, const Motion& motion,
                    GaitState& state) {
    constexpr float into_swing = 0.3F;
    const std::size_t rear =
        motion.direction.z >= 0.0F ? input.ahead.rear_foot : input.ahead.front_foot;
    const FootMetrics& foot = metrics.feet[smaller(rear, metrics.feet.size() - 1)];
    const float since = since_plant(foot, state.strides, state.memory.is_reversed);
    const double ahead = wrapped(lerp(foot.duty, 1.0F, into_swing) - since, 1.0);
    state.strides += state.memory.is_reversed ? -ahead : ahead;
}

/// `cadence` is in strides a second.
inline void time_feet(const Gait& gait, const GaitState& state, const Metrics& metrics,
                      float cadence, Stride& stride) {
    const Memory& memory = state.memory;
    const BlendSpace& space = gait.tables.spaces[memory.space];
    for (std::size_t i = 0; i < metrics.feet.size(); ++i) {
        const FootMetrics& foot = metrics.feet[i];
        const float middle =
            (glm::dot(foot.landing.anchor - foot.landing.hip, space.direction) - foot.mean_travel) *
            (gait.tables.is_measured ? glm::dot(space.direction, stride.direction) : 0.0F);
        if (!stride.walks) {
            const bool is_known = i < space.standing.size();
            stride.feet.push_back({.middle = middle,
                                   .knows_landing = is_known,
                                   .landing = is_known ? space.standing[i] : LegPose{}});
            continue;
        }
        const float since = since_plant(foot, state.strides, memory.is_reversed);
        stride.feet.push_back(
            {.is_down = since <= foot.duty,
             .until_plant = (1.0F - since) / cadence,
             .until_lift = larger(foot.duty - since, 0.0F) / cadence,
             .stance_time = foot.duty / cadence,
             .mean_travel = memory.is_reversed ? foot.travel - foot.mean_travel : foot.mean_travel,
             .middle = middle,
             .knows_landing = gait.tables.is_measured,
             .landing = memory.is_reversed ? foot.leaving : foot.landing});
        glm::vec3& heading = stride.feet.back().landing.heading;
        heading = normalize_or(heading, LegPose{}.heading);
    }
}

/// `advance` is in strides, and has been added to the state.
inline void advise_clips(const Gait& gait, const GaitState& state, float advance, float dt,
                         GaitAdvice& advice) {
    const Memory& memory = state.memory;
    // An idle that only shortens the stride has a share of the pose, but none of the steps.
    const auto play = [&](std::size_t clip, double end, double seconds, float of_pose,
                          float of_steps) {
        const ClipSteps& steps = gait.clips[clip].steps;
        advice.clips[clip] = {advice.clips[clip].weight + of_pose, wrapped(end, steps.duration),
                              dt > 0.0F ? static_cast<float>(seconds) / dt : 0.0F};
        advice.playing[clip] = {&steps, end - seconds, seconds,
                                advice.playing[clip].weight + of_steps, true};
    };
    advice.clips.resize(gait.clips.size());
    while (advice.playing.size() < gait.clips.size()) {
        advice.playing.push_back({.weight = 0.0F});
    }
    for (std::size_t i = 0; i < gait.tables.spaces.size(); ++i) {
        const BlendSpace& space = gait.tables.spaces[i];
        const float stepping = space.idle ? memory.amount : 1.0F;
        const float posing = space.idle ? memory.amount * memory.amplitude : 1.0F;
        const float weight = memory.weights[i];
        for (std::size_t k = 0; k < space.cycles.size(); ++k) {
            const Cycle& cycle = space.cycles[k];
            const float share = weight * share_in_blend(k, memory.places[i]);
            play(cycle.clip, cycle.start + state.strides * cycle.period, advance * cycle.period,
                 share * posing, share * stepping);
        }
        if (space.idle) {
            play(*space.idle, memory.idled, dt, weight * (1.0F - posing),
                 weight * (1.0F - stepping));
        }
    }
}

inline bool is_usable(const GaitInput& input, float dt) {
    constexpr float fastest = 1e4F;  // m/s
    const Body& body = input.body;
    return is_within(body.velocity, fastest) && is_within(body.forward, fastest) &&
           is_finite(body.up) && is_unit(body.up) && is_within(input.ahead.slope, fastest) &&
           is_within(input.ahead.tread, fastest) && is_within(input.ahead.lag, fastest) &&
           is_within(dt, fastest) && dt > 0.0F;
}

}  // namespace detail::gaits

SUREFOOT_API GaitAdvice advance_gait(const Gait& gait, GaitState& state, const GaitInput& input,
                                     float dt) {
    using namespace detail;
    using namespace detail::gaits;
    constexpr float at_rest = 0.05F;  // of the cycles' weight
    constexpr float leap = 0.08F;     // strides before a plant, at which a jump holds its legs
    constexpr float resting_scale = 0.6F;
    GaitAdvice advice;
    Memory& memory = state.memory;
    if (gait.tables.spaces.empty()) {
        return advice;
    }
    const bool goes_on = is_usable(input, dt);
    Motion motion = goes_on ? motion_of(input.body, memory, dt)
                            : Motion{.eased = memory.has_begun ? 0.0F : 1.0F};
    dt = goes_on ? dt : 0.0F;
    memory.space = smaller(memory.space, gait.tables.spaces.size() - 1);
    choose_space(gait.tables, input.style, motion, memory);
    Stride& stride = advice.stride;
    stride.direction = blend_spaces(gait.tables, motion, memory);
    Metrics metrics = metrics_at(gait.tables, memory, 1.0F);
    const bool has_idle = gait.tables.spaces[memory.space].idle.has_value();

    float cadence = 0.0F;
    if (motion.walks) {
        cadence = fit_stride(gait, input, motion, memory, metrics);
        memory.turn_degrees = settled(memory.turn_degrees,
                                      clamped(degrees_between(stride.direction, motion.direction),
                                              -most_turn_degrees, most_turn_degrees),
                                      motion.eased);
        if (has_idle && memory.amount < at_rest) {
            set_off(metrics, input, motion, state);
        }
    } else if (goes_on && (motion.flies || !has_idle)) {
        const float until = until_pause(metrics, state, motion.flies ? leap : 0.0F);
        state.strides += memory.has_begun ? 0.0 : double{until};
        cadence = memory.has_begun ? smaller(1.0F / metrics.period, until / dt) : 0.0F;
        memory.scale = settled(memory.scale, motion.flies ? 1.0F : resting_scale, motion.eased);
        memory.amplitude = settled(memory.amplitude, 1.0F, motion.eased);
        memory.turn_degrees = settled(memory.turn_degrees, 0.0F, motion.eased);
    }
    const float advance = cadence * dt * (memory.is_reversed ? -1.0F : 1.0F);
    state.strides += double{advance};
    memory.idled += double{dt};
    memory.amount = settled(memory.amount, motion.walks || motion.flies || !has_idle ? 1.0F : 0.0F,
                            motion.eased);
    memory.has_begun = true;

    stride.walks = motion.walks;
    stride.amount = memory.amount;
    stride.scale = memory.scale;
    stride.turn_degrees = memory.turn_degrees;
    stride.deepest_knee_degrees = metrics.deepest_knee_degrees;
    time_feet(gait, state, metrics, cadence, stride);
    advise_clips(gait, state, advance, dt, advice);
    advice.rate = cadence * metrics.period * (memory.is_reversed ? -1.0F : 1.0F);
    return advice;
}

}  // namespace surefoot
