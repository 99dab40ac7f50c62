// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>
#include <tactus/core/error.h>

#include "tests/bench/physics_scene.h"

namespace tactus::bench {
namespace {

constexpr JPH::ObjectLayer static_layer = 0;
constexpr JPH::ObjectLayer moving_layer = 1;

JPH::Vec3 to_jolt(Vec3 v) { return {v.x, v.y, v.z}; }

struct PairFilter : JPH::ObjectLayerPairFilter {
  bool ShouldCollide(JPH::ObjectLayer a, JPH::ObjectLayer b) const override {
    return a == moving_layer || b == moving_layer;
  }
};

struct TreeFilter : JPH::ObjectVsBroadPhaseLayerFilter {
  bool ShouldCollide(JPH::ObjectLayer a, JPH::BroadPhaseLayer b) const override {
    return a == moving_layer || b.GetValue() == moving_layer;
  }
};

class JoltEngine : public PhysicsEngine {
 public:
  JoltEngine(const PhysicsScene& scene, int threads) {
    if (threads > 1) {
      // The calling thread works too.
      jobs_ = std::make_unique<JPH::JobSystemThreadPool>(JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, threads - 1);
    } else {
      jobs_ = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
    }
    layers_.MapObjectToBroadPhaseLayer(static_layer, JPH::BroadPhaseLayer(static_layer));
    layers_.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(moving_layer));
    const auto count = static_cast<JPH::uint>(scene.bodies.size());
    system_.Init(count, 0, 16 * count, 8 * count, layers_, tree_filter_, pair_filter_);
    JPH::PhysicsSettings settings;
    settings.mNumVelocitySteps = solver_iterations;
    system_.SetPhysicsSettings(settings);

    std::vector<JPH::Ref<JPH::Shape>> shapes;
    for (const ShapeSpec& shape : scene.shapes) {
      if (shape.size() != 1 || shape[0].kind != PartSpec::Kind::box || !scene.joints.empty()) {
        fail("Jolt is given only scenes of loose boxes");
      }
      shapes.emplace_back(new JPH::BoxShape(to_jolt(shape[0].size / 2.0f)));
    }
    for (const BodySpec& body : scene.bodies) add_body(body, shapes[body.shape]);
    system_.OptimizeBroadPhase();
  }

  void step() override {
    if (system_.Update(1.0f / physics_rate, 1, &memory_, jobs_.get()) != JPH::EPhysicsUpdateError::None) {
      fail("Jolt ran out of room for contacts");
    }
  }

  Pose pose(int body) override {
    JPH::RVec3 position;
    JPH::Quat turn;
    system_.GetBodyInterface().GetPositionAndRotation(bodies_[body], position, turn);
    return {{position.GetX(), position.GetY(), position.GetZ()}, {turn.GetW(), turn.GetX(), turn.GetY(), turn.GetZ()}};
  }

 private:
  void add_body(const BodySpec& spec, const JPH::Shape* shape) {
    const bool moves = spec.mass > 0;
    const Quat turn = spec.pose.rotation;
    JPH::BodyCreationSettings body(shape, to_jolt(spec.pose.position), JPH::Quat(turn.x, turn.y, turn.z, turn.w),
                                   moves ? JPH::EMotionType::Dynamic : JPH::EMotionType::Static,
                                   moves ? moving_layer : static_layer);
    body.mFriction = pair_friction;
    body.mLinearDamping = body.mAngularDamping = 0;
    body.mAllowSleeping = spec.can_sleep;
    body.mLinearVelocity = to_jolt(spec.velocity);
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = spec.mass;
    bodies_.push_back(system_.GetBodyInterface().CreateAndAddBody(body, JPH::EActivation::Activate));
  }

  JPH::TempAllocatorImpl memory_{128U << 20};
  std::unique_ptr<JPH::JobSystem> jobs_;
  JPH::BroadPhaseLayerInterfaceTable layers_{2, 2};
  TreeFilter tree_filter_;
  PairFilter pair_filter_;
  JPH::PhysicsSystem system_;
  std::vector<JPH::BodyID> bodies_;
};

}  // namespace

std::unique_ptr<PhysicsEngine> make_jolt(const PhysicsScene& scene, const EngineOptions& options) {
  if (JPH::Factory::sInstance == nullptr) {
    JPH::RegisterDefaultAllocator();
    static JPH::Factory factory;
    JPH::Factory::sInstance = &factory;
    JPH::RegisterTypes();
  }
  return std::make_unique<JoltEngine>(scene, options.threads);
}

}  // namespace tactus::bench
