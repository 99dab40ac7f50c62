#include "physics/src/bullet/bullet_contacts.h"

#include "core/internal/compiler/hints.h"
#include "physics/src/engine/step_rules.h"
#include "physics/src/world/broadphase.h"

namespace tactus::sim {

void BulletContacts::report(const BulletWorld& bullet, std::span<const std::uint32_t> stepped) {
  standings_.assign(world_.bodies.size(), {});
  for (const std::uint32_t body : stepped) standings_[body] = {.stepped = true, .solved = bullet.active(body)};
  for (const Touch& touch : bullet.touches()) match(touch);
  list_pairs(stepped);
  for_each_body_pair(solid_, 0, solid_.size(), [&](std::size_t /*at*/, auto pairs) { report_contact(pairs); });
}

// Finds a touch its pair, unless it is only near.
void BulletContacts::match(const Touch& touch) {
  const BodyData &a = world_.bodies[touch.bodies[0]], &b = world_.bodies[touch.bodies[1]];
  const auto within = [&](float gap) {
    return touch.impulse > 0 || touch.least_gap <= gap * (a.dynamic() ? touching_size(a, b) : b.inner_radius);
  };
  if (!within(parting_gap)) return;
  const std::uint32_t proxy_a = a.proxies[touch.parts[0]], proxy_b = b.proxies[touch.parts[1]];
  auto pair = static_cast<std::uint32_t>(*touch.pair_hint);
  if (pair >= world_.pairs.slots().size() ||
      std::minmax(world_.pairs[pair].a, world_.pairs[pair].b) != std::minmax(proxy_a, proxy_b)) {
    pair = pair_of(world_, proxy_a, proxy_b);
    *touch.pair_hint = static_cast<int>(pair);
  }
  grow_to(touches_, pair + 1);
  if (world_.pairs[pair].touching || within(touching_gap)) touches_[pair] = &touch;
}

void BulletContacts::list_pairs(std::span<const std::uint32_t> stepped) {
  grow_to(touches_, world_.pairs.slots().size());
  solid_.clear();
  triggers_.clear();
  for (std::size_t rank = 0; rank < stepped.size(); ++rank) {
    if (rank + 4 < stepped.size()) {
      prefetch_line(world_.bodies[stepped[rank + 4]].links.data());
      for (const Link& link : world_.bodies[stepped[rank + 1]].links) prefetch_line(&world_.pairs[link.pair]);
    }
    const std::uint32_t body = stepped[rank];
    for (const Link& link : world_.bodies[body].links) {
      const Standing other = standings_[link.other];
      if (link.other < body && other.stepped) continue;
      const Pair& pair = world_.pairs[link.pair];
      if (pair.trigger) {
        const bool live = world_.within_reach(pair);
        if (!live && !pair.touching) continue;
        append(triggers_, {link.pair, world_.proxies[pair.a].body, world_.proxies[pair.b].body, live});
      } else {
        if (!(pair.touching || touches_[link.pair] != nullptr) || !(standings_[body].solved || other.solved)) continue;
        append(solid_, {link.pair, body, link.other, true});
      }
      if (!other.stepped) world_.changes.motions.mark_item(world_.proxies[pair.a].body);
    }
  }
}

void BulletContacts::report_contact(std::span<const ActivePair> pairs) {
  const auto [a, b] = std::minmax(pairs[0].a, pairs[0].b);
  Contact contact{.a = world_.ref(a), .b = world_.ref(b)};
  bool touched = false;
  float points = 0, strongest = -1;
  for (const ActivePair& active : pairs) {
    const Touch* touch = std::exchange(touches_[active.pair], nullptr);
    touched |= std::exchange(world_.pairs[active.pair].touching, touch != nullptr);
    if (touch == nullptr) continue;
    contact.point += touch->point_sum;
    points += touch->points;
    contact.impulse += touch->impulse;
    contact.approach_speed = std::max(contact.approach_speed, touch->approach_speed);
    if (touch->impulse > strongest) contact.normal = touch->bodies[0] == a ? touch->normal : -touch->normal;
    strongest = std::max(strongest, touch->impulse);
  }
  contact.phase = phase_of(touched, points > 0);
  contact.point /= std::max(points, 1.0f);
  append(world_.contacts, contact);
  if (points == 0) return;
  ++world_.touching_count;
  standings_[a].touching = standings_[b].touching = true;
  // However slow the belt is.
  if (!world_.bodies[a].conveys && !world_.bodies[b].conveys) return;
  for (const std::uint32_t body : {a, b}) {
    if (standings_[body].solved) world_.bodies[body].motion.rest_time = 0;
  }
}

}  // namespace tactus::sim
