#pragma once
// Finding feet by the names of joints.

#include <surefoot/animation/detail/joint_names.hpp>
#include <surefoot/animation/pose.hpp>
#include <surefoot/core/spelling.hpp>
#include <surefoot/feet/feet_settings.hpp>

namespace surefoot {

/// A humanoid's toe joints, else its foot joints, by the names that Mixamo, Unreal, Rigify,
/// 3ds Max Biped, CMU and DAZ use. Left is first and in group 0; right is in group 1, mirrored.
template <NamedJoints Skeleton>
Result<std::vector<Foot>> humanoid_feet(const Skeleton& skeleton) {
    std::vector<Foot> feet{{.group = 0}, {.group = 1, .mirrored = true}};
    for (Foot& foot : feet) {
        int best = 0;
        for (std::size_t i = 0; i < skeleton.joint_count(); ++i) {
            const JointId joint{static_cast<std::int32_t>(i)};
            const detail::FootJointName name = detail::foot_joint_name(skeleton.joint_name(joint));
            if (name.side == (foot.mirrored ? -1 : 1) && name.rank > best) {
                best = name.rank;
                foot.joint_name = skeleton.joint_name(joint);
                foot.joint = detail::joint_named(skeleton, foot.joint_name);
            }
        }
        if (best == 0) {
            return Problem{.cause = std::string("no joint is named like a ") +
                                    (foot.mirrored ? "right" : "left") + " foot or toe"};
        }
    }
    return feet;
}

/// Gives each foot that has a joint name its joint, and reports the feet that are left without.
template <NamedJoints Skeleton>
Problems bind_feet(std::vector<Foot>& feet, const Skeleton& skeleton) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < skeleton.joint_count(); ++i) {
        names.emplace_back(skeleton.joint_name(JointId{static_cast<std::int32_t>(i)}));
    }
    Problems problems;
    for (Foot& foot : feet) {
        auto index = static_cast<std::size_t>(foot.joint);
        if (!foot.joint_name.empty()) {
            index = static_cast<std::size_t>(detail::joint_named(skeleton, foot.joint_name));
        }
        if (foot.joint == JointId::none && foot.joint_name.empty()) {
            problems.push_back({.place = "/feet/" + std::to_string(&foot - feet.data()),
                                .cause = "it has no joint"});
        } else if (index >= names.size()) {
            problems.push_back({.place = "/feet/" + std::to_string(&foot - feet.data()),
                                .cause = foot.joint_name.empty()
                                             ? "the skeleton has no joint " +
                                                   std::to_string(static_cast<int>(foot.joint))
                                             : "no joint named \"" + foot.joint_name + "\"" +
                                                   detail::suggestion(foot.joint_name, names)});
        }
        foot.joint =
            index < names.size() ? JointId{static_cast<std::int32_t>(index)} : JointId::none;
    }
    return problems;
}

}  // namespace surefoot
