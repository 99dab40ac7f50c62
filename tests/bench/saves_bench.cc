// What saves and recordings cost, in time and in bytes.

#include "tests/bench/frames.h"

namespace tactus::bench {
namespace {

using namespace std::chrono_literals;

constexpr int heap_bodies = 1000;
constexpr StepIndex steps_in_hour = StepIndex{120} * 3600;

/// The heap, once it has settled.
class SettledHeap : public Frames<AwakeHeap> {
 public:
  explicit SettledHeap(const std::function<void(Config&)>& adjust = {}) : Frames(heap_bodies, adjust) {
    while (runner().step() < 480) runner().frame();
  }
};

class Saves final : public SettledHeap {
 public:
  void run() override { save_ = runner().save(); }
  std::vector<Measure> measure() override {
    return {{.name = "bytes a body", .value = static_cast<double>(save_.bytes.size()) / heap_bodies, .at_most = 600}};
  }

 private:
  Save save_;
};

class Loads final : public SettledHeap {
 public:
  void run() override { runner().load(save_); }

 private:
  Save save_ = runner().save();
};

class KeepsTheEnd final : private ScratchFile, public SettledHeap {
 public:
  explicit KeepsTheEnd(Duration last)
      : SettledHeap([&](Config& config) { config.record = path, config.record_last = last; }) {}
};

/// A ball that never comes to rest on its floor, and a count of the steps, so that three parts of the hash change.
class TwoBodies final : public Callbacks {
 public:
  explicit TwoBodies(int /*count*/) {}

  void setup(Scene& scene) override {
    scene.add({.mesh = box({10, 1, 10}), .body = static_body()});
    scene.add({.position = {0, 3, 0}, .mesh = sphere(0.5f), .body = dynamic_body(1, {.surface = {.restitution = 1}})});
  }
  void step(Step& /*step*/) override { ++steps_; }
  void state(State& state) override { state("steps", steps_); }

 private:
  int steps_ = 0;
};

class Hour final : public Frames<TwoBodies> {
 public:
  explicit Hour(const std::function<void(Config&)>& adjust) : Frames(0, adjust) {}

  Hash to_end() {
    while (runner().frame()) continue;
    return runner().hash();
  }
};

/// Opens a recording of an hour, and gets to its end.
class Replays final : public Workload {
 public:
  explicit Replays(std::optional<StepIndex> seek) : seek_(seek) {
    Hour([&](Config& config) { config.record = file_.path, config.stop_after_steps = steps_in_hour; }).to_end();
  }

  void run() override {
    hash_ = Hour([&](Config& config) { config.replay = file_.path, config.seek = seek_; }).to_end();
  }
  std::vector<Measure> measure() override {
    return {{.name = "MB", .value = static_cast<double>(std::filesystem::file_size(file_.path)) / 1e6, .at_most = 8},
            {.name = "the last hash's low bits", .value = static_cast<double>(static_cast<std::uint16_t>(hash_))}};
  }

 private:
  ScratchFile file_;
  std::optional<StepIndex> seek_;
  Hash hash_{};
};

bool add_save_rows() {
  const auto steps = [] { return std::make_unique<SettledHeap>(); };
  add_row({.name = "Save/Write/1000",
           .subject = {"a save", [] { return std::make_unique<Saves>(); }},
           .peers = {{.name = "a step", .make = steps, .costs_at_most = 5}}});
  add_row({.name = "Save/Load/1000",
           .subject = {"a load, with its setup", [] { return std::make_unique<Loads>(); }},
           .peers = {{.name = "a step", .make = steps}},
           .warm_up = 2});
  // Long enough for the file to be written again several times.
  for (const auto& [seconds, rounds] : {std::pair(30, 400), std::pair(2, 100)}) {
    add_row({.name = concat("Recording/KeepLast/", seconds, " s/1000"),
             .subject = {"a step with --record-last",
                         [last = seconds * 1s] { return std::make_unique<KeepsTheEnd>(last); }},
             .peers = {{.name = "without", .make = steps, .costs_at_most = 1.05}},
             .rounds = rounds,
             .runs_per_round = 24});
  }
  add_row({.name = "Recording/SeekAnHour",
           .subject = {"opening it and seeking to its end", [] { return std::make_unique<Replays>(steps_in_hour); }},
           .peers = {{.name = "playing it",
                      .make = [] { return std::make_unique<Replays>(std::nullopt); },
                      .faster_by = 50}},
           .warm_up = 0,
           .rounds = 3,
           .runs_per_round = 1});
  return true;
}

[[maybe_unused]] const bool save_rows_added = add_save_rows();

}  // namespace
}  // namespace tactus::bench
