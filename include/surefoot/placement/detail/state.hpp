#pragma once
// What placement remembers from frame to frame. Points and vectors are in body space, lengths in
// metres, times in seconds and angles in radians.

#include <surefoot/feet/feet_types.hpp>
#include <surefoot/placement/detail/profile.hpp>
#include <surefoot/placement/stride.hpp>

namespace surefoot::detail::placing {

/// A body that can move, and where it last was.
struct Carrier {
    BodyId id = BodyId::none;
    Transform transform{};
};

/// The ground that the body walks along, with stairs smoothed into a ramp.
struct GroundPath {
    /// It runs along the fall line on stairs, and elsewhere along `direction`.
    Profile profile{};
    /// The level normal of the last riser that was found, or zero.
    glm::vec3 riser_normal{0.0F};
    /// The way that the body goes, or last went.
    glm::vec3 direction{0.0F, 0.0F, 1.0F};
    bool is_on_stairs = false;
    /// The time since a ray was last cast.
    float age = 0.0F;
    /// The distance over which the ground is smoothed. On stairs it is one tread.
    float window = 0.0F;
    /// The smoothed ground under the hips, and its rise for each metre.
    float height = 0.0F;
    glm::vec3 gradient{0.0F};
    /// The rise for each metre ahead. It eases to 0 when the body stands.
    float slope = 0.0F;
    /// It eases from 0 on smooth ground to 1 near a riser.
    float stepped = 0.0F;
};

/// Where a foot stands or will land.
struct Foothold {
    /// The ground under the sole, and in a swing all the way from where the foot is.
    Profile ground{};
    /// The middle of the sole on the ground, and the sole's normal.
    glm::vec3 place{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};
    /// How far the foothold was moved to fit a tread, and how much of that was to avoid a drop.
    glm::vec3 shift{0.0F};
    glm::vec3 inwards{0.0F};
    /// Where its ray was cast, and how long ago.
    glm::vec3 probed{0.0F};
    float age = 0.0F;
    /// Half the sole's length along the profile.
    float half_sole = 0.0F;
    /// Without ground the foot stands on thin air, as high as the body's path.
    bool has_ground = false;
    /// The hit is in world space.
    Hit hit{};
    Carrier carrier{};
};

struct Swing {
    /// It runs from 0 at the lift to 1 at the landing.
    float progress = 0.0F;
    /// Placement times the swing, because the animation has the foot down.
    bool is_own = false;
    /// Placement also began it, to bring a standing foot back to its place.
    bool is_added = false;
    /// The foot has lifted before the animated one, and cannot land until that has lifted too.
    bool is_early = false;
    /// Where the foot was as it lifted, and where the warped animation had it.
    glm::vec3 from{0.0F};
    glm::vec3 home{0.0F};
};

/// A leg in the last frame, from which pops are measured. Ankles are measured from their hip.
struct LegHistory {
    glm::vec3 wanted{0.0F};
    glm::vec3 placed{0.0F};
    glm::vec3 animated{0.0F};
    glm::vec3 placed_velocity{0.0F};
    glm::vec3 animated_velocity{0.0F};
    /// The animated ankle's acceleration, and its greatest of late.
    glm::vec3 acceleration{0.0F};
    float peak_acceleration = 0.0F;
    float knee = 0.0F;
    float animated_knee = 0.0F;
};

/// A foot's last stride, for an animator without a gait.
struct LearntFoot {
    FootPhase phase{};
    /// The foot has landed in a stride: ever, and for this stance.
    bool has_landed = false;
    bool is_striding = false;
    /// Where its anchor last was.
    glm::vec3 anchor{0.0F};
    /// The time since its contact last changed.
    float elapsed = 0.0F;
    /// Its last swing's time, and how far it passed under the body in its last stance, or 0.
    float swing_time = 0.0F;
    float travel = 0.0F;
    /// How far it was behind its landing when it last lifted.
    float lifted_at = 0.0F;
    /// The integral over this stance of its distance from its landing.
    float travelled = 0.0F;
};

/// A move from the animated pose.
struct Correction {
    glm::vec3 offset{0.0F};
    glm::quat rotation = identity_rotation();
};

struct PlacedFoot {
    bool is_known = false;
    bool swings = false;
    /// The foot is in its stance, and has reached the ground.
    bool is_planted = false;
    /// It has lifted since its last footstep.
    bool owes_step = false;
    /// Its lock has given way, since the foot was too far from where it is animated.
    bool is_pulled = false;
    /// The time since it lifted or landed.
    float age = 0.0F;
    /// Its anchor, at the height of the ground that it would touch with no lift.
    glm::vec3 place{0.0F};
    /// The level offset from the warped animation to `place`.
    glm::vec3 offset{0.0F};
    /// The offset that the foot was meant to land with.
    glm::vec3 fitted{0.0F};
    glm::vec3 normal{0.0F, 1.0F, 0.0F};
    /// What is added to the foot's heading, anticlockwise, and to its pitch, heel up.
    float twist = 0.0F;
    float heel_lift = 0.0F;
    /// How far the leg fell short of the foot's place.
    float short_by = 0.0F;
    /// The lowest that the body may be for this knee to have room.
    float lowest_body = -no_limit;
    Correction correction{};
    LegHistory last{};
    LearntFoot learnt{};
    Foothold hold{};
    Swing swing{};
};

/// The stride of an animator without a gait.
struct LearntStride {
    Stride stride{};
    /// The smoothed velocities of the body, as its planted feet have it and as it is.
    glm::vec3 animated_velocity{0.0F};
    glm::vec3 velocity{0.0F};
    /// The time since the animation last had a foot up.
    float since_lift = long_ago;
};

struct PlacedBody {
    bool has_begun = false;
    /// The body is in the air, so the corrections are held while they fade.
    bool is_paused = false;
    std::uint32_t teleports = 0;
    /// Body space as it last was, in world space.
    glm::dvec3 position{0.0};
    glm::mat3 axes{1.0F};
    Carrier carrier{};
    /// The mean length of the legs when the body last stood. A leg of three bones changes in a
    /// stride.
    float leg_length = usual_leg;
    /// How far the whole pose is raised, and its upward speed in the world.
    float height = 0.0F;
    float climb = 0.0F;
    /// How far a camera is raised, which does not reach for the ground.
    float view_height = 0.0F;
    /// The gradient of the plane that a body with three or more legs lies along.
    glm::vec3 tilt{0.0F};
    /// The share of the corrections that is applied.
    float weight = 0.0F;
    /// The move of the whole model, about its origin.
    Correction correction{};
    /// The footstep of a landing that has had none from the feet. Its foot is -1 if there is none.
    Footstep added_step{};
    bool times_footsteps = true;
    LearntStride learnt{};
    GroundPath path{};
};

}  // namespace surefoot::detail::placing
