#include "plays.hpp"

#include <surefoot/figure/move_poser.hpp>

namespace surefoot::test::placement {

TEST_CASE("a figure without a clip for it crawls flat, with its head above the ground") {
    const Figure& figure = person();
    const ActionAbilities<> abilities;
    const AnimatorParameters told{
        .speed = 1, .height = 0.4F, .ability_index = Prone{}.options.animator_index};
    MovePoser poser(figure);
    GaitState gait;
    ClipPose pose(figure.rig);
    for (int frame = 0; frame < 90; ++frame) {
        poser.advance(abilities, told, true, 1.0F / 60);
        const GaitInput crouched{.body = {.velocity = {0, 0, 1}, .moving = true},
                                 .style = Figure::crouching};
        play_cycles(figure,
                    advance_gait(figure.gait, gait, poser.gait_input(crouched), 1.0F / 60).clips,
                    pose);
    }
    PlacedPose placed(pose);
    poser.finish(placed, {});
    CHECK(poser.placement_weight() == 0);
    for (const char* name : {"Head", "Hips", "LeftFoot", "RightHand"}) {
        CAPTURE(name);
        CHECK(placed.joint_position(find_joint(figure.rig, name)).y == within(0.2, 0.2));
    }
}

TEST_CASE("a figure that has only a walk stands with both feet down, side by side") {
    footwork::Source source = footwork::mannequin();
    source.clips = {source.clips[1]};
    const Result<Figure> figure = footwork::walking_figure_of(source, {});
    REQUIRE(figure);
    GaitState gait;
    ClipPose pose(figure->rig);
    play_cycles(*figure, advance_gait(figure->gait, gait, {}, 1.0F / 60).clips, pose);
    const std::array soles{sole_of(figure->legs[0], pose), sole_of(figure->legs[1], pose)};
    CHECK(soles[0].ankle.z == within(0.03, soles[1].ankle.z));
    for (const Sole& sole : soles) {
        CHECK(std::min(sole.heel.y, sole.toe.y) == within(0.01, 0));
    }
}

TEST_CASE("a figure's own clip for a move fades in, follows the move's progress and fades out") {
    footwork::Source source = footwork::mannequin();
    source.clips.push_back(source.clips[3]);
    source.clips.back().name = "Ledge_Climb";
    const Result<Figure> figure = footwork::walking_figure_of(source, {});
    REQUIRE(figure);
    MovePoser poser(*figure);
    const auto play = [&](int ability) {
        for (int frame = 0; frame < 60; ++frame) {
            poser.advance(ActionAbilities<>{},
                          {.ability_index = ability, .ability_progress = 0.25F}, true, 1.0F / 60);
        }
        return poser.clips()[static_cast<std::size_t>(FigureMove::climb)];
    };
    const ClipAdvice climbing = play(Mantle{}.options.animator_index);
    CHECK(climbing.weight == within(1e-3, 1.0));
    CHECK(climbing.time == within(1e-6, 0.25));
    CHECK(play(-1).weight == 0);
}

}  // namespace surefoot::test::placement
