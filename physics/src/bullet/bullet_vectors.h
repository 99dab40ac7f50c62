#pragma once

#include <LinearMath/btVector3.h>
#include <tactus/core/math.h>

namespace tactus {

inline btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 to_glm(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

}  // namespace tactus
