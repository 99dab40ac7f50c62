#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "core/internal/storage.h"
#include "scene/src/graph/node_data.h"

namespace tactus {

/// What happened to a node. A later one here implies the earlier ones.
enum class NodeChange : std::uint8_t {
  none,
  moved,     // For the first time since its world matrix was last asked for.
  restyled,  // Or added, removed or relinked.
};

/// A queue from the graph to whoever draws it. It holds a node once, so it stays small when nobody drains it.
class NodeChanges {
 public:
  void add(Slot slot, NodeChange change) {
    grow_to(changes_, slot + std::size_t{1});
    if (changes_[slot] == NodeChange::none) append(slots_, slot);
    changes_[slot] = std::max(changes_[slot], change);
  }

  /// Calls `visit(slot, change)` for each node that has changed since the last call.
  template <class Visit>
  void drain(const Visit& visit) {
    for (const Slot slot : slots_) visit(slot, std::exchange(changes_[slot], NodeChange::none));
    slots_.clear();
  }

 private:
  std::vector<NodeChange> changes_;  // By slot.
  std::vector<Slot> slots_;
};

}  // namespace tactus
