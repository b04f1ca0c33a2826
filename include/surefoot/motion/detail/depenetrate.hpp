#pragma once
// Pushes the capsule out of whatever has come to overlap it, and finds that it is crushed where
// there is no way out.

#include <surefoot/motion/detail/slide.hpp>

namespace surefoot::detail {

inline bool is_deeper_than_skin(const Mover& mover, const Hit& contact) {
    return contact.distance <= -mover.skin - contact_tolerance;
}

/// The shortest push that clears every contact. Nothing if they leave no room.
inline std::optional<glm::vec3> find_way_out(const Mover& mover, const Solids& solids,
                                             const glm::dvec3& soles, const Contacts& contacts) {
    // Faces that are nearly parallel would squirt the capsule far sideways. This is how many times
    // the deepest overlap a push may be, which allows a wedge of 19 degrees.
    constexpr float max_push_per_depth = 6.0F;
    Obstacles obstacles;
    bool in_static = false;
    for (const Hit& contact : contacts) {
        const bool deep = is_deeper_than_skin(mover, contact);
        if (!obstacles.add(make_plane(mover, contact.normal, -contact.distance), contact) && deep) {
            return std::nullopt;
        }
        in_static |= deep && contact.collider.kind == BodyKind::static_body;
    }
    const float longest = -max_push_per_depth * contacts[0].distance;
    const std::optional<PlaneSolution> push = closest_allowed(glm::vec3(0.0F), obstacles.planes);
    if (!push || length_squared(push->move) > longest * longest) {
        return std::nullopt;
    }
    return in_static ? push->move : slide_past_static(mover, solids, soles, push->move);
}

/// Reports a crush, and makes room for the rest of the move. A dynamic body is left out of `solids`
/// before a kinematic one. Among static bodies alone, `mover` shrinks so that it can walk out.
inline void yield_to_crush(const MotorSettings& settings, const Contacts& contacts, Mover& mover,
                           Solids& solids, MoveResult& result) {
    const Hit* crusher = &contacts[0];
    for (const Hit& contact : contacts) {
        if (contact.distance < contact_tolerance &&
            contact.collider.kind > crusher->collider.kind) {
            crusher = &contact;
        }
    }
    result.crushed_by = result.crushed ? result.crushed_by : crusher->collider.body;
    result.crushed = true;
    if (crusher->collider.kind == BodyKind::static_body ||
        !solids.crushers.push_back(crusher->collider.body)) {
        // A third of the radius keeps it out of cracks, and the core needs more than two skins.
        const float min_radius = larger(settings.radius / 3.0F, 2.5F * mover.skin);
        const float depth = -contacts[0].distance;
        mover.radius = larger(mover.radius - depth, min_radius);
        mover.height = larger(mover.height - 2.0F * depth, 2.0F * mover.radius);
    }
}

/// Pushes `soles` out of all that is deeper than the skin, and returns the contacts there. A crush
/// changes `mover` or `solids`, as `yield_to_crush` says.
inline Contacts depenetrate(const MotorSettings& settings, Mover& mover, Solids& solids,
                            glm::dvec3& soles, MoveResult& result) {
    // Round shapes take a few pushes. After that it is a crush, of which a move survives a few.
    constexpr int max_pushes = 4;
    constexpr int max_rounds = 12;
    for (int round = 0, pushes = 0;; ++round) {
        const Contacts contacts = find_contacts(mover, solids, soles);
        if (contacts.empty() || !is_deeper_than_skin(mover, contacts[0])) {
            return contacts;
        }
        const std::optional<glm::vec3> push = round < max_rounds && pushes < max_pushes
                                                  ? find_way_out(mover, solids, soles, contacts)
                                                  : std::nullopt;
        if (push) {
            soles = translated(soles, *push);
            result.carried += *push;
            ++pushes;
            continue;
        }
        yield_to_crush(settings, contacts, mover, solids, result);
        pushes = 0;
        if (round == max_rounds) {
            return contacts;
        }
    }
}

}  // namespace surefoot::detail
