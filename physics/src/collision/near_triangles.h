#pragma once

#include <vector>

#include "physics/src/collision/convex.h"

namespace tactus::sim {

/// Finds the triangles of a mesh that a convex leaf may come near. It culls them four at a time, on two kinds of
/// separating axis: the triangle's normal, and those of the leaf's faces.
class NearTriangles {
 public:
  struct Near {
    std::uint32_t index;
    Convex triangle;
  };

  /// `convex` and the triangles that it finds are in the mesh's axes, measured from `anchor`. It keeps at least those
  /// that come within `range` as `convex` moves by `travel`. It returns a distance that no other is nearer than at the
  /// start, for which it looks `lookout` further.
  float find(const Triangles& mesh, Vec3 anchor, const Convex& convex, Vec3 travel, float range, float lookout);

  /// In rising order.
  [[nodiscard]] std::span<const Near> found() const { return found_; }

 private:
  WideTriangles fours_;
  std::vector<Near> found_;
};

}  // namespace tactus::sim
