#pragma once
// A rigged character that is ready to walk. `make_figure` makes one from what a file holds.

#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/core/spelling.hpp>
#include <surefoot/feet/feet_settings.hpp>
#include <surefoot/gait/gait_types.hpp>
#include <surefoot/placement/leg.hpp>

#include <algorithm>

namespace surefoot {

/// A clip that loops on the spot, faces +Z and stands on y = 0.
struct FigureCycle {
    /// What the animator plays. It is of the figure's rig.
    Clip clip{};
    /// Its baked steps.
    ClipSteps steps{};
    /// The speed at which its planted feet stand still, in m/s. It is 0 for an idle.
    float speed = 0.0F;
};

/// A point of the skin that goes with one joint.
struct SkinPoint {
    /// The joint that moves it most.
    JointId joint = JointId::none;
    /// Where it is, in that joint's space.
    glm::vec3 position{0.0F};
};

/// The moves that a figure may have a clip for.
enum class FigureMove : std::uint8_t {
    climb,
    vault,
    hang,
    ladder,
    swim,
    slide,
    crawl,
    dash,
    ride,
    leap,
};

/// A rig with its legs found, and with its clips made fit for a gait. Characters can share one.
struct Figure {
    /// The `GaitInput::style` for standing up.
    static constexpr int upright = 0;
    /// The style for a crouch.
    static constexpr int crouching = 1;
    /// How many kinds of FigureMove there are.
    static constexpr std::size_t move_count = 10;

    /// The skeleton and its skin. Its `to_model` has the figure's scale.
    Rig rig{};
    /// For `FeetSettings::feet`, in the order of the cycles' steps.
    std::vector<Foot> feet{};
    /// One for each foot, or none if they could not be found.
    std::vector<Leg> legs{};
    /// The cycles that travel, and then the idles.
    std::vector<FigureCycle> cycles{};
    /// The lowest joint that all legs hang from.
    JointId pelvis = JointId::none;
    /// The metres from its soles to its top.
    float height = 0.0F;
    /// The highest that a foot's joint is as it plants in the walk, in metres. `foot_offset` in the
    /// settings of the feet should be a little more.
    float plant_height = 0.0F;
    /// The outermost points of each joint's skin, which tell how low the figure can lie.
    std::vector<SkinPoint> outline{};
    /// The gait of all its cycles, in their order.
    Gait gait{};
    /// Its own clip for each FigureMove, with any travel taken out.
    std::array<std::optional<Clip>, move_count> moves{};
};

/// Poses a figure as a gait advises, for a program that has no animator of its own.
inline void play_cycles(const Figure& figure, std::span<const ClipAdvice> advice, ClipPose& pose) {
    constexpr float unseen = 1e-4F;
    float total = 0.0F;
    for (std::size_t i = 0; i < detail::smaller(advice.size(), figure.cycles.size()); ++i) {
        if (advice[i].weight > unseen) {
            total += advice[i].weight;
            pose.blend(figure.cycles[i].clip, advice[i].time, advice[i].weight / total);
        }
    }
}

/// The place of the clip of that name, or of the shortest name that holds it, in any case.
inline std::optional<std::size_t> clip_named(std::span<const Clip> clips, std::string_view name) {
    const auto alike = [](char a, char b) {
        return detail::lower_case(a) == detail::lower_case(b);
    };
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        const std::string& own = clips[i].name;
        if (own == name) {
            return i;
        }
        const bool holds = name.empty() || std::search(own.begin(), own.end(), name.begin(),
                                                       name.end(), alike) != own.end();
        best = holds && (!best || own.size() < clips[*best].name.size()) ? i : best;
    }
    return best;
}

/// Whether `joint` is `ancestor`, or hangs from it.
inline bool is_under(const Rig& rig, JointId joint, JointId ancestor) {
    while (joint != ancestor && joint != JointId::none) {
        joint = rig.joints[static_cast<std::size_t>(joint)].parent;
    }
    return joint == ancestor;
}

}  // namespace surefoot
