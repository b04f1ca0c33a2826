#include "support/bullet_level.hpp"

std::unique_ptr<surefoot::test::Level> surefoot::test::make_bullet_level() {
    return std::make_unique<BulletLevel>();
}
