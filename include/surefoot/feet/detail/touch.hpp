#pragma once
// Plants, landings and lifts, for the two modes that know when a foot truly meets the ground.

#include <surefoot/feet/detail/stepper.hpp>

namespace surefoot::detail {

inline void lift_foot(Stepper& stepper, std::size_t index) {
    const std::uint32_t dropped = stepper.events.lifts.dropped();
    stepper.events.lifts.push_back(
        {static_cast<int>(index),
         {stepper.input.key, EventKind::foot_lift, static_cast<std::uint8_t>(index),
          stepper.gait.stride.lifts++}});
    stepper.faults.overflow |= stepper.events.lifts.dropped() != dropped;
}

/// `speed` is downwards, in m/s. `ends_flight` when no foot has been down for a while.
inline void plant_foot(Stepper& stepper, std::size_t index, float speed, bool ends_flight) {
    const FeetSettings& settings = stepper.settings;
    const Body& body = stepper.input.body;

    std::optional<Footfall> fall = index < settings.feet.size()
                                       ? stepper.footfall_of(index)
                                       : Footfall{.mirrored = index % 2 == 1};
    if (!fall) {
        stepper.refuse(static_cast<int>(index), StepOutcome::bad_pose);
        return;
    }
    fall->speed = speed;
    // As a heel strikes, the toe may be higher than the ground ray is long.
    const float excess = stepper.height_in_model(fall->position) - 0.9F * settings.foot_offset;
    if (excess > 0.0F && excess < 0.05F * settings.body_height) {
        fall->position -= normalize_or(settings.model.up, glm::vec3(0, 1, 0)) * excess;
    }
    // The bounds of a run are steps, however long they are.
    const bool is_running = body.moving && stepper.gait.stride.grounded_for > same_landing;
    if (ends_flight && !is_running) {
        stepper.land(*fall);
    }
    if (stepper.gait.since_landing >= same_landing) {
        stepper.step(*fall, stepper.gait.since_step == 0.0F);
    }
}

}  // namespace surefoot::detail
