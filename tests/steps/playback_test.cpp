#include <surefoot/core/random.hpp>
#include <surefoot/steps/playback.hpp>

#include <support/catch.hpp>

#include <functional>

namespace surefoot::test {
namespace {

/// A 1 s loop. Each foot is down for 0.3 s, the right half a second after the left.
ClipSteps cycle(double left, bool with_lifts = false) {
    ClipSteps clip{.name = "cycle " + std::to_string(left), .duration = 1.0, .loop = true};
    for (std::size_t foot = 0; foot < 2; ++foot) {
        const double plant = left + 0.5 * static_cast<double>(foot);
        clip.events.push_back({StepKind::plant, foot, plant});
        if (with_lifts) {
            clip.events.push_back({StepKind::lift, foot, plant + 0.3});
        }
        clip.contacts.push_back({{plant, plant + 0.3}});
    }
    return clip;
}

/// Writes a plant as L or R, and a lift as l or r.
struct Player {
    PlaybackSettings settings{};
    PlaybackState state{};
    std::string heard{};

    void play(const std::vector<PlayingClip>& clips) {
        play_steps(settings, state, clips, [&](const PlayedStep& step) {
            heard += (step.kind == StepKind::lift ? "lr" : "LR")[step.foot];
        });
    }
};

std::string repeated(const std::string& text, int times) {
    return times == 0 ? "" : text + repeated(text, times - 1);
}

TEST_CASE("A blend of synced clips steps once a footfall, whichever of them leads") {
    const bool lifts = GENERATE(false, true);
    const std::array clips{cycle(0.10, lifts), cycle(0.12, lifts), cycle(0.14, lifts)};
    using Weights = std::array<float, 3>;
    detail::Random random(3);
    const std::vector<std::function<Weights(int)>> blends{
        [](int) {
            return Weights{1.0F, 0.0F, 0.0F};
        },
        [](int) {
            return Weights{0.5F, 0.5F, 0.0F};
        },
        [](int) {
            return Weights{0.45F, 0.45F, 0.1F};
        },
        [](int tick) {
            return Weights{tick % 3 == 0 ? 0.6F : 0.2F, tick % 3 == 1 ? 0.6F : 0.2F,
                           tick % 3 == 2 ? 0.6F : 0.2F};
        },
        [](int tick) {
            return Weights{tick % 2 == 0 ? 1.0F : 0.0F, 0.0F, tick % 2 == 0 ? 0.0F : 1.0F};
        },
        [&](int) {
            return Weights{random.unit(), random.unit(), random.unit()};
        }};
    const int rate = GENERATE(10, 30, 60, 144, 1000);
    for (std::size_t blend = 0; blend < blends.size(); ++blend) {
        CAPTURE(lifts, rate, blend);
        Player player;
        for (int tick = 0; tick < 10 * rate; ++tick) {
            const Weights weights = blends[blend](tick);
            std::vector<PlayingClip> playing;
            for (std::size_t i = 0; i < clips.size(); ++i) {
                playing.push_back(
                    {&clips[i], static_cast<double>(tick) / rate, 1.0 / rate, weights[i]});
            }
            player.play(playing);
        }
        CHECK(player.heard == repeated(lifts ? "LlRr" : "LR", 10));
    }
}

TEST_CASE("Events on the seam and on the edges of ticks are each reported once") {
    const ClipSteps clip = cycle(0.0);
    const double tick = GENERATE(1.0 / 60.0, 0.25, 1.25, 10.0);
    const bool wrapped_in_floats = GENERATE(false, true);
    CAPTURE(tick, wrapped_in_floats);
    Player player;
    double time = 0.0;
    for (long i = 0; i < std::lround(10.0 / tick); ++i) {
        player.play({{&clip, time, tick}});
        time += tick;
        time = wrapped_in_floats ? static_cast<double>(static_cast<float>(std::fmod(time, 1.0)))
                                 : time;
    }
    CHECK(player.heard == repeated("LR", 10));
}

TEST_CASE("Any split of a time span gives the same events") {
    detail::Random random(11);
    for (int trial = 0; trial < 2000; ++trial) {
        ClipSteps clip{.duration = 0.05 * (1 + random.below(40)), .loop = random.below(3) > 0};
        for (double time = 0.05 * random.below(3); time <= clip.duration;
             time += 0.05 * random.below(8)) {
            clip.events.push_back(
                {random.below(2) == 0 ? StepKind::plant : StepKind::lift, random.below(2), time});
        }
        const double direction = random.below(2) == 0 ? 1.0 : -1.0;
        const double start = 0.05 * (static_cast<double>(random.below(60)) - 10.0);
        Player in_parts;
        double length = 0.0;
        for (std::uint32_t part = random.below(12); part > 0; --part) {
            const double advance = random.below(2) == 0 ? 0.05 * random.below(5)
                                                        : 0.2 * static_cast<double>(random.unit());
            in_parts.play({{&clip, start + direction * length, direction * advance}});
            length += advance;
        }
        Player at_once;
        at_once.play({{&clip, start, direction * length}});
        CAPTURE(trial);
        REQUIRE(in_parts.heard == at_once.heard);
    }
}

TEST_CASE("In reverse a foot comes down where it lifted") {
    const ClipSteps clip = cycle(0.1, true);
    Player player;
    player.play({{&clip, 1.0, -2.0}});
    CHECK(player.heard == "RrLlRrLl");
}

TEST_CASE("A clip that does not loop plays its events once, the last frame's included") {
    ClipSteps clip = cycle(0.5);
    Player player;
    for (const double start : {0.0, 0.5, 1.0, 1.5}) {
        player.play({{.steps = &clip, .start = start, .advance = 0.5, .loop = false}});
    }
    CHECK(player.heard == "LR");
}

TEST_CASE("Every clip may step, and a minimum weight silences the light ones") {
    const ClipSteps clip = cycle(0.1);
    const std::vector<PlayingClip> blend{{&clip, 0.0, 0.2, 0.3F}, {&clip, 0.5, 0.2, 0.2F}};
    const auto heard = [&](const PlaybackSettings& settings) {
        Player player{settings};
        player.play(blend);
        return player.heard;
    };
    CHECK(heard({}) == "L");
    CHECK(heard({.heaviest_only = false}) == "LR");
    CHECK(heard({.heaviest_only = false, .min_weight = 0.25F}) == "L");
    CHECK(heard({.min_weight = 0.5F}).empty());
}

TEST_CASE("A heavier clip with no steps silences a walk, which steps again when it leads") {
    const ClipSteps clip = cycle(0.1);
    Player player;
    player.play({{&clip, 0.0, 0.2, 1.0F}});
    player.play({{&clip, 0.2, 0.85, 0.2F}, {nullptr, 0.0, 0.85, 0.8F}});
    player.play({{&clip, 1.05, 0.2, 1.0F}});
    CHECK(player.heard == "LL");
}

TEST_CASE("Times that are not finite, or huge, neither hang playback nor spoil it") {
    const ClipSteps clip = cycle(0.1);
    Player player;
    player.play(
        {{&clip, std::nan(""), 0.1}, {&clip, 0.0, HUGE_VAL}, {&clip, 0.0, 1.0, std::nanf("")}});
    CHECK(player.heard.empty());
    player.play({{&clip, 0.0, 1e30}});
    CHECK(player.heard == repeated("LR", 64));
    player.play({{&clip, 1e300, 0.5}});
    player.heard.clear();
    player.play({{&clip, 0.0, 1.0}});
    CHECK(player.heard == "LR");
}

TEST_CASE("The contact curve is 1 on the ground, fades outside it, wraps, and blends by weight") {
    const ClipSteps clip = cycle(0.0);
    CHECK(contact_weight(clip, 0, 0.0) == 1.0F);
    CHECK(contact_weight(clip, 0, 7.2) == 1.0F);
    CHECK(contact_weight(clip, 0, 0.35, 0.1) == within(1e-6, 0.5));
    CHECK(contact_weight(clip, 0, 0.975, 0.1) == within(1e-6, 0.75));
    CHECK(contact_weight(clip, 0, 0.6) == 0.0F);
    CHECK(contact_weight(clip, 9, 0.1) == 0.0F);

    const std::vector<PlayingClip> blend{{&clip, 0.0, 0.1, 0.6F}, {&clip, 0.5, 0.1, 0.2F}};
    CHECK(contact_weight(blend, 0) == within(1e-6, 0.75));
    CHECK(contact_weight(blend, 1) == within(1e-6, 0.25));
}

}  // namespace
}  // namespace surefoot::test
