#pragma once
// States: named presets over any described settings.

#include <surefoot/core/function_ref.hpp>
#include <surefoot/core/spelling.hpp>
#include <surefoot/core/validate.hpp>

#include <array>
#include <bit>

namespace surefoot {

/// A value for one field: a bool, number, vector, layer mask, id, enum, or the name of either.
/// For a list it is the number of items.
struct PresetValue {
    enum class Kind : std::uint8_t { flag, numbers, layers, text };

    Kind kind = Kind::flag;
    std::array<double, 3> numbers{};
    std::size_t count = 0;
    std::string text{};

    PresetValue() = default;
    PresetValue(bool flag) : numbers{flag ? 1.0 : 0.0} {}
    PresetValue(double number) : kind(Kind::numbers), numbers{number}, count(1) {}
    PresetValue(int number) : PresetValue(static_cast<double>(number)) {}
    PresetValue(const glm::vec2& v) : kind(Kind::numbers), numbers{v.x, v.y}, count(2) {}
    PresetValue(const glm::vec3& v) : PresetValue(glm::dvec3(v)) {}
    PresetValue(const glm::dvec3& v) : kind(Kind::numbers), numbers{v.x, v.y, v.z}, count(3) {}
    PresetValue(LayerMask mask) : kind(Kind::layers), numbers{static_cast<double>(mask.bits)} {}
    PresetValue(std::string name) : kind(Kind::text), text(std::move(name)) {}
    PresetValue(const char* name) : PresetValue(std::string(name)) {}
    template <class Tag>
    PresetValue(Id<Tag> id) : PresetValue(Names()[id]) {}
    template <class Enum>
    requires std::is_enum_v<Enum> PresetValue(Enum choice)
        : PresetValue(std::string(names_of(choice)[static_cast<std::size_t>(choice)])) {}
};

struct Override {
    /// Field names with slashes between them: "feet/fixed_interval".
    std::string path{};
    PresetValue value{};
};

struct Preset {
    StateId state{};
    std::vector<Override> overrides{};
};

/// Of the active states, the one listed first wins, field by field.
using Presets = std::vector<Preset>;

inline constexpr std::size_t max_states = 32;

/// Some of the states of a Presets list, by their place in it.
struct StateSet {
    std::uint32_t bits = 0;
    friend constexpr bool operator==(StateSet, StateSet) = default;
};

/// False when `presets` has no such state.
inline bool switch_state(const Presets& presets, StateSet& active, StateId state, bool on) {
    for (std::size_t i = 0; state && i < detail::smaller(presets.size(), max_states); ++i) {
        if (presets[i].state == state) {
            active.bits = on ? active.bits | 1U << i : active.bits & ~(1U << i);
            return true;
        }
    }
    return false;
}

inline bool is_active(const Presets& presets, StateSet active, StateId state) {
    StateSet wanted;
    return switch_state(presets, wanted, state, true) && (active.bits & wanted.bits) != 0;
}

namespace detail {

/// The same states, in a list that may have been reordered.
inline StateSet carried_over(StateSet active, const Presets& from, const Presets& to) {
    StateSet kept;
    for (const Preset& preset : from) {
        switch_state(to, kept, preset.state, is_active(from, active, preset.state));
    }
    return kept;
}

/// States that end by themselves. They keep their end, so a clock that rewinds does no harm.
class TimedStates {
public:
    /// A duration of 0 holds the state until it is released.
    void hold(const Presets& presets, StateId state, float duration, double now) {
        StateSet just_it;
        if (switch_state(presets, just_it, state, true)) {
            double& end = ends_[static_cast<std::size_t>(std::countr_zero(just_it.bits))];
            end = larger((held_.bits & just_it.bits) != 0 ? end : now,
                         now + (duration > 0.0F ? static_cast<double>(duration) : 1e30));
            held_.bits |= just_it.bits;
        }
    }

    void release(const Presets& presets, StateId state) {
        switch_state(presets, held_, state, false);
    }

    [[nodiscard]] StateSet at(double now) const {
        StateSet active;
        for (std::uint32_t bits = held_.bits; bits != 0; bits &= bits - 1) {
            const int index = std::countr_zero(bits);
            active.bits |= now < ends_[static_cast<std::size_t>(index)] ? 1U << index : 0U;
        }
        return active;
    }

private:
    StateSet held_{};
    std::array<double, max_states> ends_{};
};

using FieldUser = FunctionRef<void(const Field&, const FieldRef&)>;

/// The first name of a path, which is taken off it.
inline std::string_view take_name(std::string_view& path) {
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(smaller(name.size() + 1, path.size()));
    return name;
}

/// Calls `use` with the field at `path` below `value`. A keyed list gains an item that it lacks.
inline bool with_field(const Field& field, const FieldRef& value, std::string_view path,
                       FieldUser use) {
    if (path.empty()) {
        use(field, value);
        return true;
    }
    const std::string_view name = take_name(path);
    if (const auto* group = std::get_if<GroupRef>(&value)) {
        bool found = false;
        for_each_field(*group, [&](const Field& member, const FieldRef& member_value) {
            found = found || (member.name == name && with_field(member, member_value, path, use));
        });
        return found;
    }
    const auto* list = std::get_if<ListRef>(&value);
    if (list == nullptr) {
        return false;
    }
    const std::size_t size = list->size(list->list);
    if (field.style == ListStyle::numbered) {
        std::size_t index = name.empty() ? size : 0;
        for (const char digit : name) {
            const bool fits = digit >= '0' && digit <= '9' && index < size;
            index = fits ? 10 * index + static_cast<std::size_t>(digit - '0') : size;
        }
        return index < size && with_field(field, item_of(*list, index), path, use);
    }
    std::size_t index = 0;
    while (index < size && *keyed_item_of(*list, index).key != hash_of_text(name)) {
        ++index;
    }
    if (index == list->capacity) {
        return false;
    }
    list->resize(list->list, larger(size, index + 1));
    const KeyedItem item = keyed_item_of(*list, index);
    *item.key = hash_of_text(name);
    return with_field(item.field, item.value, path, use);
}

/// False, with nothing changed, when the value is not of the field's type.
inline bool assign(const FieldRef& field, const PresetValue& value) {
    using Kind = PresetValue::Kind;
    const auto [x, y, z] = value.numbers;
    const auto set = [](auto* const* target, bool suits, const auto& make) {
        if (target != nullptr && suits) {
            **target = make();
        }
        return target != nullptr && suits;
    };
    const auto has = [&](std::size_t count) {
        return value.kind == Kind::numbers && value.count == count;
    };
    const bool whole = has(1) && x == std::floor(x) && std::abs(x) < 2e9;
    const bool is_text = value.kind == Kind::text;
    if (const auto* id = std::get_if<IdRef>(&field)) {
        return set(&id->hash, is_text, [&] { return hash_of_text(value.text); });
    }
    if (const auto* choice = std::get_if<EnumRef>(&field)) {
        const std::size_t index = index_of_choice(choice->names, value.text);
        return set(&choice->value, is_text && index < choice->names.size(),
                   [&] { return static_cast<unsigned char>(index); });
    }
    if (const auto* list = std::get_if<ListRef>(&field)) {
        const bool fits = whole && x >= 0 && x <= smaller(static_cast<double>(list->capacity), 1e5);
        if (fits) {  // the items that follow start from their defaults
            list->resize(list->list, 0);
            list->resize(list->list, static_cast<std::size_t>(x));
        }
        return fits;
    }
    const glm::dvec3 all(x, y, z);
    return set(std::get_if<bool*>(&field), value.kind == Kind::flag, [&] { return all.x != 0; }) ||
           set(std::get_if<int*>(&field), whole, [&] { return static_cast<int>(all.x); }) ||
           set(std::get_if<float*>(&field), has(1), [&] { return static_cast<float>(all.x); }) ||
           set(std::get_if<double*>(&field), has(1), [&] { return all.x; }) ||
           set(std::get_if<glm::vec2*>(&field), has(2), [&] { return glm::vec2(all.x, all.y); }) ||
           set(std::get_if<glm::vec3*>(&field), has(3), [&] { return glm::vec3(all); }) ||
           set(std::get_if<glm::dvec3*>(&field), has(3), [&] { return all; }) ||
           set(std::get_if<std::string*>(&field), is_text,
               [&]() -> const std::string& { return value.text; }) ||
           set(std::get_if<LayerMask*>(&field), value.kind == Kind::layers,
               [&] { return LayerMask{static_cast<std::uint32_t>(all.x)}; });
}

enum class OverrideResult : std::uint8_t { applied, no_such_field, wrong_type };

inline OverrideResult apply_override(const FieldRef& settings, const Override& change) {
    OverrideResult result = OverrideResult::no_such_field;
    with_field({}, settings, change.path, [&](const Field& /*field*/, const FieldRef& value) {
        result = assign(value, change.value) ? OverrideResult::applied : OverrideResult::wrong_type;
    });
    return result;
}

/// Reports overrides that do not fit, and problems that are not already among `known`.
inline void validate_preset(const FieldRef& settings, const Preset& preset, const Problems& known,
                            const Names& names, Problems& problems) {
    const std::string place = "/states/" + names[preset.state];
    for (const Override& change : preset.overrides) {
        if (const OverrideResult result = apply_override(settings, change);
            result != OverrideResult::applied) {
            problems.push_back({.place = place + "/" + change.path,
                                .cause = result == OverrideResult::wrong_type
                                             ? "the value does not suit this setting"
                                             : "there is no such setting"});
        }
    }
    Problems found;
    validate_field({}, settings, "", names, found);
    for (Problem& problem : found) {
        bool is_new = true;
        for (const Problem& old : known) {
            is_new = is_new && (old.place != problem.place || old.cause != problem.cause);
        }
        if (is_new) {
            problem.place = place + problem.place;
            problems.push_back(problem);
        }
    }
}

}  // namespace detail

/// Lays the active states over `settings`, which should be a fresh copy of the base settings.
template <Described Settings>
void apply_presets(Settings& settings, const Presets& presets, StateSet active) {
    for (std::size_t i = detail::smaller(presets.size(), max_states); i-- > 0;) {
        if ((active.bits >> i & 1U) != 0) {
            for (const Override& change : presets[i].overrides) {
                detail::apply_override(detail::refer_to(settings), change);
            }
        }
    }
}

/// The problems of `base`, and then what each state alone would add to them.
template <Described Settings>
[[nodiscard]] Problems validate(const Settings& base, const Presets& presets,
                                const Names& names = {}) {
    const Problems known = validate<Settings>(base, names);
    Problems problems = known;
    if (presets.size() > max_states) {
        problems.push_back({.place = "/states", .cause = "there can be at most 32 states"});
        return problems;
    }
    for (const Preset& preset : presets) {
        StateSet first;
        if (!switch_state(presets, first, preset.state, true) ||
            first.bits != 1U << (&preset - presets.data())) {
            problems.push_back(
                {.place = "/states/" + names[preset.state],
                 .cause = preset.state ? "is listed more than once" : "a state has no name"});
        }
        Settings changed = base;
        detail::validate_preset(detail::refer_to(changed), preset, known, names, problems);
    }
    return problems;
}

}  // namespace surefoot
