#pragma once
// Finding feet by the names of joints.

#include <surefoot/animation/pose.hpp>
#include <surefoot/core/spelling.hpp>
#include <surefoot/feet/feet_settings.hpp>

namespace surefoot {
namespace detail {

/// Takes off what exporters put in front: "mixamorig:", "Armature|", "Bip01 ", "DEF-".
inline std::string_view bare_joint_name(std::string_view name) {
    name.remove_prefix(name.find_last_of(":|") + 1);
    for (const std::string_view prefix : {"mixamorig", "bip", "def-", "org-", "cc_base_"}) {
        if (name.size() > prefix.size() && same_words(name.substr(0, prefix.size()), prefix)) {
            name.remove_prefix(prefix.size());
            name.remove_prefix(smaller(name.find_first_not_of("0123456789"), name.size()));
        }
    }
    return name;
}

/// How well a name suits the foot on one side: toes first, then the foot. 0 for not at all.
inline int foot_name_rank(std::string_view name, bool left) {
    static constexpr std::array<std::string_view, 8> parts{"ankle", "foot",  "toes", "toe0",
                                                           "toe",   "toe01", "ball", "toebase"};
    std::string bare(bare_joint_name(name));
    for (char& letter : bare) {
        letter = letter == '.' ? '_' : letter;
    }
    for (std::size_t rank = 0; rank < parts.size(); ++rank) {
        const std::string part(parts[rank]);
        for (const char* side : {left ? "left" : "right", left ? "l" : "r"}) {
            if (same_words(bare, side + part) || same_words(bare, part + side)) {
                return static_cast<int>(rank) + 1;
            }
        }
    }
    return 0;
}

}  // namespace detail

/// A humanoid's toe joints, else its foot joints, by the names that Mixamo, Unreal, Rigify,
/// 3ds Max Biped, CMU and DAZ use. Left is first and in group 0; right is in group 1, mirrored.
template <NamedJoints Skeleton>
Result<std::vector<Foot>> humanoid_feet(const Skeleton& skeleton) {
    std::vector<Foot> feet{{.group = 0}, {.group = 1, .mirrored = true}};
    for (Foot& foot : feet) {
        int best = 0;
        for (std::size_t i = 0; i < skeleton.joint_count(); ++i) {
            const JointId joint{static_cast<std::int32_t>(i)};
            if (const int rank = detail::foot_name_rank(skeleton.joint_name(joint), !foot.mirrored);
                rank > best) {
                best = rank;
                foot.joint = joint;
                foot.joint_name = skeleton.joint_name(joint);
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
            for (index = 0; index < names.size() && names[index] != foot.joint_name;) {
                ++index;
            }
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
