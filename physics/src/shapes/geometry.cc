#include "physics/src/shapes/geometry.h"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>

#include <algorithm>
#include <cmath>

#include "core/internal/exact_math.h"
#include "physics/src/bullet/bullet_vectors.h"

namespace tactus {
namespace {

/// Bullet collides a shrunken core with a rounded skin. A thin skin keeps corners nearly sharp.
float skin_of(const Geometry& geometry) { return std::min(0.005f, 0.1f * geometry.inner_radius); }

Mat3 diagonal_matrix(Vec3 d) { return {d.x, 0, 0, 0, d.y, 0, 0, 0, d.z}; }

Vec3 rim_point(Vec3 direction, float radius, float y) {
  const float across = std::sqrt(direction.x * direction.x + direction.z * direction.z);
  return across > 0 ? Vec3(direction.x / across * radius, y, direction.z / across * radius) : Vec3(0, y, 0);
}

Vec3 cone_support(Vec3 direction, float radius, float base, float tip) {
  const Vec3 rim = rim_point(direction, radius, base);
  return direction.y * tip > glm::dot(direction, rim) ? Vec3(0, tip, 0) : rim;
}

/// btConeShape wears its margin outside its size.
class InsetCone : public btConvexInternalShape {
 public:
  InsetCone(float radius, float half_height, float skin) {
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
    m_collisionMargin = skin;
    const float height = 2 * half_height;
    base_ = skin - half_height;
    tip_ = half_height - skin * std::sqrt(radius * radius + height * height) / radius;
    radius_ = radius * (tip_ - base_) / height;
  }

  btVector3 localGetSupportingVertexWithoutMargin(const btVector3& direction) const override {
    return to_bullet(cone_support(to_glm(direction), radius_, base_, tip_));
  }
  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions, btVector3* out,
                                                         int count) const override {
    for (int i = 0; i < count; ++i) out[i] = localGetSupportingVertexWithoutMargin(directions[i]);
  }
  void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
  const char* getName() const override { return "InsetCone"; }

 private:
  float radius_, base_, tip_;
};

/// Moves each vertex in, so that its faces move by `skin`: exactly where three meet, and as nearly as can be where more
/// do. Bullet's own shrinking would split such a vertex, which makes every collision dearer.
std::shared_ptr<btCollisionShape> inset_hull(const Polyhedron& hull, float skin) {
  std::vector<glm::dmat3> weights(hull.vertices.size(), glm::dmat3(1e-4));
  std::vector<glm::dvec3> pulls(hull.vertices.size(), glm::dvec3(0));
  for (const Polyhedron::Face& face : hull.faces) {
    const glm::dvec3 normal = face.normal;
    for (const std::uint16_t vertex : std::span(hull.loops).subspan(face.first, face.count)) {
      weights[vertex] += glm::outerProduct(normal, normal);
      pulls[vertex] += normal;
    }
  }
  auto shape = std::make_shared<btConvexHullShape>();
  for (std::size_t i = 0; i < hull.vertices.size(); ++i) {
    const Vec3 inset = glm::inverse(weights[i]) * pulls[i];
    // A needle's tip would retreat a long way.
    shape->addPoint(to_bullet(hull.vertices[i] - inset * (skin * std::min(1.0f, 3 / glm::length(inset)))), false);
  }
  shape->setMargin(skin);
  shape->recalcLocalAabb();
  return shape;
}

/// Sums the tetrahedra between an inner point and the faces.
void weigh_polyhedron(Geometry& geometry) {
  const Polyhedron& hull = geometry.polyhedron;
  const glm::dvec3 apex = hull.vertices[0];
  double volume = 0;
  glm::dvec3 moment(0);
  glm::dmat3 spread(0);
  for (const Polyhedron::Face& face : hull.faces) {
    const auto corner = [&](int i) { return glm::dvec3(hull.vertices[hull.loops[face.first + i]]) - apex; };
    for (int i = 2; i < face.count; ++i) {
      const glm::dvec3 a = corner(0), b = corner(i - 1), c = corner(i), sum = a + b + c;
      const double piece = glm::dot(a, glm::cross(b, c)) / 6;
      volume += piece;
      moment += sum * (piece / 4);
      spread +=
          (glm::outerProduct(a, a) + glm::outerProduct(b, b) + glm::outerProduct(c, c) + glm::outerProduct(sum, sum)) *
          (piece / 20);
    }
  }
  const glm::dvec3 center = moment / volume;
  spread = spread / volume - glm::outerProduct(center, center);
  geometry.volume = static_cast<float>(volume);
  geometry.center = apex + center;
  geometry.inertia = glm::dmat3(spread[0][0] + spread[1][1] + spread[2][2]) - spread;
}

GeometryPtr seal_geometry(Geometry geometry) {
  Hasher hasher;
  hasher.add(geometry.kind);
  hasher.add(geometry.hash);
  hasher.add(geometry.radius);
  hasher.add(geometry.half_height);
  hasher.add_all(geometry.polyhedron.vertices);
  geometry.hash = hasher.finish();
  return std::make_shared<const Geometry>(std::move(geometry));
}

}  // namespace

Vec3 Geometry::support(Vec3 direction) const {
  const float end = direction.y < 0 ? -half_height : half_height;
  switch (kind) {
    case ShapeKind::sphere:
    case ShapeKind::capsule: {
      const float length = glm::length(direction);
      return Vec3(0, end, 0) + (length > 0 ? direction * (radius / length) : Vec3(0, radius, 0));
    }
    case ShapeKind::box: return glm::mix(half_extents, -half_extents, glm::lessThan(direction, Vec3(0)));
    case ShapeKind::cylinder: return rim_point(direction, radius, end);
    case ShapeKind::cone: return cone_support(direction, radius, -half_height, half_height);
    default: break;
  }
  Vec3 best{0};
  float most = -HUGE_VALF;
  for (const Vec3 vertex : polyhedron.vertices) {
    if (const float along = glm::dot(vertex, direction); along > most) {
      most = along;
      best = vertex;
    }
  }
  return best;
}

Bounds Geometry::bounds_at(const Mat3& basis, Vec3 origin) const {
  const Vec3 axis = basis[1];
  switch (kind) {
    case ShapeKind::sphere:
    case ShapeKind::capsule: {
      const Vec3 reach = magnitude(axis) * half_height + radius;
      return {origin - reach, origin + reach};
    }
    case ShapeKind::cylinder:
    case ShapeKind::cone: {
      const Vec3 disc = glm::sqrt(basis[0] * basis[0] + basis[2] * basis[2]) * radius;
      const Vec3 top_disc = kind == ShapeKind::cone ? Vec3(0) : disc;
      const Vec3 top = origin + axis * half_height, bottom = origin - axis * half_height;
      return {glm::min(top - top_disc, bottom - disc), glm::max(top + top_disc, bottom + disc)};
    }
    case ShapeKind::plane: {
      // Only a plane that faces along an axis has a side with nothing on it.
      Bounds box{Vec3(-plane_reach), Vec3(plane_reach)};
      for (int i = 0; i < 3; ++i) {
        if (axis[(i + 1) % 3] == 0 && axis[(i + 2) % 3] == 0) (axis[i] > 0 ? box.max : box.min)[i] = origin[i];
      }
      return box;
    }
    default: break;
  }
  const Vec3 middle = origin + basis * bounds.center();
  const Vec3 half = (bounds.max - bounds.min) * 0.5f;
  const Vec3 reach = magnitude(basis[0]) * half.x + magnitude(basis[1]) * half.y + magnitude(basis[2]) * half.z;
  return {middle - reach, middle + reach};
}

GeometryPtr box_geometry(Vec3 half_extents) {
  Geometry box;
  box.kind = ShapeKind::box;
  box.half_extents = half_extents;
  box.polyhedron = box_polyhedron(half_extents);
  box.bounds = {-half_extents, half_extents};
  box.inner_radius = std::min({half_extents.x, half_extents.y, half_extents.z});
  box.outer_radius = glm::length(half_extents);
  box.volume = 8 * half_extents.x * half_extents.y * half_extents.z;
  const Vec3 square = half_extents * half_extents;
  box.inertia = diagonal_matrix(Vec3(square.y + square.z, square.x + square.z, square.x + square.y) / 3.0f);
  auto shape = std::make_shared<btBoxShape>(to_bullet(half_extents));
  shape->setMargin(skin_of(box));
  // The constructor and setMargin add and subtract a default margin, which leaves rounding behind.
  shape->setImplicitShapeDimensions(to_bullet(half_extents - skin_of(box)));
  box.bullet = std::move(shape);
  return seal_geometry(std::move(box));
}

GeometryPtr round_geometry(ShapeKind kind, float radius, float half_height) {
  Geometry round;
  round.kind = kind == ShapeKind::capsule && half_height == 0 ? ShapeKind::sphere : kind;
  round.radius = radius;
  round.half_height = half_height;
  round.bounds = round.bounds_at(Mat3(1), Vec3(0));
  const float r2 = radius * radius, height = 2 * half_height, h2 = height * height;
  const float tube = pi * r2 * height;
  float along = 0, across = 0;
  if (kind == ShapeKind::cylinder) {
    round.volume = tube;
    round.inner_radius = std::min(radius, half_height);
    round.outer_radius = std::sqrt(r2 + h2 / 4);
    along = r2 / 2;
    across = r2 / 4 + h2 / 12;
    const Vec3 half_extents(radius, half_height, radius);
    auto shape = std::make_shared<btCylinderShape>(to_bullet(half_extents));
    shape->setMargin(skin_of(round));
    shape->setImplicitShapeDimensions(to_bullet(half_extents - skin_of(round)));
    round.bullet = std::move(shape);
  } else if (kind == ShapeKind::cone) {
    round.volume = tube / 3;
    round.center = {0, -height / 4, 0};
    round.inner_radius = std::min(height / 4, 0.75f * height * radius / std::sqrt(r2 + h2));
    round.outer_radius = std::max(0.75f * height, std::sqrt(r2 + h2 / 16));
    along = 0.3f * r2;
    across = 0.15f * r2 + 0.0375f * h2;
    round.bullet = std::make_shared<InsetCone>(radius, half_height, skin_of(round));
  } else {
    const float ball = 4 * pi / 3 * r2 * radius;
    round.volume = tube + ball;
    round.inner_radius = radius;
    round.outer_radius = radius + half_height;
    const float tube_share = tube / round.volume, ball_share = ball / round.volume;
    along = tube_share * r2 / 2 + ball_share * (0.4f * r2);
    across = tube_share * (r2 / 4 + h2 / 12) + ball_share * (0.4f * r2 + h2 / 4 + 0.375f * height * radius);
    if (half_height == 0) {
      round.bullet = std::make_shared<btSphereShape>(radius);
    } else {
      round.bullet = std::make_shared<btCapsuleShape>(radius, height);
    }
  }
  round.inertia = diagonal_matrix({across, along, across});
  return seal_geometry(std::move(round));
}

GeometryPtr plane_geometry() {
  Geometry plane;
  plane.kind = ShapeKind::plane;
  plane.bounds = plane.bounds_at(Mat3(1), Vec3(0));
  plane.outer_radius = plane_reach;
  return seal_geometry(std::move(plane));
}

GeometryPtr hull_geometry(Polyhedron polyhedron) {
  Geometry hull;
  hull.kind = ShapeKind::hull;
  hull.polyhedron = std::move(polyhedron);
  weigh_polyhedron(hull);
  for (const Vec3 vertex : hull.polyhedron.vertices) {
    hull.bounds.include(vertex);
    hull.outer_radius = std::max(hull.outer_radius, glm::distance(vertex, hull.center));
  }
  hull.inner_radius = hull.outer_radius;
  for (const Polyhedron::Face& face : hull.polyhedron.faces) {
    hull.inner_radius = std::min(hull.inner_radius, face.offset - glm::dot(face.normal, hull.center));
  }
  hull.bullet = inset_hull(hull.polyhedron, skin_of(hull));
  return seal_geometry(std::move(hull));
}

GeometryPtr triangles_geometry(ShapeKind kind, std::shared_ptr<const Triangles> triangles, const Bounds& bounds,
                               Hash content) {
  Geometry surface;
  surface.kind = kind;
  surface.triangles = std::move(triangles);
  surface.bounds = bounds;
  surface.center = bounds.center();
  surface.outer_radius = glm::length(bounds.size()) / 2;
  surface.hash = content;
  return seal_geometry(std::move(surface));
}

}  // namespace tactus
