#include "physics/src/island_solver.h"

#include <algorithm>
#include <cmath>

#include "physics/src/bodies.h"

namespace tactus::sim {

void IslandSolver::iterate(int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    contacts_.solve(pass % 2 == 1);
    const bool last = pass == passes - 1;
    if (pass == 0 || last) joints_.settle(contacts_);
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
  if (!group.contacts.empty() || !joints_.solved()) iterate(world.settings.iterations);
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
  if (!contacts_.push_apart(world, slots)) return;
  for_each_body([&](BodyData& body, Vec3 linear, Vec3 angular) {
    body.shift += linear * dt;
    body.turn += angular * dt;
  });
}

}  // namespace tactus::sim
