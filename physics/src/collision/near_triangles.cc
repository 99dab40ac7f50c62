#include "physics/src/collision/near_triangles.h"

#include <algorithm>
#include "core/internal/compiler/hints.h"

namespace tactus::sim {
namespace {

// With more faces than this, testing them costs more than it saves.
constexpr std::size_t most_tested_faces = 24;

// The widest gaps that any axis has shown between a leaf and four triangles.
struct Separations {
  Wide at_start = all(-HUGE_VALF);
  Wide throughout = all(-HUGE_VALF);
  Wide ceiling = all(HUGE_VALF);  // On the gaps that are still to come.

  void add(Wide gap, Wide closing) {
    gap = smaller(gap, ceiling);
    at_start = larger(gap, at_start);
    throughout = larger(gap - larger(closing, Wide{}), throughout);
  }

  // Returns whether any of the lanes `within` is still in range. The others take no more axes, so that what a triangle
  // is given does not depend on which three it is grouped with.
  bool go_on(float range, unsigned within) {
    const LaneFlags open = throughout <= range;
    ceiling = open ? ceiling : all(-HUGE_VALF);
    return (lane_bits(open) & within) != 0;
  }
};

// The least and the greatest that a leaf reaches along unit directions.
std::pair<Wide, Wide> extents_along(const Geometry& geometry, const WideVec& normals) {
  if (geometry.kind == ShapeKind::hull) {
    Wide low = all(HUGE_VALF), high = all(-HUGE_VALF);
    for (const Vec3 vertex : geometry.polyhedron.vertices) {
      const Wide along = dot(normals, in_every_lane(vertex));
      low = smaller(low, along);
      high = larger(high, along);
    }
    return {low, high};
  }
  const WideVec size{unsigned_lanes(normals.x), unsigned_lanes(normals.y), unsigned_lanes(normals.z)};
  Wide reach = size.y * geometry.half_height;
  if (geometry.kind == ShapeKind::box) {
    reach = dot(size, in_every_lane(geometry.half_extents));
  } else {
    reach += geometry.radius * (geometry.skin() > 0 ? all(1) : root(size.x * size.x + size.z * size.z));
  }
  return {-reach, reach};
}

// All in the leaf's space.
Separations separations(const Geometry& geometry, Vec3 travel, const std::array<WideVec, 3>& corners, unsigned within,
                        const WideVec& normals, float range) {
  Separations found;
  const WideVec &a = corners[0], &b = corners[1], &c = corners[2];
  const auto slab = [&](Wide WideVec::*axis, float low, float high, float speed) {
    found.add(smaller(a.*axis, smaller(b.*axis, c.*axis)) - high, all(speed));
    found.add(low - larger(a.*axis, larger(b.*axis, c.*axis)), all(-speed));
  };
  const Bounds& box = geometry.bounds;
  slab(&WideVec::x, box.min.x, box.max.x, travel.x);
  slab(&WideVec::y, box.min.y, box.max.y, travel.y);
  slab(&WideVec::z, box.min.z, box.max.z, travel.z);

  if (!found.go_on(range, within)) return found;

  const auto [low, high] = extents_along(geometry, normals);
  const Wide plane = dot(normals, a), closing = dot(normals, in_every_lane(travel));
  found.add(plane - high, closing);
  found.add(low - plane, -closing);

  const std::vector<Polyhedron::Face>& faces = geometry.polyhedron.faces;
  if (geometry.kind != ShapeKind::hull || faces.size() > most_tested_faces) return found;
  if (!found.go_on(range, within)) return found;
  for (const Polyhedron::Face& face : faces) {
    const WideVec n = in_every_lane(face.normal);
    found.add(smaller(dot(n, a), smaller(dot(n, b), dot(n, c))) - face.offset, all(glm::dot(face.normal, travel)));
  }
  return found;
}

}  // namespace

TACTUS_FLATTEN float NearTriangles::find(const Triangles& mesh, Vec3 anchor, const Convex& convex, Vec3 travel,
                                         float range, float lookout) {
  const Geometry& geometry = *convex.geometry;
  const Bounds near = grown(geometry.bounds_at(convex.basis, convex.origin), range + lookout);
  const Bounds box = with_slack({near.min + anchor, near.max + anchor}, near);
  const Bounds way = swept(box, travel);
  const bool far = squared(travel) > geometry.outer_radius * geometry.outer_radius;
  mesh.find_wide(far ? box : way, far ? travel : Vec3(0), fours_);

  found_.clear();
  Wide clearance = all(range + lookout);
  const WideMat basis{in_every_lane(convex.basis[0]), in_every_lane(convex.basis[1]), in_every_lane(convex.basis[2])};
  const Vec3 local_travel = into(convex.basis, travel);
  for (const WideTriangle* four : fours_.found) {
    const unsigned within = far ? four->met_by({box, travel}, way) : four->overlapping(way);
    if (within == 0) continue;
    std::array<WideVec, 3> corners, local;
    for (std::size_t i = 0; i < 3; ++i) {
      corners[i] = four->corners[i] - in_every_lane(anchor);
      local[i] = into(basis, corners[i] - in_every_lane(convex.origin));
    }
    const Separations gaps = separations(geometry, local_travel, local, within, into(basis, four->normal), range);
    const LaneFlags kept = gaps.throughout <= range;
    const LaneFlags outside = (LaneFlags{1, 2, 4, 8} & static_cast<int>(within)) == 0;
    clearance = smaller(clearance, (kept | outside) ? clearance : gaps.at_start);
    for (unsigned bits = lane_bits(kept) & within; bits != 0;) {
      const std::uint32_t lane = take_lane(bits);
      const Mat3 own(corners[0].lane(lane), corners[1].lane(lane), corners[2].lane(lane));
      found_.push_back({four->indices[lane], {nullptr, own, four->normal.lane(lane)}});
    }
  }
  std::sort(found_.begin(), found_.end(), [](const Near& a, const Near& b) { return a.index < b.index; });
  return least_lane(clearance)[0];
}

}  // namespace tactus::sim
