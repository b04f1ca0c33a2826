#pragma once

#include <cstdint>
#include <initializer_list>

namespace surefoot {

/// One of 32 collision layers.
enum class Layer : std::uint8_t {};

/// A set of layers. The default is empty.
struct LayerMask {
    /// Bit n is layer n.
    std::uint32_t bits = 0;

    /// Every layer.
    static constexpr LayerMask all() { return {~std::uint32_t{0}}; }

    /// Just these layers.
    static constexpr LayerMask of(std::initializer_list<Layer> layers) {
        LayerMask mask;
        for (const Layer layer : layers) {
            mask.bits |= std::uint32_t{1} << (static_cast<unsigned>(layer) % 32U);
        }
        return mask;
    }

    /// Whether the layer is in the set.
    [[nodiscard]] constexpr bool contains(Layer layer) const {
        return ((bits >> (static_cast<unsigned>(layer) % 32U)) & 1U) != 0;
    }

    /// The layers that are not in `other`.
    [[nodiscard]] constexpr LayerMask without(LayerMask other) const {
        return {bits & ~other.bits};
    }

    /// The layers that are in either.
    friend constexpr LayerMask operator|(LayerMask a, LayerMask b) { return {a.bits | b.bits}; }
    /// Equal for the same layers.
    friend constexpr bool operator==(LayerMask, LayerMask) = default;
};

}  // namespace surefoot
