// Our own figure: a rig and its clips, made in code and then baked like any file's.

#include "figure.hpp"

#include <surefoot/core/transform.hpp>

#include <algorithm>

namespace playground {
namespace {

using namespace surefoot;

constexpr float thigh = 0.44F;
constexpr float shin = 0.43F;
constexpr float ankle_height = 0.075F;
constexpr float foot_length = 0.15F;

/// Lengths are in metres, and angles in degrees.
struct Gait {
    const char* name;
    float seconds;
    float stride;
    /// The share of the stride for which a foot is down.
    float stance;
    float hips;
    /// Above 0 the hips are highest over a planted foot, as in a walk.
    float bob;
    float foot_lift;
    float lean;
    float arm_swing;
    float elbow;
};

Rig mannequin_rig() {
    Rig rig;
    const auto add = [&](const std::string& name, const std::string& parent, glm::vec3 offset) {
        rig.joints.push_back({name, find_joint(rig, parent), {.translation = offset}});
    };
    add("Hips", "", {0, thigh + shin + ankle_height, 0});
    add("Spine", "Hips", {0, 0.14F, 0});
    add("Chest", "Spine", {0, 0.24F, 0.01F});
    add("Neck", "Chest", {0, 0.15F, -0.01F});
    add("Head", "Neck", {0, 0.14F, 0.02F});
    add("HeadTop", "Head", {0, 0.05F, -0.01F});
    for (const auto& [side, x] : {std::pair<std::string, float>("Left", 1), {"Right", -1}}) {
        add(side + "UpLeg", "Hips", {0.085F * x, 0, 0});
        add(side + "Leg", side + "UpLeg", {0, -thigh, 0});
        add(side + "Foot", side + "Leg", {0, -shin, 0});
        add(side + "ToeBase", side + "Foot", {0, 0.03F - ankle_height, foot_length});
        add(side + "Arm", "Chest", {0.185F * x, 0.07F, -0.01F});
        add(side + "ForeArm", side + "Arm", {0.04F * x, -0.28F, 0});
        add(side + "Hand", side + "ForeArm", {0, -0.27F, 0});
        add(side + "Eye", "Head", {0.04F * x, 0.035F, 0.065F});
    }
    return rig;
}

struct FootPlace {
    float height;
    float ahead;
    /// Toes down, in degrees.
    float pitch;
};

/// The ankle, at a `phase` from 0 to 1 that begins with the plant.
FootPlace foot_at(const Gait& gait, float phase) {
    const float swing = std::max(phase - gait.stance, 0.0F) / (1.0F - gait.stance);
    const float push = glm::smoothstep(0.55F * gait.stance, gait.stance, phase) *
                       (1.0F - glm::smoothstep(0.2F, 0.9F, swing));
    const float pitch = gait.stride > 0.0F ? 38.0F * push : 0.0F;
    // The heel rises about the toes.
    const glm::vec3 flat(0.0F, ankle_height - 0.03F, -foot_length);
    const glm::vec3 roll = rotation_about({1, 0, 0}, pitch) * flat - flat;
    const float caught_up = glm::mix(swing, glm::smoothstep(0.0F, 1.0F, swing), 0.85F);
    const float lift =
        gait.foot_lift * std::sin(glm::radians(180.0F) * swing) * (1.25F - 0.6F * swing);
    return {ankle_height + roll.y + lift,
            gait.stride * (0.42F * gait.stance - phase + caught_up) + roll.z, pitch};
}

Clip clip_of(const Rig& rig, const Gait& gait) {
    constexpr int frames = 60;
    Clip clip{.name = gait.name, .duration = gait.seconds, .frame_rate = frames / gait.seconds};
    clip.translations = {{.joint = find_joint(rig, "Hips")}};
    for (int frame = 0; frame <= frames; ++frame) {
        const double time = clip.duration * frame / frames;
        std::size_t track = 0;
        const auto turn = [&](const std::string& joint, float pitch, float yaw = 0.0F) {
            if (frame == 0) {
                clip.rotations.push_back({.joint = find_joint(rig, joint)});
            }
            clip.rotations[track].times.push_back(time);
            clip.rotations[track++].values.push_back(rotation_about({1, 0, 0}, pitch) *
                                                     rotation_about({0, 1, 0}, yaw));
        };
        const float phase = static_cast<float>(frame % frames) / frames;
        const float hips =
            gait.hips + gait.bob * std::cos(glm::radians(720.0F) * (phase - gait.stance / 2));
        clip.translations[0].times.push_back(time);
        clip.translations[0].values.emplace_back(0.0F, hips, 0.0F);
        turn("Spine", gait.lean, 0.25F * gait.arm_swing * std::cos(glm::radians(360.0F) * phase));
        turn("Neck", -0.6F * gait.lean);
        for (const auto& [side, lag] :
             {std::pair<std::string, float>("Left", 0), {"Right", 0.5F}}) {
            const float own = std::fmod(phase + lag, 1.0F);
            const FootPlace foot = foot_at(gait, own);
            // Two bones of nearly one length bend alike to either side of the line to the ankle.
            const float reach = std::hypot(foot.ahead, hips - foot.height) / (thigh + shin);
            const float bend = glm::degrees(std::acos(std::min(reach, 1.0F)));
            const float line = -glm::degrees(std::atan2(foot.ahead, hips - foot.height));
            turn(side + "UpLeg", line - bend);
            turn(side + "Leg", 2.0F * bend);
            turn(side + "Foot", foot.pitch - line - bend);
            turn(side + "Arm", gait.arm_swing * std::cos(glm::radians(360.0F) * (own + 0.05F)));
            turn(side + "ForeArm", -gait.elbow);
        }
    }
    return clip;
}

}  // namespace

Result<Figure> mannequin() {
    const Rig rig = mannequin_rig();
    Result<Figure> figure = figure_of(
        rig, {clip_of(rig, {"idle", 1.0F, 0.0F, 0.6F, 0.94F, 0.0F, 0.0F, 1, 0, 12}),
              clip_of(rig, {"walk", 0.94F, 1.5F, 0.58F, 0.895F, 0.028F, 0.08F, 4, 22, 25}),
              clip_of(rig, {"run", 0.68F, 2.7F, 0.32F, 0.885F, -0.03F, 0.3F, 13, 42, 85}),
              clip_of(rig, {"sneak", 1.0F, 1.1F, 0.6F, 0.56F, 0.012F, 0.08F, 48, 12, 75})});
    if (!figure) {
        return figure;
    }
    constexpr std::uint32_t orange = 0xf0642d;
    constexpr std::uint32_t navy = 0x2b3a55;
    constexpr std::uint32_t cream = 0xf2ede4;
    figure->name = "mannequin";
    figure->limbs.clear();
    const auto limb = [&](const std::string& from, const std::string& to, float from_radius,
                          float to_radius, std::uint32_t color) {
        figure->limbs.push_back({static_cast<std::size_t>(find_joint(rig, from)),
                                 static_cast<std::size_t>(find_joint(rig, to)), from_radius,
                                 to_radius, color});
    };
    limb("Hips", "Spine", 0.125F, 0.11F, navy);
    limb("Spine", "Chest", 0.118F, 0.148F, orange);
    limb("Chest", "Head", 0.05F, 0.045F, navy);
    limb("Head", "HeadTop", 0.098F, 0.11F, cream);
    limb("LeftEye", "RightEye", 0.048F, 0.048F, navy);
    for (const std::string side : {"Left", "Right"}) {
        limb(side + "UpLeg", side + "Leg", 0.088F, 0.06F, navy);
        limb(side + "Leg", side + "Foot", 0.06F, 0.042F, navy);
        limb(side + "Foot", side + "ToeBase", 0.062F, 0.04F, cream);
        limb("Chest", side + "Arm", 0.11F, 0.064F, orange);
        limb(side + "Arm", side + "ForeArm", 0.06F, 0.045F, orange);
        limb(side + "ForeArm", side + "Hand", 0.044F, 0.034F, orange);
        limb(side + "Hand", side + "Hand", 0.048F, 0.048F, cream);
    }
    return figure;
}

}  // namespace playground
