#pragma once

#include <surefoot/core/fields.hpp>
#include <surefoot/core/fixed_vector.hpp>

namespace surefoot {

/// Points (x, y) in rising order of x, joined by straight lines and level beyond both ends.
using Curve = FixedVector<glm::vec2, 8>;

/// An empty curve is 1 everywhere.
inline float evaluate(const Curve& curve, float x) {
    for (std::size_t i = 0; i < curve.size(); ++i) {
        const glm::vec2& next = curve[i];
        if (x < next.x) {
            const glm::vec2& last = curve[i == 0 ? 0 : i - 1];
            return i == 0 ? next.y : last.y + (next.y - last.y) * (x - last.x) / (next.x - last.x);
        }
    }
    return curve.empty() ? 1.0F : curve.back().y;
}

namespace detail {

inline void review_fraction_curve(Review& report, std::string_view field, const Curve& curve) {
    for (std::size_t i = 0; i < curve.size(); ++i) {
        const std::string point = std::string(field) + "/" + std::to_string(i);
        if (i > 0 && curve[i].x < curve[i - 1].x) {
            report.error(point, "points must be in rising order of x");
        }
        if (curve[i].y < 0.0F || curve[i].y > 1.0F) {
            report.error(point, "y is a fraction, from 0 to 1");
        }
    }
}

}  // namespace detail
}  // namespace surefoot
