#pragma once

#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>

#include "physics/src/bullet/bullet_joint.h"

namespace tactus::sim {

/// What a manifold adds up to in one step.
struct Touch {
  std::array<std::uint32_t, 2> bodies;
  std::array<std::uint32_t, 2> parts;
  Vec3 point_sum{0};  ///< Of its nearest points.
  float points = 0;
  Vec3 normal{0};  ///< Towards the first body.
  float least_gap = unlimited;
  float approach_speed = 0;
  float impulse = 0;
  int rows = 0;
  int* pair_hint = nullptr;  ///< A number that lasts as long as the manifold, for the caller's use.
};

/// Bullet's sequential impulse solver. This gives it our surfaces and springs, and reads what its rows bore.
class BulletSolver final : public btSequentialImpulseConstraintSolver {
 public:
  /// `joints` go by index.
  explicit BulletSolver(const std::vector<std::unique_ptr<BulletJoint>>& joints) : joints_(joints) {}

  [[nodiscard]] std::span<const Touch> touches() const { return touches_; }

  void prepareSolve(int /*bodies*/, int /*manifolds*/) override { touches_.clear(); }
  btScalar solveGroup(btCollisionObject** bodies, int body_count, btPersistentManifold** manifolds, int manifold_count,
                      btTypedConstraint** constraints, int constraint_count, const btContactSolverInfo& info,
                      btIDebugDraw* drawer, btDispatcher* dispatcher) override;

 private:
  /// Has the friction rows from that one on hold the first body's surface at `belt` against the second's.
  void convey(int first_row, const btVector3& belt);
  void convertContacts(btPersistentManifold** manifolds, int count, const btContactSolverInfo& info) override;
  void convertJoints(btTypedConstraint** constraints, int count, const btContactSolverInfo& info) override;
  btScalar solveGroupCacheFriendlyFinish(btCollisionObject** bodies, int count,
                                         const btContactSolverInfo& info) override;

  template <class Visit>
  void for_each_constraint(const Visit& visit);

  const std::vector<std::unique_ptr<BulletJoint>>& joints_;
  std::span<btTypedConstraint*> constraints_;  // Of the island in hand.
  std::vector<Touch> touches_;
  std::size_t first_touch_ = 0;  // Of that island.
};

}  // namespace tactus::sim
