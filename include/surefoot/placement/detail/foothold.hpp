#pragma once
// Where a foot can stand: near where it is wanted, on one tread, and off any drop.

#include <surefoot/placement/detail/riding.hpp>
#include <surefoot/placement/detail/scanning.hpp>

namespace surefoot::detail::placing {

/// How far a landing may be moved, in metres.
inline float most_shift(const Frame& frame) {
    constexpr float in_legs = 0.17F;
    return smaller(frame.settings.max_foot_shift, in_legs * frame.leg_length);
}

/// Half a sole's extent along the foothold's profile. The sole is taken for an ellipse.
inline float half_sole_along(const ActiveLeg& leg, const glm::vec3& heading) {
    constexpr float width = 0.38F;  // of its length
    const float cosine = glm::dot(heading, leg.foot.hold.ground.direction);
    return leg.animated.half_sole * std::sqrt(lerp(width * width, 1.0F, cosine * cosine));
}

/// The least shift from `spot` along the profile that puts a sole on one stretch of ground. A sole
/// keeps clear of a riser, and may hang over a nosing. A swing that is `committed`, from 0 to 1,
/// prefers the stretch that it is making for, since it could no longer reach another.
inline float shift_to_fit(const Frame& frame, const ActiveLeg& leg, const glm::vec3& spot,
                          float half_sole, float committed = 0.0F) {
    constexpr float against_crossing = 10.0F;  // times the way that it would go too far inwards
    constexpr float clearance = 0.05F;         // m from a riser, so that the foot can leave again
    constexpr float least_support = 0.04F;  // m of a sole on its tread, and 60% of its length more
    constexpr float enough_support = 0.17F;
    const Profile& ground = leg.foot.hold.ground;
    if (!ground.has_edges) {
        return 0.0F;
    }
    const float at = ground.along(spot);
    const float inset = smaller(least_support + 1.2F * half_sole, enough_support) - half_sole;
    const float inwards = -leg.side * ground.direction.x;
    float best = 0.0F;
    float least_cost = no_limit;
    float low = -no_limit;
    bool is_walled = false;
    for (const Segment* own = ground.segments.begin(); own != ground.segments.end(); ++own) {
        const Segment next =
            own + 1 != ground.segments.end() ? own[1] : Segment{.start = no_limit, .is_edge = true};
        if (!next.is_edge) {
            continue;
        }
        const float high = next.start - (next.riser > 0.0F ? half_sole + clearance : inset);
        // On a tread that is too short, the riser has the last word.
        const float shift =
            (is_walled ? larger(smaller(at, high), low) : smaller(larger(at, low), high)) - at;
        const float swerve = std::abs(at + shift - ground.along(leg.foot.hold.place));
        const float cost = std::abs(shift) + committed * swerve / 2.0F +
                           against_crossing * larger(shift * inwards - frame.room_inwards, 0.0F);
        if (own->is_ground && cost < least_cost) {
            best = shift;
            least_cost = cost;
        }
        is_walled = own->is_ground && next.riser < 0.0F;
        low = next.start + (is_walled ? half_sole + clearance : inset);
    }
    return clamped(best, -most_shift(frame), most_shift(frame));
}

/// A sole may hang over a nosing, but its print is drawn back onto the tread.
inline glm::vec3 print_of(const Foothold& hold) {
    constexpr float half_width = 0.04F;  // m
    constexpr float longest = 0.135F;    // m, so that it fits a usual tread
    const float half = smaller(hold.half_sole + half_width, longest);
    const float at = hold.ground.along(hold.place);
    float shift = 0.0F;
    for (const Segment& next : hold.ground.segments) {
        if (next.is_edge && std::abs(next.start - at) < half) {
            const float over = hold.ground.side_view(hold.place).y - next.height + next.riser / 2;
            const bool is_on_next = next.is_ground && over * next.riser >= 0.0F;
            shift = next.start - at + (is_on_next ? half : -half);
        }
    }
    const glm::vec3 print = level(hold.place) + hold.ground.direction * shift;
    return print + upward(hold.ground.height_under(print));
}

/// Puts a foothold at `place` on its profile. A sole lies along a slope and across a crease, but
/// level on a stair.
inline void stand_at(const Frame& frame, const ActiveLeg& leg, const glm::vec3& place,
                     const glm::vec3& heading) {
    constexpr float shortest = 0.02F;  // m
    Foothold& hold = leg.foot.hold;
    const Profile& ground = hold.ground;
    const float at = ground.along(place);
    const float half = hold.half_sole = larger(half_sole_along(leg, heading), shortest);
    const Segment* last = ground.segment_at(at + half);
    const Segment* first = ground.segment_at(at - half);
    float rise = last->height_at(at + half) - first->height_at(at - half);
    for (; last != first; --last) {
        rise -= last->riser;
    }
    const glm::vec3 normal = yawed({-ground.camber, 1.0F, -rise / (2.0F * half)}, ground.direction);
    hold.normal =
        limited_to_cone(normal / length_of(normal), upward(), frame.settings.max_ankle_degrees);
    const glm::vec3 to_toe = project_on_plane(heading * leg.animated.half_sole, hold.normal);
    hold.place = level(place);
    hold.place.y = ground.rise_to_rest(hold.place - to_toe, hold.place + to_toe);
}

/// Ground for a foot is within a step of the body's path. So a foot neither climbs a bench that the
/// body cannot, nor reaches down beside a ramp. It sets `spot` to the path's height.
inline std::optional<Hit> ground_for_foot(const Frame& frame, glm::vec3& spot) {
    spot.y = frame.smoothed_ground(spot);
    const float step = larger(frame.step_height(), 2.0F * smallest_riser);
    // The soles may be above the path, and a foot goes no more than a step below them.
    const float depth = smaller(step, step + smallest_riser + larger(frame.path.height, spot.y));
    return ground_near(frame, spot + upward((step - depth) / 2.0F),
                       larger(step + depth, smallest_riser) / 2.0F);
}

inline void take_hit(const Frame& frame, Foothold& hold, const std::optional<Hit>& hit) {
    hold.has_ground = hit.has_value();
    hold.hit = hit.value_or(Hit{});
    hold.carrier = hit ? carrier_of(frame, *hit) : Carrier{};
}

/// Finds the ground from the foot to `margin` metres past a sole at `spot`, whose ray has found
/// `hit`. The body's own profile serves for stairs and planes that the hit agrees with.
inline void scan_foothold(const Frame& frame, const ActiveLeg& leg, const glm::vec3& spot,
                          const std::optional<Hit>& hit, float margin) {
    constexpr float alike = 0.01F;  // m
    Foothold& hold = leg.foot.hold;
    const GroundPath& path = frame.path;
    const Profile& shared = path.profile;
    const glm::vec3 way = level(spot - leg.foot.place);
    const float reach = leg.animated.half_sole + margin;
    const glm::vec3 direction = path.is_on_stairs       ? shared.direction
                                : is_within(way, reach) ? leg.shape.heading
                                                        : glm::normalize(way);
    const float behind = reach + larger(glm::dot(way, direction), 0.0F);
    const float ahead = reach + larger(-glm::dot(way, direction), 0.0F);
    const auto on_path = [&](float distance) {
        const glm::vec3 point = level(spot) + direction * distance;
        return point + upward(shared.height_under(point));
    };
    const bool agrees =
        hit && std::abs(frame.from_world(hit->point).y - on_path(0.0F).y) < alike &&
        std::abs(slopes_of(frame, *hit, shared.direction).y - shared.camber) * reach < alike;
    if (agrees &&
        (path.is_on_stairs ? shared.along(spot) + reach < shared.end
                           : shared.segments.size() == 1 && shared.segments[0].is_ground &&
                                 is_clear(frame, on_path(-behind), on_path(ahead)))) {
        hold.ground = shared;
    } else {
        begin_profile(frame, hold.ground, spot, hit, direction, behind);
        extend(frame, hold.ground, ahead);
    }
    take_hit(frame, hold, hit);
    hold.probed = spot;
    hold.age = 0.0F;
}

/// Takes the surface from where the print is, if the foothold's ray met another tread.
inline void probe_print(const Frame& frame, Foothold& hold) {
    const Profile& ground = hold.ground;
    if (const glm::vec3 print = print_of(hold);
        ground.has_edges &&
        ground.segment_at(ground.along(print)) != ground.segment_at(ground.along(hold.probed))) {
        take_hit(frame, hold, ground_near(frame, print, 2.0F * smallest_riser));
    }
}

/// Finds the ground under a foot that is down.
SUREFOOT_NO_INLINE inline void probe_under(const Frame& frame, const ActiveLeg& leg) {
    constexpr float margin = 0.08F;  // m
    glm::vec3 spot = leg.foot.place;
    const std::optional<Hit> hit = ground_for_foot(frame, spot);
    scan_foothold(frame, leg, spot, hit, margin);
    stand_at(frame, leg, spot, leg.shape.heading);
}

/// Finds the ground for a foot that is to land at `spot`. Where that is missing, or most of a step
/// from the body's path, it tries nearer to the line that the body walks on.
SUREFOOT_NO_INLINE inline void probe_landing(const Frame& frame, const ActiveLeg& leg,
                                             glm::vec3 spot) {
    constexpr float awkward = 0.7F;  // steps
    constexpr float margin = 0.1F;   // m
    const auto miss = [&](const std::optional<Hit>& hit, const glm::vec3& at) {
        return hit ? std::abs(frame.from_world(hit->point).y - at.y) : no_limit;
    };
    std::optional<Hit> hit = ground_for_foot(frame, spot);
    leg.foot.hold.inwards = glm::vec3(0.0F);
    if (miss(hit, spot) > awkward * frame.step_height()) {
        const glm::vec3 shift =
            clamp_length(-project_on_plane(level(spot), frame.path.direction), most_shift(frame));
        glm::vec3 other = spot + shift;
        const std::optional<Hit> found = ground_for_foot(frame, other);
        if (miss(found, other) < miss(hit, spot) / 2.0F) {
            hit = found;
            spot = other;
            leg.foot.hold.inwards = shift;
        }
    }
    scan_foothold(frame, leg, spot, hit, most_shift(frame) + margin);
}

}  // namespace surefoot::detail::placing
