#include "physics/src/shapes/tree_split.h"

#include <algorithm>

namespace tactus::sim {
namespace {

using Item = WideTree::Item;

// Some items and the box around them.
struct Bin {
  Wide low = all(HUGE_VALF), high = all(-HUGE_VALF);
  std::size_t count = 0;

  void add(const Bin& other) {
    low = smaller(low, other.low);
    high = larger(high, other.high);
    count += other.count;
  }
  [[nodiscard]] float cost() const {
    const Wide size = high - low;
    return (size[0] * size[1] + size[1] * size[2] + size[2] * size[0]) * static_cast<float>(count);
  }
};

struct Cut {
  int axis;
  std::size_t count;
};

Wide twice_center(const Item& item) { return packed(item.box.min + item.box.max); }

// Tries the planes between a few bins on each axis (Wald 2007). If none is even enough, it halves the longest axis.
Cut cheapest_cut(std::span<const Item> items) {
  constexpr std::size_t bin_count = 8;
  Bin centers;
  for (const Item& item : items) centers.add({twice_center(item), twice_center(item)});
  const Wide size = centers.high - centers.low;
  const Wide scale = static_cast<float>(bin_count) / larger(size, all(1e-30f));
  std::array<std::array<Bin, bin_count>, 3> bins;
  for (const Item& item : items) {
    const Wide place = smaller((twice_center(item) - centers.low) * scale, all(bin_count - 1));
    const LaneFlags index = to_whole(place);
    for (int axis = 0; axis < 3; ++axis) bins[axis][index[axis]].add({packed(item.box.min), packed(item.box.max), 1});
  }

  Cut best{size[0] >= size[1] && size[0] >= size[2] ? 0 : (size[1] >= size[2] ? 1 : 2), items.size() / 2};
  float least = HUGE_VALF;
  for (int axis = 0; axis < 3; ++axis) {
    std::array<Bin, bin_count> from = bins[axis];
    for (std::size_t i = bin_count - 1; i > 1; --i) from[i - 1].add(from[i]);
    Bin before;
    for (std::size_t i = 1; i < bin_count; ++i) {
      before.add(bins[axis][i - 1]);
      if (4 * std::min(before.count, from[i].count) < items.size()) continue;
      if (const float cost = before.cost() + from[i].cost(); cost < least) {
        least = cost;
        best = {axis, before.count};
      }
    }
  }
  return best;
}

}  // namespace

std::size_t split_items(std::span<Item> items, bool in_fours) {
  const Cut cut = cheapest_cut(items);
  std::size_t count = cut.count;
  // Multiples of four also leave the lowest nodes full.
  if (in_fours || (items.size() > 6 && items.size() <= 16))
    count = std::clamp<std::size_t>((count + 2) / 4, 1, (items.size() - 1) / 4) * 4;
  const auto coordinate = std::array{&Vec3::x, &Vec3::y, &Vec3::z}[cut.axis];
  const auto key = [&](const Item& item) {
    return std::pair(item.box.min.*coordinate + item.box.max.*coordinate, item.id);
  };
  std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(count), items.end(),
                   [&](const Item& a, const Item& b) { return key(a) < key(b); });
  return count;
}

}  // namespace tactus::sim
