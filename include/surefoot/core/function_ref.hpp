#pragma once

#include <type_traits>
#include <utility>

namespace surefoot {

template <class Signature>
class FunctionRef;

/// Refers to a lambda or other callable object, which must outlive it. Never allocates.
template <class Return, class... Arguments>
class FunctionRef<Return(Arguments...)> {
public:
    FunctionRef() = default;

    /// Refers to `callable`, without copying it.
    template <class Callable, class Plain = std::remove_reference_t<Callable>,
              class = std::enable_if_t<std::is_class_v<Plain> &&
                                       !std::is_same_v<std::remove_cv_t<Plain>, FunctionRef> &&
                                       std::is_invocable_r_v<Return, Plain&, Arguments...>>>
    FunctionRef(Callable&& callable)
        : object_(const_cast<void*>(static_cast<const void*>(&callable))),
          call_([](void* object, Arguments... arguments) {
              return static_cast<Return>(
                  (*static_cast<Plain*>(object))(std::forward<Arguments>(arguments)...));
          }) {}

    /// False when it refers to nothing.
    explicit operator bool() const { return call_ != nullptr; }

    /// Calls it. It must refer to something.
    Return operator()(Arguments... arguments) const {
        return call_(object_, std::forward<Arguments>(arguments)...);
    }

private:
    void* object_ = nullptr;
    Return (*call_)(void*, Arguments...) = nullptr;
};

}  // namespace surefoot
