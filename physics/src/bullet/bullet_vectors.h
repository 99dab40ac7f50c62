#pragma once

#include <LinearMath/btTransform.h>
#include <tactus/core/transform.h>

namespace tactus {

inline btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 to_glm(const btVector3& v) { return {v.x(), v.y(), v.z()}; }
inline Quat to_glm(const btQuaternion& q) { return {q.w(), q.x(), q.y(), q.z()}; }

inline btTransform to_bullet(const Pose& pose) {
  const Quat& q = pose.rotation;
  return btTransform({q.x, q.y, q.z, q.w}, to_bullet(pose.position));
}

}  // namespace tactus
