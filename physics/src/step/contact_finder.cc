#include "physics/src/step/contact_finder.h"

#include "core/internal/share_out.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

bool is_moving(const BodyData& body) { return body.motion.linear != Vec3(0) || body.motion.angular != Vec3(0); }

}  // namespace

ContactFinder::ContactFinder(World& world, Workers* workers)
    : world_(world), workers_(workers), narrowphases_(workers != nullptr ? workers->threads() : 1) {}

void ContactFinder::widen(std::uint32_t index) {
  const BodyData& body = world_.bodies[index];
  for (const std::uint32_t proxy : body.proxies) {
    Bounds& reach = world_.proxies[proxy].reach;
    reach = swept(grown(reach, body.fall + body.swing), body.travel);
  }
  refit(world_, index);
}

// Goes out in waves: the pairs of the awake bodies, then those of the bodies that these have woken, and so on.
void ContactFinder::find() {
  active_.clear();
  any_triggers_ = false;
  woken_.clear();
  const std::size_t predicted = world_.awake.size();
  for (std::size_t first = 0, end = 0; first < world_.awake.size(); first = end) {
    end = world_.awake.size();
    for (std::size_t i = std::max(first, predicted); i < end; ++i) append(woken_, world_.awake[i]);
    const std::size_t first_pair = active_.size();
    list_pairs(first, end);
    share_out(workers_, static_cast<std::uint32_t>(active_.size() - first_pair), 128, [&](std::uint32_t i, int thread) {
      prefetch_after(first_pair + i);
      if (const std::size_t soon = first_pair + i + 4; outgrows_cache() && soon < active_.size()) {
        prefetch(world_.bodies[active_[soon].b]);
        prefetch(world_.proxies[world_.pairs[active_[soon].pair].b]);
      }
      const ActivePair& active = active_[first_pair + i];
      if (active.live && !world_.pairs[active.pair].trigger) narrowphases_[thread].collide(world_, active.pair);
    });
    for (Narrowphase& narrowphase : narrowphases_) narrowphase.commit(world_);
    wake_neighbors(first_pair, first, end);
  }
  for (const ActivePair& active : active_) world_.pairs[active.pair].visited = false;
  if (world_.awake_tidy) return;

  // The order of solving and of events must not show who woke when.
  tidy_awake(world_);
  active_.clear();
  list_pairs(0, world_.awake.size());
  for (const ActivePair& active : active_) world_.pairs[active.pair].visited = false;
}

void ContactFinder::list_pairs(std::size_t first, std::size_t end) {
  for (std::size_t i = first; i < end; ++i) {
    if (outgrows_cache() && i + 4 < end) {
      __builtin_prefetch(world_.bodies[world_.awake[i + 4]].links.data());
      for (const Link& link : world_.bodies[world_.awake[i + 2]].links) {
        prefetch(world_.pairs[link.pair]);
        prefetch(world_.bodies[link.other].motion.awake);
      }
    }
    const std::uint32_t body = world_.awake[i];
    for (const Link& link : world_.bodies[body].links) {
      if (link.other < body && world_.bodies[link.other].motion.awake) continue;
      Pair& pair = world_.pairs[link.pair];
      const Proxy &a = world_.proxies[pair.a], &b = world_.proxies[pair.b];
      const bool live = a.reach.overlaps(b.reach);
      if (pair.visited || (!live && !pair.has_state())) continue;
      pair.visited = true;
      any_triggers_ |= pair.trigger;
      append(active_, {link.pair, a.body, b.body, live});
    }
  }
}

void ContactFinder::wake_neighbors(std::size_t first_pair, std::size_t first_body, std::size_t end_body) {
  const auto stir = [&](std::uint32_t body, const BodyData& by) {
    const BodyData& data = world_.bodies[body];
    if (!data.dynamic() || !by.motion.awake) return;
    // A moving kinematic body keeps its load awake, however slow it is.
    if (by.dynamic() ? !data.motion.awake : is_moving(by)) wake(world_, body);
  };
  for (std::size_t i = first_pair; i < active_.size(); ++i) {
    prefetch_after(i);
    const ActivePair& active = active_[i];
    Pair& pair = world_.pairs[active.pair];
    if (!pair.has_state() || pair.trigger) continue;
    release_manifolds(world_, pair, !active.live);
    stir(active.a, world_.bodies[active.b]);
    stir(active.b, world_.bodies[active.a]);
  }
  for (std::size_t i = first_body; i < end_body; ++i) {
    const BodyData& body = world_.bodies[world_.awake[i]];
    for (const std::uint32_t joint : body.joints) {
      for (const BodyId end : {world_.joints[joint].a, world_.joints[joint].b}) {
        if (end) stir(end.index, body);
      }
    }
  }
}

}  // namespace tactus::sim
