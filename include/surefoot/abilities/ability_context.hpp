#pragma once
// What an ability's hooks are handed, in three groups: what it sees, what it asks for, and what it
// tells the animator and the ear.

#include <surefoot/abilities/controls.hpp>
#include <surefoot/abilities/stop_cause.hpp>
#include <surefoot/contacts/contact_tracker.hpp>
#include <surefoot/motion/locomotion.hpp>
#include <surefoot/physics/impact.hpp>

namespace surefoot {

/// What the game says of the engine's ragdoll in each tick. All in world space.
struct RagdollPose {
    /// Where the pelvis is.
    glm::dvec3 pelvis{0.0};
    /// The pelvis's velocity, in m/s.
    glm::vec3 velocity{0.0F};
    /// The way from the pelvis to the head.
    glm::vec3 spine{0.0F, 1.0F, 0.0F};
    /// The way that the belly faces.
    glm::vec3 front{0.0F, 0.0F, 1.0F};
};

/// What an ability sees. The settings have the active states laid over them.
struct AbilityView {
    /// The motor's settings, with the radius that the capsule has now.
    const MotorSettings& motor_settings;
    /// The speeds, gravity and turning.
    const LocomotionSettings& locomotion_settings;
    /// What the engine's layers mean to the character.
    const CharacterLayers& layers;
    /// Where the character is. What carries it has done so already in this tick.
    const MotorState& motor;
    /// Its velocities after the last move.
    const LocomotionState& locomotion;
    /// A physics policy that answers queries near the character from its cache.
    detail::Neighbourhood& world;
    /// The stick up to the last tick.
    const InputHistory& stick_history;
    /// The bodies that it touched at the end of the last tick.
    const TouchedBodies& touched;
    /// How near a body must be to count as touched, in metres.
    float contact_margin = 0.0F;
    /// The character's own time, in seconds.
    float dt = 0.0F;
    /// The surface stood on. It is unset in the air.
    SurfaceId underfoot{};
    /// The game's own pointer, from the character's input.
    void* game = nullptr;
    /// Where the input's `partner` is, or null. It is null in `apply_position`, too.
    const Transform* partner = nullptr;
    /// The input's `ragdoll`, or null. It is null in `apply_position`, too.
    const RagdollPose* ragdoll = nullptr;
    /// It has been interrupted a moment ago, and should take hold of nothing yet.
    bool is_recovering = false;
    /// This tick follows a spawn or a teleport.
    bool teleported = false;
    /// For `can_start` and `on_start`: the start was asked for by `request_start`.
    bool requested = false;
    /// For `on_stop`: why the ability has stopped.
    StopCause stopped_by = StopCause::finished;
    /// The ability that moved the character in the last tick, if one did.
    AbilityId last_owner{};
    /// The velocity of what carries the character, in m/s. Its own velocities are relative to this.
    glm::vec3 carry_velocity{0.0F};
    /// How the ground or a held body has turned the character in this tick.
    glm::quat carry_rotation = detail::identity_rotation();
    /// All such turns since no ability was active. Use it through `to_carrier` and `to_world`.
    glm::quat carrier_frame = detail::identity_rotation();
    /// Finds the settings of an ability in the list. Use it through `settings_of`.
    FunctionRef<const void*(AbilityId)> find_settings{};

    /// A direction or offset, in axes that turn with whatever carries the character. An active
    /// ability keeps its vectors so, and they then stay right on a ship that turns.
    [[nodiscard]] glm::vec3 to_carrier(const glm::vec3& vector) const {
        return detail::rotated(detail::inverse_of(carrier_frame), vector);
    }

    /// Such a vector, along the world's axes again.
    [[nodiscard]] glm::vec3 to_world(const glm::vec3& kept) const {
        return detail::rotated(carrier_frame, kept);
    }

    /// What the last move achieved, in the carrier's frame, in m/s.
    [[nodiscard]] glm::vec3 last_velocity() const {
        return to_carrier(detail::rotated(carry_rotation, locomotion.achieved));
    }

    /// The settings of another ability, or null if the character has none of that name.
    template <class T>
    [[nodiscard]] const T* settings_of() const {
        return find_settings ? static_cast<const T*>(find_settings(AbilityId{T::name})) : nullptr;
    }

    /// The closest point of each touched body and trigger on one of the `wanted` layers.
    [[nodiscard]] FixedVector<Hit, max_contacts> contacts(
        LayerMask wanted = LayerMask::all()) const;

    /// A trigger or other body on one of `wanted` that the capsule is in, or within `margin` metres
    /// of. Null if there is none.
    [[nodiscard]] const Collider* find_volume(LayerMask wanted, float margin = 0.0F) const;
};

/// One tick of a move that decides by itself where the character goes.
struct Movement {
    /// The whole move, in metres. It collides, and on the ground it takes slopes and stairs.
    glm::vec3 displacement{0.0F};
    /// The way to turn towards. Zero leaves that to the input.
    glm::vec3 face{0.0F};
    /// A body that carries and turns the character into the next tick, as the ground would.
    BodyId hold = BodyId::none;
    /// The height that the capsule should have, in metres. 0 leaves it to other abilities.
    float height = 0.0F;
};

/// What an ability asks for. Each finds it as the earlier abilities have left it.
struct AbilityRequests {
    /// The one request for movement, which locomotion carries out after the last ability.
    LocomotionInput& input;
    /// Unseen walls for this tick.
    Fences& fences;
    /// What is held down. An ability may press or release a button for the later ones.
    Buttons buttons{};
    /// The buttons that have gone down in this tick. Clear one to keep it from later abilities.
    Buttons pressed{};
    /// The ability that has taken the movement over in this tick. The list sets it.
    AbilityId owner{};
    /// For `apply_position`: the displacement that the motor is about to make.
    Displacement displacement{};
    /// For `apply_position`: that displacement before any ability edited it.
    Displacement planned{};
    /// Has the list start this ability once the hook returns.
    bool wants_start = false;
    /// Has the list stop this ability once the hook returns.
    bool wants_stop = false;
    /// Says why, in the event of that stop. Set it in `can_start` or `can_stop` to explain a
    /// refusal.
    StopCause cause = StopCause::finished;
    /// Has the list reset the state of every ability that stores input.
    bool forget_stored_input = false;
    /// Has StopMovement yield in this tick. `take_over`, `set_velocity` and an edit in
    /// `apply_position` do so by themselves.
    bool moves_character = false;
    /// Set `overflow` or `bad_input` here, and the tick reports it.
    Faults faults{};

    /// True when a launch or an earlier ability has decided how the character moves in this tick.
    [[nodiscard]] bool is_taken() const { return input.displacement || input.launch_speed > 0.0F; }

    /// Has the list stop this ability, and say why.
    void give_up(StopCause why) {
        wants_stop = true;
        cause = why;
    }

    /// Says why a request is refused. Return its `false` from `can_start` or `can_stop`.
    bool refuse(StopCause why) {
        cause = why;
        return false;
    }

    /// This tick's knock, in m/s, for a move that acts on it by itself. Any other knock that meets
    /// a `take_over` has no effect, and is reported.
    glm::vec3 take_knock() { return std::exchange(input.impulse, glm::vec3(0.0F)); }

    /// Replaces the character's own velocity, in m/s. Steering and gravity go on from there.
    void set_velocity(const glm::vec3& velocity) { input.velocity = velocity; }

    /// Adds a knock, in m/s, which the ground wears off.
    void add_velocity(const glm::vec3& velocity) { input.impulse += velocity; }

    /// Has `body` carry and turn the character into the next tick. Call it in every tick.
    void hold(BodyId body) { input.hold = body; }

    /// What stops the character from the side and from above: all that is solid, but for one-way
    /// platforms.
    [[nodiscard]] Filter wall_filter() const {
        Filter filter = input.filter;
        filter.layers = filter.layers.without(input.one_way);
        return filter;
    }
};

/// What goes to the animator with an ability's index. Set it in `update`.
struct AnimatorCues {
    /// Whatever the ability has to say, such as which way it goes.
    int animator_data = 0;
    /// Which part of its move it is in.
    int animator_phase = 0;
    /// How far that has come, from 0 to 1.
    float animator_progress = 0.0F;
    /// How firmly the hands belong at `left_hand` and `right_hand`, from 0 to 1.
    float hand_weight = 0.0F;
    /// Where the left hand belongs, in world space.
    glm::dvec3 left_hand{0.0};
    /// Where the right hand belongs, in world space.
    glm::dvec3 right_hand{0.0};
    /// Which of the game's clips it has picked.
    ClipId animator_clip{};
    /// How far its ledge was above the soles as it began, in metres.
    float ledge_height = 0.0F;
};

/// All that a hook is handed: the three groups above, and what is to be heard.
struct AbilityContext : AbilityView, AbilityRequests, AnimatorCues {
    /// A sound or print that an ability asks for.
    struct Noise {
        /// Its type and strength. A step has the feet's impact instead.
        SpeedImpact impact{};
        /// Where it is made, and on what.
        Hit hit{};
        /// The speed towards the surface, in m/s.
        float speed = 0.0F;
        /// It is a footstep.
        bool is_step = false;
    };

    /// How far the water's surface is above the soles, in metres, for the animator.
    float water_level = 0.0F;
    /// Keeps the feet from stepping until the next tick.
    bool silences_feet = false;
    /// What `add_impact` and `add_step` have been given.
    FixedVector<Noise, 2> noises{};

    /// Moves the character in place of steering and gravity, and silences its feet. The ability
    /// becomes the `owner` of this tick's movement.
    void take_over(const Movement& movement) {
        input.displacement = movement.displacement;
        input.face = detail::is_zero(movement.face) ? input.face : movement.face;
        input.hold = movement.hold != BodyId::none ? movement.hold : input.hold;
        input.height = movement.height > 0.0F ? movement.height : input.height;
        silences_feet = true;
    }

    /// The character's own velocity, in m/s, relative to what carries it.
    [[nodiscard]] glm::vec3 velocity() const {
        return input.velocity.value_or(locomotion.velocity + locomotion.pushed +
                                       locomotion.sliding + motor.up * locomotion.vertical_speed);
    }

    /// Reports an impact, such as a splash, whose strength follows `speed`, in m/s.
    void add_impact(const SpeedImpact& impact, const Hit& hit, float speed) {
        faults.overflow |= !noises.push_back({impact, hit, speed});
    }

    /// Reports a footstep that leaves no print, such as one on a rung.
    void add_step(const Hit& hit) {
        faults.overflow |= !noises.push_back({.hit = hit, .is_step = true});
    }
};

}  // namespace surefoot

#if SUREFOOT_DEFINITIONS
#include <surefoot/abilities/ability_context.inl>
#endif
