#pragma once

#include <cstdint>
#include <initializer_list>

namespace surefoot {

/// One of 32 collision layers.
enum class Layer : std::uint8_t {};

struct LayerMask {
    std::uint32_t bits = 0;

    static constexpr LayerMask all() { return {~std::uint32_t{0}}; }

    static constexpr LayerMask of(std::initializer_list<Layer> layers) {
        LayerMask mask;
        for (const Layer layer : layers) {
            mask.bits |= std::uint32_t{1} << (static_cast<unsigned>(layer) % 32U);
        }
        return mask;
    }

    [[nodiscard]] constexpr bool contains(Layer layer) const {
        return ((bits >> (static_cast<unsigned>(layer) % 32U)) & 1U) != 0;
    }

    [[nodiscard]] constexpr LayerMask without(LayerMask other) const {
        return {bits & ~other.bits};
    }

    friend constexpr LayerMask operator|(LayerMask a, LayerMask b) { return {a.bits | b.bits}; }
    friend constexpr bool operator==(LayerMask, LayerMask) = default;
};

}  // namespace surefoot
