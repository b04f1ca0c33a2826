// Runs surefoot-bake as a user would.

#include <surefoot/io/steps_file.hpp>

#include <io/scratch_folder.hpp>
#include <steps/bvh_text.hpp>
#include <steps/expectations.hpp>

#include <cstdlib>

namespace surefoot::test {
namespace {

struct Shell : ScratchFolder {
    Shell() { write("walk.bvh", bvh_text(BipedWalk{}, 3.4, 60.0)); }

    /// The exit status.
    int bake(const std::string& arguments) {
        const std::string command = "cd '" + path().string() +
                                    "' && { '" SUREFOOT_BAKE_PROGRAM "' " + arguments +
                                    " >out 2>err; echo $? >status; }";
        REQUIRE(std::system(command.c_str()) == 0);
        UNSCOPED_INFO(read("err"));
        return std::stoi(read("status"));
    }

    [[nodiscard]] Steps steps(const std::string& name) const {
        const Result<Steps> file = read_steps(path() / name);
        REQUIRE(file);
        return *file;
    }
};

TEST_CASE_METHOD(Shell, "The tool writes a steps file beside its input and says what it found") {
    REQUIRE(bake("walk.bvh") == 0);
    check_walk(steps("walk.steps.json").clips.at(0));
    for (const char* part :
         {"unit: 0.01 m (inferred), up: y (inferred)", "Left (LeftToe)", "7 plants"}) {
        CHECK(mentions(read("out"), part));
    }
}

TEST_CASE_METHOD(Shell, "Each flag reaches the bake") {
    write("jump.bvh", bvh_text(jump(0.5), 1.6, 60.0));
    const auto first_down = [&](const std::string& flags) {
        REQUIRE(bake(flags + " jump.bvh -o j.json") == 0);
        return steps("j.json").clips.at(0).events.at(2);
    };
    const StepEvent landing = first_down("--clip jump");
    CHECK(landing.kind == StepKind::land);
    CHECK(first_down("--no-landings").kind == StepKind::plant);
    CHECK(first_down("--landing-after 0.7").kind == StepKind::plant);
    CHECK(first_down("--unit mm --up Y").speed == within(0.01, landing.speed / 10.0F));
    CHECK(std::remainder(first_down("--live --every-nth-frame 3").time, 0.05) == within(1e-4, 0.0));
    first_down("--foot Peg=RightFoot --foot LeftToe --hand Top=Head");
    CHECK(steps("j.json").feet ==
          std::vector<StepFoot>{{"Peg", "RightFoot"}, {"Left", "LeftToe"}, {"Top", "Head"}});
}

TEST_CASE_METHOD(Shell, "One bad file in a batch is reported, and the others are done") {
    write("broken.bvh", read("walk.bvh").substr(0, 2000));
    write("notes.txt", "hello");
    write("WALK 2", read("walk.bvh"));
    CHECK(bake("broken.bvh gone.fbx notes.txt walk.bvh 'WALK 2' --out-dir new/folder") == 1);
    for (const char* part : {"broken.bvh: line", "gone.fbx: ", "notes.txt: not a BVH"}) {
        CHECK(mentions(read("err"), part));
    }
    check_walk(steps("new/folder/walk.steps.json").clips.at(0));
    check_walk(steps("new/folder/WALK 2.steps.json").clips.at(0));
}

TEST_CASE_METHOD(Shell, "A failed run leaves every existing file intact") {
    const std::string walk = read("walk.bvh");
    write("kept", "precious");
    write("broken.bvh", "HIERARCHY");
    CHECK(bake("broken.bvh -o kept --plot kept") == 1);
    CHECK(bake("walk.bvh --clip Trot -o kept") == 1);
    CHECK(read("kept") == "precious");
    CHECK(bake("walk.bvh -o ./walk.bvh") == 1);
    CHECK(bake("walk.bvh --plot walk.bvh") == 1);
    CHECK(read("walk.bvh") == walk);
}

TEST_CASE_METHOD(Shell, "Two inputs of one name do not overwrite each other's steps") {
    write("walk.take", bvh_text(jump(0.5), 1.6, 60.0));
    CHECK(bake("walk.bvh walk.take") == 1);
    check_walk(steps("walk.steps.json").clips.at(0));
}

TEST_CASE_METHOD(Shell, "Bad usage exits with 2, and help with 0") {
    CHECK(bake(GENERATE("", "walk.bvh walk.bvh -o a", "walk.bvh --up w", "walk.bvh --unit 0",
                        "walk.bvh --every-nth-frame 0", "walk.bvh --landing-after nan",
                        "walk.bvh -o a --out-dir b")) == 2);
    CHECK(bake("--help") == 0);
}

TEST_CASE_METHOD(Shell, "The plot shades each contact, and names stay plain text in it") {
    write("<b>&.bvh", read("walk.bvh"));
    REQUIRE(bake("'<b>&.bvh' --foot '</text>\x01=LeftToe' --plot p.svg") == 0);
    const std::string svg = read("p.svg");
    CHECK(mentions(svg, "&#60;b&#62;&#38;.bvh"));
    CHECK(mentions(svg, ">&#60;/text&#62;?</text>"));
    const std::string shade = "class='contact'";
    CHECK(svg.size() - replaced(svg, shade, "").size() == 4 * shade.size());
}

}  // namespace
}  // namespace surefoot::test
