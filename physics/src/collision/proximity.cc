#include "physics/src/collision/proximity.h"

#include <algorithm>
#include <cmath>

#include "physics/src/collision/gjk.h"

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

/// Between the cores, without their skins. Nothing if they overlap.
std::optional<Separation> core_separation(const Core& mover, const Core& target) {
  sim::Gjk gjk({mover.center() - target.center(), target.center()});
  const auto way = gjk.descend(Point(0), 1e-8, [&](const Point& normal, double distance, sim::Gjk::Corner& corner) {
    corner.on_b = target.support(normal);
    corner.point = mover.support(-normal) - corner.on_b;
    return distance - glm::dot(corner.point, normal) >= 1e-9;
  });
  if (!way) return std::nullopt;
  return Separation{gjk.on_b(), glm::normalize(*way), glm::length(*way)};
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

void smooth_over_edges(SurfacePoint& at, const Geometry& mover, const PlacedGeometry& target, std::uint32_t triangle) {
  const Vec3 normal = at.normal * target.basis;
  const Vec3 smoothed =
      smoothed_normal(target.geometry->triangles->at(triangle), (at.point - target.origin) * target.basis, normal,
                      0.03f * mover.inner_radius + 1e-6f * glm::length(at.point));
  if (smoothed != normal) at.normal = target.basis * smoothed;
}

/// The triangles that `box`, in the target's space, may meet on its way. The list lasts until this thread's next call.
std::span<const std::uint32_t> triangles_along(const Geometry& target, const Bounds& box, Vec3 motion) {
  thread_local std::vector<std::uint32_t> found;
  if (motion == Vec3(0)) {
    target.triangles->find(box, found);
  } else {
    target.triangles->find_along(sim::grown(box, static_cast<float>(touching_gap)), motion, found);
  }
  std::sort(found.begin(), found.end());
  return found;
}

}  // namespace

PlacedGeometry place_leaf(const ShapeLeaf& leaf, const Pose& pose) {
  const Pose placed = pose * leaf.pose;
  return {leaf.geometry.get(), glm::mat3_cast(placed.rotation), placed.position};
}

std::optional<SurfacePoint> cast_point(Point origin, Point direction, double reach, const Geometry& target) {
  const Core solid(PlacedGeometry{&target});
  const std::optional<Separation> start = core_separation(Core(origin), solid);
  if (!start || start->distance < solid.skin()) return std::nullopt;
  return advance_until_touching(Core(origin), direction, reach, [&](const Core& at) { return separation(at, solid); });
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
    smooth_over_edges(*hit, *convex.geometry, target, index);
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
    smooth_over_edges(out.back(), *convex.geometry, target, index);
  }
}

}  // namespace tactus
