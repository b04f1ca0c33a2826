#pragma once
// For the author of an adapter: build `conformance_scene()` in your engine, call
// `conformance_problems`, and read which query breaks which rule.

#include <surefoot/core/validate.hpp>
#include <surefoot/physics/shapes.hpp>
#include <surefoot/physics/triangle_cache.hpp>

namespace surefoot {
namespace detail {

/// Places in the scene's list.
enum class Prop : std::uint8_t { floor, wall, ramp, ball, sheet, trigger, layered, mover, count };

inline constexpr Layer conformance_layer{3};

}  // namespace detail

/// Eight bodies, in metres with Y up. Give them their kinds and layers.
inline std::vector<BodyDefinition> conformance_scene() {
    const auto box = [](const glm::dvec3& centre, BodyKind kind, Layer layer,
                        const glm::quat& rotation) {
        return BodyDefinition{BoxShape{glm::vec3(1.0F)}, {centre, rotation}, kind, layer};
    };
    const glm::quat upright = detail::identity_rotation();
    const MeshShape sheet{{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}, {{0, 1, 2}, {0, 2, 3}}};
    return {box_between({-30, -2, -30}, {30, 0, 30}),
            box_between({3, 0, -2}, {4, 3, 2}),
            box({0, 1, 8}, BodyKind::static_body, {}, rotation_about({0, 0, 1}, 30.0F)),
            {SphereShape{1.0F}, {{-8, 1, 0}}},
            {sheet, {{0, 3, -8}}},
            box({8, 1, 8}, BodyKind::trigger, {}, upright),
            box({-8, 1, 8}, BodyKind::static_body, detail::conformance_layer, upright),
            box({-8, 1, -8}, BodyKind::kinematic, {}, rotation_about({0, 1, 0}, 40.0F))};
}

namespace detail {

class Examiner {
public:
    Examiner(const AnyWorld& world, std::span<const BodyId> bodies)
        : world_(world), bodies_(bodies) {}

    /// Rays and sweeps obey the same rules. A sweep's capsule is `radius` thick, and 0 makes a ray.
    void examine_casts(const char* query, float radius) {
        query_ = query;
        radius_ = radius;
        const glm::vec3 down(0, -1, 0);
        const glm::vec3 up(0, 1, 0);
        const glm::vec3 slope(-0.5F, 0.8660254F, 0.0F);
        const float to_slope = 4.0F - (1.0F + radius) / slope.y;
        const auto on_top = [&](Prop prop, const glm::dvec3& point, float distance) {
            return Wanted{prop, distance - radius, point, up};
        };
        expect("down at the floor", cast({1, 5, 0.5}, down, 8), 8,
               on_top(Prop::floor, {1, 0, 0.5}, 5));
        expect("along +X at a wall", cast({0, 1, 1}, {1, 0, 0}, 8), 8,
               {Prop::wall, 3 - radius, {3, 1, 1}, {-1, 0, 0}, true});
        expect("down at a ramp", cast({0, 5, 8}, down, 8), 8,
               {Prop::ramp, to_slope, translated({0, 5.0F - to_slope, 8}, -slope * radius), slope});
        expect("down at a ball", cast({-8, 5, 0}, down, 8), 8, on_top(Prop::ball, {-8, 2, 0}, 3));
        expect("down at a mesh", cast({0.5, 5, -8.25}, down, 8), 8,
               on_top(Prop::sheet, {0.5, 3, -8.25}, 2));
        expect("down at a kinematic body", cast({-8, 5, -8}, down, 8), 8,
               on_top(Prop::mover, {-8, 2, -8}, 3));
        if (cast({1, 5, 0.5}, down, 4.5F)) {
            fail("a hit beyond the length of the cast is reported");
        }
        if (!cast({0.5, 1, -8.25}, up, 4)) {
            warn("a mesh is not hit from behind, so its winding will matter");
        }
        examine_filters([&](const glm::dvec3& top, const Filter& filter) {
            const std::optional<Hit> hit = cast(top + glm::dvec3(0, 2, 0), down, 3, filter);
            return hit && hit->distance < 2.5F ? hit : std::nullopt;
        });
    }

    void examine_ray_starts() {
        const std::optional<Hit> hit = cast({3.5, 1, 0}, {1, 0, 0}, 2);
        if (hit && !hit->began_in_overlap) {
            fail("a ray that starts inside a solid must pass through it, or say began_in_overlap");
        }
    }

    void examine_sweep_starts() {
        for (const float way : {1.0F, -1.0F}) {
            const std::optional<Hit> hit = cast({2.8, 1, 0}, {way, 0, 0}, 1);
            if (!hit || !hit->began_in_overlap) {
                fail(std::string("a sweep that starts in a body and moves ") +
                     (way > 0 ? "into" : "out of") + " it must report began_in_overlap");
            }
        }
        const std::optional<Hit> beside = cast({2.69, 1, -1}, {0, 0, 1}, 2);
        if (beside) {
            fail(
                "a sweep 0.01 m clear of a wall hits it: is a collision margin added to the "
                "radius?");
        }
        const std::optional<Hit> roof =
            world_.sweep({{{0.5, 1, -8.25}, {0, 1, 0}, 1.0F, radius_}, {0, 1, 0}, 4}, {});
        if (roof && std::abs(roof->distance - 0.7F) > tolerance) {
            fail(
                "the capsule's top is in the wrong place: its length is that of the segment alone, "
                "from its base");
        }
        const std::optional<Hit> edge = cast({2.85, 5, 0}, {0, -1, 0}, 4);
        if (edge && glm::distance(edge->normal, glm::vec3(-0.5F, 0.8660254F, 0.0F)) > 0.05F) {
            fail(
                "at an edge, normal must point from the edge to the capsule's axis; the face's own "
                "goes in surface_normal");
        }
    }

    void examine_overlaps() {
        query_ = "overlap";
        const glm::vec3 away(-1, 0, 0);
        expect("0.05 m from a wall", closest({2.65, 1, 1}, 0.1F, {}), 0,
               {Prop::wall, 0.05F, {3, 1, 1}, away, true});
        expect("0.1 m into a wall", closest({2.8, 1, 1}, 0.1F, {}), 0,
               {Prop::wall, -0.1F, {3, 1, 1}, away, true});
        expect("0.05 m above a mesh", closest({0.5, 3.35, -8.25}, 0.1F, {}), 0,
               {Prop::sheet, 0.05F, {0.5, 3, -8.25}, {0, 1, 0}});
        if (closest({2.55, 1, 1}, 0.1F, {})) {
            fail("a body beyond the margin is reported");
        }
        int found = 0;
        world_.overlap({{2.68, 0.32, 0}, {0, 1, 0}, 1.0F, 0.3F}, 0.1F, {}, [&](const Hit& hit) {
            found |= hit.normal.y * hit.normal.y > 0.5F ? 1 : 2;
        });
        if (found == 1 || found == 2) {
            fail("only one of two bodies in reach is visited");
        }
        examine_filters([&](const glm::dvec3& top, const Filter& filter) {
            return closest(top + glm::dvec3(0, 0.35, 0), 0.1F, filter);
        });
    }

    void examine_transforms() {
        query_ = "body_transform";
        const std::optional<Transform> found = world_.body_transform(id_of(Prop::mover));
        const Transform wanted =
            conformance_scene()[static_cast<std::size_t>(Prop::mover)].transform;
        if (!found || glm::distance(found->position, wanted.position) > tolerance) {
            fail("the kinematic body is not where it was put");
        } else if (glm::distance(to_world(*found, {1, 0, 0}), to_world(wanted, {1, 0, 0})) >
                   tolerance) {
            fail("the rotation is wrong: mind the order of the quaternion's parts, and handedness");
        }
        if (world_.body_transform(BodyId::none)) {
            fail("a body that does not exist must give nothing");
        }
    }

    /// Through the cache, every answer comes from the static shapes.
    void examine_static_source() {
        TriangleCache cache;
        const CachedWorld cached(world_, cache);
        cached.focus({glm::dvec3(-12), glm::dvec3(12)});
        Examiner through(cached, bodies_);
        through.examine_casts("static_shapes or moving_bodies_in", 0.3F);
        for (const Problem& problem : through.problems) {
            if (problem.severity == Severity::error) {
                problems.push_back(problem);
            }
        }
    }

    Problems problems;

private:
    static constexpr float tolerance = 0.003F;

    struct Wanted {
        Prop prop{};
        float distance = 0.0F;
        glm::dvec3 point{0.0};
        glm::vec3 normal{0.0F};
        /// The capsule's side touches, at any height.
        bool any_height = false;
    };

    [[nodiscard]] BodyId id_of(Prop prop) const { return bodies_[static_cast<std::size_t>(prop)]; }

    void fail(std::string cause) {
        problems.push_back({.place = query_, .cause = std::move(cause)});
    }
    void warn(std::string cause) {
        problems.push_back(
            {.place = query_, .cause = std::move(cause), .severity = Severity::warning});
    }

    [[nodiscard]] std::optional<Hit> cast(const glm::dvec3& from, const glm::vec3& direction,
                                          float length, const Filter& filter = {}) const {
        return radius_ == 0.0F
                   ? world_.cast_ray({from, direction, length}, filter)
                   : world_.sweep({{from, {0, 1, 0}, 1.0F, radius_}, direction, length}, filter);
    }

    [[nodiscard]] std::optional<Hit> closest(const glm::dvec3& base, float margin,
                                             const Filter& filter) const {
        std::optional<Hit> found;
        world_.overlap({base, {0, 1, 0}, 1.0F, 0.3F}, margin, filter, [&](const Hit& hit) {
            found = found && found->distance <= hit.distance ? found : hit;
        });
        return found;
    }

    /// The usual slips, by what they make of a distance.
    static std::string diagnosis(float got, float wanted, float length) {
        const auto is = [&](float value) {
            return std::abs(got - value) <= tolerance + 0.002F * std::abs(value);
        };
        if (length > 0.0F && is(wanted / length)) {
            return ": it is a fraction of the length, and must be in metres";
        }
        if (is(100.0F * wanted)) {
            return ": it is in centimetres, and must be in metres";
        }
        return is(-wanted) ? ": its sign is flipped; a gap is positive and a penetration negative"
                           : "";
    }

    void expect(const std::string& what, const std::optional<Hit>& hit, float length,
                const Wanted& wanted) {
        if (!hit) {
            fail(what + ": nothing is hit");
            return;
        }
        const bool has_id = hit->collider.body != BodyId::none;
        if (has_id && hit->collider.body != id_of(wanted.prop)) {
            const bool further = hit->collider.body == id_of(Prop::floor);
            fail(what +
                 (further ? ": the hit is not the closest one" : ": the body's id is wrong"));
            return;
        }
        if (!(std::abs(hit->distance - wanted.distance) <= tolerance)) {
            fail(what + ": the distance is " + number_text(hit->distance) + ", not " +
                 number_text(wanted.distance) + diagnosis(hit->distance, wanted.distance, length));
        }
        const glm::vec3 off = offset_to(hit->point, wanted.point) *
                              glm::vec3(1.0F, wanted.any_height ? 0.0F : 1.0F, 1.0F);
        if (!(glm::length(off) <= 4 * tolerance)) {
            fail(what + ": the point is " + number_text(glm::length(off)) +
                 " m off; it lies on the body, in world space");
        }
        expect_normal(what + ": normal", hit->normal, wanted.normal);
        expect_normal(what + ": surface_normal",
                      is_zero(hit->surface_normal) ? wanted.normal : hit->surface_normal,
                      wanted.normal);
        if (hit->began_in_overlap && length > 0.0F) {
            fail(what + ": began_in_overlap is set, though it began clear");
        }
        if (wanted.prop == Prop::mover && (!has_id || hit->collider.kind != BodyKind::kinematic)) {
            warn("a kinematic body's id or kind is not filled in, so it will not carry characters");
        }
    }

    void expect_normal(const std::string& what, const glm::vec3& got, const glm::vec3& wanted) {
        if (!is_unit(got)) {
            fail(what + " is not of unit length");
        } else if (glm::distance(got, wanted) > 0.03F) {
            fail(what + (glm::distance(got, -wanted) < 0.03F
                             ? " is flipped; it points away from the body"
                             : " points the wrong way: mind the axes and handedness"));
        }
    }

    /// `find` gives the hit on the top of a body, at a point, if the filter lets it through.
    void examine_filters(FunctionRef<std::optional<Hit>(const glm::dvec3&, const Filter&)> find) {
        const glm::dvec3 trigger(8, 2, 8);
        const glm::dvec3 layered(-8, 2, 8);
        const glm::dvec3 mover(-8, 2, -8);
        const auto ignores = [&](bool broken, const char* part) {
            if (broken) {
                fail(std::string("the filter's ") + part +
                     " is ignored: ask filter.accepts about each body");
            }
        };
        const auto refuse = [](const Collider& /*collider*/) { return false; };
        ignores(find(trigger, {}).has_value(), "triggers flag");
        ignores(
            find(layered, {.layers = LayerMask::all().without(LayerMask::of({conformance_layer}))})
                .has_value(),
            "layer mask");
        ignores(find(layered, {.static_bodies = false}).has_value(), "static_bodies flag");
        ignores(id_of(Prop::mover) != BodyId::none && find(mover, {.ignored = id_of(Prop::mover)}),
                "ignored body");
        ignores(find(mover, {.predicate = refuse}).has_value(), "predicate");
        if (!find(layered, {.layers = LayerMask::of({conformance_layer})})) {
            fail("a body on layer 3 is not found with a mask of just that layer");
        }
        const std::optional<Hit> sensed = find(trigger, {.triggers = true});
        if (!sensed || sensed->collider.kind != BodyKind::trigger) {
            warn("a trigger is not found, or not marked as one, when the filter asks for triggers");
        }
    }

    AnyWorld world_;
    std::span<const BodyId> bodies_;
    std::string query_;
    float radius_ = 0.0F;
};

}  // namespace detail

/// Tries each query that `world` has. `bodies` are the ids that the scene's bodies got, in order.
/// Each problem's place is the query, and its cause is the rule that it breaks.
template <class World>
requires RayCaster<World> || Sweeper<World> || Overlapper<World>
[[nodiscard]] Problems conformance_problems(const World& world, std::span<const BodyId> bodies) {
    if (bodies.size() != static_cast<std::size_t>(detail::Prop::count)) {
        return {{.cause = "give one id for each body of conformance_scene()"}};
    }
    const AnyWorld any(world);
    detail::Examiner examiner(any, bodies);
    if constexpr (RayCaster<World>) {
        examiner.examine_casts("cast_ray", 0.0F);
        examiner.examine_ray_starts();
    }
    if constexpr (Sweeper<World>) {
        examiner.examine_casts("sweep", 0.3F);
        examiner.examine_sweep_starts();
    }
    if constexpr (Overlapper<World>) {
        examiner.examine_overlaps();
    }
    if (any.tracks_bodies()) {
        examiner.examine_transforms();
    }
    if (any.has_static_source() && !has_errors(examiner.problems)) {
        examiner.examine_static_source();
    }
    return examiner.problems;
}

}  // namespace surefoot
