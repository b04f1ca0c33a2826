#pragma once
// Stands in for an engine's animator: it blends a figure's strides by speed, so that planted feet
// stay put. It is also the pose policy that the feet read.

#include "figure.hpp"

#include <algorithm>

namespace playground {

class Animator {
public:
    explicit Animator(Figure figure) : figure_(std::move(figure)), joints_(figure_.standing) {}

    void advance(const surefoot::Body& body, bool crouching, float dt) {
        const auto ease = [&](float& value, float target) {
            value += (target - value) * std::min(12.0F * dt, 1.0F);
        };
        const float speed = std::hypot(body.velocity.x, body.velocity.z);
        const Stride& walk = figure_.walk;
        const Stride& run = figure_.run ? *figure_.run : walk;
        const Stride& sneak = figure_.sneak ? *figure_.sneak : walk;
        const float gap = std::max(run.speed() - walk.speed(), 1.0F);
        ease(running_,
             body.grounded ? glm::smoothstep(0.15F, 0.8F, (speed - walk.speed()) / gap) : 1.0F);
        ease(sneaking_, crouching ? 1.0F : 0.0F);
        ease(striding_,
             !body.grounded || crouching || (body.moving && speed > 0.05F) ? 1.0F : 0.0F);

        strides_ = {&walk, &run, &sneak};
        weights_ = {(1 - running_) * (1 - sneaking_), running_ * (1 - sneaking_), sneaking_};
        const float length =
            weights_[0] * walk.length + weights_[1] * run.length + weights_[2] * sneak.length;
        phase_ = std::fmod(phase_ + advanced_, 1.0F);
        // In the air the legs reach on to the next long step, and wait there.
        const float to_leap = std::max(0.42F - std::fmod(phase_, 0.5F), 0.0F);
        advanced_ =
            !body.grounded ? std::min(dt, to_leap) : (body.moving ? speed * dt / length : 0.0F);
        blend(std::fmod(phase_ + advanced_, 1.0F));
    }

    [[nodiscard]] const Figure& figure() const { return figure_; }
    [[nodiscard]] const Joints& joints() const { return joints_; }

    [[nodiscard]] glm::vec3 joint_position(surefoot::JointId joint) const {
        const auto index = static_cast<std::size_t>(joint);  // the panel can set any number
        return index < joints_.size() ? joints_[index] : glm::vec3(std::nanf(""));
    }
    [[nodiscard]] std::optional<surefoot::LookSource> look_source() const {
        return surefoot::LookSource{joints_[figure_.head]};
    }
    [[nodiscard]] std::span<const surefoot::PlayingClip> playing_clips() const { return playing_; }

private:
    void blend(float phase) {
        for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
            joints_[joint] = figure_.standing[joint] * (1.0F - striding_);
        }
        for (std::size_t i = 0; i < strides_.size(); ++i) {
            const Stride& stride = *strides_[i];
            const float place = phase * static_cast<float>(stride.frames.size() - 1);
            const std::size_t frame =
                std::min(static_cast<std::size_t>(place), stride.frames.size() - 2);
            for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
                joints_[joint] +=
                    striding_ * weights_[i] *
                    glm::mix(stride.frames[frame][joint], stride.frames[frame + 1][joint],
                             place - static_cast<float>(frame));
            }
            playing_[i] = {.steps = &stride.steps,
                           .start = phase_ * stride.steps.duration,
                           .advance = advanced_ * stride.steps.duration,
                           .weight = weights_[i]};
        }
    }

    Figure figure_;
    Joints joints_;
    /// Walk, run and sneak. They point into the figure from each advance on.
    std::array<const Stride*, 3> strides_{};
    std::array<float, 3> weights_{};
    std::array<surefoot::PlayingClip, 3> playing_{};
    /// In strides, before and during the last advance.
    float phase_ = 0.0F;
    float advanced_ = 0.0F;
    float striding_ = 0.0F;
    float running_ = 0.0F;
    float sneaking_ = 0.0F;
};

}  // namespace playground
