#include "scene/src/rigs/vehicle_set.h"

#include "core/internal/checks.h"
#include "core/internal/state_fields.h"
#include "physics/internal/surface_checks.h"
#include "scene/src/sim/body_sync.h"

namespace tactus {
namespace {

void vehicle_model_fields(auto& fields, auto& model) {
  fields.list("wheels", model.wheels, [&](auto& wheel) {
    fields.plain("position", wheel.position);
    fields.plain("radius", wheel.radius);
    fields.plain("travel", wheel.travel);
    fields.plain("steers", wheel.steers);
    fields.plain("driven", wheel.driven);
    fields.plain("handbrake", wheel.handbrake);
  });
  fields.plain("acceleration", model.acceleration);
  fields.plain("top_speed", model.top_speed);
  fields.plain("braking", model.braking);
  fields.plain("coasting", model.coasting);
  fields.plain("max_steer", model.max_steer);
  fields.plain("steer_time", model.steer_time);
  fields.plain("frequency", model.frequency);
  fields.plain("damping", model.damping);
  fields.plain("anti_roll", model.anti_roll);
  fields.plain("tipping", model.tipping);
  fields.group("tyre", [&] { surface_fields(fields, model.tyre); });
  fields.plain("assists", model.assists);
}

void vehicle_motion_fields(auto& fields, auto& motion) {
  fields.plain("throttle", motion.controls.throttle);
  fields.plain("steer", motion.controls.steer);
  fields.plain("brake", motion.controls.brake);
  fields.plain("handbrake", motion.controls.handbrake);
  fields.plain("steering", motion.steering);
  fields.plain("speed", motion.speed);
  fields.plain("held", motion.held);
  fields.list("wheels", motion.wheels, [&](auto& wheel) {
    fields.plain("compression", wheel.compression);
    fields.plain("spin", wheel.spin);
    fields.plain("angle", wheel.angle);
    fields.plain("steer", wheel.steer);
    fields.plain("load", wheel.load);
    fields.plain("traction", wheel.traction);
    fields.plain("slip", wheel.slip);
    fields.plain("skidding", wheel.skidding);
    fields.plain("ground", wheel.ground);
    fields.plain("point", wheel.point);
    fields.plain("normal", wheel.normal);
  });
}

void vehicles_fields(auto& fields, auto& vehicles) {
  fields.list("vehicles", vehicles, [&](auto& vehicle) {
    fields.plain("chassis", vehicle.chassis);
    fields.shared(vehicle.setup, [&](auto& setup) {
      fields.group("model", [&] { vehicle_model_fields(fields, setup.model); });
      fields.plain("hubs", setup.hubs);
    });
    vehicle_motion_fields(fields, vehicle.motion);
  });
}

bool is_sound(const WheelMotion& wheel) {
  return std::abs(wheel.angle) + std::abs(wheel.steer) < 16 &&
         is_finite(wheel.point + wheel.normal +
                   Vec3(wheel.traction, wheel.compression + wheel.spin + wheel.load + wheel.slip));
}

void check_saved(VehicleData& vehicle) {
  VehicleSetup setup = *vehicle.setup;
  lay_out(setup.model);
  const VehicleMotion& motion = vehicle.motion;
  const auto within_one = [](float value) { return std::abs(value) <= 1; };
  const std::array controls{motion.controls.throttle, motion.controls.steer, motion.controls.brake, motion.steering};
  if (setup.hubs.size() != setup.model.wheels.size() || setup.hubs.size() != motion.wheels.size() ||
      !std::ranges::all_of(controls, within_one) || !std::isfinite(motion.speed + motion.held) ||
      !std::ranges::all_of(motion.wheels, is_sound)) {
    fail("in the saved state, the vehicle of node ", vehicle.chassis.index, " is impossible");
  }
  vehicle.setup = std::make_shared<const VehicleSetup>(std::move(setup));
}

}  // namespace

Transform hub_transform(const WheelModel& model, const WheelMotion& motion, Vec3 scale) {
  const Pose pose = pose_of_wheel(model, motion);
  return {pose.position / scale, pose.rotation, 1.0f / scale};
}

void VehicleSet::add(NodeId chassis, VehicleSetup setup) {
  VehicleMotion motion;
  motion.wheels.resize(setup.hubs.size());
  vehicles_.insert(std::ranges::lower_bound(vehicles_, chassis, {}, &VehicleData::chassis),
                   {chassis, std::make_shared<const VehicleSetup>(std::move(setup)), std::move(motion)});
}

void VehicleSet::remove(NodeId chassis) {
  std::erase_if(vehicles_, [&](const VehicleData& vehicle) { return vehicle.chassis == chassis; });
}

VehicleData* VehicleSet::find(NodeId chassis) {
  const auto found = std::ranges::lower_bound(vehicles_, chassis, {}, &VehicleData::chassis);
  return found != vehicles_.end() && found->chassis == chassis ? &*found : nullptr;
}

void VehicleSet::before_physics(const SceneGraph& graph, PhysicsWorld& physics, float dt) {
  std::erase_if(vehicles_, [&](const VehicleData& vehicle) { return !graph.contains(vehicle.chassis); });
  for (VehicleData& vehicle : vehicles_) {
    const BodyId body = graph.node(vehicle.chassis.index).body;
    if (body) {
      const auto aboard = [&graph, chassis = vehicle.chassis.index](NodeId node) {
        Slot above = node.index;
        while (above != no_slot && above != chassis) above = graph.node(above).parent;
        return above == chassis;
      };
      drive_vehicle(physics, body, vehicle.setup->model, vehicle.motion, aboard, dt);
    } else {
      vehicle.motion.speed = 0;
      std::ranges::fill(vehicle.motion.wheels, WheelMotion{});
    }
  }
}

void VehicleSet::after_physics(const SceneGraph& graph, BodySync& bodies, const PhysicsWorld& physics, float dt) {
  for (auto& [chassis, setup, motion] : vehicles_) {
    const BodyId body = graph.node(chassis.index).body;
    if (!body) continue;
    settle_wheels(physics, body, setup->model, motion, dt);
    // A chassis that overflows is disabled, and must leave its wheels fit to be saved.
    if (!std::isfinite(motion.speed)) motion.speed = 0;
    for (std::size_t at = 0; at < motion.wheels.size(); ++at) {
      if (!is_sound(motion.wheels[at])) motion.wheels[at] = {};
      const NodeId hub = setup->hubs[at];
      if (!graph.contains(hub)) continue;
      const Transform place =
          hub_transform(setup->model.wheels[at], motion.wheels[at], graph.transform(chassis.index).current.scale);
      if (place != graph.transform(hub.index).current)
        bodies.set_local(hub.index, place, Move::blend, BodySync::Carry::all_but_dynamic);
    }
  }
}

void VehicleSet::hash(Hasher& hasher) const {
  HashedFields fields(hasher);
  if (!vehicles_.empty()) vehicles_fields(fields, vehicles_);
}

void VehicleSet::state(NamedFields& fields) {
  vehicles_fields(fields, vehicles_);
  if (!fields.restoring()) return;
  if (std::ranges::adjacent_find(vehicles_, std::greater_equal(), &VehicleData::chassis) != vehicles_.end()) {
    fail("the saved state's vehicles are out of order");
  }
  for (VehicleData& vehicle : vehicles_) check_saved(vehicle);
}

std::size_t VehicleSet::bytes() const {
  std::size_t bytes = vehicles_.size() * sizeof(VehicleData);
  for (const VehicleData& vehicle : vehicles_) bytes += vehicle.motion.wheels.size() * sizeof(WheelMotion);
  return bytes;
}

}  // namespace tactus
