#pragma once
// Makes any rigged character ready to walk, as an engine's importer would: it bakes the steps,
// finds the legs, and cuts the clips to cycles. Opt-in, since it holds the baker.

#include <surefoot/baker/bake.hpp>
#include <surefoot/figure/detail/casting.hpp>
#include <surefoot/figure/detail/fitting.hpp>
#include <surefoot/figure/detail/outline.hpp>
#include <surefoot/figure/detail/standing.hpp>

namespace surefoot {

/// A figure with the cycles that you choose, and with no gait yet. `gaits` and `poses` are places
/// in `clips`. There must be a gait, and each must have a stride. Poses, such as an idle, are kept
/// whole. With no `height` in metres, a figure keeps its size unless that is far from a person's.
inline Result<Figure> figure_of_clips(const Rig& rig, const std::vector<Clip>& clips,
                                      const std::vector<std::size_t>& gaits,
                                      const std::vector<std::size_t>& poses,
                                      std::optional<float> height = {}) {
    using namespace detail::figures;
    constexpr float slowest = 0.02F;  // body heights a second
    std::vector<std::size_t> chosen = gaits;
    chosen.insert(chosen.end(), poses.begin(), poses.end());
    if (gaits.empty() || *std::max_element(chosen.begin(), chosen.end()) >= clips.size()) {
        return Problem{.cause = "it needs a gait, and each place must be among the clips"};
    }
    if (height && !(*height >= 0.01F && *height <= 100.0F)) {
        return Problem{.place = "height", .cause = "must be from 0.01 to 100 m"};
    }
    BakeSettings settings{.landings = false};
    for (const std::size_t index : chosen) {
        settings.clips.push_back(clips[index].name);
    }
    const Result<Steps> steps = bake_steps(rig, clips, settings);
    if (!steps) {
        return steps.problems();
    }
    if (steps->feet.empty() || steps->feet.size() > max_gait_feet) {
        return Problem{.cause =
                           "it must have from 1 to " + std::to_string(max_gait_feet) + " feet"};
    }
    Figure figure{.rig = rig, .moves = moves_of(clips, titles_of(clips))};
    std::vector<JointId> joints;
    for (const StepFoot& foot : steps->feet) {
        joints.push_back(find_joint(rig, foot.joint));
        figure.feet.push_back(
            {.joint = joints.back(), .mirrored = foot.name.find("Right") != std::string::npos});
    }
    figure.pelvis = common_ancestor(rig, joints);
    for (const std::size_t index : chosen) {
        const Clip& clip = clips[index];
        const ClipSteps* baked = find_clip(*steps, clip.name);
        if (baked == nullptr) {
            return Problem{.place = "clip \"" + clip.name + '"',
                           .cause = "it does not drive this character"};
        }
        figure.cycles.push_back(cycle_of(clip, *baked, figure.cycles.size() < gaits.size()));
    }
    scale_to(figure, height);
    stand_at_origin(figure, gaits.size(), true);
    Problems warnings = add_legs(figure, gaits.size());
    stand_at_origin(figure, gaits.size(), false);  // again, by the soles
    figure.plant_height = plant_height_of(figure);
    figure.outline = outline_of(figure.rig);
    for (std::size_t i = 0; i < gaits.size(); ++i) {
        const FigureCycle& cycle = figure.cycles[i];
        if (!figure.legs.empty() &&
            (cycle.steps.events.empty() || !(cycle.speed > slowest * figure.height))) {
            return Problem{.place = "clip \"" + cycle.clip.name + '"',
                           .cause = "it goes nowhere: no planted foot passes under the body"};
        }
    }
    return {std::move(figure), std::move(warnings)};
}

/// A figure with a gait of its walk, its run, its idle and their crouching kin, which are picked by
/// the clips' names. The walk is the first cycle, and an idle is made from it if there is none. A
/// clip that will not do, or a leg that cannot be found, is passed over with a warning.
inline Result<Figure> make_figure(const Rig& rig, const std::vector<Clip>& clips,
                                  std::optional<float> height = {}) {
    using namespace detail::figures;
    constexpr int most_tries = 6;
    const std::vector<Clip> names = titles_of(clips);
    std::vector<bool> is_refused(names.size());
    Problems warnings;
    for (int tries = 0; tries < most_tries; ++tries) {
        Cast cast = cast_of(names, is_refused);
        if (cast.gaits.empty()) {
            break;
        }
        Result<Figure> figure = figure_of_clips(rig, clips, cast.gaits, cast.poses, height);
        Problems problems = figure.problems();
        const auto idles = cast.styles.begin() + std::ssize(cast.gaits);
        if (figure && std::find(idles, cast.styles.end(), Figure::upright) == cast.styles.end()) {
            figure->cycles.push_back(standing_of(*figure));
            cast.styles.push_back(Figure::upright);
        }
        for (const Problem& problem : figure ? add_gait(*figure, cast) : Problems()) {
            problems.push_back(problem);
        }
        warnings.insert(warnings.end(), problems.begin(), problems.end());
        if (!has_errors(problems)) {
            return {std::move(*figure), std::move(warnings)};
        }
        const auto is_at_fault = [&](const Clip& clip) {
            return problems.back().place == "clip \"" + clip.name + '"';
        };
        const auto culprit = std::find_if(clips.begin(), clips.end(), is_at_fault);
        if (culprit == clips.end()) {
            return warnings;
        }
        is_refused[static_cast<std::size_t>(culprit - clips.begin())] = true;
        for (Problem& problem : warnings) {
            problem.severity = Severity::warning;
        }
    }
    warnings.push_back({.cause = "it has no animation to walk with"});
    return warnings;
}

}  // namespace surefoot
