#include "physics/src/shapes/bullet_calls.h"

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>
#include <LinearMath/btConvexHullComputer.h>
#include <LinearMath/btMatrix3x3.h>

#include "physics/src/bullet/bullet_vectors.h"

namespace tactus {
namespace {

/// Bullet's tolerances are absolute, so it is shown the thing at about unit size.
class MappedShape final : public btConvexInternalShape {
 public:
  MappedShape(const SupportMap& map, float size) : map_(map), size_(size) {
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    m_collisionMargin = 0;
  }

  btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
    return to_bullet(map_.support(to_glm(direction)) / size_);
  }
  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* out,
                                                         int count) const override {
    for (int i = 0; i < count; ++i) out[i] = localGetSupportingVertexWithoutMargin(directions[i]);
  }
  void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
  const char* getName() const override { return "MappedShape"; }

 private:
  const SupportMap& map_;
  float size_;
};

}  // namespace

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

std::optional<Vec3> penetration_normal(const SupportMap& a, const SupportMap& b, Vec3 guess, float size) {
  const MappedShape shape_a(a, size), shape_b(b, size);
  const btTransform& here = btTransform::getIdentity();
  btGjkEpaSolver2::sResults result;
  if (!btGjkEpaSolver2::Penetration(&shape_a, here, &shape_b, here, to_bullet(guess), result, false)) return {};
  const Vec3 normal = to_glm(result.normal);
  return glm::dot(normal, normal) > 0.5f ? std::optional(glm::normalize(normal)) : std::nullopt;
}

}  // namespace tactus
