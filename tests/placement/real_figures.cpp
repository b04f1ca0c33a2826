#include "formats/formats.hpp"
#include "measure.hpp"
#include "plays.hpp"

#include <surefoot/traversal.hpp>

#include <map>

namespace surefoot::test::placement {
namespace {

struct Sample {
    std::string file;
    std::string walk;
    /// Empty for a file that has only its walk.
    std::string idle;
    float height = 1.8F;
    std::size_t legs = 2;
};

const std::vector<Sample> with_idles{{"rigs/universal_library.gltf", "Walk_Loop", "Idle_Loop"},
                                     {"rigs/quaternius_Knight.glb", "Walk", "Idle"},
                                     {"rigs/mesh2motion_kaiju.glb", "Walk", "Idle"},
                                     {"rigs/quaternius_Triceratops.glb", "Walk", "Idle", 1.8F, 4},
                                     {"rigs/quaternius_Rat.glb", "Walk", "Idle", 0.5F, 4},
                                     {"clips/quaternius_FarmHorse.fbx", "Walk", "Idle", 1.8F, 4}};

/// These are played with no idle.
const std::vector<Sample> walk_only{{"clips/kaykit_Mage.glb", "Walking_A", ""},
                                    {"clips/quaternius_AnimatedHuman.fbx", "Walk", ""},
                                    {"clips/cmu_02_01.bvh", "", ""},
                                    {"rigs/quaternius_George.glb", "Walk", ""},
                                    {"clips/Fox.glb", "Walk", "", 0.8F, 4}};

const footwork::Figure& figure_of(const Sample& sample) {
    static std::map<std::string, footwork::Figure> figures;
    if (!figures.contains(sample.file)) {
        const Result<ClipFile> read = bake::read_clips(data_path(sample.file), {});
        REQUIRE(read);
        std::vector<std::size_t> poses;
        if (!sample.idle.empty()) {
            poses.push_back(surefoot::clip_named(read->clips, sample.idle).value());
        }
        const Result<footwork::Figure> figure = footwork::figure_of(
            {read->rig, read->clips}, {surefoot::clip_named(read->clips, sample.walk).value()},
            poses, sample.height);
        REQUIRE((figure && figure.problems().empty() && figure->legs.size() == sample.legs));
        figures.emplace(sample.file, *figure);
    }
    return figures.at(sample.file);
}

const footwork::Figure& walker_of(const std::string& file, float height = 1.8F) {
    static std::map<std::string, footwork::Figure> figures;
    if (!figures.contains(file)) {
        const Result<ClipFile> read = bake::read_clips(data_path(file), {});
        REQUIRE(read);
        const Result<footwork::Figure> figure =
            footwork::walking_figure_of({read->rig, read->clips}, height);
        REQUIRE(figure);
        figures.emplace(file, *figure);
    }
    return figures.at(file);
}

const std::vector<std::string> people{"rigs/universal_library.gltf",
                                      "rigs/quaternius_Cyberpunk.glb",
                                      "clips/quaternius_AnimatedHuman.fbx",
                                      "rigs/quaternius_Knight.glb", "rigs/quaternius_George.glb"};

/// From the line between hip and ankle to the knee.
glm::dvec3 bend_of(const footwork::LegFrame& foot) {
    const glm::dvec3 along = glm::normalize(foot.ankle - foot.hip);
    return foot.knee - foot.hip - along * glm::dot(foot.knee - foot.hip, along);
}

/// The lower end of a sole, above ground that rises along x by `slope`.
double clearance(const Stage& stage, std::size_t leg, double slope = 0) {
    return std::min(stage.toe(leg).y - slope * stage.toe(leg).x,
                    stage.heel(leg).y - slope * stage.heel(leg).x);
}

}  // namespace

TEST_CASE("each real figure keeps the rules on random routes, however it is played", "[data]") {
    // With the gait at 60 frames a second all rules count, and otherwise those of posture. Of each
    // ten plays, nine must pass for a person. The others have short legs, or lack a walk or a run.
    const auto [file, floor] =
        GENERATE(table<std::string, int>({{people[0], 9},
                                          {people[1], 9},
                                          {people[2], 9},
                                          {people[3], 9},
                                          {people[4], 9},
                                          {"clips/RobotExpressive.glb", 7},
                                          {"rigs/godot_player.glb", 5},
                                          {"clips/CesiumMan.gltf", 6},
                                          {"clips/gdquest_mannequiny.glb", 3},
                                          {"clips/kaykit_Mage.glb", 1}}));
    footwork::Play play =
        GENERATE(footwork::Play{}, footwork::Play{.frames_per_second = 30},
                 footwork::Play{.frames_per_second = 144}, footwork::Play{.is_live = true},
                 footwork::Play{.crouches = true});
    CAPTURE(file, play.frames_per_second, play.is_live, play.crouches);
    const bool is_usual = play.frames_per_second == 60 && !play.is_live && !play.crouches;
    int passed = 0;
    int played = 0;
    for (std::uint32_t seed = 1; seed <= 4; ++seed) {
        for (std::size_t i = 0; i < footwork::ground_names.size(); ++i, ++played) {
            play.ground = static_cast<footwork::Ground>(i);
            const footwork::Recording recording =
                record(walker_of(file), footwork::random_route(seed), play);
            passed += failures_in(scores_of(recording, play.ground), !is_usual).empty() ? 1 : 0;
        }
    }
    CHECK(10 * passed >= floor * played);
}

TEST_CASE("short legs that stand across a slope settle, and do not stamp", "[data]") {
    const std::string file = GENERATE("clips/kaykit_Mage.glb", "clips/RobotExpressive.glb");
    const auto ground = static_cast<footwork::Ground>(GENERATE(range(1, 5)));
    const int variant = GENERATE(1, 3, 11);
    CAPTURE(file, ground, variant);
    CHECK(last_steps_of(record(walker_of(file), stand_about(variant), {ground})) == 0);
}

TEST_CASE("a figure's idle stands over its origin, and a clip that only falls is no run",
          "[data]") {
    const footwork::Figure& player = walker_of("rigs/godot_player.glb");
    ClipPose pose(player.rig);
    pose.sample(player.cycles.back().clip, 0);
    const Sole left = sole_of(player.legs[0], pose);
    const Sole right = sole_of(player.legs[1], pose);
    CHECK((left.heel + left.toe + right.heel + right.toe).z / 4 == within(0.02, 0));
    CHECK(walker_of("rigs/boxman.glb").cycles[1].clip.name != "drop_running");
}

TEST_CASE("a real clip's root motion is warped onto a target", "[data]") {
    const Result<ClipFile> file = bake::read_clips(data_path("rigs/universal_library.gltf"), {});
    REQUIRE(file);
    const JointId root = find_joint(file->rig, "root");
    CHECK_FALSE(
        move_clip_of(file->rig, file->clips[clip_named(file->clips, "Walk_Loop").value()], root));
    const Clip& clip =
        file->clips[clip_named(file->clips, GENERATE("Roll_RM", "Sword_Attack_RM")).value()];
    const Result<MoveClip> move = move_clip_of(file->rig, clip, root);
    REQUIRE(move);
    ClipPose pose(file->rig);
    pose.sample(clip, clip.duration);
    CHECK(move->root.back().offset.z == within(0.01, pose.joint_position(root).z));

    MeshWorld world;
    world.add(flat_floor());
    ActionCharacterSettings settings;
    settings.abilities.get<WarpedMove>().clips = {*move};
    ActionCharacter character(settings);
    const Anchor target{{1, 0, 0.8 * move->root.back().offset.z}, heading(40)};
    const auto rate = static_cast<float>(GENERATE(30, 144));
    for (int tick = 0; tick < static_cast<int>((move->duration + 0.2F) * rate); ++tick) {
        if (tick == 2) {
            character.state.abilities.request_start<WarpedMove>({move->name, {target}});
        }
        CharacterEvents events;
        character.tick({}, world, 1 / rate, events);
    }
    CHECK(glm::distance(character.position(), target.position) < 0.01);
    CHECK(glm::distance(character.body().forward, target.forward) < glm::radians(1.0F));
}

TEST_CASE("real animals gallop with no setting, pitched to the ground and within their budget",
          "[data]") {
    const auto [file, height] =
        GENERATE(table<std::string, float>({{"clips/Fox.glb", 0.8F},
                                            {"rigs/mesh2motion_fox.glb", 0.8F},
                                            {"rigs/quaternius_Rat.glb", 0.5F},
                                            {"rigs/quaternius_Triceratops.glb", 1.8F},
                                            {"clips/quaternius_FarmHorse.fbx", 1.8F}}));
    const auto ground = static_cast<footwork::Ground>(GENERATE(range(0, 5)));
    CAPTURE(file, ground);
    const footwork::Figure& figure = walker_of(file, height);
    const footwork::Recording recording =
        record(figure, straight_on(figure.cycles[running].speed), {ground});
    double pitch = 0;
    double sink = 0;
    double knee = 0;
    double animated_knee = 0;
    for (std::size_t i = 0; i < recording.frames.size(); ++i) {
        const footwork::Frame& frame = recording.frames[i];
        const auto pitch_of = [](const footwork::LegFrame& front, const footwork::LegFrame& back) {
            return std::atan2(front.hip.y - back.hip.y, front.hip.z - back.hip.z);
        };
        const double added = pitch_of(frame.feet[0], frame.feet[1]) -
                             pitch_of(frame.feet[0].animated, frame.feet[1].animated);
        pitch += i + 60 >= recording.frames.size() ? added / 60 : 0.0;
        double ground_under_hips = 0;
        for (const footwork::FootFrame& foot : frame.feet) {
            knee = std::max(knee, knee_of(foot));
            animated_knee = std::max(animated_knee, knee_of(foot.animated));
            ground_under_hips += mean_height(ground, foot.hip.z) / 4;
        }
        sink = std::max(sink, std::abs(frame.animated_pelvis.y - frame.body.y - frame.pelvis.y +
                                       ground_under_hips));
    }
    CHECK(pitch == within(radians(3), std::atan(grade_of(ground))));
    // These are the limits of the rules for two legs, where the ground is steepest.
    CHECK(sink < 0.2 * figure.gait.leg_length + (is_stairs(ground) ? footwork::riser / 2 : 0.0));
    CHECK(knee < std::max(animated_knee, 95.0) + 25);
}

TEST_CASE("real people stay as they are animated, at a cycle's own speed on the flat", "[data]") {
    const std::string file = GENERATE(from_range(people));
    const std::size_t cycle = GENERATE(walking, running);
    CAPTURE(file, cycle);
    const Likeness likeness = likeness_at_own_speed(walker_of(file), cycle);
    CHECK(likeness.pelvis < 0.01);
    CHECK(likeness.knee < 5);
}

TEST_CASE("real characters keep their bones' lengths and their knees' sides, and leave prints",
          "[data]") {
    const Sample sample = GENERATE(from_range(with_idles), from_range(walk_only),
                                   Sample{"clips/ozz_walk.fbx", "", ""});
    const auto ground = static_cast<footwork::Ground>(GENERATE(range(0, 5)));
    CAPTURE(sample.file, ground);
    const footwork::Figure& figure = figure_of(sample);
    const footwork::Recording placed = record(figure, figure.cycles[0], {ground});
    CHECK(measure(placed, ground).on_the_ground >= 0.8);  // as the hard rules of contact allow
    CHECK((placed.steps > 0 && placed.prints >= 0.95 * placed.steps));
    double stretch = 0;
    int bent_the_other_way = 0;
    for (std::size_t i = 1; i < placed.frames.size(); ++i) {
        for (std::size_t leg = 0; leg < sample.legs; ++leg) {
            const footwork::FootFrame& is = placed.frames[i].feet[leg];
            const footwork::LegFrame& own = is.animated;
            stretch = std::max(stretch, std::abs(glm::distance(is.hip, is.knee) -
                                                 glm::distance(own.hip, own.knee)));
            // The side that a knee is on is seen about the axis that it is animated to bend on.
            const glm::dvec3 axis = glm::cross(bend_of(own), own.ankle - own.hip);
            const bool is_bent = glm::length(bend_of(own)) > 0.02 * sample.height;
            bent_the_other_way +=
                is_bent && glm::dot(glm::cross(bend_of(is), is.ankle - is.hip), axis) < 0 ? 1 : 0;
        }
    }
    CHECK(stretch < 1e-3);
    CHECK(bent_the_other_way == 0);
}

TEST_CASE("real characters keep their pose on the flat with locking off", "[data]") {
    const Sample sample = GENERATE(from_range(with_idles), from_range(walk_only));
    CAPTURE(sample.file);
    Stage stage(figure_of(sample));
    stage.settings.lock_feet = false;
    stage.world.add(flat_floor());
    stage.body.velocity.z = stage.figure.cycles[walking].speed;
    float largest = 0;
    for (int i = 0; i < 240; ++i) {
        stage.body.position += glm::dvec3(stage.body.velocity) / 60.0;
        stage.frame(walking);
        largest = std::max(largest, stage.largest_move());
    }
    CHECK(largest < 0.001F);
}

TEST_CASE("real characters stand on steps, slopes and platforms", "[data]") {
    const Sample sample = GENERATE(from_range(with_idles));
    CAPTURE(sample.file);
    Stage stage(figure_of(sample));
    const double step = 0.1 * sample.height;
    SECTION("across a step, every foot is down and the hips drop") {
        stage.world.add(box_between({-9, -1, -9}, {9, -step, 9}));
        stage.world.add(box_between({0, -1, -9}, {9, 0, 9}));
        stage.stand(90);
        for (std::size_t leg = 0; leg < sample.legs; ++leg) {
            CHECK(clearance(stage, leg) == within(0.02, stage.toe(leg).x < 0 ? -step : 0));
        }
        float raised = 0;
        for (const Leg& leg : stage.figure.legs) {
            raised += stage.placed.joint_position(leg.bones[0]).y -
                      stage.animated.joint_position(leg.bones[0]).y;
        }
        CHECK(raised < 0);
        stage.body.grounded = false;
        stage.stand(13);  // the fade time
        CHECK(stage.largest_move() < 1e-4F);
    }
    SECTION("a foot over a drop does not reach for the bottom") {
        stage.world.add(box_between({-9, -9, -9}, {9, -1, 9}));
        stage.world.add(box_between({0, -9, -9}, {9, 0, 9}));
        stage.stand(90);
        for (std::size_t leg = 0; leg < sample.legs; ++leg) {
            CHECK(clearance(stage, leg) == within(0.02, 0));
        }
    }
    SECTION("on a slope every foot is down, and a body on four legs leans with it") {
        stage.world.add(slope_at(0, 20));
        stage.body.forward = heading(GENERATE(0, 40, 90, 180));
        stage.stand(90);
        for (std::size_t leg = 0; leg < sample.legs; ++leg) {
            CHECK(clearance(stage, leg, tangent(20)) == within(0.02, 0));
        }
        const double lean = radians(sample.legs > 2 ? 20 : 0);
        CHECK(glm::distance(stage.in_world(stage.result.tilt * glm::vec3(0, 1, 0)),
                            {-std::sin(lean), std::cos(lean), 0}) < 0.03);
    }
    SECTION("locks ride a platform that turns and rises") {
        const BodyId deck =
            stage.world.add({BoxShape{{5, 0.1F, 5}}, {{0, -0.1, 0}}, BodyKind::kinematic});
        stage.stand(1);
        const glm::dvec3 aboard = stage.toe(0);
        double slide = 0;
        for (int i = 1; i <= 120; ++i) {
            const Transform moved{{0.3 * i, 0.05 * i, 0},
                                  rotation_about({0, 1, 0}, static_cast<float>(i))};
            stage.world.move(deck, {moved.position - glm::dvec3(0, 0.1, 0), moved.rotation},
                             1.0F / 60);
            stage.body.position =
                to_world(moved, {0.015 * sample.height * std::sin(0.1 * i), 0, 0});
            stage.body.forward = moved.rotation * glm::vec3(0, 0, 1);
            stage.stand(1);
            slide = std::max(slide, glm::distance(to_local(moved, stage.toe(0)), aboard));
        }
        CHECK(slide < 0.02);
    }
}

TEST_CASE("real characters climb stairs the same way under any up vector", "[data]") {
    const Sample sample = GENERATE(from_range(with_idles));
    CAPTURE(sample.file);
    const Transform turn{.rotation = rotation_about({1, 2, 3}, 70)};
    Stage plain(figure_of(sample));
    Stage turned(figure_of(sample));
    plain.world.add(footwork::body_of(footwork::Ground::stairs_up, 20));
    turned.world.add(placed(footwork::body_of(footwork::Ground::stairs_up, 20), turn));
    const float speed = plain.figure.cycles[walking].speed;
    double apart = 0;
    for (int i = 0; i < 300; ++i) {
        const double z = i / 60.0 * speed - 1;
        plain.body = {.position = {0, std::max(z + 0.28, 0.0) * 0.18 / 0.28, z},
                      .velocity = {0, 0, speed}};
        turned.body = {to_world(turn, plain.body.position), turn.rotation * plain.body.up,
                       turn.rotation * plain.body.forward, turn.rotation * plain.body.velocity};
        plain.frame(walking);
        turned.frame(walking);
        apart = std::max(apart, glm::distance(to_local(turn, turned.toe(1)), plain.toe(1)));
    }
    CHECK(apart < 0.02);
}

}  // namespace surefoot::test::placement
