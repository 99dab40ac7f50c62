#pragma once

#include <tactus/core/transform.h>

#include <array>
#include <cstdint>
#include <vector>

namespace tactus::sim {

/// An index that names nothing.
inline constexpr std::uint32_t none = UINT32_MAX;

inline Bounds grown(const Bounds& box, float margin) { return {box.min - margin, box.max + margin}; }
inline Bounds swept(const Bounds& box, Vec3 travel) {
  return {box.min + glm::min(travel, Vec3(0)), box.max + glm::max(travel, Vec3(0))};
}

/// A tree of boxes that stays balanced whatever the order of insertion. Its layout depends on its history, so
/// callers must not let the order of visits show.
class BoxTree {
 public:
  /// Returns the node that holds `item` until it is erased.
  std::uint32_t insert(const Bounds& box, std::uint32_t item);
  void erase(std::uint32_t node);
  void clear();

  [[nodiscard]] const Bounds& box(std::uint32_t node) const { return nodes_[node].box; }

  /// Calls `found(item)` for each item whose box passes `test`, which must also pass every box around such a one.
  template <class Test, class Found>
  void visit(const Test& test, const Found& found) const {
    if (root_ != none) visit_below(root_, test, found);
  }

 private:
  // The most that siblings should differ in height.
  static constexpr int max_lean = 3;

  template <class Test, class Found>
  void visit_below(std::uint32_t top, const Test& test, const Found& found) const {
    std::array<std::uint32_t, 64> stack;
    std::size_t size = 0;
    stack[size++] = top;
    while (size > 0) {
      const Node& node = nodes_[stack[--size]];
      if (!test(node.box)) continue;
      if (node.height == 0) {
        found(node.children[0]);
        continue;
      }
      stack[size++] = node.children[0];
      if (size < stack.size()) {
        stack[size++] = node.children[1];
      } else {
        visit_below(node.children[1], test, found);
      }
    }
  }

  struct Node {
    Bounds box;
    std::uint32_t parent = none;              // The next free node, while this one is free.
    std::array<std::uint32_t, 2> children{};  // A leaf keeps its item in the first.
    int height = 0;
  };

  std::uint32_t allocate();
  void release(std::uint32_t node);
  [[nodiscard]] std::uint32_t best_sibling(const Bounds& box) const;
  void replace_child(std::uint32_t parent, std::uint32_t from, std::uint32_t to);
  void refit(std::uint32_t node);
  void rotate(std::uint32_t node);
  void repair_upwards(std::uint32_t node);

  std::vector<Node> nodes_;
  std::uint32_t root_ = none;
  std::uint32_t free_ = none;
};

}  // namespace tactus::sim
