#pragma once

#include "walker.hpp"

#include <iomanip>
#include <sstream>

namespace surefoot::test {

/// The generated biped as a BVH file, with position channels on the joints that its clip moves.
inline std::string bvh_text(const BipedMotion& motion, double duration, double rate,
                            float metres_per_unit = 0.01F, bool z_up = false) {
    const Rig rig = biped();
    const Clip clip = clip_of(rig, motion, duration, rate);
    std::ostringstream text;
    const auto write = [&](const glm::vec3& metres) {
        const glm::vec3 v = metres / metres_per_unit;
        text << v.x << ' ' << (z_up ? -v.z : v.y) << ' ' << (z_up ? v.y : v.z) << ' ';
    };
    text << "HIERARCHY\n";
    std::vector<JointId> open;
    for (const Joint& joint : rig.joints) {
        for (; !open.empty() && open.back() != joint.parent; open.pop_back()) {
            text << "}\n";
        }
        text << (open.empty() ? "ROOT " : "JOINT ") << joint.name << "\n{\nOFFSET ";
        open.push_back(find_joint(rig, joint.name));
        write(joint.rest.translation);
        const bool moves = open.size() == 1 || joint.name.ends_with("Foot");
        text << (moves ? "\nCHANNELS 3 Xposition Yposition Zposition\n" : "\n");
    }
    text << std::string(open.size(), '}')
         << "\nMOTION\nFrames: " << clip.translations[0].times.size()
         << "\nFrame Time: " << std::setprecision(8) << 1.0 / rate << '\n';
    for (std::size_t frame = 0; frame < clip.translations[0].times.size(); ++frame) {
        for (const Track<glm::vec3>& track : clip.translations) {
            write(track.values[frame]);
        }
        text << '\n';
    }
    return text.str();
}

}  // namespace surefoot::test
