#pragma once

#include <cstdint>

namespace surefoot::detail {

/// SplitMix64's finaliser: every bit of the input reaches every bit of the output.
constexpr std::uint64_t mix_bits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31U);
}

constexpr std::uint64_t hash_combine(std::uint64_t seed, std::uint64_t value) {
    return mix_bits(mix_bits(seed + 0x9E3779B97F4A7C15U) ^ value);
}

/// Numbers that depend on the seed alone. The standard distributions differ between platforms.
class Random {
public:
    constexpr explicit Random(std::uint64_t seed) : state_(seed) {}

    constexpr std::uint64_t bits() { return mix_bits(state_ += 0x9E3779B97F4A7C15U); }

    /// Returns a number from 0 up to, but never, 1.
    constexpr float unit() { return static_cast<float>(bits() >> 40U) / 16777216.0F; }

    constexpr float between(float low, float high) { return low + (high - low) * unit(); }

    constexpr std::uint32_t below(std::uint32_t count) {
        return static_cast<std::uint32_t>(((bits() >> 32U) * count) >> 32U);
    }

private:
    std::uint64_t state_;
};

}  // namespace surefoot::detail
