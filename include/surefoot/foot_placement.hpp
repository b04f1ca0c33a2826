#pragma once
// Foot placement: plants, aligns and locks feet, steers their swings, and lowers and tilts the
// body. Needs only GLM.

#include <surefoot/placement/find_legs.hpp>
#include <surefoot/placement/place_feet.hpp>
#include <surefoot/placement/placed_pose.hpp>
