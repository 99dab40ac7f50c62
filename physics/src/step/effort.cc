// How much work each island gets. What a substep of length h leaves unsolved yields like a spring of stiffness m/h²,
// where m is the mass of the lighter body. So n times the substeps make an island n² times as stiff.

#include "physics/src/step/effort.h"

#include <cmath>

#include "core/internal/exact_math.h"

namespace tactus::sim {
namespace {

// The most that a chain can outweigh its lightest link and still be easy.
constexpr float widest_ratio = 150;

int usual_substeps(const PhysicsSettings& settings) { return (settings.iterations + 1) / 2; }

// A few levels, so that islands can be packed.
int level_for(float wish) {
  for (const int level : {1, 2, 3, 4, 6, 8, 12}) {
    if (wish < 1.25f * static_cast<float>(level)) return level;
  }
  return 16;
}

// The square of the factor on the substeps that keeps a stack from buckling. A column of n bodies buckles under its
// own weight when n³·g·h² is about a body's height (Greenhill).
float against_buckling(const Demand& demand, float gravity, float h) {
  constexpr float safety = 10;
  if (gravity == 0 || demand.size == 0) return 0;
  const float size = demand.size / static_cast<float>(demand.bodies);
  // What a body bears on average, in its own weights. Bodies that have just been placed have no forces to go by.
  // Its height tells that steadily, and its forces tell a stack from a heap that lies along a hillside.
  float burden = std::min((demand.highest - demand.lowest) / (4 * size), static_cast<float>(demand.bodies) / 2);
  if (4 * demand.unloaded < demand.contacts) burden = std::min(burden, 3 * demand.load / (demand.mass * gravity));
  return safety * burden * burden * burden * gravity * h * h / size;
}

}  // namespace

ContactDemand weigh_contact(ManifoldSlot& slot, const BodyData& a, const BodyData& b, float dt) {
  constexpr float least_approach = 0.02f;  // M/s. Anything slower is the stirring of bodies at rest.
  const Manifold& manifold = slot.manifold;
  const float size = b.dynamic() ? std::min(a.inner_radius, b.inner_radius) : a.inner_radius;
  const float lighter = b.dynamic() ? std::min(a.mass.kilograms, b.mass.kilograms) : a.mass.kilograms;
  ContactDemand demand{.load = (manifold.forces[0] + manifold.forces[1]) + (manifold.forces[2] + manifold.forces[3]),
                       .mass_ratio = b.dynamic() ? std::max(a.mass.kilograms, b.mass.kilograms) / lighter : 1,
                       .bounces = manifold.material.restitution > 0};
  demand.strain = demand.load / (lighter * size);
  demand.near = demand.load > 0 || manifold.least_gap() < 2 * contact_slop_share * size;
  slot.closing_speed = 0;
  if (demand.load > 0 && !demand.bounces) return demand;

  // The speeds are those before the kicks, since it is not yet known which of the two bodies will fall with its kick.
  const Vec3 normal = b.basis * manifold.normal;
  const float kick_a = glm::dot(normal, a.kick.whole), kick_b = glm::dot(normal, b.kick.whole);
  const float most_pull = positive_part(-kick_a) + positive_part(kick_b);
  const float closing = glm::dot(normal, b.motion.linear - a.motion.linear) + (kick_a - kick_b) +
                        glm::dot(b.motion.angular, glm::cross(b.basis * manifold.offset, normal));
  const Vec3 tilting = into(b.basis, glm::cross(normal, b.motion.angular - a.motion.angular));
  for (std::uint32_t k = 0; k < manifold.count; ++k) {
    const float speed = closing + glm::dot(tilting, manifold.points[k]);
    if (manifold.forces[k] > 0 || speed <= least_approach) continue;
    demand.strikes = demand.strikes || manifold.gaps[k] < (speed + most_pull) * dt + contact_slop_share * size;
    slot.closing_speed = std::max(slot.closing_speed, speed);
  }
  return demand;
}

// A ragdoll's masses are near enough to each other for the sweeps, until something pulls hard on it.
bool needs_exact_solve(const World& world, const Chain& chain, float dt) {
  constexpr std::uint32_t deepest = 12;
  constexpr float most_stretch = 0.01f;  // Of the size of a body.
  if (chain.size < 2 || !chain.narrow) return false;
  if (!chain.limp || chain.depth > deepest || chain.mass > widest_ratio * chain.lightest) return true;
  const float h = dt / static_cast<float>(usual_substeps(world.settings));
  const auto joints = world.chains.joints_of(chain);
  return std::any_of(joints.begin(), joints.end(), [&](std::uint32_t joint) {
    const MassProperties &a = world.bodies[world.joint_ends[joint].a].mass,
                         &b = world.bodies[world.joint_ends[joint].b].mass;
    const float bearable = most_stretch * 10 * std::min(a.kilograms * a.moments.w, b.kilograms * b.moments.w) / (h * h);
    return squared(world.loads[joint].force) > bearable * bearable;
  });
}

Effort choose_effort(const Demand& demand, const PhysicsSettings& settings, float dt) {
  const auto usual = static_cast<std::uint16_t>(usual_substeps(settings));
  const std::uint32_t weight = demand.contacts + demand.joints;
  if (weight == 0) return {};
  if (demand.bodies == 1 && demand.joints == 0) {
    // The sweeps converge, so it needs no substeps.
    return {
        .sweeps = usual, .landing_sweeps = demand.strikes ? usual : std::uint16_t{0}, .alone = true, .touching = true};
  }

  // The shares of a body's size that a contact or a joint may yield by: the worst of an island, and the mean.
  constexpr float most_yield = 0.002f, most_limp_yield = 0.1f, most_mean_yield = 0.004f, most_joint_yield = 0.005f;
  constexpr float most_turn = 0.04f;  // Radians a substep.
  // Only a small island can afford to be solved for its worst place.
  constexpr float affordable_weight = 1200, most_for_any = 6;
  const float h = dt / static_cast<float>(usual);
  const bool limp = demand.joints > 0 && demand.limp;
  const float turn = demand.spin * h / (limp || !settings.chains ? 8 * most_turn : most_turn);
  const float worst = std::max({demand.greatest_strain * h * h / (limp ? most_limp_yield : most_yield),
                                demand.mass_ratio / (limp ? 50 : 4), turn * turn});
  const float overall = std::max(
      {limp ? 0 : demand.strain * h * h / (static_cast<float>(demand.contacts + 1) * most_mean_yield),
       demand.joint_strain * h * h / most_joint_yield, against_buckling(demand, glm::length(settings.gravity), h)});
  const float affordable = affordable_weight / static_cast<float>(weight);
  const bool thin = demand.greatest_strain * h * h > 0.05f;
  const bool exact_contacts =
      demand.contacts > 0 && demand.contacts <= (thin ? 160 : 48) && demand.joints <= 200 && !limp &&
      (demand.joints == 0 || settings.chains) &&
      (demand.mass_ratio >= (demand.strikes ? 3 : 8) || (demand.load == 0 && demand.unloaded > 4) || thin);
  const float wish = std::max(std::min(std::sqrt(worst), affordable),
                              std::min(std::sqrt(overall), std::max(affordable, most_for_any)));
  // Only friction is then left to the sweeps.
  const float exact_wish = std::min(wish, std::max(2.0f, turn));

  const bool small = weight <= 64;
  Effort effort{.substeps = static_cast<std::uint16_t>(usual * level_for(wish)),
                .sweeps = 1,
                .exact_substeps = static_cast<std::uint16_t>(exact_contacts ? usual * level_for(exact_wish) : 0),
                .braces = demand.chain_ratio > widest_ratio && !(demand.strikes && demand.bounces),
                .jointed = demand.joints > 0,
                .touching = demand.contacts > 0};
  if (demand.strikes) effort.landing_sweeps = small && !limp ? usual : 1;
  if (demand.strikes && demand.bounces) effort.rebound_rounds = small ? 16 : 1;
  return effort;
}

}  // namespace tactus::sim
