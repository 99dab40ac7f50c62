#pragma once

#include "physics/src/world/world.h"

namespace tactus::sim {

/// Moves pairs and manifolds within their pools into the order in which a step visits them, so that it reads memory
/// straight through. No result depends on their indices.
class PairSorter {
 public:
  /// Does so once enough of them have been added since the last time for it to pay.
  void sort_if_scattered(World& world);

 private:
  template <class Item>
  void permute(Pool<Item>& pool);

  std::vector<std::uint32_t> order_;    // Old indices, in the order that is wanted.
  std::vector<std::uint32_t> targets_;  // By old index: the new one, or `none` for a free slot.
};

}  // namespace tactus::sim
