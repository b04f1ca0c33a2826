#pragma once
// Shows what a character senses. It casts nothing: all that it draws is in state and events.

#include <surefoot/character.hpp>
#include <surefoot/core/debug_draw.hpp>

namespace surefoot {

/// Its outline.
template <DebugSink Sink>
void debug_draw(const Capsule& capsule, Sink&& sink) {
    constexpr DebugKind kind = DebugKind::capsule;
    const glm::dvec3 top = detail::translated(capsule.base, capsule.axis * capsule.length);
    const glm::vec3 rise = capsule.axis * capsule.radius;
    const glm::vec3 spoke = detail::any_perpendicular(capsule.axis) * capsule.radius;
    for (const glm::vec3& side : {spoke, glm::cross(capsule.axis, spoke)}) {
        detail::draw_arc(top, side, rise, 2, kind, sink);
        detail::draw_arc(capsule.base, side, -rise, 2, kind, sink);
        for (const glm::vec3& out : {side, -side}) {
            sink(DebugLine{detail::translated(capsule.base, out), detail::translated(top, out),
                           kind});
        }
    }
    detail::draw_circle(capsule.base, capsule.axis, capsule.radius, kind, sink);
    detail::draw_circle(top, capsule.axis, capsule.radius, kind, sink);
}

/// Its ray, and a ring where that met the ground.
template <DebugSink Sink>
void debug_draw(const Footstep& step, Sink&& sink) {
    const Ray& ray = step.ray;
    const Hit& hit = step.impact.hit;
    sink(DebugLine{ray.origin, detail::translated(ray.origin, ray.direction * ray.length),
                   DebugKind::foot_ray});
    if (step.impact.leaves_mark && detail::is_unit(hit.normal)) {
        detail::draw_circle(hit.point, hit.normal, detail::marker_radius, DebugKind::foot_ray,
                            sink);
    }
}

/// Its point and normal. An exit has neither, and draws nothing.
template <DebugSink Sink>
void debug_draw(const ContactEvent& contact, Sink&& sink) {
    if (contact.phase != ContactPhase::exit) {
        constexpr float length = 0.2F;  // m
        detail::draw_pin(contact.hit.point, contact.hit.normal, length, DebugKind::contact, sink);
    }
}

namespace detail {

/// A line to the furthest point that was checked, and there the front of the capsule.
template <DebugSink Sink>
void draw_prediction(const Capsule& capsule, const glm::vec3& move, float check_distance,
                     Ahead ahead, Sink& sink) {
    const glm::vec3 way = normalize_or(project_on_plane(move, capsule.axis), glm::vec3(0.0F));
    if (ahead == Ahead::no_input || is_zero(way)) {
        return;
    }
    const DebugKind kind = blocks_the_way(ahead) ? DebugKind::way_blocked : DebugKind::way_clear;
    const glm::dvec3 centre = translated(capsule.base, way * check_distance);
    const glm::vec3 front = way * capsule.radius;
    sink(DebugLine{capsule.base, translated(centre, front), kind});
    draw_arc(centre, glm::cross(capsule.axis, front), front, 2, kind, sink);
}

}  // namespace detail

/// The capsule, the ground normal, the stop prediction for the `input` of its last tick, and the
/// foot rays and contacts in `events`. Call it before the events are cleared.
template <class... Abilities, std::size_t MaxFeet, DebugSink Sink>
void debug_draw(BasicCharacter<AbilityList<Abilities...>, MaxFeet>& character,
                [[maybe_unused]] const CharacterInput& input, const CharacterEvents& events,
                Sink&& sink) {
    const Capsule capsule = character.capsule();
    debug_draw(capsule, sink);
    if (const Ground& ground = character.state.motor.ground; ground.footing != Footing::airborne) {
        constexpr float length = 0.5F;  // m
        detail::draw_pin(ground.hit.point, ground.hit.surface_normal, length,
                         DebugKind::ground_normal, sink);
    }
    if constexpr ((std::is_same_v<Abilities, StopMovement> || ...)) {
        const StopMovement& stop = character.settings().abilities.template get<StopMovement>();
        if (stop.options.enabled) {
            detail::draw_prediction(capsule, input.move, stop.prediction.check_distance,
                                    character.state.abilities.template get<StopMovement>().ahead,
                                    sink);
        }
    }
    for (const Footstep& step : events.footsteps) {
        debug_draw(step, sink);
    }
    for (const ContactEvent& contact : events.contacts) {
        debug_draw(contact, sink);
    }
}

}  // namespace surefoot
