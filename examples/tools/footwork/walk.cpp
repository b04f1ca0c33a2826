#include "walk.hpp"

#include "figures/actor.hpp"

#include <surefoot/character.hpp>

namespace footwork {
namespace {

using namespace surefoot;

using Walker = BasicCharacter<AbilityList<>, most_feet>;

Walker::Settings settings_for(const Figure& figure, bool is_live,
                              const PlacementSettings& placement) {
    Walker::Settings settings{.placement = placement};
    settings.motor.height = std::max(figure.height, 2.0F * settings.motor.radius);
    settings.locomotion.max_speed = 1.0F;  // so that a move is in m/s
    settings.feet = {.mode = is_live ? FootMode::contact : FootMode::baked,
                     .feet = figure.feet,
                     .impact = ImpactId{"footstep"},
                     .body_height = figure.height};
    return settings;
}

/// Any ground takes a print as long as the sole, up to the usual size.
SurfaceSettings prints_for(const Figure& figure) {
    constexpr float width_share = 0.36F;
    float length = 0.03F;  // m, for legs that end in a point
    for (const Leg& leg : figure.legs) {
        length = std::clamp(leg.sole_length, length, DecalChoice{}.size.y);
    }
    SurfaceSettings settings{
        .types = {{SurfaceId{"ground"}, {{ImpactId{"footstep"}, EffectId{"print"}}}}},
        .fallback_type = SurfaceId{"ground"}};
    settings.effects.push_back(
        {.id = EffectId{"print"}, .decal = {{PrefabId{"print"}}, {width_share * length, length}}});
    return settings;
}

Frame frame_of(const Actor& actor, const Body& body, double time) {
    const Figure& figure = *actor.figure;
    const Transform transform = transform_of(body);
    const auto world = [&](const glm::vec3& point) {
        return to_world(transform, glm::dvec3(point));
    };
    const auto leg_in = [&](const Leg& leg, const auto& pose) {
        const Sole sole = sole_of(leg, pose);
        return LegFrame{world(pose.joint_position(leg.bones[0])),
                        world(pose.joint_position(leg.bones[1])), world(sole.ankle),
                        world(sole.heel), world(sole.toe)};
    };
    Frame frame{time, body.position, body.forward};
    for (std::size_t i = 0; i < figure.legs.size(); ++i) {
        if (const Leg& leg = figure.legs[i]; !leg.bones.empty()) {
            const FootTarget& target = actor.placement.feet[i];
            const float weight = target.weight > 0.0F
                                     ? (target.is_planted ? 1.0F : 0.0F)
                                     : contact_weight(actor.animator.playing_clips(), i);
            frame.feet.push_back({leg_in(leg, actor.placed), weight, leg_in(leg, actor.animator)});
        }
    }
    for (const FootFrame& foot : frame.feet) {
        frame.pelvis += foot.hip / static_cast<double>(frame.feet.size());
        frame.animated_pelvis += foot.animated.hip / static_cast<double>(frame.feet.size());
    }
    const glm::mat4 turn = glm::mat4_cast(transform.rotation);
    for (std::size_t i = 0; i < figure.rig.joints.size(); ++i) {
        frame.joints.push_back(turn * actor.placed.joint_matrix(static_cast<JointId>(i)));
    }
    return frame;
}

/// SplitMix64. The standard distributions differ between libraries.
struct Dice {
    std::uint64_t state = 0;

    float unit() {
        std::uint64_t bits = state += 0x9E3779B97F4A7C15U;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
        return static_cast<float>((bits ^ (bits >> 31U)) >> 40U) / 16777216.0F;
    }
    float between(float low, float high) { return low + (high - low) * unit(); }
};

/// A figure on a ground, and what has been seen of it.
struct Studio {
    Studio(const Figure& figure, const Walker::Settings& settings, const CharacterStart& start,
           int frames_per_second)
        : walker(settings, start),
          actor(figure),
          surfaces(prints_for(figure)),
          recording{frames_per_second} {}

    void tick(const CharacterInput& input, float dt) {
        recording.faults |= walker.tick(input, world, dt, events).faults;
    }

    /// After the animator. With no stride, placement has only the contacts and any baked steps.
    void place(const FeetInput& input, const Stride* stride, float dt) {
        recording.faults |= walker.update_feet(input, actor.animator, world, dt, events);
        const ClipPose& without_clips = actor.animator;
        if (walker.settings().feet.mode == FootMode::contact) {
            actor.place(walker, {.feet = input}, without_clips, world, dt, events);
        } else {
            actor.place(walker, {.feet = input, .stride = stride}, actor.animator, world, dt,
                        events);
        }
        recording.faults |= actor.placement.faults;
        recording.bad_joint =
            actor.placement.faults.bad_pose ? actor.placement.bad_joint : recording.bad_joint;
    }

    void keep_frame(const Body& body, double time) {
        for (const Footstep& step : events.footsteps) {
            ++recording.steps;
            recording.prints +=
                surfaces.play(step.impact, world).decal == PlayOutcome::played ? 1 : 0;
        }
        recording.frames.push_back(frame_of(actor, body, time));
    }

    MeshWorld world;
    Walker walker;
    Actor actor;
    SurfaceManager surfaces;
    CharacterEvents events;
    Recording recording;
};

}  // namespace

Recording record(const Figure& figure, const surefoot::FigureCycle& cycle, const Walk& walk) {
    constexpr int run_up = 3;           // s, before the recording
    constexpr float at_once = 1000.0F;  // m/s²
    const float dt = 1.0F / static_cast<float>(walk.frames_per_second);
    const float speed = walk.pace * cycle.speed;
    const glm::vec3 heading = rotation_about({0, 1, 0}, walk.heading_degrees) * glm::vec3(0, 0, 1);
    glm::dvec3 start =
        glm::dvec3(walk.start.x, 0.0, walk.start.y) - glm::dvec3(heading * (speed * run_up));
    start.y = ground_height(walk.ground, start.z) + (start.z > 0.0 ? riser : 0.0);
    Walker::Settings settings = settings_for(figure, walk.is_live, walk.placement);
    settings.locomotion.acceleration = at_once;
    Studio studio(figure, settings, {.position = start, .forward = heading},
                  walk.frames_per_second);
    studio.world.add(body_of(
        walk.ground, glm::length(start) + speed * (walk.seconds + run_up) + 10.0F * figure.height));
    studio.walker.state.locomotion.velocity = heading * speed;
    const auto last = static_cast<int>(std::lround(walk.seconds / dt));
    for (int index = 1 - run_up * walk.frames_per_second; index <= last; ++index) {
        const double time = static_cast<double>(index) / walk.frames_per_second;
        const double in_cycle = time - cycle.clip.duration * std::floor(time / cycle.clip.duration);
        studio.events.clear();
        studio.tick({.move = heading * speed}, dt);
        studio.actor.animator.sample(cycle.clip, in_cycle);
        studio.actor.animator.advice.playing = {
            {&cycle.steps, in_cycle + cycle.clip.duration - dt, dt}};
        studio.place(studio.walker.feet_input(), nullptr, dt);
        if (index >= 0) {
            studio.keep_frame(studio.walker.body(), time);
        }
    }
    return std::move(studio.recording);
}

Recording record(const Figure& figure, const Route& route, const Play& play) {
    constexpr int ticks_per_second = 60;
    std::vector<CharacterInput> sticks;
    double reach = 10.0 * figure.height;
    for (const Stage& stage : route.stages) {
        sticks.resize(
            sticks.size() + static_cast<std::size_t>(std::lround(stage.seconds * ticks_per_second)),
            {.move = {stage.move.x, 0.0F, stage.move.y},
             .face = {stage.face.x, 0.0F, stage.face.y}});
        reach += stage.seconds * glm::length(stage.move);
    }
    Studio studio(figure, settings_for(figure, play.is_live, play.placement),
                  {.position = {0, 0, -2}}, play.frames_per_second);
    studio.world.add(body_of(play.ground, reach + 2.0));
    const auto rate = static_cast<std::size_t>(play.frames_per_second);
    const float dt = 1.0F / static_cast<float>(rate);
    std::size_t ticks = 0;
    for (std::size_t frame = 1; frame * ticks_per_second <= sticks.size() * rate; ++frame) {
        studio.events.clear();
        for (; ticks * rate < frame * ticks_per_second; ++ticks) {
            studio.tick(sticks[ticks], 1.0F / ticks_per_second);
        }
        const float blend = 1.0F - static_cast<float>(ticks * rate - frame * ticks_per_second) * dt;
        const FeetInput input = studio.walker.feet_input(blend);
        Animator& animator = studio.actor.animator;
        animator.advance(
            {input.body, studio.actor.state.ahead,
             play.crouches ? Figure::crouching : Figure::upright, play.placement.weight > 0.0F},
            dt);
        studio.place(input, &animator.advice.stride, dt);
        studio.keep_frame(studio.walker.body(blend),
                          static_cast<double>(frame) / play.frames_per_second);
    }
    return std::move(studio.recording);
}

Route random_route(std::uint32_t seed) {
    constexpr int stages = 7;
    Dice random{seed};
    Route route{"random-" + std::to_string(seed),
                {{0.5F}, {random.between(1.5F, 2.5F), {0.0F, random.between(1.0F, 2.5F)}}}};
    for (int i = 0; i < stages; ++i) {
        const float radians = glm::radians(random.between(-130.0F, 130.0F));
        const glm::vec2 way(std::sin(radians), std::cos(radians));
        const float kind = random.unit();
        const float speed = random.between(0.5F, kind < 0.7F ? 2.2F : 4.0F);
        const float seconds = random.between(0.8F, 2.2F);
        route.stages.push_back(kind < 0.2F ? Stage{seconds, {}, kind < 0.1F ? way : glm::vec2(0.0F)}
                                           : Stage{seconds, way * speed});
    }
    return route;
}

}  // namespace footwork
