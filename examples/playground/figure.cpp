#include "figure.hpp"

#include "formats.hpp"

#include <surefoot/steps/apply.hpp>
#include <surefoot/steps/bake.hpp>

#include <algorithm>
#include <cctype>

namespace playground {
namespace {

using namespace surefoot;

constexpr std::size_t frames_in_stride = 48;

bool mentions(std::string name, std::string_view word) {
    for (char& letter : name) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return name.find(word) != std::string::npos;
}

std::size_t joint_of(const Foot& foot) {
    return static_cast<std::size_t>(foot.joint);
}

bool is_under(const Rig& rig, JointId joint, JointId ancestor) {
    while (joint != ancestor && joint != JointId::none) {
        joint = rig.joints[static_cast<std::size_t>(joint)].parent;
    }
    return joint == ancestor;
}

/// The top of the body: the joint that joins the feet, or the highest above it that is animated.
JointId body_root(const Rig& rig, const Clip& clip, const std::vector<Foot>& feet) {
    JointId root = JointId::none;
    for (JointId joint = feet.front().joint; joint != JointId::none;
         joint = rig.joints[static_cast<std::size_t>(joint)].parent) {
        const auto carries = [&](const Foot& foot) { return is_under(rig, foot.joint, joint); };
        const auto drives = [&](const auto& track) { return track.joint == joint; };
        if (std::all_of(feet.begin(), feet.end(), carries) &&
            (root == JointId::none ||
             std::any_of(clip.translations.begin(), clip.translations.end(), drives) ||
             std::any_of(clip.rotations.begin(), clip.rotations.end(), drives))) {
            root = joint;
        }
    }
    return root;
}

/// What is no part of the body, such as a camera or a light, is put at its root.
Joints joints_at(const Rig& rig, const Clip& clip, const std::vector<Foot>& feet, double time) {
    const JointId root = body_root(rig, clip, feet);
    ClipPose pose(rig);
    pose.sample(clip, time);
    Joints joints(rig.joints.size());
    for (std::size_t i = 0; i < joints.size(); ++i) {
        const auto joint = static_cast<JointId>(i);
        joints[i] = pose.joint_position(is_under(rig, joint, root) ? joint : root);
    }
    return joints;
}

/// A loop played twice, so that a stride can cross its seam.
ClipSteps twice(const ClipSteps& once) {
    ClipSteps both = once;
    both.duration *= 2.0;
    for (StepEvent event : once.events) {
        event.time += once.duration;
        both.events.push_back(event);
    }
    for (std::size_t foot = 0; foot < once.contacts.size(); ++foot) {
        for (const ContactSpan& span : once.contacts[foot]) {
            both.contacts[foot].push_back({span.start + once.duration, span.end + once.duration});
        }
    }
    return both;
}

/// The stride in the middle of a clip. Its length is left for `ground_travel`.
std::optional<Stride> cut_stride(const Rig& rig, const Clip& clip, const std::vector<Foot>& feet,
                                 const ClipSteps& baked) {
    const ClipSteps steps = baked.loop ? twice(baked) : baked;
    std::vector<double> plants;
    for (std::size_t foot = 0; foot < feet.size() && plants.size() < 2; ++foot) {
        plants.clear();
        for (const StepEvent& event : steps.events) {
            if (event.kind != StepKind::lift && event.foot == foot) {
                plants.push_back(event.time);
            }
        }
    }
    if (plants.size() < 2) {
        return std::nullopt;
    }
    const double start = plants[plants.size() / 2 - 1];
    Stride stride{.frames = {}, .steps = slice(steps, start, plants[plants.size() / 2])};
    stride.steps.loop = true;
    const auto pose_at = [&](double share) {
        const double time = start + share * stride.steps.duration;
        if (!baked.loop || time <= clip.duration) {
            return joints_at(rig, clip, feet, time);
        }
        Joints joints = joints_at(rig, clip, feet, time - clip.duration);
        const Joints from = joints_at(rig, clip, feet, 0.0);
        const Joints to = joints_at(rig, clip, feet, clip.duration);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            joints[i] += to[i] - from[i];  // the travel of one loop
        }
        return joints;
    };
    // What the end lacks of the start is spread over the stride. That also takes out the travel.
    const Joints first = pose_at(0.0);
    const Joints last = pose_at(1.0);
    for (std::size_t frame = 0; frame <= frames_in_stride; ++frame) {
        const float share = static_cast<float>(frame) / frames_in_stride;
        Joints& joints = stride.frames.emplace_back(pose_at(share));
        for (std::size_t i = 0; i < joints.size(); ++i) {
            joints[i] += (first[i] - last[i]) * share;
        }
    }
    return stride;
}

/// How far the body goes in a stride: as fast as planted feet pass backwards under it.
glm::vec3 ground_travel(const Stride& stride, const std::vector<Foot>& feet) {
    std::vector<glm::vec3> moves;
    for (std::size_t foot = 0; foot < feet.size(); ++foot) {
        const std::size_t joint = joint_of(feet[foot]);
        for (std::size_t frame = 0; frame < frames_in_stride; ++frame) {
            const double time =
                (static_cast<double>(frame) + 0.5) / frames_in_stride * stride.steps.duration;
            if (contact_weight(stride.steps, foot, time) == 1.0F) {
                moves.push_back((stride.frames[frame][joint] - stride.frames[frame + 1][joint]) *
                                glm::vec3(1, 0, 1));
            }
        }
    }
    std::sort(moves.begin(), moves.end(), [](const glm::vec3& a, const glm::vec3& b) {
        return glm::length(a) < glm::length(b);
    });
    return moves.empty() ? glm::vec3(0.0F) : moves[moves.size() / 2] * float{frames_in_stride};
}

/// On the ground, between the feet.
glm::vec3 origin_of(const Stride& stride, const std::vector<Foot>& feet, bool has_skin) {
    constexpr float joint_above_sole = 0.025F;
    glm::vec3 sum(0.0F);
    float lowest = 1e30F;
    for (const Joints& joints : stride.frames) {
        for (const Foot& foot : feet) {
            sum += joints[joint_of(foot)];
            lowest = std::min(lowest, joints[joint_of(foot)].y);
        }
    }
    const glm::vec3 mean = sum / static_cast<float>(feet.size() * stride.frames.size());
    // Models stand on 0, and may have no joint near their soles. Captures stand anywhere.
    return {mean.x, has_skin ? 0.0F : lowest - joint_above_sole, mean.z};
}

/// Brings a figure that is much larger or smaller than a person to about that size.
float scale_for(const Stride& stride, const glm::vec3& origin) {
    float size = 1e-6F;
    for (const glm::vec3& joint : stride.frames.front()) {
        const glm::vec3 offset = joint - origin;
        size = std::max({size, offset.y, 1.5F * std::hypot(offset.x, offset.z)});
    }
    return size > 0.9F && size < 2.0F ? 1.0F : 1.5F / size;
}

/// Brings a stride over the origin, facing +Z. Returns the same change for other poses.
auto stand_at_origin(Stride& stride, const std::vector<Foot>& feet, bool has_skin, float scale) {
    constexpr float guessed_length = 1.2F;  // for legs whose only joint is at the hip
    const glm::vec3 origin = origin_of(stride, feet, has_skin);
    const glm::vec3 travel = ground_travel(stride, feet) * scale;
    const bool travels = glm::length(travel) > 0.2F;
    const glm::quat turn =
        rotation_about({0, 1, 0}, travels ? -glm::degrees(std::atan2(travel.x, travel.z)) : 0.0F);
    stride.length = travels ? glm::length(travel) : guessed_length;
    const auto place = [=](Joints& joints) {
        for (glm::vec3& joint : joints) {
            joint = turn * (joint - origin) * scale;
        }
    };
    std::for_each(stride.frames.begin(), stride.frames.end(), place);
    return place;
}

/// The bones, without those that tie the body or an IK target to a root on the floor.
std::vector<Limb> skeleton_of(const Rig& rig, const Stride& walk) {
    std::vector<Limb> limbs;
    for (std::size_t joint = 0; joint < rig.joints.size(); ++joint) {
        if (rig.joints[joint].parent == JointId::none) {
            continue;
        }
        const auto parent = static_cast<std::size_t>(rig.joints[joint].parent);
        const Joints& first = walk.frames.front();
        const float length = glm::distance(first[parent], first[joint]);
        bool stretches = false;
        bool on_floor = first[parent].y < 0.05F;
        for (const Joints& joints : walk.frames) {
            stretches |= std::abs(glm::distance(joints[parent], joints[joint]) - length) > 0.08F;
            on_floor &= glm::distance(joints[parent], first[parent]) < 1e-3F;
        }
        const float radius = std::clamp(0.12F * length, 0.008F, 0.04F);
        limbs.push_back(stretches || on_floor ? Limb{joint, joint, 0.02F, 0.02F, 0xf2ede4}
                                              : Limb{parent, joint, radius, radius / 2, 0xf0642d});
    }
    return limbs;
}

/// Finds the head, the feet's sides and the sizes that the foot settings need.
void measure(Figure& figure) {
    const Joints& first = figure.walk.frames.front();
    for (std::size_t joint = 0; joint < first.size(); ++joint) {
        figure.head = first[joint].y > first[figure.head].y ? joint : figure.head;
    }
    figure.height = std::max(first[figure.head].y, 0.1F);
    for (const Joints& joints : (figure.run ? *figure.run : figure.walk).frames) {
        for (const Foot& foot : figure.feet) {
            figure.swing_height = std::max(figure.swing_height, joints[joint_of(foot)].y);
        }
    }
    for (const StepEvent& event : figure.walk.steps.events) {
        if (event.kind != StepKind::lift) {
            Foot& foot = figure.feet[event.foot];
            const double share = event.time / figure.walk.steps.duration;
            const auto frame = static_cast<std::size_t>(share * frames_in_stride);
            const glm::vec3& joint = figure.walk.frames[frame][joint_of(foot)];
            figure.plant_height = std::max(figure.plant_height, joint.y);
            foot.group = share > 0.25 && share < 0.75 ? 1 : 0;
            foot.mirrored = joint.x < 0.0F;
        }
    }
}

}  // namespace

Result<Figure> figure_of(const Rig& rig, const std::vector<Clip>& clips) {
    const Result<Steps> steps = bake_steps(rig, clips, {.landings = false});
    if (!steps) {
        return steps.problems();
    }
    if (steps->feet.empty() || steps->feet.size() > most_feet) {
        return Problem{.cause = "it must have from 1 to " + std::to_string(most_feet) + " feet"};
    }
    Figure figure;
    for (const StepFoot& foot : steps->feet) {
        figure.feet.push_back({.joint = find_joint(rig, foot.joint)});
    }
    const auto stride_named = [&](std::string_view word) {
        std::optional<Stride> best;  // the plainest name: "Walk" before "Walk_Backwards"
        for (const Clip& clip : clips) {
            const ClipSteps* baked = find_clip(*steps, clip.name);
            if (baked != nullptr && mentions(clip.name, word) &&
                (!best || clip.name.size() < best->steps.name.size())) {
                std::optional<Stride> stride = cut_stride(rig, clip, figure.feet, *baked);
                best = stride ? std::move(stride) : std::move(best);
            }
        }
        return best;
    };
    figure.run = stride_named("run");
    figure.sneak = stride_named("sneak");
    std::optional<Stride> walk = stride_named("walk");
    walk = walk ? walk : (figure.run ? figure.run : stride_named(""));
    if (!walk) {
        return Problem{.cause = "no clip has a whole stride, from a foot's plant to its next"};
    }
    figure.walk = std::move(*walk);
    const bool has_skin = !rig.meshes.empty();
    const float scale = scale_for(figure.walk, origin_of(figure.walk, figure.feet, has_skin));
    const auto place = stand_at_origin(figure.walk, figure.feet, has_skin, scale);
    for (std::optional<Stride>* other : {&figure.run, &figure.sneak}) {
        if (*other) {
            stand_at_origin(**other, figure.feet, has_skin, scale);
        }
    }
    figure.standing = figure.walk.frames[frames_in_stride / 4];
    const auto is_idle = [](const Clip& clip) { return mentions(clip.name, "idle"); };
    if (const auto idle = std::find_if(clips.begin(), clips.end(), is_idle); idle != clips.end()) {
        figure.standing = joints_at(rig, *idle, figure.feet, 0.0);
        place(figure.standing);
    }
    figure.limbs = skeleton_of(rig, figure.walk);
    measure(figure);
    return figure;
}

Result<Figure> read_figure(const std::filesystem::path& path) {
    const Result<ClipFile> file = bake::read_clips(path, bake::format_of(path), {});
    Result<Figure> figure = file ? figure_of(file->rig, file->clips) : file.problems();
    if (figure) {
        figure->name = path.filename().string();
        return figure;
    }
    Problems problems = figure.problems();
    for (Problem& problem : problems) {
        problem.file = path.string();
    }
    return problems;
}

}  // namespace playground
