#pragma once
// A whole character in one object. It only wires the components together: an ECS can call the
// same functions on settings that many characters share.

#include <surefoot/character/detail/body_shape.hpp>
#include <surefoot/character/detail/deferred_calls.hpp>
#include <surefoot/character/detail/instance.hpp>
#include <surefoot/character/detail/layered_settings.hpp>
#include <surefoot/character/simulation.hpp>
#include <surefoot/character/trajectory.hpp>
#include <surefoot/feet/foot_effects.hpp>
#include <surefoot/surfaces/surface_manager.hpp>

#include <memory>

namespace surefoot {

namespace detail {
struct Coaster;
}

/// Where a character begins, in world space, and who it is.
struct CharacterStart {
    /// Where the soles are.
    glm::dvec3 position{0.0};
    /// Against gravity. Any length.
    glm::vec3 up{0.0F, 1.0F, 0.0F};
    /// The way it faces. Any length. One that lies along `up` is replaced.
    glm::vec3 forward{0.0F, 0.0F, 1.0F};
    /// Names it in events and crowds.
    CharacterKey key = CharacterKey::automatic;
    /// For its triangle cache. Very fine meshes want more.
    std::size_t cache_bytes = TriangleCache::default_bytes;
};

namespace detail {

/// The default forward is no way to face in a game whose Z is up.
inline glm::vec3 facing_of(const CharacterStart& start) {
    const glm::vec3 up = normalize_or(start.up, glm::vec3(0, 1, 0));
    return is_zero(glm::cross(up, start.forward)) ? any_perpendicular(up) : start.forward;
}

}  // namespace detail

/// A motor, locomotion, abilities, contacts and feet, wired together. `Abilities` is an
/// AbilityList, and `MaxFeet` the most feet that its settings may name.
///
/// From inside its own predicate, pose or ability, `set_settings`, `teleport` and `shift_origin`
/// take effect when the running call returns. A tick or a feet update is refused as `bad_input`.
template <class Abilities, std::size_t MaxFeet = 4>
class BasicCharacter {
public:
    /// Its settings, which characters can share.
    using Settings = BasicCharacterSettings<Abilities>;
    /// Its snapshot for rollback.
    using State = BasicCharacterState<Abilities>;

    /// The settings should pass `validate`.
    explicit BasicCharacter(Settings settings = {}, const CharacterStart& start = {});

    /// Characters that share their settings are smaller and faster. `settings` must not be null.
    template <std::convertible_to<std::shared_ptr<const Settings>> SharedSettings>
    BasicCharacter(SharedSettings settings, const CharacterStart& start)
        : state{.motor = {.position = start.position,
                          .up = start.up,
                          .forward = detail::facing_of(start)},
                .previous_position = start.position,
                .last_tick = {.previous_up = start.up,
                              .previous_forward = detail::facing_of(start)}},
          identity{.key = start.key},
          cache_(start.cache_bytes),
          settings_(std::move(settings)) {}

    /// Copy it to save the character, and assign it to restore it.
    State state;
    /// What the feet remember. Rollback may leave it out.
    FeetState<MaxFeet> feet{};
    /// Its key, and its own body in the engine.
    CharacterIdentity identity;

    // Simulate: at a fixed rate, after the host has stepped its physics world.

    /// Simulates `dt` seconds, and appends to `events`. Apply the result's pushes once all
    /// characters have ticked.
    template <PhysicsWorld World>
    MoveResult tick(const CharacterInput& input, const World& world, float dt,
                    CharacterEvents& events) {
        prefetch_state();
        return tick_in(CachedWorld(world, cache_), input, dt, events, false);
    }

    /// For root motion: begin, drive the animator with `parameters()`, and finish.
    template <PhysicsWorld World>
    [[nodiscard]] PendingTick begin_tick(const CharacterInput& input, const World& world, float dt,
                                         CharacterEvents& events);

    /// A temporary world would be gone before `finish_tick`. Put it in a variable.
    template <PhysicsWorld World>
    requires(!std::is_same_v<World, AnyWorld>) PendingTick
        begin_tick(const CharacterInput&, const World&&, float, CharacterEvents&)
    = delete;

    /// Moves the character, by `root_motion` if that is given, and tracks its contacts.
    MoveResult finish_tick(PendingTick& pending, const std::optional<RootMotion>& root_motion,
                           CharacterEvents& events);

    /// Has the next tick begin by ending whatever moves the character: a climb, a ride, a dash.
    void interrupt() { state.abilities.flags.to_interrupt = true; }

    /// Where the character will be and face while `input` is held, with collision. Set the `time`
    /// of each of `points`, in rising order and at most 10 s, and it fills in the rest. It ticks by
    /// `dt` and then undoes all of it. A knock or a launch counts once. False for a bad time or
    /// input.
    template <PhysicsWorld World>
    bool predict(CharacterInput input, const World& world, std::span<TrajectoryPoint> points,
                 float dt = 1.0F / 60.0F);

    // Feet: once a frame, after the animator.

    /// Detects the steps of the last `dt` seconds, and appends them to `events`. `pose` is in model
    /// space.
    template <PoseSource PoseType, RayCaster World>
    Faults update_feet(const PoseType& pose, const World& world, float dt, FootEvents& events);

    /// With an edited `feet_input()`: an interpolated body, a stale pose, deferred rays.
    template <PoseSource PoseType, RayCaster World>
    Faults update_feet(const FeetInput& input, const PoseType& pose, const World& world, float dt,
                       FootEvents& events);

    /// Call it in place of `update_feet` for a character that nobody can hear or see. It costs
    /// nearly nothing, and the feet take up their work afresh at the next update.
    void skip_feet() {
        feet.gait.landings = state.landings;
        feet_gaps_ += 1;
        has_feet_ = false;
    }

    /// Makes one foot step now, as an animation event asks.
    template <PoseSource PoseType, RayCaster World>
    StepOutcome foot_step(const PoseType& pose, const World& world, std::size_t foot,
                          FootEvents& events) {
        return run([&](const Settings& current) {
            return surefoot::foot_step(current.feet, feet, feet_input(), pose, world, foot, events);
        });
    }

    /// What `update_feet` is told about the character.
    [[nodiscard]] FeetInput feet_input() {
        FeetInput input = feet_input_of(settings(), state, identity);
        input.teleports += feet_gaps_;
        return input;
    }

    /// For a character that is drawn at `transform(blend)`, so that planted feet stay still.
    [[nodiscard]] FeetInput feet_input(float blend);

    // Present: once a frame.

    /// Plays the footsteps and other impacts, and takes the states that their effects ask for.
    template <RayCaster World, Sink... Sinks>
    void play(const CharacterEvents& events, SurfaceManager& surfaces, const World& world,
              Sinks&&... sinks);

    /// Holds a state that an effect asks of this character. That is no part of a snapshot.
    void apply(const StateRequest& request) {
        if (request.character == key_of(identity, state)) {
            effect_states_.hold(base_settings().states, request.state, request.duration,
                                state.time);
        }
    }

    // Settings and states.

    /// Its settings, with the active states laid over them.
    const Settings& settings() {
        return busy_ ? settings_.last() : settings_.with(active_states());
    }

    /// Its settings, without any state laid over them.
    [[nodiscard]] const Settings& base_settings() const { return settings_.base(); }

    /// Swaps the settings in, unless they have errors. Returns their problems.
    Problems set_settings(Settings settings, const Names& names = {});

    /// False when there is no such state. Switching it off also ends an effect's hold on it.
    bool switch_state(StateId id, bool on) {
        if (!on) {
            effect_states_.release(base_settings().states, id);
        }
        return surefoot::switch_state(base_settings().states, state.switched_on, id, on);
    }

    /// Whether a state is active, whatever switched it on.
    [[nodiscard]] bool is_in_state(StateId id) const {
        return is_active(base_settings().states, active_states(), id);
    }

    /// Whether an ability is active.
    template <Ability T>
    [[nodiscard]] bool is_doing() const {
        return state.abilities.template is_active<T>();
    }

    // Where it is.

    /// Where the soles are, in world space.
    [[nodiscard]] const glm::dvec3& position() const { return state.motor.position; }
    /// On walkable ground, or wedged between steep faces.
    [[nodiscard]] bool grounded() const { return state.motor.grounded(); }
    /// What the last tick achieved, relative to the ground, in m/s.
    [[nodiscard]] const glm::vec3& velocity() const { return state.locomotion.achieved; }
    /// What to drive the animator with.
    [[nodiscard]] const AnimatorParameters& parameters() const {
        return state.locomotion.parameters;
    }
    /// The character as the feet and other components see it.
    [[nodiscard]] Body body() const { return body_of(state.motor, state.locomotion); }

    /// The same between its last two ticks: `blend` is 0 before the last one, and 1 after it.
    [[nodiscard]] Body body(float blend) const;

    /// From model space to world space, between the last two ticks. Draw the character there.
    [[nodiscard]] Transform transform(float blend) const {
        return transform_of(body(blend), base_settings().feet.model);
    }
    /// From model space to world space, after the last tick.
    [[nodiscard]] Transform transform() const {
        return transform_of(body(), base_settings().feet.model);
    }
    /// From model space to world space, before the last tick, for interpolation.
    [[nodiscard]] Transform previous_transform() const {
        return transform_of({state.previous_position, state.last_tick.previous_up,
                             state.last_tick.previous_forward},
                            base_settings().feet.model);
    }

    /// The last tick followed a spawn or a teleport. A camera that may miss a tick should watch
    /// the count in `state.teleports`.
    [[nodiscard]] bool teleported() const { return state.last_tick.teleported; }

    /// Its shape now, for an engine's proxy.
    [[nodiscard]] CharacterShape capsule() const {
        return detail::shape_of(settings_.motor_with(active_states()), state.motor);
    }

    /// What `Crowd::rebuild` needs to know of it.
    [[nodiscard]] CrowdMember crowd_member() const {
        return detail::crowd_member_of(settings_.motor_with(active_states()), state,
                                       key_of(identity, state));
    }

    /// Puts the soles at `to`, at rest. False, with nothing changed, if that is not finite.
    bool teleport(const glm::dvec3& to);

    /// Adds `offset` to every position, as the engine did. Limits in the settings are not moved.
    void shift_origin(const glm::dvec3& offset);

    /// Its triangle cache, whose `bytes` say how much memory that takes.
    [[nodiscard]] const TriangleCache& cache() const { return cache_; }

private:
    friend struct detail::Coaster;

    using Layered = detail::LayeredSettings<Settings>;

    using Deferred = detail::DeferredCalls<Settings>;

    /// Calls `work` with the current settings, and then makes the calls that had to wait for it.
    template <class Work>
    auto run(Work work) {
        const Settings& current = settings();
        auto result = [&] {
            const detail::BusyFlag::Scope scope(busy_);
            return work(current);
        }();
        identity.key = identity.key != CharacterKey::automatic ? identity.key : state.own_key;
        if (has_deferred_ && !busy_) {
            make_deferred_calls();
        }
        return result;
    }

    MoveResult tick_in(const CachedWorld& world, const CharacterInput& input, float dt,
                       CharacterEvents& events, bool is_prediction);

    /// The share of the last tick that is still to be drawn.
    [[nodiscard]] float lag_of(float blend) const {
        return state.last_tick.teleported || !detail::is_finite(blend)
                   ? 0.0F
                   : detail::clamped(1.0F - blend, 0.0F, 1.0F);
    }

    Deferred& defer() {
        has_deferred_ = true;
        return deferred_;
    }

    void make_deferred_calls();
    void adopt(std::shared_ptr<const Settings> settings);

    /// The state with its first contact, and the members from `identity` to `has_deferred_`.
    void prefetch_state() const;

    [[nodiscard]] StateSet active_states() const;

    TriangleCache cache_;
    Layered settings_;
    detail::BusyFlag busy_;
    bool has_deferred_ = false;
    /// The feet were updated, and not skipped, the last time.
    bool has_feet_ = false;
    detail::Instance instance_;
    /// Counts the skipped updates of the feet, each of which they take as a teleport.
    std::uint32_t feet_gaps_ = 0;
    Deferred deferred_{};
    detail::TimedStates effect_states_{};
};

/// A character with the standard abilities and up to four feet.
using Character = BasicCharacter<StandardAbilities<>>;

}  // namespace surefoot

#include <surefoot/character/character.inl>
