#pragma once

#include <surefoot/abilities/ability.hpp>

namespace surefoot {

/// Scales the input while the button is held, or between requests if it is manual.
struct Sprint {
    static constexpr std::string_view name = "sprint";
    static constexpr bool concurrent = true;

    AbilityOptions options{.start = Switching::automatic, .stop = Switching::automatic};
    float input_scale = 1.6F;

    [[nodiscard]] bool can_start(AbilityContext& context) const {
        return context.buttons.sprint || options.start == Switching::manual;
    }

    void update(AbilityContext& context) const { context.input.move *= input_scale; }
};

inline void describe(FieldVisitor& field, Sprint& sprint) {
    field({"input_scale", "", between(0, 10)}, sprint.input_scale);
}

}  // namespace surefoot
