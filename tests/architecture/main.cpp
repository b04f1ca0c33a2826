// Linked with one object file for each header, so building it is most of the test.

#include <surefoot/surefoot.hpp>

int main() {
    return surefoot::validate(surefoot::MotorSettings{}).empty() ? 0 : 1;
}
