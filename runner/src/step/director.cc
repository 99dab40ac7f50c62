#include "runner/src/step/director.h"

#include <bit>
#include <filesystem>

#include "core/internal/decimal.h"

namespace tactus {
namespace {

int thread_count(int wanted) {
  // Beyond a few threads, a step's serial parts leave little more to gain.
  return wanted > 0 ? wanted : std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, 8);
}

std::optional<Replay> replay_of(Config& config) {
  if (config.replay.empty()) return std::nullopt;
  std::error_code missing;
  if (std::filesystem::equivalent(config.replay, config.record, missing)) {
    throw UsageError(concat(config.record, ": a run cannot record over the file that it replays"));
  }
  return std::optional<Replay>(std::in_place, config);
}

RecordingHeader header_of(const Config& config) {
  RecordingHeader header{simulation_version, config.name,       config.seed,    config.rate, config.max_steps,
                         config.time_scale,  config.start_time, config.physics, {}};
  for (const Flag& flag : config.flags) header.flags.emplace_back(flag.name, flag.value);
  return header;
}

}  // namespace

Director::Director(std::unique_ptr<Callbacks> app, AppFactory make_app, Config& config, Inbox& inbox, Trace& trace)
    : make_app_(std::move(make_app)),
      config_(config),
      inbox_(inbox),
      trace_(trace),
      replay_(replay_of(config)),
      workers_(thread_count(config.threads)),
      timeline_({.seekable = config.timeline.value_or(false),
                 .rollback_window = config.rollback ? std::optional(config.rollback_window) : std::nullopt,
                 .budget = config.timeline_budget}) {
  build(std::move(app));
  try {
    // Only now, so that a run that cannot start leaves an existing file alone.
    if (!config.record.empty()) recorder_.emplace(config.record, header_of(config));
    open_take(RecordType::header);
  } catch (...) {
    stepper_->shut_down();
    throw;
  }
}

void Director::build(std::unique_ptr<Callbacks> app) {
  const SceneSettings settings{config_.rate, config_.start_time, config_.seed, config_.physics, &workers_, config_.log};
  stepper_ = std::make_unique<Stepper>(std::move(app), settings, timeline_.plots(), trace_);
  inbox_.clear();
  for (const TimedInput& input : config_.script) inbox_.add_scripted(input);
}

void Director::rebuild() {
  stepper_->shut_down();
  per_app_ = {};
  Config fresh;
  std::unique_ptr<Callbacks> app = make_configured_app(make_app_, fresh);
  for (const Flag& flag : config_.flags) fresh.set_flag(flag.name, flag.value);
  const Presentation::UserChoices choices = presentation().user_choices();
  build(std::move(app));
  config_.flags = std::move(fresh.flags);
  presentation().adopt(choices);
}

void Director::open_take(RecordType opened_by) {
  replay_ ? timeline_.restart(replay_->take().arrivals, replay_->take().steps) : timeline_.restart();
  first_unseen_ = 0;
  finish_status_.reset();
  if (recorder_ && opened_by != RecordType::header) recorder_->begin_take(opened_by);
  account_for_state(recorder_.has_value());
}

void Director::sort_inbox() {
  refuse(inbox_.take_overflow(), "too many are waiting for a step; post what repeats every frame with .replace = true");
  if (replay_) return inbox_.clear();
  if (!live()) return inbox_.ignore_live();

  late_.clear();
  const Duration now = simulation().clock().first_instant();
  // Runner::time rounds down, and so may lie in the step before. Peers must agree on that step; others mean this one.
  if (!config_.rollback) inbox_.postpone(simulation().clock().start(), now);
  inbox_.take_late(now, late_);
  const auto too_old = std::partition_point(late_.begin(), late_.end(), [&](const Arrival& late) {
    return !config_.rollback || late.time < now - config_.rollback_window ||
           timeline_.keyframe_for(late.time) == nullptr;
  });
  if (too_old != late_.begin()) {
    refuse(too_old - late_.begin(),
           concat("one is for ", seconds_text(late_[0].time), " s and the simulation is at ", seconds_text(now), " s; ",
                  config_.rollback ? "that is beyond the rollback window" : "late events need Config::rollback"));
    late_.erase(late_.begin(), too_old);
  }
  if (!late_.empty()) roll_back();
}

void Director::roll_back() {
  const Zone zone = trace_.zone("rollback");
  ++counts_.rollbacks;
  const StepIndex present = step();
  stepper_->restore(*timeline_.keyframe_for(late_[0].time));
  for (auto late = late_.begin(); step() < present;) {
    arrivals_ = timeline_.arrivals(step());
    SimClock clock = simulation().clock();
    clock.set_rate(next_rate());
    const auto first = late;
    for (; late != late_.end() && late->time < clock.next_instant(); ++late) {
      arrivals_.insert(std::upper_bound(arrivals_.begin(), arrivals_.end(), *late), *late);
    }
    if (late != first) {
      timeline_.set_arrivals(step(), arrivals_);
      timeline_.invalidate_from(step());
      if (recorder_) recorder_->branch(step());
    }
    ++counts_.rerun_steps;
    run_step(arrivals_);
  }
}

void Director::refuse(std::int64_t count, std::string_view why) {
  const auto before = static_cast<std::uint64_t>(counts_.refused_events);
  counts_.refused_events += count;
  // Each time that the total doubles, so that a steady stream does not flood the log.
  if (std::bit_width(before) == std::bit_width(before + count)) return;
  config_.log.warn(concat("posted events are being refused (", counts_.refused_events, " so far): ", why));
}

bool Director::has_next_step() {
  while (replay_ && step() == timeline_.last() && !replay_->in_last_take()) {
    replay_->next_take();
    const RecordType opened_by = replay_->take().opened_by;
    opened_by == RecordType::reset ? simulation().reset_time() : rebuild();
    open_take(opened_by);
  }
  return !replay_ || step() < timeline_.last();
}

int Director::next_rate() const {
  if (live()) return wanted_rate_.value_or(simulation().clock().rate());
  for (const Arrival& arrival : timeline_.arrivals(step())) {
    if (const auto* change = std::get_if<RateChange>(&arrival.what)) return change->rate;
  }
  return simulation().clock().rate();
}

void Director::advance() {
  if (live()) {
    arrivals_.clear();
    SimClock clock = simulation().clock();
    if (next_rate() != clock.rate()) {
      clock.set_rate(next_rate());
      arrivals_.push_back({clock.first_instant(), Source::simulation, 0, RateChange{clock.rate()}});
    }
    wanted_rate_.reset();
    inbox_.take(clock.first_instant(), clock.next_instant(), arrivals_);
    timeline_.set_arrivals(step(), arrivals_);
  } else {
    arrivals_ = timeline_.arrivals(step());
  }
  run_step(arrivals_);
}

void Director::run_step(const Arrivals& arrivals) {
  const bool record = recorder_ && recorder_->steps() == step();
  if (record) recorder_->begin_step(arrivals, presentation().view());
  const bool rerun = step() < first_unseen_;
  first_unseen_ = std::max(first_unseen_, step() + 1);
  config_.check_determinism ? run_twice(arrivals, rerun) : stepper_->run(arrivals, rerun);
  if (!finish_status_) finish_status_ = stepper_->finish_status();
  account_for_state(record);
}

void Director::run_twice(const Arrivals& arrivals, bool rerun) {
  const Keyframe before = stepper_->save();
  stepper_->run(arrivals, rerun);
  const StateHashes first_hashes = stepper_->hash();
  const Keyframe first = stepper_->save();
  stepper_->restore(before);
  stepper_->run(arrivals, true);
  ++counts_.rerun_steps;
  const auto parts = RecordedHashes::of(first_hashes).difference(RecordedHashes::of(stepper_->hash()));
  if (!parts) return;
  const std::vector<StateField> second_fields = stepper_->list_fields();
  stepper_->restore(first);
  throw Divergence(
      concat(moment_after(step()), ": ", first_difference(stepper_->list_fields(), second_fields).value_or(*parts)));
}

void Director::account_for_state(bool record) {
  const bool check = replay_ && replay_->expects_hash(step());
  if (record || check) {
    const StateHashes hashes = stepper_->hash();
    if (record) recorder_->add_hashes(hashes);
    if (check) replay_->check(step(), hashes);
  }
  if (timeline_.wants_keyframe(step())) timeline_.add_keyframe(stepper_->save());
}

void Director::set_rate(int rate) {
  if (live()) {
    wanted_rate_ = rate;
  } else if (rate != next_rate()) {
    config_.log.warn("the rate is part of what is being replayed; take over to change it");
  }
}

void Director::seek(StepIndex target) {
  const Zone zone = trace_.zone("seek");
  const Keyframe* keyframe = timeline_.keyframe_for(target);
  if (target < step() || keyframe->clock().step() > step()) stepper_->restore(*keyframe);
  first_unseen_ = std::max(first_unseen_, target);  // Steps of a recording that are skipped make no sound either.
  for (; step() < target; ++counts_.rerun_steps) advance();
  finish_status_.reset();
}

void Director::take_over(const Input& user) {
  if (live()) return;
  note(Command::take_over);
  replay_.reset();
  for (const Arrival& dropped : timeline_.cut(step())) {
    if (dropped.source == Source::script) inbox_.put_back(dropped);
  }
  for (const Key key : simulation().input().held()) {
    if (!user.held(key)) inbox_.add_input(key_up(key));
  }
  catch_up_with(user);
  if (recorder_) recorder_->branch(step());
  first_unseen_ = step();
  wanted_rate_.reset();
}

// Hosts report only changes of these, so the steps would not learn of them otherwise.
void Director::catch_up_with(const Input& user) {
  if (!config_.step_input) return;
  const Input& seen = simulation().input().input();
  if (user.cursor() != seen.cursor()) inbox_.add_input(cursor_at(user.cursor()));
  for (const Pad pad : {Pad::first, Pad::second, Pad::third, Pad::fourth}) {
    for (const PadAxis axis : {PadAxis::left_x, PadAxis::left_y, PadAxis::right_x, PadAxis::right_y,
                               PadAxis::left_trigger, PadAxis::right_trigger}) {
      if (user.axis(axis, pad) != seen.axis(axis, pad)) inbox_.add_input(pad_axis(axis, user.axis(axis, pad), pad));
    }
  }
}

void Director::reset() {
  inbox_.shift(-simulation().clock().first_instant());
  simulation().reset_time();
  open_take(RecordType::reset);
}

void Director::restart(const Input& user) {
  if (replay_) {
    replay_->rewind();
  } else {
    wanted_rate_ = next_rate();
  }
  rebuild();
  catch_up_with(user);
  open_take(RecordType::restart);
}

void Director::note(Command command, double value) {
  if (recorder_ && !failed_) recorder_->add_command({command, step(), value});
}

void Director::flush() {
  if (recorder_) recorder_->flush();
}

void Director::shut_down() {
  inbox_.close();
  std::optional<Recorder> recorder = std::exchange(recorder_, std::nullopt);
  try {
    if (recorder) recorder->finish();
  } catch (const Error&) {
    stepper_->shut_down();
    throw;
  }
  stepper_->shut_down();
}

}  // namespace tactus
