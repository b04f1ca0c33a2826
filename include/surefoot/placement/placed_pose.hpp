#pragma once

#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/placement/leg_solver.hpp>
#include <surefoot/placement/placement_types.hpp>

namespace surefoot {

/// A ClipPose with a Placement applied: the pose to draw. The ClipPose itself stays as it is
/// animated, since contact must be judged on that. It allocates only when it is made.
class PlacedPose {
public:
    /// The rig must outlive the pose.
    explicit PlacedPose(const Rig& rig)
        : rig_(&rig), moves_(rig.joints.size()), model_(detail::matrices_of(ClipPose(rig))) {}
    /// A temporary rig would not outlive the pose.
    explicit PlacedPose(const Rig&&) = delete;

    /// Moves the body, and solves each leg. `animated` and `legs` must be of this pose's rig.
    /// Returns false if a leg could not reach its target, and points at it instead.
    template <std::size_t MaxFeet>
    bool apply(const ClipPose& animated, std::span<const Leg> legs,
               const Placement<MaxFeet>& placement) {
        const Move body{placement.tilt, placement.pelvis_offset};
        std::fill(moves_.begin(), moves_.end(), std::nullopt);
        bool reached = true;
        for (std::size_t i = 0; i < detail::smaller(legs.size(), placement.feet.size()); ++i) {
            if (placement.feet[i].weight > 0.0F && legs[i].bones.size() >= 2) {
                reached = solve(animated, legs[i], body, placement.feet[i]) && reached;
            }
        }
        for (std::size_t i = 0; i < model_.size(); ++i) {
            const JointId parent = rig_->joints[i].parent;
            if (!moves_[i]) {
                moves_[i] = parent == JointId::none ? body : *moves_[detail::index_of(parent)];
            }
            model_[i] =
                detail::affine_product(detail::matrix_of({moves_[i]->offset, moves_[i]->rotation}),
                                       animated.joint_matrix(detail::joint_at(i)));
        }
        return reached;
    }

    /// From the joint's space to model space.
    [[nodiscard]] const glm::mat4& joint_matrix(JointId joint) const {
        return model_[detail::index_of(joint)];
    }
    /// In model space, in metres.
    [[nodiscard]] glm::vec3 joint_position(JointId joint) const {
        return glm::vec3(joint_matrix(joint)[3]);
    }
    /// From the joint's axes to the model's, without scale.
    [[nodiscard]] glm::quat joint_rotation(JointId joint) const {
        return detail::rotation_of(joint_matrix(joint));
    }

private:
    /// A rigid move in model space, from the animated pose to the placed one.
    struct Move {
        glm::quat rotation = detail::identity_rotation();
        glm::vec3 offset{0.0F};

        [[nodiscard]] glm::vec3 of(const glm::vec3& point) const {
            return detail::rotated(rotation, point) + offset;
        }
    };

    static Move move_between(const glm::vec3& from, const glm::vec3& to,
                             const glm::quat& rotation) {
        return {rotation, to - detail::rotated(rotation, from)};
    }

    bool solve(const ClipPose& animated, const Leg& leg, const Move& body,
               const FootTarget& target) {
        using namespace detail;
        const std::size_t count = leg.bones.size();
        const Sole sole = sole_of(leg, animated);
        std::array<glm::vec3, 4> before{};
        std::array<glm::vec3, 4> joints{};
        for (std::size_t i = 0; i <= count; ++i) {
            before[i] = i < count ? animated.joint_position(leg.bones[i]) : sole.ankle;
            joints[i] = body.of(before[i]);
        }
        const glm::vec3 hint = rotated(
            compose(body.rotation, animated.joint_rotation(leg.bones[0])), leg.knee_direction);
        // A straight knee would turn even rounding into a bend that shows.
        constexpr float rounding = 2e-5F;  // m
        const glm::vec3 ankle = placing::lerp(sole.ankle, target.position, target.weight);
        const LegSolution solution =
            placing::length_of(ankle - joints[count]) < rounding
                ? LegSolution{.reached = true}
                : solve_leg(std::span(joints).first(count + 1), ankle, hint);
        glm::vec3 joint = joints[0];
        for (std::size_t i = 0; i < count; ++i) {
            const Move move =
                move_between(before[i], joint, compose(solution.rotations[i], body.rotation));
            moves_[index_of(leg.bones[i])] = move;
            joint = move.of(before[i + 1]);
        }
        if (leg.foot != JointId::none) {
            const glm::quat turn = placing::share_of(
                compose(target.rotation, inverse_of(sole.rotation)), target.weight);
            moves_[index_of(leg.foot)] = move_between(sole.ankle, joint, turn);
        }
        return solution.reached;
    }

    const Rig* rig_;
    /// Empty for a joint that moves with its parent.
    std::vector<std::optional<Move>> moves_;
    std::vector<glm::mat4> model_;
};

}  // namespace surefoot
