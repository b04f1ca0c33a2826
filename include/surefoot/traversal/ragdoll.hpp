#pragma once

#include <surefoot/abilities/crouch.hpp>
#include <surefoot/traversal/detail/moves.hpp>
#include <surefoot/traversal/detail/water.hpp>
#include <surefoot/traversal/move_clip.hpp>
#include <surefoot/traversal/room.hpp>

namespace surefoot {

/// Hands the body over to the engine's ragdoll, and follows its pelvis, which the game gives in
/// each tick's input. Once that lies still, or on request, it gets up at the nearest place with
/// room. Start it with `state.abilities.request_start<Ragdoll>()`.
struct Ragdoll : detail::WholeBodyMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "ragdoll";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;
    /// A knock is reported, for the game to give to its ragdoll.
    static constexpr bool takes_knocks = true;

    /// The animator's `ability_phase`. In `getting_up`, its `ability_data` is 1 for face up, and 0
    /// for face down.
    enum class Phase : std::uint8_t { limp, getting_up };

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.animator_index = 16};
    /// The pelvis lies still below this speed, in m/s.
    float rest_speed = 0.2F;
    /// How long it lies still before it gets up, in seconds. With 0 it waits for a request.
    float rest_time = 0.7F;
    /// How far from the pelvis it looks for room, in metres.
    float reach = 2.0F;
    /// The way up from lying on the back. Only the name and the length count.
    MoveClip face_up{};
    /// The way up from lying on the belly.
    MoveClip face_down{};

    /// What it remembers from tick to tick.
    struct State {
        /// What it is doing.
        Phase phase = Phase::limp;
        /// It gets up from its back.
        bool is_face_up = false;
        /// Seconds for which it has lain still, or has been getting up.
        float elapsed = 0.0F;
        /// Seconds for which the game has given no ragdoll.
        float unseen_for = 0.0F;

        /// False for one that no tick could have made.
        [[nodiscard]] bool is_valid() const { return phase <= Phase::getting_up; }
    };

    /// Gets up where there is room. It stops by itself once it stands. Afloat, it stops at once.
    bool can_stop(AbilityContext& context, State& state) const {
        return state.phase == Phase::limp && !get_up(context, state) &&
               (floats(context) || context.refuse(StopCause::no_room));
    }

    /// Follows the pelvis, or gets up.
    void update(AbilityContext& context, State& state) const {
        if (state.phase == Phase::limp) {
            follow(context, state);
        }
        if (state.phase == Phase::getting_up) {
            const MoveClip& clip = state.is_face_up ? face_up : face_down;
            context.wants_stop = state.elapsed >= clip.duration - detail::timer_slack;
            state.elapsed += context.dt;
            context.input.move = glm::vec3(0.0F);
            context.input.face = context.input.turns_at_once ? context.input.face : glm::vec3(0.0F);
            context.silences_feet = true;
            context.animator_clip = clip.name;
            context.animator_data = state.is_face_up ? 1 : 0;
            context.animator_progress = state.elapsed / clip.duration;
        }
        context.animator_phase = static_cast<int>(state.phase);
    }

    /// One that is stopped while it is limp is put where there is room.
    void on_stop(AbilityContext& context, State& state) const {
        if (state.phase == Phase::limp && !context.teleported && !get_up(context, state)) {
            context.input.place = room_in_the_air(context);
            context.set_velocity(context.ragdoll != nullptr ? context.ragdoll->velocity
                                                            : context.locomotion.achieved);
        }
        state = {};
    }

private:
    void follow(AbilityContext& context, State& state) const {
        constexpr float patience = 0.25F;  // s, for the game to make its ragdoll
        const MotorState& motor = context.motor;
        const RagdollPose* pose = context.ragdoll;
        state.unseen_for = pose == nullptr ? state.unseen_for + context.dt : 0.0F;
        if (state.unseen_for > patience) {
            context.give_up(StopCause::gone);
            return;
        }
        const bool is_still = pose != nullptr && detail::is_within(pose->velocity, rest_speed);
        state.elapsed = is_still ? state.elapsed + context.dt : 0.0F;
        if (rest_time > 0.0F && state.elapsed >= rest_time) {
            state.elapsed = 0.0F;  // so that one with no room does not search in every tick
            if (get_up(context, state)) {
                return;
            }
            context.wants_stop = floats(context);
        }
        const glm::vec3 way = pose != nullptr ? detail::offset_to(pose->pelvis, motor.position) -
                                                    motor.up * motor.radius
                                              : glm::vec3(0.0F);
        if (!context.wants_stop) {
            context.take_over({way, motor.forward});
            context.input.collides = false;
        }
        context.input.move = glm::vec3(0.0F);
    }

    static bool floats(const AbilityContext& context) {
        const MotorState& motor = context.motor;
        return detail::is_in_volume(context, context.layers.water, motor.up * motor.radius,
                                    motor.radius);
    }

    /// With no ground in reach, the capsule hangs as far below the pelvis as it must to fit.
    static std::optional<glm::dvec3> room_in_the_air(const AbilityContext& context) {
        const MotorState& motor = context.motor;
        for (const float share : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
            const float drop = share * (motor.height - motor.radius);
            const glm::dvec3 soles = detail::translated(motor.position, motor.up * -drop);
            if (detail::fits_at(context.motor_settings, soles, motor.up, motor.height,
                                context.wall_filter(), context.world)) {
                return soles;
            }
        }
        return std::nullopt;
    }

    /// Stands the capsule at the nearest place with room, facing as one who rises from there would.
    bool get_up(AbilityContext& context, State& state) const {
        const MotorState& motor = context.motor;
        const RagdollPose pose =
            context.ragdoll != nullptr
                ? *context.ragdoll
                : RagdollPose{detail::translated(motor.position, motor.up * motor.radius),
                              {},
                              motor.forward,
                              -motor.up};
        RoomQuery query{.from = pose.pelvis,
                        .up = motor.up,
                        .side = pose.spine,
                        .max_distance = reach,
                        .filter = context.input.filter};
        std::optional<glm::dvec3> soles = find_room(context.motor_settings, query, context.world);
        if (const auto* crouch = context.settings_of<Crouch>(); !soles && crouch != nullptr) {
            query.height = crouch->height;
            soles = find_room(context.motor_settings, query, context.world);
        }
        if (soles) {
            context.input.height = query.height > 0.0F ? query.height : context.input.height;
            context.set_velocity(glm::vec3(0.0F));
            state = {Phase::getting_up, glm::dot(pose.front, motor.up) > 0.0F};
            context.input.place = soles;
            context.input.face =
                detail::normalize_on_plane(state.is_face_up ? -pose.spine : pose.spine, motor.up);
            context.input.turns_at_once = true;
        }
        return soles.has_value();
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, Ragdoll& ragdoll) {
    field({"rest_speed", "m/s", between(0, 1000)}, ragdoll.rest_speed);
    field({"rest_time", "s", between(0, 3600)}, ragdoll.rest_time);
    field({"reach", "m", between(0, 1000)}, ragdoll.reach);
    field({"face_up"}, ragdoll.face_up);
    field({"face_down"}, ragdoll.face_down);
}

/// Its choices, as files spell them.
inline std::span<const std::string_view> names_of(Ragdoll::Phase /*phase*/) {
    static constexpr std::array<std::string_view, 2> names{"limp", "getting_up"};
    return names;
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, Ragdoll::State& state) {
    field({"phase"}, state.phase);
    field({"is_face_up"}, state.is_face_up);
    field({"elapsed", "s", between(0, 1e4)}, state.elapsed);
}

}  // namespace surefoot
