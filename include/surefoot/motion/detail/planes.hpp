#pragma once
// Finds the move that is closest to a wanted one and crosses none of a few planes. No queries.

#include <surefoot/core/fixed_vector.hpp>
#include <surefoot/core/math.hpp>

#include <optional>

namespace surefoot::detail {

/// Allows the moves with dot(normal, move) >= offset. A positive offset pushes.
struct Plane {
    glm::vec3 normal{0.0F};
    float offset = 0.0F;
};

using Planes = FixedVector<Plane, 12>;

struct Solution {
    glm::vec3 move{0.0F};
    /// One bit for each plane that the move rests on.
    unsigned resting_on = 0;
};

/// Tries the wanted move itself, then every face, crease and corner. Nothing if there is no room.
/// A move may cross a plane by `slack_share` of the wanted one, which lets a character along a
/// groove whose sides are a hair off parallel.
inline std::optional<Solution> closest_allowed(const glm::vec3& wanted, const Planes& planes,
                                               float slack_share = 0.004F) {
    const float slack = 1e-6F + slack_share * std::sqrt(length_squared(wanted));
    std::optional<Solution> best;
    float best_error = infinity;
    const auto consider = [&](const glm::vec3& move, unsigned resting_on, float allowance) {
        const float error = length_squared(move - wanted);
        bool allowed = error < best_error;
        for (const Plane& plane : planes) {
            allowed = allowed && glm::dot(plane.normal, move) >= plane.offset - allowance;
        }
        if (allowed) {
            best = Solution{move, resting_on};
            best_error = error;
        }
    };
    const auto lack = [&](std::size_t i) {
        return planes[i].offset - glm::dot(planes[i].normal, wanted);
    };
    consider(wanted, 0, 0.0F);
    for (std::size_t i = 0; i < planes.size() && best_error > 0.0F; ++i) {
        if (lack(i) > 0.0F) {
            consider(wanted + planes[i].normal * lack(i), 1U << i, slack);
        }
    }
    if (best) {
        return best;
    }
    for (std::size_t i = 0; i < planes.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const glm::vec3& a = planes[i].normal;
            const glm::vec3& b = planes[j].normal;
            const glm::vec3 crease = glm::cross(a, b);
            const float spread = length_squared(crease);
            if (spread < 1e-6F) {
                continue;
            }
            const glm::vec3 on_crease =
                wanted +
                (glm::cross(b, crease) * lack(i) + glm::cross(crease, a) * lack(j)) / spread;
            consider(on_crease, 1U << i | 1U << j, slack);
            for (std::size_t k = 0; k < j; ++k) {
                const float along = glm::dot(planes[k].normal, crease);
                if (along * along > 1e-6F * spread) {
                    const float rest = planes[k].offset - glm::dot(planes[k].normal, on_crease);
                    consider(on_crease + crease * (rest / along), 1U << i | 1U << j | 1U << k,
                             slack);
                }
            }
        }
    }
    return best;
}

inline Planes without_pushes(Planes planes) {
    for (Plane& plane : planes) {
        plane.offset = smaller(plane.offset, 0.0F);
    }
    return planes;
}

/// As `closest_allowed`, but planes stop pushing where they would push further than `most_push`.
inline Solution solve(const glm::vec3& wanted, const Planes& planes, float most_push) {
    std::optional<Solution> solution = closest_allowed(wanted, planes);
    const float longest = std::sqrt(length_squared(wanted)) + most_push;
    if (!solution || length_squared(solution->move) > longest * longest) {
        solution = closest_allowed(wanted, without_pushes(planes));
    }
    return solution.value_or(Solution{glm::vec3(0.0F), (1U << planes.size()) - 1U});
}

}  // namespace surefoot::detail
