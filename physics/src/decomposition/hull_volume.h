#pragma once

#include <tactus/core/math.h>

#include <span>

namespace tactus {

/// The volume of the convex hull of `points`, for less than it costs to make that hull a shape. In bullet/.
double hull_volume(std::span<const Vec3> points);

}  // namespace tactus
