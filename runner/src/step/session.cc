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
  settings.warn_of_overrides(config, save.name);
  settings.apply_numbers(config);
  config.physics.engine = config.load_engine.value_or(settings.physics.engine);
  if (config.load_scene_only) return save;
  settings.require_app(config, save.name, "saved");
  settings.apply_flags(config, save.name, config.log);
  return save;
}

void warn_unless_exact(const StoredRun& run, PhysicsEngine engine, const Log& log) {
  const RunSettings& saved = run.summary.settings;
  if (saved.simulation_version != simulation_version) {
    log.warn(concat(run.name, ": this was saved with simulation version ", saved.simulation_version,
                    " and goes on with ", simulation_version, ", so the run may go differently than it would have"));
  }
  if (saved.physics.engine != engine) {
    log.warn(concat(run.name, ": this was saved with the engine ", engine_name(saved.physics.engine),
                    " and goes on with ", engine_name(engine), ", so the run will not go on bit for bit"));
  } else if (!restores_exactly(engine)) {
    log.warn(concat(run.name, ": Bullet cannot be restored exactly, so the run will not go on bit for bit"));
  } else if (const std::optional<std::string> cause = saved.other_bullet()) {
    log.warn(concat(run.name, ": the run may not go on bit for bit: ", *cause));
  }
}

}  // namespace

Session::Session(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, UserInput& user, Clock& clock,
                 Trace& trace, bool watched)
    : config_(config),
      user_(user),
      host_clock_(clock),
      trace_(trace),
      timeline_({.seekable = config.timeline.value_or(false),
                 .rollback_window = rollback_window_of(config),
                 .budget = config.timeline_budget}),
      findings_(config, timeline_.marks(), watched),
      feed_(config, timeline_, user),
      opening_(opening_save(config)),
      app_(std::move(app), std::move(make_app), config, timeline_, trace),
      scribe_(app_, config),
      playhead_(app_, feed_, timeline_, scribe_, findings_, cues_,
                config.check_determinism ? Playhead::Runs::twice : Playhead::Runs::once),
      rollback_(rollback_window_of(config), app_, feed_, timeline_, playhead_, cues_, trace) {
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
    warn_unless_exact(run, stepper().engine(), config_.log);
  }
  if (!config_.load_scene_only) opening_.reset();
  if (replay == nullptr) stepper().release_setup();
  feed_.start_over(clock());
  keep_local_players();
  playhead_.begin_take();
  window.give_to(timeline_);
  if (config_.seek) seek_across_takes(*config_.seek);
  if (config_.bake) scribe_.start_baking();
  // Only now, so that a run that cannot start leaves an existing file alone.
  if (config_.record.empty()) return;
  start_recording(config_.record, config_.record_last, from_setup ? TakeStart::launch : TakeStart::load);
}

void Session::seek_across_takes(StepIndex position) {
  Replay& replay = *feed_.replay();
  StepIndex left = position - replay.take().first;
  while (left > replay.take().end - replay.take().first) {
    left -= replay.take().end - replay.take().first;
    if (!leave_take(true)) return;
  }
  playhead_.set_out(replay.take().first + left);
  arrive();
}

void Session::catch_up(std::size_t take, StepIndex step, bool skips) {
  const Replay& replay = *feed_.replay();
  while (replay.take_number() < take && replay.take_after() != nullptr) {
    if (!leave_take(skips)) return;
  }
  playhead_.set_out(std::clamp(step, replay.take().first, replay.take().end));
  arrive();
}

bool Session::leave_take(bool skips) {
  Replay& replay = *feed_.replay();
  // Any other take than a reset starts afresh.
  if (!skips || replay.take_after()->start == TakeStart::reset) {
    playhead_.set_out(replay.take().end);
    arrive();
    if (clock().step() < replay.take().end) return false;
  }
  replay.next_take();
  open_recorded_take();
  return true;
}

void Session::receive() {
  findings_.mark_log(clock().step());
  feed_.collect(clock());
  if (feed_.live(clock())) rollback_.settle();
}

bool Session::advance() {
  using Occasion = CueBook::Occasion;
  return playhead_.advance(playhead_.in_the_past() ? Occasion::watched
                           : rollback_.predicts()  ? Occasion::predicted
                                                   : Occasion::certain);
}

Hash Session::confirmed_hash() {
  const StepIndex step = confirmed_step();
  const Keyframe* start = step < clock().step() ? timeline_.keyframe_for(step) : nullptr;
  if (start == nullptr) return stepper().hash().whole();
  Hash hash{};
  const auto look = [&] {
    while (clock().step() < step) stepper().run(timeline_.arrivals(clock().step()), true);
    hash = stepper().hash().whole();
  };
  if (start->scene.clock().step() == step) {
    stepper().peek(*start, look);
  } else {
    stepper().and_come_back([&] {
      stepper().restore(*start);
      look();
    });
  }
  return hash;
}

std::optional<int> Session::confirm(bool all) {
  const std::optional<Playhead::Finish>& finish = playhead_.finish();
  const StepIndex confirmed = all ? timeline_.last() : rollback_.confirmed();
  cues_.confirm_before(finish ? std::min(confirmed, finish->step + 1) : confirmed);
  if (!finish || (finish->step >= confirmed && finish->after)) return std::nullopt;
  const int status = finish->status;
  if (finish->after && finish->step + 1 != clock().step()) {
    playhead_.jump_to(*finish->after);
    stepper().presentation().stop_smoothing();
    feed_.take_over(clock());
    playhead_.branch();
  }
  playhead_.forget_finish();
  return status;
}

void Session::keep_local_players(std::vector<PlayerId> preferred) {
  const std::vector<PlayerId> present = stepper().simulation().players();
  if (!stepper().simulation().roster().listed() || feed_.replay() != nullptr) return;
  if (preferred.empty()) preferred = present;
  for (int seat = 0; std::ssize(preferred) < config_.local_players; ++seat) {
    if (std::ranges::count(preferred, static_cast<PlayerId>(seat)) == 0)
      preferred.push_back(static_cast<PlayerId>(seat));
  }
  preferred.resize(config_.local_players);
  feed_.keep_players(present, preferred);
}

bool Session::has_next_step() {
  Replay* replay = feed_.replay();
  if (replay == nullptr) return true;
  while (clock().step() == timeline_.last() && replay->take_after() != nullptr) {
    replay->next_take();
    open_recorded_take();
  }
  if (clock().step() < timeline_.last() || go_live_if_due()) return true;
  if (replay->departed() && replay->departed() != Departure::Kind::motion && !std::exchange(judged_replay_, true)) {
    config_.log.info(concat(replay->recording().name(), ": everything has moved as recorded, to the end"));
  }
  return false;
}

void Session::go_live_at_end(std::vector<TimedInput> script) {
  script_after_replay_ = std::move(script);
  go_live_if_due();
}

bool Session::go_live_if_due() {
  const Replay* replay = feed_.replay();
  if (!script_after_replay_ || replay == nullptr || replay->take_after() != nullptr ||
      clock().step() < replay->take().end)
    return false;
  take_over();
  config_.script = *std::exchange(script_after_replay_, std::nullopt);
  for (const TimedInput& input : config_.script) {
    if (input.time >= clock().first_instant()) feed_.queue().add_scripted(input);
  }
  return true;
}

void Session::set_out(StepIndex target) {
  const TimelineInfo reach = playhead_.reach();
  target = std::clamp(target, reach.first, reach.last);
  note(Command::seek, static_cast<double>(target));
  playhead_.set_out(target);
}

void Session::travel(Duration slice) {
  const Duration end = host_clock_.stopwatch() + slice;
  travel_while([&] { return host_clock_.stopwatch() < end; });
}

void Session::arrive() {
  constexpr Duration between_words = std::chrono::seconds(1);
  Duration last_word = host_clock_.stopwatch();
  travel_while([&] {
    if (stepper().restores_exactly() || host_clock_.stopwatch() - last_word < between_words) return true;
    last_word = host_clock_.stopwatch();
    config_.log.info(concat("running from the start: step ", grouped(clock().step()), " of ",
                            grouped(playhead_.destination().value_or(0))));
    return true;
  });
}

void Session::travel_while(const std::function<bool()>& has_time) {
  if (!playhead_.destination()) return;
  const Zone zone = trace_.zone("seek");
  playhead_.travel(has_time);
  app_.pause_condition().rearm();
  stepper().presentation().set_blend(1);
}

void Session::take_over() {
  arrive();
  if (feed_.live(clock())) return;
  note(Command::take_over);
  feed_.take_over(clock());
  stepper().release_setup();
  user_.reconcile(stepper().simulation().input());
  playhead_.branch();
  keep_local_players();
}

void Session::reset() {
  feed_.shift(-clock().first_instant());
  stepper().reset_time();
  begin_take(TakeStart::reset);
}

void Session::restart() {
  if (Replay* replay = feed_.replay()) {
    replay->rewind();
    return open_recorded_take();
  }
  start_again(opening_ ? TakeStart::load : TakeStart::restart);
}

// To a recording it is a load, which brings its own settings.
void Session::restart_with(PhysicsEngine engine) {
  feed_.end_replay();
  config_.load_engine = config_.physics.engine = engine;
  start_again(TakeStart::load);
}

void Session::start_again(TakeStart start) {
  const int rate = feed_.lasting_rate(clock());
  app_.rebuild();
  // An app that only shows another's scene has none of its own to go back to.
  if (opening_) app_.adopt(open_save(*opening_, config_.save_limits), restore_for_load(config_));
  stepper().release_setup();
  feed_.start_over(clock());
  begin_take(start);
  user_.reconcile(stepper().simulation().input());
  // The new app was set up at the run's first rate, as in a replay, so this reaches its first step as a change.
  feed_.set_rate(clock(), rate);
}

// A replay starts Bullet afresh where the recording begins, so this run must too, and cannot go back beyond that.
void Session::start_recording(const std::string& path, std::optional<Duration> last, TakeStart start) {
  arrive();
  const bool changes_run = !stepper().restores_exactly() && !playhead_.at_start_of_take();
  if (changes_run && !feed_.live(clock())) {
    fail(path,
         ": with Bullet a recording cannot start in the middle of a replay or in the past: record from the "
         "start, or take over first");
  }
  scribe_.start_recording(path, last, start);
  if (!changes_run) return;
  playhead_.begin_take();
  config_.log.warn(
      concat(path, ": Bullet starts afresh for a recording, so the run goes on as if it had been loaded here"));
}

Save Session::save() {
  arrive();
  const auto setup_assets =
      config_.saves_hold_setup_assets ? Stepper::SetupAssets::held : Stepper::SetupAssets::left_out;
  if (playhead_.idles()) {
    Save save;
    stepper().peek(*playhead_.finish()->after,
                   [&] { save = save_of(stepper().portrait(RunSettings::of(config_), setup_assets)); });
    return save;
  }
  const bool has_window = config_.rollback && feed_.replay() == nullptr;
  const auto past = has_window ? portray_window(stepper(), timeline_, config_, setup_assets) : std::nullopt;
  return save_of(stepper().portrait(RunSettings::of(config_), setup_assets), past);
}

std::shared_ptr<Successor> Session::prepare_load(const Save& save) {
  const StoredRun run = open_save(save, config_.save_limits);
  run.summary.settings.require_app(config_, save.name, "saved");
  std::shared_ptr<Successor> successor = app_.prepare(run, Presentation::Restore::camera);
  warn_unless_exact(run, successor->stepper->engine(), config_.log);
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
    stepper().reset_time();
  } else if (start == TakeStart::load) {
    const StoredRun run = replay.keyframe(replay.take().first);
    app_.rebuild(&run.summary.settings);
    app_.adopt(run, Presentation::Restore::camera);
  } else {
    // A load further on may have changed the settings since the launch.
    app_.rebuild(start == TakeStart::launch ? &replay.launch_settings() : nullptr);
  }
  // To a recording of the replay, whose settings may by now be others, going back to the launch is a load.
  begin_take(start == TakeStart::launch ? TakeStart::load : start);
}

void Session::begin_take(TakeStart start) {
  cues_.confirm_before(std::numeric_limits<StepIndex>::max());
  if (start != TakeStart::reset) keep_local_players();
  scribe_.begin_take(start);
  playhead_.begin_take();
}

void Session::warn_of_short_baseline() {
  const Replay* replay = feed_.replay();
  if (replay == nullptr || !replay->departed() || !scribe_.recording()) return;
  if (scribe_.first_missing() >= replay->take().end && replay->take_after() == nullptr) return;
  config_.log.warn(concat("the new recording ends at step ", scribe_.first_missing(), ", before ",
                          replay->recording().name(), " does; play to the end for a whole baseline"));
}

void Session::shut_down() {
  warn_of_short_baseline();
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
