#include "tests/bench/physics/jolt/jolt_world.h"
//
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/GroupFilterTable.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/PointConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/StateRecorder.h>

#include <cstring>
#include <deque>

#include "tests/bench/physics/engine.h"

namespace tactus::bench {
namespace {

JPH::Ref<JPH::Shape> jolt_part(const PartSpec& part) {
  switch (part.kind) {
    case PartSpec::Kind::box: return new JPH::BoxShape(to_jolt(part.size / 2.0f));
    case PartSpec::Kind::sphere: return new JPH::SphereShape(part.size.x / 2);
    case PartSpec::Kind::capsule: return new JPH::CapsuleShape((part.size.y - part.size.x) / 2, part.size.x / 2);
    case PartSpec::Kind::hull: {
      JPH::Array<JPH::Vec3> points;
      for (const Vec3 point : part.points) points.push_back(to_jolt(point));
      return built(JPH::ConvexHullShapeSettings(points));
    }
    case PartSpec::Kind::mesh: break;
  }
  return jolt_mesh(part.points, part.indices);
}

JPH::Ref<JPH::Shape> jolt_shape(const ShapeSpec& parts) {
  if (parts.size() == 1) return jolt_part(parts[0]);
  JPH::StaticCompoundShapeSettings compound;
  for (const PartSpec& part : parts) compound.AddShape(to_jolt(part.position), JPH::Quat::sIdentity(), jolt_part(part));
  return built(compound);
}

JPH::Ref<JPH::Constraint> jolt_joint(const JointSpec& spec, JPH::Body& first, JPH::Body& second) {
  const JPH::Vec3 anchor = to_jolt(spec.frame.position);
  const JPH::Vec3 axis = to_jolt(spec.frame.rotation * Vec3(1, 0, 0));
  const JPH::Vec3 normal = to_jolt(spec.frame.rotation * Vec3(0, 1, 0));
  if (spec.kind == JointSpec::Kind::hinge) {
    JPH::HingeConstraintSettings hinge;
    hinge.mPoint1 = hinge.mPoint2 = anchor;
    hinge.mHingeAxis1 = hinge.mHingeAxis2 = axis;
    hinge.mNormalAxis1 = hinge.mNormalAxis2 = normal;
    hinge.mLimitsMin = -spec.twist;
    hinge.mLimitsMax = spec.twist;
    return hinge.Create(first, second);
  }
  if (spec.kind == JointSpec::Kind::cone_twist) {
    JPH::SwingTwistConstraintSettings cone;
    cone.mPosition1 = cone.mPosition2 = anchor;
    cone.mTwistAxis1 = cone.mTwistAxis2 = axis;
    cone.mPlaneAxis1 = cone.mPlaneAxis2 = normal;
    cone.mNormalHalfConeAngle = cone.mPlaneHalfConeAngle = spec.swing;
    cone.mTwistMinAngle = -spec.twist;
    cone.mTwistMaxAngle = spec.twist;
    return cone.Create(first, second);
  }
  JPH::PointConstraintSettings ball;
  ball.mPoint1 = ball.mPoint2 = anchor;
  return ball.Create(first, second);
}

/// Jolt's own recorder goes through a stringstream, which would be most of what is timed.
class MemoryRecorder final : public JPH::StateRecorder {
 public:
  void WriteBytes(const void* data, std::size_t count) override {
    bytes_.insert(bytes_.end(), static_cast<const char*>(data), static_cast<const char*>(data) + count);
  }
  void ReadBytes(void* data, std::size_t count) override {
    std::memcpy(data, &bytes_[read_], count);
    read_ += count;
  }
  [[nodiscard]] bool IsEOF() const override { return false; }
  [[nodiscard]] bool IsFailed() const override { return false; }
  void rewind() { read_ = 0; }

 private:
  std::vector<char> bytes_;
  std::size_t read_ = 0;
};

class JoltEngine : public PhysicsEngine {
 public:
  JoltEngine(const PhysicsScene& scene, int rate, int threads)
      : world_(static_cast<JPH::uint>(scene.bodies.size()), rate, threads) {
    const auto count = static_cast<JPH::uint>(scene.bodies.size());
    JPH::PhysicsSettings settings;
    settings.mAllowSleeping = scene.has_sleepers();
    system_.SetPhysicsSettings(settings);

    if (!scene.joints.empty()) jointed_ = new JPH::GroupFilterTable(count);
    for (const JointSpec& joint : scene.joints) {
      if (joint.b >= 0) jointed_->DisableCollision(joint.a, joint.b);
    }
    std::vector<JPH::Ref<JPH::Shape>> shapes(scene.shapes.size());
    std::transform(scene.shapes.begin(), scene.shapes.end(), shapes.begin(), jolt_shape);
    for (const BodySpec& body : scene.bodies) add_body(scene, body, shapes[body.shape]);
    for (const JointSpec& joint : scene.joints) {
      JPH::Body& parent = joint.b < 0 ? JPH::Body::sFixedToWorld : *bodies_[joint.b];
      system_.AddConstraint(jolt_joint(joint, parent, *bodies_[joint.a]));
    }
    system_.OptimizeBroadPhase();
  }

  void step() override { world_.step(); }

  Pose pose(int body) override {
    JPH::RVec3 position;
    JPH::Quat turn;
    system_.GetBodyInterface().GetPositionAndRotation(bodies_[body]->GetID(), position, turn);
    return {{position.GetX(), position.GetY(), position.GetZ()}, {turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ()}};
  }

  std::optional<float> cast_ray(Vec3 from, Vec3 to) override {
    const JPH::RRayCast ray(to_jolt(from), to_jolt(to - from));
    JPH::RayCastResult hit;
    return system_.GetNarrowPhaseQueryNoLock().CastRay(ray, hit) ? std::optional(hit.mFraction) : std::nullopt;
  }

  void mark() override { system_.SaveState(marks_.emplace_back()); }
  void go_back(std::size_t mark) override {
    marks_[mark].rewind();
    if (!system_.RestoreState(marks_[mark])) fail("Jolt could not restore its state");
  }

 private:
  void add_body(const PhysicsScene& scene, const BodySpec& spec, const JPH::Shape* shape) {
    const bool moves = spec.mass > 0;
    const Quat turn = spec.pose.rotation;
    JPH::BodyCreationSettings body(shape, to_jolt(spec.pose.position), JPH::Quat(turn.x, turn.y, turn.z, turn.w),
                                   moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                   moves ? moving_layer : static_layer);
    if (!spec.collides) body.mObjectLayer = ghost_layer;
    if (jointed_ != nullptr) {
      body.mCollisionGroup = {jointed_, 0, static_cast<JPH::CollisionGroup::SubGroupID>(bodies_.size())};
    }
    body.mFriction = scene.friction;
    body.mRestitution = scene.restitution;
    body.mLinearDamping = body.mAngularDamping = 0;
    body.mAllowSleeping = spec.can_sleep;
    body.mLinearVelocity = to_jolt(spec.velocity);
    body.mAngularVelocity = to_jolt(spec.spin);
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = spec.mass;
    bodies_.push_back(system_.GetBodyInterface().CreateBody(body));
    system_.GetBodyInterface().AddBody(bodies_.back()->GetID(), JPH::EActivation::Activate);
  }

  JPH::Ref<JPH::GroupFilterTable> jointed_;  // Keeps jointed bodies from colliding. A body's subgroup is its index.
  JoltWorld world_;
  JPH::PhysicsSystem& system_ = world_.system;
  std::vector<JPH::Body*> bodies_;
  std::deque<MemoryRecorder> marks_;
};

}  // namespace

std::unique_ptr<PhysicsEngine> make_jolt(const PhysicsScene& scene, const EngineOptions& options) {
  start_jolt();
  return std::make_unique<JoltEngine>(scene, options.rate, options.threads);
}

}  // namespace tactus::bench
