#pragma once
// Walks a figure over a ground, and records every frame.

#include "figure.hpp"
#include "ground.hpp"

#include <surefoot/placement/placement_settings.hpp>

namespace footwork {

struct Walk {
    Ground ground = Ground::flat;
    /// The body's speed, over the cycle's own.
    float pace = 1.0F;
    float seconds = 6.0F;
    int frames_per_second = 60;
    glm::dvec2 start{0.0, -2.0};
    /// From +Z towards +X.
    float heading_degrees = 0.0F;
    /// Contact comes from the live detector, and not from the baked steps.
    bool is_live = false;
    surefoot::PlacementSettings placement{};
};

/// In world space, after placement.
struct FootFrame {
    float weight = 0.0F;
    glm::dvec3 hip{0.0}, knee{0.0}, ankle{0.0}, heel{0.0}, toe{0.0};
    /// From the animated ankle to the placed one.
    glm::dvec3 correction{0.0};
};

struct Frame {
    double time = 0.0;
    glm::dvec3 pelvis{0.0};
    /// The body's position, with the pelvis's correction.
    glm::dvec3 root{0.0};
    glm::dvec3 correction{0.0};
    /// Of those feet that have a leg.
    std::vector<FootFrame> feet{};
    std::vector<glm::dvec3> joints{};
};

struct Recording {
    std::vector<Frame> frames{};
    int steps = 0;
    int prints = 0;
    surefoot::Faults faults{};
};

/// The figure is already walking when the recording begins.
Recording record(const Figure& figure, const Cycle& cycle, const Walk& walk);

}  // namespace footwork
