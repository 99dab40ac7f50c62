#include "physics/src/step/contact_finder.h"

#include "core/internal/share_out.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

// A moving kinematic body keeps its load awake, however slow it is.
bool is_carrier(const BodyData& body) {
  return !body.dynamic() && (body.motion.linear != Vec3(0) || body.motion.angular != Vec3(0));
}

template <class T>
void move_items(std::vector<T>& from, std::vector<T>& to) {
  make_room(to, to.size() + from.size());
  to.insert(to.end(), from.begin(), from.end());
  from.clear();
}

}  // namespace

ContactFinder::ContactFinder(World& world, Workers* workers)
    : world_(world), workers_(workers), threads_(workers != nullptr ? workers->threads() : 1) {}

// Goes out in waves: the pairs of the awake bodies, then those of the bodies that these have woken, and so on.
void ContactFinder::find() {
  tidy_awake(world_);
  active_.clear();
  woken_.clear();
  any_triggers_ = false;
  make_room(waves_, world_.bodies.size());
  waves_.resize(world_.bodies.size(), none);
  update_pairs();
  const std::uint32_t predicted = count_of(world_.awake);
  for (std::uint32_t first = 0; first < world_.awake.size();) {
    const std::uint32_t end = count_of(world_.awake);
    collide_wave(first, end);
    first = end;
  }
  if (world_.awake.size() > predicted) {
    woken_.assign(world_.awake.begin() + predicted, world_.awake.end());
    std::sort(woken_.begin(), woken_.end());
    list_again();
  }
  for (const std::uint32_t body : world_.awake) waves_[body] = none;
}

// Threads search the trees, and this one changes them and the pairs.
void ContactFinder::update_pairs() {
  share_out(workers_, count_of(world_.awake), 256, [&](std::uint32_t rank, int thread) {
    if (outgrows_cache() && rank + 8 < world_.awake.size()) {
      __builtin_prefetch(world_.bodies[world_.awake[rank + 8]].proxies.data());
      for (const std::uint32_t proxy : world_.bodies[world_.awake[rank + 4]].proxies) prefetch(world_.proxies[proxy]);
    }
    widen(world_, world_.awake[rank], threads_[thread].escaped);
  });
  escaped_.clear();
  for (Thread& thread : threads_) move_items(thread.escaped, escaped_);
  for (const std::uint32_t proxy : escaped_) loosen(world_, proxy);
  share_out(workers_, count_of(escaped_), 32,
            [&](std::uint32_t i, int thread) { find_pair_changes(world_, escaped_[i], threads_[thread].changes); });
  for (Thread& thread : threads_) remove_stale_pairs(world_, thread.changes);
  for (Thread& thread : threads_) add_new_pairs(world_, thread.changes);
}

void ContactFinder::collide_wave(std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t rank = first; rank < end; ++rank) waves_[world_.awake[rank]] = first;
  const std::uint32_t run_size = std::clamp((end - first) / (8 * count_of(threads_)), 1U, 64U);
  runs_.resize((end - first + run_size - 1) / run_size);
  share_out(workers_, count_of(runs_), 1, [&](std::uint32_t run, int index) {
    Thread& thread = threads_[index];
    const std::uint32_t listed = count_of(thread.active);
    for (std::uint32_t rank = first + run * run_size; rank < std::min(first + (run + 1) * run_size, end); ++rank) {
      if (outgrows_cache()) prefetch_for(rank, end);
      collide_body(world_.awake[rank], thread);
    }
    runs_[run] = {static_cast<std::uint32_t>(index), listed, count_of(thread.active)};
  });

  for (const Run& run : runs_) {
    const auto found = threads_[run.thread].active.begin();
    make_room(active_, active_.size() + run.end - run.first);
    active_.insert(active_.end(), found + run.first, found + run.end);
  }
  seams_.clear();
  for (Thread& thread : threads_) {
    thread.active.clear();
    any_triggers_ |= std::exchange(thread.any_triggers, false);
    for (const std::uint32_t pair : thread.parted) release_manifolds(world_, world_.pairs[pair], true);
    thread.parted.clear();
    thread.narrowphase.commit(world_, seams_);
    for (const std::uint32_t body : thread.stirred) wake(world_, body);
    thread.stirred.clear();
  }
  remove_ghost_contacts(world_, seams_);
}

void ContactFinder::collide_body(std::uint32_t body, Thread& thread) {
  const BodyData& data = world_.bodies[body];
  const bool carrier = is_carrier(data);
  const auto stir = [&](std::uint32_t other) {
    if ((carrier || (data.dynamic() && waves_[other] == none)) && world_.bodies[other].dynamic()) {
      append(thread.stirred, other);
    }
  };
  for (const Link& link : data.links) {
    if (!owns(body, link.other)) continue;
    Pair& pair = world_.pairs[link.pair];
    const Proxy &a = world_.proxies[pair.a], &b = world_.proxies[pair.b];
    const bool live = a.reach.overlaps(b.reach);
    if (pair.trigger) {
      if (!live && !pair.touching) continue;
      thread.any_triggers = true;
    } else {
      if (!live && pair.first != none) append(thread.parted, link.pair);
      if (!(live && thread.narrowphase.collide(world_, link.pair)) && !pair.has_state()) continue;
      stir(link.other);
      if (b.kind == BodyKind::kinematic && b.body != body && is_carrier(world_.bodies[link.other]))
        append(thread.stirred, body);
    }
    append(thread.active, {link.pair, a.body, b.body, live});
  }
  for (const std::uint32_t joint : data.joints) {
    for (const BodyId end : {world_.joints[joint].a, world_.joints[joint].b}) {
      if (end) stir(end.index);
    }
  }
}

// Each stage needs what the one before has fetched: links, then pairs, and then what these name.
[[gnu::always_inline]] inline void ContactFinder::prefetch_for(std::uint32_t rank, std::uint32_t end) const {
  if (rank + 6 >= end) return;
  prefetch(world_.bodies[world_.awake[rank + 6]]);
  __builtin_prefetch(world_.bodies[world_.awake[rank + 3]].links.data());
  for (const Link& link : world_.bodies[world_.awake[rank + 2]].links) prefetch(world_.pairs[link.pair]);
  const std::uint32_t next = world_.awake[rank + 1];
  for (const Link& link : world_.bodies[next].links) {
    if (!owns(next, link.other)) continue;
    const Pair& pair = world_.pairs[link.pair];
    __builtin_prefetch(&world_.proxies[pair.b]);
    if (pair.first == none) continue;
    prefetch(world_.manifolds[pair.first]);
    prefetch(world_.bodies[link.other].motion);
    prefetch(world_.bodies[link.other].basis);
  }
}

// The order of solving and of events must not show who woke when.
void ContactFinder::list_again() {
  tidy_awake(world_);
  for (const std::uint32_t body : world_.awake) waves_[body] = 0;
  active_.clear();
  for (const std::uint32_t body : world_.awake) {
    for (const Link& link : world_.bodies[body].links) {
      if (!owns(body, link.other)) continue;
      const Pair& pair = world_.pairs[link.pair];
      if (!pair.has_state() && !pair.trigger) continue;
      const Proxy &a = world_.proxies[pair.a], &b = world_.proxies[pair.b];
      const bool live = a.reach.overlaps(b.reach);
      if (live || pair.has_state()) append(active_, {link.pair, a.body, b.body, live});
    }
  }
}

}  // namespace tactus::sim
