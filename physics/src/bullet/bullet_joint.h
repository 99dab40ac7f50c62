#pragma once

#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

#include "physics/src/bullet/axis_rows.h"
#include "physics/src/bullet/bullet_body.h"

namespace tactus::sim {

/// Bullet's copy of one of a World's joints, which is in Bullet's world while it lives. It is the nearest of Bullet's
/// own constraints, and AxisRows for whatever that leaves. Each has the joint's index as its user id.
class BulletJoint {
 public:
  using Ends = std::array<std::shared_ptr<BulletBody>, 2>;

  /// At least one of `ends` is dynamic.
  BulletJoint(World& world, std::uint32_t index, Ends ends, btDynamicsWorld& bullet);
  BulletJoint(const BulletJoint&) = delete;
  BulletJoint& operator=(const BulletJoint&) = delete;
  ~BulletJoint();

  /// Whether it can still stand for what is in its slot, which is live. Limits and motors are read afresh in every
  /// step.
  [[nodiscard]] bool fits(const Ends& ends) const;
  void set_iterations(int iterations);

  // What the solver calls for each of its constraints, in this order.
  void aim(const btTypedConstraint& constraint, float dt);
  void soften(const btTypedConstraint& constraint, std::span<btSolverConstraint> rows) const;
  void add_load(const btTypedConstraint& constraint, std::span<const btSolverConstraint> rows, float dt);

  /// Gives the world what it bore in this step. Returns false if it was not solved.
  bool give_load();

 private:
  [[nodiscard]] std::array<btTypedConstraint*, 2> constraints() const { return {own_.get(), rows_.get()}; }

  World& world_;
  JointId id_;
  Ends ends_;
  btDynamicsWorld& bullet_;
  JointForm form_;
  AxisSet shut_;
  std::unique_ptr<btTypedConstraint> own_;  // Either may be null.
  std::unique_ptr<AxisRows> rows_;
  std::optional<JointLoad> load_;
};

/// The iterations that a joint needs of a solver that starts it from nothing in every step.
int iterations_for(const World& world, std::uint32_t joint, Approximations& approximations);

}  // namespace tactus::sim
