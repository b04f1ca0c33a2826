#pragma once

#include <surefoot/physics/any_world.hpp>

#include <vector>

namespace surefoot {

/// One look at all of a world's bodies in each frame, which tells the coasting characters whether
/// the level has changed and where something moves. For a rollback, copy it with the characters.
class LevelWatch {
public:
    /// A character coasts only while it reaches no further than this from its soles, in metres.
    static constexpr float max_reach = 3.0F;

    /// Call it once in each frame, after the world's step of `dt` seconds and before any tick.
    void update(const AnyWorld& world, float dt);

    /// True when the static bodies are as they were, and no body but `own` moves near `position`.
    [[nodiscard]] bool is_quiet_at(const glm::dvec3& position, BodyId own) const {
        return is_steady_ && (cells_.empty() || is_clear_at(position, own));
    }

    /// How often the static bodies have changed. It wraps around.
    [[nodiscard]] std::uint8_t changes() const { return changes_; }

private:
    /// The side of a cell, in metres.
    static constexpr double cell_size = 2.0;

    [[nodiscard]] bool is_clear_at(const glm::dvec3& position, BodyId own) const;
    void mark(BodyId body, const Bounds& bounds);

    std::uint64_t digest_ = 0;
    std::uint8_t changes_ = 0;
    bool is_steady_ = false;
    /// For each cell of a grid that wraps around: none, the one body near it, or another id
    /// for several. It is empty while nothing moves.
    std::vector<BodyId> cells_;
    /// Around the bodies that are too large for the grid.
    std::vector<Bounds> large_;
    std::vector<BodyId> unboxed_;
};

}  // namespace surefoot

#if SUREFOOT_DEFINITIONS
#include <surefoot/npcs/level_watch.inl>
#endif
