#pragma once
// What a SurefootCharacter holds.

#include <surefoot/c/detail/boundary.hpp>
#include <surefoot/core/debug_draw.hpp>
#include <surefoot/figure/move_poser.hpp>
#include <surefoot/foot_placement.hpp>
#include <surefoot/net.hpp>

#include <variant>

namespace surefoot::detail::c_api {

inline constexpr std::size_t most_feet = std::extent_v<decltype(SurefootCharacterInfo::contacts)>;

/// What depends on a character's list of abilities.
template <class List>
struct Simulated {
    using Abilities = List;
    using Character = BasicCharacter<List, most_feet>;
    using Settings = typename Character::Settings;

    /// As the caller gave them, without a figure's feet.
    std::shared_ptr<const Settings> settings;
    Character character;
    std::unique_ptr<Prediction<Character>> prediction{};
};

/// A figure in motion.
struct Animation {
    std::shared_ptr<const Figure> figure;
    MovePoser poser{*figure};
    PlacedPose placed{figure->rig};
    /// The animator's pose, in model space.
    std::vector<glm::mat4> model{};
    GaitState gait{};
    GaitAdvice advice{};
    PlacementState<most_feet> placement{};
    /// Those of the frame that has been advised, and whose feet are still to be placed.
    std::optional<float> dt{};
    float blend = 1.0F;
};

}  // namespace surefoot::detail::c_api

/// @cond
struct SurefootCrowd {
    /// Shared with the predictions whose histories refer to it.
    std::shared_ptr<surefoot::Crowd> crowd;
    std::vector<surefoot::CrowdMember> members{};
};

struct SurefootCharacter {
    std::variant<surefoot::detail::c_api::Simulated<surefoot::StandardAbilities<>>,
                 surefoot::detail::c_api::Simulated<surefoot::ActionAbilities<>>>
        simulated;
    std::shared_ptr<const surefoot::Names> names;
    surefoot::detail::c_api::Queue<SurefootEvent> events{};
    std::unique_ptr<surefoot::detail::c_api::Animation> animation{};
    /// Set while another machine simulates it.
    std::unique_ptr<surefoot::RemoteCharacter> remote{};
    /// The crowd of each tick in its prediction's history.
    std::vector<std::shared_ptr<const surefoot::Crowd>> predicted_crowds{};
    /// Kept so that a frame allocates none.
    std::vector<surefoot::PlayingClip> playing{};
    /// The debug lines of the last tick, and of the last placement.
    std::array<std::vector<surefoot::DebugLine>, 2> lines{};
    std::string text{};
    bool keeps_lines = false;
    bool is_crushed = false;
    /// One of its calls is running, and may be in a callback.
    bool is_busy = false;
};
/// @endcond

namespace surefoot::detail::c_api {

/// Calls `work` with the character's Simulated.
template <class Work>
auto look_at(const SurefootCharacter* character, Work work) {
    return std::visit(work, non_null(character, "character").simulated);
}

/// Marks a character as busy, since a callback must not change the one that it is called for.
class Busy {
public:
    explicit Busy(SurefootCharacter* character) : flag_(non_null(character, "character").is_busy) {
        demand(!flag_, "character", "cannot be changed from a callback of its own");
        flag_ = true;
    }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;
    ~Busy() { flag_ = false; }

private:
    bool& flag_;
};

/// As `look_at`, for work that changes it.
template <class Work>
auto change(SurefootCharacter* character, Work work) {
    const Busy busy(character);
    return std::visit(work, character->simulated);
}

inline const RemoteState* shown_remotely(const SurefootCharacter& self) {
    return self.remote && self.remote->is_known() ? &self.remote->state() : nullptr;
}

/// For when a character is moved at a stroke, since its history and updates hold the old place.
template <class List>
void forget_packets(SurefootCharacter& self, Simulated<List>& own) {
    own.prediction.reset();
    self.remote.reset();
}

/// Where a character is drawn: by its updates, its prediction or its own ticks.
template <class List>
Body drawn_body(const SurefootCharacter& self, const Simulated<List>& own, float blend) {
    if (const RemoteState* shown = shown_remotely(self)) {
        return shown->body;
    }
    return own.prediction ? own.prediction->body(own.character, blend) : own.character.body(blend);
}

template <class List>
FeetInput drawn_feet(const SurefootCharacter& self, Simulated<List>& own, float blend) {
    if (shown_remotely(self) != nullptr) {
        return self.remote->feet_input();
    }
    return own.prediction ? own.prediction->feet_input(own.character, blend)
                          : own.character.feet_input(blend);
}

template <class List>
const AnimatorParameters& parameters_of(const SurefootCharacter& self, const Simulated<List>& own) {
    const RemoteState* shown = shown_remotely(self);
    return shown != nullptr ? shown->parameters : own.character.parameters();
}

/// Gives the character `settings`, with the feet of `figure` unless they list their own.
template <class List>
void adopt(Simulated<List>& own, typename Simulated<List>::Settings settings, const Figure* figure,
           const Names& names) {
    if (figure != nullptr) {
        FeetSettings& feet = settings.feet;
        feet.model = {};
        if (feet.feet.empty()) {
            constexpr float sole = 0.05F;  // m, and what a blend adds
            feet.feet = figure->feet;
            feet.foot_offset = larger(feet.foot_offset, figure->plant_height + sole);
            feet.mode = feet.mode == FootMode::contact ? FootMode::baked : feet.mode;
        }
    }
    refuse_errors(own.character.set_settings(std::move(settings), names));
}

}  // namespace surefoot::detail::c_api
