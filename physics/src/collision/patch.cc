#include "physics/src/collision/patch.h"

#include <cmath>
#include <optional>
#include <utility>

namespace tactus::sim {
namespace {

// The side that a shape turns in some direction: a point, a segment, or a polygon that runs anticlockwise about
// `normal`. A plane's has no corner but the first, and no edge.
struct Side {
  static constexpr std::uint32_t max_corners = 16;

  std::array<Vec3, Patch::capacity> corners;
  std::uint32_t count = 0;
  Vec3 normal{0};  // Zero unless it is flat.

  void add(Vec3 corner) { corners[count++] = corner; }
};

// GLM's own indexing is a switch.
float component(Vec3 v, int axis) { return std::array{v.x, v.y, v.z}[axis]; }

void box_side(const Convex& box, Vec3 direction, Side& side) {
  const Vec3 local = into(box.basis, direction);
  const Vec3 size = magnitude(local);
  // By arithmetic, since no branch predictor can guess which face of a tumbled box it is.
  const float most = glm::max(size.x, glm::max(size.y, size.z));
  const int axis = static_cast<int>(size.x != most) * (1 + static_cast<int>(size.y != most));
  const int next = (axis + 1) % 3;
  const int last = 3 - axis - next;
  const Vec3 half = box.geometry->half_extents;
  const float sign = std::copysign(1.0f, component(local, axis));
  side.normal = box.basis[axis] * sign;
  const Vec3 middle = box.origin + side.normal * component(half, axis);
  const Vec3 u = box.basis[next] * (component(half, next) * sign);
  const Vec3 v = box.basis[last] * component(half, last);
  side.add(middle + u + v);
  side.add(middle - u + v);
  side.add(middle - u - v);
  side.add(middle + u - v);
}

// Of the faces at the farthest vertex, the one that looks most along `direction`.
void hull_side(const Convex& hull, Vec3 direction, std::optional<std::uint32_t> farthest, Side& side) {
  const Polyhedron& solid = hull.geometry->polyhedron;
  const Vec3 local = into(hull.basis, direction);
  const std::uint32_t vertex = farthest ? *farthest : hull.geometry->farthest_vertex(local);
  std::uint32_t chosen = 0;
  float most = -HUGE_VALF;
  for (std::size_t i = hull.geometry->vertex_starts[vertex]; i < hull.geometry->vertex_starts[vertex + 1]; ++i) {
    const std::uint32_t face = hull.geometry->vertex_faces[i];
    const float along = glm::dot(solid.faces[face].normal, local);
    chosen += (face - chosen) * static_cast<std::uint32_t>(along > most);
    most = glm::max(most, along);
  }
  const Polyhedron::Face* best = &solid.faces[chosen];
  side.normal = hull.basis * best->normal;
  const std::uint32_t count = glm::min<std::uint32_t>(best->count, Side::max_corners);
  for (std::uint32_t i = 0; i < count; ++i) {
    const std::uint32_t corner = count == best->count ? i : i * best->count / count;
    side.add(hull.origin + hull.basis * solid.vertices[solid.loops[best->first + corner]]);
  }
}

// Cylinders and cones. An end is an octagon with a corner at the rim's farthest point.
void turned_side(const Convex& shape, Vec3 direction, Side& side) {
  const Geometry& geometry = *shape.geometry;
  const bool cone = geometry.kind == ShapeKind::cone;
  const Vec3 axis = shape.basis[1];
  const float along = glm::dot(direction, axis);
  const float across = glm::length(direction - axis * along);
  const Vec3 outwards = across > 0.01f ? (direction - axis * along) / across : shape.basis[0];
  const Vec3 u = outwards * geometry.radius;
  const float height = 2 * geometry.half_height;
  const float slant =
      cone ? (across * height + along * geometry.radius) / glm::length(Vec2(height, geometry.radius)) : across;
  if (slant > (cone ? -along : std::abs(along))) {
    side.add(shape.origin - axis * geometry.half_height + u);
    side.add(shape.origin + axis * geometry.half_height + (cone ? Vec3(0) : u));
    return;
  }
  side.normal = along < 0 ? -axis : axis;
  const Vec3 middle = shape.origin + side.normal * geometry.half_height;
  const Vec3 v = glm::cross(side.normal, u);
  constexpr float diagonal = 0.70710678f;
  for (const float sign : {1.0f, -1.0f}) {
    for (const Vec3 spoke : {u, (u + v) * diagonal, v, (v - u) * diagonal}) side.add(middle + spoke * sign);
  }
}

// `farthest` is its farthest vertex along `direction`, if that is known.
void find_side(const Convex& shape, Vec3 direction, std::optional<std::uint32_t> farthest, Side& side) {
  switch (shape.kind()) {
    case ShapeKind::sphere: return side.add(shape.origin + direction * shape.skin());
    case ShapeKind::capsule:
      side.add(shape.origin - shape.basis[1] * shape.geometry->half_height + direction * shape.skin());
      side.add(shape.origin + shape.basis[1] * shape.geometry->half_height + direction * shape.skin());
      return;
    case ShapeKind::box: return box_side(shape, direction, side);
    case ShapeKind::hull: return hull_side(shape, direction, farthest, side);
    case ShapeKind::cylinder:
    case ShapeKind::cone: return turned_side(shape, direction, side);
    case ShapeKind::plane:
      side.normal = shape.basis[1];
      side.corners[0] = shape.origin;
      return;
    default: {
      const bool front = glm::dot(shape.origin, direction) >= 0;
      side.normal = front ? shape.origin : -shape.origin;
      for (const int corner : {0, front ? 1 : 2, front ? 2 : 1}) side.add(shape.basis[corner]);
    }
  }
}

// Sutherland–Hodgman: keeps the part of `side` that is behind a plane. Returns where that is: in `side` or in `spare`.
Side* clip(Side* side, Side* spare, Vec3 outwards, Vec3 on_plane) {
  std::array<float, Patch::capacity> heights;
  const std::uint32_t count = side->count;
  bool any_outside = false;
  for (std::uint32_t i = 0; i < count; ++i) {
    heights[i] = glm::dot(side->corners[i] - on_plane, outwards);
    any_outside |= heights[i] > 0;
  }
  if (!any_outside) return side;
  spare->count = 0;
  for (std::uint32_t i = 0, before = count - 1; i < count && spare->count + 2 <= Patch::capacity; before = i++) {
    // A segment has one edge, not two.
    if ((heights[i] > 0) != (heights[before] > 0) && (count > 2 || i == 1)) {
      const float t = heights[before] / (heights[before] - heights[i]);
      spare->add(side->corners[before] + (side->corners[i] - side->corners[before]) * t);
    }
    if (heights[i] <= 0) spare->add(side->corners[i]);
  }
  return spare;
}

// Adds the points of `other` that lie over `base` when seen along `up`, which points from the base to the other.
void project(const Side& base, Side& other, Vec3 up, float range, Patch& patch) {
  Side spare;
  Side* kept = &other;
  const auto cut = [&](Vec3 outwards, Vec3 on_plane) {
    kept = clip(kept, kept == &other ? &spare : &other, outwards, on_plane);
  };
  Vec3 plane = base.normal;
  if (base.count == 2) {
    const Vec3 edge = base.corners[1] - base.corners[0];
    const Vec3 along = edge - up * glm::dot(edge, up);
    cut(-along, base.corners[0]);
    cut(along, base.corners[1]);
    plane = glm::cross(edge, glm::cross(up, edge));
  } else {
    for (std::uint32_t i = 0, before = base.count - 1; i < base.count; before = i++) {
      cut(glm::cross(base.corners[i] - base.corners[before], up), base.corners[i]);
    }
  }
  plane /= glm::dot(plane, up);
  for (std::uint32_t i = 0; i < kept->count; ++i) {
    const float gap = glm::dot(kept->corners[i] - base.corners[0], plane);
    if (gap <= range) {
      patch.add(kept->corners[i] - up * (gap / 2), gap);
    } else {
      patch.least_omitted = glm::min(patch.least_omitted, gap);
    }
  }
}

// Two segments that lie along each other touch in two points; any others in one.
bool side_by_side(const Side& a, const Side& b, Vec3 normal) {
  if (a.count != 2 || b.count != 2) return false;
  const Vec3 edge_a = a.corners[1] - a.corners[0];
  const Vec3 edge_b = b.corners[1] - b.corners[0];
  const float along = glm::dot(edge_a, edge_b);
  const float rise = glm::dot(edge_b, normal);
  return along * along > 0.997f * squared(edge_a) * squared(edge_b) && rise * rise < 0.01f * squared(edge_b);
}

}  // namespace

float Patch::least_gap() const {
  float least = HUGE_VALF;
  for (std::uint32_t i = 0; i < count; ++i) least = glm::min(least, points[i].gap);
  return least;
}

void Patch::reduce(float resolution) {
  if (count < 2) return;
  // Moves the best point from `first` on to `first`. A later one must be clearly better, so that noise changes nothing.
  const auto choose = [&](std::uint32_t first, float least, float lead, const auto& score) {
    std::uint32_t best = count;
    for (std::uint32_t i = first; i < count; ++i) {
      if (const float value = score(points[i]); value > least) {
        least = value + lead + 0.01f * std::abs(value);
        best = i;
      }
    }
    if (best == count) {
      count = first;
      return false;
    }
    std::swap(points[first], points[best]);
    return true;
  };
  // Of the points that are as deep as any, an outer one: clipping at seams leaves others in the middle of a side.
  Vec3 middle(0);
  for (std::uint32_t i = 0; i < count; ++i) middle += points[i].position;
  middle /= static_cast<float>(count);
  const float level = least_gap() + 0.02f * resolution;
  if (!choose(0, -1, 0, [&](const Point& point) { return point.gap <= level ? squared(point.position - middle) : -1; }))
    return;
  const Point first = points[0];
  // A point counts for less the higher it is, as it is less likely to bear anything.
  const auto weight = [&](const Point& point) { return 1 / (1 + 0.2f * std::abs(point.gap - first.gap) / resolution); };
  const auto distance = [&](const Point& point) {
    const Vec3 across = glm::cross(point.position - first.position, normal);
    return squared(across) > resolution * resolution ? squared(across) * weight(point) : 0;
  };
  if (!choose(1, 0, 0, distance)) return;

  const Vec3 second = points[1].position;
  const float least_area = resolution * glm::distance(first.position, second);
  const auto area = [&](Vec3 from, Vec3 to, const Point& point) {
    return glm::dot(glm::cross(to - from, point.position - from), normal);
  };
  const auto worth = [&](float added, const Point& point) { return added > least_area ? added * weight(point) : 0; };
  const std::uint32_t given = count;
  if (!choose(2, 0, 0,
              [&](const Point& point) { return worth(std::abs(area(first.position, second, point)), point); })) {
    // They are in a line, which may go on beyond the deepest.
    count = given;
    const auto beyond = [&](const Point& point) {
      return glm::dot(point.position - first.position, first.position - second);
    };
    if (choose(2, least_area, 0, beyond)) count = 3;
    return;
  }

  const Vec3 third = points[2].position;
  const float outside = area(first.position, second, points[2]) < 0 ? 1 : -1;
  const auto added_area = [&](const Point& point) {
    const Vec3 areas(area(first.position, second, point), area(second, third, point),
                     area(third, first.position, point));
    return worth(glm::max(areas.x * outside, glm::max(areas.y * outside, areas.z * outside)), point);
  };
  if (choose(3, 0, 0, added_area)) count = 4;
}

void make_patch(const Convex& a, const Convex& b, const Gap& gap, float range, Patch& patch) {
  patch.normal = gap.normal;
  patch.normal_on_a = b.kind() == ShapeKind::sphere && a.kind() != ShapeKind::sphere;
  patch.on_face = gap.on_face;
  patch.least_omitted = HUGE_VALF;
  patch.count = 0;
  const bool one_point = gap.has_point && (a.kind() == ShapeKind::sphere || b.kind() == ShapeKind::sphere);
  if (!one_point) {
    Side side_a;
    Side side_b;
    const std::uint32_t label = gap.features[0];
    find_side(a, -gap.normal, label != no_feature ? std::optional(label & 255U) : std::nullopt, side_a);
    find_side(b, gap.normal, label != no_feature ? std::optional(label >> 8) : std::nullopt, side_b);
    const float facing_a = -glm::dot(side_a.normal, gap.normal);
    const float facing_b = glm::dot(side_b.normal, gap.normal);
    const bool base_is_a = facing_a > facing_b + 1e-6f && side_b.count > 0;
    const float facing = base_is_a ? facing_a : facing_b;
    if (facing > 0.5f) {
      // A search ends near a face's normal rather than on it.
      patch.on_face = facing > 0.9999f;
      patch.normal_on_a = base_is_a;
      if (patch.on_face) patch.normal = base_is_a ? -side_a.normal : side_b.normal;
      if (base_is_a) {
        project(side_a, side_b, -patch.normal, range, patch);
      } else {
        project(side_b, side_a, patch.normal, range, patch);
      }
    } else if (side_by_side(side_a, side_b, gap.normal)) {
      project(side_b, side_a, gap.normal, range, patch);
    }
  }
  if (gap.has_point && patch.least_gap() > gap.distance + 1e-3f * a.geometry->inner_radius) {
    patch.add(gap.point + gap.normal * (gap.distance / 2), gap.distance);
  }
}

}  // namespace tactus::sim
