// Linked with the object files of the headers, so building it is most of the test.

#include <surefoot/surefoot.hpp>

int main() {
    return surefoot::validate(surefoot::MotorSettings{}).empty() ? 0 : 1;
}
