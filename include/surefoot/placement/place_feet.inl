#pragma once
// The definitions of place_feet.hpp: one frame of foot placement, phase by phase.

#include <surefoot/placement/detail/learning.hpp>
#include <surefoot/placement/detail/leg_budget.hpp>
#include <surefoot/placement/detail/path.hpp>
#include <surefoot/placement/detail/pelvis.hpp>
#include <surefoot/placement/detail/stepping.hpp>
#include <surefoot/placement/place_feet.hpp>

namespace surefoot::detail::placing {

inline bool is_usable(const PlacementInput& input) {
    constexpr float fastest = 1e4F;  // m/s
    const Body& body = input.feet.body;
    return is_finite(body.position) && is_within(body.velocity, fastest) &&
           is_finite(body.forward + body.up + input.model.up + input.model.forward) &&
           is_unit(body.up) && is_finite(input.weight + input.feet.step_height);
}

inline bool is_usable(const Stride& stride) {
    constexpr float largest = 1e6F;
    float sum = std::abs(stride.amount) + length_squared(stride.direction) +
                std::abs(stride.scale) + std::abs(stride.turn_degrees) +
                std::abs(stride.deepest_knee_degrees);
    for (const FootPhase& foot : stride.feet) {
        const LegPose& leg = foot.landing;
        sum += std::abs(foot.until_plant) + std::abs(foot.until_lift) + std::abs(foot.stance_time) +
               std::abs(foot.mean_travel) + std::abs(foot.middle) + length_squared(leg.anchor) +
               length_squared(leg.ankle) + length_squared(leg.hip) + length_squared(leg.heading);
    }
    return is_within(sum, largest);
}

/// Fades the corrections in or out, and returns whether there is anything to place. A move that no
/// velocity explains, as when the engine shifts its origin, counts as a teleport.
inline bool fade(Frame& frame) {
    constexpr float unexplained = 2.0F;  // m
    PlacedBody& body = frame.body;
    const FeetInput& input = frame.input.feet;
    const float wanted = input.body.grounded
                             ? clamped(frame.settings.weight * frame.input.weight, 0.0F, 1.0F)
                             : 0.0F;
    const float most = frame.dt / larger(frame.settings.fade_time, frame.dt);
    const glm::vec3 moved = offset_to(input.body.position, body.position);
    const bool has_jumped =
        !is_within(moved, unexplained) && body.carrier.id == BodyId::none &&
        !is_within(moved, unexplained + length_of(input.body.velocity) * frame.dt);
    const bool restarts =
        !std::exchange(body.has_begun, true) || has_jumped || body.teleports != input.teleports;
    body.teleports = input.teleports;
    frame.is_fresh = restarts || body.weight == 0.0F;
    body.weight = restarts ? wanted : body.weight + clamped(wanted - body.weight, -most, 2 * most);
    return input.body.grounded && body.weight > 0.0F;
}

inline void draw_foot(const Frame& frame, const ActiveLeg& leg) {
    constexpr float smallest_ring = 0.03F;  // m
    const PlacedFoot& foot = leg.foot;
    draw_circle(frame.to_world(foot.hold.place), frame.body.axes * foot.hold.normal,
                larger(leg.animated.half_sole, smallest_ring),
                foot.swings ? DebugKind::foot_target : DebugKind::foot_lock, frame.input.draw);
    frame.input.draw({frame.to_world(leg.animated.ankle),
                      frame.to_world(leg.animated.ankle + foot.correction.offset),
                      DebugKind::foot_target});
}

/// Tells the gait where a foot is, so that it knows with which to set off and when to hurry.
inline void note_for_gait(const Frame& frame, const PlacementJob& job, std::uint8_t index) {
    constexpr float usual_lag = 0.1F;  // legs
    const PlacedFoot& foot = job.feet[index];
    GroundAhead& ahead = job.ahead;
    ahead.front_foot = foot.place.z > job.feet[ahead.front_foot].place.z ? index : ahead.front_foot;
    ahead.rear_foot = foot.place.z < job.feet[ahead.rear_foot].place.z ? index : ahead.rear_foot;
    if (!foot.swings) {
        ahead.lag = larger(
            ahead.lag, -glm::dot(foot.offset, frame.path.direction) - usual_lag * frame.leg_length);
    }
}

/// Updates the corrections of the body and of each leg.
inline void update(Frame& frame, const PlacementJob& job, std::span<ActiveLeg> legs) {
    const auto index_of = [&](const ActiveLeg& leg) {
        return static_cast<std::size_t>(&leg.foot - job.feet.data());
    };
    glm::vec3 hips(0.0F);
    float length = 0.0F;
    for (const ActiveLeg& leg : legs) {
        leg.foot.is_known = leg.foot.is_known && !frame.is_fresh;
        hips += leg.hip;
        length += leg.animated.length();
    }
    const float share = 1.0F / larger(static_cast<float>(legs.size()), 1.0F);
    if (!legs.empty() && (frame.is_fresh || !frame.stride.walks)) {
        frame.body.leg_length = length * share;
    }
    frame.leg_length = frame.body.leg_length;
    frame.centre = level(hips) * share;
    for (std::size_t i = 0; legs.size() > 2 && i < legs.size(); ++i) {
        frame.extent = larger(frame.extent, length_of(level(legs[i].hip) - frame.centre));
    }
    follow_body(frame, legs);
    if (legs.size() == 2) {
        look_across_stance(frame, legs[0].foot, legs[1].foot, frame.path);
    }
    job.ahead = follow_path(frame, frame.path);
    if (!frame.has_gait) {
        for (const ActiveLeg& leg : legs) {
            const bool is_down = job.input.contacts[index_of(leg)] >= planted_weight;
            learn_foot(
                frame, leg, is_down,
                is_down ? std::nullopt : time_until_plant(job.clips, index_of(leg), frame.dt));
        }
        learn_stride(frame, legs);
    }
    plan_warp(frame, legs);
    frame.body.correction = tilt_body(frame, legs, hips.y * share);
    for (ActiveLeg& leg : legs) {
        warp_leg(frame, leg);
        if (!leg.foot.is_known) {
            begin_foot(frame, leg);
        }
        step_foot(frame, leg, legs);
        note_added_step(frame, leg, static_cast<int>(index_of(leg)));
    }
    follow_with_pelvis(frame, legs);
    frame.body.correction.offset.y += frame.body.height;
    for (ActiveLeg& leg : legs) {
        keep_to_budget(frame, leg);
        note_for_gait(frame, job, static_cast<std::uint8_t>(index_of(leg)));
        if (job.input.draw) {
            draw_foot(frame, leg);
        }
    }
    note_carrier(frame, legs);
    frame.body.is_paused = false;
    frame.body.added_step.impact.time += double{frame.dt};
    frame.body.added_step.impact.id.character = frame.input.feet.key;
}

/// Returns the share of a correction that is applied, in model space.
inline Correction faded(const PlacementJob& job, const Correction& whole) {
    const float weight = job.body.weight;
    return {job.model.to_model(whole.offset * weight),
            job.model.to_model(weight < 1.0F ? share_of(whole.rotation, weight) : whole.rotation)};
}

inline FootTarget target_of(const PlacementJob& job, const ActiveLeg& leg) {
    constexpr float noticeable = 0.01F;  // m
    const PlacedFoot& foot = leg.foot;
    const Correction correction = faded(job, foot.correction);
    const bool is_down = !job.body.is_paused && foot.is_known && !foot.swings;
    const bool stands = is_down && foot.hold.has_ground;
    const bool falls_short = std::abs(foot.short_by) > noticeable;
    return {.position = job.model.to_model(leg.animated.ankle) + correction.offset,
            .rotation = compose(correction.rotation, leg.animated.rotation),
            .weight = job.body.weight > 0.0F ? 1.0F : 0.0F,
            .is_locked = stands && job.settings.lock_feet && !falls_short,
            .is_out_of_reach = stands && falls_short,
            .is_planted = is_down && foot.is_planted};
}

SUREFOOT_FLATTEN SUREFOOT_API Correction place_legs(const PlacementJob& job, const AnyWorld& world,
                                                    float dt, Faults& faults) {
    const PlacementInput& input = job.input;
    PlacedBody& body = job.body;
    const std::size_t count = job.legs.size();
    const bool has_stride = input.stride != nullptr && input.stride->feet.size() >= count;
    dt = validated_time_step(validated_time_step(dt, faults) * input.feet.time_scale, faults);
    faults.bad_input = !is_usable(input) ||
                       (has_stride ? !is_usable(*input.stride) : input.contacts.size() < count);
    body.added_step.foot = -1;
    body.times_footsteps = input.times_footsteps;
    if (faults.bad_input || input.feet.pose_is_stale) {
        body.has_begun = false;
        body.weight = 0.0F;
        return {};
    }
    FixedVector<ActiveLeg, most_legs> legs;
    for (std::size_t i = 0; i < count; ++i) {
        PlacedFoot& foot = job.feet[i];
        const bool has_contact = has_stride || is_finite(input.contacts[i]);
        faults.bad_input |= !has_contact;
        if (!has_contact || !job.legs[i].is_valid ||
            !legs.push_back({job.legs[i], foot,
                             has_stride ? input.stride->feet[i] : foot.learnt.phase,
                             job.legs[i].hip})) {
            foot.is_known = false;
        }
    }
    Frame frame{job.settings,
                input,
                world,
                {world, input.feet, faults},
                body,
                body.path,
                has_stride ? *input.stride : body.learnt.stride,
                has_stride,
                dt};
    if (dt > 0.0F && fade(frame)) {
        update(frame, job, {legs.begin(), legs.size()});
    } else if (dt > 0.0F) {
        body.is_paused = true;
        body.position = input.feet.body.position;
        body.path.age = long_ago;
        job.ahead = {};
    }
    for (const ActiveLeg& leg : legs) {
        job.targets[static_cast<std::size_t>(&leg.foot - job.feet.data())] = target_of(job, leg);
    }
    return faded(job, body.correction);
}

/// Moves a footstep to its foot's hold. Returns false for one whose foot has not just landed.
inline bool take_step(PlacedBody& body, PlacedFoot& foot, Footstep& step) {
    constexpr float nearly_down = 0.8F;  // of a swing
    const bool is_landing = step.impact.id.kind == EventKind::landing;
    const bool is_due = foot.owes_step && (!foot.swings || foot.swing.progress > nearly_down);
    foot.owes_step = foot.owes_step && !is_due;
    body.added_step.impact.type = is_landing ? body.added_step.impact.type : step.impact.type;
    step.is_placed = true;
    if (foot.hold.has_ground) {
        step.impact.hit = foot.hold.hit;
        step.impact.source = step.impact.hit.point =
            translated(body.position, body.axes * print_of(foot.hold));
        step.impact.leaves_mark = true;
    }
    return is_due || is_landing || !body.times_footsteps;
}

SUREFOOT_API void move_footsteps(PlacedBody& body, std::span<PlacedFoot> feet, FootEvents& events) {
    const CharacterKey key = body.added_step.impact.id.character;
    const auto add = [&](Footstep step) {
        const auto index = static_cast<std::size_t>(step.foot);
        const bool is_own = key == FeetInput{}.key || key == step.impact.id.character;
        if (step.is_placed || !is_own || index >= feet.size() || !feet[index].is_known ||
            take_step(body, feet[index], step)) {
            events.footsteps.push_back(step);
        }
    };
    if (body.is_paused || body.weight < planted_weight) {
        return;
    }
    if (!events.footsteps.empty()) {
        for (const Footstep& step : std::exchange(events.footsteps, {})) {
            add(step);
        }
    }
    if (body.added_step.foot >= 0 && body.times_footsteps) {
        add(body.added_step);
    }
}

}  // namespace surefoot::detail::placing
