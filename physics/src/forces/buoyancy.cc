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

// Over a liquid's edge, a part counts by the share of its box that is inside, as seen from above.
struct Footprint {
  float share = 0;
  Vec3 shift{0};  // From the middle of the whole to that of the share.
};

Footprint footprint_in(const Liquid& liquid, const PlacedGeometry& part) {
  const Quat back = glm::conjugate(liquid.heading);
  const Vec3 middle = liquid.box.center();
  const Bounds box =
      part.geometry->bounds_at(glm::mat3_cast(back) * part.basis, middle + back * (part.origin - middle));
  const Bounds inside{glm::max(box.min, liquid.box.min), glm::min(box.max, liquid.box.max)};
  const Vec3 shares = inside.size() / glm::max(box.size(), 1e-12f);
  return {shares.x * shares.z, liquid.heading * (inside.center() - box.center()) * Vec3(1, 0, 1)};
}

sim::Displacement between(const PlacedGeometry& part, float low, float high) {
  const sim::Displacement top = sim::below(part, std::max(high, low)), bottom = sim::below(part, low);
  return {top.volume - bottom.volume, top.moment - bottom.moment};
}

// What a body has in one liquid.
struct Immersion {
  float volume = 0;
  Vec3 moment{0};       // About its centre of mass.
  float waterline = 0;  // About the area that the surface cuts.
};

// In the last of `liquids`, less what the others have of it.
void add_part(const PlacedGeometry& part, std::span<const Liquid> liquids, Vec3 center, Immersion& all) {
  const Bounds& box = liquids.back().box;
  const auto [share, shift] = footprint_in(liquids.back(), part);
  const sim::Displacement wet = between(part, box.min.y, box.max.y);
  if (!(share * wet.volume > 0)) return;
  float taken = 0;
  for (const Liquid& other : liquids.first(liquids.size() - 1)) {
    const float both = share + footprint_in(other, part).share - 1;
    if (both <= 0) continue;
    taken = std::max(
        taken, both * between(part, std::max(box.min.y, other.box.min.y), std::min(box.max.y, other.box.max.y)).volume);
  }
  const float own = positive_part(share - taken / wet.volume);
  all.volume += wet.volume * own;
  all.moment += (wet.moment + (part.origin - center + shift) * wet.volume) * own;
  const Bounds around = part.bounds();
  if (around.max.y > box.max.y) all.waterline += wet.volume * own / std::max(box.max.y - around.min.y, 1e-6f);
}

Vec3 angular_momentum(const sim::BodyData& body) {
  const Quat axes = body.motion.pose.rotation * body.inertia_axes;
  return axes * (body.inertia * (glm::conjugate(axes) * body.motion.angular));
}

// The part of `gain` that is left if what held the body in the last step, as cargo does, does so again.
Vec3 unopposed(Vec3 gain, Vec3 held) { return gain + glm::clamp(held, glm::min(-gain, 0.0f), glm::max(-gain, 0.0f)); }

// Drag acts on the velocity that the step ends with (backward Euler), so that a beach ball is as stable as a log. So
// does the change of the lift with depth, which comes to more drag on rising and on tilting.
void float_body(sim::World& world, Floater& floater, const Immersion& wet, const Liquid& liquid, float dt) {
  const std::uint32_t index = floater.body.index;
  constexpr float tilting_leverage = 3;  // At the edge of a raft.
  const sim::BodyData& body = world.bodies[index];
  const float mass = body.mass.kilograms;
  const Vec3 lift = -world.settings.gravity * liquid.density;
  const float speed = glm::distance(body.motion.linear, liquid.flow);
  const float area_by_volume = 1 / std::max(2 * body.inner_radius, 1e-6f);
  const float drag = liquid.density * wet.volume * (liquid.drag + liquid.form_drag * area_by_volume * speed / 2);
  const float bobbing = 2 * glm::length(lift) * wet.waterline * dt;
  const Vec3 resistance = drag + bobbing * Vec3(0, 1, 0), turning = drag + bobbing * tilting_leverage * Vec3(1, 0, 1);
  const Vec3 velocity = body.motion.linear, momentum = angular_momentum(body), righting = glm::cross(wet.moment, lift);
  const Vec3 gain = sim::coming_velocity(world, index, dt) + lift * (wet.volume / mass * dt) - velocity;
  const Vec3 undragged = velocity + unopposed(gain, velocity - floater.velocity) - liquid.flow;
  const Vec3 unturned = momentum + unopposed(righting * dt, momentum - floater.angular_momentum);
  const Vec3 torque = righting - unturned * turning / (mass + turning * dt);
  sim::add_load(world, index, lift * wet.volume - undragged * resistance / (1.0f + resistance / mass * dt), torque);
  floater.velocity = sim::coming_velocity(world, index, dt);
  floater.angular_momentum = momentum + torque * dt;
}

}  // namespace

void validate(const Liquid& liquid) {
  require_between("water.density", liquid.density, 0, 1e6f);
  require_between("water.drag", liquid.drag, 0, 1e4f);
  require_between("water.form_drag", liquid.form_drag, 0, 1e4f);
  require_between("water.flow's length", glm::length(liquid.flow), 0, 1e4f);
}

Bounds Liquid::reach() const {
  return Bounds{box.size() / -2.0f, box.size() / 2.0f}.transformed(Transform{box.center(), heading}.matrix());
}

void immerse(PhysicsWorld& world, std::span<const Liquid> liquids, std::vector<Floater>& floaters, float dt) {
  thread_local std::vector<Floater> before;
  before = floaters;
  floaters.clear();
  sim::World& data = world.data();
  const Liquid& liquid = liquids.back();
  const std::span<const Collider> parts = dynamic_parts_in(world, liquid.reach());
  auto known = before.begin();
  for (auto part = parts.begin(); part != parts.end();) {
    const BodyId id = part->body.body;
    if (liquid.flow != Vec3(0)) sim::wake(data, id.index);
    const sim::BodyData& body = data.bodies[id.index];
    Immersion wet;
    for (; part != parts.end() && part->body.body == id; ++part) {
      if (body.motion.awake) add_part(part->placed, liquids, body.motion.center, wet);
    }
    if (body.motion.awake && !(wet.volume > 0)) continue;
    while (known != before.end() && known->body.index < id.index) ++known;
    Floater floater =
        known != before.end() && known->body == id ? *known : Floater{id, body.motion.linear, angular_momentum(body)};
    if (body.motion.awake) float_body(data, floater, wet, liquid, dt);
    if (is_finite(floater.velocity) && is_finite(floater.angular_momentum)) floaters.push_back(floater);
  }
}

void wake_within(PhysicsWorld& world, const Bounds& box) {
  for (const Collider& part : dynamic_parts_in(world, box)) sim::wake(world.data(), part.body.body.index);
}

}  // namespace tactus
