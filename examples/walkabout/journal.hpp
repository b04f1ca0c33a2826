#pragma once
// Hears all that happens, and keeps it three ways: as a short timeline, as JSON lines, and as
// marks for the plan. It is also the audio, spawn and decal sink.

#include "course.hpp"

#include <surefoot/character.hpp>

#include <nlohmann/json.hpp>

#include <cstdio>

namespace walkabout {

class Journal {
public:
    Journal(const surefoot::Names& names, const std::vector<Block>& course, bool explains)
        : names_(names), course_(course), explains_(explains) {}

    void begin_frame(double time, const glm::dvec3& position) {
        time_ = time;
        path.push_back(position);
    }

    void note(const surefoot::AbilityEvent& event) {
        const std::string name(event.name);
        log(event.started ? "ability_start" : "ability_stop", {{"ability", name}});
        say(name + (event.started ? " starts" : " stops"));
        if (event.started && event.ability == surefoot::ability_id<surefoot::StopMovement>) {
            stops.push_back(path.back());
        }
    }

    void note(const surefoot::ContactEvent& event) {
        if (event.phase == surefoot::ContactPhase::stay) {
            return;
        }
        const bool enters = event.phase == surefoot::ContactPhase::enter;
        const auto block = std::find_if(course_.begin(), course_.end(), [&](const Block& each) {
            return each.body == event.hit.collider.body;
        });
        log(enters ? "contact_enter" : "contact_exit",
            {{"body", block->name}, {"surface", block->surface}});
        if (block->name == "wall") {
            say(enters ? "touches the wall" : "leaves the wall");
        }
    }

    /// Plays a footstep through `play`, so that it is logged before its sound and print.
    template <class Play>
    void note(const surefoot::Footstep& step, surefoot::SurfaceId surface, Play play) {
        const std::string foot = step.impact.mirrored ? "Right" : "Left";
        const bool landing = step.impact.id.kind == surefoot::EventKind::landing;
        log(landing ? "landing" : "footstep", {{"foot", foot},
                                               {"surface", names_[surface]},
                                               {"position", json_of(step.impact.hit.point)}});
        const surefoot::PlayResult result = play();
        if (runs_.empty() || runs_.back().steps.empty() || runs_.back().text != names_[surface]) {
            runs_.push_back({time_, names_[surface]});
        }
        runs_.back().steps += foot[0];
        runs_.back().sounds += result.sound == surefoot::PlayOutcome::played ? 1 : 0;
        runs_.back().prints += result.decal == surefoot::PlayOutcome::played ? 1 : 0;
        for (const auto& [part, outcome] :
             {std::pair("sound", result.sound), std::pair("print", result.decal)}) {
            if (outcome != surefoot::PlayOutcome::played) {
                explain(foot + " foot on " + names_[surface] + ": no " + part + ": " +
                        std::string(surefoot::explain(outcome)));
            }
        }
    }

    /// A foot that is asked again on every sample is explained once.
    void note(const surefoot::RefusedStep& refused) {
        std::string why(names_of(refused.why)[static_cast<std::size_t>(refused.why)]);
        std::replace(why.begin(), why.end(), '_', ' ');
        if (time_ - std::exchange(last_refusal_, time_) > 0.05) {
            explain("foot " + std::to_string(refused.foot) + ": no step: " + why);
        }
    }

    void operator()(const surefoot::AudioRequest& request) {
        log("audio", {{"sound", names_[request.sound]},
                      {"volume", rounded(request.volume)},
                      {"pitch", rounded(request.pitch)},
                      {"position", json_of(request.position)}});
    }

    void operator()(const surefoot::SpawnRequest& request) {
        if (request.change == surefoot::Change::add) {
            log("spawn", {{"prefab", names_[request.spawned.prefab]},
                          {"position", json_of(request.spawned.transform.position)}});
        }
    }

    void operator()(const surefoot::DecalRequest& request) {
        if (request.change == surefoot::Change::add) {
            const surefoot::Decal& decal = prints.emplace_back(request.decal);
            log("decal", {{"prefab", names_[decal.prefab]},
                          {"position", json_of(decal.transform.position)},
                          {"mirrored", decal.mirrored},
                          {"opacity", rounded(decal.opacity)}});
        }
    }

    void say(const std::string& text) { runs_.push_back({time_, text}); }

    void print_timeline() const {
        for (const Run& run : runs_) {
            std::printf("%6.2f s  %s", run.time,
                        to_string(surefoot::Problem{.cause = run.text}).c_str());
            if (!run.steps.empty()) {
                std::printf(": %s (steps %zu, sounds %d, prints %d)", run.steps.c_str(),
                            run.steps.size(), run.sounds, run.prints);
            }
            std::printf("\n");
        }
        if (explains_) {
            std::printf("\n%s\n", explanations_.empty() ? "Every step made a sound and a print."
                                                        : "Missing steps, sounds and prints:");
        }
        for (const Run& line : explanations_) {
            std::printf("%6.2f s  %s\n", line.time,
                        to_string(surefoot::Problem{.cause = line.text}).c_str());
        }
    }

    std::string json_lines;
    std::vector<glm::dvec3> path;
    std::vector<glm::dvec3> stops;
    std::vector<surefoot::Decal> prints;

private:
    using Json = nlohmann::ordered_json;

    /// A line of the timeline: a remark, or the steps taken on one surface.
    struct Run {
        double time = 0.0;
        std::string text{};
        std::string steps{};
        int sounds = 0;
        int prints = 0;
    };

    static double rounded(double value) { return std::round(value * 1e4) / 1e4 + 0.0; }
    static Json json_of(const glm::dvec3& point) {
        return {rounded(point.x), rounded(point.y), rounded(point.z)};
    }

    void log(const char* type, const Json& details) {
        Json line{{"time", rounded(time_)}, {"type", type}};
        line.update(details);
        json_lines += line.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
    }

    void explain(const std::string& text) {
        if (explains_) {
            explanations_.push_back({time_, text});
        }
    }

    const surefoot::Names& names_;
    const std::vector<Block>& course_;
    bool explains_;
    double time_ = 0.0;
    double last_refusal_ = -1.0;
    std::vector<Run> runs_;
    std::vector<Run> explanations_;
};

}  // namespace walkabout
