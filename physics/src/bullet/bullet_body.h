#pragma once

#include <BulletDynamics/Dynamics/btRigidBody.h>

#include "physics/src/bullet/approximations.h"
#include "physics/src/bullet/bullet_shapes.h"

namespace tactus::sim {

/// Bullet's copy of one of a World's bodies. Its origin is the centre of mass, and its axes are the principal ones.
/// Only dynamic bodies are ever active: a kinematic one is a place and a velocity that contacts and joints feel.
class BulletBody final : public btRigidBody {
 public:
  /// What cannot change without Bullet's pairs and constraints being made again.
  struct Make {
    BodyId id;
    BodyKind kind;
    Shape shape;  ///< Empty if it collides with nothing.
    Filter filter;
    Pose frame;  ///< Bullet's, in the body's space.

    static Make of(const World& world, std::uint32_t index);
    bool operator==(const Make&) const = default;
  };

  BulletBody(Make make, BulletShapes& shapes) : BulletBody(make, shapes.get(make.shape, make.frame)) {}

  static const BulletBody& of(const btCollisionObject* object) { return *static_cast<const BulletBody*>(object); }

  [[nodiscard]] std::uint32_t index() const { return make_.id.index; }
  [[nodiscard]] const Pose& frame() const { return make_.frame; }
  /// Whether it can still stand for what is in its slot.
  [[nodiscard]] bool fits(const World& world) const;
  /// Whether any parts of the two may collide, leaving joints and ignored pairs aside.
  [[nodiscard]] bool may_meet(const BulletBody& other) const {
    return !(isStaticObject() && other.isStaticObject()) && any_filter_.accepts(other.any_filter_);
  }
  [[nodiscard]] const Filter& filter(std::uint32_t part) const;
  [[nodiscard]] const Surface& surface(std::uint32_t part) const;
  [[nodiscard]] bool jointed() const { return jointed_; }
  /// Of its thinnest convex part.
  [[nodiscard]] float inner_radius() const { return ShapeData::of(make_.shape).inner_radius; }
  /// Takes a vector from the axes of the World's body, which a Surface has.
  [[nodiscard]] Vec3 to_world(Vec3 vector) const;

  /// Takes on the body's present state. Returns whether it has moved.
  bool take(const World& world, float dt, Approximations& approximations);
  /// Gives an active body what Bullet's step has done to it.
  void give(World& world, float dt, Approximations& approximations) const;

 private:
  BulletBody(Make& make, std::shared_ptr<const BulletShape> shape);

  void take_mass(const World& world, float dt, Approximations& approximations);

  Make make_;
  std::shared_ptr<const BulletShape> shape_;
  Filter any_filter_{Layers::none(), Layers::none()};  // The union of its parts'.
  bool plain_ = true;                                  // No part has a surface or a filter of its own.
  bool jointed_ = false;
  Surface surface_;
  std::optional<Hash> digest_;  // Of the setup, and the pose, as they were last taken.
  std::optional<Pose> pose_;
};

}  // namespace tactus::sim
