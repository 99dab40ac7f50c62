#include "physics/src/bullet/bullet_shapes.h"

#include <LinearMath/btConvexHullComputer.h>

#include <algorithm>
#include <cmath>

#include "physics/src/bullet/bullet_vectors.h"

namespace tactus::sim {
namespace {

// Less than Bullet gives its boxes, since a sharp corner is rounded off by several margins.
float bullet_margin(const Geometry& geometry) { return std::min(0.01f, 0.04f * geometry.inner_radius); }

// With `place` in its points, which spares it a compound.
std::unique_ptr<btCollisionShape> shrunk_hull(const Geometry& geometry, Pose& place) {
  const std::vector<Vec3>& corners = geometry.polyhedron.vertices;
  btConvexHullComputer core;
  const auto compute = [&](float margin) {
    return core.compute(&corners[0].x, sizeof(Vec3), static_cast<int>(corners.size()), margin, 0.25f);
  };
  float margin = compute(bullet_margin(geometry));
  if (margin < 0) margin = compute(0);
  auto hull = std::make_unique<btConvexHullShape>();
  for (int i = 0; i < core.vertices.size(); ++i)
    hull->addPoint(to_bullet(place.apply(to_glm(core.vertices[i]))), false);
  hull->setMargin(margin);
  hull->recalcLocalAabb();
  place = {};
  return hull;
}

std::unique_ptr<btCollisionShape> shrunk_cone(const Geometry& geometry, Pose& place) {
  const float margin = bullet_margin(geometry), height = 2 * geometry.half_height;
  const float tip_drop = margin * glm::length(Vec2(geometry.radius, height)) / geometry.radius;
  const float kept = 1 - (margin + tip_drop) / height;
  auto cone = std::make_unique<btConeShape>(geometry.radius * kept, height * kept);
  cone->setMargin(margin);
  place.position = place.apply({0, (margin - tip_drop) / 2, 0});
  return cone;
}

// `place` is where the geometry is, and becomes where the result must be.
std::unique_ptr<btCollisionShape> bullet_part(const Geometry& geometry, int part, Pose& place) {
  const float radius = geometry.radius;
  switch (geometry.kind) {
    case ShapeKind::sphere: return std::make_unique<btSphereShape>(radius);
    case ShapeKind::capsule: return std::make_unique<btCapsuleShape>(radius, 2 * geometry.half_height);
    case ShapeKind::box: return std::make_unique<btBoxShape>(to_bullet(geometry.half_extents));
    case ShapeKind::cylinder: return std::make_unique<btCylinderShape>(btVector3(radius, geometry.half_height, radius));
    case ShapeKind::cone: return shrunk_cone(geometry, place);
    case ShapeKind::hull: return shrunk_hull(geometry, place);
    case ShapeKind::plane: return std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0);
    case ShapeKind::mesh:
    case ShapeKind::height_field: break;
  }
  return std::make_unique<BulletTriangles>(geometry, part);
}

}  // namespace

BulletTriangles::BulletTriangles(const Geometry& geometry, int part) : geometry_(geometry), part_(part) {
  m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE;  // Bullet takes the "custom" type for a distance field.
}

void BulletTriangles::processAllTriangles(btTriangleCallback* callback, const btVector3& min,
                                          const btVector3& max) const {
  triangles().find({to_glm(min), to_glm(max)}, found_);
  std::sort(found_.begin(), found_.end());
  for (const std::uint32_t index : found_) {
    const auto [a, b, c] = triangles().corners(index);
    std::array corners{to_bullet(a), to_bullet(b), to_bullet(c)};
    callback->processTriangle(corners.data(), part_, static_cast<int>(index));
  }
}

void BulletTriangles::getAabb(const btTransform& place, btVector3& min, btVector3& max) const {
  btTransformAabb(to_bullet(geometry_.bounds.min), to_bullet(geometry_.bounds.max), 0, place, min, max);
}

BulletShape::BulletShape(Shape shape, const Pose& frame) : source_(std::move(shape)) {
  if (!source_) {
    shapes_.push_back(std::make_unique<btEmptyShape>());
    return;
  }
  const std::vector<ShapeLeaf>& leaves = ShapeData::of(source_).leaves;
  auto compound = std::make_unique<btCompoundShape>(leaves.size() > 1);
  for (const ShapeLeaf& leaf : leaves) {
    Pose place = inverse(frame) * leaf.pose;
    shapes_.push_back(bullet_part(*leaf.geometry, static_cast<int>(shapes_.size()), place));
    if (leaves.size() == 1 && place == Pose{}) return;
    compound->addChildShape(to_bullet(place), shapes_.back().get());
  }
  shapes_.push_back(std::move(compound));
}

std::shared_ptr<const BulletShape> BulletShapes::get(const Shape& shape, const Pose& frame) {
  if (known_.size() > next_cleaning_) {
    std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
    next_cleaning_ = 2 * known_.size() + 16;
  }
  std::weak_ptr<const BulletShape>& known = known_[{shape.hash(), hash_bytes(std::as_bytes(std::span(&frame, 1)))}];
  std::shared_ptr<const BulletShape> made = known.lock();
  if (!made) known = made = std::make_shared<BulletShape>(shape, frame);
  return made;
}

}  // namespace tactus::sim
