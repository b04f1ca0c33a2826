#pragma once
// Routes, and what is measured on their plays.

#include "posture.hpp"
#include "stage.hpp"

namespace surefoot::test::placement {

/// Compared with, so that a failing check prints the rules that were broken.
inline const std::string no_failures;

using footwork::record;

inline const footwork::Figure& person() {
    static const footwork::Figure figure =
        *footwork::walking_figure_of(footwork::mannequin(), 1.8F);
    return figure;
}

inline footwork::Route straight_on(float speed) {
    return {"straight", {{0.5F}, {6, {0, speed}}}};
}

/// It walks onto the slope, stops, turns about, walks across, and jogs on.
inline footwork::Route errand() {
    return {"errand",
            {{0.5F},
             {2.8F, {0, 1.3F}},
             {1.4F},
             {1.4F, {}, {1, -0.1F}},
             {1.5F, {1.2F, 0.2F}},
             {2, {0, 2.6F}}}};
}

/// It stops somewhere on the slope, faces some way, and stands for four seconds.
inline footwork::Route stand_about(int variant) {
    const glm::vec3 way = heading(137.5F * static_cast<float>(variant));
    return {"stand",
            {{0.5F},
             {2.6F + 0.037F * static_cast<float>(variant), {0, 1.3F}},
             {0.3F},
             {4, {}, glm::vec2(way.x, way.z) * static_cast<float>(variant % 2)}}};
}

/// How often a foot lifts or lands in the last two seconds of a play at 60 frames a second.
inline int last_steps_of(const footwork::Recording& recording) {
    int changes = 0;
    for (std::size_t i = recording.frames.size() - 120; i < recording.frames.size(); ++i) {
        for (std::size_t foot = 0; foot < recording.frames[i].feet.size(); ++foot) {
            changes +=
                recording.frames[i].feet[foot].weight != recording.frames[i - 1].feet[foot].weight
                    ? 1
                    : 0;
        }
    }
    return changes;
}

/// In degrees.
inline double knee_of(const footwork::LegFrame& leg) {
    const double cosine =
        glm::dot(glm::normalize(leg.knee - leg.hip), glm::normalize(leg.ankle - leg.knee));
    return glm::degrees(std::acos(std::min(cosine, 1.0)));
}

inline double deepest_knee_in(const footwork::Recording& recording) {
    double deepest = 0;
    for (const footwork::Frame& frame : recording.frames) {
        for (const footwork::FootFrame& foot : frame.feet) {
            deepest = std::max(deepest, knee_of(foot));
        }
    }
    return deepest;
}

/// From the animated pose: the pelvis at worst, in metres, and the mean knee in stance, in degrees.
struct Likeness {
    double pelvis = 0;
    double knee = 0;
};

inline Likeness likeness_at_own_speed(const footwork::Figure& figure, std::size_t cycle) {
    const footwork::Recording recording =
        record(figure, straight_on(figure.cycles[cycle].speed), {footwork::Ground::flat});
    Likeness likeness;
    double stances = 0;
    for (std::size_t i = recording.frames.size() / 2; i < recording.frames.size(); ++i) {
        const footwork::Frame& frame = recording.frames[i];
        likeness.pelvis =
            std::max(likeness.pelvis, glm::distance(frame.pelvis, frame.animated_pelvis));
        for (const footwork::FootFrame& foot : frame.feet) {
            likeness.knee += foot.weight * (knee_of(foot) - knee_of(foot.animated));
            stances += foot.weight;
        }
    }
    likeness.knee = std::abs(likeness.knee) / stances;
    return likeness;
}

}  // namespace surefoot::test::placement
