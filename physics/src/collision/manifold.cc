#include "physics/src/collision/manifold.h"

#include <bit>
#include <cmath>

#include "core/internal/compiler/hints.h"
#include "core/internal/exact_math.h"
#include "physics/src/shapes/lanes.h"

namespace tactus::sim {
namespace {

using PackedPoints = std::array<Wide, 3>;

WideVec into_lanes(const std::array<Vec3, 4>& points) {
  const auto [a, b, c] = std::bit_cast<PackedPoints>(points);
  const Wide late = shuffled<2, 3, 5, 6>(b, c), early = shuffled<1, 2, 4, 5>(a, b);
  return {shuffled<0, 3, 4, 6>(a, late), shuffled<0, 2, 5, 7>(early, late), shuffled<1, 3, 4, 7>(early, c)};
}

std::array<Vec3, 4> out_of_lanes(const WideVec& v) {
  const Wide xy = shuffled<0, 2, 4, 6>(v.x, v.y), yz = shuffled<1, 3, 5, 7>(v.y, v.z);
  const Wide zx = shuffled<0, 2, 5, 7>(v.z, v.x);
  return std::bit_cast<std::array<Vec3, 4>>(
      PackedPoints{shuffled<0, 2, 4, 6>(xy, zx), shuffled<0, 2, 5, 7>(yz, xy), shuffled<1, 3, 5, 7>(zx, yz)});
}

}  // namespace

// The normal stays fixed in one body and the points in the other, so that the gap of a corner, a ball or a capsule's
// end over a face is exact however they move.
TACTUS_FLATTEN float follow(Manifold& manifold, const RelativePose& now, const FollowedShapes& shapes) {
  const Quat change = now.turn * glm::conjugate(manifold.turn);
  const Vec3 axis(change.x, change.y, change.z);
  const Vec3 slide = (now.offset - manifold.offset) + (now.remainder - manifold.remainder);
  const auto turned_by = [&](const auto& half_turn, const auto& cosine, const auto& v) {
    const auto side = cross(half_turn, v + v);
    return side * cosine + cross(half_turn, side);
  };

  const LaneFlags used = LaneFlags{0, 1, 2, 3} < static_cast<int>(manifold.count);
  const bool on_a = manifold.normal_on_a != 0;
  const Wide side = all(on_a ? -0.5f : 0.5f), skin = all(on_a ? -shapes.skin_b : shapes.skin_a);
  Wide gaps = std::bit_cast<Wide>(manifold.gaps);
  WideVec normal = in_every_lane(manifold.normal);
  WideVec anchors = into_lanes(manifold.points) + normal * (skin + side * gaps);
  const WideVec turn = turned_by(in_every_lane(axis), all(change.w), anchors);
  const WideVec motion = turn + in_every_lane(slide);
  if (on_a) {
    const Vec3 tilt = turned_by(axis, change.w, manifold.normal);
    manifold.normal += tilt;
    normal = in_every_lane(manifold.normal);
    gaps += glm::dot(manifold.normal, slide) - dot(in_every_lane(tilt), anchors);
    anchors = anchors - in_every_lane(slide);
  } else {
    gaps += dot(normal, motion);
    anchors = anchors + turn;
  }
  const WideVec points = anchors - normal * (skin + side * gaps);
  manifold.points = out_of_lanes({used ? points.x : Wide{}, used ? points.y : Wide{}, used ? points.z : Wide{}});
  manifold.gaps = std::bit_cast<std::array<float, 4>>(used ? gaps : Wide{});
  manifold.offset = now.offset;
  manifold.remainder = now.remainder;
  manifold.turn = now.turn;
  return std::sqrt(dot(motion, motion)[0]) + 2 * glm::length(axis) * shapes.size;
}

void inherit_forces(const Manifold& old, std::span<Manifold> fresh, bool a_is_smaller) {
  Manifold* heir = nullptr;
  float most = 0.9f;
  for (Manifold& manifold : fresh) {
    if (const float alike = glm::dot(manifold.normal, old.normal); alike > most) {
      most = alike;
      heir = &manifold;
    }
  }
  if (heir == nullptr) return;
  heir->friction_force += old.friction_force;
  heir->friction_torque += old.friction_torque;
  // Points go along with the smaller of the two.
  const Vec3 carried = a_is_smaller ? Vec3(0) : old.offset - heir->offset;
  const WideVec points = into_lanes(heir->points) - in_every_lane(carried);
  const LaneFlags used = LaneFlags{0, 1, 2, 3} < static_cast<int>(heir->count);
  for (std::uint32_t i = 0; i < old.count; ++i) {
    const WideVec way = points - in_every_lane(old.points[i]);
    const Wide distances = used ? dot(way, way) : all(HUGE_VALF);
    heir->forces[std::countr_zero(lane_bits(distances == least_lane(distances))) % 4] += old.forces[i];
  }
}

}  // namespace tactus::sim
