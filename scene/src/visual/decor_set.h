#pragma once

#include <tactus/scene/visuals.h>

#include <vector>

#include "core/internal/id_pool.h"

namespace tactus {

class DrawnPoses;
class SceneGraph;

/// The presentation-only nodes.
class DecorSet {
 public:
  DecorId add(const DecorDef& def);
  void remove(DecorId decor);
  void clear();
  [[nodiscard]] bool contains(DecorId decor) const { return ids_.contains(decor); }
  /// Throws, in the name of the public function `what`, unless it exists.
  [[nodiscard]] DecorDef& at(DecorId decor, std::string_view what);
  /// Lets host time pass, and removes what has outlived its lifetime.
  void age(Duration time);

  struct Placed {
    const DecorDef* def = nullptr;
    Mat4 world{1};
  };
  /// All that is drawn, valid until the next change.
  [[nodiscard]] const std::vector<Placed>& place(const SceneGraph& graph, DrawnPoses& drawn);

 private:
  struct Decor {
    DecorDef def;
    std::optional<Mat4> world;
    std::uint32_t children = 0;
  };

  void release(DecorId decor);
  void sweep();

  IdPool<DecorId> ids_;
  std::vector<Decor> items_;
  std::vector<DecorId> order_;  // Oldest first, so parents come before their children. May hold stale ids.
  std::vector<Placed> placed_;
};

}  // namespace tactus
