#pragma once
// Prepares the JSON of a glTF file for tinygltf, which refuses some valid files, and looks in it
// for what tinygltf passes over in silence.

#include <surefoot/core/result.hpp>
#include <surefoot/io/detail/words.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace surefoot::detail {

enum class GltfUse : unsigned char { clips, triangles };

struct GltfText {
    std::string json{};
    /// A node's transform that is not all numbers.
    Problems errors{};
    /// KHR_animation_pointer moves a node.
    bool points_at_nodes = false;
};

/// Just past the string whose opening quote is at `start`.
inline std::size_t end_of_json_string(std::string_view json, std::size_t start) {
    std::size_t at = start + 1;
    while (at < json.size() && json[at] != '"') {
        at += json[at] == '\\' ? 2U : 1U;
    }
    return smaller(at + 1, json.size());
}

/// Whether the text starts with a list of just `count` numbers.
inline bool starts_with_numbers(std::string_view json, std::size_t count) {
    const std::size_t end = json.find_first_not_of("0123456789+-.eE, \t\r\n", 1);
    return json.starts_with('[') && end != json.npos && json[end] == ']' &&
           static_cast<std::size_t>(std::count(json.begin(), json.begin() + end, ',')) + 1 == count;
}

/// How many numbers a member of a node holds, or 0 if it is no part of the transform.
inline std::size_t numbers_in_transform(std::string_view key) {
    return key == "matrix"
               ? 16
               : (key == "rotation" ? 4 : (key == "translation" || key == "scale" ? 3 : 0));
}

inline GltfText prepare_gltf_text(std::string_view json, GltfUse use) {
    GltfText text;
    std::string_view section;  // the key in the root object
    std::string_view key;
    std::size_t item = 0;  // in the section's list
    int depth = 0;
    for (std::size_t at = 0; at < json.size();) {
        const char letter = json[at];
        if (letter != '"') {
            depth += letter == '{' || letter == '[' ? 1 : (letter == '}' || letter == ']' ? -1 : 0);
            item = depth == 2 ? item + (letter == ',' ? 1 : 0) : (depth < 2 ? 0 : item);
            text.json += json[at++];
            continue;
        }
        const std::size_t end = end_of_json_string(json, at);
        const std::string_view word = json.substr(at + 1, larger(end - at, std::size_t{2}) - 2);
        const std::size_t next = smaller(json.find_first_not_of(" \t\r\n", end), json.size());
        const bool is_key = next < json.size() && json[next] == ':';
        key = is_key ? word : key;
        section = is_key && depth == 1 ? word : section;
        if (use == GltfUse::clips && is_key && section == "meshes" && key == "indices") {
            text.json +=
                "\"unread\"";  // tinygltf refuses sparse ones, and triangles are not needed
        } else if (!is_key && section == "buffers" && key == "uri" && !word.starts_with("data:")) {
            for (const char each :
                 json.substr(at, end - at)) {  // tinygltf takes a plus for a space
                text.json += each == '+' ? "%2B" : std::string(1, each);
            }
        } else {
            text.json += json.substr(at, end - at);
        }
        if (const std::size_t count = numbers_in_transform(word);
            is_key && section == "nodes" && depth == 3 && count > 0 && text.errors.empty() &&
            !starts_with_numbers(
                json.substr(smaller(json.find_first_not_of(" \t\r\n", next + 1), json.size())),
                count)) {
            text.errors.push_back({.place = "node " + std::to_string(item),
                                   .cause = "its " + std::string(key) + " is not a list of " +
                                            std::to_string(count) + " numbers"});
        }
        text.points_at_nodes |= section == "animations" && key == "pointer" && !is_key &&
                                word.find("nodes") != word.npos &&
                                numbers_in_transform(word.substr(word.rfind('/') + 1)) > 0;
        at = end;
    }
    return text;
}

/// A GLB with another JSON chunk. `old_json` is a view of the one that it has.
inline std::string glb_with_json(std::string_view glb, std::string_view old_json,
                                 std::string json) {
    constexpr std::size_t json_start = 20;
    json.append((4 - json.size() % 4) % 4, ' ');
    std::string bytes(glb.substr(0, json_start));
    bytes.append(json).append(glb.substr(json_start + old_json.size()));
    const auto add_to_length = [&](std::size_t at) {
        std::size_t length = json.size() - old_json.size();
        for (std::size_t i = 0; i < 4; ++i) {
            length += std::size_t{static_cast<unsigned char>(bytes[at + i])} << (8 * i);
        }
        for (std::size_t i = 0; i < 4; ++i) {
            bytes[at + i] = static_cast<char>(length >> (8 * i));
        }
    };
    add_to_length(8);   // the file's
    add_to_length(12);  // the chunk's
    return bytes;
}

}  // namespace surefoot::detail
