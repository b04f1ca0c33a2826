#pragma once
// What is around one character in one tick. An engine's shape casts are most of a character's
// cost, so the tick gathers the nearby static triangles and notes the nearby moving bodies. The
// motor, abilities, contacts, feet and prints then query those, and the engine only for the rest.

#include <surefoot/physics/detail/block_store.hpp>
#include <surefoot/physics/detail/shape_queries.hpp>
#include <surefoot/physics/detail/survey.hpp>

namespace surefoot::detail {

/// A capsule's contacts, and which of them are steps from one foothold.
struct KeptContacts {
    glm::dvec3 soles{0.0};
    float radius = 0.0F;
    float height = 0.0F;
    /// A digest of the limits and the filter that they were found with, or 0 for none.
    std::uint64_t key = 0;
    glm::dvec3 ground_point{0.0};
    glm::vec3 ground_normal{0.0F};
    std::uint32_t steps = 0;
    FixedVector<Hit, 10> hits{};
};

/// Assumes that the world stands still while it lives. Only its non-const methods
/// change it. A query gives the same bits wherever the gathered box lies; outside it, it is slower.
class Neighbourhood {
public:
    /// Without a `store`, or for a world that is no StaticSource, every query goes to the engine.
    explicit Neighbourhood(const AnyWorld& world, BlockStore* store = nullptr)
        : world_(world), store_(store) {}

    /// The engine, for what is not gathered.
    [[nodiscard]] const AnyWorld& world() const { return world_; }

    /// Gathers what lies in `bounds`, unless that is gathered already. `velocity`, in m/s, and `up`
    /// say which triangles the next ticks will need.
    void gather(const Bounds& bounds, const glm::vec3& velocity = glm::vec3(0.0F),
                const glm::vec3& up = glm::vec3(0.0F)) {
        if (store_ == nullptr || !world_.has_static_source() ||
            (gathered_ && encloses(bounds_, bounds))) {
            return;
        }
        gathered_ = true;
        bounds_ = bounds;
        survey_.reset();
        revision_ = world_.static_revision();
        store_->cover(world_, revision_, bounds, velocity, up);
        movers_ = movers_in(world_, bounds);
    }

    /// For a stage that may make no query at all: answers from what is stored, and gathers nothing.
    void use_stored() {
        if (store_ != nullptr && world_.has_static_source() && !gathered_) {
            gathered_ = true;
            bounds_ = {glm::dvec3(1.0), glm::dvec3(-1.0)};  // which encloses nothing
            revision_ = world_.static_revision();
        }
    }

    /// True when all in `bounds` that `filter` could see is static and stays as it is, so that the
    /// same query must have the same answer.
    [[nodiscard]] bool is_fixed(const Bounds& bounds, const Filter& filter) const {
        return gathered_ && !filter.predicate && !movers_.any_but(filter.ignored) &&
               encloses(bounds_, bounds) && store_->is_from(world_, revision_);
    }

    /// Where a stage may keep one answer for later ticks. Only where `is_fixed`.
    KeptAnswer& kept_answer() { return store_->kept_answer(); }

    /// The contacts that the stop prediction found, which the motor needs again.
    KeptContacts& kept_contacts() { return contacts_; }

    /// Measures the triangles in `area`, and keeps the result: a later sweep that stays above them
    /// all is answered at once. Nothing if the area holds more than triangles. Every body but
    /// `ignored` counts, so that the result holds for any filter.
    const std::optional<Survey>& survey_ground(const SurveyArea& area, BodyId ignored) {
        survey_.reset();
        SurveyQuery query(area);
        if (gathered_ && !movers_.any_but(ignored) &&
            run(query, area.bounds, {.triggers = true, .ignored = ignored}) == Remainder::nothing) {
            survey_ = query.result();
        }
        return survey_;
    }

    /// Drops all that was gathered and stored. Queries go to the engine until the next `gather`.
    void clear() {
        gathered_ = false;
        survey_.reset();
        if (store_ != nullptr) {
            store_->clear();
        }
    }

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const {
        return cast(ray, filter, [&](const Filter& part) { return world_.cast_ray(ray, part); });
    }

    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) const {
        if (survey_ && passes_above(*survey_, sweep) && !movers_.any_but(filter.ignored)) {
            return std::nullopt;
        }
        return cast(sweep, filter, [&](const Filter& part) { return world_.sweep(sweep, part); });
    }

    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const {
        Remainder remainder = Remainder::everything;
        if (gathered_ && filter.static_bodies && !is_inside_solid(capsule.base, filter)) {
            OverlapQuery query(capsule, margin, filter.closest_only, visit);
            remainder = run(query, query.bounds(), filter);
            remainder = query.inside_a_solid() ? Remainder::everything : remainder;
        }
        if (remainder != Remainder::nothing) {
            world_.overlap(capsule, margin, narrowed(filter, remainder), visit);
        }
    }

    /// True for a point inside a static solid, of which the triangles nearby may show nothing.
    /// Always false without a cache, since the engine's own queries report that.
    [[nodiscard]] bool is_inside_solid(const glm::dvec3& point, const Filter& filter) const {
        if (!gathered_ || !may_be_inside_solid(point)) {
            return false;
        }
        // A sphere whose centre is in a solid overlaps it by more than its radius.
        constexpr float probe_radius = 0.01F;
        bool inside = false;
        world_.overlap({.base = point, .radius = probe_radius}, 0.0F, filter, [&](const Hit& hit) {
            inside |= hit.collider.kind == BodyKind::static_body && hit.distance < -probe_radius;
        });
        return inside;
    }

    /// The move that was kept under `key`, or null. A key of 0 finds and keeps nothing.
    [[nodiscard]] const KeptMove* kept_move(std::uint64_t key) const {
        const bool is_kept = key != 0 && store_ != nullptr && store_->is_from(world_) &&
                             store_->kept_move().key == key;
        return is_kept ? &store_->kept_move() : nullptr;
    }
    void keep_move(const KeptMove& move) {
        if (gathered_ && store_->is_from(world_, revision_)) {
            store_->kept_move() = move;
        }
    }

private:
    /// False when each solid nearby has a face with the point in front of it.
    [[nodiscard]] bool may_be_inside_solid(const glm::dvec3& point) const {
        if (!store_->is_from(world_, revision_) || !encloses(store_->bounds(), {point, point})) {
            return true;
        }
        if (!store_->has_solids() || !store_->is_complete()) {
            return store_->has_solids();
        }
        bool is_behind_all = false;
        for (const ShapeBlock& block : store_->blocks()) {
            if (block.starts_shape && std::exchange(is_behind_all, block.shape.solid)) {
                return true;
            }
            is_behind_all =
                is_behind_all && is_behind(block.triangles, offset_to(point, block.shape.origin),
                                           block.shape.radius + bounds_slack);
        }
        return is_behind_all;
    }

    /// What the engine must still be asked about, once the triangles are tested.
    enum class Remainder : std::uint8_t { nothing, all_but_static, everything };

    static Filter narrowed(Filter filter, Remainder remainder) {
        filter.static_bodies = filter.static_bodies && remainder == Remainder::everything;
        return filter;
    }

    template <class Cast, class AskEngine>
    std::optional<Hit> cast(const Cast& cast, const Filter& filter, AskEngine ask_engine) const {
        // The box of a longer cast, in metres, would hold far more triangles than lie on its way.
        constexpr float max_length = 8.0F;
        if (!gathered_ || !filter.static_bodies || cast.length > max_length) {
            return ask_engine(filter);
        }
        CastQuery query(cast);
        const Remainder remainder = run(query, query.bounds(), filter);
        if (remainder == Remainder::everything) {
            return ask_engine(filter);
        }
        if (remainder == Remainder::all_but_static) {
            if (std::optional<Hit> hit = ask_engine(narrowed(filter, remainder))) {
                hit->distance = hit->began_in_overlap ? -no_limit : hit->distance;
                query.offer(*hit);
            }
        }
        return query.result();
    }

    /// Runs `query` over the static triangles in `bounds`: the stored ones if those cover it, and
    /// else the engine's, streamed through the same kernels.
    template <class Query>
    Remainder run(Query& query, const Bounds& bounds, const Filter& filter) const {
        const bool inside = encloses(bounds_, bounds);
        Remainder remainder = inside && !movers_.any_but(filter.ignored)
                                  ? Remainder::nothing
                                  : Remainder::all_but_static;
        const bool stored = store_->is_complete() && store_->is_from(world_, revision_) &&
                            encloses(store_->bounds(), bounds);
        bool accepted = false;
        const auto test = [&](const ShapeBlock& block) {
            if (block.starts_shape) {
                query.end_shape();
                accepted = filter.accepts(block.shape.collider);
                if (accepted) {
                    query.begin_shape(block.shape);
                }
            }
            if (!accepted || !query.reaches(block.triangles)) {
                return;
            }
            if (block.triangles.count > 0) {
                query.test(block.triangles, stored);
            } else {
                const bool is_trigger = block.shape.collider.kind == BodyKind::trigger;
                remainder = larger(remainder,
                                   is_trigger ? Remainder::all_but_static : Remainder::everything);
            }
        };
        if (stored) {
            const BlockStore::Reading reading(*store_);
            for (const ShapeBlock& block : store_->blocks()) {
                test(block);
            }
            query.end_shape();
        } else {
            StaticSink sink(bounds, test);
            world_.static_shapes(bounds, sink);
            sink.finish();
            query.end_shape();
        }
        return remainder;
    }

    AnyWorld world_;
    BlockStore* store_;
    bool gathered_ = false;
    /// The box that was gathered, in world space.
    Bounds bounds_{};
    std::uint64_t revision_ = 0;
    Movers movers_{};
    std::optional<Survey> survey_{};
    KeptContacts contacts_{};
};

}  // namespace surefoot::detail
