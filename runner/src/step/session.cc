#include "runner/src/step/session.h"

namespace tactus::detail {
namespace {

std::optional<Duration> rollback_window_of(const Config& config) {
  return config.rollback ? std::optional(config.rollback_window) : std::nullopt;
}

RecordingHeader header_of(const Config& config) {
  RecordingHeader header{simulation_version, config.name,       config.seed,    config.rate, config.max_steps,
                         config.time_scale,  config.start_time, config.physics, {}};
  for (const Flag& flag : config.flags) header.flags.emplace_back(flag.name, flag.value);
  return header;
}

}  // namespace

Session::Session(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, UserInput& user, Trace& trace)
    : user_(user),
      trace_(trace),
      timeline_({.seekable = config.timeline.value_or(false),
                 .rollback_window = rollback_window_of(config),
                 .budget = config.timeline_budget}),
      feed_(config, timeline_, user),
      app_(std::move(app), std::move(make_app), config, timeline_.plots(), trace),
      playhead_(app_, feed_, timeline_, recorder_,
                config.check_determinism ? Playhead::Runs::twice : Playhead::Runs::once),
      rollback_(rollback_window_of(config), feed_, timeline_, playhead_, trace) {
  try {
    feed_.start_over();
    // Only now, so that a run that cannot start leaves an existing file alone.
    if (!config.record.empty()) recorder_ = Recorder(config.record, header_of(config));
    playhead_.begin_take();
  } catch (...) {
    stepper().shut_down();
    throw;
  }
}

void Session::receive() {
  feed_.collect(clock());
  if (feed_.live(clock())) rollback_.settle(clock());
}

bool Session::has_next_step() {
  Replay* replay = feed_.replay();
  if (replay == nullptr) return true;
  while (clock().step() == timeline_.last() && !replay->in_last_take()) {
    replay->next_take();
    open_take(replay->take().start);
  }
  return clock().step() < timeline_.last();
}

void Session::seek(StepIndex target) {
  const Zone zone = trace_.zone("seek");
  const TimelineInfo reach = timeline_.info(clock().step());
  target = std::clamp(target, reach.first, reach.last);
  note(Command::seek, static_cast<double>(target));
  playhead_.seek(target);
  app_.pause_condition().rearm();
}

void Session::take_over() {
  if (feed_.live(clock())) return;
  note(Command::take_over);
  feed_.take_over(clock());
  user_.reconcile(stepper().simulation().input());
  playhead_.branch();
}

void Session::reset() {
  feed_.shift(-clock().first_instant());
  open_take(TakeStart::reset);
}

void Session::restart() {
  Replay* replay = feed_.replay();
  const int rate = feed_.lasting_rate(clock());
  if (replay != nullptr) replay->rewind();
  open_take(TakeStart::restart);
  user_.reconcile(stepper().simulation().input());
  // The new app was set up at the run's first rate, as in a replay, so this reaches its first step as a change.
  if (replay == nullptr) feed_.set_rate(clock(), rate);
}

void Session::shut_down() {
  feed_.queue().mailbox()->close();
  try {
    recorder_.finish();
  } catch (const Error&) {
    stepper().shut_down();
    throw;
  }
  stepper().shut_down();
}

void Session::open_take(TakeStart start) {
  if (start == TakeStart::reset) {
    stepper().simulation().reset_time();
  } else {
    app_.rebuild();
    feed_.start_over();
  }
  recorder_.begin_take(start);
  playhead_.begin_take();
}

}  // namespace tactus::detail
