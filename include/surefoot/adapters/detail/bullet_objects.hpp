#pragma once
// What is asked of one of Bullet's objects, whatever world it is in.

#include <surefoot/adapters/detail/bullet_digest.hpp>

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace surefoot::detail {

inline BodyId body_id(const btCollisionObject& object) {
    const btBroadphaseProxy* handle = object.getBroadphaseHandle();
    return handle != nullptr ? BodyId{static_cast<std::uint32_t>(handle->getUid())} : BodyId::none;
}

/// On the stack, unless a box holds very many objects.
class BulletObjectList final : public btBroadphaseAabbCallback {
public:
    using Item = BulletObjectRef;

    BulletObjectList(int group, int mask) : group_(group), mask_(mask) {
        found.initializeFromBuffer(room_.data(), 0, static_cast<int>(room_.size()));
    }

    bool process(const btBroadphaseProxy* handle) override {
        if ((handle->m_collisionFilterGroup & mask_) != 0 &&
            (handle->m_collisionFilterMask & group_) != 0) {
            const auto* object = static_cast<const btCollisionObject*>(handle->m_clientObject);
            found.push_back({body_id(*object), object});
        }
        return true;
    }

    btAlignedObjectArray<Item> found;

private:
    int group_;
    int mask_;
    std::array<Item, 256> room_;
};

/// Every object starts with the static flag, and a kinematic body without mass keeps it.
/// Triggers and ghosts are moved without ever losing it, so they are never cached.
inline bool is_static(const btCollisionObject& object) {
    return object.isStaticObject() && !object.isKinematicObject() && object.hasContactResponse() &&
           object.getInternalType() != btCollisionObject::CO_GHOST_OBJECT;
}

inline Bounds bounds_of(const btCollisionObject& object) {
    const btBroadphaseProxy& handle = *object.getBroadphaseHandle();
    return {position_from_bullet(handle.m_aabbMin), position_from_bullet(handle.m_aabbMax)};
}

/// Only a rigid body has a velocity.
inline BodyMotion motion_of(const btCollisionObject& object) {
    const glm::dvec3 centre = from_bullet(object.getWorldTransform()).position;
    const btRigidBody* rigid = btRigidBody::upcast(&object);
    if (rigid == nullptr) {
        return {centre};
    }
    const Bounds bounds = bounds_of(object);
    const glm::dvec3 corner = component_max(bounds.high - centre, centre - bounds.low);
    return {centre, from_bullet(rigid->getLinearVelocity()),
            from_bullet(rigid->getAngularVelocity()), static_cast<float>(glm::length(corner))};
}

inline btVector3 lever_to(const glm::dvec3& point, const btRigidBody& body) {
    return to_bullet(point) - body.getCenterOfMassPosition();
}

/// Tests a leaf's triangles in `bounds`, or for a hull, a cone or a cylinder asks Bullet's GJK.
template <class Query, class AskGjk>
void test_leaf(Query& query, const BulletLeaf& leaf, const Bounds& bounds, bool has_volume,
               const AskGjk& ask_gjk) {
    query.begin_shape(leaf.static_shape(), &leaf.transform.rotation);
    const std::optional<Hit> whole = leaf.needs_gjk() ? ask_gjk(leaf)
                                     : has_volume && leaf.is_box()
                                         ? query.penetration_of_box(leaf.half_size())
                                         : std::nullopt;
    if (whole) {
        query.offer(*whole);
    }
    if (whole || leaf.needs_gjk()) {
        return;
    }
    TriangleBlock block;
    const auto test_block = [&] {
        seal(block);
        query.test(block, false);
        block.count = 0;
    };
    leaf.for_each_triangle(bounds, [&](const auto&... triangle) {
        block.add(triangle...);
        if (block.count == TriangleBlock::capacity) {
            test_block();
        }
    });
    test_block();
    query.end_shape();
}

}  // namespace surefoot::detail
