#pragma once

#include <set>
#include <span>
#include <vector>

#include "scene/src/drawn/decor_set.h"
#include "scene/src/drawn/drawn_poses.h"
#include "scene/src/drawn/still_index.h"

namespace tactus {

/// Fills a draw list with the meshes and lights of nodes and decor, as they are drawn. Nodes that moved lately are
/// active, and are read for every view; the others rest in a StillIndex until the graph reports a change.
class Gatherer {
 public:
  using PlacedDecor = std::span<const DecorSet::Placed>;

  Gatherer(const SceneGraph& graph, NodeChanges& changes, DrawnPoses& drawn, DrawList& list)
      : graph_(graph), changes_(changes), drawn_(drawn), list_(list), batches_(list.batches) {}

  /// Once a frame, on a cleared list: takes in the changes, and adds the lights, joint matrices and highlights.
  void update(PlacedDecor decor, NodeId highlighted);
  /// For each view: sets the list's view and bounds, and replaces its instances by frustum culling. No view has any
  /// effect on another.
  void collect(const View& view, PixelSize size, float focus_distance);

 private:
  enum class Tier : std::uint8_t { none, active, still, deformed };

  struct Filing {
    std::uint32_t place = 0;  // In its tier.
    Tier tier = Tier::none;
  };

  struct ActiveNode {
    Slot slot = no_slot;
    BatchIndex batch = no_batch;
    PackedTint tint;
    Vec3 center{0};  // Of the mesh's bounds.
    Vec3 half_size{0};
    std::uint32_t moved_in = 0;  // The last frame in which it was seen to move.

    [[nodiscard]] bool quiet(std::uint32_t frame) const;
  };

  // An active node where it is drawn now.
  struct Located {
    Affine world;
    Vec3 center{0};
    Vec3 reach{0};
    bool moving = false;
  };

  // A deformed node or decor, finished by `update` and waiting to be culled.
  struct ReadyInstance {
    BatchIndex batch = no_batch;
    Instance instance;
    Bounds bounds;
    std::optional<PoseIndex> pose{};
  };

  Located locate(const ActiveNode& node);
  std::vector<ActiveNode>& nodes_in(Tier tier) { return tier == Tier::deformed ? deformed_ : active_; }
  [[nodiscard]] BatchIndex batch_of(Slot slot) const;
  void drop(Slot slot);
  void take(Slot slot);
  void settle();
  void add_lights(PlacedDecor placed);
  void prepare_deformed();
  void prepare_decor(PlacedDecor placed);
  void add_highlights(NodeId root);
  Bounds collect_active(const Culler& culler);

  const SceneGraph& graph_;
  NodeChanges& changes_;
  DrawnPoses& drawn_;
  DrawList& list_;
  BatchTable batches_;
  std::vector<Filing> filings_;  // By slot.
  std::vector<ActiveNode> active_;
  std::vector<ActiveNode> deformed_;  // Skinned or morphed.
  StillIndex still_;
  std::uint32_t frame_ = 0;  // Only differences count, so it may wrap.
  std::size_t quiet_nodes_ = 0;
  std::size_t wasted_reads_ = 0;  // Of quiet nodes, since the index was built.
  std::set<Slot> lights_;
  std::vector<BatchIndex> released_;
  std::vector<BatchIndex> decor_batches_;
  std::vector<ReadyInstance> ready_;  // The deformed ones first, in their order.
  Bounds ready_bounds_;
  Bounds expected_bounds_;  // The culler needs bounds before there are any: the last frame's, with whatever is new.
};

}  // namespace tactus
