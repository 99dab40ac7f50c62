#pragma once

#include <tactus/physics/shape.h>

#include "tests/bench/physics_scene.h"

namespace tactus::bench {

/// The scene's shapes, in their order.
std::vector<Shape> tactus_shapes(const PhysicsScene& scene);

}  // namespace tactus::bench
