#pragma once

#include "physics/src/lanes/joint_axes.h"
#include "physics/src/solver/lanes/body_blocks.h"

namespace tactus::sim::TACTUS_LANES {

/// One scalar constraint in each lane: it keeps the change of a speed between `low` and `high`.
struct alignas(32) JointRow {
  Vecs linear;  ///< The impulse's direction on A; B gets the opposite.
  Vecs angular_a, angular_b;
  Floats mass{};  ///< The inverse of `response` with the row's softness; zero turns the row off.
  Floats low{};
  Floats impulse{};
  Floats correction{};  ///< How much further than its speed the position should move in this substep.
  Floats response{};    ///< Speed per unit of impulse.
  Vecs moment;          ///< The torque about the anchor that goes with it.
  // Not for locks.
  Floats high{}, max_impulse{};
};

/// A row's Limit or Motor.
struct alignas(32) RowSetting {
  Floats min{}, max{};  ///< For a motor, its target position and speed.
  Floats stiffness{}, damping{};
  Floats max_force{};
  Mask by_mass{};  ///< MotorMode::acceleration.
  Floats total{};  ///< The row's impulse in this step so far.
};

/// A joint of one form in each lane.
struct alignas(32) JointBatch {
  BatchSlots slots;
  const JointForm* form = nullptr;
  std::uint32_t first_row = 0;
  Vecs inverse_mass_a, inverse_mass_b;
  Vecs local_arm_a, local_arm_b;
  Floats reach_a{}, reach_b{};    ///< Their lengths.
  Vecs offset;                    ///< From B's centre of mass to A's when the step began.
  Floats carried{};               ///< The size of the impulses that this substep started with.
  Vecs impulse, angular_impulse;  ///< On A, in this step so far.
  Floats twist{}, tension{};      ///< As in JointLoad.
  Floats calming_tension{};       ///< What gives a link half of its calming inertia.
  Floats projected{};             ///< One, or zero where its errors are not.
  Quats local_frame_a, local_frame_b;
};

/// Linearises a batch of joints where their bodies now stand. Each row is made orthogonal to the joint's locks (Gram-
/// Schmidt in the metric of the masses), so that one pass solves a lone joint exactly, however long its levers.
class JointRowBuilder {
 public:
  JointRowBuilder(const SolverBodies& bodies, JointBatch& batch, JointRow* rows, const RowSetting* settings, float h,
                  float dt)
      : batch_(batch),
        form_(*batch.form),
        rows_(rows),
        settings_(settings),
        h_(h),
        dt_(dt),
        a_(bodies, batch.slots.a, batch.local_arm_a, batch.local_frame_a, form_.turns()),
        b_(bodies, batch.slots.b, batch.local_arm_b, batch.local_frame_b, form_.turns()),
        inverse_mass_(a_.mobility.inverse_mass + b_.mobility.inverse_mass),
        axes_(form_, a_.end, b_.end, batch.offset + (a_.shift - b_.shift), batch.twist) {}

  void build() {
    batch_.inverse_mass_a = a_.mobility.inverse_mass;
    batch_.inverse_mass_b = b_.mobility.inverse_mass;
    // No correction may turn either body by more than about this; radians.
    constexpr float most_turn = 0.2f;
    most_shift_ = most_turn * min(max(batch_.reach_a, a_.mobility.gyration_radius),
                                  max(batch_.reach_b, b_.mobility.gyration_radius));
    swerve_ = length(axes_.curving());
    for (std::uint32_t i = 0; i < form_.row_count; ++i) {
      const auto [kind, axis] = form_.rows[i];
      const bool angular = axis >= first_angular_axis && axis != distance_axis;
      const AxisLine line = line_of(kind, axis, i);
      JointRow& row = rows_[i];
      place(row, line, angular, std::min<std::uint32_t>(i, form_.lock_count));
      const Floats most = angular ? every(most_turn) : most_shift_;
      if (is_lock(kind)) {
        row.low += lead(line, angular);
        row.correction += clamp((settings_[i].min - line.position) * correction_share, -most, most);
      } else if (kind == RowKind::stop) {
        aim_stop(row, settings_[i], line, angular, axis >= distance_axis, most);
      } else if (kind == RowKind::soft_limit) {
        aim_soft_limit(row, settings_[i], line.position);
      } else {
        aim_motor(row, settings_[i], kind == RowKind::position_motor, line.position, stop_of(kind, axis));
      }
      row.impulse = row.mass > 0 ? row.impulse : Floats{};
    }
    if (form_.counts_turns && !knows_twist_) batch_.twist = axes_.line(first_angular_axis + form_.twist_axis).position;
  }

 private:
  static constexpr float correction_share = 0.5f;

  struct End {
    Mobilities mobility;
    Vecs shift, precession;
    JointEnd end;

    End(const SolverBodies& bodies, const Slots& slot, const Vecs& local_arm, const Quats& local_frame, bool turns)
        : mobility(Mobilities::at(bodies.states.data(), slot)),
          shift(gather_vec([&](auto i) { return &bodies.states[slot[i]].shift; })),
          precession(gather_vec([&](auto i) { return &bodies.states[slot[i]].precession; })) {
      const Quats rotation = gather([&](auto i) { return &bodies.states[slot[i]].rotation; });
      end = {rotation * local_arm, turns ? rotation * local_frame : rotation, mobility.linear, mobility.angular};
    }
  };

  // The hard limit that a motor may run into, or null.
  [[nodiscard]] const RowSetting* stop_of(RowKind motor, std::uint8_t axis) const {
    const auto rows = form_.used_rows();
    const auto found = std::find(rows.begin(), rows.end(), JointForm::Row{RowKind::stop, axis});
    return found != rows.end() && !form_.only_spins(motor, axis) ? &settings_[found - rows.begin()] : nullptr;
  }

  AxisLine line_of(RowKind kind, int axis, std::uint32_t index) {
    if (form_.pinned && index < 3) return axes_.point_line(axis);
    const int about = axis - first_angular_axis;
    if (form_.only_spins(kind, axis)) return axes_.spin_line(about);
    const AxisLine line = axes_.line(axis);
    if (about == form_.twist_axis) {
      batch_.twist = line.position;
      knows_twist_ = true;
    }
    return line;
  }

  [[nodiscard]] Floats product(const JointRow& p, const JointRow& q) const {
    return dot(p.linear * inverse_mass_, q.linear) + dot(p.angular_a, q.angular_a) + dot(p.angular_b, q.angular_b);
  }

  // Makes a hard row whose `low` means standing still.
  void place(JointRow& row, const AxisLine& line, bool angular, std::uint32_t locks) const {
    row.linear = line.linear;
    row.angular_a = into(a_.mobility.root, line.angular_a);
    row.angular_b = into(b_.mobility.root, line.angular_b);
    row.moment = angular ? line.angular_a : Vecs{};
    row.low = -axes_.speed(line);
    row.correction = Floats{};
    const Floats whole = product(row, row);
    for (const JointRow& lock : std::span(rows_, locks)) {
      const Floats share = product(row, lock) * lock.mass;
      row.linear -= lock.linear * share;
      row.angular_a -= lock.angular_a * share;
      row.angular_b -= lock.angular_b * share;
      row.moment -= lock.moment * share;
      row.low -= lock.low * share;
      row.correction -= lock.correction * share;
    }
    row.response = locks > 0 ? product(row, row) : whole;
    row.mass = row.response > 1e-9f * whole ? inverse(row.response) : Floats{};
  }

  // A substep moves along the tangent, so a row aims inside the curve by what that would add, as SHAKE does, which
  // keeps the energy of a swing. That trusts the present spin to last, which it does not once the turn in a substep is
  // large. There the lead fades, the swing loses energy, and the correction closes the gap.
  [[nodiscard]] Floats lead(const AxisLine& line, bool angular) const {
    constexpr float trusted_squared_turn = 0.1f;
    const Floats curving = line.curving + (dot(line.angular_a, a_.precession) - dot(line.angular_b, b_.precession));
    const Floats reach = batch_.reach_a + batch_.reach_b + abs(line.position) + 1e-9f;
    const Floats excess =
        (angular ? abs(curving) : max(swerve_, abs(curving)) / reach) * (h_ * h_ / trusted_squared_turn);
    return curving * (-h_ / 2) / (1 + excess * excess);
  }

  // A distance or a cone has no lower end at zero: it passes through.
  void aim_stop(JointRow& row, const RowSetting& limit, const AxisLine& line, bool angular, bool radial,
                Floats most) const {
    const Floats least = radial ? (limit.min > 0 ? limit.min : every(-unlimited)) : limit.min;
    const Floats still = row.low + lead(line, angular);
    row.low = still - positive(line.position - least) * (1 / h_);
    row.high = still + positive(limit.max - line.position) * (1 / h_);
    row.correction += clamp((clamp(line.position, least, limit.max) - line.position) * correction_share, -most, most);
    row.max_impulse = every(unlimited);
  }

  // Makes `row` a spring and damper, and returns the inverse of their resistance. A spring that is slow for the
  // substep is taken where that starts, which keeps its energy; a stiffer one is taken nearer to where it ends
  // (implicit Euler), which keeps it stable.
  [[nodiscard]] Floats soften(JointRow& row, Floats stiffness, Floats damping) const {
    const Floats ahead = min(4 * stiffness * row.response * (h_ * h_), every(1));
    const Floats give = inverse(damping + ahead * h_ * stiffness);
    row.mass = ((row.mass > 0) & (give > 0)) ? inverse(row.response + give * (1 / h_)) : Floats{};
    return give;
  }

  void aim_soft_limit(JointRow& row, const RowSetting& limit, Floats position) const {
    const Floats rate = limit.stiffness * soften(row, limit.stiffness, limit.damping);
    const Mask spring = limit.min == limit.max;
    row.high = (spring | (position > limit.max)) ? row.low + (limit.max - position) * rate : every(unlimited);
    row.low = (spring | (position < limit.min)) ? row.low + (limit.min - position) * rate : every(-unlimited);
    row.max_impulse = every(unlimited);
  }

  void aim_motor(JointRow& row, const RowSetting& motor, bool to_position, Floats position,
                 const RowSetting* stop) const {
    row.max_impulse = motor.max_force * h_;
    row.impulse = clamp(row.impulse, -row.max_impulse, row.max_impulse);
    const Floats error = to_position ? motor.min - position : Floats{};
    Floats speed = motor.max;
    if (to_position) {
      // It halves the way left in each step, and goes no faster than it could stop from with half its force.
      speed = min(abs(error) * (0.7f / dt_), sqrt(min(motor.max_force, every(1e30f)) * row.response * abs(error)));
      speed = motor.max != 0 ? min(speed, abs(motor.max)) : speed;
      speed = error < 0 ? -speed : speed;
    }
    if (stop != nullptr) {
      // One with no force limit to speak of would fight its stop until their impulses drowned every other.
      constexpr float boundless = 1e4f;  // The speed that it could give in one substep.
      const Floats within =
          clamp(speed, -positive(position - stop->min) * (1 / h_), positive(stop->max - position) * (1 / h_));
      speed = row.max_impulse * row.response > boundless ? within : speed;
    }
    const Mask soft = (motor.stiffness > 0) | (motor.damping > 0);
    const Floats rigid_mass = row.mass;
    const Floats scale = motor.by_mass ? rigid_mass : every(1);
    const Floats stiffness = to_position ? motor.stiffness * scale : Floats{}, damping = motor.damping * scale;
    const Floats give = soften(row, stiffness, damping);
    row.mass = soft ? row.mass : rigid_mass;
    row.high = row.low += soft ? (stiffness * error + damping * motor.max) * give : speed;
  }

  JointBatch& batch_;
  const JointForm& form_;
  JointRow* rows_;
  const RowSetting* settings_;
  float h_, dt_;
  End a_, b_;
  Vecs inverse_mass_;
  JointAxes axes_;
  Floats most_shift_{}, swerve_{};
  bool knows_twist_ = false;
};

}  // namespace tactus::sim::TACTUS_LANES
