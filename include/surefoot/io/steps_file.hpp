#pragma once
// Reads and writes the steps file. Needs nlohmann/json.

#include <surefoot/io/detail/json_text.hpp>
#include <surefoot/steps/steps.hpp>

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace surefoot {
namespace detail {

inline constexpr std::string_view steps_format = "surefoot-steps";
inline constexpr int steps_version = 1;

/// Goes on after a mistake, so that all are listed. Fields that it does not know are passed over,
/// since the format may gain some.
class StepsReader {
public:
    using Json = nlohmann::json;

    Steps read(const Json& root) {
        const Node top{&root, ""};
        if (!root.is_object() || !root.contains("format") || root["format"] != steps_format) {
            fail({}, R"(not a steps file: "format" must be "surefoot-steps")");
        } else if (number(member(top, "version"), 0.0, 1e9) != steps_version && problems.empty()) {
            fail(member(top, "version"), "this library reads version 1 only");
        }
        if (!problems.empty()) {
            return {};
        }
        for (const Node& foot : items(member(top, "feet"))) {
            const std::string name = text(member(foot, "name"));
            if (foot_named(name) < steps_.feet.size()) {
                fail(foot, "two feet are named " + in_quotes(name));
            }
            if (steps_.feet.size() == most_feet) {
                fail(foot, "more feet than the limit of " + std::to_string(most_feet));
                return {};
            }
            steps_.feet.push_back({name, has(foot, "joint") ? text(member(foot, "joint")) : ""});
        }
        for (const Node& name : has(top, "armatures") ? items(member(top, "armatures")) : Nodes{}) {
            steps_.armatures.push_back(text(name));
        }
        for (const Node& clip : items(member(top, "clips"))) {
            if (problems.size() < most_problems) {
                steps_.clips.push_back(read_clip(clip));
            }
        }
        return std::move(steps_);
    }

    Problems problems;

private:
    static constexpr std::size_t most_problems = 50;
    static constexpr std::size_t most_feet = 256;

    /// `value` is null where the file has nothing.
    struct Node {
        const Json* value = nullptr;
        std::string place{};
    };
    using Nodes = std::vector<Node>;

    void fail(const Node& node, const std::string& cause) {
        if (problems.size() < most_problems) {
            problems.push_back({.place = node.place, .cause = cause});
        }
    }

    bool expect(const Node& node, bool (Json::*is_right)() const noexcept, const char* wanted) {
        if (node.value == nullptr) {
            fail(node, std::string("is missing: expected ") + wanted);
        } else if (!(node.value->*is_right)()) {
            fail(node, std::string("expected ") + wanted + ", found " + node.value->type_name());
        }
        return node.value != nullptr && (node.value->*is_right)();
    }

    static bool has(const Node& object, const char* key) {
        return object.value->contains(key) && !(*object.value)[key].is_null();
    }

    static Node member(const Node& object, const char* key) {
        return {has(object, key) ? &(*object.value)[key] : nullptr, object.place + "/" + key};
    }

    Nodes items(const Node& list) {
        Nodes nodes;
        if (expect(list, &Json::is_array, "a list")) {
            for (const Json& item : *list.value) {
                nodes.push_back({&item, list.place + "/" + std::to_string(nodes.size())});
            }
        }
        return nodes;
    }

    std::string text(const Node& node) {
        return expect(node, &Json::is_string, "text") ? node.value->get<std::string>() : "";
    }

    double number(const Node& node, double low, double high) {
        // After a mistake `high` stands in, so that a bad duration does not spoil every time.
        const double value =
            expect(node, &Json::is_number, "a number") ? node.value->get<double>() : high;
        if (value < low || value > high) {
            fail(node, "must be from " + Json(low).dump() + " to " + Json(high).dump());
        }
        return value < low || value > high ? high : value;
    }

    /// A time may have been rounded up past the end.
    double time_in(const ClipSteps& clip, const Node& node) {
        const bool is_just_past = node.value != nullptr && node.value->is_number() &&
                                  *node.value > clip.duration && *node.value < clip.duration + 1e-3;
        return is_just_past ? clip.duration : number(node, 0.0, clip.duration);
    }

    [[nodiscard]] std::size_t foot_named(const std::string& name) const {
        const auto found = std::find_if(steps_.feet.begin(), steps_.feet.end(),
                                        [&](const StepFoot& foot) { return foot.name == name; });
        return static_cast<std::size_t>(found - steps_.feet.begin());
    }

    std::size_t known_foot(const Node& node, const std::string& name) {
        const std::size_t foot = foot_named(name);
        if (foot == steps_.feet.size()) {
            fail(node, "no foot is named " + in_quotes(name));
        }
        return foot;
    }

    StepEvent read_event(const Node& node, const ClipSteps& clip) {
        StepEvent event;
        const std::string kind = text(member(node, "kind"));
        const std::span<const std::string_view> kinds = names_of(event.kind);
        const auto found = std::find_if(kinds.begin(), kinds.end(),
                                        [&](std::string_view name) { return is_word(kind, name); });
        if (found == kinds.end()) {
            fail(member(node, "kind"), "expected plant, lift or land, found " + in_quotes(kind));
        } else {
            event.kind = static_cast<StepKind>(found - kinds.begin());
        }
        event.foot = known_foot(member(node, "foot"), text(member(node, "foot")));
        event.time = time_in(clip, member(node, "time"));
        event.frame = has(node, "frame")
                          ? static_cast<std::int64_t>(number(member(node, "frame"), 0.0, 1e15))
                          : frame_at(event.time, clip.frame_rate);
        if (has(node, "speed")) {
            event.speed = static_cast<float>(number(member(node, "speed"), -1e30, 1e30));
        }
        return event;
    }

    std::vector<ContactSpan> read_spans(const Node& list, const ClipSteps& clip) {
        std::vector<ContactSpan> spans;
        for (const Node& pair : items(list)) {
            const Nodes ends = items(pair);
            if (ends.size() != 2) {
                fail(pair, "expected [start, end]");
                continue;
            }
            const ContactSpan span{time_in(clip, ends[0]), time_in(clip, ends[1])};
            if (span.end < span.start || (!spans.empty() && span.start < spans.back().end)) {
                fail(pair, "spans must run forwards, in order, and not overlap");
            }
            spans.push_back(span);
        }
        return spans;
    }

    ClipSteps read_clip(const Node& node) {
        ClipSteps clip{.name = text(member(node, "name")),
                       .duration = number(member(node, "duration"), 0.0, 1e9),
                       .frame_rate = number(member(node, "frame_rate"), 1e-3, 1e6)};
        clip.loop = has(node, "loop") &&
                    expect(member(node, "loop"), &Json::is_boolean, "true or false") &&
                    member(node, "loop").value->get<bool>();
        for (const Node& event : items(member(node, "events"))) {
            clip.events.push_back(read_event(event, clip));
        }
        std::stable_sort(clip.events.begin(), clip.events.end(),
                         [](const StepEvent& a, const StepEvent& b) { return a.time < b.time; });
        clip.contacts.resize(steps_.feet.size());
        const Node contacts = member(node, "contacts");
        if (contacts.value != nullptr && expect(contacts, &Json::is_object, "an object")) {
            for (const auto& entry : contacts.value->items()) {
                const Node list{&entry.value(), contacts.place + "/" + entry.key()};
                if (const std::size_t foot = known_foot(list, entry.key());
                    foot < steps_.feet.size()) {
                    clip.contacts[foot] = read_spans(list, clip);
                }
            }
        }
        return clip;
    }

    Steps steps_;
};

inline std::string json_of(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// The shortest decimal that reads back as the same float.
inline std::string json_of_float(float value) {
    const auto exact = static_cast<double>(value);
    for (int places = 0; places < 12; ++places) {
        const double scale = times_power_of_ten(1.0, places);
        if (static_cast<float>(std::round(exact * scale) / scale) == value) {
            return json_of(std::round(exact * scale) / scale);
        }
    }
    return json_of(exact);
}

template <class Items, class Write>
std::string joined(const Items& items, const char* separator, Write write) {
    std::string text;
    for (const auto& item : items) {
        text += (text.empty() ? "" : separator) + write(item);
    }
    return text;
}

inline std::string text_of_clip(const ClipSteps& clip, const std::vector<StepFoot>& feet) {
    const auto foot_name = [&](std::size_t foot) {
        return json_of(foot < feet.size() ? feet[foot].name : "");
    };
    const std::string events = joined(clip.events, ",", [&](const StepEvent& event) {
        const double share = clip.duration > 0.0 ? event.time / clip.duration : 0.0;
        return "\n    {\"kind\": " +
               json_of(names_of(event.kind)[static_cast<std::size_t>(event.kind)]) +
               ", \"foot\": " + foot_name(event.foot) + ", \"time\": " + json_of(event.time) +
               ", \"frame\": " + json_of(event.frame) +
               ", \"share\": " + json_of(std::round(share * 1e6) / 1e6) +
               ", \"speed\": " + json_of_float(event.speed) + "}";
    });
    std::size_t foot = 0;
    const std::string contacts =
        joined(clip.contacts, ",", [&](const std::vector<ContactSpan>& spans) {
            return "\n    " + foot_name(foot++) + ": [" +
                   joined(spans, ", ",
                          [](const ContactSpan& span) {
                              return std::string("[") + json_of(span.start) + ", " +
                                     json_of(span.end) + "]";
                          }) +
                   "]";
        });
    return "\n  {\"name\": " + json_of(clip.name) + ", \"duration\": " + json_of(clip.duration) +
           ", \"frame_rate\": " + json_of(clip.frame_rate) + ", \"loop\": " + json_of(clip.loop) +
           ",\n   \"events\": [" + events + "],\n   \"contacts\": {" + contacts + "}}";
}

}  // namespace detail

/// From the bytes of a steps file.
inline Result<Steps> parse_steps(std::string_view bytes) {
    if (bytes.size() > detail::largest_settings_file) {
        return Problem{.cause = detail::too_large(detail::largest_settings_file)};
    }
    const Result<nlohmann::json> json = detail::parse_json_text(std::string(bytes));
    if (!json) {
        return json.problems();
    }
    detail::StepsReader reader;
    Steps steps = reader.read(*json);
    return reader.problems.empty() ? Result<Steps>(std::move(steps)) : reader.problems;
}

inline Result<Steps> read_steps(const std::filesystem::path& path) {
    const Result<std::string> bytes = detail::read_file(path, detail::largest_settings_file);
    Result<Steps> steps = bytes ? parse_steps(*bytes) : bytes.problems();
    Problems problems = steps.problems();
    for (Problem& problem : problems) {
        problem.file = detail::text_of(path);
    }
    return steps ? std::move(steps) : problems;
}

/// The text of a steps file, with one event on a line.
inline std::string format_steps(const Steps& steps) {
    using detail::joined;
    using detail::json_of;
    const std::string feet = joined(steps.feet, ",", [](const StepFoot& foot) {
        return "\n  {\"name\": " + json_of(foot.name) + ", \"joint\": " + json_of(foot.joint) + "}";
    });
    const std::string clips = joined(steps.clips, ",", [&](const ClipSteps& clip) {
        return detail::text_of_clip(clip, steps.feet);
    });
    return "{\"format\": " + json_of(detail::steps_format) +
           ", \"version\": " + json_of(detail::steps_version) +
           ",\n \"armatures\": " + json_of(steps.armatures) + ",\n \"feet\": [" + feet +
           "],\n \"clips\": [" + clips + "]}\n";
}

/// No problems means success. A failure leaves an existing file intact.
[[nodiscard]] inline Problems write_steps(const std::filesystem::path& path, const Steps& steps) {
    const std::string text = format_steps(steps);
    if (text.size() > detail::largest_settings_file) {
        return {{.file = detail::text_of(path),
                 .cause = detail::too_large(detail::largest_settings_file)}};
    }
    return detail::write_file(path, text);
}

}  // namespace surefoot
