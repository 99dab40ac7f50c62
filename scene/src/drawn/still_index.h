#pragma once

#include <memory>
#include <vector>

#include "scene/src/drawn/batch_table.h"
#include "scene/src/graph/node_data.h"

namespace tactus {

/// Nodes that have stopped moving, as ready instances in bounding volume hierarchies, so that those out of view cost
/// nothing. Many of one batch are a crowd, with a hierarchy of its own: a box of it that is all in view is handed on as
/// a run of the instances that the GPU already has, so those cost nothing either.
class StillIndex {
 public:
  struct StillNode {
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
  /// Those of crowds, which have the first places. Null if there is no crowd.
  [[nodiscard]] std::shared_ptr<const RestingInstances> resting() const { return resting_; }

  /// Makes room for `count` calls of add.
  void reserve(std::size_t count);
  /// It is drawn from the next rebuild on.
  void add(const StillNode& item, const Instance& instance);
  void remove(std::uint32_t place);
  /// `batches` gives the meshes and materials.
  void rebuild(const std::vector<Batch>& batches);

  void collect(const Culler& culler, BatchTable& batches) const;

 private:
  static constexpr std::size_t fan = 16;
  static constexpr std::size_t least_crowd = 256;

  // Places in a row, in Morton order, so that neighbours here are neighbours in the world.
  struct Tree {
    BatchIndex crowd = no_batch;  // None for the last one, which has all that are in no crowd.
    std::size_t first = 0;
    std::size_t end = 0;
    std::size_t members = 0;                    // Of a crowd. Once it has none, its batch may be another's.
    float scale = 0;                            // The largest.
    std::vector<std::vector<Bounds>> levels{};  // Each box holds `fan` items, or `fan` boxes of the level before.
  };

  [[nodiscard]] std::size_t crowded() const { return resting_ ? resting_->instances.size() : 0; }
  [[nodiscard]] const Instance& instance(std::size_t place) const;
  [[nodiscard]] std::vector<BatchIndex> find_crowds(const std::vector<Batch>& batches) const;
  void sort(const std::vector<BatchIndex>& crowds);
  void grow(Tree& tree, const std::vector<Batch>& batches) const;
  void collect(const Culler& culler, BatchTable& batches, const Tree& tree, std::size_t level, std::size_t index) const;

  std::vector<StillNode> items_;
  std::shared_ptr<RestingInstances> resting_;
  std::vector<Instance> others_;  // Of the places after those.
  std::vector<Tree> trees_;
  std::size_t removed_ = 0;
  Bounds bounds_;
};

}  // namespace tactus
