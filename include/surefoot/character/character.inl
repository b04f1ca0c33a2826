#pragma once
// The definitions of character.hpp. They are templates, so every build includes them.

#include <surefoot/character.hpp>

namespace surefoot {

template <class Abilities, std::size_t MaxFeet>
template <PhysicsWorld World>
inline PendingTick BasicCharacter<Abilities, MaxFeet>::begin_tick(const CharacterInput& input,
                                                                  const World& world, float dt,
                                                                  CharacterEvents& events) {
    if (busy_) {
        return {.faults = {.bad_input = true}};
    }
    prefetch_state();
    return run([&](const Settings& current) {
        return surefoot::begin_tick(current, state, identity, input, CachedWorld(world, cache_), dt,
                                    events);
    });
}

template <class Abilities, std::size_t MaxFeet>
inline MoveResult BasicCharacter<Abilities, MaxFeet>::finish_tick(
    PendingTick& pending, const std::optional<RootMotion>& root_motion, CharacterEvents& events) {
    if (busy_) {
        return {.faults = {.bad_input = true}};
    }
    return run([&](const Settings& current) {
        return surefoot::finish_tick(current, state, pending, root_motion, events);
    });
}

template <class Abilities, std::size_t MaxFeet>
template <PhysicsWorld World>
inline bool BasicCharacter<Abilities, MaxFeet>::predict(CharacterInput input, const World& world,
                                                        std::span<TrajectoryPoint> points,
                                                        float dt) {
    if (busy_) {
        return false;
    }
    const State now = state;
    const bool is_sound = detail::follow_trajectory(points, dt, state.motor, state.locomotion, [&] {
        CharacterEvents unheard;
        const Faults faults = tick_in(CachedWorld(world, cache_), input, dt, unheard, true).faults;
        input.impulse = glm::vec3(input.launch_speed = 0.0F);
        return faults;
    });
    state = now;
    return is_sound;
}

template <class Abilities, std::size_t MaxFeet>
template <PoseSource PoseType, RayCaster World>
inline Faults BasicCharacter<Abilities, MaxFeet>::update_feet(const PoseType& pose,
                                                              const World& world, float dt,
                                                              FootEvents& events) {
    if (state.coast.dt == 0.0F) {  // else `tick_many` has fetched them
        detail::prefetch(&feet, sizeof feet);
        prefetch_state();
    }
    has_feet_ = true;
    detail::Neighbourhood nearby = detail::neighbourhood_in(CachedWorld(world, cache_));
    nearby.use_stored();
    FeetInput input = feet_input();
    input.nearby = &nearby;
    return update_feet(input, pose, world, dt, events);
}

template <class Abilities, std::size_t MaxFeet>
template <PoseSource PoseType, RayCaster World>
inline Faults BasicCharacter<Abilities, MaxFeet>::update_feet(const FeetInput& input,
                                                              const PoseType& pose,
                                                              const World& world, float dt,
                                                              FootEvents& events) {
    if (busy_) {
        return {.bad_input = true};
    }
    return run([&](const Settings& current) {
        return surefoot::update_feet(current.feet, feet, input, pose, world, dt, events);
    });
}

template <class Abilities, std::size_t MaxFeet>
inline FeetInput BasicCharacter<Abilities, MaxFeet>::feet_input(float blend) {
    FeetInput input = feet_input();
    const Body drawn = body(blend);
    input.body.up = drawn.up;
    input.body.forward = drawn.forward;
    // The feet's rays meet a platform where the last tick left it, and not where it is drawn.
    input.body.position =
        detail::translated(drawn.position, state.last_tick.carried * lag_of(blend));
    return input;
}

template <class Abilities, std::size_t MaxFeet>
template <RayCaster World, Sink... Sinks>
inline void BasicCharacter<Abilities, MaxFeet>::play(const CharacterEvents& events,
                                                     SurfaceManager& surfaces, const World& world,
                                                     Sinks&&... sinks) {
    const auto take_state = [&](const StateRequest& request) { apply(request); };
    const auto play_own = [&](Impact impact) {
        impact.instance = instance_.number();
        surfaces.play(impact, world, take_state, sinks...);
    };
    for (const Footstep& step : events.footsteps) {
        play_own(step.impact);
    }
    for (const Impact& impact : events.impacts) {
        play_own(impact);
    }
}

template <class Abilities, std::size_t MaxFeet>
inline Problems BasicCharacter<Abilities, MaxFeet>::set_settings(Settings settings,
                                                                 const Names& names) {
    Problems problems = validate(settings, names);
    if (settings.feet.feet.size() > MaxFeet) {
        problems.push_back(
            {.place = "/feet/feet",
             .cause = "this type of character has room for " + std::to_string(MaxFeet) + " feet"});
    }
    if (!has_errors(problems)) {
        adopt(std::make_shared<const Settings>(std::move(settings)));
    }
    return problems;
}

template <class Abilities, std::size_t MaxFeet>
inline Body BasicCharacter<Abilities, MaxFeet>::body(float blend) const {
    const float lag = lag_of(blend);
    Body drawn = body();
    drawn.position += (state.previous_position - drawn.position) * double{lag};
    drawn.up =
        detail::normalize_or(drawn.up + (state.last_tick.previous_up - drawn.up) * lag, drawn.up);
    drawn.forward = detail::normalize_on_plane(
        drawn.forward + (state.last_tick.previous_forward - drawn.forward) * lag, drawn.up);
    return drawn;
}

template <class Abilities, std::size_t MaxFeet>
inline bool BasicCharacter<Abilities, MaxFeet>::teleport(const glm::dvec3& to) {
    if (busy_ && detail::is_finite(to)) {
        defer().teleport = to;
        return true;
    }
    if (!surefoot::teleport(state.motor, to)) {
        return false;
    }
    state.locomotion = {.parameters = state.locomotion.parameters};
    state.previous_position = to;
    state.last_tick.teleported = true;
    ++state.teleports;
    return true;
}

template <class Abilities, std::size_t MaxFeet>
inline void BasicCharacter<Abilities, MaxFeet>::shift_origin(const glm::dvec3& offset) {
    if (busy_) {
        defer().origin_shift += offset;
        if (deferred_.teleport) {
            *deferred_.teleport += offset;
        }
        return;
    }
    surefoot::shift_origin(state.motor, offset);
    if (AnimatorParameters& hands = state.locomotion.parameters; hands.hand_weight > 0.0F) {
        hands.left_hand += offset;
        hands.right_hand += offset;
    }
    state.previous_position += offset;
    detail::shift_origin_of(base_settings().abilities, state.abilities, offset);
    feet.gait.stride.last_position += offset;
    cache_.clear();
}

template <class Abilities, std::size_t MaxFeet>
inline MoveResult BasicCharacter<Abilities, MaxFeet>::tick_in(const CachedWorld& world,
                                                              const CharacterInput& input, float dt,
                                                              CharacterEvents& events,
                                                              bool is_prediction) {
    if (busy_) {
        return {.faults = {.bad_input = true}};
    }
    return run([&](const Settings& current) {
        PendingTick pending =
            surefoot::begin_tick(current, state, identity, input, world, dt, events, is_prediction);
        // An ability that has just started may have switched a state on.
        return surefoot::finish_tick(settings_.with(active_states()), state, pending, std::nullopt,
                                     events);
    });
}

template <class Abilities, std::size_t MaxFeet>
inline void BasicCharacter<Abilities, MaxFeet>::prefetch_state() const {
    detail::prefetch(&identity, sizeof *this - sizeof state - sizeof feet - sizeof effect_states_ -
                                    sizeof deferred_);
    detail::prefetch(&state, sizeof state - sizeof state.touched - sizeof state.last_tick);
    detail::prefetch(&state.previous_position, sizeof(glm::dvec3) + sizeof state.last_tick);
}

template <class Abilities, std::size_t MaxFeet>
inline StateSet BasicCharacter<Abilities, MaxFeet>::active_states() const {
    if (base_settings().states.empty()) {
        return {};
    }
    return {surefoot::active_states(base_settings(), state).bits |
            effect_states_.at(state.time).bits};
}

template <class Abilities, std::size_t MaxFeet>
BasicCharacter<Abilities, MaxFeet>::BasicCharacter(Settings settings, const CharacterStart& start)
    : BasicCharacter(std::make_shared<const Settings>(std::move(settings)), start) {}

template <class Abilities, std::size_t MaxFeet>
void BasicCharacter<Abilities, MaxFeet>::make_deferred_calls() {
    has_deferred_ = false;
    Deferred calls = std::exchange(deferred_, {});
    if (calls.settings) {
        adopt(std::move(calls.settings));
    }
    if (calls.origin_shift != glm::dvec3(0.0)) {
        shift_origin(calls.origin_shift);
    }
    if (calls.teleport) {
        teleport(*calls.teleport);
    }
}

template <class Abilities, std::size_t MaxFeet>
void BasicCharacter<Abilities, MaxFeet>::adopt(std::shared_ptr<const Settings> settings) {
    if (busy_) {
        defer().settings = std::move(settings);
        return;
    }
    state.switched_on =
        detail::carried_over(state.switched_on, base_settings().states, settings->states);
    settings_ = Layered(std::move(settings));
    effect_states_ = {};
    state.coast = {};
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are keywords and a type
/// Names the templates of one ability list that surefoot::compiled builds.
#define SUREFOOT_CHARACTER_TEMPLATES(prefix, Abilities)                                      \
    prefix PendingTick begin_tick(const BasicCharacterSettings<Abilities>&,                  \
                                  BasicCharacterState<Abilities>&, const CharacterIdentity&, \
                                  const CharacterInput&, const CachedWorld&, float,          \
                                  CharacterEvents&, bool);                                   \
    prefix MoveResult finish_tick(const BasicCharacterSettings<Abilities>&,                  \
                                  BasicCharacterState<Abilities>&, PendingTick&,             \
                                  const std::optional<RootMotion>&, CharacterEvents&);       \
    prefix BasicCharacter<Abilities>::BasicCharacter(BasicCharacterSettings<Abilities>,      \
                                                     const CharacterStart&);                 \
    prefix void BasicCharacter<Abilities>::make_deferred_calls();                            \
    prefix StateSet active_states(const BasicCharacterSettings<Abilities>&,                  \
                                  const BasicCharacterState<Abilities>&);                    \
    prefix void detail::lay_presets(const BasicCharacterSettings<Abilities>&, StateSet,      \
                                    std::vector<BasicCharacterSettings<Abilities>>&);
// NOLINTEND(bugprone-macro-parentheses)

#if defined(SUREFOOT_COMPILED)
SUREFOOT_CHARACTER_TEMPLATES(extern template, StandardAbilities<>)
#endif

}  // namespace surefoot
