// Footsteps alone, for a game that has its own controller and its own raycast.

#include <surefoot/feet/foot_effects.hpp>

#include <cstdio>

using namespace surefoot;

constexpr SurfaceId grass{"grass"};
constexpr SurfaceId gravel{"gravel"};

/// The whole adapter. This engine is a plane at height 0, with gravel from x = 3 on.
struct MyEngine {
    [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const Filter& filter) const {
        const float distance = static_cast<float>(ray.origin.y) / -ray.direction.y;
        const glm::dvec3 point = ray.origin + glm::dvec3(ray.direction * distance);
        const Collider ground{.surface = point.x < 3.0 ? grass : gravel};
        if (!(distance >= 0.0F && distance <= ray.length) || !filter.accepts(ground)) {
            return std::nullopt;
        }
        return Hit{.distance = distance, .point = point, .normal = {0, 1, 0}, .collider = ground};
    }
};

/// Stands in for the animator: two toes in model space, which lift in turn once a second.
struct MyPose {
    float time = 0.0F;

    [[nodiscard]] glm::vec3 joint_position(JointId joint) const {
        const float side = joint == JointId{0} ? 1.0F : -1.0F;
        const float angle = glm::radians(360.0F) * time;
        return {0.1F * side, 0.02F + std::fmax(0.0F, 0.12F * side * std::sin(angle)),
                -0.3F * side * std::cos(angle)};
    }
};

int main() {
    const FeetSettings settings{
        .mode = FootMode::body_step,
        .feet = {{.joint = JointId{0}}, {.joint = JointId{1}, .group = 1, .mirrored = true}}};
    FeetState<2> state;
    Body body{.forward = {1, 0, 0}, .velocity = {1.2F, 0, 0}, .moving = true};
    MyPose pose;

    constexpr float dt = 1.0F / 60.0F;
    int on_grass = 0;
    int on_gravel = 0;
    for (int frame = 0; frame < 300; ++frame) {
        body.position += glm::dvec3(body.velocity * dt);  // your controller
        pose.time += dt;                                  // your animator

        FootEvents events;
        update_feet(settings, state, {.body = body}, pose, MyEngine{}, dt, events);
        for (const Footstep& step : events.footsteps) {
            const bool is_grass = step.impact.hit.collider.surface == grass;
            ++(is_grass ? on_grass : on_gravel);
            std::printf("%.2f s: %s foot on %s\n", pose.time, step.foot == 0 ? "left" : "right",
                        is_grass ? "grass" : "gravel");
        }
    }
    // Two steps a second, for 2.5 s on each surface.
    return std::abs(on_grass - 5) <= 1 && std::abs(on_gravel - 5) <= 1 ? 0 : 1;
}
