#pragma once
// A character's gait and placed feet, around the caller's animator.

#include <surefoot/c/detail/figure.hpp>
#include <surefoot/c/detail/stages.hpp>

namespace surefoot::detail::c_api {

/// The animator's joints as a pose policy.
struct AnimatedPose {
    const Animation& animation;

    [[nodiscard]] const glm::mat4& joint_matrix(JointId joint) const {
        return animation.model[smaller(index_of(joint), animation.model.size() - 1)];
    }
    /// A joint that is not there is too far away to be used, which the feet report.
    [[nodiscard]] glm::vec3 joint_position(JointId joint) const {
        return index_of(joint) < animation.model.size() ? glm::vec3(joint_matrix(joint)[3])
                                                        : glm::vec3(1e9F);
    }
    [[nodiscard]] glm::quat joint_rotation(JointId joint) const {
        return rotation_of(joint_matrix(joint));
    }
    [[nodiscard]] std::size_t joint_count() const { return animation.model.size(); }
    [[nodiscard]] std::string_view joint_name(JointId joint) const {
        return animation.figure->rig.joints[index_of(joint)].name;
    }
    [[nodiscard]] std::span<const PlayingClip> playing_clips() const {
        return animation.advice.playing;
    }
};

inline Animation& animation_of(const SurefootCharacter& self) {
    demand(self.animation != nullptr, "character", "has no figure");
    return *self.animation;
}

inline void read_joints(std::span<const float> joints, Animation& animation) {
    const Rig& rig = animation.figure->rig;
    const glm::mat4 to_model = matrix_of(rig.to_model);
    animation.model.resize(rig.joints.size());
    for (std::size_t i = 0; i < rig.joints.size(); ++i) {
        const float* own =
            array_of(&joints[floats_in_joint * i], floats_in_joint, rig.joints[i].name.c_str())
                .data();
        const JointId parent = rig.joints[i].parent;
        animation.model[i] =
            affine_product(parent == JointId::none ? to_model : animation.model[index_of(parent)],
                           matrix_of({{own[0], own[1], own[2]},
                                      make_quat(own[6], {own[3], own[4], own[5]}),
                                      {own[7], own[8], own[9]}}));
    }
}

/// Scales stay as they are, and so does a joint that is scaled to nothing.
inline void write_joints(const Animation& animation, std::span<float> joints) {
    const Rig& rig = animation.figure->rig;
    const glm::mat4 to_model = matrix_of(rig.to_model);
    for (std::size_t i = 0; i < rig.joints.size(); ++i) {
        float* own = &joints[floats_in_joint * i];
        const JointId parent = rig.joints[i].parent;
        const glm::mat4& above =
            parent == JointId::none ? to_model : animation.placed.joint_matrix(parent);
        const glm::mat4& placed = animation.placed.joint_matrix(joint_at(i));
        const glm::mat3 back = glm::inverse(glm::mat3(above));
        const glm::vec3 translation = back * glm::vec3(placed[3] - above[3]);
        glm::mat3 axes = back * glm::mat3(placed);
        for (glm::length_t axis = 0; axis < 3; ++axis) {
            axes[axis] /= own[7 + axis];
        }
        if (is_finite(translation + axes[0] + axes[1] + axes[2])) {
            store(translation, own);
            store(rotation_of(glm::mat4(axes)), own + 3);
        }
    }
}

/// The cycles get what the clips for moves leave of the blend.
inline void write_advice(const Animation& animation, SurefootClipAdvice* out) {
    float in_moves = 0.0F;
    std::size_t index = animation.figure->cycles.size();
    for (std::size_t i = 0; i < Figure::move_count; ++i) {
        if (const ClipAdvice& move = animation.poser.clips()[i]; animation.figure->moves[i]) {
            write<SurefootClipAdvice>({0, move.weight, move.time}, out, "advice", index++);
            in_moves += move.weight;
        }
    }
    index = 0;
    for (const ClipAdvice& cycle : animation.advice.clips) {
        write<SurefootClipAdvice>({0, cycle.weight * larger(1.0F - in_moves, 0.0F), cycle.time},
                                  out, "advice", index++);
    }
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_character_set_figure(SurefootCharacter* character,
                                             const SurefootFigure* figure) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&](auto& own) {
            auto animation = figure != nullptr
                                 ? std::make_unique<Animation>(Animation{figure->figure})
                                 : nullptr;
            adopt(own, *own.settings, animation ? animation->figure.get() : nullptr,
                  *character->names);
            own.character.feet = {};
            character->animation = std::move(animation);
        });
    });
}

SurefootStatus surefoot_character_advise(SurefootCharacter* character, float blend, float dt,
                                         SurefootClipAdvice* advice, uint32_t count) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&](auto& own) {
            Animation& animation = animation_of(*character);
            const Figure& figure = *animation.figure;
            const auto moves = std::count_if(figure.moves.begin(), figure.moves.end(),
                                             [](const auto& move) { return move.has_value(); });
            demand(count == std::ssize(figure.cycles) + moves, "count",
                   "is not the figure's clip_count");
            demand(is_finite(blend), "blend", "is NaN or infinite");
            size_of(advice, "advice");
            animation.dt = smaller(time_step_of(dt), max_time_step);
            animation.blend = blend;
            const auto& settings = own.character.settings();
            const AnimatorParameters& told = parameters_of(*character, own);
            const bool crouches = told.height > 0.0F && told.height < settings.motor.height - 0.01F;
            const bool is_placed = settings.placement.weight > 0.0F && !figure.legs.empty();
            const FeetInput feet = drawn_feet(*character, own, blend);
            const float own_time = *animation.dt * feet.time_scale;
            animation.poser.advance(settings.abilities, told,
                                    drawn_body(*character, own, blend).grounded, own_time);
            const GaitInput input{feet.body, animation.placement.ahead,
                                  crouches ? Figure::crouching : Figure::upright, is_placed};
            animation.advice = advance_gait(figure.gait, animation.gait,
                                            animation.poser.gait_input(input), own_time);
            write_advice(animation, advice);
        });
        report_cut(dt);
    });
}

SurefootStatus surefoot_character_place_feet(SurefootCharacter* character,
                                             const SurefootWorld* world, SurefootSurfaces* surfaces,
                                             float* joints, uint32_t joint_count,
                                             float* camera_offset) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        run_stage(
            character, world, surfaces,
            [&](auto& own, const AnyWorld& any, CharacterEvents& events) {
                Animation& animation = animation_of(*character);
                const std::span given = joints_of(*animation.figure, joints, joint_count);
                demand(animation.dt.has_value(), "character",
                       "needs its advice first, in each frame");
                read_joints(given, animation);
                const float dt = *std::exchange(animation.dt, std::nullopt);
                const AnimatedPose pose{animation};
                const auto draw = [&](const DebugLine& line) {
                    character->lines[1].push_back(line);
                };
                character->lines[1].clear();
                PlacementInput input{.feet = drawn_feet(*character, own, animation.blend),
                                     .weight = animation.poser.placement_weight(),
                                     .stride = &animation.advice.stride};
                if (character->keeps_lines) {
                    input.draw = draw;
                }
                Faults faults = own.character.update_feet(input.feet, pose, any, dt, events);
                const std::vector<Leg>& legs = animation.figure->legs;
                const auto placement =
                    place_feet(own.character, animation.placement, legs, input, pose, any, dt);
                place_footsteps(animation.placement, events);
                animation.placed.apply(pose, legs, placement);
                animation.poser.finish(animation.placed,
                                       transform_of(drawn_body(*character, own, animation.blend)));
                write_joints(animation, given);
                if (camera_offset != nullptr) {
                    *camera_offset = placement.height_offset;
                }
                deliver(*character, own, events, {}, any, surfaces);
                report_faults(faults |= placement.faults, dt);
            });
    });
}
// NOLINTEND(misc-definitions-in-headers)
