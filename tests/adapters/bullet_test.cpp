#include "engine_features.hpp"
#include "support/bullet_level.hpp"

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>

namespace surefoot::test {

TEST_CASE("a Bullet height field is walked") {
    std::vector<float> heights;
    for (int i = 0; i < 17 * 17; ++i) {
        heights.push_back(0.5F * static_cast<float>(i % 17 - 8));
    }
    btHeightfieldTerrainShape field(17, 17, heights.data(), -4.0F, 4.0F, 1, false);
    BulletLevel level;
    level.add_shape(&field, {});
    const double standing = 0.3 * (std::sqrt(1.25) - 1);  // a round base on a slope of 1 in 2
    CHECK(glm::distance(end_of_walk(level.adapter, {0, standing, 0.3}, 60),
                        {4, 2 + standing, 0.3}) < 0.01);
}

TEST_CASE("a Bullet plane, and a compound's boxes, hulls and cylinders, are met where they are") {
    btStaticPlaneShape plane({0, 1, 0}, 10);
    btConvexHullShape ramp;
    for (const btVector3& point : {btVector3(0, 0, 1), btVector3(2, 0, 1), btVector3(2, 1, 1)}) {
        ramp.addPoint(point);
        ramp.addPoint(point * btVector3(1, 1, -1));
    }
    btBoxShape box({2, 1, 1});
    btCylinderShape pillar({0.5F, 2, 0.5F});
    btCompoundShape compound;
    compound.addChildShape(detail::to_bullet(Transform{{1, 0, 0}}), &ramp);
    compound.addChildShape(detail::to_bullet(Transform{{5, 0, 0}}), &box);
    compound.addChildShape(detail::to_bullet(Transform{{6, 2, 0}}), &pillar);
    BulletLevel level;
    level.add_shape(&plane, {});
    level.add_shape(&compound, {.transform = {{0, 10, 0}}});
    CHECK(glm::distance(end_of_walk(level.adapter, {0, 10, 0}, 82), {5.2, 11, 0}) < 0.01);
    CHECK(level.adapter.cast_ray({{6, 20, 0}, {0, -1, 0}, 30})->distance == within(0.002, 6));
}

TEST_CASE("a character pushes a light Bullet body at its own pace, and cannot shift a heavy one") {
    btBoxShape box({0.5F, 0.5F, 0.5F});
    BulletLevel level;
    const float mass = GENERATE(20.0F, 2000.0F);
    CHECK(crate_travel(level, &box, mass) == within(mass < 100 ? 0.6 : 0.02, mass < 100 ? 3.4 : 0));
}

TEST_CASE("a Bullet proxy is hit by rays and bodies, and ignored by its character") {
    BulletLevel level;
    expect_a_working_proxy(
        level, [&](const Capsule& capsule) { return level.adapter.add_proxy(capsule); });
}

}  // namespace surefoot::test
