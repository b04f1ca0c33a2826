// footwork: tries foot placement on your own character.

#include "formats/formats.hpp"
#include "measure.hpp"
#include "posture.hpp"
#include "routes.hpp"
#include "strip.hpp"
#include "trace.hpp"

#include <surefoot/io/output_files.hpp>

#include <CLI/CLI.hpp>

#include <iostream>

namespace footwork {
namespace {

using namespace surefoot;

struct Options {
    std::filesystem::path file;
    std::string clip = "walk";
    float height = 1.8F;
    Walk walk;
    std::filesystem::path trace;
    std::filesystem::path svg;
    std::filesystem::path routes;
    std::filesystem::path out_dir;
    /// Empty for all.
    std::string route;
    std::uint32_t random_routes = 0;
    bool crouches = false;
    bool names_a_clip = false;
    bool names_a_ground = false;
    /// Where the strip begins, in seconds.
    std::optional<double> from;

    [[nodiscard]] bool plays_routes() const { return !routes.empty() || random_routes > 0; }
};

/// Prints the problems. False if one is an error.
bool report(Problems problems, const std::filesystem::path& file) {
    for (Problem& problem : problems) {
        problem.file = problem.file.empty() ? file.string() : problem.file;
        std::cerr << to_string(problem) << '\n';
    }
    return !has_errors(problems);
}

Result<Source> read_source(const std::filesystem::path& path) {
    if (!std::filesystem::exists(path) && (path == "mannequin" || path == "dog")) {
        return path == "dog" ? dog() : mannequin();
    }
    Result<ClipFile> file = bake::read_clips(path, {});
    if (!file) {
        return file.problems();
    }
    return Source{std::move(file->rig), std::move(file->clips)};
}

Result<Figure> read_figure(const Options& options) {
    const Result<Source> source = read_source(options.file);
    if (!source) {
        return source.problems();
    }
    if (options.plays_routes()) {
        return walking_figure_of(*source, options.height);
    }
    const std::vector<Clip>& clips = source->clips;
    const std::optional<std::size_t> clip =
        clip_named(clips, clips.size() == 1 && !options.names_a_clip ? "" : options.clip);
    if (!clip) {
        std::string names;
        for (const Clip& other : clips) {
            names += (names.empty() ? "" : ", ") + other.name;
        }
        return Problem{.cause = "no clip is named \"" + options.clip + "\". It has " +
                                (names.empty() ? "none" : names)};
    }
    return figure_of(*source, {*clip}, {}, options.height);
}

/// One route on one ground.
struct Job {
    const Route* route = nullptr;
    Ground ground = Ground::flat;
    std::filesystem::path trace;

    [[nodiscard]] std::string name() const {
        return route->name + '.' + ground_names[static_cast<std::size_t>(ground)];
    }
};

std::vector<Job> jobs_of(const Options& options, const std::vector<Route>& routes) {
    std::vector<Job> jobs;
    for (const Route& route : routes) {
        for (std::size_t i = 0; i < ground_names.size(); ++i) {
            Job job{&route, static_cast<Ground>(i), {}};
            const std::string name = job.name() + ".jsonl";
            job.trace = options.out_dir.empty()
                            ? ""
                            : options.out_dir / std::u8string(name.begin(), name.end());
            if ((options.route.empty() || options.route == route.name) &&
                (!options.names_a_ground || job.ground == options.walk.ground)) {
                jobs.push_back(job);
            }
        }
    }
    return jobs;
}

bool claim_outputs(const Options& options, const std::vector<Job>& jobs) {
    OutputFiles files;
    files.add_input(options.file);
    files.add_input(options.routes);
    if (!options.out_dir.empty()) {
        files.add_folder(options.out_dir);
    }
    bool may =
        report(files.claim({{options.trace, trace_file_kind}, {options.svg, svg_file_kind}}), {});
    for (const Job& job : jobs) {
        may = may && report(files.claim({{job.trace, trace_file_kind}}), {});
    }
    return may;
}

bool write(const std::filesystem::path& path, const std::string& text) {
    return report(save_file(path, text), path);
}

void print(const Figure& figure, const Recording& recording, const Walk& walk) {
    const surefoot::FigureCycle& cycle = figure.cycles.front();
    const Measures measures = measure(recording, walk.ground);
    std::printf("%s, %.2f m tall, %zu legs, at %.2f m/s on %s\n",
                to_string(Problem{.cause = cycle.clip.name}).c_str(), double{figure.height},
                recording.frames.front().feet.size(), double{walk.pace * cycle.speed},
                ground_names[static_cast<std::size_t>(walk.ground)]);
    std::printf("  planted soles within 2 cm of the ground  %5.1f %%\n",
                100 * measures.on_the_ground);
    std::printf("  longest slide in a stance                %5.1f cm\n",
                100 * measures.longest_slide);
    std::printf("  frames with no sole 3 cm in the ground   %5.1f %%\n", 100 * measures.clear);
    std::printf("  largest change of a correction, a frame  %5.1f cm\n",
                100 * measures.largest_change);
    std::printf("  the body's climb strays from a line by   %5.1f cm\n", 100 * measures.wobble);
    std::printf("  steps that left a print                  %5d of %d\n", recording.prints,
                recording.steps);
}

void report_faults(const Options& options, const Figure& figure, const Recording& recording) {
    if (recording.faults) {
        const std::string joint =
            recording.bad_joint == JointId::none
                ? ""
                : "joint \"" +
                      figure.rig.joints[static_cast<std::size_t>(recording.bad_joint)].name + '"';
        report({{.place = joint,
                 .cause = "faults: " + to_string(recording.faults),
                 .severity = Severity::warning}},
               options.file);
    }
}

/// Writes `--trace` and `--svg`. The strip spans `seconds`, and ends with the play unless it is
/// told where to begin.
bool write_views(const Options& options, const Figure& figure, const Recording& recording,
                 Ground ground, double seconds) {
    const double from = options.from.value_or(recording.frames.back().time - seconds);
    const bool traced = options.trace.empty() || write(options.trace, trace_of(recording));
    const bool drawn = options.svg.empty() || write(options.svg, strip_of(figure, recording, ground,
                                                                          from, from + seconds));
    return traced && drawn;
}

/// The views are of the first play that fails, or else of the last.
bool play_all(const Options& options, const Figure& figure, const std::vector<Job>& jobs) {
    constexpr double strip_time = 0.8;  // s
    std::error_code error;
    if (!options.out_dir.empty() && !std::filesystem::create_directories(options.out_dir, error) &&
        error) {
        return report({{.cause = error.message()}}, options.out_dir);
    }
    std::size_t failed = 0;
    bool is_judged = false;
    for (const Job& job : jobs) {
        const Walk& walk = options.walk;
        const Recording recording = record(
            figure, *job.route,
            {job.ground, walk.frames_per_second, walk.is_live, options.crouches, walk.placement});
        report_faults(options, figure, recording);
        const std::vector<Score> scores = scores_of(recording, job.ground);
        const std::string failures = failures_in(scores);
        const bool is_shown = failed == 0 && (!failures.empty() || &job == &jobs.back());
        if ((!job.trace.empty() && !write(job.trace, trace_of(recording))) ||
            (is_shown && !write_views(options, figure, recording, job.ground, strip_time))) {
            return false;
        }
        if (!failures.empty()) {
            std::cout << "FAIL " << job.name() << ": " << failures << '\n';
            ++failed;
        }
        is_judged = !scores.empty();
    }
    std::cout << (is_judged ? std::to_string(jobs.size() - failed) + " of " +
                                  std::to_string(jobs.size()) + " plays pass\n"
                            : std::to_string(jobs.size()) +
                                  " plays were not judged: the rules are for two legs\n");
    return true;
}

int run(const Options& options) {
    Result<std::vector<Route>> routes =
        options.routes.empty() ? std::vector<Route>() : read_routes(options.routes);
    if (!report(routes.problems(), options.routes)) {
        return 1;
    }
    for (std::uint32_t seed = 1; seed <= options.random_routes; ++seed) {
        routes->push_back(random_route(seed));
    }
    const std::vector<Job> jobs = jobs_of(options, *routes);
    if (options.plays_routes() && jobs.empty()) {
        report({{.cause = "no route is named \"" + options.route + '"'}}, options.routes);
        return 1;
    }
    if (!claim_outputs(options, jobs)) {
        return 1;
    }
    const Result<Figure> figure = read_figure(options);
    if (!report(figure.problems(), options.file) || figure->legs.empty()) {
        return 1;
    }
    if (options.plays_routes()) {
        return play_all(options, *figure, jobs) ? 0 : 1;
    }
    const surefoot::FigureCycle& cycle = figure->cycles.front();
    const Recording recording = record(*figure, cycle, options.walk);
    print(*figure, recording, options.walk);
    report_faults(options, *figure, recording);
    return write_views(options, *figure, recording, options.walk.ground, cycle.clip.duration) ? 0
                                                                                              : 1;
}

/// Unlike CLI::Range, it refuses NaN.
CLI::Validator within(double low, double high) {
    const CLI::Range range(low, high);
    return range & CLI::Validator(
                       [](const std::string& text) {
                           return std::isnan(std::strtod(text.c_str(), nullptr)) ? "is not a number"
                                                                                 : "";
                       },
                       "");
}

}  // namespace
}  // namespace footwork

int main(int argc, char** argv) {
    using namespace footwork;
    Options options;
    std::string ground = "stairs-up";
    bool no_placement = false;
    CLI::App app(
        "Walks a character along +Z from z = -2, and measures how its feet meet the ground.");
    app.option_defaults()->always_capture_default();
    app.add_option("file", options.file, "glTF, GLB, FBX or BVH; or the word mannequin or dog")
        ->required();
    CLI::Option* clip = app.add_option("--clip", options.clip, "The cycle's name, or a part of it");
    const CLI::Option* one_ground = app.add_option("--ground", ground, "What begins at z = 0")
                                        ->check(CLI::IsMember(std::vector<std::string>(
                                            ground_names.begin(), ground_names.end())));
    app.add_option("--height", options.height, "The character is scaled to this, in metres")
        ->check(within(0.05, 20));
    CLI::Option* pace =
        app.add_option("--pace", options.walk.pace, "The body's speed over the cycle's own")
            ->check(within(0.1, 4));
    CLI::Option* seconds = app.add_option("--seconds", options.walk.seconds, "How long it walks")
                               ->check(within(0.1, 120));
    app.add_flag("--no-placement", no_placement, "Leave the feet as they are animated");
    app.add_flag("--live", options.walk.is_live,
                 "Detect contact live, instead of from baked steps");
    app.add_option("--trace", options.trace, "Write a line of JSON for each frame");
    app.add_option("--svg", options.svg, "Draw a strip of frames");
    app.add_option("--from", options.from, "When the strip begins, in seconds")
        ->check(within(0, 120));
    app.add_option("--fps", options.walk.frames_per_second, "Frames a second")
        ->check(CLI::Range(10, 500));
    app.add_option("--routes", options.routes,
                   "Play each route of this file on each ground, with the gait")
        ->excludes(clip, pace, seconds);
    app.add_option("--random", options.random_routes, "The same for this many random routes")
        ->check(CLI::Range(0, 1000))
        ->excludes(clip, pace, seconds);
    app.add_option("--route", options.route, "Play only the route of this name");
    app.add_option("--out-dir", options.out_dir,
                   "Write each play's trace here, as ROUTE.GROUND.jsonl");
    app.add_flag("--crouch", options.crouches, "Play the routes with the crouching clips");
    try {
        app.parse(argc, argv);
        if (!options.plays_routes() &&
            (options.crouches || !options.route.empty() || !options.out_dir.empty())) {
            throw CLI::ValidationError("--route, --out-dir and --crouch need --routes or --random");
        }
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    options.walk.ground = static_cast<Ground>(
        std::find(ground_names.begin(), ground_names.end(), ground) - ground_names.begin());
    options.walk.placement.weight = no_placement ? 0.0F : 1.0F;
    options.names_a_clip = clip->count() > 0;
    options.names_a_ground = one_ground->count() > 0;
    return run(options);
}
