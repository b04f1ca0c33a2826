#pragma once

#include <string_view>

namespace surefoot::detail {

inline constexpr int deepest_json = 64;

/// Checked before parsing, because JSON libraries copy and free values by recursion.
inline bool nests_too_deeply(std::string_view json) {
    int depth = 0;
    bool in_string = false;
    for (std::size_t i = 0; i < json.size() && depth <= deepest_json; ++i) {
        const char letter = json[i];
        if (in_string) {
            i += letter == '\\' ? 1U : 0U;
            in_string = letter != '"';
        } else {
            in_string = letter == '"';
            depth += letter == '[' || letter == '{' ? 1 : 0;
            depth -= (letter == ']' || letter == '}') && depth > 0 ? 1 : 0;
        }
    }
    return depth > deepest_json;
}

}  // namespace surefoot::detail
