#pragma once

#include <surefoot/abilities/ability.hpp>
#include <surefoot/abilities/stop_prediction.hpp>

namespace surefoot {

/// Keeps a character from running on the spot against a wall. It belongs last in the list.
struct StopMovement {
    /// Its key in files and paths.
    static constexpr std::string_view name = "stop_movement";
    /// It runs beside other abilities.
    static constexpr bool concurrent = true;

    /// Its start and stop must stay manual: only its own prediction switches it.
    AbilityOptions options{};
    /// How far it looks, and which walls count.
    StopSettings prediction{};

    /// What it remembers from tick to tick.
    struct State {
        /// Why it does or does not block.
        Ahead ahead = Ahead::no_input;
        /// It started in this tick, so the prediction is fresh.
        bool just_started = false;
    };

    /// Looks ahead, and starts when the way is blocked.
    void update_inactive(AbilityContext& context, State& state) const {
        state.ahead = predict(context, false);
        context.wants_start = blocks_the_way(state.ahead);
    }

    /// A request holds only if the way is blocked.
    static bool can_start(AbilityContext& /*context*/, const State& state) {
        return blocks_the_way(state.ahead);
    }
    /// A request to stop is refused.
    static bool can_stop(AbilityContext& /*context*/) { return false; }
    /// Notes that the prediction is fresh.
    static void on_start(AbilityContext& /*context*/, State& state) { state.just_started = true; }
    /// Clears the quick moves' history, so that nothing stale plays.
    static void on_stop(AbilityContext& context) { context.forget_stored_input = true; }

    /// Clears the stick before the animator sees it, or stops once the way is clear.
    void update(AbilityContext& context, State& state) const {
        if (!std::exchange(state.just_started, false)) {
            state.ahead = predict(context, true);
        }
        context.wants_stop = !blocks_the_way(state.ahead);
        if (!context.wants_stop) {
            LocomotionInput& input = context.input;
            input.face = detail::is_zero(input.face) ? input.move : input.face;  // it still turns
            input.move = vertical_part(input.move, context);
        }
    }

    /// Removes the walk, root motion included.
    static void apply_position(AbilityContext& context) {
        context.displacement.intended = vertical_part(context.displacement.intended, context);
    }

    /// Starting stops every ability that stores input.
    static Ruling stops(const AbilityInfo& active) {
        return active.stores_input ? Ruling::yes : Ruling::no;
    }
    /// Those abilities stay blocked.
    static Ruling blocks(const AbilityInfo& starting) { return stops(starting); }

private:
    static glm::vec3 vertical_part(const glm::vec3& vector, const AbilityContext& context) {
        const glm::vec3& up = context.motor.up;
        return context.input.flying ? up * glm::dot(vector, up) : glm::vec3(0.0F);
    }

    [[nodiscard]] Ahead predict(const AbilityContext& context, bool was_blocked) const {
        if (detail::is_zero(context.input.move)) {
            return Ahead::no_input;
        }
        // The world has moved already, and the motor has yet to follow its platform.
        const MotorState& motor = context.motor;
        const glm::vec3 carry =
            detail::platform_motion(motor, context.world.inner(), context.dt).carry;
        const bool on_static =
            motor.grounded() && motor.ground.hit.collider.kind == BodyKind::static_body;
        return predict_stop(
                   prediction, context.motor_settings, context.locomotion_settings.wall_glide,
                   {.body = {.position = detail::translated(motor.position, carry), .up = motor.up},
                    .input = context.input.move,
                    .height = motor.height,
                    .was_blocked = was_blocked,
                    .ground = on_static ? &motor.ground.hit : nullptr,
                    .filter = context.input.filter,
                    .fences = context.fences},
                   context.world)
            .ahead;
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, StopMovement& ability) {
    describe(field, ability.prediction);
}

/// Refuses an automatic start or stop.
inline void review(Review& report, const StopMovement& ability) {
    for (const auto& [field, switching] :
         {std::pair("start", ability.options.start), std::pair("stop", ability.options.stop)}) {
        if (switching == Switching::automatic) {
            report.error(field, "must be manual: only its own prediction switches this ability");
        }
    }
}

}  // namespace surefoot
