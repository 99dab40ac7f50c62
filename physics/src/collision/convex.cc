#include "physics/src/collision/convex.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tactus::sim {
namespace {

Features flipped(Features features) {
  for (std::uint16_t& label : features) label = std::rotl(label, 8);
  return features;
}

Gap flipped(const Gap& gap) {
  return {-gap.normal,   gap.distance, gap.point + gap.normal * gap.distance,
          gap.has_point, gap.on_face,  flipped(gap.features)};
}

// Spheres and capsules: the closest points of two segments, either of which may be a point.
Gap gap_of_segments(const Convex& a, const Convex& b) {
  const auto half = [](const Convex& c) { return c.kind() == ShapeKind::capsule ? c.geometry->half_height : 0.0f; };
  const Vec3 between = a.origin - b.origin;
  const float cosine = glm::dot(a.basis[1], b.basis[1]);
  const float along_a = glm::dot(between, a.basis[1]);
  const float along_b = glm::dot(between, b.basis[1]);
  const float skew = 1 - cosine * cosine;
  float s = skew > 1e-6f ? std::clamp((cosine * along_b - along_a) / skew, -half(a), half(a)) : 0;
  const float t = std::clamp(along_b + s * cosine, -half(b), half(b));
  s = std::clamp(t * cosine - along_a, -half(a), half(a));

  const Vec3 line = between + a.basis[1] * s - b.basis[1] * t;
  const float length = glm::length(line);
  Vec3 normal = line / length;
  if (length < 1e-3f * (a.skin() + b.skin())) {
    normal = skew > 1e-6f ? glm::normalize(glm::cross(a.basis[1], b.basis[1]))
                          : (half(a) + half(b) > 0 ? b.basis[0] : Vec3(0, 1, 0));
  }
  return {normal, length - a.skin() - b.skin(), b.origin + b.basis[1] * t + normal * b.skin()};
}

// The gap across one plane of B: exact if its point turns out to be on B.
Gap gap_above(const Convex& a, Vec3 normal, Vec3 on_plane) {
  const Vec3 lowest = a.core_support(-normal);
  const float height = glm::dot(lowest - on_plane, normal);
  return {normal, height - a.skin(), lowest - normal * height, true, true};
}

// The axis of the face that `point`, in the box's space, is most above.
int facing_axis(Vec3 point, Vec3 half_extents) {
  const Vec3 above = magnitude(point) - half_extents;
  if (above.y >= above.x && above.y >= above.z) return 1;
  return above.x >= above.z ? 0 : 2;
}

Gap gap_to_box(const Convex& a, const Convex& box, float range, const Hint& hint) {
  const Vec3 half = box.geometry->half_extents;
  const Vec3 center = into(box.basis, a.center() - box.origin);
  const int axis = facing_axis(center, half);
  const Vec3 normal = center[axis] < 0 ? -box.basis[axis] : box.basis[axis];
  const Gap gap = gap_above(a, normal, box.origin + normal * half[axis]);
  if (gap.distance > range) return gap;

  if (a.kind() == ShapeKind::sphere) {
    const Vec3 closest = glm::clamp(center, -half, half);
    const float length = glm::distance(center, closest);
    if (length < 1e-5f * a.skin() ||
        (closest[(axis + 1) % 3] == center[(axis + 1) % 3] && closest[(axis + 2) % 3] == center[(axis + 2) % 3]))
      return gap;
    return {box.basis * ((center - closest) / length), length - a.skin(), box.origin + box.basis * closest};
  }
  Vec3 room = half - magnitude(into(box.basis, gap.point - box.origin));
  room[axis] = HUGE_VALF;
  if (glm::min(room.x, glm::min(room.y, room.z)) >= glm::max(-gap.distance, 0.0f)) return gap;
  Gap found = gap_by_supports(a, box, range, hint.normal == Vec3(0) ? Hint{normal} : hint);
  // The search stays near where it starts, and another face may be a shorter way out.
  for (int i = 0; i < 3 && found.distance < 0; ++i) {
    const Vec3 face = center[i] < 0 ? -box.basis[i] : box.basis[i];
    if (gap_above(a, face, box.origin + face * half[i]).distance > found.distance + 1e-4f * a.geometry->inner_radius) {
      found = gap_by_supports(a, box, range, {face});
    }
  }
  return found;
}

// A triangle's edges, one in each of the first three lanes and the last again in the fourth.
struct WideEdges {
  WideVec starts, ways, outwards;

  explicit WideEdges(const Convex& triangle) {
    const Mat3& corners = triangle.basis;
    starts = combine_lanes(corners[0], corners[1], corners[2], corners[2]);
    const auto next = [](Wide v) { return shuffled<1, 2, 0, 0>(v, v); };
    ways = WideVec{next(starts.x), next(starts.y), next(starts.z)} - starts;
    outwards = cross(ways, in_every_lane(triangle.origin));
  }
  // A bit for each that `point` is outside of.
  [[nodiscard]] unsigned beyond(Vec3 point) const {
    return lane_bits(dot(in_every_lane(point) - starts, outwards) > 0) & 7U;
  }
};

// A sphere or a capsule whose core is above the triangle's plane: the closest points of that core and each edge.
Gap gap_to_edges(const Convex& a, const WideEdges& edges, Vec3 up) {
  const Wide half = all(a.geometry->half_height);
  const WideVec axis = in_every_lane(a.basis[1]), between = in_every_lane(a.origin) - edges.starts;
  const Wide span = dot(edges.ways, edges.ways), cosine = dot(axis, edges.ways);
  const Wide along_a = dot(between, axis), along_edge = dot(between, edges.ways);
  const Wide skew = larger(span - cosine * cosine, span * 1e-6f);
  const auto on_core = [&](Wide s) { return smaller(larger(s, -half), half); };
  const Wide first = on_core((cosine * along_edge - along_a * span) / skew);
  const Wide t = smaller(larger((along_edge + first * cosine) / span, Wide{}), all(1));
  const WideVec lines = between + axis * on_core(t * cosine - along_a) - edges.ways * t;
  const Wide squares = dot(lines, lines);
  const std::uint32_t lane = std::countr_zero(lane_bits(squares == least_lane(squares))) % 4;
  const float length = std::sqrt(squares[lane]);
  return {length > 1e-5f * a.skin() ? lines.lane(lane) / length : up, length - a.skin(),
          edges.starts.lane(lane) + edges.ways.lane(lane) * t[lane]};
}

Gap gap_to_triangle(const Convex& a, const Convex& triangle, float range) {
  const Vec3 center = a.center();
  const float height = glm::dot(center - triangle.basis[0], triangle.origin);
  const Vec3 up = height < 0 ? -triangle.origin : triangle.origin;
  const Gap gap = gap_above(a, up, triangle.basis[0]);
  if (gap.distance > range) return gap;

  const WideEdges edges(triangle);
  const float sunk = -gap.distance - a.skin();  // Its core, below the plane.
  unsigned beyond = edges.beyond(gap.point);
  if (beyond == 0) {
    // A long thing may pass beside the triangle and end under it.
    if (sunk <= 0 || edges.beyond(gap.point + (center - gap.point) * (sunk / (sunk + std::abs(height)))) == 0)
      return gap;
  }
  if (a.skin() > 0 && sunk <= 0) return gap_to_edges(a, edges, up);
  while (beyond != 0) {
    const std::uint32_t lane = take_lane(beyond);
    const Gap beside = gap_above(a, glm::normalize(edges.outwards.lane(lane)), edges.starts.lane(lane));
    if (beside.distance > range) return beside;
  }
  return gap_by_supports(a, triangle, range, {up});
}

// The test leaves out the axes of edges that are nearly parallel, which may be all that parts two long, thin boxes.
Gap checked_gap_of_boxes(const Convex& a, const Convex& b, float range) {
  const Gap gap = gap_of_boxes(a, b, range);
  if (gap.distance > -glm::min(a.geometry->inner_radius, b.geometry->inner_radius)) return gap;
  const Gap searched = gap_by_supports(a, b, range);
  return searched.distance > 0 ? searched : gap;
}

}  // namespace

Vec3 Convex::core_support(Vec3 direction) const {
  switch (kind()) {
    case ShapeKind::sphere: return origin;
    case ShapeKind::capsule:
      return origin + basis[1] * (glm::dot(direction, basis[1]) < 0 ? -geometry->half_height : geometry->half_height);
    case ShapeKind::box: {
      const Vec3 local = into(basis, direction);
      const Vec3 half = geometry->half_extents;
      return origin + basis * Vec3(std::copysign(half.x, local.x), std::copysign(half.y, local.y),
                                   std::copysign(half.z, local.z));
    }
    case ShapeKind::mesh: {
      const Vec3 along = into(basis, direction);
      return basis[along.x >= along.y && along.x >= along.z ? 0 : (along.y >= along.z ? 1 : 2)];
    }
    default: return origin + basis * geometry->support(into(basis, direction));
  }
}

Gap gap_between(const Convex& a, const Convex& b, float range, const Hint& hint) {
  switch (b.kind()) {
    case ShapeKind::plane: return gap_above(a, b.basis[1], b.origin);
    case ShapeKind::mesh: return gap_to_triangle(a, b, range);
    case ShapeKind::box:
      return a.kind() == ShapeKind::box ? checked_gap_of_boxes(a, b, range) : gap_to_box(a, b, range, hint);
    default: break;
  }
  if (a.kind() == ShapeKind::box) return flipped(gap_to_box(b, a, range, {-hint.normal, flipped(hint.features)}));
  if (a.skin() > 0 && b.skin() > 0) return gap_of_segments(a, b);
  return gap_by_supports(a, b, range, hint);
}

float first_touch(Convex a, const Convex& b, Vec3 travel) {
  const Vec3 start = a.origin;
  const float length = glm::length(travel);
  const float near_enough = 0.02f * a.geometry->inner_radius;
  float time = 0;
  Hint hint;
  for (int i = 0; i < 16; ++i) {
    const Gap gap = gap_between(a, b, length, hint);
    const float closing = -glm::dot(gap.normal, travel);
    if (gap.distance <= 0) break;
    if (closing * (1 - time) < gap.distance) return 2;
    if (gap.distance < near_enough) break;
    time += gap.distance / closing;
    a.origin = start + travel * time;
    hint = {gap.normal, gap.features};
  }
  return time;
}

}  // namespace tactus::sim
