// A character stands with one foot on a kerb and the other beside it. Placement lowers its pelvis,
// and bends the upper leg, so that both soles are on the ground.

#include <surefoot/foot_placement.hpp>
#include <surefoot/surefoot.hpp>

#include <cstdio>

using namespace surefoot;

// Your own rig comes from a file, or from your engine's skeleton.
Rig make_rig() {
    Rig rig;
    const auto add = [&](const std::string& name, const std::string& parent, glm::vec3 offset) {
        rig.joints.push_back({name, find_joint(rig, parent), {.translation = offset}});
    };
    add("Hips", "", {0, 0.94F, 0});
    for (const std::string side : {"Left", "Right"}) {
        add(side + "UpLeg", "Hips", {side == "Left" ? 0.12F : -0.12F, 0, 0});
        add(side + "Leg", side + "UpLeg", {0, -0.43F, 0.03F});
        add(side + "Foot", side + "Leg", {0, -0.43F, -0.03F});
        add(side + "ToeBase", side + "Foot", {0, -0.06F, 0.16F});
    }
    return rig;
}

int main() {
    MeshWorld world;
    world.add(box_between({-9, -1, -9}, {9, 0, 9}));
    world.add(box_between({-0.05, 0, -9}, {9, 0.15, 9}));  // the kerb, under the left foot

    const Rig rig = make_rig();
    ClipPose animated(rig);  // sample a clip into it each frame
    PlacedPose placed(rig);
    const Result<std::vector<Foot>> feet = humanoid_feet(animated);
    const Result<std::vector<Leg>> legs = feet ? find_legs(rig, *feet) : feet.problems();
    if (!legs) {
        std::puts(to_string(legs.problems()).c_str());
        return 1;
    }

    Character character({.feet = {.mode = FootMode::contact, .feet = *feet}},
                        {.position = {0, 0.15, 0}});
    PlacementState<> state;
    constexpr float dt = 1.0F / 60;
    for (int frame = 0; frame < 60; ++frame) {
        CharacterEvents events;
        character.tick({}, world, dt, events);
        character.update_feet(animated, world, dt, events);  // always on the animated pose
        const Placement<> placement = place_feet(character, state, *legs, animated, world, dt);
        place_footsteps(state, events);
        placed.apply(animated, *legs, placement);  // or give placement.feet to your own IK
    }

    const auto height_of_toe = [&](const Leg& leg) {
        return to_world(character.transform(), glm::dvec3(sole_of(leg, placed).toe)).y;
    };
    const double left = height_of_toe((*legs)[0]);
    const double right = height_of_toe((*legs)[1]);
    std::printf("the left sole is at %.3f m, and the right at %.3f m\n", left, right);
    return std::abs(left - 0.15) < 0.005 && std::abs(right) < 0.005 ? 0 : 1;
}
