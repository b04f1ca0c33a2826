#pragma once
// A rig that is made ready to walk, and its clips.

#include <surefoot/c/detail/baking.hpp>
#include <surefoot/figure/make_figure.hpp>

/// @cond
struct SurefootFigure {
    std::shared_ptr<const surefoot::Figure> figure{};
    /// Its cycles, and then the clips that it has for moves.
    std::vector<const surefoot::Clip*> clips{};
    std::string warnings{};
};
/// @endcond

namespace surefoot::detail::c_api {

inline constexpr std::size_t floats_in_joint = 10;

inline const Clip& clip_at(const SurefootFigure* figure, std::uint32_t index) {
    demand(index < non_null(figure, "figure").clips.size(), "index",
           "is beyond the figure's clips");
    return *figure->clips[index];
}

inline std::span<float> joints_of(const Figure& figure, float* joints, std::uint32_t count) {
    demand(count == figure.rig.joints.size(), "joint_count", "is not that of the figure's rig");
    return {&non_null(joints, "joints"), floats_in_joint * count};
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_figure_create(const SurefootRig* rig, float height,
                                      SurefootFigure** figure) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const SurefootRig& source = non_null(rig, "rig");
        SurefootFigure*& out = non_null(figure, "figure");
        Result<Figure> result = make_figure(source.rig, source.clips,
                                            height == 0.0F ? std::nullopt : std::optional(height));
        SurefootFigure made{.warnings = to_string(result.problems())};
        made.figure = std::make_shared<const Figure>(value_of(std::move(result)));
        for (const FigureCycle& cycle : made.figure->cycles) {
            made.clips.push_back(&cycle.clip);
        }
        for (const std::optional<Clip>& move : made.figure->moves) {
            if (move) {
                made.clips.push_back(&*move);
            }
        }
        out = new SurefootFigure(std::move(made));
    });
}

SurefootStatus surefoot_figure_get(const SurefootFigure* figure, SurefootFigureInfo* info) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const Figure& own = *non_null(figure, "figure").figure;
        SurefootFigureInfo out{};
        out.clip_count = static_cast<uint32_t>(figure->clips.size());
        for (const Leg& leg : own.legs) {
            out.leg_count += leg.bones.empty() ? 0U : 1U;
        }
        out.height = own.height;
        store(own.rig.to_model.rotation, out.rotation);
        out.scale = own.rig.to_model.scale.x;
        out.foot_count = static_cast<uint32_t>(own.feet.size());
        out.warnings = figure->warnings.c_str();
        write(out, info, "info");
    });
}

SurefootStatus surefoot_figure_clip(const SurefootFigure* figure, uint32_t index,
                                    SurefootFigureClip* clip) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const Clip& own = clip_at(figure, index);
        const std::vector<FigureCycle>& cycles = figure->figure->cycles;
        write<SurefootFigureClip>(
            {0, index < cycles.size() ? cycles[index].speed : 0.0F, own.name.c_str(), own.duration},
            clip, "clip");
    });
}

SurefootStatus surefoot_figure_sample(const SurefootFigure* figure, uint32_t index, double time,
                                      float* joints, uint32_t joint_count) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const Clip& clip = clip_at(figure, index);
        const std::span out = joints_of(*figure->figure, joints, joint_count);
        demand(is_finite(time), "time", "is NaN or infinite");
        // A rig that was given through this API has three tracks for each joint, in order.
        for (std::size_t i = 0; i < joint_count; ++i) {
            store(sample(clip.translations[i], time), &out[floats_in_joint * i]);
            store(sample(clip.rotations[i], time), &out[floats_in_joint * i + 3]);
            store(sample(clip.scales[i], time), &out[floats_in_joint * i + 7]);
        }
    });
}

void surefoot_figure_destroy(SurefootFigure* figure) {
    delete figure;
}
// NOLINTEND(misc-definitions-in-headers)
