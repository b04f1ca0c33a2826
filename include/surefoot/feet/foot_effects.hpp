#pragma once
// Decides when a foot steps, finds the ground beneath it, and reports a footstep. Works with any
// controller. To replace the ground query, pass a ray caster of your own.

#include <surefoot/feet/detail/baked.hpp>
#include <surefoot/feet/detail/body_step.hpp>
#include <surefoot/feet/detail/camera_bob.hpp>
#include <surefoot/feet/detail/contact.hpp>
#include <surefoot/feet/detail/distance.hpp>
#include <surefoot/feet/detail/fixed_interval.hpp>
#include <surefoot/feet/detail/trigger.hpp>

namespace surefoot {
namespace detail {

/// Forgets what depends on the mode or on last frame's pose.
inline void start_afresh(Stepper& stepper) {
    stepper.gait.phase = 0.0F;
    stepper.gait.bob_trend = 0;
    stepper.gait.stride.flown_for = 0.0F;
    stepper.gait.stride.playback = {};
    for (FootState& foot : stepper.feet) {
        foot = {};
    }
}

inline void advance_clocks(Stepper& stepper) {
    GaitState& gait = stepper.gait;
    gait.time += static_cast<double>(stepper.dt);
    for (float* clock :
         {&gait.walked_for, &gait.since_step, &gait.since_teleport, &gait.since_landing}) {
        *clock = smaller(*clock + stepper.dt, 60.0F);
    }
    const Body& body = stepper.input.body;
    gait.walked_for = body.moving ? gait.walked_for : 0.0F;
    StrideState& stride = gait.stride;
    stride.grounded_for = body.grounded ? smaller(stride.grounded_for + stepper.dt, 60.0F) : 0.0F;
    const float travel = stepper.is_walking() ? glm::length(body.velocity) * stepper.dt : 0.0F;
    stride.travelled = smaller(stride.travelled + travel, 1e3F);
}

inline void follow_controller(Stepper& stepper) {
    GaitState& gait = stepper.gait;
    const FeetInput& input = stepper.input;
    const bool teleported = gait.has_begun && gait.teleports != input.teleports;
    if (teleported || gait.mode != stepper.settings.mode) {
        start_afresh(stepper);
        gait.since_teleport = teleported ? 0.0F : gait.since_teleport;
    }
    if (gait.has_begun && input.landings > gait.landings) {
        stepper.land({.speed = input.landing_speed});
    }
    gait.mode = stepper.settings.mode;
    gait.teleports = input.teleports;
    gait.landings = input.landings;
    gait.has_begun = true;
}

inline void remember_pose(Stepper& stepper) {
    stepper.gait.stride.last_position = stepper.input.body.position;
    stepper.gait.stride.last_forward = stepper.input.body.forward;
    for (std::size_t i = 0; i < stepper.foot_count(); ++i) {
        FootState& foot = stepper.feet[i];
        const std::optional<glm::vec3> position =
            stepper.input.pose_is_stale ? std::nullopt : stepper.position_of(stepper.joint_of(i));
        if (position && !foot.is_known) {
            foot.sampled_height = stepper.height_in_model(*position);
        }
        foot.descent = position && foot.is_known ? stepper.descent_to(*position, foot) : 0.0F;
        foot.position = position.value_or(foot.position);
        foot.is_known = position.has_value();
    }
}

inline Faults update_feet_with(Stepper stepper, float dt) {
    Faults& faults = stepper.faults;
    stepper.dt =
        validated_time_step(validated_time_step(dt, faults) * stepper.input.time_scale, faults);
    faults.bad_input = !stepper.body_is_sound();
    faults.overflow = stepper.settings.feet.size() > stepper.feet.size();
    if (stepper.dt == 0.0F || faults.bad_input) {
        return faults;
    }
    advance_clocks(stepper);
    follow_controller(stepper);
    if (stepper.gait.stride.follows_distance && !stepper.input.pose_is_stale) {
        stepper.gait.last_joint = JointId::none;  // the pose may resume on either foot
    }
    const FootMode mode = stepper.settings.mode;
    if (mode == FootMode::fixed_interval) {
        detect_interval_steps(stepper);
    } else if (stepper.input.pose_is_stale) {
        start_afresh(stepper);
        detect_distance_steps(stepper);
    } else if (mode == FootMode::contact) {
        detect_contacts(stepper);
    } else if (mode == FootMode::baked) {
        detect_baked_steps(stepper);
    } else if (mode == FootMode::body_step) {
        detect_body_steps(stepper);
    } else if (mode == FootMode::trigger) {
        detect_trigger_steps(stepper);
    } else if (mode == FootMode::camera_bob) {
        detect_bob_steps(stepper);
    }
    remember_pose(stepper);
    return faults;
}

/// A step that the caller asks for. `index` is -1 for a joint that is no listed foot's.
inline StepOutcome call_step(Stepper& stepper, int index, JointId joint, bool mirrored,
                             bool filtered) {
    const std::optional<Footfall> fall =
        stepper.body_is_sound() ? stepper.footfall_of(index, joint, mirrored) : std::nullopt;
    if (!fall) {
        return stepper.refuse(index, StepOutcome::bad_pose);
    }
    return filtered ? trigger_step(stepper, *fall) : stepper.step(*fall);
}

inline int index_of_foot(Stepper& stepper, JointId joint) {
    int index = static_cast<int>(stepper.settings.feet.size()) - 1;
    while (index >= 0 && stepper.joint_of(static_cast<std::size_t>(index)) != joint) {
        --index;
    }
    return index;
}

}  // namespace detail

/// Call once a frame, after the animator has posed the character.
template <std::size_t MaxFeet, PoseSource PoseType, RayCaster World>
Faults update_feet(const FeetSettings& settings, FeetState<MaxFeet>& state, const FeetInput& input,
                   const PoseType& pose, const World& world, float dt, FootEvents& events) {
    return detail::update_feet_with(
        {settings, state.gait, state.feet, input, detail::erase_pose(pose), world, events}, dt);
}

/// For animation events: steps the listed foot now, in any mode and without the trigger filters.
/// It has `stepped` when ground is found, whether or not an effect is mapped.
template <std::size_t MaxFeet, PoseSource PoseType, RayCaster World>
StepOutcome foot_step(const FeetSettings& settings, FeetState<MaxFeet>& state,
                      const FeetInput& input, const PoseType& pose, const World& world,
                      std::size_t foot, FootEvents& events) {
    detail::Stepper stepper{settings, state.gait, state.feet, input, detail::erase_pose(pose),
                            world,    events};
    if (foot >= settings.feet.size()) {
        return stepper.refuse(-1, StepOutcome::no_such_foot);
    }
    return detail::call_step(stepper, static_cast<int>(foot), stepper.joint_of(foot),
                             settings.feet[foot].mirrored, false);
}

/// Steps any joint, listed as a foot or not, unless a trigger filter refuses.
template <std::size_t MaxFeet, PoseSource PoseType, RayCaster World>
StepOutcome trigger_foot_step(const FeetSettings& settings, FeetState<MaxFeet>& state,
                              const FeetInput& input, const PoseType& pose, const World& world,
                              JointId joint, bool mirrored, FootEvents& events) {
    detail::Stepper stepper{settings, state.gait, state.feet, input, detail::erase_pose(pose),
                            world,    events};
    return detail::call_step(stepper, detail::index_of_foot(stepper, joint), joint, mirrored, true);
}

/// What an engine's trigger volume reports.
struct FootEntered {
    JointId joint = JointId::none;
    bool mirrored = false;
    /// Of what it entered.
    Layer layer{};
};

/// For the trigger mode: `trigger_foot_step`, unless the layer cannot be stepped on.
template <std::size_t MaxFeet, PoseSource PoseType, RayCaster World>
StepOutcome foot_entered(const FeetSettings& settings, FeetState<MaxFeet>& state,
                         const FeetInput& input, const PoseType& pose, const World& world,
                         const FootEntered& entered, FootEvents& events) {
    if (settings.mode != FootMode::trigger || !input.layers.contains(entered.layer)) {
        const StepOutcome why =
            settings.mode != FootMode::trigger ? StepOutcome::wrong_mode : StepOutcome::wrong_layer;
        events.refused.push_back({-1, why});
        return why;
    }
    return trigger_foot_step(settings, state, input, pose, world, entered.joint, entered.mirrored,
                             events);
}

/// Gives a deferred footstep the answer to its ray. Nothing if that found no ground.
inline std::optional<Footstep> complete_footstep(Footstep step, std::optional<Hit> hit) {
    if (!hit || hit->began_in_overlap ||
        !detail::validate_hit(*hit, step.ray.origin, step.ray.length + 0.1F)) {
        return std::nullopt;
    }
    step.impact.hit = *hit;
    return step;
}

}  // namespace surefoot
