#pragma once
// What a gait knows of its clips, and of their blends.
//
// The cycles of one style that go one way are a blend space, in order of speed. A blend is a place
// in it: 0 is its slowest cycle, 1 the next, and 0.5 halfway between them. Its amplitude is its
// share of the pose, of which the idle has the rest.

#include <surefoot/placement/detail/math.hpp>
#include <surefoot/placement/stride.hpp>

#include <array>
#include <optional>
#include <vector>

namespace surefoot::detail::gaits {

using namespace placing;

inline constexpr std::size_t most_spaces = 16;

/// How many blends are known between one cycle and the next.
inline constexpr std::size_t blends_per_gap = 10;

/// Each blend is known at this many amplitudes, which are evenly spaced and end with 1.
inline constexpr std::size_t amplitudes = 4;

inline float amplitude_at(std::size_t index) {
    return static_cast<float>(index + 1) / amplitudes;
}

struct FootMetrics {
    /// When the foot plants, and for how long it is down, in strides.
    float plant = 0.0F;
    float duty = 0.0F;
    /// How many metres it passes under the body in a stance, and how many on average.
    float travel = 0.0F;
    float mean_travel = 0.0F;
    LegPose landing{.heading = {}};
    LegPose leaving{.heading = {}};
};

struct Metrics {
    /// One stride's seconds and metres.
    float period = 0.0F;
    float stride = 0.0F;
    /// The furthest that a foot is from the middle of its way, in metres.
    float spread = 0.0F;
    float deepest_knee_degrees = 0.0F;
    FixedVector<FootMetrics, max_gait_feet> feet{};
};

inline void add_share(LegPose& sum, const LegPose& part, float share) {
    sum.anchor += part.anchor * share;
    sum.ankle += part.ankle * share;
    sum.hip += part.hip * share;
    sum.heading += part.heading * share;
}

inline void add_share(Metrics& sum, const Metrics& part, float share) {
    sum.period += part.period * share;
    sum.stride += part.stride * share;
    sum.spread += part.spread * share;
    sum.deepest_knee_degrees += part.deepest_knee_degrees * share;
    sum.feet.resize(part.feet.size());
    for (std::size_t i = 0; i < part.feet.size(); ++i) {
        FootMetrics& foot = sum.feet[i];
        foot.plant += part.feet[i].plant * share;
        foot.duty += part.feet[i].duty * share;
        foot.travel += part.feet[i].travel * share;
        foot.mean_travel += part.feet[i].mean_travel * share;
        add_share(foot.landing, part.feet[i].landing, share);
        add_share(foot.leaving, part.feet[i].leaving, share);
    }
}

struct Cycle {
    std::size_t clip = 0;
    /// A stride starts a quarter before the middle of the first foot's stance, where cycles are
    /// most alike. A clip may hold several strides. Both are in seconds.
    double start = 0.0;
    double period = 0.0;
    /// The ground speed, in m/s.
    float speed = 0.0F;
};

struct BlendSpace {
    int style = 0;
    /// The level direction of travel, in body space.
    glm::vec3 direction{0.0F, 0.0F, 1.0F};
    std::vector<Cycle> cycles{};
    std::vector<std::array<Metrics, amplitudes>> blends{};
    /// The clip in which its style stands, and that clip's legs.
    std::optional<std::size_t> idle{};
    FixedVector<LegPose, max_gait_feet> standing{};
};

struct Tables {
    std::vector<BlendSpace> spaces{};
    /// The blends were measured on poses, so their landings are known.
    bool is_measured = false;
};

struct Memory {
    bool has_begun = false;
    /// The cycles are played backwards.
    bool is_reversed = false;
    std::size_t space = 0;
    /// Each space's weight, and the place of its blend.
    std::array<float, most_spaces> weights{};
    std::array<float, most_spaces> places{};
    float amount = 0.0F;
    float amplitude = 1.0F;
    float scale = 1.0F;
    float turn_degrees = 0.0F;
    /// How many treads a step takes on stairs.
    int treads = 1;
    /// Seconds for which the idles have played.
    double idled = 0.0;
    /// The way that the body last faced, in world space.
    glm::vec3 forward{0.0F};
};

/// The share of a space's cycle in the blend at `place`.
inline float share_in_blend(std::size_t cycle, float place) {
    return larger(1.0F - std::abs(place - static_cast<float>(cycle)), 0.0F);
}

}  // namespace surefoot::detail::gaits
