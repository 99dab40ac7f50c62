// A small game beside the lab, which can make three mistakes that only certain input brings out.
// docs/debugging.md finds one of them.

#pragma once

#include <tactus/tactus.h>

#include <array>

namespace lab {

using namespace tactus;

/// A robot carries a battery about a fenced yard. A charger takes it, and gives it back for the right code.
class Yard {
 public:
  static constexpr Vec3 middle{0, 0, 8};

  std::string bug = "none";

  void setup(Scene& scene) {
    scene.add({.name = "yard",
               .position = middle - Vec3(0, 0.1f, 0),
               .mesh = box({9, 0.2f, 5}),
               .material = material({.color = rgb(0x8d99a6)}),
               .body = static_body()});
    const Material glass = material({.color = rgb(0xffe9bf), .opacity = 0.2f});
    for (const float side : {-1.0f, 1.0f}) {
      for (const auto& [place, size] :
           {std::pair(Vec3(4.4f * side, 1, 0), Vec3(0.2f, 2, 5)), {Vec3(0, 1, 2.4f * side), Vec3(8.6f, 2, 0.2f)}}) {
        scene.add({.name = "fence",
                   .position = middle + place,
                   .mesh = box(size),
                   .material = glass,
                   .body = static_body({.surface = {.friction = 0}})});
      }
    }
    charger_ = scene.add({.name = "charger",
                          .position = middle + Vec3(-3.7f, 0.02f, 0),
                          .mesh = box({1.2f, 0.04f, 1.2f}),
                          .material = material({.color = rgb(0x2fbf71)})});
    robot_ = scene.add({.name = "robot",
                        .position = middle + Vec3(0, 0.35f, 0),
                        .mesh = sphere(0.35f),
                        .material = material({.color = rgb(0x1f78d1)}),
                        .body = dynamic_body(5, {.surface = {.friction = 0}, .lock_rotation = {true, true, true}})});
    add_battery(scene, battery_home, Vec3(0));
  }

  void step(Step& step) {
    drive(step);
    handle_battery(step);
    if (on_charger(step.scene)) type_code(step);
  }

  void after_step(Step& step) {
    grounded_ = false;
    for (const Contact& contact : step.contacts) {
      if (contact.phase == Phase::end || !contact.involves(robot_) || contact.involves(battery_)) continue;
      const Vec3 push = contact.a.node == robot_ ? contact.normal : -contact.normal;
      // Bug: whatever it touches counts as ground, so it can jump again off the fence.
      grounded_ = grounded_ || push.y > 0.7f || bug == "wall-jump";
    }
    const Vec3 place = step.scene.position(robot_) - middle;
    step.check(std::abs(place.x) < 4.4f && std::abs(place.z) < 2.4f, "the robot has left the yard");

    // Bug: nothing fetches a battery that is thrown over the fence, so it falls out of the world.
    if (bug != "lost-battery" && battery_ && step.scene.position(battery_).y < -2) {
      step.scene.remove(battery_);
      add_battery(step.scene, battery_home, Vec3(0));
    }
  }

  void state(State& state) {
    state("battery", battery_);
    state("docked", docked_);
    state("holder", holder_);
    state("facing", facing_);
    state("grounded", grounded_);
    state("digits", digits_);
    state("charges", charges_);
  }

 private:
  enum class Holder { nobody, robot, charger };

  static constexpr Vec3 battery_home = middle + Vec3(3, 0.15f, 0);

  void add_battery(Scene& scene, Vec3 position, Vec3 velocity) {
    battery_ = scene.add({.name = "battery",
                          .position = position,
                          .mesh = box(Vec3(0.3f)),
                          .material = material({.color = rgb(0xf2c230)}),
                          .body = dynamic_body(0.5f, {.linear_velocity = velocity})});
    holder_ = Holder::nobody;
  }

  [[nodiscard]] bool on_charger(const Scene& scene) const {
    return glm::distance(scene.position(robot_), scene.position(charger_)) < 0.8f;
  }

  void drive(Step& step) {
    const Vec3 heading(step.input.axis(Key::left, Key::right), 0, step.input.axis(Key::up, Key::down));
    if (heading != Vec3(0)) facing_ = glm::normalize(heading);
    Body robot = step.scene.body(robot_);
    const Vec3 velocity = robot.linear_velocity();
    const Vec3 missing = (heading != Vec3(0) ? facing_ * 3.0f : Vec3(0)) - Vec3(velocity.x, 0, velocity.z);
    if (glm::length(missing) > 0.01f) robot.apply_force(missing * 40.0f);
    if (step.input.pressed(Key::space) && grounded_) robot.set_linear_velocity({velocity.x, 4.8f, velocity.z});
  }

  void handle_battery(Step& step) {
    Scene& scene = step.scene;
    const Vec3 robot = scene.position(robot_);
    const Vec3 overhead = robot + Vec3(0, 0.55f, 0);
    if (holder_ == Holder::nobody && step.input.pressed(Key::e) &&
        glm::distance(scene.position(battery_), robot) < 0.9f) {
      scene.remove_body(battery_);
      holder_ = Holder::robot;
    }
    if (holder_ != Holder::robot) return;
    scene.set_position(battery_, overhead);
    if (step.input.pressed(Key::t)) {
      scene.remove(battery_);
      add_battery(scene, overhead, facing_ * 4.0f + Vec3(0, 3, 0));
    } else if (on_charger(scene)) {
      scene.teleport(battery_, scene.position(charger_) + Vec3(-0.4f, 0.17f, 0.4f));
      docked_ = std::exchange(battery_, {});
      holder_ = Holder::charger;
      step.log("the battery is charging");
    }
  }

  void type_code(Step& step) {
    constexpr std::array code{3, 1, 4, 2};
    for (int digit = 0; digit <= 9; ++digit) {
      if (!step.input.pressed(static_cast<Key>(static_cast<int>(Key::digit_0) + digit))) continue;
      digits_ = digit == code[digits_] ? digits_ + 1 : 0;
      if (digits_ < code.size()) continue;
      digits_ = 0;
      // Bug: the code is obeyed even when the charger is empty.
      if (holder_ == Holder::charger || bug == "empty-charger") eject(step);
    }
  }

  void eject(Step& step) {
    const Vec3 place = step.scene.position(docked_);
    step.scene.remove(std::exchange(docked_, {}));
    add_battery(step.scene, place + Vec3(0, 0.8f, 0), {3, 2, 0});
    ++charges_;
  }

  NodeId robot_;
  NodeId charger_;
  NodeId battery_;  // Unless it is in the charger.
  NodeId docked_;
  Holder holder_ = Holder::nobody;
  Vec3 facing_{1, 0, 0};
  bool grounded_ = false;
  std::size_t digits_ = 0;  // Of the code that have been typed.
  int charges_ = 0;
};

}  // namespace lab
