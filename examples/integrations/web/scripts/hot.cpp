// What a tick runs. This file is built with inlining, and the C API for the least size. It is
// linked first, so its copy of each inline function is the one that is kept.

#include <surefoot/physics/mesh_world.hpp>
#include <surefoot/traversal.hpp>

using namespace surefoot;

using Standard = StandardAbilities<>;
template PendingTick surefoot::begin_tick(const BasicCharacterSettings<Standard>&,
                                          BasicCharacterState<Standard>&, const CharacterIdentity&,
                                          const CharacterInput&, const CachedWorld&, float,
                                          CharacterEvents&, bool);
template MoveResult surefoot::finish_tick(const BasicCharacterSettings<Standard>&,
                                          BasicCharacterState<Standard>&, PendingTick&,
                                          const std::optional<RootMotion>&, CharacterEvents&);

/// It is never called.
void run_hot_code(BasicCharacter<Standard, 8>& character, const MeshWorld& meshes,
                  CharacterEvents& events) {
    const AnyWorld world(meshes);
    character.update_feet(NoPose{}, world, 0.1F, events);
}
