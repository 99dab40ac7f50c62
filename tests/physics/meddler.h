#pragma once

#include <tactus/core/random.h>

#include "physics/internal/characters.h"
#include "tests/physics/rig.h"

namespace tactus::test {

/// Makes random changes of every kind. It is a plain value, so that a copy can go with a snapshot.
class Meddler {
 public:
  explicit Meddler(std::uint64_t seed) : random_(seed) {}

  void populate(Rig& rig, int count) {
    rig.put(static_body({.shape = sheet_shape(8, 12, [](float x, float z) { return 0.05f * (x * x + z * z); })}),
            Vec3(0));
    for (int i = 0; i < count; ++i) add_body(rig);
  }

  void meddle(Rig& rig) {
    std::erase_if(bodies_, [&](BodyId id) { return !rig.contains(id); });
    std::erase_if(joints_, [&](JointId id) { return !rig.contains(id); });
    if (bodies_.size() < 4 || random_.chance(0.1f)) return add_body(rig);
    Body body = rig.body(pick(bodies_));
    const Vec3 vector = random_.in_sphere(3);
    const bool coin = random_.chance(0.5f);
    switch (random_.integer(0, 27)) {
      case 0:
      case 1: return rig.remove(body.id());
      case 2: return rig.teleport(body.id(), place());
      case 3: return rig.set_shape(body.id(), pick(shapes_));
      case 4:
        return body.set_kind(random_.chance(0.6f) ? BodyKind::dynamic : (coin ? BodyKind::kinematic : BodyKind::fixed));
      case 5: return body.set_mass(coin ? 0.2f : 30);
      case 6: return body.set_center_of_mass(vector * 0.03f);
      case 7: return body.set_surface({.friction = 0.9f, .rolling_friction = 0.02f, .restitution = coin ? 0.7f : 0});
      case 8: return body.set_trigger(coin && random_.chance(0.5f));
      case 9: return body.set_filter({.collides_with = coin ? Layers::all() : Layers::numbered(1)});
      case 10: return body.apply_force(vector * 50.0f, at(body));
      case 11: return body.set_locks({.z = coin}, {.x = coin});
      case 12: return rig.set_ignored(body.id(), pick(bodies_), random_.chance(0.7f));
      case 13:
        if (body.kind() == BodyKind::kinematic)
          rig.move_kinematic(body.id(), {at(body) + vector * 0.02f, body.pose().rotation});
        return;
      case 14:
        if (!joints_.empty())
          coin ? rig.remove_joint(pick(joints_)) : rig.joint(pick(joints_)).set_target_speed(vector.x);
        return;
      case 15:
      case 16: return add_joint(rig, body);
      case 17: return rig.set_gravity(Vec3(0, -standard_gravity, 0) + vector * 0.2f);
      case 18:
        return body.set_inertia(coin ? std::optional(glm::abs(vector) + 0.1f) : std::nullopt, random_.rotation());
      case 19:
        body.set_continuous(coin);
        body.set_damping(0.1f, 0.2f);
        return body.set_gravity_factor(1 + vector.x / 6);
      case 20:
        if (body.kind() != BodyKind::fixed) coin ? body.set_linear_velocity(vector) : body.set_angular_velocity(vector);
        return;
      case 21:
        if (!joints_.empty()) rig.joint(pick(joints_)).set_limit({0, coin ? 0 : std::abs(vector.x)});
        return;
      case 22:
        if (!joints_.empty()) rig.joint(pick(joints_)).set_motor({.position = std::abs(vector.x), .max_force = 20});
        return;
      case 23:
      case 24: return direct_character(rig, body, vector);
      default:
        rig.set_impulse_fraction(coin ? 0.3f : 0);
        body.apply_impulse(vector * body.mass() * (random_.chance(0.2f) ? 20.0f : 1.0f), at(body));
        return rig.set_impulse_fraction(0);
    }
  }

  // Quiet spells let bodies fall asleep.
  void advance(Rig& rig) {
    if (++steps_ % 200 < 90 && random_.chance(0.7f)) meddle(rig);
  }

 private:
  template <class T>
  T pick(const std::vector<T>& items) {
    return items[random_.integer(0, static_cast<int>(items.size()) - 1)];
  }

  Pose place() { return {random_.in_box({-2.5f, 0.6f, -2.5f}, {2.5f, 3, 2.5f}), random_.rotation()}; }

  void add_body(Rig& rig) {
    const BodyDef def =
        dynamic_body(1, {.shape = pick(shapes_), .surface = {.rolling_friction = 0.05f, .spinning_friction = 0.05f}});
    bodies_.push_back(rig.add(def, place()));
  }

  void direct_character(Rig& rig, const Body& body, Vec3 vector) {
    if (!rig.contains(character_)) character_ = Characters::add(rig, {.mass = 10}, place());
    Character hero = Characters::get(rig, character_);
    hero.walk({vector.x, 0, vector.z});
    if (vector.y > 1) hero.jump(3);
    vector.y < -1 ? hero.grab(body.id()) : hero.release();
  }

  void add_joint(Rig& rig, const Body& body) {
    const BodyId other = random_.chance(0.2f) ? BodyId{} : pick(bodies_);
    if (other == body.id()) return;
    const Vec3 anchor = at(body), axis = random_.direction(), far = other ? rig.pose(other).position : Vec3(0, 4, 0);
    const JointOptions options{.break_force = random_.chance(0.5f) ? 150 : unlimited, .collide = random_.chance(0.3f)};
    const Motor motor{.speed = 1, .max_force = 5};
    const std::vector<JointDef> defs = {
        fixed_joint({.options = options}),
        ball_joint({anchor, options}),
        hinge_joint({anchor, axis, {-1, 1}, motor, options}),
        slider_joint({anchor, axis, {-1, 1}, motor, options}),
        cone_twist_joint({.anchor = anchor, .axis = axis, .options = options}),
        distance_joint({.anchor_a = anchor, .anchor_b = far, .options = options}),
        spring_joint({.anchor_a = anchor, .anchor_b = far, .options = options}),
        six_axis_joint({.anchor = anchor, .distance = {{true, true, true}, {0, 1, 50}}, .options = options})};
    joints_.push_back(rig.add_joint(body.id(), other, pick(defs)));
  }

  Random random_;
  std::vector<Shape> shapes_ = solid_shapes(0.7f);
  std::vector<BodyId> bodies_;
  std::vector<JointId> joints_;
  BodyId character_;
  int steps_ = 0;
};

/// The state, and all that the step reported.
inline Hash outcome(const Rig& rig) {
  Hasher hasher;
  rig.hash(hasher);
  for (const MovedBody& moved : rig.moved()) hasher.add(moved.pose);
  for (const Contact& contact : rig.contacts()) {
    hasher.add(contact.phase);
    hasher.add(std::array{contact.a, contact.b});
    hasher.add(std::array{contact.point, contact.normal, Vec3(contact.impulse, contact.approach_speed, 0)});
  }
  for (const TriggerEvent& event : rig.triggers()) {
    hasher.add(event.phase);
    hasher.add(std::array{event.trigger, event.other});
  }
  for (const BrokenJoint& broken : rig.broken_joints()) hasher.add(broken.joint);
  for (const DisabledBody& disabled : rig.disabled_bodies()) hasher.add(disabled.body);
  hasher.add(rig.counts());
  return hasher.finish();
}

}  // namespace tactus::test
