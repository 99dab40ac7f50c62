// The separating axis test (SAT) of two boxes. It runs for every pair in a pile, so it takes three axes at once and
// seldom branches.

#include <cmath>

#include "core/internal/compiler/hints.h"
#include "core/internal/wide.h"
#include "physics/src/collision/convex.h"

namespace tactus::sim {
namespace {

// In each lane, the value of the next axis, or of the one after that.
Wide next_axis(Wide v) { return shuffled<1, 2, 0, 3>(v, v); }
Wide last_axis(Wide v) { return shuffled<2, 0, 1, 3>(v, v); }
float most_of_three(Wide v) { return larger(v, larger(next_axis(v), last_axis(v)))[0]; }

// The lane that holds `value`; Y before X before Z, so that a box on the ground keeps to its top and bottom.
int lane_of(Wide v, float value) {
  constexpr std::array<int, 4> choices{2, 0, 1, 1};
  return choices[static_cast<int>(v[0] == value) + 2 * static_cast<int>(v[1] == value)];
}

Wide weighted(const WideVec& columns, Vec3 by) { return columns.x * by.x + columns.y * by.y + columns.z * by.z; }

}  // namespace

// Faces win near ties, since they give steadier points than edges.
TACTUS_FLATTEN Gap gap_of_boxes(const Convex& a, const Convex& b, float range) {
  const Vec3 half_a = a.geometry->half_extents;
  const Wide half_b = packed(b.geometry->half_extents);
  // All of these are in B's axes.
  const WideVec into_b = transposed(packed(b.basis[0]), packed(b.basis[1]), packed(b.basis[2]), Wide{});
  const Wide between = weighted(into_b, a.origin - b.origin);
  const WideVec axes{weighted(into_b, a.basis[0]), weighted(into_b, a.basis[1]), weighted(into_b, a.basis[2])};
  const WideVec spans{unsigned_lanes(axes.x), unsigned_lanes(axes.y), unsigned_lanes(axes.z)};

  const Wide over_b = unsigned_lanes(between) - (half_b + weighted(spans, half_a));
  const WideVec into_a = transposed(axes.x, axes.y, axes.z, Wide{});
  const Wide seen_from_a = weighted(into_a, unpacked(between));
  const WideVec spans_a{unsigned_lanes(into_a.x), unsigned_lanes(into_a.y), unsigned_lanes(into_a.z)};
  const Wide over_a = unsigned_lanes(seen_from_a) - (packed(half_a) + weighted(spans_a, unpacked(half_b)));

  const float tie = 4e-4f * glm::min(a.geometry->inner_radius, b.geometry->inner_radius);
  const std::array faces{most_of_three(over_b), most_of_three(over_a)};
  const auto owner = static_cast<std::size_t>(faces[1] > faces[0] + tie);
  const int face = lane_of(std::array{over_b, over_a}[owner], faces[owner]);
  const float side = std::array{between, seen_from_a}[owner][face];
  const Gap gap{std::array{&b, &a}[owner]->basis[face] * std::copysign(1.0f, side), faces[owner], Vec3(0), false};
  if (gap.distance > range) return gap;

  // Across one of A's edges and each of B's.
  std::array<Wide, 3> alongs;
  std::array<Wide, 3> over_edges;
  const auto cross_edges = [&](std::size_t i, Wide axis, Wide span, Wide reach_a) {
    const Wide squared_length = next_axis(axis * axis) + last_axis(axis * axis);
    alongs[i] = last_axis(between) * next_axis(axis) - next_axis(between) * last_axis(axis);
    const Wide reach = next_axis(half_b) * last_axis(span) + last_axis(half_b) * next_axis(span) + reach_a;
    const Wide distance = (unsigned_lanes(alongs[i]) - reach) / root(larger(squared_length, all(1e-4f)));
    over_edges[i] = squared_length < 1e-4f ? all(-HUGE_VALF) : distance;
  };
  cross_edges(0, axes.x, spans.x, spans.z * half_a.y + spans.y * half_a.z);
  cross_edges(1, axes.y, spans.y, spans.x * half_a.z + spans.z * half_a.x);
  cross_edges(2, axes.z, spans.z, spans.y * half_a.x + spans.x * half_a.y);
  const Wide by_edge_of_b = larger(over_edges[0], larger(over_edges[1], over_edges[2]));
  const float distance = most_of_three(by_edge_of_b);
  if (!(distance > gap.distance + 4 * tie)) return gap;

  const int j = lane_of(by_edge_of_b, distance);
  const int i = lane_of(Wide{over_edges[0][j], over_edges[1][j], over_edges[2][j], 0}, distance);
  const Vec3 across = glm::cross(b.basis[j], a.basis[i]);
  return {across / std::copysign(glm::length(across), alongs[i][j]), distance, Vec3(0), false};
}

}  // namespace tactus::sim
