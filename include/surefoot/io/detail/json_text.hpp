#pragma once
// JSON text to a value, with a problem in place of an exception. Needs nlohmann/json.

#include <surefoot/io/detail/json_tree.hpp>
#include <surefoot/io/detail/words.hpp>
#include <surefoot/io/files.hpp>
#include <surefoot/io/json_depth.hpp>

#include <nlohmann/json.hpp>

#include <set>
#include <string>
#include <vector>

namespace surefoot::detail {

/// Finds what the parser would not say without exceptions, or would let pass: the place of a
/// mistake, a repeated key, and nesting without end.
class JsonScreen {
public:
    using Json = nlohmann::json;

    static bool null() { return true; }
    static bool boolean(bool /*value*/) { return true; }
    static bool number_integer(Json::number_integer_t /*value*/) { return true; }
    static bool number_unsigned(Json::number_unsigned_t /*value*/) { return true; }
    static bool number_float(Json::number_float_t /*value*/, const std::string& /*text*/) {
        return true;
    }
    static bool string(std::string& /*value*/) { return true; }
    static bool binary(Json::binary_t& /*value*/) { return true; }
    bool start_object(std::size_t /*size*/) { return open(); }
    bool start_array(std::size_t /*size*/) { return open(); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        return keys_.back().insert(name).second ||
               fail("the key " + in_quotes(name) + " is repeated");
    }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const Json::exception& error) {
        const std::string message = error.what();
        return fail("not valid JSON: " + as_utf8(message.substr(message.find("] ") + 2, 200)));
    }

    std::string cause;

private:
    bool fail(std::string why) {
        cause = std::move(why);
        return false;
    }
    bool open() {
        keys_.emplace_back();
        return keys_.size() <= deepest_json ||
               fail("its JSON nests deeper than " + std::to_string(deepest_json) + " levels");
    }
    bool close() {
        keys_.pop_back();
        return true;
    }

    std::vector<std::set<std::string>> keys_;
};

/// From bytes in any of the usual encodings. Comments and trailing commas are allowed. Unlike
/// the settings' tree, it has room for the long lists of a long take.
inline Result<nlohmann::json> parse_json_text(std::string bytes) {
    std::string text = decode_text(std::move(bytes));
    blank_trailing_commas(text);
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
        return Problem{.cause = "the file is empty"};
    }
    JsonScreen screen;
    if (!nlohmann::json::sax_parse(text, &screen, nlohmann::json::input_format_t::json, true,
                                   true)) {
        return Problem{.cause = screen.cause};
    }
    return Result<nlohmann::json>(nlohmann::json::parse(text, nullptr, false, true), {});
}

}  // namespace surefoot::detail
