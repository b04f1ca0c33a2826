#pragma once
// Makes a character, and ticks it.

#include <surefoot/c/detail/stages.hpp>
#include <surefoot/c/detail/steps.hpp>

namespace surefoot::detail::c_api {

/// The caller's arrays as a pose policy.
struct ArrayPose {
    std::span<const float> positions{};
    std::span<const char* const> names{};
    std::span<const PlayingClip> clips{};

    /// A joint that is not there is too far away to be used, which the feet report.
    [[nodiscard]] glm::vec3 joint_position(JointId joint) const {
        const auto index = static_cast<std::size_t>(joint);
        return index < positions.size() / 3
                   ? glm::vec3(positions[3 * index], positions[3 * index + 1],
                               positions[3 * index + 2])
                   : glm::vec3(1e9F);
    }
    [[nodiscard]] std::size_t joint_count() const { return names.size(); }
    [[nodiscard]] std::string_view joint_name(JointId joint) const {
        const char* name = names[static_cast<std::size_t>(joint)];
        return name == nullptr ? "" : name;
    }
    [[nodiscard]] std::span<const PlayingClip> playing_clips() const { return clips; }
};

template <class Settings>
Settings settings_of(const char* json, Names& names) {
    Settings settings =
        json == nullptr ? Settings{} : value_of(parse_settings<Settings>(json, names));
    if (settings.feet.feet.size() > most_feet) {
        throw Failure{SUREFOOT_BAD_DATA, "/feet/feet: there is room for 8 feet"};
    }
    return settings;
}

template <class List>
SurefootCharacter* new_character(const char* json, const CharacterStart& start) {
    using Settings = typename Simulated<List>::Settings;
    auto names = std::make_shared<Names>();
    auto settings = std::make_shared<const Settings>(settings_of<Settings>(json, *names));
    return new SurefootCharacter{Simulated<List>{settings, {settings, start}}, std::move(names)};
}

inline SurefootCharacter* new_character(const SurefootCharacterStart& given) {
    const CharacterStart start{vector_of(given.position, "position"),
                               direction_of(given.up, "up", {0, 1, 0}),
                               direction_of(given.forward, "forward", {0, 0, 1}),
                               given.key == 0 ? CharacterKey::automatic : CharacterKey{given.key}};
    if (given.like != nullptr) {
        return look_at(given.like, [&]<class List>(const Simulated<List>& like) {
            return new SurefootCharacter{Simulated<List>{like.settings, {like.settings, start}},
                                         given.like->names};
        });
    }
    return given.has_moves != 0 ? new_character<ActionAbilities<>>(given.settings, start)
                                : new_character<StandardAbilities<>>(given.settings, start);
}

/// A tick in two halves, with the caller's animator between them.
template <class Character>
MoveResult animated_tick(Character& character, const SurefootInput& given,
                         const CharacterInput& input, const AnyWorld& world, float dt,
                         CharacterEvents& events) {
    PendingTick pending = character.begin_tick(input, world, dt, events);
    SurefootRootMotion motion{};
    motion.size = sizeof motion;
    std::optional<RootMotion> moved;
    if (given.animate(given.user, &motion) != 0) {  // the second half reports a NaN
        const float* way = motion.displacement;
        moved = {{way[0], way[1], way[2]}, motion.turn_degrees, motion.leaps != 0};
    }
    return character.finish_tick(pending, moved, events);
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_character_create(const char* settings, const double position[3],
                                         uint32_t key, SurefootCharacter** character) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootCharacter*& out = non_null(character, "character");
        out = new_character<StandardAbilities<>>(
            settings, {.position = vector_of(position, "position"), .key = CharacterKey{key}});
    });
}

SurefootStatus surefoot_character_spawn(const SurefootCharacterStart* start,
                                        SurefootCharacter** character) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootCharacter*& out = non_null(character, "character");
        const SurefootCharacterStart given = read(start, "start");
        out = new_character(given);
        change(out, [&](auto& own) {
            own.character.identity.own_body =
                given.has_proxy != 0 ? BodyId{given.proxy} : BodyId::none;
        });
    });
}

SurefootStatus surefoot_character_set_settings(SurefootCharacter* character, const char* settings) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&]<class List>(Simulated<List>& own) {
            using Settings = typename Simulated<List>::Settings;
            auto names = std::make_shared<Names>();
            auto given = std::make_shared<const Settings>(settings_of<Settings>(settings, *names));
            const Animation* animation = character->animation.get();
            adopt(own, *given, animation != nullptr ? animation->figure.get() : nullptr, *names);
            own.settings = std::move(given);
            character->names = std::move(names);
        });
    });
}

SurefootStatus surefoot_character_settings(SurefootCharacter* character, const char** settings) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const char*& out = non_null(settings, "settings");
        change(character, [&](const auto& own) {
            character->text = value_of(settings_to_json(*own.settings, *character->names));
        });
        out = character->text.c_str();
    });
}

SurefootStatus surefoot_character_tick(SurefootCharacter* character, const SurefootWorld* world,
                                       SurefootSurfaces* surfaces, const SurefootInput* input,
                                       float dt) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        run_stage(character, world, surfaces,
                  [&](auto& own, const AnyWorld& any, CharacterEvents& events) {
                      const SurefootInput given = read(input, "input");
                      const CharacterInput wish = input_of(given);
                      const MoveResult result =
                          given.animate != nullptr
                              ? animated_tick(own.character, given, wish, any, time_step_of(dt),
                                              events)
                              : own.character.tick(wish, any, time_step_of(dt), events);
                      own.prediction.reset();
                      deliver_tick(*character, own, wish, result, events, any, surfaces);
                      report_faults(result.faults, dt);
                  });
    });
}

SurefootStatus surefoot_character_update_feet(SurefootCharacter* character,
                                              const SurefootWorld* world,
                                              SurefootSurfaces* surfaces, const SurefootPose* pose,
                                              float dt) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        run_stage(
            character, world, surfaces,
            [&](auto& own, const AnyWorld& any, CharacterEvents& events) {
                const SurefootPose given = read(pose, "pose");
                character->playing.clear();
                if (given.clip_count > 0) {
                    read_playing_clips(non_null(given.steps, "steps").steps, given.clips,
                                       given.clip_count, character->playing);
                }
                const ArrayPose arrays{
                    array_of(given.positions, std::size_t{3} * given.joint_count, "positions"),
                    {given.names, given.names == nullptr ? 0 : given.joint_count},
                    character->playing};
                time_step_of(dt);
                const Faults faults =
                    character->remote || own.prediction
                        ? own.character.update_feet(drawn_feet(*character, own, 1.0F), arrays, any,
                                                    dt, events)
                        : own.character.update_feet(arrays, any, dt, events);
                deliver(*character, own, events, {}, any, surfaces);
                report_faults(faults, dt);
            });
    });
}

SurefootStatus surefoot_character_next_event(SurefootCharacter* character, SurefootEvent* event) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__,
                   [&] { return non_null(character, "character").events.take(event, "event"); });
}

SurefootStatus surefoot_character_teleport(SurefootCharacter* character, const double position[3]) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&](auto& own) {
            demand(own.character.teleport(vector_of(position, "position")), "position",
                   "is out of range");
            forget_packets(*character, own);
        });
    });
}

SurefootStatus surefoot_character_shift_origin(SurefootCharacter* character,
                                               const double offset[3]) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&](auto& own) {
            own.character.shift_origin(vector_of(offset, "offset"));
            forget_packets(*character, own);
        });
        if (character->animation) {
            shift_origin(character->animation->placement, vector_of(offset, "offset"));
        }
    });
}

void surefoot_character_destroy(SurefootCharacter* character) {
    delete character;
}
// NOLINTEND(misc-definitions-in-headers)
