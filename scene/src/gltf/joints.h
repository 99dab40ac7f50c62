#pragma once

#include <tactus/physics/joint.h>

#include "scene/src/gltf/colliders.h"

namespace tactus::gltf {

/// The limits and drives of one entry of "physicsJoints".
SixAxisJoint read_joint(Document& document, const Dialect& dialect, std::size_t index);

}  // namespace tactus::gltf
