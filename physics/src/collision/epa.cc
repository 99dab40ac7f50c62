// The expanding polytope algorithm (van den Bergen, 2001). The way out of an overlap is the point on the surface of the
// difference B − A that is nearest to the origin. A polytope inside the difference is grown, always through its face
// nearest to the origin, until that face lies on the surface. Ours starts from any tetrahedron: while the origin is
// outside, the "nearest" face is the one that it is farthest beyond, and growing through that one takes it in.

#include "physics/src/collision/epa.h"

#include <algorithm>
#include <array>
#include <span>

namespace tactus::sim {
namespace {

class ExpandingPolytope {
 public:
  using Point = glm::dvec3;

  struct Face {
    std::array<std::uint8_t, 3> corners{};  // Anticlockwise from outside.
    Point normal{0};
    double distance = 0;  // Of its plane from the origin.
  };

  // False if it is flat.
  bool start(std::array<Point, 4> points) {
    const auto& [p, q, r, s] = points;
    if (glm::dot(glm::cross(q - p, r - p), s - p) > 0) std::swap(points[0], points[1]);
    std::ranges::copy(points, points_.begin());
    point_count_ = 4;
    return add_face(0, 1, 2) && add_face(1, 0, 3) && add_face(2, 1, 3) && add_face(0, 2, 3);
  }

  [[nodiscard]] Face nearest() const { return *std::ranges::min_element(faces(), {}, &Face::distance); }

  // Replaces the faces that see `point` with a cone from their horizon. False if it is full, or rounding has spoilt it.
  bool expand(const Point& point, double tolerance) {
    if (point_count_ == most_points) return false;
    std::array<Edge, 3 * most_faces> horizon;
    std::size_t edges = 0;
    for (std::size_t at = face_count_; at-- > 0;) {
      const Face face = faces_[at];
      if (glm::dot(face.normal, point) - face.distance <= tolerance) continue;
      faces_[at] = faces_[--face_count_];
      for (std::size_t i = 0; i < 3; ++i) {
        const Edge edge{face.corners[i], face.corners[(i + 1) % 3]};
        const std::span known = std::span(horizon).first(edges);
        const auto shared = std::ranges::find(known, Edge{edge[1], edge[0]});
        shared == known.end() ? horizon[edges++] = edge : * shared = horizon[--edges];
      }
    }
    const std::uint8_t apex = point_count_++;
    points_[apex] = point;
    for (const Edge edge : std::span(horizon).first(edges)) {
      if (!add_face(edge[0], edge[1], apex)) return false;
    }
    return edges > 0;
  }

 private:
  using Edge = std::array<std::uint8_t, 2>;
  static constexpr std::size_t most_points = 96;
  static constexpr std::size_t most_faces = 2 * most_points;

  [[nodiscard]] std::span<const Face> faces() const { return std::span(faces_).first(face_count_); }

  bool add_face(std::uint8_t a, std::uint8_t b, std::uint8_t c) {
    const Point area = glm::cross(points_[b] - points_[a], points_[c] - points_[a]);
    const double length = glm::length(area);
    if (!(length > 0) || face_count_ == most_faces) return false;
    faces_[face_count_++] = {{a, b, c}, area / length, glm::dot(area, points_[a]) / length};
    return true;
  }

  std::array<Point, most_points> points_{};
  std::array<Face, most_faces> faces_{};
  std::uint8_t point_count_ = 0;
  std::size_t face_count_ = 0;
};

}  // namespace

std::optional<Vec3> penetration_normal(const Convex& a, const Convex& b, Vec3 guess, float size) {
  using Point = ExpandingPolytope::Point;
  double least_depth = HUGE_VAL;
  Vec3 best = guess;
  const auto support = [&](Vec3 normal) {
    const Point point = Point(b.core_support(normal)) - Point(a.core_support(-normal)) +
                        Point(normal) * static_cast<double>(a.skin() + b.skin());
    if (const double depth = glm::dot(point, Point(normal)); depth < least_depth) {
      least_depth = depth;
      best = normal;
    }
    return point;
  };
  const auto farther_way = [&](const Point& from, Vec3 normal) {
    const Point one = support(normal), other = support(-normal);
    return glm::dot(one - from, Point(normal)) >= glm::dot(from - other, Point(normal)) ? one : other;
  };

  const Point p = support(guess), q = support(-guess);
  if (p == q) return std::nullopt;
  const Point line = glm::normalize(q - p);
  const Point across = glm::cross(line, std::abs(line.y) < 0.9 ? Point(0, 1, 0) : Point(1, 0, 0));
  const Point r = farther_way(p, Vec3(glm::normalize(across)));
  const Point area = glm::cross(q - p, r - p);
  if (area == Point(0)) return std::nullopt;
  ExpandingPolytope polytope;
  if (!polytope.start({p, q, r, farther_way(p, Vec3(glm::normalize(area)))})) return std::nullopt;

  const double tolerance = 1e-4 * size;
  for (;;) {
    const ExpandingPolytope::Face face = polytope.nearest();
    const Point point = support(Vec3(face.normal));
    if (least_depth - face.distance < tolerance || !polytope.expand(point, 1e-3 * tolerance)) return best;
  }
}

}  // namespace tactus::sim
