#include "physics/src/step/energy_guard.h"

#include <cmath>

#include "core/internal/exact_math.h"

namespace tactus::sim {
namespace {

double kinetic_energy(const BodyData& body, Vec3 linear, Quat rotation) {
  const Vec3 spin = glm::conjugate(rotation * body.mass.axes) * body.motion.angular;
  const glm::dvec3 velocity(linear);
  return (body.mass.kilograms * glm::dot(velocity, velocity) + glm::dot(spin, spin * Vec3(body.mass.moments))) / 2;
}

// Among plain contacts, a body alone is solved fully, and a large heap loses far more than any one place could gain.
bool needs_watching(const Islands::Island& island) {
  constexpr std::uint32_t large_heap = 100;
  const Demand& demand = island.demand;
  const bool small_heap = demand.bodies > 1 && demand.contacts < large_heap;
  // Undoing a deep overlap lifts bodies, and that is not theirs to pay for.
  return !demand.driven && !(demand.deep && demand.joints == 0 && !demand.bounces) &&
         (demand.joints > 0 || small_heap || (demand.bounces && demand.strikes));
}

}  // namespace

void EnergyGuard::note(const World& world, std::span<const std::uint32_t> bodies, const Islands& islands) {
  watched_.clear();
  for (std::uint32_t rank = 0; rank < bodies.size(); ++rank) {
    const std::uint32_t index = islands.island_of(rank);
    if (index == none) continue;
    const Islands::Island& island = islands.all()[index];
    if (!needs_watching(island)) continue;
    if (watched_.empty()) accounts_.assign(islands.all().size(), {});
    const BodyData& body = world.bodies[bodies[rank]];
    append(watched_, {bodies[rank], index, body.motion.linear - body.kick.whole});
    Account& account = accounts_[index];
    account.excess -= kinetic_energy(body, watched_.back().velocity, body.motion.pose.rotation);
    account.mass = island.demand.mass;
    account.grounded = island.grounded;
    if (island.held && island.demand.contacts > 0)
      account.settling += body.mass.kilograms * squared(body.kick.whole) / 2;
    account.lying_doll = island.held && island.demand.is_ragdoll();
    const Effort& effort = islands.groups()[island.group].effort;
    account.substeps = effort.exact_substeps > 0 ? effort.exact_substeps : effort.substeps;
  }
}

void EnergyGuard::enforce(World& world, float dt) {
  constexpr double tolerance = 2e-4;    // Of the kinetic energy.
  constexpr double still_speed = 0.05;  // M/s.
  constexpr double dangling_loss = 4;   // Of the kinetic energy, per second.
  for (const auto& [index, island, before] : watched_) {
    const BodyData& body = world.bodies[index];
    Account& account = accounts_[island];
    const double energy = kinetic_energy(body, body.motion.linear, body.turned);
    // A velocity is out of time with its position by half of the kick that it gets at once.
    const Vec3 at_once = body.kick.whole - body.kick.spread * (1 - 1 / account.substeps);
    const float work = glm::dot(body.kick.whole, body.shift) / dt - glm::dot(at_once, body.motion.linear - before) / 2;
    account.energy += energy;
    account.excess += energy * (1 - tolerance) - static_cast<double>(body.mass.kilograms) * work;
    account.momentum += glm::dvec3(body.motion.linear) * static_cast<double>(body.mass.kilograms);
  }
  for (const Watched& watched : watched_) {
    const Account& account = accounts_[watched.island];
    const glm::dvec3 velocity = account.momentum / account.mass;
    const bool dangles = account.lying_doll && glm::dot(velocity, velocity) < still_speed * still_speed;
    const double gain = std::min(account.excess, account.energy - account.settling);
    const double excess = std::max(gain, dangles ? account.energy * dangling_loss * dt : 0);
    if (!(excess > 0)) continue;
    const glm::dvec3 drift = account.grounded ? glm::dvec3(0) : velocity;
    const double free_energy = account.energy - account.mass * glm::dot(drift, drift) / 2;
    const auto scale = static_cast<float>(free_energy > excess ? std::sqrt(1 - excess / free_energy) : 0);
    BodyData& body = world.bodies[watched.body];
    body.motion.linear = Vec3(drift) + (body.motion.linear - Vec3(drift)) * scale;
    body.motion.angular *= scale;
  }
}

}  // namespace tactus::sim
