// A trotting dog: four feet in two groups, so that diagonal pairs step together.

#include <surefoot/surefoot.hpp>

#include <cstdio>

using namespace surefoot;

constexpr std::array<const char*, 4> paw_names{"front left", "front right", "hind left",
                                               "hind right"};

/// The timer needs only where the paws are, in model space.
struct DogPose {
    [[nodiscard]] static glm::vec3 joint_position(JointId joint) {
        const auto paw = static_cast<int>(joint);
        return {paw % 2 == 0 ? 0.12F : -0.12F, 0.03F, paw < 2 ? 0.35F : -0.35F};
    }
};

int main() {
    constexpr SurfaceId path{"path"};
    constexpr SurfaceId mud{"mud"};
    MeshWorld world;  // the dog runs along the edge of the path, with its left side in the mud
    world.add(box_between({-5, -1, -5}, {0, 0, 20}, path));
    world.add(box_between({0, -1, -5}, {5, 0, 20}, mud));

    Character dog({.motor = {.radius = 0.3F, .height = 0.7F, .max_step_height = 0.2F},
                   .locomotion = {.max_speed = 2.5F},
                   .feet = {.mode = FootMode::fixed_interval,
                            .feet = {{.joint = JointId{0}, .group = 0},
                                     {.joint = JointId{1}, .group = 1, .mirrored = true},
                                     {.joint = JointId{2}, .group = 1},
                                     {.joint = JointId{3}, .group = 0, .mirrored = true}},
                            .fixed_interval = 0.25F}});

    constexpr float dt = 1.0F / 60.0F;
    int beats = 0;
    bool trotted = true;
    for (int tick = 0; tick < 180; ++tick) {
        CharacterEvents events;
        dog.tick({.move = {0, 0, 1}}, world, dt, events);
        dog.update_feet(DogPose{}, world, dt, events);

        const auto& steps = events.footsteps;
        for (const Footstep& step : steps) {
            const bool in_mud = step.impact.hit.collider.surface == mud;
            std::printf("beat %2d: %s in %s\n", beats,
                        paw_names[static_cast<std::size_t>(step.foot)], in_mud ? "mud" : "dust");
            trotted &= in_mud == (step.foot % 2 == 0);
        }
        if (!steps.empty()) {
            ++beats;
            trotted &= steps.size() == 2 && steps[0].foot + steps[1].foot == 3;  // diagonal
        }
    }
    return trotted && beats >= 10 ? 0 : 1;
}
