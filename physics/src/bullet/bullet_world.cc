#include "physics/src/bullet/bullet_world.h"

#include "physics/src/bullet/bullet_vectors.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

bool can_move_anything(const World& world, const JointSetup& joint) {
  const BodyData &a = end_body(world, joint.a), &b = end_body(world, joint.b);
  return (a.dynamic() || b.dynamic()) && !a.motion.disabled && !b.motion.disabled;
}

}  // namespace

void BulletWorld::Dynamics::clear() {
  struct RemoveAll final : btOverlapCallback {
    bool processOverlap(btBroadphasePair& /*pair*/) override { return true; }
  } remove_all;
  getPairCache()->processAllOverlappingPairs(&remove_all, getDispatcher());
  m_constraints.clear();
}

BulletWorld::BulletWorld(World& world, Approximations& approximations)
    : world_(world),
      approximations_(approximations),
      ground_(std::make_shared<BulletBody>(BulletBody::Make{{}, BodyKind::fixed, {}, {}, {}}, shapes_)),
      dispatcher_(configuration_, world),
      solver_(joints_),
      dynamics_(&dispatcher_, &broadphase_, &solver_, &configuration_) {
  ground_->forceActivationState(ISLAND_SLEEPING);
  // With one point a step, a box that slides on a plane would rattle.
  configuration_.setPlaneConvexMultipointIterations(4, 4);
  broadphase_.getOverlappingPairCache()->setOverlapFilterCallback(&dispatcher_);
  dynamics_.setForceUpdateAllAabbs(false);
  dynamics_.getDispatchInfo().m_useContinuous = false;
  dynamics_.getDispatchInfo().m_deterministicOverlappingPairs = true;
  btContactSolverInfo& info = dynamics_.getSolverInfo();
  info.m_numIterations = world.settings.iterations;
  info.m_restitutionVelocityThreshold = world.settings.bounce_speed;
  info.m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;  // With one, a stack of ten falls within half a minute.
  info.m_minimumSolverBatchSize = 1;                      // So that an island's extra iterations are its own.
}

BulletWorld::~BulletWorld() { dynamics_.clear(); }

void BulletWorld::step(float dt) {
  find_chains();
  take_bodies(dt);
  take_joints();
  if (!std::exchange(stepped_, true)) find_sleepers_contacts();
  dynamics_.stepSimulation(dt, 0);
}

void BulletWorld::find_chains() {
  for (std::uint32_t index = 0; index < world_.joint_ids.slots(); ++index) {
    const JointSetup& joint = world_.joints[index];
    if (joint.form.rigid && can_move_anything(world_, joint)) chain_finder_.chain_of(world_, index);
  }
}

void BulletWorld::take_bodies(float dt) {
  grow_to(bodies_, world_.body_ids.slots());
  for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
    std::shared_ptr<BulletBody>& body = bodies_[index];
    if (body && !body->fits(world_)) dynamics_.removeRigidBody(std::exchange(body, nullptr).get());
    if (body) {
      if (body->take(world_, dt, approximations_) && !body->isActive()) dynamics_.updateSingleAabb(body.get());
    } else if (world_.body_ids.live(index) && !world_.bodies[index].motion.disabled) {
      body = std::make_shared<BulletBody>(BulletBody::Make::of(world_, index), shapes_);
      body->take(world_, dt, approximations_);
      dynamics_.addRigidBody(body.get());
    }
  }
}

void BulletWorld::take_joints() {
  grow_to(joints_, world_.joint_ids.slots());
  for (std::uint32_t index = 0; index < joints_.size(); ++index) {
    std::unique_ptr<BulletJoint>& joint = joints_[index];
    const JointSetup& setup = world_.joints[index];
    if (!can_move_anything(world_, setup)) {
      joint.reset();
      continue;
    }
    const BulletJoint::Ends ends{setup.a ? bodies_[setup.a.index] : ground_,
                                 setup.b ? bodies_[setup.b.index] : ground_};
    if (!joint || !joint->fits(ends)) joint = std::make_unique<BulletJoint>(world_, index, ends, dynamics_);
    joint->set_iterations(iterations_for(world_, index, approximations_));
  }
}

// Bullet solves an island in the step that wakes it, with the points that it had when it fell asleep.
void BulletWorld::find_sleepers_contacts() {
  std::vector<BulletBody*> sleepers;
  for (const std::shared_ptr<BulletBody>& body : bodies_) {
    if (body && !body->isStaticObject() && !body->isActive()) sleepers.push_back(body.get());
  }
  if (sleepers.empty()) return;
  for (BulletBody* body : sleepers) body->forceActivationState(ACTIVE_TAG);
  dynamics_.performDiscreteCollisionDetection();
  for (BulletBody* body : sleepers) body->forceActivationState(ISLAND_SLEEPING);
}

void BulletWorld::give_motion(float dt) {
  for (std::uint32_t index = 0; index < bodies_.size(); ++index) {
    if (!active(index)) continue;
    if (!world_.bodies[index].motion.awake) wake(world_, index);
    bodies_[index]->give(world_, dt, approximations_);
  }
}

void BulletWorld::give_loads(std::vector<std::uint32_t>& solved) {
  solved.clear();
  for (std::uint32_t index = 0; index < joints_.size(); ++index) {
    if (joints_[index] && joints_[index]->give_load()) solved.push_back(index);
  }
}

void BulletWorld::visit_contact_points(const ContactPointVisitor& visit) const {
  for (int index = 0; index < dispatcher_.getNumManifolds(); ++index) {
    const btPersistentManifold& manifold = *dispatcher_.getManifoldByIndexInternal(index);
    if (!BulletBody::of(manifold.getBody0()).fits(world_) || !BulletBody::of(manifold.getBody1()).fits(world_))
      continue;
    for (int i = 0; i < manifold.getNumContacts(); ++i) {
      const btManifoldPoint& point = manifold.getContactPoint(i);
      visit({to_glm(point.m_positionWorldOnB), to_glm(point.m_normalWorldOnB), point.getDistance()});
    }
  }
}

}  // namespace tactus::sim
