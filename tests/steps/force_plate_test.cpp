// Real gait against the contact times that force plates measured. Prints the figures of the docs.

#include "expectations.hpp"

#include <surefoot/core/random.hpp>
#include <surefoot/io/bvh.hpp>

#include <nlohmann/json.hpp>

#include <cstdio>
#include <functional>
#include <map>
#include <numeric>

namespace surefoot::test {
namespace {

struct Trial {
    std::string activity{};
    ClipFile file{};
    nlohmann::json truth{};
};

const std::vector<Trial>& trials() {
    static const std::vector<Trial> all = [] {
        std::vector<Trial> found;
        for (const auto& entry : std::filesystem::directory_iterator(data_path("force-plate"))) {
            std::filesystem::path path = entry.path();
            if (path.extension() == ".bvh") {
                const Result<ClipFile> file = read_bvh(path);
                REQUIRE(file);
                const std::string name = path.stem().string();
                const std::size_t end = name.find('_', name.starts_with("treadmill") ? 10 : 0);
                std::ifstream truth(path.replace_extension(".truth.json"));
                found.push_back({name.substr(0, end), *file, nlohmann::json::parse(truth)});
            }
        }
        return found;
    }();
    REQUIRE_FALSE(all.empty());
    return all;
}

/// Keeps every `step`th frame, up to frame `last`.
Clip thinned(Clip clip, std::size_t step, std::size_t last = SIZE_MAX) {
    detail::for_each_track(clip, [&](auto& track) {
        std::size_t kept = 0;
        for (std::size_t i = 0; i < track.times.size() && i <= last; i += step, ++kept) {
            track.times[kept] = track.times[i];
            track.values[kept] = track.values[i];
        }
        track.times.resize(kept);
        track.values.resize(kept);
    });
    clip.frame_rate /= static_cast<double>(step);
    clip.duration = clip.rotations[0].times.back();
    return clip;
}

Clip at_about_30_fps(const Clip& clip) {
    return thinned(clip, static_cast<std::size_t>(std::lround(clip.frame_rate / 30.0)));
}

/// Turns every joint by up to 0.2 degrees in every frame, which shakes a toe by about 3 mm.
Clip shaken(Clip clip) {
    detail::Random random(1);
    for (Track<glm::quat>& track : clip.rotations) {
        for (glm::quat& key : track.values) {
            const glm::vec3 axis{random.between(-1, 1), random.between(-1, 1),
                                 random.between(-1, 1)};
            key = detail::compose(key, rotation_about(axis, random.between(0.0F, 0.2F)));
        }
    }
    return clip;
}

/// A plate gives an interval, from 20 N to 100 N. A detection's error is its distance from that.
/// It matches within 50 ms, and a miss is charged as much.
struct Score {
    static constexpr double window = 0.05;
    int hits = 0;
    int mistakes = 0;
    std::map<std::string, std::vector<double>> errors{};

    void add(const Trial& trial, const std::string& foot, const std::string& kind, Times found) {
        const auto counts = [&](double time) {
            const nlohmann::json spans =
                trial.truth["windows"].value(foot, nlohmann::json::array());
            return time >= 0.1 && time <= trial.truth["duration"].get<double>() - 0.1 &&
                   std::any_of(spans.begin(), spans.end(), [&](const auto& span) {
                       return span[0] <= time && time <= span[1];
                   });
        };
        for (const nlohmann::json& event : trial.truth["events"]) {
            if (event["foot"] != foot || event["kind"] != kind) {
                continue;
            }
            const double light = event["time"];
            const nlohmann::json stated = event.value("time_100N", nlohmann::json());
            const double firm = stated.is_number() ? stated.get<double>() : light;
            const auto error = [&](double time) {
                return std::abs(time -
                                std::clamp(time, std::min(light, firm), std::max(light, firm)));
            };
            const auto best = std::min_element(found.begin(), found.end(), [&](double a, double b) {
                return error(a) < error(b);
            });
            const bool matches = best != found.end() && error(*best) <= window;
            if (counts(light)) {
                errors[trial.activity].push_back(matches ? error(*best) : window);
                ++(matches ? hits : mistakes);
            }
            if (matches) {
                found.erase(best);
            }
        }
        mistakes += static_cast<int>(std::count_if(found.begin(), found.end(), counts));
    }

    [[nodiscard]] double f1() const { return 2.0 * hits / (2.0 * hits + mistakes); }

    [[nodiscard]] double mean_ms(const std::string& activity) const {
        const std::vector<double>& all = errors.at(activity);
        return 1000.0 * std::accumulate(all.begin(), all.end(), 0.0) /
               static_cast<double>(all.size());
    }

    void check(const std::string& title, double least_f1, double most_ms) const {
        std::printf("%-26s F1 %.3f", title.c_str(), f1());
        for (const auto& entry : errors) {
            std::printf(", %s %.1f ms", entry.first.c_str(), mean_ms(entry.first));
        }
        std::printf("\n");
        CHECK(f1() >= least_f1);
        for (const auto& entry : errors) {
            CAPTURE(title, entry.first);
            CHECK(mean_ms(entry.first) <= most_ms);
        }
    }
};

template <class Change>
std::pair<Score, Score> scores(const BakeSettings& settings, Change change) {
    Score plants;
    Score lifts;
    for (const Trial& trial : trials()) {
        const Steps steps = baked(trial.file.rig, {change(trial.file.clips[0])}, settings);
        REQUIRE(steps.feet.size() == 2);
        for (std::size_t foot = 0; foot < 2; ++foot) {
            Times starts;
            Times ends;
            for (const ContactSpan& span : steps.clips.at(0).contacts[foot]) {
                starts.push_back(span.start);
                ends.push_back(span.end);
            }
            plants.add(trial, steps.feet[foot].name, "plant", starts);
            lifts.add(trial, steps.feet[foot].name, "lift", ends);
        }
    }
    return {plants, lifts};
}

TEST_CASE("Baked contacts agree with force plates", "[data]") {
    const auto [plants, lifts] = scores({}, std::identity());
    plants.check("baked plants", 0.99, 15.0);
    CHECK(plants.mean_ms("treadmill_run") <= 5.0);
    CHECK(plants.mean_ms("treadmill_walk") <= 10.0);
    CHECK(plants.mean_ms("walk") <= 10.0);
    lifts.check("baked lifts", 0.98, 15.0);
}

TEST_CASE("Baked contacts agree with force plates at about 30 fps", "[data]") {
    const auto [plants, lifts] = scores({}, at_about_30_fps);
    plants.check("30 fps plants", 0.98, 20.0);
    lifts.check("30 fps lifts", 0.95, 25.0);
}

TEST_CASE("Live contacts agree with force plates", "[data]") {
    const auto [plants, lifts] = scores({.live = true}, std::identity());
    plants.check("live plants", 0.97, 20.0);
    lifts.check("live lifts", 0.95, 20.0);
}

TEST_CASE("Contacts hold up under added noise", "[data]") {
    const bool live = GENERATE(false, true);
    const auto [plants, lifts] = scores({.live = live}, shaken);
    plants.check(live ? "noisy live plants" : "noisy baked plants", 0.97, 25.0);
    lifts.check(live ? "noisy live lifts" : "noisy baked lifts", 0.95, 25.0);
}

TEST_CASE("Real gait cut short has the same live events up to the cut", "[data]") {
    for (const Trial& trial : trials()) {
        const Clip& clip = trial.file.clips[0];
        const ClipSteps whole = baked(trial.file.rig, {clip}, {.live = true}).clips.at(0);
        for (int percent = 40; percent < 100; percent += 1) {
            const std::size_t last =
                clip.rotations[0].times.size() * static_cast<std::size_t>(percent) / 100;
            std::vector<StepEvent> expected = whole.events;
            std::erase_if(expected, [&](const auto& event) {
                return event.frame > static_cast<std::int64_t>(last);
            });
            CAPTURE(clip.name, last);
            const ClipSteps cut =
                baked(trial.file.rig, {thinned(clip, 1, last)}, {.live = true}).clips.at(0);
            for (StepEvent& event : expected) {
                event.time =
                    std::min(event.time, cut.duration);  // rounding may have put it past the end
            }
            CHECK(cut.events == expected);
        }
    }
}

}  // namespace
}  // namespace surefoot::test
