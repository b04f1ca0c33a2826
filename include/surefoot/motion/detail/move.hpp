#pragma once
// One move of the motor: ride the platform, change height, then walk or fly in short stretches.

#include <surefoot/motion/detail/rest.hpp>
#include <surefoot/motion/detail/ride.hpp>
#include <surefoot/motion/detail/walk.hpp>

namespace surefoot::detail {

inline Stance stance_of(const MotorState& state, const Probe& probe) {
    const Hit& ground = state.ground.hit;
    return state.grounded() && probe.is_walkable(ground.surface_normal)
               ? Stance{state.position, ground.point, ground.surface_normal}
               : Stance{state.position, state.position, probe.up};
}

/// Around all that a short move's queries can reach.
inline Bounds reach_of(const Probe& probe, const glm::dvec3& soles, const glm::vec3& move) {
    const float slope = longest_stride(probe) * probe.slope_tangent;
    const float above = larger(probe.settings.max_step_height, slope) + probe.radius;
    const float below = larger(larger(probe.snap_distance, slope), probe.radius) + probe.radius;
    const Capsule column{translated(soles, probe.up * (probe.radius - below)), probe.up,
                         probe.spine() + below + above, probe.radius};
    return bounds_of(column, 3.0F * probe.skin + edge_clearance, move);
}

inline bool has_room_to_grow(Probe& probe, const glm::dvec3& soles, float height) {
    return height <= probe.height || !probe.sweep_core(probe.core(soles, probe.spine()), probe.up,
                                                       height - probe.height + probe.skin / 2.0F);
}

class Move {
public:
    Move(Probe& probe, MotorState& state, const MoveInput& input, MoveResult& result)
        : probe_(probe),
          state_(state),
          input_(input),
          result_(result),
          per_second_(input.dt > 0.0F && input.dt < infinity ? 1.0F / larger(input.dt, 1e-7F)
                                                             : 0.0F) {}

    void run(const glm::vec3& displacement, float height) {
        const glm::vec3& up = probe_.up;
        const bool idle = is_zero(project_on_plane(displacement, up)) &&
                          glm::dot(displacement, up) <= 0.0F && height == probe_.height &&
                          state_.grounded();
        if (idle && is_still_at_rest(probe_, state_)) {
            return;
        }
        const glm::dvec3 start = state_.position;
        if (!state_.settled) {
            settle();
        }
        const bool was_grounded = state_.grounded();
        ride_platform();
        probe_.world.focus(
            reach_of(probe_, state_.position, clamp_length(displacement, 2.0F * probe_.radius)),
            displacement * per_second_, up);
        if (height != probe_.height && has_room_to_grow(probe_, state_.position, height)) {
            state_.height = probe_.height = height;
        }
        travel(displacement);
        result_.left_ground = was_grounded && !state_.grounded();
        result_.landed = result_.landed && !was_grounded && state_.grounded();
        note_platform(was_grounded);
        state_.rest =
            idle && state_.position == start && !result_.crushed ? rest_digest(probe_, state_) : 0;
    }

private:
    /// After a teleport: out of any overlap, and onto ground that is touched, with no landing.
    /// This asks the engine itself, which alone knows when a capsule is deep inside a solid.
    void settle() {
        probe_.world.forget();
        Probe probe = probe_;
        recover(probe, state_.position, result_);
        const float skin = probe.skin;
        const std::optional<Descent> descent = descend(probe, state_.position, 0.0F, probe.radius);
        if (const std::optional<Stride> landing = descent ? land(probe, *descent) : std::nullopt;
            landing && landing->rise >= -2.0F * skin) {
            state_.position = translated(state_.position, probe.up * landing->rise);
            state_.ground = {Footing::grounded, landing->ground};
            note_platform(false);
        }
        probe_.bad_hit |= probe.bad_hit;
        state_.settled = state_.touching = true;
    }

    void ride_platform() {
        Ground& ground = state_.ground;
        if (!state_.grounded() || ground.hit.collider.kind == BodyKind::static_body) {
            return;
        }
        const Ride ride =
            ride_of(state_, probe_.world.inner(), per_second_ > 0.0F ? input_.dt : 0.0F);
        state_.forward = normalize_on_plane(rotated(ride.turn, state_.forward), probe_.up);
        ground.hit.surface_normal = rotated(ride.turn, ground.hit.surface_normal);
        glm::vec3 carry = project_on_plane(ride.carry, probe_.locked_axis);
        ground.velocity = carry * per_second_;
        probe_.world.focus(
            reach_of(probe_, state_.position, clamp_length(carry, 2.0F * probe_.radius)),
            ground.velocity, probe_.up);
        carry = slide_past_static(probe_, state_.position, carry, probe_.bad_hit);
        state_.position = translated(state_.position, carry);
        ground.hit.point = translated(ground.hit.point, carry);
        result_.carried += carry;
        ridden_ = ground.hit.collider.body;
    }

    void note_platform(bool was_grounded) {
        Ground& ground = state_.ground;
        const Collider& collider = ground.hit.collider;
        if (ground.footing == Footing::airborne || collider.kind == BodyKind::static_body) {
            ground.velocity = glm::vec3(0.0F);
            state_.platform = {};
            return;
        }
        const AnyWorld& world = probe_.world.inner();
        state_.platform = validated_transform(world, collider.body).value_or(Transform{});
        if (!was_grounded || collider.body != ridden_) {
            ground.velocity = velocity_at(world, ground.hit);
            result_.landing_speed += result_.landed ? glm::dot(ground.velocity, probe_.up) : 0.0F;
        }
    }

    void travel(const glm::vec3& displacement) {
        constexpr float most_stretches = 64.0F;
        const glm::vec3& up = probe_.up;
        const float climb = glm::dot(displacement, up);
        const glm::vec3 flat = displacement - up * climb;
        // With a slanted up, a horizontal move keeps a trace of climb from rounding.
        const bool rises = climb > 1e-5F * std::sqrt(length_squared(flat)) + 1e-9F;
        if (rises || (state_.grounded() && !probe_.is_walkable(state_.ground.hit.surface_normal))) {
            state_.ground.footing = Footing::airborne;
        }
        const float stretches = std::sqrt(length_squared(flat)) / longest_stride(probe_);
        const int count = static_cast<int>(smaller(stretches, most_stretches - 1.0F)) + 1;
        const float share = 1.0F / static_cast<float>(count);
        state_.wall_normal = glm::vec3(0.0F);
        wanted_ = displacement;
        for (int i = 0; i < count; ++i) {
            if (i > 1) {
                probe_.world.focus(reach_of(probe_, state_.position, flat * share),
                                   displacement * per_second_, up);
            }
            if (state_.grounded()) {
                walk(flat * share);
            } else {
                fly(flat * share, rises ? climb * share : smaller(climb, 0.0F) * share);
            }
        }
        if (state_.ground.footing == Footing::airborne) {
            state_.ground.hit = {};
        }
    }

    void advance(const glm::vec3& move) {
        state_.position = translated(state_.position, move);
        result_.displacement += move;
    }

    void walk(const glm::vec3& wanted) {
        std::optional<Stride> stride;
        if (!state_.touching) {
            stride = Walker(probe_, stance_of(state_, probe_), wanted).in_the_open();
        }
        if (!stride) {
            const glm::dvec3 before = state_.position;
            const Touching touching = recover(probe_, state_.position, result_);
            state_.ground.hit.point +=
                glm::dvec3(project_on_plane(offset_to(state_.position, before), probe_.up));
            Obstacles walls;
            unsigned resting_on = 0;
            stride = Walker(probe_, stance_of(state_, probe_), wanted)
                         .among(touching, walls, resting_on);
            report(walls, resting_on);
            state_.touching = !stride || walls.planes.size() > probe_.fences.size();
        }
        if (stride) {
            take(*stride);
        }
    }

    void take(Stride stride) {
        const glm::vec3& up = probe_.up;
        if (is_zero(stride.move) && std::abs(stride.rise) < rounding / 4.0F) {
            stride.rise = 0.0F;  // so that standing still changes nothing
        }
        if (stride.footing == Footing::grounded) {
            const float on_old = rise_on(state_.ground.hit.surface_normal, stride.move, up);
            const float on_new = rise_on(stride.ground.surface_normal, stride.move, up);
            const float jump =
                stride.rise - clamped(stride.rise, smaller(on_old, on_new), larger(on_old, on_new));
            result_.height_jump += std::abs(jump) > rounding / 4.0F ? jump : 0.0F;
        }
        advance(stride.move + up * stride.rise);
        state_.ground.footing = stride.footing;
        state_.ground.hit = stride.ground;
        state_.ground.hit.distance = 0.0F;
    }

    /// Up before across, and across before down: the order that clears the most.
    void fly(const glm::vec3& flat, float climb) {
        state_.ground.footing = Footing::airborne;
        Touching touching = recover(probe_, state_.position, result_);
        const auto go = [&](const glm::vec3& wanted, bool horizontal) {
            Obstacles obstacles;
            obstacles.add_fences(probe_, state_.position);
            for (const Hit& touch : touching) {
                obstacles.add(sliding_plane(probe_, touch.normal, -touch.distance, horizontal),
                              touch);
            }
            const Solution solution = slide(probe_, state_.position, wanted, obstacles, horizontal);
            report(obstacles, solution.resting_on);
            advance(solution.move);
            for (Hit& touch : touching) {
                touch.distance += glm::dot(touch.normal, solution.move);
            }
            return solution.move;
        };
        if (climb > 0.0F) {
            // Glancing off a wall is no ceiling: that takes half of the rise or more.
            result_.hit_ceiling |=
                glm::dot(go(probe_.up * climb, false), probe_.up) < climb / 2.0F || struck_ceiling_;
        }
        go(flat, true);
        if (climb <= 0.0F && !fall(-climb)) {
            go(probe_.up * climb, false);
            touch_down();
        }
        state_.touching = true;
    }

    /// Stands on what a descent met, unless that is steep, or an edge caught too high up.
    [[nodiscard]] std::optional<Stride> land(Probe& probe, const Descent& descent) const {
        const std::optional<Hit> support = support_of(probe, descent.hit, 0.0F);
        if (!support || (!probe.is_walkable(support->normal) &&
                         probe.height_of(support->point, state_.position) - descent.rise >
                             probe.settings.max_step_height)) {
            return std::nullopt;
        }
        float rise =
            standing_rise(probe, state_.position, *support, descent.rise).value_or(descent.rise);
        if (rise > rounding && !has_room_to_grow(probe, state_.position, probe.height + rise)) {
            rise = smaller(descent.rise, 0.0F);
        }
        return Stride{.rise = rise, .footing = Footing::grounded, .ground = *support};
    }

    /// False, without moving, when a steep face is in the way.
    bool fall(float depth) {
        const std::optional<Descent> descent =
            descend(probe_, state_.position, 0.0F, depth + rounding);
        if (!descent || descent->rise < -depth - rounding) {
            advance(probe_.up * -depth);
            return true;
        }
        const std::optional<Stride> landing = land(probe_, *descent);
        if (landing) {
            advance(probe_.up * landing->rise);
            result_.height_jump += larger(landing->rise - descent->rise, 0.0F);
            alight(landing->ground);
        }
        return landing.has_value();
    }

    /// After sliding down something steep.
    void touch_down() {
        const Touching touching = probe_.touching(state_.position);
        if (const std::optional<Hit> wedge = wedged_support(probe_, touching)) {
            alight(*wedge);
            return;
        }
        for (const Hit& touch : touching) {
            if (glm::dot(touch.normal, probe_.up) > 0.01F) {
                state_.ground.footing = Footing::steep;
                state_.ground.hit = touch;
                return;
            }
        }
    }

    void alight(const Hit& ground) {
        state_.ground.footing = Footing::grounded;
        state_.ground.hit = ground;
        state_.ground.hit.distance = 0.0F;
        result_.landed = true;
        result_.landing_speed = larger(-glm::dot(wanted_, probe_.up), 0.0F) * per_second_;
    }

    void report(const Obstacles& obstacles, unsigned resting_on) {
        for (std::size_t i = 0; i < obstacles.planes.size(); ++i) {
            const Hit& hit = obstacles.hits[i];
            const glm::vec3& normal = obstacles.planes[i].normal;
            if ((resting_on >> i & 1U) == 0 || probe_.is_walkable(normal) || hit.began_in_overlap) {
                continue;
            }
            result_.hits.push_back(hit);
            if (probe_.is_walkable(-normal)) {
                struck_ceiling_ = true;
                continue;
            }
            const glm::vec3 wall = normalize_on_plane(normal, probe_.up);
            const float approach = -glm::dot(wall, wanted_);
            if (hit.collider.kind == BodyKind::dynamic) {
                push(hit, -wall, approach * per_second_);
            } else if (approach > -glm::dot(state_.wall_normal, wanted_)) {
                state_.wall_normal = wall;
            }
        }
    }

    void push(const Hit& hit, const glm::vec3& direction, float speed) {
        for (const Push& earlier : result_.pushes) {
            if (earlier.body == hit.collider.body) {
                return;
            }
        }
        if (speed > 0.0F && probe_.settings.push_strength > 0.0F) {
            result_.pushes.push_back({hit.collider.body, hit.point, direction, speed,
                                      probe_.settings.push_strength * input_.dt});
        }
    }

    Probe& probe_;
    MotorState& state_;
    const MoveInput& input_;
    MoveResult& result_;
    float per_second_;
    glm::vec3 wanted_{0.0F};
    BodyId ridden_ = BodyId::none;
    bool struck_ceiling_ = false;
};

inline MoveResult move_in(const CachedWorld& world, const MotorSettings& settings,
                          MotorState& state, const MoveInput& input) {
    MoveResult result;
    const auto unless_bad = [&](bool good, const auto& value, const auto& otherwise) {
        result.faults.bad_input |= !good;
        return good ? value : otherwise;
    };
    if (!is_finite(state.position)) {
        result.faults.bad_input = true;
        return result;
    }
    const glm::vec3& up = is_zero(input.up) ? state.up : input.up;
    if (up != state.up || !state.settled) {
        const glm::vec3 unit = normalize_or(up, glm::vec3(0.0F));
        state.up = unless_bad(!is_zero(unit), unit, normalize_or(state.up, glm::vec3(0, 1, 0)));
        state.forward = normalize_on_plane(state.forward, state.up);
    }
    const float height =
        unless_bad(is_finite(input.height), input.height, 0.0F) > 0.0F
            ? larger(smaller(input.height, settings.height), 2.0F * settings.radius)
            : settings.height;
    state.height = state.height > 0.0F ? larger(state.height, 2.0F * settings.radius) : height;
    Probe probe{settings, world, input.filter, input.fences, state.up, state.height};
    probe.filter.triggers = false;
    probe.snap_distance = input.snap_to_ground ? settings.snap_distance : 0.0F;
    const glm::vec3 displacement =
        unless_bad(length_squared(input.displacement) <= longest_move * longest_move,
                   project_on_plane(input.displacement, probe.locked_axis), glm::vec3(0.0F));
    result.faults.bad_time_step = !(input.dt >= 0.0F && input.dt < infinity);
    Move(probe, state, input, result).run(displacement, height);
    result.faults.bad_hit = probe.bad_hit;
    return result;
}

/// Components work on a CachedWorld. Any other policy is wrapped in one that only passes on.
inline const CachedWorld& as_cached(const CachedWorld& world) {
    return world;
}

template <class World>
CachedWorld as_cached(const World& world) {
    return CachedWorld(AnyWorld(world));
}

}  // namespace surefoot::detail
