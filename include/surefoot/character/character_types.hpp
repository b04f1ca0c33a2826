#pragma once
// A whole character's input, events and state.

#include <surefoot/character/settings.hpp>
#include <surefoot/feet/feet_types.hpp>

namespace surefoot {

/// What a player or an AI asks of a character in one tick.
struct CharacterInput {
    /// The stick, in world space. Length 1 is top speed.
    glm::vec3 move{0.0F};
    /// The way to turn towards. Zero turns towards `move`.
    glm::vec3 face{0.0F};
    /// What is held down.
    Buttons buttons{};
    /// Above 0, leaves the ground with this upward speed, in m/s.
    float launch_speed = 0.0F;
    /// A knock: a change of velocity, in m/s.
    glm::vec3 impulse{0.0F};
    /// A new up direction, or zero to keep the present one.
    glm::vec3 up{0.0F};
    /// The character's own time, for slow motion.
    float time_scale = 1.0F;
    /// False hides a body from the motor and the contacts: a teammate, a one-way platform.
    ColliderPredicate predicate{};
    /// Names the surface underfoot, for ground modifiers and states. Unset, it is the collider's.
    SurfaceOfHit surface_of{};
    /// The other characters to collide with.
    const Crowd* crowd = nullptr;
    /// Handed to your own abilities, as `AbilityContext::game`.
    void* game = nullptr;
    /// Where another character is that this one rides or makes for, if the move's Anchor says so.
    std::optional<Transform> partner{};
    /// Where the engine's ragdoll is, while Ragdoll is active.
    std::optional<RagdollPose> ragdoll{};
    /// This tick's root motion, where the animator is ahead of the tick. Else give it to
    /// `finish_tick`.
    std::optional<RootMotion> root_motion{};
};

/// A landing, or the moment of leaving the ground.
struct GroundEvent {
    /// False for leaving the ground.
    bool landed = false;
    /// The speed of a landing, in m/s.
    float speed = 0.0F;
    /// Whose event it is.
    CharacterKey character{};
};

/// Ticks and frames append to it, and the caller clears it. One can serve many characters in turn.
struct CharacterEvents : FootEvents, MoveEvents {
    /// Landings and take-offs.
    EventBuffer<GroundEvent, 16> ground{};
    /// Bodies that were met, are still touched or were left.
    ContactEvents contacts{};
    /// Jumps, bumps and splashes, for the surface manager. Landings are among the footsteps.
    EventBuffer<Impact, 8> impacts{};

    /// How many events found their buffer full.
    [[nodiscard]] std::uint32_t dropped() const {
        return footsteps.dropped() + lifts.dropped() + abilities.dropped() + ground.dropped() +
               contacts.dropped() + impacts.dropped() + refusals.dropped() + knocks.dropped();
    }

    /// Empties every buffer.
    void clear() {
        FootEvents::clear();
        abilities.clear();
        refusals.clear();
        knocks.clear();
        ground.clear();
        contacts.clear();
        impacts.clear();
    }
};

namespace detail {

/// Counts each kind of the simulation's events, for their ids.
struct EventOrdinals {
    std::uint32_t jump = 0;
    std::uint32_t bump = 0;
    std::uint32_t ability = 0;
};

/// What drawing and the feet need to know of the last tick.
struct LastTick {
    /// Up before the tick.
    glm::vec3 previous_up{0.0F, 1.0F, 0.0F};
    /// The way it faced before the tick.
    glm::vec3 previous_forward{0.0F, 0.0F, 1.0F};
    /// How far its ground moved, in metres.
    glm::vec3 carried{0.0F};
    /// The input's time scale, which the feet follow.
    float time_scale = 1.0F;
    /// The speed of the last landing, in m/s.
    float landing_speed = 0.0F;
    /// The tick followed a spawn or a teleport.
    bool teleported = true;
    /// Root motion moved it, whatever the stick did.
    bool is_animated = false;
    /// An ability kept the feet from stepping.
    bool feet_silenced = false;
    /// The state has been loaded since, so that it does not know what it touches.
    bool is_loaded = false;
};

/// A move that has been solved ahead, and is being played out. See npcs.hpp.
struct Coast {
    /// How many more ticks it may last. 0 for a character that does not coast.
    std::uint8_t ticks_left = 0;
    /// How many exact ticks must pass before the next coast is tried.
    std::uint8_t wait = 0;
    /// It follows root motion, which may change its pace.
    bool is_animated = false;
    /// The LevelWatch's count of changes as it was solved.
    std::uint8_t level_changes = 0;
    /// The states that were active as it was solved.
    StateSet states{};
    /// The length of each tick, in seconds.
    float dt = 0.0F;
    /// How many times `step` is still free to go.
    float steps_left = 0.0F;
    /// The move of one tick, in metres.
    glm::vec3 step{0.0F};
    /// The stick and the wanted facing that it was solved for.
    glm::vec3 move{0.0F};
    glm::vec3 face{0.0F};
};

}  // namespace detail

/// All that the simulation remembers. A copy is a rollback snapshot. Only what stands above
/// `derived`, here and in its members, decides the next tick.
template <class Abilities>
struct BasicCharacterState {
    /// Where it is, and what it stands on.
    MotorState motor{};
    /// Its velocities and animator parameters.
    LocomotionState locomotion{};
    /// The buttons and the stick of the last ticks. Internal.
    detail::Controls controls{};
    /// The states that code has switched on.
    StateSet switched_on{};
    /// The surface stood on. It is unset in the air.
    SurfaceId underfoot{};
    /// Its own clock, in seconds.
    double time = 0.0;
    /// Counts the landings that the feet are to report, so that no frame misses one.
    std::uint32_t landings = 0;
    /// Counts the teleports.
    std::uint32_t teleports = 0;
    /// The ordinals of its next events. Internal.
    detail::EventOrdinals ordinals{};
    /// The move that `tick_many` has solved ahead. Internal.
    detail::Coast coast{};
    /// Which abilities are active, and what each remembers.
    typename Abilities::State abilities{};
    /// The bodies that it touches.
    TouchedBodies touched{};

    /// The rest does not change what the next tick does.
    DerivedBelow derived{};
    /// Where the soles were before the last tick, for interpolation.
    glm::dvec3 previous_position{0.0};
    /// What else drawing and the feet need of that tick. Internal.
    detail::LastTick last_tick{};
    /// The key that it made on its first tick, if it was given none. It only names events.
    CharacterKey own_key = CharacterKey::automatic;
};

/// The state of a Character.
using CharacterState = BasicCharacterState<StandardAbilities<>>;

/// Who a character is to the engine.
struct CharacterIdentity {
    /// Names it in events and crowds.
    CharacterKey key = CharacterKey::automatic;
    /// Its proxy in the physics engine, which it ignores.
    BodyId own_body = BodyId::none;
};

/// The key in its events: the one that it was given, or else its own.
template <class Abilities>
CharacterKey key_of(const CharacterIdentity& who, const BasicCharacterState<Abilities>& state) {
    return detail::key_or_made_at(who.key != CharacterKey::automatic ? who.key : state.own_key,
                                  state.motor.position);
}

/// A tick that has begun and waits for root motion. It refers to the world and the crowd.
struct PendingTick {
    /// What is around the character in this tick. Internal.
    detail::Neighbourhood nearby{AnyWorld()};
    /// The request for movement, as the abilities have left it.
    LocomotionInput input{};
    /// What is held down.
    Buttons buttons{};
    /// The boundaries that abilities have set for this tick.
    Fences fences{};
    /// The character's own time. 0 for a tick that is skipped.
    float dt = 0.0F;
    /// The world's time, in seconds, which platforms keep.
    float world_dt = 0.0F;
    /// What the first half refused.
    Faults faults{};
    /// How the ground has moved the character already. Internal.
    detail::Carry carry{};
    /// The game's own pointer, from the input.
    void* game = nullptr;
    /// The tick only looks ahead, and will be undone. Internal.
    bool is_prediction = false;
    /// The motor's settings for a capsule that is thinner than it should be. Internal.
    MotorSettings motor{};
};

}  // namespace surefoot
