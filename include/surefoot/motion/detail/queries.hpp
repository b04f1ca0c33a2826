#pragma once
// The few queries from which every move is made. They see solid bodies only, and drop any hit
// that cannot be.

#include <surefoot/motion/detail/mover.hpp>
#include <surefoot/physics/detail/neighbourhood.hpp>

namespace surefoot::detail {

/// The world as the motor sees it.
struct Solids {
    /// Queries also keep their scratch there.
    Neighbourhood* nearby = nullptr;
    Filter filter{};
    /// Where a bad hit is reported.
    Faults* faults = nullptr;
    /// Bodies that are passed through, such as one that crushes the capsule.
    FixedVector<BodyId, 4> left_out{};
    /// The layers of one-way platforms, which `filter` does not see.
    LayerMask one_way{};
};

inline Solids make_solids(Neighbourhood& nearby, const Filter& filter, Faults& faults,
                          LayerMask one_way = {}) {
    Solids solids;
    solids.nearby = &nearby;
    solids.faults = &faults;
    solids.filter = filter;
    solids.filter.layers = filter.layers.without(one_way);
    solids.filter.triggers = false;
    solids.one_way = filter.layers.without(solids.filter.layers);
    return solids;
}

/// Calls `query` with the filter for the solids.
template <class Query>
auto with_filter(const Solids& solids, Query query) -> decltype(query(solids.filter)) {
    if (solids.left_out.empty()) {
        return query(solids.filter);
    }
    const auto is_solid = [&](const Collider& collider) {
        return !contains(solids.left_out, collider.body) && solids.filter.accepts(collider);
    };
    Filter narrower = solids.filter;
    narrower.predicate = is_solid;
    return query(narrower);
}

/// Completes a hit of a capsule that has travelled at most `travel`. False for one that cannot be.
inline bool validate_capsule_hit(const Solids& solids, const Capsule& capsule, float travel,
                                 Hit& hit) {
    if (!validate_hit(hit, capsule.base, capsule.length + capsule.radius + travel + hit_slack)) {
        solids.faults->bad_hit = true;
        return false;
    }
    if (!hit.began_in_overlap && is_on_face(hit)) {
        hit.normal = hit.surface_normal;  // which is exact, where the other is iterated
    }
    return true;
}

inline std::optional<Hit> cast_ray(const Solids& solids, const Ray& ray) {
    return with_filter(solids, [&](const Filter& filter) {
        return validated_ray_hit(*solids.nearby, ray, filter, solids.faults->bad_hit);
    });
}

inline std::optional<Hit> sweep_capsule(const Solids& solids, const Sweep& sweep) {
    std::optional<Hit> hit = with_filter(
        solids, [&](const Filter& filter) { return solids.nearby->sweep(sweep, filter); });
    if (hit && !validate_capsule_hit(solids, sweep.capsule, sweep.length, *hit)) {
        hit.reset();
    }
    return hit;
}

/// Sweeps the core, or a part of it. One that starts just touching something is thinned by half the
/// skin and swept again, so that it can get away.
inline std::optional<Hit> sweep_core(const Mover& mover, const Solids& solids, Sweep sweep) {
    // Limits how far a grazing hit is set back: to five skins.
    constexpr float min_closing_cosine = 0.1F;
    std::optional<Hit> hit = sweep_capsule(solids, sweep);
    if (hit && hit->began_in_overlap) {
        sweep.capsule.radius -= mover.skin / 2.0F;
        hit = sweep_capsule(solids, sweep);
        if (hit && !hit->began_in_overlap) {
            const float closing =
                larger(-glm::dot(hit->normal, sweep.direction), min_closing_cosine);
            hit->distance = larger(hit->distance - mover.skin / 2.0F / closing, 0.0F);
        }
    }
    return hit;
}

/// Sweeps `core` along `move`, and two skins further, to find what the skin would touch.
inline std::optional<Hit> sweep_along(const Mover& mover, const Solids& solids, const Capsule& core,
                                      const glm::vec3& move) {
    const float length = std::sqrt(length_squared(move));
    if (length < min_sweep_length) {
        return std::nullopt;
    }
    return sweep_core(mover, solids, {core, move / length, length + 2.0F * mover.skin});
}

/// True when a hit of `sweep_along` lies within the move itself.
inline bool cuts_short(const Hit& hit, const glm::vec3& move) {
    return hit.distance * hit.distance < length_squared(move);
}

/// True when the capsule could be `height` tall where it stands.
inline bool has_room_to_grow(const Mover& mover, const Solids& solids, const glm::dvec3& soles,
                             float height) {
    return height <= mover.height || !sweep_core(mover, solids,
                                                 {mover.core(soles, mover.axis_length()), mover.up,
                                                  height - mover.height + mover.skin / 2.0F});
}

/// True when `other` is a seam of the surface that `nearer` lies on: it faces much the same way,
/// and does not stand out of that plane. Its normal would make a flat wall feel bumpy.
inline bool is_seam(const Mover& mover, const Hit& nearer, const Hit& other) {
    constexpr float same_surface_cosine = 0.9F;  // 26 degrees
    const float max_bump = mover.skin / 10.0F;
    return glm::dot(nearer.normal, other.normal) > same_surface_cosine &&
           glm::dot(nearer.normal, offset_to(other.point, nearer.point)) < max_bump;
}

/// Another character has no top to stand on, so a contact with one pushes sideways, by as much as
/// clears it. False where the two are clear of each other, one above the other.
inline bool turn_sideways(const Mover& mover, Hit& contact) {
    const float touching = 2.0F * mover.radius;  // between the axes, if it is as wide as this one
    const glm::vec3 apart = contact.normal * larger(touching + contact.distance, 0.0F);
    const float above = glm::dot(apart, mover.up);
    if (std::abs(above) >= touching) {
        return false;
    }
    contact.normal = contact.surface_normal = normalize_on_plane(contact.normal, mover.up);
    contact.distance =
        glm::dot(apart, contact.normal) - std::sqrt(touching * touching - above * above);
    return contact.distance <= mover.skin;
}

/// Sets `contacts` to what lies within the skin's width of one of the body's capsules.
inline void list_contacts(const Mover& mover, const Solids& solids, const Capsule& capsule,
                          Contacts& contacts) {
    contacts.clear();
    // A corner may have many triangles, and only a few surfaces. So seams are dropped before the
    // list is cut to size, or one wall's triangles could crowd out another wall.
    constexpr std::size_t max_triangles = 48;
    FixedVector<Hit, max_triangles> touched;
    const auto keep = [&](Hit hit) {
        hit.began_in_overlap = false;
        // The way out of a large solid may be far away.
        if (validate_capsule_hit(solids, capsule, max_move_length, hit) &&
            (!hit.collider.is_character || turn_sideways(mover, hit))) {
            insert_in_order(touched, hit, comes_before);
        }
    };
    with_filter(solids, [&](const Filter& filter) {
        solids.nearby->overlap(capsule, mover.skin, filter, keep);
    });
    for (const Hit& hit : touched) {
        bool is_new = true;
        for (const Hit& nearer : contacts) {
            is_new = is_new && !is_seam(mover, nearer, hit);
        }
        if (is_new) {
            contacts.push_back(hit);
        }
    }
}

inline Contacts find_contacts(const Mover& mover, const Solids& solids, const Capsule& capsule) {
    Contacts contacts;
    list_contacts(mover, solids, capsule, contacts);
    return contacts;
}

inline Contacts find_contacts(const Mover& mover, const Solids& solids, const glm::dvec3& soles) {
    const Capsule capsule = mover.capsule(soles);
    const Filter& filter = solids.filter;
    if (filter.predicate || !solids.left_out.empty() || !filter.static_bodies ||
        !filter.characters || filter.triggers || filter.closest_only) {
        return find_contacts(mover, solids, capsule);
    }
    SharedContacts& shared = solids.nearby->shared;
    if (shared.capsule.base != capsule.base || shared.capsule.axis != capsule.axis ||
        shared.capsule.length != capsule.length || shared.capsule.radius != capsule.radius ||
        shared.layers != filter.layers || shared.ignored != filter.ignored) {
        shared.capsule = capsule;
        shared.layers = filter.layers;
        shared.ignored = filter.ignored;
        list_contacts(mover, solids, capsule, shared.contacts);
    }
    return shared.contacts;
}

}  // namespace surefoot::detail
