#pragma once
// A predicate, a pose or an ability may call back into the character that is calling it. What would
// pull the ground from under the running call waits here until that call returns.

#include <surefoot/core/math.hpp>

#include <memory>
#include <optional>
#include <utility>

namespace surefoot::detail {

/// True while a call runs. A copy of a character that is made meanwhile is not inside that call.
class BusyFlag {
public:
    BusyFlag() = default;
    BusyFlag(const BusyFlag& /*other*/) noexcept {}
    // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it copies nothing
    BusyFlag& operator=(const BusyFlag& /*other*/) noexcept { return *this; }
    ~BusyFlag() = default;

    explicit operator bool() const { return busy_; }

    /// Sets the flag for as long as it lives, even if a callback throws.
    class Scope {
    public:
        explicit Scope(BusyFlag& flag) : flag_(flag), was_busy_(std::exchange(flag.busy_, true)) {}
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope() { flag_.busy_ = was_busy_; }

    private:
        BusyFlag& flag_;
        bool was_busy_;
    };

private:
    bool busy_ = false;
};

template <class Settings>
struct DeferredCalls {
    std::shared_ptr<const Settings> settings{};
    /// In the space that follows `origin_shift`.
    std::optional<glm::dvec3> teleport{};
    glm::dvec3 origin_shift{0.0};
};

}  // namespace surefoot::detail
