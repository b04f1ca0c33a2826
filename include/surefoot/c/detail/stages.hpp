#pragma once
// What a tick and an update of the feet have in common: their input, and the queuing of events.

#include <surefoot/c/detail/character_handle.hpp>
#include <surefoot/c/detail/surfaces.hpp>
#include <surefoot/character/debug_draw.hpp>
#include <surefoot/motion/detail/input_limits.hpp>

namespace surefoot::detail::c_api {

/// Refuses beforehand what a tick would leave out, so that a failure changes nothing.
inline void demand_within(bool is_within, float limit, const char* name) {
    if (!is_within) {
        demand(false, name,
               ("is beyond " + std::to_string(static_cast<std::int64_t>(limit))).c_str());
    }
}

inline glm::vec3 vector_within(const float* xyz, float limit, const char* name) {
    const glm::vec3 given = vector_of(xyz, name);
    demand_within(is_within(given, limit), limit, name);
    return given;
}

inline float number_within(float given, float limit, const char* name) {
    demand_within(is_within(array_of(&given, 1, name)[0], limit), limit, name);
    return given;
}

inline RootMotion root_motion_of(const SurefootRootMotion& given) {
    return {vector_within(given.displacement, max_root_motion, "root_motion"),
            number_within(given.turn_degrees, max_root_turn, "root_motion"), given.leaps != 0};
}

inline CharacterInput input_of(const SurefootInput& given) {
    const auto holds = [&](std::uint32_t button) { return (given.buttons & button) != 0; };
    CharacterInput input{
        .move = vector_within(given.move, max_input_scale, "move"),
        .face = vector_within(given.face, max_direction, "face"),
        .buttons = {.jump = holds(SUREFOOT_JUMP),
                    .crouch = holds(SUREFOOT_CROUCH),
                    .sprint = holds(SUREFOOT_SPRINT),
                    .dash = holds(SUREFOOT_DASH),
                    .prone = holds(SUREFOOT_PRONE)},
        .launch_speed = number_within(given.launch_speed, max_external_speed, "launch_speed"),
        .impulse = vector_within(given.impulse, max_external_speed, "impulse"),
        .up = vector_within(given.up, max_direction, "up"),
        .time_scale = given.time_scale == 0.0F ? 1.0F : given.time_scale,
        .crowd = given.crowd != nullptr ? given.crowd->crowd.get() : nullptr};
    demand(number_within(input.time_scale, max_input_scale, "time_scale") > 0.0F, "time_scale",
           "must be above 0");
    if (given.partner != nullptr) {
        input.partner = look_at(given.partner, [&](const auto& own) {
            const RemoteState* shown = shown_remotely(*given.partner);
            return shown != nullptr ? transform_of(shown->body, own.settings->feet.model)
                                    : own.character.transform();
        });
    }
    if (given.ragdoll != nullptr) {
        const SurefootRagdoll pose = read(given.ragdoll, "ragdoll");
        input.ragdoll = {vector_of(pose.pelvis, "pelvis"), vector_of(pose.velocity, "velocity"),
                         vector_of(pose.spine, "spine"), vector_of(pose.front, "front")};
    }
    if (given.root_motion != nullptr) {
        input.root_motion = root_motion_of(read(given.root_motion, "root_motion"));
    }
    return input;
}

inline void set_hit(SurefootEvent& event, const Hit& hit) {
    event.name = hit.collider.surface.hash;
    event.body = static_cast<std::uint64_t>(hit.collider.body);
    store(hit.point, event.point);
    store(hit.normal, event.direction);
}

inline void queue_events(const CharacterEvents& events, std::span<const Push> pushes,
                         CharacterKey key, Queue<SurefootEvent>& queue) {
    const auto add = [&](SurefootEventKind kind, int foot = -1, float speed = 0.0F) -> auto& {
        SurefootEvent& event = add_event(queue, kind, foot, speed);
        event.key = static_cast<std::uint32_t>(key);
        return event;
    };
    const auto add_ability = [&](SurefootEventKind kind, const AbilityEvent& ability) {
        static_assert(static_cast<int>(StopCause::unable) == SUREFOOT_UNABLE);
        SurefootEvent& event = add(kind);
        event.name = ability.ability.hash;
        event.cause = static_cast<std::int32_t>(ability.cause);
    };
    for (const Push& push : pushes) {
        SurefootEvent& event = add(SUREFOOT_PUSH, -1, push.speed);
        set_hit(event, {.point = push.point, .normal = push.direction, .collider = {push.body}});
        event.max_impulse = push.max_impulse;
    }
    for (const AbilityEvent& ability : events.abilities) {
        add_ability(ability.started ? SUREFOOT_ABILITY_STARTED : SUREFOOT_ABILITY_STOPPED, ability);
    }
    for (const AbilityEvent& ability : events.refusals) {
        add_ability(SUREFOOT_ABILITY_REFUSED, ability);
    }
    for (const KnockEvent& knock : events.knocks) {
        SurefootEvent& event = add(SUREFOOT_KNOCK);
        const glm::vec3 way = normalize_or(knock.impulse, glm::vec3(0.0F));
        set_hit(event, {.point = knock.point, .normal = way, .collider = {knock.body}});
        event.name = knock.withstood_by.hash;
        event.max_impulse = glm::length(knock.impulse);
    }
    for (const GroundEvent& ground : events.ground) {
        add(ground.landed ? SUREFOOT_REACHED_GROUND : SUREFOOT_LEFT_GROUND, -1, ground.speed);
    }
    for (const ContactEvent& contact : events.contacts) {
        if (contact.phase != ContactPhase::stay) {
            const bool enters = contact.phase == ContactPhase::enter;
            set_hit(add(enters ? SUREFOOT_CONTACT_ENTERED : SUREFOOT_CONTACT_EXITED, -1,
                        contact.closing_speed),
                    contact.hit);
        }
    }
    for (const Footstep& step : events.footsteps) {
        const bool lands = step.impact.id.kind == EventKind::landing;
        set_hit(add(lands ? SUREFOOT_LANDING : SUREFOOT_FOOTSTEP, step.foot, step.impact.speed),
                step.impact.hit);
    }
    for (const FootLift& lift : events.lifts) {
        add(SUREFOOT_LIFT, lift.foot);
    }
}

inline void demand_room(const SurefootCharacter& self, const SurefootSurfaces* surfaces) {
    self.events.demand_room("character");
    if (surfaces != nullptr) {
        surfaces->sink.effects.demand_room("surfaces");
    }
}

/// Queues what has come of a stage, and plays its effects.
template <class List>
void deliver(SurefootCharacter& self, Simulated<List>& own, const CharacterEvents& events,
             std::span<const Push> pushes, const AnyWorld& world, SurefootSurfaces* surfaces) {
    queue_events(events, pushes, key_of(own.character.identity, own.character.state), self.events);
    if (surfaces != nullptr) {
        own.character.play(events, surfaces->manager, world, surfaces->sink);
    }
}

/// The same after a tick, whose debug lines it keeps.
template <class List>
void deliver_tick(SurefootCharacter& self, Simulated<List>& own, const CharacterInput& input,
                  const MoveResult& result, const CharacterEvents& events, const AnyWorld& world,
                  SurefootSurfaces* surfaces) {
    self.is_crushed = result.crushed;
    self.remote.reset();
    if (self.keeps_lines) {
        self.lines[0].clear();
        debug_draw(own.character, input, events,
                   [&](const DebugLine& line) { self.lines[0].push_back(line); });
    }
    deliver(self, own, events, result.pushes, world, surfaces);
}

/// Call it last, once the work is done.
inline void report_faults(const Faults& faults, float dt) {
    demand(!faults.bad_hit, "a callback", "reported a hit that cannot be");
    demand(!faults.bad_pose, "pose", "lacks the joint of a foot, or has it out of range");
    demand(!faults.bad_input, "input", "is out of range, and was left out");
    report_cut(dt);
}

/// Calls `stage` with the character's Simulated, the world and empty events.
template <class Stage>
auto run_stage(SurefootCharacter* character, const SurefootWorld* world,
               const SurefootSurfaces* surfaces, Stage stage) {
    return change(character, [&](auto& own) {
        demand_room(*character, surfaces);
        CharacterEvents events;
        return stage(own, non_null(world, "world").any, events);
    });
}

}  // namespace surefoot::detail::c_api
