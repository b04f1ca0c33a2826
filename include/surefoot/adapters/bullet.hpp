#pragma once
// The physics policy for Bullet 3.

#include <surefoot/adapters/detail/bullet_leaf.hpp>
#include <surefoot/physics/policy.hpp>

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace surefoot {

struct BulletOptions {
    /// Edits what hits say about an object, such as its surface. Before the call, the layer is the
    /// lowest bit of its collision group, and the user data is its user pointer.
    std::function<void(const btCollisionObject&, Collider&)> describe_body{};
    /// The material of a leaf shape's triangle. Part and triangle are -1 for a convex shape.
    std::function<MaterialId(const btCollisionObject&, const btCollisionShape&, int part,
                             int triangle)>
        material_of{};
};

/// Query it between two physics steps, from any number of threads. The Bullet world must outlive
/// it, and use btDbvtBroadphase: the other broad phases give a removed object's id to a new one.
class BulletWorld {
public:
    explicit BulletWorld(btCollisionWorld& world, BulletOptions options = {})
        : world_(&world), options_(std::move(options)) {}
    BulletWorld(const BulletWorld&) = delete;
    BulletWorld& operator=(const BulletWorld&) = delete;
    ~BulletWorld() {
        for (const std::unique_ptr<Proxy>& proxy : proxies_) {
            world_->removeCollisionObject(&proxy->object);
        }
    }

    /// BodyId::none for an object that is not in a world.
    static BodyId body_id(const btCollisionObject& object) {
        const btBroadphaseProxy* handle = object.getBroadphaseHandle();
        return handle != nullptr ? BodyId{static_cast<std::uint32_t>(handle->getUid())}
                                 : BodyId::none;
    }

    /// Null once the object is gone.
    [[nodiscard]] btCollisionObject* object_of(BodyId body) const {
        const btCollisionObjectArray& objects = world_->getCollisionObjectArray();
        std::atomic<int>& hint = last_found_[static_cast<std::size_t>(body) % last_found_.size()];
        const int first = hint.load(std::memory_order_relaxed);
        for (int i = 0; i < objects.size(); ++i) {
            const int index = (first + i) % objects.size();
            if (body_id(*objects[index]) == body) {
                hint.store(index, std::memory_order_relaxed);
                return objects[index];
            }
        }
        return nullptr;
    }

    /// Call this after adding, removing, moving or changing a static object.
    void static_geometry_changed() { ++static_revision_; }

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter = {}) const {
        detail::CastQuery query(ray);
        run(query, detail::bounds_of(ray), filter, false, [&](const detail::BulletLeaf& leaf) {
            const auto hit = leaf.first_touch(
                {{ray.origin, ray.direction, 0.0F, 0.0F}, ray.direction, ray.length});
            return hit && hit->distance >= 0.0F ? hit : std::nullopt;
        });
        return query.result();
    }

    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter = {}) const {
        detail::CastQuery query(sweep);
        run(query, detail::bounds_of(sweep), filter, true,
            [&](const detail::BulletLeaf& leaf) { return leaf.first_touch(sweep); });
        return query.result();
    }

    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const {
        detail::OverlapQuery query(capsule, margin, filter.closest_only, visit);
        run(query, detail::bounds_of(capsule, margin), filter, true,
            [&](const detail::BulletLeaf& leaf) {
                const std::optional<Hit> hit = leaf.closest_to(capsule);
                return hit && hit->distance <= margin ? hit : std::nullopt;
            });
    }

    [[nodiscard]] std::optional<Transform> body_transform(BodyId body) const {
        const btCollisionObject* object = object_of(body);
        return object != nullptr ? std::optional(detail::from_bullet(object->getWorldTransform()))
                                 : std::nullopt;
    }

    [[nodiscard]] glm::vec3 point_velocity(BodyId body, const glm::dvec3& point) const {
        const btRigidBody* rigid = rigid_body_of(body);
        return rigid != nullptr
                   ? detail::from_bullet(rigid->getVelocityInLocalPoint(lever_to(point, *rigid)))
                   : glm::vec3(0.0F);
    }

    void static_shapes(const Bounds& bounds, StaticSink& sink) const {
        const auto describe_leaf = [&](const detail::BulletLeaf& leaf) {
            // A plane's triangles depend on the box that is asked for.
            if (leaf.collider.kind == BodyKind::trigger || leaf.needs_gjk() ||
                leaf.shape.isInfinite()) {
                btVector3 low;
                btVector3 high;
                leaf.shape.getAabb(detail::to_bullet(leaf.transform), low, high);
                const auto inside = [](const btVector3& corner) {
                    return glm::clamp(glm::dvec3(detail::from_bullet(corner)), -1e7, 1e7);
                };
                sink.add_other(leaf.collider, {inside(low), inside(high)});
                return;
            }
            const glm::quat& turn = leaf.transform.rotation;
            sink.begin_shape(leaf.static_shape());
            leaf.for_each_triangle(
                bounds, [&](const glm::vec3& a, const glm::vec3& b, const glm::vec3& c, PartId part,
                            MaterialId material) {
                    sink.add_triangle(detail::rotated(turn, a), detail::rotated(turn, b),
                                      detail::rotated(turn, c), part, material);
                });
        };
        for_each_object(bounds, [&](const btCollisionObject& object) {
            if (is_static(object)) {
                with_leaves_of(object, collider_of(object), bounds, describe_leaf);
            }
        });
    }

    [[nodiscard]] std::uint64_t static_revision() const { return static_revision_; }

    void moving_bodies_in(const Bounds& bounds, BodyVisitor visit) const {
        for_each_object(bounds, [&](const btCollisionObject& object) {
            if (!is_static(object)) {
                visit(body_id(object));
            }
        });
    }

    /// Gives a dynamic body one of a move's pushes, and wakes it.
    void apply(const Push& push) {
        btRigidBody* body = rigid_body_of(push.body);
        if (body == nullptr || body->isStaticOrKinematicObject()) {
            return;
        }
        const btVector3 direction = detail::to_bullet(push.direction);
        const btVector3 lever = lever_to(push.point, *body);
        const float impulse = detail::impulse_of(
            push, static_cast<float>(body->getVelocityInLocalPoint(lever).dot(direction)),
            static_cast<float>(
                body->computeImpulseDenominator(detail::to_bullet(push.point), direction)));
        body->activate();
        body->applyImpulse(direction * impulse, lever);
    }

    /// Adds a kinematic object that rays and other bodies can hit. The character must ignore it.
    BodyId add_proxy(const Capsule& capsule, int group = btBroadphaseProxy::CharacterFilter,
                     int mask = btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter) {
        Proxy& proxy = *proxies_.emplace_back(std::make_unique<Proxy>());
        proxy.object.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        proxy.object.setActivationState(DISABLE_DEACTIVATION);
        proxy.fit(capsule);
        world_->addCollisionObject(&proxy.object, group, mask);
        return body_id(proxy.object);
    }

    /// Call after each tick.
    void move_proxy(BodyId body, const Capsule& capsule) {
        if (const std::size_t index = index_of_proxy(body); index < proxies_.size()) {
            proxies_[index]->fit(capsule);
            world_->updateSingleAabb(&proxies_[index]->object);
        }
    }

    void remove_proxy(BodyId body) {
        if (const std::size_t index = index_of_proxy(body); index < proxies_.size()) {
            world_->removeCollisionObject(&proxies_[index]->object);
            proxies_.erase(proxies_.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }

private:
    struct Proxy {
        std::optional<btCapsuleShape> shape;
        btCollisionObject object;

        void fit(const Capsule& capsule) {
            object.setCollisionShape(&shape.emplace(detail::proxy_radius(capsule), capsule.length));
            object.setWorldTransform(detail::to_bullet(
                Transform{detail::centre_of(capsule), detail::rotation_to_axis(capsule.axis)}));
        }
    };

    template <class Visitor>
    class ObjectRelay final : public btBroadphaseAabbCallback {
    public:
        explicit ObjectRelay(const Visitor& visit) : visit_(visit) {}
        bool process(const btBroadphaseProxy* handle) override {
            visit_(*static_cast<const btCollisionObject*>(handle->m_clientObject));
            return true;
        }

    private:
        const Visitor& visit_;
    };

    /// Proxies are in order of id, since ids only grow.
    [[nodiscard]] std::size_t index_of_proxy(BodyId body) const {
        const auto found = std::lower_bound(proxies_.begin(), proxies_.end(), body,
                                            [](const std::unique_ptr<Proxy>& proxy, BodyId id) {
                                                return body_id(proxy->object) < id;
                                            });
        const bool exists = found != proxies_.end() && body_id((*found)->object) == body;
        return exists ? static_cast<std::size_t>(found - proxies_.begin()) : proxies_.size();
    }

    /// A kinematic body without mass has the static flag too.
    static bool is_static(const btCollisionObject& object) {
        return object.isStaticObject() && !object.isKinematicObject();
    }

    static btVector3 lever_to(const glm::dvec3& point, const btRigidBody& body) {
        return detail::to_bullet(point) - body.getCenterOfMassPosition();
    }

    [[nodiscard]] btRigidBody* rigid_body_of(BodyId body) const {
        btCollisionObject* object = object_of(body);
        return object != nullptr ? btRigidBody::upcast(object) : nullptr;
    }

    [[nodiscard]] Collider collider_of(const btCollisionObject& object) const {
        const auto group =
            static_cast<std::uint32_t>(object.getBroadphaseHandle()->m_collisionFilterGroup);
        Collider collider{.body = body_id(object),
                          .user_data = reinterpret_cast<std::uintptr_t>(object.getUserPointer()),
                          .layer = static_cast<Layer>(std::countr_zero(group) % 32),
                          .kind = !object.hasContactResponse() ? BodyKind::trigger
                                  : is_static(object)          ? BodyKind::static_body
                                  : object.isKinematicObject() ? BodyKind::kinematic
                                                               : BodyKind::dynamic};
        if (options_.describe_body) {
            options_.describe_body(object, collider);
        }
        return collider;
    }

    /// The broad phase's box test is the one that keeps no stack of its own between calls.
    template <class Visitor>
    void for_each_object(const Bounds& bounds, const Visitor& visit) const {
        const Bounds wide = detail::expanded(bounds, detail::bounds_slack);
        ObjectRelay<Visitor> relay(visit);
        world_->getBroadphase()->aabbTest(detail::to_bullet(wide.low), detail::to_bullet(wide.high),
                                          relay);
    }

    template <class Visitor>
    void with_leaves_of(const btCollisionObject& object, const Collider& collider,
                        const Bounds& bounds, const Visitor& visit) const {
        detail::for_each_leaf_of(
            {object, collider, options_.material_of, *object.getCollisionShape(),
             detail::from_bullet(object.getWorldTransform())},
            bounds, visit);
    }

    template <class Query, class AskGjk>
    void run(Query& query, const Bounds& bounds, const Filter& filter, bool has_volume,
             const AskGjk& ask_gjk) const {
        const auto test_leaf = [&](const detail::BulletLeaf& leaf) {
            query.begin_shape(leaf.static_shape(), &leaf.transform.rotation);
            const std::optional<Hit> whole = leaf.needs_gjk() ? ask_gjk(leaf)
                                             : has_volume && leaf.is_box()
                                                 ? query.way_out_of_box(leaf.half_size())
                                                 : std::nullopt;
            if (whole) {
                query.offer(*whole);
                return;
            }
            detail::TriangleBlock block;
            const auto test_block = [&] {
                seal(block);
                query.test(block, false);
                block.count = 0;
            };
            leaf.for_each_triangle(bounds, [&](const auto&... triangle) {
                block.add(triangle...);
                if (block.count == detail::TriangleBlock::capacity) {
                    test_block();
                }
            });
            test_block();
            query.end_shape();
        };
        for_each_object(bounds, [&](const btCollisionObject& object) {
            if (const Collider collider = collider_of(object); filter.accepts(collider)) {
                with_leaves_of(object, collider, bounds, test_leaf);
            }
        });
    }

    btCollisionWorld* world_;
    BulletOptions options_;
    std::uint64_t static_revision_ = 0;
    std::vector<std::unique_ptr<Proxy>> proxies_;
    /// Where in the world's array an id was last seen. Bullet has no look-up by id.
    mutable std::array<std::atomic<int>, 256> last_found_{};
};

}  // namespace surefoot
