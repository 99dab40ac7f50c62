#pragma once

#include "scene/src/sim/body_sync.h"
#include "scene/src/sim/rope_set.h"

namespace tactus {

/// Checks `def`, and adds the rope's links and joints. A call that throws leaves none of them.
RopeData build_rope(SceneGraph& graph, BodySync& bodies, PhysicsWorld& physics, const RopeDef& def);

}  // namespace tactus
