#include <tactus/physics/joint.h>

#include "core/internal/checks.h"
#include "core/internal/exact_math.h"
#include "physics/internal/surface_checks.h"
#include "physics/internal/vehicles.h"

namespace tactus {
namespace {

void check_vehicle(const VehicleModel& model) {
  constexpr std::size_t most_wheels = 64;
  if (model.wheels.empty() || model.wheels.size() > most_wheels) {
    fail("a vehicle must have from 1 to ", most_wheels, " wheels, not ", grouped(model.wheels.size()));
  }
  for (std::size_t at = 0; at < model.wheels.size(); ++at) {
    const WheelModel& wheel = model.wheels[at];
    require_between(concat("wheels[", at, "].position's length"), glm::length(wheel.position), 0, 1000);
    require_between(concat("wheels[", at, "].radius"), wheel.radius, 0.001f, 100);
    require_between(concat("wheels[", at, "].travel"), wheel.travel, 0.001f, 100);
  }
  require_between("acceleration", model.acceleration, 0, 1000);
  require_between("top_speed", model.top_speed, 0.001f, 1000);
  require_between("braking", model.braking, 0, 1000);
  require_between("coasting", model.coasting, 0, 1000);
  require_between("max_steer", model.max_steer, 0, degrees(80));
  require_between("steer_time", model.steer_time, 0, 100);
  require_between("frequency", model.frequency, 0.01f, 100);
  require_between("damping", model.damping, 0, 100);
  require_between("anti_roll", model.anti_roll, 0, 10);
  require_between("tipping", model.tipping, 0, 1);
  require_valid("tyre", model.tyre);
}

// The wheel that mirrors this one, to within its radius.
std::uint32_t partner_of(std::span<const WheelModel> wheels, std::uint32_t own) {
  const Vec3 mirrored = wheels[own].position * Vec3(-1, 1, 1);
  std::uint32_t partner = own;
  float nearest = wheels[own].radius;
  for (std::uint32_t other = 0; other < wheels.size(); ++other) {
    const float distance = glm::distance(wheels[other].position, mirrored);
    if (distance >= nearest) continue;
    nearest = distance;
    partner = other;
  }
  return partner;
}

}  // namespace

// It turns about the line through the wheels that do not steer, or through the middle if they all do.
void lay_out(VehicleModel& model) {
  check_vehicle(model);
  const bool all_steer = std::ranges::all_of(model.wheels, &WheelModel::steers);
  float sum = 0, count = 0;
  for (const WheelModel& wheel : model.wheels) {
    if (wheel.steers && !all_steer) continue;
    sum += wheel.position.z;
    ++count;
  }
  model.wheelbase = 0;
  for (std::uint32_t at = 0; at < model.wheels.size(); ++at) {
    WheelModel& wheel = model.wheels[at];
    wheel.partner = partner_of(model.wheels, at);
    wheel.lead = sum / count - wheel.position.z;
    if (wheel.steers) model.wheelbase = std::max(model.wheelbase, std::abs(wheel.lead));
  }
}

Pose pose_of_wheel(const WheelModel& model, const WheelMotion& motion) {
  const Quat roll = rotation_by({-motion.angle, 0, 0});
  return {model.position - Vec3(0, model.travel - std::min(motion.compression, model.travel), 0),
          motion.steer == 0 ? roll : rotation_by({0, -motion.steer, 0}) * roll};
}

}  // namespace tactus
