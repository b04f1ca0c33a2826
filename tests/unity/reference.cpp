// Prints what `slice` and `merge_markers` make of parts of each clip of a steps file, for the C#
// to be compared with. A line is the clip's index and rate, two frames, and each marker's name,
// foot and time. The user has one marker of their own, in the middle.

#include <surefoot/io/steps_file.hpp>
#include <surefoot/steps/apply.hpp>

#include <cmath>
#include <cstdio>

int main(int argc, char** argv) {
    using namespace surefoot;
    const Result<Steps> steps = read_steps(argc == 2 ? argv[1] : "");
    if (!steps) {
        std::puts(to_string(steps.problems()).c_str());
        return 1;
    }
    for (std::size_t i = 0; i < steps->clips.size(); ++i) {
        const ClipSteps& clip = steps->clips[i];
        const double frames = clip.duration * clip.frame_rate;
        for (const auto& [from, to] : {std::pair(0.0, 1.0), {0.0, 0.4}, {0.4, 1.0}, {0.2, 0.7}}) {
            const double first = std::floor(from * frames);
            const double last = to == 1.0 ? frames : std::floor(to * frames);
            const ClipSteps part = slice(clip, first / clip.frame_rate,
                                         to == 1.0 ? clip.duration : last / clip.frame_rate);
            std::vector<ClipMarker> markers{{"Own", part.duration * 0.5123}};
            merge_markers(markers, *steps, part, {.plant = "OnFootstep", .land = "OnLanding"});
            std::printf("%zu\t%.6f\t%.6f\t%.6f", i, clip.frame_rate, first, last);
            for (const ClipMarker& marker : markers) {
                std::printf("\t%s\t%s\t%.6f", marker.name.c_str(), marker.foot.c_str(),
                            marker.time);
            }
            std::puts("");
        }
    }
    return 0;
}
