#include "support/jolt_level.hpp"

std::unique_ptr<surefoot::test::Level> surefoot::test::make_jolt_level() {
    return std::make_unique<JoltLevel>();
}
