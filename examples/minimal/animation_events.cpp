// Steps from the markers in an animation: Surefoot detects nothing, and only finds the ground.

#include <surefoot/surefoot.hpp>

#include <cstdio>

using namespace surefoot;

/// Stands in for the engine's animator, playing a stride of 48 frames with two markers.
struct MyAnimator {
    struct Marker {
        int frame;
        std::size_t foot;
    };
    static constexpr std::array<Marker, 2> markers{{{12, 0}, {36, 1}}};
    int frame = 0;

    template <class Handler>
    void advance(Handler on_marker) {
        frame = (frame + 1) % 48;
        for (const Marker& marker : markers) {
            if (marker.frame == frame) {
                on_marker(marker.foot);
            }
        }
    }

    /// In model space. Each foot is furthest forward at its marker.
    [[nodiscard]] glm::vec3 joint_position(JointId joint) const {
        const float side = joint == JointId{0} ? 1.0F : -1.0F;
        const float swing = std::sin(glm::radians(7.5F * static_cast<float>(frame)));
        return {0.1F * side, 0.03F, 0.3F * side * swing};
    }
};

int main() {
    MeshWorld world;
    world.add(box_between({-5, -1, -5}, {5, 0, 20}));

    Character character({.locomotion = {.max_speed = 1.5F},
                         .feet = {.mode = FootMode::none,
                                  .feet = {{.joint = JointId{0}},
                                           {.joint = JointId{1}, .group = 1, .mirrored = true}}}});
    MyAnimator animator;

    constexpr float dt = 1.0F / 60.0F;
    int steps = 0;
    bool under_their_feet = true;
    for (int tick = 0; tick < 4 * 48; ++tick) {
        CharacterEvents events;
        character.tick({.move = {0, 0, 1}}, world, dt, events);
        character.update_feet(animator, world, dt, events);  // still needed, for landings
        animator.advance(
            [&](std::size_t foot) { character.foot_step(animator, world, foot, events); });

        for (const Footstep& step : events.footsteps) {
            const glm::dvec3 offset = step.impact.hit.point - character.position();
            std::printf("frame %2d: foot %d, %.2f m ahead\n", animator.frame, step.foot, offset.z);
            under_their_feet &= step.foot == steps++ % 2 && std::abs(offset.z - 0.3) < 0.01;
        }
    }
    return steps == 8 && under_their_feet ? 0 : 1;
}
