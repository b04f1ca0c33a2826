#pragma once

#include <surefoot/core/fixed_vector.hpp>
#include <surefoot/core/ids.hpp>
#include <surefoot/core/math.hpp>

#include <optional>
#include <vector>

namespace surefoot {

struct TerrainWeight {
    MaterialId layer{};
    float weight = 0.0F;
};

/// How much of each layer is painted at a point.
using TerrainWeights = FixedVector<TerrainWeight, 8>;

/// A terrain's painted layers: a grid of texels laid flat over the world.
struct WeightMap {
    /// Where texel (0, 0) has its outer corner.
    glm::dvec3 corner{0.0};
    /// The map's two sides, at right angles and at full length in metres.
    glm::vec3 column_side{1.0F, 0.0F, 0.0F};
    glm::vec3 row_side{0.0F, 0.0F, 1.0F};
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;
    FixedVector<MaterialId, TerrainWeights::capacity()> layers{};
    /// One for each layer of each texel, row after row.
    std::vector<float> weights{};
};

/// The weights of the texel at `point`, or of the nearest one. Empty if the sizes disagree.
inline TerrainWeights weights_at(const WeightMap& map, const glm::dvec3& point) {
    const auto texel = [&](const glm::vec3& side, std::uint32_t count) -> std::size_t {
        const glm::dvec3 along(side);
        const double at = glm::dot(point - map.corner, along) / glm::dot(along, along) * count;
        return at > 0.0 ? static_cast<std::size_t>(detail::smaller(at, count - 1.0)) : 0;
    };
    TerrainWeights found;
    const std::size_t layers = map.layers.size();
    if (!map.weights.empty() && map.weights.size() == layers * map.columns * map.rows) {
        const std::size_t index =
            texel(map.row_side, map.rows) * map.columns + texel(map.column_side, map.columns);
        for (std::size_t i = 0; i < layers; ++i) {
            found.push_back({map.layers[i], map.weights[index * layers + i]});
        }
    }
    return found;
}

}  // namespace surefoot
