#pragma once

#include <surefoot/core/assert.hpp>

#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace surefoot {

/// An error keeps a value from being used. A warning does not.
enum class Severity : unsigned char { error, warning };

/// One thing that is wrong with a file or with settings.
struct Problem {
    /// Empty when no file is involved.
    std::string file{};
    /// Such as "line 12" or "/motor/radius". Empty when it concerns the whole.
    std::string place{};
    /// What is wrong, in words.
    std::string cause{};
    /// Whether it is an error or a warning.
    Severity severity = Severity::error;
};

/// Problems, in the order in which they were found.
using Problems = std::vector<Problem>;

/// "file: place: cause", on one line whatever the file's names contain.
inline std::string to_string(const Problem& problem) {
    std::string text;
    for (const std::string* part : {&problem.file, &problem.place}) {
        text.append(*part).append(part->empty() ? "" : ": ");
    }
    text.append(problem.severity == Severity::warning ? "warning: " : "").append(problem.cause);
    for (char& letter : text) {
        letter = static_cast<unsigned char>(letter) < ' ' || letter == '\x7f' ? '?' : letter;
    }
    return text;
}

/// One line for each problem.
inline std::string to_string(const Problems& problems) {
    std::string text;
    for (const Problem& problem : problems) {
        text.append(text.empty() ? "" : "\n").append(to_string(problem));
    }
    return text;
}

/// False when there are only warnings, or nothing.
inline bool has_errors(const Problems& problems) {
    for (const Problem& problem : problems) {
        if (problem.severity == Severity::error) {
            return true;
        }
    }
    return false;
}

/// A value, perhaps with warnings, or the problems that kept it from being made.
template <class T>
class [[nodiscard]] Result {
public:
    /// A success.
    Result(T value, Problems warnings = {})
        : value_(std::move(value)), problems_(std::move(warnings)) {}
    /// A failure with one cause.
    Result(Problem problem) : problems_{std::move(problem)} {}
    /// A failure.
    Result(Problems problems) : problems_(std::move(problems)) {}

    /// True when there is a value.
    explicit operator bool() const { return value_.has_value(); }
    /// The errors, or a success's warnings.
    [[nodiscard]] const Problems& problems() const { return problems_; }

    ///@{
    /// The value, which must be there.
    T& operator*() {
        SUREFOOT_ASSERT(value_.has_value());
        return *value_;
    }
    const T& operator*() const {
        SUREFOOT_ASSERT(value_.has_value());
        return *value_;
    }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    ///@}

private:
    std::optional<T> value_;
    Problems problems_;
};

}  // namespace surefoot
