// Every JSON loader. What one accepts must save, and load again to the same text.

#include <surefoot/character.hpp>
#include <surefoot/character/setup_problems.hpp>
#include <surefoot/io/settings_json.hpp>
#include <surefoot/io/steps_file.hpp>

namespace {

using namespace surefoot;

template <class Settings>
Result<Settings> round_trip(std::string_view bytes, Names& names) {
    Result<Settings> settings = parse_settings<Settings>(bytes, names);
    if (settings) {
        const Result<std::string> text = settings_to_json(*settings, names);
        const Result<Settings> again = text ? parse_settings<Settings>(*text, names) : Problems{};
        if (!again || *settings_to_json(*again, names) != *text) {
            std::abort();
        }
    }
    return settings;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    Names names;
    if (const Result<CharacterSettings> character = round_trip<CharacterSettings>(bytes, names)) {
        static_cast<void>(setup_problems(*character, {}, names));
    }
    static_cast<void>(round_trip<SurfaceSettings>(bytes, names));
    if (const Result<Steps> steps = parse_steps(bytes);
        steps && !parse_steps(format_steps(*steps))) {
        std::abort();
    }
    return 0;
}
