#pragma once
// What an input may hold at most.

namespace surefoot::detail {

/// A faster knock, launch or platform is taken to be a mistake, in m/s.
inline constexpr float max_external_speed = 1000.0F;

/// So is a larger stick, or scale of gravity or time.
inline constexpr float max_input_scale = 100.0F;

/// The longest direction. Its square fits a float.
inline constexpr float max_direction = 1e15F;

/// The most that root motion may do in one tick, in metres and in degrees.
inline constexpr float max_root_motion = 1000.0F;
inline constexpr float max_root_turn = 1e6F;

}  // namespace surefoot::detail
