#pragma once

#include <surefoot/core/fields.hpp>

#include <string>
#include <vector>

namespace surefoot {

/// A foot or hand that the user names outright.
struct FootChoice {
    /// What to call it. When empty, one is chosen.
    std::string name{};
    /// The name of its joint.
    std::string joint{};
};

/// How `bake_steps` works. The defaults suit most rigs.
struct BakeSettings {
    /// Tells landings from plants.
    bool landings = true;
    /// The shortest flight that ends in a landing, in seconds. Runners fly for about 0.1 s.
    float landing_after = 0.18F;
    /// Reads only some of the frames, for long takes.
    int every_nth_frame = 1;
    /// Takes the times from the run-time contact detector, fed frame by frame, to preview it.
    bool live = false;
    /// Replaces the search for feet.
    std::vector<FootChoice> feet{};
    /// Tracked as well as the feet.
    std::vector<FootChoice> hands{};
    /// The clips to analyse, by name. When empty, all that drive the character.
    std::vector<std::string> clips{};
};

/// Lists the fields for files, validation and states.
inline void describe(FieldVisitor& field, FootChoice& choice) {
    field({"name"}, choice.name);
    field({"joint"}, choice.joint);
}

/// Lists the fields for files, validation and states.
inline void describe(FieldVisitor& field, BakeSettings& bake) {
    field({"landings"}, bake.landings);
    field({"landing_after", "s", at_least(0)}, bake.landing_after);
    field({"every_nth_frame", "", at_least(1)}, bake.every_nth_frame);
    field({"live"}, bake.live);
    field({"feet"}, bake.feet);
    field({"hands"}, bake.hands);
    field({"clips"}, bake.clips);
}

}  // namespace surefoot
