#pragma once
// Stands in for an engine's animator. It is also the pose policy that the feet read.

#include "walk_cycle.hpp"

#include <surefoot/motion/locomotion.hpp>
#include <surefoot/steps/playback.hpp>

namespace walkabout {

class Animator {
public:
    /// `steps` are the walk's own, baked.
    Animator(const WalkCycle& walk, const surefoot::ClipSteps& steps)
        : walk_(walk), steps_(steps), marks_(mark_cycle(walk)), pose_(walk.rig) {
        // The timed modes begin with the left foot, so the walk begins with that in the air.
        start_ = std::fmod(marks_.plants[0] + 0.62 * walk.clip.duration, walk.clip.duration);
        pose_.sample(walk.clip, start_);
    }

    /// Plays the walk as fast as the parameters ask, and returns its root motion.
    surefoot::RootMotion advance(const surefoot::AnimatorParameters& parameters,
                                 const glm::vec3& forward, float dt) {
        const float rate =
            std::min(std::hypot(parameters.forward_movement, parameters.horizontal_movement), 1.0F);
        start_ = std::fmod(start_ + advanced_, walk_.clip.duration);
        advanced_ = static_cast<double>(rate * dt);
        pose_.sample(walk_.clip, std::fmod(start_ + advanced_, walk_.clip.duration));
        return {.displacement = forward * (walk_.speed * rate * dt)};
    }

    /// Whether the last advance passed the foot's animation event.
    [[nodiscard]] bool passed_plant_of(std::size_t foot) const {
        const double plant = marks_.plants[foot];
        return (plant < start_ ? plant + walk_.clip.duration : plant) < start_ + advanced_;
    }

    [[nodiscard]] const CycleMarks& marks() const { return marks_; }
    [[nodiscard]] const surefoot::ClipPose& skeleton() const { return pose_; }

    [[nodiscard]] glm::vec3 joint_position(surefoot::JointId joint) const {
        return pose_.joint_position(joint);
    }
    [[nodiscard]] glm::quat joint_rotation(surefoot::JointId joint) const {
        return pose_.joint_rotation(joint);
    }
    [[nodiscard]] std::optional<surefoot::LookSource> look_source() const {
        return surefoot::LookSource{pose_.joint_position(marks_.head)};
    }

    [[nodiscard]] std::array<surefoot::PlayingClip, 1> playing_clips() const {
        return {{{.steps = &steps_, .start = start_, .advance = advanced_, .loop = true}}};
    }

private:
    const WalkCycle& walk_;
    const surefoot::ClipSteps& steps_;
    CycleMarks marks_;
    surefoot::ClipPose pose_;
    /// In seconds of the clip.
    double start_ = 0.0;
    double advanced_ = 0.0;
};

}  // namespace walkabout
