#pragma once
// Defines the functions of surefoot.h. Include it in exactly one source file, or link
// `surefoot::c`, which does so. Needs nlohmann/json, and exceptions to report a lack of memory.

#include <surefoot/c/detail/character.hpp>
#include <surefoot/c/detail/inspection.hpp>
#include <surefoot/c/detail/many.hpp>
#include <surefoot/c/detail/online.hpp>
#include <surefoot/c/detail/playback.hpp>
#include <surefoot/c/detail/requests.hpp>
#include <surefoot/c/detail/saving.hpp>
#include <surefoot/c/detail/walking.hpp>
