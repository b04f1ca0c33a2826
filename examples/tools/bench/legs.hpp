#pragma once
// The motor as a subject, with two legs placed after each tick. The solver is left out.

#include "figures/stored_pose.hpp"
#include "ours.hpp"

namespace surefoot::bench {

class LegsSubject final : public Subject {
public:
    LegsSubject(JoltWorld& world, const Limits& limits, bool collide)
        : world_(world),
          step_height_(limits.step),
          motor_(world, limits, {.collide = collide}),
          figure_(*footwork::figure_of(footwork::mannequin(), {running}, {}, 1.8F)) {
        // The run is played at the speed of the bodies, in a whole number of frames.
        const surefoot::FigureCycle& run = figure_.cycles[0];
        const double frames =
            std::round(run.clip.duration * run.speed / limits.speed / bench::tick);
        poses_ = poses_of(figure_, static_cast<std::size_t>(frames), run.clip.duration / frames);
    }

    void add(const glm::dvec3& soles) override {
        motor_.add(soles);
        states_.emplace_back();
    }

    void tick(std::span<const glm::vec3> sticks, float dt) override {
        motor_.tick(sticks, dt);
        ++frame_;
        for (std::size_t i = 0; i < states_.size(); ++i) {
            const StoredPose& pose = poses_[(frame_ + i) % poses_.size()];
            const PlacementInput input{
                .feet = {.body = motor_.body(i), .step_height = step_height_},
                .contacts = pose.contacts};
            last_ = place_feet({}, states_[i], figure_.legs, input, pose, world_, dt);
        }
    }

    [[nodiscard]] glm::dvec3 soles(std::size_t i) const override { return motor_.soles(i); }
    [[nodiscard]] bool grounded(std::size_t i) const override { return motor_.grounded(i); }

private:
    /// The place of the run among the mannequin's clips.
    static constexpr std::size_t running = 2;

    JoltWorld& world_;
    float step_height_;
    MotorSubject motor_;
    footwork::Figure figure_;
    std::vector<StoredPose> poses_;
    std::vector<PlacementState<2>> states_;
    /// Kept, so that the compiler cannot leave its work out.
    Placement<2> last_;
    std::size_t frame_ = 0;
};

}  // namespace surefoot::bench
