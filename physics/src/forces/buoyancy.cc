#include "physics/internal/buoyancy.h"

#include "core/internal/checks.h"
#include "physics/src/forces/loads.h"
#include "physics/src/forces/submersion.h"
#include "physics/src/query/colliders.h"

namespace tactus {
namespace {

// By body, then by part. The list lasts until this thread's next call.
std::span<const Collider> dynamic_parts_in(const PhysicsWorld& world, const Bounds& box) {
  thread_local std::vector<Collider> parts;
  find_colliders(world, box, Vec3(0), parts);
  std::erase_if(parts, [&](const Collider& part) {
    return !world.data().bodies[part.body.body.index].dynamic() || !part.placed.bounds().overlaps(box);
  });
  return parts;
}

// With its moment about `center`. Over the liquid's edge, a part counts by the share of its box that is inside.
sim::Displacement displaced_by(const PlacedGeometry& part, const Bounds& liquid, Vec3 center) {
  const sim::Displacement top = sim::below(part, liquid.max.y), bottom = sim::below(part, liquid.min.y);
  const Bounds box = part.bounds();
  const Bounds inside{glm::max(box.min, liquid.min), glm::min(box.max, liquid.max)};
  const Vec3 shares = inside.size() / glm::max(box.size(), 1e-12f);
  const float share = shares.x * shares.z, volume = top.volume - bottom.volume;
  const Vec3 shift = (inside.center() - box.center()) * Vec3(1, 0, 1);
  return {volume * share, (top.moment - bottom.moment + (part.origin - center + shift) * volume) * share};
}

Vec3 angular_momentum(const sim::BodyData& body) {
  const Quat axes = body.motion.pose.rotation * body.inertia_axes;
  return axes * (body.inertia * (glm::conjugate(axes) * body.motion.angular));
}

// Drag acts on the velocity that the step ends with (backward Euler), so that a beach ball is as stable as a log.
void float_body(sim::World& world, std::uint32_t index, const sim::Displacement& displaced, const Liquid& liquid,
                float dt) {
  const sim::BodyData& body = world.bodies[index];
  const float mass = body.mass.kilograms;
  const Vec3 lift = -world.settings.gravity * liquid.density;
  const float speed = glm::distance(body.motion.linear, liquid.flow);
  const float area_by_volume = 1 / std::max(2 * body.inner_radius, 1e-6f);
  const float resistance =
      liquid.density * displaced.volume * (liquid.drag + liquid.form_drag * area_by_volume * speed / 2);
  const float kept = 1 / (1 + resistance / mass * dt);
  const Vec3 undragged = sim::coming_velocity(world, index, dt) + lift * (displaced.volume / mass * dt) - liquid.flow;
  sim::add_load(world, index, lift * displaced.volume - undragged * (kept * resistance),
                (glm::cross(displaced.moment, lift) - angular_momentum(body) * (resistance / mass)) * kept);
}

}  // namespace

void validate(const Liquid& liquid) {
  require_between("water.density", liquid.density, 0, 1e6f);
  require_between("water.drag", liquid.drag, 0, 1e4f);
  require_between("water.form_drag", liquid.form_drag, 0, 1e4f);
  require_between("water.flow's length", glm::length(liquid.flow), 0, 1e4f);
}

void immerse(PhysicsWorld& world, const Liquid& liquid, float dt) {
  sim::World& data = world.data();
  const std::span<const Collider> parts = dynamic_parts_in(world, liquid.box);
  for (auto part = parts.begin(); part != parts.end();) {
    const std::uint32_t index = part->body.body.index;
    if (liquid.flow != Vec3(0)) sim::wake(data, index);
    const sim::BodyState& motion = data.bodies[index].motion;
    sim::Displacement all;
    for (; part != parts.end() && part->body.body.index == index; ++part) {
      if (!motion.awake) continue;
      const sim::Displacement one = displaced_by(part->placed, liquid.box, motion.center);
      all = {all.volume + one.volume, all.moment + one.moment};
    }
    if (all.volume > 0) float_body(data, index, all, liquid, dt);
  }
}

void wake_within(PhysicsWorld& world, const Bounds& box) {
  for (const Collider& part : dynamic_parts_in(world, box)) sim::wake(world.data(), part.body.body.index);
}

}  // namespace tactus
