#pragma once
// Queries against one leaf shape of a Bullet object.
//
// Bullet's own sweeps stop up to a millimetre off, round boxes by their margin, and say nothing of
// a start in overlap when moving away. So triangles, boxes, spheres and capsules are read from
// Bullet and tested by Surefoot's kernels, and only other convex shapes go through Bullet's GJK.

#include <surefoot/adapters/detail/shared.hpp>
#include <surefoot/physics/detail/shape_queries.hpp>

#include <BulletCollision/NarrowPhaseCollision/btGjkEpaPenetrationDepthSolver.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkPairDetector.h>
#include <BulletCollision/NarrowPhaseCollision/btPointCollector.h>
#include <BulletCollision/NarrowPhaseCollision/btVoronoiSimplexSolver.h>
#include <btBulletCollisionCommon.h>

#include <functional>

namespace surefoot::detail {

template <class Vector>
btVector3 to_bullet(const Vector& v) {
    return {static_cast<btScalar>(v.x), static_cast<btScalar>(v.y), static_cast<btScalar>(v.z)};
}

inline btTransform to_bullet(const Transform& transform) {
    const glm::quat& q = transform.rotation;
    return btTransform(btQuaternion(q.x, q.y, q.z, q.w), to_bullet(transform.position));
}

inline glm::vec3 from_bullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

inline Transform from_bullet(const btTransform& transform) {
    const btMatrix3x3& basis = transform.getBasis();
    const btVector3& origin = transform.getOrigin();
    return {{origin.x(), origin.y(), origin.z()},
            rotation_of_axes(from_bullet(basis.getColumn(0)), from_bullet(basis.getColumn(1)),
                             from_bullet(basis.getColumn(2)))};
}

using BulletMaterialNamer =
    std::function<MaterialId(const btCollisionObject&, const btCollisionShape&, int, int)>;

struct BulletLeaf {
    const btCollisionObject& object;
    const Collider& collider;
    const BulletMaterialNamer& material_of;
    const btCollisionShape& shape;
    Transform transform;

    [[nodiscard]] bool is_box() const { return shape.getShapeType() == BOX_SHAPE_PROXYTYPE; }
    [[nodiscard]] bool is_round() const {
        return shape.getShapeType() == SPHERE_SHAPE_PROXYTYPE ||
               shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE;
    }
    [[nodiscard]] bool needs_gjk() const { return shape.isConvex() && !is_box() && !is_round(); }

    [[nodiscard]] glm::vec3 half_size() const {
        return from_bullet(static_cast<const btBoxShape&>(shape).getHalfExtentsWithMargin());
    }

    [[nodiscard]] StaticShape static_shape() const {
        const auto radius = static_cast<float>(is_round() ? shape.getMargin() : 0);
        return {collider, transform.position, radius, is_box()};
    }

    /// Calls `add` with each triangle near `bounds`, in the leaf's space, and its part and
    /// material.
    template <class Add>
    void for_each_triangle(const Bounds& bounds, const Add& add) const {
        if (is_box()) {
            const glm::vec3 half = half_size();
            const MaterialId material = material_id(-1, -1);
            for (const auto& [a, b, c] : box_triangles) {
                add(box_corner(half, a), box_corner(half, b), box_corner(half, c), PartId::none,
                    material);
            }
        } else if (is_round()) {
            glm::vec3 end(0.0F);
            if (shape.getShapeType() == CAPSULE_SHAPE_PROXYTYPE) {
                const auto& capsule = static_cast<const btCapsuleShape&>(shape);
                end[capsule.getUpAxis()] = static_cast<float>(capsule.getHalfHeight());
            }
            add(-end, end, end, PartId::none, material_id(-1, -1));
        } else if (shape.isConcave()) {
            const Bounds local = bounds_seen_from(transform, expanded(bounds, bounds_slack));
            TriangleRelay<Add> relay(*this, add);
            static_cast<const btConcaveShape&>(shape).processAllTriangles(
                &relay, to_bullet(local.low), to_bullet(local.high));
        }
    }

    /// The closest point of a convex leaf, however far or deep.
    [[nodiscard]] std::optional<Hit> closest_to(const Capsule& capsule) const {
        const btCapsuleShape probe(larger(capsule.radius, 1e-4F), capsule.length);
        const glm::dvec3 centre = centre_of(capsule);
        btGjkPairDetector::ClosestPointInput input;
        input.m_transformA = to_bullet(Transform{.rotation = rotation_to_axis(capsule.axis)});
        input.m_transformB = to_bullet(Transform{transform.position - centre, transform.rotation});
        btVoronoiSimplexSolver simplex;
        btGjkEpaPenetrationDepthSolver depth;
        btPointCollector closest;
        btGjkPairDetector(&probe, static_cast<const btConvexShape*>(&shape), &simplex, &depth)
            .getClosestPoints(input, closest, nullptr);
        if (!closest.m_hasResult) {
            return std::nullopt;
        }
        const glm::vec3 normal =
            normalize_or(from_bullet(closest.m_normalOnBInWorld), capsule.axis);
        return Hit{.distance = static_cast<float>(closest.m_distance),
                   .point = translated(centre, from_bullet(closest.m_pointInWorld)),
                   .normal = normal,
                   .surface_normal = normal,
                   .collider = collider,
                   .material = material_id(-1, -1)};
    }

    /// Advances by the gap until it closes. A negative distance is how deep the sweep began.
    [[nodiscard]] std::optional<Hit> first_touch(const Sweep& sweep) const {
        constexpr int most_steps = 32;
        Capsule capsule = sweep.capsule;
        float travelled = 0.0F;
        for (int step = 0; travelled <= sweep.length; ++step) {
            capsule.base = translated(sweep.capsule.base, sweep.direction * travelled);
            std::optional<Hit> hit = closest_to(capsule);
            if (!hit || (step == 0 && hit->distance < -1e-4F)) {
                return hit;
            }
            const float closing = -glm::dot(hit->normal, sweep.direction);
            if (closing < 1e-5F) {
                break;
            }
            if (hit->distance < 1e-4F || step == most_steps) {
                hit->distance = travelled;
                return hit;
            }
            travelled += hit->distance / closing;
        }
        return std::nullopt;
    }

private:
    template <class Add>
    class TriangleRelay final : public btTriangleCallback {
    public:
        TriangleRelay(const BulletLeaf& leaf, const Add& add) : leaf_(leaf), add_(add) {}
        void processTriangle(btVector3* corners, int part, int triangle) override {
            const auto id =
                static_cast<std::uint32_t>(part) << 21U | static_cast<std::uint32_t>(triangle);
            add_(from_bullet(corners[0]), from_bullet(corners[1]), from_bullet(corners[2]),
                 PartId{id}, leaf_.material_id(part, triangle));
        }

    private:
        const BulletLeaf& leaf_;
        const Add& add_;
    };

    [[nodiscard]] MaterialId material_id(int part, int triangle) const {
        return material_of ? material_of(object, shape, part, triangle) : MaterialId{};
    }
};

/// Visits the children of compound shapes that `bounds` touches, or the leaf itself.
template <class Visitor>
void for_each_leaf_of(const BulletLeaf& leaf, const Bounds& bounds, const Visitor& visit) {
    if (!leaf.shape.isCompound()) {
        visit(leaf);
        return;
    }
    const auto& compound = static_cast<const btCompoundShape&>(leaf.shape);
    const Bounds local = bounds_seen_from(leaf.transform, expanded(bounds, bounds_slack));
    for (int i = 0; i < compound.getNumChildShapes(); ++i) {
        btVector3 low;
        btVector3 high;
        compound.getChildShape(i)->getAabb(compound.getChildTransform(i), low, high);
        if (TestAabbAgainstAabb2(low, high, to_bullet(local.low), to_bullet(local.high))) {
            const Transform child = from_bullet(compound.getChildTransform(i));
            for_each_leaf_of({leaf.object,
                              leaf.collider,
                              leaf.material_of,
                              *compound.getChildShape(i),
                              {to_world(leaf.transform, child.position),
                               compose(leaf.transform.rotation, child.rotation)}},
                             bounds, visit);
        }
    }
}

}  // namespace surefoot::detail
