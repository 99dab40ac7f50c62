#pragma once

#include "physics/src/shapes/wide_tree.h"

namespace tactus::sim {

/// A WideTree of items that come, move and go. An item that stays near where it was put is refitted in place, and one
/// that leaves is inserted again. As in a scapegoat tree, a part that grows too deep is rebuilt; so is the whole, once
/// changes have worn it. Its layout depends on its history, so callers must not let the order of visits show.
class BoxTree : private WideTree {
 public:
  using WideTree::cast;
  using WideTree::visit;

  /// Ids index an array, so they should be dense.
  void insert(std::uint32_t id, const Bounds& box);
  void move(std::uint32_t id, const Bounds& box);
  void erase(std::uint32_t id);
  void clear();

 private:
  struct Place {
    Slot slot;
    Vec3 home;  // Its centre when it was put there.
  };

  void put(Slot slot, std::uint32_t child, const Bounds& box);
  void wear(std::uint32_t amount);
  void refit_above(std::uint32_t node);
  void rebuild_scapegoat(std::uint32_t node);
  void rebuild(std::uint32_t node);
  template <class Visit>
  void for_each_node(std::uint32_t top, const Visit& visit);

  std::vector<Place> places_;  // By id.
  std::vector<Item> scratch_;
  std::uint32_t size_ = 0;
  std::uint32_t wear_ = 0;  // Of insertions and moves, since the whole was built.
};

}  // namespace tactus::sim
