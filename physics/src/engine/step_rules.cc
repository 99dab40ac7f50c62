#include "physics/src/engine/step_rules.h"

#include <algorithm>

#include "physics/src/world/bodies.h"
#include "physics/src/world/joint_geometry.h"

namespace tactus::sim {
namespace {

// A motor that goes to a position runs until it has arrived or stalled. A plain spring is no motor.
bool is_running(const World& world, std::uint32_t joint) {
  constexpr float least = 1e-3f;  // Of both the way left and the speed.
  const JointSetup& setup = world.joints[joint];
  for (const auto [kind, axis] : setup.form.used_rows()) {
    const Motor& motor = setup.def.motors[axis];
    if (kind == RowKind::speed_motor && motor.speed != 0) return true;
    if (kind != RowKind::position_motor || setup.def.kind == JointKind::spring) continue;
    const AxisReading now = read_axis(world, joint, axis);
    const float way = motor.position.value_or(0) - now.position;
    if (std::abs(way) > least && now.speed * (way < 0 ? -1.0f : 1.0f) > least) return true;
  }
  return false;
}

}  // namespace

void accelerate(World& world, std::uint32_t index, float dt) {
  BodyData& body = world.bodies[index];
  if (!body.dynamic()) {
    body.shift = body.motion.linear * dt;
    const Quat& rotation = body.motion.pose.rotation;
    body.turned =
        body.motion.angular == Vec3(0) ? rotation : glm::normalize(rotation_by(body.motion.angular * dt) * rotation);
    return;
  }
  const BodyDef& def = world.setups[index].def;
  BodyState& motion = body.motion;
  const Vec3 kept = freedom(def.lock_position) / (1 + def.linear_damping * dt);
  const Vec3 spin_kept = freedom(def.lock_rotation) / (1 + def.angular_damping * dt);
  Vec3 kick = world.settings.gravity * (def.gravity_factor * dt);
  if (motion.pending) {
    const Vec3 angular_impulse = world.pending[index].torque * dt;
    kick += world.pending[index].force * Vec3(body.mass.inverse) * dt;
    motion.angular += spin_from(body, angular_impulse);
    body.kick.angular_impulse = angular_impulse * spin_kept;
  }
  body.kick.whole = kick * kept;
  motion.linear = motion.linear * kept + body.kick.whole;
  motion.angular *= spin_kept;
}

// A stray that was disabled may have woken some. That itself stays, so that its pose is reported.
void take_woken(World& world, std::vector<std::uint32_t>& stepped, float dt) {
  tidy_awake(world);
  if (std::ranges::equal(stepped, world.awake)) return;
  const auto listed = std::ssize(stepped);
  for (const std::uint32_t body : world.awake) {
    if (std::binary_search(stepped.begin(), stepped.begin() + listed, body)) continue;
    accelerate(world, body, dt);
    append(stepped, body);
  }
  std::sort(stepped.begin(), stepped.end());
}

void keep_driven_awake(World& world, std::span<const std::uint32_t> joints) {
  for (const std::uint32_t joint : joints) {
    if (!world.settings.sleeping || !is_running(world, joint)) continue;
    for (const BodyId end : {world.joints[joint].a, world.joints[joint].b}) {
      if (end) world.bodies[end.index].motion.rest_time = 0;
    }
  }
}

// A body that is being pushed out of another moves with no velocity. Nothing would stop one that is alone, so that has
// to be far slower.
void count_rest(World& world, std::uint32_t index, bool alone, float dt) {
  const PhysicsSettings& settings = world.settings;
  BodyData& body = world.bodies[index];
  BodyState& motion = body.motion;
  const float scale = alone ? 0.01f : 1;
  const bool resting = glm::length(motion.linear) <= settings.sleep_speed * scale &&
                       glm::length(body.shift) <= settings.sleep_speed * dt &&
                       glm::length(motion.angular) <= settings.sleep_spin * scale && world.setups[index].def.can_sleep;
  motion.rest_time = resting ? motion.rest_time + dt : 0;
}

}  // namespace tactus::sim
