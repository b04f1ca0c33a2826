#pragma once

#include <surefoot/traversal/anchor.hpp>
#include <surefoot/traversal/detail/moves.hpp>
#include <surefoot/traversal/room.hpp>

namespace surefoot {

/// Plays one of the game's clips, warped so that it ends on an anchor: at a door, on a ledge,
/// behind a victim. Start it with `state.abilities.request_start<WarpedMove>({clip, {anchor}})`.
struct WarpedMove : detail::WholeBodyMove {
    /// Its key in files and paths.
    static constexpr std::string_view name = "warped_move";
    /// It may run ahead, in a prediction or a coast.
    static constexpr bool is_pure = true;

    /// When it starts and stops, and what the animator is told.
    AbilityOptions options{.animator_index = 14};
    /// The clips that it can play. Each needs root motion.
    MoveClips clips{};
    /// By how much the way to the anchor may be longer or shorter than the clip's own, in metres.
    float reach = 3.0F;

    /// What it is to do, and how far it has come.
    struct State {
        /// The name of one of `clips`.
        ClipId clip{};
        /// The anchor, and the time since the start.
        Warp warp{};
    };

    /// Refuses a clip without root motion, and an anchor that is gone, far away or has no room.
    bool can_start(AbilityContext& context, State& state) const {
        const MotorState& motor = context.motor;
        const MoveClip* clip = find(state.clip);
        const std::optional<WarpTarget> target = target_of(state.warp.anchor, context);
        if (clip == nullptr || clip->root.empty() || !target) {
            return context.refuse(target ? StopCause::no_root_motion : StopCause::gone);
        }
        const float animated = glm::length(root_at(clip->root, clip->duration).offset);
        if (!(std::abs(glm::distance(target->position, motor.position) - animated) <= reach)) {
            return context.refuse(StopCause::out_of_reach);
        }
        // On a slope the soles stand a little above the ground, which the anchor need not know.
        const float lift = motor.radius / 2.0F;
        state.warp.elapsed = 0.0F;
        return detail::fits_at(context.motor_settings,
                               detail::translated(target->position, motor.up * lift), motor.up,
                               motor.height - lift, context.wall_filter(), context.world) ||
               context.refuse(StopCause::no_room);
    }

    /// Follows the clip.
    void update(AbilityContext& context, State& state) const {
        const MoveClip* clip = find(state.clip);
        context.wants_stop = clip == nullptr ? !context.refuse(StopCause::no_root_motion)
                                             : !follow_warp(state.warp, *clip, context);
        context.silences_feet = context.silences_feet && !context.motor.grounded();
    }

    /// Ends at rest.
    static void on_stop(AbilityContext& context, State& state) {
        context.set_velocity(glm::vec3(0.0F));
        state = {};
    }

    /// Moves an anchor that is in the world.
    static void shift_origin(State& state, const glm::dvec3& offset) {
        surefoot::shift_origin(state.warp, offset);
    }

private:
    [[nodiscard]] const MoveClip* find(ClipId wanted) const {
        const auto found = std::find_if(clips.begin(), clips.end(),
                                        [&](const MoveClip& clip) { return clip.name == wanted; });
        return found != clips.end() ? &*found : nullptr;
    }
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, WarpedMove& move) {
    field({"clips"}, move.clips);
    field({"reach", "m", between(0, 1000)}, move.reach);
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, WarpedMove::State& state) {
    field({"clip"}, state.clip);
    field({"warp"}, state.warp);
}

}  // namespace surefoot
