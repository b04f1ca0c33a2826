#pragma once
// The body's height and tilt. It follows the smoothed ground, plus what keeps the planted legs at
// their animated length, within a budget.

#include <surefoot/placement/detail/stance.hpp>

namespace surefoot::detail::placing {

/// Pitches and rolls a body of three or more legs about the middle of its hips. It lies along its
/// path, and leans with footholds that are off that path, as beside a kerb. On stairs it does so
/// only at rest, since it would nod with each step.
inline Correction tilt_body(const Frame& frame, std::span<ActiveLeg> legs, float hip_height) {
    constexpr float tilt_rate = 20.0F;  // 1/s
    constexpr float damping = 0.05F;    // legs: it keeps the lean steady across a narrow body
    constexpr float on_stairs = 0.7F;
    if (legs.size() < 3) {
        return {};
    }
    glm::vec3 middle(0.0F);
    for (const ActiveLeg& leg : legs) {
        middle += level(leg.animated.anchor) / static_cast<float>(legs.size());
    }
    glm::vec3 rises(0.0F);
    glm::vec3 squares(0.0F);
    for (const ActiveLeg& leg : legs) {
        const glm::vec3& place = leg.foot.place;
        const glm::vec3 arm = level(leg.animated.anchor) - middle;
        if (leg.foot.is_known) {
            const float ground =
                leg.foot.swings ? leg.foot.hold.ground.height_under(place) : place.y;
            rises += arm * (ground - frame.smoothed_ground(place));
        }
        squares += arm * arm + damping * damping * frame.leg_length * frame.leg_length;
    }
    PlacedBody& body = frame.body;
    const float lean = lerp(1.0F, on_stairs * (1.0F - frame.stride.amount), frame.path.stepped);
    body.tilt =
        settled(body.tilt, frame.path.gradient + rises / squares * lean, frame.eased(tilt_rate));
    const glm::quat tilt =
        rotation_between(upward(), limited_to_cone(normalize_or(upward() - body.tilt, upward()),
                                                   upward(), frame.settings.max_tilt_degrees));
    const glm::vec3 centre = frame.centre + upward(hip_height);
    const glm::vec3 offset = centre - rotated(tilt, centre);
    for (ActiveLeg& leg : legs) {
        leg.hip = offset + rotated(tilt, leg.hip);
    }
    return {offset, tilt};
}

/// The metres over the smoothed ground at which the legs would have the body, within its budget. On
/// the level, a stride of about the animated length leaves it nearly where it is.
inline float pelvis_goal(const Frame& frame, std::span<const ActiveLeg> legs) {
    // The budget is in legs: for the animated stride, for a warped one, and on rough ground.
    constexpr float least_drop = 0.008F;
    constexpr float least_rise = 0.004F;
    constexpr float level_drop = 0.037F;
    constexpr float rough_drop = 0.11F;
    constexpr float level_rise = 0.045F;
    constexpr float rough_rise = 0.14F;
    constexpr float of_a_step = 0.7F;
    constexpr float in_flight = 0.7F;  // of the rise
    // A tread is up to half a riser over the smoothed stairs. A leg takes up this much of that.
    constexpr float walking_bend = 0.07F;
    constexpr float standing_bend = 0.025F;
    // One leg is shortened by no more than this, so that another can reach.
    constexpr float walking_fold = 0.26F;
    constexpr float standing_fold = 0.4F;
    // From this climb in m/s, legs cannot keep up, and the pelvis reaches less for the ground.
    constexpr float hurried = 0.9F;
    constexpr float hurried_share = 0.25F;
    const float riser = frame.path.stepped * frame.path.window * length_of(frame.path.gradient);
    const float resting = 1.0F - frame.stride.amount;
    float wanted = no_limit;
    float best = 0.0F;
    float planted = 0.0F;
    float needed = -no_limit;
    float lowest = 0.0F;
    float highest = 0.0F;
    for (const ActiveLeg& leg : legs) {
        const float ground = leg.foot.hold.place.y - frame.path.height;
        wanted = smaller(wanted, leg.reach.highest);
        if (leg.reach.best < no_limit) {
            needed = larger(needed, leg.reach.best - lerp(walking_fold, standing_fold, resting) *
                                                         frame.leg_length);
            best += leg.reach.best;
            planted += 1.0F;
        }
        needed = larger(needed, leg.foot.lowest_body);
        lowest = smaller(lowest, ground);
        highest = larger(highest, ground);
    }
    const float rough = larger(
        frame.rough, smoothstep(smallest_riser, 0.1F * frame.leg_length, larger(-lowest, highest)));
    if (legs.empty() || (!frame.settings.lock_feet && rough == 0.0F)) {
        return 0.0F;
    }
    const float warped = larger(smoothstep(0.04F, 0.12F, std::abs(1 - frame.warp.scale)), resting);
    const float hurry =
        smoothstep(hurried, hurried + 1.0F, std::abs(frame.path.slope) * frame.speed);
    const float rise =
        lerp(lerp(least_rise, level_rise, warped), rough_rise, rough) * frame.leg_length +
        larger(riser / 2.0F - lerp(walking_bend, standing_bend, resting) * frame.leg_length, 0.0F);
    // A body that stands across a step may go further, since its ground is in doubt.
    const float drop = smaller(
        lerp(lerp(least_drop, level_drop, warped), rough_drop * lerp(1.0F, hurried_share, hurry),
             rough) *
                frame.leg_length +
            smaller(-lowest, frame.step_height()) * of_a_step * resting * (1.0F - frame.rough),
        frame.settings.max_pelvis_drop);
    // The pelvis takes the mean of the planted legs' best heights, as long as each can reach. With
    // none planted, it stays short of its highest, or it would float.
    wanted =
        smaller(wanted, planted > 0.0F ? best / planted : frame.path.height + in_flight * rise);
    return clamped(larger(wanted, needed) - frame.path.height, -drop, rise);
}

/// Moves the body towards its goal as a damped spring would, with no more than a set acceleration.
inline void follow_with_pelvis(const Frame& frame, std::span<const ActiveLeg> legs) {
    constexpr float standing_rate = 22.0F;       // radians a second
    constexpr float level_acceleration = 40.0F;  // legs a second squared
    constexpr float rough_acceleration = 55.0F;
    constexpr float shortest_leg = 0.28F;  // m: a shorter one would be left behind by its capsule
    constexpr float most_lag = 0.15F;      // legs, and half a step
    constexpr float view_rate = 20.0F;     // 1/s
    PlacedBody& body = frame.body;
    const GroundPath& path = frame.path;
    const float dt = frame.dt;
    // Hips that are off the body's axis also climb as it turns.
    const glm::vec3 circling =
        glm::vec3(frame.centre.z, 0.0F, -frame.centre.x) * (frame.turned / dt);
    const float ground_climb = glm::dot(path.gradient, frame.velocity + circling);
    const float goal = pelvis_goal(frame, legs);
    if (frame.is_fresh) {
        body.climb = ground_climb;
        body.height = path.height + goal - body.climb * dt;
    }
    const float rate = lerp(standing_rate, pelvis_rate, frame.stride.amount);
    const float ahead = path.height + goal - body.height - body.climb * dt;
    const float pull = (rate * rate * ahead + 2.0F * rate * (ground_climb - body.climb)) /
                       (1.0F + rate * dt * (2.0F + rate * dt));
    body.climb += frame.paced(pull * dt, lerp(level_acceleration, rough_acceleration, frame.rough) *
                                             larger(frame.leg_length, shortest_leg));
    body.climb = std::abs(body.climb) < 1e-6F ? 0.0F : body.climb;
    // The capsule may take two steps in one tick, and the pose must not be left that far behind.
    const float lag = most_lag * frame.leg_length + frame.step_height() / 2.0F;
    const float step = larger(frame.step_height(), lag);
    float highest = step;  // for any hip, over the ground's own slope
    for (const ActiveLeg& leg : legs) {
        const float ground = larger(glm::dot(path.gradient, leg.hip - frame.centre), 0.0F);
        highest = smaller(highest, larger(step + ground + leg.animated.hip.y - leg.hip.y, 0.0F));
    }
    body.view_height =
        clamped(settled(body.view_height + ground_climb * dt, path.height, frame.eased(view_rate)),
                -frame.step_height(), frame.step_height());
    body.height = clamped(body.height + body.climb * dt, larger(body.view_height - lag, -step),
                          smaller(body.view_height + lag, highest));
}

}  // namespace surefoot::detail::placing
