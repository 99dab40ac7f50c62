#include "scene/src/drawn/batch_table.h"

namespace tactus {

BatchIndex BatchTable::share(const Mesh& mesh, const Material& material, Deformation deformation) {
  const auto [entry, is_new] =
      shared_.try_emplace({mesh.hash(), material.hash(), deformation.joints, deformation.weights});
  if (!is_new) {
    ++uses_[entry->second / 2].users;
    return entry->second;
  }
  if (free_.empty()) {
    free_.push_back(static_cast<BatchIndex>(batches_.size()));
    batches_.resize(batches_.size() + 2);
    uses_.emplace_back();
  }
  const BatchIndex batch = entry->second = free_.back();
  free_.pop_back();
  Use& use = uses_[batch / 2] = {entry->first, 1, {}};
  for (std::size_t i = 0; deformation.weights > 0 && i < mesh.data().morph_targets.size(); ++i) {
    Bounds& reach = use.morph_reach.emplace_back(Bounds{Vec3(0), Vec3(0)});
    for (const Vec3 offset : mesh.data().morph_targets[i].positions) reach.include(offset);
  }
  for (const BatchIndex side : {batch, batch + 1}) {
    batches_[side].mesh = mesh;
    batches_[side].material = material;
    batches_[side].mirrored = side != batch;
  }
  return batch;
}

void BatchTable::release(BatchIndex batch) {
  if (--uses_[batch / 2].users > 0) return;
  shared_.erase(uses_[batch / 2].key);
  batches_[batch] = batches_[batch + 1] = Batch{};
  free_.push_back(batch);
}

void BatchTable::add(BatchIndex batch, const Instance& instance, PoseIndex pose, Visibility visibility) {
  if (visibility == Visibility::hidden) return;
  add(batch, instance, visibility);
  Batch& target = batches_[batch];
  append(visibility == Visibility::in_view ? target.poses_in_view : target.poses_shadow_only, pose);
}

void BatchTable::add(BatchIndex batch, const RestingRun& run, float scale) {
  batches_[batch].resting_scale = scale;
  std::vector<RestingRun>& runs = batches_[batch].resting;
  if (runs.empty() || runs.back().in_view != run.in_view || runs.back().first + runs.back().count != run.first) {
    return runs.push_back(run);
  }
  runs.back().count += run.count;
  runs.back().bounds.include(run.bounds);
}

Bounds BatchTable::morphed_bounds(BatchIndex batch, std::span<const float> weights) const {
  Bounds bounds = batches_[batch].mesh.bounds();
  const std::vector<Bounds>& reach = uses_[batch / 2].morph_reach;
  for (std::size_t i = 0; i < std::min(weights.size(), reach.size()); ++i) {
    const Vec3 a = reach[i].min * weights[i], b = reach[i].max * weights[i];
    bounds = {bounds.min + glm::min(a, b), bounds.max + glm::max(a, b)};
  }
  return bounds;
}

}  // namespace tactus
