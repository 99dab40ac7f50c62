#pragma once

#include <tactus/core/id.h>
#include <tactus/core/transform.h>
#include <tactus/physics/surface.h>

#include <functional>
#include <span>
#include <vector>

namespace tactus {

class PhysicsWorld;

/// As WheelDef, with nothing left open.
struct WheelModel {
  Vec3 position{0};
  float radius = 0;
  float travel = 0;
  bool steers = false;
  bool driven = false;
  bool handbrake = false;

  // These follow from the vehicle's other fields: see `lay_out`.
  std::uint32_t partner = 0;  ///< The wheel at the other end of its anti-roll bar, or itself.
  float lead = 0;             ///< How far it is ahead of the line that the vehicle turns about.
};

/// As VehicleDef, likewise. The chassis faces -Z, with +Y up.
struct VehicleModel {
  std::vector<WheelModel> wheels;
  float acceleration = 0;
  float top_speed = 0;
  float braking = 0;
  float coasting = 0;
  float max_steer = 0;
  float steer_time = 0;
  float frequency = 0;
  float damping = 0;
  float anti_roll = 0;
  float tipping = 0;
  Surface tyre{};
  bool assists = false;

  float wheelbase = 0;  ///< From `lay_out`: the greatest lead of a wheel that steers, either way.
};

/// Throws an Error that names the field that is out of range. Then works out the fields that follow from the others.
void lay_out(VehicleModel& model);

struct VehicleControls {
  float throttle = 0;
  float steer = 0;
  float brake = 0;
  bool handbrake = false;
};

struct WheelMotion {
  float compression = 0;  ///< Metres up from where it hangs freely.
  float spin = 0;         ///< Rad/s; positive rolls forwards.
  float angle = 0;        ///< Of its roll, within one turn either way.
  float steer = 0;        ///< Radians to the right.
  float load = 0;         ///< Newtons. The next step's solve starts from this and `traction`.
  Vec2 traction{0};       ///< Newtons, along its heading and to its right.
  float slip = 0;         ///< M/s.
  bool skidding = false;
  BodyId ground{};
  Vec3 point{0};
  Vec3 normal{0};
};

/// All that a vehicle's future depends on, beside its model and its chassis.
struct VehicleMotion {
  VehicleControls controls;
  float steering = 0;  ///< On its way to `controls.steer`.
  float speed = 0;     ///< Forwards, over the ground; m/s.
  float held = 0;      ///< How hard the brakes were on in the last step, so that letting them off wakes it.
  std::vector<WheelMotion> wheels;
};

/// Whether a node is on the chassis, as a plough is, so that its body is no ground.
using IsAboard = std::function<bool(NodeId)>;

/// Before a step: finds the ground, and gives the chassis and the ground the wheels' forces.
void drive_vehicle(PhysicsWorld& world, BodyId chassis, const VehicleModel& model, VehicleMotion& motion,
                   const IsAboard& aboard, float dt);
/// After it: keeps the wheels on the ground that they found, where that and the chassis have got to.
void settle_wheels(const PhysicsWorld& world, BodyId chassis, const VehicleModel& model, VehicleMotion& motion,
                   float dt);

/// In the chassis' space. Its axle is X.
Pose pose_of_wheel(const WheelModel& model, const WheelMotion& motion);

}  // namespace tactus
