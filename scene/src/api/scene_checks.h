#pragma once

#include "core/internal/checks.h"
#include "scene/src/api/scene_data.h"

// What the members of Scene and Visuals check before they change anything.
namespace tactus {

/// The slot of a node that the public function `what` is about to change.
inline Slot writable(const SceneData& data, NodeId node, std::string_view what) {
  data.wall.check_simulation_write(what);
  return data.graph.slot(node, what);
}

/// Returns `transform` with its rotation at unit length.
inline Transform checked(const Transform& transform) {
  require_finite("position", transform.position);
  require_finite("scale", transform.scale);
  return {transform.position, require_rotation("rotation", transform.rotation), transform.scale};
}

inline void require_tint(Vec4 tint) {
  require_not_negative("tint", Vec3(tint));
  require_not_negative("tint.w", tint.w);
}

}  // namespace tactus
