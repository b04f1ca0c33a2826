#pragma once
// The definitions of block_store.hpp.

#include <surefoot/physics/detail/block_store.hpp>

namespace surefoot::detail {

SUREFOOT_API void stream_static_shapes(const AnyWorld& world, const Bounds& bounds,
                                       FunctionRef<void(const ShapeBlock&)> take,
                                       ShapeHolder hold) {
    StaticSink sink(bounds, take, hold);
    world.static_shapes(bounds, sink);
    sink.finish();
}

SUREFOOT_API void BlockStore::cover(const AnyWorld& world, std::uint64_t revision,
                                    Digester digest_of, const Bounds& needed,
                                    const glm::vec3& velocity, const glm::vec3& up) {
    if (const bool covers = is_from(world) && encloses(bounds_, needed);
        covers || readers_.count > 0) {
        prefetch(blocks_.data(), blocks_.size() * sizeof(ShapeBlock));
        if (digest_of(covers ? bounds_ : needed) == digest_ && covers) {
            revision_ = revision;
            return;
        }
    }
    if (readers_.count > 0) {
        clear();  // the blocks stay for the query that reads them, and later ones ask the world
        return;
    }
    world_.address = world.identity();
    revision_ = revision;
    if (wider_low_ != wider_high_ &&
        fill(world, {translated(needed.low, wider_low_), translated(needed.high, wider_high_)})) {
        digest_ = digest_of(bounds_);
        return;
    }
    const glm::vec3 ahead = clamp_length(velocity * look_ahead_time, max_look_ahead);
    // Slopes and stairs may take the character up or down as far as it goes ahead.
    const glm::vec3 climb = up * std::sqrt(length_squared(ahead));
    const auto box = [&](float scale) {
        const float vertical = smaller(scale, 1.0F);
        const float sides = margin * scale + extra_margin * larger(scale - 1.0F, 0.0F);
        const Bounds way = swept(expanded(needed, sides), ahead * scale);
        return swept(swept(way, climb * vertical), -climb * vertical);
    };
    // A fine mesh gets a smaller box, and a coarse one a larger box that lasts longer.
    while (!fill(world, box(scale_)) && scale_ > min_scale) {
        scale_ = smaller(scale_, 1.0F / shrink_factor) * shrink_factor;
    }
    if (!complete_) {
        has_solids_ = true;   // for all that is known of the larger box
        bounds_ = box(1.0F);  // so that it does not try again in every tick
    } else if (blocks_.size() <= few_blocks) {
        scale_ = smaller(scale_ * growth_factor, max_scale);
    } else if (static_cast<float>(blocks_.size()) < roomy * static_cast<float>(max_blocks_)) {
        scale_ = scale_ < 1.0F ? smaller(scale_ * growth_factor, 1.0F)
                               : larger(scale_ / growth_factor, 1.0F);
    }
    digest_ = digest_of(bounds_);
}

SUREFOOT_API bool BlockStore::fill(const AnyWorld& world, const Bounds& bounds) {
    if (wider_low_ == wider_high_) {  // a cell's triangles stay, so it takes only what they need
        blocks_.reserve(max_blocks_);
        holds_.reserve(max_blocks_);
    }
    blocks_.clear();
    holds_.clear();
    bounds_ = bounds;
    complete_ = true;
    has_solids_ = false;
    only_body_ = BodyId::none;
    const auto keep = [&](const ShapeBlock& block) {
        const BodyId body = block.shape.collider.body;
        only_body_ = blocks_.empty() || only_body_ == body ? body : BodyId::none;
        has_solids_ |= block.shape.solid;
        complete_ = complete_ && blocks_.size() < max_blocks_;
        if (complete_) {
            blocks_.push_back(block);
        }
    };
    const auto hold = [&](const void* shape, ShapeHold::Count count) {
        complete_ = complete_ && holds_.size() < max_blocks_;
        if (complete_) {
            holds_.emplace_back(shape, count);
        }
    };
    stream_static_shapes(world, bounds, keep, hold);
    return complete_;
}

}  // namespace surefoot::detail
