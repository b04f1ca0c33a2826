#include "player.hpp"

namespace surefoot::test {

/// Manual, and adds its digit to the input's x, so that the order of updates shows.
template <char Letter, bool Concurrent = false>
struct Marker {
    static constexpr std::array<char, 1> letters{Letter};
    static constexpr std::string_view name{letters.data(), 1};
    static constexpr bool concurrent = Concurrent;
    AbilityOptions options{.animator_index = Letter - 'a'};
    Ruling stops_others = Ruling::by_order;
    Ruling blocks_others = Ruling::by_order;

    static void update(AbilityContext& context) {
        context.input.move.x = context.input.move.x / 10 + (Letter - 'a' + 1) / 10.0F;
        context.animator_data = static_cast<unsigned char>(Letter);
    }
    [[nodiscard]] Ruling stops(const AbilityInfo& /*active*/) const { return stops_others; }
    [[nodiscard]] Ruling blocks(const AbilityInfo& /*starting*/) const { return blocks_others; }
};

using A = Marker<'a'>;
using B = Marker<'b'>;
using C = Marker<'c', true>;
using Markers = AbilityList<A, B, C>;

template <class T>
std::string start(Player<Markers>& player) {
    player.character.state.abilities.request_start<T>();
    player.hold(0.02);
    return player.news();
}

TEST_CASE("an earlier ability stops and blocks later ones, and a concurrent one runs beside them") {
    Player<Markers> player({.locomotion = {.max_speed = 1, .acceleration = 1e9F, .braking = 1e9F}});
    CHECK(start<B>(player) == " +b");
    CHECK(start<C>(player) == " +c");
    CHECK(start<A>(player) == " -b +a");
    CHECK(start<B>(player).empty());
    CHECK(player.character.parameters().speed == Approx(0.31));  // c has the last word
    CHECK((player.character.parameters().ability_index == 0 &&
           player.character.parameters().ability_data == 'a'));
    player.character.state.abilities.request_stop<A>();
    player.hold(0.02);
    CHECK(player.news() == " -a");
    CHECK(player.character.parameters().ability_index == 2);
}

TEST_CASE("an ability's own rulings override order and concurrency") {
    BasicCharacterSettings<Markers> settings;
    std::string expected;
    SECTION("an earlier one lets a later one start") {
        settings.abilities.get<A>().blocks_others = Ruling::no;
        expected = " +a +b +c";
    }
    SECTION("a later one stops an earlier one") {
        settings.abilities.get<B>().stops_others = Ruling::yes;
        expected = " +a -a +b +c";
    }
    SECTION("one blocks a concurrent one") {
        settings.abilities.get<A>().blocks_others = Ruling::yes;
        expected = " +a";
    }
    Player<Markers> player(settings);
    std::string story = start<A>(player);
    story += start<B>(player);
    CHECK(story + start<C>(player) == expected);
}

TEST_CASE("an ability holds its state, and a state can disable an ability") {
    BasicCharacterSettings<Markers> settings;
    settings.abilities.get<A>().options.state = StateId{"Busy"};
    settings.states = {{StateId{"Busy"}, {{"abilities/c/enabled", false}}}};
    Player<Markers> player(settings);
    start<C>(player);
    start<A>(player);
    player.hold(0.02);
    CHECK(player.character.is_in_state(StateId{"Busy"}));
    CHECK(player.news() == " -c");
    CHECK(start<C>(player).empty());
}

/// Written outside the library: below the water's level, the stick steers in three dimensions.
struct Swim {
    static constexpr std::string_view name = "swim";
    AbilityOptions options{
        .start = Switching::automatic, .stop = Switching::automatic, .animator_index = 9};
    double level = 3;

    [[nodiscard]] bool can_start(AbilityContext& context) const {
        return context.motor.position.y < level;
    }
    static void update(AbilityContext& context) {
        context.input.flying = true;
        context.input.move *= 0.25F;
    }
};

TEST_CASE("a swimming ability of the user's own overrides gravity and outranks the jump") {
    Player<StandardAbilities<Swim>> player;
    player.hold(2, {.move = {0, 1, 0}, .buttons = {.jump = true}});
    player.hold(1);
    CHECK(player.news() == " +swim");
    // 1 m/s for 2 s, less 1/60 m to speed up at 30 m/s², plus 1/80 m to brake at 40.
    CHECK(player.character.position().y == within(1e-3, 2 - 1 / 60.0 + 1 / 80.0));
    player.hold(1.2, {.move = {0, 1, 0}});
    CHECK(player.news().starts_with(" -swim"));
}

/// A stored-input ability of the user's own: it starts once the stick has been at its rim a while.
struct Charge {
    static constexpr std::string_view name = "charge";
    static constexpr bool stores_input = true;
    AbilityOptions options{.start = Switching::automatic};
    struct State {
        InputHistory history{};
    };

    static void update_inactive(AbilityContext& context, State& state) {
        state.history.record(context.input.move, context.dt);
    }
    static bool can_start(AbilityContext& /*context*/, const State& state) {
        return state.history.strongest(7, 8) > 0.9F;
    }
};

TEST_CASE("a stored-input ability of the user's own is stopped and reset by a wall") {
    Player<AbilityList<Charge, StopMovement>> player;
    player.world.wall_x = 2;
    player.hold(2, {.move = east});
    CHECK(player.news() == " +charge -charge +stop_movement");
    player.hold(0.1, {.move = -east});
    CHECK(player.news() == " -stop_movement");
    player.hold(0.2, {.move = -east});
    CHECK(player.news() == " +charge");
}

TEST_CASE("the stop prediction needs only a sweeper, and looks as far for a small input") {
    struct SweepsOnly {
        [[nodiscard]] static std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) {
            return FlatWorld{1}.sweep(sweep, filter);
        }
    };
    const auto ahead_of = [](double x, float stick, bool was_blocked = false) {
        return predict_stop(
                   {}, {}, LocomotionSettings{}.wall_glide,
                   {.body = {{x, 0.02, 0}}, .input = east * stick, .was_blocked = was_blocked},
                   SweepsOnly{})
            .ahead;
    };
    CHECK(ahead_of(0.61, 0.02F) == Ahead::wall);
    CHECK(ahead_of(0.59, 1) == Ahead::nothing);
    CHECK(ahead_of(0.59, 1, true) == Ahead::wall);
    CHECK(ahead_of(0.61, 0.005F) == Ahead::no_input);
}

}  // namespace surefoot::test
