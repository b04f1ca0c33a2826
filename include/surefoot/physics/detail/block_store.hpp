#pragma once
// The memory behind a TriangleCache: the static triangles in a box, kept from tick to tick.

#include <surefoot/core/prefetch.hpp>
#include <surefoot/physics/any_world.hpp>
#include <surefoot/physics/static_sink.hpp>

#include <span>
#include <vector>

namespace surefoot::detail {

/// The world that a store was filled from. A store that is moved from has none.
struct FilledFrom {
    const void* address = nullptr;

    FilledFrom() = default;
    FilledFrom(const FilledFrom&) = default;
    FilledFrom& operator=(const FilledFrom&) = default;
    FilledFrom(FilledFrom&& other) noexcept : address(std::exchange(other.address, nullptr)) {}
    FilledFrom& operator=(FilledFrom&& other) noexcept {
        address = std::exchange(other.address, nullptr);
        return *this;
    }
    ~FilledFrom() = default;
};

class BlockStore {
public:
    explicit BlockStore(std::size_t max_blocks) : max_blocks_(max_blocks) {}

    [[nodiscard]] std::size_t bytes() const { return blocks_.capacity() * sizeof(ShapeBlock); }
    [[nodiscard]] std::span<const ShapeBlock> blocks() const { return blocks_; }

    /// The box that was last filled, in world space.
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// False when the triangles in `bounds()` did not all fit.
    [[nodiscard]] bool is_complete() const { return complete_; }

    /// False when no solid shape reaches into `bounds()`, so that no point there can be inside one.
    [[nodiscard]] bool has_solids() const { return has_solids_; }

    /// See motion/detail/sleep.hpp.
    [[nodiscard]] bool is_known_to_rest(const AnyWorld& world, std::uint64_t key) const {
        return rest_key_ == key && world_.address == world.identity();
    }
    void note_rest(std::uint64_t key) { rest_key_ = key; }

    void clear() { world_.address = nullptr; }

    /// Makes `bounds()` enclose `needed`, asking the world only when it does not already. The box
    /// is stretched along `velocity`, in m/s, so that it lasts for several ticks.
    void cover(const AnyWorld& world, const Bounds& needed, const glm::vec3& velocity,
               const glm::vec3& up) {
        const std::uint64_t revision = world.static_revision();
        if (world_.address == world.identity() && revision_ == revision &&
            encloses(bounds_, needed)) {
            prefetch(blocks_.data(), blocks_.size() * sizeof(ShapeBlock));
            return;
        }
        world_.address = world.identity();
        rest_key_ = 0;
        revision_ = revision;
        const glm::vec3 ahead = clamp_length(velocity * look_ahead_time, max_look_ahead);
        // Slopes and stairs may take the character up or down as far as it goes ahead.
        const glm::vec3 climb = up * std::sqrt(length_squared(ahead));
        const auto box = [&](float scale) {
            const Bounds way = swept(expanded(needed, margin * scale), ahead * scale);
            return swept(swept(way, climb * scale), -climb * scale);
        };
        // A fine mesh gets a smaller box. One that fits easily is tried a little larger next time.
        while (!fill(world, box(scale_)) && scale_ > min_scale) {
            scale_ *= shrink_factor;
        }
        if (!complete_) {
            has_solids_ = true;   // for all that is known of the larger box
            bounds_ = box(1.0F);  // so that it does not try again in every tick
        } else if (static_cast<float>(blocks_.size()) < roomy * static_cast<float>(max_blocks_)) {
            scale_ = smaller(scale_ * growth_factor, 1.0F);
        }
    }

private:
    /// Added on all sides, in metres, so that a small change of course needs no refill.
    static constexpr float margin = 0.05F;
    /// The box holds this much travel, in seconds: about ten ticks.
    static constexpr float look_ahead_time = 0.16F;
    /// The box of a very fast character stops growing here, in metres.
    static constexpr float max_look_ahead = 2.0F;
    /// What the margin and look-ahead are multiplied by after a fill that did not fit, after one
    /// that left room, and the least that they are scaled to.
    static constexpr float shrink_factor = 0.7F;
    static constexpr float growth_factor = 1.25F;
    static constexpr float min_scale = 0.1F;
    /// A fill that takes less than this fraction of the blocks has left room.
    static constexpr float roomy = 0.875F;

    /// False when the triangles do not fit.
    bool fill(const AnyWorld& world, const Bounds& bounds) {
        blocks_.reserve(max_blocks_);
        blocks_.clear();
        bounds_ = bounds;
        complete_ = true;
        has_solids_ = false;
        const auto keep = [&](const ShapeBlock& block) {
            has_solids_ |= block.shape.solid;
            complete_ = complete_ && blocks_.size() < max_blocks_;
            if (complete_) {
                blocks_.push_back(block);
            }
        };
        StaticSink sink(bounds, keep);
        world.static_shapes(bounds, sink);
        sink.finish();
        return complete_;
    }

    std::vector<ShapeBlock> blocks_;
    Bounds bounds_{};
    FilledFrom world_;
    std::uint64_t rest_key_ = 0;
    std::uint64_t revision_ = 0;
    std::size_t max_blocks_;
    /// The fraction of the full margin and look-ahead that the next fill tries.
    float scale_ = 1.0F;
    bool complete_ = false;
    bool has_solids_ = false;
};

}  // namespace surefoot::detail
