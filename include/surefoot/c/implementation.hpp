#pragma once
// Defines the functions of surefoot.h. Include it in exactly one source file, or link
// `surefoot::c`, which does so. Needs nlohmann/json, and exceptions to report a lack of memory.

#include <surefoot/c/detail/baking.hpp>
#include <surefoot/c/detail/character.hpp>
#include <surefoot/c/detail/playback.hpp>
