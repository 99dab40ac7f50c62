// The gap between any two convex things, as the point of their difference A − B that is closest to a probe (GJK).
// When they are apart the probe is the origin. When they overlap it is put just outside the difference along the best
// normal so far, which gives a better normal, and so on: far cheaper than growing a polytope for every resting pair.

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include <cmath>

#include "physics/src/bullet/bullet_vectors.h"
#include "physics/src/collision/convex.h"

namespace tactus::sim {
namespace {

using Exact = glm::dvec3;

struct Corner {
  Exact point;  // Of the difference.
  Vec3 on_b;
};

// The weights of up to four corners that give the point of their hull closest to the origin.
struct Blend {
  std::array<double, 4> weights{};
  Exact point{0};
  double squared_distance = HUGE_VAL;
};

using Corners = std::array<Exact, 4>;

void try_segment(const Corners& p, int i, int j, Blend& best) {
  const Exact edge = p[j] - p[i];
  const double span = glm::dot(edge, edge);
  const double t = span > 0 ? glm::clamp(-glm::dot(p[i], edge) / span, 0.0, 1.0) : 0;
  const Exact point = p[i] + edge * t;
  if (glm::dot(point, point) >= best.squared_distance) return;
  best = {{}, point, glm::dot(point, point)};
  best.weights[i] = 1 - t;
  best.weights[j] = t;
}

void try_triangle(const Corners& p, int i, int j, int k, Blend& best) {
  const Exact normal = glm::cross(p[j] - p[i], p[k] - p[i]);
  const double u = glm::dot(normal, glm::cross(p[j], p[k]));
  const double v = glm::dot(normal, glm::cross(p[k], p[i]));
  const double w = glm::dot(normal, glm::cross(p[i], p[j]));
  if (u <= 0) try_segment(p, j, k, best);
  if (v <= 0) try_segment(p, k, i, best);
  if (w <= 0) try_segment(p, i, j, best);
  if (u <= 0 || v <= 0 || w <= 0) return;
  const double scale = 1 / glm::dot(normal, normal);
  const Exact point = normal * (glm::dot(normal, p[i]) * scale);
  if (glm::dot(point, point) >= best.squared_distance) return;
  best = {{}, point, glm::dot(point, point)};
  best.weights[i] = u * scale;
  best.weights[j] = v * scale;
  best.weights[k] = w * scale;
}

class Search {
 public:
  Search(const Convex& a, const Convex& b, float range)
      : a_(a), b_(b), skins_(a.skin() + b.skin()), range_(range + skins_) {
    size_ = a.geometry->inner_radius;
    if (b.geometry != nullptr) size_ = glm::min(size_, b.geometry->inner_radius);
  }

  Gap run(Vec3 hint) {
    Vec3 start = hint != Vec3(0) ? hint : a_.center() - b_.center();
    start = squared(start) > 1e-12f ? glm::normalize(start) : Vec3(0, 1, 0);
    corners_[count_++] = probe(start);
    if (height_ > range_) return gap();

    const bool well_started = hint != Vec3(0) && height_ > -0.1f * size_;
    if (height_ > 1e-4f * size_ || !well_started) {
      if (descend(Exact(0))) return gap();
      find_way_out(start);
    }
    for (int round = 0; round < 4; ++round) {
      const Vec3 before = normal_;
      const bool apart = height_ > 1e-4f * size_;
      descend(apart ? Exact(0) : Exact(normal_) * static_cast<double>(height_ - 0.02f * size_));
      if (apart || glm::dot(before, normal_) > 0.99999f) break;
    }
    return gap();
  }

 private:
  [[nodiscard]] Gap gap() const { return {normal_, height_ - skins_, on_b_ + normal_ * b_.skin()}; }

  // The difference's lowest corner along `normal`. Keeps the normal if no other has shown a wider gap.
  Corner probe(Vec3 normal) {
    const Vec3 on_b = b_.core_support(normal);
    const Exact point = Exact(a_.core_support(-normal)) - Exact(on_b);
    const auto height = static_cast<float>(glm::dot(point, Exact(normal)));
    if (height > height_) {
      height_ = height;
      normal_ = normal;
    }
    return {point, on_b};
  }

  // Drops the corners that the closest point does not need, and returns the way from `from` to it.
  Exact reduce(const Exact& from) {
    Corners p;
    for (int i = 0; i < count_; ++i) p[i] = corners_[i].point - from;
    Blend best;
    if (count_ == 1) {
      best = {{1}, p[0], 0};
    } else if (count_ == 2) {
      try_segment(p, 0, 1, best);
    } else if (count_ == 3) {
      try_triangle(p, 0, 1, 2, best);
    } else {
      const auto try_face = [&](int i, int j, int k, int opposite) {
        const Exact normal = glm::cross(p[j] - p[i], p[k] - p[i]);
        if (glm::dot(normal, p[i]) * glm::dot(normal, p[opposite] - p[i]) >= 0) try_triangle(p, i, j, k, best);
      };
      try_face(0, 1, 3, 2);
      try_face(1, 2, 3, 0);
      try_face(2, 0, 3, 1);
      if (best.squared_distance == HUGE_VAL) try_face(0, 1, 2, 3);
    }
    if (best.squared_distance == HUGE_VAL) {
      count_ = 1;
      return Exact(0);
    }
    int kept = 0;
    Exact on_b(0);
    for (int i = 0; i < count_; ++i) {
      if (best.weights[i] <= 0) continue;
      on_b += Exact(corners_[i].on_b) * best.weights[i];
      corners_[kept++] = corners_[i];
    }
    count_ = kept;
    on_b_ = on_b;
    return best.point;
  }

  // Returns false if `from` is inside the difference.
  bool descend(const Exact& from) {
    const double tolerance = 2e-5 * size_;
    double last = HUGE_VAL;
    for (int i = 0; i < 32; ++i) {
      const Exact way = reduce(from);
      const double length = glm::length(way);
      if (length < tolerance) return false;
      if (length >= last) break;
      last = length;
      const Exact normal = way / length;
      const Corner corner = probe(normal);
      if (height_ > range_) break;
      if (length - glm::dot(corner.point - from, normal) < tolerance) {
        // Of all normals within the tolerance, this is the one that belongs to the point.
        if (glm::dot(corner.point, normal) > height_ - tolerance) normal_ = normal;
        break;
      }
      corners_[count_++] = corner;
    }
    if (count_ == 4) count_ = 3;
    return true;
  }

  // Starts near the shallowest way out, since the search only finds the nearest low.
  void find_way_out(Vec3 start) {
    if (b_.geometry == nullptr) {
      if (glm::dot(normal_, start) < 0) {
        height_ = -HUGE_VALF;
        probe(start);
      }
      return;
    }
    for (int i = 0; i < 3; ++i) {
      for (const Vec3 axis : {a_.basis[i], b_.basis[i]}) probe(glm::dot(axis, start) < 0 ? -axis : axis);
    }
    if (height_ > -0.1f * size_ || !a_.geometry->bullet) return;
    const auto shape = [](const Convex& c) { return static_cast<const btConvexShape*>(c.geometry->bullet.get()); };
    const auto placement = [](const Convex& c) {
      const btMatrix3x3 rows(to_bullet(c.basis[0]), to_bullet(c.basis[1]), to_bullet(c.basis[2]));
      return btTransform(rows.transpose(), to_bullet(c.origin));
    };
    btGjkEpaSolver2::sResults result;
    if (btGjkEpaSolver2::Penetration(shape(a_), placement(a_), shape(b_), placement(b_), to_bullet(start), result)) {
      // Bullet gives the normal in A's axes.
      const Vec3 normal = a_.basis * to_glm(result.normal);
      if (squared(normal) > 0.5f) probe(glm::normalize(normal));
    }
  }

  const Convex& a_;
  const Convex& b_;
  float skins_;
  float range_;
  float size_;
  std::array<Corner, 4> corners_;
  int count_ = 0;
  Vec3 normal_{0, 1, 0};
  float height_ = -HUGE_VALF;  // The gap between the cores along `normal_`.
  Vec3 on_b_{0};
};

}  // namespace

Gap gap_by_supports(const Convex& a, const Convex& b, float range, Vec3 hint) { return Search(a, b, range).run(hint); }

}  // namespace tactus::sim
