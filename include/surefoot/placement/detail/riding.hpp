#pragma once
// Brings what is remembered into this frame's body space. The body rides the ground that carries
// it, and each foothold rides its own.

#include <surefoot/placement/detail/frame.hpp>

namespace surefoot::detail::placing {

inline Carrier carrier_of(const Frame& frame, const Hit& ground) {
    const std::optional<Transform> transform =
        ground.collider.kind != BodyKind::static_body
            ? validated_transform(frame.world, ground.collider.body)
            : std::nullopt;
    return transform ? Carrier{ground.collider.body, *transform} : Carrier{};
}

/// Moves a point and two directions of the world with a carrier. Returns false if that is gone.
inline bool ride(const Frame& frame, Carrier& carrier, glm::dvec3& point, glm::vec3& first,
                 glm::vec3& second) {
    if (carrier.id == BodyId::none) {
        return true;
    }
    const std::optional<Transform> now = validated_transform(frame.world, carrier.id);
    if (now) {
        const glm::quat turn = compose(now->rotation, inverse_of(carrier.transform.rotation));
        point = to_world(*now, to_local(carrier.transform, point));
        first = rotated(turn, first);
        second = rotated(turn, second);
    }
    carrier = now ? Carrier{carrier.id, *now} : Carrier{};
    return now.has_value();
}

/// Notes what the body stands on, by its controller's word or else by a foot's.
inline void note_carrier(const Frame& frame, std::span<const ActiveLeg> legs) {
    constexpr float haste = 4.0F;  // the path also runs over ground that a carrier leaves behind
    const std::optional<Hit>& ground = frame.input.feet.ground;
    Carrier carrier = ground ? carrier_of(frame, *ground) : Carrier{};
    for (const ActiveLeg& leg : legs) {
        carrier =
            !ground && leg.foot.hold.carrier.id != BodyId::none ? leg.foot.hold.carrier : carrier;
    }
    frame.path.age += carrier.id != frame.body.carrier.id ? probe_life
                      : carrier.id != BodyId::none        ? haste * frame.dt
                                                          : 0.0F;
    frame.body.carrier = carrier;
}

inline void follow_body(Frame& frame, std::span<ActiveLeg> legs) {
    constexpr float tipped = 1e-5F;
    const Body& now = frame.input.feet.body;
    PlacedBody& body = frame.body;
    GroundPath& path = frame.path;
    const glm::dvec3 last_position = std::exchange(body.position, now.position);
    const glm::mat3 last_axes = std::exchange(body.axes, axes_of(now.up, now.forward));
    frame.velocity = level(now.velocity * body.axes);
    frame.speed = length_of(frame.velocity);
    if (frame.is_fresh || body.is_paused) {
        return;
    }
    glm::dvec3 carried = last_position;
    glm::vec3 up = last_axes[1];
    glm::vec3 forward = last_axes[2];
    ride(frame, body.carrier, carried, up, forward);
    path.age += is_within(up - last_axes[1], tipped) ? 0.0F : probe_life / 4.0F;
    const glm::vec3 moved = frame.from_world(carried);
    const bool turns = forward != body.axes[2];
    const glm::vec3 turn =
        turns ? normalize_or(level(forward * body.axes), StrideWarp{}.turn) : StrideWarp{}.turn;
    frame.turned = turns ? degrees_between(turn, StrideWarp{}.turn) * radians_per_degree : 0.0F;
    const auto turn_all = [&](auto&... vectors) {
        if (turns) {
            ((vectors = yawed(vectors, turn)), ...);
        }
    };
    const auto move_all = [&](auto&... points) {
        turn_all(points...);
        ((points += moved), ...);
    };
    body.height += moved.y;
    body.view_height += moved.y;
    move_all(path.profile.origin);
    turn_all(path.profile.direction, path.riser_normal, path.direction, path.gradient, body.tilt);
    for (ActiveLeg& leg : legs) {
        PlacedFoot& foot = leg.foot;
        Foothold& hold = foot.hold;
        LegHistory& last = foot.last;
        const glm::vec3 was = hold.place;
        move_all(foot.place, foot.swing.from, foot.swing.home, hold.place, hold.probed,
                 hold.ground.origin);
        turn_all(foot.normal, hold.normal, hold.shift, hold.inwards, hold.ground.direction,
                 last.wanted, last.placed, last.animated, last.placed_velocity,
                 last.animated_velocity);
        foot.lowest_body += moved.y - glm::dot(path.gradient, moved);
        if (foot.is_known && hold.has_ground &&
            (body.carrier.id != BodyId::none || hold.carrier.id != BodyId::none)) {
            glm::dvec3 point = translated(last_position, last_axes * was);
            const bool is_there =
                ride(frame, hold.carrier, point, hold.hit.normal, hold.hit.surface_normal);
            const glm::vec3 own = frame.from_world(point) - hold.place;
            hold.place += own;
            hold.probed += own;
            hold.ground.origin += own;
            foot.place += foot.swings ? glm::vec3(0.0F) : own;
            hold.age += !is_there || path.age > probe_life ? probe_life : 0.0F;
        }
    }
}

}  // namespace surefoot::detail::placing
