#pragma once
// One move of the motor. Start reading at `run_motor`, at the end.

#include <surefoot/motion/detail/momentum.hpp>
#include <surefoot/motion/detail/resize.hpp>
#include <surefoot/motion/detail/spawn.hpp>
#include <surefoot/motion/detail/trunk.hpp>
#include <surefoot/motion/detail/up.hpp>

namespace surefoot::detail {

SUREFOOT_API bool can_stand_up(const MotorSettings& settings, const MotorState& state,
                               Neighbourhood& nearby, const Filter& filter) {
    Faults unreported;
    return state.height == 0.0F ||
           has_room_to_grow(mover_of(settings, state), make_solids(nearby, filter, unreported),
                            state.position, settings.height);
}

/// Cuts an upright body's move into substeps of half a radius.
inline void move_upright_body(const MotorSettings& settings, const MoveRequest& request,
                              const glm::vec3& across, float rise, Neighbourhood& nearby,
                              Mover& mover, Solids& solids, MotorState& state, MoveResult& result) {
    constexpr float max_substeps = 64.0F;  // beyond that they get longer, and still never tunnel
    int count = 1;
    float fraction = 1.0F;
    if (!is_within(across, mover.max_substep())) {
        count += static_cast<int>(
            smaller(glm::length(across) / mover.max_substep(), max_substeps - 1.0F));
        fraction /= static_cast<float>(count);
    }
    for (int substep = 0; substep < count; ++substep) {
        if (substep > 1) {  // a long move outruns what the tick gathered
            nearby.gather(reach_of(mover, state.position, across * fraction),
                          request.displacement * request.inverse_dt, mover.up);
        }
        take_substep(settings, request, across * fraction, rise * fraction, mover, solids, state,
                     result);
    }
}

/// Makes the displacement, and turns the body to `forward`. Returns what has kept a trunk short.
inline BodyId move_body(const MotorSettings& settings, const MoveRequest& request,
                        const glm::vec3& forward, Neighbourhood& nearby, Mover& mover,
                        Solids& solids, MotorState& state, MoveResult& result) {
    // With a slanted up, rounding leaves a horizontal move this much rise: per metre, and in all.
    constexpr float rise_noise_per_metre = 1e-5F;
    constexpr float rise_noise = 1e-9F;
    float rise = glm::dot(request.displacement, mover.up);
    const glm::vec3 across = request.displacement - mover.up * rise;
    const bool takes_off =
        rise > rise_noise && rise > rise_noise_per_metre * glm::length(across) + rise_noise;
    if (takes_off || (state.grounded() && !mover.is_walkable(state.ground.hit.surface_normal))) {
        state.ground.footing = Footing::airborne;
    }
    rise = takes_off ? rise : smaller(rise, 0.0F);
    state.wall_normal = glm::vec3(0.0F);
    state.blocker = {};
    BodyId in_the_way = BodyId::none;
    if (settings.length > 2.0F * settings.radius) {
        Trial body{mover, solids, state, result};
        in_the_way = move_long_body(settings, request, across, rise, forward, nearby, body);
        mover = body.mover;
        state = body.state;
        result = body.result;
    } else {
        state.forward = forward;
        state.trunk = {};
        move_upright_body(settings, request, across, rise, nearby, mover, solids, state, result);
    }
    if (state.ground.footing == Footing::airborne) {
        state.ground.hit = {};
    }
    return in_the_way;
}

/// Lets go of the one-way platform underfoot, and adds a drop to below where it could catch again.
inline void drop_through_one_way(const Mover& mover, MoveRequest& request, Solids& solids,
                                 MotorState& state) {
    const float slope_rise = rise_on(state.ground.hit.surface_normal,
                                     project_on_plane(request.displacement, mover.up), mover.up);
    request.displacement -= mover.up * (2.0F * (mover.skin + std::abs(slope_rise)));
    state.ground.footing = Footing::airborne;
    solids.one_way = {};
}

/// Sets what the caller is told of the change of footing.
inline void report_footing(bool was_grounded, const MoveRequest& request, const MotorState& state,
                           MoveResult& result) {
    result.left_ground = was_grounded && !state.grounded();
    result.landed = result.landed && !was_grounded && state.grounded();
    const float ground_speed = glm::dot(state.ground.velocity - request.frame_velocity, state.up);
    result.landing_speed = result.landed ? larger(result.landing_speed + ground_speed, 0.0F) : 0.0F;
}

/// Locomotion carries the character at the start of its tick, and passes that in `carry`. If it is
/// unset, the motor does so itself.
SUREFOOT_API MoveResult run_motor(const MotorSettings& upright, MotorState& state,
                                  const MoveInput& input, Neighbourhood& nearby,
                                  std::optional<Carry>& carry) {
    MoveResult result;
    if (!is_finite(state.position)) {
        result.faults.bad_input = true;
        return result;
    }

    // 1. Validate the input (request.hpp), and turn upright (up.hpp).
    std::optional<MotorSettings> lying;
    const MotorSettings& settings =
        input.lying ? lying.emplace(laid_down(upright, *input.lying, result.faults)) : upright;
    nearby.set_time_step(input.dt, state.radius);
    Solids solids = make_solids(nearby, input.filter, result.faults, input.one_way);
    change_up(settings, solids, input.up, state);
    MoveRequest request = validated_request(settings, input, state.up, result.faults);
    state.radius = is_too_thin(state, settings) ? state.radius : settings.radius;
    state.height = larger(state.height > 0.0F ? state.height : request.height, 2.0F * state.radius);
    Mover mover = mover_of(settings, state, input.fences);
    mover.snap_distance = input.snap_to_ground ? settings.snap_distance : 0.0F;

    // 2. After a teleport, find the ground (spawn.hpp). Else go with what carries it (carry.hpp).
    if (!state.settled) {
        request.after_teleport = settings.length > 0.0F;
        state.trunk = {};
        place_after_teleport(settings, mover, solids, nearby, state, result);
        mover.height = state.height;
        carry = carry_at_rest(state);
    } else if (!carry) {
        carry = carry_character(settings, solids, glm::vec3(0.0F), request.dt, nearby, state);
    }
    keep_carry_within_fences(mover, solids, state, *carry);
    result.carried += carry->move;
    request.frame_velocity = carry->velocity;
    request.carrier =
        is_on_platform(state) || state.held != BodyId::none ? carry->body : BodyId::none;
    request.was_crushed = state.crushed && !state.squeezed;
    const bool was_grounded = state.grounded();

    // 3. Meet moving bodies (momentum.hpp, fast_push.hpp), and crouch or stand (resize.hpp).
    nearby.gather(
        reach_of(mover, state.position, clamp_length(request.displacement, 2.0F * mover.radius)),
        request.displacement * request.inverse_dt, mover.up);
    if (input.passes_through != BodyId::none) {
        solids.left_out.push_back(input.passes_through);
    }
    if (request.dt > 0.0F && !carry->is_spawn && nearby.may_meet_dynamic_bodies()) {
        share_momentum(settings, mover, *carry, state, request, solids, result);
    }
    push_by_fast_bodies(mover, solids, *carry, request.dt, state, result);
    state.touching |= nearby.is_inside_solid(mover.capsule(state.position).base, solids.filter);
    if (input.drop_through && is_on_one_way(input.one_way, state)) {
        drop_through_one_way(mover, request, solids, state);
    }
    resize_capsule(settings, solids, request.height, mover, state, result);

    // 4. Walk (ground_move.hpp) or fly (air_move.hpp), with a long body's trunk (trunk.hpp).
    const bool turns = !is_zero(input.forward) && is_finite(input.forward);
    result.faults.bad_input |= !turns && !is_zero(input.forward);
    const glm::vec3 forward = turns ? normalize_on_plane(input.forward, state.up) : state.forward;
    const BodyId in_the_way =
        move_body(settings, request, forward, nearby, mover, solids, state, result);
    if (in_the_way != BodyId::none && state.trunk.length < settings.length && !input.lying) {
        report_crush({.body = in_the_way}, result);
    }

    // 5. Note what the next move needs, and report.
    state.held = input.hold;
    record_crush(settings, request.height, mover, state, result);
    record_platform(nearby.world(), carry->body, state);
    report_footing(was_grounded, request, state, result);
    return result;
}

/// Lays a copy down, to see whether it reaches its whole length.
SUREFOOT_API bool has_room_to_lie(const MotorSettings& settings, MotorState state,
                                  const LyingBody& body, const LocomotionInput& input,
                                  Neighbourhood& nearby) {
    const MoveInput lie{
        .dt = 0.0F, .filter = input.filter, .one_way = input.one_way, .lying = body};
    for (float before = -1.0F; state.trunk.length > before && state.grounded();) {
        before = state.trunk.length;
        std::optional<Carry> none = Carry{};
        run_motor(settings, state, lie, nearby, none);
    }
    Faults unreported;
    const MotorSettings lying = laid_down(settings, body, unreported);
    return state.grounded() && larger(state.trunk.length, lying.height) >= lying.length;
}

}  // namespace surefoot::detail
