#pragma once
// For an ability that takes the character to a target in a given time, as a mantle does. The motor
// makes each move, so the capsule never enters anything.

#include <surefoot/abilities/ability.hpp>

#include <algorithm>

namespace surefoot {

/// Straight lines from where the character stands. Keep it in the ability's State. Once it is
/// followed it is in the carrier's frame, so it works on a moving body that the ability holds.
struct Path {
    /// A corner, or the end.
    struct Waypoint {
        /// From the start, along the world's axes, in metres.
        glm::vec3 offset{0.0F};
        /// When it is reached, in seconds from the start. Later for each.
        float time = 0.0F;
    };

    /// In order. The last is the target.
    FixedVector<Waypoint, 3> waypoints{};
    /// Seconds since the start.
    float elapsed = 0.0F;
    /// The time of the point that the last move headed for. It waits one tick at each corner.
    float reached = 0.0F;
    /// Where the last move was to end, from the start.
    glm::vec3 expected{0.0F};
    /// Where the character was before the last move, from the start.
    glm::vec3 position{0.0F};
    /// The sum of the root motion so far.
    glm::vec3 root_travel{0.0F};
    /// The seconds that the last move took.
    float last_dt = 0.0F;

    /// False for one whose times are out of order.
    [[nodiscard]] bool is_valid() const {
        float time = 0.0F;
        return elapsed >= 0.0F && reached >= 0.0F && last_dt >= 0.0F &&
               std::all_of(waypoints.begin(), waypoints.end(), [&](const Waypoint& to) {
                   return std::exchange(time, to.time) <= to.time;
               });
    }

    /// How long it takes, in seconds.
    [[nodiscard]] float duration() const {
        return waypoints.empty() ? 0.0F : waypoints.back().time;
    }

    /// How much of it is done, from 0 to 1.
    [[nodiscard]] float progress() const {
        return reached < duration() ? reached / duration() : 1.0F;
    }

    /// The waypoint that is being headed for, from 0.
    [[nodiscard]] int leg() const {
        int index = 0;
        for (std::size_t i = 0; i + 1 < waypoints.size(); ++i) {
            index += reached > waypoints[i].time ? 1 : 0;
        }
        return index;
    }

    /// Where it leads at `time`, from the start.
    [[nodiscard]] glm::vec3 offset_at(float time) const {
        Waypoint from;
        for (const Waypoint& to : waypoints) {
            if (time < to.time) {
                return from.offset +
                       (to.offset - from.offset) * ((time - from.time) / (to.time - from.time));
            }
            from = to;
        }
        return from.offset;
    }
};

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, Path::Waypoint& state) {
    field({"offset", "m", between(-1e4, 1e4)}, state.offset);
    field({"time", "s", between(0, 1e4)}, state.time);
}

/// Lists its fields, for a saved game.
inline void describe(FieldVisitor& field, Path& state) {
    field({"waypoints"}, state.waypoints);
    field({"elapsed", "s", between(0, 1e4)}, state.elapsed);
    field({"reached", "s", between(0, 1e4)}, state.reached);
    field({"expected", "m", between(-1e4, 1e4)}, state.expected);
    field({"position", "m", between(-1e4, 1e4)}, state.position);
    field({"root_travel", "m", between(-1e4, 1e4)}, state.root_travel);
    field({"last_dt", "s", between(0, 1e4)}, state.last_dt);
}

/// How far along a path the character is.
enum class PathStatus : std::uint8_t {
    /// This tick's displacement has been set.
    following,
    /// The last tick ended at the target.
    arrived,
    /// Something has kept the character back by more than half its radius, or it has teleported.
    blocked,
};

namespace detail {

/// Takes a new path into the carrier's frame, and after that adds each move to its position.
inline void note_progress(Path& path, const AbilityView& context) {
    path.position += context.last_velocity() * path.last_dt;
    for (Path::Waypoint& waypoint : path.waypoints) {
        waypoint.offset =
            path.last_dt == 0.0F ? context.to_carrier(waypoint.offset) : waypoint.offset;
    }
}

}  // namespace detail

/// Call it in `update`. While it is following, it sets `context.input.displacement`.
inline PathStatus follow_path(Path& path, AbilityContext& context) {
    detail::note_progress(path, context);
    const float max_lag = context.motor_settings.radius / 2.0F;
    if (path.last_dt > 0.0F &&
        (context.teleported || !detail::is_within(path.expected - path.position, max_lag))) {
        return PathStatus::blocked;
    }
    if (path.reached >= path.duration()) {
        return PathStatus::arrived;
    }
    constexpr float time_slack = 1e-5F;  // s, for ticks that add up to exactly a waypoint's time
    path.elapsed += context.dt;
    path.last_dt = context.dt;
    for (const Path::Waypoint& next : path.waypoints) {
        if (next.time > path.reached) {  // a long tick must not cut the corner
            path.reached = path.elapsed < next.time - time_slack ? path.elapsed : next.time;
            break;
        }
    }
    path.expected = path.offset_at(path.reached);
    context.input.displacement = context.to_world(path.expected - path.position);
    return PathStatus::following;
}

/// Call it in `apply_position`, after `follow_path`. The character then moves by the animator's
/// root motion, bent so that it ends at the target. With the clip's whole travel in `clip_travel`,
/// in world space, the difference is spread evenly. Without it, the motion fades into the path.
inline void bend_root_motion(Path& path, AbilityContext& context,
                             const std::optional<glm::vec3>& clip_travel = std::nullopt) {
    if (!context.input.root_motion || !context.input.displacement) {
        return;
    }
    path.root_travel += context.to_carrier(context.input.root_motion->displacement);
    const float progress = path.progress();
    const glm::vec3 error = clip_travel && progress < 1.0F
                                ? path.offset_at(path.duration()) - context.to_carrier(*clip_travel)
                                : path.offset_at(path.reached) - path.root_travel;
    path.expected = path.root_travel + error * progress;
    context.displacement.intended = context.to_world(path.expected - path.position);
}

/// True when a capsule of `height` metres could follow the path as the world now stands.
inline bool is_path_clear(const Path& path, const AbilityContext& context, float height) {
    const MotorSettings& motor = context.motor_settings;
    const Filter filter = context.wall_filter();
    glm::vec3 from(0.0F);
    for (const Path::Waypoint& to : path.waypoints) {
        Capsule core = standing_capsule(detail::translated(context.motor.position, from),
                                        context.motor.up, motor.radius, height);
        core.radius -= 1.5F * motor.skin;  // the character may be up to a skin deep in a wall
        const float length = glm::distance(from, to.offset);
        if (length > motor.skin &&
            context.world.sweep({core, (to.offset - from) / length, length}, filter)) {
            return false;
        }
        from = to.offset;
    }
    return true;
}

}  // namespace surefoot
