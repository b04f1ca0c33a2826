#pragma once
// What an ability is. It is a struct of its own settings, with a `name` and `options`, and any of:
//
//     static constexpr bool concurrent = true;     runs beside others, whatever the order
//     static constexpr bool stores_input = true;   joins quick start, quick stop and quick turn
//     struct State {...};                          trivially copyable; then the last argument of
//                                                  each hook that takes a context
//     bool can_start(AbilityContext&) const;
//     bool can_stop(AbilityContext&) const;        asked before automatic and requested stops
//     void on_start(AbilityContext&) const;
//     void on_stop(AbilityContext&) const;
//     void update_inactive(AbilityContext&) const;
//     void update(AbilityContext&) const;          while active; may edit `input`
//     void apply_position(AbilityContext&) const;  while active; may edit `displacement`
//     Ruling stops(const AbilityInfo&) const;      does starting stop that active ability?
//     Ruling blocks(const AbilityInfo&) const;     does being active block that start?

#include <surefoot/motion/locomotion.hpp>

namespace surefoot {

enum class Switching : std::uint8_t {
    /// On request, from code or from the ability itself.
    manual,
    /// Starts whenever it can. Stops whenever it can, or without `can_stop`, once it could not
    /// start.
    automatic,
};

inline std::span<const std::string_view> names_of(Switching /*switching*/) {
    static constexpr std::array<std::string_view, 2> names{"manual", "automatic"};
    return names;
}

struct AbilityOptions {
    bool enabled = true;
    Switching start = Switching::manual;
    Switching stop = Switching::manual;
    /// What the animator is told while it is active. -1 for nothing.
    int animator_index = -1;
    /// A state that holds while it is active.
    StateId state{};
};

inline void describe(FieldVisitor& field, AbilityOptions& options) {
    field({"enabled"}, options.enabled);
    field({"start"}, options.start);
    field({"stop"}, options.stop);
    field({"animator_index", "", at_least(-1)}, options.animator_index);
    field({"state"}, options.state);
}

struct AbilityInfo {
    AbilityId id{};
    bool concurrent = false;
    bool stores_input = false;
};

enum class Ruling : std::uint8_t {
    /// An earlier ability stops and blocks later ones, unless either is concurrent.
    by_order,
    yes,
    no,
};

/// What is held down in this tick.
struct Buttons {
    bool jump = false;
    bool crouch = false;
    bool sprint = false;
    /// For your own abilities.
    std::uint32_t custom = 0;
};

/// What a hook sees, and what it may change.
struct AbilityContext {
    const MotorSettings& motor_settings;
    const LocomotionSettings& locomotion_settings;
    const MotorState& motor;
    const LocomotionState& locomotion;
    const CachedWorld& world;
    Buttons buttons;
    /// The character's own time, in seconds.
    float dt;
    /// As earlier abilities have left it.
    LocomotionInput& input;
    /// Unseen walls for this tick.
    Fences& fences;
    /// Set for `apply_position` only.
    Displacement displacement{};
    /// Goes to the animator with this ability's index. Set it in `update`.
    int animator_data = 0;
    /// For `can_start` and `on_start`: the start was asked for by `request_start`.
    bool requested = false;
    /// Set these to have the list start or stop this ability once the hook returns.
    bool wants_start = false;
    bool wants_stop = false;
    /// Set this to reset the state of every ability that stores input.
    bool forget_stored_input = false;
};

template <class T>
concept Ability = requires(const T& ability) {
    { T::name } -> std::convertible_to<std::string_view>;
    { ability.options } -> std::convertible_to<AbilityOptions>;
};

template <Ability T>
inline constexpr AbilityId ability_id{T::name};

struct AbilityEvent {
    AbilityId ability{};
    std::string_view name{};
    /// False for a stop.
    bool started = false;
};

using AbilityEvents = EventBuffer<AbilityEvent, 32>;

}  // namespace surefoot
