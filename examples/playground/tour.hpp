#pragma once
// A scripted walk through the level, which checks what it meets.

#include "game.hpp"

#include <functional>
#include <map>

namespace playground {

/// What has happened since a leg of the tour began.
struct Progress {
    float seconds = 0.0F;
    glm::dvec3 start{0.0};
    /// By surface: steps that were heard, and prints.
    std::map<surefoot::SurfaceId, int> steps{};
    std::map<surefoot::SurfaceId, int> prints{};
    int all_steps = 0;
    /// Played by the animator.
    double strides = 0.0;
    int bursts = 0;
    int landings = 0;
    /// How often each ability has started.
    std::map<std::string_view, int> started{};
};

struct TourLeg {
    std::string name{};
    /// Where to walk to, in X and Z. Without one, the player stands.
    std::optional<glm::dvec2> goal{};
    surefoot::Buttons buttons{};
    /// Ends the leg, if given. Otherwise reaching the goal does.
    std::function<bool(const Game&, const Progress&)> until{};
    /// What must be true by then.
    std::function<bool(const Game&, const Progress&)> expect{};
    std::function<void(Game&)> prepare{};
    float camera_yaw = 200.0F;
    /// Presses buttons at the right moments, in place of `buttons`.
    std::function<surefoot::Buttons(const Game&, const Progress&)> press{};
};

class Tour {
public:
    Tour();

    /// Plays one tick, and prints each leg's verdict as it ends.
    void advance(Game& game);

    [[nodiscard]] bool is_over() const { return next_ == legs_.size(); }
    [[nodiscard]] bool has_passed() const { return is_over() && failures_ == 0; }
    /// The last tick ended the leg of that name.
    [[nodiscard]] bool has_just_ended(std::string_view name) const {
        return next_ > 0 && progress_.seconds == 0.0F && legs_[next_ - 1].name == name;
    }
    [[nodiscard]] std::vector<std::string> leg_names() const;

    /// Prints how each surface sounds in a stereo recording of the tour. False unless all differ.
    [[nodiscard]] bool sounds_differ(const std::vector<std::int16_t>& recording,
                                     const surefoot::Names& names) const;

private:
    std::vector<TourLeg> legs_;
    std::size_t next_ = 0;
    Progress progress_;
    int failures_ = 0;
    /// The tick and surface of every step that was heard.
    std::vector<std::pair<std::size_t, surefoot::SurfaceId>> heard_;
    std::size_t ticks_ = 0;
};

}  // namespace playground
