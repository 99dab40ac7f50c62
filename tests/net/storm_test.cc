#include <gtest/gtest.h>

#include <set>

#include "tests/net/arena.h"
#include "tests/support/files.h"

namespace tactus::test::storm {

constexpr StepIndex last_step = 600;

void fiddle(Machine& machine, Random& random) {
  if (random.chance(0.04f)) machine.runner.inject(key_down(Key::space));
  if (random.chance(0.2f)) machine.runner.inject(key_up(Key::space));
  if (random.chance(0.1f)) machine.runner.inject(pad_axis(PadAxis::left_x, random.range(-1, 1)));
  if (random.chance(0.02f)) machine.runner.poster().post(Bang{{}, random.integer(1, 9)});
}

Duration up_to(Duration most, Random& random) { return std::chrono::duration_cast<Duration>(most * random.uniform()); }

// Ten seconds of a match in which all that may go wrong does.
void weather(std::uint64_t seed) {
  Random random(seed);
  const TempDir folder;
  Party party;
  const bool worst = seed % 4 == 0;
  const Duration delay = worst ? 250ms : up_to(250ms, random);
  const Duration jitter = up_to(delay / 3, random);
  party.faults = {delay - jitter, jitter, worst ? 0.2f : random.range(0, 0.2f), random.range(0, 0.1f), seed * 100};
  const int peers = 2 + static_cast<int>(seed % 7);
  const int late = random.integer(0, std::min(peers - 2, 2));
  const bool serves = peers - late > 2 && random.chance(0.3f);
  int recordings = 0;
  const auto adjust = [&](Config& config) {
    config.stop_after_steps = last_step;
    config.record = folder / concat(++recordings);
  };
  Machine& host = party.host({.players = peers - late - (serves ? 1 : 0), .spectate = serves}, adjust);
  for (int guest = 1; guest < peers - late; ++guest) party.join({}, adjust);
  std::multiset<StepIndex> joins;
  for (int guest = 0; guest < late; ++guest) joins.insert(random.integer(1, 300));
  const Machine* leaver = peers > 2 && random.chance(0.6f) ? &party.machines.back() : nullptr;
  const StepIndex leaves_at = random.integer(60, 500);
  const bool vanishes = random.chance(0.5f);
  StepIndex stall_at = random.integer(30, 500);
  for (Machine& machine : party.machines) machine.clock_speed = random.range(0.995f, 1.005f);

  const auto over = [](const Machine& machine) { return machine.runner.finished(); };
  for (int frame = 0; !std::ranges::all_of(party.machines, over); ++frame) {
    ASSERT_LT(frame, 3000) << host.log;
    const StepIndex step = host.runner.step();
    if (!joins.empty() && *joins.begin() <= step) {
      joins.erase(joins.begin());
      party.join({.spectate = random.chance(0.3f)}, adjust).clock_speed = 1.005;
    }
    if (leaver != nullptr && step >= leaves_at) {
      const auto machine = std::ranges::find(party.machines, leaver, [](const Machine& one) { return &one; });
      if (!vanishes) machine->runner.shutdown();
      party.machines.erase(machine);
      leaver = nullptr;
    }
    if (step >= stall_at) {
      std::next(party.machines.begin(), random.integer(0, static_cast<int>(party.machines.size()) - 1))->stalled = 3s;
      stall_at = INT64_MAX;
    }
    for (Machine& machine : party.machines) {
      if (!over(machine)) fiddle(machine, random);
    }
    party.frame();
  }

  for (Machine& machine : party.machines) {
    SCOPED_TRACE(concat("peer ", machine.match().number, ": ", machine.match().ending, '\n', machine.log, host.log));
    ASSERT_EQ(machine.runner.step(), last_step);
    ASSERT_EQ(machine.runner.hash(), host.runner.hash());
    ASSERT_EQ(machine.match().desyncs, 0);
    const Ledger ledger = machine.runner.stats().ledger;
    ASSERT_EQ(ledger.offered, ledger.consumed + ledger.discarded + ledger.pending);
    machine.runner.shutdown();
    ASSERT_EQ(machine.heard.mistakes, 0);

    // Its own recording replays alone, and has the cues that it was given.
    const std::string record = machine.runner.config().record;
    Machine replay([&](Config& config) { config.replay = record; });
    replay.heard.in_view = true;
    for (replay.runner.frame(); !replay.runner.finished(); replay.runner.frame()) replay.clock.advance(100ms);
    ASSERT_EQ(replay.runner.hash(), host.runner.hash());
    ASSERT_EQ(replay.runner.status(), 0);
    ASSERT_EQ(machine.heard.confirmed, replay.heard.confirmed);
  }
  ASSERT_GT(host.heard.confirmed.size(), 5U);
}

class Storm : public ::testing::TestWithParam<int> {};

TEST_P(Storm, AllPeersEndWithOneHashAndEachCueOnce) {
  for (int seed = GetParam(); seed < GetParam() + 5; ++seed) ASSERT_NO_FATAL_FAILURE(weather(seed)) << "seed " << seed;
}

// Under the sanitizers a seed takes many times as long.
#ifdef __SANITIZE_ADDRESS__
constexpr int seeds = 20;
#else
constexpr int seeds = 200;
#endif

INSTANTIATE_TEST_SUITE_P(FiveSeeds, Storm, ::testing::Range(0, seeds, 5));

}  // namespace tactus::test::storm
