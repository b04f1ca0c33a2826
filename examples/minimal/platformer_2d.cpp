// A 2D platformer: the character is locked to a plane, slides on ice and wades through foliage.

#include <surefoot/surefoot.hpp>

#include <cstdio>

using namespace surefoot;

constexpr SurfaceId earth{"earth"};
constexpr SurfaceId ice{"ice"};
constexpr SurfaceId foliage{"foliage"};

struct Run {
    /// In m/s, when the stick is let go.
    float top_speed = 0.0F;
    /// Metres travelled after that.
    double slide = 0.0;
    bool stayed_in_plane = false;
};

/// Runs right for 3 s, over a pit, and then lets go of the stick.
Run run_on(SurfaceId surface) {
    MeshWorld world;
    world.add(box_between({-2, -1, -1}, {3, 0, 1}, earth));
    world.add(box_between({5, -1, -1}, {60, 0, 1}, surface));

    Character hero({.motor = {.locked_axis = {0, 0, 1}},
                    .locomotion = {.max_speed = 6.0F,
                                   .gravity = 25.0F,
                                   .ground_modifiers = {{.surface = ice, .acceleration = 0.1F},
                                                        {.surface = foliage, .speed = 0.5F}}},
                    .feet = {.mode = FootMode::fixed_interval}},
                   {.forward = {1, 0, 0}});

    constexpr float dt = 1.0F / 60.0F;
    const auto play = [&](const glm::vec3& stick) {
        for (int tick = 0; tick < 180; ++tick) {
            const bool at_pit = hero.position().x > 2.6 && hero.position().x < 5.0;
            CharacterEvents events;
            hero.tick({.move = stick, .buttons = {.jump = at_pit}}, world, dt, events);
        }
    };
    play({1.0F, 0.0F, 0.3F});  // the sideways part is ignored
    const float top_speed = hero.parameters().speed;
    const double let_go_at = hero.position().x;
    play({0.0F, 0.0F, 0.0F});
    return {top_speed, hero.position().x - let_go_at, std::abs(hero.position().z) < 1e-4};
}

int main() {
    const Names names{"earth", "ice", "foliage"};
    std::vector<Run> runs;
    for (const SurfaceId surface : {earth, ice, foliage}) {
        const Run& run = runs.emplace_back(run_on(surface));
        std::printf("%-8s %.1f m/s, then slides %.2f m\n", names[surface].c_str(), run.top_speed,
                    run.slide);
    }
    // A tenth of the braking makes about ten times the slide.
    const bool slid = runs[1].slide > 8.0 * runs[0].slide && runs[0].slide > 0.1;
    const bool waded = std::abs(runs[2].top_speed - 3.0F) < 0.2F;
    return slid && waded && runs[0].stayed_in_plane ? 0 : 1;
}
