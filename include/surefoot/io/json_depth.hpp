#pragma once
// This path is kept for programs that include it.

#include <surefoot/io/detail/json_depth.hpp>
