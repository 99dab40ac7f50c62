#pragma once

#include <tactus/core/id.h>
#include <tactus/core/tag.h>
#include <tactus/core/transform.h>
#include <tactus/physics/shape.h>
#include <tactus/physics/surface.h>

#include <cstdint>
#include <optional>

namespace tactus {

class PhysicsWorld;

/// What moves a body.
enum class BodyKind : std::uint8_t {
  fixed,      ///< Nothing: a static body.
  kinematic,  ///< The app. It pushes and carries dynamic bodies, and nothing pushes back.
  dynamic,    ///< Gravity, forces, contacts and joints.
};

/// A choice among the three axes.
struct Axes {
  bool x = false;  ///< The X axis.
  bool y = false;  ///< The Y axis.
  bool z = false;  ///< The Z axis.

  /// Whether both choose the same axes.
  friend bool operator==(Axes, Axes) = default;
};

/// What a body is made from. Start from static_body, kinematic_body or dynamic_body.
struct BodyDef {
  BodyKind kind = BodyKind::fixed;  ///< What moves it.
  float mass = 1;                   ///< Kilograms; used while it is dynamic.
  Shape shape{};                    ///< What it collides with. If empty, a scene fits one to the node's mesh.
  Surface surface{};                ///< Friction and bounce.
  Filter filter{};                  ///< Which bodies it collides with.
  bool trigger = false;             ///< Reports what overlaps it, and collides with nothing.
  Vec3 linear_velocity{0};          ///< Of the centre of mass, in world space; m/s.
  Vec3 angular_velocity{0};         ///< In world space; rad/s.
  /// In the body's space; metres. By default the shape's.
  std::optional<Vec3> center_of_mass{};
  /// Principal moments, kg·m²; a zero stands for infinite. By default those of the shape at even density.
  std::optional<Vec3> inertia{};
  Quat inertia_rotation{1, 0, 0, 0};  ///< The axes of a given `inertia`, in the body's space.
  float linear_damping = 0;           ///< The rate at which it loses speed; 1/s.
  float angular_damping = 0;          ///< The rate at which it loses spin; 1/s.
  float gravity_factor = 1;           ///< Multiplies the world's gravity.
  Axes lock_position{};               ///< World axes that it cannot move along.
  Axes lock_rotation{};               ///< World axes that it cannot turn about.
  bool can_sleep = true;              ///< Whether it stops being simulated when it has come to rest.
  bool continuous = true;             ///< Whether fast motion is swept, so that it passes through nothing.
};

/// A body that never moves.
BodyDef static_body(BodyDef def = {});

/// A body that the app moves, by its pose or its velocity.
BodyDef kinematic_body(BodyDef def = {});

/// A simulated body of `mass` kilograms.
BodyDef dynamic_body(float mass, BodyDef def = {});

/// Says which body a contact or a hit is about. It stays readable after the body is removed.
struct BodyRef {
  BodyId body{};  ///< The body.
  NodeId node{};  ///< Its node.
  Tag tag{};      ///< Its node's tag.
};

/// A handle to one body. Get it where you need it and keep the id, not the handle. Every call throws if the body is
/// gone or an argument is bad, and every change wakes what it affects. Vectors and points are in world space.
class Body {
 public:
  [[nodiscard]] BodyId id() const { return id_; }    ///< Its id.
  [[nodiscard]] BodyRef ref() const;                 ///< Its id, node and tag.
  [[nodiscard]] BodyKind kind() const;               ///< What moves it.
  [[nodiscard]] float mass() const;                  ///< Kilograms.
  [[nodiscard]] Vec3 inertia() const;                ///< Principal moments in kg·m²; zero for infinite.
  [[nodiscard]] Shape shape() const;                 ///< What it collides with.
  [[nodiscard]] Surface surface() const;             ///< Friction and bounce.
  [[nodiscard]] Filter filter() const;               ///< Which bodies it collides with.
  [[nodiscard]] bool trigger() const;                ///< Whether it only reports overlaps.
  [[nodiscard]] BodyDef def() const;                 ///< All its settings, with its present velocities.
  [[nodiscard]] Pose pose() const;                   ///< Where its origin is.
  [[nodiscard]] Vec3 center_of_mass() const;         ///< Where its centre of mass is.
  [[nodiscard]] Bounds bounds() const;               ///< The box around its shape.
  [[nodiscard]] Vec3 linear_velocity() const;        ///< Of its centre of mass; m/s.
  [[nodiscard]] Vec3 angular_velocity() const;       ///< Rad/s.
  [[nodiscard]] Vec3 velocity_at(Vec3 point) const;  ///< Of the part of it that is at `point`; m/s.
  [[nodiscard]] float kinetic_energy() const;        ///< Joules; zero unless it is dynamic.
  [[nodiscard]] bool awake() const;                  ///< Whether it is being simulated.
  /// False once it has turned non-finite or left the world's bounds. Teleporting it enables it again.
  [[nodiscard]] bool enabled() const;

  void apply_force(Vec3 force);                  ///< Newtons, at the centre of mass, for the next step.
  void apply_force(Vec3 force, Vec3 point);      ///< Newtons, at `point`, for the next step.
  void apply_torque(Vec3 torque);                ///< N·m, for the next step.
  void apply_impulse(Vec3 impulse);              ///< N·s, at the centre of mass.
  void apply_impulse(Vec3 impulse, Vec3 point);  ///< N·s, at `point`.
  void apply_angular_impulse(Vec3 impulse);      ///< N·m·s.

  void set_linear_velocity(Vec3 velocity);   ///< M/s. A kinematic body keeps it; a static one throws.
  void set_angular_velocity(Vec3 velocity);  ///< Rad/s. A kinematic body keeps it; a static one throws.
  void set_kind(BodyKind kind);              ///< It keeps its velocity unless it becomes static.
  void set_mass(float mass);                 ///< Kilograms. The shape's inertia follows; a given one stays.
  /// In the body's space. `std::nullopt` goes back to the shape's.
  void set_center_of_mass(std::optional<Vec3> center);
  /// As BodyDef::inertia and BodyDef::inertia_rotation.
  void set_inertia(std::optional<Vec3> inertia, Quat rotation = {1, 0, 0, 0});
  void set_surface(const Surface& surface);       ///< Friction and bounce.
  void set_filter(const Filter& filter);          ///< Which bodies it collides with.
  void set_trigger(bool trigger);                 ///< Whether it only reports overlaps.
  void set_damping(float linear, float angular);  ///< 1/s.
  void set_gravity_factor(float factor);          ///< Multiplies the world's gravity.
  void set_locks(Axes position, Axes rotation);   ///< World axes that it cannot move along and turn about.
  void set_can_sleep(bool can_sleep);             ///< Whether it may sleep at rest.
  void set_continuous(bool continuous);           ///< Whether fast motion is swept.
  void wake();                                    ///< Wakes it, and in the next step all that it touches.

 private:
  friend class PhysicsWorld;
  Body(PhysicsWorld* world, BodyId id) : world_(world), id_(id) {}

  PhysicsWorld* world_;
  BodyId id_;
};

}  // namespace tactus
