#pragma once

#include <surefoot/abilities/ability_list.hpp>
#include <surefoot/abilities/crouch.hpp>
#include <surefoot/abilities/jump.hpp>
#include <surefoot/abilities/quick_moves.hpp>
#include <surefoot/abilities/restrict_position.hpp>
#include <surefoot/abilities/sprint.hpp>
#include <surefoot/abilities/stop_movement.hpp>
#include <surefoot/contacts/contact_tracker.hpp>
#include <surefoot/feet/feet_settings.hpp>
#include <surefoot/placement/placement_settings.hpp>
#include <surefoot/states/presets.hpp>

namespace surefoot {

/// The library's abilities, after any of your own, which then outrank them.
template <Ability... Own>
using StandardAbilities = AbilityList<Own..., Jump, Crouch, Sprint, QuickTurn, QuickStart,
                                      QuickStop, RestrictPosition, StopMovement>;

/// A state that holds while the character stands on a surface.
struct SurfaceState {
    /// What the character stands on.
    SurfaceId surface{};
    /// What is active meanwhile.
    StateId state{};
};

/// Lists its fields, for validation, states and files.
inline void describe(FieldVisitor& field, SurfaceState& pair) {
    field({"surface"}, pair.surface);
    field({"state"}, pair.state);
}

// GCC 12 crashes if it first meets these constructors inside a member's default initialiser.
static_assert(std::is_nothrow_default_constructible_v<std::vector<SurfaceState>> &&
              std::is_nothrow_default_constructible_v<Presets>);

/// All that a designer sets for a character. `Abilities` is an AbilityList.
template <class Abilities>
struct BasicCharacterSettings {
    /// The capsule, and what it can climb.
    MotorSettings motor{};
    /// Speeds, gravity and turning.
    LocomotionSettings locomotion{};
    /// What the engine's layers mean to it.
    CharacterLayers layers{};
    /// The contact tracker's margins.
    ContactSettings contacts{};
    /// Each ability's settings.
    Abilities abilities{};
    /// How steps are detected.
    FeetSettings feet{};
    /// On the ground that is jumped from, by the launch speed.
    SpeedImpact jump_impact{};
    /// On a wall that is walked into, by the closing speed.
    SpeedImpact bump_impact{.min_speed = 1.0F};
    /// States that hold on a surface.
    std::vector<SurfaceState> surface_states{};
    /// Presets over the fields above.
    Presets states{};
    /// For `place_feet`, in foot_placement.hpp. States can change these too.
    PlacementSettings placement{};
};

/// The settings of a Character.
using CharacterSettings = BasicCharacterSettings<StandardAbilities<>>;

/// The "format" in its JSON file.
template <class Abilities>
constexpr std::string_view file_format_of(const BasicCharacterSettings<Abilities>& /*settings*/) {
    return "surefoot-character";
}

/// Lists its fields, for validation, states and files.
template <class Abilities>
void describe(FieldVisitor& field, BasicCharacterSettings<Abilities>& settings) {
    field({"motor"}, settings.motor);
    field({"locomotion"}, settings.locomotion);
    field({"layers"}, settings.layers);
    field({"contacts"}, settings.contacts);
    field({"abilities"}, settings.abilities);
    field({"feet"}, settings.feet);
    field({"jump_impact"}, settings.jump_impact);
    field({"bump_impact"}, settings.bump_impact);
    field({.name = "surface_states", .style = ListStyle::keyed}, settings.surface_states);
    field({"placement"}, settings.placement);
}

namespace detail {

/// Calls `visit` with the name and the options of each ability, in order.
template <Ability... Abilities, class Visitor>
void for_each_ability(const AbilityList<Abilities...>& list, [[maybe_unused]] Visitor visit) {
    static_cast<void>(list);
    (visit(std::string_view(Abilities::name), list.template get<Abilities>().options), ...);
}

/// Warns of a crouch that is lower than the capsule can be.
template <class Abilities>
void review_crouch([[maybe_unused]] Review& report, [[maybe_unused]] const Abilities& list,
                   [[maybe_unused]] const MotorSettings& motor) {
    if constexpr (is_in_list<Crouch, Abilities>) {
        const Crouch& crouch = list.template get<Crouch>();
        if (crouch.options.enabled && crouch.height > 0.0F && crouch.height < 2.0F * motor.radius) {
            report.warning("abilities/crouch/height",
                           "is less than twice the radius, so it crouches only to " +
                               number_text(2.0F * motor.radius) + " m");
        }
    }
}

/// Why `state` cannot be switched, or nothing.
inline std::string state_error(const Presets& presets, StateId state, const Names& names) {
    if (StateSet unused; !state || switch_state(presets, unused, state, true)) {
        return {};
    }
    std::vector<std::string> known;
    for (std::size_t i = 0; i < smaller(presets.size(), max_states); ++i) {
        known.push_back(names[presets[i].state]);
    }
    return "no state named \"" + names[state] + "\"" + suggestion(names[state], known);
}

}  // namespace detail

/// Refuses a state that has no preset, and warns of a crouch that the capsule is too wide for.
template <class Abilities>
void review(Review& report, const BasicCharacterSettings<Abilities>& settings) {
    const auto review_state = [&](const std::string& field, StateId state) {
        if (std::string fault = detail::state_error(settings.states, state, report.names());
            !fault.empty()) {
            report.error(field, std::move(fault));
        }
    };
    detail::for_each_ability(
        settings.abilities, [&](std::string_view name, const AbilityOptions& options) {
            review_state("abilities/" + std::string(name) + "/state", options.state);
        });
    detail::review_crouch(report, settings.abilities, settings.motor);
    for (const SurfaceState& pair : settings.surface_states) {
        review_state("surface_states/" + report.names()[pair.surface], pair.state);
    }
}

/// Checks the settings, also with each state's preset laid over them.
template <class Abilities>
[[nodiscard]] Problems validate(const BasicCharacterSettings<Abilities>& settings,
                                const Names& names = {}) {
    return validate(settings, settings.states, names);
}

}  // namespace surefoot
