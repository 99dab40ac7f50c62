#pragma once

#include <map>
#include <span>
#include <tuple>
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

  /// How many joints and morph weights each instance has.
  struct Deformation {
    std::size_t joints = 0;
    std::size_t weights = 0;
  };

  /// The batch that all users of this mesh and material share, if they are deformed alike.
  BatchIndex share(const Mesh& mesh, const Material& material, Deformation deformation);
  BatchIndex share(const Mesh& mesh, const Material& material) { return share(mesh, material, {0, 0}); }
  void release(BatchIndex batch);

  void add(BatchIndex batch, const Instance& instance, Visibility visibility) {
    if (visibility == Visibility::hidden) return;
    Batch& target = batches_[batch];
    append(visibility == Visibility::in_view ? target.in_view : target.shadow_only, instance);
  }
  /// For a deformed one.
  void add(BatchIndex batch, const Instance& instance, PoseIndex pose, Visibility visibility);
  /// `scale` is as Batch::resting_scale. A run that follows the last one joins it.
  void add(BatchIndex batch, const RestingRun& run, float scale);

  /// Around the batch's mesh, morphed by those weights.
  [[nodiscard]] Bounds morphed_bounds(BatchIndex batch, std::span<const float> weights) const;

 private:
  using Key = std::tuple<Hash, Hash, std::size_t, std::size_t>;

  // Of a pair of batches.
  struct Use {
    Key key;
    std::uint32_t users = 0;
    std::vector<Bounds> morph_reach;  // Around each target's offsets.
  };

  std::vector<Batch>& batches_;
  std::map<Key, BatchIndex> shared_;
  std::vector<Use> uses_;
  std::vector<BatchIndex> free_;
};

/// `batch`, or its twin if `world` mirrors.
inline BatchIndex sided(BatchIndex batch, const Affine& world) {
  const auto& [x, y, z] = world.rows;
  return batch + (glm::dot(glm::cross(Vec3(x), Vec3(y)), Vec3(z)) < 0 ? 1 : 0);
}

}  // namespace tactus
