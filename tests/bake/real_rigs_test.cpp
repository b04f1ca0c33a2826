// Game characters against their labels, and against changes that must not matter. Prints the
// figures of the docs.

#include <formats.hpp>

#include <steps/variants.hpp>

#include <cstdio>
#include <fstream>
#include <map>
#include <sstream>

namespace surefoot::test {
namespace {

struct RealRig {
    ClipFile file;
    Result<Steps> steps;
};

/// By file name. Motion capture is left to the force plates.
const std::map<std::string, RealRig>& real_rigs() {
    static const std::map<std::string, RealRig> all = [] {
        std::map<std::string, RealRig> found;
        for (const char* folder : {"rigs", "clips"}) {
            for (const auto& entry : std::filesystem::directory_iterator(data_path(folder))) {
                const std::string extension = entry.path().extension().string();
                if (extension == ".glb" || extension == ".gltf" || extension == ".fbx") {
                    const Result<ClipFile> file = bake::read_clips(entry, {});
                    REQUIRE(file);
                    found.emplace(entry.path().filename().string(),
                                  RealRig{*file, bake_steps(file->rig, file->clips)});
                }
            }
        }
        return found;
    }();
    return all;
}

TEST_CASE("Game characters have the feet and the steps of their labels", "[data]") {
    std::ifstream labels(data_path("rigs/labels.tsv"));
    int rows = 0;
    for (std::string line; std::getline(labels, line);) {
        std::array<std::string, 6> cells;
        std::istringstream row(line);
        for (std::string& cell : cells) {
            std::getline(row, cell, '\t');
        }
        if (rows++ == 0 || cells[1] == "any") {
            continue;
        }
        INFO(line);
        const Result<Steps>& steps = real_rigs().at(cells[0]).steps;
        REQUIRE((steps ? steps->feet.size() : 0) == std::stoul(cells[1]));
        for (std::size_t i = 0; steps && i < steps->clips.size(); ++i) {
            const ClipSteps& clip = steps->clips[i];
            std::size_t landings = 0;
            for (std::size_t foot = 0; clip.name == cells[2] && foot < steps->feet.size(); ++foot) {
                CHECK((cells[4] == "any" ||
                       times_of(clip, StepKind::plant, foot).size() == std::stoul(cells[4])));
                CHECK((cells[3] != "air" || clip.contacts[foot].empty()));
                landings += times_of(clip, StepKind::land, foot).size();
            }
            CHECK((clip.name != cells[2] || landings == std::stoul(cells[5])));
        }
    }
    CHECK(rows > 50);
}

TEST_CASE("Real feet and steps survive changes that should not matter", "[data]") {
    namespace baking = detail::baking;
    const VariantMaker& maker =
        variant_makers.at(GENERATE(range<std::size_t>(0, variant_makers.size())));
    int clips = 0;
    std::string changed;
    int changes = 0;
    for (const auto& [name, real] : real_rigs()) {
        const auto is_plain = [&](const ClipSteps& clip) {
            const bool counts =
                baking::is_named_as_gait(clip.name) || baking::is_named_as_idle(clip.name) ||
                baking::is_named_as_jump(clip.name) || baking::is_named_as_airborne(clip.name);
            clips += counts ? 1 : 0;
            return counts;
        };
        for (const std::string& what :
             changes_under(maker, real.file.rig, real.file.clips, real.steps, 0.05, is_plain)) {
            CAPTURE(maker.first, name);
            CHECK(what != "feet");
            changed.append(" ").append(name).append(":").append(what);
            ++changes;
        }
    }
    std::printf("%-24s %d of %d clips change%s\n", maker.first, changes, clips, changed.c_str());
    CHECK(50 * changes <= clips);
}

}  // namespace
}  // namespace surefoot::test
