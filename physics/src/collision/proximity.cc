#include "physics/src/collision/proximity.h"

#include <algorithm>
#include <cmath>

namespace tactus {
namespace {

using Point = glm::dvec3;

constexpr double touching_gap = 1e-5;   // Metres.
constexpr double grazing_slope = 1e-4;  // A motion that closes a gap more slowly than this runs along the surface.

/// A convex core with a round skin: a primitive, a triangle or a point. Spheres and capsules are all skin.
class Core {
 public:
  explicit Core(Point point) : origin_(point) {}
  explicit Core(const PlacedGeometry& placed)
      : geometry_(placed.geometry), basis_(placed.basis), origin_(placed.origin) {
    if (geometry_->kind <= ShapeKind::capsule) skin_ = geometry_->radius;
  }
  Core(const std::array<Vec3, 3>& corners, const PlacedGeometry& placed)
      : corners_(corners), basis_(placed.basis), origin_(placed.origin) {}

  [[nodiscard]] double skin() const { return skin_; }

  [[nodiscard]] Point center() const {
    return origin_ + basis_ * Point(geometry_ ? geometry_->center : (corners_[0] + corners_[1] + corners_[2]) / 3.0f);
  }

  [[nodiscard]] Point support(Point direction) const {
    const Point local = direction * basis_;
    if (skin_ > 0) return origin_ + basis_[1] * std::copysign<double>(geometry_->half_height, local.y);
    if (geometry_) return origin_ + basis_ * Point(geometry_->support(local));
    const auto behind = [&](Point a, Point b) { return glm::dot(a, local) < glm::dot(b, local); };
    return origin_ + basis_ * Point(*std::max_element(corners_.begin(), corners_.end(), behind));
  }

  [[nodiscard]] Core moved(Point offset) const {
    Core copy = *this;
    copy.origin_ += offset;
    return copy;
  }

  /// Scaled about its centre.
  [[nodiscard]] Core shrunk(double factor) const {
    Core copy = *this;
    copy.basis_ *= factor;
    copy.origin_ += center() - copy.center();
    return copy;
  }

  /// The shortest way out for a point that is inside.
  [[nodiscard]] Point way_out(Point inside) const {
    if (!geometry_)
      return glm::normalize(basis_ * glm::cross(Point(corners_[1] - corners_[0]), Point(corners_[2] - corners_[0])));
    const Vec3 local = (inside - origin_) * basis_;
    Vec3 way(0);
    float least = HUGE_VALF;
    const auto consider = [&](Vec3 normal) {
      if (const float depth = glm::dot(geometry_->support(normal) - local, normal); depth < least) {
        least = depth;
        way = normal;
      }
    };
    for (const Polyhedron::Face& face : geometry_->polyhedron.faces) consider(face.normal);
    if (geometry_->polyhedron.faces.empty()) {
      const Vec3 up(0, 1, 0), across(local.x, 0, local.z);
      const Vec3 side = glm::length(across) > 1e-9f ? glm::normalize(across) : Vec3(1, 0, 0);
      const Vec3 slant = glm::normalize(side * (2 * geometry_->half_height) + up * geometry_->radius);
      for (const Vec3 normal : {side, up, -up, slant}) consider(normal);
    }
    return basis_ * Point(way);
  }

 private:
  const Geometry* geometry_ = nullptr;
  std::array<Vec3, 3> corners_{};
  glm::dmat3 basis_{1};
  Point origin_;
  double skin_ = 0;
};

struct Separation {
  Point point;   // On the target.
  Point normal;  // Towards the mover.
  double distance;
};

/// Up to four points of the difference of two cores, for the Gilbert–Johnson–Keerthi distance.
class Simplex {
 public:
  [[nodiscard]] Point nearest() const { return nearest_; }
  [[nodiscard]] Point on_target() const { return on_target_; }
  [[nodiscard]] bool holds_origin() const { return size_ == 4 || glm::dot(nearest_, nearest_) < 1e-16; }

  /// Keeps the part nearest to the origin. Returns false, and is as it was, if the new corner brings it no nearer.
  bool add(Point on_mover, Point on_target) {
    Simplex best = *this;
    bool improved = false;
    for (unsigned kept = 0; kept < (1U << size_); ++kept) {
      Simplex part;
      part.corners_[part.size_++] = {on_mover - on_target, on_target};
      for (int i = 0; i < size_; ++i) {
        if ((kept >> i & 1U) != 0) part.corners_[part.size_++] = corners_[i];
      }
      if (!part.project()) continue;
      if (best.size_ > 0 && glm::dot(part.nearest_, part.nearest_) >= glm::dot(best.nearest_, best.nearest_)) continue;
      best = part;
      improved = true;
    }
    *this = best;
    return improved;
  }

 private:
  struct Corner {
    Point difference, on_target;
  };

  /// Drops the origin onto the corners' line, plane or space. False if it lands outside them.
  bool project() {
    const Point a = corners_[0].difference;
    const Point u = corners_[1].difference - a, v = corners_[2].difference - a, w = corners_[3].difference - a;
    Point weights(0);
    if (size_ == 2) {
      weights.x = -glm::dot(a, u) / glm::dot(u, u);
    } else if (size_ > 2) {
      const Point third = size_ == 3 ? glm::cross(u, v) : w;
      const double volume = glm::dot(glm::cross(u, v), third);
      if (std::abs(volume) <= 1e-12 * glm::length(u) * glm::length(v) * glm::length(third)) return false;
      weights = Point(glm::dot(a, glm::cross(third, v)), glm::dot(a, glm::cross(u, third)),
                      size_ == 4 ? glm::dot(a, glm::cross(v, u)) : 0) /
                volume;
    }
    if (!(weights.x >= 0 && weights.y >= 0 && weights.z >= 0 && weights.x + weights.y + weights.z <= 1)) return false;
    nearest_ = a;
    on_target_ = corners_[0].on_target;
    for (int i = 1; i < size_; ++i) {
      nearest_ += (corners_[i].difference - a) * weights[i - 1];
      on_target_ += (corners_[i].on_target - corners_[0].on_target) * weights[i - 1];
    }
    return true;
  }

  std::array<Corner, 4> corners_{};
  int size_ = 0;
  Point nearest_{0};
  Point on_target_{0};
};

/// Between the cores, without their skins. Nothing if they overlap.
std::optional<Separation> core_separation(const Core& mover, const Core& target) {
  Simplex simplex;
  simplex.add(mover.center(), target.center());
  for (int round = 0; round < 64 && !simplex.holds_origin(); ++round) {
    const Point way = glm::normalize(simplex.nearest());
    const Point on_mover = mover.support(-way), on_target = target.support(way);
    const double left_to_gain = glm::dot(way, simplex.nearest() - (on_mover - on_target));
    if (left_to_gain < 1e-9 || !simplex.add(on_mover, on_target)) break;
  }
  if (simplex.holds_origin()) return std::nullopt;
  return Separation{simplex.on_target(), glm::normalize(simplex.nearest()), glm::length(simplex.nearest())};
}

/// For cores that overlap, the normal is that of the mover shrunk until it is free.
Separation overlap_separation(const Core& mover, const Core& target) {
  std::optional<Separation> freed;
  for (const double factor : {0.99, 0.9, 0.5, 0.0}) {
    if (!freed) freed = core_separation(mover.shrunk(factor), target);
  }
  Separation found = freed.value_or(Separation{mover.center(), target.way_out(mover.center()), 0});
  found.distance = std::min(0.0, glm::dot(mover.support(-found.normal) - target.support(found.normal), found.normal));
  return found;
}

Separation separation(const Core& mover, const Core& target) {
  const std::optional<Separation> apart = core_separation(mover, target);
  const Separation cores = apart ? *apart : overlap_separation(mover, target);
  return {cores.point + cores.normal * target.skin(), cores.normal, cores.distance - mover.skin() - target.skin()};
}

Separation plane_separation(const Core& mover, const PlacedGeometry& plane) {
  const Point normal = plane.basis[1];
  const Point lowest = mover.support(-normal);
  const double height = glm::dot(lowest - Point(plane.origin), normal);
  return {lowest - normal * height, normal, height - mover.skin()};
}

SurfacePoint surface_point(const Separation& at) { return {at.point, at.normal, static_cast<float>(at.distance)}; }

/// Conservative advancement: a convex target is all behind the plane through its nearest point, so the mover can
/// always go as far as that plane.
template <class Measure>
std::optional<SurfacePoint> advance_until_touching(const Core& mover, Point direction, double reach, Measure measure) {
  double gone = 0;
  for (int round = 0;; ++round) {
    const Separation gap = measure(mover.moved(direction * gone));
    const double closing = -glm::dot(gap.normal, direction);
    const bool touches = gap.distance < touching_gap || round == 64;
    if (closing <= (touches ? grazing_slope : 0)) return std::nullopt;
    const double arrival = gone + std::max(gap.distance, 0.0) / closing;
    if (arrival > reach) return std::nullopt;
    if (touches) return surface_point({gap.point, gap.normal, arrival});
    // Stopping just short leaves a gap to take the normal from.
    gone = arrival - touching_gap / 2 / closing;
  }
}

Bounds bounds_in_space_of(const PlacedGeometry& convex, const PlacedGeometry& target, float reach) {
  const Bounds box = convex.geometry->bounds_at(glm::transpose(target.basis) * convex.basis,
                                                (convex.origin - target.origin) * target.basis);
  return {box.min - reach, box.max + reach};
}

void smooth_over_edges(SurfacePoint& at, const PlacedGeometry& target, std::uint32_t triangle) {
  const Vec3 normal = at.normal * target.basis;
  const Vec3 smoothed =
      smoothed_normal(target.geometry->triangles->at(triangle), (at.point - target.origin) * target.basis, normal);
  if (smoothed != normal) at.normal = target.basis * smoothed;
}

/// The triangles that `box`, in the target's space, may meet on its way. The list lasts until this thread's next call.
std::span<const std::uint32_t> triangles_along(const Geometry& target, const Bounds& box, Vec3 motion) {
  thread_local std::vector<std::uint32_t> found;
  const float slack = 1e-3f + 1e-6f * glm::length(box.center());
  const auto [enter, leave] = overlap_span({box.min - slack, box.max + slack}, motion, target.bounds);
  if (enter > leave) return {};
  if (motion == Vec3(0)) {
    target.triangles->find(box, found);
  } else {
    const Vec3 start = motion * enter;
    target.triangles->find_along({box.min + start - slack, box.max + start + slack}, motion * (leave - enter), found);
  }
  return found;
}

// These take a ray in the target's space, and give the distance and the normal there.
using RayHit = std::optional<std::pair<double, Point>>;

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

RayHit ray_into_triangles(Point origin, Point direction, float reach, const Geometry& target) {
  RayHit nearest;
  for (const std::uint32_t index : triangles_along(target, {origin, origin}, Vec3(direction) * reach)) {
    const std::array<Vec3, 3> corners = target.triangles->corners(index);
    const Point a = Point(corners[0]) - origin, b = Point(corners[1]) - origin, c = Point(corners[2]) - origin;
    // Neighbours work out the same number for the edge that they share, so no ray slips between them.
    const Point sides = direction * glm::dmat3(glm::cross(a, b), glm::cross(b, c), glm::cross(c, a));
    if (std::min({sides.x, sides.y, sides.z}) < 0 && std::max({sides.x, sides.y, sides.z}) > 0) continue;
    const Point area = glm::cross(b - a, c - a);
    const double facing = glm::dot(area, direction);
    if (facing == 0) continue;
    const double distance = glm::dot(area, a) / facing;
    if (distance > 0 && (!nearest || distance < nearest->first)) {
      nearest = {distance, glm::normalize(facing < 0 ? area : -area)};
    }
  }
  return nearest;
}

RayHit ray_into_round(Point origin, Point direction, float reach, const Geometry& target) {
  const Core solid(PlacedGeometry{&target});
  if (!ray_into_sphere(origin - Point(target.center) - direction * (2.0 * target.outer_radius), direction,
                       target.outer_radius * 1.001)) {
    return std::nullopt;
  }
  const std::optional<Separation> start = core_separation(Core(origin), solid);
  if (!start || start->distance < solid.skin()) return std::nullopt;
  const auto hit =
      advance_until_touching(Core(origin), direction, reach, [&](const Core& at) { return separation(at, solid); });
  return hit ? RayHit({hit->distance, hit->normal}) : std::nullopt;
}

RayHit ray_into(Point origin, Point direction, float reach, const Geometry& target) {
  switch (target.kind) {
    case ShapeKind::sphere: return ray_into_sphere(origin, direction, target.radius);
    case ShapeKind::box:
    case ShapeKind::hull: return ray_into_faces(origin, direction, target.polyhedron.faces);
    case ShapeKind::plane: return ray_into_faces(origin, direction, std::array{Polyhedron::Face{{0, 1, 0}, 0, 0, 0}});
    case ShapeKind::mesh:
    case ShapeKind::height_field: return ray_into_triangles(origin, direction, reach, target);
    default: return ray_into_round(origin, direction, reach, target);
  }
}

}  // namespace

PlacedGeometry place_leaf(const ShapeLeaf& leaf, const Pose& pose) {
  const Pose placed = pose * leaf.pose;
  return {leaf.geometry.get(), glm::mat3_cast(placed.rotation), placed.position};
}

std::optional<SurfacePoint> cast_ray(const Ray& ray, float max_distance, const PlacedGeometry& target) {
  const glm::dmat3 basis = target.basis;
  const RayHit hit = ray_into((Point(ray.origin) - Point(target.origin)) * basis,
                              glm::normalize(Point(ray.direction) * basis), max_distance, *target.geometry);
  if (!hit || static_cast<float>(hit->first) > max_distance) return std::nullopt;
  return surface_point({Point(ray.origin) + Point(ray.direction) * hit->first, basis * hit->second, hit->first});
}

std::optional<SurfacePoint> cast_convex(const PlacedGeometry& convex, Vec3 direction, float max_distance,
                                        const PlacedGeometry& target) {
  const Core mover(convex);
  const auto cast_at = [&](const Core& core, double reach) {
    return advance_until_touching(mover, direction, reach, [&](const Core& at) { return separation(at, core); });
  };
  const Geometry& geometry = *target.geometry;
  if (is_convex(geometry.kind)) return cast_at(Core(target), max_distance);
  if (geometry.kind == ShapeKind::plane) {
    return advance_until_touching(mover, direction, max_distance,
                                  [&](const Core& at) { return plane_separation(at, target); });
  }
  std::optional<SurfacePoint> nearest;
  const Vec3 motion = direction * target.basis * max_distance;
  for (const std::uint32_t index : triangles_along(geometry, bounds_in_space_of(convex, target, 0), motion)) {
    auto hit = cast_at(Core(geometry.triangles->corners(index), target), nearest ? nearest->distance : max_distance);
    if (!hit || (nearest && hit->distance >= nearest->distance)) continue;
    smooth_over_edges(*hit, target, index);
    if (-glm::dot(hit->normal, direction) > grazing_slope) nearest = hit;
  }
  return nearest;
}

void find_near_points(const PlacedGeometry& convex, float reach, const PlacedGeometry& target,
                      std::vector<SurfacePoint>& out) {
  const Core mover(convex);
  const Geometry& geometry = *target.geometry;
  if (!geometry.triangles) {
    const Separation gap = is_convex(geometry.kind) ? separation(mover, Core(target)) : plane_separation(mover, target);
    if (gap.distance <= reach) out.push_back(surface_point(gap));
    return;
  }
  for (const std::uint32_t index : triangles_along(geometry, bounds_in_space_of(convex, target, reach), Vec3(0))) {
    const Separation gap = separation(mover, Core(geometry.triangles->corners(index), target));
    if (gap.distance > reach) continue;
    out.push_back(surface_point(gap));
    smooth_over_edges(out.back(), target, index);
  }
}

}  // namespace tactus
