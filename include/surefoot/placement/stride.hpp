#pragma once
// What a gait and foot placement tell each other.
//
//     advance_gait --- Stride ---> place_feet
//          ^                           |
//          +------- GroundAhead -------+

#include <surefoot/core/fixed_vector.hpp>
#include <surefoot/core/math.hpp>

namespace surefoot {

/// The most feet that a gait times.
inline constexpr std::size_t max_gait_feet = 8;

namespace detail::placing {

/// A leg at one moment, in metres from the body: x to its left, y up and z ahead.
struct LegPose {
    /// The middle of the sole if the foot were rolled flat about its lower end. It stands still
    /// while a foot rolls from heel to toe. Its height is that of the lower end.
    glm::vec3 anchor{0.0F};
    glm::vec3 ankle{0.0F};
    glm::vec3 hip{0.0F};
    /// The level direction from heel to toe.
    glm::vec3 heading{0.0F, 0.0F, 1.0F};
};

/// Where one foot is in its stride. Times are in seconds.
struct FootPhase {
    /// The animation has the foot on the ground.
    bool is_down = true;
    float until_plant = 0.0F;
    float until_lift = 0.0F;
    float stance_time = 0.0F;
    /// How far it is behind its landing, and ahead of its hip, in metres on average over a stance.
    float mean_travel = 0.0F;
    float middle = 0.0F;
    /// The animated leg as it lands, or as it stands if the body does not walk.
    bool knows_landing = false;
    LegPose landing{};
};

/// Animations are made for legs of about this length, in metres.
inline constexpr float usual_leg = 0.85F;

/// A body that is slower than this stands, in m/s.
inline constexpr float standing_speed = 0.05F;

/// A stride turns no further than this.
inline constexpr float most_turn_degrees = 60.0F;

/// How many times as fast as usual a leg of this length swings, being a pendulum.
inline float quickness_of(float leg_length) {
    return std::sqrt(usual_leg / leg_length);
}

/// The largest scale for a stride that holds the feet `spread` metres from their middle. On a slope
/// it must not part them by much more than half a leg of height.
inline float longest_scale(float spread, float slope, float leg_length) {
    constexpr float most_stretch = 1.15F;
    constexpr float most_height = 0.31F;  // legs, to either side
    return smaller(most_stretch,
                   most_height * leg_length / larger(std::abs(slope) * spread, 1e-3F));
}

}  // namespace detail::placing

/// How the animated stride is fitted to the body's motion.
struct Stride {
    /// The feet take turns. Otherwise the body stands, and placement steps by itself.
    bool walks = false;
    /// The cycles' share of the pose, from 0 at rest to 1.
    float amount = 0.0F;
    /// The way that the cycles go, from the body. Level, and of unit length.
    glm::vec3 direction{0.0F, 0.0F, 1.0F};
    /// The stride's length over the animated one.
    float scale = 1.0F;
    /// The angle from `direction` to the body's own, anticlockwise from above.
    float turn_degrees = 0.0F;
    /// The most that the animation bends a knee in a stance.
    float deepest_knee_degrees = 0.0F;
    /// The timing of each foot, in the order of the legs. Internal.
    FixedVector<detail::placing::FootPhase, max_gait_feet> feet{};
};

/// What placement has found on the body's way.
struct GroundAhead {
    /// The rise for each metre over the next 0.6 m, with stairs taken as a ramp.
    float slope = 0.0F;
    /// The metres from one riser to the next along the way, or 0 where there are no stairs.
    float tread = 0.0F;
    /// The foot that is furthest ahead.
    std::uint8_t front_foot = 0;
    /// The foot that is furthest behind.
    std::uint8_t rear_foot = 0;
    /// The metres by which a planted foot trails its place in the stride further than is usual.
    float lag = 0.0F;
};

}  // namespace surefoot
