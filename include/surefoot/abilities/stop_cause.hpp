#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace surefoot {

/// Why an ability has stopped, or has not done what was asked of it.
enum class StopCause : std::uint8_t {
    /// It has run its course, or was asked to stop.
    finished,
    /// Another ability has taken over, or has kept it from starting.
    overruled,
    /// Its options have been switched off.
    disabled,
    /// `interrupt`, a hard knock or a teleport has ended it.
    interrupted,
    /// Something was in its way.
    blocked,
    /// What it held, rode or made for is no longer there.
    gone,
    /// Its target is too far away.
    out_of_reach,
    /// The capsule would not fit where it was to end.
    no_room,
    /// The clip that it was to follow is unknown, or has no root motion.
    no_root_motion,
    /// Its own conditions were not met.
    unable,
};

/// Its choices, for a log.
inline std::span<const std::string_view> names_of(StopCause /*cause*/) {
    static constexpr std::array<std::string_view, 10> names{
        "finished", "overruled",    "disabled", "interrupted",    "blocked",
        "gone",     "out_of_reach", "no_room",  "no_root_motion", "unable"};
    return names;
}

}  // namespace surefoot
