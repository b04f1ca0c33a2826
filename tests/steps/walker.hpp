#pragma once
// A generated biped whose contacts are known by construction. It faces +Z and is 1.7 m tall.

#include <surefoot/animation/clip.hpp>
#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/core/transform.hpp>

#include <cmath>
#include <functional>
#include <string>
#include <vector>

namespace surefoot::test {

/// Where the hips and the soles under the ankles are, in model space.
struct BipedPlaces {
    glm::vec3 hips{0.0F, 0.9F, 0.0F};
    std::array<glm::vec3, 2> feet{{{0.1F, 0.0F, 0.0F}, {-0.1F, 0.0F, 0.0F}}};
};

using BipedMotion = std::function<BipedPlaces(double)>;

inline JointId add_joint(Rig& rig, const std::string& name, JointId parent,
                         const glm::vec3& offset) {
    rig.joints.push_back({name, parent, {.translation = offset}});
    return static_cast<JointId>(rig.joints.size() - 1);
}

/// Returns the hips.
inline JointId add_biped(Rig& rig, const std::string& prefix = "", JointId parent = JointId::none,
                         float half_width = 0.1F) {
    const JointId hips = add_joint(rig, prefix + "Hips", parent, {0, 0.9F, 0});
    add_joint(rig, prefix + "Head", add_joint(rig, prefix + "Spine", hips, {0, 0.3F, 0}),
              {0, 0.5F, 0});
    for (const float side : {1.0F, -1.0F}) {
        const std::string name = prefix + (side > 0.0F ? "Left" : "Right");
        JointId joint = add_joint(rig, name + "UpLeg", hips, {side * half_width, 0, 0});
        joint = add_joint(rig, name + "Leg", joint, {0, -0.4F, 0});
        joint = add_joint(rig, name + "Foot", joint, {0, -0.42F, 0});
        joint = add_joint(rig, name + "Toe", joint, {0, -0.06F, 0.14F});
        add_joint(rig, name + "Tip", joint, {0, 0, 0.05F});
    }
    return hips;
}

inline Rig biped() {
    Rig rig;
    add_biped(rig);
    return rig;
}

/// Adds the corners of a box, given in the rest pose's model space, to a mesh.
inline void add_box(SkinnedMesh& mesh, const Rig& rig, const std::string& joint_name,
                    const glm::vec3& centre, const glm::vec3& half) {
    const JointId joint = find_joint(rig, joint_name);
    mesh.bones.push_back({joint, glm::inverse(ClipPose(rig).joint_matrix(joint))});
    for (unsigned corner = 0; corner < 8; ++corner) {
        const auto sign = [&](unsigned bit) { return (corner & bit) != 0 ? 1.0F : -1.0F; };
        mesh.vertices.push_back({.position = centre + half * glm::vec3(sign(1), sign(2), sign(4)),
                                 .bones = {static_cast<std::uint16_t>(mesh.bones.size() - 1)}});
    }
}

inline SkinnedMesh biped_skin(const Rig& rig, const std::string& prefix = "") {
    SkinnedMesh mesh;
    const ClipPose rest(rig);
    const auto at = [&](const std::string& name) {
        return rest.joint_position(find_joint(rig, prefix + name));
    };
    add_box(mesh, rig, prefix + "Hips", at("Hips"), glm::vec3(0.15F));
    add_box(mesh, rig, prefix + "Head", at("Head") - glm::vec3(0, 0.1F, 0), glm::vec3(0.1F));
    for (const std::string side : {"Left", "Right"}) {
        add_box(mesh, rig, prefix + side + "Leg", at(side + "Leg"), {0.04F, 0.3F, 0.04F});
        add_box(mesh, rig, prefix + side + "Foot", at(side + "Foot") + glm::vec3(0, -0.04F, 0.05F),
                {0.04F, 0.04F, 0.12F});
    }
    return mesh;
}

/// Each foot is down for 0.6 s of every second. The left plants at 0.1 s and the right at 0.6 s.
struct BipedWalk {
    /// In m/s, along +Z.
    float speed = 1.3F;
    bool in_place = false;
    /// How much higher each footfall is than the last.
    float rise = 0.0F;
    float half_width = 0.1F;
    /// Seconds into the walk at time 0.
    double phase = 0.0;

    BipedPlaces operator()(double time) const {
        const auto now = static_cast<float>(time + phase);
        const auto eased = [](float x) { return glm::smoothstep(0.0F, 1.0F, x); };
        BipedPlaces places{.hips = {0.0F, 0.88F + 2.0F * rise * (now - 0.4F), speed * now}};
        for (std::size_t foot = 0; foot < 2; ++foot) {
            const float offset = foot == 0 ? 0.1F : 0.6F;
            const float stride = std::floor(now - offset);
            const float swing = detail::larger((now - offset - stride - 0.6F) / 0.4F, 0.0F);
            const float climbed = eased(rise > 0.0F ? swing / 0.7F : (swing - 0.2F) / 0.8F);
            places.feet[foot] = {foot == 0 ? half_width : -half_width,
                                 2.0F * rise * (stride + offset - 0.1F + climbed) +
                                     0.12F * std::sin(3.14159265F * swing),
                                 speed * (stride + offset + 0.3F + eased(swing))};
            places.feet[foot].z -= in_place ? speed * now : 0.0F;
        }
        places.hips.z -= in_place ? speed * now : 0.0F;
        return places;
    }
};

/// Both feet leave the ground at 0.5 s and are back `flight` seconds later.
inline BipedMotion jump(double flight) {
    return [flight](double time) {
        const auto height =
            static_cast<float>(detail::larger(4.9 * (time - 0.5) * (0.5 + flight - time), 0.0));
        BipedPlaces places;
        for (glm::vec3* place : {&places.hips, &places.feet[0], &places.feet[1]}) {
            place->y += height;
        }
        return places;
    };
}

/// The legs stretch to reach, which spares the tests a solver.
inline Clip clip_of(const Rig& rig, const BipedMotion& motion, double duration, double rate = 60.0,
                    const std::string& prefix = "") {
    Clip clip{.name = prefix + "Walk", .duration = duration, .frame_rate = rate};
    for (const char* name : {"Hips", "LeftFoot", "RightFoot"}) {
        clip.translations.push_back({.joint = find_joint(rig, prefix + name)});
    }
    for (long frame = 0; frame <= std::lround(duration * rate); ++frame) {
        const double time = static_cast<double>(frame) / rate;
        const BipedPlaces places = motion(time);
        for (Track<glm::vec3>& track : clip.translations) {
            track.times.push_back(time);
        }
        clip.translations[0].values.push_back(places.hips);
        for (std::size_t foot = 0; foot < 2; ++foot) {
            const JointId thigh =
                find_joint(rig, prefix + (foot == 0 ? "LeftUpLeg" : "RightUpLeg"));
            const glm::vec3 knee = places.hips +
                                   rig.joints[detail::index_of(thigh)].rest.translation -
                                   glm::vec3(0, 0.4F, 0);
            clip.translations[foot + 1].values.push_back(places.feet[foot] +
                                                         glm::vec3(0, 0.08F, 0) - knee);
        }
    }
    return clip;
}

}  // namespace surefoot::test
