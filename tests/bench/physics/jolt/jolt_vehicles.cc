#include "tests/bench/physics/jolt/jolt_world.h"
//
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include "tests/bench/physics/vehicles.h"

namespace tactus::bench {
namespace {

// Its quickest wheels, which are rays as ours are, and four passes of its solver in place of ten, as ours have.
class JoltFleet : public Workload {
 public:
  explicit JoltFleet(const Fleet& fleet) {
    JPH::PhysicsSettings settings;
    settings.mNumVelocitySteps = 4;
    settings.mNumPositionSteps = 1;
    world_.system.SetPhysicsSettings(settings);
    JPH::BodyInterface& bodies = world_.system.GetBodyInterface();
    bodies.CreateAndAddBody({jolt_mesh(fleet.points, fleet.indices), JPH::Vec3::sZero(), JPH::Quat::sIdentity(),
                             JPH::EMotionType::Static, static_layer},
                            JPH::EActivation::DontActivate);
    for (int car = 0; car < Fleet::cars; ++car) {
      JPH::BodyCreationSettings chassis(new JPH::BoxShape(to_jolt(Fleet::body / 2.0f)), to_jolt(Fleet::start(car)),
                                        JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, moving_layer);
      chassis.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
      chassis.mMassPropertiesOverride.mMass = Fleet::mass;
      chassis.mLinearDamping = chassis.mAngularDamping = 0;
      JPH::Body& body = *bodies.CreateBody(chassis);
      bodies.AddBody(body.GetID(), JPH::EActivation::Activate);
      JPH::VehicleConstraint* vehicle = cars_.emplace_back(new JPH::VehicleConstraint(body, car_settings()));
      vehicle->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(moving_layer));
      world_.system.AddConstraint(vehicle);
      world_.system.AddStepListener(vehicle);
    }
    world_.system.OptimizeBroadPhase();
  }

  void run() override {
    for (JPH::VehicleConstraint* car : cars_) {
      const float throttle = Fleet::throttle(car->GetVehicleBody()->GetLinearVelocity().Length());
      static_cast<JPH::WheeledVehicleController*>(car->GetController())->SetDriverInput(throttle, Fleet::steer, 0, 0);
    }
    world_.step();
  }

  std::vector<Measure> measure() override {
    float sum = 0;
    for (const JPH::VehicleConstraint* car : cars_) sum += car->GetVehicleBody()->GetLinearVelocity().Length();
    return Fleet::measures(sum);
  }

 private:
  static JPH::VehicleConstraintSettings car_settings() {
    JPH::VehicleConstraintSettings car;
    auto* controller = new JPH::WheeledVehicleControllerSettings;
    car.mController = controller;
    for (const float front : {1.0f, -1.0f}) {
      JPH::VehicleDifferentialSettings& axle = controller->mDifferentials.emplace_back();
      JPH::VehicleAntiRollBar& bar = car.mAntiRollBars.emplace_back();
      axle.mLeftWheel = bar.mLeftWheel = static_cast<int>(car.mWheels.size());
      axle.mRightWheel = bar.mRightWheel = axle.mLeftWheel + 1;
      axle.mEngineTorqueRatio = 0.5f;
      for (const float left : {1.0f, -1.0f}) {
        auto* wheel = new JPH::WheelSettingsWV;
        wheel->mPosition = to_jolt(Fleet::wheel * Vec3(left, 1, front));
        wheel->mRadius = 0.35f;
        wheel->mSuspensionMinLength = 0;
        wheel->mSuspensionMaxLength = 0.3f;
        wheel->mMaxSteerAngle = front > 0 ? degrees(30) : 0;
        car.mWheels.push_back(wheel);
      }
    }
    return car;
  }

  JoltWorld world_{Fleet::cars + 1, 120, 1};
  std::vector<JPH::Ref<JPH::VehicleConstraint>> cars_;
};

}  // namespace

std::unique_ptr<Workload> make_jolt_fleet(const Fleet& fleet) {
  start_jolt();
  return std::make_unique<JoltFleet>(fleet);
}

}  // namespace tactus::bench
