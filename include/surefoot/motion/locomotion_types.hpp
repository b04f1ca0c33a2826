#pragma once
// Locomotion's settings, state and input.

#include <surefoot/core/body.hpp>
#include <surefoot/core/curve.hpp>
#include <surefoot/motion/crowd.hpp>
#include <surefoot/motion/ground_modifiers.hpp>

#include <optional>

namespace surefoot {

/// How a character speeds up, falls and turns.
struct LocomotionSettings {
    /// At full input, in m/s. Root motion sets its own speed.
    float max_speed = 4.0F;
    /// In m/s², when speeding up or changing direction.
    float acceleration = 30.0F;
    /// How fast it slows down, in m/s².
    float braking = 40.0F;
    /// The fraction of acceleration that steers in the air. Without input, momentum is kept.
    float air_control = 0.3F;
    /// The acceleration against up, in m/s².
    float gravity = 9.81F;
    /// The fastest that it falls, in m/s.
    float max_fall_speed = 55.0F;
    /// Degrees a second. 0 leaves turning to root motion or the caller.
    float turn_speed_degrees = 720.0F;
    /// How fast the ground wears off a knock, in m/s².
    float impulse_braking = 12.0F;
    /// Keeps a platform's velocity on leaving it.
    bool inherit_platform_velocity = true;
    /// Seconds for an animator's movement parameter to go from 0 to 1.
    float parameter_damping = 0.1F;
    /// From the approach to a wall (0 degrees is head-on, 90 is along it) to the fraction of the
    /// sliding that is kept.
    Curve wall_glide{glm::vec2(10.0F, 0.0F), glm::vec2(25.0F, 1.0F)};
    /// How surfaces change speed and grip.
    GroundModifiers ground_modifiers{};
    /// Slows a walk up or down slopes and stairs. At 1 it keeps its speed along the slope, and not
    /// over the map. People slow by about 2. At 0 it is off.
    float slope_slowdown = 0.0F;
    /// The fastest that it moves across its facing, in m/s. Lower it for an animal or a vehicle.
    float max_sideways_speed = 1000.0F;
    /// The fastest that it moves against its facing, in m/s.
    float max_backward_speed = 1000.0F;
    /// A faster knock ends a move that holds the character, such as a climb, in m/s.
    float interrupt_speed = 4.0F;
    /// How long after an interruption it takes hold of nothing, in seconds.
    float recovery_time = 0.4F;
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, LocomotionSettings& settings) {
    field({"max_speed", "m/s", between(0, 1000)}, settings.max_speed);
    field({"acceleration", "m/s2", at_least(0)}, settings.acceleration);
    field({"braking", "m/s2", at_least(0)}, settings.braking);
    field({"air_control", "", between(0, 1)}, settings.air_control);
    field({"gravity", "m/s2", between(0, 1000)}, settings.gravity);
    field({"max_fall_speed", "m/s", between(0, 1000)}, settings.max_fall_speed);
    field({"turn_speed_degrees", "degrees/s", at_least(0)}, settings.turn_speed_degrees);
    field({"impulse_braking", "m/s2", at_least(0)}, settings.impulse_braking);
    field({"inherit_platform_velocity"}, settings.inherit_platform_velocity);
    field({"parameter_damping", "s", at_least(0)}, settings.parameter_damping);
    field({"wall_glide", "degrees, share", between(0, 90)}, settings.wall_glide);
    field({.name = "ground_modifiers", .style = ListStyle::keyed}, settings.ground_modifiers);
    field({"slope_slowdown", "", between(0, 10)}, settings.slope_slowdown);
    field({"max_sideways_speed", "m/s", at_least(0)}, settings.max_sideways_speed);
    field({"max_backward_speed", "m/s", at_least(0)}, settings.max_backward_speed);
    field({"interrupt_speed", "m/s", at_least(0)}, settings.interrupt_speed);
    field({"recovery_time", "s", between(0, 60)}, settings.recovery_time);
}

/// Refuses a glide curve that is out of order or out of range.
inline void review(Review& report, const LocomotionSettings& settings) {
    detail::review_fraction_curve(report, "wall_glide", settings.wall_glide);
}

/// What an animation graph is driven by.
struct AnimatorParameters {
    /// The input towards the character's right, damped.
    float horizontal_movement = 0.0F;
    /// The input towards the character's front, damped.
    float forward_movement = 0.0F;
    /// Each tick writes the rest afresh.
    DerivedBelow derived{};
    /// There is input.
    bool moving = false;
    /// What the last move achieved over the ground, horizontally, in m/s.
    float speed = 0.0F;
    /// The capsule's height, which is less while crouching, in metres.
    float height = 0.0F;
    /// The `animator_index` of the first active ability that has one, or -1.
    int ability_index = -1;
    /// What that ability tells the animator.
    int ability_data = 0;
    /// Which part of its move that ability is in.
    int ability_phase = 0;
    /// How far that has come, from 0 to 1.
    float ability_progress = 0.0F;
    /// How firmly the hands belong at `left_hand` and `right_hand`, from 0 to 1, for arm IK.
    float hand_weight = 0.0F;
    /// Where the left hand belongs, in world space, while `hand_weight` is above 0.
    glm::dvec3 left_hand{0.0};
    /// Where the right hand belongs, in world space, while `hand_weight` is above 0.
    glm::dvec3 right_hand{0.0};
    /// Which of the game's clips that ability has picked. It is unset where it has none.
    ClipId ability_clip{};
    /// How far the ledge of a climb or a hang was above the soles as it began, in metres.
    float ledge_height = 0.0F;
    /// How far the water's surface is above the soles, in metres, up to a little over the head.
    float water_level = 0.0F;
};

/// Velocities are in world space, in metres for each second of the character's own time. They are
/// relative to what carries it: the ground, a held body, or in the air `inherited`.
struct LocomotionState {
    /// What the character intends. Horizontal.
    glm::vec3 velocity{0.0F};
    /// What is left of knocks. Horizontal.
    glm::vec3 pushed{0.0F};
    /// The velocity of the platform that it left, until it lands, in the world's time.
    glm::vec3 inherited{0.0F};
    /// Its speed along up, which is 0 on the ground.
    float vertical_speed = 0.0F;
    /// What the last move achieved, relative to the ground.
    glm::vec3 achieved{0.0F};
    /// What the animator was last told.
    AnimatorParameters parameters{};
    /// What sliding down steep faces has added, until it lands. Horizontal.
    glm::vec3 sliding{0.0F};
    /// The rise for each metre that it has lately walked. It is kept only for `slope_slowdown`.
    float grade = 0.0F;
    /// The knock that dynamic bodies have given it in the last move, which acts in the next.
    glm::vec3 knock{0.0F};
    /// How fast its weight is taking the dynamic body underfoot down with it.
    float sinking_speed = 0.0F;
};

/// What the animation moved the root by in this tick, in world space.
struct RootMotion {
    /// The move, in metres. Its vertical part counts only while flying, or with `leaps`.
    glm::vec3 displacement{0.0F};
    /// The turn, anticlockwise about up.
    float turn_degrees = 0.0F;
    /// The clip decides the height too, in place of gravity, so that a leap leaves the ground.
    /// Once that ends, the character flies on at the clip's last speed.
    bool leaps = false;
};

/// What locomotion is asked to do in one tick.
struct LocomotionInput {
    /// The stick, in world space. Length 1 is top speed, and more is faster.
    glm::vec3 move{0.0F};
    /// The way to turn towards. Zero turns towards `move`.
    glm::vec3 face{0.0F};
    /// Above 0, leaves the ground with this upward speed, in m/s.
    float launch_speed = 0.0F;
    /// A knock: a change of velocity, in m/s.
    glm::vec3 impulse{0.0F};
    /// A height to crouch to, or 0 to stand.
    float height = 0.0F;
    /// A new up direction, or zero to keep the present one.
    glm::vec3 up{0.0F};
    /// Multiplies gravity. Negative lifts the character.
    float gravity_scale = 1.0F;
    /// False walks off every drop into the air.
    bool snap_to_ground = true;
    /// For swimming and climbing: `move` steers in all three dimensions with full control, and
    /// gravity and ground snap are off.
    bool flying = false;
    /// The character's own time, for slow motion.
    float time_scale = 1.0F;
    /// Replaces top speed and acceleration while it is given.
    std::optional<RootMotion> root_motion{};
    /// What is solid.
    Filter filter{};
    /// How ground modifiers name the surface underfoot. Unset, it is the collider's.
    SurfaceOfHit surface_of{};
    /// The others to collide with.
    const Crowd* crowd = nullptr;
    /// This character's key in `crowd`.
    CharacterKey key{};
    /// The layers of one-way platforms, which are solid only to soles that come from above.
    LayerMask one_way{};
    /// Falls through the one-way platform that it stands on.
    bool drop_through = false;
    /// A body to hold on to. It carries and turns the character, as the ground would. Set it in
    /// every tick. On letting go, its velocity is inherited.
    BodyId hold = BodyId::none;
    /// Replaces all of the character's own velocity, in m/s. Steering and gravity then go on.
    std::optional<glm::vec3> velocity{};
    /// Exactly this tick's move, in metres, in place of steering, root motion, knocks and gravity.
    /// It still collides, and on the ground takes slopes and stairs.
    std::optional<glm::vec3> displacement{};
    /// Faces `face` in this tick, whatever the turn speed and the root motion.
    bool turns_at_once = false;
    /// False makes `displacement` without any collision, as for a rider in a seat.
    bool collides = true;
    /// A body that is no obstacle in this tick.
    BodyId passes_through = BodyId::none;
    /// Puts the soles here before the move, without collision. There should be room.
    std::optional<glm::dvec3> place{};
    /// Lays the body down.
    std::optional<LyingBody> lying{};
};

/// One tick's displacement, in world space, before the motor has had its say.
struct Displacement {
    /// Walking or root motion.
    glm::vec3 intended{0.0F};
    /// Gravity, launches, knocks and inherited velocity.
    glm::vec3 external{0.0F};
};

}  // namespace surefoot
