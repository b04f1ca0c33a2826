#pragma once
// Reads a character: where it is, where it will be, and its debug lines.

#include <surefoot/c/detail/stages.hpp>
#include <surefoot/core/state_fields.hpp>

namespace surefoot::detail::c_api {

inline SurefootPlace place_of(const Body& body, const ModelAxes& model) {
    SurefootPlace place{};
    place.grounded = body.grounded ? 1 : 0;
    store(body.position, place.position);
    store(transform_of(body, model).rotation, place.rotation);
    store(body.velocity, place.velocity);
    return place;
}

inline void store_parameters(const AnimatorParameters& told, SurefootCharacterInfo& info) {
    info.speed = told.speed;
    info.horizontal_movement = told.horizontal_movement;
    info.forward_movement = told.forward_movement;
    info.ability_index = told.ability_index;
    info.ability_data = told.ability_data;
    info.ability_phase = told.ability_phase;
    info.ability_progress = told.ability_progress;
    info.ability_clip = told.ability_clip.hash;
    info.ledge_height = told.ledge_height;
    info.water_level = told.water_level;
    info.moving = told.moving ? 1 : 0;
    info.height = told.height;
    info.hand_weight = told.hand_weight;
    store(told.left_hand, info.left_hand);
    store(told.right_hand, info.right_hand);
}

template <class List>
SurefootCharacterInfo info_of(const SurefootCharacter& self, const Simulated<List>& own) {
    const auto& character = own.character;
    const RemoteState* shown = shown_remotely(self);
    const Body body = shown != nullptr ? shown->body : character.body();
    const CharacterShape shape = character.capsule();
    SurefootCharacterInfo info{};
    info.grounded = body.grounded ? 1 : 0;
    info.hash = hash_state(character.state);
    store(body.position, info.position);
    store(transform_of(body, character.base_settings().feet.model).rotation, info.rotation);
    store(body.velocity, info.velocity);
    store(body.up, info.up);
    store(body.forward, info.forward);
    for (std::size_t foot = 0; foot < most_feet; ++foot) {
        info.contacts[foot] = contact_weight(character.feet, foot);
    }
    info.underfoot = character.state.underfoot.hash;
    info.crushed = self.is_crushed ? 1 : 0;
    info.key = static_cast<std::uint32_t>(key_of(character.identity, character.state));
    info.radius = shape.radius;
    store(shape.trunk.axis * shape.trunk.length, info.trunk);
    store_parameters(parameters_of(self, own), info);
    return info;
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_character_get(const SurefootCharacter* character,
                                      SurefootCharacterInfo* info) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        write(look_at(character, [&](const auto& own) { return info_of(*character, own); }), info,
              "info");
    });
}

SurefootStatus surefoot_character_place(const SurefootCharacter* character, float blend,
                                        SurefootPlace* place) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        demand(is_finite(blend), "blend", "is NaN or infinite");
        const auto drawn = [&](const auto& own) {
            return place_of(drawn_body(*character, own, blend),
                            own.character.base_settings().feet.model);
        };
        write(look_at(character, drawn), place, "place");
    });
}

SurefootStatus surefoot_character_trajectory(SurefootCharacter* character,
                                             const SurefootWorld* world, const SurefootInput* input,
                                             SurefootPlace* places, uint32_t count) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        std::vector<TrajectoryPoint> points;
        for (std::size_t i = 0; i < count; ++i) {
            points.push_back({read(places, "places", i).time});
        }
        change(character, [&](auto& own) {
            demand(own.character.predict(input_of(read(input, "input")),
                                         non_null(world, "world").any, points),
                   "places", "needs times that rise, up to 10 s, and an input that is in range");
            for (std::size_t i = 0; i < count; ++i) {
                const TrajectoryPoint& point = points[i];
                SurefootPlace place = place_of({point.position, own.character.body().up,
                                                point.forward, point.velocity, point.grounded},
                                               own.character.base_settings().feet.model);
                place.time = point.time;
                write(place, places, "places", i);
            }
        });
    });
}

SurefootStatus surefoot_character_keep_lines(SurefootCharacter* character, int32_t on) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        non_null(character, "character").keeps_lines = on != 0;
        character->lines = {};
    });
}

SurefootStatus surefoot_character_line(const SurefootCharacter* character, uint32_t index,
                                       SurefootLine* line) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&]() -> SurefootStatus {
        const auto& [ticked, placed] = non_null(character, "character").lines;
        if (index >= ticked.size() + placed.size()) {
            return SUREFOOT_EMPTY;
        }
        const DebugLine& drawn =
            index < ticked.size() ? ticked[index] : placed[index - ticked.size()];
        SurefootLine out{};
        store(debug_color(drawn.kind), out.color);
        store(drawn.from, out.start);
        store(drawn.to, out.end);
        write(out, line, "line");
        return SUREFOOT_OK;
    });
}
// NOLINTEND(misc-definitions-in-headers)
