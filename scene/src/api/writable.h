#pragma once

#include <tactus/scene/scene.h>

#include "core/internal/wall.h"
#include "scene/src/graph/scene_graph.h"

namespace tactus {

/// The slot of a node that the public function `what` is about to change.
inline Slot writable(const Wall& wall, const SceneGraph& graph, NodeId node, std::string_view what) {
  wall.check_simulation_write(what);
  return graph.slot(node, what);
}

}  // namespace tactus
