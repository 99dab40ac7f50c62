// The closest point of a simplex, by its Voronoi regions.

#include "physics/src/collision/gjk.h"
#include "core/internal/compiler/hints.h"

namespace tactus::sim {
namespace {

using Point = Gjk::Point;

// The weights of up to four corners that give the point of their hull closest to the origin.
struct Blend {
  std::array<double, 4> weights{};
  Point point{0};
  double squared_distance = HUGE_VAL;
};

using Corners = std::array<Point, 4>;

void try_segment(const Corners& p, int i, int j, Blend& best) {
  const Point edge = p[j] - p[i];
  const double span = glm::dot(edge, edge);
  const double t = span > 0 ? glm::clamp(-glm::dot(p[i], edge) / span, 0.0, 1.0) : 0;
  const Point point = p[i] + edge * t;
  if (glm::dot(point, point) >= best.squared_distance) return;
  best = {{}, point, glm::dot(point, point)};
  best.weights[i] = 1 - t;
  best.weights[j] = t;
}

void try_triangle(const Corners& p, int i, int j, int k, Blend& best) {
  const Point normal = glm::cross(p[j] - p[i], p[k] - p[i]);
  const double u = glm::dot(normal, glm::cross(p[j], p[k]));
  const double v = glm::dot(normal, glm::cross(p[k], p[i]));
  const double w = glm::dot(normal, glm::cross(p[i], p[j]));
  if (u <= 0) try_segment(p, j, k, best);
  if (v <= 0) try_segment(p, k, i, best);
  if (w <= 0) try_segment(p, i, j, best);
  if (u <= 0 || v <= 0 || w <= 0) return;
  const double scale = 1 / glm::dot(normal, normal);
  const Point point = normal * (glm::dot(normal, p[i]) * scale);
  if (glm::dot(point, point) >= best.squared_distance) return;
  best = {{}, point, glm::dot(point, point)};
  best.weights[i] = u * scale;
  best.weights[j] = v * scale;
  best.weights[k] = w * scale;
}

}  // namespace

TACTUS_FLATTEN Point Gjk::reduce(const Point& from) {
  if (count_ == 2) {
    const Point start = corners_[0].point - from, edge = corners_[1].point - corners_[0].point;
    const double along = -glm::dot(start, edge), span = glm::dot(edge, edge);
    if (along > 0 && along < span) {
      on_b_ = corners_[0].on_b + (corners_[1].on_b - corners_[0].on_b) * (along / span);
      return start + edge * (along / span);
    }
    if (along > 0) corners_[0] = corners_[1];
    count_ = 1;
  }
  if (count_ == 1) {
    on_b_ = corners_[0].on_b;
    return corners_[0].point - from;
  }
  Corners p;
  for (int i = 0; i < count_; ++i) p[i] = corners_[i].point - from;
  Blend best;
  if (count_ == 3) {
    try_triangle(p, 0, 1, 2, best);
  } else {
    const auto try_face = [&](int i, int j, int k, int opposite) {
      const Point normal = glm::cross(p[j] - p[i], p[k] - p[i]);
      if (glm::dot(normal, p[i]) * glm::dot(normal, p[opposite] - p[i]) >= 0) try_triangle(p, i, j, k, best);
    };
    try_face(0, 1, 3, 2);
    try_face(1, 2, 3, 0);
    try_face(2, 0, 3, 1);
    if (best.squared_distance == HUGE_VAL) try_face(0, 1, 2, 3);
  }
  if (best.squared_distance == HUGE_VAL) {
    count_ = 1;
    return Point(0);
  }
  int kept = 0;
  Point on_b(0);
  for (int i = 0; i < count_; ++i) {
    if (best.weights[i] <= 0) continue;
    on_b += corners_[i].on_b * best.weights[i];
    corners_[kept++] = corners_[i];
  }
  count_ = kept;
  on_b_ = on_b;
  return best.point;
}

}  // namespace tactus::sim
