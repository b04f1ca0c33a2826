#include "stage.hpp"

#include <surefoot/feet/humanoid.hpp>

namespace surefoot::test::placement {

std::string names_in(const Rig& rig, const Leg& leg) {
    std::string names;
    for (const JointId joint : leg.bones) {
        names += rig.joints[detail::index_of(joint)].name + " ";
    }
    return names + (leg.foot != JointId::none ? rig.joints[detail::index_of(leg.foot)].name : "-");
}

struct RigBuilder {
    /// `at` is in model space. A name that starts with '*' is mirrored into "L" and "R".
    void add(const std::string& name, const std::string& parent, glm::vec3 at) {
        for (const char side : std::string(name[0] == '*' ? "LR" : " ")) {
            const auto sided = [&](const std::string& text) {
                return text.starts_with('*') ? side + text.substr(1) : text;
            };
            const JointId above = find_joint(rig, sided(parent));
            const glm::vec3 from =
                above == JointId::none ? glm::vec3(0) : ClipPose(rig).joint_position(above);
            rig.joints.push_back(
                {sided(name),
                 above,
                 {.translation = at * glm::vec3(side == 'R' ? -1 : 1, 1, 1) - from}});
        }
    }

    [[nodiscard]] Result<std::vector<Leg>> legs(const std::string& foot) const {
        return find_legs(
            rig, std::array{Foot{.joint_name = "L" + foot}, Foot{.joint_name = "R" + foot}});
    }

    Rig rig;
};

TEST_CASE("a humanoid's legs and soles are found from its toes, with no clips") {
    const Rig rig = footwork::mannequin().rig;
    const ClipPose rest(rig);
    const Result<std::vector<Leg>> legs = find_legs(rig, *humanoid_feet(rest));
    REQUIRE(legs);
    CHECK(names_in(rig, (*legs)[1]) == "RightUpLeg RightLeg RightFoot");
    const Sole sole = sole_of((*legs)[1], rest);
    CHECK((sole.heel.y == within(1e-4, 0) && sole.toe.y == within(1e-4, 0)));
    CHECK((sole.heel.z < 0 && sole.toe.z > 0.15F && sole.toe.z <= 0.2F));
}

TEST_CASE("a leg is found with a hock, a link to the spine, no foot, or a foot on the root") {
    RigBuilder build;
    build.add("root", "", {0, 0, 0});
    build.add("hips", "root", {0, 1, 0});
    build.add("*link", "hips", {0.02F, 1, 0});
    build.add("*thigh", "*link", {0.1F, 1, 0});
    build.add("*shin", "*thigh", {0.1F, 0.7F, 0.1F});
    SECTION("a hock") {
        build.add("*hock", "*shin", {0.1F, 0.42F, -0.15F});
        build.add("*paw", "*hock", {0.1F, 0.04F, 0});
        CHECK(names_in(build.rig, (*build.legs("paw"))[0]) == "Lthigh Lshin Lhock Lpaw");
    }
    SECTION("a foot on the root") {
        build.add("*end", "*shin", {0.1F, 0.05F, 0});
        build.add("*pole", "root", {0.1F, 0.6F, 0.5F});
        build.add("*target", "root", {0.1F, 0.05F, 0});
        build.add("*toe", "*target", {0.1F, 0.02F, 0.15F});
        CHECK(names_in(build.rig, (*build.legs("toe"))[1]) == "Rthigh Rshin Rtarget");
    }
    SECTION("no foot, and a shin that is skinned down to the ground") {
        for (const char* shin : {"Lshin", "Rshin"}) {
            build.rig.meshes.push_back(
                {{{find_joint(build.rig, shin)}}, {{{0, 0, 0}}, {{0, -0.7F, -0.1F}}}});
        }
        const Leg leg = (*build.legs("shin"))[0];
        CHECK(names_in(build.rig, leg) == "Lthigh Lshin -");
        CHECK(glm::distance(sole_of(leg, ClipPose(build.rig)).toe, {0.1F, 0, 0}) < 1e-5F);
    }
}

TEST_CASE("a leg that cannot be found is reported, and is left as it is animated") {
    RigBuilder build;
    build.add("body", "", {0, 0.4F, 0});
    build.add("*stump", "body", {0.1F, 0.3F, 0});
    const Result<std::vector<Leg>> none = build.legs("stump");
    CHECK((!none && mentions(to_string(none.problems()), "\"Lstump\": warning: no leg of two")));

    Stage stage;
    std::vector<Foot> feet = stage.figure.feet;
    feet[1] = {.joint_name = "tail"};
    const Result<std::vector<Leg>> one = find_legs(stage.figure.rig, feet);
    REQUIRE((one && mentions(to_string(one.problems()), "\"tail\": warning: the rig has no such")));
    stage.figure.legs = *one;
    stage.world.add(flat_floor());
    stage.stand(2);
    CHECK((stage.result.feet[0].weight == 1 && stage.result.feet[1].weight == 0));
}

TEST_CASE("a pose blends towards another clip's, joint by joint") {
    const Rig rig{{{"root"}, {"tip", JointId{0}, {.translation = {1, 0, 0}}}}};
    const Clip turned{
        .translations = {{JointId{0}, Interpolation::linear, {0.0}, {{0, 4, 0}}}},
        .rotations = {
            {JointId{0}, Interpolation::linear, {0.0}, {rotation_about({0, 0, 1}, 120)}}}};
    ClipPose pose(rig);
    pose.blend(turned, 0.0, 0.75F);
    CHECK(glm::distance(pose.joint_position(JointId{1}), {0, 4, 0}) < 1e-4F);
}

}  // namespace surefoot::test::placement
