#pragma once
// Puts a character's feet on the ground. It runs once a frame, after the animator and the feet.
//
//     the ground on the body's path -> the stride, warped -> each foot: stance or swing
//                                          -> the pelvis -> each leg's budget -> targets

#include <surefoot/core/compiled.hpp>
#include <surefoot/physics/any_world.hpp>
#include <surefoot/placement/detail/animated_leg.hpp>
#include <surefoot/placement/placement_settings.hpp>
#include <surefoot/placement/placement_types.hpp>

namespace surefoot {
namespace detail::placing {

/// One call places no more legs than this.
inline constexpr std::size_t most_legs = 128;

/// The arguments of `place_feet`, with the pose read and no templates left.
struct PlacementJob {
    const PlacementSettings& settings;
    const PlacementInput& input;
    const ModelSpace& model;
    std::span<const AnimatedLeg> legs;
    GroundAhead& ahead;
    PlacedBody& body;
    std::span<PlacedFoot> feet;
    std::span<FootTarget> targets;
    std::span<const PlayingClip> clips;
};

/// Fills in the job's targets, and returns the move of the whole model.
SUREFOOT_API Correction place_legs(const PlacementJob& job, const AnyWorld& world, float dt,
                                   Faults& faults);

SUREFOOT_API void move_footsteps(PlacedBody& body, std::span<PlacedFoot> feet, FootEvents& events);

template <class T>
concept PlaceableCharacter = requires(T& character) {
    { character.settings().placement } -> std::convertible_to<PlacementSettings>;
    { character.feet_input() } -> std::convertible_to<FeetInput>;
    contact_weight(character.feet, 0);
};

}  // namespace detail::placing

/// Advances placement by `dt` seconds, and returns this frame's corrections. `pose` is the animated
/// one, never a placed one. It allocates nothing.
template <std::size_t MaxFeet, PoseWithRotations Pose, RayCaster World>
Placement<MaxFeet> place_feet(const PlacementSettings& settings, PlacementState<MaxFeet>& state,
                              std::span<const Leg> legs, const PlacementInput& input,
                              const Pose& pose, const World& world, float dt) {
    using namespace detail::placing;
    static_assert(MaxFeet <= most_legs);
    Placement<MaxFeet> out;
    out.feet.resize(legs.size());
    out.faults.overflow = legs.size() > MaxFeet;
    const ModelSpace model(input.model);
    FixedVector<AnimatedLeg, MaxFeet> animated;
    for (const Leg& leg : legs.first(out.feet.size())) {
        animated.push_back(leg.bones.size() >= 2 ? animated_leg(leg, pose, model) : AnimatedLeg{});
        if (leg.bones.size() >= 2 && !animated.back().is_valid && !input.feet.pose_is_stale) {
            out.faults.bad_pose = true;
            out.bad_joint = joint_at_fault(leg, pose);
        }
    }
    const auto place = [&](std::span<const PlayingClip> clips) {
        const Correction whole = place_legs({settings, input, model, animated, state.ahead,
                                             state.body, state.feet, out.feet, clips},
                                            AnyWorld(world), dt, out.faults);
        out.pelvis_offset = whole.offset;
        out.tilt = whole.rotation;
    };
    if constexpr (PoseWithClips<Pose>) {
        place(pose.playing_clips());
    } else {
        place({});
    }
    out.height_offset =
        settings.smoothing_distance > 0.0F ? state.body.view_height * state.body.weight : 0.0F;
    return out;
}

/// Places the feet of a Character, after its `update_feet`. Without a stride they must be in the
/// contact or baked mode. It uses the character's `placement` settings, with its states. Set
/// `input.feet` to what `update_feet` was given; the model's axes, the contacts and the footsteps'
/// type are filled in.
template <detail::placing::PlaceableCharacter Character, std::size_t MaxFeet,
          PoseWithRotations Pose, RayCaster World>
Placement<MaxFeet> place_feet(Character& character, PlacementState<MaxFeet>& state,
                              std::span<const Leg> legs, PlacementInput input, const Pose& pose,
                              const World& world, float dt) {
    std::array<float, MaxFeet> contacts{};
    for (std::size_t i = 0; i < MaxFeet; ++i) {
        contacts[i] = contact_weight(character.feet, i);
    }
    input.contacts = contacts;
    input.model = character.settings().feet.model;
    input.impact = character.settings().feet.impact;
    const FootMode mode = character.settings().feet.mode;
    input.times_footsteps = input.times_footsteps && mode != FootMode::none &&
                            mode != FootMode::fixed_interval && mode != FootMode::camera_bob;
    return place_feet(character.settings().placement, state, legs, input, pose, world, dt);
}

/// Places the feet of a Character, with its body where its last tick left it.
template <detail::placing::PlaceableCharacter Character, std::size_t MaxFeet,
          PoseWithRotations Pose, RayCaster World>
Placement<MaxFeet> place_feet(Character& character, PlacementState<MaxFeet>& state,
                              std::span<const Leg> legs, const Pose& pose, const World& world,
                              float dt) {
    return place_feet(character, state, legs, PlacementInput{character.feet_input()}, pose, world,
                      dt);
}

/// Gives each landing of a placed foot one footstep, where the foot was placed. It moves those of
/// the feet there, drops one whose foot has not landed, and adds any that is missing. Call it once
/// after each `place_feet`, and before the footsteps are played.
template <std::size_t MaxFeet>
void place_footsteps(PlacementState<MaxFeet>& state, FootEvents& events) {
    detail::placing::move_footsteps(state.body, state.feet, events);
}

/// Adds `offset` to every position, as the engine did.
template <std::size_t MaxFeet>
void shift_origin(PlacementState<MaxFeet>& state, const glm::dvec3& offset) {
    state.body.position += offset;
    state.body.carrier.transform.position += offset;
    for (detail::placing::PlacedFoot& foot : state.feet) {
        foot.hold.carrier.transform.position += offset;
    }
}

}  // namespace surefoot

#if SUREFOOT_DEFINITIONS
#include <surefoot/placement/place_feet.inl>
#endif
