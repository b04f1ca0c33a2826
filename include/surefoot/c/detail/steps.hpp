#pragma once
// Steps as a handle, and as the text of a steps file.

#include <surefoot/c/detail/boundary.hpp>
#include <surefoot/io/detail/steps_notes.hpp>
#include <surefoot/steps/apply.hpp>
#include <surefoot/steps/playback.hpp>

/// @cond
struct SurefootSteps {
    surefoot::Steps steps;
    std::string json;
    std::string warnings;
};
/// @endcond

namespace surefoot::detail::c_api {

inline SurefootSteps* new_steps(Result<Steps> result) {
    std::string warnings = to_string(result.problems());
    Steps steps = value_of(std::move(result));
    std::string json = format_steps(steps);
    return new SurefootSteps{std::move(steps), std::move(json), std::move(warnings)};
}

/// The handle's text keeps the file's comments and unknown fields.
inline SurefootSteps* new_steps(Result<StepsDocument> result) {
    std::string warnings = to_string(result.problems());
    StepsDocument file = value_of(std::move(result));
    std::string json = value_of(laid_out_with_notes(file));
    return new SurefootSteps{std::move(file.steps), std::move(json), std::move(warnings)};
}

/// Fills `playing`, whose clips point into `steps`.
inline void read_playing_clips(const Steps& steps, const SurefootPlayingClip* clips,
                               std::uint32_t count, std::vector<PlayingClip>& playing) {
    playing.clear();
    for (std::size_t i = 0; i < count; ++i) {
        const SurefootPlayingClip clip = read(clips, "clips", i);
        demand(clip.clip >= -1 && clip.clip < std::ssize(steps.clips), "clips",
               "names no clip of these steps");
        demand(is_finite(clip.start) && is_finite(clip.advance) && is_finite(clip.weight), "clips",
               "holds NaN or infinity");
        playing.push_back(
            {clip.clip < 0 ? nullptr : &steps.clips[static_cast<std::size_t>(clip.clip)],
             clip.start, clip.advance, clip.weight});
    }
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_steps_parse(const char* json, SurefootSteps** steps) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootSteps*& out = non_null(steps, "steps");
        out = new_steps(parse_steps_document(&non_null(json, "json")));
    });
}

SurefootStatus surefoot_steps_json(const SurefootSteps* steps, const char** json) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__,
                   [&] { non_null(json, "json") = non_null(steps, "steps").json.c_str(); });
}

SurefootStatus surefoot_steps_warnings(const SurefootSteps* steps, const char** text) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__,
                   [&] { non_null(text, "text") = non_null(steps, "steps").warnings.c_str(); });
}

SurefootStatus surefoot_steps_find_clip(const SurefootSteps* steps, const char* name,
                                        int32_t* clip) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const Steps& all = non_null(steps, "steps").steps;
        const ClipSteps* found = find_clip(all, &non_null(name, "name"));
        if (found == nullptr) {
            throw Failure{SUREFOOT_BAD_DATA, "no clip is named " + in_quotes(name)};
        }
        non_null(clip, "clip") = static_cast<int32_t>(found - all.clips.data());
    });
}

void surefoot_steps_destroy(SurefootSteps* steps) {
    delete steps;
}
// NOLINTEND(misc-definitions-in-headers)
