#include "scene/src/drawn/still_index.h"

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

std::uint64_t morton_code(Vec3 point, const Bounds& all) {
  const Vec3 size = all.size();
  const Vec3 cell = (point - all.min) * (2097151 / std::max({size.x, size.y, size.z, 1e-20f}));
  std::uint64_t code = 0;
  for (unsigned axis = 0; axis < 3; ++axis) {
    const float along = cell[static_cast<int>(axis)];
    if (std::isfinite(along)) code |= spread_bits(static_cast<std::uint64_t>(along)) << axis;
  }
  return code;
}

}  // namespace

void StillIndex::reserve(std::size_t count) {
  items_.reserve(items_.size() + count);
  others_.reserve(others_.size() + count);
}

void StillIndex::add(const StillNode& item, const Instance& instance) {
  items_.push_back(item);
  others_.push_back(instance);
}

const Instance& StillIndex::instance(std::size_t place) const {
  return place < crowded() ? resting_->instances[place] : others_[place - crowded()];
}

void StillIndex::remove(std::uint32_t place) {
  items_[place].batch = no_batch;
  ++removed_;
  if (place >= crowded()) return;
  resting_->instances[place].world.rows.fill(Vec4(0));
  resting_->emptied.push_back(place);
  --std::ranges::upper_bound(trees_, std::size_t{place}, {}, &Tree::end)->members;
}

// For each batch: itself if it is a crowd, and otherwise none. What is blended is sorted for each view, and a point
// with a zero matrix would still show.
std::vector<BatchIndex> StillIndex::find_crowds(const std::vector<Batch>& batches) const {
  std::vector<BatchIndex> crowds(batches.size(), 0);
  for (const StillNode& item : items_) {
    if (item.batch != no_batch) ++crowds[item.batch];
  }
  for (BatchIndex batch = 0; batch < crowds.size(); ++batch) {
    const bool is_crowd = crowds[batch] >= least_crowd && !blends(batches[batch].material.def()) &&
                          batches[batch].mesh.data().topology != Topology::points;
    crowds[batch] = is_crowd ? batch : no_batch;
  }
  return crowds;
}

void StillIndex::sort(const std::vector<BatchIndex>& crowds) {
  Bounds centers;
  for (const StillNode& item : items_) centers.include(item.center);
  std::vector<std::tuple<BatchIndex, std::uint64_t, std::uint32_t>> order;
  order.reserve(size());
  std::size_t in_crowds = 0;
  for (std::uint32_t place = 0; place < items_.size(); ++place) {
    const StillNode& item = items_[place];
    if (item.batch == no_batch) continue;
    order.emplace_back(crowds[item.batch], morton_code(item.center, centers), place);
    in_crowds += crowds[item.batch] != no_batch ? 1 : 0;
  }
  std::sort(order.begin(), order.end());

  std::vector<StillNode> items;
  RestingInstances resting;
  std::vector<Instance> others;
  items.reserve(order.size());
  resting.instances.reserve(in_crowds);
  others.reserve(order.size() - in_crowds);
  for (const auto& [crowd, code, place] : order) {
    items.push_back(items_[place]);
    (crowd != no_batch ? resting.instances : others).push_back(instance(place));
  }
  items_ = std::move(items);
  resting_ = in_crowds > 0 ? std::make_shared<RestingInstances>(std::move(resting)) : nullptr;
  others_ = std::move(others);
  removed_ = 0;
}

void StillIndex::rebuild(const std::vector<Batch>& batches) {
  const std::vector<BatchIndex> crowds = find_crowds(batches);
  sort(crowds);
  trees_.clear();
  for (std::size_t place = 0; place < items_.size(); ++place) {
    const BatchIndex crowd = crowds[items_[place].batch];
    if (trees_.empty() || trees_.back().crowd != crowd) trees_.push_back({.crowd = crowd, .first = place});
    trees_.back().end = place + 1;
    ++trees_.back().members;
  }
  bounds_ = {};
  for (Tree& tree : trees_) {
    grow(tree, batches);
    bounds_.include(tree.levels.back()[0]);
  }
}

void StillIndex::grow(Tree& tree, const std::vector<Batch>& batches) const {
  std::vector<std::vector<Bounds>>& levels = tree.levels;
  levels.emplace_back((tree.end - tree.first + fan - 1) / fan);
  for (std::size_t place = tree.first; place < tree.end; ++place) {
    const Affine& world = instance(place).world;
    levels[0][(place - tree.first) / fan].include(
        batches[items_[place].batch].mesh.bounds().transformed(world.matrix()));
    tree.scale = std::max(tree.scale, scale_of(world));
  }
  while (levels.back().size() > 1) {
    std::vector<Bounds> above((levels.back().size() + fan - 1) / fan);
    for (std::size_t i = 0; i < levels.back().size(); ++i) above[i / fan].include(levels.back()[i]);
    levels.push_back(std::move(above));
  }
}

void StillIndex::collect(const Culler& culler, BatchTable& batches) const {
  for (const Tree& tree : trees_) {
    if (tree.crowd == no_batch || tree.members > 0) collect(culler, batches, tree, tree.levels.size() - 1, 0);
  }
}

void StillIndex::collect(const Culler& culler, BatchTable& batches, const Tree& tree, std::size_t level,
                         std::size_t index) const {
  const Bounds& box = tree.levels[level][index];
  const Visibility visibility = culler.box(box);
  if (visibility == Visibility::hidden) return;
  std::uint64_t span = fan;
  for (std::size_t below = 0; below < level; ++below) span *= fan;
  const auto first = static_cast<std::uint32_t>(tree.first + index * span);
  const auto end = static_cast<std::uint32_t>(std::min<std::uint64_t>(first + span, tree.end));
  const bool in_view = visibility == Visibility::in_view;
  const bool all_alike = in_view ? culler.contains(box) : culler.all_casts(box);
  if (all_alike && tree.crowd != no_batch)
    return batches.add(tree.crowd, {first, end - first, box, in_view}, tree.scale);
  if (level > 0) {
    const std::size_t last = std::min((index + 1) * fan, tree.levels[level - 1].size());
    for (std::size_t child = index * fan; child < last; ++child) collect(culler, batches, tree, level - 1, child);
    return;
  }
  for (std::size_t place = first; place < end; ++place) {
    const StillNode& item = items_[place];
    if (item.batch == no_batch) continue;
    batches.add(item.batch, instance(place), all_alike ? visibility : culler.sphere(item.center, item.radius));
  }
}

}  // namespace tactus
