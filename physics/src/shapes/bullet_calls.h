#pragma once

#include <tactus/core/math.h>

#include <optional>
#include <span>
#include <vector>

// What Bullet does for shapes. It is all in bullet/, and no other folder sees its headers or its types.
namespace tactus {

/// The faces of the convex hull of `points`, each as indices that run anticlockwise from outside.
std::vector<std::vector<int>> hull_loops(std::span<const Vec3> points);

/// A symmetric matrix along its eigenvectors.
struct PrincipalAxes {
  Vec3 values;
  Quat axes;
};

/// By Jacobi rotations. The matrix's trace must be about one.
PrincipalAxes diagonalized(const Mat3& symmetric);

/// A convex thing, known by its support function.
class SupportMap {
 public:
  virtual ~SupportMap() = default;
  /// Its farthest point along `direction`.
  [[nodiscard]] virtual Vec3 support(Vec3 direction) const = 0;
};

/// The direction of the shortest move that takes `a` out of `b`, by EPA. `size` is about that of the smaller.
std::optional<Vec3> penetration_normal(const SupportMap& a, const SupportMap& b, Vec3 guess, float size);

}  // namespace tactus
