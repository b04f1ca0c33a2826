#pragma once

#include <surefoot/traversal/anchor.hpp>
#include <surefoot/traversal/detail/moves.hpp>
#include <surefoot/traversal/room.hpp>

namespace surefoot {

/// Sits on a body or on another character. Get on with
/// `state.abilities.request_start<Ride>({seat})`, and off with `request_stop<Ride>()`, which is
/// refused where there is no room.
struct Ride : detail::WholeBodyMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "ride";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// The animator's `ability_phase`. Its `ability_data` is 1 where the way on or off is on the
    /// seat's left, and -1 where it is on the right.
    enum class Phase : std::uint8_t { getting_on, riding, getting_off };

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.animator_index = 15};
    /// How far the seat may be to get on, in metres.
    float reach = 3.0F;
    /// How far from the seat it gets off at least, in metres.
    float min_exit_distance = 0.9F;
    /// How far from the seat it looks for room, and how far below it, in metres.
    float max_exit_distance = 2.5F;
    /// The way on. Without root motion it is a straight line.
    MoveClip get_on{.duration = 0.6F};
    /// The way off.
    MoveClip get_off{.duration = 0.6F};

    /// What it rides, and how far it has come.
    struct State {
        /// Where the soles are while it rides.
        Anchor seat{};
        /// What it is doing.
        Phase phase = Phase::getting_on;
        /// The way on or off.
        Warp warp{};
        /// Which side of the seat that is on: 1 for the left, and -1 for the right.
        int side = 0;

        /// False for one that no tick could have made.
        [[nodiscard]] bool is_valid() const { return phase <= Phase::getting_off; }
    };

    /// Refuses a seat that is gone or far away.
    bool can_start(AbilityContext& context, State& state) const {
        const std::optional<WarpTarget> seat = target_of(state.seat, context);
        if (!seat || !(glm::distance(seat->position, context.motor.position) <= reach)) {
            return context.refuse(seat ? StopCause::out_of_reach : StopCause::gone);
        }
        state = {state.seat,
                 Phase::getting_on,
                 {state.seat},
                 side_of(*seat, context.motor.position, context)};
        return true;
    }

    /// Begins to get off where there is room. It stops by itself once it is there.
    bool can_stop(AbilityContext& context, State& state) const {
        const std::optional<Transform> frame = detail::frame_of(state.seat, context);
        const std::optional<WarpTarget> seat = target_of(state.seat, context);
        if (!frame || !seat || state.phase == Phase::getting_off) {
            return false;
        }
        const std::optional<glm::dvec3> exit = find_exit(context, state);
        if (!exit) {
            return context.refuse(StopCause::no_room);
        }
        state.phase = Phase::getting_off;
        state.side = side_of(*seat, *exit, context);
        state.warp = {state.seat};
        state.warp.anchor.position = to_local(*frame, *exit);
        return false;
    }

    /// Gets on, keeps to the seat, or gets off.
    void update(AbilityContext& context, State& state) const {
        if (const BodyId body = detail::body_of(state.seat, context); body != BodyId::none) {
            state.seat.body = state.warp.anchor.body = body;
        }
        context.input.passes_through = state.seat.body;
        if (state.phase == Phase::getting_on) {
            // It must be able to get there, but the seat itself may be where no capsule fits.
            const bool has_ended = !follow_warp(state.warp, get_on, context);
            const std::optional<WarpTarget> seat = target_of(state.seat, context);
            const bool is_near =
                context.cause == StopCause::blocked && is_beside(*seat, context, state);
            state.phase = has_ended && (is_near || context.cause == StopCause::finished)
                              ? Phase::riding
                              : state.phase;
            context.wants_stop = has_ended && state.phase != Phase::riding;
        }
        if (state.phase == Phase::riding) {
            sit(context, state);
        } else if (state.phase == Phase::getting_off) {
            get_down(context, state);
        }
        context.input.passes_through = context.wants_stop ? BodyId::none : state.seat.body;
        context.animator_phase = static_cast<int>(state.phase);
        context.animator_data = state.phase == Phase::riding ? 0 : state.side;
    }

    /// Goes on at the mount's speed. A rider who is thrown off is put where there is room.
    void on_stop(AbilityContext& context, State& state) const {
        const MotorState& motor = context.motor;
        const std::optional<Hit> under = detail::validated_sweep_hit(
            context.world,
            {{detail::translated(motor.position, motor.up * motor.radius), motor.up, 0.0F,
              motor.radius / 2.0F},
             -motor.up,
             motor.height},
            context.input.filter);
        // Another character has no top to come down on.
        if (!context.teleported &&
            ((under && under->collider.is_character) || !fits(context, context.wall_filter()))) {
            context.input.place = find_exit(context, state);
        }
        glm::vec3 velocity(0.0F);
        if (state.seat.is_on_partner && state.phase == Phase::riding) {
            velocity = context.locomotion.achieved;
            // A deck that goes along will carry it, so that part of the speed is not its own.
            if (under && under->collider.kind != BodyKind::static_body && !context.input.place) {
                velocity +=
                    context.carry_velocity - detail::velocity_at(context.world.world(), *under);
                context.hold(under->collider.body);
            }
        }
        context.set_velocity(velocity);
        state = {};
    }

    /// Moves a seat that is in the world.
    static void shift_origin(State& state, const glm::dvec3& offset) {
        if (state.seat.body == BodyId::none && !state.seat.is_on_partner) {
            state.seat.position += offset;
            surefoot::shift_origin(state.warp, offset);
        }
    }

private:
    static int side_of(const WarpTarget& seat, const glm::dvec3& point,
                       const AbilityContext& context) {
        const glm::vec3 left = glm::cross(context.motor.up, seat.forward);
        return glm::dot(detail::offset_to(point, seat.position), left) >= 0.0F ? 1 : -1;
    }

    static bool fits(const AbilityContext& context, const Filter& filter) {
        const MotorState& motor = context.motor;
        return detail::fits_at(context.motor_settings, motor.position, motor.up, motor.height,
                               filter, context.world);
    }

    /// Calls `ask` with a filter for all that is in the rider's way, but the mount.
    template <class Ask>
    static bool among_walls(const AbilityContext& context, const State& state, Ask ask) {
        Filter walls = context.wall_filter();
        walls.predicate = [&](const Collider& one) {
            return one.body != state.seat.body && context.wall_filter().accepts(one);
        };
        return ask(walls);
    }

    /// True when no wall crosses the way of the rider's middle.
    static bool is_open(const glm::vec3& way, const AbilityContext& context, const State& state) {
        const MotorState& motor = context.motor;
        const Ray ray{detail::translated(motor.position, motor.up * (motor.height / 2.0F)),
                      detail::normalize_or(way, motor.up), glm::length(way)};
        return among_walls(context, state, [&](const Filter& walls) {
            return !context.world.cast_ray(ray, walls);
        });
    }

    /// True within a step of the seat, with no wall between.
    static bool is_beside(const WarpTarget& seat, const AbilityContext& context,
                          const State& state) {
        const MotorState& motor = context.motor;
        const glm::vec3 way = detail::offset_to(seat.position, motor.position);
        return detail::is_within(detail::project_on_plane(way, motor.up), motor.radius) &&
               detail::is_within(way, motor.height / 2.0F) && is_open(way, context, state);
    }

    /// A mount may move on to where the exit is not free, so the rider collides wherever it fits.
    /// Where it does not, as under a low roof, a wall in its way sends it back to the seat.
    void get_down(AbilityContext& context, State& state) const {
        context.wants_stop = !follow_warp(state.warp, get_off, context);
        context.input.collides =
            context.wants_stop ||
            among_walls(context, state, [&](const Filter& walls) { return fits(context, walls); });
        if (!context.input.collides && !is_open(*context.input.displacement, context, state)) {
            state.phase = Phase::riding;
            sit(context, state);
        }
    }

    static void sit(AbilityContext& context, State& state) {
        const std::optional<WarpTarget> seat = target_of(state.seat, context);
        if (!seat || context.teleported) {
            context.give_up(seat ? StopCause::interrupted : StopCause::gone);
            return;
        }
        state.warp = {};
        context.take_over({detail::offset_to(seat->position, context.motor.position), seat->forward,
                           state.seat.is_on_partner ? BodyId::none : state.seat.body});
        context.input.turns_at_once = true;
        context.input.collides = false;
        context.input.move = glm::vec3(0.0F);
    }

    [[nodiscard]] std::optional<glm::dvec3> find_exit(const AbilityContext& context,
                                                      const State& state) const {
        const MotorState& motor = context.motor;
        return find_room(
            context.motor_settings,
            {.from = detail::translated(motor.position, motor.up * (motor.height / 2.0F)),
             .up = motor.up,
             .side = glm::cross(motor.up, motor.forward),
             .min_distance = min_exit_distance,
             .max_distance = max_exit_distance,
             .seen_through = state.seat.body,
             .filter = context.input.filter,
             .water = context.layers.water},
            context.world);
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, Ride& ride) {
    field({"reach", "m", between(0, 1000)}, ride.reach);
    field({"min_exit_distance", "m", between(0, 1000)}, ride.min_exit_distance);
    field({"max_exit_distance", "m", between(0, 1000)}, ride.max_exit_distance);
    field({"get_on"}, ride.get_on);
    field({"get_off"}, ride.get_off);
}

/// Refuses distances that are the wrong way round.
inline void review(Review& report, const Ride& ride) {
    if (ride.min_exit_distance > ride.max_exit_distance) {
        report.error("max_exit_distance", "must be at least min_exit_distance");
    }
}

/// Its choices, as files spell them.
inline std::span<const std::string_view> names_of(Ride::Phase /*phase*/) {
    static constexpr std::array<std::string_view, 3> names{"getting_on", "riding", "getting_off"};
    return names;
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, Ride::State& state) {
    field({"seat"}, state.seat);
    field({"phase"}, state.phase);
    field({"warp"}, state.warp);
    field({"side", "", between(-1, 1)}, state.side);
}

}  // namespace surefoot
