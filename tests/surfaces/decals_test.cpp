#include "support/catch.hpp"
#include "support/flat_world.hpp"

#include <surefoot/physics/mesh_world.hpp>
#include <surefoot/surfaces/decal_manager.hpp>

namespace surefoot::test {

TEST_CASE("a full pool reuses its oldest item, and old handles stay dead") {
    Pool<int> pool(3);
    const std::array handles{pool.add(0), pool.add(1), pool.add(2)};
    CHECK(pool.remove(handles[1]));
    CHECK_FALSE(pool.remove(handles[1]));
    pool.add(3);
    const Handle<int> newest = pool.add(4);
    CHECK((newest.slot == handles[0].slot && pool.find(handles[0]) == nullptr));
    std::vector<int> by_age;
    for (Handle<int> at = pool.oldest(); at; at = pool.after(at)) {
        by_age.push_back(*pool.find(at));
    }
    CHECK(by_age == std::vector{2, 3, 4});
    CHECK_FALSE(Pool<int>(0).add(1));
}

TEST_CASE("old decals weather with each new one, and one pushed out fades away") {
    DecalManager decals({.limit = 5, .weathered_limit = 3, .fade_speed = 0.5F});
    const Handle<Decal> first = decals.add({}, FlatWorld{});
    std::vector<float> opacities;
    for (int i = 0; i < 5; ++i) {
        decals.add({}, FlatWorld{});
        opacities.push_back(decals.decals().find(first)->opacity);
    }
    CHECK(opacities == std::vector<float>{1, 0.75, 0.5, 0.25, 0.25});
    RecordingSink sink;
    decals.update(0.25F, FlatWorld{}, sink);
    decals.update(0.25F, FlatWorld{}, sink);
    REQUIRE(sink.decals.size() == 2);
    CHECK(sink.decals[0].decal.opacity == 0.125F);
    CHECK((sink.decals[1].change == Change::remove && sink.decals[1].handle == first));
    decals.update(120, FlatWorld{});  // the lifetime
    CHECK(decals.decals().empty());
}

TEST_CASE("a print on static ground costs no ray, unless a corner is over the edge") {
    struct CountingWorld : MeshWorld {
        [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const {
            ++rays;
            return MeshWorld::cast_ray(ray, filter);
        }
        mutable int rays = 0;
    };
    CountingWorld world;
    world.add(box_between({-9, -1, -9}, {9, 0, 0}));
    DecalManager decals;
    const auto print_at = [&](double z) {
        return decals.add({{.transform = {{0, 0, z}}}, {}, {0.1F, 0.28F}, 0.0F}, world);
    };
    CHECK(print_at(-0.15));
    CHECK(world.rays == 0);
    CHECK_FALSE(print_at(-0.13));
    CHECK(world.rays == 2);
    world.add({BoxShape{}, {{0, -0.5, 0.5}}, BodyKind::kinematic});
    CHECK(print_at(-0.13));
}

}  // namespace surefoot::test
