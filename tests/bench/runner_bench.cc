// What the timeline and recording cost, and how the runner scales.

#include "tests/bench/frames.h"

namespace tactus::bench {
namespace {

using namespace std::chrono_literals;

class HeapFrames : public Frames<AwakeHeap> {
 public:
  HeapFrames(StepIndex head_start, const std::function<void(Config&)>& adjust) : Frames(1000, adjust) {
    while (runner().step() < head_start) runner().frame();
  }

  std::vector<Measure> measure() override {
    return {{.name = "awake bodies", .value = static_cast<double>(runner().stats().awake_bodies)},
            {.name = "timeline MiB, of 256", .value = static_cast<double>(runner().timeline().bytes) / (1 << 20)}};
  }
};

/// Seeks to the most expensive steps of the last minute: those just before a keyframe.
class StepsBack final : public HeapFrames {
 public:
  static constexpr StepIndex minute = 7200;

  StepsBack() : HeapFrames(minute + 1024, [](Config& config) { config.timeline = true; }) {}
  void run() override {
    back_ = (back_ + 29 * StepIndex{32}) % minute;
    runner().seek(runner().timeline().last - back_ - 1);
  }

 private:
  StepIndex back_ = 0;
};

/// Timers that each fire once a step, at a moment of their own.
class Timers final : public Callbacks {
 public:
  struct Ring {
    static constexpr std::string_view event_name = "ring";
  };

  explicit Timers(int count) : count_(count) {}

  void setup(Scene& scene) override {
    for (int i = 0; i < count_; ++i) scene.schedule_in(Duration(scene.random().integer(0, 8'333'333)), Ring{});
  }
  void event(Event& event) override { event.scene.schedule_in(8'333'333ns, Ring{}); }

 private:
  int count_;
};

/// An app whose state is one array of `count` bytes' worth of elements.
template <class Element>
class Grid final : public Callbacks {
 public:
  explicit Grid(int count) : cells_(count / sizeof(Element), Element(200)) {}

  void state(State& state) override { state("cells", cells_); }

 private:
  std::vector<Element> cells_;
};

class Copies final : public Workload {
 public:
  explicit Copies(int bytes) : from_(bytes, 200), to_(bytes) {}

  void run() override {
    to_ = from_;
    ++from_[0];
  }
  std::vector<Measure> measure() override {
    return {{.name = "last byte copied", .value = static_cast<double>(to_.back())}};
  }

 private:
  std::vector<std::uint8_t> from_;
  std::vector<std::uint8_t> to_;
};

class Idle final : public Callbacks {
 public:
  explicit Idle(int /*count*/) {}
};

/// Steps at 10,000 Hz, which lays keyframes as fast as they come, after `head_start` of them.
class FastSteps final : public Frames<Idle> {
 public:
  FastSteps(StepIndex head_start, const std::function<void(Config&)>& adjust)
      : Frames(0, [&](Config& config) { config.rate = 10000, adjust(config); }) {
    while (runner().step() < head_start) runner().frame();
  }
};

/// Makes `count` posts wait, and then has each replaced or cancelled, in a shuffled order and with frames between.
class PostChurn final : public Frames<Idle> {
 public:
  explicit PostChurn(int count) : Frames(0), count_(count) {}

  void run() override {
    const Poster& poster = runner().poster();
    ids_.clear();
    for (int i = 0; i < count_; ++i) ids_.push_back(poster.post(Timers::Ring{}, {.time = 100h + i * 1ms}));
    random_.shuffle(ids_);
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      poster.post(Timers::Ring{}, {.time = 200h, .source = sender(1), .replace = true});
      poster.cancel(ids_[i]);
      if (i % 100 == 0) runner().frame();
    }
  }

 private:
  int count_;
  Random random_{1};
  std::vector<PostId> ids_;
};

template <class Element>
void add_large_state_row(const std::string& name) {
  constexpr int bytes = 10'000'000;
  const auto with_tools = [](Config& config) { config.debug_tools = true; };
  add_row({.name = name,
           .subject = {"a frame with the debug tools",
                       [=] { return std::make_unique<Frames<Grid<Element>>>(int{bytes}, with_tools); }},
           .peers = {{.name = "a copy of its 10 MB",
                      .make = [] { return std::make_unique<Copies>(int{bytes}); },
                      .costs_at_most = 15}},
           .rounds = 8,
           .runs_per_round = 32});
}

void add_long_run_row(std::string name, const std::function<void(Config&)>& adjust) {
  add_row({.name = std::move(name),
           .subject = {"a step after 70 s at 10 kHz", [=] { return std::make_unique<FastSteps>(700'000, adjust); }},
           .peers = {{.name = "at the start",
                      .make = [=] { return std::make_unique<FastSteps>(0, adjust); },
                      .costs_at_most = 2}},
           .rounds = 5,
           .runs_per_round = 10000});
}

bool add_runner_rows() {
  // The peers have no timeline, so its size is the subject's figure alone.
  const auto plain = [](StepIndex head_start) {
    struct Plain final : HeapFrames {
      using HeapFrames::HeapFrames;
      std::vector<Measure> measure() override { return {HeapFrames::measure()[0]}; }
    };
    return [=] { return std::make_unique<Plain>(head_start, nullptr); };
  };
  const auto recorded = [] {
    const ScratchFile file;  // Removed, it stays open, and is written as before.
    return std::make_unique<HeapFrames>(240,
                                        [&](Config& config) { config.timeline = true, config.record = file.path; });
  };
  add_row({.name = "Timeline/Overhead/1000",
           .subject = {"with the timeline and recording", recorded},
           .peers = {{.name = "without", .make = plain(240), .costs_at_most = 1.1}},
           .rounds = 30,
           .runs_per_round = 32});
  add_row({.name = "Timeline/StepBack/1000",
           .subject = {"the slowest step back", [] { return std::make_unique<StepsBack>(); }},
           .peers = {{.name = "a step", .make = plain(1024), .costs_at_most = 40}},
           .warm_up = 1,
           .rounds = 15,
           .runs_per_round = 4});
  add_row({.name = "Scaling/events",
           .subject = {"10,000 events a step", [] { return std::make_unique<Frames<Timers>>(10000); }},
           .peers = {{.name = "1,000",
                      .make = [] { return std::make_unique<Frames<Timers>>(1000); },
                      .costs_at_most = 13,
                      .memory_at_most = 11}},
           .runs_per_round = 10});
  add_large_state_row<std::uint8_t>("LargeState/bytes");
  add_large_state_row<Vec3>("LargeState/vectors");
  add_long_run_row("LongRun/timeline", [](Config& config) { config.timeline = true; });
  add_long_run_row("LongRun/rollback", [](Config& config) { config.timeline = config.rollback = true; });
  add_long_run_row("LongRun/full", [](Config& config) { config.timeline = true, config.timeline_budget = 8 << 20; });
  add_row({.name = "Scaling/cancel",
           .subject = {"20,000 posts cancelled and replaced", [] { return std::make_unique<PostChurn>(20000); }},
           .peers = {{.name = "2,000", .make = [] { return std::make_unique<PostChurn>(2000); }, .costs_at_most = 25}},
           .warm_up = 1,
           .rounds = 10,
           .runs_per_round = 2});
  return true;
}

[[maybe_unused]] const bool runner_rows_added = add_runner_rows();

}  // namespace
}  // namespace tactus::bench
