#pragma once

#include "scene/src/api/scene_data.h"

namespace tactus {

/// The nearest shown mesh along a ray of unit length, where it is drawn now.
std::optional<Pick> pick_drawn(SceneData& data, const Ray& ray);

}  // namespace tactus
