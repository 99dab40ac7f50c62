#include "physics/src/collision/box_tree.h"

#include "core/internal/exact_math.h"
#include "core/internal/storage.h"

namespace tactus::sim {
namespace {

Wide half_areas(Wide x, Wide y, Wide z) {
  const Wide most = all(1e15f);
  x = smaller(x, most);
  y = smaller(y, most);
  z = smaller(z, most);
  return x * y + y * z + z * x;
}

// The surface area heuristic: what putting `box` with each of `boxes` would add.
Wide insertion_costs(const WideBox& boxes, const Bounds& box) {
  const auto joined = [&](std::size_t axis, float low, float high) {
    return larger(boxes[axis + 3], all(high)) - smaller(boxes[axis], all(low));
  };
  // The small share of the whole area settles ties between boxes that need not grow.
  return half_areas(joined(0, box.min.x, box.max.x), joined(1, box.min.y, box.max.y), joined(2, box.min.z, box.max.z)) -
         0.9f * half_areas(boxes[3] - boxes[0], boxes[4] - boxes[1], boxes[5] - boxes[2]);
}

}  // namespace

void BoxTree::insert(std::uint32_t id, const Bounds& box) {
  if (nodes_.empty()) allocate();
  grow_to(places_, id + 1);
  places_[id].home = box.center();
  ++size_;
  std::uint32_t node = 0;
  std::uint32_t depth = 0;
  for (;; ++depth) {
    const Node& here = nodes_[node];
    BestScore cheapest;
    const LaneFlags used = (LaneFlags{1, 2, 4, 8} & static_cast<int>(here.branches | here.items)) != 0;
    cheapest.add(used ? -insertion_costs(here.boxes, box) : all(-HUGE_VALF));
    const std::uint32_t lane = cheapest.place();
    const std::uint32_t child = here.children[lane];
    if (child < item_mark) {
      node = child;
    } else if (unsigned spare = ~(here.branches | here.items) & 15U; spare != 0) {
      put(4 * node + take_lane(spare), item_mark + id, box);
      break;
    } else {
      const Slot slot = 4 * node + lane;
      node = allocate();
      put(4 * node, child, box_at(slot));
      put(4 * node + 1, item_mark + id, box);
      put(slot, node, box_at(slot));
      break;
    }
  }
  refit_above(node);
  if (std::cmp_greater(depth, std::bit_width(size_) + 2)) rebuild_scapegoat(node);
  wear(4);
}

void BoxTree::move(std::uint32_t id, const Bounds& box) {
  const Place& place = places_[id];
  if (squared(box.center() - place.home) > squared(box.max - box.min) / 2) {
    erase(id);
    return insert(id, box);
  }
  set_box(place.slot, box);
  refit_above(place.slot / 4);
  wear(1);
}

void BoxTree::wear(std::uint32_t amount) {
  wear_ += amount;
  if (wear_ <= 2 * size_ + 32) return;
  wear_ = 0;
  rebuild(0);
}

void BoxTree::erase(std::uint32_t id) {
  --size_;
  std::uint32_t node = places_[id].slot / 4;
  set_child(places_[id].slot, none, {});
  if (unsigned left = nodes_[node].branches | nodes_[node].items; node != 0 && std::has_single_bit(left)) {
    const std::uint32_t lane = take_lane(left);
    const Slot above = nodes_[node].parent;
    put(above, nodes_[node].children[lane], box_at(4 * node + lane));
    release(std::exchange(node, above / 4));
  }
  refit_above(node);
}

void BoxTree::clear() {
  nodes_.clear();
  free_ = none;
  size_ = wear_ = 0;
}

void BoxTree::put(Slot slot, std::uint32_t child, const Bounds& box) {
  set_child(slot, child, box);
  if (child >= item_mark) places_[child - item_mark].slot = slot;
}

void BoxTree::refit_above(std::uint32_t node) {
  while (node != 0) {
    const Slot slot = nodes_[node].parent;
    const Bounds box = box_around(node);
    if (box == box_at(slot)) return;
    set_box(slot, box);
    node = slot / 4;
  }
}

// Children first.
template <class Visit>
void BoxTree::for_each_node(std::uint32_t top, const Visit& visit) {
  for (unsigned bits = nodes_[top].branches; bits != 0;) for_each_node(nodes_[top].children[take_lane(bits)], visit);
  visit(top);
}

// The lowest node above this one that is too tall for the items that it holds.
void BoxTree::rebuild_scapegoat(std::uint32_t node) {
  for (std::uint32_t height = 0; node != 0; node = nodes_[node].parent / 4, ++height) {
    std::uint32_t count = 0;
    for_each_node(node, [&](std::uint32_t below) { count += std::popcount(nodes_[below].items); });
    if (std::cmp_greater(height, std::bit_width(count) + 1)) break;
  }
  rebuild(node);
}

void BoxTree::rebuild(std::uint32_t node) {
  scratch_.clear();
  for_each_node(node, [&](std::uint32_t below) {
    for (unsigned bits = nodes_[below].items; bits != 0;) {
      const std::uint32_t lane = take_lane(bits);
      append(scratch_, {box_at(4 * below + lane), nodes_[below].children[lane] - item_mark});
    }
    if (below != node) release(below);
  });
  if (node == 0) {
    build(scratch_);
  } else {
    nodes_[node] = {.parent = nodes_[node].parent};
    fill(node, scratch_);
  }
  for_each_node(node, [&](std::uint32_t below) {
    for (unsigned bits = nodes_[below].items; bits != 0;) {
      const Slot slot = 4 * below + take_lane(bits);
      Place& place = places_[nodes_[below].children[slot % 4] - item_mark];
      place.slot = slot;
      if (node == 0) place.home = box_at(slot).center();
    }
  });
}

}  // namespace tactus::sim
