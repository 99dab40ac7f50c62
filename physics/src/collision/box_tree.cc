#include "physics/src/collision/box_tree.h"

#include <algorithm>
#include <cstdlib>

#include "core/internal/storage.h"

namespace tactus::sim {
namespace {

Bounds joined(Bounds a, const Bounds& b) {
  a.include(b);
  return a;
}

float half_area(const Bounds& box) {
  const Vec3 size = glm::min(box.max - box.min, Vec3(1e15f));
  return size.x * size.y + size.y * size.z + size.z * size.x;
}

}  // namespace

std::uint32_t BoxTree::insert(const Bounds& box, std::uint32_t item) {
  const std::uint32_t leaf = allocate();
  nodes_[leaf] = {.box = box, .children = {item, none}};
  if (root_ == none) return root_ = leaf;

  const std::uint32_t sibling = best_sibling(box);
  const std::uint32_t branch = allocate();
  replace_child(nodes_[sibling].parent, sibling, branch);
  nodes_[branch].children = {sibling, leaf};
  nodes_[branch].height = 0;
  nodes_[sibling].parent = nodes_[leaf].parent = branch;
  repair_upwards(branch);
  return leaf;
}

void BoxTree::erase(std::uint32_t node) {
  const std::uint32_t branch = nodes_[node].parent;
  release(node);
  if (branch == none) {
    root_ = none;
    return;
  }
  const auto [first, second] = nodes_[branch].children;
  const std::uint32_t above = nodes_[branch].parent;
  replace_child(above, branch, first == node ? second : first);
  release(branch);
  repair_upwards(above);
}

void BoxTree::clear() {
  nodes_.clear();
  root_ = free_ = none;
}

std::uint32_t BoxTree::allocate() {
  if (free_ == none) {
    append(nodes_, {});
    return count_of(nodes_) - 1;
  }
  const std::uint32_t node = free_;
  free_ = nodes_[node].parent;
  return node;
}

void BoxTree::release(std::uint32_t node) {
  nodes_[node].parent = free_;
  free_ = node;
}

std::uint32_t BoxTree::best_sibling(const Bounds& box) const {
  const auto cost = [&](std::uint32_t index) {
    const Node& node = nodes_[index];
    const float area = half_area(joined(node.box, box));
    // The small share of the whole area settles ties between boxes that need not grow.
    return node.height == 0 ? area : area - 0.99f * half_area(node.box) + half_area(box);
  };
  std::uint32_t index = root_;
  while (nodes_[index].height > 0) {
    const auto [first, second] = nodes_[index].children;
    index = cost(first) <= cost(second) ? first : second;
  }
  return index;
}

void BoxTree::replace_child(std::uint32_t parent, std::uint32_t from, std::uint32_t to) {
  nodes_[to].parent = parent;
  if (parent == none) {
    root_ = to;
  } else {
    auto& children = nodes_[parent].children;
    children[children[0] == from ? 0 : 1] = to;
  }
}

void BoxTree::refit(std::uint32_t node) {
  const Node& first = nodes_[nodes_[node].children[0]];
  const Node& second = nodes_[nodes_[node].children[1]];
  nodes_[node].box = joined(first.box, second.box);
  nodes_[node].height = 1 + std::max(first.height, second.height);
}

// Swaps a child with one of its nephews, where that mends the balance or shrinks a box without upsetting it.
void BoxTree::rotate(std::uint32_t node) {
  const auto children = nodes_[node].children;
  const bool leaning = std::abs(nodes_[children[0]].height - nodes_[children[1]].height) > max_lean;
  float best_gain = leaning ? -3e38f : 0;
  std::uint32_t lowered = none;
  std::uint32_t raised = none;
  for (int side = 0; side < 2; ++side) {
    const Node& child = nodes_[children[side]];
    const Node& sibling = nodes_[children[1 - side]];
    if (sibling.height == 0) continue;
    for (int k = 0; k < 2; ++k) {
      const Node& kept = nodes_[sibling.children[1 - k]];
      const int new_height = 1 + std::max(child.height, kept.height);
      const int raised_height = nodes_[sibling.children[k]].height;
      const bool mends = child.height < sibling.height && raised_height >= kept.height;
      const bool harmless = std::abs(child.height - kept.height) <= max_lean &&
                            std::abs(new_height - raised_height) <= max_lean &&
                            new_height <= std::max(child.height, sibling.height);
      if (!(leaning ? mends : harmless)) continue;
      const float gain = half_area(sibling.box) - half_area(joined(child.box, kept.box));
      if (gain > best_gain) {
        best_gain = gain;
        lowered = children[side];
        raised = sibling.children[k];
      }
    }
  }
  if (lowered == none) return;
  const std::uint32_t branch = nodes_[raised].parent;
  replace_child(node, lowered, raised);
  replace_child(branch, raised, lowered);
  refit(branch);
}

void BoxTree::repair_upwards(std::uint32_t node) {
  for (; node != none; node = nodes_[node].parent) {
    rotate(node);
    const Bounds box = nodes_[node].box;
    const int height = nodes_[node].height;
    refit(node);
    if (height > 1 && height == nodes_[node].height && box == nodes_[node].box) return;
  }
}

}  // namespace tactus::sim
