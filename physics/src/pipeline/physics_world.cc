#include "physics/internal/physics_world.h"

#include <algorithm>

#include "core/internal/checks.h"
#include "physics/src/pipeline/pipeline.h"
#include "physics/src/world/bodies.h"
#include "physics/src/world/joint.h"

namespace tactus {
namespace {

Pose checked_body_pose(const Pose& pose) {
  require_finite("body.position", pose.position);
  return {pose.position, require_rotation("body.rotation", pose.rotation)};
}

}  // namespace

void PhysicsSettings::state(State& state) {
  state("gravity", gravity);
  state("iterations", iterations);
  state("sleeping", sleeping);
  state("sleep_speed", sleep_speed);
  state("sleep_spin", sleep_spin);
  state("sleep_time", sleep_time);
  state("bounce_speed", bounce_speed);
  state("chains", chains);
  state("bounds", bounds);
}

std::string_view engine_name(PhysicsEngine engine) { return engine == PhysicsEngine::bullet ? "bullet" : "tactus"; }

void validate(const PhysicsSettings& settings) {
  if (settings.engine > PhysicsEngine::bullet) fail("physics.engine is not one of PhysicsEngine's values");
  require_finite("physics.gravity", settings.gravity);
  if (settings.iterations < 1 || settings.iterations > 1000) {
    fail("physics.iterations must be from 1 to 1000, not ", settings.iterations);
  }
  require_not_negative("physics.sleep_speed", settings.sleep_speed);
  require_not_negative("physics.sleep_spin", settings.sleep_spin);
  require_not_negative("physics.sleep_time", settings.sleep_time);
  require_not_negative("physics.bounce_speed", settings.bounce_speed);
  require_finite("physics.bounds.min", settings.bounds.min);
  require_finite("physics.bounds.max", settings.bounds.max);
  if (settings.bounds.empty()) fail("physics.bounds is empty: its max must be above its min on every axis");
}

PhysicsWorld::PhysicsWorld(const PhysicsSettings& settings, Workers* workers, const Wall* wall, LaneWidth lanes)
    : data_(std::make_unique<sim::World>()) {
  validate(settings);
  data_->settings = settings;
  data_->wall = wall;
  pipeline_ = std::make_unique<sim::Pipeline>(*data_, workers, lanes);
  moment_ = engine_moment_ = {&pipeline_->engine()};
}

PhysicsWorld::~PhysicsWorld() = default;

BodyId PhysicsWorld::add(const BodyDef& def, const Pose& pose, NodeId node, Tag tag) {
  sim::World& world = *data_;
  validate(def);
  const Pose start = checked_body_pose(pose);
  sim::BodySetup setup{def, node, tag};
  setup.def.linear_velocity = setup.def.angular_velocity = Vec3(0);
  setup.def.inertia_rotation = require_rotation("body.inertia_rotation", def.inertia_rotation);
  sim::BodyState motion{.pose = start, .center = start.position};
  if (def.kind != BodyKind::fixed) {
    motion.linear = def.linear_velocity;
    motion.angular = def.angular_velocity;
  }

  const BodyId id = world.body_ids.create();
  grow_to(world.setups, id.index + 1);
  grow_to(world.bodies, id.index + 1);
  world.setups[id.index] = std::move(setup);
  world.bodies[id.index].motion = motion;
  sim::seal_body(world, id.index);
  sim::derive(world, id.index);
  sim::attach(world, id.index);
  sim::wake_around(world, id.index);
  world.log_push(id.index, Push::Kind::created, motion.linear, motion.angular);
  return id;
}

void PhysicsWorld::remove(BodyId id) {
  if (!contains(id)) return;
  sim::World& world = *data_;
  sim::BodyData& body = world.bodies[id.index];
  sim::wake_around(world, id.index);
  while (!body.joints.empty()) sim::remove_joint(world, body.joints.back());
  sim::detach(world, id.index);
  sim::put_to_sleep(world, id.index);
  std::erase_if(world.ignored, [&](const auto& ends) { return ends[0] == id.index || ends[1] == id.index; });
  body.reset();
  world.setups[id.index] = {};
  world.changes.setups.mark_item(id.index);
  world.body_ids.destroy(id);
}

bool PhysicsWorld::contains(BodyId id) const { return data_->body_ids.contains(id); }
bool PhysicsWorld::contains(JointId id) const { return data_->joint_ids.contains(id); }

Body PhysicsWorld::body(BodyId id) {
  sim::index_of(*data_, id);
  return {this, id};
}

Joint PhysicsWorld::joint(JointId id) {
  sim::index_of(*data_, id);
  return {this, id};
}

std::vector<JointId> PhysicsWorld::joints_of(BodyId id) const {
  std::vector<JointId> ids;
  for (const std::uint32_t joint : data_->bodies[sim::index_of(*data_, id)].joints) {
    ids.push_back(data_->joint_ids.id_at(joint));
  }
  return ids;
}

Pose PhysicsWorld::pose(BodyId id) const { return data_->bodies[sim::index_of(*data_, id)].motion.pose; }

void PhysicsWorld::teleport(BodyId id, const Pose& pose) {
  sim::World& world = *data_;
  const std::uint32_t index = sim::index_of(world, id);
  const Pose target = checked_body_pose(pose);
  sim::BodyData& body = world.bodies[index];
  sim::wake_around(world, index);
  sim::set_pose(body, target);
  world.log_push(index, Push::Kind::placed);
  world.changes.motions.mark_item(index);
  if (body.motion.pending) world.pending[index].has_target = 0;
  if (std::exchange(body.motion.disabled, false)) {
    world.chains.forget();
    sim::attach(world, index);
  } else {
    sim::place_proxies(world, index);
    sim::refit(world, index);
  }
  sim::wake_around(world, index);
}

bool PhysicsWorld::resting(BodyId id) const {
  const sim::BodyState& motion = data_->bodies[sim::index_of(*data_, id)].motion;
  return !motion.awake || motion.rest_time > 0;
}

void PhysicsWorld::nudge(BodyId id, const Pose& pose) {
  const std::uint32_t index = sim::index_of(*data_, id);
  sim::set_pose(data_->bodies[index], checked_body_pose(pose));
  data_->changes.motions.mark_item(index);
  sim::place_proxies(*data_, index);
  sim::refit(*data_, index);
}

void PhysicsWorld::move_kinematic(BodyId id, const Pose& pose) {
  const std::uint32_t index = sim::index_of(*data_, id);
  const Pose target = checked_body_pose(pose);
  sim::BodyData& body = data_->bodies[index];
  if (body.kind != BodyKind::kinematic) fail("only a kinematic body can be moved to a pose: teleport any other");
  if (body.motion.disabled) return teleport(id, target);
  if (!body.motion.awake && target == body.motion.pose) return;
  data_->edit_pending(index).target = target;
  data_->edit_pending(index).has_target = 1;
  data_->log_push(index, Push::Kind::steered);
  sim::wake(*data_, index);
}

void PhysicsWorld::set_shape(BodyId id, const Shape& shape) {
  const std::uint32_t index = sim::index_of(*data_, id);
  BodyDef def = data_->setups[index].def;
  def.shape = shape;
  validate(def);
  sim::rebuild(*data_, index, [&] { data_->setups[index].def = def; });
}

void PhysicsWorld::set_tag(BodyId id, Tag tag) {
  data_->setups[sim::index_of(*data_, id)].tag = tag;
  data_->refs[id.index].tag = tag;
  sim::seal_body(*data_, id.index);
}

void PhysicsWorld::set_ignored(BodyId a, BodyId b, bool ignored) {
  sim::World& world = *data_;
  const std::uint32_t first = sim::index_of(world, a);
  const std::uint32_t second = sim::index_of(world, b);
  const std::array ends{std::min(first, second), std::max(first, second)};
  const auto place = std::lower_bound(world.ignored.begin(), world.ignored.end(), ends);
  if (a == b || ignored == (place != world.ignored.end() && *place == ends)) return;
  ignored ? world.ignored.insert(place, ends) : world.ignored.erase(place);
  sim::refilter(world, first, second);
  sim::wake(world, first);
  sim::wake(world, second);
}

const PhysicsSettings& PhysicsWorld::settings() const { return data_->settings; }

void PhysicsWorld::set_gravity(Vec3 gravity) {
  require_finite("gravity", gravity);
  if (std::exchange(data_->settings.gravity, gravity) == gravity) return;
  for (std::uint32_t index = 0; index < data_->bodies.size(); ++index) {
    if (data_->bodies[index].dynamic()) sim::wake(*data_, index);
  }
}

void PhysicsWorld::set_impulse_fraction(float fraction) {
  require_between("the fraction of the step", fraction, 0, 1);
  data_->impulse_fraction = fraction;
}

void PhysicsWorld::log_pushes(std::vector<Push>* log) { data_->pushes = log; }

void PhysicsWorld::start_afresh() {
  pipeline_->engine().forget();
  ++engine_moment_.changes;
  moment_ = engine_moment_;
}

void PhysicsWorld::step(float dt) {
  require_positive("the timestep", dt);
  if (moment_ != engine_moment_) start_afresh();
  moment_.changes = ++engine_moment_.changes;
  pipeline_->begin(dt);
  data_->characters.before_step(*this, dt);
  pipeline_->simulate();
  data_->characters.after_step(*this);
  pipeline_->report_poses();
}

std::span<const MovedBody> PhysicsWorld::moved() const { return data_->moved; }
std::span<const Contact> PhysicsWorld::contacts() const { return data_->contacts; }
std::span<const TriggerEvent> PhysicsWorld::triggers() const { return data_->triggers; }
std::span<const BrokenJoint> PhysicsWorld::broken_joints() const { return data_->broken_joints; }
std::span<const DisabledBody> PhysicsWorld::disabled_bodies() const { return data_->disabled_bodies; }
std::span<const std::string> PhysicsWorld::warnings() const { return data_->warnings; }

void PhysicsWorld::visit_contact_points(const ContactPointVisitor& visit) const {
  if (restores_exactly(settings().engine) || moment_ == engine_moment_) pipeline_->engine().visit_contact_points(visit);
}

PhysicsCounts PhysicsWorld::counts() const {
  return {data_->body_ids.size(), data_->awake_count, data_->joint_ids.size(),
          static_cast<std::size_t>(data_->touching_count)};
}

}  // namespace tactus
