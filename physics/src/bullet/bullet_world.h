#pragma once

#include <btBulletDynamicsCommon.h>

#include "physics/src/bullet/bullet_dispatcher.h"
#include "physics/src/bullet/bullet_solver.h"
#include "physics/src/engine/chain_finder.h"

namespace tactus::sim {

/// A btDiscreteDynamicsWorld that follows a World. Before each step it compares the two, so no edit has to know of it.
/// All that it has of its own are Bullet's pairs and contact points.
class BulletWorld {
 public:
  BulletWorld(World& world, Approximations& approximations);
  BulletWorld(const BulletWorld&) = delete;
  BulletWorld& operator=(const BulletWorld&) = delete;
  ~BulletWorld();

  /// Takes the World's bodies and joints, and steps them.
  void step(float dt);
  /// Whether Bullet has moved a body in this step. It wakes, and puts to sleep, whole islands.
  [[nodiscard]] bool active(std::uint32_t body) const { return bodies_[body] && bodies_[body]->isActive(); }
  /// Gives the World those bodies' motion, waking them if need be.
  void give_motion(float dt);
  /// Gives the World the loads of the joints that were solved, and lists those.
  void give_loads(std::vector<std::uint32_t>& solved);
  [[nodiscard]] std::span<const Touch> touches() const { return solver_.touches(); }
  void visit_contact_points(const ContactPointVisitor& visit) const;

 private:
  // Without the parts of a step that have been done already, or will be.
  class Dynamics final : public btDiscreteDynamicsWorld {
   public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    /// At once, where removing each body and constraint would search all pairs and constraints.
    void clear();

   private:
    void saveKinematicState(btScalar /*dt*/) override {}
    void predictUnconstraintMotion(btScalar /*dt*/) override {}
    void createPredictiveContacts(btScalar /*dt*/) override {}
    void updateActivationState(btScalar /*dt*/) override {}
    void synchronizeMotionStates() override {}
  };

  void find_chains();
  void take_bodies(float dt);
  void take_joints();
  void find_sleepers_contacts();

  World& world_;
  Approximations& approximations_;
  ChainFinder chain_finder_;
  BulletShapes shapes_;
  std::shared_ptr<BulletBody> ground_;               // Stands for the fixed world.
  std::vector<std::shared_ptr<BulletBody>> bodies_;  // By index; null for one that is disabled.
  btDefaultCollisionConfiguration configuration_;
  BulletDispatcher dispatcher_;
  btDbvtBroadphase broadphase_;
  BulletSolver solver_;
  Dynamics dynamics_;
  std::vector<std::unique_ptr<BulletJoint>> joints_;  // By index; null for one that can move nothing.
  bool stepped_ = false;
};

}  // namespace tactus::sim
