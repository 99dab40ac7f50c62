#pragma once

#include <tactus/core/id.h>
#include <tactus/core/transform.h>

#include <span>
#include <vector>

namespace tactus {

class PhysicsWorld;

/// A box of liquid, whose top is its surface. The rest is as in WaterDef.
struct Liquid {
  Bounds box{};  ///< Before it is turned.
  float density = 0;
  float drag = 0;
  float form_drag = 0;
  Vec3 flow{0};
  Quat heading{1, 0, 0, 0};  ///< Turns the box about the upright through its middle.

  /// The world's box around it.
  [[nodiscard]] Bounds reach() const;
};

/// Throws an Error that names the bad field. It leaves the box aside.
void validate(const Liquid& liquid);

/// A body in a liquid, with the motion that the last step would have left it if nothing had touched it.
struct Floater {
  BodyId body{};
  Vec3 velocity{0};
  Vec3 angular_momentum{0};
};

/// Gives the awake dynamic bodies in the last of `liquids` their buoyancy and drag for the next step, and wakes them if
/// it flows. Where it overlaps the others, they count. `floaters` is its own list, by body, from step to step.
void immerse(PhysicsWorld& world, std::span<const Liquid> liquids, std::vector<Floater>& floaters, float dt);

/// Wakes the dynamic bodies that reach into `box`.
void wake_within(PhysicsWorld& world, const Bounds& box);

}  // namespace tactus
