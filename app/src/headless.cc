#include <tactus/app/headless.h>
#include <tactus/app/hosts.h>
#include <tactus/core/error.h>
#include <tactus/runner/script.h>

#include <algorithm>
#include <cmath>

#include "app/src/graphics.h"

namespace tactus {
namespace {

Launch launch_with(AppFactory make_app, const HeadlessOptions& options) {
  Launch launch(std::move(make_app));
  Config& config = launch.config;
  config.seed = options.seed.value_or(config.seed);
  config.rate = options.rate.value_or(config.rate);
  config.threads = options.threads.value_or(config.threads);
  if (options.seed) config.given_flags.emplace_back("--seed");
  if (options.rate) config.given_flags.emplace_back("--rate");
  if (!options.script.empty()) config.given_flags.emplace_back("--input");
  for (const auto& [name, value] : options.flags) {
    config.set_flag(name, value);
    config.given_flags.push_back(name.starts_with("--") ? name : "--" + name);
  }
  if (!options.script.empty()) config.script = parse_script(options.script);
  if (!options.record.empty()) config.record = options.record;
  if (!options.replay.empty()) config.replay = options.replay;
  if (!options.load.empty()) config.load = options.load;
  config.check_determinism |= options.check_determinism;
  if (options.timeline) config.timeline = options.timeline;
  if (options.on_divergence) config.on_divergence = options.on_divergence;
  if (options.configure) options.configure(config);
  launch.settle();
  return launch;
}

/// The host time after which one step is due, and no second, whatever the time scale and the fraction pending.
Duration time_to_next_step(const Runner& runner) {
  // The ledger rounds what it reports, so aim just past the step's end.
  const double missing = 1e9 / runner.rate() - static_cast<double>(runner.stats().ledger.pending.count()) + 2;
  return Duration(std::llround(std::ceil(std::max(missing, 0.0) / runner.time_scale())));
}

}  // namespace

/// Its own clock, which gives each frame the length that was last asked for.
struct HeadlessRun::Parts final : Clock {
  explicit Parts(Launch launch) : host(launch.config.size), runner(std::move(launch), host, *this) {}

  void tick(Duration /*timestep*/) override { time += frame_length; }
  Duration now() override { return time; }

  Duration frame_length{};
  Duration time{};
  BlindHost host;
  Runner runner;
};

HeadlessRun::HeadlessRun(AppFactory make_app, const HeadlessOptions& options)
    : HeadlessRun(std::move(make_app), options, nullptr) {}

HeadlessRun::HeadlessRun(AppFactory make_app, const HeadlessOptions& options, const detail::Graphics* graphics) {
  if (graphics != nullptr) graphics->ensure_ui_context();
  parts_ = std::make_unique<Parts>(launch_with(std::move(make_app), options));
}

HeadlessRun::~HeadlessRun() = default;

bool HeadlessRun::steps(StepIndex count) {
  if (count < 0) fail("Headless::steps: the count must not be negative, and is ", count);
  const bool single = runner().paused();
  for (StepIndex done = 0; done < count && runner().paused() == single; ++done) {
    if (!frames(1, single ? Duration() : time_to_next_step(runner()))) break;
    if (single && runner().paused()) runner().single_step();
  }
  return !runner().finished();
}

bool HeadlessRun::frames(std::int64_t count, Duration length) {
  if (count < 0) fail("Headless::frames: the count must not be negative, and is ", count);
  parts_->frame_length = length;
  for (std::int64_t done = 0; done < count && !runner().finished(); ++done) runner().frame();
  return !runner().finished();
}

bool HeadlessRun::until(const std::function<bool()>& done, StepIndex limit) {
  for (StepIndex taken = 0; !done(); ++taken) {
    if (taken >= limit || runner().finished()) return false;
    steps(1);
  }
  return true;
}

int HeadlessRun::to_end(StepIndex limit) {
  if (!until([this] { return runner().finished(); }, limit)) {
    fail("Headless::to_end: the run did not end within ", limit, " steps. It ends with a replay or Step::finish");
  }
  finish();
  return runner().status();
}

void HeadlessRun::finish() { runner().shutdown(); }

void HeadlessRun::press(Key key) { inject(key_down(key)); }

void HeadlessRun::release(Key key) { inject(key_up(key)); }

void HeadlessRun::tap(Key key) {
  press(key);
  release(key);
}

void HeadlessRun::inject(const InputEvent& event) { runner().inject(event); }

Runner& HeadlessRun::runner() { return parts_->runner; }

}  // namespace tactus
