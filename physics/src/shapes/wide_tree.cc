#include "physics/src/shapes/wide_tree.h"

#include <algorithm>

#include "core/internal/storage.h"
#include "physics/src/shapes/tree_split.h"

namespace tactus::sim {

void WideTree::group_in_fours(std::span<Item> items) {
  if (items.size() <= 4) return;
  const std::size_t first = split_items(items, true);
  group_in_fours(items.first(first));
  group_in_fours(items.subspan(first));
}

void WideTree::build(std::span<Item> items) {
  nodes_.clear();
  free_ = none;
  make_room(nodes_, items.size() * 2 / 5);
  fill(allocate(), items);
}

void WideTree::fill(std::uint32_t node, std::span<Item> items) {
  std::array<std::span<Item>, 4> groups{items};
  for (std::size_t count = 1; count < 4 && !items.empty(); ++count) {
    std::span<Item>& largest = *std::max_element(groups.begin(), groups.end(),
                                                 [](const auto& a, const auto& b) { return a.size() < b.size(); });
    // A group that fits a node is split only to do without that node.
    if (largest.size() < 2 || (largest.size() <= 4 && largest.size() + count > 5)) break;
    const std::size_t first = largest.size() <= 4 ? 1 : split_items(largest, false);
    groups[count] = largest.subspan(first);
    largest = largest.first(first);
  }
  for (std::uint32_t lane = 0; lane < 4; ++lane) {
    if (groups[lane].size() == 1) {
      set_child(4 * node + lane, item_mark + groups[lane][0].id, groups[lane][0].box);
    } else if (!groups[lane].empty()) {
      const std::uint32_t child = allocate();
      fill(child, groups[lane]);
      set_child(4 * node + lane, child, box_around(child));
    }
  }
}

Bounds WideTree::box_at(Slot slot) const {
  const WideBox& b = nodes_[slot / 4].boxes;
  const std::uint32_t i = slot % 4;
  return {{b[0][i], b[1][i], b[2][i]}, {b[3][i], b[4][i], b[5][i]}};
}

Bounds WideTree::box_around(std::uint32_t node) const {
  const WideBox& b = nodes_[node].boxes;
  return {{least_lane(b[0])[0], least_lane(b[1])[0], least_lane(b[2])[0]},
          {greatest_lane(b[3])[0], greatest_lane(b[4])[0], greatest_lane(b[5])[0]}};
}

void WideTree::set_box(Slot slot, const Bounds& box) {
  WideBox& b = nodes_[slot / 4].boxes;
  const LaneFlags lane = LaneFlags{0, 1, 2, 3} == static_cast<int>(slot % 4);
  const std::array sides{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
  for (std::size_t i = 0; i < sides.size(); ++i) b[i] = lane ? all(sides[i]) : b[i];
}

void WideTree::set_child(Slot slot, std::uint32_t child, const Bounds& box) {
  Node& node = nodes_[slot / 4];
  const unsigned bit = 1U << slot % 4;
  node.children[slot % 4] = child;
  node.branches &= ~bit;
  node.items &= ~bit;
  if (child == none) return set_box(slot, {Vec3(HUGE_VALF), Vec3(-HUGE_VALF)});
  (child < item_mark ? node.branches : node.items) |= bit;
  if (child < item_mark) nodes_[child].parent = slot;
  set_box(slot, box);
}

std::uint32_t WideTree::allocate() {
  if (free_ == none) {
    append(nodes_, {});
    return count_of(nodes_) - 1;
  }
  return std::exchange(free_, std::exchange(nodes_[free_], {}).parent);
}

void WideTree::release(std::uint32_t node) { nodes_[node].parent = std::exchange(free_, node); }

}  // namespace tactus::sim
