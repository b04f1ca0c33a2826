#pragma once

#include <surefoot/core/result.hpp>
#include <surefoot/physics/detail/packed_shape.hpp>
#include <surefoot/physics/detail/shape_queries.hpp>
#include <surefoot/physics/policy.hpp>

namespace surefoot {

/// The built-in physics policy, for tests, servers and engines without physics. It answers queries
/// and simulates nothing. Any number of threads may query it while none changes it.
class MeshWorld {
public:
    /// Fails, with the cause, for sizes that are not positive, NaN or indices out of range.
    Result<BodyId> try_add(BodyDefinition definition) {
        const std::string fault = detail::is_valid(definition.transform)
                                      ? detail::shape_error(definition.shape)
                                      : "a transform must be finite, with a unit rotation";
        if (!fault.empty()) {
            return Problem{.cause = fault};
        }
        if (free_slots_.empty()) {
            free_slots_.push_back(static_cast<std::uint32_t>(entries_.size()));
            entries_.emplace_back();
        }
        const std::uint32_t slot = free_slots_.back();
        free_slots_.pop_back();
        const BodyId body{std::uint64_t{++bodies_added_} << 32U | slot};
        entries_[slot] = {.collider = {body, definition.user_data, definition.surface,
                                       definition.layer, definition.kind, definition.allows_decals},
                          .transform = definition.transform,
                          .shape = detail::pack(std::move(definition.shape))};
        enter_tree(entries_[slot]);
        return body;
    }

    /// For a definition known to be valid. A bad one asserts, and gives BodyId::none.
    BodyId add(BodyDefinition definition) {
        const Result<BodyId> added = try_add(std::move(definition));
        SUREFOOT_ASSERT(added && "try_add gives the cause");
        return added ? *added : BodyId::none;
    }

    /// Like the methods below, false when there is no such body.
    bool remove(BodyId body) {
        Entry* entry = find(body);
        if (entry != nullptr) {
            leave_tree(*entry);
            *entry = {};
            free_slots_.push_back(slot_of(body));
        }
        return entry != nullptr;
    }

    /// Puts a body somewhere else. With a `dt`, the move also sets its velocity, which stays until
    /// the next move. False for a transform that is not finite.
    bool move(BodyId body, const Transform& to, float dt = 0.0F) {
        Entry* entry = detail::is_valid(to) ? find(body) : nullptr;
        if (entry != nullptr) {
            leave_tree(*entry);
            entry->previous = std::exchange(entry->transform, to);
            entry->moves_per_second = dt > 0.0F ? 1.0F / dt : 0.0F;
            enter_tree(*entry);
        }
        return entry != nullptr;
    }

    /// Moves a body to another collision layer.
    bool set_layer(BodyId body, Layer layer) {
        return change(body, [&](Entry& entry) { entry.collider.layer = layer; });
    }

    /// Changes the surface that a body's hits report.
    bool set_surface(BodyId body, SurfaceId surface) {
        return change(body, [&](Entry& entry) { entry.collider.surface = surface; });
    }

    /// Makes a body painted terrain. The map is in the body's own space.
    bool set_weight_map(BodyId body, WeightMap map) {
        return change(body, [&](Entry& entry) { entry.weight_map = std::move(map); });
    }

    /// Adds `offset` to every position.
    void shift_origin(const glm::dvec3& offset) {
        for (Entry& entry : entries_) {
            if (entry.collider.body != BodyId::none) {
                leave_tree(entry);
                entry.transform.position += offset;
                entry.previous.position += offset;
                enter_tree(entry);
            }
        }
    }

    /// The closest hit of a ray. A solid that it starts in is passed through.
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter = {}) const {
        detail::CastQuery query(ray);
        run(query, detail::bounds_of(ray), filter, false);
        return query.result();
    }

    /// The first hit of a moving capsule.
    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter = {}) const {
        detail::CastQuery query(sweep);
        run(query, detail::bounds_of(sweep), filter, true);
        return query.result();
    }

    /// Visits each solid and triangle within `margin` metres of the capsule.
    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const {
        detail::OverlapQuery query(capsule, margin, filter.closest_only, visit);
        run(query, detail::bounds_of(capsule, margin), filter, true);
    }

    /// Where a body is. Nothing once it is removed.
    [[nodiscard]] std::optional<Transform> body_transform(BodyId body) const {
        const Entry* entry = find(body);
        return entry != nullptr ? std::optional(entry->transform) : std::nullopt;
    }

    /// Of a world-space point of a body, in m/s, by its last `move`.
    [[nodiscard]] glm::vec3 point_velocity(BodyId body, const glm::dvec3& point) const {
        const Entry* entry = find(body);
        if (entry == nullptr || entry->moves_per_second == 0.0F) {
            return glm::vec3(0.0F);
        }
        const glm::dvec3 before = to_world(entry->previous, to_local(entry->transform, point));
        return detail::offset_to(point, before) * entry->moves_per_second;
    }

    /// The texture coordinates of a hit, on a mesh that has some.
    [[nodiscard]] std::optional<glm::vec2> hit_uv(const Hit& hit) const {
        const Entry* entry = find(hit.collider.body);
        const auto triangle = static_cast<std::size_t>(hit.part);
        if (entry == nullptr || triangle >= entry->shape.mesh.triangles.size()) {
            return std::nullopt;
        }
        return detail::uv_at(entry->shape.mesh, triangle,
                             glm::vec3(to_local(entry->transform, hit.point)));
    }

    /// The painted layers at a hit, on a body with a weight map.
    [[nodiscard]] TerrainWeights terrain_weights(const Hit& hit) const {
        const Entry* entry = find(hit.collider.body);
        return entry == nullptr || entry->weight_map.weights.empty()
                   ? TerrainWeights{}
                   : weights_at(entry->weight_map, to_local(entry->transform, hit.point));
    }

    /// Hands the static triangles in a box to a cache.
    void static_shapes(const Bounds& bounds, StaticSink& sink) const {
        static_tree_.query(detail::expanded(bounds, detail::bounds_slack), [&](std::uint32_t slot) {
            const Entry& entry = entries_[slot];
            const glm::quat& rotation = entry.transform.rotation;
            const Bounds reach =
                detail::expanded(bounds, entry.shape.radius + detail::bounds_slack);
            sink.begin_shape(shape_of(entry));
            entry.shape.tree.query(
                detail::bounds_seen_from(entry.transform, reach), [&](std::uint32_t index) {
                    const detail::TriangleBlock& block = entry.shape.blocks[index];
                    for (std::size_t i = 0; i < block.count; ++i) {
                        const auto corner = [&](std::size_t which) {
                            const glm::vec3 point = block.corner(which, i);
                            return is_rotated(entry) ? detail::rotated(rotation, point) : point;
                        };
                        sink.add_triangle(corner(0), corner(1), corner(2), block.parts[i],
                                          block.materials[i]);
                    }
                });
        });
    }

    /// Changes whenever a static body does.
    [[nodiscard]] std::uint64_t static_revision() const { return static_revision_; }

    /// Visits each trigger, kinematic and dynamic body that may touch a box.
    void moving_bodies_in(const Bounds& bounds, BodyVisitor visit) const {
        moving_tree_.query(bounds,
                           [&](std::uint32_t slot) { visit(entries_[slot].collider.body); });
    }

private:
    struct Entry {
        Collider collider{};
        Transform transform{};
        detail::PackedShape shape{};
        Transform previous{};
        float moves_per_second = 0.0F;
        detail::BoundsTree::Index leaf = 0;
        WeightMap weight_map{};
    };

    static std::uint32_t slot_of(BodyId body) { return static_cast<std::uint32_t>(body); }

    static bool is_rotated(const Entry& entry) {
        return !detail::is_zero(detail::vector_part(entry.transform.rotation));
    }

    static StaticShape shape_of(const Entry& entry) {
        return {entry.collider, entry.transform.position, entry.shape.radius, entry.shape.is_box()};
    }

    [[nodiscard]] const Entry* find(BodyId body) const {
        const std::uint32_t slot = slot_of(body);
        return slot < entries_.size() && entries_[slot].collider.body == body ? &entries_[slot]
                                                                              : nullptr;
    }

    Entry* find(BodyId body) { return const_cast<Entry*>(std::as_const(*this).find(body)); }

    bool change(BodyId body, FunctionRef<void(Entry&)> edit) {
        Entry* entry = find(body);
        if (entry != nullptr) {
            leave_tree(*entry);
            edit(*entry);
            enter_tree(*entry);
        }
        return entry != nullptr;
    }

    /// The revision is a digest of what has happened to static bodies, so that two worlds built
    /// differently at one address do not look alike to a cache.
    detail::BoundsTree& tree_to_change(const Entry& entry) {
        if (entry.collider.kind != BodyKind::static_body) {
            return moving_tree_;
        }
        static_revision_ = detail::hash_combine(
            hash_state(entry.transform, hash_state(entry.collider, static_revision_)),
            entry.shape.digest);
        return static_tree_;
    }

    void enter_tree(Entry& entry) {
        const Bounds bounds = detail::bounds_around(entry.shape.tree.bounds(), entry.transform);
        entry.leaf = tree_to_change(entry).insert(
            detail::expanded(bounds, entry.shape.radius + detail::bounds_slack),
            slot_of(entry.collider.body));
    }

    void leave_tree(const Entry& entry) { tree_to_change(entry).remove(entry.leaf); }

    template <class Query>
    void run(Query& query, const Bounds& bounds, const Filter& filter, bool has_volume) const {
        const auto test_body = [&](std::uint32_t slot) {
            const Entry& entry = entries_[slot];
            if (!filter.accepts(entry.collider)) {
                return;
            }
            query.begin_shape(shape_of(entry),
                              is_rotated(entry) ? &entry.transform.rotation : nullptr);
            if (has_volume && entry.shape.is_box()) {
                if (const std::optional<Hit> way_out =
                        query.penetration_of_box(entry.shape.half_size)) {
                    query.offer(*way_out);
                    return;
                }
            }
            entry.shape.tree.query(
                {glm::dvec3(query.local().low), glm::dvec3(query.local().high)},
                [&](std::uint32_t block) { query.test(entry.shape.blocks[block], true); });
            query.end_shape();
        };
        if (filter.static_bodies) {
            static_tree_.query(bounds, test_body);
        }
        moving_tree_.query(bounds, test_body);
    }

    std::vector<Entry> entries_;
    std::vector<std::uint32_t> free_slots_;
    detail::BoundsTree static_tree_;
    detail::BoundsTree moving_tree_;  // triggers too
    std::uint32_t bodies_added_ = 0;
    std::uint64_t static_revision_ = 0;
};

}  // namespace surefoot
