#pragma once

#include <surefoot/feet/detail/stepper.hpp>

namespace surefoot::detail {

/// A step that obeys the trigger filters.
inline StepOutcome trigger_step(Stepper& stepper, const Footfall& fall) {
    constexpr float standing_speed = 0.05F;  // m/s
    constexpr float after_teleport = 0.06F;  // s
    const FeetSettings& settings = stepper.settings;
    const GaitState& gait = stepper.gait;
    const Body& body = stepper.input.body;
    // The engine may report an entering before the update that learns of the teleport.
    if (gait.since_teleport < after_teleport ||
        (gait.has_begun && gait.teleports != stepper.input.teleports)) {
        return stepper.refuse(fall.index, StepOutcome::just_teleported);
    }
    // A foot may enter the ground just before the controller lands, or just after.
    Footfall landing = fall;
    landing.speed = -glm::dot(body.velocity, body.up);
    if (!body.grounded && stepper.land(landing)) {
        return StepOutcome::stepped;
    }
    if (gait.since_step < settings.min_trigger_interval || gait.since_landing < same_landing) {
        return stepper.refuse(fall.index, StepOutcome::too_soon);
    }
    if (settings.require_movement && length_squared(project_on_plane(body.velocity, body.up)) <
                                         standing_speed * standing_speed) {
        return stepper.refuse(fall.index, StepOutcome::not_moving);
    }
    if (settings.require_alternating_feet && fall.joint == gait.last_joint &&
        fall.joint != JointId::none) {
        return stepper.refuse(fall.index, StepOutcome::same_foot);
    }
    return stepper.step(fall);
}

/// Stands in for the engine's trigger volumes. A policy without overlaps is asked for a ray.
inline void detect_trigger_steps(Stepper& stepper) {
    constexpr float leaving_margin = 0.005F;  // m
    const FeetSettings& settings = stepper.settings;
    const Body& body = stepper.input.body;
    if (settings.trigger_radius <= 0.0F) {
        return;
    }
    const Transform transform = transform_of(body, settings.model);
    for (std::size_t i = 0; i < stepper.foot_count(); ++i) {
        const std::optional<Footfall> fall = stepper.footfall_of(i);
        if (!fall) {
            continue;
        }
        bool& is_clear = stepper.feet[i].is_clear;
        const float radius = settings.trigger_radius + (is_clear ? 0.0F : leaving_margin);
        const glm::dvec3 centre = to_world(transform, glm::dvec3(fall->position));
        bool touches = false;
        if (stepper.world.has_overlaps()) {
            stepper.world.overlap({centre, body.up, 0.0F, radius}, 0.0F, stepper.filter(),
                                  [&](const Hit& /*hit*/) { touches = true; });
        } else {
            touches = stepper.world
                          .cast_ray({translated(centre, body.up * radius), -body.up, 2.0F * radius},
                                    stepper.filter())
                          .has_value();
        }
        if (std::exchange(is_clear, !touches) && touches) {
            trigger_step(stepper, *fall);
        }
    }
}

}  // namespace surefoot::detail
