#include "physics/src/shapes/bullet_calls.h"

#include <LinearMath/btConvexHullComputer.h>
#include <LinearMath/btMatrix3x3.h>

namespace tactus {

std::vector<std::vector<int>> hull_loops(std::span<const Vec3> points) {
  btConvexHullComputer hull;
  hull.compute(&points[0].x, sizeof(Vec3), static_cast<int>(points.size()), 0, 0);
  std::vector<std::vector<int>> loops(hull.faces.size());
  for (int face = 0; face < hull.faces.size(); ++face) {
    const btConvexHullComputer::Edge* const first = &hull.edges[hull.faces[face]];
    const btConvexHullComputer::Edge* edge = first;
    do {
      loops[face].push_back(hull.original_vertex_index[edge->getSourceVertex()]);
      edge = edge->getNextEdgeOfFace();
    } while (edge != first);
  }
  return loops;
}

PrincipalAxes diagonalized(const Mat3& symmetric) {
  const Mat3& m = symmetric;
  btMatrix3x3 tensor(m[0][0], m[0][1], m[0][2], m[0][1], m[1][1], m[1][2], m[0][2], m[1][2], m[2][2]);
  btMatrix3x3 axes;
  tensor.diagonalize(axes, 1e-7f, 30);
  btQuaternion turn;
  axes.getRotation(turn);
  return {{tensor[0][0], tensor[1][1], tensor[2][2]}, glm::normalize(Quat(turn.w(), turn.x(), turn.y(), turn.z()))};
}

}  // namespace tactus
