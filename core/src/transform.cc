#include <tactus/core/transform.h>

namespace tactus {

Mat4 Transform::matrix() const {
  const Mat3 basis = glm::mat3_cast(rotation);
  return {Vec4(basis[0] * scale.x, 0), Vec4(basis[1] * scale.y, 0), Vec4(basis[2] * scale.z, 0), Vec4(position, 1)};
}

Transform Transform::from_matrix(const Mat4& matrix) {
  Mat3 basis(matrix);
  Vec3 scale(glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2]));
  if (glm::determinant(basis) < 0) scale.x = -scale.x;
  int collapsed = 0;
  for (int axis = 0; axis < 3; ++axis) {
    if (scale[axis] == 0) {
      ++collapsed;
    } else {
      basis[axis] /= scale[axis];
    }
  }
  // A flattened axis has no direction of its own; the other two give it.
  for (int axis = 0; axis < 3; ++axis) {
    if (scale[axis] == 0) basis[axis] = glm::cross(basis[(axis + 1) % 3], basis[(axis + 2) % 3]);
  }
  return {Vec3(matrix[3]), collapsed > 1 ? Quat(1, 0, 0, 0) : glm::normalize(glm::quat_cast(basis)), scale};
}

Bounds Bounds::transformed(const Mat4& matrix) const {
  if (empty()) return {};
  const Vec3 middle(matrix * Vec4(center(), 1));
  const Vec3 half = size() * 0.5f;
  const Vec3 reach =
      glm::abs(Vec3(matrix[0])) * half.x + glm::abs(Vec3(matrix[1])) * half.y + glm::abs(Vec3(matrix[2])) * half.z;
  return {middle - reach, middle + reach};
}

}  // namespace tactus
