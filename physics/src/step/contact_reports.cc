// The part of the step that turns manifolds into what the app hears of.

#include <algorithm>

#include "physics/src/engine/step_rules.h"
#include "physics/src/step/tactus_engine.h"

namespace tactus::sim {
namespace {

// A body in flight has the velocity of half a step ago, and gains more on its way across the gap.
float speed_of_arrival(const ManifoldSlot& slot, const BodyData& a, const BodyData& b, float dt) {
  if (slot.closing_speed == 0) return 0;
  const Vec3 falling = (b.kick.whole - b.kick.spread) - (a.kick.whole - a.kick.spread);
  const float pull = glm::dot(b.basis * slot.manifold.normal, falling);
  const float now = slot.closing_speed + pull / 2;
  return std::sqrt(positive_part(now * now + 2 * pull / dt * positive_part(slot.manifold.least_gap())));
}

// Updates whether the pairs of two bodies touch, and appends their report if they do or did.
void report_contact(World& world, std::span<const ActivePair> pairs, float dt, std::vector<Contact>& out) {
  const std::uint32_t a = pairs[0].a, b = pairs[0].b;
  const BodyData &body_a = world.bodies[a], &body_b = world.bodies[b];
  if (!body_a.motion.awake) return;
  const float size = touching_size(body_a, body_b);
  bool touched = false;
  Vec3 point{0};
  Vec3 normal{0};
  float weight = 0;
  float impulse = 0;
  float approach_speed = 0;
  float strongest = -1;
  for (const ActivePair& active : pairs) {
    Pair& pair = world.pairs[active.pair];
    const bool was_touching = std::exchange(pair.touching, false);
    touched |= was_touching;
    for (std::uint32_t index = pair.first; index != none; index = world.manifolds[index].next) {
      const ManifoldSlot& slot = world.manifolds[index];
      const Manifold& manifold = slot.manifold;
      const float least = manifold.least_gap();
      // One that is still on its way begins when it arrives, with its blow.
      const bool coming = !was_touching && least > 0 && slot.closing_speed * dt > 0.1f * least;
      if (!(slot.impulse > 0) && (coming || least > size * (was_touching ? parting_gap : touching_gap))) continue;
      pair.touching = true;
      impulse += slot.impulse;
      approach_speed = std::max(approach_speed, speed_of_arrival(slot, body_a, body_b, dt));
      if (slot.impulse > strongest) {
        strongest = slot.impulse;
        normal = manifold.normal;
      }
      for (std::uint32_t k = 0; k < manifold.count; ++k) {
        if (manifold.gaps[k] > positive_part(least) + size * parting_gap) continue;
        // From B's centre, since the offset may be that of a moment later in the step.
        point += manifold.points[k] + manifold.offset;
        ++weight;
      }
    }
  }
  if (!touched && weight == 0) return;
  Contact& contact =
      out.emplace_back(Contact{phase_of(touched, weight > 0), world.ref(std::min(a, b)), world.ref(std::max(a, b))});
  if (weight == 0) return;
  contact.point = body_b.motion.center + body_b.basis * (point / weight);
  contact.normal = body_b.basis * (a < b ? normal : -normal);
  contact.impulse = impulse;
  contact.approach_speed = approach_speed;
}

}  // namespace

void TactusEngine::report_contacts() {
  reports_.fill(workers_, finder_.active().size(), [&](std::size_t first, std::size_t end, std::vector<Contact>& out) {
    for_each_body_pair(finder_.active(), first, end, [&](std::size_t at, std::span<const ActivePair> pairs) {
      finder_.prefetch_after(at);
      if (!world_.pairs[pairs[0].pair].trigger) report_contact(world_, pairs, dt_, out);
    });
  });
  reports_.for_each([&](const Contact& contact) {
    append(world_.contacts, contact);
    world_.touching_count += contact.phase != Phase::end ? 1 : 0;
  });
}

void TactusEngine::visit_contact_points(const ContactPointVisitor& visit) const {
  world_.visit_contact_points([&](Vec3 point, Vec3 normal, float gap) { visit({point, normal, gap}); });
}

}  // namespace tactus::sim
