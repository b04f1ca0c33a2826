#pragma once
// What every function of the C API does: checks its arguments, and turns a failure into a status
// and a message.

#include <surefoot/c/surefoot.h>
#include <surefoot/core/events.hpp>
#include <surefoot/core/ids.hpp>
#include <surefoot/core/math.hpp>
#include <surefoot/core/result.hpp>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <deque>
#include <exception>
#include <span>
#include <string>

namespace surefoot::detail::c_api {

// The C functions stand in the global namespace, and get all three with one directive.
using namespace surefoot;
using namespace surefoot::detail;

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

/// A text that is too long ends after a whole character.
inline void set_last_error(const char* function, const char* cause) {
    constexpr std::size_t longest = std::tuple_size_v<std::decay_t<decltype(last_error())>> - 2;
    char* text = last_error().data();
    if (std::snprintf(text, longest + 2, "%s: %s", function, cause) > static_cast<int>(longest)) {
        std::size_t end = longest;
        while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0U) == 0x80U) {
            --end;
        }
        text[end] = '\0';
    }
}

/// Runs a call's body, which returns a status or nothing.
template <class Body>
SurefootStatus guarded(const char* function, Body body) noexcept {
    const auto fail = [&](SurefootStatus status, const char* cause) {
        set_last_error(function, cause);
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

/// The size of a struct in the first version that had it. A struct that grows gets a line below,
/// and its new fields must begin beyond the old `sizeof`, since padding may hold anything.
template <class Struct>
inline constexpr std::size_t least_size = sizeof(Struct);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a type and its field
#define SUREFOOT_GROWN_AT(Struct, field) \
    template <>                          \
    inline constexpr std::size_t least_size<Struct> = offsetof(Struct, field)
SUREFOOT_GROWN_AT(SurefootClipInfo, unused);
SUREFOOT_GROWN_AT(SurefootEvent, unused);
SUREFOOT_GROWN_AT(SurefootPlayingClip, unused);
SUREFOOT_GROWN_AT(SurefootMeshInfo, unused);
SUREFOOT_GROWN_AT(SurefootWorldCallbacks, static_bodies);
SUREFOOT_GROWN_AT(SurefootInput, up);
SUREFOOT_GROWN_AT(SurefootPose, unused);
SUREFOOT_GROWN_AT(SurefootCharacterInfo, unused);
#undef SUREFOOT_GROWN_AT
// NOLINTEND(bugprone-macro-parentheses)

/// The `size` of a caller's struct. That may be older than ours, and less strictly aligned, so it
/// is only ever copied as bytes.
template <class Struct>
std::uint32_t size_of(const Struct* given, const char* name) {
    demand(given != nullptr, name, "is null");
    std::uint32_t size = 0;
    std::memcpy(&size, static_cast<const void*>(given), sizeof size);
    demand(size >= least_size<Struct>, name, "needs its size set to its sizeof");
    return size;
}

/// A copy of a caller's struct, in which the fields that it lacks are zero. In an array, all have
/// the first one's size.
template <class Struct>
Struct read(const Struct* given, const char* name, std::size_t index = 0) {
    const std::size_t size = size_of(given, name);
    Struct copy{};
    std::memcpy(&copy, reinterpret_cast<const char*>(given) + index * size,
                std::min(size, sizeof copy));
    return copy;
}

/// Fills in as many of the fields as the caller's struct has.
template <class Struct>
void write(Struct value, Struct* out, const char* name, std::size_t index = 0) {
    value.size = size_of(out, name);
    std::memcpy(reinterpret_cast<char*>(out) + index * value.size, &value,
                std::min<std::size_t>(value.size, sizeof value));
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

/// Call it last, once the work is done.
inline void report_cut(float dt) {
    if (dt > max_time_step) {
        throw Failure{SUREFOOT_TIME_CUT, "dt was cut to 1 s"};
    }
}

inline glm::vec3 direction_of(const float* xyz, const char* name, const glm::vec3& otherwise) {
    const glm::vec3 given = vector_of(xyz, name);
    return is_zero(given) ? otherwise : given;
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

inline void refuse_errors(const Problems& problems) {
    if (has_errors(problems)) {
        throw Failure{SUREFOOT_BAD_DATA, to_string(problems)};
    }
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
        if (items_.empty()) {
            size_of(out, name);
            return SUREFOOT_EMPTY;
        }
        write(items_.front(), out, name);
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
