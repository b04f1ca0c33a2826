#pragma once
// What the feet are told, what they remember and what they report.

#include <surefoot/feet/feet_settings.hpp>
#include <surefoot/steps/contact_detector.hpp>

#include <optional>

namespace surefoot {

namespace detail {
class Neighbourhood;
}

/// What a controller tells the feet for one update.
struct FeetInput {
    /// The character after its move, so that it belongs with the pose. In world space.
    Body body{};
    /// Goes into each event's id, to tell characters apart.
    CharacterKey key = CharacterKey::automatic;
    /// What carries the character, if known: the surface of a foot that is over a ledge.
    std::optional<Hit> ground{};
    /// The layers that can be stepped on.
    LayerMask layers = LayerMask::all();
    /// The character's own body.
    BodyId ignored = BodyId::none;
    /// The controller's step limit, in metres.
    float step_height = 0.3F;
    /// Multiplies the time step: 0.5 is slow motion.
    float time_scale = 1.0F;
    /// The animator did not update the pose, as when the character is off screen.
    bool pose_is_stale = false;
    /// How often the controller has teleported. A count, and not a flag, so that it does not matter
    /// how many ticks a frame has, or how often they are simulated again.
    std::uint32_t teleports = 0;
    /// How often the controller has landed.
    std::uint32_t landings = 0;
    /// The downward speed of the last landing, in m/s.
    float landing_speed = 0.0F;
    /// Casts no rays: each footstep counts, and waits for `complete_footstep`.
    bool defer_rays = false;
    /// The character's neighbourhood, which then answers how high a foot is. A step's own ray still
    /// goes to the world, whose hits may say more.
    const detail::Neighbourhood* nearby = nullptr;
    /// The character's standing height, in metres.
    float height = 1.8F;
    /// The controller's clock, in seconds. While a rollback has set it back, and the feet's state
    /// was not rolled back with it, the feet wait.
    double simulated_time = 0.0;
};

/// A step or a landing, with the ground that it met.
struct Footstep {
    /// Its place in the settings' feet, or -1 for a step that is no listed foot's.
    int foot = -1;
    /// The hit, the print's direction and mirror flag, the downward speed and the id, whose kind
    /// tells a landing from a step.
    Impact impact{};
    /// The ray that looks for its ground, in world space.
    Ray ray{};
    /// `place_footsteps` has dealt with it, and will not do so again.
    bool is_placed = false;
};

/// Why there was a step, or none.
enum class StepOutcome : std::uint8_t {
    /// Ground was found, and an event reported.
    stepped,
    /// The ray found nothing to step on.
    no_ground,
    /// Too little time has passed since the last step or landing.
    too_soon,
    /// The trigger filter `require_movement` refused it.
    not_moving,
    /// The trigger filter `require_alternating_feet` refused it.
    same_foot,
    /// The character teleported less than 0.06 s ago.
    just_teleported,
    /// The foot entered a layer that cannot be stepped on.
    wrong_layer,
    /// `foot_entered` was called outside the trigger mode.
    wrong_mode,
    /// The index is past the settings' feet.
    no_such_foot,
    /// The joint is unknown, or it or the body is not finite.
    bad_pose,
};

/// The name of each outcome, in order.
inline std::span<const std::string_view> names_of(StepOutcome /*outcome*/) {
    static constexpr std::array<std::string_view, 10> names{
        "stepped",         "no_ground",   "too_soon",   "not_moving",   "same_foot",
        "just_teleported", "wrong_layer", "wrong_mode", "no_such_foot", "bad_pose"};
    return names;
}

/// A step that was tried and not reported.
struct RefusedStep {
    /// Its place in the settings' feet, or -1.
    int foot = -1;
    /// The cause.
    StepOutcome why = StepOutcome::no_ground;
};

/// A foot has left the ground.
struct FootLift {
    /// Its place in the settings' feet.
    int foot = -1;
    /// Its id is the same whenever the same lift is replayed.
    EventId id{};
};

/// What the feet append to. The caller drains it.
struct FootEvents {
    /// Steps and landings, in order.
    EventBuffer<Footstep, 16> footsteps{};
    /// Lifts, which only the contact and baked modes report.
    EventBuffer<FootLift, 16> lifts{};
    /// Refused steps show why steps are missing. They are safe to ignore.
    EventBuffer<RefusedStep, 16> refused{};

    /// Empties all three buffers.
    void clear() {
        footsteps.clear();
        lifts.clear();
        refused.clear();
    }
};

namespace detail {

/// Timers stop at this many seconds, which is past every limit that they are compared with.
inline constexpr float long_ago = 60.0F;

/// What is remembered of one foot.
struct FootState {
    /// Where the foot was at the last update, in model space.
    glm::vec3 position{0.0F};
    /// Its downward speed then, in m/s.
    float descent = 0.0F;
    /// Where its name was last found.
    JointId named_joint = JointId::none;
    /// Its height along the model's up, at the last body step sample.
    float sampled_height = 0.0F;
    std::uint8_t samples_rising = 0;
    std::uint8_t samples_falling = 0;
    bool is_known = false;
    /// Its trigger sphere is clear of everything.
    bool is_clear = false;
    /// How firmly it is down, from 0 to 1.
    float weight = 0.0F;
    FootContact contact{};
};

/// What the modes that follow true contact, and steps by distance, remember.
struct PaceState {
    /// The body at the last update.
    glm::dvec3 last_position{0.0};
    glm::vec3 last_forward{0.0F};
    /// Seconds for which the body has been grounded, and for which no foot has been down.
    float grounded_for = long_ago;
    float flown_for = 0.0F;
    /// Seconds since the body last meant to move.
    float stood_for = long_ago;
    /// The speed that the animation was made for, over the body's. Planted feet skate by the rest.
    float cycle_speed_ratio = 1.0F;
    /// It is above 0 while planted feet keep stiller in the world than in the model.
    float fitted = 0.0F;
    /// Metres over the ground since the last step.
    float travelled = 0.0F;
    std::uint32_t lifts = 0;
    /// The last step was made by distance.
    bool follows_distance = false;
    PlaybackState playback{};
};

struct ControllerClock {
    /// The latest time that the controller has been seen to reach, in seconds.
    double latest = 0.0;
    /// It has been set back, and has not passed that time again.
    bool is_replaying = false;
    /// Seconds by which `latest` has grown in this update, or the update's own if there is no
    /// clock.
    float ticked_for = 0.0F;
};

/// Times are seconds of the character's own time.
struct StepClocks {
    double time = 0.0;
    /// The times since it set off, and since the last step, teleport and landing.
    float walked_for = 0.0F;
    float since_step = long_ago;
    float since_teleport = long_ago;
    float since_landing = long_ago;
    /// The time since the last sample or beat, whichever the mode has.
    float phase = 0.0F;
    /// The look source's last turning point, and its view.
    float bob_extreme = 0.0F;
    std::uint32_t bob_view = 0;
    std::uint32_t steps = 0;
    std::uint32_t teleports = 0;
    std::uint32_t landings = 0;
    std::uint32_t landings_reported = 0;
    JointId last_joint = JointId::none;
    std::uint8_t next_group = 0;
    /// -1 falling, 1 rising, 0 without a look source so far.
    std::int8_t bob_trend = 0;
    FootMode mode = FootMode::contact;
    bool has_begun = false;
    PaceState stride{};
    /// The key that it made, for when it is given none.
    CharacterKey own_key = CharacterKey::automatic;
    ControllerClock controller{};
};

}  // namespace detail

/// Room for `MaxFeet` feet. A copy is a snapshot.
template <std::size_t MaxFeet = 4>
struct FeetState {
    /// Timers and counts of the whole character. Internal.
    detail::StepClocks gait{};
    /// The memory of each foot. Internal.
    std::array<detail::FootState, MaxFeet> feet{};
};

/// A foot's contact in the contact and baked modes, from 0 in the air to 1 on the ground.
template <std::size_t MaxFeet>
float contact_weight(const FeetState<MaxFeet>& state, std::size_t foot) {
    return foot < MaxFeet ? state.feet[foot].weight : 0.0F;
}

}  // namespace surefoot
