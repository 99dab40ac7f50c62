#pragma once

#include "physics/src/bullet/bullet_solver.h"
#include "physics/src/engine/sweeper.h"

namespace tactus::sim {

/// Motion clamping, as Bullet does it: a fast body stops where a ball inside it first meets something, and the next
/// step's contact deals with its velocity. Bullet's own passes over compounds, takes targets as still and kills the
/// bounce. This holds only scratch memory.
class FastBodies {
 public:
  explicit FastBodies(World& world) : world_(world) {}

  /// Shortens the `shift` of those of `stepped` that would pass through something.
  void stop(std::span<const std::uint32_t> stepped, std::span<const Touch> touches);

 private:
  struct Stop {
    std::uint32_t body = none;
    float fraction = 1;  // Of the step.
    Vec3 carried{0};     // The shift of the kinematic body that it meets, which it goes on with.
  };

  [[nodiscard]] Stop first_stop(std::uint32_t index);

  World& world_;
  Sweeper sweeper_;
  std::vector<std::uint32_t> suspects_;
  std::vector<Stop> stops_;
};

}  // namespace tactus::sim
