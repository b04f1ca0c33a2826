// Built for another instruction set than main.cpp, and linked with it.

#include "long_run.hpp"

std::uint64_t hash_in_second_unit() {
    return long_run(true).hash;
}
