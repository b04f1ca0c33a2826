// The triangle kernels against a slow search in doubles, on seeded triangles, slivers included.

#include "support/catch.hpp"

#include <surefoot/physics/mesh_world.hpp>

namespace surefoot::test {

using Corners = std::array<glm::dvec3, 3>;

/// The least of a convex function between 0 and 1.
template <class Function>
double least_of_convex(Function value) {
    double low = 0;
    double high = 1;
    for (int i = 0; i < 45; ++i) {
        const double third = (high - low) / 3;
        value(low + third) < value(high - third) ? high -= third : low += third;
    }
    return value(low);
}

double distance_to_triangle(const glm::dvec3& point, const Corners& corners) {
    const glm::dvec3 normal = glm::cross(corners[1] - corners[0], corners[2] - corners[0]);
    double least = 1e30;
    bool inside = glm::length(normal) > 1e-12;
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::dvec3 edge = corners[(i + 1) % 3] - corners[i];
        const double share = std::clamp(
            glm::dot(point - corners[i], edge) / std::max(glm::dot(edge, edge), 1e-30), 0.0, 1.0);
        least = std::min(least, glm::distance(point, corners[i] + edge * share));
        inside = inside && glm::dot(glm::cross(edge, point - corners[i]), normal) >= 0;
    }
    return inside ? std::abs(glm::dot(point - corners[0], glm::normalize(normal))) : least;
}

struct RandomQuery {
    explicit RandomQuery(std::uint64_t seed) {
        detail::Random random(detail::mix_bits(seed));
        const auto point = [&](float reach) {
            return glm::vec3{random.between(-reach, reach), random.between(-reach, reach),
                             random.between(-reach, reach)};
        };
        MeshShape mesh{{point(1.5F), point(1.5F), point(1.5F)}, {{0, 1, 2}}};
        if (seed % 4 == 0) {  // a sliver, a line or a point
            mesh.vertices[1] = seed % 3 == 0 ? mesh.vertices[0] : mesh.vertices[1];
            mesh.vertices[2] =
                (mesh.vertices[0] + mesh.vertices[1]) / 2.0F + point(seed % 8 == 0 ? 0.0F : 1e-3F);
        }
        corners = {mesh.vertices[0], mesh.vertices[1], mesh.vertices[2]};
        world.add({mesh});
        sweep.capsule = {point(2), glm::normalize(point(1)),
                         seed % 5 == 0 ? 0.0F : random.between(0, 1.5F),
                         random.between(0.05F, 0.6F)};
        sweep.direction = seed % 7 == 0 ? -sweep.capsule.axis
                                        : glm::normalize(point(1) - glm::vec3(sweep.capsule.base));
        sweep.length = 3;
    }

    [[nodiscard]] double gap_after(double travel) const {
        const Capsule& capsule = sweep.capsule;
        const glm::dvec3 base = capsule.base + glm::dvec3(sweep.direction) * travel;
        return least_of_convex([&](double share) {
                   return distance_to_triangle(
                       base + glm::dvec3(capsule.axis * capsule.length) * share, corners);
               }) -
               capsule.radius;
    }

    Corners corners{};
    MeshWorld world;
    Sweep sweep;
};

TEST_CASE("overlaps give the true gap, point and normal") {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 3000; ++seed) {
        CAPTURE(seed);
        const RandomQuery query(seed);
        const double gap = query.gap_after(0);
        std::optional<Hit> hit;
        query.world.overlap(query.sweep.capsule, 0.5F, {.closest_only = seed % 2 == 0},
                            [&](const Hit& each) { hit = each; });
        REQUIRE((hit ? gap < 0.5002 : gap > 0.4998));
        if (hit && gap > 1e-3 - query.sweep.capsule.radius) {
            ++found;
            REQUIRE(hit->distance == within(2e-4, gap));
            REQUIRE(distance_to_triangle(hit->point, query.corners) < 2e-4);
            const glm::dvec3 on_axis =
                hit->point + glm::dvec3(hit->normal) * (gap + query.sweep.capsule.radius);
            const glm::dvec3 top =
                query.sweep.capsule.base +
                glm::dvec3(query.sweep.capsule.axis * query.sweep.capsule.length);
            REQUIRE(distance_to_triangle(on_axis, {query.sweep.capsule.base, top, top}) < 1e-3);
        }
    }
    CHECK(found > 300);
}

TEST_CASE("sweeps stop at the first touch, and miss only what is never touched") {
    int found = 0;
    for (std::uint64_t seed = 0; seed < 2000; ++seed) {
        CAPTURE(seed);
        const RandomQuery query(seed);
        const std::optional<Hit> hit = query.world.sweep(query.sweep);
        if (hit && hit->began_in_overlap) {
            REQUIRE(query.gap_after(0) < 1e-4);
            continue;
        }
        const double travel = hit ? hit->distance : query.sweep.length;
        REQUIRE(least_of_convex([&](double share) { return query.gap_after(share * travel); }) >
                -3e-4);
        if (hit) {
            ++found;
            REQUIRE(query.gap_after(travel) < 3e-4);
        }
    }
    CHECK(found > 300);
}

TEST_CASE("rays hit triangles where they cross them") {
    int found = 0;
    for (std::uint64_t seed = 1; seed < 6000; seed += 2) {
        CAPTURE(seed);
        const RandomQuery query(seed);
        const Ray ray{query.sweep.capsule.base, query.sweep.direction, 3};
        const auto& [a, b, c] = query.corners;
        const glm::dvec3 normal = glm::cross(b - a, c - a);
        const double travel =
            glm::dot(a - ray.origin, normal) / glm::dot(glm::dvec3(ray.direction), normal);
        const double off =
            distance_to_triangle(ray.origin + glm::dvec3(ray.direction) * travel, query.corners);
        const std::optional<Hit> hit = query.world.cast_ray(ray);
        REQUIRE((hit ? off < 1e-3 : off > 1e-9 || travel < 0 || travel > 3));
        if (hit) {
            ++found;
            REQUIRE(hit->distance == within(1e-3, travel));
        }
    }
    CHECK(found > 200);
}

}  // namespace surefoot::test
