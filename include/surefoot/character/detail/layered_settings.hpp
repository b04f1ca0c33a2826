#pragma once
// A character's base settings, with the presets of its active states laid over them.

#include <surefoot/motion/motor_types.hpp>
#include <surefoot/states/presets.hpp>

#include <memory>
#include <utility>
#include <vector>

namespace surefoot::detail {

/// Makes `layered` one copy of `base`, with the presets of `active` laid over it.
template <class Settings>
void lay_presets(const Settings& base, StateSet active, std::vector<Settings>& layered) {
    layered.resize(1);
    layered.front() = base;
    apply_presets(layered.front(), base.states, active);
}

/// It is a cache: what it returns depends only on the base and on the states asked for.
template <class Settings>
class LayeredSettings {
public:
    explicit LayeredSettings(std::shared_ptr<const Settings> base) : base_(std::move(base)) {
        if (!base_->states.empty()) {
            lay_presets(*base_, {}, layered_);  // now, so that no tick allocates
        }
    }

    // One that is moved from keeps its base, so that it stays usable.
    LayeredSettings(const LayeredSettings&) = default;
    LayeredSettings& operator=(const LayeredSettings&) = default;
    LayeredSettings(LayeredSettings&& other) noexcept { *this = std::move(other); }
    LayeredSettings& operator=(LayeredSettings&& other) noexcept {
        base_ = other.base_;
        layered_ = std::exchange(other.layered_, {});
        applied_ = std::exchange(other.applied_, {});
        return *this;
    }
    ~LayeredSettings() = default;

    [[nodiscard]] const Settings& base() const { return *base_; }

    /// What `with` last returned.
    [[nodiscard]] const Settings& last() const {
        return applied_.bits == 0 ? *base_ : layered_.front();
    }

    /// Lays the presets on again only when `active` has changed.
    const Settings& with(StateSet active) {
        if (std::exchange(applied_, active) != active && active.bits != 0) {
            lay_presets(*base_, active, layered_);
        }
        return last();
    }

    /// The motor's part of `with`, which leaves the cache alone, so that any thread may ask.
    [[nodiscard]] MotorSettings motor_with(StateSet active) const {
        if (active.bits == 0 || active == applied_) {
            return (active.bits == 0 ? *base_ : layered_.front()).motor;
        }
        MotorPart part{base_->motor};
        apply_presets(part, base_->states, active);
        return part.motor;
    }

private:
    /// Presets find their fields by path, and pass over those that this lacks.
    struct MotorPart {
        MotorSettings motor{};

        friend void describe(FieldVisitor& field, MotorPart& part) { field({"motor"}, part.motor); }
    };

    StateSet applied_{};
    std::shared_ptr<const Settings> base_;
    /// One copy with the applied states laid over it, or none if there are no states.
    std::vector<Settings> layered_;
};

}  // namespace surefoot::detail
