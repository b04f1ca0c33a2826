#pragma once
// JSON as people save it, parsed into a tree that keeps repeated keys so they can be reported.

#include <surefoot/core/result.hpp>
#include <surefoot/io/detail/json_tokens.hpp>
#include <surefoot/io/detail/text_encoding.hpp>
#include <surefoot/io/detail/words.hpp>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iterator>

namespace surefoot::detail {

/// What a kind of file may hold. The defaults suit settings.
struct JsonLimits {
    /// Entries of one list or object.
    std::size_t longest_list = 10'000;
    /// Values in the whole file.
    std::size_t most_values = 500'000;
};

inline constexpr JsonLimits no_json_limits{SIZE_MAX, SIZE_MAX};

struct JsonNode {
    enum class Type : std::uint8_t { null, flag, number, text, list, object };

    Type type = Type::null;
    /// The number, or 0 or 1 for a flag.
    double number = 0.0;
    std::string text{};
    /// The value's key in its parent, if that is an object.
    std::string key{};
    std::vector<JsonNode> items{};
    /// Offsets in the text: just past the key, in the first token, and just past the value.
    std::size_t key_end = 0;
    std::size_t start = 0;
    std::size_t end = 0;

    [[nodiscard]] const JsonNode* find(std::string_view name) const {
        const auto found = std::find_if(items.begin(), items.end(),
                                        [&](const JsonNode& item) { return item.key == name; });
        return found != items.end() ? &*found : nullptr;
    }

    /// The value's type, for a message.
    [[nodiscard]] const char* type_name() const {
        constexpr std::array<const char*, 6> nouns{"null", "true or false", "a number",
                                                   "text", "a list",        "an object"};
        return nouns[static_cast<std::size_t>(type)];
    }

    /// What it is, for a message.
    [[nodiscard]] std::string description() const {
        return type == Type::text ? "the text " + in_quotes(text) : type_name();
    }
};

/// The offsets of a comment's first character, and of the one after its last.
struct JsonComment {
    std::size_t start = 0;
    std::size_t end = 0;
};

/// A parsed file, with the text that its offsets count in.
struct JsonDocument {
    std::string text{};
    JsonNode root{};
    std::vector<JsonComment> comments{};
};

/// Blanks each comma that only a closing bracket follows, as editing a list leaves them. Returns
/// the comments that it passes.
inline std::vector<JsonComment> blank_trailing_commas(std::string& json) {
    std::vector<JsonComment> comments;
    std::string_view rest = json;
    std::string_view previous = "[";
    char* comma = nullptr;
    for (std::string_view token; !(token = take_json_token(rest)).empty();) {
        const auto start = static_cast<std::size_t>(token.data() - json.data());
        if (is_json_comment(token)) {
            comments.push_back({start, start + token.size()});
            continue;
        }
        if ((token == "]" || token == "}") && comma != nullptr) {
            *comma = ' ';
        }
        comma = token == "," && previous != "[" && previous != "{" ? &json[start] : nullptr;
        previous = token;
    }
    return comments;
}

/// Listens to nlohmann's parser.
class JsonTreeBuilder {
public:
    using Json = nlohmann::ordered_json;
    using Type = JsonNode::Type;

    JsonTreeBuilder(const std::string& source, JsonLimits limits)
        : source_(source), limits_(limits), open_(1) {}

    /// Returns false after a mistake, which `problem` then has.
    bool parse() {
        const char* begin = source_.data();
        return Json::sax_parse(Cursor{begin, &read_}, Cursor{begin + source_.size(), &read_}, this,
                               Json::input_format_t::json, true, true);
    }

    bool null() { return add({}); }
    bool boolean(bool value) { return add({Type::flag, value ? 1.0 : 0.0}); }
    bool number_integer(Json::number_integer_t value) {
        return add({Type::number, static_cast<double>(value)});
    }
    bool number_unsigned(Json::number_unsigned_t value) {
        return add({Type::number, static_cast<double>(value)});
    }
    bool number_float(double value, const std::string& /*text*/) {
        return add({Type::number, value});
    }
    bool string(std::string& value) { return add({Type::text, 0.0, std::move(value)}); }
    static bool binary(Json::binary_t& /*value*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Type::object); }
    bool start_array(std::size_t /*size*/) { return open(Type::list); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        key_ = std::move(name);
        key_end_ = offset();
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/,
                     const Json::exception& error) {
        const std::string_view before = source_.substr(0, position > 0 ? position - 1 : 0);
        const char line_end = source_.find('\n') != std::string_view::npos ? '\n' : '\r';
        // Such as "[json.exception.parse_error.101] parse error at line 1, column 2: the cause".
        std::string_view cause = error.what();
        const std::size_t colon = cause.find(": ");
        cause.remove_prefix(colon != std::string_view::npos ? colon + 2 : cause.find("] ") + 2);
        problem_ = {.place = "line " +
                             std::to_string(std::count(before.begin(), before.end(), line_end) + 1),
                    .cause = "not valid JSON: " + as_utf8(std::string(cause.substr(0, 200)))};
        return false;
    }

    [[nodiscard]] const Problem& problem() const { return problem_; }
    JsonNode take_root() { return std::move(open_.front().items.front()); }

private:
    /// Counts the bytes that the parser reads, since that does not tell where it is.
    struct Cursor : std::iterator_traits<std::istreambuf_iterator<char>> {
        Cursor(const char* to, std::size_t* counter) : at(to), count(counter) {}

        char operator*() const { return *at; }
        Cursor& operator++() {
            ++at;
            ++*count;
            return *this;
        }
        bool operator==(const Cursor& other) const { return at == other.at; }

        const char* at;
        std::size_t* count;
    };

    [[nodiscard]] std::size_t offset() const { return read_; }

    bool refuse(std::string cause) {
        problem_ = {.cause = std::move(cause)};
        for (std::size_t i = 2; i < open_.size(); ++i) {
            const JsonNode& parent = open_[i - 1];
            problem_.place += '/';
            problem_.place += (parent.type == Type::list ? std::to_string(parent.items.size())
                                                         : shortened(open_[i].key));
        }
        return false;
    }

    bool add(JsonNode node) {
        if (open_.back().items.size() == limits_.longest_list) {
            return refuse("has more entries than the limit of " +
                          std::to_string(limits_.longest_list));
        }
        if (++values_ > limits_.most_values) {
            return refuse("the file has more values than the limit of " +
                          std::to_string(limits_.most_values));
        }
        node.end = offset();
        if (node.type == Type::number && open_.size() > 1) {
            --node.end;  // the parser has read the character that ends the number
        }
        if (node.type != Type::list && node.type != Type::object) {
            node.key = std::exchange(key_, {});
            node.key_end = key_end_;
            node.start = node.end - 1;
        }
        open_.back().items.push_back(std::move(node));
        return true;
    }

    bool open(Type type) {
        if (open_.size() > deepest_json) {
            problem_ = {.cause = "nested more deeply than the limit of " +
                                 std::to_string(deepest_json) + " levels"};
            return false;
        }
        open_.push_back({.type = type,
                         .key = std::exchange(key_, {}),
                         .key_end = key_end_,
                         .start = offset() - 1});
        return true;
    }

    bool close() {
        JsonNode node = std::move(open_.back());
        open_.pop_back();
        return add(std::move(node));
    }

    std::string_view source_;
    std::size_t read_ = 0;
    JsonLimits limits_;
    /// The lists and objects that have begun, under one that holds the root.
    std::vector<JsonNode> open_;
    std::string key_;
    std::size_t key_end_ = 0;
    std::size_t values_ = 0;
    Problem problem_;
};

/// Parses bytes in any of the usual encodings. Comments and trailing commas are allowed. The text
/// ends at a zero byte or at DOS's end mark.
inline Result<JsonDocument> parse_json(std::string bytes, JsonLimits limits = {}) {
    std::string text = decode_text(std::move(bytes));
    if (text.find_first_not_of(" \t\r\n") == std::string::npos) {
        return Problem{.cause = "the file is empty"};
    }
    text.erase(text.find_last_not_of(std::string_view("\0\x1a", 2)) + 1);
    Problems warnings;
    if (const std::size_t end = text.find('\0'); end != std::string::npos) {
        text.erase(end);
        warnings.push_back({.cause = "it holds a zero byte, and what follows that is not read",
                            .severity = Severity::warning});
    }
    std::vector<JsonComment> comments = blank_trailing_commas(text);
    JsonTreeBuilder builder(text, limits);
    if (!builder.parse()) {
        warnings.insert(warnings.begin(), builder.problem());
        return warnings;
    }
    return {JsonDocument{std::move(text), builder.take_root(), std::move(comments)},
            std::move(warnings)};
}

}  // namespace surefoot::detail
