#pragma once

#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

#include <bitset>

#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {

/// By JointAxis.
using AxisSet = std::bitset<axis_count>;

/// A constraint for Bullet's solver, with the rows of a joint that Bullet's own constraints leave: limits, motors,
/// springs, distances and unusual sets of locks.
class AxisRows final : public btTypedConstraint {
 public:
  /// The locks of the axes in `held` are left to another constraint.
  AxisRows(const World& world, std::uint32_t joint, AxisSet held, btRigidBody& a, btRigidBody& b)
      : btTypedConstraint(MAX_CONSTRAINT_TYPE, a, b), world_(world), joint_(joint), held_(held) {}

  /// Works out this step's rows.
  void aim(float dt);
  /// Makes springs of the rows that are.
  void soften(std::span<btSolverConstraint> solver_rows) const;
  void read_motors(std::span<const btSolverConstraint> solver_rows, float dt, JointLoad& load) const;

  void getInfo1(btConstraintInfo1* info) override;
  void getInfo2(btConstraintInfo2* info) override;
  void setParam(int /*name*/, btScalar /*value*/, int /*axis*/) override {}
  [[nodiscard]] btScalar getParam(int /*name*/, int /*axis*/) const override { return 0; }

 private:
  struct Row {
    AxisReading line;
    float speed = 0;                                     // That it aims for.
    float least = -SIMD_INFINITY, most = SIMD_INFINITY;  // Impulses.
    float softness = 0;                                  // The speed that it gives up for a unit of impulse.
    std::optional<int> motor_axis{};
  };

  [[nodiscard]] AxisReading line_of(RowKind kind, int axis) const;
  [[nodiscard]] float response(const AxisReading& line) const;
  void add_stops(const AxisReading& line, const Limit& limit, int axis);
  void add_soft_limit(const AxisReading& line, const Limit& limit);
  void add_motor(const AxisReading& line, RowKind kind, int axis);
  void make_spring(Row& row, float stiffness, float damping, float way, float speed) const;

  const World& world_;
  std::uint32_t joint_;
  AxisSet held_;
  float dt_ = 0;
  std::vector<Row> rows_;
};

}  // namespace tactus::sim
