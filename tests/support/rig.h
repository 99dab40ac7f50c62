#pragma once

#include <tactus/runner/frame.h>
#include <tactus/runner/step.h>

#include <string>
#include <vector>

#include "render/internal/draw_list.h"
#include "tests/support/expect.h"

namespace tactus::test {

using namespace std::chrono_literals;

/// An app as functions, so that a test can write one in place.
struct Hooks {
  std::function<void(Config&)> configure{};
  std::function<void(Scene&)> setup{};
  std::function<void(Frame&)> update{};
  std::function<void(Event&)> event{};
  std::function<void(Step&)> step{};
  std::function<void(Step&)> after_step{};
  std::function<void(Frame&)> view{};
  std::function<void(Frame&)> ui{};
  std::function<void(State&)> state{};
  std::function<void()> shutdown{};
};

class Hooked final : public Callbacks {
 public:
  explicit Hooked(Hooks hooks) : hooks_(std::move(hooks)) {}

  void configure(Config& config) override { call(hooks_.configure, config); }
  void setup(Scene& scene) override { call(hooks_.setup, scene); }
  void update(Frame& frame) override { call(hooks_.update, frame); }
  void event(Event& event) override { call(hooks_.event, event); }
  void step(Step& step) override { call(hooks_.step, step); }
  void after_step(Step& step) override { call(hooks_.after_step, step); }
  void view(Frame& frame) override { call(hooks_.view, frame); }
  void ui(Frame& frame) override { call(hooks_.ui, frame); }
  void state(State& state) override { call(hooks_.state, state); }
  void shutdown() override { call(hooks_.shutdown); }

 private:
  template <class Hook, class... Arguments>
  static void call(const Hook& hook, Arguments&... arguments) {
    if (hook) hook(arguments...);
  }

  Hooks hooks_;
};

/// A Runner on a clock that the test moves, with a host that keeps the draw list and a log that keeps the messages.
/// Unless the app says otherwise, it steps at 60 Hz on one thread.
class Rig final : public Host, public Clock {
 public:
  using Adjust = std::function<void(Config&)>;

  explicit Rig(const Hooks& hooks = {}, const Adjust& adjust = {}, Duration start = {})
      : Rig(AppFactory([hooks] { return std::make_unique<Hooked>(hooks); }), adjust, start) {}
  explicit Rig(const AppFactory& make_app, const Adjust& adjust = {}, Duration start = {})
      : time(start), runner(launch(make_app, adjust), *this, *this) {}

  /// One frame that takes `length`.
  bool frame(Duration length) {
    length_ = length;
    return runner.frame();
  }
  void frames(int count, Duration length) {
    for (int i = 0; i < count; ++i) frame(length);
  }
  /// Frames of one step each.
  void steps(StepIndex count) {
    length_.reset();
    for (StepIndex i = 0; i < count; ++i) runner.frame();
  }

  Scene& scene() { return runner.scene(); }
  Ledger ledger() const { return runner.stats().ledger; }
  std::string log() const { return log_; }

  Duration now() override { return time; }
  Duration stopwatch() override { return time; }
  void tick(Duration timestep) override { time += length_.value_or(timestep); }

  [[nodiscard]] Viewport viewport() const override { return size; }
  [[nodiscard]] bool interactive() const override { return watched; }
  [[nodiscard]] bool draws() const override { return drawing; }
  void draw(Runner& /*runner*/, const DrawList& list, const std::function<void()>& ui) override {
    picture = &list;
    ui();
  }

  /// Where the instances in view are drawn.
  [[nodiscard]] std::vector<Vec3> drawn_positions() const {
    std::vector<Vec3> positions;
    for (const Batch& batch : picture->batches) {
      for (const Instance& instance : batch.in_view) positions.push_back(instance.world.translation());
      for (const RestingRun& run : batch.resting) {
        if (!run.in_view) continue;
        for (const Instance& instance : std::span(picture->resting->instances).subspan(run.first, run.count)) {
          if (scale_of(instance.world) > 0) positions.push_back(instance.world.translation());
        }
      }
    }
    return positions;
  }

 private:
  Launch launch(const AppFactory& make_app, const Adjust& adjust) {
    Launch made(make_app);
    if (made.config.rate == Config().rate) made.config.rate = 60;
    made.config.threads = 1;
    made.config.log = Log([this](Severity /*severity*/, std::string_view message) { log_ += concat(message, '\n'); });
    if (adjust) adjust(made.config);
    return made;
  }

  std::string log_;
  std::optional<Duration> length_;

 public:
  Duration time;
  Viewport size;
  bool drawing = false;
  bool watched = false;
  const DrawList* picture = nullptr;
  Runner runner;
};

}  // namespace tactus::test
