#pragma once

#include <tactus/physics/shape.h>

#include "tests/bench/physics/physics_scene.h"

namespace tactus::bench {

Shape tactus_shape(const ShapeSpec& spec);

}  // namespace tactus::bench
