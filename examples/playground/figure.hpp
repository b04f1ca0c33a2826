#pragma once
// A figure is any rig, cut down to what the playground walks: strides that loop on the spot, in
// model space, facing +Z with the soles at 0.

#include <surefoot/animation/clip_pose.hpp>
#include <surefoot/feet/feet_settings.hpp>
#include <surefoot/steps/playback.hpp>

#include <filesystem>

namespace playground {

/// A position for each joint.
using Joints = std::vector<glm::vec3>;

struct Stride {
    /// Evenly spaced, from one plant of a foot to its next. The last equals the first.
    std::vector<Joints> frames;
    surefoot::ClipSteps steps;
    /// Metres covered.
    float length = 0.0F;

    [[nodiscard]] float speed() const { return length / static_cast<float>(steps.duration); }
};

/// A cone with round ends between two joints.
struct Limb {
    std::size_t from = 0;
    std::size_t to = 0;
    float from_radius = 0.0F;
    float to_radius = 0.0F;
    std::uint32_t color = 0;
};

struct Figure {
    std::string name;
    Stride walk;
    std::optional<Stride> run;
    std::optional<Stride> sneak;
    Joints standing;
    std::vector<Limb> limbs;
    std::vector<surefoot::Foot> feet;
    std::size_t head = 0;
    float height = 0.0F;
    /// The highest that a foot's joint is at its plant, and at any time, in metres.
    float plant_height = 0.0F;
    float swing_height = 0.0F;
};

inline constexpr std::size_t most_feet = 8;

/// Bakes the clips' steps, and picks the strides by the clips' names.
surefoot::Result<Figure> figure_of(const surefoot::Rig& rig,
                                   const std::vector<surefoot::Clip>& clips);

/// From a BVH, glTF or FBX file.
surefoot::Result<Figure> read_figure(const std::filesystem::path& path);

/// Our own, made in code.
surefoot::Result<Figure> mannequin();

}  // namespace playground
