#pragma once
// This path is kept for programs that include it.

#include <surefoot/animation/detail/validation.hpp>
