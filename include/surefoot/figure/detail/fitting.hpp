#pragma once
// Gives a figure its size and its legs, and stands its cycles over the origin.

#include <surefoot/animation/detail/anatomy/foot_names.hpp>
#include <surefoot/animation/detail/series.hpp>
#include <surefoot/figure/detail/cutting.hpp>
#include <surefoot/placement/find_legs.hpp>

namespace surefoot::detail::figures {

/// How the feet move while they are planted.
struct Treading {
    /// Level, in m/s: the opposite of the body's.
    glm::vec3 velocity{0.0F};
    /// Their mean place, at the median height of their lowest points.
    glm::vec3 centre{0.0F};
};

inline Treading treading_of(const Figure& figure, const FigureCycle& cycle) {
    const int count = samples_in(cycle.clip.duration);
    const double step = cycle.clip.duration / count;
    ClipPose pose(figure.rig);
    const auto ends_of = [&](std::size_t foot) {
        if (foot < figure.legs.size() && !figure.legs[foot].bones.empty()) {
            const Sole sole = sole_of(figure.legs[foot], pose);
            return std::array{sole.heel, sole.toe};
        }
        const glm::vec3 joint = pose.joint_position(figure.feet[foot].joint);
        return std::array{joint, joint};
    };
    std::vector<std::array<glm::vec3, 2>> before(figure.feet.size());
    std::vector<float> heights;
    Treading sum;
    for (int i = 0; i <= count; ++i) {
        pose.sample(cycle.clip, i * step);
        for (std::size_t foot = 0; foot < before.size(); ++foot) {
            const std::array<glm::vec3, 2> ends = ends_of(foot);
            const std::size_t low = ends[1].y < ends[0].y ? 1 : 0;
            if (i > 0 && contact_weight(cycle.steps, foot, (i - 0.5) * step) == 1.0F) {
                sum.velocity += (ends[low] - before[foot][low]) / static_cast<float>(step);
                sum.centre += (ends[0] + ends[1]) / 2.0F;
                heights.push_back(ends[low].y);
            }
            before[foot] = ends;
        }
    }
    if (heights.empty()) {
        return {};
    }
    const glm::vec3 share = glm::vec3(1, 0, 1) / static_cast<float>(heights.size());
    return {sum.velocity * share,
            sum.centre * share + glm::vec3(0, anatomy::quantile(std::move(heights), 0.5F), 0)};
}

/// Towards +Z. A clip that is nearly square to the axes is taken to be exactly so.
inline glm::quat turn_ahead(const glm::vec3& travel) {
    constexpr float nearly_square = 15.0F;  // degrees
    const float degrees = glm::degrees(std::atan2(travel.x, travel.z));
    const float square = 90.0F * std::round(degrees / 90.0F);
    return rotation_about({0, 1, 0},
                          -(std::abs(degrees - square) < nearly_square ? square : degrees));
}

/// Of the skin at rest, or of the skeleton in a cycle.
inline float height_of(const Figure& figure) {
    constexpr float head_and_soles = 1.05F;  // beyond the joints
    ClipPose pose(figure.rig);
    const JointMatrices rest = matrices_of(pose);
    std::vector<glm::vec3> points;
    for (const SkinnedMesh& mesh : figure.rig.meshes) {
        for (const SkinVertex& vertex : mesh.vertices) {
            points.push_back(skinned(mesh, vertex, rest));
        }
    }
    const bool has_skin = !points.empty();
    const Clip& clip = figure.cycles.front().clip;
    pose.sample(clip, 0.0);
    JointId top = figure.pelvis;
    for (const Track<glm::quat>& track : clip.rotations) {
        top = track.joint < top && is_under(figure.rig, top, track.joint) ? track.joint : top;
    }
    for (std::size_t i = 0; !has_skin && i < figure.rig.joints.size(); ++i) {
        if (is_under(figure.rig, static_cast<JointId>(i), top)) {
            points.push_back(pose.joint_position(static_cast<JointId>(i)));
        }
    }
    const auto [low, high] =
        std::minmax_element(points.begin(), points.end(),
                            [](const glm::vec3& a, const glm::vec3& b) { return a.y < b.y; });
    return (high->y - low->y) * (has_skin ? 1.0F : head_and_soles);
}

/// None if they have different roots.
inline JointId common_ancestor(const Rig& rig, const std::vector<JointId>& joints) {
    std::size_t joint = index_of(joints.front());
    for (const JointId other : joints) {
        joint = anatomy::common_ancestor(rig, joint, index_of(other));
    }
    return joint < rig.joints.size() ? joint_at(joint) : JointId::none;
}

inline void scale_to(Figure& figure, std::optional<float> height) {
    constexpr float smallest_person = 0.9F;  // m
    constexpr float tallest_person = 2.2F;
    constexpr float usual_height = 1.7F;
    const float own = height_of(figure);
    figure.height =
        height.value_or(own > smallest_person && own < tallest_person ? own : usual_height);
    const float scale = own > 0.0F ? figure.height / own : 1.0F;
    figure.rig.to_model.scale *= scale;
    figure.rig.to_model.translation *= scale;
    for (FigureCycle& cycle : figure.cycles) {
        for (StepEvent& event : cycle.steps.events) {
            event.speed *= scale;
        }
    }
}

/// Brings each gait over the origin, and measures it. Idles and moves shift as the first gait does.
inline void stand_at_origin(Figure& figure, std::size_t gaits, bool turns) {
    // A model stands on 0 already, and its joints may be well above its soles.
    const bool keeps_height = !figure.rig.meshes.empty() && figure.legs.empty();
    for (std::size_t i = 0; i < gaits; ++i) {
        const Treading treading = treading_of(figure, figure.cycles[i]);
        const glm::vec3 shift = -treading.centre * glm::vec3(1, keeps_height ? 0 : 1, 1);
        const glm::quat turn = turns ? turn_ahead(-treading.velocity) : Transform{}.rotation;
        figure.cycles[i].speed = -(turn * treading.velocity).z;
        move_clip(figure.rig, figure.cycles[i].clip, shift, turn);
        for (std::size_t pose = gaits; i == 0 && pose < figure.cycles.size(); ++pose) {
            // A walk whose travel was taken out may stand anywhere, so an idle goes by its own
            // feet.
            const glm::vec3 own = treading_of(figure, figure.cycles[pose]).centre;
            move_clip(figure.rig, figure.cycles[pose].clip, {-own.x, shift.y, -own.z}, turn);
        }
        for (std::optional<Clip>& move : figure.moves) {
            if (i == 0 && move) {
                move_clip(figure.rig, *move, shift, turn);
            }
        }
    }
}

inline float plant_height_of(const Figure& figure) {
    const FigureCycle& walk = figure.cycles.front();
    ClipPose pose(figure.rig);
    float highest = 0.0F;
    for (const StepEvent& event : walk.steps.events) {
        if (event.kind != StepKind::lift) {
            pose.sample(walk.clip, event.time);
            highest = larger(highest, pose.joint_position(figure.feet[event.foot].joint).y);
        }
    }
    return highest;
}

inline Problems add_legs(Figure& figure, std::size_t gaits) {
    std::vector<Clip> clips;
    for (std::size_t i = 0; i < gaits; ++i) {
        clips.push_back(figure.cycles[i].clip);
    }
    const Result<std::vector<Leg>> legs = find_legs(figure.rig, figure.feet, clips);
    Problems problems = legs.problems();
    for (Problem& problem : problems) {
        problem.severity = Severity::warning;
    }
    figure.legs = legs ? *legs : std::vector<Leg>();
    // Where the foot hangs from the root, the baker may name the shin, whose joint is the knee.
    for (std::size_t i = 0; i < figure.legs.size(); ++i) {
        const JointId foot = figure.legs[i].foot;
        if (foot != JointId::none && !is_under(figure.rig, figure.feet[i].joint, foot)) {
            figure.feet[i].joint = foot;
        }
    }
    std::vector<JointId> hips;
    for (const Leg& leg : figure.legs) {
        hips.insert(hips.end(), leg.bones.begin(), leg.bones.end());
    }
    const JointId pelvis = hips.empty() ? figure.pelvis : common_ancestor(figure.rig, hips);
    figure.pelvis =
        pelvis != JointId::none ? pelvis : (hips.empty() ? figure.feet[0].joint : hips[0]);
    return problems;
}

}  // namespace surefoot::detail::figures
