#pragma once
// What Surefoot asks a physics engine, and what the engine answers. World space, metres.

#include <surefoot/core/callback.hpp>
#include <surefoot/core/function_ref.hpp>
#include <surefoot/core/ids.hpp>
#include <surefoot/core/layers.hpp>
#include <surefoot/core/transform.hpp>

namespace surefoot {

/// A line to cast.
struct Ray {
    /// Where it starts.
    glm::dvec3 origin{0.0};
    /// Unit length.
    glm::vec3 direction{0.0F, -1.0F, 0.0F};
    /// How far it reaches, in metres.
    float length = 0.0F;
};

/// All within `radius` of the segment from `base` to `base + axis * length`.
struct Capsule {
    /// The centre of one end's sphere.
    glm::dvec3 base{0.0};
    /// Unit length.
    glm::vec3 axis{0.0F, 1.0F, 0.0F};
    /// 0 for a sphere.
    float length = 0.0F;
    /// Its radius, in metres.
    float radius = 0.0F;
};

/// A capsule that stands on `soles` and is `height` tall in all.
inline Capsule standing_capsule(const glm::dvec3& soles, const glm::vec3& up, float radius,
                                float height) {
    return {detail::translated(soles, up * radius), up,
            detail::larger(height - 2.0F * radius, 0.0F), radius};
}

/// The whole shape of a character: its upright capsule, and the trunk of a long body.
struct CharacterShape : Capsule {
    /// The trunk, from its tail to its nose. Its radius is 0 for an upright body.
    Capsule trunk{};

    /// A plain capsule is the shape of an upright body.
    CharacterShape(const Capsule& upright = {}) : Capsule(upright) {}
};

/// A capsule that moves in a straight line.
struct Sweep {
    /// Where it starts.
    Capsule capsule{};
    /// Unit length.
    glm::vec3 direction{0.0F, -1.0F, 0.0F};
    /// How far it moves, in metres.
    float length = 0.0F;
};

/// How a body moves. A trigger stops nothing.
enum class BodyKind : std::uint8_t { static_body, kinematic, dynamic, trigger };

/// What a hit says about the body. An adapter fills what its engine knows.
struct Collider {
    /// The engine's id. Platforms, contacts and decals tell bodies apart by it.
    BodyId body = BodyId::none;
    /// The game's own, which is only passed on.
    std::uint64_t user_data = 0;
    /// What the whole body is made of. Unset leaves that to its materials.
    SurfaceId surface{};
    /// Its collision layer.
    Layer layer{};
    /// Any but a static body can carry a character.
    BodyKind kind = BodyKind::static_body;
    /// False keeps prints and other decals off it.
    bool allows_decals = true;
    /// It stands in for a character. It blocks others, but is no ground, ledge or wall to jump off.
    bool is_character = false;

    /// What `hash_state` counts of it. User data is often a pointer, which differs by machine.
    friend Collider hashed_part_of(Collider collider) {
        collider.user_data = 0;
        return collider;
    }
};

/// A triangle's index, or the engine's id for a sub-shape.
enum class PartId : std::uint32_t { none = ~std::uint32_t{0} };

/// Where a ray, a sweep or an overlap met a body.
struct Hit {
    /// For a ray or sweep, metres travelled. For an overlap, the gap: negative when penetrating.
    float distance = 0.0F;
    /// The point on the body that was hit.
    glm::dvec3 point{0.0};
    /// Unit length, away from the body and towards the ray or capsule.
    glm::vec3 normal{0.0F};
    /// The face's own normal, which differs at an edge. Left zero, it is taken to be `normal`.
    glm::vec3 surface_normal{0.0F};
    /// The cast started inside the body. Then `distance` is 0, and point and normals may be unset.
    bool began_in_overlap = false;
    /// The body.
    Collider collider{};
    /// The triangle or sub-shape.
    PartId part = PartId::none;
    /// The material or texture of the triangle.
    MaterialId material{};
};

/// Receives each hit of an overlap.
using HitVisitor = FunctionRef<void(const Hit&)>;
/// Receives each body of a search.
using BodyVisitor = FunctionRef<void(BodyId)>;
/// False hides a body from a query.
using ColliderPredicate = Callback<bool(const Collider&)>;

/// Which bodies a query sees. An adapter need only call `accepts`.
struct Filter {
    /// The layers that are seen.
    LayerMask layers = LayerMask::all();
    /// Sees triggers too.
    bool triggers = false;
    /// False leaves out static bodies, which a cache has answered for.
    bool static_bodies = true;
    /// Usually the character's own body.
    BodyId ignored = BodyId::none;
    /// False hides a body: a teammate, or a one-way platform from below.
    ColliderPredicate predicate{};
    /// A hint: an overlap may leave out all but the closest hit of each body.
    bool closest_only = false;
    /// False leaves out the bodies that stand in for characters.
    bool characters = true;

    /// Whether the query sees this body.
    [[nodiscard]] bool accepts(const Collider& collider) const {
        return layers.contains(collider.layer) &&
               (triggers || collider.kind != BodyKind::trigger) &&
               (static_bodies || collider.kind != BodyKind::static_body) &&
               (characters || !collider.is_character) &&
               (ignored == BodyId::none || collider.body != ignored) &&
               (!predicate || predicate(collider));
    }
};

/// What a character does to a dynamic body that it leans on, stands on or is hit by. The host
/// applies it once the characters have ticked.
struct Push {
    /// The body to push.
    BodyId body = BodyId::none;
    /// Where it is touched.
    glm::dvec3 point{0.0};
    /// Unit length.
    glm::vec3 direction{0.0F};
    /// The point should get no faster than this along `direction`, in m/s.
    float speed = 0.0F;
    /// The most that the character can give in this tick, in N s.
    float max_impulse = 0.0F;
    /// False for the weight of a character that stands still, under which a body may sleep.
    bool wakes = true;
};

namespace detail {

/// Beyond this a float has no whole metres, so planes and endless casts end there. Metres.
inline constexpr double farthest_cast = 1e7;

inline float finite_length(float length) {
    return smaller(length, static_cast<float>(farthest_cast));
}

SUREFOOT_FORCE_INLINE Bounds bounds_of(const Capsule& capsule, float margin = 0.0F,
                                       const glm::vec3& travel = glm::vec3(0.0F)) {
    const glm::vec3 zero(0.0F);
    const glm::vec3 spine = capsule.axis * capsule.length;
    const float reach = capsule.radius + margin;
    return {
        translated(capsule.base, component_min(spine, zero) + component_min(travel, zero) - reach),
        translated(capsule.base, component_max(spine, zero) + component_max(travel, zero) + reach)};
}

inline Bounds bounds_of(const Sweep& sweep) {
    return bounds_of(sweep.capsule, 0.0F, sweep.direction * sweep.length);
}

inline Bounds bounds_of(const Ray& ray) {
    return swept({ray.origin, ray.origin}, ray.direction * ray.length);
}

/// A total order, nearest first, so that no result depends on the order in which hits are found.
inline bool comes_before(const Hit& a, const Hit& b) {
    if (a.distance != b.distance) {
        return a.distance < b.distance;
    }
    if (a.collider.body != b.collider.body) {
        return a.collider.body < b.collider.body;
    }
    if (a.part != b.part) {
        return a.part < b.part;
    }
    for (glm::length_t i = 0; i < 3; ++i) {
        if (a.point[i] != b.point[i]) {
            return a.point[i] < b.point[i];
        }
        if (a.normal[i] != b.normal[i]) {
            return a.normal[i] < b.normal[i];
        }
        if (a.surface_normal[i] != b.surface_normal[i]) {
            return a.surface_normal[i] < b.surface_normal[i];
        }
    }
    return a.material < b.material;
}

inline bool is_unit(const glm::vec3& vector) {
    constexpr float max_squared_length_error = 0.02F;  // 1% of the length, for packed normals
    return std::abs(length_squared(vector) - 1.0F) < max_squared_length_error;
}

/// How far beyond a query's reach a hit may lie, in metres. Engines round, and add margins.
inline constexpr float hit_slack = 0.1F;

/// Fills in what an adapter may leave out. False for a hit that cannot be within `reach` of
/// `from`, which must then be dropped.
inline bool validate_hit(Hit& hit, const glm::dvec3& from, float reach) {
    if (hit.began_in_overlap) {
        hit.distance = 0.0F;
        if (!is_unit(hit.normal) || !is_unit(hit.surface_normal) ||
            !is_within(offset_to(hit.point, from), reach)) {
            hit.point = from;
            hit.normal = hit.surface_normal = glm::vec3(0.0F);
        }
        return true;
    }
    if (!is_unit(hit.surface_normal)) {
        hit.surface_normal = hit.normal;
    }
    return is_unit(hit.normal) && is_within(hit.distance, reach) &&
           is_within(offset_to(hit.point, from), reach);
}

}  // namespace detail
}  // namespace surefoot
