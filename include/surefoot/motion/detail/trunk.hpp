#pragma once
// The substep of a long body. The upright capsule supports it, and moves as any other does. What
// the trunk then overlaps becomes a wall, and the substep is tried again along the walls. A substep
// is kept only if the trunk ends clear, so it never passes through anything.

#include <surefoot/motion/detail/substep.hpp>
#include <surefoot/motion/detail/trunk_pitch.hpp>
#include <surefoot/motion/detail/turning.hpp>

namespace surefoot::detail {

/// All that a substep changes, so that one can be tried on a copy.
struct Trial {
    Mover mover;
    Solids solids;
    MotorState state;
    MoveResult result;
};

/// What a long body tries in one substep. Lengths are in metres.
struct TrunkStep {
    glm::vec3 across{0.0F};
    float rise = 0.0F;
    glm::vec3 forward{0.0F};
    float length = 0.0F;
};

/// Adds what the trunk is too deep in to `walls`. False when there is no room for more. `moved` is
/// the way that the substep has gone.
inline bool add_trunk_walls(Trial& trial, const glm::vec3& moved, Obstacles& walls,
                            bool& meets_stair) {
    const Mover& mover = trial.mover;
    MotorState& state = trial.state;
    for (std::size_t i = 0; i < 2 && half_length_of(state) > 0.0F; ++i) {
        for (const Hit& contact : pitch_clear(mover, trial.solids, i, state)) {
            const Capsule half = half_of_trunk(state, i);
            if (!is_too_deep(mover, half, contact)) {
                continue;
            }
            // In the air or in water, the whole body can give way to a ceiling.
            const bool can_duck = !state.grounded() && glm::dot(contact.normal, mover.up) < 0.0F;
            const glm::vec3 normal =
                can_duck ? contact.normal : project_on_plane(contact.normal, mover.up);
            float offset = glm::dot(normal, moved) + excess_depth(mover, half, contact);
            // Pushing back what has been let in would make a slow approach shake.
            offset = offset > depth_tolerance(mover) ? offset : smaller(offset, 0.0F);
            if (!walls.add(make_plane(mover, normal, offset), contact)) {
                walls.add(Plane{contact.normal}, contact);
                return false;
            }
            meets_stair |= state.grounded() && glm::dot(normal, moved) < 0.0F &&
                           is_within(offset_to(contact.point, half.base), 1.25F * mover.radius) &&
                           can_ride_over(mover, trial.solids, half, contact);
        }
    }
    return true;
}

/// Eases the pitch towards the ground's, where there is room. That never moves the body, since a
/// pitch that pushed it back from what it walks into would make it shake.
inline void ease_pitch(float travel, Trial& body) {
    const std::array<float, 2> before{body.state.trunk.rise[0], body.state.trunk.rise[1]};
    auto& rise = body.state.trunk.rise;
    pitch_with_ground(body.mover, body.solids, travel, body.state);
    Obstacles walls;
    if (bool meets_stair = false; rise[0] != before[0] || rise[1] != before[1]) {
        add_trunk_walls(body, glm::vec3(0.0F), walls, meets_stair);
    }
    if (!walls.planes.empty()) {
        rise = {before[0], before[1]};
    }
}

/// Makes the substep that is closest to `step`, or returns false and changes nothing. `walls` gets
/// what the trunk has met.
inline bool try_trunk_step(const MotorSettings& settings, const MoveRequest& request,
                           const TrunkStep& step, Obstacles& walls, Trial& body) {
    const glm::vec3& up = body.mover.up;
    walls = {};
    glm::vec3 across = step.across;
    float rise = step.rise;
    const bool only_walks = step.forward == body.state.forward && !is_zero(step.across) &&
                            step.length == body.state.trunk.length;
    glm::vec3 without_trunk(0.0F);
    for (int iteration = 0; iteration < max_iterations; ++iteration) {
        Trial trial = body;
        MotorState& state = trial.state;
        take_substep(settings, request, across, rise, trial.mover, trial.solids, state,
                     trial.result);
        const glm::vec3 moved = offset_to(state.position, body.state.position);
        // Walls may stop a walk, but one that they threw back would shake between them.
        without_trunk = iteration == 0 ? project_on_plane(moved, up) : without_trunk;
        if (iteration > 0 && only_walks &&
            smaller(glm::dot(moved, without_trunk), glm::dot(moved, step.across)) < 0.0F) {
            return false;
        }
        state.forward = step.forward;
        state.trunk.length = step.length;
        const float swing = glm::distance(step.forward, body.state.forward) * half_length_of(state);
        const std::size_t known = walls.planes.size();
        bool meets_stair = false;
        if (!add_trunk_walls(trial, moved, walls, meets_stair)) {
            return false;
        }
        if (walls.planes.size() == known) {
            report_obstacles(trial.mover, request, walls, state, trial.result);
            trial.result.hit_ceiling |= step.rise > 0.0F && rise < step.rise / 2.0F;
            ease_pitch(glm::length(moved) + swing, trial);
            body = trial;
            return true;
        }
        // A low trunk meets a stair's edge just before the capsule does, which would lift it clear.
        if (meets_stair && iteration == 0 && !is_within(across, min_sweep_length)) {
            across *= larger(body.mover.radius / 4.0F / glm::length(across), 1.0F);
            walls = {};
            continue;
        }
        const glm::vec3 wanted = step.across + up * step.rise;
        const std::optional<PlaneSolution> way = closest_allowed(wanted, walls.planes, 0.0F);
        // A turn or a fall that wedges the body out of a narrow place would fling it.
        const float cause = swing + larger(-step.rise, 0.0F);
        const float furthest = glm::length(step.across) + 2.0F * cause + body.mover.skin;
        if (!way ||
            !is_within(way->move - wanted,
                       cause > 0.0F ? smaller(furthest, body.mover.radius) : body.mover.radius)) {
            return false;
        }
        across = project_on_plane(way->move, up);
        rise = body.state.grounded() ? step.rise : glm::dot(way->move, up);
        walls.active = way->active;
    }
    return false;
}

/// Shortens a trunk that something has left no room for, so that it is inside nothing.
inline void shorten_trunk(const Mover& mover, const Solids& solids, MotorState& state) {
    float room = half_length_of(state);
    for (std::size_t i = 0; i < 2; ++i) {
        const Capsule half = half_of_trunk(state, i);
        const std::optional<Hit> hit =
            sweep_core(mover, solids,
                       {{half.base, half.axis, 0.0F, mover.core_radius()}, half.axis, half.length});
        room = smaller(room, (hit ? hit->distance : half.length) - mover.radius / 4.0F);
    }
    state.trunk.length = 2.0F * (state.radius + larger(room, 0.0F));
}

/// Stands a body whose trunk cannot fall any further, as over a narrow pit.
inline void rest_on_trunk(const MoveRequest& request, const Obstacles& walls, Trial& body) {
    if (!walls.hits.empty() && !body.state.grounded()) {
        Hit support = walls.hits.back();
        support.normal = support.surface_normal = body.mover.up;
        support.point = body.state.position;
        land_on(support, request, body.state, body.result);
    }
}

/// Lets a body in the air sink by two skins. False, with nothing changed, if its trunk holds it up.
inline bool sink(const MotorSettings& settings, const MoveRequest& request, Obstacles& walls,
                 Trial& body) {
    const TrunkStep down{.rise = -2.0F * body.mover.skin,
                         .forward = body.state.forward,
                         .length = body.state.trunk.length};
    return try_trunk_step(settings, request, down, walls, body);
}

/// Keeps a body on the ground if its trunk holds it up within a short drop, as in a gully.
inline void snap_down(const MotorSettings& settings, const MoveRequest& request, Trial& body) {
    constexpr int most_sinks = 6;
    Trial lower = body;
    Obstacles walls;
    const int sinks = body.mover.snap_distance > 0.0F ? most_sinks : 1;
    for (int i = 0; i < sinks && !lower.state.grounded(); ++i) {
        if (!sink(settings, request, walls, lower)) {
            body = lower;
            rest_on_trunk(request, walls, body);
            return;
        }
    }
}

/// Makes as much of `step` as there is room for. It gives up growing first, then turning, then
/// moving, and last its length. Returns a body that has kept it short, if one has.
inline BodyId take_trunk_step(const MotorSettings& settings, const MoveRequest& request,
                              TrunkStep step, Trial& body) {
    const Trial start = body;
    const bool was_grounded = body.state.grounded();
    BodyId in_the_way = BodyId::none;
    Obstacles walls;
    const auto attempt = [&] {
        const bool fits = try_trunk_step(settings, request, step, walls, body);
        in_the_way = fits || walls.hits.empty() ? in_the_way : walls.hits.back().collider.body;
        return fits;
    };
    const auto attempt_with = [&](auto& part, const auto& less) {
        return std::exchange(part, less) != less && attempt();
    };
    if (attempt() || attempt_with(step.length, smaller(step.length, body.state.trunk.length)) ||
        attempt_with(step.forward, body.state.forward)) {
        // One that hangs by its trunk would otherwise hop.
        if (was_grounded && !body.state.grounded()) {
            snap_down(settings, request, body);
            // A drop that wedges it back to where it stood would lift it again in the next step.
            if (body.state.grounded() &&
                glm::dot(offset_to(body.state.position, start.state.position), step.across) <
                    0.0F) {
                body = start;
            }
        }
        return in_the_way;
    }
    Obstacles blockers = walls;
    blockers.active = blocked_by_all(blockers.planes).active;
    const TrunkStep wanted = step;
    const float rise = wanted.rise;
    const auto attempt_level = [&] {
        step = {wanted.across, 0.0F, wanted.forward, wanted.length};
        return rise != 0.0F && (attempt() || attempt_with(step.across, glm::vec3(0.0F)));
    };
    if (attempt_with(step.across, glm::vec3(0.0F)) || attempt_level()) {
        report_obstacles(body.mover, request, blockers, body.state, body.result);
        body.result.hit_ceiling |= step.rise < rise;
        if ((step.rise > rise || was_grounded) && !body.state.grounded() &&
            !sink(settings, request, walls, body)) {
            rest_on_trunk(request, blockers, body);
        }
        return in_the_way;
    }
    // A body that hangs by its trunk just above the ground fails here, as it is snapped down.
    Trial still = body;
    bool meets_stair = false;
    walls = {};
    if (add_trunk_walls(still, glm::vec3(0.0F), walls, meets_stair) && walls.planes.empty()) {
        body = still;
        rest_on_trunk(request, blockers, body);
    } else {
        take_substep(settings, request, {}, 0.0F, body.mover, body.solids, body.state, body.result);
        shorten_trunk(body.mover, body.solids, body.state);
    }
    return in_the_way;
}

/// Moves a long body by `across` and `rise`, and turns it towards `forward`. Its trunk grows to the
/// length of `settings` where there is room: by a radius a substep, and after a spawn at once.
/// Returns a body that has kept it short, if one has.
inline BodyId move_long_body(const MotorSettings& settings, const MoveRequest& request,
                             const glm::vec3& across, float rise, const glm::vec3& forward,
                             Neighbourhood& nearby, Trial& body) {
    constexpr float max_substeps = 1024.0F;
    const Mover& mover = body.mover;
    MotorState& state = body.state;
    state.trunk.length = clamped(state.trunk.length, 2.0F * state.radius, settings.length);
    // No point of the trunk may move by as much as its radius in one substep.
    const float swing = std::abs(degrees_between(state.forward, forward, mover.up));
    const float arc = swing * radians_per_degree * (settings.length / 2.0F - state.radius);
    const float growth = request.after_teleport ? settings.length - state.trunk.length : 0.0F;
    const float way =
        larger(larger(glm::length(across + mover.up * rise), 2.0F * arc), growth / 2.0F);
    const float count = std::floor(smaller(way / mover.max_substep(), max_substeps - 1.0F)) + 1.0F;
    const float limit =
        smaller(count * mover.max_substep() / larger(way, min_sweep_length), 1.0F) / count;
    BodyId in_the_way = BodyId::none;
    for (float left = count; left > 0.0F; --left) {
        nearby.gather(
            expanded(reach_of(mover, state.position, across * limit), settings.length / 2.0F),
            request.displacement * request.inverse_dt, mover.up);
        const TrunkStep step{across * limit, rise * limit,
                             swing > 0.0F
                                 ? turned_towards(state.forward, forward, mover.up, swing / count)
                                 : state.forward,
                             smaller(state.trunk.length + mover.radius, settings.length)};
        in_the_way = take_trunk_step(settings, request, step, body);
    }
    return in_the_way;
}

}  // namespace surefoot::detail
