#pragma once
// An engine's shape casts are most of a character's cost. So the static triangles around it are
// gathered now and then, and its queries are answered from those.

#include <surefoot/physics/any_world.hpp>
#include <surefoot/physics/detail/shape_queries.hpp>
#include <surefoot/physics/detail/survey.hpp>

#include <vector>

namespace surefoot {

class CachedWorld;

namespace detail {

inline const Survey& take_survey(const CachedWorld& world, const Survey& plan, BodyId ignored);

/// With many characters, each one's data has left the processor's cache since its last tick.
inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t bytes) {
#if defined(__GNUC__)
    for (std::size_t at = 0; at < bytes; at += 64) {
        __builtin_prefetch(static_cast<const char*>(start) + at);
    }
#endif
}

}  // namespace detail

/// One character's nearby triangles. It is scratch, not state: full, empty or too small, it gives
/// the same bits.
class TriangleCache {
public:
    static constexpr std::size_t default_bytes = 8192;

    /// Takes at most `max_bytes`, once, when it is first filled. Where that is too little, each
    /// query gathers its own triangles.
    explicit TriangleCache(std::size_t max_bytes = default_bytes)
        : max_blocks_(max_bytes / sizeof(detail::ShapeBlock)) {}

    /// The memory taken so far.
    [[nodiscard]] std::size_t bytes() const {
        return blocks_.capacity() * sizeof(detail::ShapeBlock);
    }

    /// Needed only when a new world takes an old one's address and revision.
    void clear() { world_ = nullptr; }

private:
    friend class CachedWorld;

    /// False when the triangles do not fit.
    bool fill(const AnyWorld& world, const Bounds& bounds) {
        blocks_.reserve(max_blocks_);
        blocks_.clear();
        bounds_ = bounds;
        complete_ = true;
        const auto keep = [&](const detail::ShapeBlock& block) {
            complete_ = complete_ && blocks_.size() < max_blocks_;
            if (complete_) {
                blocks_.push_back(block);
            }
        };
        StaticSink sink(bounds, keep);
        world.static_shapes(bounds, sink);
        sink.finish();
        return complete_;
    }

    void cover(const AnyWorld& world, std::uint64_t revision, const Bounds& needed,
               const glm::vec3& velocity, const glm::vec3& up) {
        constexpr float margin = 0.05F;      // m
        constexpr float look_ahead = 0.16F;  // s
        if (world_ == world.identity() && revision_ == revision &&
            detail::encloses(bounds_, needed)) {
            detail::prefetch(blocks_.data(), blocks_.size() * sizeof(detail::ShapeBlock));
            return;
        }
        world_ = world.identity();
        revision_ = revision;
        // Fine meshes get a smaller box, and one that fits is tried a little larger next time.
        const glm::vec3 ahead = detail::clamp_length(velocity * look_ahead, 2.0F);
        // Slopes and stairs may take it up or down as far as it goes ahead.
        const glm::vec3 climb = up * std::sqrt(detail::length_squared(ahead));
        const auto box = [&](float share) {
            const Bounds way =
                detail::swept(detail::expanded(needed, margin * share), ahead * share);
            return detail::swept(detail::swept(way, climb * share), -climb * share);
        };
        while (!fill(world, box(share_)) && share_ > 0.1F) {
            share_ *= 0.7F;
        }
        if (!complete_) {
            bounds_ = box(1.0F);  // so that it does not try again in every tick
        } else if (8 * blocks_.size() < 7 * max_blocks_) {
            share_ = detail::smaller(share_ * 1.25F, 1.0F);
        }
    }

    std::vector<detail::ShapeBlock> blocks_;
    Bounds bounds_{};
    const void* world_ = nullptr;
    std::uint64_t revision_ = 0;
    std::size_t max_blocks_;
    /// Of the full margin and look-ahead.
    float share_ = 1.0F;
    bool complete_ = false;
};

/// A physics policy that wraps another and answers for its static geometry from a cache. Make one
/// for each character and tick: it assumes that the world stands still while it lives.
/// Until `focus` is called, and for a world that is no StaticSource, it only passes queries on.
class CachedWorld {
public:
    CachedWorld(const AnyWorld& world, TriangleCache& cache) : world_(world), cache_(&cache) {}

    /// Without a cache: every query is passed on.
    explicit CachedWorld(const AnyWorld& world) : world_(world) {}

    /// Says where the coming queries lie, and where the character is heading, in m/s. Queries
    /// elsewhere are answered as well, but slowly. The motor calls this itself.
    void focus(const Bounds& bounds, const glm::vec3& velocity = glm::vec3(0.0F),
               const glm::vec3& up = glm::vec3(0.0F)) const {
        if (cache_ == nullptr || !world_.has_static_source() ||
            (focused_ && detail::encloses(focus_, bounds))) {
            return;
        }
        focused_ = true;
        focus_ = bounds;
        survey_.top = detail::infinity;
        cache_->cover(world_, world_.static_revision(), bounds, velocity, up);
        movers_ = detail::movers_in(world_, bounds);
    }

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const {
        return cast(ray, filter, [&](const Filter& part) { return world_.cast_ray(ray, part); });
    }

    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) const {
        if (survey_.rules_out(sweep) && !movers_.any_but(filter.ignored)) {
            return std::nullopt;
        }
        return cast(sweep, filter, [&](const Filter& part) { return world_.sweep(sweep, part); });
    }

    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const {
        Rest rest = Rest::everything;
        if (focused_ && filter.static_bodies) {
            detail::OverlapQuery query(capsule, margin, filter.closest_only, visit);
            rest = run(query, query.bounds(), filter);
            rest = query.inside_a_solid() ? Rest::everything : rest;
        }
        if (rest != Rest::nothing) {
            world_.overlap(capsule, margin, narrowed(filter, rest), visit);
        }
    }

    /// Empties the cache. The motor does so after a teleport, which may lead to another level.
    void forget() const {
        focused_ = false;
        survey_.top = detail::infinity;
        if (cache_ != nullptr) {
            cache_->clear();
        }
    }

    /// The world that it wraps.
    [[nodiscard]] const AnyWorld& inner() const { return world_; }

    [[nodiscard]] bool tracks_bodies() const { return world_.tracks_bodies(); }
    [[nodiscard]] static bool has_static_source() { return false; }
    [[nodiscard]] std::optional<Transform> body_transform(BodyId body) const {
        return world_.body_transform(body);
    }
    [[nodiscard]] glm::vec3 point_velocity(BodyId body, const glm::dvec3& point) const {
        return world_.point_velocity(body, point);
    }
    [[nodiscard]] std::optional<glm::vec2> hit_uv(const Hit& hit) const {
        return world_.hit_uv(hit);
    }
    [[nodiscard]] TerrainWeights terrain_weights(const Hit& hit) const {
        return world_.terrain_weights(hit);
    }

private:
    friend const detail::Survey& detail::take_survey(const CachedWorld& world,
                                                     const detail::Survey& plan, BodyId ignored);

    /// What the wrapped world must still be asked about.
    enum class Rest : std::uint8_t { nothing, all_but_static, everything };

    static Filter narrowed(Filter filter, Rest rest) {
        filter.static_bodies = filter.static_bodies && rest == Rest::everything;
        return filter;
    }

    template <class Cast, class Ask>
    std::optional<Hit> cast(const Cast& cast, const Filter& filter, Ask ask) const {
        if (!focused_ || !filter.static_bodies) {
            return ask(filter);
        }
        detail::CastQuery query(cast);
        const Rest rest = run(query, query.bounds(), filter);
        if (rest == Rest::everything) {
            return ask(filter);
        }
        if (rest == Rest::all_but_static) {
            if (std::optional<Hit> hit = ask(narrowed(filter, rest))) {
                hit->distance = hit->began_in_overlap ? -detail::infinity : hit->distance;
                query.offer(*hit);
            }
        }
        return query.result();
    }

    template <class Query>
    Rest run(Query& query, const Bounds& bounds, const Filter& filter) const {
        const bool in_focus = detail::encloses(focus_, bounds);
        Rest rest =
            in_focus && !movers_.any_but(filter.ignored) ? Rest::nothing : Rest::all_but_static;
        const bool in_cache =
            cache_->complete_ && (in_focus || detail::encloses(cache_->bounds_, bounds));
        bool accepted = false;
        const auto test = [&](const detail::ShapeBlock& block) {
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
                query.test(block.triangles, in_cache);
            } else {
                const bool is_trigger = block.shape.collider.kind == BodyKind::trigger;
                rest = detail::larger(rest, is_trigger ? Rest::all_but_static : Rest::everything);
            }
        };
        if (in_cache) {
            for (const detail::ShapeBlock& block : cache_->blocks_) {
                test(block);
            }
        } else {
            StaticSink sink(bounds, test);
            world_.static_shapes(bounds, sink);
            sink.finish();
        }
        query.end_shape();
        return rest;
    }

    AnyWorld world_;
    TriangleCache* cache_ = nullptr;
    // Where queries are expected is not part of the world, so `focus` counts as const.
    mutable Bounds focus_{};
    mutable bool focused_ = false;
    mutable detail::Movers movers_{};
    mutable detail::Survey survey_{};
};

/// Completes `plan`, unless its box holds more than triangles. It counts every body, whatever a
/// filter would say, so that the world can use it for all later sweeps.
inline const detail::Survey& detail::take_survey(const CachedWorld& world, const Survey& plan,
                                                 BodyId ignored) {
    world.survey_ = plan;
    SurveyQuery query(world.survey_);
    if (world.focused_ && !world.movers_.any_but(ignored) &&
        world.run(query, plan.bounds, {.triggers = true, .ignored = ignored}) ==
            CachedWorld::Rest::nothing) {
        query.finish();
    }
    return world.survey_;
}

}  // namespace surefoot
