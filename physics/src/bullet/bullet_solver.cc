#include "physics/src/bullet/bullet_solver.h"

#include <algorithm>

#include "physics/src/bullet/bullet_vectors.h"
#include "physics/src/engine/surface_rules.h"

namespace tactus::sim {
namespace {

// Bullet would multiply the two bodies' values. It also looks at no spinning friction without some rolling friction,
// and takes both as if the point's impulse were at most 1 N·s.
void set_surface(btManifoldPoint& point, const Surface& surface) {
  const float load = std::max(point.m_appliedImpulse, 1.0f);
  point.m_combinedFriction = surface.friction;
  point.m_combinedRestitution = surface.restitution;
  point.m_combinedSpinningFriction = surface.spinning_friction * load;
  point.m_combinedRollingFriction = std::max(surface.rolling_friction, 1e-9f * surface.spinning_friction) * load;
}

float closing_speed(const btManifoldPoint& point, const BulletBody& a, const BulletBody& b) {
  const auto velocity = [&](const BulletBody& body) {
    return body.getVelocityInLocalPoint(point.m_positionWorldOnB - body.getCenterOfMassPosition());
  };
  return (velocity(b) - velocity(a)).dot(point.m_normalWorldOnB);
}

// A point that is still apart would take part of a blow, which would then neither bounce nor be reported. So this moves
// it out of the step's reach. Returns how fast the points that are left close.
float wait_for_blow(std::span<btManifoldPoint> points, const BulletBody& a, const BulletBody& b,
                    const btContactSolverInfo& info) {
  float fastest = 0;
  for (btManifoldPoint& point : points) {
    const float speed = closing_speed(point, a, b);
    if (point.getDistance() > 0 && speed > info.m_restitutionVelocityThreshold) {
      point.setDistance(point.getDistance() + 4 * speed * info.m_timeStep);
    } else {
      fastest = std::max(fastest, speed);
    }
  }
  return fastest;
}

// Bullet has no use for this number. It is how many more steps an overlap is eased out for, or `slipping`.
int& easing_steps(btPersistentManifold& manifold) { return manifold.m_companionIdB; }
constexpr int slipping = -1;  // Through a one-way surface.

// Bullet finds points only once there is an overlap, which may be deep by then. So only what was `slipping_through`
// already, or is on its way out, can be too deep.
bool passes_one_way(std::span<const btManifoldPoint> points, const BulletBody& a, const BulletBody& b,
                    const Touch& touch, bool slipping_through, float dt) {
  const Vec3 side_a = a.surface(touch.parts[0]).one_way, side_b = b.surface(touch.parts[1]).one_way;
  if (side_a == Vec3(0) && side_b == Vec3(0)) return false;
  const btManifoldPoint& deepest = *std::ranges::min_element(points, {}, &btManifoldPoint::m_distance1);
  const float footing = one_way_footing * (side_a == Vec3(0) ? a : b).inner_radius();
  const float closing = closing_speed(deepest, a, b);
  const bool suspect = slipping_through || (deepest.getLifeTime() < 2 &&
                                            glm::dot(to_glm(deepest.m_normalWorldOnB),
                                                     to_glm(a.getLinearVelocity() - b.getLinearVelocity())) > 1);
  const bool too_deep = suspect && deepest.getDistance() < -footing - positive_part(closing) * dt;
  const Vec3 normal = to_glm(deepest.m_normalWorldOnB);
  return !is_solid_to(b.to_world(side_b), normal, too_deep) || !is_solid_to(a.to_world(side_a), -normal, too_deep);
}

void add_up_points(std::span<const btManifoldPoint> points, float breadth, Touch& touch) {
  const btManifoldPoint& deepest = *std::ranges::min_element(points, {}, &btManifoldPoint::m_distance1);
  touch.least_gap = deepest.getDistance();
  touch.normal = to_glm(deepest.m_normalWorldOnB);
  for (const btManifoldPoint& point : points) {
    if (point.getDistance() > positive_part(touch.least_gap) + breadth) continue;
    touch.point_sum += to_glm(point.m_positionWorldOnB);
    ++touch.points;
  }
}

// Bullet undoes an overlap of under 4 cm by velocity, so a body would hop after it lands, and gain height when it
// bounces. This says whether to use split impulses instead, which are slower and bear weight less well.
bool is_easing_out(btPersistentManifold& manifold, const Touch& touch, bool loaded) {
  constexpr int most_steps = 60;
  constexpr float gentle_speed = 0.2f;
  const float harmless_overlap = std::min(0.002f, manifold.getContactBreakingThreshold() / 4);
  const bool arrives =
      !loaded && (touch.approach_speed > gentle_speed || manifold.getContactPoint(0).getLifeTime() < 2);
  int& steps_left = easing_steps(manifold);
  if (arrives && touch.least_gap < -harmless_overlap) steps_left = most_steps;
  steps_left = touch.least_gap < -harmless_overlap / 4 ? std::max(steps_left - 1, 0) : 0;
  return steps_left > 0;
}

}  // namespace

// Contacts keep up with the extra iterations of an island's joints, as far as that is cheap.
btScalar BulletSolver::solveGroup(btCollisionObject** bodies, int body_count, btPersistentManifold** manifolds,
                                  int manifold_count, btTypedConstraint** constraints, int constraint_count,
                                  const btContactSolverInfo& info, btIDebugDraw* drawer, btDispatcher* dispatcher) {
  constexpr int most_manifold_times = 400;
  constraints_ = {constraints, static_cast<std::size_t>(constraint_count)};
  const int affordable = manifold_count > 0 ? info.m_numIterations * most_manifold_times / manifold_count : 0;
  btContactSolverInfo own = info;
  for (const btTypedConstraint* constraint : constraints_) {
    own.m_numIterations =
        std::max(own.m_numIterations, std::min(constraint->getOverrideNumSolverIterations(), affordable));
  }
  return btSequentialImpulseConstraintSolver::solveGroup(bodies, body_count, manifolds, manifold_count, constraints,
                                                         constraint_count, own, drawer, dispatcher);
}

void BulletSolver::convertContacts(btPersistentManifold** manifolds, int count, const btContactSolverInfo& info) {
  btContactSolverInfo easing = info;
  easing.m_splitImpulsePenetrationThreshold = 0;
  first_touch_ = touches_.size();
  for (int at = 0; at < count; ++at) {
    if (at + 2 < count) prefetch(*manifolds[at + 2]);
    btPersistentManifold* const manifold = manifolds[at];
    if (manifold->getNumContacts() == 0) continue;
    const std::span points(&manifold->getContactPoint(0), static_cast<std::size_t>(manifold->getNumContacts()));
    const BulletBody &a = BulletBody::of(manifold->getBody0()), &b = BulletBody::of(manifold->getBody1());
    Touch touch{.bodies = {a.index(), b.index()},
                .parts = {part_from(points[0].m_partId0, points[0].m_index0),
                          part_from(points[0].m_partId1, points[0].m_index1)},
                .pair_hint = &manifold->m_companionIdA};
    const Surface surface = combined(a.surface(touch.parts[0]), b.surface(touch.parts[1]));
    const bool loaded = std::ranges::any_of(points, [](const auto& point) { return point.m_appliedImpulse > 0; });
    if (passes_one_way(points, a, b, touch, easing_steps(*manifold) == slipping, info.m_timeStep)) {
      manifold->clearManifold();
      easing_steps(*manifold) = slipping;
      continue;
    }
    if (!loaded) touch.approach_speed = wait_for_blow(points, a, b, info);
    add_up_points(points, manifold->getContactBreakingThreshold() / 4, touch);
    // One that bounces leaves by itself.
    const bool bounces = surface.restitution * touch.approach_speed > info.m_restitutionVelocityThreshold / 2;
    for (btManifoldPoint& point : points) {
      set_surface(point, surface);
      if (bounces) point.setDistance(positive_part(point.getDistance()));
    }
    const int rows_before = m_tmpSolverContactConstraintPool.size();
    const int friction_rows_before = m_tmpSolverContactFrictionConstraintPool.size();
    convertContact(manifold, is_easing_out(*manifold, touch, loaded) ? easing : info);
    const Vec3 belt = a.to_world(a.surface(touch.parts[0]).velocity) - b.to_world(b.surface(touch.parts[1]).velocity);
    if (belt != Vec3(0)) convey(friction_rows_before, to_bullet(belt));
    touch.rows = m_tmpSolverContactConstraintPool.size() - rows_before;
    append(touches_, touch);
  }
}

// A body that Bullet does not have leaves its side of a row zero.
void BulletSolver::convey(int first_row, const btVector3& belt) {
  for (int index = first_row; index < m_tmpSolverContactFrictionConstraintPool.size(); ++index) {
    btSolverConstraint& row = m_tmpSolverContactFrictionConstraintPool[index];
    const btVector3 along = row.m_contactNormal1.isZero() ? -row.m_contactNormal2 : row.m_contactNormal1;
    row.m_rhs -= along.dot(belt) * row.m_jacDiagABInv;
  }
}

template <class Visit>
void BulletSolver::for_each_constraint(const Visit& visit) {
  int first = 0, at = 0;
  for (const btTypedConstraint* constraint : constraints_) {
    const int count = m_tmpConstraintSizesPool[at++].m_numConstraintRows;
    btSolverConstraint* const rows = count > 0 ? &m_tmpSolverNonContactConstraintPool[first] : nullptr;
    visit(*joints_[constraint->getUserConstraintId()], *constraint, std::span(rows, static_cast<std::size_t>(count)));
    first += count;
  }
}

void BulletSolver::convertJoints(btTypedConstraint** constraints, int count, const btContactSolverInfo& info) {
  for (const btTypedConstraint* constraint : constraints_) {
    joints_[constraint->getUserConstraintId()]->aim(*constraint, info.m_timeStep);
  }
  btSequentialImpulseConstraintSolver::convertJoints(constraints, count, info);
  for_each_constraint(
      [](BulletJoint& joint, const btTypedConstraint& constraint, auto rows) { joint.soften(constraint, rows); });
}

btScalar BulletSolver::solveGroupCacheFriendlyFinish(btCollisionObject** bodies, int count,
                                                     const btContactSolverInfo& info) {
  for_each_constraint([&](BulletJoint& joint, const btTypedConstraint& constraint, auto rows) {
    joint.add_load(constraint, rows, info.m_timeStep);
  });
  int row = 0;
  for (Touch& touch : std::span(touches_).subspan(first_touch_)) {
    for (int i = 0; i < touch.rows; ++i) touch.impulse += m_tmpSolverContactConstraintPool[row++].m_appliedImpulse;
  }
  return btSequentialImpulseConstraintSolver::solveGroupCacheFriendlyFinish(bodies, count, info);
}

}  // namespace tactus::sim
