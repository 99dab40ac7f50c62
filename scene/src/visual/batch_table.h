#pragma once

#include <map>
#include <vector>

#include "core/internal/storage.h"
#include "render/internal/culler.h"
#include "render/internal/draw_list.h"

namespace tactus {

/// Where a mesh with a material is drawn: an index into the draw list's batches. The next one is its mirrored twin.
using BatchIndex = std::uint32_t;
inline constexpr BatchIndex no_batch = ~BatchIndex{0};

/// Keeps a draw list's batches in their places while anything uses them, and lets go of the mesh when nothing does.
class BatchTable {
 public:
  explicit BatchTable(std::vector<Batch>& batches) : batches_(batches) {}

  /// The batch that all users of this mesh and material share.
  BatchIndex share(const Mesh& mesh, const Material& material);
  /// A batch of its own, for a mesh that is skinned or morphed.
  BatchIndex reserve(const Mesh& mesh, const Material& material);
  void release(BatchIndex batch);

  void add(BatchIndex batch, const Instance& instance, Visibility visibility) {
    if (visibility == Visibility::hidden) return;
    Batch& target = batches_[batch];
    append(visibility == Visibility::in_view ? target.in_view : target.shadow_only, instance);
  }

 private:
  std::vector<Batch>& batches_;
  std::map<std::pair<Hash, Hash>, BatchIndex> shared_;
  std::vector<std::uint32_t> users_;  // By pair of batches.
  std::vector<BatchIndex> free_;
};

/// `batch`, or its twin if `world` mirrors.
inline BatchIndex sided(BatchIndex batch, const Affine& world) {
  const auto& [x, y, z] = world.rows;
  return batch + (glm::dot(glm::cross(Vec3(x), Vec3(y)), Vec3(z)) < 0 ? 1 : 0);
}

}  // namespace tactus
