#pragma once
// What a joint's name says about it, under the usual ways of naming.

#include <algorithm>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::detail::baking {

/// In lower case, without digits or a namespace: "rig:Bip01LToe0" gives bip, l, toe.
inline std::vector<std::string> words_of_name(std::string_view name) {
    name = name.substr(name.find_last_of(":|") + 1);
    const auto upper = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
    const auto lower = [&](std::size_t i) {
        return i < name.size() && name[i] >= 'a' && name[i] <= 'z';
    };
    std::vector<std::string> words;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (!upper(i) && !lower(i)) {
            continue;
        }
        const bool goes_on =
            i > 0 && (lower(i) ? upper(i - 1) || lower(i - 1) : upper(i - 1) && !lower(i + 1));
        if (!goes_on) {
            words.emplace_back();
        }
        words.back() += upper(i) ? static_cast<char>(name[i] - 'A' + 'a') : name[i];
    }
    return words;
}

inline bool has_word(std::string_view name, std::initializer_list<std::string_view> wanted) {
    const std::vector<std::string> words = words_of_name(name);
    return std::find_first_of(words.begin(), words.end(), wanted.begin(), wanted.end()) !=
           words.end();
}

/// 1 for left, -1 for right, 0 when the name does not say.
inline int side_of_name(std::string_view name) {
    const int left = has_word(name, {"left", "l", "lf", "lt", "fl", "bl", "hl", "lfoot", "ltoe",
                                     "ltoes", "leftfoot", "lefttoe", "lefttoebase"});
    const int right = has_word(name, {"right", "r", "rf", "rt", "fr", "br", "hr", "rfoot", "rtoe",
                                      "rtoes", "rightfoot", "righttoe", "righttoebase"});
    return left - right;
}

/// 1 for a front limb, -1 for a back one, 0 when the name does not say.
inline int end_of_name(std::string_view name) {
    const int front = has_word(name, {"front", "fore", "hand", "finger", "fl", "fr"});
    const int back = has_word(name, {"back", "hind", "rear", "bl", "br", "hl", "hr"});
    return front - back;
}

inline bool is_named_as_trailing(std::string_view name) {
    return has_word(name, {"tail", "cloth", "robe", "skirt", "dress", "cape", "cloak", "coat",
                           "hair", "footsteps"});
}

}  // namespace surefoot::detail::baking
