#pragma once
// Finds every footstep in a rig's clips, ahead of time and with no setup.

#include <surefoot/baker/bake_settings.hpp>
#include <surefoot/baker/detail/events.hpp>
#include <surefoot/baker/detail/live_preview.hpp>
#include <surefoot/core/function_ref.hpp>
#include <surefoot/core/validate.hpp>
#include <surefoot/steps/steps.hpp>

#include <algorithm>
#include <string>
#include <vector>

namespace surefoot {

/// How high each sole is through a clip, for drawing.
struct SoleHeights {
    /// The clip's time at the first height, in seconds.
    double start = 0.0;
    /// Heights a second.
    double rate = 30.0;
    /// For each foot, in metres, in model space.
    std::vector<std::vector<float>> feet{};
};

/// Told of each clip as soon as it is done.
using BakeObserver = FunctionRef<void(const ClipSteps&, const SoleHeights&)>;

namespace detail::baking {

inline SoleHeights sole_heights(const Take& take, float body_height) {
    const std::size_t frames = take.soles.front().toe.size();
    const std::size_t padding = (take.frames - frames) / 2;
    SoleHeights heights{larger(take.start, 0.0), take.rate};
    for (const SolePath& sole : take.soles) {
        std::vector<float>& of_one_foot = heights.feet.emplace_back(frames);
        for (std::size_t frame = 0; frame < frames; ++frame) {
            of_one_foot[frame] = sole.lowest(padding + frame).height * body_height;
        }
    }
    return heights;
}

inline bool stays_in_range(const Take& take) {
    return std::all_of(take.soles.begin(), take.soles.end(), [](const SolePath& sole) {
        return std::all_of(sole.samples.begin(), sole.samples.end(), [](const PointSample& point) {
            return std::abs(point.height) + length_squared(point.velocity) < 1e18F;
        });
    });
}

inline Result<ClipSteps> bake_clip(const Rig& rig, const Anatomy& anatomy, const Clip& clip,
                                   const BakeSettings& settings, BakeObserver observer) {
    constexpr double most_samples = 2e8;  // 16 bytes each
    const auto failure = [&](const char* cause) {
        return Problem{.place = "clip \"" + clip.name + '"', .cause = cause};
    };
    double points = 0.0;
    for (const Sole& sole : anatomy.soles) {
        points += static_cast<double>(sole.points.size());
    }
    const double rate = clip.frame_rate / settings.every_nth_frame;
    const double frames =
        (clip.duration + 5.0) * rate * static_cast<double>(subdivision(rate, anatomy, settings));
    if (frames * points > most_samples) {
        return failure("it has too many frames: read every nth frame, or cut it up");
    }
    Take take = take_of(rig, anatomy, clip, settings);
    if (!stays_in_range(take)) {
        return failure("its feet move too far to be measured");
    }
    std::vector<glm::vec2> ground_so_far;
    if (settings.live) {
        ground_so_far = ground_velocities(take, anatomy.facing, true);
    }
    put_on_the_ground(take, anatomy);
    std::vector<std::vector<Contact>> contacts = find_contacts(take, anatomy);
    if (settings.live) {
        make_live(contacts, ground_so_far, take);
    }
    ClipSteps steps = steps_of(contacts, take, clip, anatomy.height, settings);
    if (observer) {
        observer(steps, sole_heights(take, anatomy.height));
    }
    return steps;
}

inline std::optional<Problem> first_problem(const Rig& rig, const std::vector<Clip>& clips,
                                            const BakeSettings& settings) {
    if (const Problems problems = validate(settings); !problems.empty()) {
        return problems.front();
    }
    for (const std::string& name : settings.clips) {
        if (std::none_of(clips.begin(), clips.end(),
                         [&](const Clip& clip) { return is_same_take(clip.name, name); })) {
            return Problem{.cause = "no clip is named \"" + name + '"'};
        }
    }
    std::optional<Problem> problem = problem_with(rig);
    for (std::size_t i = 0; !problem && i < clips.size(); ++i) {
        problem = problem_with(clips[i], rig);
    }
    return problem;
}

}  // namespace detail::baking

/// Finds the feet, and their steps in each clip that drives the character. Every other clip is
/// named in a warning.
inline Result<Steps> bake_steps(const Rig& rig, const std::vector<Clip>& clips,
                                const BakeSettings& settings = {}, BakeObserver observer = {}) {
    if (const std::optional<Problem> problem =
            detail::baking::first_problem(rig, clips, settings)) {
        return *problem;
    }
    const Result<detail::baking::Anatomy> anatomy =
        detail::baking::find_anatomy(rig, clips, settings);
    if (!anatomy) {
        return anatomy.problems();
    }
    Steps steps;
    for (const detail::baking::Sole& sole : anatomy->soles) {
        steps.feet.push_back({sole.name, rig.joints[detail::index_of(sole.joint)].name});
    }
    steps.armatures = detail::baking::armature_names(rig, anatomy->roles);
    Problems skipped;
    for (const Clip& clip : clips) {
        const auto names_it = [&](const std::string& name) {
            return detail::is_same_take(clip.name, name);
        };
        if (!settings.clips.empty() &&
            std::none_of(settings.clips.begin(), settings.clips.end(), names_it)) {
            continue;
        }
        if (!detail::baking::drives(clip, rig, anatomy->roles)) {
            skipped.push_back({.place = "clip \"" + clip.name + '"',
                               .cause = "skipped, because it does not drive this character",
                               .severity = Severity::warning});
            continue;
        }
        Result<ClipSteps> found =
            detail::baking::bake_clip(rig, *anatomy, clip, settings, observer);
        if (!found) {
            return found.problems();
        }
        steps.clips.push_back(std::move(*found));
    }
    return {std::move(steps), std::move(skipped)};
}

}  // namespace surefoot
