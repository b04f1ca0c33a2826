#pragma once
// Where a foot stands: the nearest place on a ground profile at which its whole sole fits.

#include <surefoot/placement/detail/ground_profile.hpp>

namespace surefoot::detail::placing {

/// In world space.
struct Foothold {
    /// The middle of the flat sole.
    glm::dvec3 centre{0.0};
    glm::vec3 normal{0.0F};
    /// The ground under it. Unset over a drop, where the foot stays level with the last ground.
    Hit hit{};
    bool has_ground = false;
    /// The end of the sole that is over an edge, on a tread shorter than the foot: 1 for the toe,
    /// -1 for the heel, or 0.
    float overhang = 0.0F;
    /// Where the body that it is on was last seen.
    Transform carrier{};
};

/// A place for the middle of a sole on a profile, in metres.
struct Fit {
    float along = 0.0F;
    float height = 0.0F;
    float slope = 0.0F;
    /// 1 if its far end overhangs, -1 if its near end does, or 0.
    float overhang = 0.0F;
};

/// On the stretch from `first` to `last`, as near to `wanted` as the sole can be.
inline Fit fit_on_stretch(const GroundProfile& profile, std::size_t first, std::size_t last,
                          float wanted, float half_length) {
    // In metres: the room that is left at an edge if there is any, and at a riser in any case.
    constexpr float wanted_room = 0.03F;
    constexpr float least_room = 0.004F;
    constexpr float open_end = 100.0F;
    const auto& points = profile.points;
    const bool has_start = first > 0;
    const bool has_end = last + 1 < points.size();
    const float start = has_start ? points[first].along : wanted - open_end;
    const float end = has_end ? points[last].along : wanted + open_end;
    const float spare = (end - start) / 2.0F - half_length;
    Fit fit{(start + end) / 2.0F};
    if (spare >= wanted_room) {
        fit.along =
            clamped(wanted, start + half_length + wanted_room, end - half_length - wanted_room);
    } else if (spare < least_room) {
        const bool wall_before = has_start && points[first - 1].height > points[first].height;
        const bool wall_after = has_end && points[last + 1].height > points[last].height;
        fit.overhang = wall_before == wall_after ? 0.0F : (wall_before ? 1.0F : -1.0F);
        fit.along += fit.overhang * (least_room - spare);
    }
    const float reach = larger(half_length, least_room);
    const float behind = height_on(profile, first, last, fit.along - reach);
    const float ahead = height_on(profile, first, last, fit.along + reach);
    fit.height = larger((behind + ahead) / 2.0F, height_on(profile, first, last, fit.along));
    fit.slope = (ahead - behind) / (2.0F * reach);
    return fit;
}

/// Nothing if no ground is within `max_shift` metres of `wanted`.
inline std::optional<Fit> fit_sole(const GroundProfile& profile, float wanted, float half_length,
                                   float max_shift) {
    std::optional<Fit> best;
    for (std::size_t first = 0, last = 0; first < profile.points.size(); first = ++last) {
        while (last + 1 < profile.points.size() && !profile.points[last + 1].after_edge) {
            ++last;
        }
        if (profile.points[first].has_ground) {
            const Fit fit = fit_on_stretch(profile, first, last, wanted, half_length);
            if (std::abs(fit.along - wanted) <=
                (best ? std::abs(best->along - wanted) : max_shift)) {
                best = fit;
            }
        }
    }
    return best;
}

/// How far past a wanted place a profile must reach to show every fit, in metres.
inline float search_reach(float half_length, float max_shift) {
    constexpr float room = 0.04F;
    return half_length + max_shift + room;
}

/// `facing` is 1 if the toes point along the profile, and -1 if they point back.
inline Foothold foothold_on(const GroundProfile& profile, const Prober& prober, float wanted,
                            float half_length, float max_shift, float facing) {
    const auto point_at = [&](float along, float height) {
        return translated(profile.origin, profile.direction * along + prober.up * height);
    };
    const std::optional<Fit> fit = fit_sole(profile, wanted, half_length, max_shift);
    const std::optional<Hit> hit =
        fit ? prober.ground_near(point_at(fit->along, fit->height), half_length + smallest_edge)
            : std::nullopt;
    if (!hit) {
        float height = 0.0F;
        for (const ProfilePoint& point : profile.points) {
            height = point.along <= wanted ? point.height : height;
        }
        return {point_at(wanted, height), prober.up};
    }
    // Along the profile the sole bridges whatever is under it. Across, it takes the ground's slope.
    constexpr float least_upward = 0.1F;
    const glm::vec3 across = glm::cross(prober.up, profile.direction);
    const float side_slope = -glm::dot(hit->surface_normal, across) /
                             larger(glm::dot(hit->surface_normal, prober.up), least_upward);
    return {
        point_at(fit->along, fit->height),
        normalize_or(prober.up - profile.direction * fit->slope - across * side_slope, prober.up),
        *hit, true, fit->overhang * facing};
}

/// The foothold nearest to `point` along the foot's own `heading`. `reference` is as for Profiler.
inline Foothold foothold_near(const Prober& prober, const glm::dvec3& point,
                              const glm::vec3& heading, float half_length, float max_shift,
                              const glm::dvec3& reference) {
    const float reach = search_reach(half_length, max_shift);
    return foothold_on(Profiler(prober, point, heading, &reference).between(-reach, reach), prober,
                       0.0F, half_length, max_shift, 1.0F);
}

}  // namespace surefoot::detail::placing
