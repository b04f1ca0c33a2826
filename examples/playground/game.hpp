#pragma once
// The game, without a window or a speaker. `Game::update` is the loop to copy.

#include "animator.hpp"
#include "echo.hpp"
#include "level.hpp"

#include <surefoot/character/debug_draw.hpp>
#include <surefoot/figure/move_poser.hpp>
#include <surefoot/foot_placement.hpp>
#include <surefoot/traversal.hpp>

#include <deque>

namespace playground {

inline constexpr float tick_time = 1.0F / 60.0F;

using Player = surefoot::BasicCharacter<surefoot::ActionAbilities<>, most_feet>;

struct Camera {
    /// In degrees. A yaw of 0 looks along +Z, and a pitch above 0 looks down.
    float yaw = 90.0F;
    float pitch = 17.0F;
    float distance = 4.5F;
    bool first_person = false;

    [[nodiscard]] glm::vec3 forward() const {
        return surefoot::rotation_about({0, 1, 0}, yaw) *
               surefoot::rotation_about({1, 0, 0}, pitch) * glm::vec3(0, 0, 1);
    }
};

/// Dust or a splash.
struct Burst {
    surefoot::Spawned spawned;
    /// In seconds.
    float age = 0.0F;
    std::uint32_t seed = 0;
};

struct Game {
    explicit Game(Figure figure);

    /// One frame: as many ticks as are due, then the feet, then their effects.
    void update(const surefoot::CharacterInput& input, float dt);

    /// Both keep the old settings if the new have errors, and list the problems.
    void apply_character_settings();
    void apply_surface_settings();

    /// Walks the figure in a clip file. False, with the old one kept, if it cannot.
    bool load_figure(const std::filesystem::path& path);
    /// The same for a level file.
    bool load_level(const std::filesystem::path& path);
    /// A file that can be walked is a figure, and any other a level.
    void load_dropped(const std::filesystem::path& path);
    /// Fills in the foot settings that depend on the figure, and applies them.
    void fit_feet();
    void set_crowd_size(std::size_t size);
    void note(const std::string& text);

    Level level = own_level();
    LevelUnits level_units;
    int levels_loaded = 1;
    Animator animator;
    /// The animator's pose with its feet on the ground: the one that is drawn.
    surefoot::PlacedPose placed;
    surefoot::MovePoser poser;
    Player player;
    surefoot::SurfaceManager surfaces;
    std::vector<surefoot::ActionCharacter> crowd;
    Echo echo;
    bool shows_echo = false;
    Camera camera;

    /// What the files and the panels edit.
    Player::Settings character_settings;
    surefoot::SurfaceSettings surface_settings;
    surefoot::Names names;
    surefoot::Problems character_problems;
    surefoot::Problems surface_problems;
    surefoot::Problems file_problems;
    /// What stopped the last move, if anything did.
    std::string why_stuck;

    /// In seconds: of the last tick, and from there to the frame.
    double time = 0.0;
    float unsimulated = 0.0F;
    /// The player between its last two ticks.
    surefoot::Body body;
    /// Metres from there up to its smoothed path, for the camera.
    float height_offset = 0.0F;
    float crowd_milliseconds = 0.0F;

    /// Of the last frame.
    surefoot::CharacterEvents events;
    std::vector<surefoot::AudioRequest> sounds;
    std::vector<surefoot::PlayResult> played_steps;

    std::vector<Burst> bursts;
    std::vector<surefoot::DebugLine> debug_lines;
    std::vector<surefoot::DebugLine> placement_lines;
    /// A foot's ray lasts one frame, so the latest are kept.
    std::deque<surefoot::Footstep> recent_steps;
    std::deque<std::string> log;

private:
    void tick(surefoot::CharacterInput input);
    void tick_crowd(surefoot::SurfaceOfHit surface_of);
    void move_feet(float dt);
    void place_feet(const surefoot::FeetInput& input, float dt);
    void take_figure(Figure figure);
    bool report(const surefoot::Problems& problems);
    void present(float dt);

    surefoot::Crowd crowd_snapshot_;
    std::vector<surefoot::CrowdMember> members_;
    surefoot::PlaybackState markers_;
    surefoot::PlacementState<most_feet> placement_;
};

}  // namespace playground
