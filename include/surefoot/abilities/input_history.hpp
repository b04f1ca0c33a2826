#pragma once

#include <surefoot/core/math.hpp>

#include <array>
#include <cstdint>
#include <cstring>

namespace surefoot {

/// The last few samples of the stick, taken at a fixed rate whatever the tick rate is.
struct InputHistory {
    static constexpr std::uint8_t capacity = 8;
    /// In seconds.
    static constexpr float sample_interval = 0.02F;

    /// Newest first, in steps of 1/64 up to a length of about 2.
    std::array<std::array<std::int8_t, 3>, capacity> samples{};
    std::uint8_t size = 0;
    float since_sample = 0.0F;

    /// Notes that `move` is held for the next `dt` seconds.
    void record(const glm::vec3& move, float dt) {
        since_sample = detail::smaller(since_sample + dt, capacity * sample_interval);
        for (; since_sample >= sample_interval - 1e-6F; since_sample -= sample_interval) {
            const auto before = samples;
            std::memcpy(&samples[1], before.data(), sizeof samples - sizeof samples[0]);
            const glm::vec3 steps = detail::clamp_length(move * 64.0F, 127.0F);
            const auto step = [](float x) {
                return static_cast<std::int8_t>(x + std::copysign(0.5F, x));
            };
            samples[0] = {step(steps.x), step(steps.y), step(steps.z)};
            size = detail::smaller(static_cast<std::uint8_t>(size + 1), capacity);
        }
    }

    /// 0 is the newest. Zero past `size`.
    [[nodiscard]] glm::vec3 sample(std::size_t age) const {
        return glm::vec3(samples[age][0], samples[age][1], samples[age][2]) / 64.0F;
    }

    /// Whether the newest `count` samples are all shorter than `length`.
    [[nodiscard]] bool is_below(float length, std::size_t count) const {
        for (std::size_t age = 0; age < count; ++age) {
            if (detail::length_squared(sample(age)) >= length * length) {
                return false;
            }
        }
        return true;
    }

    /// The length of the longest sample from age `from` up to, but not, age `to`.
    [[nodiscard]] float strongest(std::size_t from, std::size_t to) const {
        float squared = 0.0F;
        for (std::size_t age = from; age < to; ++age) {
            squared = detail::larger(squared, detail::length_squared(sample(age)));
        }
        return std::sqrt(squared);
    }
};

}  // namespace surefoot
