#pragma once
// The bodies of a MeshWorld, the trees over them, and the queries that walk those trees.

#include <surefoot/physics/detail/packed_shape.hpp>
#include <surefoot/physics/detail/shape_queries.hpp>
#include <surefoot/physics/terrain.hpp>

#include <memory>

namespace surefoot::detail {

struct PlacedBody {
    Collider collider{};
    Transform transform{};
    /// Shared between copies of a world.
    std::shared_ptr<const PackedShape> shape{};
    /// Before the last move, and the inverse of that move's time. They give its velocity.
    Transform previous{};
    float moves_per_second = 0.0F;
    BoundsTree::Index leaf = 0;
    std::shared_ptr<const WeightMap> weight_map{};

    [[nodiscard]] bool is_rotated() const { return !is_zero(vector_part(transform.rotation)); }

    [[nodiscard]] StaticShape static_shape() const {
        return {collider, transform.position, shape->radius, shape->is_box()};
    }
};

class BodySet {
public:
    /// Gives the body its id.
    BodyId add(PlacedBody body) {
        if (free_slots_.empty()) {
            free_slots_.push_back(static_cast<std::uint32_t>(bodies_.size()));
            bodies_.emplace_back();
        }
        const std::uint32_t slot = free_slots_.back();
        free_slots_.pop_back();
        body.collider.body = BodyId{std::uint64_t{++bodies_added_} << 32U | slot};
        enter_tree(bodies_[slot] = std::move(body));
        return bodies_[slot].collider.body;
    }

    /// Like `change`, false when there is no such body.
    bool remove(BodyId id) {
        if (find(id) == nullptr) {
            return false;
        }
        leave_tree(bodies_[slot_of(id)]);
        bodies_[slot_of(id)] = {};
        free_slots_.push_back(slot_of(id));
        return true;
    }

    bool change(BodyId id, FunctionRef<void(PlacedBody&)> edit) {
        if (find(id) == nullptr) {
            return false;
        }
        PlacedBody& body = bodies_[slot_of(id)];
        leave_tree(body);
        edit(body);
        enter_tree(body);
        return true;
    }

    void change_all(FunctionRef<void(PlacedBody&)> edit) {
        for (const PlacedBody& body : bodies_) {
            change(body.collider.body, edit);
        }
    }

    [[nodiscard]] const PlacedBody* find(BodyId id) const {
        const std::uint32_t slot = slot_of(id);
        return slot < bodies_.size() && bodies_[slot].collider.body == id ? &bodies_[slot]
                                                                          : nullptr;
    }

    [[nodiscard]] std::uint64_t static_revision() const { return static_revision_; }

    /// `has_volume` is false for a ray, which passes through a solid that it starts in.
    void cast(CastQuery& query, const Filter& filter, bool has_volume) const {
        const BoxCast path = query.path();
        const auto test_body = [&](std::uint32_t slot) {
            const PlacedBody& body = bodies_[slot];
            if (filter.accepts(body.collider) && begin_body(query, body, has_volume)) {
                body.shape->tree.query(query.local_path(), query.limit(), [&](std::uint32_t block) {
                    query.test(body.shape->blocks[block], true);
                });
                query.end_shape();
            }
        };
        if (filter.static_bodies) {
            static_tree_.query(path, query.limit(), test_body);
        }
        moving_tree_.query(path, query.limit(), test_body);
    }

    void overlap(OverlapQuery& query, const Filter& filter) const {
        const Bounds bounds = query.bounds();
        const auto test_body = [&](std::uint32_t slot) {
            const PlacedBody& body = bodies_[slot];
            if (filter.accepts(body.collider) && begin_body(query, body, true)) {
                body.shape->tree.query(
                    {glm::dvec3(query.local().low), glm::dvec3(query.local().high)},
                    [&](std::uint32_t block) { query.test(body.shape->blocks[block], true); });
                query.end_shape();
            }
        };
        if (filter.static_bodies) {
            static_tree_.query(bounds, test_body);
        }
        moving_tree_.query(bounds, test_body);
    }

    void static_shapes(const Bounds& bounds, StaticSink& sink) const {
        static_tree_.query(expanded(bounds, bounds_slack),
                           [&](std::uint32_t slot) { add_triangles(bodies_[slot], bounds, sink); });
    }

    void moving_bodies_in(const Bounds& bounds, BodyVisitor visit) const {
        moving_tree_.query(bounds, [&](std::uint32_t slot) { visit(bodies_[slot].collider.body); });
    }

private:
    static std::uint32_t slot_of(BodyId id) { return static_cast<std::uint32_t>(id); }

    /// False when the capsule's axis is in a box, which has then been answered for.
    template <class Query>
    static bool begin_body(Query& query, const PlacedBody& body, bool has_volume) {
        query.begin_shape(body.static_shape(),
                          body.is_rotated() ? &body.transform.rotation : nullptr);
        const std::optional<Hit> way_out = has_volume && body.shape->is_box()
                                               ? query.penetration_of_box(body.shape->half_size)
                                               : std::nullopt;
        if (way_out) {
            query.offer(*way_out);
        }
        return !way_out;
    }

    static void add_triangles(const PlacedBody& body, const Bounds& bounds, StaticSink& sink) {
        const PackedShape& shape = *body.shape;
        const auto add_block = [&](std::uint32_t index) {
            const TriangleBlock& block = shape.blocks[index];
            for (std::size_t i = 0; i < block.count; ++i) {
                const auto corner = [&](std::size_t which) {
                    const glm::vec3 point = block.corner(which, i);
                    return body.is_rotated() ? rotated(body.transform.rotation, point) : point;
                };
                sink.add_triangle(corner(0), corner(1), corner(2), block.parts[i],
                                  block.materials[i]);
            }
        };
        sink.begin_shape(body.static_shape());
        // Every face of a solid, so that the sink can tell whether `bounds` is inside it.
        const Bounds reach = expanded(bounds, shape.radius + bounds_slack);
        shape.tree.query(
            shape.is_box() ? shape.tree.bounds() : bounds_seen_from(body.transform, reach),
            add_block);
    }

    /// The revision is a digest of what has happened to static bodies, so that two worlds built
    /// differently at one address do not look alike to a cache.
    BoundsTree& tree_to_change(const PlacedBody& body) {
        if (body.collider.kind != BodyKind::static_body) {
            return moving_tree_;
        }
        static_revision_ =
            hash_combine(hash_state(body.transform, hash_state(body.collider, static_revision_)),
                         body.shape->digest);
        return static_tree_;
    }

    void enter_tree(PlacedBody& body) {
        const Bounds bounds = bounds_around(body.shape->tree.bounds(), body.transform);
        body.leaf = tree_to_change(body).insert(expanded(bounds, body.shape->radius + bounds_slack),
                                                slot_of(body.collider.body));
    }

    void leave_tree(const PlacedBody& body) { tree_to_change(body).remove(body.leaf); }

    std::vector<PlacedBody> bodies_;
    std::vector<std::uint32_t> free_slots_;
    BoundsTree static_tree_;
    BoundsTree moving_tree_;  // triggers too
    std::uint32_t bodies_added_ = 0;
    std::uint64_t static_revision_ = 0;
};

}  // namespace surefoot::detail
