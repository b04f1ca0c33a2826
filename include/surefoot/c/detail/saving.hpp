#pragma once
// Snapshots in memory, and saved games.

#include <surefoot/c/detail/character_handle.hpp>
#include <surefoot/io/saved_character.hpp>

namespace surefoot::detail::c_api {

/// Its bytes are followed by their checksum.
template <class List>
struct Snapshot {
    BasicCharacterState<List> state{};
    FeetState<most_feet> feet{};

    static constexpr std::size_t size() { return sizeof(Snapshot) + sizeof(std::uint32_t); }
    static std::uint32_t checksum_of(const char* bytes) {
        return hash_name({bytes, sizeof(Snapshot)});
    }
};
static_assert(std::is_trivially_copyable_v<Snapshot<ActionAbilities<>>>);

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_character_save(const SurefootCharacter* character, void* buffer,
                                       size_t capacity, size_t* needed) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        look_at(character, [&]<class List>(const Simulated<List>& own) {
            non_null(needed, "needed") = Snapshot<List>::size();
            if (capacity < *needed) {
                throw Failure{SUREFOOT_SHORT_BUFFER,
                              "a snapshot needs " + std::to_string(*needed) + " bytes"};
            }
            char* bytes = &non_null(static_cast<char*>(buffer), "buffer");
            const Snapshot<List> snapshot{own.character.state, own.character.feet};
            std::memcpy(bytes, &snapshot, sizeof snapshot);
            const std::uint32_t checksum = Snapshot<List>::checksum_of(bytes);
            std::memcpy(bytes + sizeof snapshot, &checksum, sizeof checksum);
        });
    });
}

SurefootStatus surefoot_character_restore(SurefootCharacter* character, const void* snapshot,
                                          size_t size) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&]<class List>(Simulated<List>& own) {
            const char* bytes = &non_null(static_cast<const char*>(snapshot), "snapshot");
            Snapshot<List> saved;
            const bool fits = size == Snapshot<List>::size();
            const std::uint32_t checksum = fits ? Snapshot<List>::checksum_of(bytes) : 0;
            if (!fits || std::memcmp(bytes + sizeof saved, &checksum, sizeof checksum) != 0) {
                throw Failure{
                    SUREFOOT_BAD_DATA,
                    "the snapshot is damaged, or comes from another build or kind of character"};
            }
            std::memcpy(&saved, bytes, sizeof saved);
            own.character.state = saved.state;
            own.character.feet = saved.feet;
        });
    });
}

SurefootStatus surefoot_character_save_game(SurefootCharacter* character, const char** json) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const char*& out = non_null(json, "json");
        change(character, [&](const auto& own) {
            character->text = save_character(own.character, *character->names);
        });
        demand(!character->text.empty(), "character", "has a state that is out of range");
        out = character->text.c_str();
    });
}

SurefootStatus surefoot_character_load_game(SurefootCharacter* character, const char* json) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&](auto& own) {
            refuse_errors(load_character(own.character, &non_null(json, "json")));
        });
    });
}
// NOLINTEND(misc-definitions-in-headers)
