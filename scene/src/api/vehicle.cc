#include <tactus/scene/vehicle.h>

#include "core/internal/checks.h"
#include "scene/internal/simulation.h"
#include "scene/src/api/writable.h"
#include "scene/src/rigs/vehicle_builder.h"

namespace tactus {

Vehicle Scene::add_vehicle(NodeId chassis, const VehicleDef& def) {
  const Slot slot = writable(wall_, graph_, chassis, "Scene::add_vehicle");
  try {
    if (has_vehicle(chassis)) fail("it is a vehicle already");
    if (!has_body(chassis) || has_character(chassis)) fail("it needs a body, such as dynamic_body(1200)");
    simulation_.vehicles().add(chassis, build_vehicle(graph_, simulation_.bodies(), slot, def));
  } catch (const Error& error) {
    fail("Scene::add_vehicle: ", graph_.label(chassis), ": ", error.what());
  }
  body(chassis).wake();
  return {this, chassis};
}

void Scene::remove_vehicle(NodeId chassis) {
  wall_.check_simulation_write("Scene::remove_vehicle");
  if (!has_vehicle(chassis)) return;
  for (const NodeId hub : simulation_.vehicles().find(chassis)->setup->hubs) remove(hub);
  simulation_.vehicles().remove(chassis);
  if (contains(chassis) && has_body(chassis)) body(chassis).wake();
}

bool Scene::has_vehicle(NodeId chassis) const {
  return contains(chassis) && simulation_.vehicles().find(chassis) != nullptr;
}

Vehicle Scene::vehicle(NodeId chassis) { return std::as_const(*this).vehicle(chassis); }

const Vehicle Scene::vehicle(NodeId chassis) const {
  const Vehicle handle(this, chassis);
  static_cast<void>(handle.data());
  return handle;
}

VehicleData& Vehicle::data() const {
  static_cast<void>(scene_->graph_.slot(chassis_, "Scene::vehicle"));
  VehicleData* found = scene_->simulation_.vehicles().find(chassis_);
  if (found == nullptr)
    fail("Scene::vehicle: ", scene_->graph_.label(chassis_), " is not a vehicle; make it one with add_vehicle");
  return *found;
}

VehicleControls& Vehicle::controls(std::string_view what) {
  scene_->wall_.check_simulation_write(what);
  return data().motion.controls;
}

float Vehicle::speed() const { return data().motion.speed; }
int Vehicle::wheel_count() const { return static_cast<int>(data().motion.wheels.size()); }

bool Vehicle::on_ground() const {
  return std::ranges::any_of(data().motion.wheels,
                             [](const WheelMotion& wheel) { return static_cast<bool>(wheel.ground); });
}

Wheel Vehicle::wheel(int index) const {
  if (index < 0 || index >= wheel_count())
    fail("a vehicle's wheel must be from 0 to ", wheel_count() - 1, ", not ", index);
  const WheelMotion& wheel = data().motion.wheels[index];
  PhysicsWorld& physics = scene_->simulation_.physics();
  std::optional<Ground> ground;
  if (physics.contains(wheel.ground)) {
    const Body under = physics.body(wheel.ground);
    const Vec3 belt = under.pose().rotation * under.surface().velocity;
    ground = Ground{under.ref(), wheel.point, wheel.normal, under.velocity_at(wheel.point) + belt};
  }
  return {data().setup->hubs[index], ground,     wheel.load, wheel.slip, wheel.skidding,
          wheel.compression,         wheel.spin, wheel.steer};
}

void Vehicle::drive(float throttle, float steer) {
  VehicleControls& set = controls("Vehicle::drive");
  require_finite("Vehicle::drive: throttle", throttle);
  require_finite("Vehicle::drive: steer", steer);
  set.throttle = std::clamp(throttle, -1.0f, 1.0f);
  set.steer = std::clamp(steer, -1.0f, 1.0f);
}

void Vehicle::brake(float amount) {
  VehicleControls& set = controls("Vehicle::brake");
  require_finite("Vehicle::brake: amount", amount);
  set.brake = std::clamp(amount, 0.0f, 1.0f);
}

void Vehicle::handbrake(bool on) { controls("Vehicle::handbrake").handbrake = on; }

}  // namespace tactus
