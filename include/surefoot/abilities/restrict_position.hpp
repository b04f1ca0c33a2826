#pragma once

#include <surefoot/abilities/ability.hpp>

namespace surefoot {

/// Limits on the soles' position along a horizontal direction, in metres from the world's origin.
struct AxisLimits {
    bool enabled = false;
    glm::vec3 axis{1.0F, 0.0F, 0.0F};
    double minimum = 0.0;
    double maximum = 0.0;
};

inline void describe(FieldVisitor& field, AxisLimits& limits) {
    field({"enabled"}, limits.enabled);
    field({"axis"}, limits.axis);
    field({"minimum", "m"}, limits.minimum);
    field({"maximum", "m"}, limits.maximum);
}

inline void review(Review& report, const AxisLimits& limits) {
    if (limits.minimum > limits.maximum) {
        report.error("maximum", "must be at least the minimum");
    }
    if (detail::is_zero(limits.axis)) {
        report.error("axis", "must be a direction, not zero");
    }
}

/// Keeps the character in an area, whose boundary acts like a wall.
struct RestrictPosition {
    static constexpr std::string_view name = "restrict_position";
    static constexpr bool concurrent = true;

    AbilityOptions options{.start = Switching::automatic, .stop = Switching::automatic};
    AxisLimits first{};
    AxisLimits second{.axis = {0.0F, 0.0F, 1.0F}};

    [[nodiscard]] bool can_start(AbilityContext& /*context*/) const {
        return first.enabled || second.enabled;
    }

    void update(AbilityContext& context) const {
        for (const AxisLimits* limits : {&first, &second}) {
            if (limits->enabled) {
                const glm::vec3 axis = detail::normalize_on_plane(limits->axis, context.motor.up);
                context.fences.push_back({axis, limits->minimum});
                context.fences.push_back({-axis, -limits->maximum});
            }
        }
    }
};

inline void describe(FieldVisitor& field, RestrictPosition& ability) {
    field({"first"}, ability.first);
    field({"second"}, ability.second);
}

}  // namespace surefoot
