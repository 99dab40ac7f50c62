#pragma once

#include <tactus/scene/rope.h>

#include <memory>
#include <vector>

#include "core/internal/id_pool.h"

namespace tactus {

class NamedFields;
class SceneGraph;

/// What a rope was made of. It never changes: what has been cut or removed since shows as a stale id.
struct RopeData {
  std::vector<NodeId> links{};
  std::vector<JointId> joints{};  // One more than the links; a default id at a loose end.
  float link_length = 0;
  float radius = 0;
  bool tube = true;
  Material material{};
};

/// Which nodes and joints make up each rope. It is a plain value, so a copy is a snapshot.
class RopeSet {
 public:
  RopeId add(RopeData rope);
  /// Forgets it, and returns its links for the caller to remove; none for a stale id.
  [[nodiscard]] std::vector<NodeId> remove(RopeId id);
  /// Forgets the ropes whose links are all gone.
  void sweep(const SceneGraph& graph);

  [[nodiscard]] bool contains(const SceneGraph& graph, RopeId id) const;
  /// Throws if the rope is gone.
  [[nodiscard]] const RopeData& at(const SceneGraph& graph, RopeId id) const;
  /// By the index of the id; null where that is not live.
  [[nodiscard]] const std::vector<std::shared_ptr<const RopeData>>& all() const { return ropes_; }

  void hash(Hasher& hasher) const;
  void state(NamedFields& fields);
  [[nodiscard]] std::size_t bytes() const;

 private:
  void forget(RopeId id);

  IdPool<RopeId> ids_;
  std::vector<std::shared_ptr<const RopeData>> ropes_;
};

}  // namespace tactus
