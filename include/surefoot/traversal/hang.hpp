#pragma once

#include <surefoot/traversal/detail/climb.hpp>

namespace surefoot {

/// Catches a ledge that the stick points at while falling. The stick then shimmies along it, round
/// corners too. Jump climbs up, and crouch lets go.
struct Hang : detail::ClimbingMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "hang";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// The animator's `ability_phase`. Its `ability_data` is 1 for a shimmy to the right, and -1
    /// for one to the left.
    enum class Phase : std::uint8_t { hanging, shimmying, climbing };

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 7};
    /// The lowest ledge that is caught, in metres above the soles.
    float min_height = 1.3F;
    /// The highest.
    float max_height = 2.2F;
    /// How far the wall may be from the capsule's surface, in metres.
    float reach = 0.3F;
    /// How far below the edge the soles hang, in metres.
    float hang_height = 1.9F;
    /// How fast it settles into that place, in m/s.
    float grab_speed = 4.0F;
    /// How fast it moves along the ledge, in m/s.
    float shimmy_speed = 1.0F;
    /// Of the climb onto the top, in seconds.
    float climb_duration = 1.0F;
    /// How long after letting go no ledge is caught, in seconds.
    float regrab_time = 0.4F;
    /// The game's clips for the climb onto the top, which then takes its length and path from one.
    MoveClips clips{};

    /// What it remembers from tick to tick.
    struct State {
        /// The way onto the top, once jump has been pressed. Internal.
        detail::Climb climb{};
        /// The wall's normal, in the carrier's frame.
        glm::vec3 normal{0.0F};
        /// Of the edge, in metres above the soles, before the last move.
        float height = 0.0F;
        /// The stick that chose `side`. While it stays, so does the side, also round a corner.
        glm::vec3 stick{0.0F};
        /// 1 to the right, -1 to the left, or 0.
        int side = 0;
        /// Metres shimmied, up to a hand's span, for the animator.
        float travelled = 0.0F;
        /// The seconds that the last move took.
        float last_dt = 0.0F;
        /// Seconds until a ledge can be caught again.
        float cooldown = 0.0F;
    };

    /// Runs down the time since it let go.
    static void update_inactive(AbilityContext& context, State& state) {
        detail::count_down(state.cooldown, context.dt);
    }

    /// While falling past a ledge, with room to hang.
    bool can_start(AbilityContext& context, State& state) const {
        if (detail::is_supported(context) || context.locomotion.vertical_speed >= 0.0F ||
            state.cooldown > 0.0F || context.buttons.crouch || context.is_taken() ||
            context.is_recovering) {
            return false;
        }
        const glm::vec3 stick = detail::stick_direction(context);
        const std::optional<Ledge> ledge =
            detail::is_zero(stick) ? std::nullopt
                                   : detail::ledge_ahead(context, {.direction = stick,
                                                                   .min_height = min_height,
                                                                   .max_height = max_height,
                                                                   .reach = reach,
                                                                   .max_depth = 0.0F});
        if (!ledge) {
            return false;
        }
        const Path settle{.waypoints = {{context.motor.up * (ledge->height - hang_height), 1.0F}}};
        state = {.normal = context.to_carrier(ledge->normal), .height = ledge->height};
        return is_path_clear(settle, context, context.motor_settings.height) &&
               grip_at(context, state, glm::vec3(0.0F));
    }

    /// Hangs, shimmies or climbs.
    void update(AbilityContext& context, State& state) const {
        if (state.climb.path.waypoints.empty()) {
            hang(context, state);
        }
        if (!state.climb.path.waypoints.empty()) {
            context.wants_stop = !detail::follow_climb(state.climb, clips, context);
            context.animator_phase = static_cast<int>(Phase::climbing);
        }
    }

    /// Lets go at rest.
    void on_stop(AbilityContext& context, State& state) const {
        context.set_velocity(glm::vec3(0.0F));
        state = {.cooldown = regrab_time};
    }

private:
    /// The ledge that the hands would hold with the soles moved by `offset`. The wall's closest
    /// point at their height gives the way to look, which so turns smoothly round a corner.
    static std::optional<Ledge> grip_at(const AbilityContext& context, const State& state,
                                        const glm::vec3& offset) {
        constexpr float max_wall_cosine = 0.7F;  // with up: anything flatter is a top or a ceiling
        const MotorSettings& motor = context.motor_settings;
        const glm::vec3& up = context.motor.up;
        const glm::dvec3 soles = detail::translated(context.motor.position, offset);
        const float hand_reach = 1.5F * motor.radius;
        const Filter filter = detail::scenery_filter(context);
        std::optional<Hit> wall;
        context.world.overlap(
            {detail::translated(soles, up * (state.height - motor.radius / 4.0F)), up, 0.0F,
             motor.skin},
            motor.radius + hand_reach, filter, [&](const Hit& hit) {
                const bool is_wall =
                    std::abs(glm::dot(hit.normal, up)) < max_wall_cosine &&
                    glm::dot(hit.normal, context.to_world(state.normal)) > -max_wall_cosine;
                wall = is_wall && (!wall || detail::comes_before(hit, *wall)) ? hit : wall;
            });
        const float max_change = motor.radius / 2.0F;  // of the edge's height, from grip to grip
        return !wall ? std::nullopt
                     : find_ledge(motor,
                                  {soles, up, -wall->normal, state.height - max_change,
                                   state.height + max_change, hand_reach, 0.0F, filter},
                                  context.world);
    }

    static void choose_side(const AbilityContext& context, State& state) {
        constexpr float same_stick_cosine = 0.95F;  // 18 degrees
        constexpr float min_sideways = 0.5F;        // 30 degrees off the wall's normal
        const glm::vec3 stick = detail::stick_direction(context);
        if (state.side == 0 || glm::dot(stick, state.stick) < same_stick_cosine) {
            const float sideways =
                glm::dot(stick, glm::cross(context.motor.up, context.to_world(state.normal)));
            state.side = std::abs(sideways) < min_sideways ? 0 : (sideways > 0.0F ? 1 : -1);
            state.stick = stick;
        }
    }

    /// This tick's move along the ledge. Zero at its end, which the leading hand finds.
    [[nodiscard]] glm::vec3 shimmy(const AbilityContext& context, const State& state) const {
        const glm::vec3 way = glm::cross(context.motor.up, context.to_world(state.normal)) *
                              static_cast<float>(state.side);
        const float lead = context.motor_settings.radius / 2.0F;
        const float stick = detail::smaller(glm::length(context.input.move), 1.0F);
        return state.side != 0 && grip_at(context, state, way * lead)
                   ? way * detail::smaller(shimmy_speed * stick * context.dt, lead)
                   : glm::vec3(0.0F);
    }

    void start_climb(const AbilityContext& context, const Ledge& grip, State& state) const {
        const float radius = context.motor_settings.radius;
        const std::optional<Ledge> ledge =
            detail::ledge_ahead(context, {.direction = -grip.normal,
                                          .min_height = grip.height - radius / 2.0F,
                                          .max_height = grip.height + radius / 2.0F,
                                          .reach = reach + radius});
        if (ledge) {
            state.climb = detail::plan_climb(context, *ledge, climb_duration, clips)
                              .value_or(detail::Climb{});
        }
    }

    void hang(AbilityContext& context, State& state) const {
        const MotorSettings& motor = context.motor_settings;
        const glm::vec3& up = context.motor.up;
        const bool has_moved = state.last_dt > 0.0F;
        if (has_moved) {
            state.height -= glm::dot(context.locomotion.achieved, up) * state.last_dt;
        }
        state.last_dt = context.dt;
        choose_side(context, state);
        glm::vec3 step = shimmy(context, state);
        std::optional<Ledge> grip = grip_at(context, state, step);
        if (!grip && !detail::is_zero(step)) {
            grip = grip_at(context, state, step = glm::vec3(0.0F));
        }
        if (!grip || context.buttons.crouch || context.motor.grounded() || context.teleported) {
            context.give_up(context.teleported ? StopCause::interrupted
                                               : (grip ? StopCause::finished : StopCause::gone));
            return;
        }
        if (has_moved && context.pressed.jump) {
            start_climb(context, *grip, state);
        }
        state.normal = context.to_carrier(grip->normal);
        state.height = grip->height;
        const glm::vec3 error =
            up * (grip->height - hang_height) - grip->normal * (grip->distance - 2.0F * motor.skin);
        // The engine's rounding must not keep a hanging character moving.
        const bool is_settled =
            detail::is_zero(step) && detail::is_within(error, motor.skin / 4.0F);
        context.take_over(
            {is_settled ? step : step + detail::clamp_length(error, grab_speed * context.dt),
             -grip->normal, grip->collider.body});

        const float span = 2.0F * motor.radius;
        state.travelled += glm::length(step);
        state.travelled -= state.travelled >= span ? span : 0.0F;
        const bool shimmies = !detail::is_zero(step);
        context.animator_phase = static_cast<int>(shimmies ? Phase::shimmying : Phase::hanging);
        context.animator_data = shimmies ? state.side : 0;
        context.ledge_height = grip->height;
        context.animator_progress = state.travelled / span;
        detail::place_hands(context, grip->edge, -grip->normal, 1.0F);
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, Hang& hang) {
    field({"min_height", "m", between(0, 100)}, hang.min_height);
    field({"max_height", "m", between(0, 100)}, hang.max_height);
    field({"reach", "m", between(0, 10)}, hang.reach);
    field({"hang_height", "m", between(0.01, 100)}, hang.hang_height);
    field({"grab_speed", "m/s", between(0.1, 100)}, hang.grab_speed);
    field({"shimmy_speed", "m/s", between(0, 100)}, hang.shimmy_speed);
    field({"climb_duration", "s", between(0.01, 60)}, hang.climb_duration);
    field({"regrab_time", "s", between(0, 60)}, hang.regrab_time);
    field({"clips"}, hang.clips);
}

/// Refuses heights that are the wrong way round.
inline void review(Review& report, const Hang& hang) {
    if (hang.min_height > hang.max_height) {
        report.error("max_height", "must be at least min_height");
    }
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, Hang::State& state) {
    field({"climb"}, state.climb);
    field({"normal", "", between(-1e4, 1e4)}, state.normal);
    field({"height", "m", between(-1e4, 1e4)}, state.height);
    field({"side", "", between(-1, 1)}, state.side);
    field({"last_dt", "s", between(0, 1e4)}, state.last_dt);
    field({"cooldown", "s", between(0, 1e4)}, state.cooldown);
}

}  // namespace surefoot
