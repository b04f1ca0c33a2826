#pragma once
// Packets, prediction and other players.

#include <surefoot/c/detail/stages.hpp>

namespace surefoot::detail::c_api {

inline void refuse_fault(Unpacked result, const char* name) {
    if (!result) {
        const std::string_view fault =
            names_of(result.fault)[static_cast<std::size_t>(result.fault)];
        throw Failure{SUREFOOT_BAD_DATA, std::string(name) + " was refused: " + std::string(fault)};
    }
}

/// A caller's SurefootPacket.
class Packet {
public:
    explicit Packet(const SurefootPacket* packet) : given_(read(packet, "packet")) {
        array_of(given_.bytes, given_.length, "bytes");
    }

    [[nodiscard]] std::span<std::uint8_t> bytes() const { return {given_.bytes, given_.length}; }

    /// It refers to this packet.
    [[nodiscard]] BodyMap bodies(bool outwards) const {
        if (given_.map_body == nullptr) {
            return {};
        }
        return outwards ? BodyMap([this](BodyId body) { return map(body, 1); })
                        : BodyMap([this](BodyId body) { return map(body, 0); });
    }

    /// The options for a snapshot, whose baseline is unpacked into `scratch`.
    template <class State>
    SnapshotOptions<State> options(bool outwards, State& scratch) const {
        if (given_.baseline != nullptr) {
            refuse_fault(
                unpack_snapshot(scratch, std::span(given_.baseline, given_.baseline_length),
                                {.bodies = bodies(false)}),
                "baseline");
        }
        return {given_.baseline != nullptr ? &scratch : nullptr, bodies(outwards)};
    }

    template <class State>
    void unpack(State& state) const {
        State baseline;
        refuse_fault(unpack_snapshot(state, bytes(), options(false, baseline)), "packet");
    }

    void set_length(std::size_t length, SurefootPacket* packet) {
        if (length == 0) {
            throw Failure{SUREFOOT_SHORT_BUFFER,
                          "the packet is too short, or map_body does not know a body"};
        }
        given_.length = static_cast<std::uint32_t>(length);
        write(given_, packet, "packet");
    }

private:
    [[nodiscard]] BodyId map(BodyId body, std::int32_t outwards) const {
        return BodyId{given_.map_body(given_.user, static_cast<std::uint64_t>(body), outwards)};
    }

    SurefootPacket given_;
};
static_assert(SUREFOOT_MAX_PACKET_BYTES == max_snapshot_bytes &&
              BodyId::none == BodyId{UINT64_MAX});
static_assert(static_cast<int>(Reconciled::reset) == SUREFOOT_RESET);

template <class List>
auto& prediction_of(Simulated<List>& own) {
    if (!own.prediction) {
        own.prediction = std::make_unique<Prediction<typename Simulated<List>::Character>>();
    }
    return *own.prediction;
}

template <class List>
SpeedImpact splash_of([[maybe_unused]] const Simulated<List>& own) {
    if constexpr (is_in_list<Swim, List>) {
        return own.settings->abilities.template get<Swim>().splash;
    }
    return {};
}

}  // namespace surefoot::detail::c_api

// NOLINTBEGIN(misc-definitions-in-headers): one source file includes this
SurefootStatus surefoot_input_pack(const SurefootInput* input, uint8_t bytes[8]) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const std::optional<PackedInput> packed = pack_input(input_of(read(input, "input")));
        demand(packed.has_value(), "input", "is out of range");
        std::copy(packed->begin(), packed->end(), &non_null(bytes, "bytes"));
    });
}

SurefootStatus surefoot_input_unpack(SurefootInput* input, const uint8_t* bytes, uint32_t length) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        SurefootInput out = read(input, "input");
        CharacterInput got;
        refuse_fault(unpack_input(got, array_of(bytes, length, "bytes")), "packet");
        store(got.move, out.move);
        store(got.face, out.face);
        const Buttons& held = got.buttons;
        out.buttons = static_cast<uint32_t>(
            (held.jump ? SUREFOOT_JUMP : 0) | (held.crouch ? SUREFOOT_CROUCH : 0) |
            (held.sprint ? SUREFOOT_SPRINT : 0) | (held.dash ? SUREFOOT_DASH : 0) |
            (held.prone ? SUREFOOT_PRONE : 0));
        write(out, input, "input");
    });
}

SurefootStatus surefoot_character_pack(const SurefootCharacter* character, SurefootPacket* packet) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        look_at(character, [&]<class List>(const Simulated<List>& own) {
            Packet out(packet);
            BasicCharacterState<List> baseline;
            out.set_length(pack_snapshot(own.character, out.bytes(), out.options(true, baseline)),
                           packet);
        });
    });
}

SurefootStatus surefoot_character_unpack(SurefootCharacter* character,
                                         const SurefootPacket* packet) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&](auto& own) { Packet(packet).unpack(own.character.state); });
    });
}

SurefootStatus surefoot_character_predict(SurefootCharacter* character, const SurefootWorld* world,
                                          SurefootSurfaces* surfaces, uint32_t number,
                                          const SurefootInput* input, float dt) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        run_stage(character, world, surfaces,
                  [&](auto& own, const AnyWorld& any, CharacterEvents& events) {
                      const SurefootInput given = read(input, "input");
                      demand(given.animate == nullptr, "animate",
                             "cannot be replayed: give root_motion");
                      const CharacterInput wish = input_of(given);
                      time_step_of(dt);
                      character->predicted_crowds.resize(PredictionSettings{}.history);
                      character->predicted_crowds[number % character->predicted_crowds.size()] =
                          given.crowd != nullptr ? given.crowd->crowd : nullptr;
                      const MoveResult result =
                          prediction_of(own).tick(own.character, number, wish, any, dt, events);
                      deliver_tick(*character, own, wish, result, events, any, surfaces);
                      report_faults(result.faults, dt);
                  });
    });
}

SurefootStatus surefoot_character_reconcile(SurefootCharacter* character,
                                            const SurefootWorld* world, SurefootSurfaces* surfaces,
                                            uint32_t number, const SurefootPacket* packet,
                                            int32_t* outcome) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        run_stage(character, world, surfaces,
                  [&](auto& own, const AnyWorld& any, CharacterEvents& events) {
                      int32_t& out = non_null(outcome, "outcome");
                      auto server = own.character.state;
                      Packet(packet).unpack(server);
                      out = static_cast<int32_t>(
                          prediction_of(own).reconcile(own.character, number, server, any, events));
                      deliver(*character, own, events, {}, any, surfaces);
                  });
    });
}

SurefootStatus surefoot_character_pack_remote(const SurefootCharacter* character,
                                              SurefootPacket* packet) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        const RemoteState state =
            look_at(character, [](const auto& own) { return remote_state_of(own.character); });
        Packet out(packet);
        out.set_length(pack_remote(state, out.bytes(), out.bodies(true)), packet);
    });
}

SurefootStatus surefoot_character_receive(SurefootCharacter* character, double time,
                                          const SurefootPacket* packet) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        change(character, [&](const auto& own) {
            demand(is_finite(time), "time", "is NaN or infinite");
            const Packet given(packet);
            RemoteState state;
            refuse_fault(unpack_remote(state, given.bytes(), given.bodies(false)), "packet");
            if (!character->remote) {
                character->remote = std::make_unique<RemoteCharacter>(
                    key_of(own.character.identity, own.character.state));
            }
            character->remote->receive(time, state);
        });
    });
}

SurefootStatus surefoot_character_follow(SurefootCharacter* character, const SurefootWorld* world,
                                         SurefootSurfaces* surfaces, double time) {
    using namespace surefoot::detail::c_api;
    return guarded(__func__, [&] {
        run_stage(character, world, surfaces,
                  [&](auto& own, const AnyWorld& any, CharacterEvents& events) {
                      demand(is_finite(time), "time", "is NaN or infinite");
                      if (character->remote) {
                          character->remote->advance(time, own.character.base_settings(), any,
                                                     events, splash_of(own));
                          deliver(*character, own, events, {}, any, surfaces);
                      }
                  });
    });
}
// NOLINTEND(misc-definitions-in-headers)
