#pragma once
// Crowds, and ticks over many characters.

#include <surefoot/c/detail/stages.hpp>
#include <surefoot/npcs.hpp>

namespace surefoot::detail::c_api {

/// A character of a batch, whose input was sound.
struct BatchEntry {
    SurefootCharacter* handle;
    CharacterInput input;
    std::size_t index;
};

/// The entries' characters as a range for `tick_many`. All have the same list of abilities.
template <class List>
struct BatchRange {
    struct Iterator {
        const BatchEntry* entry;

        auto& operator*() const {
            return std::get<Simulated<List>>(entry->handle->simulated).character;
        }
        void operator++() { ++entry; }
        bool operator==(const Iterator&) const = default;
    };

    std::span<const BatchEntry> entries;

    [[nodiscard]] Iterator begin() const { return {entries.data()}; }
    [[nodiscard]] Iterator end() const { return {entries.data() + entries.size()}; }
};

}  // namespace surefoot::detail::c_api

/// @cond
struct SurefootBatch {
    surefoot::LevelWatch watch{};
    surefoot::SharedCache cache = surefoot::SharedCache();
    /// For each list of abilities.
    std::array<std::vector<surefoot::detail::c_api::BatchEntry>, 2> entries{};
};
/// @endcond

namespace surefoot::detail::c_api {

/// Keeps the first failure of a batch, with the index of its character.
template <class Work>
void for_one(std::size_t index, std::optional<Failure>& first, Work work) {
    try {
        work();
    } catch (const Failure& failure) {
        if (!first) {
            first = {failure.status, "character " + std::to_string(index) + ": " + failure.cause};
        }
    }
}

template <class List>
void tick_entries(SurefootBatch& batch, std::span<const BatchEntry> entries, const AnyWorld& world,
                  SurefootSurfaces* surfaces, float dt, std::optional<Failure>& failure) {
    const auto done = [&](std::size_t i, const MoveResult& result, const CharacterEvents& events) {
        const BatchEntry& entry = entries[i];
        auto& own = std::get<Simulated<List>>(entry.handle->simulated);
        own.prediction.reset();
        deliver_tick(*entry.handle, own, entry.input, result, events, world, surfaces);
        if (result.faults) {
            for_one(entry.index, failure, [&] { report_faults(result.faults, 0.0F); });
        }
    };
    tick_many(
        BatchRange<List>{entries}, [&](std::size_t i) { return entries[i].input; }, world,
        batch.watch, batch.cache, dt, done);
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_crowd_create(const float up[3], SurefootCrowd** crowd) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootCrowd*& out = non_null(crowd, "crowd");
        CrowdSettings settings;
        settings.up = up != nullptr ? direction_of(up, "up", settings.up) : settings.up;
        out = new SurefootCrowd{std::make_shared<Crowd>(settings)};
    });
}

SurefootStatus surefoot_crowd_rebuild(SurefootCrowd* crowd, SurefootCharacter* const* characters,
                                      uint32_t count) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootCrowd& self = non_null(crowd, "crowd");
        self.members.clear();
        for (const SurefootCharacter* character : array_of(characters, count, "characters")) {
            CrowdMember& member = self.members.emplace_back(
                look_at(character, [](const auto& own) { return own.character.crowd_member(); }));
            if (const RemoteState* shown = shown_remotely(*character)) {
                member.position = shown->body.position;
            }
        }
        self.crowd->rebuild(self.members);
    });
}

void surefoot_crowd_destroy(SurefootCrowd* crowd) {
    delete crowd;
}

SurefootStatus surefoot_batch_create(SurefootBatch** batch) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootBatch*& out = non_null(batch, "batch");
        out = new SurefootBatch;
    });
}

SurefootStatus surefoot_batch_tick(SurefootBatch* batch, const SurefootWorld* world,
                                   SurefootSurfaces* surfaces, SurefootCharacter* const* characters,
                                   const SurefootInput* inputs, uint32_t count, float dt) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        auto& [standard, with_moves] = non_null(batch, "batch").entries;
        const AnyWorld& any = non_null(world, "world").any;
        const std::span handles = array_of(characters, count, "characters");
        time_step_of(dt);
        standard.clear();
        with_moves.clear();
        std::optional<Failure> failure;
        for (std::size_t i = 0; i < count; ++i) {
            for_one(i, failure, [&] {
                const Busy checked(handles[i]);
                demand_room(*handles[i], surfaces);
                const SurefootInput given = read(inputs, "inputs", i);
                demand(given.animate == nullptr, "animate",
                       "is not called in a batch: give root_motion");
                batch->entries[handles[i]->simulated.index()].push_back(
                    {handles[i], input_of(given), i});
            });
        }
        batch->watch.update(any, dt);
        tick_entries<StandardAbilities<>>(*batch, standard, any, surfaces, dt, failure);
        tick_entries<ActionAbilities<>>(*batch, with_moves, any, surfaces, dt, failure);
        if (failure) {
            throw Failure(*failure);
        }
        report_cut(dt);
    });
}

void surefoot_batch_destroy(SurefootBatch* batch) {
    delete batch;
}
// NOLINTEND(misc-definitions-in-headers)
