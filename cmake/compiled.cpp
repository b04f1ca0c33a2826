// The one source file of surefoot::compiled.

#define SUREFOOT_IMPLEMENTATION
#include <surefoot/surefoot.hpp>
#include <surefoot/traversal.hpp>

namespace surefoot {

SUREFOOT_CHARACTER_TEMPLATES(template, StandardAbilities<>)
SUREFOOT_CHARACTER_TEMPLATES(template, ActionAbilities<>)

}  // namespace surefoot
