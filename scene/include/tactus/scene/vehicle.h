#pragma once

#include <tactus/physics/character.h>
#include <tactus/render/material.h>
#include <tactus/render/mesh.h>

#include <optional>
#include <vector>

namespace tactus {

class Scene;
struct VehicleData;
struct VehicleControls;

/// One wheel of a vehicle.
struct WheelDef {
  Vec3 position{0};                    ///< Of its hub with the spring fully compressed; metres, in the chassis' axes.
  float radius = 0.35f;                ///< Metres.
  float travel = 0.3f;                 ///< How far below `position` it can hang; metres.
  bool steers = false;                 ///< Whether it turns.
  bool driven = true;                  ///< Whether the engine drives it.
  bool handbrake = false;              ///< Whether the handbrake locks it.
  std::optional<Mesh> mesh{};          ///< With its axle along X. By default a tyre; an empty one draws nothing.
  std::optional<Material> material{};  ///< By default one that shows the mesh's own colours.
};

/// What makes a body a vehicle. The body faces -Z, with +Y up. No field depends on its mass.
struct VehicleDef {
  /// From 1 to 64. By default four that fit the body's shape: all driven, the front steering and the rear on the
  /// handbrake.
  std::vector<WheelDef> wheels{};
  float acceleration = 7;         ///< At full throttle, if the tyres hold; m/s².
  float top_speed = 40;           ///< M/s. The drive fades over the last fifth of it. In reverse it is 40% of this.
  float braking = 9;              ///< With the brake fully on, if the tyres hold; m/s².
  float coasting = 0.5f;          ///< How it slows with no throttle; m/s².
  float max_steer = degrees(35);  ///< Of a wheel in the middle of the steered axle; radians.
  float steer_time = 0.15f;       ///< Seconds from straight to full lock.
  /// At which it bounces on its springs; Hz. By default its weight takes up 40% of the travel.
  std::optional<float> frequency{};
  float damping = 0.5f;    ///< Of that bounce, as a share of critical damping.
  float anti_roll = 0.5f;  ///< The stiffness of the bar between two opposite wheels, in springs.
  float tipping = 0.6f;    ///< How much the tyres' grip leans the body, from 0 to 1, which is true to life.
  /// It meets the ground as any surface does. With the default ground, this grips with a friction of 1.12.
  Surface tyre{.friction = 2.5f};
  bool assists = true;  ///< Whether the steering, the drive and the brakes keep within what the tyres can hold.
};

/// One wheel, as the last step left it.
struct Wheel {
  NodeId node{};                   ///< A child of the chassis that rises, steers and rolls. Hang your own wheel on it.
  std::optional<Ground> ground{};  ///< What it stands on.
  float load = 0;                  ///< What it bears; newtons.
  float slip = 0;                  ///< How fast its tread slides over the ground; m/s.
  bool skidding = false;           ///< Whether the tyre has given all the grip that it has.
  float compression = 0;           ///< Metres up from where it hangs freely.
  float spin = 0;                  ///< Rad/s; positive rolls forwards.
  float steer = 0;                 ///< Radians to the right.
};

/// A handle to one vehicle. Get it where you need it and keep the node's id, not the handle. Every call throws if the
/// vehicle is gone or an argument is bad. Controls stay as they are set, and are clamped to their ranges.
///
///     const NodeId car = scene.add({.position = {0, 1, 0}, .mesh = box({1.8f, 0.6f, 4}), .body = dynamic_body(1200)});
///     scene.add_vehicle(car);
///     step.scene.vehicle(car).drive(step.input.axis(Key::s, Key::w), step.input.axis(Key::a, Key::d));
class Vehicle {
 public:
  [[nodiscard]] NodeId node() const { return chassis_; }  ///< Its chassis.
  [[nodiscard]] float speed() const;                      ///< Forwards, over what it stands on; m/s.
  [[nodiscard]] bool on_ground() const;                   ///< Whether any wheel is.
  [[nodiscard]] int wheel_count() const;                  ///< How many wheels it has.
  /// In the order of VehicleDef::wheels. The default four are front left, front right, rear left and rear right.
  [[nodiscard]] Wheel wheel(int index) const;

  /// Both from -1 to 1: forwards, and to the right. A throttle against its motion brakes until it has stopped.
  void drive(float throttle, float steer);
  void brake(float amount);  ///< From 0 to 1.
  void handbrake(bool on);   ///< Locks the wheels that are on it.

 private:
  friend class Scene;
  Vehicle(const Scene* scene, NodeId chassis) : scene_(scene), chassis_(chassis) {}

  [[nodiscard]] VehicleData& data() const;
  [[nodiscard]] VehicleControls& controls(std::string_view what);

  const Scene* scene_;
  NodeId chassis_;
};

}  // namespace tactus
