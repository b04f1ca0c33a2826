#pragma once
// Places the mannequin's feet for a body that the test moves by hand.

#include "figures/figure.hpp"
#include "levels/scenery.hpp"
#include "support/catch.hpp"

#include <surefoot/foot_placement.hpp>
#include <surefoot/physics/mesh_world.hpp>

namespace surefoot::test::placement {

inline constexpr std::size_t walking = 0;
inline constexpr std::size_t running = 1;
inline constexpr std::size_t standing = 2;

inline const footwork::Figure& mannequin() {
    static const footwork::Figure figure =
        *footwork::figure_of(footwork::mannequin(), {1, 2}, {0}, 1.8F);
    return figure;
}

inline const footwork::Figure& dog() {
    static const footwork::Figure figure = *footwork::figure_of(footwork::dog(), {1}, {0}, 0.8F);
    return figure;
}

struct Animator : ClipPose {
    using ClipPose::ClipPose;
    [[nodiscard]] std::span<const PlayingClip> playing_clips() const { return playing; }
    std::array<PlayingClip, 1> playing{};
};

struct Stage {
    explicit Stage(footwork::Figure own = mannequin()) : figure(std::move(own)) {}

    const Placement<>& frame(std::size_t which, float dt = 1.0F / 60) {
        const surefoot::FigureCycle& cycle = figure.cycles[which];
        animated.playing = {{{&cycle.steps, time, dt}}};
        time += dt;
        animated.sample(cycle.clip, std::fmod(time, cycle.clip.duration));
        contacts.clear();
        for (std::size_t i = 0; i < figure.legs.size(); ++i) {
            contacts.push_back(contact_weight(animated.playing, i));
        }
        input.contacts = contacts;
        result = place_feet(settings, state, figure.legs, input, animated, world, dt);
        placed.apply(animated, figure.legs, result);
        return result;
    }

    void stand(int frames) {
        for (int i = 0; i < frames; ++i) {
            frame(figure.cycles.size() - 1);
        }
    }

    [[nodiscard]] glm::dvec3 in_world(const glm::vec3& point) const {
        return to_world(transform_of(input.feet.body, input.model), glm::dvec3(point));
    }
    [[nodiscard]] glm::dvec3 toe(std::size_t leg) const {
        return in_world(sole_of(figure.legs[leg], placed).toe);
    }
    [[nodiscard]] glm::dvec3 heel(std::size_t leg) const {
        return in_world(sole_of(figure.legs[leg], placed).heel);
    }

    /// How far placement has moved any joint.
    [[nodiscard]] float largest_move() const {
        float largest = 0.0F;
        for (std::size_t i = 0; i < figure.rig.joints.size(); ++i) {
            const auto joint = static_cast<JointId>(i);
            largest = std::max(largest, glm::distance(placed.joint_position(joint),
                                                      animated.joint_position(joint)));
        }
        return largest;
    }

    footwork::Figure figure;
    MeshWorld world;
    PlacementSettings settings;
    PlacementInput input;
    Body& body = input.feet.body;
    PlacementState<> state;
    Placement<> result;
    Animator animated{figure.rig};
    PlacedPose placed{figure.rig};
    std::vector<float> contacts;
    double time = 0.0;
};

}  // namespace surefoot::test::placement
