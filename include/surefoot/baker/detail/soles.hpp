#pragma once
// Chooses the points to track on each foot.

#include <surefoot/baker/bake_settings.hpp>
#include <surefoot/baker/detail/standing.hpp>
#include <surefoot/baker/detail/timing_limits.hpp>

#include <glm/matrix.hpp>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace surefoot::detail::baking {

inline constexpr std::size_t most_sole_points = 40;

struct SolePoint {
    JointId joint = JointId::none;
    /// In the joint's space.
    glm::vec3 position{0.0F};
};

struct Sole {
    std::string name{};
    JointId joint = JointId::none;
    std::vector<SolePoint> points{};
    /// The one point that the live detector watches.
    SolePoint toe{};
};

/// What the search for contacts needs to know of a character.
struct Anatomy {
    std::vector<Role> roles{};
    /// The feet, and then the hands.
    std::vector<Sole> soles{};
    std::size_t foot_count = 0;
    /// The joints that give the body its shape, by which poses are compared.
    std::vector<JointId> shape{};
    /// Metres, standing.
    float height = 0.0F;
    /// Whether the soles are points of the skin, not joints.
    bool has_skin = false;
    /// The floor that the skin was modelled on, in body heights, if that is known.
    std::optional<float> floor{};
    /// Whether a clip stands on that floor.
    bool floor_is_confirmed = false;
    /// Level and of unit length, or zero when unknown.
    glm::vec3 facing{0.0F};
    TimingLimits timing{};
};

/// The outermost points in directions spread over a sphere, from straight down upwards.
inline std::vector<BodyPoint> outermost(const std::vector<BodyPoint>& points, int directions) {
    std::vector<BodyPoint> chosen;
    for (int i = 0; i < directions && chosen.size() < most_sole_points; ++i) {
        const float y = 2.0F * static_cast<float>(i) / static_cast<float>(directions - 1) - 1.0F;
        const float golden_angle = 137.50776F * static_cast<float>(i);
        const glm::vec3 direction =
            rotated_about({std::sqrt(1.0F - y * y), y, 0.0F}, {0, 1, 0}, golden_angle);
        const BodyPoint& best =
            *std::max_element(points.begin(), points.end(), [&](const auto& a, const auto& b) {
                return glm::dot(a.position, direction) < glm::dot(b.position, direction);
            });
        if (std::none_of(chosen.begin(), chosen.end(),
                         [&](const BodyPoint& point) { return point.position == best.position; })) {
            chosen.push_back(best);
        }
    }
    return chosen;
}

/// `stands` is false for a hand, any side of which may meet the ground.
inline Sole sole_of(const Rig& rig, const PosedBody& posed, const Limb& limb, bool stands) {
    constexpr float sole_thickness = 0.06F;  // body heights
    const JointSet foot = subtree_of(rig, limb.top);
    std::vector<BodyPoint> points = posed.points;
    std::erase_if(points, [&](const BodyPoint& point) { return !foot[point.joint]; });
    if (points.empty()) {
        points.push_back({limb.top, posed.position(limb.top)});
    }
    const float bottom = outermost(points, 2).front().position.y;
    if (posed.has_skin && stands) {
        std::erase_if(points, [&](const BodyPoint& point) {
            return point.position.y > bottom + sole_thickness * posed.height;
        });
    }
    if (posed.has_skin || points.size() > most_sole_points) {
        points = outermost(points, stands ? 56 : 40);
    }
    const auto tracked = [&](const BodyPoint& point) {
        const glm::vec3 local =
            transformed(glm::inverse(posed.matrices[point.joint]), point.position);
        return SolePoint{joint_at(point.joint),
                         posed.has_skin && is_finite(local) ? local : glm::vec3(0.0F)};
    };
    Sole sole{.joint = joint_at(limb.tip)};
    for (const BodyPoint& point : points) {
        sole.points.push_back(tracked(point));
    }
    // With no skin the tip is an end site, which engines drop, so the foot goes by its parent.
    if (!posed.has_skin && limb.tip != limb.top) {
        sole.joint = rig.joints[limb.tip].parent;
    }
    const bool has_toe = !posed.has_skin && index_of(sole.joint) != limb.top;
    const std::size_t toe = has_toe ? index_of(sole.joint) : limb.tip;
    if (has_toe && sole.points.size() > 2) {  // toes that no one animates dig into the floor
        std::erase_if(sole.points,
                      [&](const SolePoint& p) { return index_of(p.joint) == limb.tip; });
    }
    const glm::vec3 at = posed.position(toe);
    sole.toe = tracked({toe, {at.x, posed.has_skin && stands ? bottom : at.y, at.z}});
    return sole;
}

/// A joint of a foot that was found stands for that whole foot.
inline Sole named_sole(const Rig& rig, const Standing& standing, const FootChoice& choice) {
    const std::size_t joint = index_of(find_joint(rig, choice.joint));
    const auto found = std::find_if(
        standing.limbs.begin(), standing.limbs.end(),
        [&](const PlacedLimb& foot) -> bool { return subtree_of(rig, foot.limb.top)[joint]; });
    const bool stands = found != standing.limbs.end();
    Sole sole = sole_of(rig, standing.posed, stands ? found->limb : Limb{joint, joint}, stands);
    sole.name = !choice.name.empty() ? choice.name : (stands ? found->name : choice.joint);
    sole.joint = joint_at(joint);
    return sole;
}

inline std::vector<JointId> shape_joints(const Rig& rig, const PosedBody& posed) {
    JointSet carries(rig.joints.size());
    for (const BodyPoint& point : posed.points) {
        carries[point.joint] = true;
    }
    std::vector<JointId> joints;
    for (std::size_t i = 0; i < carries.size(); ++i) {
        if (carries[i]) {
            joints.push_back(joint_at(i));
        }
    }
    return joints;
}

}  // namespace surefoot::detail::baking
