#pragma once
// For editors and inspectors: derive from FieldVisitor, and override `visit` to be handed each
// field of any described settings as a FieldRef.

#include <surefoot/core/fields.hpp>

namespace surefoot {

/// An id of any kind. `*hash` is its hash.
using IdRef = detail::IdRef;

/// An enum. `*value` is an index into `names`.
using EnumRef = detail::EnumRef;

/// A described struct. `describe(visitor, object)` visits its fields.
using GroupRef = detail::GroupRef;

/// A list of at most `capacity` items: `size(list)`, `resize(list, size)`, and
/// `visit_item(visitor, field, list, index)`.
using ListRef = detail::ListRef;

/// A std::variant of the four above, and of pointers to bool, int, float, double, glm::vec2,
/// glm::vec3, glm::dvec3, std::string and LayerMask.
using FieldRef = detail::FieldRef;

/// The id that names an item of a list whose ListStyle is not `numbered`.
inline IdRef key_of(const ListRef& list, std::size_t index) {
    return {detail::keyed_item_of(list, index).key};
}

}  // namespace surefoot
