// The part of ContactSolver that makes impacts bounce.

#include <algorithm>
#include <cmath>

#include "physics/src/solver/contact_solver.h"

namespace tactus::sim {

// One lane of a batch whose manifold has restitution.
struct ContactSolver::Bouncy {
  const Batch& batch;
  std::uint32_t lane;
  ManifoldSlot& slot;
  std::span<WideRow> points;
  float pull;  // Gravity's part in closing the gap; m/s².
  float dt;
  float bounce_speed;

  [[nodiscard]] float gap(std::size_t k) const { return std::max(slot.manifold.gaps[k], 0.0f); }
  // Before the solver, and with this step's gravity.
  [[nodiscard]] float closing(std::size_t k) const { return points[k].target[lane] + gap(k) / dt; }
  [[nodiscard]] bool fast(std::size_t k) const { return closing(k) - std::max(pull, 0.0f) * dt > bounce_speed; }

  [[nodiscard]] bool strikes() const {
    for (std::size_t k = 0; k < points.size(); ++k) {
      if (fast(k) && points[k].target[lane] > 0) return true;
    }
    return false;
  }
};

template <class Visit>
void ContactSolver::for_each_bouncy(World& world, const Visit& visit) {
  const auto weight = [&](std::uint32_t body) {
    return world.bodies[body].dynamic() ? world.setups[body].def.gravity_factor : 0;
  };
  for (const Batch& batch : std::span(batches_.data(), batch_count_)) {
    for (std::uint32_t lane = 0; batch.bounces && lane < batch.used; ++lane) {
      const ContactRef& contact = contacts_[batch.contact[lane]];
      ManifoldSlot& slot = world.manifolds[contact.manifold];
      if (slot.manifold.material.restitution == 0) continue;
      const float pull =
          glm::dot(world.settings.gravity, batch.normal.lane(lane)) * (weight(contact.b) - weight(contact.a));
      visit(Bouncy{
          batch, lane, slot, {&rows_[batch.first_row], slot.manifold.count}, pull, dt_, world.settings.bounce_speed});
    }
  }
}

// Solved together, a row of touching balls would take a blow as one lump. With the idle contacts beyond an impact left
// for the next step, the blow passes from ball to ball, as in a Newton's cradle or a rack.
void ContactSolver::defer_knock_ons(World& world, std::uint32_t slots) {
  constexpr float least_restitution = 0.5f;
  bool any = false;
  for_each_bouncy(world, [&](const Bouncy& contact) {
    if (!contact.batch.moves_b || !contact.strikes()) return;
    if (!std::exchange(any, true)) struck_.assign(slots, 0);
    struck_[contact.batch.a[contact.lane]] = struck_[contact.batch.b[contact.lane]] = 1;
  });
  if (!any) return;
  for_each_bouncy(world, [&](const Bouncy& contact) {
    const std::uint32_t lane = contact.lane;
    const bool beyond = struck_[contact.batch.a[lane]] != struck_[contact.batch.b[lane]];
    const bool idle = std::all_of(contact.points.begin(), contact.points.end(), [&](const WideRow& row) {
      return row.impulse[lane] == 0 && row.target[lane] < 1e-3f;
    });
    if (!beyond || !idle || !contact.batch.moves_b || contact.slot.manifold.material.restitution < least_restitution)
      return;
    for (WideRow& row : contact.points) row.mass[lane] = 0;
  });
}

// The step has brought the bodies exactly to the surface. Each leaves it with the speed at which it would truly have
// arrived, times the restitution. A stored velocity is the one of half a step earlier, hence the halves of gravity.
bool ContactSolver::aim_at_rebounds(World& world) {
  bool any = false;
  for_each_bouncy(world, [&](const Bouncy& contact) {
    Manifold& manifold = contact.slot.manifold;
    const float half_fall = contact.pull * dt_ / 2;
    const float least_gap = std::max(manifold.least_gap(), 0.0f);
    bool bounced = false;
    for (std::size_t k = 0; k < contact.points.size(); ++k) {
      WideRow& row = contact.points[k];
      // The solver may have left the whole load of a flat landing to some of its points.
      const bool arrives =
          row.impulse[contact.lane] > 0 || (contact.slot.impulse > 0 && contact.gap(k) < least_gap + contact_slop);
      if (!arrives || !contact.fast(k)) continue;
      const float speed = contact.closing(k) - half_fall;
      const float impact = std::sqrt(std::max(speed * speed + 2 * contact.pull * contact.gap(k), 0.0f));
      row.target[contact.lane] = contact.closing(k) + manifold.material.restitution * impact + half_fall;
      bounced = true;
    }
    if (!bounced) return;
    any = true;
    manifold.forces = {};
    manifold.friction_force = manifold.friction_torque = Vec3(0);
  });
  return any;
}

}  // namespace tactus::sim
