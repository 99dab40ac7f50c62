#pragma once

#include <memory>
#include <span>

#include "physics/src/world/world.h"

namespace tactus::sim {

/// A pair that a step has looked at, with the bodies of its proxies.
struct ActivePair {
  std::uint32_t pair;
  std::uint32_t a;
  std::uint32_t b;
  bool live;  ///< Their reaches overlap.
};

/// What finds and solves a step's contacts and joints. The World is the only truth: an engine reads the bodies and
/// joints there, and leaves its results there. Forces, the move, triggers, breaking and strays are the Pipeline's.
class Engine {
 public:
  virtual ~Engine() = default;

  /// `stepped` are the awake bodies, rising, with the step's gravity and forces in their velocities. It adds those that
  /// it wakes. It leaves each body its velocities, `shift` and `turned`, each joint its load, and the world its
  /// contacts.
  virtual void advance(std::vector<std::uint32_t>& stepped, float dt) = 0;
  /// Once they have moved: puts to sleep those that have rested.
  virtual void settle(std::span<const std::uint32_t> stepped, float dt) = 0;

  /// At least this step's pairs with a trigger. Those of two bodies are together, in the order of their ids.
  [[nodiscard]] virtual std::span<const ActivePair> trigger_pairs() const = 0;
  /// Those that this step has solved.
  [[nodiscard]] virtual std::span<const std::uint32_t> joints() const = 0;
  /// In no fixed order.
  virtual void visit_contact_points(const ContactPointVisitor& visit) const = 0;

  /// Drops whatever it has kept from step to step outside the World.
  virtual void forget() {}
};

/// `workers` may be null. In step/.
std::unique_ptr<Engine> make_tactus_engine(World& world, Workers* workers, LaneWidth lanes);
/// In bullet/.
std::unique_ptr<Engine> make_bullet_engine(World& world);

}  // namespace tactus::sim
