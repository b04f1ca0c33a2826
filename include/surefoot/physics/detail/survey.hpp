#pragma once
// One quick look at the triangles around a walker, which on open ground spares it two sweeps.

#include <surefoot/physics/static_sink.hpp>

namespace surefoot::detail {

/// How the static triangles in a box lie. Left as it is, it promises nothing.
struct Survey {
    Bounds bounds{};
    /// The plane of the ground, from which heights are measured.
    glm::dvec3 point{0.0};
    glm::vec3 normal{0.0F};
    glm::vec3 up{0.0F};
    /// Of the highest corner, along the normal.
    float top = infinity;
    /// Of the steepest triangle's slope.
    float least_cosine = 0.0F;

    /// Whether a sweep stays within the box and above every triangle, and so hits none.
    [[nodiscard]] bool rules_out(const Sweep& sweep) const {
        if (top == infinity) {
            return false;
        }
        const Capsule& capsule = sweep.capsule;
        const float lowest = glm::dot(normal, offset_to(capsule.base, point)) - capsule.radius +
                             smaller(glm::dot(normal, capsule.axis) * capsule.length, 0.0F) +
                             smaller(glm::dot(normal, sweep.direction) * sweep.length, 0.0F);
        return top + 2.0F * bounds_slack < lowest && encloses(bounds, bounds_of(sweep));
    }
};

inline namespace SUREFOOT_ISA {

/// Fills in a survey's `top` and `least_cosine`. It is used as the queries on shapes are.
class SurveyQuery {
public:
    explicit SurveyQuery(Survey& survey) : survey_(survey) {}

    void begin_shape(const StaticShape& shape) {
        const float reach = shape.radius + bounds_slack / 2;
        low_ = offset_to(survey_.bounds.low, shape.origin) - reach;
        high_ = offset_to(survey_.bounds.high, shape.origin) + reach;
        point_ = offset_to(survey_.point, shape.origin);
        radius_ = shape.radius;
    }

    [[nodiscard]] bool reaches(const TriangleBlock& block) const {
        return block.touches(low_, high_);
    }

    void test(const TriangleBlock& block, bool /*stays*/) {
        const auto depth_of = [&](std::size_t corner, std::size_t first) {
            return dot3(all_lanes(point_) - load_rows(&block.corners[3 * corner], first),
                        all_lanes(survey_.normal));
        };
        for (std::size_t first = 0; block.holds(first); first += lane_count) {
            const Mask live = lanes_in_use(block, first) & lanes_in_box(block, first, low_, high_);
            const Lanes depth =
                lesser(lesser(depth_of(0, first), depth_of(1, first)), depth_of(2, first));
            const Lanes cosine =
                dot3(load_rows(block.normals.data(), first), all_lanes(survey_.up));
            least_depth_ =
                pick(live, lesser(depth - all_lanes(radius_), least_depth_), least_depth_);
            least_cosine_ = pick(live, lesser(magnitude(cosine), least_cosine_), least_cosine_);
        }
    }

    static void end_shape() {}

    void finish() {
        survey_.top = -least_lane(least_depth_);
        survey_.least_cosine = least_lane(least_cosine_);
    }

private:
    Lanes least_depth_ = all_lanes(infinity);
    Lanes least_cosine_ = all_lanes(1.0F);
    Survey& survey_;
    // In the shape's space.
    glm::vec3 low_{0.0F};
    glm::vec3 high_{0.0F};
    glm::vec3 point_{0.0F};
    float radius_ = 0.0F;
};

}  // namespace SUREFOOT_ISA
}  // namespace surefoot::detail
