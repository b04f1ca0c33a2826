#pragma once
// Would walking on get anywhere? Answered by trying the motor's own stride, so the two agree.

#include <surefoot/motion/locomotion.hpp>

namespace surefoot {

struct StopSettings {
    /// How far to look, in metres from the capsule's surface.
    float check_distance = 0.1F;
    /// A wall is glided along, and does not block, where the glide curve is above this.
    float glide_threshold = 0.1F;
    /// Shorter input is none.
    float dead_zone = 0.01F;
};

inline void describe(FieldVisitor& field, StopSettings& settings) {
    field({"check_distance", "m", between(0.001, 5)}, settings.check_distance);
    field({"glide_threshold", "", between(0, 1)}, settings.glide_threshold);
    field({"dead_zone", "", between(0, 1)}, settings.dead_zone);
}

/// What lies ahead. The last three block.
enum class Ahead : std::uint8_t {
    no_input,
    nothing,
    dynamic_body,
    slope,
    step,
    glancing_wall,
    wall,
    corner,
    boundary
};

inline std::span<const std::string_view> names_of(Ahead /*ahead*/) {
    static constexpr std::array<std::string_view, 9> names{"no_input", "nothing", "dynamic_body",
                                                           "slope",    "step",    "glancing_wall",
                                                           "wall",     "corner",  "boundary"};
    return names;
}

constexpr bool blocks_the_way(Ahead ahead) {
    return ahead >= Ahead::wall;
}

struct StopQuery {
    /// Only its position and up are used.
    Body body{};
    /// The stick, in world space.
    glm::vec3 input{0.0F};
    /// Of the capsule now, or 0 for its full height.
    float height = 0.0F;
    /// The last answer, which is kept a little longer when it was "blocked".
    bool was_blocked = false;
    /// What the character stands on, if known. It is looked for otherwise.
    const Hit* ground = nullptr;
    Filter filter{};
    Fences fences{};
};

struct StopPrediction {
    Ahead ahead = Ahead::no_input;
    /// The wall or boundary, where there is one.
    Hit hit{};
    Faults faults{};
};

namespace detail {

inline Stance stance_for(Probe& probe, const StopQuery& query) {
    const glm::dvec3& soles = query.body.position;
    if (query.ground != nullptr && probe.is_walkable(query.ground->surface_normal)) {
        return {soles, query.ground->point, query.ground->surface_normal};
    }
    // Other controllers stand a little above or below where the motor would.
    const float slack = probe.radius / 4.0F;
    const std::optional<Descent> descent = descend(probe, soles, slack, slack);
    const std::optional<Hit> support =
        descent ? support_of(probe, descent->hit, 0.0F) : std::nullopt;
    return support ? Stance{translated(soles, probe.up * descent->rise), support->point,
                            support->surface_normal}
                   : Stance{soles, soles, probe.up};
}

/// What the walls that a stride rests on add up to.
inline StopPrediction judge_walls(const Obstacles& walls, unsigned resting_on,
                                  const glm::vec3& direction, const Curve& glide, float threshold,
                                  std::size_t fence_count) {
    StopPrediction worst{Ahead::nothing};
    for (std::size_t i = 0; i < walls.planes.size(); ++i) {
        const glm::vec3& normal = walls.planes[i].normal;
        if ((resting_on >> i & 1U) == 0 || glm::dot(normal, direction) > -1e-3F) {
            continue;
        }
        Ahead ahead =
            glide_share(glide, direction, normal) > threshold ? Ahead::glancing_wall : Ahead::wall;
        if (i < fence_count) {
            ahead = Ahead::boundary;
        } else if (ahead == Ahead::glancing_wall && !std::has_single_bit(resting_on)) {
            ahead = Ahead::corner;
        }
        if (ahead > worst.ahead) {
            worst = {ahead, walls.hits[i]};
        }
    }
    return worst;
}

/// Nothing in `reach` is too steep to walk on, or higher over the ground than a step.
inline bool is_gentle(const Probe& probe, const Stance& stance, const Bounds& reach) {
    const Survey& survey =
        take_survey(probe.world, {reach, stance.ground_point, stance.ground_normal, probe.up},
                    probe.filter.ignored);
    return survey.least_cosine >= probe.slope_cosine &&
           survey.top <= smaller(probe.settings.max_step_height, probe.radius) *
                             glm::dot(stance.ground_normal, probe.up);
}

/// A survey, or else one sweep just above the ground, which on open ground save trying strides.
inline bool is_wide_open(Probe& probe, const Stance& stance, const Bounds& reach,
                         const glm::vec3& direction, float distance) {
    const float clearance = smaller(probe.settings.max_step_height, probe.radius / 8.0F);
    const float length = distance + 2.0F * clearance;  // lifted, it would meet a steep face later
    for (const Fence& fence : probe.fences) {
        if (glm::dot(glm::dvec3(fence.normal), translated(stance.soles, direction * length)) <
            fence.offset) {
            return false;
        }
    }
    if (is_gentle(probe, stance, reach)) {
        return true;
    }
    const glm::vec3 along =
        direction + probe.up * rise_on(stance.ground_normal, direction, probe.up);
    const float stretch = std::sqrt(length_squared(along));
    return !probe.sweep({probe.whole(translated(stance.soles, probe.up * clearance)),
                         along / stretch, length * stretch});
}

inline StopPrediction look_ahead(Probe& probe, Stance stance, const glm::vec3& direction,
                                 float distance, const Curve& glide, float threshold) {
    const int strides = static_cast<int>(distance / longest_stride(probe)) + 1;
    const glm::vec3 wanted = direction * (distance / static_cast<float>(strides));
    StopPrediction found{Ahead::nothing};
    for (int i = 0; i < strides; ++i) {
        std::optional<Stride> stride = Walker(probe, stance, wanted).in_the_open();
        if (!stride) {
            Obstacles walls;
            unsigned resting_on = 0;
            stride = Walker(probe, stance, wanted)
                         .among(probe.touching(stance.soles), walls, resting_on);
            if (resting_on != 0) {
                found = judge_walls(walls, resting_on, direction, glide, threshold,
                                    probe.fences.size());
            }
            if (!stride || blocks_the_way(found.ahead)) {
                found.ahead = larger(found.ahead, Ahead::wall);
                return found;
            }
        }
        stance.soles = translated(stance.soles, stride->move + probe.up * stride->rise);
        if (stride->footing == Footing::grounded) {
            stance = {stance.soles, stride->ground.point, stride->ground.surface_normal};
            const Ahead climb = is_on_face(stride->ground) ? Ahead::slope : Ahead::step;
            found.ahead = stride->rise > rounding ? larger(found.ahead, climb) : found.ahead;
        }
    }
    return found;
}

inline StopPrediction predict_stop_in(const CachedWorld& world, const StopSettings& settings,
                                      const MotorSettings& motor, const Curve& glide,
                                      const StopQuery& query) {
    constexpr float sticky_distance = 0.02F;
    constexpr float sticky_threshold = 0.02F;
    const glm::vec3 up = normalize_or(query.body.up, glm::vec3(0.0F));
    if (is_zero(up) || !is_finite(query.input) || !is_finite(query.body.position)) {
        return {.faults = {.bad_input = true}};
    }
    bool saw_dynamic = false;
    const auto is_fixed = [&](const Collider& collider) {
        saw_dynamic |= collider.kind == BodyKind::dynamic;
        return collider.kind != BodyKind::dynamic && query.filter.accepts(collider);
    };
    Probe probe{motor,        world, query.filter,
                query.fences, up,    query.height > 0.0F ? query.height : motor.height};
    probe.filter.triggers = false;
    probe.filter.predicate = is_fixed;
    const glm::vec3 input = project_on_plane(project_on_plane(query.input, up), probe.locked_axis);
    if (std::sqrt(length_squared(input)) <= larger(settings.dead_zone, 1e-6F)) {
        return {};
    }
    const glm::vec3 direction = normalize_or(input, up);
    const float distance = settings.check_distance + (query.was_blocked ? sticky_distance : 0.0F);
    const Bounds reach =
        reach_of(probe, query.body.position, direction * (distance + probe.radius / 4.0F));
    world.focus(reach);
    const Stance stance = stance_for(probe, query);
    StopPrediction found{rise_on(stance.ground_normal, direction, up) > 0.01F ? Ahead::slope
                                                                              : Ahead::nothing};
    if (!is_wide_open(probe, stance, reach, direction, distance)) {
        found =
            look_ahead(probe, stance, direction, distance, glide,
                       settings.glide_threshold + (query.was_blocked ? sticky_threshold : 0.0F));
    }
    if (found.ahead == Ahead::nothing && saw_dynamic) {
        probe.filter.predicate = query.filter.predicate;
        const std::optional<Hit> hit =
            sweep_along(probe, probe.core(stance.soles), direction * distance);
        if (hit && hit->collider.kind == BodyKind::dynamic) {
            found = {Ahead::dynamic_body, *hit};
        }
    }
    found.faults.bad_hit = probe.bad_hit;
    return found;
}

}  // namespace detail

/// Looks the whole check distance along the input, however small that is. Works for any
/// controller: `motor` need only give its capsule, step limit and slope limit.
template <Sweeper World>
[[nodiscard]] StopPrediction predict_stop(const StopSettings& settings, const MotorSettings& motor,
                                          const Curve& wall_glide, const StopQuery& query,
                                          const World& world) {
    return detail::predict_stop_in(detail::as_cached(world), settings, motor, wall_glide, query);
}

}  // namespace surefoot
