#pragma once
// What a stage reports of bad values, and the time steps that it accepts.

#include <surefoot/core/math.hpp>

#include <string>

namespace surefoot {

/// What a stage refused or could not do. Bad values never enter state.
struct Faults {
    /// `dt` was negative or not finite: the tick was skipped. Or it was too long, and was cut.
    bool bad_time_step = false;
    /// An input, root motion or up vector was unusable, and was left out.
    bool bad_input = false;
    /// The physics policy gave a hit that cannot be, which was left out.
    bool bad_hit = false;
    /// A joint or the look source was not finite, and was left out.
    bool bad_pose = false;
    /// More bodies were touched than can be tracked, or an event buffer or the fences were full.
    bool overflow = false;

    /// True when any is set.
    explicit operator bool() const {
        return bad_time_step || bad_input || bad_hit || bad_pose || overflow;
    }

    /// Adds the faults of `other`.
    Faults& operator|=(const Faults& other) {
        if (!other) {
            return *this;
        }
        bad_time_step |= other.bad_time_step;
        bad_input |= other.bad_input;
        bad_hit |= other.bad_hit;
        bad_pose |= other.bad_pose;
        overflow |= other.overflow;
        return *this;
    }
};

/// The names of those that are set, for a log.
inline std::string to_string(const Faults& faults) {
    std::string text;
    const auto add = [&](bool set, const char* name) {
        text.append(set && !text.empty() ? ", " : "").append(set ? name : "");
    };
    add(faults.bad_time_step, "bad_time_step");
    add(faults.bad_input, "bad_input");
    add(faults.bad_hit, "bad_hit");
    add(faults.bad_pose, "bad_pose");
    add(faults.overflow, "overflow");
    return text;
}

/// The longest `dt` that is simulated, in seconds. More is cut off and reported.
inline constexpr float max_time_step = 1.0F;

namespace detail {

/// A shorter `dt` is too short to divide by, in seconds.
inline constexpr float min_time_step = 1e-7F;

/// The time to simulate: 0 for a tick that must be skipped.
inline float validated_time_step(float dt, Faults& faults) {
    if (dt >= 0.0F && dt <= max_time_step) {
        return dt < min_time_step ? 0.0F : dt;
    }
    faults.bad_time_step = true;
    return dt > 0.0F && is_finite(dt) ? max_time_step : 0.0F;
}

}  // namespace detail
}  // namespace surefoot
