#pragma once

#include "scene/src/sim/body_sync.h"

namespace tactus {

/// Throws if a node may not have this many ancestors.
void require_depth(int depth);

/// Checks `def`, and adds the node with its body. A call that throws has changed nothing.
NodeId add_node(SceneGraph& graph, BodySync& bodies, const NodeDef& def);

}  // namespace tactus
