#include <tactus/runner/recording.h>

#include "tests/runner/debugging.h"

namespace tactus::test::rolling_back {

using namespace std::chrono_literals;

struct Add {
  static constexpr std::string_view event_name = "add";
  int amount = 1;
  void state(State& state) { state("amount", amount); }
};

struct Boom {
  static constexpr std::string_view event_name = "boom";
  int size = 0;
  void state(State& state) { state("size", size); }
};

// A peer at 100 steps a second, with a window of half a second. It adds up what it is sent.
struct Peer {
  explicit Peer(std::function<void(Peer&, Step&)> in_step = {}, const Rig::Adjust& adjust = {})
      : rig({.update = [this](Frame& frame) { take(frame); },
             .event =
                 [this](Event& event) {
                   sum += event.as<Add>().value().amount;
                   heard += event.rerun ? 0 : 1;
                 },
             .step =
                 [this, in_step = std::move(in_step)](Step& step) {
                   if (in_step) in_step(*this, step);
                 },
             .state = [this](State& state) { state("sum", sum); }},
            [&](Config& config) {
              config.rate = 100;
              config.rollback = true;
              config.rollback_window = 500ms;
              if (adjust) adjust(config);
            }) {}

  void take(const Frame& frame) {
    given += static_cast<int>(frame.cues.size());
    for (const Cue& cue : frame.cues) shown.emplace(cue.id, cue.as<Boom>().value().size);
    for (const Cue& cue : frame.withdrawn_cues) EXPECT_EQ(shown.erase(cue.id), 1U);
    for (const Cue& cue : frame.confirmed_cues) {
      EXPECT_TRUE(shown.contains(cue.id));
      confirmed.emplace_back(cue.step, cue.as<Boom>().value().size);
    }
  }
  void post(int amount, Duration time, std::uint64_t sequence = 0, bool replace = false) {
    rig.runner.poster().post(Add{amount},
                             {.time = time, .source = sender(1), .sequence = sequence, .replace = replace});
  }

  int sum = 0;
  int heard = 0;
  int given = 0;
  std::map<CueId, int> shown;
  std::vector<std::pair<StepIndex, int>> confirmed;
  Rig rig;
};

TEST(Rollback, EachLateEventIsHandledOnceWithoutRerun) {
  Peer peer;
  peer.rig.steps(30);
  for (std::uint64_t i = 0; i < 100; ++i) {
    peer.post(1, peer.rig.runner.time() - 50ms, i);
    peer.rig.steps(2);
  }
  EXPECT_EQ(peer.sum, 100);
  EXPECT_EQ(peer.heard, 100);
}

TEST(Rollback, ATimedPostReplacesOnlyAnOlderOneForItsOwnTime) {
  for (const StepIndex before : {0, 30}) {
    for (const StepIndex between : {0, 1}) {
      Peer peer;
      peer.rig.steps(before);
      for (const auto& [amount, time, sequence] :
           {std::tuple(1, 200ms, 0), {10, 217ms, 1}, {100, 217ms, 3}, {1000, 217ms, 2}}) {
        peer.post(amount, time, sequence, true);
        peer.rig.steps(between);
      }
      peer.rig.steps(30);
      EXPECT_EQ(peer.sum, 101) << before << ' ' << between;
    }
  }
}

TEST(Rollback, ARepeatedPostCountsOnceAndCostsNoSteps) {
  for (const StepIndex before : {0, 19, 30}) {
    Peer peer;
    peer.rig.steps(before);
    peer.post(1, 200ms, 7);
    peer.post(1, 200ms, 7);
    peer.rig.steps(35 - before);
    const StepIndex rerun = peer.rig.runner.stats().rerun_steps;
    peer.post(1, 200ms, 7);
    peer.rig.steps(1);
    EXPECT_EQ(peer.sum, 1) << before;
    EXPECT_EQ(peer.rig.runner.stats().rerun_steps, rerun);
    peer.post(1, 200ms, 8);
    peer.rig.steps(1);
    EXPECT_EQ(peer.sum, 2);
  }
}

TEST(Rollback, OtherPostsInBetweenChangeNothingForOneThatIsRepeatedOrOvertaken) {
  for (const StepIndex before : {0, 30}) {
    Peer peer;
    peer.rig.steps(before);
    for (const int amount : {1, 10, 1}) peer.post(amount, 200ms, 7);
    peer.post(100, 210ms, 3);
    peer.post(1000, 210ms, 1);
    peer.post(10000, 210ms, 2, true);
    peer.rig.steps(30);
    EXPECT_EQ(peer.sum, 1111) << before;
  }
}

void finish_unless_stopped(Peer& peer, Step& step) {
  if (step.index == 100 && peer.sum == 0) step.finish(7);
}

TEST(Rollback, AMispredictedFinishIsTakenBack) {
  Peer peer(finish_unless_stopped);
  peer.rig.steps(106);
  peer.post(1, 990ms);
  peer.rig.steps(200);
  EXPECT_FALSE(peer.rig.runner.finished());
  EXPECT_EQ(peer.rig.runner.step(), 306);
}

TEST(Rollback, NoStepIsAskedOfAnAppThatHasFinishedUntilThatIsTakenBack) {
  const auto has_no_next_step = [](Peer& peer, Step& step) {
    finish_unless_stopped(peer, step);
    step.check(step.index <= 100 || peer.sum != 0, "it ran on");
  };
  Peer ends(has_no_next_step);
  ends.rig.steps(120);
  EXPECT_EQ(describe_save(ends.rig.runner.save()).step, 101);
  ends.rig.steps(100);
  EXPECT_EQ(ends.rig.runner.status(), 7);

  Peer stopped(has_no_next_step), on_time(has_no_next_step);
  for (Peer* peer : {&stopped, &on_time}) peer->post(10, 1100ms);
  on_time.post(1, 990ms);
  stopped.rig.steps(120);
  stopped.post(1, 990ms);
  stopped.rig.steps(80);
  on_time.rig.steps(200);
  EXPECT_EQ(stopped.sum, 11);
  EXPECT_EQ(stopped.rig.runner.hash(), on_time.rig.runner.hash());
}

TEST(Rollback, TheWaitForAFinishIsInNoRecordingAndAResetLetsItStand) {
  const TempDir folder;
  Peer peer(finish_unless_stopped, [&](Config& config) {
    config.timeline = true;
    config.record = folder / "end";
    config.record_last = 100ms;
  });
  peer.rig.steps(140);
  peer.rig.runner.record_timeline(folder / "all");
  peer.rig.runner.reset();
  EXPECT_EQ(peer.rig.runner.status(), 7);
  peer.rig.runner.shutdown();
  for (const char* file : {"all", "end"}) {
    const RecordingInfo info = describe_recording(folder / file);
    EXPECT_EQ(info.first_step + info.steps, 101) << file;
    Peer replay(finish_unless_stopped, [&](Config& config) { config.replay = folder / file; });
    replay.rig.steps(200);
    EXPECT_EQ(replay.rig.runner.status(), 7) << file;
  }
}

TEST(Rollback, AConfirmedFinishEndsTheRunInItsOwnStateAndSoDoesItsRecording) {
  const TempDir folder;
  Peer plain(finish_unless_stopped, [](Config& config) { config.rollback = false; });
  plain.rig.steps(101);
  ASSERT_TRUE(plain.rig.runner.finished());
  // Also one that is waiting when the run ends for another reason.
  for (const std::optional<StepIndex> most_steps : {std::optional<StepIndex>(), std::optional<StepIndex>(110)}) {
    Peer peer(finish_unless_stopped, [&](Config& config) {
      config.record = folder / "run";
      config.stop_after_steps = most_steps;
    });
    peer.rig.steps(105);
    EXPECT_FALSE(peer.rig.runner.finished());
    peer.post(1, 1020ms);
    while (peer.rig.frame(10ms)) ASSERT_LT(peer.rig.runner.step(), 200);
    EXPECT_EQ(peer.rig.runner.status(), 7);
    EXPECT_EQ(peer.rig.runner.step(), 101);
    EXPECT_EQ(peer.rig.runner.hash(), plain.rig.runner.hash());
    peer.rig.runner.shutdown();
    EXPECT_EQ(describe_recording(folder / "run").final_hash, plain.rig.runner.hash());
  }
}

void boom_every_tenth_step(Peer& peer, Step& step) {
  if (step.index % 10 != 0) return;
  step.cue(Boom{peer.sum});
  step.cue(Boom{-1});
  step.cue(Boom{-1});
}

TEST(Rollback, WhatIsConfirmedIsWhatARunWithNothingLateHas) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random(seed);
    Peer punctual(boom_every_tenth_step, [](Config& config) { config.rollback = false; });
    Peer peer(boom_every_tenth_step);
    std::multimap<StepIndex, std::tuple<int, Duration, int>> packets;
    for (int sequence = 0; sequence < 40; ++sequence) {
      const int step = random.integer(0, 200);
      const int amount = random.integer(-2, 2);
      punctual.post(amount, step * 10ms, sequence);
      for (int copy = random.integer(1, 3); copy > 0; --copy)
        packets.emplace(step + random.integer(0, 45), std::tuple(amount, step * 10ms, sequence));
    }
    std::vector<Hash> hashes;
    for (int step = 0; step < 400; ++step) {
      hashes.push_back(punctual.rig.runner.hash());
      punctual.rig.steps(1);
    }
    StepIndex confirmed = 0;
    for (StepIndex step = 0; step < 400; ++step) {
      for (; !packets.empty() && packets.begin()->first == step; packets.erase(packets.begin())) {
        const auto& [amount, time, sequence] = packets.begin()->second;
        peer.post(amount, time, sequence);
      }
      peer.rig.steps(1);
      const Hash present = peer.rig.runner.hash();
      ASSERT_GE(peer.rig.runner.confirmed_step(), std::max(confirmed, step - 50 - 32));
      confirmed = peer.rig.runner.confirmed_step();
      ASSERT_EQ(peer.rig.runner.confirmed_hash(), hashes.at(confirmed)) << seed << ' ' << step;
      ASSERT_EQ(peer.rig.runner.hash(), present);
    }
    EXPECT_EQ(peer.rig.runner.hash(), punctual.rig.runner.hash());
    EXPECT_EQ(peer.heard, 40);
    EXPECT_EQ(peer.shown.size(), punctual.shown.size());
    EXPECT_GT(peer.given, punctual.given) << "some were wrong, and withdrawn";
    ASSERT_GE(peer.confirmed.size(), 90U);
    punctual.confirmed.resize(peer.confirmed.size());
    for (Peer* one : {&peer, &punctual}) std::ranges::sort(one->confirmed);
    EXPECT_EQ(peer.confirmed, punctual.confirmed);
  }
}

TEST(Cues, ComeAgainWhenThePastIsWatchedAndNotInASeekOrACheck) {
  Peer peer(boom_every_tenth_step, [](Config& config) {
    config.rollback = false;
    config.timeline = true;
    config.check_determinism = true;
  });
  peer.rig.steps(55);
  EXPECT_EQ(peer.given, 18);
  EXPECT_EQ(peer.confirmed.size(), 18U);
  for (const StepIndex step : {5, 45, 15}) {
    peer.rig.runner.pause();
    peer.rig.runner.seek(step);
    peer.rig.steps(2);
  }
  EXPECT_EQ(peer.given, 18);
  peer.rig.runner.resume();
  peer.rig.steps(10);
  EXPECT_EQ(peer.given, 21);
}

TEST(Cues, DecorOfAStepIsShownOnceAndGoesIfTheStepIsUndone) {
  const Mesh spark = sphere(0.1f);
  Peer peer([&](Peer& self, Step& step) {
    if (step.index == 10 && self.sum < 2)
      step.scene.visuals().add({.position = {0, 0, 0}, .mesh = spark, .lifetime = 9s});
    if (step.index == 10 && self.sum == 2)
      step.scene.visuals().add({.position = {1, 0, 0}, .mesh = spark, .lifetime = 9s});
  });
  peer.rig.drawing = true;
  peer.rig.steps(20);
  for (const int sum : {1, 2}) {
    peer.post(1, 50ms, sum);
    peer.rig.steps(1);
    EXPECT_EQ(peer.rig.drawn_positions(), std::vector{Vec3(sum - 1, 0, 0)});
  }
}

TEST(Corrections, SlideInDrawingOnlyAndATeleportJumps) {
  for (const int metres : {1, 6}) {
    NodeId ball;
    Rig rig({.configure = [](Config& config) { config.physics.gravity = Vec3(0); },
             .setup = [&](Scene& scene) { ball = scene.add({.mesh = sphere(9), .body = dynamic_body(1)}); },
             .event = [&](Event& event) { event.scene.set_position(ball, Vec3(metres, 0, 0)); }},
            [](Config& config) { config.rollback = true; });
    rig.drawing = true;
    rig.steps(10);
    rig.runner.poster().post(Add{}, {.time = 50ms});
    rig.steps(1);
    EXPECT_EQ(rig.scene().position(ball).x, static_cast<float>(metres));
    float drawn = rig.drawn_positions().at(0).x;
    EXPECT_NEAR(drawn, metres == 1 ? 0 : 6, 0.15f);
    for (int frame = 0; frame < 70; ++frame) {
      rig.steps(1);
      const float before = std::exchange(drawn, rig.drawn_positions().at(0).x);
      EXPECT_TRUE(drawn >= before && drawn < before + 0.15f) << before << " to " << drawn;
    }
    EXPECT_EQ(drawn, static_cast<float>(metres));
  }
}

}  // namespace tactus::test::rolling_back
