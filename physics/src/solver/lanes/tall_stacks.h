#pragma once

#include "physics/src/solver/lanes/contact_batch.h"

// What keeps a stack up that is too tall for its substeps to hold: see Effort::towering_lean.
namespace tactus::sim::TACTUS_LANES {

struct Plumb {
  Vec3 up;
  float slight_lean;  ///< Radians. The turn has faded out at twice this.
};

/// Turns a manifold's `basis` so that its `normal`, which is in those axes, is vertical, if it nearly is.
///
/// A stack buckles because the give of its contacts lets it lean, and its weight then leans it further (the P-delta
/// effect). Rigid blocks have no such give. So a slight lean is left out of the rows, as in first-order statics.
inline Mats plumbed(const Mats& basis, const Vecs& normal, const Plumb& plumb) {
  const Vecs vertical{every(plumb.up.x), every(plumb.up.y), every(plumb.up.z)}, n = basis * normal;
  const Vecs lean = cross(n, vertical);
  const Floats share = clamp(2 - length(lean) * (1 / plumb.slight_lean), Floats{}, every(1));
  const Vecs turn = lean * (dot(n, vertical) < 0 ? -share : share);
  return {basis.x + cross(turn, basis.x), basis.y + cross(turn, basis.y), basis.z + cross(turn, basis.z)};
}

/// The overlap that goes with a point's load. Substeps of length `h` give 1.5 of the 2.6 by themselves. A spring
/// that relaxes to something softer damps a sway (a standard linear solid), and one that stiffens would feed it.
inline Floats sag_of(const ContactPoint& point, float h) { return point.impulse * inverse(point.mass) * (2.6f * h); }

/// The speed at which a loaded point creeps to its sag. That ties its force to its gap. Otherwise the two part a little
/// whenever points or their order change, and the stack's lean wanders until it falls.
inline Floats settling_speed(const ContactPoint& point, Floats gap, Floats size, float h) {
  constexpr float rate = 2;  // A second.
  const Floats most = 0.02f * size;
  return point.impulse > 0 ? clamp(gap + sag_of(point, h), -most, most) * -rate : Floats{};
}

}  // namespace tactus::sim::TACTUS_LANES
