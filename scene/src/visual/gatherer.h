#pragma once

#include <set>
#include <span>
#include <vector>

#include "physics/internal/debug_lines.h"
#include "scene/src/visual/decor_set.h"
#include "scene/src/visual/still_index.h"

namespace tactus {

struct SceneData;

/// Turns the scene, as it is drawn, into a draw list. Nodes that moved lately are read every frame; the others rest
/// in a StillIndex until the graph reports a change.
class Gatherer {
 public:
  /// Valid until the next call.
  const DrawList& gather(SceneData& data, PixelSize size);

 private:
  using PlacedDecor = std::span<const DecorSet::Placed>;

  enum class Home : std::uint8_t { none, restless, still, bent };

  struct Entry {
    std::uint32_t place = 0;  // In its home.
    Home home = Home::none;
  };

  struct Restless {
    Slot slot = no_slot;
    BatchIndex batch = no_batch;
    PackedTint tint;
    Vec3 center{0};  // Of the mesh's bounds.
    Vec3 half_size{0};
    std::uint32_t quiet_frames = 0;
  };

  // A restless node where it is drawn now.
  struct Located {
    Affine world;
    Vec3 center{0};
    Vec3 reach{0};
    bool moving = false;
  };

  static Located locate(SceneData& data, const Restless& node);
  std::vector<Restless>& home_list(Home home) { return home == Home::bent ? bent_ : restless_; }
  [[nodiscard]] BatchIndex batch_of(Slot slot) const;
  void drop(Slot slot);
  void take(SceneData& data, Slot slot);
  void settle(SceneData& data);
  void gather_lights(SceneData& data, PlacedDecor placed);
  Bounds gather_restless(SceneData& data, const Culler& culler);
  Bounds gather_bent(SceneData& data, const Culler& culler);
  Bounds gather_decor(PlacedDecor placed, const Culler& culler);
  void gather_highlights(SceneData& data);
  void gather_lines(SceneData& data);

  DrawList list_;
  BatchTable batches_{list_.batches};
  std::vector<Entry> entries_;
  std::vector<Restless> restless_;
  std::vector<Restless> bent_;  // Skinned or morphed.
  StillIndex still_;
  std::size_t quiet_nodes_ = 0;
  std::set<Slot> lights_;
  std::vector<BatchIndex> released_;
  std::vector<BatchIndex> decor_batches_;
  std::vector<DebugSegment> segments_;
};

}  // namespace tactus
