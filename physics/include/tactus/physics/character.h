#pragma once

#include <tactus/core/id.h>
#include <tactus/physics/body.h>

#include <optional>

namespace tactus {

/// What a character is made from: an upright capsule, centred on its node, whose up is +Y.
struct CharacterDef {
  float radius = 0.3f;            ///< Metres.
  float height = 1.8f;            ///< Metres, caps included.
  float mass = 80;                ///< Kilograms: what ropes and the things that it stands on bear.
  float max_slope = degrees(50);  ///< It slides down anything steeper; radians.
  float step_height = 0.3f;       ///< The highest stair that it walks up, and stays on the ground down; metres.
  float acceleration = 40;        ///< How fast it starts and stops on the ground; m/s².
  float air_acceleration = 8;     ///< How fast it steers in the air; m/s².
  float swing_acceleration = 3;   ///< How hard it pumps a swing while it hangs; m/s².
  float push_force = 500;         ///< The most that it leans on a dynamic body with; newtons.
  Filter filter{};                ///< Which bodies it collides with.
  Axes lock_position{};           ///< World axes that it cannot move along, such as Z in a side-on game.
};

/// What a character stands on.
struct Ground : BodyRef {
  Vec3 point{0};     ///< Where, in world space.
  Vec3 normal{0};    ///< Out of the ground; unit length.
  Vec3 velocity{0};  ///< Of the ground at that point; m/s.
};

/// A handle to one character. Get it where you need it and keep the id, not the handle. Every call throws if the
/// character is gone or an argument is bad.
///
///     Character hero = step.scene.character(hero_);
///     hero.walk({step.input.held(Key::d) ? 5.0f : 0.0f, 0, 0});
///     if (step.input.pressed(Key::space)) hero.jump(5);
///
/// A character is also a dynamic body, so it has contacts, enters triggers, is hit by rays and takes impulses.
class Character {
 public:
  [[nodiscard]] BodyId id() const { return id_; }      ///< The id of its body.
  [[nodiscard]] Body body() const;                     ///< Its body.
  [[nodiscard]] CharacterDef def() const;              ///< What it was made from.
  [[nodiscard]] Vec3 position() const;                 ///< The middle of the capsule.
  [[nodiscard]] Vec3 feet() const;                     ///< The bottom of the capsule.
  [[nodiscard]] Vec3 velocity() const;                 ///< In world space; m/s.
  [[nodiscard]] bool on_ground() const;                ///< Whether it stands on something that it can walk on.
  [[nodiscard]] std::optional<Ground> ground() const;  ///< What it stands on.
  [[nodiscard]] bool hanging() const;                  ///< Whether it holds on to a body.
  [[nodiscard]] std::optional<BodyRef> held() const;   ///< What it holds on to.

  /// Sets the velocity that it tries to keep, over the ground, until the next call; m/s. Y is ignored. In the air it
  /// steers but does not brake, and while it hangs it swings that way.
  void walk(Vec3 velocity);
  /// Leaves the ground at `speed` m/s upwards, on top of the ground's own. Does nothing, and returns false, unless it
  /// is on the ground.
  bool jump(float speed);
  /// Holds on to `body`, such as a rope's link, where both are now, and lets go of anything else. The grip is at
  /// `point`, in world space, by default the body's centre. The character keeps its velocity, and passes through the
  /// rest of the rope until it has let go and is clear of it.
  void grab(BodyId body, std::optional<Vec3> point = {});
  /// Lets go, keeping its velocity. Does nothing if it holds nothing.
  void release();

 private:
  friend class Characters;
  Character(PhysicsWorld* world, BodyId id) : world_(world), id_(id) {}

  PhysicsWorld* world_;
  BodyId id_;
};

}  // namespace tactus
