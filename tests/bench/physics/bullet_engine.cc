#include <btBulletDynamicsCommon.h>

#include <cmath>

#include "tests/bench/physics/engine.h"

namespace tactus::bench {
namespace {

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 to_glm(const btVector3& v) { return {v.x(), v.y(), v.z()}; }

btTransform bullet_transform(const Pose& pose) {
  return btTransform({pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}, to_bullet(pose.position));
}

class BulletEngine : public PhysicsEngine {
 public:
  BulletEngine(const PhysicsScene& scene, const EngineOptions& options) : dt_(1.0f / options.rate) {
    if (options.as_engine_bullet) {
      world_.getSolverInfo().m_solverMode |= SOLVER_USE_2_FRICTION_DIRECTIONS;
      world_.getDispatchInfo().m_deterministicOverlappingPairs = options.sorts_pairs;
    }
    world_.setGravity({0, -9.81f, 0});
    std::vector<btCollisionShape*> shapes;
    shapes.reserve(scene.shapes.size());
    for (const ShapeSpec& shape : scene.shapes) shapes.push_back(make_shape(shape));
    for (const BodySpec& body : scene.bodies) add_body(scene, body, shapes[body.shape]);
    for (const JointSpec& joint : scene.joints) {
      joints_.push_back(make_joint(joint));
      world_.addConstraint(joints_.back().get(), true);
    }
  }

  void step() override { world_.stepSimulation(dt_, 0); }

  Pose pose(int body) override {
    const btQuaternion turn = bodies_[body]->getOrientation();
    return {to_glm(bodies_[body]->getCenterOfMassPosition()), {turn.w(), turn.x(), turn.y(), turn.z()}};
  }

  std::optional<float> cast_ray(Vec3 from, Vec3 to) override {
    btCollisionWorld::ClosestRayResultCallback nearest(to_bullet(from), to_bullet(to));
    world_.rayTest(to_bullet(from), to_bullet(to), nearest);
    return nearest.hasHit() ? std::optional(nearest.m_closestHitFraction) : std::nullopt;
  }

 private:
  template <class ShapeType, class... Arguments>
  ShapeType* own(Arguments... arguments) {
    shapes_.push_back(std::make_unique<ShapeType>(arguments...));
    return static_cast<ShapeType*>(shapes_.back().get());
  }

  btCollisionShape* make_part(const PartSpec& part) {
    switch (part.kind) {
      case PartSpec::Kind::box: return own<btBoxShape>(to_bullet(part.size / 2.0f));
      case PartSpec::Kind::sphere: return own<btSphereShape>(part.size.x / 2);
      case PartSpec::Kind::capsule: return own<btCapsuleShape>(part.size.x / 2, part.size.y - part.size.x);
      case PartSpec::Kind::hull: {
        auto* hull = own<btConvexHullShape>(&part.points[0].x, static_cast<int>(part.points.size()), int{sizeof(Vec3)});
        // A hull's margin is outside it, and the default one would make it a larger body than the other engines'.
        hull->setMargin(0.01f);
        hull->recalcLocalAabb();
        return hull;
      }
      case PartSpec::Kind::mesh: break;
    }
    btTriangleMesh& mesh = *meshes_.emplace_back(std::make_unique<btTriangleMesh>());
    const auto corner = [&](std::size_t i) { return to_bullet(part.points[part.indices[i]]); };
    for (std::size_t i = 0; i < part.indices.size(); i += 3) mesh.addTriangle(corner(i), corner(i + 1), corner(i + 2));
    return own<btBvhTriangleMeshShape>(&mesh, true);
  }

  btCollisionShape* make_shape(const ShapeSpec& parts) {
    if (parts.size() == 1) return make_part(parts[0]);
    auto* compound = own<btCompoundShape>();
    for (const PartSpec& part : parts) compound->addChildShape(bullet_transform({part.position}), make_part(part));
    return compound;
  }

  void add_body(const PhysicsScene& scene, const BodySpec& spec, btCollisionShape* shape) {
    btRigidBody::btRigidBodyConstructionInfo info(spec.mass, nullptr, shape);
    if (spec.mass > 0) shape->calculateLocalInertia(spec.mass, info.m_localInertia);
    info.m_startWorldTransform = bullet_transform(spec.pose);
    info.m_friction = std::sqrt(scene.friction);  // Bullet multiplies the two.
    info.m_restitution = std::sqrt(scene.restitution);
    btRigidBody& body = *bodies_.emplace_back(std::make_unique<btRigidBody>(info));
    body.setLinearVelocity(to_bullet(spec.velocity));
    body.setAngularVelocity(to_bullet(spec.spin));
    if (!spec.collides) body.setCollisionFlags(body.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    if (spec.mass > 0 && !spec.can_sleep) body.setActivationState(DISABLE_DEACTIVATION);
    world_.addRigidBody(&body);
  }

  std::unique_ptr<btTypedConstraint> make_joint(const JointSpec& spec) {
    btRigidBody& a = *bodies_[spec.a];
    btRigidBody& b = spec.b < 0 ? btTypedConstraint::getFixedBody() : *bodies_[spec.b];
    // Bullet's hinge turns about Z.
    const Quat axes = spec.kind == JointSpec::Kind::hinge ? rotation_about({0, 1, 0}, pi / 2) : no_rotation;
    const btTransform frame = bullet_transform(spec.frame * Pose{Vec3(0), axes});
    const btTransform on_a = a.getWorldTransform().inverseTimes(frame),
                      on_b = b.getWorldTransform().inverseTimes(frame);
    if (spec.kind == JointSpec::Kind::hinge) {
      auto hinge = std::make_unique<btHingeConstraint>(a, b, on_a, on_b);
      hinge->setLimit(-spec.twist, spec.twist);
      return hinge;
    }
    if (spec.kind == JointSpec::Kind::cone_twist) {
      auto cone = std::make_unique<btConeTwistConstraint>(a, b, on_a, on_b);
      cone->setLimit(spec.swing, spec.swing, spec.twist);
      return cone;
    }
    return std::make_unique<btPoint2PointConstraint>(a, b, on_a.getOrigin(), on_b.getOrigin());
  }

  // A body asserts that no joint names it when it is destroyed, and the world reads its bodies then.
  struct World : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
    ~World() override {
      while (getNumConstraints() > 0) removeConstraint(getConstraint(getNumConstraints() - 1));
    }
  };

  float dt_;
  std::vector<std::unique_ptr<btTriangleMesh>> meshes_;
  std::vector<std::unique_ptr<btCollisionShape>> shapes_;
  std::vector<std::unique_ptr<btRigidBody>> bodies_;
  std::vector<std::unique_ptr<btTypedConstraint>> joints_;
  btDefaultCollisionConfiguration configuration_;
  btCollisionDispatcher dispatcher_{&configuration_};
  btDbvtBroadphase broadphase_;
  btSequentialImpulseConstraintSolver solver_;
  World world_{&dispatcher_, &broadphase_, &solver_, &configuration_};
};

}  // namespace

std::unique_ptr<PhysicsEngine> make_bullet(const PhysicsScene& scene, const EngineOptions& options) {
  return std::make_unique<BulletEngine>(scene, options);
}

}  // namespace tactus::bench
