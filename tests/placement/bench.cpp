// surefoot-bench-placement: what two legs cost, beside one tick of the motor on the same walk.

#include "figure.hpp"
#include "ground.hpp"

#include <surefoot/foot_placement.hpp>
#include <surefoot/motion/locomotion.hpp>

#include <cstdio>
#include <ctime>

using namespace surefoot;

namespace {

/// An engine's animator has its joints ready, so reading them costs next to nothing.
struct StoredPose {
    [[nodiscard]] glm::vec3 joint_position(JointId joint) const {
        return joints[static_cast<std::size_t>(joint)].translation;
    }
    [[nodiscard]] glm::quat joint_rotation(JointId joint) const {
        return joints[static_cast<std::size_t>(joint)].rotation;
    }
    [[nodiscard]] std::span<const PlayingClip> playing_clips() const { return playing; }

    std::vector<JointTransform> joints;
    std::array<PlayingClip, 1> playing;
    std::array<float, 2> contacts;
};

constexpr float dt = 1.0F / 60;
constexpr std::size_t frames = 600;

std::vector<StoredPose> poses_of(const footwork::Figure& figure) {
    const footwork::Cycle& cycle = figure.cycles[0];
    std::vector<StoredPose> poses(frames);
    ClipPose pose(figure.rig);
    for (std::size_t i = 0; i < frames; ++i) {
        const double start = static_cast<double>(i) * dt;
        pose.sample(cycle.clip, std::fmod(start + dt, cycle.clip.duration));
        for (std::size_t joint = 0; joint < pose.joint_count(); ++joint) {
            poses[i].joints.push_back({pose.joint_position(static_cast<JointId>(joint)),
                                       pose.joint_rotation(static_cast<JointId>(joint))});
        }
        poses[i].playing = {{{&cycle.steps, start, dt}}};
        poses[i].contacts = {contact_weight(poses[i].playing, 0),
                             contact_weight(poses[i].playing, 1)};
    }
    return poses;
}

/// Microseconds of CPU time a frame.
double cost_of(FunctionRef<void()> walk) {
    constexpr int walks = 20;
    const std::clock_t start = std::clock();
    for (int i = 0; i < walks; ++i) {
        walk();
    }
    return 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / walks / frames;
}

}  // namespace

int main() {
    const footwork::Figure figure = *footwork::figure_of(footwork::mannequin(), {1}, {}, 1.8F);
    const std::vector<StoredPose> poses = poses_of(figure);
    float checksum = 0.0F;
    for (std::size_t ground = 0; ground < footwork::ground_names.size(); ++ground) {
        MeshWorld world;
        world.add(footwork::body_of(static_cast<footwork::Ground>(ground), 30));
        std::vector<Body> bodies(frames);
        TriangleCache cache;
        const auto move = [&] {
            MotorState motor{.position = {0, 0, -1}};
            LocomotionState state;
            const LocomotionSettings settings{.max_speed = figure.cycles[0].speed};
            for (Body& body : bodies) {
                locomote({}, settings, motor, state, {.move = {0, 0, 1}}, CachedWorld(world, cache),
                         dt);
                body = body_of(motor, state);
            }
        };
        const auto place = [&] {
            PlacementState<2> state;
            for (std::size_t i = 0; i < frames; ++i) {
                const PlacementInput input{.feet = {bodies[i]}, .contacts = poses[i].contacts};
                checksum += place_feet({}, state, figure.legs, input, poses[i], world, dt)
                                .feet[0]
                                .position.y;
            }
        };
        std::vector<std::array<double, 3>> rounds;
        for (int i = 0; i < 9; ++i) {
            const double motor = cost_of(move);
            const double legs = cost_of(place);
            rounds.push_back({legs / motor, motor, legs});
        }
        std::sort(rounds.begin(), rounds.end());
        const auto [ratio, motor, legs] = rounds[rounds.size() / 2];
        std::printf("%-12s motor %.2f us, two legs %.2f us, ratio %.2f\n",
                    footwork::ground_names[ground], motor, legs, ratio);
    }
    return std::isfinite(checksum) ? 0 : 1;
}
