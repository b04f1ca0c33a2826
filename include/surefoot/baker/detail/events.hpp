#pragma once
// Turns contacts into a clip's spans, plants, lifts and landings.

#include <surefoot/baker/detail/contacts.hpp>
#include <surefoot/steps/steps.hpp>

#include <algorithm>
#include <vector>

namespace surefoot::detail::baking {

/// One foot's contacts in seconds. An end that the clip does not show is infinite.
struct TimedContact {
    double start = 0.0;
    double end = 0.0;
    /// In m/s.
    float descent = 0.0F;
};

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// To a tenth of a millisecond, so that files are easy to read and compare.
inline double rounded(double seconds) {
    return std::round(seconds * 1e4) / 1e4;
}

inline std::vector<TimedContact> timed(const std::vector<Contact>& contacts, const Take& take,
                                       float body_height) {
    std::vector<TimedContact> result;
    result.reserve(contacts.size());
    for (const Contact& contact : contacts) {
        const bool lasts = contact.end >= static_cast<double>(take.frames - 1);
        result.push_back({contact.start <= 0.0 ? -unbounded : take.time_of(contact.start),
                          lasts ? unbounded : take.time_of(contact.end),
                          contact.descent * body_height});
    }
    return result;
}

/// Keeps one cycle of a padded loop's contacts, and repeats it before and after. The cycle is cut
/// away from any plant, which rounding could otherwise put in both cycles or in neither.
inline std::vector<TimedContact> one_cycle(const std::vector<TimedContact>& padded, double period) {
    constexpr double on_the_seam = 0.002;
    double cut = -on_the_seam;
    for (const TimedContact& contact : padded) {
        cut = std::abs(contact.start - cut) < 0.02 ? contact.start - 0.03 : cut;
    }
    std::vector<TimedContact> cycle;
    for (TimedContact contact : padded) {
        if (contact.start >= cut && contact.start < cut + period) {
            const auto snap = [&](double time) {
                const double seam = period * std::round(time / period);
                return std::abs(time - seam) < on_the_seam ? seam : time;
            };
            cycle.push_back({snap(contact.start), snap(contact.end), contact.descent});
        }
    }
    if (cycle.empty()) {
        const bool is_down = std::any_of(padded.begin(), padded.end(), [&](const auto& contact) {
            return contact.start <= 0.0 && contact.end >= period;
        });
        return is_down ? std::vector<TimedContact>{{-unbounded, unbounded}} : cycle;
    }
    if (cycle.back().end >= cycle.front().start + period) {  // it outlasts the padding
        const auto first = std::find_if(padded.begin(), padded.end(), [&](const auto& contact) {
            return contact.end > cycle.back().start - period && contact.end < cycle.front().start;
        });
        cycle.back().end = (first != padded.end() ? first->end : cycle.front().start) + period;
    }
    std::vector<TimedContact> repeated;
    for (const double shift : {-2.0 * period, -period, 0.0, period}) {
        for (const TimedContact& contact : cycle) {
            repeated.push_back({contact.start + shift, contact.end + shift, contact.descent});
        }
    }
    return repeated;
}

/// `airborne_since` is when the first flight began, if the clip opens in one.
inline std::vector<StepEvent> events_of(const std::vector<std::vector<TimedContact>>& feet,
                                        const BakeSettings& settings, double frame_rate,
                                        double airborne_since) {
    std::vector<StepEvent> all;
    for (std::size_t foot = 0; foot < feet.size(); ++foot) {
        for (const TimedContact& contact : feet[foot]) {
            all.push_back({.kind = StepKind::plant,
                           .foot = foot,
                           .time = contact.start,
                           .speed = std::round(contact.descent * 1e3F) / 1e3F});
            all.push_back({.kind = StepKind::lift, .foot = foot, .time = contact.end});
        }
    }
    std::stable_sort(all.begin(), all.end(),
                     [](const StepEvent& a, const StepEvent& b) { return a.time < b.time; });
    std::vector<StepEvent> events;
    int feet_down = 0;
    double landed = -unbounded;
    for (StepEvent event : all) {
        const bool plants = event.kind == StepKind::plant;
        if (plants && feet_down == 0 && settings.landings &&
            event.time - airborne_since >= static_cast<double>(settings.landing_after)) {
            event.kind = StepKind::land;
            landed = event.time;
        }
        feet_down += plants ? 1 : -1;
        airborne_since = event.time;
        const bool is_part_of_landing =
            event.kind == StepKind::plant && (event.time - landed) * frame_rate < 0.99;
        if (is_finite(event.time) && !is_part_of_landing) {
            event.frame = frame_at(event.time, frame_rate);
            event.time = rounded(event.time);
            events.push_back(event);
        }
    }
    return events;
}

/// Whether the clip opens with every foot far above where the first one comes down.
inline bool opens_in_a_fall(const std::vector<std::vector<Contact>>& contacts, const Take& take) {
    const Contact* first = nullptr;
    float lowest = infinity;
    for (std::size_t i = 0; i < contacts.size(); ++i) {
        lowest = smaller(lowest, take.soles[i].lowest(0).height);
        if (!contacts[i].empty() && (first == nullptr || contacts[i][0].start < first->start)) {
            first = contacts[i].data();
        }
    }
    return first != nullptr && lowest > first->level + 0.1F;
}

inline ClipSteps steps_of(const std::vector<std::vector<Contact>>& contacts, const Take& take,
                          const Clip& clip, float body_height, const BakeSettings& settings) {
    ClipSteps steps{clip.name, clip.duration, clip.frame_rate, take.loop};
    const bool wraps = take.start < 0.0;
    std::vector<std::vector<TimedContact>> feet;
    for (const std::vector<Contact>& of_one_foot : contacts) {
        const std::vector<TimedContact> all = timed(of_one_foot, take, body_height);
        feet.push_back(wraps ? one_cycle(all, clip.duration) : all);
        std::vector<ContactSpan>& spans = steps.contacts.emplace_back();
        for (const TimedContact& contact : feet.back()) {
            // Repeats of a cycle are rounded one by one, so spans that meet could overlap.
            const double start =
                larger(rounded(contact.start), spans.empty() ? -unbounded : spans.back().end);
            const double end = larger(rounded(contact.end), start);
            const double last = rounded(clip.duration);
            if (end > 0.0 && (wraps ? start < last : start <= last)) {
                spans.push_back(
                    {clamped(start, 0.0, clip.duration), end < last ? end : clip.duration});
            }
        }
    }
    const bool falls = !wraps && opens_in_a_fall(contacts, take);
    steps.events = events_of(feet, settings, clip.frame_rate, falls ? -unbounded : take.start);
    std::erase_if(steps.events, [&](const StepEvent& event) {
        return event.time < 0.0 || (wraps && event.time >= rounded(clip.duration));
    });
    for (StepEvent& event : steps.events) {
        event.time = smaller(event.time, clip.duration);
    }
    return steps;
}

}  // namespace surefoot::detail::baking
