// The gap between any two convex things, as the point of their difference A − B that is closest to a probe (GJK).
// When they are apart the probe is the origin. When they overlap it is put just outside the difference along the best
// normal so far, which gives a better normal, and so on: far cheaper than EPA, which is kept for deep overlaps.

#include <cmath>

#include "core/internal/compiler/hints.h"
#include "physics/src/collision/convex.h"
#include "physics/src/collision/epa.h"
#include "physics/src/collision/gjk.h"

namespace tactus::sim {
namespace {

using Exact = Gjk::Point;

class Search {
 public:
  Search(const Convex& a, const Convex& b, float range)
      : a_(a), b_(b), skins_(a.skin() + b.skin()), range_(range + skins_) {
    size_ = a.geometry->inner_radius;
    if (b.geometry != nullptr) size_ = glm::min(size_, b.geometry->inner_radius);
  }

  Gap run(const Hint& hint) {
    Vec3 start = hint.normal;
    if (start == Vec3(0)) {
      start = a_.center() - (b_.geometry != nullptr ? b_.center() : b_.basis * Vec3(1.0f / 3));
      start = squared(start) > 1e-12f * size_ * size_ ? glm::normalize(start) : Vec3(0, 1, 0);
    }
    Gjk gjk = first_simplex(hint.features, start);
    if (height_ > range_ + 0.1f * size_) return gap(gjk);

    const bool well_started = hint.normal != Vec3(0) && height_ > -0.1f * size_;
    if (height_ > 1e-4f * size_ || !well_started) {
      if (descend(gjk, Exact(0))) return gap(gjk);
      find_way_out(start);
    }
    // The nearer the probe, the less it rounds the difference's edges; a curved surface has none, and needs the room.
    const float standoff = (a_.has_vertices() && b_.has_vertices() ? 0.001f : 0.02f) * size_;
    for (int round = 0; round < 4; ++round) {
      const Vec3 before = normal_;
      const bool apart = height_ > 1e-4f * size_;
      descend(gjk, apart ? Exact(0) : Exact(normal_) * static_cast<double>(height_ - standoff));
      if (apart || glm::dot(before, normal_) > 0.99999f) break;
    }
    return gap(gjk);
  }

 private:
  [[nodiscard]] Gap gap(const Gjk& gjk) const {
    Gap gap{normal_, height_ - skins_, Vec3(gjk.on_b()) + normal_ * b_.skin()};
    std::size_t count = 0;
    // A search that was cut short may have left corners that do not belong to its normal.
    for (const Gjk::Corner& corner : gjk.corners()) {
      if (glm::dot(corner.point, Exact(normal_)) < height_ + 1e-3f * size_) gap.features[count++] = corner.label;
    }
    return gap;
  }

  // A face of the difference that was closest in the last step mostly still is, and then one probe shows it.
  Gjk first_simplex(const Features& features, Vec3 start) {
    if (features[0] == no_feature) return Gjk(probe(start));
    Gjk gjk(corner_of(features[0]));
    for (std::size_t i = 1; i < features.size() && features[i] != no_feature; ++i) gjk.add(corner_of(features[i]));
    if (const std::span corners = gjk.corners(); corners.size() == 3) {
      const Exact area = glm::cross(corners[1].point - corners[0].point, corners[2].point - corners[0].point);
      const double along = glm::dot(area, Exact(start)), size = glm::length(area);
      if (std::abs(along) > 0.9 * size) start = area * (1 / std::copysign(size, along));
    }
    probe(start);
    return gjk;
  }

  [[nodiscard]] Gjk::Corner corner_of(std::uint32_t label) const {
    const Exact on_b = b_.vertex(label >> 8);
    return {Exact(a_.vertex(label & 255U)) - on_b, on_b, static_cast<std::uint16_t>(label)};
  }

  // The difference's lowest corner along `normal`. Keeps the normal if no other has shown a wider gap.
  TACTUS_FLATTEN const Gjk::Corner& probe(Vec3 normal) {
    if (squared(normal - probed_) < 1e-13f) return lowest_;
    probed_ = normal;
    if (a_.has_vertices() && b_.has_vertices()) {
      lowest_ = corner_of(a_.farthest_vertex(-normal) | b_.farthest_vertex(normal) << 8);
    } else {
      const Exact on_b = b_.core_support(normal);
      lowest_ = {Exact(a_.core_support(-normal)) - on_b, on_b, no_feature};
    }
    const auto height = static_cast<float>(glm::dot(lowest_.point, Exact(normal)));
    if (height > height_) {
      height_ = height;
      normal_ = normal;
    }
    return lowest_;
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
        probed_ = Vec3(0);
        probe(start);
      }
      return;
    }
    for (int i = 0; i < 3; ++i) {
      for (const Vec3 axis : {a_.basis[i], b_.basis[i]}) probe(glm::dot(axis, start) < 0 ? -axis : axis);
    }
    if (height_ > -0.1f * size_) return;
    if (const std::optional<Vec3> normal = penetration_normal(a_, b_, start, size_)) probe(*normal);
  }

  const Convex& a_;
  const Convex& b_;
  float skins_;
  float range_;
  float size_;
  Vec3 probed_{0};  // The last direction, and its corner.
  Gjk::Corner lowest_{};
  Vec3 normal_{0, 1, 0};
  float height_ = -HUGE_VALF;  // The gap between the cores along `normal_`.
};

}  // namespace

Gap gap_by_supports(const Convex& a, const Convex& b, float range, const Hint& hint) {
  return Search(a, b, range).run(hint);
}

}  // namespace tactus::sim
