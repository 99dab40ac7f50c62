#include "physics/src/decomposition/hull_volume.h"

#include <LinearMath/btConvexHullComputer.h>

#include <cmath>

namespace tactus {

double hull_volume(std::span<const Vec3> points) {
  if (points.size() < 4) return 0;
  btConvexHullComputer hull;
  hull.compute(&points[0].x, sizeof(Vec3), static_cast<int>(points.size()), 0, 0);
  const auto corner = [&](int vertex) { return glm::dvec3(points[hull.original_vertex_index[vertex]] - points[0]); };
  double volume = 0;
  for (int face = 0; face < hull.faces.size(); ++face) {
    const btConvexHullComputer::Edge* const first = &hull.edges[hull.faces[face]];
    const glm::dvec3 hub = corner(first->getSourceVertex());
    for (const auto* edge = first->getNextEdgeOfFace(); edge != first; edge = edge->getNextEdgeOfFace()) {
      volume += glm::dot(hub, glm::cross(corner(edge->getSourceVertex()), corner(edge->getTargetVertex())));
    }
  }
  return std::abs(volume) / 6;
}

}  // namespace tactus
