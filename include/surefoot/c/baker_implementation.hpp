#pragma once
// Defines only those functions of surefoot.h that bake steps and read them, for a smaller library.
// Include it in exactly one source file, in place of implementation.hpp.

#include <surefoot/c/detail/baking.hpp>
