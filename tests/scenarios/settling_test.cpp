// Steady input gives steady motion or rest, never shaking or hopping.

#include "soak/track.hpp"
#include "stage.hpp"

namespace surefoot::test {

TEST_CASE("steady input settles in any crease, pit or corner of a few faces") {
    const auto seed = GENERATE(range(0U, 300U));
    CAPTURE(seed);
    detail::Random random(seed);
    // A fan of faces around the origin, some walkable, some steep and some falling away.
    MeshShape fan{.vertices = {glm::vec3(0)}};
    const std::uint32_t faces = 3 + random.below(4);
    for (std::uint32_t i = 0; i < faces; ++i) {
        const double degrees = (i + static_cast<double>(random.between(0, 0.4F))) * 360 / faces;
        fan.vertices.push_back((heading(degrees) + glm::vec3(0, random.between(-0.3F, 1.6F), 0)) *
                               6.0F);
        fan.triangles.push_back({0, 1 + (i + 1) % faces, 1 + i});
    }
    Scene scene({.cached = true});
    scene.add({.shape = fan});
    CharacterSettings settings;
    settings.abilities.get<StopMovement>().options.enabled = seed % 2 == 0;
    Character character(settings, {.position = {0, 1.5, 0}});
    walk::Track track;
    walk::Pad pad;
    for (int tick = 0; tick < 360; ++tick) {
        if (tick % 60 == 59) {
            const float strength = random.between(0.1F, 1);
            pad.stick = heading(random.between(0, 360)) * strength;
        }
        CharacterEvents events;
        character.tick({.move = pad.stick}, scene.level().world(), scene.dt, events);
        track.add({character.position(), character.grounded(), pad});
        CAPTURE(tick);
        REQUIRE_FALSE(track.shakes());
        REQUIRE_FALSE(track.hops());
    }
}

TEST_CASE("a low edge beside a ledge is no step up to that ledge") {
    ON_EVERY_VENUE(Stage, stage);
    const float side = GENERATE(0.2F, 0.25F, 0.28F);
    stage.add({flat_floor(), block_at(0.3, 0.5)});
    stage.add({.shape = MeshShape{{{-0.2F, 0.25F, -side}, {-0.7F, 0.25F, -side}, {-0.7F, 0, -side}},
                                  {{0, 1, 2}}}});
    CHECK(stage.walk(1, heading(-16) * 0.35F).highest < 0.3);
}

}  // namespace surefoot::test
