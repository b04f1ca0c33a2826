#pragma once
// The definitions of level_watch.hpp.

#include <surefoot/npcs/level_watch.hpp>
#include <surefoot/npcs/shared_cache.hpp>

#include <algorithm>

namespace surefoot {
namespace detail {

inline constexpr std::size_t watched_cells = std::size_t{1} << 15U;
inline constexpr BodyId several_bodies{~std::uint64_t{0} - 1};

}  // namespace detail

SUREFOOT_API void LevelWatch::update(const AnyWorld& world, float dt) {
    const Bounds everywhere{glm::dvec3(-detail::farthest_cast), glm::dvec3(detail::farthest_cast)};
    cells_.clear();
    large_.clear();
    unboxed_.clear();
    // A body's box is where it is now. It may come this much nearer in its next step.
    const float reach = max_reach + detail::max_body_speed *
                                        (detail::is_within(dt, max_reach) ? std::abs(dt) : 0.0F) /
                                        4.0F;
    const auto note = [&](BodyId body, const detail::BodyBox* box) {
        if (box == nullptr) {
            unboxed_.push_back(body);  // the world must not be called from here
        } else {
            const glm::dvec3 half(box->half_size);
            mark(body,
                 detail::expanded(detail::bounds_around({-half, half}, box->transform), reach));
        }
    };
    const std::uint64_t digest = world.scan_bodies({everywhere, everywhere}, note).digest;
    is_steady_ = std::exchange(digest_, digest) == digest && world.has_static_source();
    changes_ = static_cast<std::uint8_t>(changes_ + (is_steady_ ? 0 : 1));
    for (const BodyId body : unboxed_) {
        const std::optional<detail::BodyMotion> motion = world.body_motion(body);
        mark(body, motion
                       ? detail::expanded({motion->centre, motion->centre}, motion->radius + reach)
                       : everywhere);
    }
}

SUREFOOT_API void LevelWatch::mark(BodyId body, const Bounds& bounds) {
    constexpr double max_side = 16.0 * cell_size;
    cells_.resize(detail::watched_cells, BodyId::none);
    const glm::dvec3 size = bounds.high - bounds.low;
    if (!(detail::larger(detail::larger(size.x, size.y), size.z) < max_side)) {
        large_.push_back(bounds);
        return;
    }
    const glm::dvec3 low = glm::floor(bounds.low / cell_size);
    const glm::ivec3 last(glm::floor(bounds.high / cell_size) - low);
    for (int x = 0; x <= last.x; ++x) {
        for (int y = 0; y <= last.y; ++y) {
            for (int z = 0; z <= last.z; ++z) {
                BodyId& cell =
                    cells_[detail::hash_of_cell(low + glm::dvec3(x, y, z)) % detail::watched_cells];
                cell = cell == BodyId::none || cell == body ? body : detail::several_bodies;
            }
        }
    }
}

SUREFOOT_API bool LevelWatch::is_clear_at(const glm::dvec3& position, BodyId own) const {
    const BodyId near_by =
        cells_[detail::hash_of_cell(glm::floor(position / cell_size)) % detail::watched_cells];
    return (near_by == BodyId::none || near_by == own) &&
           std::none_of(large_.begin(), large_.end(), [&](const Bounds& bounds) {
               return detail::intersects(bounds, {position, position});
           });
}

}  // namespace surefoot
