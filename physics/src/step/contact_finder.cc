#include "physics/src/step/contact_finder.h"

#include "core/internal/compiler/hints.h"
#include "core/internal/share_out.h"
#include "physics/src/world/bodies.h"

namespace tactus::sim {
namespace {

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
  any_triggers_ = false;
  make_room(waves_, world_.bodies.size());
  waves_.resize(world_.bodies.size(), none);
  update_pairs();
  sorter_.sort_if_scattered(world_);
  const std::uint32_t predicted = count_of(world_.awake);
  for (std::uint32_t first = 0; first < world_.awake.size();) {
    const std::uint32_t end = count_of(world_.awake);
    collide_wave(first, end);
    first = end;
  }
  if (world_.awake.size() > predicted) list_again();
  for (const std::uint32_t body : world_.awake) waves_[body] = none;

  // Any thread may get any share of the next step, and should not have to allocate for it.
  std::size_t candidates = 0;
  for (const Thread& thread : threads_) candidates = std::max(candidates, thread.candidates.size());
  for (Thread& thread : threads_) {
    grow_to(thread.candidates, candidates);
    make_room(thread.active, active_.size());
    make_room(thread.escaped, escaped_.size());
  }
}

// Threads search the trees, and this one changes them and the pairs.
void ContactFinder::update_pairs() {
  share_out(workers_, count_of(world_.awake), 256, [&](std::uint32_t rank, int thread) {
    prefetch_proxies(world_, world_.awake, rank);
    widen(world_, world_.awake[rank], threads_[thread].escaped);
  });
  escaped_.clear();
  for (Thread& thread : threads_) move_items(thread.escaped, escaped_);
  for (const std::uint32_t proxy : escaped_) loosen(world_, proxy);
  take_unpaired(world_, escaped_);
  share_out(workers_, count_of(escaped_), 32,
            [&](std::uint32_t i, int thread) { find_pair_changes(world_, escaped_[i], threads_[thread].changes); });
  for (Thread& thread : threads_) remove_stale_pairs(world_, thread.changes);
  for (Thread& thread : threads_) add_new_pairs(world_, thread.changes);
}

void ContactFinder::collide_wave(std::uint32_t first, std::uint32_t end) {
  for (std::uint32_t rank = first; rank < end; ++rank) waves_[world_.awake[rank]] = first;
  const std::uint32_t run_size = std::clamp((end - first) / (8 * count_of(threads_)), 1U, 32U);
  runs_.resize((end - first + run_size - 1) / run_size);
  share_out(workers_, count_of(runs_), 1, [&](std::uint32_t run, int index) {
    Thread& thread = threads_[index];
    const std::uint32_t listed = count_of(thread.active);
    collide(find_candidates(first + run * run_size, std::min(first + (run + 1) * run_size, end), thread), thread);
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

// Most pairs are idle. Three sieves drop those without a branch, so that the reads of many pairs overlap.
std::span<const ContactFinder::Candidate> ContactFinder::find_candidates(std::uint32_t first, std::uint32_t end,
                                                                         Thread& thread) {
  std::size_t count = 0;
  for (std::uint32_t rank = first; rank < end; ++rank) {
    if (rank + 8 < world_.awake.size()) {
      prefetch_line(&world_.bodies[world_.awake[rank + 8]].links);
      const std::vector<Link>& soon = world_.bodies[world_.awake[rank + 4]].links;
      for (std::size_t i = 0; i < soon.size(); i += 8) prefetch_line(&soon[i]);
    }
    const std::uint32_t body = world_.awake[rank];
    const BodyData& data = world_.bodies[body];
    grow_to(thread.candidates, count + data.links.size());
    Candidate* const out = thread.candidates.data();
    for (const Link& link : data.links) {
      prefetch_line(&world_.pairs[link.pair]);
      out[count] = {link.pair, body, false};
      count += static_cast<std::size_t>(owns(body, link.other));
    }
    for (const std::uint32_t joint : data.joints) {
      for (const BodyId other : {world_.joints[joint].a, world_.joints[joint].b}) {
        if (other) stir(other.index, body, thread);
      }
    }
  }

  Candidate* const list = thread.candidates.data();
  const auto sieve = [&](const auto& wanted) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      if (i + 8 < count) prefetch_line(&world_.proxies[world_.pairs[list[i + 8].pair].b]);
      Candidate candidate = list[i];
      const Pair& pair = world_.pairs[candidate.pair];
      const bool keep = wanted(candidate, pair, world_.proxies[pair.a], world_.proxies[pair.b]);
      list[kept] = candidate;
      kept += static_cast<unsigned>(keep) | static_cast<unsigned>(pair.first != none) |
              static_cast<unsigned>(pair.touching);
    }
    count = kept;
  };
  sieve([](Candidate& candidate, const Pair&, const Proxy& a, const Proxy& b) {
    return candidate.live = a.reach.overlaps(b.reach);
  });
  sieve([](Candidate&, const Pair& pair, const Proxy& a, const Proxy& b) { return !known_apart(pair, a, b); });
  return {list, count};
}

void ContactFinder::collide(std::span<const Candidate> candidates, Thread& thread) {
  constexpr std::size_t lead = 4;
  for (std::size_t i = 0; i < candidates.size() + lead; ++i) {
    if (i < candidates.size()) {
      const Pair& soon = world_.pairs[candidates[i].pair];
      for (const std::uint32_t index : {soon.a, soon.b}) {
        const Proxy& proxy = world_.proxies[index];
        prefetch_line(&proxy.geometry);
        prefetch_line(&world_.bodies[proxy.body].motion);
        prefetch(world_.bodies[proxy.body].basis[2]);
      }
      if (soon.first != none) prefetch(world_.manifolds[soon.first]);
    }
    if (i < lead) continue;
    const auto [index, owner, live] = candidates[i - lead];
    const Pair& pair = world_.pairs[index];
    const Proxy &a = world_.proxies[pair.a], &b = world_.proxies[pair.b];
    if (pair.trigger) {
      thread.any_triggers = true;
    } else {
      if (!live && pair.first != none) append(thread.parted, index);
      if (!(live && thread.narrowphase.collide(world_, index)) && !pair.has_state()) continue;
      // A is dynamic.
      if (pair.touching && (world_.bodies[a.body].conveys || world_.bodies[b.body].conveys)) {
        append(thread.stirred, a.body);  // However slow the belt is.
      }
      if (b.kind == BodyKind::kinematic) {
        stir(a.body, b.body, thread);
      } else if (b.kind == BodyKind::dynamic) {
        stir(a.body ^ b.body ^ owner, owner, thread);
      }
    }
    append(thread.active, {index, a.body, b.body, live});
  }
}

void ContactFinder::stir(std::uint32_t body, std::uint32_t by, Thread& thread) const {
  const BodyData& stirrer = world_.bodies[by];
  // A moving kinematic body keeps its load awake, however slow it is.
  const bool stirs = stirrer.dynamic() ? waves_[body] == none : is_moving(stirrer);
  if (stirs && world_.bodies[body].dynamic()) append(thread.stirred, body);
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
