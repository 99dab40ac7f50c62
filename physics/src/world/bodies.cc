#include "physics/src/world/bodies.h"

#include <algorithm>
#include <cmath>

namespace tactus::sim {
namespace {

MassProperties mass_properties(const BodyDef& def, const BodyData& body) {
  if (!body.dynamic()) return {};
  // Each round makes the axes y, z, x into x, y, z.
  Vec3 moments = body.inertia;
  Quat axes = body.inertia_axes;
  while ((moments.y > moments.x && moments.y > moments.z) || (moments.y < moments.x && moments.y < moments.z)) {
    moments = {moments.y, moments.z, moments.x};
    axes *= Quat(0.5f, 0.5f, 0.5f, 0.5f);
  }
  const float least = std::min(moments.x, moments.z), greatest = std::max(moments.x, moments.z);
  if (greatest < 1.0001f * least) moments = Vec3(moments.y);
  const bool tumbles = least > 0 && def.lock_rotation == Axes{};
  return {Vec4(freedom(def.lock_position) / def.mass, body.inner_radius),
          Vec4(moments, greatest > 0 ? std::sqrt(greatest / def.mass) : 1e30f),
          Vec4(freedom(def.lock_rotation), tumbles ? 1 : 0), axes, def.mass};
}

void derive_mass(const BodyDef& def, BodyData& body) {
  const ShapeData* shape = def.shape ? &ShapeData::of(def.shape) : nullptr;
  const Vec3 shape_center = shape != nullptr ? shape->center_of_mass : Vec3(0);
  body.local_center = def.center_of_mass.value_or(shape_center);
  if (def.inertia) {
    body.inertia = *def.inertia;
    body.inertia_axes = def.inertia_rotation;
  } else {
    body.inertia = (shape != nullptr ? shape->principal_inertia : Vec3(0.1f)) * def.mass;
    body.inertia_axes = shape != nullptr ? shape->principal_axes : no_rotation;
  }
  body.inner_radius = shape != nullptr ? shape->inner_radius : 0;
  body.outer_radius = shape != nullptr ? shape->outer_radius + glm::distance(shape_center, body.local_center) : 0;
}

void derive_surfaces(const BodyDef& def, BodyData& body) {
  body.conveys = body.one_way = false;
  if (!def.shape) return;
  for (const ShapeLeaf& leaf : ShapeData::of(def.shape).leaves) {
    const Surface& surface = leaf.surface ? *leaf.surface : def.surface;
    body.conveys = body.conveys || surface.velocity != Vec3(0);
    body.one_way = body.one_way || surface.one_way != Vec3(0);
  }
}

}  // namespace

std::uint32_t index_of(const World& world, BodyId id) {
  if (!id) fail("the body id is a default one, which names no body");
  if (!world.body_ids.contains(id)) {
    fail("body ", id.index, " has been removed, so its id is stale: ask `contains` first");
  }
  return id.index;
}

std::uint32_t index_of(const World& world, JointId id) {
  if (!id) fail("the joint id is a default one, which names no joint");
  if (!world.joint_ids.contains(id)) {
    fail("joint ", id.index, " has been removed or has broken, so its id is stale: ask `contains` first");
  }
  return id.index;
}

const Surface& surface_of(const World& world, const Proxy& proxy) {
  const BodyDef& def = world.setups[proxy.body].def;
  const std::optional<Surface>& own = ShapeData::of(def.shape).leaves[proxy.part].surface;
  return own ? *own : def.surface;
}

void derive(World& world, std::uint32_t body) {
  BodyData& data = world.bodies[body];
  grow_to(world.refs, body + 1);
  world.refs[body] = {world.body_ids.id_at(body), world.setups[body].node, world.setups[body].tag};
  data.kind = world.setups[body].def.kind;
  data.basis = glm::mat3_cast(data.motion.pose.rotation);
  const Vec3 old_center = data.local_center;
  derive_mass(world.setups[body].def, data);
  derive_surfaces(world.setups[body].def, data);
  data.mass = mass_properties(world.setups[body].def, data);
  if (!data.joints.empty()) world.chains.forget();
  if (data.local_center != old_center) set_pose(data, data.motion.pose);
}

void set_pose(BodyData& body, const Pose& pose) {
  body.motion.pose = pose;
  body.basis = glm::mat3_cast(pose.rotation);
  body.motion.center = pose.position;
  body.motion.remainder = Vec3(0);
  move_center(body.motion, body.basis * body.local_center);
}

Vec3 spin_from(const BodyData& body, Vec3 impulse) {
  const Mat3 axes = body.inertia_axes.w == 1 ? body.basis : body.basis * glm::mat3_cast(body.inertia_axes);
  const Vec3 free(body.mass.free_to_turn);
  Vec3 spin = into(axes, impulse * free);
  for (int i = 0; i < 3; ++i) spin[i] = body.inertia[i] > 0 ? spin[i] / body.inertia[i] : 0;
  return axes * spin * free;
}

void wake(World& world, std::uint32_t body) {
  BodyState& motion = world.bodies[body].motion;
  if (world.bodies[body].kind == BodyKind::fixed || motion.disabled) return;
  motion.rest_time = 0;
  world.changes.motions.mark_item(body);
  if (!motion.awake) wake_as_it_is(world, body);
}

void wake_as_it_is(World& world, std::uint32_t body) {
  world.bodies[body].motion.awake = true;
  ++world.awake_count;
  append(world.awake, body);
  world.awake_tidy = false;
}

void put_to_sleep(World& world, std::uint32_t body) {
  BodyState& motion = world.bodies[body].motion;
  motion.linear = motion.angular = Vec3(0);
  motion.rest_time = 0;
  motion.pending = motion.arrived = false;
  world.changes.motions.mark_item(body);
  if (!motion.awake) return;
  motion.awake = false;
  --world.awake_count;
  world.awake_tidy = false;
}

void wake_around(World& world, std::uint32_t body) {
  find_waiting_pairs(world);
  wake(world, body);
  for (const Link& link : world.bodies[body].links) {
    const Pair& pair = world.pairs[link.pair];
    if (pair.has_state() || world.within_reach(pair)) wake(world, link.other);
  }
  for (const std::uint32_t joint : world.bodies[body].joints) {
    for (const BodyId end : {world.joints[joint].a, world.joints[joint].b}) {
      if (end) wake(world, end.index);
    }
  }
}

void tidy_awake(World& world) {
  if (std::exchange(world.awake_tidy, true)) return;
  std::erase_if(world.awake, [&](std::uint32_t body) { return !world.bodies[body].motion.awake; });
  if (!std::is_sorted(world.awake.begin(), world.awake.end())) std::sort(world.awake.begin(), world.awake.end());
  world.awake.erase(std::unique(world.awake.begin(), world.awake.end()), world.awake.end());
}

}  // namespace tactus::sim
