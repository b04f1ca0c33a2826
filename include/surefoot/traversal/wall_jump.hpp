#pragma once

#include <surefoot/traversal/detail/moves.hpp>

namespace surefoot {

/// Jumps off a wall that is touched in the air, and after that only off one that faces the last.
/// Pressing into a wall slows a fall.
struct WallJump {
    /// Its key in files and paths.
    static constexpr std::string_view name = "wall_jump";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.start = Switching::automatic, .animator_index = 12};
    /// Its height, as a multiple of Jump's.
    float height_scale = 1.0F;
    /// Away from the wall, in m/s.
    float push_speed = 4.0F;
    /// How long it lasts, in seconds. The stick does not steer meanwhile.
    float duration = 0.2F;
    /// The fastest fall while pressing into a wall, in m/s.
    float slide_speed = 2.0F;

    /// What it remembers from tick to tick.
    struct State {
        /// Out of the wall that it last jumped off in this flight, or zero.
        glm::vec3 last_normal{0.0F};
        /// Seconds of the jump that are left.
        float time_left = 0.0F;
        /// A wall slows its fall. It is not active meanwhile, so an animator reads this.
        bool sliding = false;
    };

    /// Slows a fall along a wall.
    void update_inactive(AbilityContext& context, State& state) const {
        state.sliding = false;
        if (detail::is_supported(context)) {
            state.last_normal = detail::ends_flight(context) ? glm::vec3(0.0F) : state.last_normal;
            return;
        }
        context.moves_character = true;  // so that StopMovement lets it reach the wall
        const glm::vec3& up = context.motor.up;
        const float fall_speed = -glm::dot(context.velocity(), up);
        const float gravity = context.locomotion_settings.gravity;
        if (fall_speed <= 0.0F || context.is_taken()) {
            return;
        }
        constexpr float pressing_cosine = -0.5F;  // the stick is within 60 degrees of head-on
        const glm::vec3 stick = detail::stick_direction(context);
        state.sliding = find_wall(context, [&](const glm::vec3& normal) {
                            return glm::dot(stick, normal) < pressing_cosine;
                        }).has_value();
        if (state.sliding && fall_speed + gravity * context.dt > slide_speed) {
            context.set_velocity(context.velocity() + up * (fall_speed - slide_speed));
            context.input.gravity_scale = 0.0F;
        }
    }

    /// On a press in the air, against a new wall.
    static bool can_start(AbilityContext& context, const State& state) {
        return (context.pressed.jump || context.requested) && !detail::is_supported(context) &&
               !context.is_taken() && find_new_wall(context, state);
    }

    /// Kicks off the wall, and keeps the speed along it.
    void on_start(AbilityContext& context, State& state) const {
        const std::optional<Hit> wall = find_new_wall(context, state);
        const glm::vec3& up = context.motor.up;
        const glm::vec3 normal = detail::normalize_on_plane(wall.value_or(Hit{}).normal, up);
        const glm::vec3 along =
            detail::project_on_plane(detail::project_on_plane(context.velocity(), up), normal);
        context.set_velocity(along + normal * push_speed);
        context.input.launch_speed = detail::launch_speed_of(context, height_scale);
        context.input.gravity_scale = 1.0F;  // the slide, or Jump, may have changed it
        context.pressed.jump = false;
        state = {.last_normal = normal, .time_left = duration};
    }

    /// Keeps the stick from undoing the push.
    void update(AbilityContext& context, State& state) const {
        if (!context.input.velocity) {  // it is set in the tick of the kick
            context.wants_stop = state.time_left == 0.0F || detail::is_supported(context) ||
                                 find_new_wall(context, state);
        }
        detail::count_down(state.time_left, context.dt);
        context.input.move = context.wants_stop ? context.input.move : glm::vec3(0.0F);
        context.input.face = state.last_normal;
        context.animator_progress = 1.0F - state.time_left / duration;
    }

    /// It takes over from Jump.
    static Ruling stops(const AbilityInfo& active) {
        return active.id == ability_id<Jump> ? Ruling::yes : Ruling::by_order;
    }

private:
    /// The nearest wall among the last tick's contacts whose normal `suits`.
    static std::optional<Hit> find_wall(const AbilityContext& context,
                                        FunctionRef<bool(const glm::vec3&)> suits) {
        constexpr float max_wall_cosine = 0.3F;  // with up: it leans by 17 degrees at most
        std::optional<Hit> nearest;
        const Filter filter = detail::scenery_filter(context);
        for (const Hit& hit : context.contacts()) {
            if (std::abs(glm::dot(hit.normal, context.motor.up)) < max_wall_cosine &&
                hit.distance < context.motor_settings.radius / 2.0F && suits(hit.normal) &&
                filter.accepts(hit.collider) && (!nearest || hit.distance < nearest->distance)) {
                nearest = hit;
            }
        }
        return nearest;
    }

    /// False for the side of a rib or a pilaster, which is narrower than the capsule's radius.
    static bool is_wide(const AbilityContext& context, const glm::vec3& normal) {
        const MotorState& motor = context.motor;
        const glm::vec3 out = detail::normalize_on_plane(normal, motor.up);
        const glm::vec3 aside = glm::cross(motor.up, out) * (motor.radius / 2.0F);
        const auto meets = [&](const glm::vec3& offset) {
            const glm::vec3 middle = motor.up * (motor.height / 2.0F);
            const Ray ray{detail::translated(motor.position, middle + offset), -out,
                          3.0F * motor.radius};
            return context.world.cast_ray(ray, detail::scenery_filter(context)).has_value();
        };
        return meets(aside) && meets(-aside);
    }

    /// Only a wall that faces the last one counts. Ribs, corners and curves then give no height.
    static std::optional<Hit> find_new_wall(const AbilityContext& context, const State& state) {
        constexpr float facing_cosine = -0.7F;  // within 45 degrees of facing it
        return find_wall(context, [&](const glm::vec3& normal) {
            return detail::is_zero(state.last_normal) ||
                   (glm::dot(normal, state.last_normal) < facing_cosine &&
                    is_wide(context, normal));
        });
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, WallJump& jump) {
    field({"height_scale", "", between(0, 100)}, jump.height_scale);
    field({"push_speed", "m/s", between(0, 100)}, jump.push_speed);
    field({"duration", "s", between(0.01, 60)}, jump.duration);
    field({"slide_speed", "m/s", between(0, 1000)}, jump.slide_speed);
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, WallJump::State& state) {
    field({"last_normal", "", between(-1e4, 1e4)}, state.last_normal);
    field({"time_left", "s", between(0, 1e4)}, state.time_left);
}

}  // namespace surefoot
