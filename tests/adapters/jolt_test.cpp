#include "engine_features.hpp"
#include "support/jolt_level.hpp"

#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/ScaledShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

namespace surefoot::test {

TEST_CASE("a Jolt height field is walked") {
    JoltLevel level;
    std::vector<float> heights;
    for (int i = 0; i < 16 * 16; ++i) {
        heights.push_back(0.5F * static_cast<float>(i % 16));
    }
    level.add_shape(
        JPH::HeightFieldShapeSettings(heights.data(), JPH::Vec3(-2, -1, -8), JPH::Vec3::sOne(), 16)
            .Create()
            .Get(),
        {});
    const double standing = 0.3 * (std::sqrt(1.25) - 1);  // a round base on a slope of 1 in 2
    CHECK(glm::distance(end_of_walk(level.adapter, {0, standing, 0.3}, 60),
                        {4, 2 + standing, 0.3}) < 0.01);
}

TEST_CASE("a Jolt compound's scaled boxes, hulls and cylinders are met where they are") {
    JoltLevel level;
    const JPH::Ref<JPH::PhysicsMaterial> oak =
        new JPH::PhysicsMaterialSimple("oak", JPH::Color::sRed);
    const JPH::Array<JPH::Vec3> ramp{{0, 0, -1}, {0, 0, 1},  {2, 0, -1},
                                     {2, 0, 1},  {2, 1, -1}, {2, 1, 1}};
    JPH::StaticCompoundShapeSettings compound;
    const JPH::Quat upright = JPH::Quat::sIdentity();
    compound.AddShape(
        JPH::Vec3(0, -1, 0), upright,
        new JPH::ScaledShape(new JPH::BoxShape(JPH::Vec3::sOne(), 0.05F, oak), JPH::Vec3(9, 1, 9)));
    compound.AddShape(JPH::Vec3(1, 0, 0), upright, new JPH::ConvexHullShapeSettings(ramp));
    compound.AddShape(JPH::Vec3(5, 0, 0), upright, new JPH::BoxShape(JPH::Vec3(2, 1, 1)));
    compound.AddShape(JPH::Vec3(6, 2, 0), upright, new JPH::CylinderShape(2, 0.5F));
    level.add_shape(compound.Create().Get(), {.transform = {{0, 10, 0}}});
    const JoltWorld plain(level.system);
    CHECK(glm::distance(end_of_walk(plain, {0, 10, 0}, 82), {5.2, 11, 0}) < 0.01);
    CHECK(plain.cast_ray({{-3, 30, 0}, {0, -1, 0}, 30})->material == MaterialId{"oak"});
}

TEST_CASE("a character pushes a light Jolt body at its own pace, and cannot shift a heavy one") {
    JoltLevel level;
    const float mass = GENERATE(20.0F, 2000.0F);
    CHECK(crate_travel(level, new JPH::BoxShape(JPH::Vec3::sReplicate(0.5F)), mass) ==
          within(mass < 100 ? 0.6 : 0.02, mass < 100 ? 3.4 : 0));
}

TEST_CASE("a Jolt proxy is hit by rays and bodies, and ignored by its character") {
    JoltLevel level;
    expect_a_working_proxy(level, [&](const Capsule& capsule) {
        return level.adapter.add_proxy(capsule, JoltLayers::moving);
    });
}

}  // namespace surefoot::test
