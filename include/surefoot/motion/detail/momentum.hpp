#pragma once
// Shares momentum with the dynamic bodies that run into the character. The engine does not see the
// capsule, so each such meeting is an inelastic collision that is worked out here: the body gets a
// push, and the character a knock.

#include <surefoot/motion/detail/fast_push.hpp>

#include <algorithm>

namespace surefoot::detail {

/// Gives `keep` the contacts that each fast body had with one of the character's capsules as it
/// first touched that, since it may be past the axis by now.
inline void find_first_touches(Mover mover, const Solids& dynamic, const CapsulePath& path,
                               FunctionRef<bool(const Contacts&)> keep) {
    const Capsule& capsule = path.end;
    mover.height = capsule.length + 2.0F * capsule.radius;
    const glm::dvec3 soles = translated(capsule.base, -capsule.axis * capsule.radius);
    const auto search = [&](const auto&... query) { dynamic.nearby->overlap(query...); };
    for (const PassingBody& body :
         find_passing_bodies(search, dynamic.nearby->world(), path, 0.0F, dynamic.filter)) {
        for (int part = body.parts - 1; part > 0; --part) {
            const float left = static_cast<float>(part) / static_cast<float>(body.parts);
            Contacts earlier = earlier_contacts(mover, dynamic, soles, path, body, left);
            for (Hit& contact : earlier) {
                // The push must meet the body where it is now, which is further in.
                contact.point = translated(contact.point, body.motion.velocity * (path.dt * left));
                contact.distance = smaller(contact.distance, -mover.skin);
            }
            if (keep(earlier)) {
                break;
            }
        }
    }
}

/// One contact with each dynamic body that touches the character, or has done so in this step.
inline Contacts find_dynamic_contacts(const Mover& mover, const Solids& solids, const Carry& carry,
                                      float dt, const MotorState& state) {
    Solids dynamic = solids;
    dynamic.filter.static_bodies = false;
    dynamic.filter.predicate = [&](const Collider& collider) {
        return collider.kind == BodyKind::dynamic && collider.body != carry.body &&
               solids.filter.accepts(collider);
    };
    Contacts found;
    const auto keep_first = [&](const Contacts& contacts) {
        for (const Hit& contact : contacts) {
            if (std::none_of(found.begin(), found.end(), [&](const Hit& known) {
                    return known.collider.body == contact.collider.body;
                })) {
                found.push_back(contact);
            }
        }
        return !contacts.empty();
    };
    if (may_be_hit_by_fast_bodies(*solids.nearby, mover.radius, carry.move)) {
        find_first_touches(mover, dynamic, {mover.capsule(state.position), carry.move, dt},
                           keep_first);
        for (const Capsule& half : trunk_of(state)) {
            find_first_touches(mover, dynamic, {half, carry.move, dt}, keep_first);
        }
    }
    keep_first(find_contacts(mover, dynamic, state.position));
    for (const Capsule& half : trunk_of(state)) {
        keep_first(find_contacts(mover, dynamic, half));
    }
    return found;
}

/// Collides with each dynamic body that comes towards the character. One that is lighter than the
/// character has to leave the overlap by itself, so it is left out of `solids`, and is only kept
/// from being walked into.
inline void share_momentum(const MotorSettings& settings, const Mover& mover, const Carry& carry,
                           const MotorState& state, MoveRequest& request, Solids& solids,
                           MoveResult& result) {
    constexpr float overhead_cosine = -0.7F;  // from there the ground takes the blow
    const AnyWorld& world = solids.nearby->world();
    for (const Hit& contact : find_dynamic_contacts(mover, solids, carry, request.dt, state)) {
        const glm::vec3& normal = contact.normal;
        const std::optional<float> mass = mass_at(world, contact, normal);
        if (!mass) {
            continue;
        }
        // Walking into a body pushes it by the character's strength, and not by its momentum.
        const float walk = glm::dot(request.displacement, normal) * request.inverse_dt;
        const float own_speed = larger(walk, 0.0F) + glm::dot(request.frame_velocity, normal);
        const float speed = glm::dot(velocity_at(world, contact), normal);
        // Two that travel together differ by rounding, which is no collision.
        const float rounding = mover.skin / 2.0F;  // in a second
        const float closing = speed - own_speed > rounding ? speed - own_speed : 0.0F;
        const bool gives_way = *mass < settings.mass && contact.distance < -contact_tolerance &&
                               !mover.is_walkable(normal) &&
                               solids.left_out.push_back(contact.collider.body);
        const bool is_braced =
            gives_way && state.grounded() && glm::dot(normal, mover.up) < overhead_cosine;
        const float impulse =
            closing * *mass * (is_braced ? 1.0F : settings.mass / (settings.mass + *mass));
        Push push{contact.collider.body, contact.point, -normal, impulse / *mass - speed, impulse};
        if (gives_way) {
            const float parting =
                smaller(-contact.distance / 2.0F * request.inverse_dt, 3.0F * mover.radius);
            push.speed = larger(push.speed, larger(parting, -walk) - own_speed);
            push.max_impulse += larger(request.max_impulse, *mass * parting);
            const glm::vec3 wall =
                normalize_or(project_on_plane(normal, mover.up), glm::vec3(0.0F));
            request.displacement -= wall * smaller(glm::dot(wall, request.displacement), 0.0F);
        }
        if (gives_way || impulse > 0.0F) {
            result.pushes.push_back(push);
        }
        if (impulse > 0.0F) {
            result.collisions.push_back({contact.collider.body, contact.point, normal * impulse});
        }
    }
}

}  // namespace surefoot::detail
