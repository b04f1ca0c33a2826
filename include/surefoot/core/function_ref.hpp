#pragma once

#include <type_traits>
#include <utility>

namespace surefoot {

template <class Signature>
class FunctionRef;

/// Refers to a function, or to a lambda or other object that must outlive it. Never allocates.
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
        : target_{const_cast<void*>(static_cast<const void*>(&callable))},
          call_([](Target target, Arguments... arguments) {
              return static_cast<Return>(
                  (*static_cast<Plain*>(target.object))(std::forward<Arguments>(arguments)...));
          }) {}

    /// Refers to a plain function. A null pointer refers to nothing.
    template <class Function,
              class = std::enable_if_t<std::is_function_v<Function> &&
                                       std::is_invocable_r_v<Return, Function&, Arguments...>>>
    FunctionRef(Function* function)
        : target_{.function = reinterpret_cast<void (*)()>(function)},
          call_(function == nullptr ? nullptr : +[](Target target, Arguments... arguments) {
              return static_cast<Return>(reinterpret_cast<Function*>(target.function)(
                  std::forward<Arguments>(arguments)...));
          }) {}

    /// False when it refers to nothing.
    explicit operator bool() const { return call_ != nullptr; }

    /// Calls it. It must refer to something.
    Return operator()(Arguments... arguments) const {
        return call_(target_, std::forward<Arguments>(arguments)...);
    }

private:
    /// A function's address need not fit an object pointer.
    union Target {
        void* object;
        void (*function)();
    };

    Target target_{};
    Return (*call_)(Target, Arguments...) = nullptr;
};

}  // namespace surefoot
