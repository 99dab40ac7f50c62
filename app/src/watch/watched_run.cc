#include "app/src/watch/watched_run.h"

#include <tactus/core/error.h>

#include "runner/internal/debugger.h"

namespace tactus {
namespace {

// By then `view` and `ui` have run too.
constexpr std::int64_t frames_to_prove_itself = 3;

std::string text_of_bytes(const Bytes& bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

std::string verdict_on(const Runner& runner, std::optional<StepIndex> retried) {
  if (const std::optional<StepFailure>& failure = runner.failure()) return "it fails: " + failure->message;
  const std::string mended = retried ? concat("step ", *retried, " no longer fails; ") : "";
  const std::span<const Departure> departures = runner.departures();
  if (departures.empty()) return mended + "the run is the same up to here";
  if (departures.back().kind != Departure::Kind::motion) return mended + "everything has moved as before";
  return concat(mended, "the motion first differs in step ", std::max<StepIndex>(departures.back().step - 1, 0));
}

}  // namespace

void WatchedRun::Handover::state(State& state) {
  state("goes_live", goes_live);
  state("step", step);
  state("window_position", window_position);
  state("window_size", window_size);
  state("rest", rest);
  state("failed_step", failed_step);
}

WatchedRun::WatchedRun(WatchFolder folder, Config& config)
    : folder_(std::move(folder)),
      follows_a_build_(folder_.has(WatchFile::previous_run)),
      user_replays_(!config.replay.empty()),
      user_records_(!config.record.empty()),
      script_(user_replays_ ? std::vector<TimedInput>() : config.script) {
  config.record = folder_[WatchFile::run].string();
  config.record_last.reset();
  config.timeline = true;
  received_.goes_live = !user_replays_;
  if (!follows_a_build_) return;
  if (const std::optional<std::string> bytes = folder_.read(WatchFile::previous_handover)) {
    restore_state([&](State& state) { received_.state(state); }, std::as_bytes(std::span(*bytes)));
  }
  // An edit of gravity, or of a flag's default, is an edit like any other.
  config.replay_keeps_settings = !user_replays_ && config.load.empty();
  config.replay = folder_[WatchFile::previous_run].string();
  config.on_divergence = OnDivergence::play_on;
  config.load.clear();
  config.seek.reset();
  config.given_flags.clear();
  config.paused = true;
}

void WatchedRun::prepare(GraphicsHost& window) const {
  if (follows_a_build_) window.set_visible(false);
}

void WatchedRun::arrive(Runner& runner, GraphicsHost& window) {
  if (!follows_a_build_) return;
  if (received_.window_size.x >= 1 && received_.window_size != window.viewport().window) {
    window.resize({static_cast<int>(received_.window_size.x), static_cast<int>(received_.window_size.y)});
  }
  const Debugger debugger(runner);
  debugger.take_handover(std::as_bytes(std::span(received_.rest)), !user_records_);
  arrived_at_ = runner.step();
  const bool retries = received_.failed_step && !runner.failure() && debugger.try_step(*received_.failed_step);
  if (received_.goes_live) debugger.go_live_at_end(script_);
  debugger.pause_for("rebuilt, and " + verdict_on(runner, retries ? received_.failed_step : std::nullopt));
  window.set_visible(true);
  if (received_.window_position) window.move_to(*received_.window_position);
}

void WatchedRun::after_frame(Runner& runner, GraphicsHost& window) {
  if (!runner.replaying() && !std::exchange(live_, true)) folder_.write(WatchFile::live);
  if (runner.stats().frames == frames_to_prove_itself) folder_.write(WatchFile::ready);
  dismissed_ = folder_.has(WatchFile::dismissed);
  if (dismissed_ || folder_.has(WatchFile::quit)) return runner.quit();
  if (const std::optional<std::string> notice = folder_.take(WatchFile::notice)) Debugger(runner).pause_for(*notice);
  if (!folder_.take(WatchFile::request)) return;
  try {
    hand_over(runner, window);
  } catch (const Error& error) {
    runner.config().log.warn(concat("--watch: ", error.what()));
    folder_.write(WatchFile::handover);
  }
}

void WatchedRun::hand_over(Runner& runner, GraphicsHost& window) const {
  const Debugger debugger(runner);
  runner.pause();
  debugger.write_run(folder_[WatchFile::handed_run]);
  Handover handover = received_;
  // A build that has failed on its way to the step leaves the next to try for the same one.
  if (!runner.replaying() || runner.step() != arrived_at_ || arrived_at_ >= received_.step) {
    handover = {received_.goes_live || !runner.replaying(), runner.step(), {}, {}, text_of_bytes(debugger.handover())};
  }
  if (runner.replaying()) handover.failed_step = received_.failed_step;
  // Trying for the later one tries the earlier one too.
  if (const std::optional<StepFailure>& failure = runner.failure())
    handover.failed_step = std::max(failure->step, handover.failed_step.value_or(0));
  handover.window_position = window.position();
  handover.window_size = window.viewport().window;
  Bytes bytes;
  save_state([&](State& state) { handover.state(state); }, bytes);
  folder_.write(WatchFile::handover, text_of_bytes(bytes));
}

int WatchedRun::finish(const Runner& runner) const {
  folder_.write(WatchFile::done);
  // Leaving the previous build's run is the point of an edit.
  const bool only_edited = runner.status() == 3 && !runner.departures().empty() && !user_replays_;
  return only_edited ? 0 : runner.status();
}

}  // namespace tactus
