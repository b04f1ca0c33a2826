#pragma once
// All of Surefoot that needs only GLM. File readers are in io/, and engine adapters in adapters/.

#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/character.hpp>
#include <surefoot/character/setup_problems.hpp>
#include <surefoot/core/state_fields.hpp>
#include <surefoot/feet/humanoid.hpp>
#include <surefoot/physics/mesh_world.hpp>
