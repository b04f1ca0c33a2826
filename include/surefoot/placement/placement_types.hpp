#pragma once
// What foot placement is told, what it remembers and what it answers.

#include <surefoot/core/debug_draw.hpp>
#include <surefoot/core/function_ref.hpp>
#include <surefoot/placement/detail/state.hpp>

namespace surefoot {

/// What a controller and the feet tell placement for one frame.
struct PlacementInput {
    /// What `update_feet` was given: the body as it is drawn, its layers, its step height, and
    /// whether it has teleported or its pose is stale.
    FeetInput feet{};
    /// Which way the model stands and faces in its own space.
    ModelAxes model{};
    /// Each leg's contact, from 0 in the air to 1 on the ground, judged on the pose before
    /// placement. See `contact_weight`. They are not needed with a `stride`.
    std::span<const float> contacts{};
    /// Multiplies the settings' weight. 0 fades placement out.
    float weight = 1.0F;
    /// If set, it is given this frame's rays, footholds and targets.
    FunctionRef<void(const DebugLine&)> draw{};
    /// The stride of the gait whose advice the animator has followed. With none, the stride is
    /// learnt from the contacts.
    const Stride* stride = nullptr;
    /// The type of the footsteps that placement adds, as in a turn on the spot. Unset, it is that
    /// of the last footstep.
    ImpactId impact{};
    /// Whether `place_footsteps` may drop and add footsteps. If not, it only moves them.
    bool times_footsteps = true;
};

/// Where one foot should be, in model space, for any IK solver.
struct FootTarget {
    /// The ankle's position, which is within reach of the corrected hip.
    glm::vec3 position{0.0F};
    /// The rotation of the foot's joint.
    glm::quat rotation = detail::identity_rotation();
    /// At 0 the leg is left as it is, and at 1 the ankle is at the target.
    float weight = 0.0F;
    /// It is planted on ground that was found, and held there.
    bool is_locked = false;
    /// Its foothold is out of the leg's reach, so the target stops short of it.
    bool is_out_of_reach = false;
    /// It is in its stance, and has reached the ground. It may have lifted before the animation's.
    bool is_planted = false;
};

/// One frame's corrections, in model space. The whole body moves first: a point `p` of the animated
/// pose goes to `tilt * p + pelvis_offset`. Then the legs are solved for their targets.
template <std::size_t MaxFeet = 4>
struct Placement {
    /// The body's move, in metres. For a body that does not tilt, it is along up.
    glm::vec3 pelvis_offset{0.0F};
    /// The body's rotation about the model's origin. A body on two legs has none.
    glm::quat tilt = detail::identity_rotation();
    /// The metres along up from the body's position to its smoothed path, which climbs stairs as a
    /// ramp. Add it to a camera.
    float height_offset = 0.0F;
    /// The targets, in the order of the legs.
    FixedVector<FootTarget, MaxFeet> feet{};
    /// `bad_pose` for a leg that is not finite, `bad_input` for such a body or contact, and
    /// `overflow` for more legs than the state has room for. Those legs are left as they are.
    Faults faults{};
    /// With `bad_pose`, the joint that is at fault.
    JointId bad_joint = JointId::none;
};

/// Room for `MaxFeet` legs. A copy is a snapshot, and `{}` starts afresh.
template <std::size_t MaxFeet = 4>
struct PlacementState {
    /// The ground that was found, for the gait's next frame.
    GroundAhead ahead{};
    /// The ground around the body, the pelvis and the fade. Internal.
    detail::placing::PlacedBody body{};
    /// Each foot's lock, swing and foothold. Internal.
    std::array<detail::placing::PlacedFoot, MaxFeet> feet{};
};

}  // namespace surefoot
