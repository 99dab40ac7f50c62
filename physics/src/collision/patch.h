#pragma once

#include "physics/src/collision/convex.h"

namespace tactus::sim {

/// Contact points that share a normal, in the space of the Convex pair that they came from.
struct Patch {
  static constexpr std::uint32_t capacity = 40;

  struct Point {
    Vec3 position;  ///< Halfway between the two surfaces.
    float gap;
  };

  Vec3 normal;                      ///< From B to A.
  bool normal_on_a = false;         ///< It comes from A's surface rather than B's.
  bool on_face = false;             ///< It is that of a flat face.
  float least_omitted = HUGE_VALF;  ///< The gap of the nearest point that was out of range.
  std::uint32_t count = 0;
  std::array<Point, capacity> points;

  void add(Vec3 position, float gap) {
    if (count < capacity) points[count++] = {position, gap};
  }
  void take_normal(const Patch& other) {
    normal = other.normal;
    normal_on_a = other.normal_on_a;
    on_face = other.on_face;
  }
  [[nodiscard]] float least_gap() const;
  /// Keeps at most four points: a deepest one, and those that span the most area with it. Points within
  /// `resolution` of each other count as one.
  void reduce(float resolution);
};

/// The points at which the sides that `a` and `b` turn to each other are within `range`.
void make_patch(const Convex& a, const Convex& b, const Gap& gap, float range, Patch& patch);

}  // namespace tactus::sim
