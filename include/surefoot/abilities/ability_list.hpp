#pragma once

#include <surefoot/abilities/detail/runner.hpp>

namespace surefoot {
namespace detail {

/// A tuple that is a plain aggregate, so that it is trivially copyable and can be visited.
template <class... Items>
struct Chain {};

template <class Head, class... Tail>
struct Chain<Head, Tail...> {
    Head head{};
    // With braces here, Clang takes twice as long for each further item.
    Chain<Tail...> tail;
};

template <std::size_t Index, class List>
constexpr auto& element_at(List& chain) {
    if constexpr (Index == 0) {
        return chain.head;
    } else {
        return element_at<Index - 1>(chain.tail);
    }
}

template <class T>
struct StateOf {
    struct Type {};
};

template <class T>
requires requires {
    typename T::State;
}
struct StateOf<T> {
    using Type = typename T::State;
};

template <class T>
inline constexpr bool is_pure_ability = requires {
    requires T::is_pure;
};

template <Ability T>
constexpr AbilityHooks make_hooks() {
    using State = typename StateOf<T>::Type;
    // Some settings of GLM give its vectors a copy constructor, which still only copies.
    static_assert(!std::is_trivially_copyable_v<glm::vec3> || std::is_trivially_copyable_v<State>,
                  "an ability's State is part of a snapshot");
    AbilityHooks hooks{.info = {.id = ability_id<T>}, .name = T::name};
    if constexpr (requires { T::concurrent; }) {
        hooks.info.concurrent = T::concurrent;
    }
    if constexpr (requires { T::stores_input; }) {
        hooks.info.stores_input = T::stores_input;
    }
    if constexpr (requires { T::takes_knocks; }) {
        hooks.takes_knocks = T::takes_knocks;
    }
    hooks.is_pure = is_pure_ability<T>;
    if constexpr (requires { &T::shift_origin; }) {
        hooks.shift_origin = [](const void* settings, void* state, const glm::dvec3& offset) {
            static_cast<const T*>(settings)->shift_origin(*static_cast<State*>(state), offset);
        };
    }
    hooks.reset = [](void* state) { *static_cast<State*>(state) = {}; };
    // A member that has a hook's name and the wrong signature is an error, and not a silence.
#define SUREFOOT_HOOK(hook)                                                                     \
    if constexpr (requires(const T& ability, AbilityContext& context) {                         \
                      ability.hook(context);                                                    \
                  }) {                                                                          \
        hooks.hook = [](const void* settings, void* /*state*/, AbilityContext& context) {       \
            return static_cast<const T*>(settings)->hook(context);                              \
        };                                                                                      \
    } else if constexpr (requires(const T& ability, AbilityContext& context, State& state) {    \
                             ability.hook(context, state);                                      \
                         }) {                                                                   \
        hooks.hook = [](const void* settings, void* state, AbilityContext& context) {           \
            return static_cast<const T*>(settings)->hook(context, *static_cast<State*>(state)); \
        };                                                                                      \
    } else {                                                                                    \
        static_assert(                                                                          \
            !requires { &T::hook; },                                                            \
            "the ability's " #hook                                                              \
            " must be const or static, and take (AbilityContext&[, State&])");                  \
    }
    SUREFOOT_HOOK(can_start)
    SUREFOOT_HOOK(can_stop)
    SUREFOOT_HOOK(on_start)
    SUREFOOT_HOOK(on_stop)
    SUREFOOT_HOOK(update_inactive)
    SUREFOOT_HOOK(update)
    SUREFOOT_HOOK(apply_position)
#undef SUREFOOT_HOOK
#define SUREFOOT_RULE(rule)                                                                        \
    if constexpr (requires(const T& ability, const AbilityInfo& other) { ability.rule(other); }) { \
        hooks.rule = [](const void* settings, const AbilityInfo& other) {                          \
            return static_cast<const T*>(settings)->rule(other);                                   \
        };                                                                                         \
    } else {                                                                                       \
        static_assert(                                                                             \
            !requires { &T::rule; },                                                               \
            "the ability's " #rule " must be const or static, and take (const AbilityInfo&)");     \
    }
    SUREFOOT_RULE(stops)
    SUREFOOT_RULE(blocks)
#undef SUREFOOT_RULE
    return hooks;
}

template <Ability T>
inline constexpr AbilityHooks hooks_of = make_hooks<T>();

/// Shows an ability's options and its own fields as one group.
template <Ability T>
struct AbilityFields {
    static GroupRef refer_to(T& ability) {
        GroupRef group{&ability, nullptr, [](Review& /*report*/, const void* /*ability*/) {}};
        if constexpr (Described<T>) {
            group = refer_to_group(ability);
        }
        group.describe = [](FieldVisitor& field, void* object) {
            describe(field, static_cast<T*>(object)->options);
            if constexpr (Described<T>) {
                describe(field, *static_cast<T*>(object));
            }
        };
        return group;
    }
};

}  // namespace detail

/// The settings of a character's abilities. Earlier means higher priority, and later has the last
/// word on input and movement.
template <Ability... Abilities>
struct AbilityList {
    /// How many abilities it holds.
    static constexpr std::size_t size = sizeof...(Abilities);
    static_assert(size <= 32, "a list holds at most 32 abilities");

    /// Every one of them says that it is pure.
    static constexpr bool is_pure = (detail::is_pure_ability<Abilities> && ...);

    /// The place of an ability in the list, from 0.
    template <Ability T>
    static constexpr std::size_t index_of() {
        static_assert((std::size_t{std::is_same_v<T, Abilities>} + ... + 0) == 1,
                      "T must be in the list, once");
        std::size_t index = 0;
        static_cast<void>(((std::is_same_v<T, Abilities> || ++index == 0) || ...));
        return index;
    }

    /// Which are active, and each one's own state.
    struct State {
        /// Which are active, and which have been asked to start or stop.
        detail::AbilityFlags flags{};
        /// Read these with `get`.
        detail::Chain<typename detail::StateOf<Abilities>::Type...> each{};

        /// Whether an ability is running.
        template <Ability T>
        [[nodiscard]] bool is_active() const {
            return (flags.active >> index_of<T>() & 1U) != 0;
        }
        /// An ability's own State.
        template <Ability T>
        [[nodiscard]] const auto& get() const {
            return detail::element_at<index_of<T>()>(each);
        }
        /// The next tick starts it, if it can start and nothing blocks it.
        template <Ability T>
        void request_start() {
            flags.to_start |= 1U << index_of<T>();
        }
        /// The same, from a State that says what it is to do. False, with nothing changed, while it
        /// is active.
        template <Ability T>
        bool request_start(const typename T::State& from) {
            if (!is_active<T>()) {
                detail::element_at<index_of<T>()>(each) = from;
                request_start<T>();
            }
            return !is_active<T>();
        }
        /// The next tick stops it, if it can stop.
        template <Ability T>
        void request_stop() {
            flags.to_stop |= 1U << index_of<T>();
        }
    };

    /// Read and write these with `get`.
    detail::Chain<Abilities...> each{};

    /// An ability's settings.
    template <Ability T>
    T& get() {
        return detail::element_at<index_of<T>()>(each);
    }
    /// An ability's settings.
    template <Ability T>
    [[nodiscard]] const T& get() const {
        return detail::element_at<index_of<T>()>(each);
    }
};

/// Lists each ability's settings under its name.
template <Ability... Abilities>
void describe([[maybe_unused]] FieldVisitor& field,
              [[maybe_unused]] AbilityList<Abilities...>& list) {
    [[maybe_unused]] const auto visit = [&](std::string_view name, GroupRef group) {
        field({name}, group);
    };
    (visit(Abilities::name,
           detail::AbilityFields<Abilities>::refer_to(list.template get<Abilities>())),
     ...);
}

namespace detail {

template <class T, class List>
inline constexpr bool is_in_list = false;

template <class T, class... Abilities>
inline constexpr bool is_in_list<T, AbilityList<Abilities...>> = (std::is_same_v<T, Abilities> ||
                                                                  ...);

template <Ability... Abilities>
std::array<ErasedAbility, sizeof...(Abilities)> erase(
    const AbilityList<Abilities...>& list, typename AbilityList<Abilities...>::State& state) {
    using List = AbilityList<Abilities...>;
    return {ErasedAbility{&hooks_of<Abilities>, &list.template get<Abilities>().options,
                          &list.template get<Abilities>(),
                          &element_at<List::template index_of<Abilities>()>(state.each)}...};
}

/// Starts, stops and updates the abilities in order, before the animator sees the input.
template <Ability... Abilities>
void update_abilities(const AbilityList<Abilities...>& list,
                      typename AbilityList<Abilities...>::State& state, AbilityContext& context,
                      Controls& controls, AnimatorParameters& parameters, MoveEvents& events,
                      bool is_prediction) {
    AbilityRunner(erase(list, state), state.flags, context, events, is_prediction)
        .template update<hooks_of<Abilities>...>(controls, parameters);
}

/// Lets the active abilities edit `context.displacement`, before the motor moves.
template <Ability... Abilities>
void apply_abilities(const AbilityList<Abilities...>& list,
                     typename AbilityList<Abilities...>::State& state, AbilityContext& context,
                     MoveEvents& events, bool is_prediction) {
    AbilityRunner(erase(list, state), state.flags, context, events, is_prediction).apply_position();
}

template <Ability... Abilities>
void shift_origin_of(const AbilityList<Abilities...>& list,
                     typename AbilityList<Abilities...>::State& state, const glm::dvec3& offset) {
    std::uint32_t in_use = state.flags.active | state.flags.to_start;
    for (const ErasedAbility& ability : erase(list, state)) {
        if ((std::exchange(in_use, in_use >> 1U) & 1U) != 0 &&
            ability.hooks->shift_origin != nullptr) {
            ability.hooks->shift_origin(ability.settings, ability.state, offset);
        }
    }
}

}  // namespace detail
}  // namespace surefoot
