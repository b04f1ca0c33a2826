#pragma once
// Lets an animator's corrections to a steps file survive the next bake.

#include <surefoot/baker/bake.hpp>

namespace surefoot {
namespace detail::baking {

/// The same clip, with its feet counted in `feet`. A foot that it uses is added if it is missing.
inline ClipSteps with_feet_of(ClipSteps clip, const std::vector<StepFoot>& own,
                              std::vector<StepFoot>& feet) {
    const auto index_in_feet = [&](std::size_t foot) {
        const auto found = std::find_if(feet.begin(), feet.end(), [&](const StepFoot& other) {
            return other.name == own[foot].name;
        });
        const auto index = static_cast<std::size_t>(found - feet.begin());
        if (found == feet.end()) {
            feet.push_back(own[foot]);
        }
        return index;
    };
    std::vector<std::vector<ContactSpan>> contacts;
    for (std::size_t foot = 0; foot < smaller(clip.contacts.size(), own.size()); ++foot) {
        if (!clip.contacts[foot].empty()) {
            const std::size_t index = index_in_feet(foot);
            contacts.resize(feet.size());
            contacts[index] = std::move(clip.contacts[foot]);
        }
    }
    clip.contacts = std::move(contacts);
    std::erase_if(clip.events, [&](const StepEvent& event) { return event.foot >= own.size(); });
    for (StepEvent& event : clip.events) {
        event.foot = index_in_feet(event.foot);
    }
    return clip;
}

/// Why an earlier clip stays, or null if it gives way. `fresh` is null if it was not baked again.
inline const char* reason_to_keep(const ClipSteps& old, const Steps& earlier,
                                  const ClipSteps* fresh, const BakeSettings& settings) {
    constexpr double same_duration = 1e-3;  // s
    const std::uint32_t now = checksum_of(old, earlier.feet);
    if (fresh == nullptr && !asks_for_clip(settings, old.name)) {
        return "kept, since it was not asked for";
    }
    if (now == old.checksum || (fresh != nullptr && now == fresh->checksum)) {
        return nullptr;
    }
    if (fresh == nullptr || std::abs(fresh->duration - old.duration) > same_duration) {
        return "kept, since it may hold corrections, but its animation has changed length or is "
               "gone";
    }
    return old.checksum == 0
               ? "kept, since it differs and has no checksum, so it may hold corrections"
               : "kept, since it was corrected by hand";
}

}  // namespace detail::baking

/// Merges a new bake into the steps of an earlier one. A clip stays as it was if someone has edited
/// it, or if `settings` did not ask for it, and a warning names it. Feet are matched by name.
inline Result<Steps> keep_corrections(const Steps& earlier, Steps baked,
                                      const BakeSettings& settings = {}) {
    namespace baking = detail::baking;
    Steps merged{.feet = baked.feet, .armatures = baked.armatures};
    Problems notes;
    std::vector<bool> placed(baked.clips.size());
    bool takes_any_fresh = false;
    for (const ClipSteps& old : earlier.clips) {
        std::size_t i = 0;
        while (i < placed.size() && (placed[i] || baked.clips[i].name != old.name)) {
            ++i;
        }
        const ClipSteps* fresh = i < placed.size() ? &baked.clips[i] : nullptr;
        const char* reason = baking::reason_to_keep(old, earlier, fresh, settings);
        if (reason != nullptr) {
            merged.clips.push_back(baking::with_feet_of(old, earlier.feet, merged.feet));
        } else if (fresh != nullptr) {
            merged.clips.push_back(*fresh);
            takes_any_fresh = true;
        }
        if (reason != nullptr || fresh == nullptr) {
            notes.push_back({"", "clip " + detail::in_quotes(old.name),
                             reason != nullptr ? reason : "dropped, since its animation is gone",
                             Severity::warning});
        }
        if (fresh != nullptr) {
            placed[i] = true;
        }
    }
    for (std::size_t i = 0; i < placed.size(); ++i) {
        if (!placed[i]) {
            merged.clips.push_back(std::move(baked.clips[i]));
            takes_any_fresh = true;
        }
    }
    for (ClipSteps& clip : merged.clips) {
        clip.contacts.resize(merged.feet.size());
    }
    if (!takes_any_fresh && merged.clips.size() == earlier.clips.size() && !earlier.clips.empty()) {
        return {earlier, std::move(notes)};
    }
    return {std::move(merged), std::move(notes)};
}

}  // namespace surefoot
