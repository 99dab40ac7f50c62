#pragma once

#include <tactus/physics/character.h>

#include <vector>

namespace tactus {

class Hasher;
class NamedFields;

/// Throws an Error that names the bad field.
void validate(const CharacterDef& def);

/// All that one character's future depends on, beside its body.
struct CharacterState {
  BodyId body{};
  CharacterDef def{};
  Vec3 walk{0};
  BodyId ground{};  // None in the air.
  Vec3 ground_point{0};
  Vec3 ground_normal{0};
  Vec3 ground_velocity{0};               // As it was when last looked at, so that a change in it can be passed on.
  Vec3 stepped_to{0};                    // Where the last step left it; anywhere else means a teleport.
  JointId hand_joint{};                  // What it hangs by.
  std::vector<BodyId> passed_through{};  // The rope that it holds, or has just let go of.
};

/// The characters of one world: each is a dynamic body, steered before and grounded after every step. This is a plain
/// value, so a copy is a snapshot. Removing the body removes the character.
class Characters {
 public:
  /// Adds the body too. It is upright whatever `pose` says, turned only about Y.
  static BodyId add(PhysicsWorld& world, const CharacterDef& def, const Pose& pose, NodeId node = {}, Tag tag = {});
  [[nodiscard]] static bool contains(const PhysicsWorld& world, BodyId body);
  /// Throws unless `body` is a character's.
  [[nodiscard]] static Character get(PhysicsWorld& world, BodyId body);

  /// Once kinematic bodies have their velocities for the step, and before anything collides.
  void before_step(PhysicsWorld& world, float dt);
  /// Once bodies have moved, and before their poses are reported.
  void after_step(PhysicsWorld& world);

  void hash(Hasher& hasher) const;
  /// Reading throws unless they are valid and in order.
  void state(NamedFields& fields);
  [[nodiscard]] std::size_t bytes() const;

 private:
  friend class Character;
  static CharacterState& state_of(PhysicsWorld& world, BodyId body);

  std::vector<CharacterState> states_;  // In the order of their bodies' ids.
};

}  // namespace tactus
