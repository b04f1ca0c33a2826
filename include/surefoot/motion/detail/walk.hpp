#pragma once
// One stride over the ground, shared by the motor and the stop prediction.
//
// The capsule is carried across with its feet drawn up by the step limit, and then let down. So
// slopes and stairs cost no horizontal speed, and open ground takes two sweeps. Whatever it then
// cannot stand on becomes an upright wall, and the stride is tried again.

#include <surefoot/motion/detail/slide.hpp>
#include <surefoot/motion/detail/support.hpp>

namespace surefoot::detail {

/// Where a stride begins.
struct Stance {
    glm::dvec3 soles{0.0};
    glm::dvec3 ground_point{0.0};
    glm::vec3 ground_normal{0.0F};
};

struct Stride {
    /// Horizontal.
    glm::vec3 move{0.0F};
    float rise = 0.0F;
    /// With `steep` or `airborne`, the stride went off an edge.
    Footing footing = Footing::airborne;
    Hit ground{};
};

/// The longest stride that cannot hop a gap or land beyond a step's edge.
inline float longest_stride(const Probe& probe) {
    return probe.radius / 2.0F;
}

/// How much a horizontal move rises on a plane.
inline float rise_on(const glm::vec3& normal, const glm::vec3& move, const glm::vec3& up) {
    return -glm::dot(normal, move) / glm::dot(normal, up);
}

class Walker {
public:
    Walker(Probe& probe, const Stance& stance, const glm::vec3& wanted)
        : probe_(probe),
          stance_(stance),
          wanted_(wanted),
          length_(std::sqrt(length_squared(wanted))),
          slope_rise_(smaller(length_, probe.radius) * probe.slope_tangent),
          perch_(clamped(probe.height_of(stance.ground_point, stance.soles), 0.0F, probe.radius)),
          lift_(perch_ + larger(probe.settings.max_step_height, slope_rise_) + probe.skin) {}

    /// The whole stride, if nothing is anywhere near the capsule's sides or head.
    std::optional<Stride> in_the_open() {
        for (const Fence& fence : probe_.fences) {
            if (glm::dot(glm::dvec3(fence.normal), translated(stance_.soles, wanted_)) <
                fence.offset) {
                return std::nullopt;
            }
        }
        if (length_ < 1e-7F ||
            probe_.sweep({probe_.whole(translated(stance_.soles, probe_.up * lift_)),
                          wanted_ / length_, length_})) {
            return std::nullopt;
        }
        Stride stride{.move = wanted_};
        const std::optional<Descent> descent = let_down(wanted_);
        return !descent || stand_on(*descent, stride) == Verdict::stands ? std::optional(stride)
                                                                         : std::nullopt;
    }

    /// The stride closest to the wanted one. Nothing if not even standing still works out.
    /// `resting_on` gets a bit for each of the `walls` that turned it aside.
    std::optional<Stride> among(const Touching& touching, Obstacles& walls, unsigned& resting_on) {
        walls.add_fences(probe_, stance_.soles);
        for (const Hit& touch : touching) {
            const std::optional<Hit> support = support_of(probe_, touch, room_above(touch));
            if (!support || !is_within_step(*support)) {
                walls.add(wall_through(touch.normal, touch.distance), touch);
            }
        }
        for (attempt_ = 0; attempt_ <= most_attempts; ++attempt_) {
            Solution solution = solve(wanted_, walls.planes, longest_stride(probe_));
            if (is_pinched(solution, walls)) {
                if (std::optional<Stride> through = squeeze(walls, resting_on)) {
                    return through;
                }
                if (std::optional<Stride> onto = mount_crease(walls, solution.resting_on)) {
                    resting_on = 0;
                    return onto;
                }
                solution = solve(wanted_, without_pushes(walls.planes), 0.0F);
            }
            if (attempt_ == most_attempts) {
                solution = {glm::vec3(0.0F), (1U << walls.planes.size()) - 1U};
            }
            resting_on = solution.resting_on;
            Stride stride{.move = solution.move};
            if (can_cross(stride.move, walls) && can_end(stride, walls)) {
                return stride;
            }
        }
        return std::nullopt;
    }

private:
    enum class Verdict : std::uint8_t { stands, too_high, too_steep };

    /// Held up between two things that face each other and may have a gap between them.
    [[nodiscard]] bool is_pinched(const Solution& solution, const Obstacles& walls) const {
        const unsigned both = solution.resting_on;
        if (std::popcount(both) != 2 || length_ < 1e-6F || probe_.skin < probe_.settings.skin ||
            glm::dot(solution.move, wanted_) >= 0.75F * length_ * length_) {
            return false;
        }
        const auto a = static_cast<std::size_t>(std::countr_zero(both));
        const auto b = static_cast<std::size_t>(std::countr_zero(both & (both - 1)));
        return glm::dot(walls.planes[a].normal, walls.planes[b].normal) < -0.3F;
    }

    /// A fast capsule slips through a gap that only its core fits. A slow one must too, or the gap
    /// would be a trap, so it tries again with most of its skin off. Nothing if it is no gap.
    std::optional<Stride> squeeze(Obstacles& walls, unsigned& resting_on) {
        Probe thin = probe_;
        thin.radius -= 0.9F * probe_.skin;
        thin.skin -= 0.9F * probe_.skin;
        const Touching touching = thin.touching(stance_.soles);
        const glm::vec3 far_on = wanted_ * (longest_stride(thin) / length_);
        Obstacles met;
        unsigned met_resting_on = 0;
        std::optional<Stride> stride =
            Walker(thin, stance_, far_on).among(touching, met, met_resting_on);
        if (stride && std::popcount(met_resting_on) < 2) {
            walls = {};
            stride = Walker(thin, stance_, wanted_).among(touching, walls, resting_on);
        } else {
            stride.reset();
        }
        probe_.bad_hit |= thin.bad_hit;
        return stride;
    }

    /// The crease between two steep faces is ground, so its end is a step. That shows only further
    /// on, along one of the two walls. Without this, walking off such an end could not be undone.
    std::optional<Stride> mount_crease(const Obstacles& walls, unsigned both) {
        for (; both != 0; both &= both - 1) {
            const Plane& wall = walls.planes[static_cast<std::size_t>(std::countr_zero(both))];
            const glm::vec3 move = project_on_plane(wanted_, wall.normal);
            const glm::vec3 far_on = normalize_or(move, glm::vec3(0.0F)) * probe_.radius;
            if (is_zero(far_on) || sweep_along(probe_, probe_.core(stance_.soles, lift_), far_on)) {
                continue;
            }
            const std::optional<Descent> top = let_down(far_on);
            const std::optional<Descent> now =
                top && top->rise <= step_limit() ? let_down(move) : std::nullopt;
            if (!now || now->hit.began_in_overlap || now->rise <= 0.0F || now->rise > top->rise) {
                continue;
            }
            if (std::optional<Hit> crease = wedged_support(
                    probe_,
                    probe_.touching(translated(stance_.soles, far_on + probe_.up * top->rise)))) {
                Stride stride{move, now->rise, Footing::grounded, now->hit};
                stride.ground.surface_normal = crease->surface_normal;
                Obstacles ignored;
                return has_headroom(stride, now->hit, ignored) ? std::optional(stride)
                                                               : std::nullopt;
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] float step_limit() const { return probe_.settings.max_step_height + 0.002F; }

    /// From a touch up to the highest top that would still be a step.
    [[nodiscard]] float room_above(const Hit& touch) const {
        return smaller(perch_ + step_limit() - probe_.height_of(touch.point, stance_.soles),
                       step_limit());
    }

    /// A step's height is that of its edge, above the soles or above the slope walked on. A face
    /// whose plane runs down to that slope is a ramp and no step at all.
    [[nodiscard]] bool is_within_step(const Hit& support) const {
        const glm::vec3 apart = offset_to(support.point, stance_.ground_point);
        const auto above = [&](const glm::vec3& normal) {
            return glm::dot(apart, normal) / glm::dot(normal, probe_.up);
        };
        return probe_.height_of(support.point, stance_.soles) <= step_limit() ||
               above(stance_.ground_normal) <= step_limit() ||
               (glm::dot(support.normal, support.surface_normal) > 0.98F &&
                above(support.surface_normal) <= step_limit());
    }

    /// The upright wall along which the ground meets a face that is `gap` away.
    [[nodiscard]] std::optional<Plane> wall_through(const glm::vec3& normal, float gap) const {
        const glm::vec3& ground = stance_.ground_normal;
        const glm::vec3& up = probe_.up;
        return probe_.plane(
            project_on_plane(normal - ground * (glm::dot(normal, up) / glm::dot(ground, up)), up),
            -gap);
    }

    /// The wall at which the capsule, with its feet down, would touch what `hit` found.
    [[nodiscard]] std::optional<Plane> wall_at(const Hit& hit, const glm::vec3& move) const {
        const glm::vec3& up = probe_.up;
        const float radius = probe_.radius;
        const glm::vec3 point = offset_to(hit.point, stance_.soles);
        std::optional<Plane> wall;
        if (is_on_face(hit)) {
            const float centre =
                glm::dot(hit.normal, up) >= 0.0F ? radius : radius + probe_.spine();
            wall = wall_through(hit.normal, glm::dot(hit.normal, up * centre - point) - radius);
        } else {
            const float level = glm::dot(point, up) - rise_on(stance_.ground_normal, move, up);
            const float beyond = level - clamped(level, radius, radius + probe_.spine());
            const glm::vec3 normal =
                normalize_or(project_on_plane(hit.normal, up), normalize_or(-move, up));
            const float girth = std::sqrt(larger(radius * radius - beyond * beyond, 0.0F));
            wall = probe_.plane(project_on_plane(normal, up), glm::dot(normal, point) + girth);
        }
        // It may push, for a move that ends beside something round, but never much.
        if (wall) {
            wall->offset = smaller(wall->offset, length_ / 2.0F);
        }
        return wall;
    }

    static bool crosses(const glm::vec3& move, const std::optional<Plane>& wall) {
        return wall && glm::dot(wall->normal, move) < wall->offset - rounding;
    }

    /// Adds a wall that rules `move` out, whatever the shape of what was hit.
    void rule_out(const glm::vec3& move, std::optional<Plane> wall, const Hit& hit,
                  Obstacles& walls) const {
        if (!crosses(move, wall)) {
            const glm::vec3 back = normalize_or(-move, glm::vec3(0.0F));
            wall = probe_.plane(wall && glm::dot(wall->normal, back) > 0.01F ? wall->normal : back,
                                0.0F);
        }
        // A wall is only an estimate for what is round or slanted. Each further one takes more
        // away.
        if (wall && attempt_ > 0) {
            wall->offset =
                larger(wall->offset, glm::dot(wall->normal, move) +
                                         length_ * 0.01F * static_cast<float>(attempt_ * attempt_));
        }
        walls.add(wall, hit);
    }

    bool can_cross(const glm::vec3& move, Obstacles& walls) {
        const std::optional<Hit> hit = sweep_along(probe_, probe_.core(stance_.soles, lift_), move);
        if (!hit) {
            return true;
        }
        // A short capsule with its feet drawn up is taller than it was. Under a roof it stoops.
        const float least_lift = larger(probe_.spine(), slope_rise_ + probe_.skin);
        if (lift_ > least_lift && (hit->began_in_overlap ||
                                   probe_.height_of(hit->point, stance_.soles) > probe_.height)) {
            lift_ = least_lift;
            return false;
        }
        if (hit->began_in_overlap) {
            lift_ = smaller(lift_, probe_.spine());
            return false;
        }
        const std::optional<Plane> wall = wall_at(*hit, move);
        if (!cuts_short(*hit, move) && (!crosses(move, wall) || probe_.is_walkable(hit->normal))) {
            return true;
        }
        rule_out(move, wall, *hit, walls);
        return false;
    }

    std::optional<Descent> let_down(const glm::vec3& move) {
        return descend(probe_, translated(stance_.soles, move), lift_,
                       larger(deepest_drop(), probe_.radius));
    }

    [[nodiscard]] float deepest_drop() const {
        const float snap = probe_.snap_distance;
        return (snap > 0.0F ? larger(snap, slope_rise_) : 0.0F) + probe_.skin / 2.0F;
    }

    /// Ground that is too far down leaves the stride airborne, which is a stride all the same.
    Verdict stand_on(const Descent& descent, Stride& stride) {
        const std::optional<Hit> support = support_of(probe_, descent.hit, room_above(descent.hit));
        const float level =
            probe_.height_of(support ? support->point : descent.hit.point, stance_.soles);
        if (larger(descent.rise, level - perch_) < -deepest_drop()) {
            return Verdict::stands;
        }
        if (!support) {
            return Verdict::too_steep;
        }
        if (!is_within_step(*support)) {
            return Verdict::too_high;
        }
        const std::optional<float> rise =
            standing_rise(probe_, translated(stance_.soles, stride.move), *support, descent.rise);
        if (!rise) {
            return Verdict::too_steep;
        }
        stride = {stride.move, *rise, Footing::grounded, *support};
        return Verdict::stands;
    }

    /// False when the steep face is in the way, and not below.
    bool meet_steep_face(const Descent& descent, Stride& stride) {
        const glm::dvec3 end = translated(stance_.soles, stride.move + probe_.up * descent.rise);
        const float along_ground = rise_on(stance_.ground_normal, stride.move, probe_.up);
        const bool in_the_way = descent.rise > along_ground + rounding &&
                                glm::dot(descent.hit.normal, stride.move) < 0.0F;
        if (descent.rise <= slope_rise_ + probe_.skin / 2.0F) {
            const std::optional<Hit> wedge = wedged_support(probe_, probe_.touching(end));
            if (wedge && !(in_the_way && probe_.is_walkable(wedge->normal))) {
                stride = {stride.move, descent.rise, Footing::grounded, *wedge};
                return true;
            }
        }
        if (in_the_way || descent.rise > larger(along_ground, 0.0F) + probe_.skin) {
            return false;
        }
        if (descent.rise > -probe_.skin) {
            stride = {stride.move, descent.rise, Footing::steep, descent.hit};
        }
        return true;
    }

    bool can_end(Stride& stride, Obstacles& walls) {
        const std::optional<Descent> descent = let_down(stride.move);
        if (!descent) {
            return true;
        }
        if (descent->hit.began_in_overlap) {
            rule_out(stride.move, std::nullopt, descent->hit, walls);
            return false;
        }
        const Verdict verdict = stand_on(*descent, stride);
        if (verdict == Verdict::too_high ||
            (verdict == Verdict::too_steep && !meet_steep_face(*descent, stride))) {
            rule_out(stride.move, wall_at(descent->hit, stride.move), descent->hit, walls);
            return false;
        }
        return has_headroom(stride, descent->hit, walls);
    }

    bool has_headroom(const Stride& stride, const Hit& underfoot, Obstacles& walls) {
        const float checked = larger(lift_ - probe_.spine(), 0.0F);  // by the sweep across
        if (stride.rise <= checked + 1e-5F) {
            return true;
        }
        Capsule head =
            probe_.core(translated(stance_.soles, stride.move), probe_.spine() + checked);
        const std::optional<Hit> roof =
            probe_.sweep_core(head, probe_.up, stride.rise - checked + probe_.skin / 2.0F);
        if (!roof) {
            return true;
        }
        // The way back down is the way out: off the step's edge, or to where roof and slope part.
        const bool on_slope = is_on_face(underfoot) && !roof->began_in_overlap;
        const std::optional<Plane> wall = wall_at(on_slope ? *roof : underfoot, stride.move);
        rule_out(stride.move,
                 wall ? wall : probe_.plane(project_on_plane(underfoot.normal, probe_.up), 0.0F),
                 on_slope ? *roof : underfoot, walls);
        return false;
    }

    Probe& probe_;
    Stance stance_;
    glm::vec3 wanted_;
    float length_;
    /// The most that the stride can rise on a walkable slope.
    float slope_rise_;
    /// How far the ground's point is above the soles, as on a stair's edge.
    float perch_;
    float lift_;
    int attempt_ = 0;
};

}  // namespace surefoot::detail
