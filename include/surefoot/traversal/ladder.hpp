#pragma once

#include <surefoot/traversal/detail/climb.hpp>
#include <surefoot/traversal/detail/water.hpp>

namespace surefoot {

/// Climbs a wall that a trigger on a `ladder` layer stands against. The stick towards the wall goes
/// up, and away from it goes down. Walking off the top into the trigger gets on too, and so
/// does crouching on a one-way hatch over it. The wall may lean by up to 30 degrees.
struct Ladder : detail::ClimbingMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "ladder";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// The animator's `ability_phase`. Its `ability_data` is 1 going up, and -1 going down.
    enum class Phase : std::uint8_t { climbing, getting_on_at_the_top, getting_off_at_the_top };

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 8};
    /// Up or down, in m/s.
    float speed = 2.0F;
    /// How far the wall may be from the capsule's surface, in metres.
    float reach = 0.5F;
    /// Metres climbed for each footstep.
    float step_length = 0.5F;
    /// How far below the top the soles get off, and end up after getting on, in metres.
    float top_height = 1.0F;
    /// The outward speed of a jump off it, in m/s.
    float push_speed = 3.0F;
    /// The upward speed of that jump, in m/s.
    float push_rise_speed = 3.0F;
    /// How long after that jump no ladder is caught, in seconds.
    float regrab_time = 0.5F;
    /// The game's clips for getting off at the top, which then takes its length and path from one.
    MoveClips clips{};

    /// What it remembers from tick to tick.
    struct State {
        /// The way on or off at the top. Internal.
        detail::Climb climb{};
        /// What it is doing.
        Phase phase = Phase::climbing;
        /// The wall's normal, in the carrier's frame.
        glm::vec3 normal{0.0F};
        /// The wall's body, which carries the character.
        BodyId wall = BodyId::none;
        /// Metres climbed, up being positive, within a cycle of two steps.
        float cycle = 0.0F;
        /// Of the last move on the rungs, in seconds.
        float last_dt = 0.0F;
        /// Seconds until a ladder can be caught again.
        float cooldown = 0.0F;

        /// False for one that no tick could have made.
        [[nodiscard]] bool is_valid() const { return phase <= Phase::getting_off_at_the_top; }
    };

    /// Runs down the time since a jump off it.
    static void update_inactive(AbilityContext& context, State& state) {
        detail::count_down(state.cooldown, context.dt);
    }

    /// In the trigger, with the stick towards the wall or over its top edge.
    bool can_start(AbilityContext& context, State& state) const {
        if (context.layers.ladder == LayerMask{} || state.cooldown > 0.0F ||
            context.is_recovering || trigger_of(context) == nullptr) {
            return false;
        }
        const glm::vec3 stick = detail::stick_direction(context);
        if (context.buttons.crouch && detail::is_on_one_way(context.input.one_way, context.motor)) {
            const glm::vec3& ahead = context.motor.forward;
            const glm::vec3 left = glm::cross(context.motor.up, ahead);
            const auto through_hatch = [&](const glm::vec3& way) {
                return get_on_from_the_top(context, way, state);
            };
            return through_hatch(-ahead) || through_hatch(ahead) || through_hatch(left) ||
                   through_hatch(-left);
        }
        return !detail::is_zero(stick) &&
               (get_on_from_the_top(context, stick, state) || get_on(context, stick, state));
    }

    /// Climbs, or gets on or off at the top.
    void update(AbilityContext& context, State& state) const {
        if (state.phase == Phase::getting_on_at_the_top) {
            const bool has_ended = !detail::follow_climb(state.climb, clips, context);
            context.input.drop_through = !has_ended && state.climb.path.leg() > 0;
            context.wants_stop = context.cause != StopCause::finished;
            state.phase = has_ended && !context.wants_stop ? Phase::climbing : state.phase;
        }
        if (state.phase == Phase::climbing) {
            state.climb = {};
            climb(context, state);
        }
        if (state.phase == Phase::getting_off_at_the_top) {
            context.wants_stop = !detail::follow_climb(state.climb, clips, context);
        }
        context.animator_phase = static_cast<int>(state.phase);
    }

    /// Lets go at rest, unless it has jumped.
    static void on_stop(AbilityContext& context, State& state) {
        context.set_velocity(context.input.velocity.value_or(glm::vec3(0.0F)));
        state = {.cooldown = state.cooldown};
    }

private:
    /// The stick points within 45 degrees of the wall's normal, or against it.
    static constexpr float facing_cosine = 0.7F;
    /// A face whose normal has a larger cosine with up, 60 degrees, is no wall.
    static constexpr float max_wall_cosine = 0.5F;

    /// The way up a wall with this normal, for each metre of height.
    static glm::vec3 along_wall(const glm::vec3& normal, const glm::vec3& up) {
        const glm::vec3 along = detail::project_on_plane(up, normal);
        return along / detail::larger(glm::dot(along, up), max_wall_cosine);
    }

    static const Collider* trigger_of(const AbilityContext& context) {
        return context.find_volume(context.layers.ladder, context.motor_settings.radius / 2.0F);
    }

    /// True when the capsule's base would reach into a ladder's trigger, `offset` from here.
    static bool is_on_rungs(const AbilityContext& context, const glm::vec3& offset) {
        const float radius = context.motor_settings.radius;
        return detail::is_in_volume(context, context.layers.ladder,
                                    offset + context.motor.up * (1.5F * radius), 1.5F * radius);
    }

    /// The wall along `direction`. Its distance is from the capsule's surface.
    [[nodiscard]] std::optional<Hit> wall_along(const AbilityContext& context,
                                                const glm::vec3& direction) const {
        const MotorSettings& motor = context.motor_settings;
        Capsule probe =
            standing_capsule(context.motor.position, context.motor.up, motor.radius, motor.height);
        probe.radius /= 2.0F;
        probe.length /= 2.0F;  // which keeps it under a low ceiling
        std::optional<Hit> wall =
            detail::validated_sweep_hit(context.world, {probe, direction, reach + probe.radius},
                                        detail::scenery_filter(context));
        if (!wall || wall->began_in_overlap ||
            std::abs(glm::dot(wall->normal, context.motor.up)) > max_wall_cosine) {
            return std::nullopt;
        }
        wall->distance = wall->distance * -glm::dot(wall->normal, direction) - probe.radius;
        return wall;
    }

    bool get_on(const AbilityContext& context, const glm::vec3& stick, State& state) const {
        const std::optional<Hit> wall = wall_along(context, stick);
        if (!wall) {
            return false;
        }
        const glm::vec3 normal = detail::normalize_on_plane(wall->normal, context.motor.up);
        state = {.normal = context.to_carrier(normal), .wall = wall->collider.body};
        // A wall beside the ladder is no ladder: the trigger must lie on the wall itself.
        const float radius = context.motor_settings.radius;
        const glm::vec3 on_wall =
            detail::offset_to(wall->point, context.motor.position) + normal * (radius / 2.0F);
        const glm::vec3 chest = detail::project_on_plane(on_wall, context.motor.up) +
                                context.motor.up * (context.motor.height - radius);
        return glm::dot(stick, normal) < -facing_cosine &&
               (detail::is_in_volume(context, context.layers.ladder, on_wall, radius / 2.0F) ||
                detail::is_in_volume(context, context.layers.ladder, chest, radius / 2.0F));
    }

    bool get_on_from_the_top(const AbilityContext& context, const glm::vec3& stick,
                             State& state) const {
        if (!context.motor.grounded()) {
            return false;
        }
        // From beyond the edge and below it, a ray back finds the wall.
        const MotorSettings& motor = context.motor_settings;
        const glm::vec3& up = context.motor.up;
        const float ahead = motor.radius + reach;
        const float below = motor.max_step_height + motor.radius / 2.0F;
        bool bad_hit = false;
        const std::optional<Hit> wall = detail::validated_ray_hit(
            context.world,
            {detail::translated(context.motor.position, stick * ahead - up * below), -stick,
             ahead + (context.buttons.crouch ? ahead : motor.radius)},
            detail::scenery_filter(context), bad_hit);
        if (!wall || glm::dot(wall->normal, stick) < facing_cosine) {
            return false;
        }
        const glm::vec3 normal = detail::normalize_on_plane(wall->normal, up);
        // Walking away from a wall that goes on upwards is no way onto its ladder.
        if (!context.buttons.crouch && wall_along(context, -normal)) {
            return false;
        }
        const glm::vec3 along = along_wall(wall->normal, up);
        const glm::vec3 edge =
            detail::offset_to(wall->point, context.motor.position) + along * below;
        const float clearance = (motor.radius + 2.0F * motor.skin) * glm::length(along);
        const glm::vec3 out = edge + normal * clearance;
        const glm::vec3 end = out - along * top_height;
        const float out_time = detail::larger(glm::length(out), motor.skin) / speed;
        const Path path{.waypoints = {{out, out_time}, {end, out_time + top_height / speed}}};
        state = {.climb = {path, wall->collider.body, context.to_carrier(edge),
                           context.to_carrier(-normal), motor.height},
                 .phase = Phase::getting_on_at_the_top,
                 .normal = context.to_carrier(normal),
                 .wall = wall->collider.body};
        return is_on_rungs(context, end) && is_path_clear(path, context, motor.height);
    }

    /// The way straight up onto a one-way platform at which the ladder ends.
    [[nodiscard]] std::optional<detail::Climb> climb_through_hatch(const AbilityContext& context,
                                                                   const glm::vec3& normal) const {
        const MotorState& motor = context.motor;
        Filter hatches = context.input.filter;
        hatches.layers = hatches.layers.without(context.wall_filter().layers);
        const std::optional<Hit> hatch =
            hatches.layers == LayerMask{}
                ? std::nullopt
                : context.world.cast_ray({detail::translated(motor.position, motor.up * top_height),
                                          -motor.up, top_height},
                                         hatches);
        const float height = hatch ? top_height - hatch->distance : 0.0F;
        if (!hatch || is_on_rungs(context, motor.up * (height + top_height))) {
            return std::nullopt;
        }
        const float time = (height + motor.radius) / speed;
        const float skin = context.motor_settings.skin;
        const Path path{.waypoints = {{motor.up * (height + 2.0F * skin), 0.9F * time},
                                      {motor.up * (height - skin / 4.0F), time}}};
        return detail::fit_climb(
            context,
            {.edge = hatch->point, .normal = normal, .height = height, .collider = hatch->collider},
            path, context.motor_settings.height, {});
    }

    bool get_off_at_the_top(const AbilityContext& context, State& state) const {
        const MotorSettings& motor = context.motor_settings;
        const glm::vec3 normal = context.to_world(state.normal);
        const std::optional<Ledge> ledge = detail::ledge_ahead(
            context,
            {.direction = -normal, .min_height = 0.0F, .max_height = top_height, .reach = reach});
        const std::optional<detail::Climb> climb =
            ledge ? detail::plan_climb(context, *ledge,
                                       (ledge->height + 2.0F * motor.radius) / speed, clips)
                  : climb_through_hatch(context, normal);
        if (climb) {
            state.climb = *climb;
            state.phase = Phase::getting_off_at_the_top;
        }
        return climb.has_value();
    }

    /// Makes a step for each `step_length` climbed, and moves the hands in turn.
    void use_rungs(AbilityContext& context, const Collider& trigger, float gap,
                   const glm::vec3& along, State& state) const {
        const MotorSettings& motor = context.motor_settings;
        const glm::vec3& up = context.motor.up;
        const glm::vec3 normal = context.to_world(state.normal);
        const glm::dvec3 rung =
            detail::translated(context.motor.position, -normal * (motor.radius + gap));
        const float cycle = state.cycle + glm::dot(context.locomotion.achieved, up) * state.last_dt;
        if (std::floor(cycle / step_length + 0.5F) !=
            std::floor(state.cycle / step_length + 0.5F)) {
            context.add_step({.point = rung,
                              .normal = context.to_carrier(normal),
                              .surface_normal = normal,
                              .collider = trigger});
        }
        const float period = 2.0F * step_length;
        state.cycle = cycle - period * std::floor(cycle / period);
        context.animator_progress = state.cycle / period;
        // Each hand stays on its rung for one step, and reaches up in the next.
        const float lead = step_length / 2.0F - std::abs(state.cycle - step_length);
        detail::place_hands(context,
                            detail::translated(rung, along * (motor.height - motor.radius) +
                                                         (up - along) * motor.radius),
                            -normal, 1.0F);
        context.left_hand = detail::translated(context.left_hand, along * lead);
        context.right_hand = detail::translated(context.right_hand, along * -lead);
    }

    void climb(AbilityContext& context, State& state) const {
        const MotorSettings& motor = context.motor_settings;
        const glm::vec3& up = context.motor.up;
        const glm::vec3 normal = context.to_world(state.normal);
        const Collider* trigger = trigger_of(context);
        const float stick = detail::clamped(-glm::dot(context.input.move, normal), -1.0F, 1.0F);
        const bool drops = stick < 0.0F &&
                           detail::is_on_one_way(context.input.one_way, context.motor) &&
                           is_on_rungs(context, up * -top_height);
        if (trigger == nullptr || (context.motor.grounded() && stick <= 0.0F && !drops)) {
            context.give_up(trigger == nullptr ? StopCause::gone : StopCause::finished);
            return;
        }
        context.input.drop_through = drops;
        if (state.last_dt > 0.0F && std::exchange(context.pressed.jump, false)) {
            context.set_velocity(normal * push_speed + up * push_rise_speed);
            context.wants_stop = true;
            state.cooldown = regrab_time;
            return;
        }
        if (stick > 0.0F && get_off_at_the_top(context, state)) {
            return;
        }
        const std::optional<Hit> wall = wall_along(context, -normal);
        state.wall = wall ? wall->collider.body : state.wall;
        const float gap = wall ? wall->distance : 0.0F;
        const glm::vec3 along = wall ? along_wall(wall->normal, up) : up;
        const float closer = gap > 3.0F * motor.skin
                                 ? detail::smaller(gap - 2.0F * motor.skin, speed * context.dt)
                                 : 0.0F;
        float rise = stick * speed * context.dt;
        // It waits at the end of a ladder that leads nowhere.
        const glm::vec3 at_wall = -normal * gap;
        rise = rise > 0.0F && is_on_rungs(context, at_wall) &&
                       !is_on_rungs(context, at_wall + along * rise)
                   ? 0.0F
                   : rise;
        context.take_over({along * rise - normal * closer, -normal, state.wall});
        context.animator_data = rise == 0.0F ? 0 : (rise > 0.0F ? 1 : -1);
        use_rungs(context, *trigger, gap, along, state);
        state.last_dt = context.dt;
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, Ladder& ladder) {
    field({"speed", "m/s", between(0.01, 100)}, ladder.speed);
    field({"reach", "m", between(0, 10)}, ladder.reach);
    field({"step_length", "m", between(0.01, 100)}, ladder.step_length);
    field({"top_height", "m", between(0.1, 100)}, ladder.top_height);
    field({"push_speed", "m/s", between(0, 100)}, ladder.push_speed);
    field({"push_rise_speed", "m/s", between(0, 100)}, ladder.push_rise_speed);
    field({"regrab_time", "s", between(0, 60)}, ladder.regrab_time);
    field({"clips"}, ladder.clips);
}

/// Its choices, as files spell them.
inline std::span<const std::string_view> names_of(Ladder::Phase /*phase*/) {
    static constexpr std::array<std::string_view, 3> names{"climbing", "getting_on_at_the_top",
                                                           "getting_off_at_the_top"};
    return names;
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, Ladder::State& state) {
    field({"climb"}, state.climb);
    field({"phase"}, state.phase);
    field({"normal", "", between(-1e4, 1e4)}, state.normal);
    field({"cycle", "m", between(-1e4, 1e4)}, state.cycle);
    field({"last_dt", "s", between(0, 1e4)}, state.last_dt);
    field({"cooldown", "s", between(0, 1e4)}, state.cooldown);
}

}  // namespace surefoot
