#pragma once
// The order of a simulation tick, as functions over settings, state, input, world and events.

#include <surefoot/character/detail/tick_events.hpp>

namespace surefoot {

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
    const bool is_thin = is_too_thin(state.motor, settings.motor);
    return {{.motor_settings =
                 is_thin ? tick.motor = fitted_to(state.motor, settings.motor) : settings.motor,
             .locomotion_settings = settings.locomotion,
             .layers = settings.layers,
             .motor = state.motor,
             .locomotion = state.locomotion,
             .world = tick.nearby,
             .stick_history = state.controls.stick,
             .touched = state.touched,
             .contact_margin = settings.contacts.margin + settings.contacts.exit_margin,
             .dt = tick.dt,
             .underfoot = state.underfoot,
             .game = tick.game,
             .teleported = state.last_tick.teleported,
             .carry_velocity = tick.carry.velocity,
             .carry_rotation = tick.carry.rotation},
            {.input = tick.input, .fences = tick.fences, .buttons = tick.buttons},
            {}};
}

/// Runs the contact tracker where the character is now. `velocity` is for closing speeds.
template <class Abilities>
Faults track_touches(const BasicCharacterSettings<Abilities>& settings, const glm::vec3& velocity,
                     PendingTick& tick, BasicCharacterState<Abilities>& state,
                     CharacterEvents& events) {
    const MotorState& motor = state.motor;
    const bool has_jumped = state.last_tick.teleported || tick.carry.is_spawn;
    return track_motor_contacts(
        settings.contacts, motor,
        {.capsule = standing_capsule(motor.position, motor.up, motor.radius, motor.height),
         .velocity = velocity,
         .ignored = tick.input.filter.ignored,
         .predicate = tick.input.filter.predicate,
         .travel = offset_to(motor.position, state.previous_position),
         .dt = has_jumped ? 0.0F : tick.world_dt,
         .important = settings.layers.ladder | settings.layers.water,
         .key = tick.input.key,
         .trunk = trunk_of(motor)},
        tick.nearby, state.touched, events.contacts);
}

/// A partner or a ragdoll that is not finite is reported, and counts as gone.
inline void hand_over_targets(const CharacterInput& input, AbilityContext& context) {
    if (input.partner) {
        context.partner = is_valid(*input.partner) ? &*input.partner : nullptr;
        context.faults.bad_input |= context.partner == nullptr;
    }
    if (const std::optional<RagdollPose>& pose = input.ragdoll) {
        const bool is_sound =
            is_finite(pose->pelvis) && is_finite(pose->velocity + pose->spine + pose->front);
        context.ragdoll = is_sound ? &*pose : nullptr;
        context.faults.bad_input |= !is_sound;
    }
}

/// Field by field, since a copy of a struct that was just written stalls the processor.
inline void set_locomotion_input(const CharacterInput& input, const CharacterLayers& layers,
                                 const CharacterIdentity& who, LocomotionInput& to) {
    to.move = input.move;
    to.face = input.face;
    to.launch_speed = input.launch_speed;
    to.impulse = input.impulse;
    to.up = input.up;
    to.time_scale = input.time_scale;
    to.filter.layers = motor_mask(layers);
    to.filter.ignored = who.own_body;
    to.filter.predicate = input.predicate;
    to.surface_of = input.surface_of;
    to.crowd = input.crowd;
    to.one_way = layers.one_way;
    to.root_motion = input.root_motion;
}

}  // namespace detail

/// The first half of a tick: input, abilities and animator parameters. A prediction runs only the
/// abilities that are pure.
template <class Abilities>
PendingTick begin_tick(const BasicCharacterSettings<Abilities>& settings,
                       BasicCharacterState<Abilities>& state, const CharacterIdentity& who,
                       const CharacterInput& input, const CachedWorld& world, float dt,
                       CharacterEvents& events, bool is_prediction = false) {
    PendingTick tick;  // braces would have its scratch room cleared
    tick.nearby = detail::neighbourhood_in(world);
    detail::set_locomotion_input(input, settings.layers, who, tick.input);
    if (who.key == CharacterKey::automatic) {
        state.own_key = key_of({}, state);
    }
    tick.input.key = who.key != CharacterKey::automatic ? who.key : state.own_key;
    tick.buttons = input.buttons;
    if (state.coast.dt != 0.0F) {
        state.coast = {};
    }
    detail::Neighbourhood& nearby = tick.nearby;
    detail::LastTick& last = state.last_tick;
    MotorState& motor = state.motor;
    last.teleported = !motor.settled;
    const glm::dvec3 position = motor.position;
    const glm::vec3 forward = motor.forward;
    const detail::TickStart start = detail::begin_locomotion(
        settings.motor, state.locomotion, dt, nearby, tick.input, motor, tick.carry, tick.faults);
    tick.dt = start.dt;
    tick.world_dt = start.world_dt;
    tick.game = input.game;
    tick.is_prediction = is_prediction;
    last.time_scale = tick.input.time_scale;
    if (last.teleported && motor.settled) {
        state.underfoot = detail::surface_underfoot(motor.ground, input.surface_of);
    }
    state.previous_position =
        last.teleported || motor.lag == detail::WorldLag::replaying ? motor.position : position;
    last.carried = detail::offset_to(motor.position, state.previous_position);
    last.previous_up = motor.up;
    last.previous_forward = last.teleported ? motor.forward : forward;
    if (tick.dt == 0.0F) {
        return tick;
    }
    const glm::vec3 velocity =
        state.locomotion.velocity + motor.up * state.locomotion.vertical_speed;
    detail::gather_for_tick(settings.motor, motor, velocity, tick.input.move, tick.dt, nearby);
    const std::uint32_t dropped = events.dropped();
    if (std::exchange(last.is_loaded, false)) {
        tick.faults |= detail::track_touches(settings, glm::vec3(0.0F), tick, state, events);
    }
    AbilityContext context = detail::context_of(settings, state, tick);
    detail::hand_over_targets(input, context);
    detail::update_abilities(settings.abilities, state.abilities, context, state.controls,
                             state.locomotion.parameters, events, tick.is_prediction);
    last.feet_silenced = context.silences_feet;
    tick.faults |= detail::report_noises(settings.feet.impact, context, state, events);
    detail::sanitize_input(tick.input, tick.faults);
    detail::update_parameters(settings.locomotion, motor, tick.input.move, tick.dt,
                              state.locomotion.parameters);
    tick.faults.overflow |= events.dropped() != dropped;
    return tick;
}

/// The second half: locomotion, the abilities' last word, the motor and the contacts.
template <class Abilities>
MoveResult finish_tick(const BasicCharacterSettings<Abilities>& settings,
                       BasicCharacterState<Abilities>& state, PendingTick& tick,
                       const std::optional<RootMotion>& root_motion, CharacterEvents& events) {
    MotorState& motor = state.motor;
    const std::uint32_t dropped = events.dropped();
    if (root_motion) {
        tick.input.root_motion = root_motion;
        detail::sanitize_input(tick.input, tick.faults);
    }
    state.time += static_cast<double>(tick.dt);
    state.last_tick.is_animated =
        tick.input.root_motion && !detail::is_zero(tick.input.root_motion->displacement);

    glm::vec3 wanted(0.0F);
    const auto before_move = [&](Displacement& displacement) {
        if (state.abilities.flags.active != 0) {
            AbilityContext context = detail::context_of(settings, state, tick);
            context.displacement = context.planned = displacement;
            detail::apply_abilities(settings.abilities, state.abilities, context, events,
                                    tick.is_prediction);
            tick.faults |= detail::report_noises(settings.feet.impact, context, state, events);
            displacement = context.displacement;
        }
        wanted = displacement.intended + displacement.external;
        detail::report_jump(settings.jump_impact, tick.input, state, events);
    };
    MoveResult result =
        detail::finish_locomotion({settings.motor,
                                   settings.locomotion,
                                   tick.input,
                                   tick.fences,
                                   {tick.dt, tick.world_dt},
                                   tick.carry,
                                   state.underfoot},
                                  tick.nearby, motor, state.locomotion, before_move);
    detail::report_hard_hits(settings.motor, result, state.touched, state.locomotion.pushed,
                             tick.input.key, events);
    detail::report_footing(result, tick.input.key, state, events);

    if (tick.dt > 0.0F) {
        state.underfoot = detail::surface_underfoot(motor.ground, tick.input.surface_of);
        const std::size_t first_contact = events.contacts.size();
        const glm::vec3 velocity = wanted * (tick.input.time_scale / tick.dt) + tick.carry.velocity;
        result.faults |= detail::track_touches(settings, velocity, tick, state, events);
        detail::report_bumps(settings.bump_impact, tick.input, first_contact, state, events);
    }
    result.faults |= tick.faults;
    result.faults.overflow |= events.dropped() != dropped;
    return result;
}

/// What the feet need to know of the simulation.
template <class Abilities>
FeetInput feet_input_of(const BasicCharacterSettings<Abilities>& settings,
                        const BasicCharacterState<Abilities>& state, const CharacterIdentity& who) {
    FeetInput input;
    input.body = body_of(state.motor, state.locomotion);
    input.body.grounded = input.body.grounded && !state.last_tick.feet_silenced;
    // A timer follows the stick alone.
    const bool is_animated =
        state.last_tick.is_animated && settings.feet.mode != FootMode::fixed_interval;
    input.body.moving = (input.body.moving || is_animated) && !state.last_tick.feet_silenced;
    input.key = key_of(who, state);
    if (state.motor.grounded()) {
        input.ground.emplace(state.motor.ground.hit);
    }
    input.layers = detail::feet_mask(settings.layers);
    input.ignored = who.own_body;
    input.step_height = settings.motor.max_step_height;
    input.time_scale = state.last_tick.time_scale;
    input.teleports = state.teleports;
    input.landings = state.landings;
    input.landing_speed = state.last_tick.landing_speed;
    input.height = settings.motor.height;
    input.simulated_time = state.time;
    return input;
}

}  // namespace surefoot
