#pragma once
// Scenarios are written once, with Y up near the origin. A Stage plays them on the engine under
// test, with the cache on or off, and turned or moved to wherever its venue says.

#include "support/catch.hpp"
#include "support/level.hpp"
#include "support/scenery.hpp"

#include <surefoot/motion/locomotion.hpp>

#include <ostream>

namespace surefoot::test {

inline std::string_view engine_under_test() {
    const char* name = std::getenv("SUREFOOT_TEST_ENGINE");
    return name != nullptr ? name : "mesh";
}

struct Venue {
    bool cached = false;
    glm::vec3 up{0, 1, 0};
    glm::dvec3 origin{0.0};

    friend std::ostream& operator<<(std::ostream& out, const Venue& venue) {
        return out << (venue.cached ? "cached" : "uncached") << ", up " << venue.up.x << ' '
                   << venue.up.y << ' ' << venue.up.z << ", at " << venue.origin.x;
    }
};

inline std::vector<Venue> every_venue() {
    std::vector<Venue> venues;
    for (const glm::vec3& up : {glm::vec3(0, 1, 0), glm::vec3(0, 0, 1), glm::vec3(1, 2, 3)}) {
        venues.push_back({false, up});
        venues.push_back({true, up});
    }
    return venues;
}

/// Declares `name` as a fresh `Type`, and runs the test case once in each venue.
#define ON_EVERY_VENUE(Type, name)                                                           \
    const surefoot::test::Venue venue = GENERATE(from_range(surefoot::test::every_venue())); \
    CAPTURE(venue);                                                                          \
    Type name(venue)

/// Top speed is reached at once.
inline LocomotionSettings instant_locomotion() {
    return {.acceleration = 1e9F, .braking = 1e9F, .air_control = 1.0F};
}

/// A level whose positions and directions are given and read in the scenario's own space.
class Scene {
public:
    explicit Scene(const Venue& venue)
        : level_(make_level(engine_under_test())),
          frame_{venue.origin, detail::upright_rotation(venue.up, {0, 0, 1})},
          cached_(venue.cached) {
        REQUIRE(level_ != nullptr);
    }

    BodyId add(const BodyDefinition& definition) { return level_->add(placed(definition, frame_)); }

    void add(const std::vector<BodyDefinition>& definitions) {
        for (const BodyDefinition& definition : definitions) {
            add(definition);
        }
    }

    void move(BodyId body, const Transform& to) {
        level_->move(body, placed({.transform = to}, frame_).transform, dt);
    }

    [[nodiscard]] Level& level() const { return *level_; }
    [[nodiscard]] glm::vec3 direction_in(const glm::vec3& v) const {
        return detail::rotated(frame_.rotation, v);
    }
    [[nodiscard]] glm::vec3 direction_out(const glm::vec3& v) const {
        return detail::rotated(detail::inverse_of(frame_.rotation), v);
    }
    [[nodiscard]] glm::dvec3 point_in(const glm::dvec3& point) const {
        return to_world(frame_, point);
    }
    [[nodiscard]] glm::dvec3 point_out(const glm::dvec3& point) const {
        return to_local(frame_, point);
    }
    [[nodiscard]] int ticks_in(double seconds) const {
        return static_cast<int>(std::lround(seconds / dt));
    }
    [[nodiscard]] bool cached() const { return cached_; }

    [[nodiscard]] CachedWorld world() {
        return cached_ ? CachedWorld(level_->world(), cache_) : CachedWorld(level_->world());
    }

    float dt = 1.0F / 60.0F;

private:
    std::unique_ptr<Level> level_;
    Transform frame_;
    bool cached_;
    TriangleCache cache_;
};

/// What a run of ticks added up to.
struct Tally {
    int ticks = 0;
    int grounded = 0;
    int landings = 0;
    int crushes = 0;
    float landing_speed = 0.0F;
    float height_jumps = 0.0F;
    double lowest = 1e30;
    double highest = -1e30;
    /// Horizontal, of any one tick, in m/s.
    double slowest = 1e30;
    double fastest = 0.0;
    double longest_tick = 0.0;
};

/// A scene with one character, moved by locomotion and the motor.
class Stage : public Scene {
public:
    explicit Stage(const Venue& venue) : Scene(venue) { spawn({0, 0, 0}); }

    void spawn(const glm::dvec3& at) {
        motor = {.position = point_in(at),
                 .up = direction_in({0, 1, 0}),
                 .forward = direction_in({1, 0, 0})};
        state = {};
    }

    [[nodiscard]] glm::dvec3 position() const { return point_out(motor.position); }

    MoveResult tick(LocomotionInput input = {}) {
        for (glm::vec3* direction : {&input.move, &input.impulse, &input.up}) {
            *direction = direction_in(*direction);
        }
        const glm::dvec3 before = position();
        const MoveResult result = locomote(body, locomotion, motor, state, input, world(), dt);
        if (result.faults) {
            FAIL("the tick reported a fault");
        }
        const glm::dvec3 step = position() - before;
        const double speed = std::hypot(step.x, step.z) / dt;
        ++tally.ticks;
        tally.grounded += motor.grounded() ? 1 : 0;
        tally.landings += result.landed ? 1 : 0;
        tally.crushes += result.crushed ? 1 : 0;
        tally.landing_speed = result.landed ? result.landing_speed : tally.landing_speed;
        tally.height_jumps += result.height_jump;
        tally.lowest = std::min(tally.lowest, position().y);
        tally.highest = std::max(tally.highest, position().y);
        tally.slowest = std::min(tally.slowest, speed);
        tally.fastest = std::max(tally.fastest, speed);
        tally.longest_tick = std::max(tally.longest_tick, glm::length(step));
        return result;
    }

    /// Starts a fresh tally.
    Tally run(double seconds, const LocomotionInput& input = {}) {
        tally = {};
        for (int i = ticks_in(seconds); i > 0; --i) {
            tick(input);
        }
        return tally;
    }

    Tally walk(double seconds, const glm::vec3& move) { return run(seconds, {.move = move}); }

    MotorSettings body{};
    LocomotionSettings locomotion = instant_locomotion();
    MotorState motor{};
    LocomotionState state{};
    Tally tally{};
};

inline const glm::vec3 ahead{1, 0, 0};

}  // namespace surefoot::test
