#include "stage.hpp"

#include <surefoot/surfaces/decal_manager.hpp>

namespace surefoot::test {

TEST_CASE("a decal follows its body, and goes when the body goes") {
    Scene scene({});
    const BodyId table = scene.add({BoxShape{{2, 0.01F, 2}}, {}, BodyKind::kinematic});
    DecalManager decals;
    RecordingSink sink;
    const Handle<Decal> print =
        decals.add({{.transform = {{1, 0, 0}}}, {.body = table}}, scene.world(), sink);
    scene.move(table, {{5, 0, 0}, rotation_about({0, 1, 0}, 90)});
    decals.update(scene.dt, scene.world(), sink);
    REQUIRE(sink.decals.size() == 2);
    CHECK(glm::distance(sink.decals[1].decal.transform.position, {5, 0, -1}) < 1e-5);
    CHECK(glm::distance(to_world(sink.decals[1].decal.transform, {0, 0, 1}), {6, 0, -1}) < 1e-5);
    scene.level().remove(table);
    decals.update(scene.dt, scene.world(), sink);
    CHECK((sink.decals.back().change == Change::remove && sink.decals.back().handle == print));
}

}  // namespace surefoot::test
