#include <tactus/runner/recording.h>
#include <tactus/runner/script.h>

#include "runner/internal/debugger.h"
#include "tests/net/arena.h"
#include "tests/support/expect.h"
#include "tests/support/files.h"

namespace tactus::test::matches {

TEST(Match, WaitsForItsPlayersAndCountsThatAsWaiting) {
  Party party;
  const Machine& host = party.host({.players = 3});
  const Machine& guest = party.join();
  party.join({.spectate = true});
  party.play(2s);
  EXPECT_EQ(guest.match().phase, MatchPhase::waiting);
  EXPECT_EQ(host.runner.step() + guest.runner.step(), 0);
  EXPECT_NEAR(to_seconds(host.runner.stats().ledger.waiting), 2, 0.05);
  party.join();
  party.play(1s);
  for (const Machine& machine : party.machines) {
    EXPECT_EQ(machine.match().phase, MatchPhase::playing);
    EXPECT_EQ(machine.runner.stats().players, 3U);
    EXPECT_EQ(machine.match().peers.size(), 4U);
    EXPECT_EQ(machine.runner.stats().ledger.discarded, 0s);
  }
  EXPECT_EQ(guest.match().own_players, std::vector{PlayerId{1}});
}

TEST(Match, ScriptTimesStayExactAndRightPredictionsCostNoSteps) {
  Party party;
  party.faults.latency = 100ms;
  const Machine& host = party.host();
  const Machine& guest = party.join({}, [](Config& config) { config.script = parse_script("3 down space"); });
  party.play(3s);
  ASSERT_GT(host.runner.step(), 100);
  EXPECT_EQ(host.runner.stats().rerun_steps + guest.runner.stats().rerun_steps, 0);
  party.play(3s);
  EXPECT_EQ(host.heard.confirmed, (std::vector{std::tuple(StepIndex{180}, PlayerId{1}, 1)}));
  EXPECT_EQ(host.runner.stats().rollbacks, 1);
  EXPECT_EQ(guest.runner.stats().rollbacks, 0);
  EXPECT_NEAR(to_seconds(host.match().peers.at(1).ping), 0.21, 0.03);
  EXPECT_EQ(guest.match().input_delay, 3);
}

TEST(Match, ClocksThatDifferStayTogetherAndAStallIsMadeUp) {
  Party party;
  party.faults = {.latency = 50ms, .jitter = 10ms, .loss = 0.2f};
  Machine& host = party.host();
  Machine& guest = party.join();
  guest.clock_speed = 1.01;
  party.play(2s);
  const Duration in_lobby = guest.runner.stats().ledger.waiting;
  party.play(60s);
  EXPECT_LE(std::abs(host.runner.step() - guest.runner.step()), 3);
  EXPECT_EQ(guest.runner.stats().ledger.waiting, in_lobby);
  EXPECT_NEAR(host.match().peers.at(1).loss, 0.2, 0.19);
  for (Machine* slow : {&guest, &host}) {
    Machine& other = slow == &host ? guest : host;
    slow->stalled = 3s;
    party.play(2900ms);
    EXPECT_EQ(other.runner.step() - other.runner.confirmed_step(), 60);
    party.play(5s);
    EXPECT_LE(std::abs(host.runner.step() - guest.runner.step()), 3);
  }
  EXPECT_GT(guest.runner.stats().ledger.waiting, in_lobby + 1s);
}

TEST(Match, ASilentPeerIsDroppedAndMayComeBackToItsSeat) {
  Party party;
  const Machine& host = party.host({.players = 3});
  Machine& silent = party.join();
  const Machine& other = party.join();
  party.play(1s);
  silent.stalled = 7s;
  party.play(8s);
  EXPECT_TRUE(contains(host.log, "peer 1 was dropped: it has fallen silent"));
  EXPECT_EQ(other.runner.stats().players, 2U);
  EXPECT_EQ(silent.match().phase, MatchPhase::over);
  EXPECT_TRUE(contains(silent.match().ending, "the host has dropped this peer"));
  EXPECT_EQ(silent.runner.stats().players, 1U);
  join_match(silent.runner, party.network.connect());
  party.play(2s);
  EXPECT_EQ(silent.match().own_players, std::vector{PlayerId{1}});
  EXPECT_EQ(other.runner.stats().players, 3U);
  EXPECT_EQ(host.match().desyncs, 0);
}

TEST(Match, CanBeOpenedInMidRunAndLeftAndTheRecordingHasAllOfThat) {
  const TempDir folder;
  Party party;
  Machine& host = party.machines.emplace_back([&](Config& config) { config.record = folder / "run"; });
  tap(host, Key::space);
  party.play(1s);
  open_match(host.runner, party.network.listen());
  EXPECT_ERROR(open_match(host.runner, party.network.connect()), "in a match already");
  Machine past_its_end([](Config& config) { config.stop_after_steps = 30; });
  past_its_end.runner.load(host.runner.save());
  EXPECT_ERROR(open_match(past_its_end.runner, MemoryNetwork().listen()), "--steps is the step to end at");
  Machine& guest = party.join();
  party.play(1s);
  tap(guest, Key::space);
  party.play(1s);
  leave_match(host.runner);
  const StepIndex left_at = host.runner.step();
  party.play(1s);
  EXPECT_TRUE(contains(guest.match().ending, "has ended the match"));
  for (const Machine& machine : party.machines) {
    EXPECT_GT(machine.runner.step(), left_at + 50);
    EXPECT_EQ(machine.field("jumps"), "2");
    EXPECT_EQ(machine.runner.stats().players, 1U);
  }
  host.runner.shutdown();
  Machine replay([&](Config& config) { config.replay = folder / "run"; });
  while (replay.runner.frame()) replay.clock.advance(100ms);
  EXPECT_EQ(replay.runner.hash(), host.runner.hash());
}

TEST(Match, RefusesWhatWouldTakeOnePeerOutOfStep) {
  Party party;
  const Machine& host = party.host({}, [](Config& config) { config.timeline = true; });
  Machine& guest = party.join({}, [](Config& config) { config.timeline = true; });
  party.play(1s);
  Runner& runner = guest.runner;
  const Save save = runner.save();
  EXPECT_EQ(describe_save(save).hash, runner.confirmed_hash());
  runner.pause();
  runner.seek(3);
  runner.restart();
  runner.reset();
  runner.load(save);
  runner.set_rate(30);
  runner.set_time_scale(2);
  party.play(1s);
  EXPECT_NEAR(runner.step(), host.runner.step(), 2);
  EXPECT_EQ(std::ranges::count(guest.log, '\n'), 8) << guest.log;
  EXPECT_TRUE(contains(guest.log, "Runner::pause is refused in a match"));
  EXPECT_EQ(guest.match().desyncs, 0);
}

TEST(Match, AGuestsEditReachesEveryone) {
  Party party;
  const Machine& host = party.host();
  Machine& guest = party.join();
  party.play(1s);
  const Debugger debugger(guest.runner);
  debugger.edit_value(debugger.state_rows({}).back().values.at(0).number.value(), "42");
  party.play(1s);
  EXPECT_EQ(host.field("score"), "42");
  EXPECT_EQ(guest.field("score"), "42");
}

TEST(Match, AnEditBuildsOnThoseThatAreStillOnTheirWay) {
  Party party;
  party.faults.latency = 100ms;
  const Machine& host = party.host();
  Machine& guest = party.join();
  party.play(3s);
  ASSERT_GT(guest.match().input_delay, 1);
  int frames = 0;
  guest.heard.with_score = [&](int& score) {
    EXPECT_EQ(score, std::min(frames, 60));
    if (frames++ < 60) ++score;
  };
  party.play(2s);
  EXPECT_EQ(host.field("score"), "60");
}

TEST(Match, ALineThatAStepLogsComesOnceOnEachPeerAlsoFromARollback) {
  Party party;
  party.faults.latency = 100ms;
  party.host();
  Machine& guest = party.join();
  for (Machine& machine : party.machines) {
    machine.heard.in_step = [](Step& step, int& /*score*/) {
      if (step.input.pressed(Key::space)) step.log("jump");
    };
  }
  party.play(2s);
  for (int frame = 0; frame < 5; ++frame) {
    tap(guest, Key::space);
    party.play(30ms);
  }
  party.play(1s);
  for (const Machine& machine : party.machines)
    EXPECT_TRUE(machine.log.ends_with("\njump\njump\njump\njump\njump\n")) << machine.log;
  for (const Machine& machine : party.machines)
    EXPECT_FALSE(contains(machine.log, "jump\njump\njump\njump\njump\njump"));
}

TEST(Match, ARefusalLeavesThePausedRunAndItsTimelineAsTheyWere) {
  Party party;
  party.host({.players = 1, .password = "sesame"});
  Machine& guest = party.machines.emplace_back([](Config& config) { config.timeline = true; });
  party.play(2s);
  guest.runner.seek(50);
  const StepIndex last = guest.runner.timeline().last;
  join_match(guest.runner, party.network.connect());
  party.play(1s);
  ASSERT_EQ(guest.match().phase, MatchPhase::over);
  EXPECT_TRUE(guest.runner.paused());
  EXPECT_EQ(std::tuple(guest.runner.timeline().first, guest.runner.step(), guest.runner.timeline().last),
            std::tuple(0, 50, last));
  join_match(guest.runner, party.network.connect(), {.password = "sesame"});
  party.play(1s);
  EXPECT_EQ(guest.runner.stats().players, 2U);
  guest.runner.set_rate(60);
  leave_match(guest.runner);
  guest.runner.set_rate(30);
  EXPECT_ERROR(join_match(guest.runner, party.network.connect()), "a change of rate is waiting");
}

TEST(Match, ALatecomersRecordingStartsWhereItCameAndAgreesWithTheHosts) {
  const TempDir folder;
  const auto recording = [&](const char* name) {
    return [path = folder / name](Config& config) { config.record = path, config.stop_after_steps = 200; };
  };
  Party party;
  party.host({.players = 1}, recording("host"));
  party.play(1s);
  party.join({}, recording("guest"));
  party.play(4s);
  for (Machine& machine : party.machines) machine.runner.shutdown();
  const RecordingInfo info = describe_recording(folder / "guest");
  EXPECT_NEAR(info.first_step, 60, 2);
  EXPECT_EQ(info.first_step + info.steps, 200);
  EXPECT_TRUE(
      contains(diff_recordings(folder / "host", folder / "guest").value_or(""), "to step 200 they are the same"));
}

TEST(Match, AFinishOrAFailedCheckEndsAllPeersAtOneStep) {
  for (const Key key : {Key::q, Key::x}) {
    Party party;
    party.faults.latency = 80ms;
    party.host({.spectate = true});
    party.join({}, [&](Config& config) { config.script = {{1s, key_down(key)}}; });
    party.join();
    int failures = 0;
    for (int frame = 0; frame < 200; ++frame) {
      try {
        party.frame();
      } catch (const FailedCheck& failure) {
        EXPECT_TRUE(contains(failure.what(), "step 60"));
        ++failures;
        for (Machine& machine : party.machines) {
          if (machine.runner.finished()) machine.runner.shutdown();
        }
      }
    }
    EXPECT_EQ(failures, key == Key::x ? 3 : 0);
    for (const Machine& machine : party.machines) {
      ASSERT_TRUE(machine.runner.finished());
      if (key == Key::x) continue;
      EXPECT_EQ(machine.runner.status(), 7);
      EXPECT_EQ(machine.runner.step(), 61);
      EXPECT_EQ(machine.runner.hash(), party.machines.front().runner.hash());
    }
  }
}

TEST(Match, PostsWaitForTheirPlayersSeat) {
  Party party;
  Machine& host = party.host();
  party.play(100ms);
  host.runner.poster().post(Bang{{}, 2});
  party.play(100ms);
  party.join();
  party.play(1s);
  EXPECT_EQ(host.field("score"), "2");
  party.join().runner.poster().post(Bang{{}, 10});
  party.join({.spectate = true}).runner.poster().post(Bang{{}, 100});
  party.play(1s);
  EXPECT_EQ(host.field("score"), "18");
}

TEST(Match, PostsTimedForARunAloneStayOutOfTheMatchThatItJoins) {
  Party party;
  const Machine& host = party.host({.players = 1, .password = "sesame"});
  party.play(2s);
  const auto joins = [&](const char* password) -> Machine& {
    Machine& machine = party.machines.emplace_back();
    party.play(100ms);
    machine.runner.poster().post(Bang{{}, 7}, {.time = 1s});
    join_match(machine.runner, party.network.connect(), {.password = password});
    return machine;
  };
  const Machine& refused = joins("barley");
  joins("sesame").runner.poster().post(Bang{{}, 20}, {.time = 3s});
  party.play(2s);
  EXPECT_EQ(host.field("score"), "21");
  EXPECT_EQ(refused.field("score"), "7");
}

TEST(Match, CommandsOfOneFrameCountInTheirOrderAndAFormerGuestHostsInItsOwnSeat) {
  Party party;
  party.host();
  Machine& guest = party.join();
  party.play(1s);
  MemoryNetwork other;
  guest.heard.in_update = [&](Runner& runner) {
    leave_match(runner);
    join_match(runner, party.network.connect());
  };
  party.play(1s);
  EXPECT_EQ(guest.match().number, 2);
  leave_match(guest.runner);
  party.play(100ms);
  guest.heard.in_update = [&](Runner& runner) {
    open_match(runner, other.listen());
    runner.restart();
  };
  party.play(100ms);
  EXPECT_EQ(guest.match().own_players, std::vector{PlayerId{1}});
  EXPECT_TRUE(contains(guest.log, "Runner::restart is refused"));
  guest.heard.in_update = [](Runner& runner) {
    leave_match(runner);
    runner.restart();
  };
  party.play(100ms);
  EXPECT_LT(guest.runner.step(), 10);
}

TEST(Match, ALatecomerThatCannotCatchUpIsToldAndStillSeated) {
  for (const Duration hitch : {500ms, 3000ms}) {
    Party party;
    const Machine& host = party.host({.players = 1});
    party.play(1s);
    Machine& slow = party.join({}, [](Config& config) { config.max_steps = 1; });
    party.frame();
    party.frame();
    slow.stalled = hitch;
    party.play(10s);
    EXPECT_TRUE(contains(slow.log, "cannot catch up"));
    EXPECT_EQ(host.runner.stats().players, 2U);
  }
}

TEST(Players, TheLoneOneJoinsOnceWhateverResetsFollow) {
  for (const bool steps_first : {false, true}) {
    Party party;
    Machine& alone = party.machines.emplace_back([](Config& config) { config.start_time = 5s; });
    if (steps_first) party.play(100ms);
    alone.runner.reset();
    party.play(100ms);
    EXPECT_EQ(alone.runner.stats().bodies, 2U);
  }
}

TEST(Players, EachLocalOneHasItsOwnGamepadAndIsHashedSavedAndRestored) {
  Party party;
  Machine& alone = party.machines.emplace_back([](Config& config) {
    config.local_players = 2;
    config.check_determinism = true;
  });
  tap(alone, on_pad(Key::pad_a, Pad::second));
  alone.runner.inject(pad_axis(PadAxis::left_x, 1, Pad::second));
  party.play(1s);
  EXPECT_EQ(alone.heard.confirmed, (std::vector{std::tuple(StepIndex{0}, PlayerId{1}, 1)}));
  Machine loaded;
  loaded.runner.load(alone.runner.save());
  EXPECT_EQ(loaded.runner.hash(), alone.runner.hash());
  EXPECT_EQ(loaded.runner.stats().players, 2U);

  const Machine& host = party.host({.players = 3});
  Machine& pair = party.join({}, [](Config& config) { config.local_players = 2; });
  party.play(1s);
  tap(pair, on_pad(Key::pad_a, Pad::second));
  party.play(1s);
  ASSERT_EQ(host.heard.confirmed.size(), 1U);
  EXPECT_EQ(std::get<PlayerId>(host.heard.confirmed[0]), PlayerId{2});
}

}  // namespace tactus::test::matches
