// What a match costs, at 100 ms each way, 120 steps and 60 frames a second.

#include "tests/bench/frames.h"
#include "tests/net/arena.h"

namespace tactus::bench {
namespace {

using namespace std::chrono_literals;

// A heap that notes, for each frame, how many steps had to run again: from the first that has got new input, to the
// present.
class Spy final : public Callbacks {
 public:
  Spy(int bodies, StepIndex& fewest) : heap_(bodies), fewest_(fewest) {}

  void configure(Config& config) override {
    heap_.configure(config);
    config.threads = 1;
  }
  void setup(Scene& scene) override { heap_.setup(scene); }
  void update(Frame& /*frame*/) override { wrong_ = false; }
  void step(Step& step) override {
    const Hash input = hash_state([&](State& state) {
      for (const Player& player : step.players) {
        int presses = player.input.presses(Key::pad_a) + 2 * player.input.releases(Key::pad_a);
        float stick = player.input.axis(PadAxis::left_x);
        state("presses", presses);
        state("stick", stick);
      }
    });
    wrong_ = wrong_ || (step.rerun && inputs_[step.index] != input);
    inputs_[step.index] = input;
    if (step.rerun && wrong_) ++fewest_;
  }

 private:
  AwakeHeap heap_;
  StepIndex& fewest_;
  std::map<StepIndex, Hash> inputs_;
  bool wrong_ = false;
};

enum class Hands { still, on_buttons, on_sticks, drumming, tapping };

// A host and a guest. Only the host's frame is timed.
class Duel : public Workload {
 public:
  Duel(int bodies, Hands hands, float loss = 0) : hands_(hands) {
    party_.faults = {.latency = 100ms, .jitter = loss > 0 ? 20ms : 0ms, .loss = loss};
    party_.make_app = [=, this] { return std::make_unique<Spy>(bodies, fewest_); };
    party_.host();
    party_.make_app = [=, this] { return std::make_unique<Spy>(bodies, guests_fewest_); };
    party_.join();
    party_.play(5s);
  }

  void resume() override { frame_of(party_.machines.back(), true); }
  void run() override { frame_of(party_.machines.front(), false); }

  std::vector<Measure> measure() override {
    const test::Machine& host = party_.machines.front();
    const auto rerun = static_cast<double>(host.runner.stats().rerun_steps);
    const auto sent = static_cast<double>(host.match().peers.at(1).bytes_sent);
    if (hands_ == Hands::still) return {{.name = "steps re-run", .value = rerun}};
    return {
        {.name = "steps re-run, over the fewest", .value = rerun / static_cast<double>(fewest_), .at_most = 1.05},
        {.name = "bytes a second from the guest", .value = sent, .at_most = hands_ == Hands::drumming ? 0.0 : 5000}};
  }

 protected:
  const Runner& hosts_runner() { return party_.machines.front().runner; }
  void change_button() {
    party_.machines.back().runner.inject((down_ = !down_) ? key_down(Key::pad_a) : key_up(Key::pad_a));
  }

 private:
  void frame_of(test::Machine& machine, bool plays) {
    const bool at_random = hands_ == Hands::on_buttons || hands_ == Hands::on_sticks;
    if (plays && (hands_ == Hands::drumming || (at_random && random_.chance(0.1f)))) change_button();
    for (int axis = 0; plays && hands_ == Hands::on_sticks && axis < 4; ++axis) {
      machine.runner.inject(pad_axis(static_cast<PadAxis>(axis), random_.range(-1, 1)));
    }
    // A frame's steps vary, as they do on a real screen, so turns fall on any step.
    const Duration late = hands_ == Hands::tapping ? 0ms : 1ms * random_.integer(0, 3);
    const Duration due = test::Party::frame_time * ++frames_[plays ? 1 : 0] + 5s + late;
    machine.clock.advance(due - machine.clock.now());
    machine.runner.frame();
  }

  Hands hands_;
  StepIndex fewest_ = 0;
  StepIndex guests_fewest_ = 0;
  Random random_{1};
  bool down_ = false;
  std::array<int, 2> frames_{};
  test::Party party_;
};

constexpr int duel_bodies = 500;

// The steps that the latest frame of a Duel's host ran, the first time or again.
using StepCount = std::shared_ptr<StepIndex>;

// Each timed frame has a wrong prediction. With `drumming`, a button changes in every frame, faster than any thumb.
// With `tapping` it changes three times a second, and the frames in between are not timed.
class CountedDuel final : public Duel {
 public:
  CountedDuel(Hands hands, StepCount count) : Duel(duel_bodies, hands), count_(std::move(count)) {
    if (hands != Hands::tapping) return;
    change_button();
    for (const std::int64_t before = rollbacks(); rollbacks() == before; ++frames_on_the_way_) play(1);
  }

  void resume() override {
    if (frames_on_the_way_ > 0) {
      play(12);
      change_button();
      play(frames_on_the_way_ - 1);
    }
    Duel::resume();
  }

  void run() override {
    const StepIndex steps_before = total();
    const std::int64_t rollbacks_before = rollbacks();
    Duel::run();
    *count_ = total() - steps_before;
    ++frames_;
    wrong_frames_ += rollbacks() - rollbacks_before;
  }

  std::vector<Measure> measure() override {
    std::vector<Measure> measures = Duel::measure();
    measures.push_back({.name = "share of timed frames that roll back",
                        .value = static_cast<double>(wrong_frames_) / static_cast<double>(frames_)});
    return measures;
  }

 private:
  StepIndex total() { return hosts_runner().step() + hosts_runner().stats().rerun_steps; }
  std::int64_t rollbacks() { return hosts_runner().stats().rollbacks; }
  void play(int frames) {
    for (; frames > 0; --frames) {
      Duel::resume();
      Duel::run();
    }
  }

  StepCount count_;
  int frames_on_the_way_ = 0;
  std::int64_t frames_ = 0;
  std::int64_t wrong_frames_ = 0;
};

// As many steps, with no match.
class BareSteps final : public Frames<AwakeHeap> {
 public:
  explicit BareSteps(StepCount count) : Frames(duel_bodies), count_(std::move(count)) {
    while (runner().step() < 600) runner().frame();
  }

  void run() override {
    for (StepIndex step = 0; step < *count_; ++step) runner().frame();
  }

 private:
  StepCount count_;
};

bool add_match_rows() {
  for (const auto& [name, hands, loss] : {std::tuple("Still", Hands::still, 0.0f),
                                          {"Buttons", Hands::on_buttons, 0.0f},
                                          {"Sticks", Hands::on_sticks, 0.0f},
                                          {"SticksOnABadLink", Hands::on_sticks, 0.05f}}) {
    add_row({.name = concat("Match/", name),
             .subject = {"Tactus", [hands = hands, loss = loss] { return std::make_unique<Duel>(10, hands, loss); }},
             .warm_up = 0,
             .rounds = 3600,
             .runs_per_round = 1});
  }
  for (const auto& [name, hands] : {std::pair("InEveryFrame", Hands::drumming), {"Alone", Hands::tapping}}) {
    const StepCount count = std::make_shared<StepIndex>();
    add_row({.name = concat("Match/WrongPrediction", name, '/', duel_bodies),
             .subject = {"A frame", [hands = hands, count] { return std::make_unique<CountedDuel>(hands, count); }},
             .peers = {{.name = "its steps alone",
                        .make = [count] { return std::make_unique<BareSteps>(count); },
                        .costs_at_most = 1.15}},
             .warm_up = 0,
             .rounds = 300,
             .runs_per_round = 1});
  }
  return true;
}

[[maybe_unused]] const bool added_match_rows = add_match_rows();

}  // namespace
}  // namespace tactus::bench
