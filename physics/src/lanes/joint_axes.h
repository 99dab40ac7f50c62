#pragma once

#include <utility>

#include "physics/src/lanes/joint_form.h"
#include "physics/src/lanes/vectors.h"

namespace tactus::sim::TACTUS_LANES {

/// One end of a joint as it now stands, in world axes.
struct JointEnd {
  Vecs arm;  ///< From the centre of mass to the anchor.
  Quats frame;
  Vecs linear, angular;  ///< The body's velocity.
};

/// Where a joint is along one axis, and the Jacobian of that.
struct AxisLine {
  Floats position{};
  Vecs linear{};  ///< Of A; B's is the opposite.
  Vecs angular_a{};
  Vecs angular_b{};  ///< Counts against it.
  Floats curving{};  ///< The acceleration along it that the present velocities cause by themselves.
};

/// Measures joints of one form, with the swing-twist decomposition of their rotation.
class JointAxes {
 public:
  /// `offset` is from B's centre of mass to A's. `last_twist` tells how many whole turns there have been.
  JointAxes(const JointForm& form, const JointEnd& a, const JointEnd& b, const Vecs& offset, Floats last_twist)
      : form_(form),
        a_(a),
        b_(b),
        last_twist_(last_twist),
        gap_(offset + (a.arm - b.arm)),
        curving_(cross(a.angular, cross(a.angular, a.arm)) - cross(b.angular, cross(b.angular, b.arm))) {}

  [[nodiscard]] AxisLine line(int axis) {
    find_axes();
    if (axis < first_angular_axis) return along(axes_[axis]);
    if (axis == distance_axis) return distance_line();
    if (axis == first_angular_axis + form_.twist_axis) return twist_line();
    if (axis == cone_axis && form_.whole_cone) {
      const Floats sine = length(xyz(turn_));
      return turning(2 * angle_of(sine, turn_.w), select(sine > 1e-6f, axes_ * xyz(turn_) * inverse(sine), axes_.x));
    }
    find_swing();
    return axis == cone_axis ? turning(swing_, swing_axis_) : swing_line(axes_[axis - first_angular_axis]);
  }

  /// For a pinned joint: along a world axis, which stays put while the bodies spin.
  [[nodiscard]] AxisLine point_line(int axis) const {
    const auto arm_across = [&](const Vecs& r) {
      return axis == 0 ? Vecs{{}, r.z, -r.y} : (axis == 1 ? Vecs{-r.z, {}, r.x} : Vecs{r.y, -r.x, {}});
    };
    return {gap_[axis], every(Vec3(axis == 0, axis == 1, axis == 2)), arm_across(a_.arm), arm_across(b_.arm),
            curving_[axis]};
  }

  /// Turning about one axis of B's frame, with no position.
  [[nodiscard]] AxisLine spin_line(int axis) {
    find_axes();
    return turning(Floats{}, axes_[axis]);
  }

  [[nodiscard]] Floats speed(const AxisLine& line) const {
    return dot(line.linear, a_.linear - b_.linear) + dot(line.angular_a, a_.angular) - dot(line.angular_b, b_.angular);
  }

  /// The centripetal acceleration of A's anchor against B's.
  [[nodiscard]] const Vecs& curving() const { return curving_; }

 private:
  // Ball joints never ask for these.
  void find_axes() {
    if (std::exchange(knows_axes_, true)) return;
    axes_ = matrix_of(b_.frame);
    turn_ = conjugate(b_.frame) * a_.frame;
    turn_ = scaled(turn_, turn_.w < 0 ? every(-1) : every(1));
    swung_ = matrix_of(a_.frame)[form_.twist_axis];
    spin_cross_ = cross(a_.angular, b_.angular);
  }

  void find_swing() {
    if (std::exchange(knows_swing_, true)) return;
    const Vecs across = cross(axes_[form_.twist_axis], swung_);
    const Floats sine = length(across);
    swing_ = angle_of(sine, dot(axes_[form_.twist_axis], swung_));
    swing_axis_ = select(sine > 1e-9f, across * inverse(sine), axes_[(form_.twist_axis + 1) % 3]);
  }

  [[nodiscard]] Vecs gap_velocity() const {
    return a_.linear + cross(a_.angular, a_.arm) - (b_.linear + cross(b_.angular, b_.arm));
  }

  [[nodiscard]] AxisLine turning(Floats angle, const Vecs& axis) const {
    return {angle, {}, axis, axis, dot(axis, spin_cross_)};
  }

  // `direction` turns with B, hence the Coriolis and centrifugal terms.
  [[nodiscard]] AxisLine along(const Vecs& direction) const {
    const Vecs turning = cross(b_.angular, direction);
    return {dot(gap_, direction), direction, cross(a_.arm, direction), cross(b_.arm + gap_, direction),
            dot(curving_, direction) + 2 * dot(gap_velocity(), turning) + dot(gap_, cross(b_.angular, turning))};
  }

  [[nodiscard]] AxisLine distance_line() const {
    const Axes chosen = form_.distance_axes;
    const bool all_three = count_chosen(chosen) == 3;
    const Vecs mask = every(Vec3(chosen.x, chosen.y, chosen.z));
    const auto spanned = [&](const Vecs& v) { return all_three ? v : axes_ * (into(axes_, v) * mask); };
    const Vecs span = spanned(gap_);
    const Floats size = length(span);
    const Floats over_size = size > 1e-6f ? inverse(size) : Floats{};
    const Vecs direction = select(size > 1e-6f, span * over_size, axes_[chosen.x ? 0 : 1]);
    AxisLine line =
        all_three
            ? AxisLine{{}, direction, cross(a_.arm, direction), cross(b_.arm, direction), dot(curving_, direction)}
            : along(direction);
    const Vecs across =
        cross(all_three ? gap_velocity() : spanned(gap_velocity() - cross(b_.angular, gap_)), direction);
    line.position = size;
    line.curving += dot(across, across) * over_size;
    return line;
  }

  [[nodiscard]] AxisLine twist_line() const {
    const Floats within_turn = 2 * angle_of(xyz(turn_)[form_.twist_axis], turn_.w);
    const Floats turns = rounded((last_twist_ - within_turn) * (0.5f / pi));
    const Vecs& rest = axes_[form_.twist_axis];
    return turning(within_turn + turns * (2 * pi), (rest + swung_) * (1 / max(1 + dot(rest, swung_), every(0.05f))));
  }

  // One component of the swing as a rotation vector. It changes with the swing's size and with its heading.
  [[nodiscard]] AxisLine swing_line(const Vecs& about) const {
    const Vecs sideways = cross(axes_[form_.twist_axis], swing_axis_);
    const Floats sine = max(-dot(swung_, sideways), 0.05f * swing_);
    const Floats share = dot(swing_axis_, about);
    const Vecs axis =
        swing_axis_ * share + cross(swung_, swing_axis_) * (dot(sideways, about) * swing_ * inverse(sine));
    return turning(swing_ * share, select(swing_ < 1e-3f, about, axis));
  }

  const JointForm& form_;
  const JointEnd& a_;
  const JointEnd& b_;
  Floats last_twist_;
  Vecs gap_;  // From B's anchor to A's.
  Vecs curving_;

  bool knows_axes_ = false;
  bool knows_swing_ = false;
  Mats axes_;   // Of B's frame.
  Quats turn_;  // A's frame in B's.
  Vecs swung_;  // A's twist axis.
  Vecs spin_cross_;
  Floats swing_{};
  Vecs swing_axis_;
};

}  // namespace tactus::sim::TACTUS_LANES
