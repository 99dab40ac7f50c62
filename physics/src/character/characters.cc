#include "physics/internal/characters.h"

#include <algorithm>

#include "core/internal/checks.h"
#include "core/internal/wall.h"
#include "physics/internal/physics_world.h"
#include "physics/src/character/character_motion.h"
#include "physics/src/world/world.h"

namespace tactus {
namespace {

template <class States>
auto first_character_from(States& states, BodyId body) {
  return std::partition_point(states.begin(), states.end(),
                              [&](const auto& character) { return character.body < body; });
}

/// `link` and the bodies that ball joints string to it, in the order of their ids. Only dynamic bodies lighter than
/// `mass` count as rope, so that a ledge, a crane or a wrecking ball stays solid.
std::vector<BodyId> rope_through(PhysicsWorld& world, BodyId link, float mass) {
  std::vector<BodyId> links;
  const auto consider = [&](BodyId id) {
    if (id && world.body(id).kind() == BodyKind::dynamic && world.body(id).mass() < mass &&
        !Characters::contains(world, id) && std::find(links.begin(), links.end(), id) == links.end()) {
      links.push_back(id);
    }
  };
  consider(link);
  for (std::size_t next = 0; next < links.size();) {
    for (const JointId id : world.joints_of(links[next++])) {
      const Joint joint = world.joint(id);
      if (joint.kind() != JointKind::ball) continue;
      consider(joint.a().body);
      consider(joint.b().body);
    }
  }
  std::sort(links.begin(), links.end());
  return links;
}

void pass_through(PhysicsWorld& world, CharacterState& character, std::vector<BodyId> bodies) {
  for (const BodyId id : character.passed_through) {
    if (world.contains(id)) world.set_ignored(character.body, id, false);
  }
  character.passed_through = std::move(bodies);
  for (const BodyId id : character.passed_through) world.set_ignored(character.body, id, true);
}

/// An app may disable a character's body, or make it kinematic for a cut scene.
bool walks_by_itself(PhysicsWorld& world, CharacterState& character) {
  const Body body = world.body(character.body);
  if (body.enabled() && body.kind() == BodyKind::dynamic && body.shape() &&
      ShapeData::of(body.shape()).leaves[0].geometry->kind <= ShapeKind::capsule) {
    return true;
  }
  character.ground = {};
  return false;
}

void check_character_write(const PhysicsWorld& world, std::string_view what) {
  if (world.data().wall) world.data().wall->check_simulation_write(what);
}

}  // namespace

void validate(const CharacterDef& def) {
  require_between("character.radius", def.radius, 0.001f, 1000);
  require_between("character.height, which includes the caps,", def.height, 2 * def.radius, 10000);
  require_between("character.mass", def.mass, least_mass, greatest_mass);
  require_between("character.max_slope", def.max_slope, 0, degrees(89));
  require_between("character.step_height", def.step_height, 0, def.height);
  require_not_negative("character.acceleration", def.acceleration);
  require_not_negative("character.air_acceleration", def.air_acceleration);
  require_not_negative("character.swing_acceleration", def.swing_acceleration);
  require_not_negative("character.push_force", def.push_force);
}

BodyId Characters::add(PhysicsWorld& world, const CharacterDef& def, const Pose& pose, NodeId node, Tag tag) {
  validate(def);
  const Quat turn = require_rotation("the character's rotation", pose.rotation);
  const Quat heading = turn.w == 0 && turn.y == 0 ? no_rotation : glm::normalize(Quat(turn.w, 0, turn.y, 0));
  const BodyId body = world.add(
      dynamic_body(
          def.mass,
          {.shape = capsule_shape(def.radius, def.height),
           .surface = {.friction = 0, .friction_combine = Combine::minimum, .restitution_combine = Combine::minimum},
           .filter = def.filter,
           .lock_position = def.lock_position,
           .lock_rotation = {true, true, true},
           .can_sleep = false}),
      {pose.position, heading}, node, tag);
  std::vector<CharacterState>& states = world.data().characters.states_;
  states.insert(first_character_from(states, body), {.body = body, .def = def});
  return body;
}

bool Characters::contains(const PhysicsWorld& world, BodyId body) {
  const std::vector<CharacterState>& states = world.data().characters.states_;
  const auto found = first_character_from(states, body);
  return found != states.end() && found->body == body && world.contains(body);
}

CharacterState& Characters::state_of(PhysicsWorld& world, BodyId body) {
  if (!contains(world, body)) {
    fail(world.contains(body) ? "the body is not a character's"
                              : "the character has been removed; ask `contains` first");
  }
  return *first_character_from(world.data().characters.states_, body);
}

Character Characters::get(PhysicsWorld& world, BodyId body) { return {&world, state_of(world, body).body}; }

void Characters::before_step(PhysicsWorld& world, float dt) {
  std::erase_if(states_, [&](const CharacterState& character) { return !world.contains(character.body); });
  for (CharacterState& character : states_) {
    if (!world.contains(character.hand_joint)) character.hand_joint = {};
    if (!character.hand_joint && !character.passed_through.empty() && !still_passing_through(world, character))
      pass_through(world, character, {});
    if (walks_by_itself(world, character)) steer_character(world, character, dt);
  }
}

void Characters::after_step(PhysicsWorld& world) {
  for (CharacterState& character : states_) {
    if (walks_by_itself(world, character)) ground_character(world, character);
  }
}

Body Character::body() const { return world_->body(Characters::state_of(*world_, id_).body); }
CharacterDef Character::def() const { return Characters::state_of(*world_, id_).def; }
Vec3 Character::position() const { return body().pose().position; }
Vec3 Character::feet() const { return position() - Vec3(0, def().height / 2, 0); }
Vec3 Character::velocity() const { return body().linear_velocity(); }
bool Character::on_ground() const { return ground().has_value(); }
bool Character::hanging() const { return held().has_value(); }

std::optional<Ground> Character::ground() const {
  const CharacterState& character = Characters::state_of(*world_, id_);
  if (!world_->contains(character.ground) || was_teleported(character, position())) return std::nullopt;
  return Ground{world_->body(character.ground).ref(), character.ground_point, character.ground_normal,
                character.ground_velocity};
}

std::optional<BodyRef> Character::held() const {
  const JointId hand_joint = Characters::state_of(*world_, id_).hand_joint;
  return world_->contains(hand_joint) ? std::optional(world_->joint(hand_joint).b()) : std::nullopt;
}

void Character::walk(Vec3 velocity) {
  check_character_write(*world_, "Character::walk");
  require_finite("Character::walk: velocity", velocity);
  require_between("Character::walk: the speed", glm::length(velocity), 0, 1e4f);
  Characters::state_of(*world_, id_).walk = {velocity.x, 0, velocity.z};
}

bool Character::jump(float speed) {
  check_character_write(*world_, "Character::jump");
  require_not_negative("Character::jump: speed", speed);
  if (!on_ground()) return false;
  CharacterState& character = Characters::state_of(*world_, id_);
  const Vec3 before = velocity();
  body().set_linear_velocity({before.x, character.ground_velocity.y + speed, before.z});
  character.ground = {};
  return true;
}

void Character::grab(BodyId body, std::optional<Vec3> point) {
  check_character_write(*world_, "Character::grab");
  CharacterState& character = Characters::state_of(*world_, id_);
  if (!world_->contains(body)) fail("Character::grab: the body has been removed");
  if (body == id_) fail("Character::grab: a character cannot hold on to itself");
  if (point) require_finite("Character::grab: point", *point);
  const Vec3 anchor = point.value_or(world_->body(body).center_of_mass());
  const JointId hand_joint = world_->add_joint(id_, body, ball_joint({.anchor = anchor, .options = {.collide = true}}));
  world_->remove_joint(character.hand_joint);
  character.hand_joint = hand_joint;
  character.ground = {};
  pass_through(*world_, character, rope_through(*world_, body, character.def.mass));
}

void Character::release() {
  check_character_write(*world_, "Character::release");
  CharacterState& character = Characters::state_of(*world_, id_);
  world_->remove_joint(character.hand_joint);
  character.hand_joint = {};
}

}  // namespace tactus
