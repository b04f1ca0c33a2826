#pragma once
// What a gait is made of, what it is told, what it remembers and what it advises.

#include <surefoot/core/body.hpp>
#include <surefoot/gait/detail/blend_space.hpp>
#include <surefoot/steps/playback.hpp>

namespace surefoot {

/// The most clips in one gait.
inline constexpr std::size_t max_gait_clips = 16;

/// One of the animator's looping clips.
struct GaitClip {
    /// With no `ground_velocity`, it is the style's idle. Otherwise it is a cycle, in any
    /// direction.
    ClipSteps steps{};
    /// Clips of one style belong together. Use 1 for a crouch, say.
    int style = 0;
};

/// A character's cycles, timed so that they blend in step. Make it once with `make_gait`, and share
/// it.
struct Gait {
    /// The clips, in the order in which they were given.
    std::vector<GaitClip> clips{};
    /// A thigh plus a shin, in metres. A short leg steps faster. `measure_gait` sets it.
    float leg_length = detail::placing::usual_leg;
    /// What is known of the clips and of their blends. Internal.
    detail::gaits::Tables tables{};
};

/// What a gait is told for one frame.
struct GaitInput {
    /// The body, as it is drawn.
    Body body{};
    /// The ground from the `PlacementState`. The default is level.
    GroundAhead ahead{};
    /// Which clips to play. A style that has no cycle plays as the first cycle's.
    int style = 0;
    /// Whether the stride goes to `place_feet`. If not, the rate alone keeps the feet in step.
    bool is_placed = true;
};

/// How to play one clip.
struct ClipAdvice {
    /// Its share of the blend. The weights add up to 1.
    float weight = 0.0F;
    /// Its time in seconds, within its duration.
    double time = 0.0;
    /// Seconds of the clip for each second. It is below zero when a cycle is walked backwards.
    float rate = 0.0F;
};

/// What a gait advises for one frame.
struct GaitAdvice {
    /// The advice for each of the gait's clips, in their order.
    FixedVector<ClipAdvice, max_gait_clips> clips{};
    /// The same advice, for a pose's `playing_clips`. It points into the gait. An idle that is
    /// blended in only to shorten the stride has no weight here, so the cycles make the steps.
    FixedVector<PlayingClip, max_gait_clips> playing{};
    /// The playback rate of the cycles, for an animator with a blend tree of its own.
    float rate = 0.0F;
    /// The stride, for `PlacementInput::stride`.
    Stride stride{};
};

/// What a gait remembers of one character. A copy is a snapshot, and `{}` starts afresh.
struct GaitState {
    /// Strides played so far. In a walk, the first foot plants near each whole number.
    double strides = 0.0;
    /// The blend's weights, and the stride's shape. Internal.
    detail::gaits::Memory memory{};
};

}  // namespace surefoot
