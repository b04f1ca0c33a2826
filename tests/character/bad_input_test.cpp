#include "support/catch.hpp"
#include "support/course.hpp"

namespace surefoot::test {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

bool is_intact(const Character& character) {
    bool finite = true;
    const auto inspect = [&](auto number) {
        finite = finite && std::isfinite(static_cast<double>(number));
    };
    visit_state(character.state, inspect);
    visit_state(character.feet, inspect);
    return finite && detail::is_unit(character.body().up) &&
           detail::is_unit(character.body().forward);
}

TEST_CASE(
    "a time step that is zero, negative or NaN moves nothing, and a huge one is cut to a second") {
    Course course;
    Character character(
        {.locomotion = {.acceleration = 1e9F}, .feet = two_feet(FootMode::fixed_interval)});
    const float step = GENERATE(0.0F, -1.0F, not_a_number, detail::infinity, 1e30F);
    CharacterEvents events;
    CHECK(character.tick({.move = {1, 0, 0}}, course.world, step, events).faults.bad_time_step ==
          (step != 0));
    CHECK(character.update_feet(Gait{}, course.world, step, events).bad_time_step == (step != 0));
    CHECK(character.position().x == within(1e-3, step == 1e30F ? 4 : 0));
    CHECK(is_intact(character));
}

TEST_CASE("input that is not finite is reported and left out, and the character goes on") {
    const float bad = GENERATE(as<float>{}, not_a_number, detail::infinity, -1e38F);
    const glm::vec3 vector(bad, 0, 0);
    const int which = GENERATE(range(0, 8));
    CAPTURE(bad, which);
    const std::array<CharacterInput, 8> inputs{{{.move = vector},
                                                {.face = vector},
                                                {.launch_speed = bad},
                                                {.impulse = vector},
                                                {.up = vector},
                                                {.time_scale = bad}}};
    const std::array<RootMotion, 2> root_motions{{{vector, 0}, {glm::vec3(0), bad}}};
    Course course;
    Character character({}, {.position = {0, 1, 0}});
    CharacterEvents events;
    PendingTick tick =
        character.begin_tick(inputs[static_cast<std::size_t>(which)], course.world, dt, events);
    const std::optional root_motion =
        which >= 6 ? std::optional(root_motions[which == 6 ? 0 : 1]) : std::nullopt;
    CHECK(character.finish_tick(tick, root_motion, events).faults.bad_input);
    CHECK(is_intact(character));
    CHECK(character.position().y == within(1e-6, 1 - 9.81 * dt * dt / 2));
}

TEST_CASE("a zero up vector is reported and replaced, and a teleport to nowhere is refused") {
    Course course;
    Character character({}, {.up = glm::vec3(0), .forward = glm::vec3(0)});
    CharacterEvents events;
    CHECK(character.tick({}, course.world, dt, events).faults.bad_input);
    CHECK_FALSE(character.teleport({not_a_number, 0, 0}));
    CHECK((is_intact(character) && character.body().up.y == 1 && character.body().grounded));
}

TEST_CASE("with Z up and no forward given, it can be drawn upright before its first tick") {
    const Character character({}, {.up = {0, 0, 1}});
    CHECK(glm::distance(character.transform().rotation * glm::vec3(0, 1, 0), {0, 0, 1}) < 1e-5F);
    CHECK(character.body().forward.z == 0.0F);
}

/// Answers every query with seeded nonsense.
struct Rubbish {
    mutable detail::Random random;

    [[nodiscard]] float number() const {
        return std::array{not_a_number,          detail::infinity,  -1e30F, 0.0F, 1.0F, -1.0F,
                          random.between(-1, 1), random.unit() / 50}[random.below(8)];
    }
    [[nodiscard]] glm::vec3 vector() const { return {number(), number(), number()}; }

    /// Half of them are nearly plausible, so that they get past the first checks.
    [[nodiscard]] Hit hit_near(const glm::dvec3& point) const {
        const auto direction = [&] {
            return detail::normalize_or(
                {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)}, {0, 1, 0});
        };
        const Collider collider{.body = BodyId{random.below(30)},
                                .kind = static_cast<BodyKind>(random.below(4))};
        return random.below(2) == 0
                   ? Hit{number(), vector(), vector(), vector(), random.below(4) == 0, collider}
                   : Hit{number(),    detail::translated(point, direction() * 0.3F),
                         direction(), direction(),
                         false,       collider};
    }

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& /*filter*/) const {
        return hit_near(ray.origin);
    }
    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& /*filter*/) const {
        return random.below(3) == 0 ? std::nullopt : std::optional(hit_near(sweep.capsule.base));
    }
    void overlap(const Capsule& capsule, float /*margin*/, const Filter& /*filter*/,
                 HitVisitor visit) const {
        for (std::uint32_t i = random.below(4) == 0 ? random.below(30) : 0; i > 0; --i) {
            visit(hit_near(capsule.base));
        }
    }
    [[nodiscard]] std::optional<Transform> body_transform(BodyId /*body*/) const {
        return Transform{vector(), detail::make_quat(number(), vector())};
    }
    [[nodiscard]] glm::vec3 point_velocity(BodyId /*body*/, const glm::dvec3& /*point*/) const {
        return vector();
    }
};

TEST_CASE("a policy that returns rubbish is reported, and corrupts nothing") {
    const Rubbish world{detail::Random(GENERATE(1U, 2U, 3U))};
    Character character({.feet = two_feet(FootMode::fixed_interval), .bump_impact = {footstep}});
    SurfaceManager surfaces(stony_surfaces());
    Faults faults;
    for (int tick = 0; tick < 20000; ++tick) {
        CharacterEvents events;
        faults |= character
                      .tick({.move = heading(tick), .buttons = {tick % 50 == 0, tick % 70 < 9}},
                            world, dt, events)
                      .faults;
        faults |= character.update_feet(Gait{}, world, dt, events);
        character.play(events, surfaces, world);
        surfaces.update(dt, world);
        if (!is_intact(character)) {
            FAIL("corrupt at tick " << tick);
        }
    }
    CHECK(faults.bad_hit);
}

}  // namespace surefoot::test
