#pragma once
// Whose an event is, and the buffers that hold events.

#include <surefoot/core/faults.hpp>
#include <surefoot/core/fixed_vector.hpp>
#include <surefoot/core/ids.hpp>
#include <surefoot/core/random.hpp>

namespace surefoot {

/// What an event is, as part of its id.
enum class EventKind : std::uint8_t {
    /// Made by the caller: a bullet, a dropped crate.
    other,
    footstep,
    foot_lift,
    landing,
    jump,
    bump,
    /// Made by an ability, such as a splash.
    ability,
};

/// The same on every client and in every replay.
struct EventId {
    /// The `foot` of an event that no foot made.
    static constexpr std::uint8_t no_foot = 0xFF;

    /// Whose event it is.
    CharacterKey character{};
    /// What happened.
    EventKind kind = EventKind::other;
    /// The foot's place in the settings' list, or `no_foot`.
    std::uint8_t foot = no_foot;
    /// Counts the character's events of this kind. Feet that step together share one.
    std::uint32_t ordinal = 0;

    /// Equal ids name one event.
    friend constexpr bool operator==(const EventId&, const EventId&) = default;
};

/// Events in the order they happened, until the caller clears them.
template <class Event, std::size_t Capacity>
class EventBuffer {
public:
    EventBuffer() {}  // not defaulted, or `{}` would clear the room

    /// Appends an event, or counts it as dropped.
    void push_back(const Event& event) { dropped_ += events_.push_back(event) ? 0U : 1U; }

    /// How many events found the buffer full.
    [[nodiscard]] std::uint32_t dropped() const { return dropped_; }

    ///@{
    /// The events, oldest first.
    [[nodiscard]] std::size_t size() const { return events_.size(); }
    [[nodiscard]] bool empty() const { return events_.empty(); }
    [[nodiscard]] const Event* begin() const { return events_.begin(); }
    [[nodiscard]] const Event* end() const { return events_.end(); }
    const Event& operator[](std::size_t index) const { return events_[index]; }
    ///@}

    /// Forgets the events, and the count of dropped ones.
    void clear() {
        events_.clear();
        dropped_ = 0;
    }

private:
    FixedVector<Event, Capacity> events_;
    std::uint32_t dropped_ = 0;
};

namespace detail {

/// `key`, or in place of an automatic one, a key that is made from `position`. That needs no
/// counter, so it is the same on every machine and thread.
inline CharacterKey key_or_made_at(CharacterKey key, const glm::dvec3& position) {
    if (key != CharacterKey::automatic) {
        return key;
    }
    std::uint64_t bits = 0;
    for (const double coordinate : {position.x, position.y, position.z}) {
        bits = hash_combine(bits, std::bit_cast<std::uint64_t>(coordinate + 0.0));
    }
    constexpr std::uint32_t highest_bit = 1U << 31U;
    return CharacterKey{highest_bit | static_cast<std::uint32_t>(bits % (highest_bit - 1))};
}

}  // namespace detail
}  // namespace surefoot
