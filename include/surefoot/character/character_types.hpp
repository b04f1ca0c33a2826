#pragma once
// A whole character's input, events and state.

#include <surefoot/character/settings.hpp>
#include <surefoot/feet/feet_types.hpp>

namespace surefoot {

struct CharacterInput {
    /// The stick, in world space. Length 1 is top speed.
    glm::vec3 move{0.0F};
    /// The way to turn towards. Zero turns towards `move`.
    glm::vec3 face{0.0F};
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
};

struct GroundEvent {
    /// False for leaving the ground.
    bool landed = false;
    /// Of a landing, in m/s.
    float speed = 0.0F;
};

/// Ticks and frames append to it, and the caller clears it. One can serve many characters in turn.
struct CharacterEvents : FootEvents {
    AbilityEvents abilities{};
    EventBuffer<GroundEvent, 16> ground{};
    ContactEvents contacts{};
    /// Jumps and bumps, for the surface manager. Landings are among the footsteps.
    EventBuffer<Impact, 8> impacts{};

    /// How many events found their buffer full.
    [[nodiscard]] std::uint32_t dropped() const {
        return footsteps.dropped() + lifts.dropped() + abilities.dropped() + ground.dropped() +
               contacts.dropped() + impacts.dropped();
    }

    void clear() {
        FootEvents::clear();
        abilities.clear();
        ground.clear();
        contacts.clear();
        impacts.clear();
    }
};

/// All that the simulation remembers. A copy is a rollback snapshot.
template <class Abilities>
struct BasicCharacterState {
    MotorState motor{};
    LocomotionState locomotion{};
    typename Abilities::State abilities{};
    ContactState contacts{};
    /// The states that code has switched on.
    StateSet switched_on{};
    SurfaceId underfoot{};
    /// In seconds of its own time.
    double time = 0.0;
    float time_scale = 1.0F;
    float landing_speed = 0.0F;
    std::uint32_t landings = 0;
    std::uint32_t jumps = 0;
    std::uint32_t bumps = 0;
    std::uint32_t teleports = 0;
    /// Before the last tick, for interpolation.
    glm::dvec3 previous_position{0.0};
    glm::vec3 previous_up{0.0F, 1.0F, 0.0F};
    glm::vec3 previous_forward{0.0F, 0.0F, 1.0F};
    /// The last tick followed a spawn or a teleport.
    bool teleported = true;
};

using CharacterState = BasicCharacterState<StandardAbilities<>>;

/// Who a character is to the engine.
struct CharacterIdentity {
    /// Give each character its own.
    CharacterKey key{};
    /// Its proxy in the physics engine, which it ignores.
    BodyId own_body = BodyId::none;
};

/// A tick that has begun and waits for root motion. It refers to what it was given.
struct PendingTick {
    CachedWorld world;
    LocomotionInput input{};
    Buttons buttons{};
    Fences fences{};
    /// The character's own time. 0 for a tick that is skipped.
    float dt = 0.0F;
    float world_dt = 0.0F;
    Faults faults{};
};

}  // namespace surefoot
