// The native half of the package's tests. It plays the script of test/scripted-run.js, and prints
// its hash and its snapshot. Given a file, it loads that as settings and prints the top speed.

#include <surefoot/io/settings_json.hpp>
#include <surefoot/net.hpp>
#include <surefoot/physics/mesh_world.hpp>
#include <surefoot/traversal.hpp>

#include <cinttypes>
#include <cstdio>

namespace {

using namespace surefoot;

std::uint32_t seed = 1;

/// From -1 to 1, in steps that a float holds exactly.
float next() {
    seed = seed * 1664525U + 1013904223U;
    return static_cast<float>(seed >> 24U) / 128.0F - 1.0F;
}

void build(MeshWorld& world) {
    MeshShape ground;
    for (std::uint32_t i = 0; i < 41 * 41; ++i) {
        const std::uint32_t row = i / 41;
        ground.vertices.emplace_back(static_cast<float>(i % 41) - 20, next() / 4,
                                     static_cast<float>(row) - 20);
        if (i % 41 < 40 && row < 40) {
            ground.triangles.insert(ground.triangles.end(),
                                    {{i, i + 41, i + 1}, {i + 1, i + 41, i + 42}});
        }
    }
    world.add({.shape = ground});
    for (int i = 0; i < 60; ++i) {
        const glm::vec3 half{1, 1 + next() * 0.75F, 1};
        world.add(
            {.shape = BoxShape{half}, .transform = {glm::dvec3{next() * 16, 0, next() * 16}}});
    }
}

template <class Abilities>
void play() {
    constexpr float dt = 1.0F / 64;
    seed = 1;
    MeshWorld world;
    build(world);
    const BodyId slab = world.add({.shape = BoxShape{{3, 0.5F, 3}}, .kind = BodyKind::kinematic});
    BasicCharacter<Abilities> character({}, {.position = {0, 3, 0}, .key = CharacterKey{1}});
    CharacterInput input;
    std::uint64_t hash = 0;
    for (int tick = 0; tick < 4000; ++tick) {
        world.move(slab, {{std::abs(tick % 512 - 256) / 64.0, 0, 0}}, dt);
        if (tick % 32 == 0) {
            const glm::vec3 home = glm::vec3(character.position()) / 16.0F;
            input.move = glm::vec3{next() - home.x, 0, next() - home.z};
            input.buttons = {next() > 0.25F, next() > 0.75F, next() > 0, 0, next() > 0.75F};
        }
        CharacterEvents events;
        character.tick(input, world, dt, events);
        hash = hash * 31 + hash_state(character.state);
    }
    std::vector<unsigned char> packet(max_snapshot_bytes);
    packet.resize(pack_snapshot(character, packet));
    std::printf("%" PRIu64, hash);
    for (const unsigned char byte : packet) {
        std::printf(" %d", byte);
    }
    std::printf("\n");
}

}  // namespace

int main(int count, char** arguments) {
    if (count > 1) {
        Names names;
        const auto settings = load_settings<ActionCharacterSettings>(arguments[1], names);
        std::printf("%s%g\n", to_string(settings.problems()).c_str(),
                    settings ? double{settings->locomotion.max_speed} : 0.0);
        return settings ? 0 : 1;
    }
    play<StandardAbilities<>>();
    play<ActionAbilities<>>();
}
