#pragma once

#include <surefoot/baker/bake.hpp>
#include <surefoot/io/clip_file.hpp>

#include <cstdlib>

namespace surefoot::test {

/// Whatever a reader accepts must bake or be refused, and give events inside their clips.
inline void bake_whatever_reads(const Result<ClipFile>& file, bool live) {
    if (!file) {
        return;
    }
    for (const Clip& clip : file->clips) {
        if (clip.duration > 60.0) {
            return;  // no more to find in it, and slow under the sanitizers
        }
    }
    const Result<Steps> steps = bake_steps(file->rig, file->clips, {.live = live});
    for (const ClipSteps& clip : steps ? steps->clips : std::vector<ClipSteps>{}) {
        double last = 0.0;
        for (const StepEvent& event : clip.events) {
            if (!(event.time >= last && event.time <= clip.duration && event.speed >= 0.0F)) {
                std::abort();
            }
            last = event.time;
        }
        for (const std::vector<ContactSpan>& spans : clip.contacts) {
            last = 0.0;
            for (const ContactSpan& span : spans) {
                if (!(span.start >= last && span.end >= span.start && span.end <= clip.duration)) {
                    std::abort();
                }
                last = span.end;
            }
        }
    }
}

}  // namespace surefoot::test
