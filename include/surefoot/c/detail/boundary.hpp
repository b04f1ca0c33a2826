#pragma once
// What every function of the C API does: checks its arguments, and turns a failure into a status
// and a message.

#include <surefoot/c/surefoot.h>
#include <surefoot/core/ids.hpp>
#include <surefoot/core/math.hpp>
#include <surefoot/core/result.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <exception>
#include <span>
#include <string>

namespace surefoot::detail::c_api {

/// Thrown inside a call, and caught by `guarded`.
struct Failure {
    SurefootStatus status = SUREFOOT_FAILED;
    std::string cause{};
};

/// A fixed buffer, so that a lack of memory can be reported.
inline std::array<char, 2048>& last_error() {
    thread_local std::array<char, 2048> text{};
    return text;
}

/// Runs a call's body, which returns a status or nothing.
template <class Body>
SurefootStatus guarded(const char* function, Body body) noexcept {
    const auto fail = [&](SurefootStatus status, const char* cause) {
        std::snprintf(last_error().data(), last_error().size(), "%s: %s", function, cause);
        return status;
    };
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return SUREFOOT_OK;
        } else {
            return body();
        }
    } catch (const Failure& failure) {
        return fail(failure.status, failure.cause.c_str());
    } catch (const std::exception& error) {
        return fail(SUREFOOT_FAILED, error.what());
    } catch (...) {
        return fail(SUREFOOT_FAILED, "a callback threw an exception");
    }
}

inline void demand(bool holds, const char* name, const char* fault) {
    if (!holds) {
        throw Failure{SUREFOOT_BAD_ARGUMENT, std::string(name) + ' ' + fault};
    }
}

template <class T>
T& non_null(T* pointer, const char* name) {
    demand(pointer != nullptr, name, "is null");
    return *pointer;
}

template <class Struct>
Struct& sized(Struct* pointer, const char* name) {
    demand(non_null(pointer, name).size >= sizeof(Struct), name,
           "needs its size set to its sizeof");
    return *pointer;
}

template <class T>
std::span<const T> array_of(const T* items, std::size_t count, const char* name) {
    demand(items != nullptr || count == 0, name, "is null");
    const std::span<const T> all(items, count);
    if constexpr (std::is_floating_point_v<T>) {
        demand(std::all_of(all.begin(), all.end(), [](T number) { return is_finite(number); }),
               name, "holds NaN or infinity");
    }
    return all;
}

template <class T>
glm::vec<3, T> vector_of(const T* xyz, const char* name) {
    const std::span<const T> numbers = array_of(xyz, 3, name);
    return {numbers[0], numbers[1], numbers[2]};
}

inline float time_step_of(float dt) {
    demand(is_finite(dt) && dt >= 0.0F, "dt", "must be a number of seconds, 0 or more");
    return dt;
}

template <class T>
void store(const glm::vec<3, T>& vector, T* xyz) {
    for (glm::length_t i = 0; i < 3; ++i) {
        xyz[i] = vector[i];
    }
}

inline void store(const glm::quat& rotation, float* xyzw) {
    store(vector_part(rotation), xyzw);
    xyzw[3] = rotation.w;
}

template <class T>
T value_of(Result<T> result) {
    if (!result) {
        throw Failure{SUREFOOT_BAD_DATA, to_string(result.problems())};
    }
    return std::move(*result);
}

/// Items that wait for the caller to take them.
template <class Item>
class Queue {
public:
    /// Call before a call's work, so that a caller who never takes any is told and loses none.
    void demand_room(const char* name) const {
        constexpr std::size_t most_waiting = 65'536;
        demand(items_.size() < most_waiting, name, "has a full queue: take its items each frame");
    }

    /// All its fields are zero.
    Item& add() { return items_.emplace_back(); }

    SurefootStatus take(Item* out, const char* name) {
        const std::uint32_t size = sized(out, name).size;
        if (items_.empty()) {
            return SUREFOOT_EMPTY;
        }
        *out = items_.front();
        out->size = size;
        items_.pop_front();
        return SUREFOOT_OK;
    }

private:
    std::deque<Item> items_;
};

inline SurefootEvent& add_event(Queue<SurefootEvent>& queue, SurefootEventKind kind, int foot = -1,
                                float speed = 0.0F) {
    SurefootEvent& event = queue.add();
    event.kind = kind;
    event.foot = foot;
    event.speed = speed;
    return event;
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
uint32_t surefoot_version() {
    return SUREFOOT_C_VERSION;
}

const char* surefoot_last_error() {
    return surefoot::detail::c_api::last_error().data();
}

uint32_t surefoot_id(const char* name) {
    return name == nullptr ? 0 : surefoot::detail::hash_name(name);
}
// NOLINTEND(misc-definitions-in-headers)
