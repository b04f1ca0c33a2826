#pragma once
// The definitions of make_gait.hpp.

#include <surefoot/gait/make_gait.hpp>

#include <algorithm>

namespace surefoot {
namespace detail::gaits {

/// A foot's contacts, with one that crosses the loop's seam in one piece.
inline std::vector<ContactSpan> stances_of(const ClipSteps& steps, std::size_t foot) {
    constexpr double at_the_end = 1e-3;  // s
    std::vector<ContactSpan> spans = steps.contacts[foot];
    if (spans.size() > 1 && spans.front().start < at_the_end &&
        spans.back().end > steps.duration - at_the_end) {
        spans.back().end = steps.duration + spans.front().end;
        spans.erase(spans.begin());
    }
    return spans;
}

inline ContactSpan longest_stance(const ClipSteps& steps, std::size_t foot) {
    const std::vector<ContactSpan> spans = stances_of(steps, foot);
    return *std::max_element(spans.begin(), spans.end(), [](const auto& a, const auto& b) {
        return a.end - a.start < b.end - b.start;
    });
}

inline std::optional<std::string> fault_of_cycle(const ClipSteps& steps, std::size_t feet) {
    if (steps.contacts.size() != feet) {
        return "it has other feet than the first cycle";
    }
    for (const std::vector<ContactSpan>& spans : steps.contacts) {
        const auto is_sound = [](const ContactSpan& span) {
            return is_finite(span.start + span.end);
        };
        if (spans.empty() || !std::all_of(spans.begin(), spans.end(), is_sound)) {
            return "one of its feet never comes down";
        }
    }
    return std::nullopt;
}

inline Cycle cycle_of(const ClipSteps& steps, std::size_t clip, float speed) {
    std::size_t strides = stances_of(steps, 0).size();
    for (std::size_t foot = 1; foot < steps.contacts.size(); ++foot) {
        strides = smaller(strides, stances_of(steps, foot).size());
    }
    const ContactSpan stance = longest_stance(steps, 0);
    const double period = steps.duration / static_cast<double>(strides);
    return {clip, (stance.start + stance.end) / 2.0 - period / 4.0, period, speed};
}

/// What the steps alone say of a cycle. Its plants are taken within half a stride of `like`'s.
inline Metrics metrics_of(const ClipSteps& steps, const Cycle& cycle, const Metrics& like) {
    constexpr float least_duty = 0.05F;
    constexpr float most_duty = 0.9F;
    const auto period = static_cast<float>(cycle.period);
    Metrics metrics{.period = period, .stride = cycle.speed * period};
    for (std::size_t i = 0; i < steps.contacts.size(); ++i) {
        const ContactSpan stance = longest_stance(steps, i);
        const double earliest = i < like.feet.size() ? double{like.feet[i].plant} - 0.5 : 0.0;
        const double plant =
            earliest + wrapped((stance.start - cycle.start) / cycle.period - earliest, 1.0);
        const float duty = clamped(static_cast<float>((stance.end - stance.start) / cycle.period),
                                   least_duty, most_duty);
        metrics.feet.push_back(
            {static_cast<float>(plant), duty, metrics.stride * duty, metrics.stride * duty / 2.0F});
        metrics.spread = larger(metrics.spread, metrics.stride * duty / 2.0F);
    }
    return metrics;
}

inline Metrics shortened(Metrics metrics, float share) {
    metrics.stride *= share;
    metrics.spread *= share;
    for (FootMetrics& foot : metrics.feet) {
        foot.travel *= share;
        foot.mean_travel *= share;
    }
    return metrics;
}

inline BlendSpace& space_for(std::vector<BlendSpace>& spaces, int style,
                             const glm::vec3& direction) {
    constexpr float alike = 0.92F;  // the cosine of 23 degrees
    const auto found = std::find_if(spaces.begin(), spaces.end(), [&](const BlendSpace& space) {
        return space.style == style && glm::dot(space.direction, direction) > alike;
    });
    return found != spaces.end() ? *found : spaces.emplace_back(BlendSpace{style, direction});
}

/// Fills in each space's blends, as mixes of its cycles.
inline void mix_blends(Gait& gait) {
    Metrics first;
    for (BlendSpace& space : gait.tables.spaces) {
        std::stable_sort(space.cycles.begin(), space.cycles.end(),
                         [](const Cycle& a, const Cycle& b) { return a.speed < b.speed; });
        space.blends.resize((space.cycles.size() - 1) * blends_per_gap + 1);
        for (std::size_t i = 0; i < space.cycles.size(); ++i) {
            const Metrics own =
                metrics_of(gait.clips[space.cycles[i].clip].steps, space.cycles[i], first);
            first = first.feet.empty() ? own : first;
            for (std::size_t blend = 0; blend < space.blends.size(); ++blend) {
                add_share(space.blends[blend].back(), own,
                          share_in_blend(i, static_cast<float>(blend) / blends_per_gap));
            }
        }
        for (auto& blend : space.blends) {
            for (std::size_t i = 0; i + 1 < amplitudes; ++i) {
                blend[i] = shortened(blend.back(), space.idle ? amplitude_at(i) : 1.0F);
            }
        }
    }
}

/// Follows each foot of one blend through its stance. Returns a foot whose leg is not valid.
inline std::optional<std::size_t> measure_blend(const Gait& gait, const BlendSpace& space,
                                                float place, float amplitude, LegReader leg_in,
                                                Metrics& metrics) {
    constexpr int samples = 16;
    constexpr float least_share = 0.3F;  // of the mixed stride: less is a blend that cancels out
    std::vector<ClipAdvice> clips(gait.clips.size());
    if (space.idle) {
        clips[*space.idle].weight = 1.0F - amplitude;
    }
    float stride = 0.0F;
    metrics.spread = 0.0F;
    for (std::size_t i = 0; i < metrics.feet.size(); ++i) {
        FootMetrics& foot = metrics.feet[i];
        foot.mean_travel = 0.0F;
        for (int sample = 0; sample <= samples; ++sample) {
            const double phase{foot.plant + foot.duty * static_cast<float>(sample) / samples};
            for (std::size_t k = 0; k < space.cycles.size(); ++k) {
                const Cycle& cycle = space.cycles[k];
                clips[cycle.clip] = {share_in_blend(k, place) * amplitude,
                                     wrapped(cycle.start + phase * cycle.period,
                                             gait.clips[cycle.clip].steps.duration)};
            }
            const AnimatedLeg leg = leg_in(clips, i);
            if (!leg.is_valid) {
                return i;
            }
            foot.leaving = leg;
            foot.landing = sample == 0 ? foot.leaving : foot.landing;
            foot.travel = glm::dot(foot.landing.anchor - leg.anchor, space.direction);
            foot.mean_travel += foot.travel / (samples + 1);
            metrics.deepest_knee_degrees =
                larger(metrics.deepest_knee_degrees, leg.knee_at(leg.span) / radians_per_degree);
        }
        stride += foot.travel / foot.duty / static_cast<float>(metrics.feet.size());
        metrics.spread =
            larger(metrics.spread,
                   glm::dot(foot.landing.ankle - foot.leaving.ankle, space.direction) / 2.0F);
    }
    metrics.stride = larger(stride, least_share * metrics.stride);
    return std::nullopt;
}

SUREFOOT_API Problems measure_spaces(Gait& gait, LegReader leg_in) {
    Tables tables{gait.tables.spaces, true};
    float leg_length = gait.leg_length;
    for (BlendSpace& space : tables.spaces) {
        for (std::size_t i = 0; i < space.blends.size(); ++i) {
            const float place = static_cast<float>(i) / blends_per_gap;
            for (std::size_t k = 0; k < amplitudes; ++k) {
                if (const auto foot =
                        measure_blend(gait, space, place, space.idle ? amplitude_at(k) : 1.0F,
                                      leg_in, space.blends[i][k])) {
                    return {{.place = "foot " + std::to_string(*foot),
                             .cause = "it has no leg, or a joint of its leg is not finite"}};
                }
            }
        }
        std::vector<ClipAdvice> clips(gait.clips.size());
        clips[space.idle.value_or(space.cycles[0].clip)].weight = 1.0F;
        space.standing.clear();
        for (std::size_t i = 0; i < space.blends[0][0].feet.size(); ++i) {
            const AnimatedLeg leg = leg_in(clips, i);
            leg_length = leg.is_valid ? leg.length() : leg_length;
            if (space.idle && leg.is_valid) {
                space.standing.push_back(leg);
            }
        }
    }
    gait.tables = std::move(tables);
    gait.leg_length = leg_length;
    return {};
}

}  // namespace detail::gaits

SUREFOOT_API Result<Gait> make_gait(std::vector<GaitClip> clips, const ModelAxes& model) {
    using namespace detail;
    using namespace detail::gaits;
    if (clips.size() > max_gait_clips) {
        return Problem{.cause = "a gait has room for " + std::to_string(max_gait_clips) + " clips"};
    }
    Gait gait{std::move(clips)};
    std::vector<BlendSpace>& spaces = gait.tables.spaces;
    std::size_t feet = 0;
    for (std::size_t i = 0; i < gait.clips.size(); ++i) {
        const ClipSteps& steps = gait.clips[i].steps;
        const glm::vec3 velocity = level(to_canonical_axes(model, steps.ground_velocity));
        std::optional<std::string> fault;
        if (!is_finite(velocity) || !is_finite(steps.duration) || steps.duration <= 0.0) {
            fault = "its duration must be above zero, and its ground velocity finite";
        } else if (const float speed = length_of(velocity); speed > 0.0F) {
            feet = spaces.empty() ? steps.contacts.size() : feet;
            fault = feet == 0 || feet > max_gait_feet
                        ? "it must have from 1 to " + std::to_string(max_gait_feet) + " feet"
                        : fault_of_cycle(steps, feet);
            if (!fault) {
                space_for(spaces, gait.clips[i].style, velocity / speed)
                    .cycles.push_back(cycle_of(steps, i, speed));
            }
        }
        if (fault) {
            return Problem{.place = "clip \"" + steps.name + '"', .cause = *fault};
        }
    }
    if (spaces.empty()) {
        return Problem{
            .cause = "no clip has a ground velocity, so there is no cycle. Bake the steps again"};
    }
    for (std::size_t i = gait.clips.size(); i-- > 0;) {
        const GaitClip& clip = gait.clips[i];
        const bool stands = is_zero(level(to_canonical_axes(model, clip.steps.ground_velocity)));
        for (BlendSpace& space : spaces) {
            space.idle = stands && clip.style == space.style ? i : space.idle;
        }
    }
    mix_blends(gait);
    return gait;
}

}  // namespace surefoot
