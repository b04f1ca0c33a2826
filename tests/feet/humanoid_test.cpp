#include "support/catch.hpp"

#include <surefoot/feet/humanoid.hpp>

namespace surefoot::test {

struct JointNames {
    std::vector<std::string> names;
    [[nodiscard]] std::size_t joint_count() const { return names.size(); }
    [[nodiscard]] std::string_view joint_name(JointId joint) const {
        return names[static_cast<std::size_t>(joint)];
    }
};

TEST_CASE("the humanoid helper prefers toes, under each family of names") {
    // Each list ends with the right foot's joint and then the left's.
    const JointNames skeleton{GENERATE(values<std::vector<std::string>>({
        {"mixamorig:LeftFoot", "mixamorig:LeftToe_End", "mixamorig:RightFoot",
         "mixamorig:RightToeBase", "mixamorig:LeftToeBase"},
        {"ik_foot_l", "foot_l", "foot_r", "ball_r", "ball_l"},
        {"heel.02.L", "DEF-foot.L", "DEF-foot.R", "DEF-toe.R", "DEF-toe.L"},
        {"Bip01 Footsteps", "Bip01 L Foot", "Bip01 L Toe0Nub", "Bip01 R Toe0", "Bip01 L Toe0"},
        {"lfoot", "rfoot", "rtoes", "ltoes"},
        {"lShin", "lFoot End", "rFoot", "lFoot"},
    }))};
    const auto feet = humanoid_feet(skeleton);
    REQUIRE(feet);
    CHECK((*feet)[0].joint_name == skeleton.names.back());
    CHECK((*feet)[1].joint == JointId{static_cast<std::int32_t>(skeleton.names.size()) - 2});
    CHECK(((*feet)[0].group == 0 && !(*feet)[0].mirrored && (*feet)[1].group == 1 &&
           (*feet)[1].mirrored));
}

TEST_CASE("a missing foot or joint is named") {
    const JointNames skeleton{{"Hips", "LeftFoot"}};
    CHECK(to_string(humanoid_feet(skeleton).problems()) ==
          "no joint is named like a right foot or toe");
    std::vector<Foot> feet{{.joint_name = "LeftFoot"}, {.joint_name = "LeftFot"}};
    CHECK(to_string(bind_feet(feet, skeleton)) ==
          R"(/feet/1: no joint named "LeftFot" (did you mean "LeftFoot"?))");
    CHECK(feet[0].joint == JointId{1});
}

}  // namespace surefoot::test
