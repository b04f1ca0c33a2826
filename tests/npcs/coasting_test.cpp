#include "levels/scenery.hpp"
#include "support/catch.hpp"

#include <surefoot/npcs.hpp>
#include <surefoot/physics/mesh_world.hpp>

#include <functional>
#include <thread>

namespace surefoot::test {

/// Forty NPCs in a walled market with stairs, a ramp and a pillar. One in five stands.
struct Market {
    static constexpr float tick_time = 1.0F / 60;

    Market() {
        floor = world.add(box_between({-12, -1, -12}, {12, 0, 12}));
        for (const double side : {-12.0, 11.0}) {
            world.add(box_between({side, 0, -12}, {side + 1, 3, 12}));
            world.add(box_between({-12, 0, side}, {12, 3, side + 1}));
        }
        for (int step = 0; step < 5; ++step) {
            world.add(box_between({5 + 0.3 * step, 0, -4}, {9, 0.17 * (step + 1), 4}));
        }
        world.add(box_between({-7, 0, -1}, {-6, 3, 1}));
        for (int i = 0; i < 40; ++i) {
            const int row = i / 5;
            all.emplace_back(CharacterSettings{.locomotion = {.max_speed = 1.5F}},
                             CharacterStart{.position = {i % 5 * 2 - 4, 0, row * 2 - 7},
                                            .key = CharacterKey(i)});
        }
    }

    [[nodiscard]] CharacterInput input_of(std::size_t i) const {
        const std::size_t leg = (frame + 7 * i) / 150;
        const auto angle = static_cast<float>(i + 2 * leg);
        CharacterInput input{.crowd = collide ? &crowd : nullptr};
        input.move = i % 5 == 0 ? glm::vec3(0) : glm::vec3(std::cos(angle), 0, std::sin(angle));
        if (edit) {
            edit(i, input);
        }
        return input;
    }

    /// With no threads, the ticks are exact.
    void run(int frames, std::size_t threads = 1) {
        for (; frames > 0; --frames, ++frame) {
            std::vector<CrowdMember> members;
            members.reserve(all.size());
            for (const Character& character : all) {
                members.push_back(character.crowd_member());
            }
            crowd.rebuild(members);
            watch.update(world, tick_time);
            std::vector<std::jthread> workers;
            for (std::size_t part = 1; part < threads; ++part) {
                workers.emplace_back([this, part, threads] { tick_part(part, threads); });
            }
            threads > 0 ? tick_part(0, threads) : tick_exactly();
        }
    }

    [[nodiscard]] std::uint64_t hash() const {
        std::uint64_t sum = 0;
        for (const Character& character : all) {
            sum = hash_state(character.state, sum);
        }
        return sum;
    }

    struct Tally {
        int coasts = 0;
        int stays = 0;
        int steps = 0;
        int faults = 0;
        double metres = 0;
        float deepest = 0;
    };

    [[nodiscard]] Tally total() const {
        Tally sum;
        for (const Tally& one : tallies) {
            sum = {sum.coasts + one.coasts, sum.stays + one.stays,
                   sum.steps + one.steps,   sum.faults + one.faults,
                   sum.metres + one.metres, std::max(sum.deepest, one.deepest)};
        }
        return sum;
    }

    MeshWorld world;
    BodyId floor{};
    std::vector<Character> all;
    std::array<Tally, 40> tallies{};
    LevelWatch watch;
    Crowd crowd;
    bool collide = false;
    std::function<void(std::size_t, CharacterInput&)> edit{};
    std::size_t frame = 0;
    /// The last has too few cells, so that it evicts them.
    std::array<SharedCache, 3> caches{SharedCache(), SharedCache(), SharedCache(4)};

private:
    void tick_part(std::size_t part, std::size_t parts) {
        const std::size_t first = all.size() * part / parts;
        tick_many(
            std::span(all).subspan(first, all.size() * (part + 1) / parts - first),
            [&](std::size_t i) { return input_of(first + i); }, world, watch, caches[part],
            tick_time,
            [&](std::size_t i, const MoveResult& result, CharacterEvents& events) {
                note(first + i, result, events);
            });
    }

    void tick_exactly() {
        for (std::size_t i = 0; i < all.size(); ++i) {
            CharacterEvents events;
            note(i, all[i].tick(input_of(i), world, tick_time, events), events);
        }
    }

    void note(std::size_t i, const MoveResult& result, CharacterEvents& events) {
        Tally& tally = tallies[i];
        all[i].update_feet(NoPose{}, world, tick_time, events);
        tally.coasts += is_coasting(all[i]) ? 1 : 0;
        tally.stays += events.contacts.empty() ? 0 : 1;
        tally.steps += static_cast<int>(events.footsteps.size());
        tally.faults += result.faults ? 1 : 0;
        tally.metres += glm::length(result.displacement);
        world.overlap(all[i].capsule(), 0, {}, [&](const Hit& hit) {
            tally.deepest = std::max(tally.deepest, -hit.distance);
        });
    }
};

TEST_CASE("coasting NPCs cover the same ground, with the same steps and contacts") {
    const int kind = GENERATE(0, 1, 2, 3);
    CAPTURE(kind);
    std::array<Market, 2> markets;
    for (Market& market : markets) {
        market.collide = kind == 1;
        market.edit = [&](std::size_t /*i*/, CharacterInput& input) {
            input.face = glm::vec3(kind == 2 ? 1 : 0, 0, 0);
            if (kind == 3) {
                const float pace = 1 + 0.1F * std::sin(static_cast<float>(market.frame) / 5);
                input.root_motion = RootMotion{input.move * (pace * Market::tick_time)};
            }
        };
    }
    markets[0].run(450, 0);
    markets[1].run(450, 1);
    const Market::Tally exact = markets[0].total();
    const Market::Tally coasted = markets[1].total();
    CHECK((exact.coasts == 0 && coasted.coasts > 40 * 450 / 2));
    CHECK(coasted.metres == Approx(exact.metres).epsilon(0.02));
    CHECK(coasted.steps == Approx(exact.steps).epsilon(0.02));
    CHECK(coasted.stays == Approx(exact.stays).epsilon(0.01));
    CHECK(coasted.deepest < 0.012F);
}

TEST_CASE("a tick over many gives the same bits on any number of threads, and after a rollback") {
    Market alone;
    Market together;
    alone.collide = together.collide = true;
    alone.run(200);
    together.run(100, 3);
    const std::vector<Character> saved = together.all;
    together.run(37, 2);
    together.all = saved;
    together.frame = 100;
    together.run(100, 3);
    CHECK(alone.hash() == together.hash());
}

TEST_CASE("a coast ends in the tick in which anything happens") {
    Market market;
    market.run(95);
    Character& idler = market.all[0];
    REQUIRE(is_coasting(idler));
    SECTION("the floor goes") {
        market.world.remove(market.floor);
        market.run(1);
        CHECK_FALSE(idler.grounded());
    }
    SECTION("a button is pressed") {
        market.edit = [](std::size_t /*i*/, CharacterInput& input) { input.buttons.jump = true; };
        market.run(1);
        CHECK(idler.position().y > 0.02);
    }
    SECTION("a body comes fast") {
        const BodyId ram =
            market.world.add({BoxShape{{0.5F, 1, 0.5F}}, {{-9, 1, -7}}, BodyKind::kinematic});
        for (int i = 1; i <= 10; ++i) {
            market.world.move(ram, {{-9 + 0.5 * i, 1, -7}}, Market::tick_time);
            market.run(1);
        }
        CHECK(idler.position().x > -3.22);
    }
    SECTION("one input is bad") {
        market.edit = [](std::size_t i, CharacterInput& input) {
            input.move.x = i == 1 ? std::nanf("") : input.move.x;
        };
        market.run(1);
        CHECK((market.tallies[1].faults == 1 && market.total().faults == 1));
    }
}

struct Counter {
    static constexpr std::string_view name = "counter";
    static constexpr bool concurrent = true;
    AbilityOptions options{.start = Switching::automatic};

    static void update(AbilityContext& context) { ++*static_cast<int*>(context.game); }
};

TEST_CASE("an ability with side effects runs once in each tick over many") {
    Market market;
    std::array<BasicCharacter<StandardAbilities<Counter>>, 1> one;
    int runs = 0;
    for (int i = 0; i < 100; ++i) {
        market.watch.update(market.world, Market::tick_time);
        tick_many(
            one, [&](std::size_t) { return CharacterInput{.game = &runs}; }, market.world,
            market.watch, market.caches[0], Market::tick_time, [](auto&&...) {});
    }
    CHECK(runs == 100);
}

/// One character that is ticked exactly, and its twin that may coast.
struct Twins {
    explicit Twins(const CharacterSettings& settings = {})
        : both{Character(settings), Character(settings)} {}

    void run(int ticks, const CharacterInput& input, float dt = 1.0F / 60) {
        for (; ticks > 0; --ticks) {
            watch.update(world, dt);
            CharacterEvents events;
            both[0].tick(input, world, dt, events);
            abilities[0] += events.abilities.size();
            tick_many(
                std::span(both).last(1), [&](std::size_t /*i*/) { return input; }, world, watch,
                cache, dt,
                [&](std::size_t /*i*/, const MoveResult& /*result*/, CharacterEvents& own) {
                    abilities[1] += own.abilities.size();
                });
        }
    }

    MeshWorld world;
    BodyId floor = world.add(box_between({-99, -1, -99}, {99, 0, 99}));
    std::array<Character, 2> both;
    std::array<std::size_t, 2> abilities{};
    LevelWatch watch;
    SharedCache cache;
};

TEST_CASE("a stroller that stops makes its quick stop, as an exact one does") {
    Twins twins;
    twins.run(GENERATE(120, 123, 127), {.move = {0, 0, 0.35F}});
    twins.abilities = {};
    twins.run(60, {});
    CHECK(twins.abilities[0] == 2);
    CHECK(twins.abilities[1] == 2);
}

TEST_CASE("coasts that end early speed up no turn and no acceleration") {
    Twins twins({.locomotion = {.acceleration = 0.3F, .turn_speed_degrees = 15}});
    for (int tick = 0; tick < 300; ++tick) {
        twins.run(1, {.move = {1, 0, 0}}, (tick % 2 == 0 ? 1.0F : 1.01F) / 144);
    }
    CHECK(twins.both[1].position().x == within(1e-3, twins.both[0].position().x));
    CHECK(twins.both[1].body().forward.x == within(1e-3, twins.both[0].body().forward.x));
}

TEST_CASE("a coast ends on a change in a frame without a tick, and on another surface") {
    Twins twins;
    SurfaceId surface{"dry"};
    const auto surface_of = [&](const Hit& /*hit*/) { return surface; };
    twins.run(GENERATE(50, 57), {.surface_of = surface_of});
    REQUIRE(is_coasting(twins.both[1]));
    SECTION("the floor goes") {
        twins.world.remove(twins.floor);
        twins.watch.update(twins.world, 0);
        twins.run(1, {.surface_of = surface_of});
        CHECK_FALSE(twins.both[1].grounded());
    }
    SECTION("the floor turns to lava") {
        surface = SurfaceId{"lava"};
        twins.run(1, {.surface_of = surface_of});
        CHECK(twins.both[1].state.underfoot == surface);
    }
}

}  // namespace surefoot::test
