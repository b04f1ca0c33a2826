#pragma once
// The events that follow from a tick's move: jumps, landings, contacts and bumps.

#include <surefoot/character/character_types.hpp>
#include <surefoot/core/compiled.hpp>

namespace surefoot::detail {

inline void add_impact(const SpeedImpact& kind, const Hit& hit, float speed, const EventId& id,
                       double time, CharacterEvents& events) {
    if (const float strength = strength_of(kind, speed); kind.type && strength > 0.0F) {
        events.impacts.push_back({.type = kind.type,
                                  .hit = hit,
                                  .source = hit.point,
                                  .speed = speed,
                                  .strength = strength,
                                  .id = id,
                                  .time = time});
    }
}

/// Call it before the move, while the ground that is jumped from is known.
template <class Abilities>
void report_jump(const SpeedImpact& impact, const LocomotionInput& input,
                 BasicCharacterState<Abilities>& state, CharacterEvents& events) {
    if (input.launch_speed > 0.0F && state.motor.grounded()) {
        add_impact(impact, state.motor.ground.hit, input.launch_speed,
                   {input.key, EventKind::jump, EventId::no_foot, state.ordinals.jump++},
                   state.time, events);
    }
}

template <class Abilities>
void report_footing(const MoveResult& result, CharacterKey key,
                    BasicCharacterState<Abilities>& state, CharacterEvents& events) {
    if (result.left_ground || result.landed) {
        events.ground.push_back({result.landed, result.landing_speed, key});
    }
    if (result.landed && !state.last_tick.feet_silenced) {
        ++state.landings;
        state.last_tick.landing_speed = result.landing_speed;
    }
}

/// `pushed` is the velocity that earlier knocks have left the character, in m/s.
inline void report_hard_hits(const MotorSettings& settings, const MoveResult& result,
                             const TouchedBodies& touched, const glm::vec3& pushed,
                             CharacterKey key, CharacterEvents& events) {
    // A hit is hard from this change of speed on, in heights a second. That is 0.18 m/s for 1.8 m.
    constexpr float min_speed = 0.1F;
    // A body that goes on pushing makes up, in each tick, what the ground has taken.
    constexpr float min_further_speed = 1.0F;
    for (const Collision& collision : result.collisions) {
        bool goes_on = glm::dot(pushed, collision.impulse) > 0.0F;
        for (const Collider& body : touched) {
            goes_on |= body.body == collision.body;
        }
        const float least = goes_on ? min_further_speed : min_speed;
        if (!is_within(collision.impulse, least * settings.height * settings.mass)) {
            events.knocks.push_back({key, collision.impulse, collision.body, collision.point});
        }
    }
}

/// Turns the steps and impacts that abilities have asked for into events. Returns their faults.
template <class Abilities>
Faults report_noises(ImpactId step_impact, const AbilityContext& context,
                     BasicCharacterState<Abilities>& state, CharacterEvents& events) {
    // The feet count their own steps from 0, so these count from far above.
    constexpr std::uint32_t first_step_ordinal = 1U << 31U;
    for (const AbilityContext::Noise& noise : context.noises) {
        const std::uint32_t ordinal = state.ordinals.ability++;
        const CharacterKey key = context.input.key;
        if (noise.is_step) {
            events.footsteps.push_back(
                {.impact = {.type = step_impact,
                            .hit = noise.hit,
                            .source = noise.hit.point,
                            .leaves_mark = false,
                            .id = {key, EventKind::footstep, EventId::no_foot,
                                   first_step_ordinal | ordinal},
                            .time = state.time}});
        } else {
            add_impact(noise.impact, noise.hit, noise.speed,
                       {key, EventKind::ability, EventId::no_foot, ordinal}, state.time, events);
        }
    }
    return context.faults;
}

/// Runs the contact tracker where the motor has left the capsule.
SUREFOOT_API Faults track_motor_contacts(const ContactSettings& settings, const MotorState& motor,
                                         const ContactInput& input, Neighbourhood& nearby,
                                         TouchedBodies& touched, ContactEvents& events);

/// Adds an impact for each wall among the contacts from `first` on.
template <class Abilities>
void report_bumps(const SpeedImpact& impact, const LocomotionInput& input, std::size_t first,
                  BasicCharacterState<Abilities>& state, CharacterEvents& events) {
    // A normal that points further up, 6 degrees, is that of the ground or a step.
    constexpr float max_wall_cosine = 0.1F;
    for (std::size_t i = first; i < events.contacts.size(); ++i) {
        const auto& [phase, hit, closing_speed, key] = events.contacts[i];
        if (phase == ContactPhase::enter && input.filter.accepts(hit.collider) &&
            glm::dot(hit.normal, state.motor.up) < max_wall_cosine) {
            add_impact(impact, hit, closing_speed,
                       {key, EventKind::bump, EventId::no_foot, state.ordinals.bump++}, state.time,
                       events);
        }
    }
}

}  // namespace surefoot::detail

#if SUREFOOT_DEFINITIONS
#include <surefoot/character/detail/tick_events.inl>
#endif
