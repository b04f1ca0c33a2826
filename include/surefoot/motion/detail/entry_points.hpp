#pragma once
// What the rest of the library calls in the motor and in locomotion. Each is explained where it is
// defined: in move.hpp, locomotion_tick.hpp, locomotion_input.hpp or animator_parameters.hpp.

#include <surefoot/core/compiled.hpp>
#include <surefoot/motion/locomotion_types.hpp>
#include <surefoot/physics/triangle_cache.hpp>

namespace surefoot::detail {

/// One tick's carry, in world space.
struct Carry {
    /// How far the character was moved, in metres.
    glm::vec3 move{0.0F};
    glm::quat rotation = identity_rotation();
    /// Of what carries it, in m/s.
    glm::vec3 velocity{0.0F};
    /// In the air, the part of the velocity that something was in the way of. It is no longer in
    /// `velocity`, and becomes the character's own.
    glm::vec3 blocked{0.0F};
    /// None in the air.
    BodyId body = BodyId::none;
    /// The character has only just been put here, so the world's last step did nothing to it.
    bool is_spawn = false;
};

/// The time steps that the first half of a tick found.
struct TickStart {
    /// The character's own time, in seconds. 0 for a tick that is skipped or frozen.
    float dt = 0.0F;
    /// Platforms keep the world's time, whatever the character's.
    float world_dt = 0.0F;
};

/// All that the second half reads.
struct LocomotionTick {
    const MotorSettings& motor_settings;
    const LocomotionSettings& settings;
    const LocomotionInput& input;
    const Fences& fences;
    TickStart start;
    const Carry& carry;
    /// Underfoot, for the ground modifier.
    SurfaceId surface{};
};

inline bool is_on_one_way(LayerMask one_way, const MotorState& state) {
    return state.grounded() && one_way.contains(state.ground.hit.collider.layer);
}

SUREFOOT_API MoveResult run_motor(const MotorSettings& settings, MotorState& state,
                                  const MoveInput& input, Neighbourhood& nearby,
                                  std::optional<Carry>& carry);
SUREFOOT_API bool can_stand_up(const MotorSettings& settings, const MotorState& state,
                               Neighbourhood& nearby, const Filter& filter);
SUREFOOT_API bool has_room_to_lie(const MotorSettings& settings, MotorState state,
                                  const LyingBody& body, const LocomotionInput& input,
                                  Neighbourhood& nearby);

SUREFOOT_API void sanitize_input(LocomotionInput& input, Faults& faults);
SUREFOOT_API void update_parameters(const LocomotionSettings& settings, const MotorState& motor,
                                    const glm::vec3& move, float dt,
                                    AnimatorParameters& parameters);
SUREFOOT_API TickStart begin_locomotion(const MotorSettings& settings, LocomotionState& state,
                                        float dt, Neighbourhood& nearby, LocomotionInput& input,
                                        MotorState& motor, Carry& carry, Faults& faults);
SUREFOOT_API void gather_for_tick(const MotorSettings& settings, const MotorState& motor,
                                  const glm::vec3& velocity, const glm::vec3& move, float dt,
                                  Neighbourhood& nearby);
SUREFOOT_API MoveResult finish_locomotion(const LocomotionTick& tick, Neighbourhood& nearby,
                                          MotorState& motor, LocomotionState& state,
                                          FunctionRef<void(Displacement&)> edit = {});
SUREFOOT_API MoveResult run_locomotion(const MotorSettings& motor_settings,
                                       const LocomotionSettings& settings, LocomotionInput& input,
                                       float dt, Neighbourhood& nearby, MotorState& motor,
                                       LocomotionState& state);

}  // namespace surefoot::detail
