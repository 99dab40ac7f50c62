#include "physics/src/solver/joint_rows.h"

#include <cmath>

#include "core/internal/exact_math.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

// The share of an error that one step takes back, and the most speed that it may use to.
constexpr float lock_correction = 0.5f;
constexpr float stop_correction = 0.2f;
constexpr float max_correction_speed = 8;

class RowBuilder {
 public:
  RowBuilder(World& world, const SolverBodies& bodies, float dt, JointRows& joint, std::span<Row> rows)
      : def_(world.joints[joint.joint].def),
        load_(world.loads[joint.joint]),
        geometry_(world, joint.joint),
        mobility_a_(bodies.mobilities[joint.a]),
        mobility_b_(bodies.mobilities[joint.b]),
        inverse_mass_(mobility_a_.inverse_mass + mobility_b_.inverse_mass),
        dt_(dt),
        joint_(joint),
        rows_(rows),
        arms_(glm::length(geometry_.arm_a()) + glm::length(geometry_.arm_b())) {}

  void build() {
    joint_.arm_a = geometry_.arm_a();
    joint_.arm_b = geometry_.arm_b();
    joint_.end = joint_.locks_end = joint_.first;
    const auto closed = [&](int axis) { return is_locked(def_.limits[axis]) && def_.limits[axis].min == 0; };
    joint_.pinned = closed(0) && closed(1) && closed(2);
    for (int axis = 0; axis < axis_count; ++axis) {
      if (!is_locked(def_.limits[axis])) continue;
      add_lock(axis, joint_.pinned && axis < first_angular_axis ? geometry_.point_line(axis) : line(axis));
      joint_.locks_end = joint_.end;
    }
    for (int axis = 0; axis < axis_count; ++axis) {
      if (def_.motors[axis].max_force > 0) add_motor(axis);
      if (!is_free(def_.limits[axis]) && !is_hard(def_.limits[axis])) add_soft_limit(axis);
    }
    joint_.stops_first = joint_.end;
    for (int axis = 0; axis < axis_count; ++axis) {
      const Limit& limit = def_.limits[axis];
      if (!is_free(limit) && is_hard(limit) && !is_locked(limit)) add_stop(axis);
    }
    // Keeps count of the turns even if no row looks at them.
    if (def_.kind == JointKind::six_axis || def_.kind == JointKind::hinge)
      line(first_angular_axis + geometry_.twist_axis());
  }

 private:
  AxisLine line(int axis) {
    const AxisLine found = geometry_.line(axis);
    if (axis == first_angular_axis + geometry_.twist_axis()) load_.twist = found.position;
    return found;
  }

  [[nodiscard]] float product(const Row& p, const Row& q) const {
    return sum_of_three(p.linear * q.linear * inverse_mass_ + p.angular_a * q.angular_a + p.angular_b * q.angular_b);
  }

  // Adds a hard row whose `low` and `high` both mean standing still.
  Row& add(const AxisLine& line, float& force) {
    Row& row = rows_[joint_.end++] = {.linear = packed(line.linear),
                                      .angular_a = packed(into(mobility_a_.root, line.angular_a)),
                                      .angular_b = packed(into(mobility_b_.root, line.angular_b)),
                                      .moment = line.moment,
                                      .a = joint_.a,
                                      .b = joint_.b,
                                      .low = -geometry_.speed(line),
                                      .force = &force};
    const float whole = product(row, row);
    for (const Row& lock : rows_.subspan(joint_.first, joint_.locks_end - joint_.first)) {
      const float share = product(row, lock) * lock.mass;
      row.linear -= lock.linear * share;
      row.angular_a -= lock.angular_a * share;
      row.angular_b -= lock.angular_b * share;
      row.moment -= lock.moment * share;
      row.low -= lock.low * share;
    }
    row.high = row.low;
    row.response = product(row, row);
    if (row.response > 1e-9f * whole && row.response > 1e-20f) {
      row.mass = 1 / row.response;
      row.impulse = force * dt_;
    }
    return row;
  }

  [[nodiscard]] float correction(float error, float share) const {
    return glm::clamp(error * share / dt_, -max_correction_speed, max_correction_speed);
  }

  // A step moves along the tangent, so a row aims inside the curve by what that would add, which keeps the energy of
  // a swing. That trusts the present spin to last, which it does not once the turn in a step is large, nor in the
  // whipping links of a chain. There the lead fades, and the next steps close the gap.
  [[nodiscard]] float lead(const AxisLine& line) const {
    if (line.curving == 0) return 0;
    const float squared_turn =
        glm::max(geometry_.curving(), std::abs(line.curving)) * dt_ * dt_ / (arms_ + std::abs(line.position) + 1e-6f);
    const float excess = squared_turn / (joint_.chained ? 0.1f : 1);
    return -line.curving * dt_ / 2 / (1 + excess * excess);
  }

  void add_lock(int axis, const AxisLine& line) {
    Row& row = add(line, load_.limit_forces[axis]);
    const float speed = correction(def_.limits[axis].min - line.position, lock_correction);
    const bool projected = joint_.projected && joint_.pinned && axis < first_angular_axis;
    if (projected) joint_.closing[axis] = speed * dt_;
    row.high = row.low += projected ? 0 : speed + lead(line);
  }

  void add_stop(int axis) {
    const Limit& limit = def_.limits[axis];
    const AxisLine along = line(axis);
    const auto allowed = [&](float room) { return room >= 0 ? room / dt_ : correction(room, stop_correction); };
    // A distance or a cone has no lower end at zero: it passes through.
    const bool open_below = axis >= distance_axis && limit.min <= 0;
    Row& row = add(along, load_.limit_forces[axis]);
    row.low += open_below ? -unlimited : lead(along) - allowed(along.position - limit.min);
    row.high += lead(along) + allowed(limit.max - along.position);
  }

  // Makes `row` a spring and damper, and returns the speeds at which it pushes with nothing, per metre of stretch and
  // per m/s of target speed. A spring that is slow for the step is taken where the step starts, which keeps its
  // energy; a stiffer one is taken nearer to where it ends, which keeps it stable.
  Vec2 soften(Row& row, float stiffness, float damping) const {
    const float ahead = glm::min(4 * stiffness * row.response * dt_ * dt_, 1.0f);
    const float resistance = damping + ahead * dt_ * stiffness;
    if (row.mass == 0 || resistance < 1e-25f) {
      row.mass = row.impulse = 0;
      return Vec2(0);
    }
    row.mass = 1 / (row.response + 1 / (dt_ * resistance));
    return Vec2(stiffness, damping) / resistance;
  }

  void add_soft_limit(int axis) {
    const Limit& limit = def_.limits[axis];
    const AxisLine along = line(axis);
    Row& row = add(along, load_.limit_forces[axis]);
    const float rate = soften(row, limit.stiffness, limit.damping).x;
    const bool spring = limit.min == limit.max;
    row.low += spring || along.position < limit.min ? (limit.min - along.position) * rate : -unlimited;
    row.high += spring || along.position > limit.max ? (limit.max - along.position) * rate : unlimited;
  }

  void add_motor(int axis) {
    const Motor& motor = def_.motors[axis];
    const int about = axis - first_angular_axis;
    const bool swings = about >= 0 && about < 3 && about != geometry_.twist_axis();
    const AxisLine along = swings && !motor.position ? geometry_.spin_line(about) : line(axis);
    Row& row = add(along, load_.motor_forces[axis]);
    row.max_impulse = motor.max_force * dt_;
    row.impulse = glm::clamp(row.impulse, -row.max_impulse, row.max_impulse);
    const float error = motor.position ? *motor.position - along.position : 0;

    float speed = motor.speed;
    if (motor.stiffness > 0 || motor.damping > 0) {
      const float scale = motor.mode == MotorMode::acceleration ? row.mass : 1;
      const Vec2 rates = soften(row, motor.position ? motor.stiffness * scale : 0, motor.damping * scale);
      speed = rates.x * error + rates.y * motor.speed;
    } else if (motor.position) {
      // No faster than it could stop from with half its force.
      speed = lock_correction * std::abs(error) / dt_;
      if (motor.max_force < unlimited)
        speed = glm::min(speed, std::sqrt(motor.max_force * row.response * std::abs(error)));
      if (motor.speed != 0) speed = glm::min(speed, std::abs(motor.speed));
      speed = std::copysign(speed, error);
    }
    row.high = row.low += speed;
  }

  const JointDef& def_;
  JointLoad& load_;
  JointGeometry geometry_;
  const Mobility& mobility_a_;
  const Mobility& mobility_b_;
  Wide inverse_mass_;
  float dt_;
  JointRows& joint_;
  std::span<Row> rows_;
  float arms_;
};

}  // namespace

std::uint32_t count_rows(const JointDef& def) {
  std::uint32_t count = 0;
  for (int axis = 0; axis < axis_count; ++axis) {
    count += (is_free(def.limits[axis]) ? 0 : 1) + (def.motors[axis].max_force > 0 ? 1 : 0);
  }
  return count;
}

void build_rows(World& world, const SolverBodies& bodies, float dt, JointRows& joint, std::span<Row> rows) {
  RowBuilder(world, bodies, dt, joint, rows).build();
}

}  // namespace tactus::sim
