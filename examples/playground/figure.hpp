#pragma once
// A character as the playground walks and draws it.

#include "figures/figure.hpp"
#include "skin.hpp"

#include <filesystem>

namespace playground {

using footwork::most_feet;

/// A cone with round ends between two joints.
struct Limb {
    surefoot::JointId from{};
    surefoot::JointId to{};
    float from_radius = 0.0F;
    float to_radius = 0.0F;
    std::uint32_t color = 0;
};

struct Figure : footwork::Figure {
    std::string name{};
    /// It is drawn by its skin if it has one, and else by its limbs.
    Skin skin{};
    std::vector<Limb> limbs{};
    surefoot::JointId head{};
    /// The highest that a foot's joint is at any time, in metres.
    float swing_height = 0.0F;
};

/// From a BVH, glTF or FBX file. Idle, walk, run and sneak are picked by the clips' names.
surefoot::Result<Figure> read_figure(const std::filesystem::path& path);

/// Our own, made in code.
surefoot::Result<Figure> mannequin();

}  // namespace playground
