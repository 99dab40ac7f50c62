#include "physics/src/bullet/axis_rows.h"

#include <BulletDynamics/ConstraintSolver/btContactSolverInfo.h>

#include <algorithm>
#include <cmath>

#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

// The share of an error that a step undoes, as in Bullet's own constraints.
float error_share() { return btContactSolverInfo().m_erp; }

}  // namespace

void AxisRows::aim(float dt) {
  dt_ = dt;
  rows_.clear();
  const JointSetup& setup = world_.joints[joint_];
  for (const auto [kind, axis] : setup.form.used_rows()) {
    if (is_lock(kind) && held_[axis]) continue;
    const AxisReading line = line_of(kind, axis);
    const Limit& limit = kind == RowKind::closed_lock ? locked : setup.def.limits[axis];
    if (is_lock(kind)) {
      rows_.push_back({line, (limit.min - line.position) * error_share() / dt});
    } else if (kind == RowKind::stop) {
      add_stops(line, limit, axis);
    } else if (kind == RowKind::soft_limit) {
      add_soft_limit(line, limit);
    } else {
      add_motor(line, kind, axis);
    }
  }
}

AxisReading AxisRows::line_of(RowKind kind, int axis) const {
  const JointSetup& setup = world_.joints[joint_];
  if (!setup.form.only_spins(kind, axis)) return read_axis(world_, joint_, axis);
  const Mat3 axes = glm::mat3_cast(end_body(world_, setup.b).motion.pose.rotation * setup.frames.b.rotation);
  const Vec3 about = axes[axis - first_angular_axis];
  return {.angular_a = about, .angular_b = about};
}

// The speed that a unit of impulse gives. A body that turns about a pin has its lever's inertia too.
float AxisRows::response(const AxisReading& line) const {
  const JointSetup& setup = world_.joints[joint_];
  const auto of_end = [&](BodyId id, const Pose& frame, Vec3 angular) {
    const BodyData& body = end_body(world_, id);
    if (!body.dynamic()) return 0.0f;
    const float turning = glm::dot(angular, spin_from(body, angular));
    if (!setup.form.pinned || line.linear != Vec3(0)) return squared(line.linear) / body.mass.kilograms + turning;
    return turning / (1 + turning * body.mass.kilograms * squared(glm::cross(arm_of(body, frame), angular)));
  };
  return of_end(setup.a, setup.frames.a, line.angular_a) + of_end(setup.b, setup.frames.b, line.angular_b);
}

// Each lets its gap close and no more. A distance or a cone has no lower end at zero: it passes through.
void AxisRows::add_stops(const AxisReading& line, const Limit& limit, int axis) {
  const auto allowed = [&](float gap) { return gap * (gap < 0 ? error_share() : 1) / dt_; };
  if (axis >= distance_axis ? limit.min > 0 : limit.min > -unlimited) {
    rows_.push_back({.line = line, .speed = -allowed(line.position - limit.min), .least = 0});
  }
  if (limit.max < unlimited) rows_.push_back({.line = line, .speed = allowed(limit.max - line.position), .most = 0});
}

void AxisRows::add_soft_limit(const AxisReading& line, const Limit& limit) {
  const float way = std::clamp(line.position, limit.min, limit.max) - line.position;
  Row row{line};
  if (limit.min != limit.max) {
    if (way == 0) return;
    (way > 0 ? row.least : row.most) = 0;
  }
  make_spring(row, limit.stiffness, limit.damping, way, 0);
  rows_.push_back(row);
}

void AxisRows::add_motor(const AxisReading& line, RowKind kind, int axis) {
  const JointSetup& setup = world_.joints[joint_];
  const Motor& motor = setup.def.motors[axis];
  const float most = std::min(motor.max_force * dt_, SIMD_INFINITY);
  const float way = motor.position.value_or(line.position) - line.position;
  Row row{.line = line, .speed = motor.speed, .least = -most, .most = most, .motor_axis = axis};
  if (motor.stiffness > 0 || motor.damping > 0) {
    const float scale = motor.mode == MotorMode::acceleration ? 1 / response(line) : 1;
    const float stiffness = motor.position ? motor.stiffness : 0;
    if (!std::isfinite(scale) || stiffness + motor.damping == 0) return;
    make_spring(row, stiffness * scale, motor.damping * scale, way, motor.speed);
    return rows_.push_back(row);
  }
  if (motor.position) {
    // No faster than it could stop from with half its force.
    const float stoppable = std::sqrt(std::min(motor.max_force, 1e30f) * response(line) * std::abs(way));
    const float fastest = std::min(stoppable, motor.speed != 0 ? std::abs(motor.speed) : unlimited);
    row.speed = std::clamp(way * 0.7f / dt_, -fastest, fastest);
  }
  // Bullet's few iterations would leave a strong motor some way through a stop that it pushed on.
  if (const Limit& stop = setup.def.limits[axis]; is_hard(stop) && !setup.form.only_spins(kind, axis)) {
    row.speed = std::clamp(row.speed, std::min(stop.min - line.position, 0.0f) / dt_,
                           std::max(stop.max - line.position, 0.0f) / dt_);
  }
  rows_.push_back(row);
}

// A spring that is slow for the step is taken where that starts, which keeps its energy. A stiffer one is taken nearer
// to where it ends, which keeps it stable.
void AxisRows::make_spring(Row& row, float stiffness, float damping, float way, float speed) const {
  const float ahead = std::clamp(4 * stiffness * response(row.line) * dt_ * dt_, 1e-4f, 1.0f);
  const float resistance = damping + ahead * dt_ * stiffness;
  row.speed = (stiffness * way + damping * speed) / resistance;
  row.softness = 1 / (resistance * dt_);
}

void AxisRows::getInfo1(btConstraintInfo1* info) { *info = {static_cast<int>(rows_.size()), 0}; }

void AxisRows::getInfo2(btConstraintInfo2* info) {
  int at = 0;
  for (const Row& row : rows_) {
    for (int i = 0; i < 3; ++i) {
      info->m_J1linearAxis[at + i] = row.line.linear[i];
      info->m_J2linearAxis[at + i] = -row.line.linear[i];
      info->m_J1angularAxis[at + i] = row.line.angular_a[i];
      info->m_J2angularAxis[at + i] = -row.line.angular_b[i];
    }
    info->m_constraintError[at] = row.speed;
    info->m_lowerLimit[at] = row.least;
    info->m_upperLimit[at] = row.most;
    at += info->rowskip;
  }
}

// Bullet leaves a row's `cfm` out of its effective mass, and so diverges on a soft spring.
void AxisRows::soften(std::span<btSolverConstraint> solver_rows) const {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    btSolverConstraint& row = solver_rows[i];
    const float kept = 1 / (1 + rows_[i].softness * row.m_jacDiagABInv);
    row.m_rhs *= kept;
    row.m_jacDiagABInv *= kept;
    row.m_cfm = rows_[i].softness * row.m_jacDiagABInv;
  }
}

void AxisRows::read_motors(std::span<const btSolverConstraint> solver_rows, float dt, JointLoad& load) const {
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    if (const std::optional<int> axis = rows_[i].motor_axis)
      load.motor_forces[*axis] = solver_rows[i].m_appliedImpulse / dt;
  }
}

}  // namespace tactus::sim
