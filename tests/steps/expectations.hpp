#pragma once

#include <surefoot/baker/bake.hpp>

#include <support/catch.hpp>

#include <ostream>
#include <vector>

namespace surefoot {

inline std::ostream& operator<<(std::ostream& out, const StepFoot& foot) {
    return out << foot.name << '=' << foot.joint;
}

inline std::ostream& operator<<(std::ostream& out, const StepEvent& event) {
    return out << "plL"[static_cast<int>(event.kind)] << event.foot << '@' << event.time;
}

}  // namespace surefoot

namespace surefoot::test {

using Times = std::vector<double>;

inline Steps baked(const Rig& rig, const std::vector<Clip>& clips,
                   const BakeSettings& settings = {}) {
    const Result<Steps> steps = bake_steps(rig, clips, settings);
    INFO(to_string(steps.problems()));
    REQUIRE(steps);
    return *steps;
}

inline Times times_of(const ClipSteps& clip, StepKind kind, std::size_t foot) {
    Times times;
    for (const StepEvent& event : clip.events) {
        if (event.kind == kind && event.foot == foot) {
            times.push_back(event.time);
        }
    }
    return times;
}

inline void check_times(const Times& found, const Times& expected, double tolerance = 1.0 / 30.0) {
    CAPTURE(found, expected);
    REQUIRE(found.size() == expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        CHECK(found[i] == within(tolerance, expected[i]));
    }
}

/// The first 3.4 s of `BipedWalk`.
inline void check_walk(const ClipSteps& clip, double tolerance = 1.0 / 30.0) {
    check_times(times_of(clip, StepKind::plant, 0), {0.1, 1.1, 2.1, 3.1}, tolerance);
    check_times(times_of(clip, StepKind::plant, 1), {0.6, 1.6, 2.6}, tolerance);
    check_times(times_of(clip, StepKind::lift, 0), {0.7, 1.7, 2.7}, 0.05);
    check_times(times_of(clip, StepKind::lift, 1), {0.2, 1.2, 2.2, 3.2}, 0.05);
    CHECK(clip.events.size() == 14);
}

}  // namespace surefoot::test
