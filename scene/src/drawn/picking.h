#pragma once

#include <tactus/scene/visuals.h>

#include "scene/src/drawn/drawn_poses.h"

namespace tactus {

/// The nearest shown mesh along a ray of unit length, where it is drawn now.
std::optional<Pick> pick_drawn(const SceneGraph& graph, DrawnPoses& drawn, const Ray& ray);

}  // namespace tactus
