#pragma once
// Writes a whole file, or leaves the old one as it was.

#include <surefoot/io/detail/file_errors.hpp>

#include <fstream>
#include <random>
#include <string_view>

namespace surefoot::detail {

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
