// surefoot-bake: clips in, steps file out.

#include "formats.hpp"
#include "plot.hpp"

#include <surefoot/baker/bake.hpp>
#include <surefoot/io/clip_format.hpp>
#include <surefoot/io/save_file.hpp>
#include <surefoot/io/steps_file.hpp>
#include <surefoot/io/utf8.hpp>

#include <CLI/CLI.hpp>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <map>
#include <set>

namespace {

using namespace surefoot;
namespace fs = std::filesystem;

constexpr int bad_input = 1;
constexpr int bad_usage = 2;

struct Job {
    std::vector<std::string> inputs{};
    std::string output{};
    std::string out_dir{};
    std::string plot{};
    bool quiet = false;
    BakeSettings settings{};
    ClipFileOptions options{};
};

const std::vector<std::string> axis_names{"x", "y", "z", "-x", "-y", "-z"};

/// "Left=foot.l", or just "foot.l".
std::vector<FootChoice> foot_choices(const std::vector<std::string>& arguments) {
    std::vector<FootChoice> choices;
    for (const std::string& argument : arguments) {
        const std::string text = utf8_of_text(argument);
        const std::size_t equals = text.find('=');
        choices.push_back(
            {equals == std::string::npos ? "" : text.substr(0, equals), text.substr(equals + 1)});
    }
    return choices;
}

float metres_in(std::string unit) {
    std::replace(unit.begin(), unit.end(), ',', '.');
    const std::map<std::string, std::string> units{
        {"m", "1"}, {"cm", "0.01"}, {"mm", "0.001"}, {"in", "0.0254"}, {"ft", "0.3048"}};
    CLI::Transformer(units, CLI::ignore_case)(unit);
    char* end = nullptr;
    const double metres = std::strtod(unit.c_str(), &end);
    if (*end != '\0' || !(metres >= 1e-9 && metres <= 1e9)) {
        throw CLI::ValidationError("--unit", "expected m, cm, mm, in, ft or a number of metres");
    }
    return static_cast<float>(metres);
}

void add_options(CLI::App& app, Job& job) {
    using Texts = std::vector<std::string>;
    BakeSettings& settings = job.settings;
    app.add_option("INPUT", job.inputs, "BVH, glTF, GLB or FBX files")->required();
    CLI::Option* output = app.add_option(
        "-o,--output", job.output, "The steps file of a single input [NAME.steps.json beside it]");
    app.add_option("--out-dir", job.out_dir, "The folder for each NAME.steps.json")
        ->excludes(output);
    app.add_option("--plot", job.plot,
                   "Also draw each foot's height and contacts in this SVG file");
    app.add_flag("--live", settings.live, "Take the times from the run-time contact detector");
    app.add_flag("--landings,!--no-landings", settings.landings, "Tell landings from plants [on]");
    app.add_option("--landing-after", settings.landing_after,
                   "The shortest flight that ends in a landing, in seconds [0.18]")
        ->check(CLI::Range(0.0, 1e6));
    app.add_option("--every-nth-frame", settings.every_nth_frame, "Skip frames, for long takes [1]")
        ->check(CLI::Range(1, 1'000'000));
    app.add_option_function<Texts>(
           "--foot", [&](const Texts& feet) { settings.feet = foot_choices(feet); },
           "[NAME=]JOINT of a foot, in place of those found. Once for each")
        ->allow_extra_args(false);
    app.add_option_function<Texts>(
           "--hand", [&](const Texts& hands) { settings.hands = foot_choices(hands); },
           "[NAME=]JOINT to track as well as the feet. Once for each")
        ->allow_extra_args(false);
    app.add_option("--clip", settings.clips, "Bake only this clip. Once for each")
        ->allow_extra_args(false);
    app.add_option_function<std::string>(
        "--unit,--units",
        [&](const std::string& unit) { job.options.metres_per_unit = metres_in(unit); },
        "The file's unit: m, cm, mm, in, ft or a number of metres [from the file]");
    app.add_option_function<std::string>(
           "--up",
           [&](const std::string& axis) {
               const auto found = std::find(axis_names.begin(), axis_names.end(), axis);
               job.options.up = static_cast<UpAxis>(found - axis_names.begin());
           },
           "The file's up axis; write a minus as --up=-z [from the file]")
        ->transform(CLI::IsMember(axis_names, CLI::ignore_case));
    app.add_flag("-q,--quiet", job.quiet, "Print only problems");
    app.footer(bake::missing_formats());
    app.callback([&] {
        if (!job.output.empty() && job.inputs.size() > 1) {
            throw CLI::ValidationError("--output", "takes one input: use --out-dir for several");
        }
        if (!std::isfinite(job.settings.landing_after)) {
            throw CLI::ValidationError("--landing-after", "expected a number of seconds");
        }
    });
}

/// Names from a file must not steer the terminal.
std::string printable(const std::string& text) {
    return to_string(Problem{.cause = utf8_of_text(text)});
}

/// True when there is no error.
bool report(Problems problems, const fs::path& file = {}) {
    for (Problem& problem : problems) {
        problem.file = problem.file.empty() ? utf8_of_path(file) : problem.file;
        std::cerr << to_string(problem) << '\n';
    }
    return !has_errors(problems);
}

std::string summary_of(const ClipSteps& clip) {
    const auto count = [&](StepKind kind, const std::string& noun) {
        const auto found =
            std::count_if(clip.events.begin(), clip.events.end(),
                          [&](const StepEvent& event) { return event.kind == kind; });
        return std::to_string(found) + ' ' + noun + (found == 1 ? "" : "s");
    };
    std::ostringstream text;
    text << printable(clip.name) << ": " << std::fixed << std::setprecision(2) << clip.duration
         << " s" << (clip.loop ? " loop, " : ", ") << count(StepKind::plant, "plant") << ", "
         << count(StepKind::land, "landing");
    return text.str();
}

class Batch {
public:
    explicit Batch(const Job& job) : job_(job), out_(job.quiet ? nullptr : std::cout.rdbuf()) {
        for (const std::string& input : job.inputs) {
            in_use_.insert(identity_of(input));
        }
    }

    bool run() {
        std::error_code error;
        if (!job_.out_dir.empty() && !fs::create_directories(job_.out_dir, error) && error) {
            return report({{job_.out_dir, "", "cannot be made: " + error.message()}});
        }
        bool all_done = true;
        for (std::size_t i = 0; i < job_.inputs.size(); ++i) {
            if (job_.inputs.size() > 1) {
                out_ << '[' << i + 1 << '/' << job_.inputs.size() << "] ";
            }
            out_ << printable(job_.inputs[i]) << std::endl;
            all_done = bake_file(job_.inputs[i]) && all_done;
        }
        if (!charts_.empty()) {
            all_done =
                claim(job_.plot) && report(save_file(job_.plot, bake::plot(charts_))) && all_done;
        }
        return all_done;
    }

private:
    static fs::path identity_of(const fs::path& path) {
        std::error_code error;
        const fs::path whole = fs::weakly_canonical(fs::absolute(path, error), error);
        return error ? path : whole;
    }

    /// No file is written over an input, or twice.
    bool claim(const fs::path& output) {
        return in_use_.insert(identity_of(output)).second ||
               report({{.cause = "not written: this run already reads or writes that file"}},
                      output);
    }

    [[nodiscard]] fs::path output_for(const fs::path& input) const {
        const fs::path folder = job_.out_dir.empty() ? input.parent_path() : fs::path(job_.out_dir);
        return job_.output.empty() ? folder / (input.stem() += ".steps.json")
                                   : fs::path(job_.output);
    }

    void print_axes(const ClipFile& file, ClipFormat format) {
        const auto source = [&](bool given) {
            return given ? " (given)" : (format == ClipFormat::bvh ? " (inferred)" : "");
        };
        out_ << "  unit: " << file.metres_per_unit << " m"
             << source(job_.options.metres_per_unit.has_value())
             << ", up: " << axis_names[static_cast<std::size_t>(file.up)]
             << source(job_.options.up.has_value()) << std::endl;
    }

    /// Each clip is printed as it is done, which for a long take leaves a wait to explain.
    void announce_long_work(const std::vector<Clip>& clips) {
        double frames = 0.0;
        for (const Clip& clip : clips) {
            frames += clip.duration * clip.frame_rate + 1.0;
        }
        if (frames > 20'000.0) {
            out_ << "  finding steps in " << std::llround(frames) << " frames..." << std::endl;
        }
    }

    bool bake_file(const fs::path& input) {
        const Result<ClipFile> file = bake::read_clips(input, job_.options);
        if (!report(file.problems())) {
            return false;
        }
        print_axes(*file, *clip_format_of(input));
        announce_long_work(file->clips);
        std::vector<bake::Chart> charts;
        const Result<Steps> steps =
            bake_steps(file->rig, file->clips, job_.settings,
                       [&](const ClipSteps& clip, const SoleHeights& heights) {
                           out_ << "  " << summary_of(clip) << std::endl;
                           if (!job_.plot.empty()) {
                               const std::string name = utf8_of_path(input.filename());
                               charts.push_back({name + ": " + clip.name, {}, clip, heights});
                           }
                       });
        if (!report(steps.problems(), input)) {
            return false;
        }
        std::string feet;
        for (const StepFoot& foot : steps->feet) {
            feet += (feet.empty() ? "" : ", ") + printable(foot.name + " (" + foot.joint + ")");
        }
        out_ << "  feet: " << feet << std::endl;
        if (steps->clips.empty()) {
            return report({{.cause = "it has no clip that drives the character"}}, input);
        }
        for (bake::Chart& chart : charts) {
            chart.feet = steps->feet;
            charts_.push_back(std::move(chart));
        }
        const fs::path output = output_for(input);
        if (!claim(output) || !report(write_steps(output, *steps))) {
            return false;
        }
        out_ << "  wrote " << printable(utf8_of_path(output)) << std::endl;
        return true;
    }

    const Job& job_;
    std::ostream out_;
    std::set<fs::path> in_use_;
    std::vector<bake::Chart> charts_;
};

}  // namespace

int main(int argc, char** argv) {
    CLI::App app("Finds every footstep in animation files, and writes them to NAME.steps.json.",
                 "surefoot-bake");
    Job job;
    add_options(app, job);
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : bad_usage;
    }
    return Batch(job).run() ? 0 : bad_input;
}
