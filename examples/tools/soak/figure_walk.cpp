#include "figure_walk.hpp"

#include "figures/actor.hpp"
#include "formats/formats.hpp"
#include "level_moves.hpp"

namespace surefoot::tools::walk {
namespace {

using Player = BasicCharacter<ActionAbilities<>, footwork::most_feet>;

Result<footwork::Figure> read_figure(const std::string& file) {
    if (!std::filesystem::exists(file) && (file == "mannequin" || file == "dog")) {
        return file == "dog" ? footwork::walking_figure_of(footwork::dog(), 0.8F)
                             : footwork::walking_figure_of(footwork::mannequin(), {});
    }
    Result<ClipFile> clips = bake::read_clips(file, {});
    return clips ? footwork::walking_figure_of({std::move(clips->rig), std::move(clips->clips)}, {})
                 : clips.problems();
}

/// The height of the ground that a walk from `soles` to over `point` would end on.
double ground_towards(const AnyWorld& world, const Point& soles, const Point& point, float step) {
    constexpr double gap = 0.05;  // m
    const Filter filter{.layers = detail::feet_mask(move_layers)};
    const int count = static_cast<int>(flat_distance(soles, point) / gap) + 1;
    double ground = soles.y;
    for (int i = 0; i <= count; ++i) {
        Point at = glm::mix(soles, point, static_cast<double>(i) / count);
        at.y = ground + step;
        const std::optional<Hit> hit = world.cast_ray({at, {0, -1, 0}, 2 * step}, filter);
        ground = hit && !hit->began_in_overlap ? hit->point.y : ground;
    }
    return ground;
}

/// What is wrong with this frame's pose, or null.
const char* judge_pose(const footwork::Actor& actor, const Player& player, const AnyWorld& world) {
    constexpr float slack = 0.05F;         // m
    constexpr float pelvis_budget = 0.3F;  // legs from the smoothed ground, and half a step
    const float step = player.base_settings().motor.max_step_height;
    const Placement<footwork::most_feet>& placement = actor.placement;
    if (placement.faults || !detail::is_finite(placement.pelvis_offset)) {
        return "fault";
    }
    const footwork::Figure& figure = *actor.figure;
    float raised = 0.0F;
    float legs = 0.0F;
    for (const Leg& leg : figure.legs) {
        if (leg.bones.empty()) {
            continue;
        }
        raised += (actor.placed.joint_position(leg.bones[0]) -
                   actor.animator.joint_position(leg.bones[0]))
                      .y;
        legs += 1.0F;
        const Sole placed = sole_of(leg, actor.placed);
        const Sole animated = sole_of(leg, actor.animator);
        // A foot's own lift is no part of how far it is from its ground.
        const float lift = std::max(std::min(animated.heel.y, animated.toe.y), 0.0F);
        const double low = player.position().y + std::min(placed.heel.y, placed.toe.y);
        const auto is_near = [&](double ground) {
            return low > ground - step - slack && low < ground + lift + step + slack;
        };
        const auto is_near_under = [&](const glm::vec3& end) {
            return is_near(ground_towards(world, player.position(),
                                          to_world(player.transform(), Point(end)), step));
        };
        if (player.grounded() && !is_near(player.position().y) && !is_near_under(placed.heel) &&
            !is_near_under(placed.toe)) {
            return "a foot is more than a step from the body's ground";
        }
    }
    const float budget = pelvis_budget * figure.gait.leg_length + step / 2;
    return std::abs(raised / legs - placement.height_offset) > budget ||
                   std::abs(placement.height_offset) > step + slack
               ? "the pelvis is out of its budget"
               : nullptr;
}

/// One character, until it falls off the level or something is wrong. Returns that, or null.
const char* play(const footwork::Figure& figure, const Point& start, double bottom, Level& level,
                 detail::Random& random, int& age, long& placed) {
    constexpr int lifetime = 1200;
    Player::Settings settings{.layers = move_layers};
    settings.feet = {.mode = FootMode::baked, .feet = figure.feet, .body_height = figure.height};
    Player player(settings, {.position = start});
    footwork::Actor actor(figure);
    const BodyId deck =
        level.add({BoxShape{{1.5F, 0.1F, 1.5F}}, {start - Point(0, 0.3, 0)}, BodyKind::kinematic});
    CharacterInput input;
    const char* failure = nullptr;
    for (age = 0; age < lifetime && player.position().y > bottom && failure == nullptr; ++age) {
        // It comes up through the floor, circles and turns, and sinks again.
        const double time = age * double{dt};
        level.move(
            deck,
            {start + Point(std::sin(time), 0.3 - 0.6 * std::cos(0.7 * time), std::cos(time) - 1),
             rotation_about({0, 1, 0}, static_cast<float>(20 * time))},
            dt);
        if (random.below(60) == 0) {
            input.move =
                heading(random.between(0, 360)) * std::max(random.between(-0.2F, 1.0F), 0.0F);
        }
        if (random.below(30) == 0) {
            input.buttons = {random.below(6) == 0, random.below(10) == 0, random.below(4) == 0, 0,
                             random.below(12) == 0};
        }
        CharacterEvents events;
        player.tick(input, level.world(), dt, events);
        const int style =
            player.is_doing<Crouch>() ? footwork::Figure::crouching : footwork::Figure::upright;
        const Faults faults =
            actor.animate(player, player.feet_input(), style, level.world(), dt, events);
        failure = faults ? "fault" : judge_pose(actor, player, level.world());
        placed += actor.placement.feet[0].is_locked ? 1 : 0;
    }
    level.remove(deck);
    return failure;
}

}  // namespace

std::optional<int> soak_figure(const std::string& file, const LevelGeometry& geometry, Level& level,
                               long ticks, std::uint64_t seed) {
    const Result<footwork::Figure> figure = read_figure(file);
    if (!figure.problems().empty()) {
        std::fprintf(stderr, "%s: %s\n", file.c_str(), to_string(figure.problems()).c_str());
    }
    if (!figure || figure->legs.empty()) {
        return 1;
    }
    int failures = 0;
    long placed = 0;
    long done = 0;
    for (; done < ticks; ++seed) {
        detail::Random random(detail::mix_bits(seed));
        const std::optional<Point> start = geometry.walkable_spot(random);
        if (!start) {
            return std::nullopt;
        }
        const std::vector<BodyId> furniture = add_furniture(level, *start, random);
        int age = 0;
        if (const char* failure =
                play(*figure, *start, geometry.bottom() - height, level, random, age, placed)) {
            ++failures;
            std::printf("%s: seed %lu, tick %d\n", failure, static_cast<unsigned long>(seed), age);
        }
        done += age;
        for (const BodyId body : furniture) {
            level.remove(body);
        }
    }
    std::printf("%ld frames, %ld with the first foot locked, %d failures\n", done, placed,
                failures);
    return failures == 0 && placed > 0 ? 0 : 1;
}

}  // namespace surefoot::tools::walk
