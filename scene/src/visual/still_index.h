#pragma once

#include <vector>

#include "scene/src/graph/node_data.h"
#include "scene/src/visual/batch_table.h"

namespace tactus {

/// Nodes that have stopped moving, as ready instances in a bounding volume hierarchy, so that those out of view cost
/// nothing.
class StillIndex {
 public:
  struct StillNode {
    Instance instance;
    Vec3 center{0};
    float radius = 0;
    BatchIndex batch = no_batch;  // Sided. None once the node has been taken out.
    Slot slot = no_slot;
  };

  [[nodiscard]] std::size_t size() const { return items_.size() - removed_; }
  [[nodiscard]] bool mostly_gaps() const { return removed_ > size(); }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  /// By place. Places last until the next rebuild.
  [[nodiscard]] const std::vector<StillNode>& items() const { return items_; }

  /// Makes room for `count` calls of add.
  void reserve(std::size_t count) { items_.reserve(items_.size() + count); }
  /// It is drawn from the next rebuild on.
  void add(const StillNode& item) { items_.push_back(item); }
  void remove(std::uint32_t place);
  /// `batches` gives the meshes, for their bounds.
  void rebuild(const std::vector<Batch>& batches);

  void collect(const Culler& culler, BatchTable& batches) const;

 private:
  static constexpr std::size_t fan = 16;

  void collect(const Culler& culler, BatchTable& batches, std::size_t level, std::size_t index) const;

  std::vector<StillNode> items_;             // In Morton order, so that neighbours here are neighbours in the world.
  std::vector<std::vector<Bounds>> levels_;  // Each box holds `fan` items, or `fan` boxes of the level before.
  std::size_t removed_ = 0;
  Bounds bounds_;
};

}  // namespace tactus
