#pragma once

#include <surefoot/physics/policy.hpp>

namespace surefoot::test {

/// A whole physics policy in a few lines: the floor y = 0, and a wall x = `wall_x`, both endless.
/// It fills in only the distance, point, normal and body of a hit.
struct FlatWorld {
    double wall_x = 1e9;

    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const {
        return sweep({{ray.origin, {0, 1, 0}, 0, 0}, ray.direction, ray.length}, filter);
    }

    [[nodiscard]] std::optional<Hit> sweep(const Sweep& sweep, const Filter& filter) const {
        std::optional<Hit> first;
        overlap(sweep.capsule, sweep.length, filter, [&](Hit hit) {
            const float closing = -glm::dot(hit.normal, sweep.direction);
            hit.began_in_overlap = hit.distance < 0;
            const float travel =
                hit.began_in_overlap ? 0 : (closing > 0 ? hit.distance / closing : 1e9F);
            hit.point += glm::dvec3((sweep.direction + hit.normal * closing) * travel);
            hit.distance = travel;
            first = travel <= (first ? first->distance : sweep.length) ? hit : first;
        });
        return first;
    }

    void overlap(const Capsule& capsule, float margin, const Filter& /*filter*/,
                 HitVisitor visit) const {
        const glm::dvec3& at = capsule.base;
        for (const Hit& hit : {Hit{static_cast<float>(at.y) - capsule.radius,
                                   {at.x, 0, at.z},
                                   {0, 1, 0},
                                   {},
                                   false,
                                   {BodyId{0}}},
                               Hit{static_cast<float>(wall_x - at.x) - capsule.radius,
                                   {wall_x, at.y, at.z},
                                   {-1, 0, 0},
                                   {},
                                   false,
                                   {BodyId{1}}}}) {
            if (hit.distance <= margin) {
                visit(hit);
            }
        }
    }
};

}  // namespace surefoot::test
