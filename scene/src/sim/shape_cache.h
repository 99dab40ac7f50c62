#pragma once

#include <tactus/scene/node.h>

#include <map>
#include <tuple>

namespace tactus {

/// Lets nodes with equal meshes and scales share one shape. It changes no result, so no snapshot holds it.
class ShapeCache {
 public:
  Shape of(const Mesh& mesh, BodyKind kind);
  Shape scaled(const Shape& shape, Vec3 scale);

 private:
  std::map<std::pair<Hash, bool>, Shape> by_mesh_;
  std::map<std::tuple<Hash, float, float, float>, Shape> by_scale_;
};

}  // namespace tactus
