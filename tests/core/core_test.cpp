#include "support/catch.hpp"

#include <surefoot/core/body.hpp>
#include <surefoot/core/curve.hpp>
#include <surefoot/core/events.hpp>
#include <surefoot/core/state_fields.hpp>
#include <surefoot/core/validate.hpp>

namespace surefoot::test {

TEST_CASE("the portable sine and angle agree with the standard ones") {
    for (int tenths = -7200; tenths <= 7200; tenths += 7) {
        const float degrees = static_cast<float>(tenths) / 10;
        const double angle = degrees * 3.141592653589793 / 180;
        REQUIRE(detail::sin_degrees(degrees) == within(2e-7, std::sin(angle)));
        const float found = detail::atan2_degrees(static_cast<float>(3 * std::sin(angle)),
                                                  static_cast<float>(3 * std::cos(angle)));
        REQUIRE(std::remainder(found - degrees, 360.0) == within(1e-4, 0));
    }
}

TEST_CASE("a body's transform takes the model's axes to its own") {
    detail::Random random(1);
    const auto direction = [&] {
        return glm::normalize(
            glm::vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
    };
    for (int i = 0; i < 500; ++i) {
        const glm::vec3 up = direction();
        const Body body{.up = up, .forward = detail::normalize_on_plane(direction(), up)};
        const Transform transform = transform_of(body, {.up = {0, 0, 1}, .forward = {1, 0, 0}});
        REQUIRE(glm::distance(glm::vec3(to_world(transform, {0, 0, 1})), body.up) < 1e-5F);
        REQUIRE(glm::distance(glm::vec3(to_world(transform, {1, 0, 0})), body.forward) < 1e-5F);
    }
}

TEST_CASE("ids are FNV-1a hashes, and names that collide are noticed") {
    STATIC_REQUIRE(SurfaceId{"foobar"}.hash ==
                   0xBF9CF968);  // from the FNV reference's test vectors
    STATIC_REQUIRE_FALSE(SurfaceId{""});
    STATIC_REQUIRE_FALSE(std::is_convertible_v<SurfaceId, ImpactId>);
    Names names{"costarring"};
    CHECK(names.add("costarring"));
    CHECK_FALSE(names.add("liquid"));
    CHECK(names[SoundId{"costarring"}] == "costarring");
    CHECK(names[SoundId{"foobar"}] == "#bf9cf968");
}

TEST_CASE("a curve is straight between its points and level beyond them") {
    const Curve curve{glm::vec2(10, 0), glm::vec2(25, 1)};
    CHECK(evaluate(curve, 0) == 0);
    CHECK(evaluate(curve, 13) == Approx(0.2));
    CHECK(evaluate(curve, 90) == 1);
    CHECK(evaluate({}, 5) == 1);
}

TEST_CASE("a full event buffer counts what it drops") {
    EventBuffer<int, 2> buffer;
    for (const int event : {1, 2, 3}) {
        buffer.push_back(event);
    }
    CHECK((buffer.size() == 2 && buffer[1] == 2 && buffer.dropped() == 1));
}

struct Wheel {
    float radius = 1;
    std::vector<int> spokes{};
};

void describe(FieldVisitor& field, Wheel& wheel) {
    field({"radius", "m", above(0)}, wheel.radius);
    field({"spokes", "", between(1, 9)}, wheel.spokes);
}

TEST_CASE("validation lists every field that is out of range") {
    CHECK(validate(Wheel{}).empty());
    CHECK(to_string(validate(Wheel{0, {1, 10}})) ==
          "/radius: must be above 0 m, not 0\n/spokes/1: must be at most 9, not 10");
    CHECK(mentions(to_string(validate(Wheel{std::nanf("")})), "must be a finite number"));
}

struct Packet {
    bool flag = false;
    glm::dvec3 at{0};
    glm::quat turn = detail::identity_rotation();
    FixedVector<SurfaceId, 3> surfaces{};
    BodyId body = BodyId::none;
};

TEST_CASE("a state can be written to numbers and read back") {
    const Packet sent{
        true, {1, 2, 3}, rotation_about({0, 1, 0}, 40), {SurfaceId{"ice"}}, BodyId{7}};
    std::vector<double> wire;
    visit_state(sent, [&](auto number) { wire.push_back(static_cast<double>(number)); });
    CHECK(wire.size() == 1 + 3 + 4 + 2 + 1);
    Packet received;
    CHECK(hash_state(received) != hash_state(sent));
    visit_state(received, [next = wire.begin()](auto& number) mutable {
        number = static_cast<std::remove_reference_t<decltype(number)>>(*next++);
    });
    CHECK(hash_state(received) == hash_state(sent));
    CHECK((received.surfaces[0] == SurfaceId{"ice"} && received.body == BodyId{7}));
}

}  // namespace surefoot::test
