#include "support/catch.hpp"

#include <surefoot/physics/conformance.hpp>
#include <surefoot/physics/mesh_world.hpp>

#include <functional>

namespace surefoot::test {

/// An adapter with one deliberate fault, in the query whose name it is given.
struct FaultyWorld {
    MeshWorld world;
    std::vector<BodyId> bodies;
    std::string faulty_query;
    std::function<void(Hit&, float)> spoil_hit = [](Hit& /*hit*/, float /*length*/) {};
    std::function<void(Filter&)> spoil_filter = [](Filter& /*filter*/) {};

    FaultyWorld() {
        for (const BodyDefinition& body : conformance_scene()) {
            bodies.push_back(world.add(body));
        }
    }

    [[nodiscard]] Filter spoiled(const char* query, Filter filter) const {
        if (query == faulty_query) {
            spoil_filter(filter);
        }
        return filter;
    }

    [[nodiscard]] std::optional<Hit> spoiled(const char* query, std::optional<Hit> hit,
                                             float length) const {
        if (hit && query == faulty_query) {
            spoil_hit(*hit, length);
        }
        return hit;
    }

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const {
        return spoiled("cast_ray", world.cast_ray(ray, spoiled("cast_ray", filter)), ray.length);
    }
    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) const {
        return spoiled("sweep", world.sweep(sweep, spoiled("sweep", filter)), sweep.length);
    }
    void overlap(const Capsule& capsule, float margin, const Filter& filter,
                 HitVisitor visit) const {
        world.overlap(capsule, margin, spoiled("overlap", filter),
                      [&](const Hit& hit) { visit(*spoiled("overlap", hit, 1)); });
    }

    void expect_only(const std::string& rule) const {
        const Problems problems = conformance_problems(*this, bodies);
        CHECK(mentions(to_string(problems), rule));
        for (const Problem& problem : problems) {
            CHECK(problem.place == faulty_query);
        }
    }
};

TEST_CASE("the conformance kit names the query and the rule that an adapter breaks") {
    FaultyWorld adapter;
    CHECK(conformance_problems(adapter, adapter.bodies).empty());
    adapter.faulty_query = GENERATE("cast_ray", "sweep", "overlap");
    SECTION("a flipped normal") {
        adapter.spoil_hit = [](Hit& hit, float /*length*/) { hit.normal = -hit.normal; };
        adapter.expect_only("normal is flipped");
    }
    SECTION("a fraction for a distance, or a depth for a gap") {
        const bool overlap = adapter.faulty_query == "overlap";
        adapter.spoil_hit = [&](Hit& hit, float length) { hit.distance /= overlap ? -1 : length; };
        adapter.expect_only(overlap ? "its sign is flipped" : "it is a fraction of the length");
    }
    SECTION("centimetres") {
        adapter.spoil_hit = [](Hit& hit, float /*length*/) { hit.distance *= 100; };
        adapter.expect_only("it is in centimetres");
    }
    SECTION("a mirrored axis") {
        adapter.spoil_hit = [](Hit& hit, float /*length*/) { hit.point.z = -hit.point.z; };
        adapter.expect_only("the point is");
    }
    SECTION("an ignored layer mask") {
        adapter.spoil_filter = [](Filter& filter) { filter.layers = LayerMask::all(); };
        adapter.expect_only("layer mask is ignored");
    }
    SECTION("an ignored predicate") {
        adapter.spoil_filter = [](Filter& filter) { filter.predicate = {}; };
        adapter.expect_only("predicate is ignored");
    }
    SECTION("triggers that are always hit") {
        adapter.spoil_filter = [](Filter& filter) { filter.triggers = true; };
        adapter.expect_only("triggers flag is ignored");
    }
}

TEST_CASE("the conformance kit warns of a missing surface normal and of one-sided meshes") {
    FaultyWorld adapter;
    adapter.faulty_query = "sweep";
    adapter.spoil_hit = [](Hit& hit, float /*length*/) { hit.surface_normal = glm::vec3(0); };
    adapter.expect_only("warning: at an edge, surface_normal is zero");

    /// Like an engine that culls back faces, it meets the sheet late or not at all.
    struct OneSided : MeshWorld {
        bool culls = true;

        [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) const {
            std::optional<Hit> hit = MeshWorld::sweep(sweep, filter);
            if (hit && hit->normal.y < 0) {
                hit->distance += 0.3F;
                hit->normal = -hit->normal;
                return culls ? std::nullopt : hit;
            }
            return hit;
        }
    };
    const OneSided one_sided{adapter.world, GENERATE(true, false)};
    const Problems problems = conformance_problems(one_sided, adapter.bodies);
    CHECK(mentions(to_string(problems), "meshes are one-sided"));
    CHECK_FALSE(has_errors(problems));
}

TEST_CASE("the conformance kit notices a hidden start in overlap, and wrong static shapes") {
    FaultyWorld adapter;
    adapter.faulty_query = "sweep";
    adapter.spoil_hit = [](Hit& hit, float /*length*/) { hit.began_in_overlap = false; };
    adapter.expect_only("must report began_in_overlap");

    struct Forgetful : MeshWorld {
        void moving_bodies_in(const Bounds& /*bounds*/, BodyVisitor /*visit*/) const {}
    };
    const Forgetful forgetful{adapter.world};
    CHECK(mentions(to_string(conformance_problems(forgetful, adapter.bodies)),
                   "static_shapes or moving_bodies_in: down at a kinematic body"));
}

}  // namespace surefoot::test
