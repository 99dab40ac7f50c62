#include "scene/src/visual/batch_table.h"

namespace tactus {

BatchIndex BatchTable::share(const Mesh& mesh, const Material& material) {
  const auto [entry, is_new] = shared_.try_emplace({mesh.hash(), material.hash()});
  if (is_new) return entry->second = reserve(mesh, material);
  ++users_[entry->second / 2];
  return entry->second;
}

BatchIndex BatchTable::reserve(const Mesh& mesh, const Material& material) {
  if (free_.empty()) {
    free_.push_back(static_cast<BatchIndex>(batches_.size()));
    batches_.resize(batches_.size() + 2);
    users_.push_back(0);
  }
  const BatchIndex batch = free_.back();
  free_.pop_back();
  users_[batch / 2] = 1;
  for (const BatchIndex side : {batch, batch + 1}) {
    batches_[side].mesh = mesh;
    batches_[side].material = material;
    batches_[side].mirrored = side != batch;
  }
  return batch;
}

void BatchTable::release(BatchIndex batch) {
  if (--users_[batch / 2] > 0) return;
  const auto entry = shared_.find({batches_[batch].mesh.hash(), batches_[batch].material.hash()});
  if (entry != shared_.end() && entry->second == batch) shared_.erase(entry);
  batches_[batch] = batches_[batch + 1] = Batch{};
  free_.push_back(batch);
}

}  // namespace tactus
