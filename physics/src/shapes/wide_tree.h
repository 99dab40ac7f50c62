#pragma once

#include <tactus/core/transform.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "core/internal/compiler/hints.h"
#include "core/internal/storage.h"
#include "physics/src/shapes/lanes.h"

namespace tactus::sim {

/// An index that names nothing.
inline constexpr std::uint32_t none = UINT32_MAX;

inline Bounds grown(const Bounds& box, float margin) { return {box.min - margin, box.max + margin}; }
inline Bounds swept(const Bounds& box, Vec3 travel) {
  return {box.min + glm::min(travel, Vec3(0)), box.max + glm::max(travel, Vec3(0))};
}

/// Four boxes: the lowest x, y and z of each, and then the highest.
using WideBox = std::array<Wide, 6>;

/// Which of `boxes` overlap the box from `low` to `high`.
inline LaneFlags overlaps(const WideBox& boxes, const WideVec& low, const WideVec& high) {
  return (boxes[0] <= high.x) & (boxes[1] <= high.y) & (boxes[2] <= high.z) & (boxes[3] >= low.x) &
         (boxes[4] >= low.y) & (boxes[5] >= low.z);
}

/// A box or a point that moves along a line, made ready for slab tests. Distances are in lengths of its direction, and
/// err towards meeting.
class BoxCast {
 public:
  BoxCast(const Bounds& box, Vec3 direction) {
    const Wide speed = packed(direction), low = packed(box.min), high = packed(box.max);
    backwards_ = speed < 0;
    const Wide slowness = 1 / larger(unsigned_lanes(speed), all(1e-20f)), inverse = backwards_ ? -slowness : slowness;
    packed_ = {backwards_ ? low : high, backwards_ ? high : low, inverse * 0.999999f, inverse * 1.000001f};
    prepare<0>();
    prepare<1>();
    prepare<2>();
  }

  /// A bit for each of the boxes that it meets within `reach`, and how far it goes to each.
  unsigned meets(const WideBox& boxes, float reach, Wide& entry) const {
    const auto in = [&](const Slab& slab) { return (boxes[slab.near_side] - slab.terms.front) * slab.terms.early; };
    const auto out = [&](const Slab& slab) { return (boxes[slab.far_side] - slab.terms.back) * slab.terms.late; };
    entry = larger(larger(in(slabs_[0]), in(slabs_[1])), larger(in(slabs_[2]), zero_));
    return lane_bits(entry <= smaller(smaller(out(slabs_[0]), out(slabs_[1])), smaller(out(slabs_[2]), all(reach))));
  }

  /// The same for one box: how far it goes, or infinity. It is never less than for a box around this one.
  [[nodiscard]] float entry(const Bounds& box, float reach) const {
    const Wide low = packed(box.min), high = packed(box.max);
    const float in = greatest_lane(((backwards_ ? high : low) - packed_.front) * packed_.early)[0];
    const Wide out = ((backwards_ ? low : high) - packed_.back) * packed_.late + Wide{0, 0, 0, reach};
    return in <= least_lane(out)[0] ? in : HUGE_VALF;
  }

 private:
  struct Terms {
    Wide front, back;  // Of the moving box.
    Wide early, late;  // The inverse of the direction, a little too small and a little too large.
  };
  struct Slab {
    Terms terms;
    std::size_t near_side, far_side;
  };

  template <int Axis>
  void prepare() {
    const auto spread = [](Wide v) { return shuffled<Axis, Axis, Axis, Axis>(v, v); };
    const std::size_t flip = backwards_[Axis] & 3;
    slabs_[Axis] = {{spread(packed_.front), spread(packed_.back), spread(packed_.early), spread(packed_.late)},
                    Axis + flip,
                    Axis + 3 - flip};
  }

  std::array<Slab, 3> slabs_;
  Terms packed_;  // An axis in each lane.
  LaneFlags backwards_;
  Wide zero_{};  // Against a constant, g++ makes three instructions of a maximum.
};

/// A bounding volume hierarchy with four children to a node, which are tested at once.
class WideTree {
 public:
  struct Item {
    Bounds box;
    std::uint32_t id;  ///< Below 2³¹ − 1.
  };

  /// Reorders `items` so that each four in a row are near each other.
  static void group_in_fours(std::span<Item> items);
  /// Replaces the tree with one of `items`, which it reorders.
  void build(std::span<Item> items);

  /// Calls `found(id)`, in no useful order, for each item whose box overlaps `box`.
  template <class Found>
  void visit(const Bounds& box, const Found& found) const {
    if (nodes_.empty()) return;
    const WideVec low = in_every_lane(box.min), high = in_every_lane(box.max);
    std::array<std::uint32_t, stack_size> stack;
    stack[0] = 0;
    for (std::size_t size = 1; size > 0;) {
      const Node& node = nodes_[stack[--size]];
      const unsigned met = lane_bits(overlaps(node.boxes, low, high));
      for (std::uint32_t lane = 0; lane < 4; ++lane) {
        const std::uint32_t taken = (met & node.branches) >> lane & 1U;
        stack[size] = node.children[lane];
        size += taken;
        prefetch_node(node.children[lane] * taken);
      }
      for (unsigned bits = met & node.items; bits != 0;) found(node.children[take_lane(bits)] - item_mark);
    }
  }

  /// Calls `found(id)` for each item whose box `cast` meets within `reach`, the nearer child first. `found` may
  /// shorten `reach`, or make it negative to stop. `data` is an array by id, whose items it prefetches for `found`.
  template <class Data, class Found>
  void cast(const BoxCast& cast, const float& reach, const Data* data, const Found& found) const {
    if (nodes_.empty()) return;
    struct Waiting {
      std::uint32_t child;
      float entry;
    };
    std::array<Waiting, stack_size> stack;
    std::size_t size = 0;
    for (std::uint32_t child = 0;;) {
      if (child >= item_mark) {
        found(child - item_mark);
      } else {
        const Node& node = nodes_[child];
        Wide entries;
        if (unsigned bits = cast.meets(node.boxes, reach, entries); bits != 0) {
          std::uint32_t lane = take_lane(bits);
          Waiting nearest{node.children[lane], entries[lane]};
          for (const std::size_t bottom = size; bits != 0;) {
            lane = take_lane(bits);
            const std::array<Waiting, 2> two{nearest, {node.children[lane], entries[lane]}};
            const std::size_t nearer = two[1].entry < two[0].entry ? 1 : 0;
            nearest = two[nearer];
            stack[size++] = two[1 - nearer];
            if (const std::uint32_t later = stack[size - 1].child; later < item_mark) {
              prefetch_node(later);
            } else {
              prefetch(data[later - item_mark]);
            }
            if (size > bottom + 1 && stack[size - 2].entry < stack[size - 1].entry) {
              std::swap(stack[size - 2], stack[size - 1]);
            }
          }
          child = nearest.child;
          continue;
        }
      }
      do {
        if (size == 0) return;
      } while (stack[--size].entry > reach);
      child = stack[size].child;
    }
  }

 protected:
  /// A child is a node's index, or this plus an item's id.
  static constexpr std::uint32_t item_mark = 1U << 31;
  /// A node's index times four, plus a lane.
  using Slot = std::uint32_t;

  struct alignas(64) Node {
    WideBox boxes{all(HUGE_VALF), all(HUGE_VALF), all(HUGE_VALF), all(-HUGE_VALF), all(-HUGE_VALF), all(-HUGE_VALF)};
    std::array<std::uint32_t, 4> children{none, none, none, none};
    Slot parent = none;     // The next free node, while this one is free.
    unsigned branches = 0;  // A bit for each child that is a node.
    unsigned items = 0;     // Likewise.
  };

  [[nodiscard]] Bounds box_at(Slot slot) const;
  [[nodiscard]] Bounds box_around(std::uint32_t node) const;
  void set_box(Slot slot, const Bounds& box);
  /// `child` may be `none`.
  void set_child(Slot slot, std::uint32_t child, const Bounds& box);
  std::uint32_t allocate();
  void release(std::uint32_t node);
  /// Builds the tree below an empty node. No child holds more than half of the items.
  void fill(std::uint32_t node, std::span<Item> items);

  std::vector<Node> nodes_;  // The first is the root.
  std::uint32_t free_ = none;

 private:
  TACTUS_ALWAYS_INLINE void prefetch_node(std::uint32_t node) const {
    prefetch_line(&nodes_[node].boxes);
    prefetch_line(&nodes_[node].children);
  }

  // Three for each level, of which there are under forty.
  static constexpr std::size_t stack_size = 128;
};

}  // namespace tactus::sim
