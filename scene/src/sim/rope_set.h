#pragma once

#include <tactus/scene/rope.h>

#include <memory>
#include <vector>

#include "core/internal/id_pool.h"

namespace tactus {

struct DrawList;

/// Which nodes and joints make up each rope. It is a plain value, so a copy is a snapshot.
class RopeSet {
 public:
  /// It never changes: what has been cut or removed since shows as a stale id.
  struct Record {
    std::vector<NodeId> links;
    std::vector<JointId> joints;  // One more than the links; a default id at a loose end.
    float link_length = 0;
    float radius = 0;
    bool tube = true;
    Material material;
  };

  RopeId add(SceneData& scene, const RopeDef& def);
  void remove(SceneData& scene, RopeId id);
  [[nodiscard]] bool contains(const SceneData& scene, RopeId id) const;
  /// These throw if the rope is gone.
  [[nodiscard]] const Record& record(const SceneData& scene, RopeId id) const;
  [[nodiscard]] Rope handle(SceneData& scene, RopeId id) const;

  /// Forgets the ropes whose links are all gone.
  void after_physics(SceneData& scene);
  /// Appends a tube for each unbroken run of links, as they are drawn.
  void gather(SceneData& scene, DrawList& list) const;

  void hash(Hasher& hasher) const;
  void state(State& state);
  [[nodiscard]] std::size_t bytes() const;

 private:
  void forget(RopeId id);

  IdPool<RopeId> ids_;
  std::vector<std::shared_ptr<const Record>> records_;  // By index; null where the id is not live.
};

}  // namespace tactus
