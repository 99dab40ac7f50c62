#include "physics/src/solver/island_solver.h"

#include <algorithm>
#include <cmath>

#include "physics/src/world/bodies.h"

namespace tactus::sim {

namespace {

// A pass hands a load on by one body, so a tall stack, or a heavy body on a light one, needs more of them. Small
// groups can afford that. Jointed ones have chains instead.
int passes_for(const World& world, const Group& group) {
  constexpr float easy_burden = 8;  // What a body bears, in its own weights.
  constexpr float most_factor = 8;
  constexpr float affordable_contacts = 400;
  const float affordable = std::min(affordable_contacts / static_cast<float>(group.contacts.size() + 1), most_factor);
  const float gravity = glm::length(world.settings.gravity);
  if (affordable <= 1 || !group.joints.empty() || gravity == 0) return world.settings.iterations;
  float burden = 0;
  std::size_t unloaded = 0;
  for (const ContactRef& contact : group.contacts) {
    if (!world.bodies[contact.b].dynamic()) continue;
    const auto [light, heavy] = std::minmax(world.setups[contact.a].def.mass, world.setups[contact.b].def.mass);
    const auto& forces = world.manifolds[contact.manifold].manifold.forces;
    const float load = (forces[0] + forces[1] + forces[2] + forces[3]) / gravity;
    burden = std::max(burden, std::max(heavy, load) / light);
    if (load == 0) ++unloaded;
  }
  // Bodies that have just been placed on each other have no forces to go by, and may all be one stack.
  if (2 * unloaded > group.contacts.size()) burden = std::max(burden, static_cast<float>(unloaded));
  const float factor = std::clamp(burden * burden / (easy_burden * easy_burden), 1.0f, affordable);
  return static_cast<int>(static_cast<float>(world.settings.iterations) * factor);
}

}  // namespace

void IslandSolver::iterate(int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    contacts_.solve(pass % 2 == 1);
    const bool last = pass == passes - 1;
    if (pass == 0 || last) joints_.settle(contacts_, last);
    joints_.solve(pass == passes / 2 || last);
  }
}

void IslandSolver::solve(World& world, const Group& group, float dt, Workers* workers) {
  const std::uint32_t slots = count_of(group.bodies) + 1;
  grow_to(bodies_.changes, slots);
  grow_to(bodies_.mobilities, slots);
  std::fill_n(bodies_.changes.begin(), slots, Change{});
  for (std::uint32_t slot = 1; slot < slots; ++slot)
    bodies_.mobilities[slot] = mobility_of(world, group.bodies[slot - 1]);
  const auto for_each_body = [&](const auto& apply) {
    for (std::uint32_t slot = 1; slot < slots; ++slot) {
      const Change& change = bodies_.changes[slot];
      apply(world.bodies[group.bodies[slot - 1]], unpacked(change.linear),
            bodies_.mobilities[slot].root * unpacked(change.angular));
    }
  };

  joints_.prepare(world, group.joints, group.bodies, dt);
  contacts_.prepare(world, group.contacts, slots, dt, workers);
  contacts_.warm_start();
  const int passes = passes_for(world, group);
  if (!group.contacts.empty() || !joints_.solved()) iterate(passes);
  contacts_.store(world);
  joints_.store(world);
  for_each_body([&](BodyData& body, Vec3 linear, Vec3 angular) {
    body.shift = (body.motion.linear + linear) * dt;
    body.turn = (body.motion.angular + angular) * dt;
  });

  if (contacts_.aim_at_rebounds(world)) {
    iterate(world.settings.iterations);
    contacts_.store_impulses(world);
  }
  for_each_body([](BodyData& body, Vec3 linear, Vec3 angular) {
    body.motion.linear += linear;
    body.motion.angular += angular;
  });

  if (joints_.mend(world)) {
    for_each_body([](BodyData& body, Vec3 linear, Vec3 angular) {
      body.shift += linear;
      body.turn += angular;
    });
  }
  if (!contacts_.push_apart(world, slots, (passes + 2) / 3)) return;
  for_each_body([&](BodyData& body, Vec3 linear, Vec3 angular) {
    body.shift += linear * dt;
    body.turn += angular * dt;
  });
}

}  // namespace tactus::sim
