#pragma once

#include <surefoot/abilities/sprint.hpp>

namespace surefoot {

/// Lowers the capsule while the button is held, and for as long as there is no room to stand.
struct Crouch {
    static constexpr std::string_view name = "crouch";
    static constexpr bool concurrent = true;

    AbilityOptions options{
        .start = Switching::automatic, .stop = Switching::automatic, .animator_index = 2};
    /// Of the capsule while down.
    float height = 1.0F;
    float input_scale = 0.5F;

    [[nodiscard]] bool can_start(AbilityContext& context) const {
        return context.buttons.crouch || options.start == Switching::manual;
    }

    static bool can_stop(AbilityContext& context) {
        return !context.buttons.crouch && has_room_to_stand(context.motor_settings, context.motor,
                                                            context.world, context.input.filter);
    }

    void update(AbilityContext& context) const {
        context.input.height = height;
        context.input.move *= input_scale;
    }

    static Ruling stops(const AbilityInfo& active) {
        return active.id == ability_id<Sprint> ? Ruling::yes : Ruling::by_order;
    }
    static Ruling blocks(const AbilityInfo& starting) { return stops(starting); }
};

inline void describe(FieldVisitor& field, Crouch& crouch) {
    field({"height", "m", above(0)}, crouch.height);
    field({"input_scale", "", between(0, 10)}, crouch.input_scale);
}

}  // namespace surefoot
