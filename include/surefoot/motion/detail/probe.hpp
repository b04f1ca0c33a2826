#pragma once
// The character's capsule in a world: the few queries from which every move is made.
//
// The capsule comes to rest exactly touching things. Sweeps use its core, which is thinner by the
// skin, so that they start clear and slide over seams; their hits are then set back by the skin.

#include <surefoot/motion/detail/planes.hpp>
#include <surefoot/motion/motor_types.hpp>
#include <surefoot/physics/triangle_cache.hpp>

namespace surefoot::detail {

/// What the capsule touches, deepest first.
using Touching = FixedVector<Hit, 10>;

/// Gaps smaller than this, in metres, are an engine's rounding and count as touching.
inline constexpr float rounding = 2e-4F;

inline bool is_on_face(const Hit& hit) {
    return glm::dot(hit.normal, hit.surface_normal) > 0.9999F;
}

/// Good to 1e-6 from 0 to 90 degrees, and quick enough to work out for every move.
inline float cosine_of_slope(float degrees) {
    const float s = (degrees * degrees) * (radians_per_degree * radians_per_degree);
    const float s2 = s * s;
    return (1.0F - s * 0.5F) +
           s2 * ((1.0F / 24 - s * (1.0F / 720)) + s2 * (1.0F / 40320 - s * (1.0F / 3628800)));
}

struct Probe {
    const MotorSettings& settings;
    const CachedWorld& world;
    Filter filter;
    const Fences& fences;
    glm::vec3 up;
    float height;
    float radius = settings.radius;
    float skin = settings.skin;
    float snap_distance = settings.snap_distance;
    /// A hair is added, so that a slope of exactly the limit is walkable.
    float slope_cosine = cosine_of_slope(settings.max_slope_degrees + 0.02F);
    float slope_tangent = std::sqrt(1.0F - slope_cosine * slope_cosine) / slope_cosine;
    /// Unit length, or zero.
    glm::vec3 locked_axis = is_zero(settings.locked_axis)
                                ? glm::vec3(0.0F)
                                : normalize_on_plane(settings.locked_axis, up);
    /// Bodies that crush the capsule are left out of the rest of the move.
    FixedVector<BodyId, 4> crushers{};
    bool bad_hit = false;

    [[nodiscard]] float core_radius() const { return radius - skin; }
    [[nodiscard]] float spine() const { return larger(height - 2.0F * radius, 0.0F); }
    [[nodiscard]] bool is_walkable(const glm::vec3& normal) const {
        return glm::dot(normal, up) >= slope_cosine;
    }
    [[nodiscard]] float height_of(const glm::dvec3& point, const glm::dvec3& soles) const {
        return glm::dot(offset_to(point, soles), up);
    }

    /// The capsule's core, with its lower end raised by `lift` and its head where it was.
    [[nodiscard]] Capsule core(const glm::dvec3& soles, float lift = 0.0F) const {
        return {translated(soles, up * (radius + lift)), up, larger(spine() - lift, 0.0F),
                core_radius()};
    }

    [[nodiscard]] Capsule whole(const glm::dvec3& soles) const {
        return {translated(soles, up * radius), up, spine(), radius};
    }

    std::optional<Hit> sweep(const Sweep& sweep) {
        std::optional<Hit> hit = filtered([&](const Filter& by) { return world.sweep(sweep, by); });
        if (hit && !accept(*hit, sweep.capsule, sweep.length)) {
            hit.reset();
        }
        return hit;
    }

    /// A core that starts just touching something is thinned once, so that it can get away.
    std::optional<Hit> sweep_core(Capsule capsule, const glm::vec3& direction, float length) {
        std::optional<Hit> hit = sweep({capsule, direction, length});
        if (hit && hit->began_in_overlap) {
            capsule.radius -= skin / 2.0F;
            hit = sweep({capsule, direction, length});
            if (hit && !hit->began_in_overlap) {
                const float closing = larger(-glm::dot(hit->normal, direction), 0.1F);
                hit->distance = larger(hit->distance - skin / 2.0F / closing, 0.0F);
            }
        }
        return hit;
    }

    std::optional<Hit> ray(const glm::dvec3& origin, const glm::vec3& direction, float length) {
        return filtered([&](const Filter& by) {
            return validated_ray_hit(world, {origin, direction, length}, by, bad_hit);
        });
    }

    /// All within the skin's width, but for points that a nearer one's plane already keeps away.
    /// Those are seams, and their normals would make a flat wall feel bumpy.
    Touching touching(const glm::dvec3& soles) {
        const Capsule capsule = whole(soles);
        Touching found;
        const auto keep = [&](Hit hit) {
            hit.began_in_overlap = false;
            if (accept(hit, capsule, 1e4F)) {
                insert_in_order(found, hit, comes_before);
            }
        };
        filtered([&](const Filter& by) { world.overlap(capsule, skin, by, keep); });
        for (std::size_t i = 0; i < found.size(); ++i) {
            for (std::size_t j = found.size() - 1; j > i; --j) {
                if (hides(found[i], found[j])) {
                    found.erase(&found[j]);
                }
            }
        }
        return found;
    }

    /// Keeps the moves `m` with dot(normal, m) >= offset. Nothing if no move can cross that.
    [[nodiscard]] std::optional<Plane> plane(const glm::vec3& normal, float offset) const {
        const glm::vec3 free = project_on_plane(normal, locked_axis);
        const float size = std::sqrt(length_squared(free));
        if (size < 0.02F) {
            return std::nullopt;
        }
        return Plane{free / size, std::abs(offset) < rounding ? 0.0F : offset / size};
    }

private:
    [[nodiscard]] bool hides(const Hit& nearer, const Hit& other) const {
        // A floor or a step is moved over, so it keeps nothing away but more of itself.
        const float agreement = glm::dot(nearer.normal, other.normal);
        return agreement > 0.9F &&
               glm::dot(nearer.normal, offset_to(other.point, nearer.point)) < skin / 10.0F;
    }

    bool accept(Hit& hit, const Capsule& capsule, float travel) {
        if (!validate_hit(hit, capsule.base, capsule.length + capsule.radius + travel + 0.1F)) {
            bad_hit = true;
            return false;
        }
        if (!hit.began_in_overlap && is_on_face(hit)) {
            hit.normal = hit.surface_normal;  // which is exact, where the other is iterated
        }
        return true;
    }

    template <class Query>
    auto filtered(Query query) const -> decltype(query(filter)) {
        if (crushers.empty()) {
            return query(filter);
        }
        const auto spares = [&](const Collider& collider) {
            for (const BodyId crusher : crushers) {
                if (collider.body == crusher) {
                    return false;
                }
            }
            return filter.accepts(collider);
        };
        Filter narrower = filter;
        narrower.predicate = spares;
        return query(narrower);
    }
};

/// Planes that limit a move, each with the hit it came from.
struct Obstacles {
    Planes planes{};
    FixedVector<Hit, Planes::capacity()> hits{};

    bool add(const std::optional<Plane>& plane, const Hit& hit) {
        return plane && planes.push_back(*plane) && hits.push_back(hit);
    }

    /// A character outside a fence is brought back half a radius at a time.
    void add_fences(const Probe& probe, const glm::dvec3& soles) {
        for (const Fence& fence : probe.fences) {
            const double outside = fence.offset - glm::dot(glm::dvec3(fence.normal), soles);
            const auto offset = static_cast<float>(clamped(outside, -1e6, probe.radius / 2.0));
            add(probe.plane(fence.normal, offset),
                {.point = translated(soles, fence.normal * offset),
                 .normal = fence.normal,
                 .surface_normal = fence.normal});
        }
    }
};

}  // namespace surefoot::detail
