#pragma once
// Finds the move that is closest to a wanted one and crosses none of a few planes. No queries.

#include <surefoot/core/fixed_vector.hpp>
#include <surefoot/core/math.hpp>

#include <optional>

namespace surefoot::detail {

/// Allows the moves with dot(normal, move) >= offset. A positive offset pushes the mover out.
struct Plane {
    glm::vec3 normal{0.0F};
    float offset = 0.0F;
};

using Planes = FixedVector<Plane, 12>;

struct PlaneSolution {
    glm::vec3 move{0.0F};
    /// One bit for each plane that the move ends on.
    unsigned active = 0;
};

/// No move at all, with every plane to blame.
inline PlaneSolution blocked_by_all(const Planes& planes) {
    return {glm::vec3(0.0F), (1U << planes.size()) - 1U};
}

/// A move may cross a plane by this fraction of its length, which lets a character along a groove
/// whose sides are not quite parallel.
inline constexpr float default_plane_slack = 0.004F;

/// Tries the wanted move itself, then its projection on every plane, crease and corner. Nothing if
/// the planes leave no room.
inline std::optional<PlaneSolution> closest_allowed(const glm::vec3& wanted, const Planes& planes,
                                                    float relative_slack = default_plane_slack) {
    constexpr float rounding_slack = 1e-6F;  // m
    // Planes closer to parallel than this squared sine, 0.06 degrees, have no usable crease.
    constexpr float min_sine_squared = 1e-6F;
    const float slack = rounding_slack + relative_slack * std::sqrt(length_squared(wanted));
    std::optional<PlaneSolution> best;
    float best_error = no_limit;
    const auto consider = [&](const glm::vec3& move, unsigned active, float allowance,
                              float weight = 1.0F) {
        const float error = length_squared(move - wanted) * weight;
        bool allowed = error < best_error;
        for (const Plane& plane : planes) {
            allowed &= glm::dot(plane.normal, move) >= plane.offset - allowance;
        }
        if (allowed) {
            best = PlaneSolution{move, active};
            best_error = error;
        }
    };
    const auto depth = [&](std::size_t i) {
        return planes[i].offset - glm::dot(planes[i].normal, wanted);
    };
    consider(wanted, 0, 0.0F);
    for (std::size_t i = 0; i < planes.size() && best_error > 0.0F; ++i) {
        if (depth(i) > 0.0F) {
            consider(wanted + planes[i].normal * depth(i), 1U << i, slack);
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
            const float sine_squared = length_squared(crease);
            if (sine_squared < min_sine_squared) {
                continue;
            }
            const glm::vec3 on_crease =
                wanted + (glm::cross(b, crease) * depth(i) + glm::cross(crease, a) * depth(j)) /
                             sine_squared;
            // Where three walls meet, each pair gives the same move. Weighting the error makes the
            // pair that both push back the active one, whatever the rounding.
            constexpr float second_choice = 1.001F;
            const float cosine = glm::dot(a, b);
            const bool both_push = depth(i) >= cosine * depth(j) && depth(j) >= cosine * depth(i);
            consider(on_crease, 1U << i | 1U << j, slack, both_push ? 1.0F : second_choice);
            for (std::size_t k = 0; k < j; ++k) {
                const float along = glm::dot(planes[k].normal, crease);
                if (along * along > min_sine_squared * sine_squared) {
                    const float left = planes[k].offset - glm::dot(planes[k].normal, on_crease);
                    consider(on_crease + crease * (left / along), 1U << i | 1U << j | 1U << k,
                             slack);
                }
            }
        }
    }
    return best;
}

/// The same planes, moved back so that they block but never push.
inline Planes without_pushes(Planes planes) {
    for (Plane& plane : planes) {
        plane.offset = smaller(plane.offset, 0.0F);
    }
    return planes;
}

/// As `closest_allowed`, but the planes only block if they would push further than `max_push`.
inline PlaneSolution solve_planes(const glm::vec3& wanted, const Planes& planes, float max_push) {
    std::optional<PlaneSolution> solution = closest_allowed(wanted, planes);
    const float longest = std::sqrt(length_squared(wanted)) + max_push;
    if (!solution || length_squared(solution->move) > longest * longest) {
        solution = closest_allowed(wanted, without_pushes(planes));
    }
    return solution.value_or(blocked_by_all(planes));
}

}  // namespace surefoot::detail
