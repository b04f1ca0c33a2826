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

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_player_create(const SurefootSteps* steps, SurefootPlayer** player) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootPlayer*& out = non_null(player, "player");
        out = new SurefootPlayer{non_null(steps, "steps").steps};
    });
}

SurefootStatus surefoot_player_update(SurefootPlayer* player, const SurefootPlayingClip* clips,
                                      uint32_t count) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        static_assert(static_cast<int>(StepKind::lift) == SUREFOOT_LIFT &&
                      static_cast<int>(StepKind::land) == SUREFOOT_LANDING);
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

SurefootStatus surefoot_player_next_event(SurefootPlayer* player, SurefootEvent* event) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__,
                   [&] { return non_null(player, "player").events.take(event, "event"); });
}

SurefootStatus surefoot_player_contact(const SurefootPlayer* player, uint32_t foot, float* weight) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        demand(foot < non_null(player, "player").steps.feet.size(), "foot", "is out of range");
        non_null(weight, "weight") = contact_weight(player->playing, foot);
    });
}

void surefoot_player_destroy(SurefootPlayer* player) {
    delete player;
}
// NOLINTEND(misc-definitions-in-headers)
