#pragma once
// Picks a figure's clips by their names, and makes its gait.

#include <surefoot/figure/detail/cutting.hpp>
#include <surefoot/gait/make_gait.hpp>

namespace surefoot::detail::figures {

struct Role {
    std::vector<std::string_view> words;
    int style = Figure::upright;
    bool travels = true;
};

/// The walk comes first, and takes any clip if it must. Clips that travel come before the others.
inline const std::vector<Role>& roles() {
    static const std::vector<Role> all{
        {{"walk", "run", "jog", ""}},
        {{"run", "jog", "sprint"}},
        {{"sneak", "crouch_fwd", "crouch_walk"}, Figure::crouching},
        {{"idle_neutral", "idle", "stand", "survey"}, Figure::upright, false},
        {{"crouch_idle", "sneak_pose"}, Figure::crouching, false}};
    return all;
}

struct Cast {
    std::vector<std::size_t> gaits;
    std::vector<std::size_t> poses;
    std::vector<int> styles;
};

/// Clips that hold only the name which each of `clips` goes by.
inline std::vector<Clip> titles_of(const std::vector<Clip>& clips) {
    std::vector<Clip> names;
    for (const Clip& clip : clips) {
        names.push_back({.name = clip.title.empty() ? clip.name : clip.title});
    }
    return names;
}

/// `clips` need only their names. A clip takes one role at most, and so does a word: beside the
/// clip "run", one that is named "run_and_fall" is no second gait.
inline Cast cast_of(std::vector<Clip> clips, const std::vector<bool>& is_refused) {
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < is_refused.size(); ++i) {
        places.push_back(i);
    }
    const auto take_out = [&](std::size_t i) {
        clips.erase(clips.begin() + static_cast<std::ptrdiff_t>(i));
        places.erase(places.begin() + static_cast<std::ptrdiff_t>(i));
    };
    for (std::size_t i = is_refused.size(); i-- > 0;) {
        if (is_refused[i]) {
            take_out(i);
        }
    }
    Cast cast;
    std::string_view taken;
    for (const Role& role : roles()) {
        for (const std::string_view word : role.words) {
            const std::optional<std::size_t> found = clip_named(clips, word);
            if (found && (word != taken || word.empty())) {
                taken = word;
                (role.travels ? cast.gaits : cast.poses).push_back(places[*found]);
                cast.styles.push_back(role.style);
                take_out(*found);
                break;
            }
        }
    }
    return cast;
}

/// The clip for each FigureMove. `names` holds the name that each of `clips` goes by.
inline std::array<std::optional<Clip>, Figure::move_count> moves_of(const std::vector<Clip>& clips,
                                                                    std::vector<Clip> names) {
    const std::array<std::vector<std::string_view>, Figure::move_count> words{
        {{"mantle", "climb"},
         {"vault"},
         {"hang"},
         {"ladder"},
         {"swim_fwd", "swim"},
         {"slide"},
         {"crawl", "prone"},
         {"dash", "roll"},
         {"ride", "sitting_idle", "sitting"},
         {"jump_loop", "fall", "jump"}}};
    for (std::size_t i = 0; i < clips.size(); ++i) {
        names[i].name = clips[i].duration > 0.0 ? names[i].name : "";
    }
    std::array<std::optional<Clip>, Figure::move_count> moves;
    for (std::size_t move = 0; move < moves.size(); ++move) {
        for (const std::string_view word : words[move]) {
            if (const std::optional<std::size_t> found = clip_named(names, word)) {
                // Travel would leave the capsule behind.
                cut(moves[move].emplace(clips[*found]).translations, 0.0, clips[*found].duration);
                break;
            }
        }
    }
    return moves;
}

inline Problems add_gait(Figure& figure, const Cast& cast) {
    constexpr float guessed_speed = 1.3F;  // m/s, for legs whose only joint is at the hip
    constexpr float slowest = 0.2F;
    std::vector<GaitClip> clips;
    for (std::size_t i = 0; i < figure.cycles.size(); ++i) {
        const FigureCycle& cycle = figure.cycles[i];
        const float speed =
            figure.legs.empty() && cycle.speed < slowest ? guessed_speed : cycle.speed;
        clips.push_back({cycle.steps, cast.styles[i]});
        clips.back().steps.ground_velocity = {0.0F, 0.0F, i < cast.gaits.size() ? speed : 0.0F};
    }
    Result<Gait> gait = make_gait(std::move(clips));
    if (gait) {
        figure.gait = std::move(*gait);
        ClipPose pose(figure.rig);
        // A figure that lacks a leg has been warned of that, and keeps the mixed strides.
        measure_gait(figure.gait, figure.legs,
                     [&](std::span<const ClipAdvice> blend) -> const ClipPose& {
                         play_cycles(figure, blend, pose);
                         return pose;
                     });
    }
    return gait.problems();
}

}  // namespace surefoot::detail::figures
