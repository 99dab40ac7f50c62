#include "scene/src/gltf/joints.h"

#include <algorithm>

namespace tactus::gltf {
namespace {

Limit limit_of(const Json& source, const Dialect& dialect) {
  Limit limit{.min = source.value("min", -unlimited), .max = source.value("max", unlimited)};
  if (!source.contains("stiffness")) return limit;
  const float stiffness = source["stiffness"];
  // Godot writes its solver's bias here, from 0.3 to 1, on joints that are meant to be rigid.
  if (!dialect.khronos && stiffness <= 1) return limit;
  // In the file a stiffness of zero is no spring at all, while in a Limit it is a hard stop.
  limit.stiffness = std::max(stiffness, 1e-6f);
  limit.damping = source.value("damping", 0.0f);
  return limit;
}

/// Two limits on one axis both hold, and the second decides how soft the ends are.
void narrow(Limit& axis, const Limit& limit) {
  const float low = std::max(axis.min, limit.min);
  const float high = std::min(axis.max, limit.max);
  axis = {.min = low, .max = std::max(low, high), .stiffness = limit.stiffness, .damping = limit.damping};
}

/// False if it needs a radial limit and that is in use on other axes.
bool apply_limit(const Json::array_t& listed, Limit limit, std::array<Limit, 3>& single, RadialLimit& radial) {
  std::array<bool, 3> chosen{};
  for (const Json& axis : listed) chosen[axis.get<std::size_t>()] = true;
  const bool together = std::count(chosen.begin(), chosen.end(), true) > 1;
  if (together && limit.max > 0) {
    const Axes axes{chosen[0], chosen[1], chosen[2]};
    if (radial.axes != Axes{} && radial.axes != axes) return false;
    if (limit.min <= 0) limit.min = -unlimited;
    radial.axes = axes;
    narrow(radial.limit, limit);
    return true;
  }
  // A distance of zero has no direction to push in, so its axes are locked one by one.
  if (together) limit.min = limit.max = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (chosen[axis]) narrow(single[axis], limit);
  }
  return true;
}

Motor motor_of(const Json& drive) {
  Motor motor{.speed = drive.value("velocityTarget", 0.0f),
              .max_force = drive.value("maxForce", unlimited),
              .stiffness = drive.value("stiffness", 0.0f),
              .damping = drive.value("damping", 0.0f),
              .mode = drive.value("mode", "") == "acceleration" ? MotorMode::acceleration : MotorMode::force};
  if (motor.stiffness > 0) motor.position = drive.value("positionTarget", 0.0f);
  // With neither the file's drive gives no force, while a Motor would be rigid.
  return motor.stiffness > 0 || motor.damping > 0 ? motor : Motor{};
}

}  // namespace

SixAxisJoint read_joint(Document& document, const Dialect& dialect, std::size_t index) {
  const Json& source = extension(document.json(), dialect.joints)["physicsJoints"][index];
  SixAxisJoint joint;
  for (const Json& entry : elements(source, "limits")) {
    const Limit limit = limit_of(entry, dialect);
    if (limit.min > limit.max) {
      document.warn(concat("joint ", index, " has a limit whose min is over its max, which leaves the axis free"));
      continue;
    }
    const bool linear = apply_limit(elements(entry, "linearAxes"), limit, joint.linear, joint.distance);
    const bool angular = apply_limit(elements(entry, "angularAxes"), limit, joint.angular, joint.cone);
    if (!linear || !angular) document.warn(concat("joint ", index, " has a second distance or cone, which is ignored"));
  }
  for (const Json& drive : elements(source, "drives")) {
    std::array<Motor, 3>& motors = drive["type"] == "linear" ? joint.linear_motors : joint.angular_motors;
    motors[drive["axis"].get<std::size_t>()] = motor_of(drive);
  }
  return joint;
}

}  // namespace tactus::gltf
