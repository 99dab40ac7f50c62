#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "physics/src/shapes/bullet_calls.h"
#include "physics/src/shapes/geometry.h"

namespace tactus {
namespace {

// Bullet's hull snaps points to a grid of about 10,000 steps, so detail under this share of the size is noise.
constexpr float hull_resolution = 2e-4f;

using FaceLoop = std::vector<int>;
using DirectedEdge = std::pair<int, int>;

/// Twice the area, along the normal.
glm::dvec3 loop_area(std::span<const Vec3> points, const FaceLoop& loop) {
  const glm::dvec3 first = points[loop[0]];
  glm::dvec3 sum(0);
  for (std::size_t i = 2; i < loop.size(); ++i) {
    sum += glm::cross(glm::dvec3(points[loop[i - 1]]) - first, glm::dvec3(points[loop[i]]) - first);
  }
  return sum;
}

/// How wide a face is, and the corner that matters least to it.
std::pair<double, int> loop_width(std::span<const Vec3> points, const FaceLoop& loop) {
  double perimeter = 0, straightest = 2;
  int corner = loop[0];
  for (std::size_t i = 0; i < loop.size(); ++i) {
    const glm::dvec3 back = points[loop[(i + loop.size() - 1) % loop.size()]] - points[loop[i]];
    const glm::dvec3 ahead = points[loop[(i + 1) % loop.size()]] - points[loop[i]];
    perimeter += glm::length(ahead);
    if (const double cosine = glm::dot(glm::normalize(back), glm::normalize(ahead)); cosine < straightest) {
      straightest = cosine;
      corner = loop[i];
    }
  }
  return {2 * glm::length(loop_area(points, loop)) / perimeter, corner};
}

std::vector<int> corners_of(const std::vector<FaceLoop>& loops) {
  std::vector<int> corners;
  for (const FaceLoop& loop : loops) corners.insert(corners.end(), loop.begin(), loop.end());
  std::sort(corners.begin(), corners.end());
  corners.erase(std::unique(corners.begin(), corners.end()), corners.end());
  return corners;
}

template <class Score>
Vec3 best_point(std::span<const Vec3> points, Score score) {
  Vec3 best = points[0];
  double most = score(best);
  for (const Vec3 point : points) {
    if (const double value = score(point); value > most) {
      most = value;
      best = point;
    }
  }
  return best;
}

/// Four points that span a large tetrahedron, or none if all are in one plane.
std::vector<Vec3> spanning_points(std::span<const Vec3> points) {
  using D = glm::dvec3;
  const D a = best_point(points, [&](D p) { return glm::distance(p, D(points[0])); });
  const D b = best_point(points, [&](D p) { return glm::distance(p, a); });
  const D c = best_point(points, [&](D p) { return glm::length(glm::cross(p - a, b - a)); });
  const D normal = glm::cross(b - a, c - a);
  const D d = best_point(points, [&](D p) { return std::abs(glm::dot(p - a, normal)); });
  const double least = std::max<double>(2 * hull_resolution * glm::distance(a, b), smallest_shape_size);
  if (std::abs(glm::dot(d - a, normal)) <= least * glm::length(normal)) return {};
  return {a, b, c, d};
}

/// Grows `chosen` by the point farthest outside its hull, again and again. The extremes along the axes come first, so
/// that the bounds stay exact.
void choose_corners(std::span<const Vec3> points, std::size_t count, double tolerance, std::vector<Vec3>& chosen) {
  for (int side = 0; side < 6 && chosen.size() < count; ++side) {
    const Vec3 extreme = best_point(points, [&](Vec3 p) { return side % 2 == 0 ? p[side / 2] : -p[side / 2]; });
    if (std::find(chosen.begin(), chosen.end(), extreme) == chosen.end()) chosen.push_back(extreme);
  }
  // Most faces outlast a round, and finding the point farthest above one is the expensive part.
  std::map<FaceLoop, std::pair<double, Vec3>> summits;
  while (chosen.size() < count) {
    std::pair<double, Vec3> farthest{0, Vec3(0)};
    for (FaceLoop& loop : hull_loops(chosen)) {
      std::rotate(loop.begin(), std::min_element(loop.begin(), loop.end()), loop.end());
      const auto [found, is_new] = summits.try_emplace(loop, 0, Vec3(0));
      auto& [height, point] = found->second;
      if (is_new && loop_width(chosen, loop).first > tolerance) {
        const glm::dvec3 normal = glm::normalize(loop_area(chosen, loop));
        const auto above = [&](glm::dvec3 p) { return glm::dot(p - glm::dvec3(chosen[loop[0]]), normal); };
        point = best_point(points, above);
        height = above(point);
      }
      if (height > farthest.first && std::find(chosen.begin(), chosen.end(), point) == chosen.end()) {
        farthest = found->second;
      }
    }
    if (farthest.first <= tolerance) return;
    chosen.push_back(farthest.second);
  }
}

std::map<DirectedEdge, int> faces_by_edge(const std::vector<FaceLoop>& loops) {
  std::map<DirectedEdge, int> faces;
  for (int face = 0; face < std::ssize(loops); ++face) {
    const FaceLoop& loop = loops[face];
    for (std::size_t i = 0; i < loop.size(); ++i) faces[{loop[i], loop[(i + 1) % loop.size()]}] = face;
  }
  return faces;
}

/// Whether the loops make one closed surface.
bool is_closed(const std::vector<FaceLoop>& loops) {
  const auto faces = faces_by_edge(loops);
  std::size_t sides = 0;
  for (const FaceLoop& loop : loops) {
    if (loop.size() < 3) return false;
    sides += loop.size();
  }
  const auto has_twin = [&](const auto& entry) { return faces.contains({entry.first.second, entry.first.first}); };
  return loops.size() >= 4 && sides == faces.size() && std::all_of(faces.begin(), faces.end(), has_twin) &&
         corners_of(loops).size() + loops.size() == sides / 2 + 2;
}

/// Joins faces that are within `tolerance` of one plane, the largest first, and drops the corners that this flattens.
std::vector<FaceLoop> merge_coplanar(std::span<const Vec3> points, const std::vector<FaceLoop>& loops,
                                     double tolerance) {
  const auto faces = faces_by_edge(loops);
  std::vector<glm::dvec3> areas(loops.size());
  std::transform(loops.begin(), loops.end(), areas.begin(), [&](const FaceLoop& l) { return loop_area(points, l); });
  std::vector<int> order(loops.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](int a, int b) { return glm::length(areas[a]) > glm::length(areas[b]); });

  std::vector<FaceLoop> merged;
  std::vector<int> group(loops.size(), -1);
  for (const int seed : order) {
    if (group[seed] >= 0) continue;
    const auto in_plane = [&](int corner) {
      const glm::dvec3 offset = glm::dvec3(points[corner]) - glm::dvec3(points[loops[seed][0]]);
      return std::abs(glm::dot(offset, areas[seed])) <= tolerance * glm::length(areas[seed]);
    };
    std::map<int, int> outline;
    group[seed] = seed;
    for (std::vector<int> open{seed}; !open.empty();) {
      const FaceLoop& loop = loops[open.back()];
      open.pop_back();
      for (std::size_t i = 0; i < loop.size(); ++i) {
        const int next = loop[(i + 1) % loop.size()];
        const int other = faces.at({next, loop[i]});
        if (group[other] < 0 &&
            (glm::dot(areas[other], areas[seed]) >= 0 || loop_width(points, loops[other]).first < tolerance / 4) &&
            std::all_of(loops[other].begin(), loops[other].end(), in_plane)) {
          group[other] = seed;
          open.push_back(other);
        }
        if (group[other] != seed) outline[loop[i]] = next;
      }
    }
    FaceLoop& loop = merged.emplace_back();
    for (auto at = outline.begin(); at != outline.end() && loop.size() < outline.size();
         at = outline.find(at->second)) {
      loop.push_back(at->first);
    }
  }

  std::vector<int> uses(points.size());
  for (const FaceLoop& loop : merged) {
    for (const int corner : loop) ++uses[corner];
  }
  for (FaceLoop& loop : merged) std::erase_if(loop, [&](int corner) { return uses[corner] < 3; });
  return merged;
}

Polyhedron polyhedron_from(std::span<const Vec3> points, const std::vector<FaceLoop>& loops) {
  Polyhedron out;
  std::vector<std::uint16_t> renumbered(points.size());
  for (const int corner : corners_of(loops)) {
    renumbered[corner] = static_cast<std::uint16_t>(out.vertices.size());
    out.vertices.push_back(points[corner]);
  }
  for (const FaceLoop& loop : loops) {
    const Vec3 normal = glm::normalize(loop_area(points, loop));
    const auto along = [&](Vec3 p) { return glm::dot(p, normal); };
    out.faces.push_back({normal, along(best_point(out.vertices, along)), static_cast<std::uint16_t>(out.loops.size()),
                         static_cast<std::uint16_t>(loop.size())});
    for (const int corner : loop) out.loops.push_back(renumbered[corner]);
  }
  for (const auto& [edge, face] : faces_by_edge(loops)) {
    if (edge.first > edge.second) continue;
    out.edges.push_back({renumbered[edge.first], renumbered[edge.second]});
  }
  return out;
}

/// Whether each face's corners are in the plane that bounds the hull along its normal.
bool has_true_faces(const Polyhedron& hull, double tolerance) {
  return std::all_of(hull.faces.begin(), hull.faces.end(), [&](const Polyhedron::Face& face) {
    const auto loop = std::span(hull.loops).subspan(face.first, face.count);
    return std::all_of(loop.begin(), loop.end(), [&](std::uint16_t corner) {
      return face.offset - glm::dot(face.normal, hull.vertices[corner]) <= tolerance;
    });
  });
}

}  // namespace

std::optional<Polyhedron> convex_hull(std::span<const Vec3> points, int max_vertices) {
  if (points.size() < 4) return std::nullopt;
  std::vector<Vec3> chosen = spanning_points(points);
  if (chosen.empty()) return std::nullopt;
  const double tolerance = hull_resolution * glm::distance(chosen[0], chosen[1]);

  std::vector<Vec3> corners;
  for (const int corner : corners_of(hull_loops(points))) corners.push_back(points[corner]);
  if (std::ssize(corners) > max_vertices) {
    choose_corners(corners, max_vertices, tolerance, chosen);
    corners = std::move(chosen);
  }

  // Corners that are nearly in line make slivers, whose normals may point anywhere. Each round drops one such corner.
  while (corners.size() >= 4) {
    const std::vector<FaceLoop> loops = hull_loops(corners);
    if (!is_closed(loops)) break;
    // On a very thin hull the full tolerance can fold faces into each other.
    for (const double share : {1.0, 0.01}) {
      const std::vector<FaceLoop> merged = merge_coplanar(corners, loops, tolerance * share);
      if (!is_closed(merged)) continue;
      if (Polyhedron hull = polyhedron_from(corners, merged); has_true_faces(hull, 3 * tolerance)) return hull;
    }
    std::pair<double, int> narrowest{HUGE_VAL, 0};
    for (const FaceLoop& loop : loops) narrowest = std::min(narrowest, loop_width(corners, loop));
    corners.erase(corners.begin() + narrowest.second);
  }
  return std::nullopt;
}

Polyhedron box_polyhedron(Vec3 half_extents) {
  // Scenes make boxes by the thousand, and they differ only in scale.
  static const Polyhedron unit = [] {
    std::array<Vec3, 8> corners{};
    for (int i = 0; i < 8; ++i) corners[i] = Vec3(i & 1, (i >> 1) & 1, i >> 2) * 2.0f - 1.0f;
    return polyhedron_from(corners,
                           {{1, 3, 7, 5}, {0, 4, 6, 2}, {2, 6, 7, 3}, {0, 1, 5, 4}, {4, 5, 7, 6}, {0, 2, 3, 1}});
  }();
  Polyhedron box = unit;
  for (Vec3& vertex : box.vertices) vertex *= half_extents;
  for (Polyhedron::Face& face : box.faces) face.offset = glm::dot(glm::abs(face.normal), half_extents);
  return box;
}

}  // namespace tactus
