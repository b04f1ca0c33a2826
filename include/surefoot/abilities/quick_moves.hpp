#pragma once
// Quick start, quick stop and quick turn: they move nothing, and tell the animator which
// transition to play. The ability data is 0 for a walk and 1 for a run.

#include <surefoot/abilities/ability.hpp>

namespace surefoot {

/// What quick start, quick stop and quick turn share.
struct QuickMoveSettings {
    /// Input at least this long is a run.
    float run_threshold = 0.6F;
    /// How long it lasts, in seconds. 0 lasts until a stop is requested.
    float duration = 0.3F;
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, QuickMoveSettings& settings) {
    field({"run_threshold", "", at_least(0)}, settings.run_threshold);
    field({"duration", "s", at_least(0)}, settings.duration);
}

namespace detail {

/// Shorter input is a stick at rest.
inline constexpr float resting_input = 0.05F;

struct QuickMoveState {
    /// Seconds until the stick's history holds nothing from before its last start or reset.
    float stale_for = InputHistory::capacity * InputHistory::sample_interval;
    /// The length of the input that says walk or run. 0 when there is no reason to start.
    float strength = 0.0F;
    float elapsed = 0.0F;
};

inline float input_length(const AbilityContext& context) {
    return std::sqrt(length_squared(context.input.move));
}

/// How many of the newest samples count for this ability. Call it once in each tick.
inline std::size_t fresh_samples(const AbilityContext& context, QuickMoveState& state) {
    constexpr float time_slack = 1e-5F;  // s, for ticks that add up to exactly a sample
    const float stale = std::exchange(state.stale_for, larger(state.stale_for - context.dt, 0.0F));
    const auto fresh =
        (QuickMoveState{}.stale_for - stale + time_slack) / InputHistory::sample_interval;
    return smaller<std::size_t>(context.stick_history.size,
                                static_cast<std::size_t>(larger(fresh, 0.0F)));
}

/// True for a stick that has been held still, whose newest sample then stands for all.
inline bool is_still(const InputHistory& history) {
    const auto& samples = history.samples;
    return std::memcmp(samples.data(), &samples[1], sizeof samples - sizeof samples[0]) == 0;
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, QuickMoveState& state) {
    field({"strength", "", between(-1e4, 1e4)}, state.strength);
    field({"elapsed", "s", between(0, 1e4)}, state.elapsed);
}

/// The hooks that the three share.
struct QuickMove {
    static constexpr bool stores_input = true;
    using State = QuickMoveState;

    static bool can_start(AbilityContext& context, const State& state) {
        return state.strength > 0.0F && context.motor.grounded();
    }

    /// Passes over the history so far, so that what started it cannot start it again.
    static void on_start(AbilityContext& /*context*/, State& state) {
        state = {.strength = state.strength};
    }

    static void play(const QuickMoveSettings& settings, AbilityContext& context, State& state) {
        constexpr float time_slack = 1e-5F;  // s, for ticks that add up to exactly the duration
        constexpr float max_elapsed = 1e4F;  // s, so that it stays finite
        context.animator_data = state.strength >= settings.run_threshold ? 1 : 0;
        context.wants_stop =
            settings.duration > 0.0F && state.elapsed >= settings.duration - time_slack;
        state.elapsed = smaller(state.elapsed + context.dt, max_elapsed);
        fresh_samples(context, state);
    }
};

}  // namespace detail

/// On setting off after the stick has been at rest.
struct QuickStart : detail::QuickMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "quick_start";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 3};
    /// When it is a run, and how long it lasts.
    QuickMoveSettings move{};

    /// Watches for input after a rest.
    static void update_inactive(AbilityContext& context, State& state) {
        const InputHistory& history = context.stick_history;
        const bool rested = detail::fresh_samples(context, state) == InputHistory::capacity &&
                            !detail::is_zero(context.input.move) &&
                            history.is_below(detail::resting_input, InputHistory::capacity);
        const float input = rested ? detail::input_length(context) : 0.0F;
        state.strength = input >= detail::resting_input ? input : 0.0F;
    }

    /// Plays until the time is up or the stick is let go.
    void update(AbilityContext& context, State& state) const {
        // A stick takes a moment to reach its rim.
        const float input = detail::input_length(context);
        state.strength = detail::larger(state.strength, input);
        play(move, context, state);
        context.wants_stop |= input < detail::resting_input;
    }
};

/// On stopping, once a few samples have shown that it is no reversal.
struct QuickStop : detail::QuickMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "quick_stop";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 4};
    /// When it is a run, and how long it lasts.
    QuickMoveSettings move{};
    /// How many samples of 0.02 s must show the stick at rest.
    int confirming_samples = 4;

    /// Watches for a stick that has come to rest.
    void update_inactive(AbilityContext& context, State& state) const {
        const InputHistory& history = context.stick_history;
        const auto confirming = static_cast<std::size_t>(detail::clamped(confirming_samples, 1, 6));
        const std::size_t fresh = detail::fresh_samples(context, state);
        const bool stopped = history.is_below(detail::resting_input, confirming) &&
                             detail::input_length(context) < detail::resting_input;
        const float before = stopped ? history.strongest(confirming, fresh) : 0.0F;
        state.strength = before >= detail::resting_input ? before : 0.0F;
    }

    /// Plays until the time is up or the stick moves.
    void update(AbilityContext& context, State& state) const {
        play(move, context, state);
        context.wants_stop |= detail::input_length(context) >= detail::resting_input;
    }
};

/// Tells the animator of a reversal of about 180 degrees.
struct QuickTurn : detail::QuickMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "quick_turn";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 5};
    /// When it is a run, and how long it lasts.
    QuickMoveSettings move{};
    /// The input must be this long, before and after.
    float min_input = 0.3F;

    /// Watches for input that opposes a recent sample.
    void update_inactive(AbilityContext& context, State& state) const {
        constexpr float reversal_cosine = -0.866F;  // 150 degrees
        const float input = detail::input_length(context);
        state.strength = 0.0F;
        const InputHistory& history = context.stick_history;
        const std::size_t count =
            detail::smaller<std::size_t>(detail::fresh_samples(context, state),
                                         detail::is_still(history) ? 1 : InputHistory::capacity);
        for (std::size_t age = 0; age < count && input >= min_input; ++age) {
            const glm::vec3 before = history.sample(age);
            const float along = glm::dot(before, context.input.move);
            if (along < 0.0F) {
                const float length = std::sqrt(detail::length_squared(before));
                if (length >= min_input && along < reversal_cosine * length * input) {
                    state.strength = detail::larger(state.strength, detail::larger(length, input));
                }
            }
        }
    }

    /// Plays until the time is up.
    void update(AbilityContext& context, State& state) const { play(move, context, state); }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, QuickStart& ability) {
    describe(field, ability.move);
}

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, QuickStop& ability) {
    describe(field, ability.move);
    field({"confirming_samples", "", between(1, 6)}, ability.confirming_samples);
}

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, QuickTurn& ability) {
    describe(field, ability.move);
    field({"min_input", "", between(0.05, 2)}, ability.min_input);
}

}  // namespace surefoot
