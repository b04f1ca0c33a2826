#pragma once
// The physics policy for Bullet 3.

#include <surefoot/adapters/detail/bullet_objects.hpp>
#include <surefoot/adapters/detail/bullet_proxy.hpp>
#include <surefoot/adapters/detail/cast_segments.hpp>
#include <surefoot/physics/policy.hpp>

#include <algorithm>
#include <atomic>
#include <memory>
#include <vector>

namespace surefoot {

/// How a BulletWorld reads Bullet's objects.
struct BulletOptions {
    /// Edits what hits say about an object, such as its surface. Before the call, the layer is the
    /// lowest bit of its collision group, and the user data is its user pointer.
    std::function<void(const btCollisionObject&, Collider&)> describe_body{};
    /// The material of a leaf shape's triangle. Part and triangle are -1 for a convex shape.
    std::function<MaterialId(const btCollisionObject&, const btCollisionShape&, int part,
                             int triangle)>
        material_of{};
    /// The characters' collision group. An object is seen only if its mask shares a bit with it.
    int group = btBroadphaseProxy::AllFilter;
    /// The characters' collision mask. An object is seen only if its group shares a bit with it.
    int mask = btBroadphaseProxy::AllFilter;
};

/// The physics policy for Bullet. Query it between two physics steps, from any number of threads.
/// Predicates and visitors may call any method, though one that changes proxies needs the world to
/// itself as usual.
class BulletWorld {
public:
    /// The world must outlive it, and use btDbvtBroadphase: the other broad phases give a removed
    /// object's id to a new one.
    explicit BulletWorld(btCollisionWorld& world, BulletOptions options = {})
        : world_(&world), options_(std::move(options)) {}
    /// It owns its proxies, so it is not copied.
    BulletWorld(const BulletWorld&) = delete;
    /// It owns its proxies, so it is not copied.
    BulletWorld& operator=(const BulletWorld&) = delete;
    /// Removes its proxies from the world.
    ~BulletWorld() {
        for (const std::unique_ptr<Proxy>& proxy : proxies_) {
            world_->removeCollisionObject(&proxy->object);
        }
    }

    /// The id that hits give an object. BodyId::none for one that is not in a world.
    static BodyId body_id(const btCollisionObject& object) { return detail::body_id(object); }

    /// The inverse of `body_id`. Null once the object is gone.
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

    /// Has every cache gather its triangles again. Changes to objects and shapes are noticed
    /// without it. It is needed only for a mesh's vertices that are edited in place, and when
    /// `material_of` gives new answers.
    void static_geometry_changed() { ++static_revision_; }

    /// The closest hit of a ray. See RayCaster.
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter = {}) const {
        detail::CastQuery query(ray);
        return cast(query, {{ray.origin, ray.direction, 0.0F, 0.0F}, ray.direction, ray.length},
                    filter, false);
    }

    /// The first hit of a moving capsule. See Sweeper.
    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter = {}) const {
        detail::CastQuery query(sweep);
        return cast(query, sweep, filter, true);
    }

    /// Visits all that is within `margin` metres of the capsule. See Overlapper.
    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const {
        detail::OverlapQuery query(capsule, margin, filter.closest_only, visit);
        const Bounds bounds = detail::bounds_of(capsule, margin);
        const auto ask_gjk = [&](const detail::BulletLeaf& leaf) {
            const std::optional<Hit> hit = leaf.closest_to(capsule);
            return hit && hit->distance <= margin ? hit : std::nullopt;
        };
        for_each_object(bounds, [&](const btCollisionObject& object) {
            if (const std::optional<Collider> collider = accepted(object, filter)) {
                with_leaves_of(object, *collider, bounds, [&](const detail::BulletLeaf& leaf) {
                    detail::test_leaf(query, leaf, bounds, true, ask_gjk);
                });
            }
        });
    }

    /// Where a body is, or nothing once it has left the world.
    [[nodiscard]] std::optional<Transform> body_transform(BodyId body) const {
        const btCollisionObject* object = object_of(body);
        return object != nullptr ? std::optional(detail::from_bullet(object->getWorldTransform()))
                                 : std::nullopt;
    }

    /// The velocity of a body at a point in world space, in m/s.
    [[nodiscard]] glm::vec3 point_velocity(BodyId body, const glm::dvec3& point) const {
        const btRigidBody* rigid = rigid_body_of(body);
        return rigid != nullptr ? detail::from_bullet(rigid->getVelocityInLocalPoint(
                                      detail::lever_to(point, *rigid)))
                                : glm::vec3(0.0F);
    }

    /// How easily a point of a dynamic body is moved, or else 0. See MassSource.
    [[nodiscard]] float inverse_mass(BodyId body, const glm::dvec3& point,
                                     const glm::vec3& direction) const {
        const btRigidBody* rigid = rigid_body_of(body);
        return rigid != nullptr && !rigid->isStaticOrKinematicObject()
                   ? static_cast<float>(rigid->computeImpulseDenominator(
                         detail::to_bullet(point), detail::to_bullet(direction)))
                   : 0.0F;
    }

    /// Hands over the static geometry in a box. See StaticSource.
    void static_shapes(const Bounds& bounds, StaticSink& sink) const {
        const auto describe_leaf = [&](const detail::BulletLeaf& leaf) {
            // A plane's triangles depend on the box that is asked for.
            if (leaf.collider.kind == BodyKind::trigger || leaf.needs_gjk() ||
                leaf.shape.isInfinite()) {
                btVector3 low;
                btVector3 high;
                leaf.shape.getAabb(detail::to_bullet(leaf.shape_transform()), low, high);
                const auto inside = [](const btVector3& corner) {
                    return glm::clamp(detail::position_from_bullet(corner), -detail::farthest_cast,
                                      detail::farthest_cast);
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
            if (detail::is_static(object)) {
                with_leaves_of(object, collider_of(object), bounds, describe_leaf);
            }
        });
    }

    /// Counts the calls of `static_geometry_changed`.
    [[nodiscard]] std::uint64_t static_revision() const { return static_revision_; }

    /// Visits the bodies in a box that `static_shapes` leaves out.
    void moving_bodies_in(const Bounds& bounds, BodyVisitor visit) const {
        for_each_object(bounds, [&](const btCollisionObject& object) {
            if (!detail::is_static(object)) {
                visit(body_id(object));
            }
        });
    }

    /// Internal: what is around a character, for its cache.
    [[nodiscard]] detail::ScanResult scan_bodies(const detail::BodyScan& scan,
                                                 detail::MoverVisitor visit) const {
        detail::ScanResult result{.digest = static_revision_};
        const Bounds cached = detail::expanded(scan.cached, detail::bounds_slack);
        const Bounds nearby = detail::expanded(scan.nearby, detail::bounds_slack);
        for_each_object(detail::merged(scan.cached, scan.reach()), [&](const auto& object) {
            const Bounds bounds = detail::bounds_of(object);
            if (!detail::is_static(object)) {
                result.add_mover(scan, bounds, detail::motion_of(object).top_speed());
                if (detail::intersects(bounds, nearby)) {
                    visit(body_id(object), nullptr);
                }
            } else if (detail::intersects(bounds, cached)) {
                const Collider collider = collider_of(object);
                result.add_static(detail::digest_of_body(
                    collider, detail::digest_of_geometry(whole_of(object, collider), scan.cached)));
            }
        });
        return result;
    }

    /// Internal: how a body has moved in the last step.
    [[nodiscard]] std::optional<detail::BodyMotion> body_motion(BodyId body) const {
        const btCollisionObject* object = object_of(body);
        return object != nullptr ? std::optional(detail::motion_of(*object)) : std::nullopt;
    }

    /// Gives a dynamic body one of a move's pushes.
    void apply(const Push& push) {
        btRigidBody* body = rigid_body_of(push.body);
        if (body == nullptr || body->isStaticOrKinematicObject() ||
            !(push.wakes || body->isActive())) {
            return;
        }
        const btVector3 direction = detail::to_bullet(push.direction);
        const btVector3 lever = detail::lever_to(push.point, *body);
        const float impulse = detail::impulse_of(
            push, static_cast<float>(body->getVelocityInLocalPoint(lever).dot(direction)),
            inverse_mass(push.body, push.point, push.direction));
        if (push.wakes) {
            body->activate();
        }
        body->applyImpulse(direction * impulse, lever);
    }

    /// Adds a kinematic object that rays and other bodies can hit, for a character's `own_body`.
    BodyId add_proxy(const CharacterShape& shape, int group = btBroadphaseProxy::CharacterFilter,
                     int mask = btBroadphaseProxy::AllFilter ^ btBroadphaseProxy::StaticFilter) {
        Proxy& proxy = *proxies_.emplace_back(std::make_unique<Proxy>());
        proxy.object.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
        proxy.object.setActivationState(DISABLE_DEACTIVATION);
        proxy.fit(shape);
        world_->addCollisionObject(&proxy.object, group, mask);
        return body_id(proxy.object);
    }

    /// Moves a proxy to its character. Call it after each tick.
    void move_proxy(BodyId body, const CharacterShape& shape) {
        if (const std::size_t index = index_of_proxy(body); index < proxies_.size()) {
            Proxy& proxy = *proxies_[index];
            const btCollisionShape* before = proxy.object.getCollisionShape();
            proxy.fit(shape);
            if (proxy.object.getCollisionShape() != before) {
                world_->getPairCache()->cleanProxyFromPairs(proxy.object.getBroadphaseHandle(),
                                                            world_->getDispatcher());
            }
            world_->updateSingleAabb(&proxies_[index]->object);
        }
    }

    /// Destroys a proxy. Does nothing if it is gone already.
    void remove_proxy(BodyId body) {
        if (const std::size_t index = index_of_proxy(body); index < proxies_.size()) {
            world_->removeCollisionObject(&proxies_[index]->object);
            proxies_.erase(proxies_.begin() + static_cast<std::ptrdiff_t>(index));
            ++proxies_removed_;
        }
    }

private:
    using Proxy = detail::BulletProxy;

    /// Proxies are in order of id, since ids only grow.
    [[nodiscard]] std::size_t index_of_proxy(BodyId body) const {
        const auto found = std::lower_bound(proxies_.begin(), proxies_.end(), body,
                                            [](const std::unique_ptr<Proxy>& proxy, BodyId id) {
                                                return body_id(proxy->object) < id;
                                            });
        const bool exists = found != proxies_.end() && body_id((*found)->object) == body;
        return exists ? static_cast<std::size_t>(found - proxies_.begin()) : proxies_.size();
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
                          .kind = !object.hasContactResponse()         ? BodyKind::trigger
                                  : detail::is_static(object)          ? BodyKind::static_body
                                  : object.isStaticOrKinematicObject() ? BodyKind::kinematic
                                                                       : BodyKind::dynamic};
        collider.is_character =
            object.isKinematicObject() && index_of_proxy(collider.body) < proxies_.size();
        if (options_.describe_body) {
            options_.describe_body(object, collider);
        }
        return collider;
    }

    /// Visits the objects in a box whose group and mask let them meet a character. They are listed
    /// first, since `visit` may add, move or remove proxies.
    template <class Visitor>
    void for_each_object(const Bounds& bounds, const Visitor& visit) const {
        const Bounds wide = detail::expanded(bounds, detail::bounds_slack);
        detail::BulletObjectList list(options_.group, options_.mask);
        // The box test is the broad phase's only query that shares no stack between threads.
        world_->getBroadphase()->aabbTest(detail::to_bullet(wide.low), detail::to_bullet(wide.high),
                                          list);
        const std::uint64_t removed = proxies_removed_;
        for (int i = 0; i < list.found.size(); ++i) {
            const auto [body, object] = list.found[i];
            if (removed == proxies_removed_ || object_of(body) != nullptr) {
                visit(*object);
            }
        }
    }

    /// Nothing if the filter hides the object, or its predicate removes it.
    [[nodiscard]] std::optional<Collider> accepted(const btCollisionObject& object,
                                                   const Filter& filter) const {
        const BodyId body = body_id(object);
        const std::uint64_t removed = proxies_removed_;
        const Collider collider = collider_of(object);
        return filter.accepts(collider) &&
                       (removed == proxies_removed_ || object_of(body) != nullptr)
                   ? std::optional(collider)
                   : std::nullopt;
    }

    [[nodiscard]] detail::BulletLeaf whole_of(const btCollisionObject& object,
                                              const Collider& collider) const {
        return {object, collider, options_.material_of, *object.getCollisionShape(),
                detail::from_bullet(object.getWorldTransform())};
    }

    template <class Visitor>
    void with_leaves_of(const btCollisionObject& object, const Collider& collider,
                        const Bounds& bounds, const Visitor& visit) const {
        detail::for_each_leaf_of(whole_of(object, collider), bounds, visit);
    }

    /// Searches segment by segment, and stops at the first that holds the nearest hit.
    std::optional<Hit> cast(detail::CastQuery& query, const Sweep& sweep, const Filter& filter,
                            bool has_volume) const {
        const double length = detail::finite_length(sweep.length);
        const auto is_settled_by = [&](double distance) {
            return query.result() && query.result()->distance < distance;
        };
        for (detail::CastSegment segment{};;) {
            segment = detail::segment_from(segment.to, length);
            for_each_object(detail::bounds_of(sweep, segment),
                            [&](const btCollisionObject& object) {
                                cast_at(object, query, sweep, segment, filter, has_volume);
                            });
            if (!(segment.to < length) || is_settled_by(segment.to)) {
                return query.result();
            }
        }
    }

    void cast_at(const btCollisionObject& object, detail::CastQuery& query, const Sweep& sweep,
                 detail::CastSegment segment, const Filter& filter, bool has_volume) const {
        segment = detail::clipped(segment, sweep, detail::bounds_of(object));
        const std::optional<Collider> collider =
            segment.from <= segment.to ? accepted(object, filter) : std::nullopt;
        if (!collider) {
            return;
        }
        const auto ask_gjk = [&](const detail::BulletLeaf& leaf) {
            const std::optional<Hit> hit = leaf.first_touch(sweep);
            return hit && (has_volume || hit->distance >= 0.0F) ? hit : std::nullopt;
        };
        // A long segment's box could hold much of a mesh, so that is searched in pieces.
        constexpr double most_pieces = 64.0;
        const btCollisionShape& shape = *object.getCollisionShape();
        const double span = segment.to - segment.from;
        const int pieces = shape.isConvex() || shape.isInfinite()
                               ? 1
                               : static_cast<int>(detail::clamped(
                                     std::ceil(span / detail::shortest_segment), 1.0, most_pieces));
        for (int i = 0; i < pieces; ++i) {
            const Bounds bounds = detail::bounds_of(
                sweep, {segment.from + span * i / pieces, segment.from + span * (i + 1) / pieces});
            with_leaves_of(object, *collider, bounds, [&](const detail::BulletLeaf& leaf) {
                detail::test_leaf(query, leaf, bounds, has_volume, ask_gjk);
            });
        }
    }

    btCollisionWorld* world_;
    BulletOptions options_;
    std::uint64_t static_revision_ = 0;
    std::vector<std::unique_ptr<Proxy>> proxies_;
    /// Tells a query that a callback has removed an object which it may have listed.
    std::uint64_t proxies_removed_ = 0;
    /// Where in the world's array an id was last seen. Bullet has no look-up by id.
    mutable std::array<std::atomic<int>, 256> last_found_{};
};

}  // namespace surefoot
