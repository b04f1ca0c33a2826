#pragma once
// Splits text into words and numbers, whatever its line ends and the program's locale.

#include <surefoot/animation/detail/quoting.hpp>
#include <surefoot/core/math.hpp>
#include <surefoot/core/spelling.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace surefoot::detail {

inline bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// `lower` is in lower case.
inline bool is_word(std::string_view word, std::string_view lower) {
    bool same = word.size() == lower.size();
    for (std::size_t i = 0; same && i < word.size(); ++i) {
        same = lower_case(word[i]) == lower[i];
    }
    return same;
}

inline double times_power_of_ten(double value, int exponent) {
    constexpr std::array<double, 16> powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                            1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    while (exponent != 0) {
        const int step = clamped(exponent, -15, 15);
        const double power = powers[static_cast<std::size_t>(step < 0 ? -step : step)];
        value = step < 0 ? value / power : value * power;
        exponent -= step;
    }
    return value;
}

/// A finite decimal number. Exporters in some locales write the point as a comma.
/// (std::from_chars for floating point is missing from libc++.)
inline std::optional<double> parse_number(std::string_view word) {
    std::size_t at = 0;
    const auto take = [&](char one, char other) {
        const bool found = at < word.size() && (word[at] == one || word[at] == other);
        at += found ? 1 : 0;
        return found;
    };
    const bool negative = take('-', '+') && word[0] == '-';
    std::uint64_t digits = 0;
    std::int64_t exponent = 0;
    bool any = false;
    for (int fraction = 0; fraction == 0 || (fraction == 1 && take('.', ',')); ++fraction) {
        for (; at < word.size() && is_digit(word[at]); ++at, any = true) {
            const bool fits = digits < 100'000'000'000'000'000;
            digits = fits ? digits * 10 + static_cast<unsigned>(word[at] - '0') : digits;
            exponent += (fits ? 0 : 1) - fraction;
        }
    }
    if (any && take('e', 'E')) {
        const int sign = take('-', '+') && word[at - 1] == '-' ? -1 : 1;
        std::int64_t written = 0;
        for (any = false; at < word.size() && is_digit(word[at]); ++at, any = true) {
            written = smaller<std::int64_t>(written * 10 + (word[at] - '0'), 1'000'000);
        }
        exponent += sign * written;
    }
    const double value = times_power_of_ten(
        static_cast<double>(digits), static_cast<int>(clamped<std::int64_t>(exponent, -400, 400)));
    if (!any || at != word.size() || !is_finite(value)) {
        return std::nullopt;
    }
    return negative ? -value : value;
}

/// A brace is a word of its own. A line or a line's end that starts with # or // is a comment.
class Words {
public:
    explicit Words(std::string_view text) : text_(text) {}

    /// The next word, which is empty at the end of the text.
    std::string_view next() {
        while (at_line_end() && at_ < text_.size()) {
            line_ += text_[at_] == '\r' && text_.substr(at_ + 1, 1) == "\n" ? 0U : 1U;
            ++at_;
        }
        const std::size_t start = at_;
        while (at_ < text_.size() && !is_blank(text_[at_]) && !is_brace(text_[at_])) {
            ++at_;
        }
        at_ += at_ == start && at_ < text_.size() ? 1U : 0U;
        return text_.substr(start, at_ - start);
    }

    /// The text up to a brace or the line's end, without the blanks around it.
    std::string_view rest_of_line() {
        skip_blanks();
        const std::size_t start = at_;
        std::size_t end = at_;
        for (; at_ < text_.size() && !is_line_end(text_[at_]) && !is_brace(text_[at_]); ++at_) {
            end = is_blank(text_[at_]) ? end : at_ + 1;
        }
        return text_.substr(start, end - start);
    }

    /// Passes over a label such as "frame time:", in any case and with any spacing.
    bool take_label(std::string_view lower) {
        const std::string_view first = next();
        at_ -= first.size();
        for (const char letter : lower) {
            skip_blanks();
            const bool found = is_word(text_.substr(at_, 1), {&letter, 1});
            if (!found && letter != ' ' && letter != ':') {
                return false;
            }
            at_ += found ? 1 : 0;
        }
        return true;
    }

    bool at_line_end() {
        skip_blanks();
        if (at_ < text_.size() && (text_[at_] == '#' || text_.substr(at_).starts_with("//"))) {
            at_ = smaller(text_.find_first_of("\r\n", at_), text_.size());
        }
        return at_ == text_.size() || is_line_end(text_[at_]);
    }

    /// Counts from 1.
    [[nodiscard]] std::size_t line() const { return line_; }
    [[nodiscard]] std::size_t bytes_left() const { return text_.size() - at_; }

private:
    static bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }
    static bool is_brace(char letter) { return letter == '{' || letter == '}'; }
    static bool is_line_end(char letter) { return letter == '\n' || letter == '\r'; }

    void skip_blanks() {
        while (at_ < text_.size() && is_blank(text_[at_]) && !is_line_end(text_[at_])) {
            ++at_;
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

}  // namespace surefoot::detail
