#pragma once

#include <btBulletCollisionCommon.h>

#include <map>

#include "physics/src/shapes/shape_data.h"

namespace tactus::sim {

/// Gives Bullet the triangles of a mesh or a height field, from the tree that the shape has already.
class BulletTriangles final : public btConcaveShape {
 public:
  /// `part` becomes the part id of their contact points.
  BulletTriangles(const Geometry& geometry, int part);

  [[nodiscard]] const Triangles& triangles() const { return *geometry_.triangles; }

  void processAllTriangles(btTriangleCallback* callback, const btVector3& min, const btVector3& max) const override;
  void getAabb(const btTransform& place, btVector3& min, btVector3& max) const override;
  void setLocalScaling(const btVector3& /*scaling*/) override {}
  [[nodiscard]] const btVector3& getLocalScaling() const override { return unscaled_; }
  void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
  [[nodiscard]] const char* getName() const override { return "triangles"; }

 private:
  const Geometry& geometry_;
  int part_;
  btVector3 unscaled_{1, 1, 1};
  mutable std::vector<std::uint32_t> found_;
};

/// A Shape as Bullet's shapes, with its true outer size: every margin is inside.
class BulletShape {
 public:
  /// Bullet's body has its origin and axes at `frame`, in the shape's space. `shape` may be empty.
  BulletShape(Shape shape, const Pose& frame);

  [[nodiscard]] btCollisionShape* root() const { return shapes_.back().get(); }

 private:
  Shape source_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;  // By part, and then their compound if they need one.
};

/// Which part of a Shape a contact point is on, from Bullet's two numbers for that side.
inline std::uint32_t part_from(int part_id, int index) {
  return static_cast<std::uint32_t>(part_id >= 0 ? part_id : index);
}

/// Lets bodies of one shape share Bullet's.
class BulletShapes {
 public:
  std::shared_ptr<const BulletShape> get(const Shape& shape, const Pose& frame);

 private:
  std::map<std::pair<Hash, Hash>, std::weak_ptr<const BulletShape>> known_;
  std::size_t next_cleaning_ = 0;
};

}  // namespace tactus::sim
