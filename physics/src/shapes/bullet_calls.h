#pragma once

#include <tactus/core/math.h>

#include <span>
#include <vector>

// What Bullet does for shapes. It is all in bullet/, and no other folder sees its headers or its types. The hull is
// worked out in integers and the rotations in a header, so neither depends on how Bullet's libraries were compiled.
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

}  // namespace tactus
