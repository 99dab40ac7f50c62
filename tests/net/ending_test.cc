#include "tests/net/arena.h"
#include "tests/support/expect.h"

namespace tactus::test::endings {

// A host and a guest, one of which goes wrong so late that no regular check can tell.
struct LateFault {
  static constexpr StepIndex fault_at = 99, end_at = 101;

  // `ending` is called in the step `end_at`, and told whether the score is wrong.
  LateFault(bool in_host, const std::function<void(Step&, bool)>& ending, const Machine::Adjust& adjust = {})
      : host(party.host({}, adjust)), guest(party.join({}, adjust)) {
    for (Machine* machine : {&host, &guest}) {
      machine->heard.in_step = [=, faulty = (machine == &host) == in_host](Step& step, int& score) {
        if (faulty && step.index == fault_at) score = 5;
        if (step.index == end_at) ending(step, score != 0);
      };
    }
    for (int frame = 0; frame < 600; ++frame) {
      try {
        party.frame();
      } catch (const FailedCheck&) {
        for (Machine& machine : party.machines) {
          if (machine.runner.finished()) machine.runner.shutdown();
        }
      }
    }
  }

  Party party{.faults = {.latency = 80ms}};
  Machine& host;
  Machine& guest;
};

TEST(Ending, ADesyncInTheLastStepsIsNamedAndAllEndAsTheHostDoes) {
  for (const bool in_host : {false, true}) {
    const LateFault finishes(in_host, [](Step& step, bool wrong) { step.finish(wrong ? 8 : 7); });
    const LateFault stops(
        in_host, [](Step& /*step*/, bool /*wrong*/) {}, [](Config& config) { config.stop_after_steps = 102; });
    for (const LateFault* match : {&finishes, &stops}) {
      for (const Machine* machine : {&match->host, &match->guest}) {
        ASSERT_TRUE(machine->runner.finished());
        EXPECT_EQ(machine->runner.status(), match == &stops ? 0 : in_host ? 8 : 7);
        EXPECT_EQ(machine->runner.step(), 102);
        EXPECT_EQ(machine->runner.hash(), match->host.runner.hash());
        EXPECT_TRUE(contains(machine->match().last_desync, in_host ? "app.score: 5 vs 0" : "app.score: 0 vs 5"));
      }
    }
  }
}

TEST(Ending, OneThatOnlyADesyncBringsAboutCountsForTheHostAndNotForAGuest) {
  for (const bool in_host : {false, true}) {
    for (const int status : {7, 4}) {
      const LateFault match(in_host, [&](Step& step, bool wrong) {
        if (wrong && status == 7) step.finish(7);
        step.check(!wrong || status != 4, "the score is wrong");
      });
      for (const Machine* machine : {&match.host, &match.guest}) {
        SCOPED_TRACE(concat(in_host, ' ', status, '\n', machine->log));
        EXPECT_EQ(machine->runner.finished(), in_host);
        EXPECT_EQ(machine->runner.status(), in_host ? status : 0);
        EXPECT_TRUE(contains(machine->match().last_desync, "app.score"));
        EXPECT_EQ(machine->match().desyncs, 1);
      }
    }
  }
}

TEST(Ending, AnAppThatKeepsDifferingStillEndsAsTheHostDoes) {
  Party party{.faults = {.latency = 30ms}};
  const auto adjust = [](Config& config) { config.stop_after_steps = 840; };
  const Machine& host = party.host({}, adjust);
  Machine& guest = party.join({}, adjust);
  guest.heard.sabotage = 1;
  party.play(18s);
  ASSERT_TRUE(host.runner.finished() && guest.runner.finished());
  EXPECT_EQ(guest.runner.hash(), host.runner.hash());
  EXPECT_FALSE(contains(guest.log, "no longer has"));
}

TEST(Ending, AStepThatFailsOnOneMachineAloneEndsOnlyThatOne) {
  for (const bool in_host : {false, true}) {
    Party party;
    const auto adjust = [](Config& config) { config.stop_after_steps = 110; };
    Machine &host = party.host({}, adjust), &guest = party.join({}, adjust);
    Machine &faulty = in_host ? host : guest, &sound = in_host ? guest : host;
    faulty.heard.in_step = [](Step& step, int& /*score*/) { step.check(step.index != 100, "only here"); };
    EXPECT_THROW(party.play(3s), FailedCheck);
    faulty.runner.shutdown();
    party.play(1s);
    EXPECT_EQ(faulty.runner.status(), 4);
    EXPECT_EQ(sound.runner.status(), 0);
    EXPECT_EQ(sound.match().phase, MatchPhase::over);
    EXPECT_GE(sound.runner.step(), 110);
    EXPECT_EQ(guest.match().desyncs, 0);
  }
}

TEST(Ending, AGuestMayStopJustBeforeAStepThatFails) {
  Party party;
  Machine& host = party.host();
  const Machine& guest = party.join({}, [](Config& config) { config.stop_after_steps = 100; });
  host.heard.in_step = [](Step& step, int& /*score*/) { step.check(step.index != 100, "the next"); };
  EXPECT_THROW(party.play(3s), FailedCheck);
  EXPECT_TRUE(guest.runner.finished());
  EXPECT_EQ(guest.runner.status(), 0);
}

TEST(Ending, AStepLimitIsEachPeersOwn) {
  const auto stopping_at = [](StepIndex step) { return [step](Config& config) { config.stop_after_steps = step; }; };
  Party party{.faults = {.latency = 80ms}};
  const Machine& host = party.host({.players = 3}, stopping_at(200));
  const Machine& early = party.join({}, stopping_at(101));
  const Machine& late = party.join();
  party.play(5s);
  EXPECT_TRUE(early.runner.finished() && host.runner.finished());
  EXPECT_EQ(early.runner.step(), 101);
  EXPECT_EQ(host.runner.step(), 200);
  EXPECT_TRUE(contains(late.match().ending, "has ended the match"));
  EXPECT_FALSE(contains(host.log, "dropped"));
  EXPECT_EQ(host.match().desyncs + early.match().desyncs + late.match().desyncs, 0);
}

TEST(Ending, TheHostWaitsOnlySoLongForASpectatorAndLetsNobodyIn) {
  Party party;
  const Machine& host = party.host({.players = 1}, [](Config& config) { config.stop_after_steps = 60; });
  Machine& watcher = party.join({.spectate = true});
  party.play(500ms);
  watcher.stalled = 60s;
  party.play(1s);
  const Machine& latecomer = party.join();
  party.play(1s);
  EXPECT_FALSE(host.runner.finished());
  EXPECT_TRUE(contains(latecomer.match().ending, "the match is over"));
  party.play(4s);
  EXPECT_TRUE(host.runner.finished());
}

}  // namespace tactus::test::endings
