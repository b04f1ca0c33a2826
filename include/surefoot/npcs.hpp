#pragma once
// A tick over many characters, in which those whose motion is steady are solved less often. Opt-in.
//
//     watch.update(world, dt);                                   // once
//     tick_many(part, input_of, world, watch, cache, dt, done);  // on each thread

#include <surefoot/npcs/detail/coaster.hpp>

namespace surefoot {

/// Ticks each of `characters`, which may be any range, by `dt`.
///
/// `input_of(i)` gives the CharacterInput of the character at index `i`. `done(i, result, events)`
/// is then handed its MoveResult and events, while that character is still in the processor's
/// cache. Update its feet there. Each thread takes its own characters and `cache`, and they share
/// `world` and `watch`. The results are the same on any number of threads.
///
/// A steady character coasts: one solve covers up to half its radius or 15 ticks, and the move is
/// played out in a straight line. Any change of input, a moving body nearby or a change of the
/// level ends that at once. Only characters whose abilities are all pure coast.
template <class Characters, class InputOf, PhysicsWorld World, class Done>
void tick_many(Characters&& characters, InputOf&& input_of, const World& world,
               const LevelWatch& watch, SharedCache& cache, float dt, Done&& done) {
    // Memory is fetched so many characters ahead: first what tells a coast, and then the rest.
    constexpr std::array leads{8, 3};
    const AnyWorld engine(world);
    CharacterEvents events;
    MoveResult played;
    std::array next{std::begin(characters), std::begin(characters)};
    const auto fetch_next = [&, end = std::end(characters)](std::size_t stage) {
        if (next[stage] != end) {
            stage == 0 ? detail::Coaster::fetch(*next[0]) : detail::Coaster::fetch_more(*next[1]);
            ++next[stage];
        }
    };
    for (int i = 0; i < leads[0] + leads[1]; ++i) {
        fetch_next(i < leads[0] ? 0 : 1);
    }
    std::size_t index = 0;
    for (auto& character : characters) {
        fetch_next(0);
        fetch_next(1);
        events.clear();
        const CharacterInput input = input_of(index);
        // One that is soon to come is most likely in the same crowd.
        if (input.crowd != nullptr && next[1] != std::end(characters)) {
            input.crowd->prefetch((*next[1]).position());
        }
        if (detail::Coaster::play_on(character, input, watch, dt, played.displacement, events)) {
            done(index++, std::as_const(played), events);
        } else {
            const MoveResult result =
                detail::Coaster::solve(character, input, engine, watch, cache, dt, events);
            done(index++, result, events);
        }
    }
}

/// Whether a character's last tick was part of a coast.
template <class Abilities, std::size_t MaxFeet>
[[nodiscard]] bool is_coasting(const BasicCharacter<Abilities, MaxFeet>& character) {
    return character.state.coast.dt > 0.0F;
}

}  // namespace surefoot
