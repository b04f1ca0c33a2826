#pragma once

#include <support/catch.hpp>

#include <nlohmann/json.hpp>

#include <cstdio>
#include <map>
#include <numeric>

namespace surefoot::test {

/// "treadmill_run_hamner01_2ms" gives "treadmill_run".
inline std::string activity_of(const std::string& trial) {
    return trial.substr(0, trial.find('_', trial.starts_with("treadmill") ? 10 : 0));
}

/// A plate gives an interval, from 20 N to 100 N. A detection's error is its distance from that.
/// It matches within 50 ms, and a miss is charged as much.
struct PlateScore {
    static constexpr double window = 0.05;
    int hits = 0;
    int mistakes = 0;
    std::map<std::string, std::vector<double>> errors{};

    void add(const nlohmann::json& truth, const std::string& activity, const std::string& foot,
             const std::string& kind, std::vector<double> found) {
        const auto counts = [&](double time) {
            const nlohmann::json spans = truth["windows"].value(foot, nlohmann::json::array());
            return time >= 0.1 && time <= truth["duration"].get<double>() - 0.1 &&
                   std::any_of(spans.begin(), spans.end(), [&](const auto& span) {
                       return span[0] <= time && time <= span[1];
                   });
        };
        for (const nlohmann::json& event : truth["events"]) {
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
                errors[activity].push_back(matches ? error(*best) : window);
                ++(matches ? hits : mistakes);
            }
            if (matches) {
                found.erase(best);
            }
        }
        mistakes += static_cast<int>(std::count_if(found.begin(), found.end(), counts));
    }

    void merge(const PlateScore& other) {
        hits += other.hits;
        mistakes += other.mistakes;
        for (const auto& [activity, more] : other.errors) {
            errors[activity].insert(errors[activity].end(), more.begin(), more.end());
        }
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

}  // namespace surefoot::test
