#pragma once
// A character as the playground walks and draws it.

#include "../footwork/figure.hpp"
#include "skin.hpp"

#include <filesystem>

namespace playground {

using footwork::most_feet;

/// One of a figure's cycles, timed so that it can be blended with the others.
struct Gait {
    std::size_t cycle = 0;
    /// In seconds: the first plant of the first foot, and from one of its plants to the next.
    double start = 0.0;
    double period = 1.0;
    /// In m/s.
    float speed = 0.0F;

    [[nodiscard]] float stride() const { return speed * static_cast<float>(period); }
};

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
    /// A gait that the file lacks is its walk, and a missing idle is a moment of that.
    Gait walk{}, run{}, sneak{}, idle{};
    bool has_idle = false;
    /// It is drawn by its skin if it has one, and else by its limbs.
    Skin skin{};
    std::vector<Limb> limbs{};
    surefoot::JointId head{};
    /// The highest that a foot's joint is at its plant, and at any time, in metres.
    float plant_height = 0.0F;
    float swing_height = 0.0F;
};

/// From a BVH, glTF or FBX file. Idle, walk, run and sneak are picked by the clips' names.
surefoot::Result<Figure> read_figure(const std::filesystem::path& path);

/// Our own, made in code.
surefoot::Result<Figure> mannequin();

}  // namespace playground
