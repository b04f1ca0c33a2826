#pragma once
// The fields of a saved character, version 1, and the way from a state to them and back.

#include <surefoot/character.hpp>
#include <surefoot/character/detail/soundness.hpp>

#include <nlohmann/json.hpp>

namespace surefoot {

namespace detail {

/// A rotation, as the files of a GLM with any settings have it.
struct SavedRotation {
    glm::vec3 xyz{0.0F};
    float w = 1.0F;

    friend void describe(FieldVisitor& field, SavedRotation& rotation) {
        field({"xyz", "", between(-1.1, 1.1)}, rotation.xyz);
        field({"w", "", between(-1.1, 1.1)}, rotation.w);
    }
};

template <class T>
struct SavedAbility {
    using State = typename StateOf<T>::Type;

    bool is_active = false;
    State state{};
    /// Each number of a State that has no `describe`, as text, so that 64 bits survive.
    std::vector<std::string> numbers{};

    friend void describe(FieldVisitor& field, SavedAbility& ability) {
        field({"active"}, ability.is_active);
        if constexpr (Described<State>) {
            describe(field, ability.state);
        } else if constexpr (member_count<State>() > 0) {
            field({"numbers"}, ability.numbers);
        }
    }
};

template <class List>
struct SavedAbilities;

template <class... Abilities>
struct SavedAbilities<AbilityList<Abilities...>> {
    Chain<SavedAbility<Abilities>...> each{};

    /// Calls `visit` with each ability's name, place in the list, saved form and own state.
    template <class Self, class States, class Visit>
    static void for_each(Self& self, States& states, Visit visit) {
        using List = AbilityList<Abilities...>;
        (visit(std::string_view(Abilities::name), 1U << List::template index_of<Abilities>(),
               element_at<List::template index_of<Abilities>()>(self.each),
               element_at<List::template index_of<Abilities>()>(states.each)),
         ...);
    }

    friend void describe(FieldVisitor& field, SavedAbilities& saved) {
        typename AbilityList<Abilities...>::State unused;
        for_each(saved, unused,
                 [&](std::string_view name, std::uint32_t /*bit*/, auto& ability, auto& /*state*/) {
                     field({name}, ability);
                 });
    }
};

template <class Abilities>
struct SavedCharacter {
    BasicCharacterState<Abilities> state{};
    bool is_carried = false;
    bool holds_on = false;
    SavedRotation carrier_rotation{};
    SavedRotation carrier_frame{};
    std::vector<StateId> switched_on{};
    SavedAbilities<Abilities> abilities{};

    friend std::string_view file_format_of(const SavedCharacter& /*saved*/) {
        return "surefoot-saved-character";
    }

    friend void describe(FieldVisitor& field, SavedCharacter& saved) {
        constexpr Range far_off = between(-1e15, 1e15);
        constexpr Range speed = between(-1e4, 1e4);
        MotorState& motor = saved.state.motor;
        LocomotionState& locomotion = saved.state.locomotion;
        field({"time", "s", between(0, 1e15)}, saved.state.time);
        field({"position", "m", far_off}, motor.position);
        field({"up", "", between(-1e9, 1e9)}, motor.up);
        field({"forward", "", between(-1e9, 1e9)}, motor.forward);
        field({"height", "m", between(0, 1000)}, motor.height);
        field({"radius", "m", between(0, 100)}, motor.radius);
        field({"length", "m", between(0, 1000)}, motor.trunk.length);
        field({"front_rise", "", between(-0.85, 0.85)}, motor.trunk.rise[0]);
        field({"rear_rise", "", between(-0.85, 0.85)}, motor.trunk.rise[1]);
        field({"settled"}, motor.settled);
        field({"footing"}, motor.ground.footing);
        field({"ground_point", "m", far_off}, motor.ground.hit.point);
        field({"ground_normal", "", between(-1.1, 1.1)}, motor.ground.hit.surface_normal);
        field({"underfoot"}, saved.state.underfoot);
        field({"is_carried"}, saved.is_carried);
        field({"holds_on"}, saved.holds_on);
        field({"carrier_position", "m", far_off}, motor.platform.position);
        field({"carrier_rotation"}, saved.carrier_rotation);
        field({"carrier_frame"}, saved.carrier_frame);
        field({"velocity", "m/s", speed}, locomotion.velocity);
        field({"vertical_speed", "m/s", speed}, locomotion.vertical_speed);
        field({"pushed", "m/s", speed}, locomotion.pushed);
        field({"sliding", "m/s", speed}, locomotion.sliding);
        field({"inherited", "m/s", speed}, locomotion.inherited);
        field({"achieved", "m/s", between(-1e9, 1e9)}, locomotion.achieved);
        field({"horizontal_movement", "", speed}, locomotion.parameters.horizontal_movement);
        field({"forward_movement", "", speed}, locomotion.parameters.forward_movement);
        field({"jump_is_held"}, saved.state.controls.held.jump);
        field({"owner"}, saved.state.abilities.flags.owner);
        field({"recovery", "s", between(0, 61)}, saved.state.abilities.flags.recovery);
        field({"switched_on"}, saved.switched_on);
        field({"abilities"}, saved.abilities);
    }
};

template <class Abilities>
SavedCharacter<Abilities> saved_form_of(const BasicCharacterState<Abilities>& state,
                                        const Presets& presets) {
    const auto saved_rotation = [](const glm::quat& q) {
        return SavedRotation{vector_part(q), q.w};
    };
    SavedCharacter<Abilities> saved{state, state.motor.carrier != BodyId::none,
                                    state.motor.held != BodyId::none,
                                    saved_rotation(state.motor.platform.rotation),
                                    saved_rotation(state.abilities.flags.carrier_frame)};
    for (const Preset& preset : presets) {
        if (is_active(presets, state.switched_on, preset.state)) {
            saved.switched_on.push_back(preset.state);
        }
    }
    SavedAbilities<Abilities>::for_each(
        saved.abilities, state.abilities,
        [&](std::string_view /*name*/, std::uint32_t bit, auto& ability, const auto& own) {
            ability = {(state.abilities.flags.active & bit) != 0, own};
            visit_state(own, [&](auto number) {
                ability.numbers.push_back(nlohmann::ordered_json(number).dump());
            });
        });
    return saved;
}

/// False, with `state` as new, for a list that does not suit it.
template <class State>
bool read_numbers(const std::vector<std::string>& numbers, State& state) {
    std::size_t count = 0;
    bool suits = true;
    visit_state(state, [&]<class Number>(Number& number) {
        const auto value = nlohmann::ordered_json::parse(
            count < numbers.size() ? numbers[count] : "", nullptr, false);
        ++count;
        const bool is_in_range =
            value.is_number() && std::abs(value.template get<double>()) <=
                                     static_cast<double>((std::numeric_limits<Number>::max)());
        suits = suits &&
                (std::is_same_v<Number, bool> ? value.is_boolean()
                                              : is_in_range && (std::is_floating_point_v<Number> ||
                                                                value.is_number_integer()));
        number = suits ? value.template get<Number>() : number;
    });
    suits = suits && (count == numbers.size() || count == 0);
    state = suits ? state : State{};
    return suits;
}

template <class Abilities>
BasicCharacterState<Abilities> state_of(const SavedCharacter<Abilities>& saved,
                                        const Presets& presets, const Names& names,
                                        Problems& problems) {
    BasicCharacterState<Abilities> state = saved.state;
    MotorState& motor = state.motor;
    motor.ground.hit.normal = motor.ground.hit.surface_normal;
    motor.platform.rotation = make_quat(saved.carrier_rotation.w, saved.carrier_rotation.xyz);
    motor.touching = true;
    state.abilities.flags.carrier_frame = make_quat(saved.carrier_frame.w, saved.carrier_frame.xyz);
    for (const StateId id : saved.switched_on) {
        if (!switch_state(presets, state.switched_on, id, true)) {
            problems.push_back({.place = "/switched_on",
                                .cause = "the settings have no state named \"" + names[id] + "\"",
                                .severity = Severity::warning});
        }
    }
    SavedAbilities<Abilities>::for_each(
        saved.abilities, state.abilities,
        [&]<class State>(std::string_view name, std::uint32_t bit, const auto& ability,
                         State& own) {
            own = ability.state;
            const bool is_read = Described<State> || read_numbers(ability.numbers, own);
            state.abilities.flags.active |= ability.is_active && is_read ? bit : 0U;
            if (!is_read && !ability.numbers.empty()) {
                problems.push_back({.place = "/abilities/" + std::string(name),
                                    .cause = "its numbers do not suit its State, so it begins anew",
                                    .severity = Severity::warning});
            }
        });
    if (!is_sound(state)) {
        problems.push_back({.cause = "its directions, sizes and ground do not fit together"});
    }
    derive_anew(state);
    state.last_tick.is_loaded = true;
    motor.held = saved.holds_on ? unknown_body : BodyId::none;
    motor.carrier = saved.holds_on || saved.is_carried ? unknown_body : BodyId::none;
    return state;
}

}  // namespace detail
}  // namespace surefoot
