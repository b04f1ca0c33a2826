#pragma once
// One substep of a character that is in the air or on a steep face. It moves up, then across, then
// down, which is the order that clears the most.

#include <surefoot/motion/detail/depenetrate.hpp>
#include <surefoot/motion/detail/ground.hpp>
#include <surefoot/motion/detail/report.hpp>
#include <surefoot/motion/detail/slide.hpp>

namespace surefoot::detail {

/// Where the capsule stands on what a downward sweep hit. Nothing if that is steep, or an edge that
/// is caught more than a step up the capsule's base.
inline std::optional<GroundHit> find_landing(const Mover& mover, const Solids& solids,
                                             const glm::dvec3& soles, const GroundHit& below) {
    const std::optional<Hit> ground = walkable_surface(mover, solids, below.hit, 0.0F);
    if (!ground || (!mover.is_walkable(ground->normal) &&
                    mover.height_of(ground->point, soles) - below.rise > mover.max_step_height)) {
        return std::nullopt;
    }
    float rise = standing_rise(mover, solids, soles, *ground, below.rise).value_or(below.rise);
    if (rise > contact_tolerance && !has_room_to_grow(mover, solids, soles, mover.height + rise)) {
        rise = smaller(below.rise, 0.0F);
    }
    return GroundHit{*ground, rise};
}

inline void land_on(const Hit& ground, const MoveRequest& request, MotorState& state,
                    MoveResult& result) {
    state.ground.footing = Footing::grounded;
    state.ground.hit = ground;
    state.ground.hit.distance = 0.0F;
    result.landed = true;
    result.landing_speed =
        larger(-glm::dot(request.displacement, state.up), 0.0F) * request.inverse_dt;
}

/// The contact that a fall by `depth` would press into soonest. The core's sweep misses a very
/// steep face, since it is a skin further away.
inline std::optional<GroundHit> contact_below(const Mover& mover, const Contacts& contacts,
                                              float depth) {
    std::optional<GroundHit> first;
    for (const Hit& contact : contacts) {
        const float upward = glm::dot(contact.normal, mover.up);
        if (upward > min_upward_cosine && contact.distance <= depth * upward + contact_tolerance) {
            const float rise = -clamped(contact.distance / upward, 0.0F, depth);
            first = first && first->rise >= rise ? first : GroundHit{contact, rise};
        }
    }
    return first;
}

/// Falls by `depth` metres, or lands sooner. False, without moving, when a steep face is below.
inline bool fall_straight(const Mover& mover, const Solids& solids, const MoveRequest& request,
                          const Contacts& contacts, float depth, MotorState& state,
                          MoveResult& result) {
    std::optional<GroundHit> below =
        sweep_down(mover, solids, state.position, 0.0F, depth + contact_tolerance);
    if (!below) {
        below = contact_below(mover, contacts, depth);
        if (below && !is_on_face(below->hit)) {
            below.reset();  // an edge's plane holds only where it was touched
        }
    }
    if (!below || below->rise < -depth - contact_tolerance) {
        advance(mover.up * -depth, state, result);
        return true;
    }
    const std::optional<GroundHit> landing = find_landing(mover, solids, state.position, *below);
    if (landing) {
        advance(mover.up * landing->rise, state, result);
        result.height_jump += larger(landing->rise - below->rise, 0.0F);
        land_on(landing->hit, request, state, result);
    }
    return landing.has_value();
}

/// After a slide down something steep: lands if it is wedged or has reached a floor.
inline void find_footing_after_slide(const Mover& mover, const Solids& solids,
                                     const MoveRequest& request, MotorState& state,
                                     MoveResult& result) {
    const Contacts contacts = find_contacts(mover, solids, state.position);
    if (const std::optional<Hit> wedge = wedged_ground(mover, contacts)) {
        land_on(*wedge, request, state, result);
        return;
    }
    for (const Hit& contact : contacts) {
        if (glm::dot(contact.normal, mover.up) > min_upward_cosine) {
            state.ground.footing = Footing::steep;
            state.ground.hit = contact;
            // In a crease, two faces hold it up together.
            const glm::vec3 support = support_normal(mover, contacts);
            state.ground.hit.normal = glm::dot(support, mover.up) > 0.0F ? support : contact.normal;
            return;
        }
    }
}

/// What one slide through the air achieved.
struct AirSlide {
    glm::vec3 move{0.0F};
    /// It ended on a face that looks down, within the slope limit.
    bool under_ceiling = false;
    /// Of the planes that it ended on.
    FixedVector<glm::vec3, 3> normals{};
};

/// Slides by `wanted`, and keeps the gaps of `contacts` up to date.
inline AirSlide slide_in_air(const Mover& mover, const Solids& solids, const MoveRequest& request,
                             const glm::vec3& wanted, SteepFaces steep_faces, Contacts& contacts,
                             MotorState& state, MoveResult& result) {
    Obstacles obstacles = fence_obstacles(mover, state.position);
    for (const Hit& contact : contacts) {
        obstacles.add(slide_plane(mover, contact.normal, -contact.distance, steep_faces), contact);
    }
    AirSlide slid{slide(mover, solids, state.position, wanted, steep_faces, obstacles)};
    report_obstacles(mover, request, obstacles, state, result);
    advance(slid.move, state, result);
    for (Hit& contact : contacts) {
        contact.distance += glm::dot(contact.normal, slid.move);
    }
    for (std::size_t i = 0; i < obstacles.planes.size(); ++i) {
        if (obstacles.is_active(i)) {
            slid.under_ceiling |= mover.is_walkable(-obstacles.planes[i].normal);
            slid.normals.push_back(obstacles.planes[i].normal);
        }
    }
    return slid;
}

/// True when nothing is within the skin's width of any point of the move, nor a fence near.
inline bool is_in_open_air(const Mover& mover, const Solids& solids, const glm::dvec3& soles,
                           const glm::vec3& across, float rise) {
    if (is_outside_fences(mover, soles) || is_outside_fences(mover, translated(soles, across))) {
        return false;
    }
    // One capsule around the whole move: taller by the rise, and wider by half the way across.
    Capsule around =
        mover.capsule(translated(soles, across / 2.0F + mover.up * smaller(rise, 0.0F)));
    around.length += std::abs(rise);
    const float margin = std::sqrt(length_squared(across)) / 2.0F + 2.0F * mover.skin;
    bool is_open = true;
    Filter filter = solids.filter;
    filter.closest_only = true;
    solids.nearby->overlap(around, margin, filter, [&](const Hit& /*hit*/) { is_open = false; });
    return is_open;
}

/// Moves by `across`, which is horizontal, and by `rise` along up. A crush changes `mover` or
/// `solids`.
inline void move_in_air(const MotorSettings& settings, const MoveRequest& request,
                        const glm::vec3& across, float rise, Mover& mover, Solids& solids,
                        MotorState& state, MoveResult& result) {
    state.ground.footing = Footing::airborne;
    if (!state.touching && is_in_open_air(mover, solids, state.position, across, rise)) {
        advance(across + mover.up * rise, state, result);
        return;
    }
    Contacts contacts = depenetrate(settings, request, mover, solids, state.position, result);
    const auto slide_by = [&](const glm::vec3& wanted, SteepFaces steep_faces) {
        return slide_in_air(mover, solids, request, wanted, steep_faces, contacts, state, result);
    };
    if (rise > 0.0F) {
        // Glancing off a wall is no ceiling. That takes half of the rise or more.
        const AirSlide up = slide_by(mover.up * rise, SteepFaces::deflect);
        result.hit_ceiling |= up.under_ceiling || glm::dot(up.move, mover.up) < rise / 2.0F;
    }
    slide_by(across, SteepFaces::block);
    if (rise <= 0.0F && !fall_straight(mover, solids, request, contacts, -rise, state, result)) {
        result.slide_normals = slide_by(mover.up * rise, SteepFaces::deflect).normals;
        find_footing_after_slide(mover, solids, request, state, result);
    }
    state.touching =
        !contacts.empty() || state.ground.footing != Footing::airborne || !result.hits.empty();
}

}  // namespace surefoot::detail
