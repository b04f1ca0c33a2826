#pragma once
// The C API's player of baked steps.

#include <surefoot/c/detail/steps.hpp>

/// @cond
struct SurefootPlayer {
    surefoot::Steps steps;
    surefoot::PlaybackState state{};
    std::vector<surefoot::PlayingClip> playing{};
    surefoot::detail::c_api::Queue<SurefootEvent> events{};
};
/// @endcond

namespace surefoot::detail::c_api {

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
extern "C" {

SUREFOOT_C_API SurefootStatus surefoot_player_create(const SurefootSteps* steps,
                                                     SurefootPlayer** player) {
    return guarded(__func__, [&] {
        SurefootPlayer*& out = non_null(player, "player");
        out = new SurefootPlayer{non_null(steps, "steps").steps};
    });
}

SUREFOOT_C_API SurefootStatus surefoot_player_update(SurefootPlayer* player,
                                                     const SurefootPlayingClip* clips,
                                                     uint32_t count) {
    static_assert(static_cast<int>(StepKind::lift) == SUREFOOT_LIFT &&
                  static_cast<int>(StepKind::land) == SUREFOOT_LANDING);
    return guarded(__func__, [&] {
        SurefootPlayer& self = non_null(player, "player");
        self.events.demand_room("player");
        std::vector<PlayingClip> playing;
        read_playing_clips(self.steps, clips, count, playing);
        self.playing = std::move(playing);
        play_steps({}, self.state, self.playing, [&](const PlayedStep& step) {
            add_event(self.events, static_cast<SurefootEventKind>(step.kind),
                      static_cast<int>(step.foot), step.speed);
        });
    });
}

SUREFOOT_C_API SurefootStatus surefoot_player_next_event(SurefootPlayer* player,
                                                         SurefootEvent* event) {
    return guarded(__func__,
                   [&] { return non_null(player, "player").events.take(event, "event"); });
}

SUREFOOT_C_API SurefootStatus surefoot_player_contact(const SurefootPlayer* player, uint32_t foot,
                                                      float* weight) {
    return guarded(__func__, [&] {
        demand(foot < non_null(player, "player").steps.feet.size(), "foot", "is out of range");
        non_null(weight, "weight") = contact_weight(player->playing, foot);
    });
}

SUREFOOT_C_API void surefoot_player_destroy(SurefootPlayer* player) {
    delete player;
}
}
// NOLINTEND(misc-definitions-in-headers)

}  // namespace surefoot::detail::c_api
