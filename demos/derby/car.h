#pragma once

// A car: its body, what a driver can do with it, and the opponent that drives any car that has no player.

#include "arena.h"

namespace derby {

inline constexpr Action throttle("throttle");
inline constexpr Action steer("steer");
inline constexpr Action boost("boost");
inline constexpr Action jump("jump");
inline constexpr Action drift("drift");

struct Controls {
  float throttle = 0;
  float steer = 0;
  bool boost = false;
  bool jump = false;
  bool drift = false;

  friend bool operator==(const Controls&, const Controls&) = default;
};

inline Controls controls_of(const Input& input) {
  return {input.action(throttle).value, input.action(steer).value, input.action(boost).held(),
          input.action(jump).pressed(), input.action(drift).held()};
}

class Car {
 public:
  static constexpr float mass = 900;

  Car() = default;
  /// Seats take turns between the teams.
  Car(Scene& scene, std::size_t seat) : team(teams.at(seat % 2)), lane_(std::array{0, 7, -7, 3}.at(seat / 2)) {
    const Material paint = material({.color = color_of(team), .metallic = 0.3f, .roughness = 0.25f});
    const Material dark = material({.color = rgb(0x15181f), .roughness = 0.15f});
    // Harder to tip than its shape would be.
    const BodyDef body{.shape = box_shape({2, 0.9f, 3.7f}),
                       .surface = {.friction = 0.2f},
                       .center_of_mass = -0.3f * up,
                       .inertia = Vec3(3.5f, 1.6f, 1.4f) * mass};
    node = scene.add({.name = concat("car ", seat), .body = dynamic_body(mass, body), .tag = Kind::car});
    const auto part = [&](Vec3 at, const Mesh& mesh, const Material& look) {
      scene.add({.parent = node, .position = at, .mesh = mesh, .material = look});
    };
    part({0, -0.12f, 0}, rounded_box({1.8f, 0.66f, 3.7f}, 0.25f), paint);
    part({0, 0.3f, 0.2f}, rounded_box({1.45f, 0.7f, 1.8f}, 0.3f), dark);
    part({0, 0.64f, 0.25f}, rounded_box({1.1f, 0.08f, 1.2f}, 0.04f), paint);
    part({0, 0.68f, 1.7f}, box({2, 0.07f, 0.5f}), paint);
    VehicleDef def{.acceleration = 13,
                   .top_speed = 24,
                   .braking = 16,
                   .coasting = 2.5f,
                   .max_steer = degrees(38),
                   .tipping = 0.3f,
                   .tyre = {.friction = 6}};
    for (const float side : {-1.0f, 1.0f}) {
      part({side * 0.55f, 0.42f, 1.68f}, box({0.08f, 0.5f, 0.3f}), dark);
      part({side * 0.5f, -0.05f, -1.8f}, box({0.4f, 0.16f, 0.14f}), material({.emissive = {3, 3, 2.5f}}));
      part({side * 0.5f, -0.05f, 1.8f}, box({0.45f, 0.13f, 0.14f}),
           material({.color = Vec3(0), .emissive = {2, 0, 0}}));
      def.wheels.push_back({.position = {side, -0.1f, -1.2f}, .radius = 0.48f, .travel = 0.35f, .steers = true});
      def.wheels.push_back({.position = {side, -0.1f, 1.2f}, .radius = 0.48f, .travel = 0.35f, .handbrake = true});
    }
    scene.add_vehicle(node, def);
    line_up(scene);
  }

  void line_up(Scene& scene) {
    scene.teleport(node, turn_to(team) * Vec3(lane_, 0.85f, 26 + std::abs(lane_) / 2), turn_to(team));
    scene.body(node).set_linear_velocity(Vec3(0));
    scene.body(node).set_angular_velocity(Vec3(0));
    fuel = 1;
    stuck_ = 0;
  }

  void drive(Step& step, const Controls& controls) {
    Vehicle vehicle = step.scene.vehicle(node);
    Body body = step.scene.body(node);
    vehicle.drive(controls.throttle, controls.steer);
    vehicle.handbrake(controls.drift);

    const Quat facing = body.pose().rotation;
    boosting = controls.boost && fuel > (boosting ? 0 : 0.2f);
    fuel = std::clamp(fuel + step.dt * (boosting ? -0.45f : 0.15f), 0.0f, 1.0f);
    if (boosting && vehicle.speed() < 32) body.apply_force(facing * Vec3(0, 0, -14 * mass));
    if (controls.jump && vehicle.on_ground()) body.apply_impulse(facing * up * (6 * mass));
    // However hard it is hit, it stays in the game.
    if (const Vec3 velocity = body.linear_velocity(); velocity.y > 9)
      body.set_linear_velocity({velocity.x, 9, velocity.z});
    if (vehicle.on_ground()) return;
    // In the air it turns to the steering, and rights itself, with enough force to get off its roof.
    const Vec3 roof = facing * up;
    const Vec3 righting = roof.y < -0.5f ? facing * Vec3(0, 0, 9) : glm::cross(roof, up) * 5.0f;
    const Vec3 wanted = righting - up * (controls.steer * 2.5f);
    body.set_angular_velocity(glm::mix(body.angular_velocity(), wanted, std::min(5 * step.dt, 1.0f)));
  }

  /// Gets behind where the ball is going and drives it at the other goal, and backs off when it is stuck.
  Controls bot(Step& step, const Body& its_aim) {
    const Pose pose = step.scene.body(node).pose();
    const float speed = step.scene.vehicle(node).speed();
    const float distance = glm::distance(its_aim.pose().position, pose.position);
    const Vec3 ball =
        its_aim.pose().position + its_aim.linear_velocity() * Vec3(1, 0, 1) * std::min(distance / 25, 1.0f);
    const Vec3 shot = glm::normalize(Vec3(0, ball.y, -side_of(team) * (goal_line + 2 * goal_size.z)) - ball);
    const Vec3 aside = glm::cross(shot, up);
    const bool beyond = glm::dot(pose.position - ball, shot) > 0;  // Then it goes round, and scores no own goal.
    const Vec3 target = beyond ? ball - shot * 6.0f + aside * std::copysign(4.0f, glm::dot(pose.position - ball, aside))
                               : ball - shot * std::clamp(distance * 0.4f, 1.0f, 8.0f);
    const Vec3 seen = inverse(pose).apply(glm::clamp(target, {-25, -2, -40}, {25, 16, 40}));
    const float bearing = tactus::atan2(seen.x, -seen.z);

    const bool backing = stuck_ < 0;
    stuck_ = backing || std::abs(speed) < 1.5f ? stuck_ + step.dt : 0;
    if (stuck_ > 0.8f) stuck_ = -0.9f;
    if (backing) return {.throttle = -1, .steer = bearing < 0 ? 1.0f : -1.0f};
    const bool aligned = std::abs(bearing) < 0.3f;
    return {.throttle = std::abs(bearing) > 1 && speed > 10 ? -0.4f : 0.85f,
            .steer = 2.5f * bearing,
            .boost = aligned && distance > 22 && fuel > 0.5f,
            .jump = aligned && distance < 6 && ball.y > pose.position.y + 2};
  }

  void state(State& state) {
    state("node", node);
    state("team", team);
    state("fuel", fuel);
    state("boosting", boosting);
    state("taken", taken);
    state("lane", lane_);
    state("stuck", stuck_);
  }

  NodeId node;
  Team team = Team::blue;
  float fuel = 1;
  bool boosting = false;
  bool taken = false;  ///< Whether its player has touched the controls.

 private:
  int lane_ = 0;
  float stuck_ = 0;  // Seconds that it has stood still; negative while it backs off.
};

}  // namespace derby
