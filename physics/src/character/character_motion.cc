#include "physics/src/character/character_motion.h"

#include <algorithm>
#include <cmath>

#include "physics/internal/physics_world.h"
#include "physics/src/character/half_spaces.h"
#include "physics/src/character/stride.h"
#include "physics/src/character/surroundings.h"
#include "physics/src/engine/surface_rules.h"
#include "physics/src/world/broadphase.h"

namespace tactus {
namespace {

constexpr float most_jolt = 50;  // M/s. Ground whose speed changes by more in one step leaves it behind.

/// A push that parts it from the ground faster than this throws it: half a metre a second for a person. Like the
/// speed of a fall, it goes with the root of size.
float launch_speed(const CharacterDef& def) { return 0.5f * std::sqrt(def.radius / CharacterDef{}.radius); }

Vec3 approach(Vec3 from, Vec3 to, float most) {
  const float distance = glm::distance(from, to);
  return distance <= most ? to : from + (to - from) * (most / distance);
}

/// One character, for one call.
class CharacterController {
 public:
  CharacterController(PhysicsWorld& world, CharacterState& character)
      : world_(world), character_(character), def_(character.def), margins_(def_), body_(world.body(character.body)) {}

  void steer(float dt) {
    const Vec3 velocity = body_.linear_velocity();
    if (character_.ground &&
        (ground_is_gone(dt) || was_teleported(character_, center()) ||
         glm::dot(velocity - character_.ground_velocity, walking_plane(character_)) > launch_speed(def_))) {
      character_.ground = {};
    }
    if (character_.ground) return walk(velocity, dt);
    const float wish = glm::length(character_.walk);
    if (wish == 0) return;
    const Vec3 change =
        character_.hand_joint ? character_.walk * (def_.swing_acceleration * dt / wish) : air_steering(velocity, dt);
    if (change != Vec3(0)) body_.set_linear_velocity(velocity + change);
  }

  void find_ground() {
    const bool was_standing = static_cast<bool>(character_.ground);
    character_.ground = {};
    if (!character_.hand_joint) {
      const float drop = was_standing ? def_.step_height + std::max(center().y - character_.stepped_to.y, 0.0f) : 0;
      const Surroundings around(world_, character_, drop + margins_.footing);
      if (was_standing) snap_to_ground(around, drop + margins_.footing);
      const auto foothold = around.foothold(center(), was_standing ? margins_.footing : margins_.landing);
      if (foothold) stand_on(*foothold, was_standing);
    }
    character_.stepped_to = center();
  }

 private:
  [[nodiscard]] Vec3 center() const { return body_.pose().position; }

  void shift_up(float distance) {
    world_.teleport(character_.body, {center() + character_up * distance, body_.pose().rotation});
  }

  /// Contact points outlast small moves, but on a stair's edge the least move changes the way that they push.
  void outdate_contacts() { sim::outdate_contacts(world_.data(), character_.body.index); }

  /// The velocity of the ground under it. On a turntable this follows the chord, or it would creep outwards.
  [[nodiscard]] Vec3 carrying_velocity(float dt) const {
    const Body ground = world_.body(character_.ground);
    const Vec3 velocity = ground.velocity_at(character_.ground_point);
    const Vec3 chord = velocity + glm::cross(ground.angular_velocity(), velocity - ground.linear_velocity()) * (dt / 2);
    return with_belt(chord, character_.ground, character_.ground_point, character_.ground_normal);
  }

  [[nodiscard]] Vec3 with_belt(Vec3 velocity, BodyId ground, Vec3 point, Vec3 normal) const {
    const sim::World& world = world_.data();
    return world.bodies[ground.index].conveys ? velocity + sim::belt_velocity_at(world, ground.index, point, normal)
                                              : velocity;
  }

  [[nodiscard]] bool ground_is_gone(float dt) const {
    return !world_.contains(character_.ground) || !world_.body(character_.ground).enabled() ||
           !(glm::distance(carrying_velocity(dt), character_.ground_velocity) < most_jolt);
  }

  /// The change of velocity that it makes in the air.
  [[nodiscard]] Vec3 air_steering(Vec3 velocity, float dt) const {
    // It keeps whatever speed it has beyond the wish, so that letting go of a rope carries it far.
    const Vec3 level = level_part(velocity), wish = character_.walk;
    const Vec3 goal = wish * std::max(1.0f, glm::dot(level, wish) / glm::dot(wish, wish));
    // Steering into a steep slope would hold it there, or push it up.
    thread_local std::vector<HalfSpace> slopes;
    slopes.clear();
    const float reach = glm::length(velocity) * dt + margins_.footing;
    const Surroundings around(world_, character_, reach);
    for (const CharacterContact& contact : around.contacts(center(), reach)) {
      if (walkable(def_, contact.normal) || contact.normal.y < -0.1f) continue;
      slopes.push_back({glm::normalize(level_part(contact.normal))});
    }
    return nearest_within(slopes, approach(level, goal, def_.air_acceleration * dt) - level);
  }

  void walk(Vec3 velocity, float dt) {
    const Vec3 last_pace = level_part(velocity - character_.ground_velocity);
    character_.ground_velocity = carrying_velocity(dt);
    const Vec3 wish = approach(last_pace, character_.walk, def_.acceleration * dt);
    const Stride stride = plan_stride(world_, character_, wish, last_pace, dt);
    const bool lifted = stride.lift > 0;
    if (stride.pace != Vec3(0)) outdate_contacts();
    if (lifted) shift_up(stride.lift);
    body_.set_linear_velocity(character_.ground_velocity +
                              (lifted ? stride.pace : along_plane(stride.pace, walking_plane(character_))));

    // It has no friction, so cancel the part of its weight that would slide it. The rest presses on the ground.
    const Vec3 weight = world_.gravity() * (body_.def().gravity_factor * body_.mass()),
               normal = character_.ground_normal;
    const Vec3 pressing = lifted || !walkable(def_, normal) ? Vec3(0) : normal * glm::dot(weight, normal);
    if (pressing != weight) body_.apply_force(pressing - weight);
  }

  /// Follows the ground over a crest or down a stair, and takes back a lift.
  void snap_to_ground(const Surroundings& around, float reach) {
    const auto below = around.sweep(center(), -character_up, reach);
    if (below && below->distance > 2 * margins_.negligible &&
        around.foothold(center() - character_up * below->distance, margins_.footing)) {
      shift_up(-below->distance);
    }
  }

  void stand_on(const CharacterContact& foothold, bool was_standing) {
    Vec3 velocity = body_.linear_velocity();
    const Vec3 ground_velocity = with_belt(world_.body(foothold.body).velocity_at(foothold.point), foothold.body,
                                           foothold.point, foothold.normal);
    // It does not land on what it is leaving.
    if (!was_standing && glm::dot(velocity - ground_velocity, foothold.normal) >= launch_speed(def_) / 5) return;
    character_.ground = foothold.body;
    character_.ground_point = foothold.point;
    character_.ground_normal = foothold.normal;
    character_.ground_velocity = ground_velocity;
    const Vec3 plane = walking_plane(character_);
    const float parting = glm::dot(velocity - ground_velocity, plane);
    // A fall that the solver has yet to stop stays, so that the ground feels it.
    if (parting < 0 && !was_standing) return;
    velocity.y -= parting / plane.y;
    body_.set_linear_velocity(velocity);
  }

  PhysicsWorld& world_;
  CharacterState& character_;
  const CharacterDef& def_;
  CharacterMargins margins_;
  Body body_;
};

}  // namespace

void steer_character(PhysicsWorld& world, CharacterState& character, float dt) {
  CharacterController(world, character).steer(dt);
}

void ground_character(PhysicsWorld& world, CharacterState& character) {
  CharacterController(world, character).find_ground();
}

bool was_teleported(const CharacterState& character, Vec3 position) {
  // Turning a node that has a parent moves it by a rounding.
  const float rounding = 1e-6f * glm::length(position);
  return glm::distance(position, character.stepped_to) > std::max(CharacterMargins(character.def).landing, rounding);
}

bool still_passing_through(PhysicsWorld& world, const CharacterState& character) {
  const Bounds box = world.body(character.body).bounds();
  const float margin = character.def.radius / 3;
  const Bounds around{box.min - margin, box.max + margin};
  return std::any_of(character.passed_through.begin(), character.passed_through.end(),
                     [&](BodyId id) { return world.contains(id) && world.body(id).bounds().overlaps(around); });
}

}  // namespace tactus
