#pragma once
// The stop prediction: walks a copy of the character ahead, and says what it meets.

#include <surefoot/abilities/stop_types.hpp>
#include <surefoot/motion/detail/pinch.hpp>
#include <surefoot/motion/detail/trunk_pitch.hpp>
#include <surefoot/motion/detail/velocity.hpp>

namespace surefoot::detail {

/// How far to look, and which walls count.
struct LookAhead {
    /// Horizontal and of unit length.
    glm::vec3 direction{0.0F};
    /// In metres.
    float distance = 0.0F;
    const Curve& wall_glide;
    float glide_threshold = 0.0F;
};

inline Stand find_stand(const Mover& mover, const Solids& solids, const StopQuery& query) {
    const glm::dvec3& soles = query.body.position;
    if (query.ground != nullptr && mover.is_walkable(query.ground->surface_normal)) {
        return {soles, query.ground->point, query.ground->surface_normal};
    }
    // Other controllers stand a little above or below where the motor would.
    const float slack = mover.radius / 4.0F;
    const std::optional<GroundHit> below = sweep_down(mover, solids, soles, slack, slack);
    const std::optional<Hit> ground =
        below ? walkable_surface(mover, solids, below->hit, 0.0F) : std::nullopt;
    return ground ? Stand{translated(soles, mover.up * below->rise), ground->point,
                          ground->surface_normal}
                  : Stand{soles, soles, mover.up};
}

/// The worst of the walls that a substep ended on.
inline StopPrediction classify_walls(const Obstacles& walls, const LookAhead& look) {
    constexpr float min_opposing_cosine = 1e-3F;  // a wall closer to parallel is not in the way
    StopPrediction worst{Ahead::nothing};
    for (std::size_t i = 0; i < walls.planes.size(); ++i) {
        const glm::vec3& normal = walls.planes[i].normal;
        if (!walls.is_active(i) || glm::dot(normal, look.direction) > -min_opposing_cosine) {
            continue;
        }
        const bool glides =
            glide_fraction(look.wall_glide, look.direction, normal) > look.glide_threshold;
        Ahead ahead = glides ? Ahead::glancing_wall : Ahead::wall;
        if (i < walls.fence_count) {
            ahead = Ahead::boundary;
        } else if (glides && !std::has_single_bit(walls.active)) {
            ahead = Ahead::corner;
        }
        if (ahead > worst.ahead) {
            worst = {ahead, walls.hits[i]};
        }
    }
    return worst;
}

/// True when a survey found nothing too steep to walk on, and nothing higher than a step.
inline bool is_open_ground(const Mover& mover, const Solids& solids, const SurveyArea& area) {
    const std::optional<Survey> survey = solids.nearby->survey_ground(area, solids.filter);
    return survey && survey->least_cosine >= mover.slope_cosine &&
           survey->top <=
               smaller(mover.max_step_height, mover.radius) * glm::dot(area.normal, mover.up);
}

/// True when the way is plainly clear, so that no substep need be tried. It takes a survey of
/// `reach`, or else one sweep just above the ground.
inline bool is_plainly_clear(const Mover& mover, const Solids& solids, const Stand& from,
                             const LookAhead& look, const Bounds& reach) {
    const float clearance = smaller(mover.max_step_height, mover.radius / 8.0F);
    // Lifted by the clearance, the capsule would meet a steep face later.
    const float length = look.distance + 2.0F * clearance;
    if (is_outside_fences(mover, translated(from.soles, look.direction * length))) {
        return false;
    }
    if (is_open_ground(mover, solids, {reach, from.ground_point, from.ground_normal, mover.up})) {
        return true;
    }
    const glm::vec3 along =
        look.direction + mover.up * rise_on(from.ground_normal, look.direction, mover.up);
    const float stretch = std::sqrt(length_squared(along));
    return !sweep_capsule(solids, {mover.capsule(translated(from.soles, mover.up * clearance)),
                                   along / stretch, length * stretch});
}

/// Tries the motor's substeps over the whole distance, until one is blocked.
inline StopPrediction walk_ahead(const Mover& mover, const Solids& solids, const Stand& start,
                                 const LookAhead& look, bool touching, int parts = 1) {
    const int substeps = parts * (static_cast<int>(look.distance / mover.max_substep()) + 1);
    Stand from = start;
    const glm::vec3 wanted = look.direction * (look.distance / static_cast<float>(substeps));
    StopPrediction found{Ahead::nothing};
    for (int i = 0; i < substeps; ++i) {
        const WalkQuery query = make_walk_query(mover, from, wanted);
        std::optional<WalkResult> walk =
            touching ? std::nullopt : try_unobstructed(mover, solids, query);
        if (!walk) {
            const WalkSolution solution =
                solve_with_contacts(mover, solids, query, find_contacts(mover, solids, from.soles));
            walk = solution.result;
            if (solution.walls.active != 0) {
                found = classify_walls(solution.walls, look);
            }
            if (!walk || blocks_the_way(found.ahead)) {
                // The way into a crease may open only to the short moves that a tick makes.
                if (parts == 1 && std::popcount(solution.walls.active) > 1 &&
                    is_in_crease(mover, solution.walls)) {
                    return walk_ahead(mover, solids, start, look, touching, 4);
                }
                found.ahead = larger(found.ahead, Ahead::wall);
                return found;
            }
        }
        from.soles = translated(from.soles, walk->move + mover.up * walk->rise);
        if (walk->footing == Footing::grounded) {
            from = {from.soles, walk->ground.point, walk->ground.surface_normal};
            const Ahead climb = is_on_face(walk->ground) ? Ahead::slope : Ahead::step;
            found.ahead = walk->rise > contact_tolerance ? larger(found.ahead, climb) : found.ahead;
        }
    }
    return found;
}

inline StopPrediction look_from(const Mover& mover, const Solids& solids, const Stand& from,
                                const LookAhead& look, bool touching, const Bounds& reach) {
    constexpr float min_slope_gradient = 0.01F;  // ground that rises less is called level
    if (touching || !is_plainly_clear(mover, solids, from, look, reach)) {
        return walk_ahead(mover, solids, from, look, touching);
    }
    const bool rises = rise_on(from.ground_normal, look.direction, mover.up) > min_slope_gradient;
    return {rises ? Ahead::slope : Ahead::nothing};
}

/// A dynamic body can be pushed away, so it never blocks. It is only named.
inline StopPrediction look_among_movers(const Mover& mover, const Solids& solids,
                                        const StopQuery& query, const LookAhead& look,
                                        const Bounds& reach) {
    bool saw_dynamic = false;
    const auto is_fixed = [&](const Collider& collider) {
        saw_dynamic |= collider.kind == BodyKind::dynamic;
        return collider.kind != BodyKind::dynamic && query.filter.accepts(collider);
    };
    Solids fixed = solids;
    fixed.filter.predicate = is_fixed;
    const Stand from = find_stand(mover, fixed, query);
    const StopPrediction found = look_from(mover, fixed, from, look, query.touching, reach);
    const std::optional<Hit> hit =
        found.ahead == Ahead::nothing && saw_dynamic
            ? sweep_along(mover, solids, mover.core(from.soles), look.direction * look.distance)
            : std::nullopt;
    return hit && hit->collider.kind == BodyKind::dynamic
               ? StopPrediction{Ahead::dynamic_body, *hit}
               : found;
}

/// What a long body's trunk would meet that it can neither push nor ride over.
inline StopPrediction look_along_trunk(const Mover& mover, const Solids& solids,
                                       const TrunkHalves& trunk, const LookAhead& look) {
    Obstacles walls;
    for (const Capsule& half : trunk) {
        const Capsule core{half.base, half.axis, half.length, mover.core_radius()};
        const std::optional<Hit> first =
            sweep_along(mover, solids, core, look.direction * look.distance);
        Capsule ahead = half;
        ahead.base = translated(
            half.base,
            look.direction *
                smaller(first ? first->distance + mover.radius / 4.0F : 0.0F, look.distance));
        for (const Hit& contact : first ? find_contacts(mover, solids, ahead) : Contacts{}) {
            if (contact.collider.kind != BodyKind::dynamic && is_too_deep(mover, ahead, contact) &&
                !can_ride_over(mover, solids, ahead, contact)) {
                walls.add(make_plane(mover, project_on_plane(contact.normal, mover.up), 0.0F),
                          contact);
            }
        }
    }
    walls.active = solve_planes(look.direction, walls.planes, 0.0F).active;
    return classify_walls(walls, look);
}

SUREFOOT_API StopPrediction look_ahead(const StopSettings& settings, const MotorSettings& motor,
                                       const Curve& wall_glide, const StopQuery& query,
                                       Neighbourhood& nearby) {
    // Hysteresis: once blocked, it looks this much further, in metres, and glides this much later.
    const float sticky_distance = motor.radius / 15.0F;
    constexpr float sticky_threshold = 0.02F;
    constexpr float min_dead_zone = 1e-6F;  // so that the input has a direction
    const glm::vec3 up = normalize_or(query.body.up, glm::vec3(0.0F));
    if (is_zero(up) || !is_finite(query.input) || !is_finite(query.body.position)) {
        return {.faults = {.bad_input = true}};
    }
    const Mover mover =
        make_mover(motor, up, query.height > 0.0F ? query.height : motor.height, query.fences);
    const glm::vec3 input = project_on_plane(project_on_plane(query.input, up), mover.locked_axis);
    if (std::sqrt(length_squared(input)) <= larger(settings.dead_zone, min_dead_zone)) {
        return {};
    }
    const LookAhead look{normalize_or(input, up),
                         settings.check_distance + (query.was_blocked ? sticky_distance : 0.0F),
                         wall_glide,
                         settings.glide_threshold + (query.was_blocked ? sticky_threshold : 0.0F)};

    const Bounds reach = reach_of(mover, query.body.position,
                                  look.direction * (look.distance + mover.radius / 4.0F));
    nearby.gather(reach);
    Faults faults;
    const Solids solids = make_solids(nearby, query.filter, faults);
    StopPrediction found = nearby.is_static(reach, solids.filter)
                               ? look_from(mover, solids, find_stand(mover, solids, query), look,
                                           query.touching, reach)
                               : look_among_movers(mover, solids, query, look, reach);
    if (!query.trunk.empty()) {
        const StopPrediction trunk = look_along_trunk(mover, solids, query.trunk, look);
        found = trunk.ahead > found.ahead ? trunk : found;
    }
    found.faults = faults;
    return found;
}

}  // namespace surefoot::detail
