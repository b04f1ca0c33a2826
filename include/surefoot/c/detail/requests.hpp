#pragma once
// Switches a character's states, and starts and stops its abilities, by name.

#include <surefoot/animation/detail/quoting.hpp>
#include <surefoot/c/detail/character_handle.hpp>

namespace surefoot::detail::c_api {

/// The ability's bit among the flags.
template <class... Abilities>
std::uint32_t bit_of(const Simulated<AbilityList<Abilities...>>& /*own*/, const char* ability) {
    constexpr std::array names{std::string_view(Abilities::name)...};
    const std::string_view name = &non_null(ability, "ability");
    const auto found = std::find(names.begin(), names.end(), name);
    if (found == names.end()) {
        const std::vector<std::string> known(names.begin(), names.end());
        throw Failure{SUREFOOT_BAD_ARGUMENT, "the character has no ability named " +
                                                 in_quotes(name) + suggestion(name, known)};
    }
    return 1U << (found - names.begin());
}

template <class List>
StateId state_of(const SurefootCharacter& self, const Simulated<List>& own, const char* state) {
    const std::string_view name = &non_null(state, "state");
    if (StateSet unused; !switch_state(own.settings->states, unused, StateId{name}, true)) {
        Names names = *self.names;
        names.add(name);
        throw Failure{SUREFOOT_BAD_ARGUMENT,
                      name.empty() ? "state is empty"
                                   : state_error(own.settings->states, StateId{name}, names)};
    }
    return StateId{name};
}

/// Starts a ride or a warped move.
inline void start_towards(ActionAbilities<>::State& abilities, bool rides,
                          const SurefootTarget& target) {
    const Anchor anchor{
        vector_of(target.position, "position"), direction_of(target.forward, "forward", {0, 0, 1}),
        target.body != nullptr ? BodyId{*target.body} : BodyId::none, target.is_on_partner != 0};
    ClipId clip;
    clip.hash = target.clip;
    demand(rides ? abilities.request_start<Ride>({anchor})
                 : abilities.request_start<WarpedMove>({clip, {anchor}}),
           "ability", "is active already");
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_character_switch_state(SurefootCharacter* character, const char* state,
                                               int32_t on) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&](auto& own) {
            own.character.switch_state(state_of(*character, own, state), on != 0);
        });
    });
}

SurefootStatus surefoot_character_is_in_state(const SurefootCharacter* character, const char* state,
                                              int32_t* answer) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        look_at(character, [&](const auto& own) {
            non_null(answer, "answer") =
                own.character.is_in_state(state_of(*character, own, state)) ? 1 : 0;
        });
    });
}

SurefootStatus surefoot_character_start(SurefootCharacter* character, const char* ability,
                                        const SurefootTarget* target) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&]<class List>(Simulated<List>& own) {
            const std::uint32_t bit = bit_of(own, ability);
            if constexpr (is_in_list<Ride, List>) {
                if (ability == Ride::name || ability == WarpedMove::name) {
                    start_towards(own.character.state.abilities, ability == Ride::name,
                                  read(target, "target"));
                    return;
                }
            }
            demand(target == nullptr, "target", "is only for a ride or a warped move");
            own.character.state.abilities.flags.to_start |= bit;
        });
    });
}

SurefootStatus surefoot_character_stop(SurefootCharacter* character, const char* ability) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&](auto& own) {
            own.character.state.abilities.flags.to_stop |= bit_of(own, ability);
        });
    });
}

SurefootStatus surefoot_character_is_doing(const SurefootCharacter* character, const char* ability,
                                           int32_t* answer) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        look_at(character, [&](const auto& own) {
            const std::uint32_t active = own.character.state.abilities.flags.active;
            non_null(answer, "answer") = (active & bit_of(own, ability)) != 0 ? 1 : 0;
        });
    });
}

SurefootStatus surefoot_character_interrupt(SurefootCharacter* character) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__,
                   [&] { change(character, [](auto& own) { own.character.interrupt(); }); });
}
// NOLINTEND(misc-definitions-in-headers)
