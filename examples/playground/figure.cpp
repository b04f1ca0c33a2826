#include "figure.hpp"

#include "formats/formats.hpp"

#include <algorithm>

namespace playground {
namespace {

using namespace surefoot;

/// Finds the head, the feet's groups, and the sizes that the foot settings need.
void measure(Figure& figure) {
    constexpr int samples = 48;
    const surefoot::FigureCycle& walk = figure.cycles.front();
    const auto is_slower = [](const surefoot::FigureCycle& a, const surefoot::FigureCycle& b) {
        return a.speed < b.speed;
    };
    const Clip& run = std::max_element(figure.cycles.begin(), figure.cycles.end(), is_slower)->clip;
    ClipPose pose(figure.rig);
    pose.sample(walk.clip, 0.0);
    figure.head = figure.pelvis;
    for (std::size_t i = 0; i < pose.joint_count(); ++i) {
        const auto joint = static_cast<JointId>(i);
        const float height = pose.joint_position(joint).y;
        if (height > pose.joint_position(figure.head).y && height < 1.1F * figure.height) {
            figure.head = joint;
        }
    }
    for (int i = 0; i < samples; ++i) {
        pose.sample(run, run.duration * i / samples);
        for (const Foot& foot : figure.feet) {
            figure.swing_height = std::max(figure.swing_height, pose.joint_position(foot.joint).y);
        }
    }
    std::vector<double> plants;  // of the first foot
    for (const StepEvent& event : walk.steps.events) {
        if (event.kind != StepKind::lift && event.foot == 0) {
            plants.push_back(event.time);
        }
    }
    for (const StepEvent& event : walk.steps.events) {
        if (event.kind != StepKind::lift && !plants.empty()) {
            Foot& foot = figure.feet[event.foot];
            const double share = glm::fract(
                (event.time - plants[0]) * static_cast<double>(plants.size()) / walk.clip.duration);
            foot.group = share > 0.25 && share < 0.75 ? 1 : 0;
        }
    }
}

/// The bones of the body, without the cameras and lights that a file may hold.
std::vector<Limb> skeleton_of(const Figure& figure) {
    ClipPose pose(figure.rig);
    pose.sample(figure.cycles.front().clip, 0.0);
    std::vector<Limb> limbs;
    for (std::size_t i = 0; i < figure.rig.joints.size(); ++i) {
        const JointId parent = figure.rig.joints[i].parent;
        if (parent != JointId::none && surefoot::is_under(figure.rig, parent, figure.pelvis)) {
            const auto joint = static_cast<JointId>(i);
            const float length =
                glm::distance(pose.joint_position(parent), pose.joint_position(joint));
            const float radius = std::clamp(0.12F * length, 0.008F, 0.04F);
            limbs.push_back({parent, joint, radius, radius / 2, 0xf0642d});
        }
    }
    return limbs;
}

Result<Figure> figure_of(const footwork::Source& source) {
    Result<footwork::Figure> prepared = footwork::walking_figure_of(source, {});
    Problems problems = prepared.problems();
    if (!prepared) {
        return problems;
    }
    Figure figure{std::move(*prepared)};
    figure.limbs = skeleton_of(figure);
    measure(figure);
    return {std::move(figure), std::move(problems)};
}

}  // namespace

Result<Figure> read_figure(const std::filesystem::path& path) {
    Result<ClipFile> file = bake::read_clips(path, {});
    Result<Figure> figure =
        file ? figure_of({std::move(file->rig), std::move(file->clips)}) : file.problems();
    Problems problems = figure.problems();
    for (Problem& problem : problems) {
        problem.file = path.string();
    }
    if (!figure) {
        return problems;
    }
    figure->name = path.filename().string();
    figure->skin = read_skin(path, figure->rig);
    return {std::move(*figure), std::move(problems)};
}

Result<Figure> mannequin() {
    Result<Figure> figure = figure_of(footwork::mannequin());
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
        figure->limbs.push_back({find_joint(figure->rig, from), find_joint(figure->rig, to),
                                 from_radius, to_radius, color});
    };
    limb("Hips", "Spine", 0.125F, 0.11F, navy);
    limb("Spine", "Chest", 0.118F, 0.148F, orange);
    limb("Chest", "Head", 0.05F, 0.045F, navy);
    limb("Head", "HeadTop", 0.098F, 0.11F, cream);
    limb("LeftEye", "RightEye", 0.048F, 0.048F, navy);
    for (const std::string side : {"Left", "Right"}) {
        limb(side + "UpLeg", side + "Leg", 0.088F, 0.06F, navy);
        limb(side + "Leg", side + "Foot", 0.06F, 0.042F, navy);
        limb(side + "Foot", side + "ToeBase", 0.062F, 0.034F, cream);
        limb(side + "ToeBase", side + "ToeEnd", 0.034F, 0.028F, cream);
        limb("Chest", side + "Arm", 0.11F, 0.064F, orange);
        limb(side + "Arm", side + "ForeArm", 0.06F, 0.045F, orange);
        limb(side + "ForeArm", side + "Hand", 0.044F, 0.034F, orange);
        limb(side + "Hand", side + "Hand", 0.048F, 0.048F, cream);
    }
    return figure;
}

}  // namespace playground
