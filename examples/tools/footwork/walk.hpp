#pragma once
// Walks a figure over a ground, and records every frame.

#include "figures/figure.hpp"
#include "figures/ground.hpp"

#include <surefoot/placement/placement_settings.hpp>

namespace footwork {

/// One cycle at its own rate, straight on, whatever the body's speed.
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

/// What the stick does for a while. Both vectors are along X and Z.
struct Stage {
    float seconds = 0.0F;
    /// In m/s.
    glm::vec2 move{0.0F};
    /// Zero faces the way of the move.
    glm::vec2 face{0.0F};
};

struct Route {
    std::string name{};
    std::vector<Stage> stages{};
};

/// A route with the figure's gait, from rest at z = -2. The motor ticks 60 times a second.
struct Play {
    Ground ground = Ground::flat;
    int frames_per_second = 60;
    /// Placement is told nothing by the gait, and goes by the live detector's contacts.
    bool is_live = false;
    bool crouches = false;
    surefoot::PlacementSettings placement{};
};

/// In world space.
struct LegFrame {
    glm::dvec3 hip{0.0}, knee{0.0}, ankle{0.0}, heel{0.0}, toe{0.0};
};

struct FootFrame : LegFrame {
    /// 1 if it is planted.
    float weight = 0.0F;
    LegFrame animated{};
};

/// In world space, and after placement unless it says otherwise.
struct Frame {
    double time = 0.0;
    /// The capsule's soles, and the way that it faces.
    glm::dvec3 body{0.0};
    glm::dvec3 forward{0.0};
    /// The middle of the hips, since a rig may hang them from a joint that is anywhere.
    glm::dvec3 pelvis{0.0};
    glm::dvec3 animated_pelvis{0.0};
    /// Of those feet that have a leg.
    std::vector<FootFrame> feet{};
    /// From each joint's space to the world, less the body's position.
    std::vector<glm::mat4> joints{};
};

struct Recording {
    int frames_per_second = 60;
    std::vector<Frame> frames{};
    int steps = 0;
    int prints = 0;
    surefoot::Faults faults{};
    /// With `bad_pose`.
    surefoot::JointId bad_joint = surefoot::JointId::none;
};

/// The figure is already walking when the recording begins.
Recording record(const Figure& figure, const surefoot::FigureCycle& cycle, const Walk& walk);

Recording record(const Figure& figure, const Route& route, const Play& play);

/// Walks, runs, turns and stops that wander onto the slope. A seed always gives the same route.
Route random_route(std::uint32_t seed);

}  // namespace footwork
