#pragma once
// The step itself, which every mode ends in: find the ground under a foot, and report it.

#include <surefoot/feet/detail/any_pose.hpp>
#include <surefoot/feet/feet_types.hpp>
#include <surefoot/physics/any_world.hpp>

namespace surefoot::detail {

/// Two landings this close together, in seconds, are one.
inline constexpr float same_landing = 0.2F;

/// A foot that is about to step.
struct Footfall {
    int index = -1;
    JointId joint = JointId::none;
    bool mirrored = false;
    /// In model space.
    glm::vec3 position{0.0F};
    /// Downwards, in m/s.
    float speed = 0.0F;
    /// How long before the end of this update it happened, in seconds.
    float ago = 0.0F;
};

/// One update's worth of everything that the step detectors share.
struct Stepper {
    const FeetSettings& settings;
    GaitState& gait;
    std::span<FootState> feet;
    const FeetInput& input;
    AnyPose pose;
    AnyWorld world;
    FootEvents& events;
    /// The character's own time in this update. 0 for a step that is called for.
    float dt = 0.0F;
    Faults faults{};

    [[nodiscard]] std::size_t foot_count() const {
        return smaller(settings.feet.size(), feet.size());
    }

    [[nodiscard]] bool body_is_sound() const {
        const Body& body = input.body;
        return is_finite(body.position) && is_unit(body.up) && is_finite(body.forward) &&
               is_finite(body.velocity) && is_finite(input.step_height);
    }

    /// Whether the modes that need "moving" may step.
    [[nodiscard]] bool is_walking() const { return input.body.grounded && input.body.moving; }

    [[nodiscard]] float height_in_model(const glm::vec3& position) const {
        const glm::vec3& up = settings.model.up;
        const float squared = length_squared(up);
        return squared == 1.0F ? glm::dot(position, up)
                               : glm::dot(position, up) / std::sqrt(squared);
    }

    /// Of a listed foot. One that has only a name is looked up in the pose.
    JointId joint_of(std::size_t index) {
        const Foot& foot = settings.feet[index];
        if (foot.joint != JointId::none || foot.joint_name.empty()) {
            return foot.joint;
        }
        JointId unkept = JointId::none;
        JointId& found = index < feet.size() ? feet[index].named_joint : unkept;
        found = pose.find_joint != nullptr ? pose.find_joint(pose.pose, foot.joint_name, found)
                                           : unknown_joint;
        return found;
    }

    /// In model space. A foot without a joint is at the character's origin.
    std::optional<glm::vec3> position_of(JointId joint) {
        if (joint == JointId::none) {
            return glm::vec3(0.0F);
        }
        if (joint != unknown_joint) {
            if (const glm::vec3 position = pose.joint_position(pose.pose, joint);
                length_squared(position) < 1e8F) {
                return position;
            }
        }
        faults.bad_pose = true;
        return std::nullopt;
    }

    /// Where the joint is now. Its speed is known only for a listed foot.
    std::optional<Footfall> footfall_of(int index, JointId joint, bool mirrored) {
        const std::optional<glm::vec3> position = position_of(joint);
        if (!position) {
            return std::nullopt;
        }
        Footfall fall{index, joint, mirrored, *position};
        const auto at = static_cast<std::size_t>(index);
        if (input.pose_is_stale) {
            // It may have frozen in mid-swing, so all that it still tells is the foot's side.
            const glm::vec3 side = normalize_or(
                glm::cross(settings.model.up, settings.model.forward), glm::vec3(0.0F));
            fall.position = side * glm::dot(*position, side);
        } else if (at < feet.size() && feet[at].is_known) {
            fall.speed = dt > 0.0F ? descent_to(*position, feet[at]) : feet[at].descent;
        }
        return fall;
    }

    std::optional<Footfall> footfall_of(std::size_t index) {
        return footfall_of(static_cast<int>(index), joint_of(index), settings.feet[index].mirrored);
    }

    /// Since the last update, in m/s.
    [[nodiscard]] float descent_to(const glm::vec3& position, const FootState& foot) const {
        return larger(height_in_model(foot.position - position), 0.0F) / dt;
    }

    [[nodiscard]] Filter filter() const {
        return {.layers = input.layers, .ignored = input.ignored};
    }

    StepOutcome refuse(int foot, StepOutcome why) {
        events.refused.push_back({foot, why});
        return why;
    }

    /// Feet that step `together` with the last one share its ordinal.
    StepOutcome step(const Footfall& fall, bool together = false) {
        if (dt > 0.0F && gait.since_landing < same_landing) {
            return refuse(fall.index, StepOutcome::too_soon);
        }
        // A pose that resumes may be just about to plant the foot that has stepped by distance.
        if (gait.stride.follows_distance &&
            gait.stride.travelled < settings.stale_step_length / 2.0F && gait.since_step < 0.5F) {
            return refuse(fall.index, StepOutcome::too_soon);
        }
        const std::optional<Footstep> found = footstep_of(fall);
        if (!found) {
            return refuse(fall.index, StepOutcome::no_ground);
        }
        gait.steps += together ? 0U : 1U;
        gait.last_joint = fall.joint;
        gait.since_step = fall.ago;
        gait.stride.travelled = 0.0F;
        gait.stride.follows_distance = false;
        report(*found, settings.impact, EventKind::footstep, gait.steps - 1);
        return StepOutcome::stepped;
    }

    /// The motor and the feet may both notice one landing. Only the first is reported.
    bool land(const Footfall& fall) {
        const float strength = strength_of(settings.landing, fall.speed);
        std::optional<Footstep> found = gait.since_landing >= same_landing && strength > 0.0F
                                            ? footstep_of(fall)
                                            : std::nullopt;
        if (found) {
            gait.since_landing = 0.0F;
            found->impact.strength = strength;
            report(*found, settings.landing.type ? settings.landing.type : settings.impact,
                   EventKind::landing, gait.landings_reported++);
        }
        return found.has_value();
    }

    /// Of a point in the world. Nothing if the ground is not within `reach` below it.
    std::optional<float> height_over_ground(const glm::dvec3& point, float reach) {
        const glm::vec3& up = input.body.up;
        const std::optional<Hit> hit =
            cast({translated(point, up * ray_start), -up, ray_start + reach});
        return hit ? std::optional(hit->distance - ray_start) : std::nullopt;
    }

private:
    static constexpr float ray_start = 0.2F;    // m above the foot
    static constexpr float ray_length = 0.21F;  // m, before the foot offset

    void report(Footstep step, ImpactId type, EventKind kind, std::uint32_t ordinal) {
        step.impact.type = type;
        step.impact.id = {input.key, kind, static_cast<std::uint8_t>(step.foot), ordinal};
        const std::uint32_t dropped = events.footsteps.dropped();
        events.footsteps.push_back(step);
        faults.overflow |= events.footsteps.dropped() != dropped;
    }

    std::optional<Hit> cast(const Ray& ray) {
        return validated_ray_hit(world, ray, filter(), faults.bad_hit);
    }

    [[nodiscard]] glm::vec3 print_direction(const Footfall& fall, const glm::quat& to_world) const {
        const Body& body = input.body;
        if (settings.prints_follow_feet && pose.joint_rotation != nullptr &&
            fall.joint != JointId::none) {
            const glm::vec3 toes =
                rotated(pose.joint_rotation(pose.pose, fall.joint), settings.toe_axis);
            return normalize_or(project_on_plane(rotated(to_world, toes), body.up),
                                normalize_on_plane(body.forward, body.up));
        }
        return normalize_on_plane(body.forward, body.up);
    }

    std::optional<Footstep> footstep_of(const Footfall& fall) {
        const Body& body = input.body;
        const glm::quat rotation = transform_of(body, settings.model).rotation;
        const glm::vec3 offset =
            rotated(rotation, fall.position) - project_on_plane(body.velocity, body.up) * fall.ago;
        const glm::dvec3 foot = translated(body.position, offset);
        const float travel = smaller(std::abs(glm::dot(body.velocity, body.up)) * dt, 10.0F);
        Footstep step{.foot = fall.index,
                      .impact = {.source = foot,
                                 .direction = print_direction(fall, rotation),
                                 .mirrored = fall.mirrored,
                                 .speed = fall.speed,
                                 .time = gait.time - static_cast<double>(fall.ago)},
                      .ray = {translated(foot, body.up * ray_start), -body.up,
                              ray_length + settings.foot_offset + travel}};
        if (input.defer_rays) {
            return step;
        }
        // A walk cycle made for flat ground puts a foot inside the stairs ahead, or over thin air.
        const bool reaches = settings.reach_for_ground && body.grounded &&
                             glm::dot(offset, body.up) <= settings.foot_offset;
        std::optional<Hit> hit = reaches ? ground_from_above(step.ray, offset) : std::nullopt;
        hit = hit ? hit : cast(step.ray);
        if (!hit && reaches) {
            // A long stride down a slope or stairs spans more than one step's height.
            const float fall_away =
                std::sqrt(length_squared(project_on_plane(offset, body.up))) / 2.0F;
            hit = cast({step.ray.origin, step.ray.direction,
                        step.ray.length + input.step_height + fall_away});
        }
        if (!hit && reaches) {
            hit = ground_of_character();
            step.impact.leaves_mark = false;
        }
        if (!hit) {
            return std::nullopt;
        }
        step.impact.hit = *hit;
        return step;
    }

    /// Casts `ray` from a step's height further up. Ground above the ray's own start counts if that
    /// start is inside it, and not just beneath it.
    std::optional<Hit> ground_from_above(const Ray& ray, const glm::vec3& offset) {
        const glm::vec3& up = input.body.up;
        const glm::vec3 outward = project_on_plane(offset, up);
        const float reach = std::sqrt(length_squared(outward));
        if (reach < 1e-3F || input.step_height <= 0.0F) {
            return std::nullopt;
        }
        std::optional<Hit> hit = cast(
            {translated(ray.origin, up * input.step_height), -up, input.step_height + ray.length});
        if (hit && hit->distance >= input.step_height) {
            hit->distance -= input.step_height;
            return hit;
        }
        return hit && cast({translated(ray.origin, -outward), outward / reach, reach})
                   ? hit
                   : std::nullopt;
    }

    std::optional<Hit> ground_of_character() {
        if (input.ground && input.layers.contains(input.ground->collider.layer)) {
            return input.ground;
        }
        const Body& body = input.body;
        const std::optional<Hit> below =
            cast({translated(body.position, body.up * ray_start), -body.up,
                  ray_length + settings.foot_offset + input.step_height});
        return below ? below : input.ground;
    }
};

/// Lets all feet of the current group try a step, and makes the next group current.
inline void step_group(Stepper& stepper, float ago) {
    const FeetSettings& settings = stepper.settings;
    GaitState& gait = stepper.gait;
    const int count = group_count(settings);
    const int group = gait.next_group % count;
    gait.next_group = static_cast<std::uint8_t>((group + 1) % count);
    if (settings.feet.empty()) {
        stepper.step({.mirrored = gait.steps % 2 == 1, .ago = ago});
    }
    bool stepped = false;
    for (std::size_t i = 0; i < settings.feet.size(); ++i) {
        if (settings.feet[i].group != group) {
            continue;
        }
        if (std::optional<Footfall> fall = stepper.footfall_of(i)) {
            stepped |= stepper.step(*fall, stepped) == StepOutcome::stepped;
            gait.last_joint = fall->joint;  // it has had its turn, ground or no ground
        }
    }
}

}  // namespace surefoot::detail
