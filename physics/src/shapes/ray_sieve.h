#pragma once

#include "physics/src/shapes/triangles.h"

namespace tactus {

/// Four triangles in one cache line: their corners, quantised to a byte within their box.
struct alignas(64) TriangleSketch {
  using Words = std::array<std::uint32_t, 4>;

  TriangleSketch(const WideTriangle& four, const Bounds& box) : corners{}, low(box.min) {
    const Vec3 size = box.size();
    step = glm::max(size.x, glm::max(size.y, size.z)) / 255;
    for (std::uint32_t lane = 0; lane < 4; ++lane) {
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const glm::uvec3 place = glm::min((four.corners[corner].lane(lane) - low) / step + 0.5f, 255.0f);
        for (int axis = 0; axis < 3; ++axis) corners[axis][lane] |= place[axis] << 8 * corner;
      }
    }
  }

  std::array<Words, 3> corners;  ///< By axis and by lane, with a byte for each corner.
  Vec3 low;
  float step;
};

/// Rules out, in floats, most of the triangles that a ray misses, and never one that it hits. It shears space so that
/// the ray is an axis, as Woop, Benthin and Wald do, and looks at the signs of the edge functions.
class RaySieve {
 public:
  /// No coordinate is rounded by more than `slack`.
  RaySieve(Vec3 origin, Vec3 direction, float slack) : origin_(origin), slack_(slack) {
    const Vec3 size = magnitude(direction);
    along_ = static_cast<std::size_t>(size.y > size.x && size.y >= size.z) +
             2 * static_cast<std::size_t>(size.z > size.x && size.z > size.y);
    const Wide way = packed(direction);
    for (std::size_t i = 0; i < 2; ++i) {
      across_[i] = (along_ + 1 + i) % 3;
      slopes_[i] = way[across_[i]] / way[along_];
    }
  }

  /// A bit for each.
  [[nodiscard]] unsigned may_hit(const TriangleSketch& four) const {
    const float scale = 1 / four.step;
    const Wide start = packed(origin_ - four.low) * scale;
    const auto coordinate = [&](std::size_t axis, int corner) {
      return to_floats(std::bit_cast<LaneFlags>(four.corners[axis]) >> 8 * corner & 255);
    };
    const auto flat = [&](int corner, std::size_t i) {
      return coordinate(across_[i], corner) - slopes_[i] * coordinate(along_, corner) -
             (start[across_[i]] - slopes_[i] * start[along_]);
    };
    const Wide ax = flat(0, 0), ay = flat(0, 1), bx = flat(1, 0), by = flat(1, 1), cx = flat(2, 0), cy = flat(2, 1);
    const Wide u = ax * by - ay * bx, v = bx * cy - by * cx, w = cx * ay - cy * ax;
    // Half a step on each of the two axes that make a flat coordinate.
    const float error = 1.01f + slack_ * scale;
    using sim::unsigned_lanes;
    const Wide doubt = error * (unsigned_lanes(ax) + unsigned_lanes(ay) + unsigned_lanes(bx) + unsigned_lanes(by) +
                                unsigned_lanes(cx) + unsigned_lanes(cy) + 2 * error);
    return lane_bits((smaller(u, smaller(v, w)) >= -doubt) | (larger(u, larger(v, w)) <= doubt));
  }

 private:
  Vec3 origin_;
  float slack_;
  std::size_t along_;
  std::array<std::size_t, 2> across_;
  std::array<float, 2> slopes_;
};

}  // namespace tactus
