#pragma once
// The little that presentation remembers about each character.

#include <surefoot/physics/impact.hpp>

#include <algorithm>
#include <vector>

namespace surefoot::detail {

/// Adds an item, and forgets the oldest if there is no room.
template <class T, std::size_t Capacity>
T& remember(FixedVector<T, Capacity>& recent, const T& item) {
    if (recent.full()) {
        recent.erase(recent.begin());
    }
    recent.push_back(item);
    return recent.back();
}

struct CharacterMemory {
    struct Played {
        double time = 0.0;
        EventKind kind = EventKind::other;
        std::uint8_t foot = 0;
    };
    struct Sounded {
        EffectId effect{};
        std::uint32_t frame = 0;
    };
    struct Coat {
        EffectId effect{};
        int prints_left = 0;
        std::uint8_t foot = 0;
    };

    CharacterKey key{};
    FixedVector<Played, 24> played{};
    FixedVector<Sounded, 4> sounded{};
    FixedVector<Coat, 8> coats{};

    /// By time and not by ordinal, because a correction that adds or removes a step renumbers all
    /// later ones. Notes the impact if it is new.
    bool is_replay(const Impact& impact, float window) {
        if (window <= 0.0F || impact.id.kind == EventKind::other) {
            return false;
        }
        for (const Played& old : played) {
            if (old.kind == impact.id.kind && old.foot == impact.id.foot &&
                std::abs(old.time - impact.time) <= window) {
                return true;
            }
        }
        remember(played, {impact.time, impact.id.kind, impact.id.foot});
        return false;
    }

    /// Notes the sound if it may be played.
    bool may_sound(EffectId effect, std::uint32_t frame, int interval) {
        for (const Sounded& old : sounded) {
            if (old.effect == effect && static_cast<std::int64_t>(frame - old.frame) < interval) {
                return false;
            }
        }
        remember(sounded, {effect, frame});
        return true;
    }

    Coat& coat_of(std::uint8_t foot) {
        for (Coat& coat : coats) {
            if (coat.foot == foot) {
                return coat;
            }
        }
        return remember(coats, {.foot = foot});
    }
};

/// Grows when it meets a new character.
class CharacterMemories {
public:
    CharacterMemory& of(CharacterKey key) {
        const auto at = place_of(key);
        return at != memories_.end() && at->key == key ? *at : *memories_.insert(at, {.key = key});
    }

    void forget(CharacterKey key) {
        if (const auto at = place_of(key); at != memories_.end() && at->key == key) {
            memories_.erase(at);
        }
    }

private:
    std::vector<CharacterMemory>::iterator place_of(CharacterKey key) {
        return std::partition_point(
            memories_.begin(), memories_.end(),
            [&](const CharacterMemory& memory) { return memory.key < key; });
    }

    std::vector<CharacterMemory> memories_;  // by key
};

}  // namespace surefoot::detail
