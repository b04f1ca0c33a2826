#pragma once
// Bends a figure with two legs into poses that it has no clip for. All is in model space.

#include <surefoot/figure/figure.hpp>
#include <surefoot/placement/placed_pose.hpp>

namespace surefoot::detail::figures {

class Biped {
public:
    /// Nothing unless both of two legs have been found.
    static std::optional<Biped> of(const Figure& figure, const Arms& arms) {
        const bool fits = figure.legs.size() == 2 && figure.legs[0].bones.size() >= 2 &&
                          figure.legs[1].bones.size() >= 2;
        return fits ? std::optional(Biped(figure, arms)) : std::nullopt;
    }

    [[nodiscard]] glm::vec3 pelvis(const PlacedPose& pose) const {
        return pose.joint_position(pelvis_);
    }
    [[nodiscard]] glm::vec3 hip(const PlacedPose& pose, std::size_t side) const {
        return pose.joint_position(legs_[side].bones[0]);
    }
    [[nodiscard]] glm::vec3 ankle(const PlacedPose& pose, std::size_t side) const {
        return sole_of(legs_[side], pose).ankle;
    }

    /// In metres.
    [[nodiscard]] float leg_length(const PlacedPose& pose) const {
        float length = 0.0F;
        const Chain joints = chain_of(pose, 0);
        for (std::size_t i = 1; i < joints.size(); ++i) {
            length += glm::distance(joints[i - 1], joints[i]);
        }
        return length;
    }

    /// Turns the whole body about its pelvis, and shifts it.
    void move(PlacedPose& pose, const glm::quat& turn, const glm::vec3& shift) const {
        const std::array feet{foot_on_shin(pose, 0), foot_on_shin(pose, 1)};
        pose.turn(pelvis_, turn, shift);
        bring_foot(pose, 0, feet[0]);
        bring_foot(pose, 1, feet[1]);
    }

    /// Brings an ankle to `target`. A straight knee bends towards `bend`.
    void reach(PlacedPose& pose, std::size_t side, const glm::vec3& target,
               const glm::vec3& bend) const {
        const glm::mat4 foot = foot_on_shin(pose, side);
        const Chain joints = chain_of(pose, side);
        const LegSolution solution = solve_leg({joints.begin(), joints.size()}, target, bend);
        glm::quat above = identity_rotation();
        for (std::size_t i = 0; i < legs_[side].bones.size(); ++i) {
            pose.turn(legs_[side].bones[i], compose(solution.rotations[i], inverse_of(above)));
            above = solution.rotations[i];
        }
        bring_foot(pose, side, foot);
    }

    /// Turns a foot's toes down.
    void point_foot(PlacedPose& pose, std::size_t side, float degrees) const {
        if (legs_[side].foot != JointId::none) {
            pose.turn(legs_[side].foot, rotation_about({1, 0, 0}, degrees));
        }
    }

    /// Crouches by a `share` from 0 to 1. The feet stay as they were placed.
    void crouch(PlacedPose& pose, float share) const {
        constexpr float lean_degrees = 45.0F;
        const glm::vec3 hips(0.0F, -0.38F, -0.15F);  // legs
        const std::array soles{sole_of(legs_[0], pose), sole_of(legs_[1], pose)};
        move(pose, rotation_about({1, 0, 0}, lean_degrees * share),
             hips * (leg_length(pose) * share));
        for (std::size_t side = 0; side < 2; ++side) {
            reach(pose, side, soles[side].ankle, {0, 0, 1});
            if (legs_[side].foot != JointId::none) {
                const glm::quat turned = sole_of(legs_[side], pose).rotation;
                pose.turn(legs_[side].foot, compose(soles[side].rotation, inverse_of(turned)));
            }
        }
    }

    /// A large head or belly would lie in the ground. The body is brought to where its legs touch,
    /// and then tipped up about its feet, each by `share`. `way` is 1 with the head ahead, or -1.
    void rest_on_ground(PlacedPose& pose, float way, float share) const {
        const glm::vec3 feet = (ankle(pose, 0) + ankle(pose, 1)) / 2.0F;
        const float legs = leg_length(pose);
        // A point's distance from the feet towards the head, and its height.
        const auto side_view = [&](const SkinPoint& point) {
            const glm::vec4 at = pose.joint_matrix(point.joint) * glm::vec4(point.position, 1.0F);
            return glm::vec2((at.z - feet.z) * way, at.y);
        };
        float rise = -no_limit;
        for (const SkinPoint& point : outline_) {
            const glm::vec2 at = side_view(point);
            rise = at.x < legs ? larger(rise, -at.y) : rise;
        }
        rise = rise > -no_limit ? rise : 0.0F;  // a figure may have no skin
        float sine = 0.0F;
        for (const SkinPoint& point : outline_) {
            const glm::vec2 at = side_view(point) + glm::vec2(0.0F, rise);
            sine = at.x < legs ? sine : larger(sine, -at.y / glm::length(at));
        }
        const glm::quat tip = rotation_about({-way, 0, 0}, glm::degrees(std::asin(sine)) * share);
        const glm::vec3 arm = pelvis(pose) - glm::vec3(feet.x, -rise, feet.z);
        move(pose, tip, tip * arm - arm + glm::vec3(0.0F, rise * share, 0.0F));
    }

private:
    /// From the hip to the ankle.
    using Chain = FixedVector<glm::vec3, 4>;

    Biped(const Figure& figure, const Arms& arms)
        : pelvis_(figure.pelvis), legs_{figure.legs[0], figure.legs[1]}, outline_(figure.outline) {
        // A body does not rest on its hands, or on the sword that is in one.
        std::erase_if(outline_, [&](const SkinPoint& point) {
            return std::any_of(arms.begin(), arms.end(), [&](const Arm& arm) {
                return arm.hand != JointId::none && is_under(figure.rig, point.joint, arm.hand);
            });
        });
    }

    [[nodiscard]] Chain chain_of(const PlacedPose& pose, std::size_t side) const {
        Chain joints;
        for (const JointId bone : legs_[side].bones) {
            joints.push_back(pose.joint_position(bone));
        }
        joints.push_back(ankle(pose, side));
        return joints;
    }

    [[nodiscard]] glm::mat4 foot_on_shin(const PlacedPose& pose, std::size_t side) const {
        const Leg& leg = legs_[side];
        return leg.foot == JointId::none ? glm::mat4(1.0F)
                                         : glm::inverse(pose.joint_matrix(leg.bones.back())) *
                                               pose.joint_matrix(leg.foot);
    }

    /// A foot that hangs from the root, as an IK target, does not follow its shin by itself.
    void bring_foot(PlacedPose& pose, std::size_t side, const glm::mat4& on_shin) const {
        if (const Leg& leg = legs_[side]; leg.foot != JointId::none) {
            const glm::mat4 wanted = pose.joint_matrix(leg.bones.back()) * on_shin;
            pose.turn(leg.foot,
                      compose(rotation_of(wanted), inverse_of(pose.joint_rotation(leg.foot))),
                      glm::vec3(wanted[3]) - pose.joint_position(leg.foot));
        }
    }

    JointId pelvis_;
    std::array<Leg, 2> legs_;
    std::vector<SkinPoint> outline_;
};

}  // namespace surefoot::detail::figures
