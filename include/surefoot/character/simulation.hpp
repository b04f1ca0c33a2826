#pragma once
// The order of a simulation tick, as functions over settings, state, input, world and events.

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

/// Those switched on by code, by an active ability and by the surface underfoot.
template <class Abilities>
StateSet active_states(const BasicCharacterSettings<Abilities>& settings,
                       const BasicCharacterState<Abilities>& state) {
    StateSet active = state.switched_on;
    if (settings.states.empty()) {
        return active;
    }
    std::uint32_t ability_bit = 1;
    detail::for_each_ability(settings.abilities, [&](std::string_view /*name*/,
                                                     const AbilityOptions& options) {
        if ((state.abilities.flags.active & std::exchange(ability_bit, ability_bit << 1U)) != 0) {
            switch_state(settings.states, active, options.state, true);
        }
    });
    for (const SurfaceState& pair : settings.surface_states) {
        if (pair.surface == state.underfoot) {
            switch_state(settings.states, active, pair.state, true);
        }
    }
    return active;
}

namespace detail {

template <class Abilities>
AbilityContext context_of(const BasicCharacterSettings<Abilities>& settings,
                          BasicCharacterState<Abilities>& state, PendingTick& tick) {
    return {settings.motor,   settings.locomotion, state.motor,
            state.locomotion, tick.world,          tick.buttons,
            tick.dt,          tick.input,          tick.fences};
}

inline void add_impact(const SpeedImpact& kind, const Hit& hit, float speed, const EventId& id,
                       double time, std::uint32_t& count, CharacterEvents& events) {
    if (const float strength = strength_of(kind, speed); kind.type && strength > 0.0F) {
        events.impacts.push_back({.type = kind.type,
                                  .hit = hit,
                                  .source = hit.point,
                                  .speed = speed,
                                  .strength = strength,
                                  .id = id,
                                  .time = time});
    }
    ++count;
}

template <class Abilities>
Faults track_and_bump(const BasicCharacterSettings<Abilities>& settings,
                      BasicCharacterState<Abilities>& state, const PendingTick& tick,
                      const glm::vec3& velocity, CharacterEvents& events) {
    const MotorState& motor = state.motor;
    const Capsule capsule =
        standing_capsule(motor.position, motor.up, settings.motor.radius, motor.height);
    tick.world.focus(bounds_of(capsule, settings.contacts.margin + settings.contacts.exit_margin),
                     velocity, motor.up);
    const std::size_t first = events.contacts.size();
    // Standing free on a face, the motor has found the ground's closest point already.
    const Hit& ground = motor.ground.hit;
    const bool is_known = motor.grounded() && !motor.touching && is_flush(ground, capsule.radius) &&
                          ground.collider.body != BodyId::none;
    const Faults faults = track_contacts_in(
        tick.world, settings.contacts, state.contacts,
        {capsule, velocity, tick.input.filter.ignored, tick.input.filter.predicate},
        is_known ? &ground : nullptr, events.contacts);
    for (std::size_t i = first; i < events.contacts.size(); ++i) {
        const auto& [phase, hit, closing_speed] = events.contacts[i];
        // What is touched below the capsule's side is ground or a step.
        if (phase == ContactPhase::enter && tick.input.filter.accepts(hit.collider) &&
            glm::dot(hit.normal, motor.up) < 0.1F) {
            add_impact(settings.bump_impact, hit, closing_speed,
                       {tick.input.key, EventKind::bump, EventId::no_foot, state.bumps}, state.time,
                       state.bumps, events);
        }
    }
    return faults;
}

}  // namespace detail

/// The first half of a tick: input, abilities and animator parameters.
template <class Abilities>
PendingTick begin_tick(const BasicCharacterSettings<Abilities>& settings,
                       BasicCharacterState<Abilities>& state, const CharacterIdentity& who,
                       const CharacterInput& input, const CachedWorld& world, float dt,
                       CharacterEvents& events) {
    PendingTick tick{world,
                     {.move = input.move,
                      .face = input.face,
                      .launch_speed = input.launch_speed,
                      .impulse = input.impulse,
                      .up = input.up,
                      .time_scale = input.time_scale,
                      .filter = {.layers = motor_mask(settings.layers),
                                 .ignored = who.own_body,
                                 .predicate = input.predicate},
                      .surface_of = input.surface_of,
                      .crowd = input.crowd,
                      .key = who.key},
                     input.buttons};
    MotorState& motor = state.motor;
    detail::sanitize_input(tick.input, tick.faults);
    detail::confine_input(tick.input, settings.motor, motor);
    tick.world_dt = detail::validated_time_step(dt, tick.faults);
    tick.dt = detail::validated_time_step(tick.world_dt * tick.input.time_scale, tick.faults);
    state.time_scale = tick.input.time_scale;
    state.teleported = !motor.settled;
    if (tick.dt > 0.0F && !motor.settled) {
        tick.faults |= detail::settle(settings.motor, motor, tick.input, tick.world).faults;
        state.underfoot = surface_underfoot(motor.ground, input.surface_of);
    }
    state.previous_position = motor.position;
    state.previous_up = motor.up;
    state.previous_forward = motor.forward;
    if (tick.dt == 0.0F) {
        return tick;
    }
    if (!detail::is_zero(tick.input.move)) {
        detail::focus_on_tick(tick.world, settings.motor, motor, state.locomotion.velocity,
                              tick.input.move, tick.dt);
    }
    const std::uint32_t dropped = events.dropped();
    AbilityContext context = detail::context_of(settings, state, tick);
    detail::update_abilities(settings.abilities, state.abilities, context,
                             state.locomotion.parameters, events.abilities);
    detail::sanitize_input(tick.input, tick.faults);
    detail::update_parameters(settings.locomotion, state.locomotion.parameters, motor,
                              tick.input.move, tick.dt);
    tick.faults.overflow |= events.dropped() != dropped;
    return tick;
}

/// The second half: locomotion, the abilities' last word, the motor and the contacts.
template <class Abilities>
MoveResult finish_tick(const BasicCharacterSettings<Abilities>& settings,
                       BasicCharacterState<Abilities>& state, PendingTick& tick,
                       const std::optional<RootMotion>& root_motion, CharacterEvents& events) {
    if (tick.dt == 0.0F) {
        const MoveResult result = detail::stay_frozen(settings.motor, state.motor, tick.input,
                                                      tick.world, tick.world_dt, tick.faults);
        if (result.left_ground) {
            events.ground.push_back({});
        }
        return result;
    }
    MotorState& motor = state.motor;
    const std::uint32_t dropped = events.dropped();
    if (root_motion) {
        tick.input.root_motion = root_motion;
        detail::sanitize_input(tick.input, tick.faults);
    }
    state.time += static_cast<double>(tick.dt);

    AbilityContext context = detail::context_of(settings, state, tick);
    const Displacement planned = detail::plan_move(settings.locomotion, state.locomotion, motor,
                                                   tick.input, state.underfoot, tick.dt);
    context.displacement = planned;
    detail::apply_abilities(settings.abilities, state.abilities, context, events.abilities);
    detail::follow_edit(state.locomotion, planned, context.displacement);
    if (tick.input.launch_speed > 0.0F && motor.grounded()) {
        detail::add_impact(settings.jump_impact, motor.ground.hit, tick.input.launch_speed,
                           {tick.input.key, EventKind::jump, EventId::no_foot, state.jumps},
                           state.time, state.jumps, events);
    }

    const glm::vec3 wanted = context.displacement.intended + context.displacement.external;
    MoveResult result =
        detail::carry_out(settings.motor, settings.locomotion, motor, state.locomotion, tick.input,
                          wanted, tick.fences, tick.world, tick.dt);
    state.underfoot = surface_underfoot(motor.ground, tick.input.surface_of);
    if (result.left_ground || result.landed) {
        events.ground.push_back({result.landed, result.landing_speed});
        state.landings += result.landed ? 1U : 0U;
        state.landing_speed = result.landed ? result.landing_speed : state.landing_speed;
    }

    const glm::vec3 velocity = wanted * (tick.input.time_scale / tick.dt) + motor.ground.velocity;
    result.faults |= detail::track_and_bump(settings, state, tick, velocity, events);
    result.faults |= tick.faults;
    result.faults.overflow |= events.dropped() != dropped;
    return result;
}

/// What the feet need to know of the simulation.
template <class Abilities>
FeetInput feet_input_of(const BasicCharacterSettings<Abilities>& settings,
                        const BasicCharacterState<Abilities>& state, const CharacterIdentity& who) {
    return {.body = body_of(state.motor, state.locomotion),
            .key = who.key,
            .ground = state.motor.grounded() ? std::optional(state.motor.ground.hit) : std::nullopt,
            .layers = feet_mask(settings.layers),
            .ignored = who.own_body,
            .step_height = settings.motor.max_step_height,
            .time_scale = state.time_scale,
            .teleports = state.teleports,
            .landings = state.landings,
            .landing_speed = state.landing_speed};
}

}  // namespace surefoot
