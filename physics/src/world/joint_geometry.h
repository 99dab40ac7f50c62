#pragma once

#include "physics/src/world/world.h"

namespace tactus::sim {

inline int count_chosen(Axes axes) { return (axes.x ? 1 : 0) + (axes.y ? 1 : 0) + (axes.z ? 1 : 0); }
inline bool is_free(const Limit& limit) { return limit.min == -unlimited && limit.max == unlimited; }
inline bool is_hard(const Limit& limit) { return limit.stiffness == 0; }
inline bool is_locked(const Limit& limit) { return limit.min == limit.max && is_hard(limit); }

/// The body of a joint's end, or one at the origin for the fixed world.
const BodyData& end_body(const World& world, BodyId id);

/// Where a joint is along one axis, and how its bodies' velocities change that.
struct AxisLine {
  float position = 0;
  Vec3 linear{0};  ///< Of A; B's is the opposite.
  Vec3 angular_a{0};
  Vec3 angular_b{0};  ///< Counts against it.
  Vec3 moment{0};     ///< The torque about the anchor that a unit of force along the axis is.
  float curving = 0;  ///< The acceleration along it that the present velocities cause by themselves.
};

/// Measures a joint as its bodies now stand.
///
/// Rotation is split into a twist about one axis, which may be any number of turns, and a swing of that axis. The
/// twist is about whichever axis the joint leaves the most room to turn about.
class JointGeometry {
 public:
  JointGeometry(const World& world, std::uint32_t joint);

  [[nodiscard]] AxisLine line(int axis) const;
  /// For a joint that locks all three linear axes: one along a world axis, which stays put while the bodies spin.
  [[nodiscard]] AxisLine point_line(int axis) const;
  /// Turning about one axis of B's frame, with no position.
  [[nodiscard]] AxisLine spin_line(int axis) const { return turning(0, axes_[axis]); }
  [[nodiscard]] float speed(const AxisLine& line) const;

  [[nodiscard]] int twist_axis() const { return twist_axis_; }
  [[nodiscard]] float curving() const { return glm::length(curving_); }
  [[nodiscard]] Vec3 arm_a() const { return arm_a_; }
  [[nodiscard]] Vec3 arm_b() const { return arm_b_; }

 private:
  static AxisLine turning(float angle, Vec3 axis) { return {angle, Vec3(0), axis, axis, axis}; }
  [[nodiscard]] AxisLine sliding(float position, Vec3 direction, Vec3 arm_b) const;
  [[nodiscard]] AxisLine distance_line() const;
  [[nodiscard]] AxisLine twist_line() const;
  void find_swing() const;

  const JointDef& def_;
  const BodyData& a_;
  const BodyData& b_;
  float last_twist_;
  int twist_axis_;
  Vec3 arm_a_, arm_b_;  // From each centre of mass to its anchor.
  Vec3 gap_;            // From B's anchor to A's.
  Vec3 curving_;        // Of the gap.
  Mat3 axes_;           // Of B's frame.
  Quat turn_;           // A's frame in B's.
  Vec3 swung_;          // A's twist axis.

  // Ball joints never ask for these.
  mutable bool knows_swing_ = false;
  mutable float swing_ = 0;
  mutable Vec3 swing_axis_{0};
};

}  // namespace tactus::sim
