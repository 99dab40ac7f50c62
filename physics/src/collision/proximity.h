#pragma once

#include "physics/src/shapes/shape_data.h"

// Rays, distances and sweeps between single primitives. These work in doubles, because a character is held a
// millimetre from a floor that may be a kilometre wide, and floats blur normals at that ratio.
namespace tactus {

/// A primitive in world space.
struct PlacedGeometry {
  const Geometry* geometry = nullptr;
  Mat3 basis{1};
  Vec3 origin{0};

  [[nodiscard]] Bounds bounds() const { return geometry->bounds_at(basis, origin); }
};

PlacedGeometry place_leaf(const ShapeLeaf& leaf, const Pose& pose);

/// A point of a target's surface, and the normal there towards whatever asked.
struct SurfacePoint {
  Vec3 point{0};
  Vec3 normal{0};
  float distance = 0;
};

/// `ray` has unit direction. It misses a solid that it starts inside.
std::optional<SurfacePoint> cast_ray(const Ray& ray, float max_distance, const PlacedGeometry& target);

/// The same for any convex kind, in its own space, by conservative advancement.
std::optional<SurfacePoint> cast_point(glm::dvec3 origin, glm::dvec3 direction, double reach, const Geometry& target);

/// `convex` moves `max_distance` along the unit `direction`. What it starts out touching counts only if it moves in.
std::optional<SurfacePoint> cast_convex(const PlacedGeometry& convex, Vec3 direction, float max_distance,
                                        const PlacedGeometry& target);

/// Appends the nearest point of `target`, or of each of its triangles, that is within `reach` of `convex`. An overlap
/// has a negative distance, which is exact while it is shallow.
void find_near_points(const PlacedGeometry& convex, float reach, const PlacedGeometry& target,
                      std::vector<SurfacePoint>& out);

}  // namespace tactus
