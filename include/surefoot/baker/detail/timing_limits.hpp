#pragma once
// The limits that time a plant. A test chooses them against force plates, one source left out.

namespace surefoot::detail::baking {

struct TimingLimits {
    /// A point of the sole is down below this share of the swing's top speed.
    float plant_speed = 0.17F;
    /// A joint is down within this many body heights of where it comes to rest.
    float joint_plant_height = 0.008F;
    /// A shoe and the flesh in it give way, so a joint goes on falling after contact for about
    /// this many seconds.
    float joint_give = 0.012F;
};

}  // namespace surefoot::detail::baking
