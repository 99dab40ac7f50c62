// What can be asked of the camera: its checks, and its fields.

#include "core/internal/state_fields.h"
#include "scene/src/graph/node_checks.h"
#include "scene/src/visual/camera_rig.h"

namespace tactus {
namespace {

void controller_fields(NamedFields& fields, Orbit& orbit) {
  fields("target", orbit.target);
  fields("distance", orbit.distance);
  fields("yaw", orbit.yaw);
  fields("pitch", orbit.pitch);
  fields("left_button", orbit.left_button);
  if (fields.restoring()) validate(orbit);
}

void controller_fields(NamedFields& /*fields*/, CameraRig::Fixed& /*fixed*/) {}

void controller_fields(NamedFields& fields, Fly& fly) {
  fields("speed", fly.speed);
  if (fields.restoring()) validate(fly);
}

void controller_fields(NamedFields& fields, Follow& follow) {
  fields.plain("node", follow.node);
  fields.plain("offset", follow.offset);
  fields.plain("aim", follow.aim);
  fields("lag", follow.lag);
  fields("turns", follow.turns);
  fields("level", follow.level);
  fields("clearance", follow.clearance);
  fields("layers", follow.layers);
  if (fields.restoring()) validate(follow);
}

void controller_fields(NamedFields& fields, CameraRig::Riding& riding) { fields.plain("node", riding.node); }

}  // namespace

void validate(const Orbit& orbit) {
  if (orbit.target) require_finite("orbit.target", *orbit.target);
  if (orbit.distance) require_positive("orbit.distance", *orbit.distance);
  require_finite("orbit.yaw", orbit.yaw);
  require_between("orbit.pitch", orbit.pitch, -pi / 2, pi / 2);
}

void validate(const Fly& fly) { require_positive("fly.speed", fly.speed); }

void validate(const Follow& follow) {
  require_finite("follow.offset", follow.offset);
  require_finite("follow.aim", follow.aim);
  require_not_negative("follow.lag", follow.lag);
  require_between("follow.clearance", follow.clearance, 0, 1000);
}

void CameraRig::Choice::state(NamedFields& fields) {
  fields.one_of("controller", controller, [&](auto& chosen) { controller_fields(fields, chosen); });
  fields.plain("pose", view.pose);
  fields("lens", view.camera);
  fields("automatic", automatic);
  if (!fields.restoring()) return;
  view.pose = checked({view.pose.position, view.pose.rotation}).pose();
  validate(view.camera);
}

}  // namespace tactus
