#pragma once

#include "physics/internal/physics_world.h"
#include "render/internal/draw_list.h"
#include "scene/src/drawn/drawn_poses.h"
#include "scene/src/sim/rope_set.h"

namespace tactus {

/// Appends a tube for each unbroken run of links, as they are drawn, and returns the box around them all.
Bounds append_rope_tubes(const RopeSet& ropes, const SceneGraph& graph, const PhysicsWorld& physics, DrawnPoses& drawn,
                         DrawList& list);

}  // namespace tactus
