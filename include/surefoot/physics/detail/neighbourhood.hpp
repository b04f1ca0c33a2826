#pragma once
// What is around one character in one tick. An engine's shape casts are most of a character's
// cost, so the tick gathers the nearby static triangles and notes the nearby moving bodies. The
// motor, abilities, contacts and feet then query those, and the engine only for the rest.

#include <surefoot/core/compiled.hpp>
#include <surefoot/physics/detail/block_store.hpp>
#include <surefoot/physics/detail/movers.hpp>

namespace surefoot::detail {

struct FaceMove;

/// A box to survey, and the ground plane that heights are measured from. World space.
struct SurveyArea {
    Bounds bounds{};
    glm::dvec3 point{0.0};
    glm::vec3 normal{0.0F};
    glm::vec3 up{0.0F};
};

/// How the static triangles in an area lie.
struct Survey {
    /// The height of the highest corner above the ground plane, along its normal, in metres.
    float top = 0.0F;
    /// The cosine of the steepest triangle's slope.
    float least_cosine = 0.0F;
};

/// What lies within the skin's width of a capsule, deepest first.
using Contacts = ScratchVector<Hit, 10>;

/// The contacts that the stop prediction has found, which the motor would look for again.
struct SharedContacts {
    Capsule capsule{.radius = -1.0F};
    LayerMask layers{};
    BodyId ignored = BodyId::none;
    Contacts contacts;
};

/// Assumes that the world stands still while it lives. Only its non-const methods change it. A
/// query gives the same bits wherever the gathered box lies; outside it, it is slower.
class Neighbourhood {
public:
    /// Without a `store`, or for a world that is no StaticSource, every query goes to the engine.
    explicit Neighbourhood(const AnyWorld& world, BlockStore* store = nullptr)
        : world_(world), store_(store) {}

    /// The engine, for what is not gathered.
    [[nodiscard]] const AnyWorld& world() const { return world_; }

    /// Says how long the world's last step was, in seconds, so that `gather` notices the bodies
    /// that have passed a capsule of this radius in that time.
    void set_time_step(float dt, float radius) {
        if (is_finite(dt) && dt > dt_) {
            dt_ = dt;
            radius_ = radius;
            bounds_ = nowhere();
        }
    }

    /// False when no body that has been in the gathered box has moved further than `distance`.
    [[nodiscard]] bool may_have_moved(float distance) const {
        return !gathered_ || longest_travel_ > distance;
    }

    /// False when no body that the character's mass could matter to is, or has been, nearby.
    [[nodiscard]] bool may_meet_dynamic_bodies() const {
        return world_.has_masses() &&
               (!gathered_ || movers_.may_be_dynamic() || longest_travel_ > radius_ / 2.0F);
    }

    /// Gathers what lies in `bounds`, unless that is gathered already. `velocity`, in m/s, and `up`
    /// say which triangles the next ticks will need.
    void gather(const Bounds& bounds, const glm::vec3& velocity = glm::vec3(0.0F),
                const glm::vec3& up = glm::vec3(0.0F));

    /// For a stage that may make no query at all: answers from what is stored, and gathers nothing.
    void use_stored() {
        if (store_ != nullptr && world_.has_static_source() && !gathered_) {
            gathered_ = true;
            bounds_ = nowhere();
            revision_ = world_.static_revision();
        }
    }

    /// True when `filter` could see nothing in `bounds` that moves.
    [[nodiscard]] bool is_static(const Bounds& bounds, const Filter& filter) const {
        return gathered_ && !may_meet_movers(bounds, bounds, filter);
    }

    /// True when `filter` could see no body in `bounds` but `body`.
    [[nodiscard]] bool holds_only(BodyId body, const Bounds& bounds, const Filter& filter) const;

    /// Measures the static triangles in `area`. Nothing if it holds more than such triangles.
    [[nodiscard]] std::optional<Survey> survey_ground(const SurveyArea& area,
                                                      const Filter& filter) const;

    /// Drops all that was gathered and stored. Queries go to the engine until the next `gather`.
    void clear() {
        gathered_ = false;
        if (store_ != nullptr) {
            store_->clear();
        }
    }

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const;

    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) const;

    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const;

    /// The ground at the end of `move`, where the static triangles prove that nothing is in its
    /// way.
    [[nodiscard]] std::optional<Hit> ground_after(const FaceMove& move, const Filter& filter) const;

    /// True for a point inside a static solid, of which the triangles nearby may show nothing.
    /// Always false without a cache, since the engine's own queries report that.
    [[nodiscard]] bool is_inside_solid(const glm::dvec3& point, const Filter& filter) const;

    // The rest of the physics policy, which the engine answers. A cache is never cached again.
    [[nodiscard]] bool tracks_bodies() const { return world_.tracks_bodies(); }
    [[nodiscard]] static bool has_static_source() { return false; }
    [[nodiscard]] std::optional<Transform> body_transform(BodyId body) const {
        return world_.body_transform(body);
    }
    [[nodiscard]] glm::vec3 point_velocity(BodyId body, const glm::dvec3& point) const {
        return world_.point_velocity(body, point);
    }

    /// Passed from one stage of a tick to the next.
    SharedContacts shared;

private:
    /// A box that encloses nothing.
    static Bounds nowhere() { return {glm::dvec3(1.0), glm::dvec3(-1.0)}; }

    /// False when each solid nearby has a face with the point in front of it.
    [[nodiscard]] bool may_be_inside_solid(const glm::dvec3& point) const;

    /// What the engine must still be asked about for the static bodies' sake, once their triangles
    /// are tested. A static trigger is found along with the moving bodies.
    enum class Remainder : std::uint8_t { nothing, triggers, everything };

    /// How far a query has come through a list of blocks.
    struct Progress {
        /// The filter sees the shape of the last block.
        bool accepted = false;
        Remainder remainder = Remainder::nothing;
    };

    [[nodiscard]] bool is_stored(const Bounds& bounds) const {
        return store_->is_complete() && store_->is_from(world_, revision_) &&
               encloses(store_->bounds(), bounds);
    }

    /// `bounds` is around `query`.
    template <class Query>
    [[nodiscard]] bool may_meet_movers(const Query& query, const Bounds& bounds,
                                       const Filter& filter) const {
        return !encloses(bounds_, bounds) || movers_.may_touch(query, filter);
    }

    [[nodiscard]] std::optional<Hit> ask_engine(const Ray& ray, const Filter& filter) const {
        return world_.cast_ray(ray, filter);
    }
    [[nodiscard]] std::optional<Hit> ask_engine(const Sweep& sweep, const Filter& filter) const {
        return world_.sweep(sweep, filter);
    }

    static Filter narrowed(Filter filter, Remainder remainder) {
        filter.static_bodies = filter.static_bodies && remainder == Remainder::everything;
        return filter;
    }

    template <class Cast>
    std::optional<Hit> cast(const Cast& cast, const Filter& filter) const;

    /// Runs `query` over the static triangles in `bounds`: the stored ones if those cover it, and
    /// else the engine's, streamed through the same kernels.
    template <class Query>
    Remainder run(Query& query, const Bounds& bounds, const Filter& filter) const;

    /// `stay` is true for blocks that remain where they are until their shape ends.
    template <class Query>
    static void test_blocks(Query& query, std::span<const ShapeBlock> blocks, bool stay,
                            const Filter& filter, Progress& progress);

    AnyWorld world_;
    BlockStore* store_;
    bool gathered_ = false;
    /// The box that was gathered, in world space.
    Bounds bounds_{};
    std::uint64_t revision_ = 0;
    float dt_ = 0.0F;
    float radius_ = 0.0F;
    float longest_travel_ = 0.0F;
    Movers movers_;
};

}  // namespace surefoot::detail

#if SUREFOOT_DEFINITIONS
#include <surefoot/physics/detail/neighbourhood.inl>
#endif
