#include "scene/src/visual/still_index.h"

#include <algorithm>
#include <cmath>

namespace tactus {
namespace {

// Puts two zeros between each of the low 21 bits.
std::uint64_t spread_bits(std::uint64_t bits) {
  std::uint64_t spread = bits & 0x1FFFFFU;
  spread = (spread | spread << 32U) & 0x1F00000000FFFFU;
  spread = (spread | spread << 16U) & 0x1F0000FF0000FFU;
  spread = (spread | spread << 8U) & 0x100F00F00F00F00FU;
  spread = (spread | spread << 4U) & 0x10C30C30C30C30C3U;
  return (spread | spread << 2U) & 0x1249249249249249U;
}

void sort_by_morton_code(std::vector<StillIndex::StillNode>& items) {
  Bounds centers;
  for (const StillIndex::StillNode& item : items) centers.include(item.center);
  const Vec3 size = centers.size();
  const float cells_per_metre = 2097151 / std::max({size.x, size.y, size.z, 1e-20f});
  std::vector<std::pair<std::uint64_t, std::size_t>> order(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    order[i].second = i;
    for (int axis = 0; axis < 3; ++axis) {
      const float cell = (items[i].center[axis] - centers.min[axis]) * cells_per_metre;
      if (std::isfinite(cell))
        order[i].first |= spread_bits(static_cast<std::uint64_t>(cell)) << static_cast<unsigned>(axis);
    }
  }
  std::sort(order.begin(), order.end());
  std::vector<StillIndex::StillNode> sorted;
  sorted.reserve(items.size());
  for (const auto& entry : order) sorted.push_back(items[entry.second]);
  items = std::move(sorted);
}

}  // namespace

void StillIndex::remove(std::uint32_t place) {
  items_[place].batch = no_batch;
  ++removed_;
}

void StillIndex::rebuild(const std::vector<Batch>& batches) {
  std::erase_if(items_, [](const StillNode& item) { return item.batch == no_batch; });
  removed_ = 0;
  sort_by_morton_code(items_);

  levels_.assign(1, std::vector<Bounds>((items_.size() + fan - 1) / fan));
  for (std::size_t i = 0; i < items_.size(); ++i) {
    levels_[0][i / fan].include(batches[items_[i].batch].mesh.bounds().transformed(items_[i].instance.world.matrix()));
  }
  while (levels_.back().size() > 1) {
    std::vector<Bounds> above((levels_.back().size() + fan - 1) / fan);
    for (std::size_t i = 0; i < levels_.back().size(); ++i) above[i / fan].include(levels_.back()[i]);
    levels_.push_back(std::move(above));
  }
  bounds_ = items_.empty() ? Bounds{} : levels_.back()[0];
}

void StillIndex::collect(const Culler& culler, BatchTable& batches) const {
  if (!items_.empty()) collect(culler, batches, levels_.size() - 1, 0);
}

void StillIndex::collect(const Culler& culler, BatchTable& batches, std::size_t level, std::size_t index) const {
  const Bounds& box = levels_[level][index];
  if (culler.box(box) == Visibility::hidden) return;
  const std::size_t first = index * fan;
  if (level > 0) {
    const std::size_t last = std::min(first + fan, levels_[level - 1].size());
    for (std::size_t child = first; child < last; ++child) collect(culler, batches, level - 1, child);
    return;
  }
  const bool all_in_view = culler.contains(box);
  for (std::size_t place = first; place < std::min(first + fan, items_.size()); ++place) {
    const StillNode& item = items_[place];
    if (item.batch == no_batch) continue;
    batches.add(item.batch, item.instance, all_in_view ? Visibility::in_view : culler.sphere(item.center, item.radius));
  }
}

}  // namespace tactus
