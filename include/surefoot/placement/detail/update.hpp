#pragma once
// One frame of foot placement, phase by phase.

#include <surefoot/placement/detail/pelvis.hpp>
#include <surefoot/placement/detail/riding.hpp>
#include <surefoot/placement/placement_types.hpp>

#include <glm/matrix.hpp>

namespace surefoot::detail::placing {

inline bool is_usable(const Body& body) {
    constexpr float fastest = 1e4F;  // m/s
    return is_finite(body.position) && is_finite(body.forward) && is_finite(body.velocity) &&
           is_finite(body.up) && is_unit(body.up) &&
           length_squared(body.velocity) < fastest * fastest;
}

/// From model space to the world's axes.
inline glm::mat3 rotation_of_body(const Body& body, const ModelAxes& model) {
    const auto axes = [](const glm::vec3& up, const glm::vec3& forward) {
        const glm::vec3 ahead = normalize_on_plane(forward, up);
        return glm::mat3(glm::cross(up, ahead), up, ahead);
    };
    const bool is_usual = model.up == ModelAxes{}.up && model.forward == ModelAxes{}.forward;
    const glm::mat3 upright = axes(body.up, body.forward);
    return is_usual
               ? upright
               : upright *
                     glm::transpose(axes(normalize_or(model.up, ModelAxes{}.up), model.forward));
}

/// A move that no velocity explains, as when the engine shifts its origin, is a teleport too.
inline bool starts_afresh(const Frame& frame, const FeetInput& input, const BodyMemory& body) {
    constexpr double unexplained = 2.0;  // m
    return !body.has_begun || body.teleports != input.teleports ||
           glm::length(frame.body.position - body.position) >
               unexplained + double{length_of(frame.body.velocity) * frame.dt};
}

inline void fade(const Frame& frame, BodyMemory& body, float wanted, bool is_fresh) {
    const float time = frame.settings.fade_time;
    const float most = is_fresh || time <= frame.dt ? 1.0F : frame.dt / time;
    body.weight += clamped(wanted - body.weight, -most, 2.0F * most);
}

inline void advance_feet(const Frame& frame, const BodyMemory& body, std::span<FootPlan> feet,
                         std::span<PlacedLeg> legs, bool is_fresh) {
    for (std::size_t i = 0; i < legs.size(); ++i) {
        PlacedLeg& leg = legs[i];
        if (!leg.input.leg.is_valid) {
            feet[i] = {};
            continue;
        }
        leg.input.may_step = std::none_of(feet.begin(), feet.end(), [](const FootPlan& foot) {
            return foot.phase == FootPhase::swing && foot.swing.is_corrective;
        });
        leg.place = FootCycle(frame, body, feet[i], leg.input).advance(!is_fresh);
        leg.ankle = leg.input.leg.ankle + feet[i].correction.offset;
        leg.coming_need = coming_need(frame, body, feet[i], leg.input.leg);
    }
}

inline void draw_foot(const Frame& frame, const FootPlan& foot, const PlacedLeg& leg,
                      LineSink draw) {
    const Foothold& foothold = foot.foothold;
    const DebugKind kind =
        foot.phase == FootPhase::stance ? DebugKind::foot_lock : DebugKind::foot_target;
    constexpr float smallest_ring = 0.03F;  // m
    draw_circle(foothold.centre, foothold.normal, larger(leg.input.leg.half_sole, smallest_ring),
                kind, draw);
    draw({frame.world_of(leg.input.leg.ankle), frame.world_of(leg.ankle), DebugKind::foot_target});
    const Swing& swing = foot.swing;
    const auto corner = [&](std::size_t i) {
        return translated(swing.from.anchor, swing.direction * swing.path.corners[i].x +
                                                 frame.up() * swing.path.corners[i].y);
    };
    for (std::size_t i = 1; foot.phase == FootPhase::swing && i < swing.path.corners.size(); ++i) {
        draw({corner(i - 1), corner(i), DebugKind::foot_target});
    }
}

/// Updates the corrections in `body` and `feet`. While placement fades out, they are frozen.
inline void update(const Frame& frame, const PlacementInput& input, BodyMemory& body,
                   std::span<FootPlan> feet, std::span<PlacedLeg> legs,
                   std::span<FootTarget> targets) {
    constexpr float standing_speed = 0.05F;  // m/s
    constexpr float noticeable = 0.01F;      // m
    if (body.was_active) {
        ride_ground(frame, input.feet, body, feet);
    }
    const bool is_fresh = body.was_active || !body.has_begun
                              ? starts_afresh(frame, input.feet, body)
                              : body.teleports != input.feet.teleports;
    const float wanted =
        frame.body.grounded ? clamped(frame.settings.weight * input.weight, 0.0F, 1.0F) : 0.0F;
    if (is_fresh || (body.weight == 0.0F && !body.was_active)) {
        body = {
            .position = frame.body.position, .teleports = input.feet.teleports, .has_begun = true};
        for (FootPlan& foot : feet) {
            foot = {.habit = is_fresh ? Habit{} : foot.habit};
        }
    }
    const bool is_new = body.weight == 0.0F;
    fade(frame, body, wanted, is_fresh);
    const glm::vec3 moved =
        offset_to(frame.body.position, std::exchange(body.position, frame.body.position));
    const bool was_active = std::exchange(body.was_active, wanted > 0.0F);
    if (!body.was_active) {
        body.carrier = BodyId::none;
        for (FootPlan& foot : feet) {
            foot.phase = FootPhase::unknown;
        }
        return;
    }
    body.still_for = length_squared(frame.velocity) < standing_speed * standing_speed
                         ? smaller(body.still_for + frame.dt, long_ago)
                         : 0.0F;
    smooth_height(frame, body, was_active ? moved : glm::vec3(0.0F));
    advance_feet(frame, body, feet, legs, is_new);
    place_body(frame, body, legs, is_new);
    if (!was_active) {
        ride_ground(frame, input.feet, body, feet);  // notes what it stands on
    }
    for (std::size_t i = 0; i < legs.size(); ++i) {
        if (legs[i].input.leg.is_valid) {
            const glm::vec3 ankle = within_reach(frame, body, legs[i]);
            const bool stands = feet[i].phase == FootPhase::stance && feet[i].foothold.has_ground;
            targets[i].is_out_of_reach =
                stands && length_squared(ankle - legs[i].ankle) > noticeable * noticeable;
            targets[i].is_locked =
                stands && frame.settings.lock_feet && !targets[i].is_out_of_reach;
            legs[i].ankle = ankle;
            feet[i].correction.offset = ankle - legs[i].input.leg.ankle;
            if (input.draw) {
                draw_foot(frame, feet[i], legs[i], input.draw);
            }
        }
    }
}

inline glm::quat in_model(const Frame& frame, const glm::quat& rotation) {
    return make_quat(rotation.w, frame.to_model(vector_part(rotation)));
}

/// Writes the remembered corrections, faded, in model space.
template <std::size_t MaxFeet>
void write_result(const Frame& frame, const PlacementState<MaxFeet>& state,
                  std::span<const PlacedLeg> legs, Placement<MaxFeet>& out) {
    const BodyMemory& body = state.body;
    const glm::quat tilt = share_of(body.correction.rotation, body.weight);
    out.tilt = in_model(frame, tilt);
    out.pelvis_offset = frame.to_model(body.pivot - rotated(tilt, body.pivot) +
                                       body.correction.offset * body.weight);
    out.height_offset = body.base * body.weight;
    for (std::size_t i = 0; i < legs.size(); ++i) {
        if (const AnimatedLeg& leg = legs[i].input.leg; leg.is_valid) {
            const Correction& correction = state.feet[i].correction;
            out.feet[i].position = leg.in_model.ankle + frame.to_model(correction.offset);
            out.feet[i].rotation =
                compose(in_model(frame, correction.rotation), leg.in_model.rotation);
            out.feet[i].weight = body.weight;
        }
    }
}

}  // namespace surefoot::detail::placing
