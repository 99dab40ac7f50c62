// The gap between any two convex things, as the point of their difference A − B that is closest to a probe (GJK).
// When they are apart the probe is the origin. When they overlap it is put just outside the difference along the best
// normal so far, which gives a better normal, and so on: far cheaper than EPA, which is kept for deep overlaps.

#include <cmath>

#include "physics/src/bullet/bullet_calls.h"
#include "physics/src/collision/convex.h"
#include "physics/src/collision/gjk.h"

namespace tactus::sim {
namespace {

using Exact = Gjk::Point;

// A convex thing with its skin, for EPA.
struct Solid final : SupportMap {
  explicit Solid(const Convex& of) : convex(of) {}
  [[nodiscard]] Vec3 support(Vec3 direction) const override {
    const float length = glm::length(direction);
    return convex.core_support(direction) + direction * (length > 0 ? convex.skin() / length : 0);
  }
  const Convex& convex;
};

class Search {
 public:
  Search(const Convex& a, const Convex& b, float range)
      : a_(a), b_(b), skins_(a.skin() + b.skin()), range_(range + skins_) {
    size_ = a.geometry->inner_radius;
    if (b.geometry != nullptr) size_ = glm::min(size_, b.geometry->inner_radius);
  }

  Gap run(Vec3 hint) {
    Vec3 start = hint != Vec3(0) ? hint : a_.center() - b_.center();
    if (hint == Vec3(0)) start = squared(start) > 1e-12f * size_ * size_ ? glm::normalize(start) : Vec3(0, 1, 0);
    Gjk gjk(probe(start));
    if (height_ > range_ + 0.1f * size_) return gap(gjk);

    const bool well_started = hint != Vec3(0) && height_ > -0.1f * size_;
    if (height_ > 1e-4f * size_ || !well_started) {
      if (descend(gjk, Exact(0))) return gap(gjk);
      find_way_out(start);
    }
    for (int round = 0; round < 4; ++round) {
      const Vec3 before = normal_;
      const bool apart = height_ > 1e-4f * size_;
      descend(gjk, apart ? Exact(0) : Exact(normal_) * static_cast<double>(height_ - 0.02f * size_));
      if (apart || glm::dot(before, normal_) > 0.99999f) break;
    }
    return gap(gjk);
  }

 private:
  [[nodiscard]] Gap gap(const Gjk& gjk) const {
    return {normal_, height_ - skins_, Vec3(gjk.on_b()) + normal_ * b_.skin()};
  }

  // The difference's lowest corner along `normal`. Keeps the normal if no other has shown a wider gap.
  Gjk::Corner probe(Vec3 normal) {
    const Vec3 on_b = b_.core_support(normal);
    const Exact point = Exact(a_.core_support(-normal)) - Exact(on_b);
    const auto height = static_cast<float>(glm::dot(point, Exact(normal)));
    if (height > height_) {
      height_ = height;
      normal_ = normal;
    }
    return {point, on_b};
  }

  // Returns false if `from` is inside the difference.
  bool descend(Gjk& gjk, const Exact& from) {
    const double tolerance = 2e-5 * size_;
    const auto next = [&](const Exact& normal, double distance, Gjk::Corner& corner) {
      corner = probe(normal);
      // Out of range, a good part of the distance is enough to say how long they can be left alone.
      if (height_ > range_ && height_ - range_ > 0.5 * (distance - range_)) return false;
      if (distance - glm::dot(corner.point - from, normal) >= tolerance) return true;
      // Of all normals within the tolerance, this is the one that belongs to the point.
      if (glm::dot(corner.point, normal) > height_ - tolerance) normal_ = normal;
      return false;
    };
    return gjk.descend(from, tolerance, next).has_value();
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
    if (height_ > -0.1f * size_) return;
    if (const std::optional<Vec3> normal = penetration_normal(Solid(a_), Solid(b_), start, size_)) probe(*normal);
  }

  const Convex& a_;
  const Convex& b_;
  float skins_;
  float range_;
  float size_;
  Vec3 normal_{0, 1, 0};
  float height_ = -HUGE_VALF;  // The gap between the cores along `normal_`.
};

}  // namespace

Gap gap_by_supports(const Convex& a, const Convex& b, float range, Vec3 hint) { return Search(a, b, range).run(hint); }

}  // namespace tactus::sim
