#pragma once
// A figure in motion: its gait, its animated pose and its placed one.

#include "figure.hpp"

#include <surefoot/foot_placement.hpp>

namespace footwork {

/// Stands in for an engine's animator. It is also the pose policy that the feet and placement read.
class Animator : public surefoot::ClipPose {
public:
    /// The figure must outlive it.
    explicit Animator(const Figure& figure) : ClipPose(figure.rig), figure_(&figure) {}

    /// `clips` are in the order of the figure's cycles.
    const Animator& pose(std::span<const surefoot::ClipAdvice> clips) {
        play_cycles(*figure_, clips, *this);
        return *this;
    }

    /// Asks the gait what to play, and plays it.
    void advance(const surefoot::GaitInput& input, float dt) {
        advice = advance_gait(figure_->gait, gait, input, dt);
        pose(advice.clips);
    }

    [[nodiscard]] std::span<const surefoot::PlayingClip> playing_clips() const {
        return advice.playing;
    }

    surefoot::GaitState gait;
    surefoot::GaitAdvice advice;

private:
    const Figure* figure_;
};

struct Actor {
    /// The figure must outlive it.
    explicit Actor(const Figure& own) : figure(&own), animator(own), placed(own.rig) {}

    /// One frame of a character's legs, after its ticks. `input` is its `feet_input`.
    template <class Character, class World>
    surefoot::Faults animate(Character& character, const surefoot::FeetInput& input, int style,
                             const World& world, float dt, surefoot::FootEvents& events) {
        animator.advance({input.body, state.ahead, style}, dt);
        const surefoot::Faults faults = character.update_feet(input, animator, world, dt, events);
        place(character, {.feet = input, .stride = &animator.advice.stride}, animator, world, dt,
              events);
        return faults;
    }

    template <class Character, class Pose, class World>
    void place(Character& character, const surefoot::PlacementInput& input, const Pose& pose,
               const World& world, float dt, surefoot::FootEvents& events) {
        placement = place_feet(character, state, figure->legs, input, pose, world, dt);
        place_footsteps(state, events);
        placed.apply(animator, figure->legs, placement);
    }

    const Figure* figure;
    Animator animator;
    surefoot::PlacementState<most_feet> state;
    surefoot::Placement<most_feet> placement;
    /// The pose to draw.
    surefoot::PlacedPose placed;
};

}  // namespace footwork
