#pragma once
// Real gait as the paths of two toes, to be played in a game.

#include <surefoot/core/math.hpp>
#include <surefoot/steps/steps.hpp>

#include <string>
#include <vector>

namespace surefoot::test {

/// On the spot, facing +Z, on a floor at y = 0, for a body 1.8 m tall.
struct Cycle {
    static constexpr double rate = 240.0;

    ClipSteps steps{};
    /// What it was made for, in m/s.
    float speed = 0.0F;
    std::array<std::vector<glm::vec3>, 2> toes{};

    [[nodiscard]] glm::vec3 toe(std::size_t foot, double time) const {
        const double frame =
            detail::clamped(time * rate, 0.0, static_cast<double>(toes[foot].size() - 2));
        const auto whole = static_cast<std::size_t>(frame);
        return glm::mix(toes[foot][whole], toes[foot][whole + 1],
                        static_cast<float>(frame - std::floor(frame)));
    }
};

/// From a file of the real data. An empty name gives the first clip.
Cycle cycle_of(const std::string& file, const std::string& clip = "");

}  // namespace surefoot::test
