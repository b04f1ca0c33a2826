#pragma once

/// Guards against mistakes in calling code, never against bad data. Define it first to use the
/// engine's own assert.
#ifndef SUREFOOT_ASSERT
#include <cassert>
#define SUREFOOT_ASSERT(condition) assert(condition)
#endif
