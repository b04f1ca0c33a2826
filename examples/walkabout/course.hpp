#pragma once
// The level: four floors in a row along +X, then stairs up to a landing with a wall. Y is up.

#include <surefoot/physics/mesh_world.hpp>

#include <string>
#include <vector>

namespace walkabout {

struct Block {
    std::string name;
    std::string surface;
    std::string colour;
    glm::dvec3 low;
    glm::dvec3 high;
    surefoot::BodyId body = surefoot::BodyId::none;
};

inline std::vector<Block> build_course(surefoot::MeshWorld& world) {
    std::vector<Block> blocks{{"wood", "wood", "#d2a679", {-1, -1, -1.5}, {3, 0, 1.5}},
                              {"metal", "metal", "#aab4be", {3, -1, -1.5}, {6, 0, 1.5}},
                              {"sand", "sand", "#f0dc9c", {6, -1, -1.5}, {9, 0, 1.5}},
                              {"ice", "ice", "#cdeefa", {9, -1, -1.5}, {13, 0, 1.5}}};
    for (int i = 0; i < 6; ++i) {
        blocks.push_back({"stairs",
                          "stone",
                          "#c9c5bd",
                          {13 + 0.35 * i, -1, -1.5},
                          {13.35 + 0.35 * i, 0.16 * (i + 1), 1.5}});
    }
    blocks.push_back({"landing", "stone", "#dad7d0", {15.1, -1, -1.5}, {18, 1.12, 4.5}});
    blocks.push_back({"wall", "stone", "#5d5a55", {18, -1, -1.5}, {18.5, 4, 4.5}});
    for (Block& block : blocks) {
        block.body = world.add(
            surefoot::box_between(block.low, block.high, surefoot::SurfaceId{block.surface}));
    }
    return blocks;
}

}  // namespace walkabout
