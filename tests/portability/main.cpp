// Runs the long script on one thread and on two, and compares the hash with the golden one.

#include "long_run.hpp"

#include <cfenv>
#include <cstdio>

/// A change that is meant to alter results gets a new number here.
[[maybe_unused]] constexpr std::uint64_t golden_hash = 0xd370fa0250c56e00;

#ifdef SUREFOOT_TEST_SECOND_UNIT
std::uint64_t hash_in_second_unit();
#else
inline std::uint64_t hash_in_second_unit() {
#ifdef __EMSCRIPTEN__
    return long_run(false).hash;  // it is built without threads
#else
    return long_run(true).hash;
#endif
}
#endif

int main() {
    const RunReport report = long_run(false);
    const bool threads_agree = hash_in_second_unit() == report.hash;
    std::printf(
        "hash %016llx; %d sounds, %d landings, %d ticks on movers, %d blocked, %d escapes, "
        "moves %x\n",
        static_cast<unsigned long long>(report.hash), report.sounds, report.landings,
        report.ticks_on_movers, report.ticks_blocked, report.escapes, report.moves & ~(1U << 31U));
    constexpr std::uint32_t all_moves = 0xFFU << 6U;  // from Mantle to AirJump
    const bool eventful = (report.moves & all_moves) == all_moves && report.sounds > 1000 &&
                          report.landings > 100 && report.ticks_on_movers > 1000 &&
                          report.ticks_blocked > 1000;
#ifdef __FAST_MATH__
    // The bits differ, so only the behaviour is checked, and that the build says so.
    const bool is_golden = !surefoot::is_deterministic_build();
#else
    const bool is_golden = report.hash == golden_hash && surefoot::is_deterministic_build();
#endif
#ifdef SUREFOOT_TEST_TRAPS
    if (std::fetestexcept(FE_OVERFLOW | FE_INVALID | FE_DIVBYZERO) != 0) {
        std::puts("an overflow, an invalid operation or a division by zero was raised");
        return 1;
    }
#endif
    if (!threads_agree || !is_golden) {
        std::puts(threads_agree ? "that is not the golden hash" : "two threads give another hash");
    }
    return eventful && report.escapes + report.lost_snapshots == 0 && threads_agree && is_golden
               ? 0
               : 1;
}
