// A ray against one primitive, in the primitive's space and in doubles.

#include <algorithm>
#include <cmath>

#include "physics/src/collision/proximity.h"

namespace tactus {
namespace {

using Point = glm::dvec3;
// The distance, and the normal there.
using RayHit = std::optional<std::pair<double, Point>>;

// Cyrus–Beck clipping.
RayHit ray_into_faces(Point origin, Point direction, std::span<const Polyhedron::Face> faces) {
  double enter = -HUGE_VAL, leave = HUGE_VAL;
  Point normal(0);
  for (const Polyhedron::Face& face : faces) {
    const double height = glm::dot(Point(face.normal), origin) - face.offset;
    const double closing = -glm::dot(Point(face.normal), direction);
    if (closing == 0 && height > 0) return std::nullopt;
    if (closing < 0) leave = std::min(leave, height / closing);
    if (closing > 0 && height / closing > enter) {
      enter = height / closing;
      normal = face.normal;
    }
  }
  return enter >= 0 && enter <= leave ? RayHit({enter, normal}) : std::nullopt;
}

RayHit ray_into_sphere(Point origin, Point direction, double radius) {
  const double to_middle = -glm::dot(origin, direction);
  const Point middle = origin + direction * to_middle;
  const double half_chord_squared = radius * radius - glm::dot(middle, middle);
  if (half_chord_squared < 0) return std::nullopt;
  const double distance = to_middle - std::sqrt(half_chord_squared);
  return distance >= 0 ? RayHit({distance, (origin + direction * distance) / radius}) : std::nullopt;
}

// The slab test.
RayHit ray_into_box(Point origin, Point direction, Vec3 half_extents) {
  std::array<double, 3> enters;
  double leave = HUGE_VAL;
  const auto slab = [&](std::size_t axis, double from, double speed, double half) {
    if (speed == 0) {
      enters[axis] = std::abs(from) > half ? HUGE_VAL : -HUGE_VAL;
    } else {
      enters[axis] = (-std::copysign(half, speed) - from) / speed;
      leave = std::min(leave, (std::copysign(half, speed) - from) / speed);
    }
  };
  slab(0, origin.x, direction.x, half_extents.x);
  slab(1, origin.y, direction.y, half_extents.y);
  slab(2, origin.z, direction.z, half_extents.z);
  const double enter = std::max(enters[0], std::max(enters[1], enters[2]));
  if (enter < 0 || enter > leave) return std::nullopt;
  const int axis = enter == enters[0] ? 0 : (enter == enters[1] ? 1 : 2);
  Point normal(0);
  normal[axis] = -std::copysign(1.0, direction[axis]);
  return RayHit({enter, normal});
}

RayHit ray_into_capsule(Point origin, Point direction, double radius, double half_height) {
  const auto axis_at = [&](double y) { return Point(0, std::clamp(y, -half_height, half_height), 0); };
  if (glm::distance(origin, axis_at(origin.y)) < radius) return std::nullopt;
  // The endless tube first, which says which cap is left to try.
  const Point flat_origin(origin.x, 0, origin.z), flat_direction(direction.x, 0, direction.z);
  double height = origin.y;
  if (glm::length(flat_origin) >= radius) {
    const double speed = glm::length(flat_direction);
    const RayHit tube = speed > 0 ? ray_into_sphere(flat_origin, flat_direction / speed, radius) : std::nullopt;
    if (!tube) return std::nullopt;
    height += direction.y * tube->first / speed;
    if (std::abs(height) <= half_height) return RayHit({tube->first / speed, tube->second});
  }
  return ray_into_sphere(origin - axis_at(height), direction, radius);
}

bool passes_near(Point origin, Point direction, const Geometry& target) {
  const Point across = glm::cross(origin - Point(target.center), direction);
  return glm::dot(across, across) <= 1.001 * target.outer_radius * target.outer_radius;
}

RayHit ray_into(Point origin, Point direction, float reach, const Geometry& target) {
  switch (target.kind) {
    case ShapeKind::sphere: return ray_into_sphere(origin, direction, target.radius);
    case ShapeKind::capsule: return ray_into_capsule(origin, direction, target.radius, target.half_height);
    case ShapeKind::box: return ray_into_box(origin, direction, target.half_extents);
    case ShapeKind::plane: return ray_into_faces(origin, direction, std::array{Polyhedron::Face{{0, 1, 0}, 0, 0, 0}});
    case ShapeKind::mesh:
    case ShapeKind::height_field: {
      TriangleRay ray{origin, direction, reach};
      target.triangles->cast(ray);
      return ray.hit != sim::none ? RayHit({ray.distance, glm::normalize(ray.normal)}) : std::nullopt;
    }
    default: break;
  }
  if (!passes_near(origin, direction, target)) return std::nullopt;
  if (target.kind == ShapeKind::hull) return ray_into_faces(origin, direction, target.polyhedron.faces);
  // A hit at just the reach must not be lost to rounding.
  const auto hit = cast_point(origin, direction, reach * 1.000001, target);
  return hit ? RayHit({hit->distance, hit->normal}) : std::nullopt;
}

}  // namespace

std::optional<SurfacePoint> cast_ray(const Ray& ray, float max_distance, const PlacedGeometry& target) {
  const glm::dmat3 basis = target.basis;
  Point direction = Point(ray.direction) * basis;
  // It is of unit length to a float's precision, so one step of Newton's method gives a double's.
  direction *= 1.5 - 0.5 * glm::dot(direction, direction);
  const RayHit hit =
      ray_into((Point(ray.origin) - Point(target.origin)) * basis, direction, max_distance, *target.geometry);
  if (!hit || static_cast<float>(hit->first) > max_distance) return std::nullopt;
  return SurfacePoint{Point(ray.origin) + Point(ray.direction) * hit->first, basis * hit->second,
                      static_cast<float>(hit->first)};
}

}  // namespace tactus
