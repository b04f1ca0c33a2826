#pragma once

#include <surefoot/core/body.hpp>
#include <surefoot/core/compiled.hpp>
#include <surefoot/physics/impact.hpp>
#include <surefoot/steps/playback.hpp>

#include <array>

namespace surefoot {

/// How the moment of a step is found.
enum class FootMode : std::uint8_t {
    /// A foot steps when it has been rising and falling for long enough.
    body_step,
    /// A foot steps when its volume enters something.
    trigger,
    /// A timer steps one group after another.
    fixed_interval,
    /// Each trough of the look source steps the next group.
    camera_bob,
    /// A foot steps only when `foot_step` or `trigger_foot_step` is called.
    none,
    /// A foot steps when the pose shows it meeting the ground. Without feet or a pose, steps come
    /// at the pace of a person who moves as fast.
    contact,
    /// Feet step as the baked steps of the pose's playing clips say.
    baked,
};

/// The name of each mode in settings files, in order.
inline std::span<const std::string_view> names_of(FootMode /*mode*/) {
    static constexpr std::array<std::string_view, 7> names{
        "body_step", "trigger", "fixed_interval", "camera_bob", "none", "contact", "baked"};
    return names;
}

/// One foot of a character.
struct Foot {
    /// The joint that is watched, best the toe. With none and no name, the character's origin.
    JointId joint = JointId::none;
    /// Feet of one group step together in the fixed interval and camera bob modes.
    int group = 0;
    /// Its print is mirrored, as a right foot's is.
    bool mirrored = false;
    /// Without a `joint`, this is looked up in the pose, or beforehand by `bind_feet`.
    std::string joint_name{};
};

/// Lists a foot's fields for files, validation and states.
inline void describe(FieldVisitor& field, Foot& foot) {
    field({"joint"}, foot.joint_name);
    auto joint = static_cast<int>(foot.joint);
    field({"joint_index", "", at_least(-1)}, joint);
    foot.joint = JointId{joint};
    field({"group", "", between(0, 254)}, foot.group);
    field({"mirrored"}, foot.mirrored);
}

/// How one character's steps are found and reported. Can be shared between characters.
struct FeetSettings {
    /// Which detector runs. It can change between updates.
    FootMode mode = FootMode::contact;
    /// Events name a foot by its place in this list.
    std::vector<Foot> feet{};
    /// What a footstep is to the surface manager.
    ImpactId impact{};
    /// A landing's impact, and the speeds between which its strength grows. Without a type, it is
    /// played as `impact`.
    SpeedImpact landing{.min_speed = 1.0F, .full_speed = 6.0F};
    /// How far below a foot's joint the ground may be, in metres.
    float foot_offset = 0.11F;
    /// A foot that finds no ground looks a step further down, and then borrows the character's.
    bool reach_for_ground = true;
    /// Prints face the way the foot is turned, if the pose has rotations.
    bool prints_follow_feet = false;
    /// Which way the toes point in a foot joint's own space.
    glm::vec3 toe_axis{0.0F, 0.0F, 1.0F};
    /// Which way the model stands and faces in its own space.
    ModelAxes model{};
    /// Seconds after setting off without a step, in the modes that need "moving".
    float start_delay = 0.2F;

    /// Body step: a foot must rise or fall for more than this many samples of 1/50 s.
    int move_direction_frame_count = 7;

    /// Trigger: seconds between two steps.
    float min_trigger_interval = 0.1F;
    /// Trigger: refuses a step while the character stands still.
    bool require_movement = true;
    /// Trigger: refuses a second step in a row by one foot.
    bool require_alternating_feet = true;
    /// Trigger: above 0, each foot gets a sphere of this radius in metres, so the engine need
    /// report nothing.
    float trigger_radius = 0.0F;

    /// Fixed interval: seconds from one group to the next.
    float fixed_interval = 0.3F;

    /// Camera bob: seconds between two beats.
    float min_bob_interval = 0.2F;

    /// Contact: the character's height in metres, to which every limit is in proportion. 0 takes
    /// the controller's.
    float body_height = 0.0F;
    /// Contact: the shortest time with no foot down that ends in a landing, in seconds.
    float landing_after = 0.18F;

    /// Baked: which clips of a blend step.
    PlaybackSettings playback{};

    /// While the pose is stale, a group steps after each this many metres. 0 turns that off.
    float stale_step_length = 0.0F;
};

/// Lists the settings' fields for files, validation and states.
inline void describe(FieldVisitor& field, FeetSettings& settings) {
    field({"mode"}, settings.mode);
    field({"feet"}, settings.feet);
    field({"impact"}, settings.impact);
    field({"landing"}, settings.landing);
    field({"foot_offset", "m", between(0, 100)}, settings.foot_offset);
    field({"reach_for_ground"}, settings.reach_for_ground);
    field({"prints_follow_feet"}, settings.prints_follow_feet);
    field({"toe_axis"}, settings.toe_axis);
    field({"model"}, settings.model);
    field({"start_delay", "s", between(0, 10)}, settings.start_delay);
    field({"move_direction_frame_count", "samples", between(0, 250)},
          settings.move_direction_frame_count);
    field({"min_trigger_interval", "s", between(0, 10)}, settings.min_trigger_interval);
    field({"require_movement"}, settings.require_movement);
    field({"require_alternating_feet"}, settings.require_alternating_feet);
    field({"trigger_radius", "m", between(0, 10)}, settings.trigger_radius);
    field({"fixed_interval", "s", between(0.01, 100)}, settings.fixed_interval);
    field({"min_bob_interval", "s", between(0, 10)}, settings.min_bob_interval);
    field({"body_height", "m", between(0, 1000)}, settings.body_height);
    field({"landing_after", "s", between(0, 10)}, settings.landing_after);
    field({"playback"}, settings.playback);
    field({"stale_step_length", "m", between(0, 100)}, settings.stale_step_length);
}

namespace detail {

/// One more than the highest group number. With no feet there is one group.
inline int group_count(const FeetSettings& settings) {
    int count = 1;
    for (const Foot& foot : settings.feet) {
        count = larger(count, smaller(foot.group, 254) + 1);
    }
    return count;
}

}  // namespace detail

/// Reports a mode that lacks its feet, a repeated joint and a gap in the groups.
SUREFOOT_API void review(Review& report, const FeetSettings& settings);

}  // namespace surefoot

#if SUREFOOT_DEFINITIONS
#include <surefoot/feet/feet_settings.inl>
#endif
