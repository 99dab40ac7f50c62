#pragma once

#include "physics/src/step/islands.h"

namespace tactus::sim {

/// The solver's last resort. Joints and contacts do no work, so an island that nothing drives cannot end a step with
/// more energy than gravity and its forces have given it. Where a solve has gone wrong and it does, it is slowed by
/// just that much. A ragdoll that lies still also loses a little, or an arm that dangles would swing for ever.
class EnergyGuard {
 public:
  /// Before the solver.
  void note(const World& world, std::span<const std::uint32_t> bodies, const Islands& islands);
  /// After it.
  void enforce(World& world, float dt);

 private:
  struct Watched {
    std::uint32_t body;
    std::uint32_t island;
    Vec3 velocity;  // Before the step's kick.
  };

  // Doubles, because a heavy body's energy would hide a light one's.
  struct Account {
    double excess = 0;
    double energy = 0;
    // A heap springs back from its first sag, which looks like a gain. To stop it for that would also hold up a brick
    // that ought to tip off it, so it is never slowed below this: what one step's fall would give it.
    double settling = 0;
    glm::dvec3 momentum{0};
    double mass = 0;
    bool grounded = false;  // Something fixed may take up its momentum.
    bool lying_doll = false;
    float substeps = 1;
  };

  std::vector<Watched> watched_;
  std::vector<Account> accounts_;  // By island.
};

}  // namespace tactus::sim
