#include "runner/src/step/session.h"

namespace tactus::detail {
namespace {

std::optional<Duration> rollback_window_of(const Config& config) {
  return config.rollback ? std::optional(config.rollback_window) : std::nullopt;
}

Presentation::Restore restore_for_load(const Config& config) {
  return config.load_scene_only ? Presentation::Restore::surroundings : Presentation::Restore::camera;
}

// Reads the save that the run starts from, and gives `config` what `setup` needs of it.
std::optional<Save> opening_save(Config& config) {
  if (config.load.empty()) return std::nullopt;
  std::error_code missing;
  if (std::filesystem::equivalent(config.load, config.record, missing)) {
    throw UsageError(concat(config.record, ": a run cannot record over the save that it starts from"));
  }
  Save save = read_save(config.load, config.save_limits);
  const RunSettings settings = open_save(save, config.save_limits).summary.settings;
  settings.apply_numbers(config);
  if (config.load_scene_only) return save;
  settings.require_app(config, save.name, "saved");
  settings.apply_flags(config, save.name, config.log);
  return save;
}

void warn_of_version(const StoredRun& run, const Log& log) {
  const int version = run.summary.settings.simulation_version;
  if (version == simulation_version) return;
  log.warn(concat(run.name, ": this was saved with simulation version ", version, " and goes on with ",
                  simulation_version, ", so the run may go differently than it would have"));
}

}  // namespace

Session::Session(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, UserInput& user, Trace& trace)
    : config_(config),
      user_(user),
      trace_(trace),
      timeline_({.seekable = config.timeline.value_or(false),
                 .rollback_window = rollback_window_of(config),
                 .budget = config.timeline_budget}),
      feed_(config, timeline_, user),
      opening_(opening_save(config)),
      app_(std::move(app), std::move(make_app), config, timeline_.plots(), trace),
      scribe_(app_, config),
      playhead_(app_, feed_, timeline_, scribe_,
                config.check_determinism ? Playhead::Runs::twice : Playhead::Runs::once),
      rollback_(rollback_window_of(config), feed_, timeline_, playhead_, trace) {
  try {
    launch();
  } catch (...) {
    stepper().shut_down();
    throw;
  }
}

void Session::launch() {
  const Replay* replay = feed_.replay();
  const bool from_keyframe = replay != nullptr && replay->take().start == TakeStart::load;
  const bool from_setup = !opening_ && !from_keyframe && !config_.seek;
  if (from_keyframe) app_.adopt(replay->keyframe(replay->take().first), Presentation::Restore::camera);
  RollbackWindow window;
  if (opening_) {
    const StoredRun run = open_save(*opening_, config_.save_limits);
    app_.adopt(run, restore_for_load(config_));
    window = rerun_window(stepper(), run, config_);
    warn_of_version(run, config_.log);
  }
  if (!config_.load_scene_only) opening_.reset();
  if (replay == nullptr) stepper().release_setup();
  feed_.start_over(clock());
  playhead_.begin_take();
  window.give_to(timeline_);
  if (config_.seek) seek_across_takes(*config_.seek);
  if (config_.bake) scribe_.start_baking();
  // Only now, so that a run that cannot start leaves an existing file alone.
  if (config_.record.empty()) return;
  scribe_.start_recording(config_.record, config_.record_last, from_setup ? TakeStart::launch : TakeStart::load);
}

void Session::seek_across_takes(StepIndex position) {
  const Zone zone = trace_.zone("seek");
  Replay& replay = *feed_.replay();
  StepIndex left = position - replay.take().first;
  while (left > replay.take().end - replay.take().first) {
    left -= replay.take().end - replay.take().first;
    // Any other take starts afresh.
    if (replay.take_after()->start == TakeStart::reset) playhead_.seek(replay.take().end);
    replay.next_take();
    open_recorded_take();
  }
  playhead_.seek(replay.take().first + left);
}

void Session::receive() {
  feed_.collect(clock());
  if (feed_.live(clock())) rollback_.settle(clock());
}

bool Session::has_next_step() {
  Replay* replay = feed_.replay();
  if (replay == nullptr) return true;
  while (clock().step() == timeline_.last() && replay->take_after() != nullptr) {
    replay->next_take();
    open_recorded_take();
  }
  return clock().step() < timeline_.last();
}

void Session::seek(StepIndex target) {
  const Zone zone = trace_.zone("seek");
  const TimelineInfo reach = playhead_.reach();
  target = std::clamp(target, reach.first, reach.last);
  note(Command::seek, static_cast<double>(target));
  playhead_.seek(target);
  app_.pause_condition().rearm();
}

void Session::take_over() {
  if (feed_.live(clock())) return;
  note(Command::take_over);
  feed_.take_over(clock());
  stepper().release_setup();
  user_.reconcile(stepper().simulation().input());
  playhead_.branch();
}

void Session::reset() {
  feed_.shift(-clock().first_instant());
  stepper().simulation().reset_time();
  begin_take(TakeStart::reset);
}

void Session::restart() {
  if (Replay* replay = feed_.replay()) {
    replay->rewind();
    return open_recorded_take();
  }
  const int rate = feed_.lasting_rate(clock());
  app_.rebuild();
  // An app that only shows another's scene has none of its own to go back to.
  if (opening_) app_.adopt(open_save(*opening_, config_.save_limits), restore_for_load(config_));
  stepper().release_setup();
  feed_.start_over(clock());
  begin_take(opening_ ? TakeStart::load : TakeStart::restart);
  user_.reconcile(stepper().simulation().input());
  // The new app was set up at the run's first rate, as in a replay, so this reaches its first step as a change.
  feed_.set_rate(clock(), rate);
}

Save Session::save() {
  const auto setup_assets =
      config_.saves_hold_setup_assets ? Stepper::SetupAssets::held : Stepper::SetupAssets::left_out;
  const bool has_window = config_.rollback && feed_.replay() == nullptr;
  const auto past = has_window ? portray_window(stepper(), timeline_, config_, setup_assets) : std::nullopt;
  return save_of(stepper().portrait(RunSettings::of(config_), setup_assets), past);
}

std::shared_ptr<Successor> Session::prepare_load(const Save& save) {
  const StoredRun run = open_save(save, config_.save_limits);
  run.summary.settings.require_app(config_, save.name, "saved");
  std::shared_ptr<Successor> successor = app_.prepare(run, Presentation::Restore::camera);
  warn_of_version(run, config_.log);
  return successor;
}

void Session::load(Successor& successor) {
  feed_.end_replay();
  app_.replace(successor);
  stepper().release_setup();
  feed_.start_over(clock());
  begin_take(TakeStart::load);
  successor.window.give_to(timeline_);
}

void Session::open_recorded_take() {
  const Replay& replay = *feed_.replay();
  const TakeStart start = replay.take().start;
  if (start == TakeStart::reset) {
    stepper().simulation().reset_time();
  } else if (start == TakeStart::load) {
    const StoredRun run = replay.keyframe(replay.take().first);
    app_.rebuild(&run.summary.settings);
    app_.adopt(run, Presentation::Restore::camera);
  } else {
    // A load further on may have changed the settings since the launch.
    app_.rebuild(start == TakeStart::launch ? &replay.recording().header() : nullptr);
  }
  // To a recording of the replay, whose settings may by now be others, going back to the launch is a load.
  begin_take(start == TakeStart::launch ? TakeStart::load : start);
}

void Session::begin_take(TakeStart start) {
  scribe_.begin_take(start);
  playhead_.begin_take();
}

void Session::shut_down() {
  feed_.queue().mailbox()->close();
  try {
    scribe_.finish_recording();
  } catch (const Error&) {
    stepper().shut_down();
    throw;
  }
  stepper().shut_down();
}

}  // namespace tactus::detail
