#pragma once
// One move of the motor. Start reading at `run_motor`, at the end.

#include <surefoot/motion/detail/air_move.hpp>
#include <surefoot/motion/detail/ground_move.hpp>
#include <surefoot/motion/detail/request.hpp>
#include <surefoot/motion/detail/sleep.hpp>
#include <surefoot/motion/detail/spawn.hpp>

namespace surefoot::detail {

/// True for a grounded character that is asked to go nowhere and to keep its height.
inline bool is_idle(const MoveRequest& request, const MotorState& state) {
    return is_zero(project_on_plane(request.displacement, state.up)) &&
           glm::dot(request.displacement, state.up) <= 0.0F && request.height == state.height &&
           state.grounded();
}

/// Crouches at once, and stands up where there is room.
inline void resize_capsule(const Solids& solids, float height, Mover& mover, MotorState& state) {
    if (height != mover.height && has_room_to_grow(mover, solids, state.position, height)) {
        state.height = mover.height = height;
    }
}

/// Cuts the displacement into substeps of half a radius, and takes each on the ground or in the
/// air.
inline void move_in_substeps(const MotorSettings& settings, const MoveRequest& request,
                             Neighbourhood& nearby, Mover& mover, Solids& solids, MotorState& state,
                             MoveResult& result) {
    constexpr float max_substeps = 64.0F;  // beyond that they get longer, and still never tunnel
    // With a slanted up, rounding leaves a horizontal move this much rise: per metre, and in all.
    constexpr float rise_noise_per_metre = 1e-5F;
    constexpr float rise_noise = 1e-9F;
    const float rise = glm::dot(request.displacement, mover.up);
    const glm::vec3 across = request.displacement - mover.up * rise;
    const float length = std::sqrt(length_squared(across));
    const bool takes_off = rise > rise_noise_per_metre * length + rise_noise;
    if (takes_off || (state.grounded() && !mover.is_walkable(state.ground.hit.surface_normal))) {
        state.ground.footing = Footing::airborne;
    }
    const int count =
        static_cast<int>(smaller(length / mover.max_substep(), max_substeps - 1.0F)) + 1;
    const float fraction = 1.0F / static_cast<float>(count);
    const float rise_each = (takes_off ? rise : smaller(rise, 0.0F)) * fraction;
    state.wall_normal = glm::vec3(0.0F);
    for (int substep = 0; substep < count; ++substep) {
        if (substep > 1) {  // a long move outruns what the tick gathered
            nearby.gather(reach_of(mover, state.position, across * fraction),
                          request.displacement * request.inverse_dt, mover.up);
        }
        if (state.grounded()) {
            move_on_ground(settings, request, across * fraction, mover, solids, state, result);
        } else {
            move_in_air(settings, request, across * fraction, rise_each, mover, solids, state,
                        result);
        }
    }
    if (state.ground.footing == Footing::airborne) {
        state.ground.hit = {};
    }
}

inline MoveResult run_motor(const MotorSettings& settings, MotorState& state,
                            const MoveInput& input, Neighbourhood& nearby) {
    MoveResult result;
    if (!is_finite(state.position)) {
        result.faults.bad_input = true;
        return result;
    }

    // 1. Validate the input (request.hpp).
    apply_up(input, state, result.faults);
    const MoveRequest request = validated_request(settings, input, state.up, result.faults);
    state.height =
        state.height > 0.0F ? larger(state.height, 2.0F * settings.radius) : request.height;
    Mover mover = make_mover(settings, state.up, state.height, input.fences);
    mover.snap_distance = input.snap_to_ground ? settings.snap_distance : 0.0F;
    Solids solids = make_solids(nearby, input.filter, result.faults);

    // 2. Sleep on, if nothing has changed (sleep.hpp).
    const bool idle = is_idle(request, state);
    if (idle && stays_asleep(settings, mover, solids, state)) {
        return result;
    }

    // 3. After a teleport, leave any overlap and find the ground (spawn.hpp).
    const glm::dvec3 start = state.position;
    if (!state.settled) {
        place_after_teleport(settings, mover, solids, nearby, state, result);
    }
    const bool was_grounded = state.grounded();

    // 4. Ride the platform (platform.hpp).
    const BodyId ridden = ride_platform(mover, solids, request, nearby, state, result);

    // 5. Crouch or stand, then walk (ground_move.hpp) or fly (air_move.hpp).
    nearby.gather(
        reach_of(mover, state.position, clamp_length(request.displacement, 2.0F * mover.radius)),
        request.displacement * request.inverse_dt, mover.up);
    resize_capsule(solids, request.height, mover, state);
    move_in_substeps(settings, request, nearby, mover, solids, state, result);

    // 6. Report the change of footing, and note what the next move needs.
    result.left_ground = was_grounded && !state.grounded();
    result.landed = result.landed && !was_grounded && state.grounded();
    record_platform(nearby.world(), ridden, state, result);
    const bool falls_asleep = idle && state.position == start && !result.crushed;
    state.rest = falls_asleep ? sleep_digest(settings, mover, solids, state) : 0;
    return result;
}

}  // namespace surefoot::detail
