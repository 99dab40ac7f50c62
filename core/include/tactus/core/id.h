#pragma once

#include <compare>
#include <cstdint>

namespace tactus {

/// Names one object of a kind. It is a plain value: copy it, compare it, keep it in `state`. Once the object is
/// removed its id is stale for good, even if the slot is used again. A default id names nothing.
template <class Kind>
struct Id {
  std::uint32_t index = 0;       ///< The slot.
  std::uint32_t generation = 0;  ///< Which use of the slot; 0 for none.

  /// False for a default id. It does not say whether the object still exists: ask its owner's `contains`.
  explicit operator bool() const { return generation != 0; }

  /// Ids order by slot, then generation, the same way in every run.
  friend auto operator<=>(const Id&, const Id&) = default;
};

using NodeId = Id<struct NodeKind>;       ///< A simulated node of a scene.
using BodyId = Id<struct BodyKindTag>;    ///< A rigid body of a physics world.
using JointId = Id<struct JointKindTag>;  ///< A joint of a physics world.

/// Names a cue, so that what it started can be stopped if it is withdrawn. It is this peer's own, and never used twice.
enum class CueId : std::uint64_t {};

}  // namespace tactus
