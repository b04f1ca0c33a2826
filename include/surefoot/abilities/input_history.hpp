#pragma once

#include <surefoot/core/math.hpp>

#include <array>
#include <cstdint>
#include <cstring>

namespace surefoot {

/// The last few samples of the stick, taken at a fixed rate whatever the tick rate is.
struct InputHistory {
    /// How many samples are kept.
    static constexpr std::uint8_t capacity = 8;
    /// The seconds between two samples.
    static constexpr float sample_interval = 0.02F;

    /// Newest first, in steps of 1/64 up to a length of about 2.
    std::array<std::array<std::int8_t, 3>, capacity> samples{};
    /// How many have been taken, up to `capacity`.
    std::uint8_t size = 0;
    /// Seconds since the newest was taken.
    float since_sample = 0.0F;

    /// Notes that `move` is held for the next `dt` seconds.
    void record(const glm::vec3& move, float dt) {
        constexpr float time_slack = 1e-6F;  // s, for a tick of exactly one interval
        since_sample = detail::smaller(since_sample + dt, capacity * sample_interval);
        for (; since_sample >= sample_interval - time_slack; since_sample -= sample_interval) {
            const auto before = samples;
            std::memcpy(&samples[1], before.data(), sizeof samples - sizeof samples[0]);
            const glm::vec3 steps = detail::clamp_length(move * steps_per_unit, max_steps);
            const auto step = [](float x) {
                return static_cast<std::int8_t>(x + std::copysign(0.5F, x));
            };
            samples[0] = {step(steps.x), step(steps.y), step(steps.z)};
            size = detail::smaller(static_cast<std::uint8_t>(size + 1), capacity);
        }
    }

    /// False for one that no tick could have made.
    [[nodiscard]] bool is_valid() const {
        return size <= capacity && std::abs(since_sample) <= capacity * sample_interval;
    }

    /// 0 is the newest. Zero past `size`.
    [[nodiscard]] glm::vec3 sample(std::size_t age) const {
        return glm::vec3(samples[age][0], samples[age][1], samples[age][2]) / steps_per_unit;
    }

    /// Whether the newest `count` samples are all shorter than `length`.
    [[nodiscard]] bool is_below(float length, std::size_t count) const {
        const float steps = length * steps_per_unit;
        for (std::size_t age = 0; age < count; ++age) {
            if (static_cast<float>(steps_squared(age)) >= steps * steps) {
                return false;
            }
        }
        return true;
    }

    /// The length of the longest sample from age `from` up to, but not, age `to`.
    [[nodiscard]] float strongest(std::size_t from, std::size_t to) const {
        int squared = 0;
        for (std::size_t age = from; age < to; ++age) {
            squared = detail::larger(squared, steps_squared(age));
        }
        return std::sqrt(static_cast<float>(squared)) / steps_per_unit;
    }

private:
    [[nodiscard]] int steps_squared(std::size_t age) const {
        const auto& [x, y, z] = samples[age];
        return x * x + y * y + z * z;
    }

    static constexpr float steps_per_unit = 64.0F;
    /// The most that a byte holds.
    static constexpr float max_steps = 127.0F;
};

}  // namespace surefoot
