#include <tactus/physics/body.h>

#include "core/internal/checks.h"
#include "core/internal/wall.h"
#include "physics/src/world/bodies.h"

namespace tactus {
namespace {

const sim::BodyData& body_data(const PhysicsWorld* world, BodyId id) {
  return world->data().bodies[sim::index_of(world->data(), id)];
}

const BodyDef& body_def(const PhysicsWorld* world, BodyId id) {
  return world->data().setups[sim::index_of(world->data(), id)].def;
}

// One change through a Body handle.
class BodyEdit {
 public:
  BodyEdit(PhysicsWorld* world, BodyId id, std::string_view what) : world_(world->data()), what_(what) {
    if (world_.wall != nullptr) world_.wall->check_simulation_write(what);
    index_ = sim::index_of(world_, id);
    world_.changes.motions.mark_item(index_);
  }

  // For what only the step reads.
  template <class Change>
  void adjust(const Change& change) {
    const BodyDef def = changed(change);
    world_.setups[index_].def = def;
    sim::seal_body(world_, index_);
    sim::derive(world_, index_);
    sim::place_proxies(world_, index_);
    sim::refit(world_, index_);
    // Manifolds hold the combined surface, and points that are measured from the centre of mass.
    sim::outdate_contacts(world_, index_);
    sim::wake_around(world_, index_);
  }

  // For what proxies and pairs are made from.
  template <class Change>
  void remake(const Change& change) {
    const BodyDef def = changed(change);
    sim::rebuild(world_, index_, [&] {
      if (def.kind != body().kind) {
        const sim::BodyState old = body().motion;
        const sim::Pending left = world_.pending_of(index_);
        if (left.has_target != 0) sim::set_pose(body(), left.target);
        sim::put_to_sleep(world_, index_);
        if (def.kind != BodyKind::fixed) {
          body().motion.linear = old.linear + left.late_linear;
          body().motion.angular = old.angular + left.late_angular;
        }
      }
      world_.setups[index_].def = def;
    });
  }

  void add_force(Vec3 force, Vec3 torque) {
    if (!responds(force, torque)) return;
    world_.log_push(index_, Push::Kind::force, force, torque);
    pending().force += force;
    pending().torque += torque;
  }

  void add_impulse(Vec3 linear, Vec3 angular) {
    if (!responds(linear, angular)) return;
    world_.log_push(index_, Push::Kind::impulse, linear, angular);
    linear *= Vec3(body().mass.inverse);
    angular = sim::spin_from(body(), angular);
    const float late = world_.impulse_fraction;
    body().motion.linear += linear * (1 - late);
    body().motion.angular += angular * (1 - late);
    if (late == 0) return;
    pending().late_linear += linear * late;
    pending().late_angular += angular * late;
  }

  void set_velocity(Vec3 sim::BodyState::*now, Vec3 sim::Pending::*late, Axes BodyDef::*locks, Vec3 velocity) {
    if (body().kind == BodyKind::fixed) fail(what_, ": a static body cannot move: make it kinematic or dynamic first");
    sim::BodyState& motion = body().motion;
    if (motion.disabled || (!motion.awake && velocity == Vec3(0))) return;
    if (std::exchange(motion.arrived, false)) motion.linear = motion.angular = Vec3(0);
    const Vec3 linear = motion.linear, angular = motion.angular;
    motion.*now = body().dynamic() ? velocity * sim::freedom(world_.setups[index_].def.*locks) : velocity;
    world_.log_push(index_, Push::Kind::velocity, motion.linear - linear, motion.angular - angular);
    if (motion.pending) pending().*late = Vec3(0);
    wake();
  }

  [[nodiscard]] Vec3 arm_to(Vec3 point) { return point - body().motion.center; }
  void wake() { sim::wake(world_, index_); }

 private:
  sim::BodyData& body() { return world_.bodies[index_]; }

  sim::Pending& pending() { return world_.edit_pending(index_); }

  bool responds(Vec3 linear, Vec3 angular) {
    if (!body().dynamic() || body().motion.disabled || (linear == Vec3(0) && angular == Vec3(0))) return false;
    wake();
    return true;
  }

  template <class Change>
  BodyDef changed(const Change& change) const {
    BodyDef def = world_.setups[index_].def;
    change(def);
    validate(def);
    def.inertia_rotation = require_rotation("body.inertia_rotation", def.inertia_rotation);
    return def;
  }

  sim::World& world_;
  std::string_view what_;
  std::uint32_t index_ = 0;
};

}  // namespace

BodyDef static_body(BodyDef def) {
  def.kind = BodyKind::fixed;
  return def;
}

BodyDef kinematic_body(BodyDef def) {
  def.kind = BodyKind::kinematic;
  return def;
}

BodyDef dynamic_body(float mass, BodyDef def) {
  def.kind = BodyKind::dynamic;
  def.mass = mass;
  return def;
}

void validate(const BodyDef& def) {
  if (def.kind > BodyKind::dynamic) fail("body.kind is not one of BodyKind's values");
  require_positive("body.mass", def.mass);
  require_between("body.mass", def.mass, least_mass, greatest_mass);
  if (def.kind == BodyKind::dynamic && def.shape && !ShapeData::of(def.shape).solid) {
    fail(
        "body.shape of a dynamic body cannot have a plane, a triangle mesh or a height field in it: use hull_shape or "
        "decomposed_shape, or make the body static or kinematic");
  }
  require_valid("body.surface", def.surface);
  require_finite("body.linear_velocity", def.linear_velocity);
  require_finite("body.angular_velocity", def.angular_velocity);
  for (int axis = 0; def.center_of_mass && axis < 3; ++axis) {
    require_between("body.center_of_mass", (*def.center_of_mass)[axis], -farthest_center_of_mass,
                    farthest_center_of_mass);
  }
  if (def.inertia) require_not_negative("body.inertia", *def.inertia);
  require_rotation("body.inertia_rotation", def.inertia_rotation);
  require_not_negative("body.linear_damping", def.linear_damping);
  require_not_negative("body.angular_damping", def.angular_damping);
  require_between("body.gravity_factor", def.gravity_factor, -1000, 1000);
}

BodyRef Body::ref() const { return world_->data().ref(sim::index_of(world_->data(), id_)); }
BodyKind PhysicsWorld::kind(BodyId id) const { return body_def(this, id).kind; }
NodeId PhysicsWorld::node(BodyId id) const { return data().ref(sim::index_of(data(), id)).node; }
const Shape& PhysicsWorld::shape(BodyId id) const { return body_def(this, id).shape; }
BodyKind Body::kind() const { return body_def(world_, id_).kind; }
float Body::mass() const { return body_def(world_, id_).mass; }
Vec3 Body::inertia() const { return body_data(world_, id_).inertia; }
Shape Body::shape() const { return body_def(world_, id_).shape; }
Surface Body::surface() const { return body_def(world_, id_).surface; }
Filter Body::filter() const { return body_def(world_, id_).filter; }
bool Body::trigger() const { return body_def(world_, id_).trigger; }
Pose Body::pose() const { return body_data(world_, id_).motion.pose; }
Vec3 Body::center_of_mass() const { return body_data(world_, id_).motion.center; }
bool Body::awake() const { return body_data(world_, id_).motion.awake; }
bool Body::enabled() const { return !body_data(world_, id_).motion.disabled; }

// What an impulse within the step has still to add counts already.
Vec3 Body::linear_velocity() const {
  const Vec3 velocity = body_data(world_, id_).motion.linear;
  return velocity + world_->data().pending_of(id_.index).late_linear;
}

Vec3 Body::angular_velocity() const {
  const Vec3 velocity = body_data(world_, id_).motion.angular;
  return velocity + world_->data().pending_of(id_.index).late_angular;
}

Vec3 Body::velocity_at(Vec3 point) const {
  require_finite("Body::velocity_at: point", point);
  return linear_velocity() + glm::cross(angular_velocity(), point - center_of_mass());
}

BodyDef Body::def() const {
  BodyDef def = body_def(world_, id_);
  def.linear_velocity = linear_velocity();
  def.angular_velocity = angular_velocity();
  return def;
}

Bounds Body::bounds() const {
  Bounds bounds;
  for (const std::uint32_t index : body_data(world_, id_).proxies) {
    const sim::Proxy& proxy = world_->data().proxies[index];
    bounds.include(proxy.geometry->bounds_at(proxy.basis, proxy.origin));
  }
  return bounds;
}

float Body::kinetic_energy() const {
  const sim::BodyData& body = body_data(world_, id_);
  if (!body.dynamic()) return 0;
  const Vec3 spin = glm::conjugate(body.motion.pose.rotation * body.inertia_axes) * angular_velocity();
  return (mass() * squared(linear_velocity()) + glm::dot(spin, spin * body.inertia)) / 2;
}

void Body::apply_force(Vec3 force) {
  BodyEdit edit(world_, id_, "Body::apply_force");
  require_finite("Body::apply_force: force", force);
  edit.add_force(force, Vec3(0));
}

void Body::apply_force(Vec3 force, Vec3 point) {
  BodyEdit edit(world_, id_, "Body::apply_force");
  require_finite("Body::apply_force: force", force);
  require_finite("Body::apply_force: point", point);
  edit.add_force(force, glm::cross(edit.arm_to(point), force));
}

void Body::apply_torque(Vec3 torque) {
  BodyEdit edit(world_, id_, "Body::apply_torque");
  require_finite("Body::apply_torque: torque", torque);
  edit.add_force(Vec3(0), torque);
}

void Body::apply_impulse(Vec3 impulse) {
  BodyEdit edit(world_, id_, "Body::apply_impulse");
  require_finite("Body::apply_impulse: impulse", impulse);
  edit.add_impulse(impulse, Vec3(0));
}

void Body::apply_impulse(Vec3 impulse, Vec3 point) {
  BodyEdit edit(world_, id_, "Body::apply_impulse");
  require_finite("Body::apply_impulse: impulse", impulse);
  require_finite("Body::apply_impulse: point", point);
  edit.add_impulse(impulse, glm::cross(edit.arm_to(point), impulse));
}

void Body::apply_angular_impulse(Vec3 impulse) {
  BodyEdit edit(world_, id_, "Body::apply_angular_impulse");
  require_finite("Body::apply_angular_impulse: impulse", impulse);
  edit.add_impulse(Vec3(0), impulse);
}

void Body::set_linear_velocity(Vec3 velocity) {
  BodyEdit edit(world_, id_, "Body::set_linear_velocity");
  require_finite("Body::set_linear_velocity: velocity", velocity);
  edit.set_velocity(&sim::BodyState::linear, &sim::Pending::late_linear, &BodyDef::lock_position, velocity);
}

void Body::set_angular_velocity(Vec3 velocity) {
  BodyEdit edit(world_, id_, "Body::set_angular_velocity");
  require_finite("Body::set_angular_velocity: velocity", velocity);
  edit.set_velocity(&sim::BodyState::angular, &sim::Pending::late_angular, &BodyDef::lock_rotation, velocity);
}

void Body::set_kind(BodyKind kind) {
  BodyEdit(world_, id_, "Body::set_kind").remake([&](BodyDef& def) { def.kind = kind; });
}

void Body::set_filter(const Filter& filter) {
  BodyEdit(world_, id_, "Body::set_filter").remake([&](BodyDef& def) { def.filter = filter; });
}

void Body::set_trigger(bool trigger) {
  BodyEdit(world_, id_, "Body::set_trigger").remake([&](BodyDef& def) { def.trigger = trigger; });
}

void Body::set_mass(float mass) {
  BodyEdit(world_, id_, "Body::set_mass").adjust([&](BodyDef& def) { def.mass = mass; });
}

void Body::set_center_of_mass(std::optional<Vec3> center) {
  BodyEdit(world_, id_, "Body::set_center_of_mass").adjust([&](BodyDef& def) { def.center_of_mass = center; });
}

void Body::set_inertia(std::optional<Vec3> inertia, Quat rotation) {
  BodyEdit(world_, id_, "Body::set_inertia").adjust([&](BodyDef& def) {
    def.inertia = inertia;
    def.inertia_rotation = rotation;
  });
}

void Body::set_surface(const Surface& surface) {
  BodyEdit(world_, id_, "Body::set_surface").adjust([&](BodyDef& def) { def.surface = surface; });
}

void Body::set_damping(float linear, float angular) {
  BodyEdit(world_, id_, "Body::set_damping").adjust([&](BodyDef& def) {
    def.linear_damping = linear;
    def.angular_damping = angular;
  });
}

void Body::set_gravity_factor(float factor) {
  BodyEdit(world_, id_, "Body::set_gravity_factor").adjust([&](BodyDef& def) { def.gravity_factor = factor; });
}

void Body::set_locks(Axes position, Axes rotation) {
  BodyEdit(world_, id_, "Body::set_locks").adjust([&](BodyDef& def) {
    def.lock_position = position;
    def.lock_rotation = rotation;
  });
}

void Body::set_can_sleep(bool can_sleep) {
  BodyEdit(world_, id_, "Body::set_can_sleep").adjust([&](BodyDef& def) { def.can_sleep = can_sleep; });
}

void Body::set_continuous(bool continuous) {
  BodyEdit(world_, id_, "Body::set_continuous").adjust([&](BodyDef& def) { def.continuous = continuous; });
}

void Body::wake() { BodyEdit(world_, id_, "Body::wake").wake(); }

}  // namespace tactus
