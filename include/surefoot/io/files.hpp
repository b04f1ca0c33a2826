#pragma once
// Whole files in and out, and text in whatever encoding an editor saved it.

#include <surefoot/core/result.hpp>

#include <array>
#include <cerrno>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

namespace surefoot::detail {

inline constexpr std::uintmax_t mebibyte = std::uintmax_t{1} << 20U;
inline constexpr std::uintmax_t largest_settings_file = 16 * mebibyte;
inline constexpr std::uintmax_t largest_clip_file = 1024 * mebibyte;

/// A path as UTF-8, for messages.
inline std::string text_of(const std::filesystem::path& path) {
    const auto text = path.u8string();
    return {text.begin(), text.end()};
}

inline std::string last_system_error() {
    return errno == 0 ? "input/output error" : std::generic_category().message(errno);
}

inline std::string too_large(std::uintmax_t limit) {
    return "the file is larger than the limit of " + std::to_string(limit / mebibyte) + " MiB";
}

/// The bytes of a file. One of more than `limit` bytes is refused unread.
inline Result<std::string> read_file(const std::filesystem::path& path, std::uintmax_t limit) {
    const auto failure = [&](std::string cause) {
        return Problem{.file = text_of(path), .cause = std::move(cause)};
    };
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(path, error);
    if (status.type() == std::filesystem::file_type::not_found) {
        return failure("no such file");
    }
    if (!error && !std::filesystem::is_regular_file(status)) {
        return failure(std::filesystem::is_directory(status) ? "is a folder, not a file"
                                                             : "is not an ordinary file");
    }
    const std::uintmax_t size = error ? 0 : std::filesystem::file_size(path, error);
    if (error) {
        return failure("cannot be read: " + error.message());
    }
    if (size > limit) {
        return failure(too_large(limit));
    }
    errno = 0;
    std::ifstream stream(path, std::ios::binary);
    std::string bytes(stream ? static_cast<std::size_t>(size) : 0, '\0');
    if (!stream || !stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        return failure("cannot be read: " + last_system_error());
    }
    return bytes;
}

inline void append_utf8(std::string& text, char32_t code) {
    const unsigned tail = code < 0x80 ? 0 : (code < 0x800 ? 1 : (code < 0x10000 ? 2 : 3));
    constexpr std::array<char32_t, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    text += static_cast<char>(leads[tail] | (code >> (6 * tail)));
    for (unsigned i = tail; i-- > 0;) {
        text += static_cast<char>(0x80U | ((code >> (6 * i)) & 0x3FU));
    }
}

/// The length of the well-formed UTF-8 character that `text` starts with, else 0.
inline std::size_t utf8_length(std::string_view text) {
    const auto byte = [&](std::size_t i) {
        return i < text.size() ? static_cast<unsigned char>(text[i]) : 0U;
    };
    const unsigned lead = byte(0);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = lead < 0xE0 ? 2 : (lead < 0xF0 ? 3 : 4);
    const unsigned low = lead == 0xE0 ? 0xA0 : (lead == 0xF0 ? 0x90 : 0x80);
    const unsigned high = lead == 0xED ? 0x9F : (lead == 0xF4 ? 0x8F : 0xBF);
    bool good = lead >= 0xC2 && lead <= 0xF4 && byte(1) >= low && byte(1) <= high;
    for (std::size_t i = 2; i < length; ++i) {
        good = good && (byte(i) & 0xC0U) == 0x80;
    }
    return good ? length : 0;
}

/// Keeps UTF-8 as it is, and takes any other byte for Windows-1252.
inline std::string as_utf8(std::string bytes) {
    constexpr std::u32string_view from_0x80 =
        U"\u20AC\uFFFD\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152\uFFFD"
        U"\u017D\uFFFD\uFFFD\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122\u0161\u203A"
        U"\u0153\uFFFD\u017E\u0178";
    unsigned all_bits = 0;
    for (const char byte : bytes) {
        all_bits |= static_cast<unsigned char>(byte);
    }
    if (all_bits < 0x80) {
        return bytes;
    }
    std::string text;
    for (std::string_view rest = bytes; !rest.empty();) {
        const std::size_t length = utf8_length(rest);
        const char32_t byte = static_cast<unsigned char>(rest.front());
        if (length == 0) {
            append_utf8(text, byte < 0xA0 ? from_0x80[byte - 0x80] : byte);
        }
        text += rest.substr(0, length);
        rest.remove_prefix(length == 0 ? 1 : length);
    }
    return text;
}

/// UTF-16 or UTF-32, by `width` in bytes. A broken character becomes U+FFFD.
inline std::string from_wide(std::string_view bytes, std::size_t width, bool big_endian) {
    const auto unit = [&](std::size_t at) {
        char32_t code = 0;
        for (std::size_t i = 0; i < width && at + width <= bytes.size(); ++i) {
            const char byte = bytes[at + (big_endian ? i : width - 1 - i)];
            code = (code << 8U) | static_cast<unsigned char>(byte);
        }
        return code;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += width) {
        char32_t code = unit(at);
        if (width == 2 && code >> 10U == 0x36 && unit(at + 2) >> 10U == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
        }
        const bool broken = code >> 11U == 0x1B || code > 0x10FFFF || at + width > bytes.size();
        append_utf8(text, broken ? U'\uFFFD' : code);
    }
    return text;
}

/// Well-formed UTF-8 with no byte-order mark, from UTF-8, UTF-16, UTF-32 or Windows-1252. With no
/// mark, wide text is known by the zero bytes of its first letter.
inline std::string decode_text(std::string bytes) {
    using namespace std::string_view_literals;
    const auto zero = [&](std::size_t i) { return i < bytes.size() && bytes[i] == '\0'; };
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv) ||
        (zero(0) != zero(3) && zero(1) && zero(2))) {
        bytes = from_wide(bytes, 4, zero(0));
    } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
               zero(0) != zero(1)) {
        bytes = from_wide(bytes, 2, zero(0) || bytes.starts_with("\xFE\xFF"));
    } else {
        bytes = as_utf8(std::move(bytes));
    }
    std::size_t marks = 0;
    while (bytes.compare(marks, 3, "\xEF\xBB\xBF") == 0) {
        marks += 3;
    }
    bytes.erase(0, marks);
    return bytes;
}

inline Result<std::string> read_text_file(const std::filesystem::path& path, std::uintmax_t limit) {
    Result<std::string> bytes = read_file(path, limit);
    if (bytes) {
        *bytes = decode_text(std::move(*bytes));
    }
    return bytes;
}

inline bool write_directly(const std::filesystem::path& path, std::string_view bytes) {
    errno = 0;
    std::ofstream stream(path, std::ios::binary);
    stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    stream.close();
    return !stream.fail();
}

/// Writes beside the file and renames, so that a failure leaves what was there intact. No
/// problems means success.
[[nodiscard]] inline Problems write_file(const std::filesystem::path& path,
                                         std::string_view bytes) {
    namespace fs = std::filesystem;
    const auto failure = [&](const std::string& cause) {
        return Problems{{.file = text_of(path), .cause = "cannot be written: " + cause}};
    };
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (fs::exists(status) && !fs::is_regular_file(status)) {  // a device or pipe must stay one
        return write_directly(path, bytes) ? Problems{} : failure(last_system_error());
    }
    const fs::path resolved = fs::canonical(path, error);  // and a link must stay a link
    const fs::path& target = error ? path : resolved;
    const fs::path draft =
        target.parent_path() / (".surefoot-" + std::to_string(std::random_device{}()) + ".tmp");
    std::string cause;
    if (write_directly(draft, bytes)) {
        if (fs::exists(status)) {
            fs::permissions(draft, status.permissions(), error);
        }
        fs::rename(draft, target, error);
        if (!error) {
            return {};
        }
        cause = error.message();
    } else {
        cause = last_system_error();
    }
    fs::remove(draft, error);
    return failure(cause);
}

}  // namespace surefoot::detail
