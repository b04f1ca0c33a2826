#pragma once

#include <surefoot/abilities/ability.hpp>
#include <surefoot/abilities/stop_prediction.hpp>

namespace surefoot {

/// Keeps a character from running on the spot against a wall. It belongs last in the list.
struct StopMovement {
    /// Its key in files and paths.
    static constexpr std::string_view name = "stop_movement";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;
    /// It runs beside other abilities.
    static constexpr bool concurrent = true;

    /// Its start and stop must stay manual: only its own prediction switches it.
    AbilityOptions options{};
    /// How far it looks, and which walls count.
    StopSettings prediction{};

    /// What it has found in the last tick.
    struct State {
        /// Each tick looks afresh.
        DerivedBelow derived{};
        /// Why it does or does not block.
        Ahead ahead = Ahead::no_input;
        /// It started in this tick, so the prediction is fresh.
        bool just_started = false;
        /// While it blocks, the body that it stopped at. None for a boundary or another character.
        BodyId wall = BodyId::none;
        /// The normal of that contact, in world space. Without one, it points against the stick.
        glm::vec3 wall_normal{0.0F};
        /// From the soles to that contact, along the world's axes, in metres.
        glm::vec3 wall_offset{0.0F};
    };

    /// Looks ahead, and starts when the way is blocked.
    void update_inactive(AbilityContext& context, State& state) const {
        look(context, false, state);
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
            look(context, true, state);
        }
        context.wants_stop = !blocks_the_way(state.ahead);
        if (!context.wants_stop) {
            LocomotionInput& input = context.input;
            input.face = detail::is_zero(input.face) ? input.move : input.face;  // it still turns
            input.move = vertical_part(input.move, context);
        }
    }

    /// Removes the walk, root motion included. It keeps one that leads away from the wall or that
    /// another ability has replaced, and the momentum of a flight.
    static void apply_position(AbilityContext& context, const State& state) {
        constexpr float leaving_cosine = 0.02F;  // 1.1 degrees off the wall's line
        glm::vec3& intended = context.displacement.intended;
        const glm::vec3 level = detail::project_on_plane(intended, context.motor.up);
        // Root motion along the wall is a dodge, and no part of the walk that was stopped.
        const float least = context.input.root_motion ? -leaving_cosine : leaving_cosine;
        const bool leads_away =
            glm::dot(level, detail::normalize_on_plane(state.wall_normal, context.motor.up)) >
            least * glm::length(level);
        const bool coasts = context.motor.ground.footing == Footing::airborne &&
                            !context.input.flying && !context.input.root_motion;
        if (intended == context.planned.intended && !leads_away && !coasts) {
            intended = vertical_part(intended, context);
        }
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

    void look(const AbilityContext& context, bool was_blocked, State& state) const {
        const LocomotionInput& input = context.input;
        const MotorState& motor = context.motor;
        state = {.ahead = detail::is_zero(input.move) ? Ahead::no_input : Ahead::nothing};
        if (state.ahead == Ahead::no_input || context.moves_character || input.velocity ||
            input.displacement) {
            return;
        }
        // In the air it waits for the wall to be touched, so that a jump reaches it.
        StopSettings settings = prediction;
        if (!was_blocked && !motor.grounded() && !input.flying) {
            if (detail::is_zero(motor.blocker.normal)) {
                return;
            }
            settings.check_distance =
                detail::smaller(settings.check_distance, context.motor_settings.skin / 2.0F);
        }
        if (is_held_up_by_crowd(context, settings, was_blocked)) {
            state.ahead = Ahead::character;
            state.wall_normal = -detail::normalize_on_plane(input.move, motor.up);
            return;
        }
        const StopPrediction found = detail::look_ahead(
            settings, context.motor_settings, context.locomotion_settings.wall_glide,
            {.body = {.position = motor.position, .up = motor.up},
             .input = input.move,
             .height = motor.height,
             .was_blocked = was_blocked,
             .ground = motor.grounded() ? &motor.ground.hit : nullptr,
             .filter = context.wall_filter(),
             .fences = context.fences,
             .touching = motor.touching,
             .trunk = trunk_of(motor)},
            context.world);
        state.ahead = found.ahead;
        if (blocks_the_way(found.ahead) && !detail::is_zero(found.hit.normal)) {
            state.wall = found.hit.collider.body;
            state.wall_normal = found.hit.normal;
            state.wall_offset = detail::offset_to(found.hit.point, motor.position);
        } else if (blocks_the_way(found.ahead)) {
            state.wall_normal = -detail::normalize_on_plane(input.move, motor.up);
        }
    }

    /// A round neighbour is slid past, unless it stands and is met head-on, or others close the
    /// way. One that still gets on does not look, which halves the searches of a crowd.
    static bool is_held_up_by_crowd(const AbilityContext& context, const StopSettings& settings,
                                    bool was_blocked) {
        constexpr float min_slide = 0.02F;  // of the move: 1.1 degrees off head-on
        const MotorState& motor = context.motor;
        if (context.input.crowd == nullptr ||
            detail::is_within(detail::project_on_plane(context.input.move, motor.up),
                              settings.dead_zone)) {
            return false;
        }
        const glm::vec3 direction = detail::normalize_on_plane(context.input.move, motor.up);
        const LocomotionState& last = context.locomotion;
        if (!was_blocked &&
            glm::dot(last.achieved, direction) > glm::length(last.velocity) / 4.0F) {
            return false;
        }
        // The crowd's snapshot was taken before anyone was carried.
        const glm::vec3 carried = context.carry_velocity * (context.dt / context.input.time_scale);
        CrowdMember self = crowd_member_of(context.motor_settings, motor, context.input.key);
        self.position = detail::translated(self.position, -carried);
        return detail::is_within(
            context.input.crowd->way_past(self, motor.up, direction, settings.check_distance),
            min_slide);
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
